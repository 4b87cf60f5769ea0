/** Rings round rows: the support vectors, and the rows that a step moved. */

import { sort } from "d3-array";
import type { Labels } from "../../figures/labels";
import type { LegendEntry } from "../../figures/legend";
import type { Mark, Marker, Point, Stage } from "../../figures/marks";
import type { PlotStage } from "../../figures/plot";
import { opacityOf, pointRadius } from "../../figures/points";
import { isSliced } from "../../figures/slice";
import type { Theme } from "../../figures/theme";
import { Standing, type SvmPicture } from "../../generated/messages";
import { threaded } from "./notes";
import { MARGIN_DASH } from "./straight";

export const MOST_RINGS = 800;
const MOST_RINGED_OFF_SLICE = 30;
const MOST_TRIED = 40; // for the one that is named

export function ringOf(theme: Theme, standing: Standing): Pick<Marker, "stroke" | "strokeWidth" | "dash"> {
  return {
    [Standing.clear]: { stroke: theme.muted, strokeWidth: 1, dash: [1.5, 2.5] },
    [Standing.on]: { stroke: theme.ink, strokeWidth: 2 },
    [Standing.slack]: { stroke: theme.muted, strokeWidth: 0.9 },
    [Standing.wrong]: { stroke: theme.danger, strokeWidth: 1.8, dash: [4, 2] },
  }[standing];
}

/** Stands for a loop of the margin that the row's own mark would hide. */
function pinchOf(theme: Theme) {
  return { kind: "marker", stroke: theme.ink, strokeWidth: 1.1, dash: MARGIN_DASH } as const;
}

/** A row with a gap has no place. */
export const isSeen = ({ x, y }: Point): boolean => Number.isFinite(x + y);

export function placeOfRow({ plot, x, y }: PlotStage, row: number): Point {
  return { x: x(plot.xs[row]), y: y(plot.ys[row]) };
}

/** Places in `picture.support`. */
function ringed({ support, standing }: SvmPicture, { plot }: Pick<PlotStage, "plot">): number[] {
  // A row lies off a slice, so its ring would not meet the margin drawn there. Only a small table keeps them.
  if (isSliced(plot) && plot.xs.length > MOST_RINGED_OFF_SLICE) return [];
  // Among thousands, rings would hide the points, so only those on the margin keep theirs.
  return [...support.keys()].filter((at) => support.length <= MOST_RINGS || standing[at] === Standing.on);
}

/** The larger α is, the larger the ring. */
export function supportRings(picture: SvmPicture, stage: PlotStage): Marker[] {
  const { theme } = stage;
  const radius = pointRadius(stage.data);
  const rings = ringed(picture, stage).map((at): Marker => {
    const row = picture.support[at];
    const look = { ...ringOf(theme, picture.standing[at]), opacity: opacityOf(row, stage.litRows) };
    const size = radius * (1.25 + 0.7 * picture.weight[at]) + 1;
    return { kind: "marker", ...placeOfRow(stage, row), radius: size, ...look };
  });
  const pinches = (picture.plane?.pinched ?? []).map(
    (row): Marker => ({ ...pinchOf(theme), ...placeOfRow(stage, row), radius: 1.95 * radius + 6 }),
  );
  return [...rings, ...pinches].filter(isSeen);
}

/** One ring is named for all of them. Those on the margin are tried first. */
export function supportNote(rings: Marker[], stage: PlotStage): Mark[] {
  const tried = sort(rings, (ring) => ring.stroke !== stage.theme.ink).slice(0, MOST_TRIED);
  return threaded({ text: stage.words.t("svm.label.support") }, tried, stage);
}

/** What the rings cannot say for themselves. */
export function ringNotes(picture: SvmPicture, stage: Stage & Pick<PlotStage, "plot">): LegendEntry[] {
  const { theme, words } = stage;
  const notes: LegendEntry[] = [];
  if (ringed(picture, stage).some((at) => picture.standing[at] === Standing.wrong))
    notes.push(wrongNote(stage));
  if (picture.plane?.pinched.length)
    notes.push({ label: words.t("svm.pinched"), swatch: { ...pinchOf(theme), radius: 6.5 } });
  return notes;
}

export function wrongNote({ theme, words }: Stage): LegendEntry {
  const swatch = { kind: "marker", radius: 6.5, ...ringOf(theme, Standing.wrong) } as const;
  return { label: words.t("svm.standing.svc.wrong"), swatch };
}

/** The rows that this step moved. A pair is numbered as in the worked step. */
export function movedMarks(places: Point[], radius: number, theme: Theme, labels: Labels): Mark[] {
  const isPair = places.length === 2;
  const look = { radius, stroke: theme.accent, strokeWidth: isPair ? 2.2 : 1.4 };
  const rings = places.filter(isSeen).map((place): Mark => ({ kind: "marker", ...place, ...look }));
  const number = (place: Point, at: number) =>
    labels.beside({ text: "①②"[at], size: 17, fill: theme.accent, insists: true }, place, radius - 3);
  labels.avoid(rings);
  return [...rings, ...(isPair ? places.flatMap(number) : [])];
}
