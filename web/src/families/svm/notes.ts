/** Names for things that have no room right beside them. */

import { range, sort } from "d3-array";
import { type Label, placesAlong } from "../../figures/labels";
import { contains, type Mark, type Point, TEXT_SIZE, textWidth } from "../../figures/marks";
import type { PlotStage } from "../../figures/plot";
import { between, distance, pathOf } from "./straight";

const GAPS = [8, 22, 40, 64];
const STRIDE = 20;
const MOST_ROWS = 300; // that are looked at for a clear place

/** A thread may be no longer than `room`, or it might pass through a point and seem to name that. */
type Thing = Point & { radius?: number; room?: number };

/** How far any place is from the nearest row, or of the `others`. */
export function roomAmong({ plot, x, y }: PlotStage, others: Point[] = []): (place: Point) => number {
  const rows = range(0, plot.xs.length, Math.ceil(plot.xs.length / MOST_ROWS));
  const things = pathOf([...rows.map((row) => ({ x: x(plot.xs[row]), y: y(plot.ys[row]) })), ...others]);
  return (place) => {
    let least = Number.POSITIVE_INFINITY;
    for (let at = 0; at < things.length; at += 2) {
      const squared = (things[at] - place.x) ** 2 + (things[at + 1] - place.y) ** 2;
      if (squared < least) least = squared;
    }
    return Math.sqrt(least);
  };
}

/** Near the first of these things that has room, with a thread that leads to it. */
export function threaded(label: Label, things: Thing[], { labels, theme }: PlotStage): Mark[] {
  for (const gap of GAPS)
    for (const thing of things) {
      const { radius = 0, room = gap } = thing;
      const [note] = room < gap ? [] : labels.beside(label, thing, radius + gap);
      if (!note) continue;
      // The share of the way that lies inside the words.
      const inside = Math.min(
        (textWidth(label.text, label.size, label.bold) / 2 + 3) / Math.abs(note.x - thing.x),
        (TEXT_SIZE / 2 + 3) / Math.abs(note.y - thing.y),
      );
      const ends = [radius / distance(thing, note), 1 - inside].map((share) => between(thing, note, share));
      // Its last stretch touches its own words.
      if (
        placesAlong(pathOf(ends), 4)
          .slice(0, -2)
          .some((place) => labels.isOnWords(place))
      )
        continue;
      const thread: Mark = { kind: "line", points: pathOf(ends), stroke: label.fill ?? theme.ink };
      labels.avoid([thread]);
      return [thread, note];
    }
  return [];
}

/** Along a line if there is room. Inside a narrow margin there is none. */
export function lineName(label: Label, points: ArrayLike<number>, stage: PlotStage): Mark[] {
  const beside = stage.labels.along(label, points);
  if (beside.length > 0) return beside;
  const roomAt = roomAmong(stage);
  const seen = placesAlong(points, STRIDE).filter((place) => contains(stage.box, place));
  const things = seen.map((place) => ({ x: place.x, y: place.y, room: roomAt(place) }));
  return threaded(
    label,
    sort(things, ({ room }) => -room),
    stage,
  );
}
