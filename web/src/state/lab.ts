/** All that one <melon-lab> knows: its work, and how that is shown. */

import { computed, signal, untracked } from "@preact/signals";
import type { Platform } from "../engine/platform";
import { DARK, LIGHT, prefersDark, type Theme } from "../figures/theme";
import gallery from "../generated/gallery.json";
import type { Change, Control, Draft, LessonPage, Notice } from "../generated/messages";
import { chooseLanguage, OWN, Words } from "../words";
import { Code } from "./code";
import { Desk } from "./desk";
import { StepMotion } from "./motion";
import { FRAMING, namesIn } from "./options";
import { steady } from "./steady";
import { recall, remember } from "./storage";
import { Work } from "./work";

/** What the rest of the page knows of the element. */
export interface Host extends HTMLElement {
  platform: Platform;
  scene: Draft;
  reset(): void;
}

export type Layout = "simple" | "all";

export class Lab extends Work {
  readonly code: Code;
  readonly desk: Desk;
  readonly presenting = signal(false);
  /** The side bar is drawn up, where it is otherwise out of sight. */
  readonly drawer = signal(false);
  /** The result is on screen, and holds the notices that offer another model to look at. */
  readonly resultShown = signal(false);
  /** The name of the open dialog. */
  readonly dialog = signal<string | null>(null);
  /** Panels, tabs, header buttons and settings, by name. The frame works it out from `show` and `hide`. */
  readonly hidden = signal<ReadonlySet<string>>(new Set());
  /** The tag being pointed at, such as "row:3". */
  readonly hover = signal<string | null>(null);
  /** While set, the plot and the table fade every other row. */
  readonly litRows = signal<ReadonlySet<number> | null>(null);
  readonly motion = new StepMotion();
  /** The page of a lesson whose text is on screen. */
  readonly lessonPage = signal<LessonPage | null>(null);

  /** That page, while it chooses the parts on show. The element's own `show` comes first. */
  readonly stagedPage = computed(() => {
    const page = this.lessonPage.value;
    return page?.show.length && !this.options.value.show && !this.notes.value.whole_lab ? page : null;
  });
  /** The only parts to show, in the order named. None means all. */
  readonly shown = computed(() => this.stagedPage.value?.show ?? namesIn(this.options.value.show));

  readonly lang = computed(() => chooseLanguage([this.options.value.lang ?? "", ...navigator.languages]));
  /** What lights up: the tag pointed at, and the one chosen. */
  readonly lit = computed(() => new Set([this.hover.value, this.focus].filter((tag) => tag !== null)));

  /** Whoever chose the parts of a lab had all its panes in mind, unless she said otherwise. */
  readonly layout = computed((): Layout => {
    const options = this.options.value;
    const usual = FRAMING.some((name) => options[name]) ? "all" : this.rememberedLayout;
    return options.show || (options.layout ?? usual) === "all" ? "all" : "simple";
  });

  /** Read once, so that a choice in one lab does not rearrange the others of its page. */
  private readonly rememberedLayout = untracked(() => recall<Layout>("layout"));
  private readonly glossary = steady(() => this.data.glossary);
  private readonly wording = computed(
    () => new Words(this.lang.value, this.glossary.value, this.family.value, this.desk.parts.value),
  );
  private readonly scheme = computed(() => this.options.value.theme);
  private readonly locked = computed(() => namesIn(this.options.value.lock));
  private readonly chosen = computed(() => String(this.scene.settings.focus ?? "") || null);

  constructor(readonly host: Host) {
    super(host.platform.transport);
    this.code = new Code(this, host.platform);
    this.desk = new Desk(this, this.code);
  }

  override close(): void {
    super.close();
    this.code.end();
  }

  /** Only the sandbox knows which settings her own part takes. */
  override get controls(): Control[] {
    const chosen = this.desk.parts.value.filter(({ setting }) => this.scene.settings[setting] === OWN);
    const unused = chosen.flatMap((part) => part.unused);
    if (unused.length === 0) return super.controls;
    return super.controls.map((one) => (unused.includes(one.name) ? { ...one, place: "hidden" } : one));
  }

  get words(): Words {
    return this.wording.value;
  }

  get theme(): Theme {
    const scheme = this.scheme.value;
    return scheme === "dark" || (scheme !== "light" && prefersDark.value) ? DARK : LIGHT;
  }

  /** The Simple layout is on show. A lesson has a stage of its own. */
  get simple(): boolean {
    return this.layout.value === "simple" && !this.options.value.lesson;
  }

  /** A small table is on show, with its working beside it. */
  get checksHomework(): boolean {
    return (
      this.simple &&
      this.scene.settings.data_tab === "table" &&
      this.data.roles.length <= gallery.homeworkRows
    );
  }

  /** The step of `frame`, where a lecture holds that back from the scene's. */
  get heldStep(): number | undefined {
    const step = this.frame?.timeline.step;
    return step === this.fit.frame.value?.timeline.step ? undefined : step;
  }

  /** The chosen tag. */
  get focus(): string | null {
    return this.chosen.value;
  }

  /** What was learnt, while that stands in place of the last step. A lesson's text is about its steps. */
  get outcome(): Notice | null {
    return this.scene.step === null && !this.options.value.lesson ? (this.frame?.outcome ?? null) : null;
  }

  hides = (name: string): boolean => this.hidden.value.has(name);
  locks = (name: string): boolean => this.locked.value.includes(name);
  /** By its own name, or with the whole panel. */
  locksSetting = (name: string): boolean => this.locks(name) || this.locks("settings");

  /** A new fit is shown at its end, but homework stays at the step that she is checking. */
  override change(change: Change, gesture?: string): Promise<Notice | null> {
    const stays = untracked(
      () => this.checksHomework && !this.player.playing.value && !change.data && !change.family,
    );
    return super.change(stays ? { step: this.fit.scene.peek().step, ...change } : change, gesture);
  }

  chooseLayout(layout: Layout): void {
    this.present({ layout });
    this.drawer.value = false;
    this.touched.value = true; // or a reload would open the other layout's first scene
    remember("layout", layout);
  }

  choose(tag: string | null): void {
    this.set("focus", tag === this.focus ? "" : (tag ?? ""));
  }
}
