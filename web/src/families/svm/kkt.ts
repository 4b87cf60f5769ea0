/** Each row's α against how well it is fitted. The KKT conditions hold exactly on the staircase. */

import { extent, max } from "d3-array";
import { type Axes, axes } from "../../figures/axes";
import { Labels } from "../../figures/labels";
import { legend } from "../../figures/legend";
import type { Mark, Stage } from "../../figures/marks";
import { outcomeColors, pointMarks, pointRadius } from "../../figures/points";
import type { DataFacts, SvmPicture } from "../../generated/messages";
import { brief } from "../../words";
import { movedMarks } from "./rings";

const MOST_BARS = 20;
const MOST_FLAGGED = 600;

/** Values of some rows, spread out to a place for every row of the table. */
export function byRow(values: ArrayLike<number>, rows: ArrayLike<number>, data: DataFacts): Float64Array {
  const all = new Float64Array(data.roles.length).fill(Number.NaN);
  for (let at = 0; at < rows.length; at++) all[rows[at]] = values[at];
  return all;
}

export function kktMarks(stage: Stage, data: DataFacts, picture: SvmPicture): Mark[] {
  const { theme, words } = stage;
  const { rows, epsilon } = picture;
  const flag = {
    kind: "marker",
    radius: pointRadius(data) + 3,
    stroke: theme.danger,
    strokeWidth: 1,
  } as const;
  const stair = { kind: "line", stroke: theme.muted, strokeWidth: 7, opacity: 0.25 } as const;
  const violators = Array.from(rows.rows).filter((_, at) => rows.violating[at]);
  const key = legend(stage, [
    { label: words.t("svm.kkt.hold"), swatch: stair },
    { label: words.t("svm.kkt.violators", { count: violators.length }), swatch: { ...flag, radius: 6 } },
  ]);

  const largest = max(Array.from(rows.alpha), Math.abs) ?? 0;
  const reached = rows.bounds.filter((C) => C <= 4 * largest || largest === 0);
  const top = 1.16 * (Math.max(largest, ...reached) || 1);
  const up = {
    low: epsilon === null ? -0.08 * top : -top,
    high: top,
    title: epsilon === null ? "α" : "α̂ − α",
  };
  const edge = epsilon ?? 1;
  const [low = 0, high = 1] = extent([
    ...Array.from(rows.fit),
    epsilon === null ? 0 : -1.5 * edge,
    1.5 * edge,
  ]);
  const across = {
    low: low - 0.08 * (high - low),
    high: high + 0.08 * (high - low),
    title: epsilon === null ? "y·f(x)" : "y − f(x)",
  };
  const barsWidth = rows.rows.length <= MOST_BARS ? 0.46 * stage.width : 0;
  const area = {
    x: barsWidth,
    y: key.height,
    width: stage.width - barsWidth,
    height: stage.height - key.height,
  };
  const frame = axes(stage, across, barsWidth ? { ...up, title: undefined } : up, { area });
  const { box, x, y } = frame;

  const stairs = (rows.bounds.length > 0 ? rows.bounds : [2 * top]).map((bound): Mark => {
    const C = Math.min(bound, 2 * top);
    const corners =
      epsilon === null
        ? [
            [across.low, C],
            [1, C],
            [1, 0],
            [across.high, 0],
          ]
        : [
            [across.low, -C],
            [-edge, -C],
            [-edge, 0],
            [edge, 0],
            [edge, C],
            [across.high, C],
          ];
    return { ...stair, points: corners.flatMap(([fit = 0, alpha = 0]) => [x(fit), y(alpha)]) };
  });
  // On the side where the top stair is not.
  const side = epsilon === null ? ({ x: box.x + box.width - 6, align: "end" } as const) : { x: box.x + 6 };
  const label = { kind: "text", ...side, fill: theme.ink, halo: theme.paper } as const;
  const names = reached.map((C) => ({ ...label, y: y(C), text: `C = ${brief(C)}` }));

  const [xs, ys] = [rows.fit, rows.alpha].map((values) => byRow(values, rows.rows, data));
  const placeOf = (row: number) => ({ x: x(xs[row] as number), y: y(ys[row] as number) });
  const content = [
    ...stairs,
    ...names,
    ...(violators.length <= MOST_FLAGGED ? violators : []).map((row) => ({ ...flag, ...placeOf(row) })),
    ...pointMarks(stage, data, { ...frame, xs, ys, plain: epsilon !== null }),
  ];
  return [
    ...key.marks,
    ...frame.marks,
    { kind: "group", clip: box, marks: content },
    ...movedMarks(picture.moved.map(placeOf), flag.radius + 3, theme, new Labels(theme, area).avoid(content)),
    ...(barsWidth
      ? bars(stage, data, picture, barAxes(stage, picture, up, { ...area, x: 0, width: barsWidth }))
      : []),
  ];
}

function barAxes(
  stage: Stage,
  { rows }: SvmPicture,
  up: Parameters<typeof axes>[2],
  area: Axes["box"],
): Axes {
  const count = rows.rows.length;
  const every = Math.ceil((17 * count) / (area.width - 70));
  const names = Array.from(rows.rows, (row, at) => (at % every ? "" : String(row + 1)));
  return axes(stage, { low: -0.6, high: count - 0.4, names, title: stage.words.t("column.row") }, up, {
    area,
    grid: false,
  });
}

/** For a table small enough to do by hand, each row's α as a bar. */
function bars(
  { theme }: Stage,
  data: DataFacts,
  { rows, epsilon }: SvmPicture,
  { x, y, marks }: Axes,
): Mark[] {
  const colorOf = epsilon === null ? outcomeColors(theme, data) : () => theme.muted;
  const width = Math.min(30, 0.72 * (x(1) - x(0)));
  const drawn = Array.from(rows.rows).flatMap((row, at): Mark[] => {
    const alpha = rows.alpha[at] as number;
    const [end, base] = [y(alpha), y(0)];
    const box = { x: x(at) - width / 2, y: Math.min(end, base) - 1, width, height: Math.abs(end - base) + 2 };
    const fill = colorOf(data.outcomes[row] as number);
    const bar: Mark = { kind: "rect", ...box, fill, tag: `row:${row}`, hint: `α = ${brief(alpha, 4)}` };
    const value: Mark = {
      kind: "text",
      x: x(at),
      y: box.y - 9,
      text: brief(alpha),
      size: 12,
      align: "center",
      fill: theme.ink,
    };
    return x(1) - x(0) >= 30 ? [bar, value] : [bar];
  });
  return [...marks, ...drawn];
}
