/** The diagram's weights and biases, by sign and size, and the handle by which one is dragged. */

import { type Mark, type Point, type Stage, textWidth } from "../../figures/marks";
import { signColor, tint } from "../../figures/theme";
import type { NetworkLayer } from "../../generated/messages";
import { brief } from "../../words";
import { along, type Edge, type Layout, routeOf } from "./layout";
import { numberOf, type Weight, weightName, weightOf, weightTag } from "./tags";

export interface WeightOptions {
  edges: "weights" | "gradients";
  /** The tag whose paths to the outputs are lit. */
  traced: string | null;
  draggable: boolean;
}

const MOST_NUMBERED = 12;
/** The length that edges need for their numbers: so much, and more for each one that there is. */
const ROOM = { least: 30, each: 7 };

function isOnPath(edge: Weight, traced: Weight): boolean {
  if (edge.layer === traced.layer) return edge.unit === traced.unit && edge.source === traced.source;
  return edge.layer > traced.layer + 1 || (edge.layer === traced.layer + 1 && edge.source === traced.unit);
}

/** A knob with an arrow up and an arrow down. */
function handle({ theme }: Stage, at: Point, color: string, common: object): Mark[] {
  const { x, y } = at;
  const arrow = (way: number): Mark => ({
    kind: "line",
    points: [x - 3.5, y + 1.5 * way, x, y + 6 * way, x + 3.5, y + 1.5 * way],
    fill: color,
  });
  return [
    { kind: "marker", ...at, ...common, radius: 10, fill: theme.paper, stroke: color, strokeWidth: 1.5 },
    arrow(1),
    arrow(-1),
  ];
}

/** The lines go under the units, and the rest over them. */
export function weightMarks(
  stage: Stage,
  layers: NetworkLayer[],
  { boxes, size, bias }: Layout,
  edges: Edge[],
  options: WeightOptions,
): { lines: Mark[]; over: Mark[] } {
  const { theme, words } = stage;
  const traced = weightOf(options.traced);
  const all = layers.flatMap((layer) => Array.from(layer[options.edges], Math.abs));
  // Weights keep their scale until they outgrow it. Gradients differ too much for that.
  const largest = Math.max(options.edges === "weights" ? 2 : Number.MIN_VALUE, ...all);
  const thickest = Math.max(3, Math.min(8, boxes[0][0].height / 9));
  const describe = (weight: Weight) => {
    const value = numberOf(layers, weight, "weights") ?? 0;
    const gradient = numberOf(layers, weight, "gradients") ?? 0;
    const name = weightName(layers, weight);
    const hint = words.t("neural.hint.weight", { name, value: brief(value, 4), gradient: brief(gradient) });
    const shown = options.edges === "weights" ? value : gradient;
    const common = { tag: weightTag(weight), hint, cursor: options.draggable ? "ns-resize" : undefined };
    return { shown, share: Math.abs(shown) / largest, color: signColor(theme, shown), common };
  };
  const number = { kind: "text", size, halo: theme.paper, align: "center" } as const;
  const [lines, over, handles]: Mark[][] = [[], [], []];
  // With none chosen, one weight has the handle all the same, to show what can be done.
  const [intoOutput] = edges.filter(({ weight }) => weight.layer === layers.length - 1);
  const gripped = options.draggable && !stage.saved && weightTag(traced ?? intoOutput.weight);

  for (const edge of edges) {
    const { shown, share, color, common } = describe(edge.weight);
    const onPath = traced && isOnPath(edge.weight, traced);
    const strength = traced ? (onPath ? 1 : 0.18) : 0.35 + 0.6 * Math.sqrt(share);
    const strokeWidth = (onPath ? 1.5 : 0.8) + thickest * share;
    lines.push({
      ...common,
      kind: "line",
      points: routeOf(edge),
      stroke: color,
      strokeWidth,
      opacity: strength,
    });
    const roomy = edge.to.x - edge.from.x > ROOM.least + ROOM.each * edges.length;
    // Numbers sit near whichever end has the edges further apart, where they do not cross.
    const fansIn = layers[edge.weight.layer].count < layers[edge.weight.layer - 1].count;
    const numbered = edges.length <= MOST_NUMBERED && roomy;
    const hasHandle = common.tag === gripped;
    const middle = along(edge, 0.5);
    const place = hasHandle ? { x: middle.x, y: middle.y - 19 - size / 2 } : along(edge, fansIn ? 0.3 : 0.7);
    const fill = traced && !onPath ? tint(theme, color, 0.6) : color;
    if (numbered || (hasHandle && traced))
      (hasHandle ? handles : over).push({ ...number, ...common, ...place, text: brief(shown), fill });
    if (hasHandle) handles.push(...handle(stage, middle, color, common));
  }

  // Where "b =" would run into the edges, a sign says that the number is added.
  const named = options.edges === "weights" && textWidth("b = −0.00", size) < boxes[0][0].width + 26;
  const biasText = (value: number, plus = "") => {
    if (options.edges === "gradients") return brief(value, 2);
    const size = Math.abs(value);
    return (value < 0 ? "−" : plus) + (size > 0 && size < 1 ? size.toFixed(2) : brief(size));
  };
  layers.forEach((layer, n) => {
    if (n === 0) return;
    boxes[n].forEach((box, place) => {
      const { shown, share, color, common } = describe({
        layer: n,
        unit: layer.first + place,
        source: layers[n - 1].size,
      });
      const foot = box.y + box.height;
      const label = { ...number, ...common, fill: color };
      const grip = (at: Point) => common.tag === gripped && handles.push(...handle(stage, at, color, common));
      if (bias === "nowhere") {
        const dot = {
          x: box.x,
          y: foot,
          radius: 2.5 + 3 * Math.sqrt(share),
          fill: color,
          stroke: theme.paper,
        };
        // The dot is no handle, or a finger could not scroll past it.
        over.push({ ...common, ...dot, kind: "marker", cursor: undefined });
        grip(dot);
        return;
      }
      const text = named && bias === "below" ? `b = ${biasText(shown)}` : biasText(shown, "+");
      const half = textWidth(text, size) / 2;
      const below = { x: box.x + box.width / 2, y: foot + size / 2 + 3 };
      const at = bias === "below" ? below : { x: box.x - 3 - half, y: box.y + box.height / 2 };
      over.push({ ...label, ...at, text });
      grip({ x: at.x - half - 17, y: at.y });
    });
  });
  return { lines, over: [...over, ...handles] };
}
