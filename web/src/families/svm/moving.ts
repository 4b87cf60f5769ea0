/** Moving one's own line: by either handle or as a whole, with the pointer or the keyboard. */

import type { Axes } from "../../figures/axes";
import type { Point } from "../../figures/marks";
import { ARROWS } from "../../figures/pointing";
import type { Axis, Plot, SvmOwnLine, SvmPicture } from "../../generated/messages";
import { newDrag } from "../../state/history";
import type { Lab } from "../../state/lab";
import { distance, footOf, placesOf } from "./straight";

/** Which of the line's two points each part moves. */
const PARTS: Record<string, number[] | undefined> = { "own:0": [0], "own:1": [1], "own:line": [0, 1] };
/** A press this near to the line takes it, for a finger is wider than a line. */
const REACH = 14;
/** These three are shares of an axis. */
const [NUDGE, INSET, NEAREST] = [1 / 200, 1 / 50, 1 / 50];

/** The line as it will be once Python has caught up, in the plot's coordinates. */
function movable(lab: Lab): { own: SvmOwnLine; plot: Plot; ends: number[] } | undefined {
  const [own, { plot }] = [(lab.frame?.picture as SvmPicture | undefined)?.own, lab.data];
  const asked = lab.scene.settings.own_line;
  if (!own || !plot || lab.locks("own_line")) return undefined;
  return { own, plot, ends: Array.isArray(asked) ? inOrder(asked, own) : Array.from(own.ends) };
}

/** From the table's order of features to the plot's, or back. */
function inOrder(ends: number[], { swapped }: SvmOwnLine): number[] {
  return ends.map((_, at) => ends[swapped ? at ^ 1 : at]);
}

/** As much of a shift as keeps these values on the axis. One that is off it already may stay there. */
function allowed(shift: number, values: number[], { low, high }: Axis): number {
  const inset = INSET * (high - low);
  const [least, most] = [low + inset - Math.min(...values), high - inset - Math.max(...values)];
  return Math.max(Math.min(0, least), Math.min(Math.max(0, most), shift));
}

function move(
  lab: Lab,
  line: NonNullable<ReturnType<typeof movable>>,
  part: number[],
  by: Point,
  gesture: string,
) {
  const { own, plot } = line;
  const ends = [...line.ends];
  const apart = (["x", "y"] as const).map((name, axis) => {
    const span = plot[name].high - plot[name].low;
    const places = part.map((end) => 2 * end + axis);
    const shift = allowed(
      by[name],
      places.map((at) => ends[at]),
      plot[name],
    );
    const digits = Math.max(0, Math.min(100, Math.ceil(Math.log10(1000 / span))));
    for (const at of places) ends[at] = Number((ends[at] + shift).toFixed(digits));
    return (ends[axis] - ends[2 + axis]) / span;
  });
  if (part.length === 2 || Math.hypot(...apart) >= NEAREST)
    void lab.change({ settings: { own_line: inOrder(ends, own) } }, gesture);
}

export function grab(lab: Lab, tag: string | undefined, start: Point, axes: Axes) {
  const line = movable(lab);
  if (!line) return undefined;
  const [from, to] = placesOf(line.ends, axes);
  const part = PARTS[tag ?? (distance(start, footOf(start, from, to)) < REACH ? "own:line" : "")];
  const [{ x, y }, gesture] = [axes, newDrag()];
  const shiftTo = (point: Point) => ({
    x: x.invert(point.x) - x.invert(start.x),
    y: y.invert(point.y) - y.invert(start.y),
  });
  return part && ((point: Point) => move(lab, line, part, shiftTo(point), gesture));
}

/** With nothing under the cursor or chosen, the keys move the whole line. */
export function nudge(lab: Lab, tag: string | undefined, { key, shiftKey }: KeyboardEvent): boolean {
  const [line, name] = [movable(lab), tag ?? lab.focus ?? "own:line"];
  const [part, arrow] = [PARTS[name], ARROWS[key]];
  if (!line || !part || !arrow || !shiftKey) return false;
  const step = (axis: "x" | "y") => arrow[axis] * NUDGE * (line.plot[axis].high - line.plot[axis].low);
  move(lab, line, part, { x: step("x"), y: step("y") }, name);
  return true;
}
