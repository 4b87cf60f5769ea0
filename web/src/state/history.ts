/** Undo and redo: a list of scenes, which share their tables. */

import { signal } from "@preact/signals";
import type { Scene } from "../generated/messages";

const LONGEST = 500;
const GESTURE_MS = 1200;

function same(a: Scene, b: Scene): boolean {
  return (
    a.table === b.table && JSON.stringify({ ...a, table: null }) === JSON.stringify({ ...b, table: null })
  );
}

export class History {
  private readonly past = signal<Scene[]>([]); // ends with the present
  private readonly future = signal<Scene[]>([]);
  private latest = { gesture: "", time: 0 };

  get canUndo(): boolean {
    return this.past.value.length > 1;
  }

  get canRedo(): boolean {
    return this.future.value.length > 0;
  }

  /** Quick changes that name the same gesture, such as one drag of a slider, count as one. */
  record(scene: Scene, gesture: string): void {
    const past = this.past.peek();
    const present = past.at(-1);
    if (present && same(present, scene)) return;
    const time = performance.now();
    const continues =
      gesture !== "" && gesture === this.latest.gesture && time - this.latest.time < GESTURE_MS;
    this.past.value = [...(continues ? past.slice(0, -1) : past.slice(-LONGEST)), scene];
    this.future.value = [];
    this.latest = { gesture, time };
  }

  undo(): Scene | undefined {
    if (!this.canUndo) return undefined;
    this.future.value = [...this.past.value.slice(-1), ...this.future.value];
    return this.settle(this.past.value.slice(0, -1));
  }

  redo(): Scene | undefined {
    const [next, ...rest] = this.future.value;
    this.future.value = rest;
    return next && this.settle([...this.past.value, next]);
  }

  private settle(past: Scene[]): Scene | undefined {
    this.past.value = past;
    this.latest.gesture = "";
    return past.at(-1);
  }
}
