/** The table as a slide: only the columns that the model uses, each no wider than its words. */

import { max, min, range, sum } from "d3-array";
import { useMemo } from "preact/hooks";
import { TEXT_SIZE, textWidth } from "../../figures/marks";
import gallery from "../../generated/gallery.json";
import type { Lab } from "../../state/lab";
import { badgeWidth, type Shape, targetsOf, useColumns } from "../data/TableView";

/** All sizes are in em. */
const [PADDING, HEAD, LEADING] = [0.75, 2.4, 1.45];
/** What the picture's half of a slide holds at the smallest type, below the heads. */
const ROOM = { width: 31, height: 33 };

export interface SlideTable {
  shape: Shape;
  /** For the style sheet, which sizes the type and the picture's half by them. */
  sizes: Record<string, number>;
  /** It needs no more than its half. */
  fits: boolean;
}

const widthOf = (text: string, bold: boolean) => textWidth(text, TEXT_SIZE, bold) / TEXT_SIZE;

/** On two lines, if it has a space. */
function headWidth(name: string): number {
  const parts = name.split(" ");
  const brokenAt = (at: number) =>
    max([parts.slice(0, at), parts.slice(at)], (line) => widthOf(line.join(" "), true));
  return min(range(parts.length), brokenAt) as number;
}

export function useSlideTable(lab: Lab): SlideTable {
  const { data, words } = lab;
  const all = useColumns(lab);
  return useMemo(() => {
    const targets = targetsOf(lab);
    const used = new Set([...data.features, ...targets]);
    const columns = all.filter(({ name }) => used.has(name));
    const widths = columns.map(({ name, examples }) => {
      const cells = examples.map((text) => widthOf(words.name(text), targets.includes(name)));
      return PADDING + Math.max(headWidth(words.name(name)), ...cells);
    });
    const rows = data.roles.length;
    const number = widthOf(String(rows), false) + badgeWidth(data);
    const sideWidth = PADDING + Math.max(number, widthOf(words.t("table.row"), false));
    const isShort = rows <= gallery.homeworkRows;
    const leading = isShort ? Math.min(LEADING, ROOM.height / rows) : LEADING;
    const width = sideWidth + sum(widths);
    return {
      shape: { columns, widths, sideWidth, headHeight: HEAD },
      sizes: { "--across": width, "--down": HEAD + (isShort ? rows * leading : 0), "--leading": leading },
      fits: isShort && width <= ROOM.width,
    };
  }, [all, words]);
}
