/** Rows as points: a marker each, or one image when there are thousands. */

import { rgb } from "d3-color";
import { type DataFacts, Role } from "../generated/messages";
import type { Axes } from "./axes";
import type { Group, Mark, Marker, Point, Stage } from "./marks";
import { classColor, classShape, ramp, type Theme } from "./theme";

const MOST_MARKERS = 2500;
const SHADES = 64;

interface Scatter extends Pick<Axes, "box" | "x" | "y"> {
  /** A place for every row of the table; NaN leaves the row out. */
  xs: ArrayLike<number>;
  ys: ArrayLike<number>;
  /** If given, the other rows fade. */
  lit?: ReadonlySet<number> | null;
  /** Colour says nothing about a regression target that the height shows already. */
  plain?: boolean;
  /** Rows that a crowd shows in ink. */
  dark?: Iterable<number>;
}

/** Too many rows for a marker each. */
export function isCrowd(rows: ArrayLike<number>): boolean {
  return rows.length > MOST_MARKERS;
}

export function rowOf(tag: string | null | undefined): number | undefined {
  return tag?.startsWith("row:") ? Number(tag.slice(4)) : undefined;
}

export function opacityOf(row: number, lit?: ReadonlySet<number> | null): number {
  return lit && !lit.has(row) ? 0.15 : 1;
}

export function pointRadius({ counts }: DataFacts): number {
  const rows = counts[0] + counts[1] + counts[2];
  return rows <= 40 ? 5.5 : rows <= 400 ? 3.8 : 2.6;
}

/** The colour of a class's index, or of a target value. */
export function outcomeColors(theme: Theme, data: DataFacts): (outcome: number) => string {
  if (data.task === "classification") return (outcome) => classColor(theme, outcome);
  const [low, high] = data.color_range;
  const shades = Array.from({ length: SHADES + 1 }, (_, shade) => shade / SHADES).map(ramp(theme));
  return (outcome) => {
    const share = Math.max(0, Math.min(1, (outcome - low) / (high - low || 1)));
    return shades[Math.round(share * SHADES)] ?? theme.muted;
  };
}

const latest = new WeakMap<object, { inputs: unknown[]; group: Group }>();

/** Training rows are solid and held-out rows hollow. Unchanged points give the very same mark again. */
export function pointMarks(stage: Stage, data: DataFacts, scatter: Scatter): [Group] {
  const { theme, words, width, height } = stage;
  const { xs, ys, x, y, lit, plain, dark } = scatter;
  const scales = [x, y].flatMap((scale) => [...scale.domain(), ...scale.range()]);
  const inputs = [theme, words, width, height, data, ys, lit, plain, dark, ...scales];
  const before = latest.get(xs);
  if (before?.inputs.every((input, index) => input === inputs[index])) return [before.group];
  const clip = { x: 0, y: 0, width, height };
  const group: Group = { kind: "group", clip, marks: markers(stage, data, scatter), still: true };
  latest.set(xs, { inputs, group });
  return [group];
}

function markers({ theme, words }: Stage, data: DataFacts, scatter: Scatter): Mark[] {
  const { xs, ys, x, y, lit, plain } = scatter;
  const colorOf = plain ? () => classColor(theme, 0) : outcomeColors(theme, data);
  if (isCrowd(xs)) return [crowd(theme, data, scatter, colorOf)];
  const radius = pointRadius(data);
  const classes = data.task === "classification";
  const rim = classes || plain ? theme.paper : theme.muted;
  const marks: Marker[] = [];
  data.roles.forEach((role, row) => {
    const place = { x: x(xs[row] ?? Number.NaN), y: y(ys[row] ?? Number.NaN) };
    if (role === Role.unused || !Number.isFinite(place.x + place.y)) return;
    const outcome = data.outcomes[row] as number;
    const color = colorOf(outcome);
    const solid = role === Role.train;
    marks.push({
      kind: "marker",
      x: place.x,
      y: place.y,
      radius: solid ? radius : radius - 0.7,
      fill: solid ? color : theme.paper,
      stroke: solid ? rim : color,
      strokeWidth: solid ? 0.8 : 1.5,
      shape: classes ? classShape(outcome) : "circle",
      opacity: opacityOf(row, lit),
      tag: `row:${row}`,
      hint: () => words.t("plot.point", { row: row + 1, role: words.t(`rows.${Role[role]}`) }),
    });
  });
  return marks;
}

/** A pixel shows one of its rows, as if by lot, so no class hides another. It deepens with their number. */
function crowd(theme: Theme, data: DataFacts, scatter: Scatter, colorOf: (outcome: number) => string): Mark {
  const { box, x, y, xs, ys, lit } = scatter;
  const [width, height] = [Math.ceil(box.width), Math.ceil(box.height)];
  const image = new ImageData(width, height);
  const [weights, bestLots] = [0, 0].map(() => new Float32Array(width * height));
  const rowAt = new Int32Array(width * height).fill(-1);
  const parsed = new Map<string, ReturnType<typeof rgb>>();
  const dark = new Set(scatter.dark);
  const size = xs.length > 20_000 ? 2 : 3;
  for (let row = 0; row < xs.length; row++) {
    const left = Math.round(x(xs[row] as number) - box.x - size / 2);
    const top = Math.round(y(ys[row] as number) - box.y - size / 2);
    if (!data.roles[row] || !(left >= 0 && top >= 0 && left + size <= width && top + size <= height))
      continue;
    const color = dark.has(row) ? theme.ink : colorOf(data.outcomes[row] as number);
    const channels = parsed.get(color) ?? rgb(color);
    parsed.set(color, channels);
    const weight = opacityOf(row, lit) ** 1.5;
    const lot = 2 * weight + (Math.imul(row, 0x9e3779b1) >>> 0) / 2 ** 32; // faded rows stay behind
    for (let dot = 0; dot < size * size; dot++) {
      const at = (top + Math.floor(dot / size)) * width + left + (dot % size);
      weights[at] += weight;
      image.data[4 * at + 3] = 255 * (1 - 0.35 ** weights[at]);
      if (lot < bestLots[at]) continue;
      bestLots[at] = lot;
      rowAt[at] = row;
      image.data[4 * at] = channels.r;
      image.data[4 * at + 1] = channels.g;
      image.data[4 * at + 2] = channels.b;
    }
  }
  const tagAt = (point: Point) => {
    const row = rowAt[Math.floor(point.y - box.y) * width + Math.floor(point.x - box.x)] ?? -1;
    return row < 0 ? undefined : `row:${row}`;
  };
  return { kind: "raster", x: box.x, y: box.y, width, height, image, tagAt };
}
