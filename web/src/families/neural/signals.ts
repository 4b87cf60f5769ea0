/** The followed row's signals cross the diagram a layer at a time: activations forwards, and δ back. */

import type { ReadonlySignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Mark, Stage } from "../../figures/marks";
import { signColor } from "../../figures/theme";
import type { NetworkPicture } from "../../generated/messages";
import { useLab, useMotion } from "../../state/hooks";
import { eased } from "../../state/motion";
import { along, type Edge } from "./layout";

const LAYER_MS = 650;
const LONGEST_MS = 3200;

export const goesBack = ({ phase }: NetworkPicture) => phase === "backward" || phase === "gradient";

/** The gaps between layers that are crossed in this phase. δ ends at the first layer of weights. */
function crossings({ phase, layers }: NetworkPicture): number {
  if (phase === "forward") return layers.length - 1;
  return phase === "backward" ? layers.length - 2 : 0;
}

/** The share of the way that the signals have come. Stepping by hand leaves time to watch each layer. */
export function useSignals(picture: NetworkPicture): ReadonlySignal<number> {
  const { frame, motion, player } = useLab();
  const [step, playing, count] = [frame?.timeline.step, player.playing.value, crossings(picture)];
  const stepped = useMemo(() => motion.share.peek() < 1 && !playing && count > 0, [step]);
  const slow = useMotion(stepped ? step : null, Math.min(LONGEST_MS, LAYER_MS * count));
  return playing ? motion.share : slow;
}

/** The layer that the signals are at, with a fraction while they are between two. */
function frontOf(picture: NetworkPicture, share: number): number {
  const crossed = share * crossings(picture);
  return goesBack(picture) ? picture.layers.length - 1 - crossed : crossed;
}

export function hasReached(picture: NetworkPicture, n: number, share: number): boolean {
  if (share >= 1 || crossings(picture) === 0) return true;
  return goesBack(picture) ? n >= frontOf(picture, share) : n <= frontOf(picture, share);
}

/** A dot on each edge of the gap being crossed, as large as the number that it carries. */
export function signalMarks({ theme }: Stage, picture: NetworkPicture, edges: Edge[], share: number): Mark[] {
  const front = frontOf(picture, share);
  const gap = Math.ceil(front);
  if (share >= 1 || gap === front) return [];
  const back = goesBack(picture);
  const { values, first } = picture.layers[back ? gap : gap - 1];
  const largest = Math.max(Number.MIN_VALUE, ...Array.from(values, Math.abs));
  return edges.flatMap((edge): Mark[] => {
    const value = values[(back ? edge.weight.unit : edge.weight.source) - first];
    if (edge.weight.layer !== gap || !value) return []; // nothing leaves a unit that gives 0
    const radius = 2.5 + 4.5 * Math.sqrt(Math.abs(value) / largest);
    const look = { radius, fill: signColor(theme, value), stroke: theme.paper, strokeWidth: 1.5 };
    return [{ kind: "marker", ...along(edge, eased(front - gap + 1)), ...look }];
  });
}
