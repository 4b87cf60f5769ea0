/** Naming the classes on the plot, each beside its own points. */

import { cross, range, sort, sum } from "d3-array";
import { type DataFacts, type Plot, Role } from "../generated/messages";
import { type Label, legible } from "./labels";
import { type Mark, type Point, textWidth } from "./marks";
import { fitApart } from "./names";
import type { PlotStage } from "./plot";
import { classColor } from "./theme";

const MOST_NAMED = 6;
const MOST_ROWS = 300;
const SIZE = 14;
/** Places are tried on a grid of this many a side. */
const PLACES = 40;
/** How far a point makes itself felt, and how far it draws its class's name, as a share of the plot's side. */
const [REACH, FAR_REACH] = [0.1, 0.4];
/** A place belongs to a class that has this share of what is felt there, and this share of its rows nearby. */
const [PURE, NEARBY] = [0.8, 0.02];

/** For each class, the places among its own points, best first. They are shares of the plot's sides. */
type Homes = Point[][];

const known = new WeakMap<Plot, { data: DataFacts; homes: Homes | null }>();

/** Null if the classes are too many or too mixed to be named where they lie. */
export function homesOf(data: DataFacts, plot: Plot): Homes | null {
  if (known.get(plot)?.data !== data) known.set(plot, { data, homes: findHomes(data, plot) });
  return known.get(plot)?.homes ?? null;
}

function pull(points: Point[], { x, y }: Point, reach: number): number {
  let total = 0;
  for (const point of points) {
    const far = 1 + ((point.x - x) ** 2 + (point.y - y) ** 2) / (reach * reach);
    total += 1 / (far * far * far);
  }
  return total;
}

function findHomes({ classes, roles, outcomes }: DataFacts, plot: Plot): Homes | null {
  if (classes.length > MOST_NAMED) return null;
  const [{ x, y }, [xs, ys]] = [plot, plot.spread ?? [plot.xs, plot.ys]];
  const rows = range(xs.length).filter(
    (row) => roles[row] !== Role.unused && !Number.isNaN(xs[row] + ys[row]),
  );
  const every = Math.ceil(rows.length / MOST_ROWS);
  const groups = classes.map((_, index) =>
    rows
      .filter((row) => outcomes[row] === index)
      .filter((_, at) => at % every === 0)
      .map((row) => ({ x: (xs[row] - x.low) / (x.high - x.low), y: (ys[row] - y.low) / (y.high - y.low) })),
  );
  const steps = range(0.5 / PLACES, 1, 1 / PLACES);
  const places = cross(steps, steps, (x, y) => {
    const felt = groups.map((points) => pull(points, { x, y }, REACH));
    return { x, y, felt, all: sum(felt) };
  });
  const homes = groups.map((points, index) =>
    sort(
      places.filter(({ felt, all }) => felt[index] > Math.max(PURE * all, NEARBY * points.length)),
      // Near the body of the class rather than by a stray clump, and away from the other classes.
      (place) => -(pull(points, place, FAR_REACH) ** 3) * (place.felt[index] / place.all) ** 8,
    ),
  );
  return homes.every((own, index) => own.length > 0 || groups[index].length === 0) ? homes : null;
}

export function classLabels(homes: Homes, { data, words, theme, box, labels }: PlotStage): Mark[] {
  const [names, target] = [data.classes.map(words.name), words.name(data.target)];
  // "yes" or "1" says nothing by itself.
  const terse = names.every((name) => textWidth(name) < 26 || !/\p{L}/u.test(name));
  const [room, inFull] = [0.55 * box.width, names.map((name) => `${target} = ${name}`)];
  const texts = terse && inFull.every((text) => textWidth(text, SIZE, true) <= room) ? inFull : names;
  const shorten = fitApart(texts, room, SIZE, true);
  return homes.flatMap((places, index) => {
    const fill = legible(theme, classColor(theme, index));
    const label: Label = { text: shorten(texts[index]), size: SIZE, bold: true, fill, insists: true };
    const centres = places.map(({ x, y }) => ({ x: box.x + x * box.width, y: box.y + (1 - y) * box.height }));
    // A class that lies along an edge has its name moved in from there.
    const half = textWidth(label.text, SIZE, true) / 2 + 4;
    for (const centre of centres)
      centre.x = Math.max(box.x + half, Math.min(box.x + box.width - half, centre.x));
    return labels.at({ ...label, tag: `class:${index}` }, centres);
  });
}
