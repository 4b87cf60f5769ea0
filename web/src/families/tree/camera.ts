/** Which part of a drawing is in sight, when it is larger than the stage or zoomed. */

import type { Box, View } from "../../figures/marks";
import type { Size } from "./boxes";

export function isSame(a: View, b: View): boolean {
  return a.k === b.k && a.x === b.x && a.y === b.y;
}

/** The nearest view that shows nothing beyond the sheet. */
export function limited({ k, x, y }: View, sheet: Size, stage: Size): View {
  const held = (shift: number, side: keyof Size) =>
    Math.min(0, Math.max(stage[side] - k * sheet[side], shift));
  return { k, x: held(x, "width"), y: held(y, "height") };
}

/** The view, moved as little as will bring a box of the sheet into sight. Its top left corner comes first. */
export function showing({ k, x, y }: View, box: Box, stage: Size): View {
  const moved = (shift: number, start: number, side: keyof Size) =>
    Math.max(-k * start, Math.min(stage[side] - k * (start + box[side]), shift));
  return { k, x: moved(x, box.x, "width"), y: moved(y, box.y, "height") };
}

/** A bar along each side of the stage past which the sheet goes on. */
export function scrollBars({ k, x, y }: View, sheet: Size, { width, height }: Size): Box[] {
  const [across, down] = [width / (k * sheet.width), height / (k * sheet.height)];
  return [
    ...(across < 0.999 ? [{ x: -x * across, y: height - 3, width: width * across, height: 3 }] : []),
    ...(down < 0.999 ? [{ x: width - 3, y: -y * down, width: 3, height: height * down }] : []),
  ];
}
