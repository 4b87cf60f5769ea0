/** A straight margin's width, as a measured arrow where the plot has room for one. */

import { sort } from "d3-array";
import { type Label, Labels, placesAlong } from "../../figures/labels";
import { contains, type Mark, type Point, textWidth } from "../../figures/marks";
import type { PlotStage } from "../../figures/plot";
import type { Theme } from "../../figures/theme";
import { brief } from "../../words";
import { roomAmong } from "./notes";
import { across, arrow, between, distance, pathOf } from "./straight";

const MOST_TRIED = 12;
const ROOM = 70;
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
  const { theme, box, words } = stage;
  const { width, scaled, color, showsW } = ruler;
  const measure = `${words.t("svm.label.margin")} ${brief(width ?? Number.POSITIVE_INFINITY)}`;
  const text = scaled ? words.t("svm.units.ruler", { width: measure }) : measure;
  const label = { text, fill: color, bold: true };
  const spans = spansFor(ruler, stage).slice(0, MOST_TRIED);
  for (const way of ["along", "beside", "crowded"] as const)
    for (const [from, to] of spans) {
      const arrows = [from, to].map((end) => arrow(between(from, to, 0.5), end, color));
      const labels = new Labels(theme, box, stage.labels).avoid(arrows); // a copy, to try it on
      const w = showsW ? labels.beside({ ...label, text: "w", size: 15, insists: true }, to) : [];
      const tips = showsW ? [from] : [from, to];
      const name = {
        along: () => alongArrow(label, from, to, theme),
        beside: () => labels.beside(label, tips),
        crowded: () => labels.beside({ ...label, insists: true }, tips),
      }[way]();
      if (name.length === 0) continue;
      const marks = [...arrows, ...w, ...name];
      stage.labels.avoid(marks);
      return marks;
    }
  return [];
}

/** Where it could lie: first those that are clear of the points, and of those the nearest to the centre. */
function spansFor({ span, foot, shuns }: Ruler, stage: PlotStage): Point[][] {
  const { box } = stage;
  const [middle, roomAt] = [between(...span, 0.5), roomAmong(stage, shuns)];
  const spanAt = (place: Point) =>
    span.map((end) => ({ x: end.x + place.x - middle.x, y: end.y + place.y - middle.y }));
  const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const demerit = (place: Point) =>
    distance(place, centre) / 40 - Math.min(ROOM, ...[place, ...spanAt(place)].map(roomAt));
  const places = placesAlong(pathOf(across(box, middle, foot)), STRIDE);
  const seen = places.filter((place) => spanAt(place).every((end) => contains(box, end)));
  return sort(seen, demerit).map(spanAt);
}

/** If the arrow is long enough. Half of it is better, since the boundary then does not cross the words. */
function alongArrow(label: Label & { fill: string }, from: Point, to: Point, { paper }: Theme): Mark[] {
  const share = (textWidth(label.text, label.size, label.bold) + 20) / distance(from, to);
  if (share > 1) return [];
  const { x, y } = between(from, to, share > 0.5 ? 0.5 : 0.25);
  const slope = Math.atan((to.y - from.y) / (to.x - from.x));
  const place = { x: x + 11 * Math.sin(slope), y: y - 11 * Math.cos(slope), turn: (slope * 180) / Math.PI };
  return [{ kind: "text", ...label, ...place, align: "center", halo: paper }];
}
