/** Moving a cut by hand. Python lists every cut of the node with its numbers, and the hand goes among them. */

import { batch, effect, signal } from "@preact/signals";
import { bisectRight } from "d3-array";
import type { ChosenSplit, CutOptions, Notice, Place, TreePicture } from "../../generated/messages";
import { newDrag } from "../../state/history";
import type { Lab } from "../../state/lab";
import { brief } from "../../words";

/** A key moves a cut past one row or, where there are many, this share of them. */
const NUDGE = 1 / 100;
/** With more training cells than this, the tree grows again only when she lets go. */
const MOST_LIVE_CELLS = 20_000;

export const DIRECTIONS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** A cut where she has put it. */
export interface Held {
  options: CutOptions;
  threshold: number;
  text: string;
}

/** Which of the cuts a threshold makes; −1 for none. */
export function cutAt({ lows, highs }: CutOptions, threshold: number): number {
  const index = bisectRight(lows, threshold) - 1;
  return threshold < highs[index] ? index : -1;
}

/** The threshold if it makes one of the cuts, or else the nearest that does. The algorithm's own draws it in. */
function allowed(options: CutOptions, threshold: number, pull: number): number {
  const { lows, thresholds, greedy } = options;
  const index = cutAt(options, threshold);
  if (greedy !== null && (index === greedy || Math.abs(threshold - thresholds[greedy]) < pull))
    return thresholds[greedy];
  return index < 0 ? thresholds[Math.max(0, bisectRight(lows, threshold) - 1)] : threshold;
}

class Hand {
  /** Ahead of the fit: from her first move until the tree has caught up with her last. */
  readonly moving = signal<Held | null>(null);
  /** The nodes whose choosers are on the page. */
  readonly choosers = signal<number[]>([]);
  private readonly pressed = signal(false);
  /** The data on which a fit was last seen to be slow. */
  private slowOn = "";
  /** The change that waits for her to let go. */
  private onRelease?: () => void;

  constructor(private readonly lab: Lab) {
    effect(() => {
      if (!this.pressed.value && !lab.fit.busy.value) this.moving.value = null;
      if (lab.fit.slow.value) this.slowOn = lab.dataKey.peek();
    });
  }

  /** A slow fit takes the picture away meanwhile, and with it the very cut that she is holding. */
  private get isSlow(): boolean {
    const { data, dataKey } = this.lab;
    return data.counts[0] * data.features.length > MOST_LIVE_CELLS || this.slowOn === dataKey.peek();
  }

  get isFree(): boolean {
    return !this.lab.hides("choose-split") && !this.lab.locks("choose-split");
  }

  /** The cut of a node that she is moving, or has moved. */
  held(node: number): Held | undefined {
    const moving = this.moving.value;
    if (moving?.options.place.node === node) return moving;
    const cut = (this.lab.frame?.picture as TreePicture | undefined)?.cuts?.find((cut) => cut.node === node);
    return cut?.options ? { ...cut, options: cut.options } : undefined;
  }

  /** Why her split is not in force is told by its chooser or, during a drag, on the plot. */
  tells({ key, values }: Notice): boolean {
    const nodes = [...this.choosers.value, this.moving.value?.options.place.node];
    return key.startsWith("tree.missed.") && nodes.includes(Number(values.node) - 1);
  }

  /** With no choice, the split is the algorithm's again. */
  choose(
    { path, node, step }: Place,
    choice: Omit<ChosenSplit, "path"> | null,
    gesture = "intervention",
  ): void {
    const { scene, frame } = this.lab;
    // Choices further down were about nodes that will no longer exist.
    const elsewhere = (scene.interventions as unknown as ChosenSplit[]).filter(
      (other) => !path.every((branch, depth) => other.path[depth] === branch),
    );
    // A finished tree is shown finished again, with this node's working still at hand.
    const finished = scene.step === null || (scene.step !== step && scene.step === frame?.timeline.last);
    const interventions = [
      ...elsewhere.map((other) => ({ ...other })),
      ...(choice ? [{ path, ...choice }] : []),
    ];
    const settings = finished || this.lab.focus ? { focus: finished ? `node:${node}` : "" } : {};
    this.lab.player.pause();
    void this.lab.change({ interventions, step: finished ? null : step, settings }, gesture);
  }

  /** Starts a drag, and gives what moves it. `pull` is how near the algorithm's threshold snaps to that. */
  take(node: number, feature: string, pull = 0): (threshold: number) => void {
    const [options, gesture] = [this.optionsOf(node, feature), newDrag()];
    this.pressed.value = true;
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, this.release, { capture: true });
    return (threshold) =>
      this.once(options, (cuts) => this.move(cuts, allowed(cuts, threshold, pull), gesture));
  }

  private readonly release = (): void => {
    for (const end of ["pointerup", "pointercancel"])
      removeEventListener(end, this.release, { capture: true });
    this.onRelease?.();
    [this.onRelease, this.pressed.value] = [undefined, false];
  };

  put(node: number, feature: string, threshold: number): void {
    this.once(this.optionsOf(node, feature), (cuts) =>
      this.move(cuts, allowed(cuts, threshold, 0), newDrag()),
    );
  }

  /** On to a higher or lower cut than the one that `threshold` makes. */
  nudge(node: number, feature: string, threshold: number, direction: number): void {
    this.once(this.optionsOf(node, feature), (options) => {
      const [{ thresholds, lows }, held] = [options, this.held(node)];
      const from = bisectRight(lows, held?.options.feature === feature ? held.threshold : threshold) - 1;
      const to = from + direction * Math.ceil(NUDGE * thresholds.length);
      this.move(options, thresholds[Math.max(0, Math.min(thresholds.length - 1, to))], `nudge:${node}`);
    });
  }

  private once(asked: Promise<CutOptions | null>, act: (options: CutOptions) => void): void {
    void this.lab.during(asked.then((options) => options && act(options)));
  }

  /** While the tree is being grown again Python has none to ask about, so those in hand serve on. */
  private optionsOf(node: number, feature: string): Promise<CutOptions | null> {
    const held = this.held(node)?.options;
    if (held?.feature === feature) return Promise.resolve(held);
    const { client, fit } = this.lab;
    return fit
      .idle()
      .then(() => client.call("tree.cut_options", { node, feature }))
      .catch(() => null); // there is no tree, and so nothing to move
  }

  private move(options: CutOptions, threshold: number, gesture: string): void {
    const { place, feature, thresholds, greedy } = options;
    if (this.moving.peek()?.threshold === threshold) return;
    const choice = greedy !== null && threshold === thresholds[greedy] ? null : { feature, threshold };
    const grow = () => this.choose(place, choice, gesture);
    batch(() => {
      if (this.pressed.peek() && this.isSlow) this.onRelease = grow;
      else grow();
      this.moving.value = { options, threshold, text: brief(threshold, 10) };
    });
  }
}

const hands = new WeakMap<Lab, Hand>();

export function handOf(lab: Lab): Hand {
  if (!hands.has(lab)) hands.set(lab, new Hand(lab));
  return hands.get(lab) as Hand;
}
