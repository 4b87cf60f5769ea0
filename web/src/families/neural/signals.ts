/** The followed row's signals cross the diagram a layer at a time: activations forwards, and δ back. */

import { useMemo } from "preact/hooks";
import type { Mark, Stage } from "../../figures/marks";
import { signColor } from "../../figures/theme";
import type { NetworkPicture } from "../../generated/messages";
import { useLab, useMotion } from "../../state/hooks";
import { eased } from "../../state/motion";
import { along, type Edge } from "./layout";

const LAYER_MS = 650;
const LONGEST_MS = 3200;

export type Carried = "a" | "delta";

/** The way over the edges that lead into `layer`. */
interface Hop {
  layer: number;
  carries: Carried;
}

/** The hop under way, and the share of it that is done. */
export type Front = Hop & { share: number };

/** The numbers that the units show in this phase. */
export function carriedIn({ phase }: NetworkPicture): Carried | undefined {
  if (phase === "forward" || phase === "loss") return "a";
  return phase === "backward" || phase === "gradient" ? "delta" : undefined;
}

/** δ ends at the first layer of weights. A stride over whole batches shows the last one's way there and back. */
function hopsOf({ phase, layers }: NetworkPicture, moved: number): Hop[] {
  const forward = layers.slice(1).map((_, at): Hop => ({ layer: at + 1, carries: "a" }));
  const back = forward
    .slice(1)
    .map(({ layer }): Hop => ({ layer, carries: "delta" }))
    .reverse();
  if (moved > 1) return phase === "update" ? [...forward, ...back] : [];
  return { forward, backward: back }[phase] ?? [];
}

/** Where the signals are, if they are on their way. Read it inside `draw`. */
export function useSignals(picture: NetworkPicture): () => Front | undefined {
  const { frame, motion, player } = useLab();
  const [step, playing] = [frame?.timeline.step ?? 0, player.playing.value];
  const hops = useMemo(() => {
    const moved = step - (motion.before?.timeline.step ?? step);
    const strode = moved > 1 && !playing && frame?.timeline.strides.some(({ steps }) => steps === moved);
    return strode || motion.share.peek() < 1 ? hopsOf(picture, moved) : [];
  }, [step, picture.layers.length]);
  // Stepping by hand leaves time to watch each layer.
  const milliseconds = Math.min(LONGEST_MS, LAYER_MS * hops.length);
  const slow = useMotion(hops.length > 0 && !playing ? step : null, milliseconds);
  const share = playing ? motion.share : slow;
  return () => {
    const done = share.value * hops.length;
    const hop = hops[Math.floor(done)];
    return hop && { ...hop, share: done % 1 };
  };
}

export function hasReached(front: Front | undefined, layer: number): boolean {
  return !front || (front.carries === "a" ? layer < front.layer : layer >= front.layer);
}

/** A dot on each edge that is being crossed, as large as the number that it carries. */
export function signalMarks({ theme }: Stage, picture: NetworkPicture, edges: Edge[], front: Front): Mark[] {
  const back = front.carries === "delta";
  const sender = picture.layers[back ? front.layer : front.layer - 1];
  const values = sender[front.carries];
  const largest = Math.max(Number.MIN_VALUE, ...Array.from(values, Math.abs));
  return edges.flatMap((edge): Mark[] => {
    const value = values[(back ? edge.weight.unit : edge.weight.source) - sender.first];
    if (edge.weight.layer !== front.layer || !value) return []; // nothing leaves a unit that gives 0
    const radius = 2.5 + 4.5 * Math.sqrt(Math.abs(value) / largest);
    const look = { radius, fill: signColor(theme, value), stroke: theme.paper, strokeWidth: 1.5 };
    return [{ kind: "marker", ...along(edge, eased(back ? 1 - front.share : front.share)), ...look }];
  });
}
