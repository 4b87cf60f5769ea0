/** One lab from its start to its removal, and what it opens with. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Change, Draft } from "../generated/messages";
import { Keeper } from "./keeper";
import type { Lab } from "./lab";
import { withinLesson } from "./lesson";
import type { Fields } from "./links";
import { OPENING } from "./opening";
import { optionsIn } from "./options";
import { keptTable } from "./storage";

interface Opening {
  /** The id of the draft's stored table. */
  kept?: string;
  /** It is somebody's work, which the source alone would not bring back. */
  touched?: boolean;
  pending?: Change[];
}

export class Visit {
  readonly started = signal(false);
  /** The scene as a text, while the lab is at rest on it. */
  readonly settled = computed(() => {
    const { status, fit, source } = this.lab;
    const resting = status.value === "ready" || (status.value === "error" && fit.opened.value);
    return resting ? JSON.stringify({ ...fit.reached.value, table: source.value }) : null;
  });
  /** What the lab was asked to show: an element's description, or the page's fragment then and now. */
  sources: string[] = [];
  /** The options that came with that. */
  given: Fields = {};
  /** False once something else has been asked for, though the lab has not heard of it yet. */
  isCurrent = () => true;
  keeper?: Keeper;

  private turn = 0;
  private readonly ending = new AbortController();

  constructor(readonly lab: Lab) {}

  get ended(): AbortSignal {
    return this.ending.signal;
  }

  /** Resolves when the condition holds, or at the end. */
  when(condition: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      effect(function (this: { dispose(): void }) {
        if (!condition()) return;
        this.dispose();
        resolve();
      });
      this.until(resolve);
    });
  }

  /** Run this now and whenever a signal that it reads changes, until the end. */
  watch(action: () => unknown): void {
    this.until(effect(() => void action()));
  }

  until(undoing: () => void): void {
    this.ended.addEventListener("abort", () => undoing());
  }

  /** Open the work that a reload interrupted, or else the draft. */
  begin(source: string, draft: Draft, kept?: string): void {
    const { lab } = this;
    const unkept = lab.host.inert || lab.host.platform.keepsWork; // nobody can work in an inert lab
    this.keeper = unkept ? undefined : new Keeper(this);
    const left = this.keeper?.left(source);
    this.sources = left?.sources ?? [source];
    this.given = lab.options.peek();
    if (left) [lab.options.value, lab.drafts.all.value] = [left.options, left.drafts ?? {}];
    if (left?.scene) void this.open(left.scene, { ...left, touched: true });
    else void this.open(draft, { kept });
    this.keeper?.follow();
  }

  async open(draft: Draft, { kept, touched = false, pending = [] }: Opening = {}): Promise<void> {
    const { lab } = this;
    const turn = ++this.turn;
    const table = kept && (await lab.during(keptTable(kept)));
    if (turn !== this.turn || this.ended.aborted) return;
    const lost = kept && !table;
    const { options, ...whole } = lost
      ? {}
      : table
        ? { ...draft, table }
        : withinLesson(draft, lab.options.peek());
    const opens = Object.keys(whole).length === 0 && !touched && lab.simple;
    if (opens) Object.assign(whole, OPENING.setup.scene);
    batch(() => {
      if (!this.started.peek()) lab.start(!opens);
      this.started.value = true;
      // A scene file's options lie under those of the element and the address.
      lab.load(options ? { ...whole, options: { ...optionsIn(options), ...lab.options.peek() } } : whole);
      lab.touched.value = !lost && (touched || Boolean(table));
      if (lost) lab.report({ key: "share.table_not_kept", values: {} });
      else for (const change of pending) void lab.change(change);
    });
  }

  end(): void {
    this.ending.abort();
    if (this.started.peek()) this.lab.close();
  }
}
