/**
 * Where the nodes fall on the stage. Zooming spreads them out without enlarging them: a large tree starts as an
 * overview, and labels appear as they find room. Levels stop moving apart once they have all the room they need.
 */

import { cumsum } from "d3-array";
import type { Stage, View } from "../../figures/marks";
import type { Layout } from "./nodes";

export const BOX_HEIGHT = 26;
/** The least distance between levels at which boxes and edge labels fit, at full size. */
const PITCH = 49;
const ROOMY_PITCH = 72;
const SMALLEST = 0.84;
const LARGEST = 1.3;
const MARGIN = 6;
const OVERHANG = 52;

export interface Camera {
  view: View;
  /** Of boxes and type. */
  size: number;
  x: (across: number) => number;
  /** The top of each level's boxes. */
  tops: number[];
  /** How many levels, from the root, have the height for boxes. */
  tall: number;
}

export function fitOf({ width }: Layout, stage: Stage): number {
  const fit = (stage.width - 2 * MARGIN) / width;
  // Once squeezed, the outermost boxes are wider than the room that the layout gave them.
  const overhang = 2 * OVERHANG * Math.max(0, SMALLEST - fit);
  return Math.min(LARGEST * 1.15, fit - overhang / width);
}

/** The first of these layouts whose boxes all fit across the stage, or failing that the first. */
export function fittingLayout(layouts: Layout[], stage: Stage): Layout {
  return layouts.find((layout) => fitOf(layout, stage) >= 0.93 * SMALLEST) ?? (layouts[0] as Layout);
}

function levelTops({ levels }: Layout, room: number, size: number): { tops: number[]; tall: number } {
  const [count, gaps, pitch] = [levels.length, levels.length - 1, PITCH * size];
  const free = room - BOX_HEIGHT * size;
  if (gaps === 0 || free >= gaps * pitch - 0.5) {
    const even = Math.min(ROOMY_PITCH * size, free / Math.max(gaps, 1));
    return { tops: Array.from({ length: count }, (_, level) => level * even), tall: count };
  }
  const tight = Math.min(14, (0.45 * free) / gaps);
  const full = Math.max(0, Math.min(gaps - 1, Math.floor((free - tight * gaps - 8) / (pitch - tight))));
  // The other levels share what is left, the crowded ones getting more.
  const start = full * pitch + BOX_HEIGHT * size;
  const shares = cumsum(levels.slice(full + 1), (level) => 1 + Math.log2(level.length) ** 1.5 / 4);
  const below = Array.from(
    shares,
    (share) => start + ((room - 8 - start) * share) / (shares.at(-1) as number),
  );
  return { tops: [...levels.slice(0, full + 1).map((_, level) => level * pitch), ...below], tall: full + 1 };
}

/** The level, perhaps between two, at a height on the stage. */
function levelAt(tops: number[], y: number): number {
  const below = tops.findIndex((top) => top > y);
  if (below <= 0) return below === 0 ? 0 : tops.length - 1;
  const [upper, lower] = [tops[below - 1] as number, tops[below] as number];
  return below - 1 + (y - upper) / (lower - upper);
}

function heightOf(tops: number[], level: number): number {
  const upper = tops[Math.min(Math.floor(level), tops.length - 1)] as number;
  return upper + (level % 1) * ((tops[Math.floor(level) + 1] ?? upper) - upper);
}

/** `before` is the camera of the last drawing. `centred` is a level to bring to the middle. */
export function cameraFor(
  layout: Layout,
  stage: Stage,
  view: View,
  before?: Camera,
  centred?: number,
): Camera {
  const [count, room, fit] = [layout.levels.length, stage.height - 2 * MARGIN, fitOf(layout, stage)];
  const upright = (room * view.k) / ((count - 1) * PITCH + BOX_HEIGHT);
  const size = Math.max(SMALLEST, Math.min(LARGEST, fit * view.k, upright));
  const { tops, tall } = levelTops(layout, room * Math.max(view.k, 1), size);
  const left = (stage.width - fit * layout.width) / 2;

  let shift = 0;
  if (centred !== undefined) shift = stage.height / 2 - heightOf(tops, centred);
  else if (before && before.view.k === view.k) shift = (before.tops[0] as number) + view.y - before.view.y;
  else if (before) {
    // The level under the point that the zoom holds still stays there.
    const ratio = view.k / before.view.k;
    const still = (view.y - ratio * before.view.y) / (1 - ratio);
    const level = levelAt(before.tops, still);
    shift = heightOf(before.tops, level) - heightOf(tops, level);
  }
  const spare = room - (tops.at(-1) as number) - BOX_HEIGHT * size;
  shift =
    spare >= -BOX_HEIGHT && view.k <= 1
      ? MARGIN + Math.max(spare, 0) / 3
      : Math.max(Math.min(spare, 0) - 3 * MARGIN, Math.min(MARGIN + Math.max(spare, 0), shift));
  return {
    view,
    size,
    tall,
    x: (across) => view.x + view.k * (left + fit * across),
    tops: tops.map((top) => top + shift),
  };
}
