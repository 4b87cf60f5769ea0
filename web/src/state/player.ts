/** Plays the timeline, from slow motion to flat out. */

import { signal } from "@preact/signals";
import type { Stride, Timeline } from "../generated/messages";
import type { Fit } from "./fit";

/** Strides a second. */
export const SPEEDS = [0.5, 1, 2, 5, 20, 60, Number.POSITIVE_INFINITY];
/** How long Python may train between two frames. */
const FRAME_SECONDS = 0.014;

export class Player {
  readonly playing = signal(false);
  private readonly speeds = signal({ reading: 1, training: 60 });
  private readonly strideName = signal("");
  private turn = 0;

  constructor(private readonly fit: Fit) {}

  private get timeline(): Timeline | undefined {
    return this.fit.frame.value?.timeline;
  }

  /** Whole epochs go by fast, and steps that are there to be read go slowly. Each keeps its own speed. */
  private get pace(): "reading" | "training" {
    return this.stride === this.timeline?.strides.at(-1) ? "training" : "reading";
  }

  get speed(): number {
    return this.speeds.value[this.pace];
  }

  set speed(speed: number) {
    this.speeds.value = { ...this.speeds.value, [this.pace]: speed };
  }

  get stride(): Stride {
    const { strides = [], usual } = this.timeline ?? {};
    const wanted = this.strideName.value || usual;
    return strides.find(({ name }) => name === wanted) ?? strides.at(-1) ?? { name: "", steps: 1 };
  }

  chooseStride(name: string): void {
    this.strideName.value = name;
  }

  /** The step that lies this many whole strides from `step`. */
  stepAfter(step: number, strides: number): number {
    const { steps } = this.stride;
    const round = strides > 0 ? Math.floor : Math.ceil;
    return Math.max(0, (round(step / steps) + strides) * steps);
  }

  pause(): void {
    this.turn++;
    this.playing.value = false;
  }

  async play(): Promise<void> {
    const turn = ++this.turn;
    this.playing.value = true;
    let since = performance.now();
    while (turn === this.turn) {
      await this.fit.idle();
      const timeline = this.timeline;
      if (!timeline || turn !== this.turn) break;
      const flatOut = timeline.endless ? 1000 : Math.ceil(timeline.last / 200);
      const due = Math.min(flatOut, Math.floor(((performance.now() - since + 1) / 1000) * this.speed));
      if (due < 1 || !timeline.endless) await new Promise(requestAnimationFrame);
      if (due < 1 || turn !== this.turn || this.fit.busy.peek()) continue;
      since = Math.max(since + (1000 * due) / this.speed, performance.now() - 50);
      const steps = this.stepAfter(timeline.step, due) - timeline.step;
      if (!(await this.fit.play(steps, FRAME_SECONDS).catch(() => false))) break;
    }
    if (turn === this.turn) this.pause();
    this.fit.history.record(this.fit.accepted.peek(), "step");
    this.fit.revise(true);
  }
}
