/** A step as motion. f is linear in α and b, so a mixture of two steps' f is the f of an SVM between them. */

import type { PlotStage } from "../../figures/plot";
import type { SvmPicture, SvmPlane } from "../../generated/messages";
import { eased } from "../../state/motion";

export interface Slide {
  /** Where the surface has got to. */
  plane: SvmPlane;
  /** The plane that it comes from, while it moves. */
  from?: SvmPlane;
  /** Of what is true only of the new place, and so appears as the surface arrives. */
  opacity: number;
}

export function slideTo(plane: SvmPlane, { motion }: PlotStage): Slide {
  const from = (motion?.before as SvmPicture | undefined)?.plane;
  if (!motion || !from || from.surface.values.length !== plane.surface.values.length)
    return { plane, opacity: 1 };
  const share = eased(motion.share);
  const mixed = (old: ArrayLike<number>, now: ArrayLike<number>) =>
    Float64Array.from(now, (value, at) => old[at] + (value - old[at]) * share);
  const surface = { ...plane.surface, values: mixed(from.surface.values, plane.surface.values) };
  const decision = from.decision && plane.decision && mixed(from.decision, plane.decision);
  return { plane: { ...plane, surface, decision }, from, opacity: Math.max(0, 5 * share - 4) };
}
