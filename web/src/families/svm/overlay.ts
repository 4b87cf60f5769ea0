/** The SVM on the data's plot: boundary and margin (or the tube), slack and support vectors, each named in place. */

import { greatest, range } from "d3-array";
import type { LegendEntry } from "../../figures/legend";
import type { Line, Mark, Stage } from "../../figures/marks";
import type { PlotStage } from "../../figures/plot";
import { pointRadius } from "../../figures/points";
import { contourPoints, curvePoints, surfaceMarks } from "../../figures/surface";
import type { SvmPicture, SvmPlane } from "../../generated/messages";
import type { Lab } from "../../state/lab";
import { lineName } from "./notes";
import { ownOver, ownUnder } from "./own";
import { MOST_RINGS, movedMarks, placeOfRow, ringNotes, supportNote, supportRings, wrongNote } from "./rings";
import { rulerMarks } from "./ruler";
import { slideTo } from "./sliding";
import { across, between, distance, MARGIN_DASH, pathOf, placesOf, segmentsOf } from "./straight";

/** A table this small is a book's example, which is about w as well. */
const MOST_ROWS_WITH_W = 10;

export const isHidden = ({ own }: SvmPicture) => own?.revealed === false;
export const isUnstarted = ({ support, steps }: SvmPicture) => support.length === 0 && steps > 0;
/** So many points would bury the contours, which then go on top. */
const isDense = ({ plot }: PlotStage) => plot.xs.length > 1000;

export function under(picture: SvmPicture, stage: PlotStage): Mark[] {
  const own = picture.own ? ownUnder(picture.own, picture, stage) : [];
  if (!picture.plane || isHidden(picture)) return own;
  // f is still 0 everywhere, and favours no class.
  if (isUnstarted(picture) && picture.epsilon === null)
    return picture.own ? own : guesses(picture.plane, stage);
  const { plane, from, opacity } = slideTo(picture.plane, stage);
  const lines = edgesOf(plane, picture, stage);
  const slack = picture.own ? [] : segmentsOf(placesOf(plane.slack ?? [], stage));
  const ghost = from ? edgesOf(from, picture, stage).filter(({ dash }) => !dash) : [];
  stage.labels.avoid([...lines, ...supportRings(picture, stage)]);
  return [
    ...tube(lines, picture, stage),
    ...surfaceMarks(plane.surface, stage, { borders: plane.decision === null }),
    ...own,
    ...ghost.map((line) => ({ ...line, opacity: 0.3 * (1 - opacity) })),
    ...(isDense(stage) ? [] : lines),
    { kind: "line", points: slack, stroke: stage.theme.danger, strokeWidth: 1.2, opacity: 0.75 * opacity },
  ];
}

/** Lines that might do, each in the empty band that it leaves. */
function guesses(plane: SvmPlane, stage: PlotStage): Mark[] {
  const { theme, box, labels } = stage;
  const corners = placesOf(plane.guesses ?? [], stage);
  const marks = range(0, corners.length, 4).flatMap((at): Mark[] => {
    const [a, b, c, d] = corners.slice(at, at + 4);
    const band = pathOf([...across(box, a, b), ...across(box, c, d)]);
    const middle = pathOf(across(box, between(a, d, 0.5), between(b, c, 0.5)));
    return [
      { kind: "line", points: band, closed: true, fill: theme.muted, opacity: 0.12 },
      { kind: "line", points: middle, stroke: theme.muted, strokeWidth: 1.4, dash: [3, 4] },
    ];
  });
  labels.avoid(marks);
  return marks;
}

/** The two edges of the margin and then the boundary; or the tube's edges. */
function edgesOf(plane: SvmPlane, { epsilon }: SvmPicture, stage: PlotStage): Line[] {
  const { surface, decision } = plane;
  const { theme, box } = stage;
  const edge = { kind: "line", stroke: theme.ink, strokeWidth: 1.1, dash: MARGIN_DASH } as const;
  if (epsilon !== null && stage.plot.flat) {
    const shifted = (by: number) => Array.from(surface.values, (f) => f + by);
    return [epsilon, -epsilon].map((by) => ({ ...edge, points: curvePoints(shifted(by), stage) }));
  }
  if (!decision) return [];
  const level = (f: number) => contourPoints(decision, surface.width, f, box);
  return [
    { ...edge, points: level(-1) },
    { ...edge, points: level(1) },
    { kind: "line", points: level(0), stroke: theme.ink, strokeWidth: 2 },
  ];
}

