/** Where a network's units and edges lie on its diagram. */

import { type Box, type Point, type Stage, textWidth } from "../../figures/marks";
import type { NetworkLayer } from "../../generated/messages";
import { eased } from "../../state/motion";
import type { Weight } from "./tags";

export const SMALL = 12;
/** The room below the units, and above them for two lines of captions or three. */
export const FOOT = 20;
const HEAD = { usual: 44, close: 63 };
/** The least width of a unit that shows a number. */
const NUMBER_WIDTH = 44;
const LARGEST_UNIT = 104;
/** Under a unit, for its bias. */
const BIAS_LINE = 16;
/** Before a unit, for the same. */
const BIAS_WIDTH = 42;
const PIECES = 16;

export interface Layout {
  /** A box for each unit drawn, layer by layer. */
  boxes: Box[][];
  /** Of all labels, which grow with the units. */
  size: number;
  /** The units show the followed row's numbers. */
  numbered: boolean;
  /** The layers are so close that their buttons stand under their sizes, and not beside them. */
  close: boolean;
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

export function layout(stage: Stage, layers: NetworkLayer[], following: boolean): Layout {
  const most = Math.max(...layers.map(({ count }) => count));
  const size = stage.height / most > 75 && stage.width / layers.length > 130 ? 14 : SMALL;
  const margin = (layer: NetworkLayer | undefined, share: number) => {
    const widths = layer?.labels.map((label) => textWidth(stage.words.tell(label), size)) ?? [];
    // Long names give way before the layers close up.
    const spare = Math.min(stage.width, Math.max(200, 2 * (stage.width - 56 * layers.length)));
    return Math.min(spare * share, Math.max(14, ...widths)) + 10;
  };
  const [left, right] = [margin(layers[0], 0.26), margin(layers.at(-1), 0.2)];
  const width = stage.width - left - right;
  const column = width / layers.length;
  const close = width / (layers.length - 0.5) < 74;
  const head = close ? HEAD.close : HEAD.usual;
  const height = stage.height - head - FOOT - (isPaged(layers) ? 18 : 0);
  const row = height / most;
  const below = row >= 20 + BIAS_LINE && column > 50;
  const tallest = below ? Math.min(row * 0.72, row - BIAS_LINE - 1) : row * 0.84;
  const side = Math.max(8, Math.min(LARGEST_UNIT, tallest, column * 0.46));
  // While a row is being followed, units widen to show its numbers, if there is room.
  const numbered = following && column >= NUMBER_WIDTH + 20;
  const widened = Math.max(side, NUMBER_WIDTH, Math.min(7 * size, column * 0.52));
  const across = numbered ? widened : side;
  const boxes = layers.map(({ count }, n) => {
    const pitch = Math.min(height / count, side * 2.8);
    const x = left + (n * (width - across)) / (layers.length - 1);
    const top = head + (height - pitch * (count - 1) - side - (below ? BIAS_LINE : 0)) / 2;
    return Array.from({ length: count }, (_, at) => ({
      x,
      y: top + at * pitch,
      width: across,
      height: side,
    }));
  });
  const beside = row >= 14 && boxes[1][0].x - left - across > BIAS_WIDTH + 34;
  return { boxes, size, numbered, close, bias: below ? "below" : beside ? "beside" : "nowhere" };
}

export function edgesOf(layers: NetworkLayer[], { boxes, bias }: Layout): Edge[] {
  return layers.slice(1).flatMap((layer, before) =>
    boxes[before + 1].flatMap((to, place) =>
      boxes[before].map((from, at) => ({
        weight: { layer: before + 1, unit: layer.first + place, source: layers[before].first + at },
        from: { x: from.x + from.width, y: from.y + from.height / 2 },
        to: { x: to.x - (bias === "beside" ? BIAS_WIDTH : 0), y: to.y + to.height / 2 },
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
