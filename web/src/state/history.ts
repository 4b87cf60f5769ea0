/** Undo and redo: a list of scenes, which share their tables. */

import { signal } from "@preact/signals";
import type { Scene } from "../generated/messages";
import type { Fields } from "./links";

const LONGEST = 500;
const GESTURE_MS = 1200;

export interface Entry {
  scene: Scene;
  source: string;
  /** The options `lesson` and `page`. */
  place: Fields;
}

/** Where the user is looking, as against what she has made. */
export const isGlance = (setting: string): boolean => setting === "focus" || setting.endsWith("_tab");

/** A gesture for one drag, which is one undo however long the pointer rests on the way. */
export const newDrag = (): string => `drag:${performance.now()}`;

function made({ scene: { table: _, step: __, settings, ...rest }, ...others }: Entry): string {
  return JSON.stringify([rest, Object.entries(settings).filter(([name]) => !isGlance(name)), others]);
}

export class History {
  private readonly past = signal<Entry[]>([]); // ends with the present
  private readonly future = signal<Entry[]>([]);
  private latest = { gesture: "", time: 0 };

  get canUndo(): boolean {
    return this.past.value.length > 1;
  }

  get canRedo(): boolean {
    return this.future.value.length > 0;
  }

  /** The lesson's page of the last scene that was accepted. */
  get place(): Fields {
    return this.past.peek().at(-1)?.place ?? {};
  }

  /** Says whether it is a new entry. Quick changes of one gesture, such as a drag of a slider, count as one. */
  record(entry: Entry, gesture: string): boolean {
    const past = this.past.peek();
    const present = past.at(-1);
    if (present && made(present) === made(entry)) {
      this.amend(entry);
      return false;
    }
    const time = performance.now();
    const unbroken = gesture.startsWith("drag:") || time - this.latest.time < GESTURE_MS;
    const continues = gesture !== "" && gesture === this.latest.gesture && unbroken;
    this.past.value = [...(continues ? past.slice(0, -1) : past.slice(-LONGEST)), entry];
    this.future.value = [];
    this.latest = { gesture, time };
    return !continues;
  }

  amend(present: Entry): void {
    this.past.value = [...this.past.peek().slice(0, -1), present];
  }

  /** The entry before or after the present one. */
  beside(direction: 1 | -1): Entry | undefined {
    return direction < 0 ? this.past.peek().at(-2) : this.future.peek()[0];
  }

  move(direction: 1 | -1): void {
    const all = [...this.past.peek(), ...this.future.peek()];
    const length = this.past.peek().length + direction;
    [this.past.value, this.future.value] = [all.slice(0, length), all.slice(length)];
    this.latest.gesture = "";
  }

  /** All but the present. */
  forget(): void {
    [this.past.value, this.future.value] = [this.past.peek().slice(-1), []];
  }
}
