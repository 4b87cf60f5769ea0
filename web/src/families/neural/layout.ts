/** Where a network's units and edges lie on its diagram. */

import { type Box, type Point, type Stage, textWidth } from "../../figures/marks";
import type { NetworkLayer } from "../../generated/messages";
import { eased } from "../../state/motion";
import { FOOT, headRoom, SMALL } from "./captions";
import type { Weight } from "./tags";

const NUMBER_WIDTH = { least: 44, most: 84 };
const LARGEST_UNIT = 104;
/** Under a unit, for its bias. */
const BIAS_LINE = 16;
const PIECES = 16;

export interface Layout {
  /** A box for each unit drawn, layer by layer. */
  boxes: Box[][];
  /** Of all labels, which grow with the units. */
  size: number;
  /** The units show the followed row's numbers. */
  numbered: boolean;
  /** Where there is room for a bias's value. */
  bias: "below" | "beside" | "nowhere";
}

export interface Edge {
  weight: Weight;
  from: Point;
  to: Point;
  /** How far down the hand has pulled its middle. */
  pull: number;
}

/** Some layer is too wide to be drawn whole. */
export const isPaged = (layers: NetworkLayer[]) => layers.some(({ size, count }) => size > count);

export function layout(stage: Stage, layers: NetworkLayer[]): Layout {
  const most = Math.max(...layers.map(({ count }) => count));
  const size = stage.height / most > 75 && stage.width / layers.length > 130 ? 14 : SMALL;
  const margin = (layer: NetworkLayer | undefined, share: number) => {
    const widths = layer?.labels.map((label) => textWidth(stage.words.tell(label), size)) ?? [];
    return Math.min(stage.width * share, Math.max(14, ...widths)) + 10;
  };
  const [left, right] = [margin(layers[0], 0.26), margin(layers.at(-1), 0.2)];
  const width = stage.width - left - right;
  const column = width / layers.length;
  const head = headRoom(width / (layers.length - 0.55));
  const height = stage.height - head - FOOT - (isPaged(layers) ? 18 : 0);
  const row = height / most;
  const below = row >= 22 + BIAS_LINE && column > 50;
  const tallest = below ? Math.min(row * 0.72, row - BIAS_LINE - 1) : row * 0.84;
  const side = Math.max(8, Math.min(LARGEST_UNIT, tallest, column * 0.46));
  // While a row is being followed, units widen to show its numbers, if there is room.
  const numbered = layers.some(({ values }) => values.length > 0) && column >= NUMBER_WIDTH.least + 20;
  const widened = Math.max(side, NUMBER_WIDTH.least, Math.min(NUMBER_WIDTH.most, column * 0.52));
  const across = numbered ? widened : side;
  const boxes = layers.map(({ count }, n) => {
    const pitch = Math.min(height / count, side * 2.3);
    const x = left + (n * (width - across)) / (layers.length - 1);
    const top = head + (height - pitch * (count - 1) - side - (below ? BIAS_LINE : 0)) / 2;
    return Array.from({ length: count }, (_, at) => ({
      x,
      y: top + at * pitch,
      width: across,
      height: side,
    }));
  });
  const beside = side >= 14 && column - across > 40;
  return { boxes, size, numbered, bias: below ? "below" : beside ? "beside" : "nowhere" };
}

export function edgesOf(layers: NetworkLayer[], { boxes }: Layout): Edge[] {
  return layers.slice(1).flatMap((layer, before) =>
    boxes[before + 1].flatMap((to, place) =>
      boxes[before].map((from, at) => ({
        weight: { layer: before + 1, unit: layer.first + place, source: layers[before].first + at },
        from: { x: from.x + from.width, y: from.y + from.height / 2 },
        to: { x: to.x, y: to.y + to.height / 2 },
        pull: 0,
      })),
    ),
  );
}

/** The place that is this share of the way along an edge, which leaves and arrives nearly level. */
export function along({ from, to, pull }: Edge, share: number): Point {
  const fall = (to.y - from.y) * (0.3 * share + 0.7 * eased(share));
  return { x: from.x + (to.x - from.x) * share, y: from.y + fall + pull * Math.sin(Math.PI * share) ** 2 };
}

export function routeOf(edge: Edge): number[] {
  return Array.from({ length: PIECES + 1 }, (_, at) => along(edge, at / PIECES)).flatMap(({ x, y }) => [
    x,
    y,
  ]);
}
