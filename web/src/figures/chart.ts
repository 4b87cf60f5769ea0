/** Curves over shared axes, each named at its end: losses, scores, objectives. */

import { type Axes, type AxisSpec, axes } from "./axes";
import { Labels, legible, stacked } from "./labels";
import { legend } from "./legend";
import { type Line, type Mark, type Stage, textWidth } from "./marks";
import type { Theme } from "./theme";

export interface Series {
  label?: string;
  xs: ArrayLike<number>;
  ys: ArrayLike<number>;
  stroke: string;
  dash?: number[];
  /** Each value holds until the next x. */
  stepped?: boolean;
  dots?: boolean;
}

interface Chart {
  series: Series[];
  /** Limits that are left out come from the series. */
  across: Partial<AxisSpec>;
  up: Partial<AxisSpec>;
  /** An x to rule off, such as the step on show. */
  cursor?: number;
}

const NAME_SIZE = 12.5;
const NAME_PITCH = 15;
/** More curves than this get a legend. */
const MOST_NAMED = 6;
/** Names stand in the margin if they need no more than this share of the width, and otherwise on the curves. */
const WIDEST_MARGIN = 0.22;
/** A curve goes at most this many heights off the chart, since a canvas works out every dash, seen or not. */
const FURTHEST = 30;

/** The same look for the same rows in every chart. */
export function lookOf(theme: Theme, rows: "train" | "validation" | "test"): Pick<Series, "stroke" | "dash"> {
  if (rows === "train") return { stroke: theme.ink };
  return rows === "validation"
    ? { stroke: theme.negative, dash: [6, 3] }
    : { stroke: theme.accent, dash: [2, 3] };
}

function spanning(spec: Partial<AxisSpec>, lists: ArrayLike<number>[], margin: number): AxisSpec {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of lists.flatMap((list) => Array.from(list))) {
    if (Number.isFinite(value) && (value > 0 || !spec.log))
      [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  if (low > high) [low, high] = [1, 1];
  if (spec.log) [low, high] = [low / (high / low) ** margin, high * (high / low) ** margin];
  else [low, high] = [low - (high - low) * margin, high + (high - low) * margin];
  return { ...spec, low: spec.low ?? low, high: spec.high ?? high };
}

type Named = Line & { label: string; stroke: string };

function namesInMargin({ theme }: Stage, { box }: Axes, curves: Named[]): Mark[] {
  const ends = curves.map(({ points }) =>
    Array.from(points).findLast((y, at) => at % 2 && Number.isFinite(y)),
  );
  const foot = box.y + box.height;
  const wishes = ends.map((end) => end ?? foot);
  const heights = stacked(wishes, NAME_PITCH, box.y + 2, foot - 4);
  return curves.map(({ label, stroke }, at) => {
    const place = { x: box.x + box.width + 7, y: heights[at] };
    return { kind: "text", text: label, ...place, size: NAME_SIZE, fill: legible(theme, stroke) };
  });
}

/** Returns the axes too, so that a caller can add marks of its own. */
export function chart(stage: Stage, { series, across, up, cursor }: Chart): Axes {
  const named = series.filter(({ label }) => label);
  const listed = named.length > Math.min(MOST_NAMED, stage.height / (2 * NAME_PITCH));
  const widest = Math.max(0, ...named.map(({ label = "" }) => textWidth(label, NAME_SIZE)));
  const margin = !listed && widest <= WIDEST_MARGIN * stage.width ? widest : 0;
  const key = legend(
    stage,
    (listed ? named : []).map(({ label = "", stroke, dash }) => ({
      label,
      swatch: { kind: "line", stroke, dash, strokeWidth: 2 },
    })),
    { lines: 3 },
  );
  const area = { x: 0, y: key.height, width: stage.width - margin, height: stage.height - key.height };
  const [allXs, allYs] = [series.map(({ xs }) => xs), series.map(({ ys }) => ys)];
  const frame = axes(stage, spanning(across, allXs, 0), spanning(up, allYs, 0.05), { area });
  const { box, x, y } = frame;
  const reach = FURTHEST * box.height;
  const near = (place: number) =>
    Number.isFinite(place) ? Math.max(box.y - reach, Math.min(box.y + reach, place)) : place;
  const toName: Named[] = [];
  const curves = series.flatMap(({ label, xs, ys, stroke, dash, stepped, dots }): Mark[] => {
    const places = Array.from(xs, (value, index) => ({ x: x(value), y: near(y(ys[index] ?? Number.NaN)) }));
    const points = places.flatMap((place, index) => {
      const next = stepped && places[index + 1];
      return next ? [place.x, place.y, next.x, place.y] : [place.x, place.y];
    });
    const marked =
      dots || places.length === 1 ? places.filter((place) => Number.isFinite(place.x + place.y)) : [];
    if (label && !listed) toName.push({ kind: "line", points, label, stroke });
    return [
      { kind: "line", points, stroke, dash, strokeWidth: 2 },
      ...marked.map((place): Mark => ({ kind: "marker", ...place, radius: 3, fill: stroke })),
    ];
  });
  const labels = margin || toName.length === 0 ? null : new Labels(stage.theme, box).avoid(curves);
  const names = labels
    ? toName.flatMap(({ label: text, stroke, points }) => {
        const label = { text, size: NAME_SIZE, fill: legible(stage.theme, stroke), insists: true };
        const placed = labels.along(label, points);
        return placed.length > 0 ? placed : labels.beside(label, { x: points[0], y: points[1] });
      })
    : namesInMargin(stage, frame, toName);
  if (cursor !== undefined) {
    const points = [x(cursor), box.y, x(cursor), box.y + box.height];
    curves.push({ kind: "line", points, stroke: stage.theme.accent, strokeWidth: 1.5 });
  }
  const clip = { x: box.x - 4, y: box.y - 4, width: box.width + 8, height: box.height + 8 };
  return {
    ...frame,
    marks: [...key.marks, ...frame.marks, { kind: "group", clip, marks: curves }, ...names],
  };
}
