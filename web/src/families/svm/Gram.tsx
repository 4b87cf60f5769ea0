/** The Gram matrix as a heat map, with its least eigenvalue. */

import { extent } from "d3-array";
import { legend } from "../../figures/legend";
import type { Mark, Point, Stage } from "../../figures/marks";
import { outcomeColors } from "../../figures/points";
import { gridImage } from "../../figures/surface";
import { tint } from "../../figures/theme";
import type { DataFacts, SvmGram, SvmPicture } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import { Figure } from "../../ui/Figure";
import { Message } from "../../ui/widgets";
import { brief } from "../../words";
import { SvmName, svmKey } from "./shown";

const SHADES = 48;
const [EDGE, KEY, STRIP] = [36, 84, 6];

function gramMarks(stage: Stage, data: DataFacts, { rows, values }: SvmGram): Mark[] {
  const { theme, words } = stage;
  const count = rows.length;
  const side = Math.max(20, Math.min(stage.width - EDGE - KEY, stage.height - EDGE));
  const box = {
    x: EDGE + (stage.width - EDGE - KEY - side) / 2,
    y: EDGE - 6 + (stage.height - EDGE - side) / 2,
    width: side,
    height: side,
  };
  const cell = side / count;
  const [least = 0, most = 0] = extent(values);
  const largest = Math.max(-least, most) || 1;
  const shades = Array.from({ length: 2 * SHADES + 1 }, (_, at) =>
    tint(theme, at < SHADES ? theme.negative : theme.positive, (0.55 * Math.abs(at - SHADES)) / SHADES),
  );
  const shade = (value: number) => shades[Math.round(SHADES * (1 + value / largest))] as string;
  const valueAt = (row: number, column: number) => values[row * count + column] as number;
  const image = gridImage(count, count, (at) => [
    shade(valueAt(count - 1 - Math.floor(at / count), at % count)),
    1,
  ]);
  const tagAt = ({ y }: Point) => `row:${rows[Math.min(count - 1, Math.floor((y - box.y) / cell))]}`;
  const marks: Mark[] = [
    { kind: "raster", ...box, image, tagAt },
    { kind: "rect", ...box, stroke: theme.rule },
  ];

  const colorOf = outcomeColors(theme, data);
  const label = { kind: "text", fill: theme.ink, size: 12, align: "center" } as const;
  rows.forEach((row, at) => {
    const [x, y, tag] = [box.x + at * cell, box.y + at * cell, `row:${row}`];
    const strip = {
      kind: "rect",
      fill: colorOf(data.outcomes[row] as number),
      tag,
      hint: `${words.t("column.row")} ${row + 1}`,
    } as const;
    marks.push({ ...strip, x, y: box.y - STRIP - 2, width: cell + 0.3, height: STRIP });
    marks.push({ ...strip, x: box.x - STRIP - 2, y, width: STRIP, height: cell + 0.3 });
    if (cell < 14) return;
    marks.push({ ...label, text: String(row + 1), x: x + cell / 2, y: box.y - STRIP - 11, tag });
    marks.push({ ...label, text: String(row + 1), x: box.x - STRIP - 13, y: y + cell / 2, tag });
    for (let column = 0; column < count && cell >= 34; column++) {
      marks.push({
        ...label,
        text: brief(valueAt(at, column), cell >= 46 ? 3 : 2),
        x: box.x + (column + 0.5) * cell,
        y: y + cell / 2,
      });
    }
  });
  const scale = [4, 3, 2, 1, 0].map((quarter) => least + ((most - least) * quarter) / 4);
  const entries = scale.map((value) => ({
    label: brief(Math.abs(value) < largest / 1000 ? 0 : value, 2),
    swatch: { kind: "rect", fill: shade(value), stroke: theme.rule } as const,
  }));
  const x = box.x + side + 10;
  marks.push({ ...label, align: "start", text: "K(xᵢ, xⱼ)", size: 13, x, y: box.y + 6 });
  return [...marks, ...legend(stage, entries, { x, y: box.y + 18, width: KEY, column: true }).marks];
}

export function Gram({ picture }: { picture: SvmPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const { value: gram, error } = useCall("svm.gram", {}, svmKey(lab, picture));
  if (!gram) return <Message notice={error} />;
  const count = gram.rows.length;
  const verdict = t(gram.least < 0 ? "svm.gram.negative" : "svm.gram.valid", { least: brief(gram.least) });
  const shown = t(count < gram.of ? "svm.gram.some" : "svm.gram.all", { count, of: gram.of });
  return (
    <>
      <Figure
        name="gram"
        description={`${shown} ${verdict}`}
        draw={(stage) => gramMarks(stage, lab.data, gram)}
      />
      <p class="remark">
        <SvmName picture={picture} /> {shown} {verdict}
      </p>
    </>
  );
}
