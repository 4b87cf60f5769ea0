/** Draws the race: the runners' paths on a map of the loss, and beside it their losses. */

import { type Axes, axes } from "../../figures/axes";
import { chart } from "../../figures/chart";
import { Labels } from "../../figures/labels";
import type { Mark, Point, Stage } from "../../figures/marks";
import { contourPoints, gridImage } from "../../figures/surface";
import { curveLook } from "../../figures/theme";
import type { Race, RaceLane } from "../../generated/messages";

export const START = "race:start";
/** A dot marks each this many updates, so that the dots' spacing shows a runner's speed. */
const DOT_EVERY = 10;

export const nameOf = ({ words }: Pick<Stage, "words">, { solver }: RaceLane) => words.word("solver", solver);

/** The updates that have been made when the race is this share of the way through. */
function updatesAt({ lanes }: Race, share: number): number {
  return Math.round(share * Math.max(...lanes.map(({ losses }) => losses.length - 1)));
}

export function mapAxes(stage: Stage, { map }: Race, [across, up]: string[]): Axes {
  const [left, right, bottom, top] = map.bounds;
  return axes(
    stage,
    { title: across, low: left, high: right },
    { title: up, low: bottom, high: top },
    { grid: false },
  );
}

export function terrainMarks({ theme }: Stage, { box }: Axes, { map }: Race): Mark[] {
  const { width, heights, levels } = map;
  const image = gridImage(width, width, (cell) => [theme.muted, 0.3 * heights[cell] ** 2]);
  const contours = Array.from(levels, (level): Mark => {
    const points = contourPoints(heights, width, level, box);
    return { kind: "line", points, stroke: theme.muted, opacity: 0.35 };
  });
  return [{ kind: "raster", ...box, image, smooth: true }, ...contours];
}

/** `start` is where the hand has the start, which may be a moment ahead of the paths. */
export function runnerMarks(stage: Stage, frame: Axes, race: Race, start: Point, share: number): Mark[] {
  const { theme, words } = stage;
  const { box, x, y } = frame;
  const made = updatesAt(race, share);
  const whole = race.lanes.map(({ xs, ys }) =>
    Array.from(xs, (value, at) => ({ x: x(value), y: y(ys[at]) })),
  );
  const flat = (places: Point[]) => places.flatMap((place) => [place.x, place.y]);
  const paths = whole.flatMap((all, lane): Mark[] => {
    const [places, look] = [all.slice(0, made + 1), curveLook(theme, lane)];
    const dot = { kind: "marker", fill: look.stroke } as const;
    return [
      { kind: "line", points: flat(places), ...look, strokeWidth: 2 },
      ...places.filter((_, at) => at % DOT_EVERY === 0).map((place) => ({ ...dot, ...place, radius: 2.5 })),
      { ...dot, ...places[places.length - 1], radius: 5, stroke: theme.paper },
    ];
  });
  const at = { x: x(start.x), y: y(start.y) };
  const ring = { radius: 8, fill: theme.paper, stroke: theme.ink, strokeWidth: 2.5 };
  const hint = words.t("neural.race.start.help");
  const handle: Mark = { kind: "marker", ...at, ...ring, tag: START, hint, cursor: "grab" };

  // Names keep clear of the whole paths, so they stand still while the runners move.
  const labels = new Labels(theme, box).avoid([
    ...whole.map((places): Mark => ({ kind: "line", points: flat(places) })),
    handle,
  ]);
  const invitation = words.t(stage.saved ? "neural.race.start" : "neural.race.start.drag");
  const names = labels.beside({ text: invitation, insists: true }, at, 10);
  whole.forEach((places, lane) => {
    // The runners meet at the start and at the goal, so each is named where it is furthest from the others.
    const others = whole.filter((_, other) => other !== lane).flat();
    const apart = (place: Point) =>
      Math.min(...others.map(({ x, y }) => Math.hypot(x - place.x, y - place.y)));
    const lonely = places.map((place, update) => ({ ...place, update, apart: apart(place) }));
    lonely.sort((a, b) => b.apart - a.apart);
    const label = { text: nameOf(stage, race.lanes[lane]), fill: curveLook(theme, lane).stroke, bold: true };
    const placed = labels.beside({ ...label, insists: true }, lonely, 2);
    if (lonely[0].update <= made) names.push(...placed);
  });
  return [{ kind: "group", clip: box, marks: paths }, handle, ...names];
}

export function lossMarks(stage: Stage, race: Race, share: number): Mark[] {
  const { theme, words } = stage;
  const series = race.lanes.map((lane, at) => ({
    label: nameOf(stage, lane),
    xs: Array.from(lane.losses, (_, update) => update),
    ys: lane.losses,
    ...curveLook(theme, at),
  }));
  const first = race.lanes[0].losses[0];
  const runaway = series.some(({ ys }) => Array.from(ys).some((loss) => loss > 100 * first));
  return chart(stage, {
    series,
    across: { title: words.t("neural.race.updates") },
    up: { title: words.t("neural.curve.loss"), log: true, high: runaway ? 100 * first : undefined },
    cursor: share < 1 ? updatesAt(race, share) : undefined,
  }).marks;
}
