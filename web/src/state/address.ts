/** The site's lab and the browser's address follow each other. */

import type { Draft } from "../generated/messages";
import { draftOf, type Fields, LONGEST_LINK, readFragment, writeFragment } from "./links";
import { currentOptions, givenOptions, separate } from "./options";
import { keepTable } from "./storage";
import type { Visit } from "./visit";
import { languageTag } from "./words";

/** Safari refuses a page that rewrites its address much more often. */
const PAUSE_MS = 350;

export class Address {
  /** The fragment as last read or written, and the scene that it describes. */
  private fragment = "";
  private fields: Fields = {};
  private rewritten = false;
  private timer = 0;

  /** `own` gives the element's own scene and options, for what the fragment does not say. */
  constructor(
    private readonly visit: Visit,
    private readonly own: () => { draft: Draft; options: Fields },
  ) {}

  follow(): void {
    const { visit } = this;
    const { lab } = visit;
    this.read();
    visit.begin(this.fragment, ...this.scene());
    addEventListener("hashchange", () => this.navigated(), { signal: visit.ended });
    visit.watch(() => {
      document.title = lab.words.t("share.page_title");
      document.documentElement.lang = languageTag(lab.lang.value);
    });
    visit.watch(() => {
      const [options, settled] = [currentOptions(lab), visit.settled.value];
      clearTimeout(this.timer);
      // If the worker dies meanwhile, the lab settles again on the next one and this is repeated.
      if (settled) this.timer = setTimeout(() => this.write(options, settled).catch(() => {}), PAUSE_MS);
    });
    visit.until(() => clearTimeout(this.timer));
  }

  /** Return to the element's own scene. */
  clear(): void {
    this.replace(currentOptions(this.visit.lab), {});
    this.restart();
  }

  private read(): void {
    this.fragment = location.hash;
    const [options, fields] = separate(readFragment(this.fragment));
    this.fields = fields;
    givenOptions(this.visit.lab).value = { ...this.own().options, ...options };
  }

  private scene(): [Draft, kept?: string] {
    const { kept, ...fields } = this.fields;
    return Object.keys(fields).length > 0 ? [draftOf(fields), kept] : [this.own().draft];
  }

  private restart(): void {
    this.rewritten = false;
    this.visit.sources = [this.fragment];
    this.visit.restart(...this.scene());
  }

  private navigated(): void {
    const before = this.fields;
    const upToDate = this.rewritten || !this.visit.changed;
    this.read();
    const [name, ...more] = Object.keys({ ...before, ...this.fields }).filter(
      (name) => before[name] !== this.fields[name],
    );
    if (name === undefined && upToDate) return;
    // A full link spells out settings that another model or other data would not have.
    const switched = (name === "model" || name === "data") && more.length === 0 && this.rewritten;
    if (switched && this.fields[name]) this.visit.lab.set(name, this.fields[name]);
    else this.restart();
  }

  /** A link is left as it was typed until the scene is changed. */
  private async write(options: Fields, settled: string): Promise<void> {
    const { visit } = this;
    const rewrite = this.rewritten || visit.changed;
    const fields = rewrite ? await this.spelt() : this.fields;
    if (visit.ended.aborted || visit.settled.peek() !== settled || location.hash !== this.fragment) return;
    // Writing options that have changed meanwhile would change them back. A newer write is on its way.
    if (writeFragment(options) !== writeFragment(currentOptions(visit.lab))) return;
    this.rewritten = rewrite;
    if (writeFragment({ ...options, ...fields }) === this.fragment) return;
    if (rewrite || writeFragment(options) !== writeFragment(givenOptions(visit.lab).peek())) {
      this.replace(options, fields);
    }
  }

  /** Addresses go into the browser's history, so the user's table stays out of them if it can be stored. */
  private async spelt(): Promise<Fields> {
    const { client, fit } = this.visit.lab;
    const { step, table } = fit.accepted.peek();
    const { fields } = await client.call("share.stored", { step });
    const fits = (fields: Fields) => writeFragment(fields).length < LONGEST_LINK;
    if (!fits(fields)) delete fields.checkpoint; // which only saves time
    if (!table) return fields;
    const { name, saved } = keepTable(table);
    const whole = { ...fields, table };
    return !(await saved) && fits(whole) ? whole : { ...fields, kept: name };
  }

  private replace(options: Fields, fields: Fields): void {
    const address = location.href.replace(/#.*/, "") + writeFragment({ ...options, ...fields });
    history.replaceState(history.state, "", address);
    // A frame returns to its first address when the page around it is reloaded.
    this.visit.sources = [...this.visit.sources.slice(0, 1), location.hash];
    [this.fragment, this.fields] = [location.hash, fields];
    if (writeFragment(options) !== writeFragment(givenOptions(this.visit.lab).peek())) {
      givenOptions(this.visit.lab).value = options;
    }
  }
}
