/** A straight margin's width, as a measured arrow where the plot has room for one. */

import { greatest, min, range } from "d3-array";
import { placesAlong } from "../../figures/labels";
import { contains, type Mark, type Point } from "../../figures/marks";
import type { PlotStage } from "../../figures/plot";
import { brief } from "../../words";
import { threaded } from "./notes";
import { across, arrow, between, distance, pathOf } from "./straight";

const MOST_ROWS = 300; // that it looks at for a clear place
const ROOM = 45;
const STRIDE = 14;

interface Ruler {
  /** Straight across the margin. */
  span: [Point, Point];
  /** Another point of the boundary than the span's middle. */
  foot: Point;
  width: number | null;
  scaled: boolean;
  color: string;
  /** Other things that it keeps away from. */
  shuns?: Point[];
  /** The end on the positive side is also named as the direction of w. */
  showsW?: boolean;
}

export function rulerMarks(ruler: Ruler, stage: PlotStage): Mark[] {
  const { box, plot, labels, words, x, y } = stage;
  const { span, color, shuns = [] } = ruler;
  const middle = between(...span, 0.5);
  const spanAt = (place: Point) =>
    span.map((end) => ({ x: end.x + place.x - middle.x, y: end.y + place.y - middle.y }));
  const rows = range(0, plot.xs.length, Math.ceil(plot.xs.length / MOST_ROWS));
  const things = [...rows.map((row) => ({ x: x(plot.xs[row]), y: y(plot.ys[row]) })), ...shuns];
  const inner = { x: box.x + 8, y: box.y + 8, width: box.width - 16, height: box.height - 16 };
  const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const merit = (place: Point) => {
    const room = min([place, ...spanAt(place)], (part) => min(things, (thing) => distance(part, thing)));
    return Math.min(ROOM, room ?? ROOM) - distance(place, centre) / 40;
  };
  const places = placesAlong(pathOf(across(box, middle, ruler.foot)), STRIDE);
  const place = greatest(
    places.filter((place) => spanAt(place).every((end) => contains(inner, end))),
    merit,
  );
  if (!place) return [];
  const ends = spanAt(place);
  const arrows = ends.map((end) => arrow(place, end, color));
  const measure = `${words.t("svm.label.margin")} ${brief(ruler.width ?? Number.POSITIVE_INFINITY)}`;
  const text = ruler.scaled ? words.t("svm.units.ruler", { width: measure }) : measure;
  const look = { fill: color, bold: true };
  labels.avoid(arrows);
  const w = ruler.showsW ? labels.beside({ ...look, text: "w", size: 15, insists: true }, ends[1]) : [];
  const [label, tips] = [{ ...look, text }, ruler.showsW ? [ends[0]] : ends];
  let name: Mark[] = labels.beside(label, tips);
  if (name.length === 0) name = threaded(label, tips, stage);
  if (name.length === 0) name = labels.beside({ ...label, insists: true }, tips);
  return [...arrows, ...w, ...name];
}
