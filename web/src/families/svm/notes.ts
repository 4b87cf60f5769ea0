/** Names for things that have no room right beside them. */

import { type Label, placesAlong } from "../../figures/labels";
import { contains, type Mark, type Point } from "../../figures/marks";
import type { PlotStage } from "../../figures/plot";

const GAPS = [8, 22, 40, 64];
const STRIDE = 30;

/** Near the first of these things that has room, with a thread that leads to it. */
export function threaded(
  label: Label,
  things: (Point & { radius?: number })[],
  { labels, theme }: PlotStage,
): Mark[] {
  for (const gap of GAPS)
    for (const { x, y, radius = 0 } of things) {
      const [note] = labels.beside(label, { x, y }, radius + gap);
      if (!note) continue;
      const angle = Math.atan2(note.y - y, note.x - x);
      const out = (by: number) => [x + by * Math.cos(angle), y + by * Math.sin(angle)];
      const thread: Mark = {
        kind: "line",
        points: [...out(radius), ...out(radius + gap + 6)],
        stroke: label.fill ?? theme.ink,
      };
      labels.avoid([thread]);
      return [thread, note];
    }
  return [];
}

/** Along a line if there is room. Inside a narrow margin there is none. */
export function lineName(label: Label, points: ArrayLike<number>, stage: PlotStage): Mark[] {
  const beside = stage.labels.along(label, points);
  if (beside.length > 0) return beside;
  const seen = placesAlong(points, STRIDE).filter((place) => contains(stage.box, place));
  return threaded(label, seen, stage);
}
