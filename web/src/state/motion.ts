/** Motion that explains. It only ever trails the state: nothing waits for it, and any change cuts it short. */

import { effect, signal, untracked } from "@preact/signals";
import type { Frame } from "../generated/messages";
import type { Work } from "./work";

const STEP_MS = 700;
/** When steps come closer together than this, there is no time to watch one. */
const HURRIED_MS = 150;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const running = new Set<Tween>();

/** Brings every figure to its end state. */
export function finishMotions(): void {
  for (const tween of running) tween.finish();
}

/** A number that runs evenly from 0 to 1, once a frame, and rests at 1. */
export class Tween {
  readonly share = signal(1);
  private request = 0;

  start(milliseconds: number): void {
    this.finish();
    if (stillness.matches) return;
    running.add(this);
    const since = performance.now();
    const tick = () => {
      this.share.value = Math.min(1, (performance.now() - since) / milliseconds);
      if (this.share.peek() < 1) this.request = requestAnimationFrame(tick);
      else running.delete(this);
    };
    tick();
  }

  finish(): void {
    cancelAnimationFrame(this.request);
    running.delete(this);
    this.share.value = 1;
  }
}

/** Runs when the timeline moves on by one step of the same fit. */
export class StepMotion extends Tween {
  /** The frame that it comes from. */
  before: Frame | null = null;

  /** Returns the undoing. */
  follow(work: Work): () => void {
    let last = { frame: work.fit.frame.peek(), fit: work.fitKey.peek(), at: 0 };
    return effect(() => {
      const now = { frame: work.frame, fit: work.fitKey.peek(), at: performance.now() };
      if (now.frame === last.frame) return;
      const moved = now.frame && last.frame ? now.frame.timeline.step - last.frame.timeline.step : 0;
      const gap = untracked(() => (work.player.playing.value ? 1000 / work.player.speed : STEP_MS * 2));
      this.before = last.frame;
      if (moved === 1 && now.fit === last.fit && Math.min(gap, now.at - last.at) > HURRIED_MS)
        this.start(Math.min(STEP_MS, 0.8 * gap));
      else this.finish();
      last = now;
    });
  }
}

/** Slow at both ends. */
export function eased(share: number): number {
  return share * share * (3 - 2 * share);
}
