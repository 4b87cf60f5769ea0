/** Finds the mark under the pointer, and rings the marks that are lit. */

import {
  type Box,
  contains,
  type Group,
  type Mark,
  type Point,
  scratch,
  TEXT_SIZE,
  type Text,
  textWidth,
} from "./marks";
import { pathOf } from "./outline";
import type { Theme } from "./theme";

export interface Target {
  tag?: string;
  hint?: string | (() => string);
  cursor?: string;
  kind?: Mark["kind"];
}

/** The way that each arrow key points, with y upwards. */
export const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

type Leaf = Exclude<Mark, Group>;

function boxOf({ x, y, text, size = TEXT_SIZE, bold, align = "start" }: Text): Box {
  const width = textWidth(text, size, bold);
  const left = x - width * { start: 0, center: 0.5, end: 1 }[align];
  return { x: left - 3, y: y - size * 0.75, width: width + 6, height: size * 1.5 };
}

/** How far the point is from the mark. Only markers can be near without being hit. */
function distance(mark: Leaf, point: Point): number {
  if (mark.kind === "marker")
    return Math.max(0, Math.hypot(mark.x - point.x, mark.y - point.y) - mark.radius);
  let hit: boolean;
  if (mark.kind === "text") hit = contains(boxOf(mark), point);
  else if (mark.kind === "rect" || mark.kind === "raster") hit = contains(mark, point);
  else if (mark.fill) hit = scratch.isPointInPath(pathOf(mark), point.x, point.y, "evenodd");
  else {
    scratch.lineWidth = Math.max(7, mark.strokeWidth ?? 1);
    hit = scratch.isPointInStroke(pathOf(mark), point.x, point.y);
  }
  return hit ? 0 : Number.POSITIVE_INFINITY;
}

/** The marks that have something to say, bottom first; given a point, only those not clipped away there. */
export function targets(marks: Mark[], point?: Point): Leaf[] {
  return marks.flatMap((mark) => {
    if (mark.kind === "group") return !point || contains(mark.clip, point) ? targets(mark.marks, point) : [];
    return mark.tag || mark.hint || mark.cursor || (mark.kind === "raster" && mark.tagAt) ? [mark] : [];
  });
}

/** The topmost mark at the point, unless a marker above it is within `reach`. */
export function targetAt(marks: Mark[], point: Point, reach: number): Target | undefined {
  let nearest: Leaf | undefined;
  let least = reach;
  for (const mark of targets(marks, point).reverse()) {
    const away = distance(mark, point);
    if (away >= least) continue;
    if (mark.kind === "marker") [nearest, least] = [mark, away];
    else if (mark.kind !== "raster" || !mark.tagAt) return nearest ?? mark;
    else if (mark.tagAt(point)) return nearest ?? { tag: mark.tagAt(point) };
  }
  return nearest;
}

/** The marks with a ring added just after each lit one. */
export function withRings(marks: Mark[], lit: ReadonlySet<string>, theme: Theme): Mark[] {
  if (lit.size === 0) return marks;
  const ring = { stroke: theme.accent, strokeWidth: 2.5, fill: undefined, dash: undefined, opacity: 1 };
  return marks.flatMap((mark): Mark[] => {
    if (mark.kind === "group" && mark.still) {
      const again = mark.marks.filter((inner) => "tag" in inner && lit.has(inner.tag ?? ""));
      return [mark, ...withRings(again, lit, theme)];
    }
    if (mark.kind === "group") return [{ ...mark, marks: withRings(mark.marks, lit, theme) }];
    if (!mark.tag || !lit.has(mark.tag)) return [mark];
    if (mark.kind === "text") return [{ ...mark, fill: theme.accent }];
    if (mark.kind === "marker") return [mark, { ...mark, ...ring, shape: "circle", radius: mark.radius + 5 }];
    if (mark.kind === "raster") return [mark, { ...mark, ...ring, kind: "rect" }];
    if (mark.kind === "rect" || mark.fill) return [mark, { ...mark, ...ring }];
    return [{ ...mark, ...ring, strokeWidth: (mark.strokeWidth ?? 1) + 6, opacity: 0.4 }, mark];
  });
}
