/** Moving a weight by hand: up and down on the diagram, along its curve, or by keys. */

import { useSignal } from "@preact/signals";
import type { Point } from "../../figures/marks";
import type { LossCurve, NetworkPicture } from "../../generated/messages";
import { newDrag } from "../../state/history";
import { useLab } from "../../state/hooks";
import { setWeight, valueSet } from "./editing";
import { numberOf, weightOf, weightTag } from "./tags";

/** On the diagram, the pixels of dragging that add 1 to a weight. */
const PIXELS_A_UNIT = 50;
const KEY_STEP = 0.1;

export interface Hold {
  /** How far down the edge has been pulled. */
  pull: number;
  /** The curve as it was at the press. Dragging does not change it, and its axes must keep still. */
  curve: LossCurve | null;
  /** The drag began in the later half of the diagram. */
  late: boolean;
}

/** To a hundredth, which is finer than a hand moves. */
const rounded = (value: number) => Math.round(value * 100) / 100;

export function useWeightDrag(picture: NetworkPicture) {
  const lab = useLab();
  const hold = useSignal<Hold | null>(null);
  const allowed = !lab.locks("settings");

  /** Starts a drag, in which `place` turns the pointer's position into the weight's value and the pull. */
  const drag = (tag: string | undefined, place: (point: Point) => [number, number], late = false) => {
    const weight = weightOf(tag);
    if (!weight || !allowed) return;
    const [gesture, curve] = [newDrag(), picture.loss_curve];
    const over = new AbortController();
    const release = () => {
      hold.value = null;
      over.abort();
    };
    return (point: Point) => {
      if (!hold.peek())
        for (const end of ["pointerup", "pointercancel"])
          addEventListener(end, release, { capture: true, signal: over.signal });
      const [value, pull] = place(point);
      hold.value = { pull, curve, late };
      setWeight(lab, picture, weight, rounded(value), gesture);
    };
  };

  const pull = (tag: string | undefined, start: Point, { width }: { width: number }) => {
    const weight = weightOf(tag);
    const value = (weight && numberOf(picture.layers, weight, "weights")) ?? 0;
    return drag(tag, ({ y }) => [value + (start.y - y) / PIXELS_A_UNIT, y - start.y], start.x > width / 2);
  };

  /** `keys` are the ones that lower and raise it. Says whether the key was used. */
  const nudge = (event: KeyboardEvent, tag: string | undefined, keys: Record<string, number>) => {
    const weight = weightOf(tag) ?? weightOf(lab.focus);
    if (!weight || !allowed || !keys[event.key]) return false;
    const curve = picture.loss_curve?.weight === weightTag(weight) ? picture.loss_curve : undefined;
    const value =
      valueSet(lab, picture, weight) ?? curve?.value ?? numberOf(picture.layers, weight, "weights");
    if (value === undefined) return false;
    setWeight(lab, picture, weight, rounded(value + KEY_STEP * keys[event.key]), weightTag(weight));
    return true;
  };

  return { allowed, hold, drag, pull, nudge };
}

export type WeightDrag = ReturnType<typeof useWeightDrag>;
