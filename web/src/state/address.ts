/** The site's lab and the browser's address follow each other. */

import type { Draft } from "../generated/messages";
import { languageTag } from "../words";
import { followLesson } from "./lesson";
import { draftOf, type Fields, LONGEST_LINK, readFragment, writeFragment } from "./links";
import { PLACE, pick, separate } from "./options";
import type { Saved } from "./saving";
import { recall } from "./storage";
import type { Visit } from "./visit";

/**
 * An address may be copied to anyone, so it tells no more of her other tables than Share does. These parts
 * are whole in the state of its entry in the history, which a reload, Back and Forward keep and no copy has.
 */
type Unsaid = Pick<Draft, "aside" | "notes">;
const UNSAID = ["aside", "notes"];

export class Address {
  /** The fragment as last read or written, and the scene that it describes. */
  private fragment = "";
  private fields: Fields = {};
  private unsaid?: Unsaid;
  private rewritten = false;

  /** `own` gives the element's own scene and options, for what the fragment does not say. */
  constructor(
    private readonly visit: Visit,
    private readonly own: () => { draft: Draft; options: Fields },
  ) {}

  follow(): void {
    const { visit } = this;
    const { lab } = visit;
    lab.options.value = this.read();
    visit.begin(this.fragment, this.draft(), this.fields.kept);
    visit.isCurrent = () => location.hash === this.fragment;
    if (visit.keeper) visit.keeper.onStored = (saved, tableKept) => this.write(saved, tableKept);
    addEventListener("hashchange", () => this.navigated(), { signal: visit.ended });
    visit.watch(() => {
      document.title = lab.words.t("share.page_title");
      document.documentElement.lang = languageTag(lab.lang.value);
    });
  }

  /** Return to the element's own scene. */
  clear(): void {
    const { lesson: _, page: __, ...options } = this.visit.given;
    this.replace(pick(options, Object.keys(readFragment(this.fragment))), {});
    this.restart(this.read());
  }

  /** Returns the options. */
  private read(): Fields {
    this.fragment = location.hash;
    const [options, fields] = separate(readFragment(this.fragment));
    [this.fields, this.unsaid] = [fields, history.state?.unsaid];
    return { ...recall<Fields>("preferences"), ...this.own().options, ...options };
  }

  private draft(): Draft {
    const { kept: _, ...fields } = this.fields;
    if (this.unsaid) {
      const { aside: _, notes: __, ...said } = fields;
      return { ...draftOf(said), ...this.unsaid };
    }
    const own = this.own();
    // The element's scene is not for a lesson that only the fragment names.
    const { lesson = own.options.lesson } = readFragment(this.fragment);
    return Object.keys(fields).length > 0 || (lesson && lesson !== own.options.lesson)
      ? draftOf(fields)
      : own.draft;
  }

  private restart(options: Fields): void {
    const { visit } = this;
    this.rewritten = false;
    visit.sources = [this.fragment];
    visit.given = visit.lab.options.value = options;
    void visit.open(this.draft(), { kept: this.fields.kept, touched: this.unsaid !== undefined });
  }

  private navigated(): void {
    const { lab } = this.visit;
    const before = this.fields;
    const upToDate = this.rewritten || !lab.touched.peek();
    const options = this.read();
    const [name, ...more] = Object.keys({ ...before, ...this.fields }).filter(
      (name) => before[name] !== this.fields[name],
    );
    // A full link spells out settings that another model or other data would not have.
    const turned =
      (name === "model" || name === "data") && more.length === 0 && before.version && this.fields[name];
    const returned = this.unsaid !== undefined; // by Back or Forward, to more than the fields tell
    if (!upToDate || returned || (name !== undefined && !turned) || lab.sceneRefused) {
      this.restart(options);
      return;
    }
    this.visit.sources = [this.fragment];
    followLesson(lab, pick(options, PLACE));
    this.visit.given = lab.options.value = options;
    if (turned) lab.set(name, this.fields[name]);
  }

  /** A link is left as it was typed until the scene is changed. */
  private write(saved: Saved | null, tableKept: boolean): void {
    const { lab, given } = this.visit;
    const options = lab.options.peek();
    if (location.hash !== this.fragment) return;
    this.rewritten = saved !== null;
    if (saved) this.replace(options, this.spelt(saved, tableKept), pick(saved.work, UNSAID));
    else if (writeFragment(options) !== writeFragment(given)) this.replace(options, this.fields, this.unsaid);
  }

  /** Addresses go into the browser's history, so the user's table stays out of them if it can be stored. */
  private spelt({ fields: all, work: { table } }: Saved, tableKept: boolean): Fields {
    const fits = (fields: Fields) => writeFragment(fields).length < LONGEST_LINK;
    const { checkpoint: _, ...needed } = all; // which only saves time
    const fields = fits(all) ? all : needed;
    if (!table) return fields;
    return !tableKept && fits({ ...fields, table })
      ? { ...fields, table }
      : { ...fields, kept: this.visit.lab.source.peek() };
  }

  private replace(options: Fields, fields: Fields, unsaid?: Unsaid): void {
    const fragment = writeFragment({ ...options, ...fields });
    if (fragment !== this.fragment || JSON.stringify(unsaid) !== JSON.stringify(this.unsaid))
      history.replaceState({ ...history.state, unsaid }, "", location.href.replace(/#.*/, "") + fragment);
    // A frame returns to its first address when the page around it is reloaded.
    this.visit.sources = [...this.visit.sources.slice(0, 1), location.hash];
    [this.fragment, this.fields, this.unsaid] = [location.hash, fields, unsaid];
  }
}