function tube(edges: Line[], { epsilon }: SvmPicture, { theme }: PlotStage): Mark[] {
  if (epsilon === null || edges.length === 0) return [];
  const [upper, lower] = edges.map(({ points }) => Array.from(points));
  const back = lower.map((_, at) => lower[lower.length - 2 - at + 2 * (at % 2)]);
  return [{ kind: "line", points: [...upper, ...back], closed: true, fill: theme.ink, opacity: 0.08 }];
}

export function over(picture: SvmPicture, stage: PlotStage, lab: Lab): Mark[] {
  const own = picture.own ? ownOver(picture.own, picture, stage, lab) : [];
  if (isHidden(picture)) return own;
  const { theme, labels } = stage;
  const slide = picture.plane && stage.regions ? slideTo(picture.plane, stage) : null;
  const rings = supportRings(picture, stage);
  const moved = picture.alone ? picture.moved.map((row) => placeOfRow(stage, row)) : [];
  const pair = movedMarks(moved, 1.95 * pointRadius(stage.data) + 4, theme, labels);
  const plane = slide && picture.plane;
  const ruler = plane && !picture.own ? rulerOn(plane, picture, stage) : [];
  const names = [
    ...ruler,
    // A step is about the rows that it moved, and a contest about two lines.
    ...(moved.length > 0 || picture.own ? [] : [...supportNote(rings, stage), ...slackNote(picture, stage)]),
    ...(plane ? lineNames(plane, picture, stage, ruler.length > 0) : []),
  ];
  return [
    ...rings,
    ...(slide && isDense(stage) ? edgesOf(slide.plane, picture, stage) : []),
    ...names.map((mark) => ({ ...mark, opacity: slide?.opacity })),
    ...pair,
    ...own,
  ];
}

function rulerOn({ ruler }: SvmPlane, { width, scaled }: SvmPicture, stage: PlotStage): Mark[] {
  if (!ruler) return [];
  const [from, to, foot] = placesOf([...ruler.width, ...ruler.foot], stage);
  const look = { color: stage.theme.ink, showsW: stage.plot.xs.length <= MOST_ROWS_WITH_W };
  return rulerMarks({ span: [from, to], foot, width, scaled, ...look }, stage);
}

/** A margin that is `measured` has its name already. */
function lineNames(plane: SvmPlane, picture: SvmPicture, stage: PlotStage, measured: boolean): Mark[] {
  const { words } = stage;
  if (isUnstarted(picture)) return picture.own ? [] : question(plane, picture, stage);
  const [edge, otherEdge, boundary] = edgesOf(plane, picture, stage);
  if (!edge) return [];
  const edges = [...Array.from(edge.points), Number.NaN, Number.NaN, ...Array.from(otherEdge.points)];
  const name = (key: string, points: ArrayLike<number>) => lineName({ text: words.t(key) }, points, stage);
  if (!boundary) return name("svm.label.tube", edges);
  if (picture.own) return lineName({ text: "SVM", bold: true }, boundary.points, stage);
  return [...name("svm.label.boundary", boundary.points), ...(measured ? [] : name("svm.label.edge", edges))];
}

/** Before the first update there is nothing to name, so the plot asks what the fit will answer. */
function question(
  { guesses }: SvmPlane,
  { epsilon }: SvmPicture,
  { labels, words, box, plot }: PlotStage,
): Mark[] {
  if (epsilon !== null && !plot.flat) return [];
  const text = words.t(`svm.label.${guesses ? "which" : epsilon === null ? "where" : "curve"}`);
  const centres = range(14, box.height / 3, 8)
    .flatMap((inset) => [inset, box.height - inset])
    .flatMap((down) =>
      [0.5, 0.4, 0.6, 0.3, 0.7].map((share) => ({ x: box.x + share * box.width, y: box.y + down })),
    );
  return labels.at({ text, bold: true, size: 14 }, centres);
}

/** Beside the longest segment of slack. */
function slackNote({ plane }: SvmPicture, stage: PlotStage): Mark[] {
  const ends = placesOf((stage.regions && plane?.slack) || [], stage);
  const at = greatest(range(0, ends.length, 2), (at) => distance(ends[at], ends[at + 1]));
  if (at === undefined) return [];
  const stretch = [0.2, 0.6].map((share) => between(ends[at], ends[at + 1], share));
  return stage.labels.along({ text: stage.words.t("svm.slack"), fill: stage.theme.danger }, pathOf(stretch));
}

export function legend(picture: SvmPicture, stage: Stage & Pick<PlotStage, "plot">): LegendEntry[] {
  if (!isHidden(picture)) return ringNotes(picture, stage);
  const wrong = picture.own?.wrong.length ?? 0;
  return wrong > 0 && wrong <= MOST_RINGS ? [wrongNote(stage)] : [];
}
