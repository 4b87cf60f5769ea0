/** Straight things on the canvas: lines that cross the plot, segments and arrows. */

import { range } from "d3-array";
import type { Axes } from "../../figures/axes";
import type { Box, Mark, Point } from "../../figures/marks";

export const MARGIN_DASH = [5, 4];

/** Where the plot's x₀, y₀, x₁, y₁, … are on the canvas. */
export function placesOf(values: ArrayLike<number>, { x, y }: Pick<Axes, "x" | "y">): Point[] {
  return range(0, values.length, 2).map((at) => ({ x: x(values[at]), y: y(values[at + 1]) }));
}

export function pathOf(places: Point[]): number[] {
  return places.flatMap(({ x, y }) => [x, y]);
}

/** One line's points, for segments that are given by their two ends. */
export function segmentsOf(ends: Point[]): number[] {
  return ends.flatMap(({ x, y }, at) => (at % 2 ? [x, y, Number.NaN, Number.NaN] : [x, y]));
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function distance(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** The point of the line through `from` and `to` that is nearest to `place`. */
export function footOf(place: Point, from: Point, to: Point): Point {
  const along = (place.x - from.x) * (to.x - from.x) + (place.y - from.y) * (to.y - from.y);
  return between(from, to, along / distance(from, to) ** 2);
}

/** The ends of a stretch of that line which is long enough to cross the whole box. */
export function across(box: Box, from: Point, to: Point): [Point, Point] {
  const middle = footOf({ x: box.x + box.width / 2, y: box.y + box.height / 2 }, from, to);
  const reach = Math.hypot(box.width, box.height) / distance(from, to);
  const end = (side: number) => ({
    x: middle.x + side * reach * (to.x - from.x),
    y: middle.y + side * reach * (to.y - from.y),
  });
  return [end(-1), end(1)];
}

export function arrow(from: Point, to: Point, stroke: string): Mark {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const size = Math.min(7, distance(from, to) / 2);
  const barb = (turn: number) => [to.x - size * Math.cos(angle + turn), to.y - size * Math.sin(angle + turn)];
  const points = [...segmentsOf([from, to]), ...barb(0.45), to.x, to.y, ...barb(-0.45)];
  return { kind: "line", points, stroke, strokeWidth: 1.6 };
}
