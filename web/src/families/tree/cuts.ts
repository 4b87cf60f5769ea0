/** Which cuts lie on the plot, and moving them there by pointer and keyboard. */

import type { Axes } from "../../figures/axes";
import type { Point } from "../../figures/marks";
import { rowOf } from "../../figures/points";
import type { Plot, TreePicture } from "../../generated/messages";
import type { Lab } from "../../state/lab";
import { DIRECTIONS, handOf } from "./hand";
import { nodeOf } from "./nodes";

const MOST_DRAGGED = 300;
/** The radius of the handle. */
export const HANDLE = 10;
/** The algorithm's own threshold draws a cut in from this many pixels. */
const PULL = 3;

/** A node's cut of the feature on one of the axes. */
export interface PlotCut {
  node: number;
  axis: "x" | "y";
  threshold: number;
  /** Its place among the regions, if the plane passes through the node. */
  region?: number;
  text?: string;
  pruned?: boolean;
}

export const axisOf = (plot: Plot, feature: string) =>
  (["x", "y"] as const).find((axis) => plot[axis].name === feature);

/** Parents first. Without regions, only the cuts that are true of all the rows that stand out. */
export function cutsOn({ regions, cuts }: TreePicture, plot: Plot, withRegions: boolean): PlotCut[] {
  const found = new Map<number, PlotCut>();
  for (let at = 0; withRegions && regions && at < regions.id.length && found.size < MOST_DRAGGED; at++) {
    const [node, axis] = [regions.id[at], (["x", "y"] as const)[regions.cut_axis[at]]];
    if (axis && !found.has(node)) found.set(node, { node, axis, threshold: regions.cut[at], region: at });
  }
  for (const { node, feature, threshold, text, pruned } of cuts) {
    const axis = axisOf(plot, feature);
    const region = withRegions ? (regions?.id.indexOf(node) ?? -1) : -1;
    if (axis && (region >= 0 || !withRegions))
      found.set(node, { node, axis, threshold, text, pruned, region: region < 0 ? undefined : region });
  }
  return [...found.values()];
}

/** The one with the handle: the chosen node's, the step's, or else the root's. */
export function inHand(cuts: PlotCut[], picture: TreePicture, lab: Lab): PlotCut | undefined {
  const moving = handOf(lab).moving.value?.options.place.node;
  const wanted = [moving, nodeOf(lab.focus), lab.fit.reached.value.step === null ? null : picture.node, 0];
  return wanted.map((id) => cuts.find(({ node }) => node === id)).find(Boolean);
}

function cutTagged(lab: Lab, node: number | null): PlotCut | undefined {
  const [picture, { plot }] = [lab.frame?.picture as TreePicture | undefined, lab.data];
  if (!picture || !plot || !handOf(lab).isFree) return undefined;
  const cuts = [true, false].flatMap((withRegions) => cutsOn(picture, plot, withRegions));
  return node === null ? (inHand(cuts, picture, lab) ?? cuts[0]) : cuts.find((cut) => cut.node === node);
}

export function grab(lab: Lab, tag: string | undefined, start: Point, axes: Axes) {
  const cut = nodeOf(tag) === null ? undefined : cutTagged(lab, nodeOf(tag));
  if (!cut || !lab.data.plot) return undefined;
  const [{ axis, node, threshold }, scale] = [cut, axes[cut.axis]];
  const offset = scale(threshold) - start[axis];
  if (Math.abs(offset) > 3 * HANDLE) return undefined; // a leaf whose cut was pruned has the same tag
  const pixel = Math.abs(scale.invert(1) - scale.invert(0));
  const places = Math.max(0, Math.min(100, Math.ceil(-Math.log10(pixel))));
  const move = handOf(lab).take(node, lab.data.plot[axis].name, PULL * pixel);
  return (point: Point) => move(Number(scale.invert(point[axis] + offset).toFixed(places)));
}

/** Shift and an arrow move the cut under the cursor or, unless a row is meant, the one with the handle. */
export function nudge(lab: Lab, tag: string | undefined, { key, shiftKey }: KeyboardEvent): boolean {
  if (!shiftKey || !DIRECTIONS[key] || rowOf(tag ?? lab.focus) !== undefined) return false;
  const cut = cutTagged(lab, nodeOf(tag)) ?? cutTagged(lab, null);
  if (!cut || !lab.data.plot) return false;
  handOf(lab).nudge(cut.node, lab.data.plot[cut.axis].name, cut.threshold, DIRECTIONS[key]);
  return true;
}
