/** Draws a computation graph: values on the nodes, local derivatives on the edges, gradients coming back. */

import { type Mark, type Point, type Stage, textWidth } from "../../figures/marks";
import { tint } from "../../figures/theme";
import type { Graph, GraphEdge, GraphNode } from "../../generated/messages";
import { eased } from "../../state/motion";
import { brief } from "../../words";
import { unitName, unitTag } from "./tags";

/** The pixels that the shortest edge needs for its number. With fewer, the graph runs down the page. */
const SHORTEST = 64;
const FOOT = 22;

interface Flow {
  forward: boolean;
  share: number;
}

export const factor = (value: number) => (value < 0 ? `(${brief(value)})` : brief(value));

/** What comes back to a node along each of its edges, added up. */
export function sumOf({ edges }: GraphNode, next: GraphNode[]): string {
  const term = ({ to, local, term }: GraphEdge) =>
    local === null ? factor(term) : `${factor(local)} × ${factor(next[to].gradient)}`;
  return edges.map(term).join(" + ");
}

/** Edges that cross need more length, to keep their numbers apart. */
function spansOf({ columns }: Graph): number[] {
  return columns.slice(1).map((next, at) => {
    const crosses = columns[at].length > 1 && columns[at].some(({ edges }) => edges.length > 1);
    return crosses ? 2.2 : next.length === columns[at].length ? 1 : 1.35;
  });
}

/** In shortest edges, with the margins. */
export const lengthOf = (graph: Graph) => spansOf(graph).reduce((sum, span) => sum + span, 0.9);

function layout(stage: Stage, graph: Graph) {
  const lanes = Math.max(...graph.columns.map((nodes) => nodes.length));
  const [width, height] = [stage.width, stage.height - FOOT];
  const down = width / lengthOf(graph) < SHORTEST && height > width / 2;
  const unit = Math.min(170, (down ? height : width) / lengthOf(graph));
  const pitch = Math.min(170, (down ? width : height) / lanes);
  const radius = Math.max(15, Math.min(34, unit * (down ? 0.3 : 0.24), pitch * 0.22));
  const spans = spansOf(graph);
  const start = ((down ? height : width) - unit * (lengthOf(graph) - 0.9)) / 2;
  const places = graph.columns.map((nodes, at) => {
    const on = spans.slice(0, at).reduce((sum, span) => sum + span * unit, start);
    return nodes.map((_, lane): Point => {
      const off = pitch * (lane - (nodes.length - 1) / 2);
      return down ? { x: width / 2 + off - 32, y: on } : { x: on, y: height / 2 + off };
    });
  });
  return { places, radius, down, size: Math.max(12, Math.min(16, radius * 0.65)) };
}

function symbolOf({ kind, layer, unit }: GraphNode, weight: string): string {
  if (kind === "z" || kind === "a") return unitName(layer, unit, kind);
  return { weight, rest: `+${unit}`, loss: "ℓ" }[kind];
}

/** What a local derivative is, where one letter says it. */
function sourceOf(node: GraphNode, next: GraphNode): string {
  if (next.kind === "loss") return node.kind === "z" ? "ŷ − y" : "∂ℓ/∂a";
  return { weight: "∂z/∂w", z: "f′(z)", a: "w", rest: "", loss: "" }[node.kind];
}

const between = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

function arrow(from: Point, to: Point, radius: number, stroke: string, dash?: number[]): Mark[] {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [tip, base] = [1, 9].map((back) => between(to, from, (radius + back) / length));
  const [x, y] = [(tip.y - base.y) * 0.45, (base.x - tip.x) * 0.45];
  return [
    { kind: "line", points: [from.x, from.y, base.x, base.y], stroke, strokeWidth: 1.5, dash },
    { kind: "line", points: [tip.x, tip.y, base.x + x, base.y + y, base.x - x, base.y - y], fill: stroke },
  ];
}

