/** Rows in motion on the tree: a node's rows fall to its children, and a chosen row runs to its leaf. */

import { sum } from "d3-array";
import { placesAlong } from "../../figures/labels";
import type { Mark, Point } from "../../figures/marks";
import { outcomeColors } from "../../figures/points";
import { classShape, type Theme } from "../../figures/theme";
import { type DataFacts, Look } from "../../generated/messages";
import { eased } from "../../state/motion";
import type { Drawing } from "./boxes";
import { type TreeNode, wayTo } from "./nodes";

/** A node with more rows sends this many dots, in the same proportions. */
const MOST_DOTS = 36;
/** The share of the motion that each dot is on its way for. */
const JOURNEY = 0.5;
/** How far a dot strays from its branch, in pixels. */
const SPREAD = 13;
const GOLDEN = 0.618034;

/** What is on its way in the drawing, placed on the stage by `put`. */
interface Scenery {
  drawing: Drawing;
  put: (place: Point) => Point;
  theme: Theme;
  data: DataFacts;
}

function partWay(route: number[], share: number): Point {
  const places = placesAlong(route, 1);
  return places[Math.round(eased(share) * (places.length - 1))] ?? { x: route[0], y: route[1] };
}

function dot({ theme, data }: Scenery, outcome: number, place: Point, radius: number): Mark {
  const shape = data.task === "classification" ? classShape(outcome) : "circle";
  const fill = outcomeColors(theme, data)(outcome);
  return { kind: "marker", ...place, radius, shape, fill, stroke: theme.paper, strokeWidth: 0.8 };
}

/** The outcomes of `count` of a node's rows: classes by their shares, or targets by its histogram. */
function outcomesIn({ shares }: TreeNode, count: number, { task, outcome_range: [low, high] }: DataFacts) {
  const [all, outcomes] = [sum(Array.from(shares)), [] as number[]];
  let reached = 0;
  Array.from(shares).forEach((share, bin) => {
    reached += (count * share) / all;
    const outcome = task === "regression" ? low + ((bin + 0.5) / shares.length) * (high - low) : bin;
    while (outcomes.length < Math.round(reached)) outcomes.push(outcome);
  });
  return outcomes;
}

export function fallingRows(scenery: Scenery, id: number | null, share: number): Mark[] {
  const { drawing, put, data } = scenery;
  const node = [...drawing.boxes.keys()].find((node) => node.id === id);
  if (node?.look !== Look.inner) return [];
  const thinning = Math.min(1, MOST_DOTS / node.weight);
  const dots = node.children
    .filter((child) => drawing.boxes.has(child))
    .flatMap((child) => {
      const route = drawing.route(child);
      return outcomesIn(child, Math.round(thinning * child.weight), data).map((outcome) => ({
        route,
        outcome,
      }));
    });
  return dots.flatMap(({ route, outcome }, at) => {
    // They leave mixed, and spread across the branch.
    const way = (share - (1 - JOURNEY) * ((at * GOLDEN) % 1)) / JOURNEY;
    if (way <= 0 || way >= 1) return [];
    const [{ x, y }, spread] = [put(partWay(route, way)), SPREAD * Math.sin(Math.PI * way)];
    return dot(
      scenery,
      outcome,
      { x: x + spread * Math.sin(at * 2.4), y: y + spread * Math.cos(at * 2.4) },
      4.5,
    );
  });
}

/** A row with gaps takes several ways at once. */
export function runningRow(scenery: Scenery, row: number, path: ReadonlySet<number>, share: number): Mark[] {
  const { drawing, put, data, theme } = scenery;
  const onWay = (node: TreeNode) => path.has(node.id) && drawing.boxes.has(node);
  const ends = [...drawing.boxes.keys()].filter(
    (node) => node.parent && onWay(node) && !node.children.some(onWay),
  );
  return ends.flatMap((end) => {
    const route = wayTo(end).reverse().slice(1).flatMap(drawing.route);
    const place = put(partWay(route, share));
    return [
      { kind: "marker", ...place, radius: 11, fill: theme.paper, stroke: theme.accent, strokeWidth: 2 },
      dot(scenery, data.outcomes[row], place, 6.5),
    ];
  });
}
