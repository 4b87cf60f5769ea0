/** The lifted data and its separating plane, seen from any direction. */

import type { Mark, Point, Stage } from "../../figures/marks";
import { pointRadius } from "../../figures/points";
import { classColor, classShape } from "../../figures/theme";
import type { DataFacts, SvmLift } from "../../generated/messages";
import { eased } from "../../state/motion";

export interface Angles {
  turn: number;
  tilt: number;
}

type Place = ArrayLike<number>;
const RADIANS = Math.PI / 180;
const FLOOR = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
] as const;

/** Across, up and towards the viewer. */
function seen({ turn, tilt }: Angles, place: Place): [number, number, number] {
  const [x = 0, y = 0, z = 0] = Array.from(place);
  const across = x * Math.cos(turn * RADIANS) - y * Math.sin(turn * RADIANS);
  const away = x * Math.sin(turn * RADIANS) + y * Math.cos(turn * RADIANS);
  const [cos, sin] = [Math.cos(tilt * RADIANS), Math.sin(tilt * RADIANS)];
  return [across, z * cos + away * sin, z * sin - away * cos];
}

/** A direction from which the plane is nearly edge-on, so that it is seen to separate. */
export function tellingTurn({ normal }: SvmLift, tilt: number): number {
  const slant = (turn: number) =>
    Math.abs(Math.abs(seen({ turn, tilt }, normal)[2]) / Math.hypot(...normal) - 0.2);
  const turns = [-70, -60, -50, -40, -30, -20, 20, 30, 40, 50, 60, 70];
  return turns.reduce((best, turn) => (slant(turn) < slant(best) ? turn : best));
}

/** `risen` runs from 0 to 1 as the points leave the floor. */
export function spaceMarks(
  stage: Stage,
  data: DataFacts,
  lift: SvmLift,
  view: Angles,
  risen: number,
): Mark[] {
  const { theme, width, height } = stage;
  // It starts as the plot, seen from above. The eye comes down, the points rise, and then the plane appears.
  const phase = (from: number, to: number) => eased(Math.max(0, Math.min(1, (risen - from) / (to - from))));
  const [turned, lifted, opacity] = [phase(0, 0.45), phase(0.3, 0.85), phase(0.8, 1)];
  const angles = { turn: view.turn * turned, tilt: 90 + (view.tilt - 90) * turned };
  const unit = Math.min(width / 3.9, height / 3.15);
  const project = (place: Place): Point => {
    const [across, up] = seen(angles, place);
    return { x: width / 2 + unit * across, y: height / 2 - 4 - unit * up };
  };
  const path = (places: Place[]) => places.map(project).flatMap(({ x, y }) => [x, y]);
  const triples = (values: Float64Array) =>
    Array.from({ length: values.length / 3 }, (_, at) => values.subarray(3 * at, 3 * at + 3));

  const edge = { kind: "line", stroke: theme.rule } as const;
  const cube: Mark[] = [
    ...[-1, 1].map((z) => ({ ...edge, points: path(FLOOR.map((corner) => [...corner, z])), closed: true })),
    ...FLOOR.map((corner) => ({ ...edge, points: path([-1, 1].map((z) => [...corner, z])) })),
  ];
  const sheet = { kind: "line", points: path(triples(lift.plane as Float64Array)), closed: true } as const;
  const facing = seen(angles, lift.normal)[2] > 0;
  const radius = pointRadius(data) * 0.9;
  const floor = triples(lift.floor as Float64Array);
  const points = triples(lift.points as Float64Array)
    .map((place, at) => place.map((end, axis) => floor[at][axis] + (end - floor[at][axis]) * lifted))
    .map((place, at) => ({ place, at, depth: seen(angles, place)[2] }))
    .sort((one, other) => one.depth - other.depth);
  const side = (near: boolean) =>
    points
      .filter(({ at }) => (Boolean(lift.above[at]) === facing) === near)
      .map(({ place, at }): Mark => {
        const row = lift.rows[at] as number;
        const outcome = data.outcomes[row] as number;
        const rim = lift.support[at]
          ? { stroke: theme.ink, strokeWidth: 1 }
          : { stroke: theme.paper, strokeWidth: 0.8 };
        const look = { radius, shape: classShape(outcome), fill: classColor(theme, outcome), ...rim };
        return { kind: "marker", ...project(place), ...look, tag: `row:${row}` };
      });
  return [
    ...cube,
    ...side(false),
    { ...sheet, fill: theme.muted, opacity: 0.25 * opacity },
    { ...sheet, stroke: theme.ink, strokeWidth: 1.5, opacity },
    ...side(true),
    ...axisNames(stage, lift, angles, project).map((name) => ({ ...name, opacity })),
  ];
}

/** Each beside the middle of an edge that is on the cube's outline. */
function axisNames(
  { theme, words }: Stage,
  lift: SvmLift,
  angles: Angles,
  project: (place: Place) => Point,
): Mark[] {
  const names = lift.map === "squares" ? ["x₁²", "√2 x₁x₂", "x₂²"] : ["x₁", "x₂", words.t("svm.lift.height")];
  const best = (places: number[][], score: (view: number[]) => number) =>
    places.reduce((one, other) => (score(seen(angles, other)) > score(seen(angles, one)) ? other : one));
  const out = 1.22;
  const places = [
    best(
      [
        [0, -out, -1.1],
        [0, out, -1.1],
      ],
      ([, up = 0]) => -up,
    ),
    best(
      [
        [-out, 0, -1.1],
        [out, 0, -1.1],
      ],
      ([, up = 0]) => -up,
    ),
    best(
      FLOOR.map(([x, y]) => [1.12 * x, 1.12 * y, 0]),
      ([across = 0]) => -across,
    ),
  ];
  return places.map((place, axis) => ({
    kind: "text",
    ...project(place),
    text: names[axis] ?? "",
    align: "center",
    turn: axis === 2 && lift.map !== "squares" ? -90 : 0,
    size: 14,
    fill: theme.ink,
    halo: theme.paper,
  }));
}
