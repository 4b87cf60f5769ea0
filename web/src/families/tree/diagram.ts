/** The tree as marks: what fits on a stage, and the whole of it for a file. */

import { classEntries, legend } from "../../figures/legend";
import { type Box, type Mark, type Stage, TEXT_SIZE, type View } from "../../figures/marks";
import { outcomeColors } from "../../figures/points";
import { tint } from "../../figures/theme";
import { type DataFacts, Look } from "../../generated/messages";
import { across } from "./across";
import type { Emphasis, Part, Size, Style } from "./boxes";
import { scrollBars } from "./camera";
import { down } from "./down";
import { type Direction, type Fitted, fit } from "./fitting";
import type { TreeNode } from "./nodes";

const MARGIN = 5;
const FILE_MARGIN = 16;
/** In a file, a tree that would be wider than this from the top down goes from left to right. */
const WIDEST_FILE = 5000;

/** A fitted tree on a sheet, which is the stage unless the tree needs more. `place` puts its drawing there. */
export interface Sheet extends Fitted, Size {
  place: View;
}

function styleOf({ theme, words }: Stage, data: DataFacts, emphasis: Emphasis): Style {
  return {
    theme,
    words,
    emphasis,
    regression: data.task === "regression",
    colorOf: outcomeColors(theme, data),
  };
}

export function movedBox({ x, y, width, height }: Box, by: View): Box {
  return { x: by.x + by.k * x, y: by.y + by.k * y, width: by.k * width, height: by.k * height };
}

function moved(part: Part, by: View): Part {
  const { k, x, y } = by;
  if (part.kind === "text")
    return { ...part, x: x + k * part.x, y: y + k * part.y, size: k * (part.size ?? TEXT_SIZE) };
  if (part.kind === "rect") return { ...part, ...movedBox(part, by), radius: k * (part.radius ?? 0) };
  const points = Array.from(part.points, (value, at) => (at % 2 ? y : x) + k * value);
  return { ...part, points, strokeWidth: k * (part.strokeWidth ?? 1) };
}

/** Only a pane is panned. On paper a tree shrinks if it must, and on a slide it folds. */
export function sheetOf(
  stage: Stage,
  nodes: TreeNode[],
  emphasis: Emphasis,
  medium: "pane" | "paper" | "slide",
  direction?: Direction,
): Sheet {
  const room = { width: stage.width - 2 * MARGIN, height: stage.height - 2 * MARGIN };
  const fitted = fit(nodes, emphasis, stage.words, room, direction, medium === "slide");
  const { drawing, size } = fitted;
  const k =
    medium === "paper" ? Math.min(size, room.width / drawing.width, room.height / drawing.height) : size;
  const width = Math.max(stage.width, k * drawing.width + 2 * MARGIN);
  const height = Math.max(stage.height, k * drawing.height + 2 * MARGIN);
  const y = MARGIN + (height - k * drawing.height - 2 * MARGIN) / 3;
  return { ...fitted, width, height, place: { k, x: (width - k * drawing.width) / 2, y } };
}

/** From the sheet's drawing to the stage. */
export function seenBy({ place: { k, x, y } }: Sheet, view: View): View {
  return { k: view.k * k, x: view.x + view.k * x, y: view.y + view.k * y };
}

export function sheetMarks(
  stage: Stage,
  sheet: Sheet,
  view: View,
  data: DataFacts,
  emphasis: Emphasis,
): Mark[] {
  const by = seenBy(sheet, view);
  const fill = tint(stage.theme, stage.theme.muted, 0.6);
  return [
    ...sheet.drawing.parts(styleOf(stage, data, emphasis)).map((part) => moved(part, by)),
    ...scrollBars(view, sheet, stage).map((bar): Mark => ({ kind: "rect", ...bar, radius: 2, fill })),
  ];
}

/** Outlines in the room that is kept for the nodes of later steps. */
export function placesToCome({ theme }: Stage, sheet: Sheet, view: View): Mark[] {
  const [{ boxes }, by] = [sheet.drawing, seenBy(sheet, view)];
  const look = { stroke: theme.rule, strokeWidth: 1.5 };
  return [...boxes].flatMap(([node, own]): Mark[] => {
    const above = node.parent && boxes.get(node.parent);
    if (node.look !== Look.unborn || !above || sheet.direction !== "down") return [];
    const [from, to] = [movedBox(above, by), movedBox(own, by)];
    const points = [from.x + from.width / 2, from.y + from.height, to.x + to.width / 2, to.y];
    return [
      { kind: "line", points, dash: [3, 4], ...look },
      { kind: "rect", ...to, radius: 6, ...look },
    ];
  });
}

/** Every node, over a legend of the classes. */
export function wholeMarks(
  stage: Stage,
  nodes: TreeNode[],
  direction: Direction,
  data: DataFacts,
  emphasis: Emphasis,
) {
  const [root, open] = [nodes[0] as TreeNode, new Set(nodes)];
  const downward =
    direction === "down" && down(root, open, stage.words, { width: 0, height: Number.POSITIVE_INFINITY });
  const drawing =
    downward && downward.width <= WIDEST_FILE
      ? downward
      : across(root, open, stage.words, { width: 1200, height: 0 });
  const [width, y] = [Math.max(drawing.width, 240), drawing.height + 2 * FILE_MARGIN];
  const classes = classEntries(stage, data.task === "regression" ? [] : data.classes);
  const squares = classes.map(({ label, swatch }) => ({
    label: `${stage.words.name(data.target)} = ${label}`,
    swatch: { kind: "rect", fill: swatch.fill } as const,
  }));
  const key = legend(stage, squares, { x: FILE_MARGIN, y, width });
  const by = { k: 1, x: FILE_MARGIN + (width - drawing.width) / 2, y: FILE_MARGIN };
  return {
    marks: [...drawing.parts(styleOf(stage, data, emphasis)).map((part) => moved(part, by)), ...key.marks],
    width: Math.ceil(width + 2 * FILE_MARGIN),
    height: Math.ceil(y + key.height + FILE_MARGIN / 2),
  };
}
