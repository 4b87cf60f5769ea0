/** The worksheets' own figures. They are in ink alone, since most sheets are printed so. */

import { hierarchy, tree } from "d3-hierarchy";
import type { ComponentType } from "preact";
import { axes } from "../../figures/axes";
import { type Mark, type Point, type Stage, textWidth } from "../../figures/marks";
import type { NetworkSketch, PlaneSketch, TreeSketch } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { brief } from "../../state/words";
import { Figure } from "../Figure";

function label({ theme }: Stage, text: string, { x, y }: Point): Mark {
  return { kind: "text", text, x, y, fill: theme.ink, halo: theme.paper, align: "center" };
}

/** A line, and its label that share of the way along. */
function edge(stage: Stage, from: Point, to: Point, text: string, share: number): Mark[] {
  const at = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
  const width = textWidth(text) + 6;
  return [
    { kind: "line", points: [from.x, from.y, to.x, to.y], stroke: stage.theme.muted },
    { kind: "rect", x: at.x - width / 2, y: at.y - 8, width, height: 16, fill: stage.theme.paper },
    label(stage, text, at),
  ];
}

function treeMarks(stage: Stage, sketch: TreeSketch): Mark[] {
  const { ink, paper } = stage.theme;
  const nodes = tree<TreeSketch>()
    .separation(() => 1)
    .size([stage.width, stage.height - 26])(hierarchy(sketch))
    .descendants();
  for (const node of nodes) node.y += 13;
  const edges = nodes.flatMap((node) =>
    node.parent ? edge(stage, node.parent, node, node.data.edge, 0.6) : [],
  );
  const boxes = nodes.flatMap((node): Mark[] => {
    const width = textWidth(node.data.text) + 22;
    const box = { x: node.x - width / 2, y: node.y - 11, width, height: 22, radius: node.children ? 2 : 11 };
    return [{ kind: "rect", ...box, fill: paper, stroke: ink }, label(stage, node.data.text, node)];
  });
  return [...edges, ...boxes];
}

function networkMarks(stage: Stage, { inputs, weights, biases }: NetworkSketch): Mark[] {
  const { width, height, theme } = stage;
  const names = [["x₁", "x₂"], ["a₁", "a₂"], ["ŷ"]];
  const place = (layer: number, unit: number): Point => ({
    x: 50 + (layer * (width - 100)) / 2,
    y: layer === 2 ? height / 2 : 42 + unit * (height - 84),
  });
  const edges = weights.flatMap((rows, layer) =>
    rows.flatMap((row, unit) =>
      row.flatMap((weight, source) =>
        edge(
          stage,
          place(layer, source),
          place(layer + 1, unit),
          brief(weight),
          layer || source === unit ? 0.5 : 0.28,
        ),
      ),
    ),
  );
  const units = names.flatMap((column, layer) =>
    column.flatMap((name, unit): Mark[] => {
      const at = place(layer, unit);
      const note = layer
        ? `b = ${brief(biases[layer - 1]?.[unit] ?? 0)}`
        : `${name} = ${brief(inputs[unit] ?? 0)}`;
      return [
        { kind: "marker", ...at, radius: 17, fill: theme.paper, stroke: theme.ink },
        label(stage, name, at),
        label(stage, note, { x: at.x, y: at.y + (unit ? 30 : -30) }),
      ];
    }),
  );
  return [...edges, ...units];
}

function planeMarks(stage: Stage, { side, points, signs, line, support }: PlaneSketch): Mark[] {
  const { ink, paper, rule } = stage.theme;
  const span = { low: -0.6, high: side + 0.6, names: Array.from({ length: side + 1 }, (_, k) => String(k)) };
  const { box, x, y, marks } = axes(
    stage,
    { ...span, title: "x⁽¹⁾" },
    { ...span, title: "x⁽²⁾" },
    { aspect: 1 },
  );
  const [w1 = 0, w2 = 1, b = 0] = line ?? [];
  const lines = (line ? [-1, 0, 1] : []).map((level): Mark => {
    const ends = [span.low, span.high].flatMap((across) => [x(across), y((level - b - w1 * across) / w2)]);
    return { kind: "line", points: ends, stroke: ink, dash: level ? [4, 3] : undefined };
  });
  const dots = points.flatMap(([across = 0, up = 0], row): Mark[] => {
    const at = { x: x(across), y: y(up) };
    const ring: Mark[] = support.includes(row) ? [{ kind: "marker", ...at, radius: 9, stroke: ink }] : [];
    return [
      ...ring,
      { kind: "marker", ...at, radius: 4.5, stroke: ink, fill: signs[row] === 1 ? ink : paper },
      label(stage, String(row + 1), { x: at.x + 12, y: at.y - 11 }),
    ];
  });
  // The grid is there to be drawn on, so it is darker than a chart's.
  const grid = marks.map((mark) =>
    mark.kind === "line" && mark.stroke === rule ? { ...mark, opacity: 1 } : mark,
  );
  return [...grid, { kind: "group", clip: box, marks: lines }, ...dots];
}

function sketchOf<Data>(name: string, marks: (stage: Stage, data: Data) => Mark[], shape = "") {
  return ({ data }: { data: Data }) => (
    <div class={`inset ${shape}`}>
      <Figure
        name={name}
        description={useLab().words.t(`worksheet.figure.${name}`)}
        draw={(stage) => marks(stage, data)}
        bare
      />
    </div>
  );
}

export const SKETCHES: Record<string, ComponentType<{ data: never }>> = {
  "worksheet.tree": sketchOf("tree", treeMarks, "broad"),
  "worksheet.network": sketchOf("network", networkMarks),
  "worksheet.plane": sketchOf("plane", planeMarks, "square"),
};
