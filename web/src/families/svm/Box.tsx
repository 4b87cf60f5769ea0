/** The worked step's inset: the box that α₁ and α₂ must stay in, their constraint line, and the move along it. */

import { axes } from "../../figures/axes";
import { type LegendEntry, legend } from "../../figures/legend";
import type { Mark, Stage } from "../../figures/marks";
import type { SmoBox } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import { Figure } from "../../ui/Figure";
import { brief } from "../../words";

const [LEGEND, LEGEND_LINE] = [132, 24];

function boxMarks(stage: Stage, { bounds, slope, old, unclipped, new: next, low, high }: SmoBox): Mark[] {
  const { theme, words } = stage;
  // The whole box, unless the move would be lost in a corner of it.
  const reach = 1.3 * Math.max(...old, ...next) || 1;
  const side = Math.max(...bounds.map((C) => (C !== null && C <= 8 * reach ? C : reach)));
  const beyond = (unclipped ?? []).map((value) => Math.max(-side, Math.min(2 * side, value)));
  const span = { low: Math.min(0, ...beyond) - 0.15 * side, high: Math.max(side, ...beyond) + 0.15 * side };
  const tall = stage.height > stage.width - LEGEND / 2; // then the legend goes underneath
  const width = tall ? stage.width : Math.min(stage.width - LEGEND, stage.height + 30);
  const area = { x: 0, y: 0, width, height: stage.height - (tall ? LEGEND_LINE : 0) };
  const { box, x, y, marks } = axes(
    stage,
    { ...span, title: "α₁" },
    { ...span, title: "α₂" },
    { area, aspect: 1, grid: false },
  );

  const far = 4 * side;
  const [C1 = far, C2 = far] = bounds.map((C) => Math.min(C ?? far, far));
  const onLine = (second: number) => ({ x: x(old[0] + slope * (second - old[1])), y: y(second) });
  const line = (from: number, to: number) => [from, to].map(onLine).flatMap((end) => [end.x, end.y]);
  const top = Math.min(high ?? far, far);
  const ends = Object.entries(low === high ? { "L = H": low } : { L: low, H: top }).flatMap(
    ([text, value]): Mark[] => [
      {
        kind: "line",
        points: [box.x, y(value), onLine(value).x, y(value)],
        stroke: theme.muted,
        dash: [2, 3],
      },
      {
        kind: "text",
        text,
        x: box.x + 3,
        y: y(value) + (text === "H" ? -8 : 9),
        fill: theme.ink,
        bold: true,
        halo: theme.paper,
      },
    ],
  );
  const states: [string, readonly number[] | null, LegendEntry["swatch"] & { kind: "marker" }][] = [
    ["old", old, { kind: "marker", radius: 4.5, fill: theme.paper, stroke: theme.ink, strokeWidth: 1.5 }],
    [
      "unclipped",
      unclipped,
      { kind: "marker", radius: 7, shape: "diamond", stroke: theme.danger, strokeWidth: 1.5 },
    ],
    ["new", next, { kind: "marker", radius: 4, fill: theme.accent }],
  ];
  const shown = states.flatMap(([name, point, swatch]) =>
    point ? [{ name, second: point[1] ?? 0, swatch }] : [],
  );
  const content: Mark[] = [
    {
      kind: "rect",
      x: x(0),
      y: y(C2),
      width: x(C1) - x(0),
      height: y(0) - y(C2),
      fill: theme.wash,
      stroke: theme.accent,
    },
    { kind: "line", points: line(-far, far), stroke: theme.muted, dash: [5, 4] },
    { kind: "line", points: line(low, top), stroke: theme.ink, strokeWidth: 2 },
    ...ends,
    ...shown.map(({ second, swatch }) => ({ ...swatch, ...onLine(second) })),
  ];
  const entries = shown.map(({ name, second, swatch }) => ({
    label: words.t(`svm.box.${name}`, { value: brief(second) }),
    swatch,
  }));
  const [left, keyTop] = tall ? [box.x, area.height] : [box.x + box.width + 6, box.y];
  const key = legend(stage, entries, { x: left, y: keyTop, width: stage.width - left, column: !tall });
  return [{ kind: "group", clip: box, marks: content }, ...marks, ...key.marks];
}

export function Box({ data }: { data: SmoBox }) {
  const description = useLab().words.t("svm.box.description", {
    low: brief(data.low),
    high: brief(data.high ?? Number.POSITIVE_INFINITY),
    old: brief(data.old[1]),
    new: brief(data.new[1]),
  });
  return (
    <div class="inset">
      <Figure name="box" description={description} draw={(stage) => boxMarks(stage, data)} />
    </div>
  );
}

/** A lesson's widget: the box of the update on show, without the working around it. */
export function UpdateBox() {
  const { value } = useCall("scene.worked", { lang: useLab().lang.value, step_shown: true });
  const inset = value?.step.blocks.find((block) => block.kind === "inset" && block.name === "box");
  return inset?.kind === "inset" ? <Box data={inset.data as SmoBox} /> : null;
}
