/** One lab from its start to its removal: what it opens with, and how its work outlasts a reload. */

import { computed, effect, signal } from "@preact/signals";
import type { Draft } from "../generated/messages";
import type { Lab } from "./lab";
import { withinLesson } from "./lesson";
import { fingerprint } from "./links";
import { OPENING } from "./opening";
import { currentOptions, givenOptions } from "./options";
import { keepTable, keptTable, putWork, slotOf, workLeft } from "./storage";

export class Visit {
  readonly started = signal(false);
  /** The fingerprint of the scene, while the lab is at rest on it. */
  readonly settled = computed(() => {
    const { status, fit } = this.lab;
    const resting = status.value === "ready" || (status.value === "error" && fit.revision.value > 0);
    return resting ? fingerprint(fit.accepted.value) : null;
  });
  /** What the lab was asked to show: an element's description, or the page's fragment at various times. */
  sources: string[] = [];

  /** The fingerprint of the scene as its source gave it. Null until Python has resolved it. */
  private original: string | null = null;
  private turn = 0;
  private readonly ending = new AbortController();

  constructor(readonly lab: Lab) {}

  get ended(): AbortSignal {
    return this.ending.signal;
  }

  /** Whether there is work of the user's, which the source alone would not bring back. */
  get changed(): boolean {
    return this.original !== null && this.original !== fingerprint(this.lab.fit.accepted.peek());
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

  /** Open the work that a reload interrupted, or else the draft. `kept` names the draft's stored table. */
  begin(source: string, draft: Draft, kept?: string): void {
    const slot = slotOf(this.lab.host);
    const work = workLeft(slot, source);
    this.sources = work?.sources ?? [source];
    if (work) {
      givenOptions(this.lab).value = work.options;
      this.resume(work.scene, work.kept);
    } else {
      this.restart(draft, kept);
    }
    const before = this.lab.fit.accepted.peek();
    this.watch(() => {
      const scene = this.lab.fit.accepted.value;
      if (scene !== before) this.original ??= fingerprint(scene);
      if (scene.table && this.changed) keepTable(scene.table); // now, since a closing page cannot wait for it
    });
    const leave = () => this.leave(slot);
    addEventListener("pagehide", leave, { signal: this.ended });
    document.addEventListener("visibilitychange", leave, { signal: this.ended });
    this.until(() => putWork(slot, null));
  }

  /** Open a draft that is nobody's work yet. */
  restart(draft: Draft, kept?: string): void {
    void this.open(draft, kept, true);
  }

  /** Open a draft that the source alone would not bring back. */
  resume(draft: Draft, kept?: string): void {
    this.original ??= "";
    void this.open(draft, kept, false);
  }

  end(): void {
    this.ending.abort();
    if (this.started.peek()) this.lab.close();
  }

  private async open(draft: Draft, kept: string | undefined, fresh: boolean): Promise<void> {
    const { lab } = this;
    const turn = ++this.turn;
    const table = kept && (await lab.during(keptTable(kept)));
    if (turn !== this.turn || this.ended.aborted) return;
    const lost = kept && !table;
    const whole = lost ? {} : table ? { ...draft, table } : withinLesson(lab, draft);
    if (this.started.peek()) lab.load(whole);
    else lab.start(whole);
    this.started.value = true;
    // The opening example can be changed before Python has answered.
    if (fresh) this.original = Object.keys(whole).length > 0 ? null : fingerprint(OPENING.setup.scene);
    if (lost) lab.report({ key: "share.table_not_kept", values: {} });
  }

  private leave(slot: string): void {
    const { lab, sources } = this;
    if (lab.fit.revision.peek() === 0) return; // work that is still being reopened stays as it was left
    const { table, ...scene } = lab.fit.accepted.peek();
    const work = () => ({
      sources,
      scene,
      options: currentOptions(lab),
      kept: table && keepTable(table).name,
    });
    putWork(slot, this.changed ? work() : null);
  }
}
