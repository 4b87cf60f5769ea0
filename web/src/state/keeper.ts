/** Stores a lab's work as it changes, so that a reload, or a later visit, finds it. */

import { untracked } from "@preact/signals";
import type { Change, Draft } from "../generated/messages";
import type { Texts } from "./drafts";
import type { Fields } from "./links";
import { type Saved, save } from "./saving";
import { attempt, deletions, keepScene, keepTable, STORAGE_PREFIX, tablesAside } from "./storage";
import type { Visit } from "./visit";

/** Safari refuses a page that rewrites its address much more often. */
const PAUSE_MS = 350;

const succeeds = (action: () => void): boolean => attempt(() => action() ?? true) ?? false;

/** What a tab holds for a lab. */
export interface Left {
  /** What the lab may have been asked to show for this work to be its own. */
  sources: string[];
  /** Nothing if she has only changed the options, or typed a draft. */
  scene?: Draft;
  options: Fields;
  drafts?: Record<string, Texts>;
  /** The id of the scene's table. */
  kept?: string;
  /** The changes that Python had not yet answered. */
  pending?: Change[];
  /** Its name among the last scenes. */
  name?: string;
}

export class Keeper {
  /** Called after each storing. There is no `saved` while the scene is as it was given. */
  onStored: (saved: Saved | null, tableKept: boolean) => void = () => {};
  private readonly slot: string;
  private readonly names = new Map<number, string>();
  private found?: Left;
  private checkpoint?: string;
  private listing?: Promise<void>;
  private timer = 0;

  constructor(private readonly visit: Visit) {
    // Frames of one site share a tab's storage, so the key says which frame, page and lab it is for.
    const { host } = visit.lab;
    const frame = Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(window);
    const lab = host.id || [...document.querySelectorAll(host.localName)].indexOf(host);
    this.slot = [STORAGE_PREFIX, frame, location.pathname + location.search, lab].join(" ");
  }

  /** The work left here, if the page was reloaded or returned to. Following a link to it starts afresh. */
  left(source: string): Left | undefined {
    const [{ type } = { type: "" }] = performance.getEntriesByType(
      "navigation",
    ) as PerformanceNavigationTiming[];
    const left = attempt(() => JSON.parse(sessionStorage.getItem(this.slot) ?? "") as Left);
    // The address is rewritten even while the page reloads, so a reload may arrive at any of its past forms.
    const reloaded = type === "reload" && this.visit.lab.host.hasAttribute("site");
    const returned = type !== "navigate" || parent !== window; // a frame is not told of its page's reload
    if (!left || !(reloaded || (returned && left.sources?.includes(source)))) return undefined;
    if (left.name) this.names.set(this.visit.lab.serial.peek() + 1, left.name);
    this.found = left;
    return left;
  }

  follow(): void {
    const { visit } = this;
    const { lab } = visit;
    visit.watch(() => {
      void [deletions.value, lab.source.value];
      // Now, since a closing page cannot wait for it.
      if (lab.touched.value) untracked(() => lab.tables.size > 0 && lab.during(this.keepTables()));
    });
    visit.watch(() => {
      void [deletions.value, lab.notes.value, lab.drafts.all.value, lab.options.value, lab.touched.value];
      clearTimeout(this.timer);
      // If the worker dies meanwhile, the lab settles again on the next one and this is repeated.
      if (visit.settled.value) this.timer = setTimeout(() => this.store().catch(() => {}), PAUSE_MS);
    });
    // Her code may take the tab with it.
    visit.watch(() => lab.code.phase.value === "starting" && untracked(() => this.put()));
    const leave = () => void this.put();
    addEventListener("pagehide", leave, { signal: visit.ended });
    document.addEventListener("visibilitychange", leave, { signal: visit.ended });
    visit.until(() => {
      clearTimeout(this.timer);
      attempt(() => sessionStorage.removeItem(this.slot));
    });
  }

  private async keepTables(): Promise<boolean> {
    const { lab } = this.visit;
    const inUse = [lab.source.peek(), ...tablesAside(lab.fit.accepted.peek())];
    const tables = [...lab.tables].filter(([id]) => inUse.includes(id));
    const kept = (await Promise.all(tables.map(([id, table]) => keepTable(id, table)))).every(Boolean);
    if (!kept) lab.unstored.value = true;
    return kept;
  }

  private async store(): Promise<void> {
    const { visit } = this;
    const { lab } = visit;
    const settled = visit.settled.peek();
    const saved = lab.touched.peek() ? await save(lab, "own") : null;
    const tablesKept = !saved || (await this.keepTables());
    const overtaken = () => visit.ended.aborted || visit.settled.peek() !== settled;
    if (overtaken()) return;
    this.checkpoint = saved?.work.checkpoint;
    const inTab = this.put();
    await this.listing;
    if (!overtaken()) this.onStored(saved, tablesKept);
    const { edits, interventions, table } = lab.work;
    const hasMade = Boolean(table) || edits.length + interventions.length > 0; // a setting is soon set again
    lab.unstored.value = !tablesKept || (!inTab && Boolean(saved) && hasMade);
  }

  /** Says whether the tab has the work now. */
  private put(): boolean {
    const { lab, given } = this.visit;
    const [left, drafts] = [this.gather(), lab.drafts.all.peek()];
    const changed = left.scene || JSON.stringify(left.options) !== JSON.stringify(given);
    const hers = this.visit.isCurrent() && (changed || Object.keys(drafts).length > 0);
    if (!hers) return succeeds(() => sessionStorage.removeItem(this.slot));
    const write = (whole: Left) => succeeds(() => sessionStorage.setItem(this.slot, JSON.stringify(whole)));
    // A pasted text that is too long to keep must not take the rest with it.
    return write({ ...left, drafts }) || write({ ...left, drafts: {} });
  }

  /** It is also listed among the last scenes. Work that is still being reopened stays as it was left. */
  private gather(): Left {
    const { lab, sources } = this.visit;
    const { table, options, ...scene } = lab.work;
    const left: Left = { sources, options };
    if (!lab.fit.opened.peek()) return this.found ?? left;
    if (lab.touched.peek()) {
      const [work, kept] = [{ ...scene, checkpoint: this.checkpoint }, table && lab.source.peek()];
      const pending = lab.fit.pending.peek().filter((change) => !change.table);
      Object.assign(left, { scene: work, kept, pending, name: this.name });
      this.listing = keepScene({ name: this.name, time: Date.now(), work: { ...work, options }, kept });
    }
    return left;
  }

  private get name(): string {
    const serial = this.visit.lab.serial.peek();
    const name = this.names.get(serial) ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.names.set(serial, name);
    return name;
  }
}
