/** Plays the timeline, from slow motion to flat out. */

import { signal } from "@preact/signals";
import type { Stride, Timeline } from "../generated/messages";
import type { Work } from "./work";

/** Strides a second. */
export const SPEEDS = [0.5, 1, 2, 5, 20, 60, Number.POSITIVE_INFINITY];
const USUAL_SPEEDS = { reading: 1, training: 60 };
/** How long Python may train between two frames. */
const FRAME_SECONDS = 0.014;

/** In steps. A curve has a point for each. */
export function longestStride(timeline?: Timeline): number {
  return timeline?.strides.at(-1)?.steps ?? 1;
}

export class Player {
  readonly playing = signal(false);
  private turn = 0;

  constructor(private readonly work: Work) {}

  private get timeline(): Timeline | undefined {
    return this.work.fit.frame.value?.timeline;
  }

  /** Whole epochs go by fast, and steps that are there to be read go slowly. Each keeps its own speed. */
  private get pace(): "reading" | "training" {
    return this.stride === this.timeline?.strides.at(-1) ? "training" : "reading";
  }

  get speed(): number {
    return SPEEDS[this.work.notes.value.speeds?.[this.pace] ?? -1] ?? USUAL_SPEEDS[this.pace];
  }

  set speed(speed: number) {
    this.work.note("speeds", { ...this.work.notes.peek().speeds, [this.pace]: SPEEDS.indexOf(speed) });
  }

  get stride(): Stride {
    const { strides = [], usual } = this.timeline ?? {};
    const wanted = this.work.notes.value.stride ?? usual;
    return strides.find(({ name }) => name === wanted) ?? strides.at(-1) ?? { name: "", steps: 1 };
  }

  chooseStride(name: string): void {
    this.work.note("stride", name);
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
    this.playing.value = this.work.touched.value = true;
    let since = performance.now();
    while (turn === this.turn) {
      await this.work.fit.idle();
      const timeline = this.timeline;
      if (!timeline || turn !== this.turn) break;
      const flatOut = timeline.endless ? 1000 : Math.ceil(timeline.last / 200);
      const due = Math.min(flatOut, Math.floor(((performance.now() - since + 1) / 1000) * this.speed));
      if (due < 1 || !timeline.endless) await new Promise(requestAnimationFrame);
      if (due < 1 || turn !== this.turn || this.work.fit.busy.peek()) continue;
      since = Math.max(since + (1000 * due) / this.speed, performance.now() - 50);
      const steps = this.stepAfter(timeline.step, due) - timeline.step;
      const moving = this.work.during(this.work.fit.play(steps, FRAME_SECONDS)); // it may outlast a pause
      if (!(await moving.catch(() => false))) break;
      this.work.history.amend(this.work.entry());
    }
    if (turn === this.turn) this.pause();
    this.work.fit.revise(true);
  }
}
