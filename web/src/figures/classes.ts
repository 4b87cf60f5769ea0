/** Naming the classes on the plot, each beside its own points. */

import { cross, maxIndex, range, sort } from "d3-array";
import { type Axis, type DataFacts, type Plot, Role } from "../generated/messages";
import { type Label, legible } from "./labels";
import { type Mark, type Point, textWidth } from "./marks";
import { fitApart } from "./names";
import type { PlotStage } from "./plot";
import { classColor, classShape } from "./theme";

const MOST_NAMED = 6;
const MOST_ROWS = 300;
const SIZE = 14;
const KEY_LINE = 23;
/** Places are tried on a grid of this many a side. */
const PLACES = 40;
/** How far a point makes itself felt, and how far it draws its class's name, as a share of the plot's side. */
const [REACH, FAR_REACH] = [0.1, 0.4];
/** A place belongs to a class that has this share of what is felt there, and this share of its rows nearby. */
const [PURE, NEARBY] = [0.8, 0.02];
/** Where none of those is clear, a name may stand as far off as this share is felt. */
const OUTSKIRTS = 0.003;

/** Places are shares of the plot's sides. */
interface Homes {
  /** For each class, the places among its own points, best first. */
  homes: Point[][];
  /** The class that is felt most at a place. */
  ownerAt: (place: Point) => number;
}

const known = new WeakMap<Plot, { data: DataFacts; homes: Homes | null }>();

/** Null if the classes are too many or too mixed to be named where they lie. */
export function homesOf(data: DataFacts, plot: Plot): Homes | null {
  if (known.get(plot)?.data !== data) known.set(plot, { data, homes: findHomes(data, plot) });
  return known.get(plot)?.homes ?? null;
}

interface Group {
  xs: Float64Array;
  ys: Float64Array;
}

function pull({ xs, ys }: Group, x: number, y: number, reach: number): number {
  const fading = 1 / (reach * reach);
  let total = 0;
  for (let at = 0; at < xs.length; at++) {
    const across = xs[at] - x;
    const up = ys[at] - y;
    const far = 1 + (across * across + up * up) * fading;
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
  const groups = classes.map((_, index): Group => {
    const own = rows.filter((row) => outcomes[row] === index).filter((_, at) => at % every === 0);
    const shares = (values: ArrayLike<number>, { low, high }: Axis) =>
      Float64Array.from(own, (row) => (values[row] - low) / (high - low));
    return { xs: shares(xs, x), ys: shares(ys, y) };
  });
  const steps = range(0.5 / PLACES, 1, 1 / PLACES);
  const places = steps.flatMap((x) =>
    steps.map((y) => {
      const felt = groups.map((points) => pull(points, x, y, REACH));
      return { x, y, felt, all: felt.reduce((all, one) => all + one, 0) };
    }),
  );
  const owns = (index: number, share: number) => (place: (typeof places)[number]) =>
    place.felt[index] > Math.max(PURE * place.all, share * groups[index].xs.length);
  if (groups.some((points, index) => points.xs.length > 0 && !places.some(owns(index, NEARBY)))) return null;
  const homes = groups.map((points, index) =>
    sort(
      places.filter(owns(index, OUTSKIRTS)),
      (place) => !owns(index, NEARBY)(place),
      // Near the body of the class rather than by a stray clump, and away from the other classes.
      (place) => -(pull(points, place.x, place.y, FAR_REACH) ** 3) * (place.felt[index] / place.all) ** 8,
    ),
  );
  const cell = (share: number) => Math.max(0, Math.min(PLACES - 1, Math.floor(share * PLACES)));
  return { homes, ownerAt: ({ x, y }) => maxIndex(places[cell(x) * steps.length + cell(y)].felt) };
}

function namesOf({ data, words, box }: PlotStage): string[] {
  const [names, target] = [data.classes.map(words.name), words.name(data.target)];
  // "yes" or "1" says nothing by itself.
  const terse = names.every((name) => textWidth(name) < 26 || !/\p{L}/u.test(name));
  const inFull = names.map((name) =>
    data.target === "class" ? words.t("plot.class", { name }) : `${target} = ${name}`,
  );
  const room = 0.55 * box.width;
  const texts = terse && inFull.every((text) => textWidth(text, SIZE, true) <= room) ? inFull : names;
  return texts.map(fitApart(texts, room, SIZE, true));
}

/** A name that cannot stand with its class stands in a corner near `home`, with the class's marker to say what it means. */
function keyed(label: Label, index: number, home: Point, { theme, box, labels }: PlotStage): Mark[] {
  const padded = { ...label, text: `${label.text}MM` };
  const width = textWidth(padded.text, SIZE, true);
  const corners = cross([0, 1, 2], [0, 1], [0, 1], (line, low, right) => ({
    x: box.x + (right ? box.width - width / 2 - 5 : width / 2 + 5),
    y: box.y + (low ? box.height - 14 - line * KEY_LINE : 14 + line * KEY_LINE),
  }));
  return labels
    .at(
      padded,
      sort(corners, ({ x, y }) => Math.hypot(x - home.x, y - home.y)),
    )
    .flatMap((text): Mark[] => {
      const [x, y] = [text.x - width / 2, text.y];
      return [
        { kind: "rect", x, y: y - 10, width, height: 20, radius: 4, fill: theme.paper, stroke: theme.rule },
        { kind: "marker", x: x + 11, y, radius: 4, shape: classShape(index), fill: classColor(theme, index) },
        { ...text, text: label.text, x: text.x + 7 },
      ];
    });
}

export function classLabels({ homes, ownerAt }: Homes, stage: PlotStage): Mark[] {
  const { theme, box, labels } = stage;
  const names = namesOf(stage);
  return homes.flatMap((places, index) => {
    if (places.length === 0) return [];
    const fill = legible(theme, classColor(theme, index));
    const label: Label = { text: names[index], size: SIZE, bold: true, fill, tag: `class:${index}` };
    // A class that lies along an edge has its name moved in from there.
    const half = textWidth(label.text, SIZE, true) / 2 + 4;
    const centres = places.map(({ x, y }) => ({
      x: Math.max(box.x + half, Math.min(box.x + box.width - half, box.x + x * box.width)),
      y: box.y + (1 - y) * box.height,
    }));
    const isOwn = ({ x, y }: Point) =>
      ownerAt({ x: (x - box.x) / box.width, y: 1 - (y - box.y) / box.height }) === index &&
      (labels.classAt({ x, y }) ?? index) === index;
    const isWhollyOwn = ({ x, y }: Point) => [-0.7, 0.7].every((end) => isOwn({ x: x + end * half, y }));
    const beside = labels.at(label, centres, isWhollyOwn);
    const marks = beside.length > 0 ? beside : keyed(label, index, centres[0], stage);
    return marks.length > 0 ? marks : labels.at({ ...label, insists: true }, centres);
  });
}
