/**
 * The pages of code: what each holds, whose that is, and which parts are in force.
 *
 * The scene has the texts, but cannot say whose they are, since anyone can write a scene. So this browser keeps
 * the last few versions of each page that were typed in it. A text that is not among them is someone else's.
 */

import { batch, computed, signal } from "@preact/signals";
import type { PartInForce } from "../generated/messages";
import type { Code } from "./code";
import { recall, remember } from "./storage";
import type { Work } from "./work";

export const SCRATCH = "scratch";
/** Of her own, and as many again that began as someone else's. */
const MOST_VERSIONS = 6;

const NONE: PartInForce[] = [];

export interface Version {
  text: string;
  time: number;
  borrowed: boolean;
}

export type Origin = "mine" | "borrowed" | "foreign";

export class Desk {
  readonly lastRun = signal<{ page: string; text: string } | null>(null);
  /** Each page's text when it was last run. */
  readonly tried = signal<Record<string, string>>({});
  readonly parts = computed(() => (this.code.ran.value === null ? NONE : this.known.value));
  /** The keys of the notices that the page on show tells, and that need not be told twice. */
  readonly told = signal<string[]>([]);
  readonly onShow = signal<string | null>(null);
  /** The texts of other people that she has had before her eyes. */
  readonly seen = signal<ReadonlySet<string>>(new Set());

  private readonly known = signal<PartInForce[]>([]);
  /** The version that typing goes on in. Any other is left as it is, as a way back. */
  private readonly open = new Map<string, string>();

  constructor(
    private readonly work: Work,
    private readonly code: Code,
  ) {}

  /** Newest first. */
  versions(page: string): Version[] {
    return recall<Version[]>(`code ${page}`) ?? [];
  }

  /** Where the scene has none, her latest from any other work. */
  textOf(page: string, example: string): string {
    return this.work.notes.value.code?.[page] ?? this.versions(page)[0]?.text ?? example;
  }

  originOf(page: string, text: string, example = ""): Origin {
    if (text === example || !text.trim()) return "mine";
    const version = this.versions(page).find((one) => one.text === text);
    return !version ? "foreign" : version.borrowed ? "borrowed" : "mine";
  }

  see(text: string): void {
    this.seen.value = new Set([...this.seen.peek(), text]);
  }

  /** She has typed. */
  write(page: string, text: string, example: string): void {
    const before = this.textOf(page, example);
    const borrowed = this.originOf(page, before, example) !== "mine";
    // Deleting most of a text at a stroke begins a new version.
    const goesOn = this.open.get(page) === before && text.length >= before.length / 2;
    this.put(page, { text, time: Date.now(), borrowed }, goesOn ? before : undefined);
    this.open.set(page, text);
  }

  /** Turn to the example, or to an earlier version. */
  restore(page: string, text: string, borrowed = false): void {
    this.put(page, { text, time: Date.now(), borrowed });
    this.open.delete(page);
  }

  /** Says whether it ended well. */
  async run(page: string, example: string): Promise<boolean> {
    const text = this.textOf(page, example);
    batch(() => {
      // What she ran is what a link must carry, even if it is only the example.
      if (text === example && this.versions(page).length === 0) this.restore(page, text);
      else this.noteText(page, text);
      this.lastRun.value = { page, text };
      this.tried.value = { ...this.tried.peek(), [page]: text };
    });
    const otherParts = this.parts.peek().some(({ name }) => name !== page);
    const ended = await (page === SCRATCH
      ? this.code.runBeside(text, page)
      : this.code.run(text, page, otherParts));
    const asking = this.work.client.call("own.in_force", {});
    this.known.value = await this.work.during(asking).catch(() => NONE);
    return ended;
  }

  private put(page: string, version: Version, replaced?: string): void {
    const all = this.versions(page);
    const twin = all.find(({ text }) => text === version.text);
    // An edit that is undone leaves her own text her own.
    const latest = { ...version, borrowed: version.borrowed && twin?.borrowed !== false };
    const others = all.filter(({ text }) => text !== version.text && text !== replaced && text.trim());
    const kept = [latest, ...others].filter(
      (one, at, list) =>
        list.slice(0, at).filter(({ borrowed }) => borrowed === one.borrowed).length < MOST_VERSIONS,
    );
    batch(() => {
      remember(`code ${page}`, kept);
      this.noteText(page, version.text);
    });
  }

  private noteText(page: string, text: string): void {
    this.work.note("code", { ...this.work.notes.peek().code, [page]: text });
  }
}