export function graphMarks(stage: Stage, graph: Graph, weight: string, { forward, share }: Flow): Mark[] {
  const { theme, words } = stage;
  const { columns } = graph;
  const { places, radius, down, size } = layout(stage, graph);
  const colors = { value: theme.ink, local: theme.accent, gradient: theme.negative };
  const text = { kind: "text", size, halo: theme.paper, align: "center" } as const;
  /** The column that the flow is at. It rests a moment at each. */
  const front = (forward ? share : 1 - share) * (columns.length - 1);
  const crossed = eased(Math.max(0, Math.min(1, ((front % 1) - 0.15) / 0.7)));
  const hasValue = (at: number) => !forward || at <= front;
  const hasGradient = (at: number) => (forward ? share >= 1 : at >= front);
  const [lines, dots, nodes, numbers]: Mark[][] = [[], [], [], []];

  const drawEdge = (node: GraphNode, at: number, from: Point, { to, local, term }: GraphEdge) => {
    const [next, end] = [columns[at + 1][to], places[at + 1][to]];
    const active = share < 1 && Math.floor(front) === at;
    const moving = forward ? colors.value : colors.gradient;
    const stroke = active ? moving : tint(theme, theme.muted, local === null ? 0.45 : 0.7);
    lines.push(...arrow(from, end, radius, stroke, local === null ? [3, 3] : undefined));
    if (active) dots.push({ kind: "marker", ...between(from, end, crossed), radius: 5.5, fill: moving });
    const widens = Math.sign(columns[at + 1].length - columns[at].length);
    const crosses = node.edges.length > 1 && columns[at].length > 1;
    const { x, y } = between(from, end, crosses ? 0.27 : 0.5 + 0.08 * widens);
    if (local === null && node.kind !== "rest" && !crosses && hasGradient(at))
      numbers.push({ ...text, x, y, text: brief(term), fill: colors.gradient });
    if (local === null || !hasValue(at + 1)) return;
    const hint = `∂${symbolOf(next, weight)}/∂${symbolOf(node, weight)} = ${brief(local, 4)}`;
    const number = { ...text, text: brief(local), fill: colors.local, hint };
    // Between one node and several, numbers stand outside the fan.
    const outward = (end.y - from.y) * widens > 0 ? 1 : -1;
    const aside = end.y === from.y ? 0 : -widens * size;
    if (crosses || (widens && down)) numbers.push({ ...number, x, y });
    else if (widens) numbers.push({ ...number, x: x + aside, y: y + outward * size * 0.8 });
    else if (down) numbers.push({ ...number, x: x + 7, y, align: "start" });
    else {
      numbers.push({ ...number, x, y: y - size + 1 });
      numbers.push({ ...text, text: sourceOf(node, next), x, y: y + size, size: 12, fill: theme.muted });
    }
  };

  const drawNode = (node: GraphNode, at: number, place: Point) => {
    const symbol = symbolOf(node, weight);
    const circle = { kind: "marker", ...place, radius, fill: theme.paper, strokeWidth: 1.5 } as const;
    const large = Math.max(13, radius * 0.62);
    const fits = node.kind !== "weight" || textWidth(symbol, large) < 2 * radius - 3;
    const name = {
      kind: "text",
      text: fits ? symbol : symbol[0],
      ...place,
      size: large,
      align: "center",
    } as const;
    if (node.kind === "rest") {
      const hint = words.t("neural.graph.rest", { count: node.unit });
      nodes.push({ ...circle, stroke: theme.muted, dash: [3, 3], hint }, { ...name, fill: theme.muted });
      return;
    }
    const sum = node.edges.length > 0 ? `${sumOf(node, columns[at + 1])} = ` : "";
    const hint = `∂ℓ/∂${symbol} = ${sum}${brief(node.gradient, 4)}`;
    const tag = node.kind === "a" ? unitTag(node.layer, node.unit) : `graph:${symbol}`;
    nodes.push({ ...circle, stroke: theme.ink, tag, hint }, { ...name, fill: theme.ink });
    const beside = (way: number) =>
      down
        ? ({ x: place.x + radius + 7, y: place.y + way * 8, align: "start" } as const)
        : { x: place.x, y: place.y + way * (radius + size) };
    if (hasValue(at)) numbers.push({ ...text, ...beside(-1), text: brief(node.value), fill: colors.value });
    const gradient = { text: brief(node.gradient), fill: colors.gradient, bold: true };
    if (hasGradient(at)) numbers.push({ ...text, ...beside(1), ...gradient });
  };

  columns.forEach((column, at) => {
    column.forEach((node, lane) => {
      for (const edge of node.edges) drawEdge(node, at, places[at][lane], edge);
      drawNode(node, at, places[at][lane]);
    });
  });

  let x = 4;
  const key = Object.entries(colors).map(([name, fill]): Mark => {
    const label = words.t(`neural.graph.${name}`);
    const mark: Mark = { kind: "text", text: label, x, y: stage.height - FOOT / 2, size: 12, fill };
    x += textWidth(label, 12) + 14;
    return mark;
  });
  return [...lines, ...dots, ...nodes, ...numbers, ...key];
}
