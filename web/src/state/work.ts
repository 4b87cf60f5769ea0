/** The user's work in one lab, and every way to change it. Reading a field subscribes a component to it. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { Client } from "../engine/client";
import type { Transport } from "../engine/transport";
import type {
  Change,
  Control,
  DataFacts,
  Draft,
  Edit,
  Frame,
  Notes,
  Notice,
  RefusedCell,
  Scene,
} from "../generated/messages";
import { Drafts } from "./drafts";
import { Fit } from "./fit";
import { type Entry, History, isGlance } from "./history";
import type { Fields } from "./links";
import { filled, PLACE, pick } from "./options";
import { Player } from "./player";
import { steady } from "./steady";

type Status = "loading" | "training" | "ready" | "error";

export class Work {
  readonly client: Client;
  readonly fit: Fit;
  readonly history = new History();
  readonly player = new Player(this);
  readonly drafts = new Drafts();

  /** With the scene, these two are the user's work. The options say how it is presented. */
  readonly options = signal<Fields>({});
  readonly notes = signal<Notes>({});
  /** The work is no longer just what a link or the element's attributes describe. */
  readonly touched = signal(false);
  /** Rises when another piece of work is opened in place of this one. */
  readonly serial = signal(0);
  /** The user's own tables that this lab has had, packed, by id. */
  readonly tables = new Map<string, string>();
  /** The choices that the last change could not keep. */
  readonly lost = signal<Notice[]>([]);
  /** What was typed into cells and refused, by the id of its table. */
  readonly refusedCells = signal<Record<string, RefusedCell[]>>({});
  /** The browser would not store the work. */
  readonly unstored = signal(false);
  /** The problem is with a whole scene, so that what is on show is not what was asked for. */
  sceneRefused = false;

  /** A file on its way in, which other data overtakes. */
  readonly reading = signal<{ name: string; stop: () => void } | null>(null);

  /** Python's ids, which stay the same with the step and the view. `lab/ids.py` says what each covers. */
  readonly fitKey = computed(() => this.fit.key.value);
  readonly dataKey = computed(() => this.fit.setup.value.ids.data);
  readonly source = computed(() => this.fit.setup.value.ids.source);
  readonly family = computed(() => this.fit.setup.value.family);

  readonly status = computed<Status>(() => {
    const { phase } = this.transport.state.value;
    if (phase === "failed") return "error";
    if (phase === "loading" || !this.fit.opened.value) return "loading";
    if (this.fit.busy.value || this.player.playing.value || this.chores.value > 0) return "training";
    return this.fit.problem.value || this.fit.failure.value ? "error" : "ready";
  });

  /** The first scene is not the opening example, so there is nothing to show until Python answers. */
  private readonly startsElsewhere = signal(false);
  private readonly declared = steady(() => this.fit.setup.value.controls);
  private readonly chores = signal(0);
  private stopFollowing = () => {};

  constructor(readonly transport: Transport) {
    this.client = new Client(transport);
    this.fit = new Fit(this.client);
  }

  get scene(): Scene {
    return this.fit.scene.value;
  }

  /** The one document from which every stored form is written. */
  get work(): Scene & { options: Fields } {
    return { ...this.fit.reached.value, notes: this.notes.value, options: this.options.value };
  }

  get data(): DataFacts {
    return this.fit.data.value;
  }

  get frame(): Frame | null {
    return this.fit.frame.value;
  }

  get controls(): Control[] {
    return this.declared.value;
  }

  get waiting(): boolean {
    return this.startsElsewhere.value && !this.fit.opened.value;
  }

  get nextRow(): number {
    return this.scene.edits.reduce((next, { row }) => Math.max(next, row + 1), this.data.roles.length);
  }

  /** Like `fitKey`, for a sweep: it stays the same when one of the `varied` settings changes. */
  sweepKey(...varied: string[]): string {
    const { model, settings } = this.fit.accepted.value;
    const held = this.controls.filter(({ group, name }) => group === "model" && !varied.includes(name));
    const values = held.map(({ name }) => settings[name]);
    return JSON.stringify([this.dataKey.value, model, values, this.fit.venue.codeRun.value]);
  }

  /** Start Python, if need be. With no scene of its own, the lab shows the opening example meanwhile. */
  start(elsewhere: boolean): void {
    this.startsElsewhere.value = elsewhere;
    this.transport.start();
    const { state, generation } = this.transport;
    const first = generation.peek();
    this.stopFollowing = effect(() => {
      if (state.value.phase === "ready" && generation.value > first) untracked(() => this.fit.run());
    });
  }

  close(): void {
    this.stopFollowing();
    this.player.pause();
    this.fit.close();
  }

  /**
   * Open a whole piece of work. Options that it brings replace the lab's, but for how she likes to see any.
   * On a `detour`, such as a lesson, her own work is put aside in it.
   */
  load({ options, ...draft }: Draft, { goesOn = false, detour = false } = {}): void {
    const optionsBefore = this.options.peek();
    let notesBefore: Notes;
    batch(() => {
      this.turnAway();
      if (options) this.options.value = { ...pick(optionsBefore, ["lang", "theme", "layout"]), ...options };
      const place = pick(this.options.peek(), PLACE);
      this.fit.ask({
        draft: () => {
          // Only now, since a scene that was ahead in the queue brings notes of its own.
          notesBefore ??= this.notes.peek();
          if (!goesOn) this.notes.value = pick(notesBefore, ["worksheet"]);
          return { ...draft, options: place };
        },
        detourFrom: detour ? () => this.history.place : undefined,
        accepted: ({ scene }) => {
          this.notes.value = { ...this.notes.peek(), ...scene.notes };
          if (!goesOn) this.serial.value++;
          this.refusedCells.value = {};
          this.record("", [], place);
        },
        answered: (refusal) => {
          if (!refusal) return;
          this.sceneRefused = true;
          if (!this.fit.opened.peek()) this.touched.value = false; // the example that stands in is nobody's work
          this.notes.value = notesBefore;
          if (options) this.options.value = optionsBefore;
        },
      });
    });
  }

  /** Resolves to the reason if it is refused. Changes of one `gesture` are undone as one. */
  change(change: Change, gesture = ""): Promise<Notice | null> {
    if (change.data) this.turnAway();
    else if (change.model || change.family || change.settings?.target) this.player.pause();
    [this.touched.value, this.sceneRefused] = [true, false];
    // Points and choices belong to the data on show, which an earlier request may be about to replace.
    const aboutData = !change.data && (change.edits || change.interventions) && this.fit.opened.peek();
    const madeOn = aboutData ? { source: this.source.peek() } : {};
    return new Promise((resolve) =>
      this.fit.ask({
        change: { ...change, ...madeOn, playing: this.player.playing.peek() },
        gesture,
        accepted: ({ lost }) => this.record(gesture, lost),
        answered: resolve,
      }),
    );
  }

  /** Change one setting, or the "model" or the "data". */
  set(name: string, value: unknown): void {
    if (name === "model" || name === "data") void this.change({ [name]: value });
    else this.configure({ [name]: value });
  }

  /** Change several settings at once. */
  configure(settings: Record<string, unknown>): void {
    // A word is picked from a list, never slid through, so each pick is a change of its own.
    const picked = Object.entries(settings).every(([name, to]) => typeof to === "string" && !isGlance(name));
    void this.change({ settings }, picked ? "" : Object.keys(settings).join());
  }

  /** Change a setting to what the user typed. Python reads the text. */
  type(name: string, text: string): void {
    void this.change({ typed: { [name]: text } });
  }

  goTo(step: number | null): void {
    this.player.pause();
    void this.change({ step }, "step");
  }

  /** Replace the user's interventions, and show this step of the new run. */
  intervene(interventions: Scene["interventions"], step: number | null): void {
    void this.change({ interventions, step }, "intervention");
  }

  /** Change cells of a row. The row numbered `nextRow` is a new one. */
  edit(edit: Edit, gesture = ""): Promise<Notice | null> {
    return this.change({ edits: [edit] }, gesture);
  }

  /** Remember something for a panel; with no value, forget it. */
  note<Name extends keyof Notes>(name: Name, value?: Notes[Name]): void {
    batch(() => {
      this.notes.value = filled({ ...this.notes.peek(), [name]: value });
      this.touched.value = true;
    });
  }

  /** Change some options. An empty text removes one. */
  present(options: Fields): void {
    this.options.value = filled({ ...this.options.peek(), ...options });
  }

  undo = (): void => this.travel(-1);
  redo = (): void => this.travel(1);

  /** Let go of every scene and table but the one on show, so that nothing can bring them back. */
  forgetPast(): void {
    this.history.forget();
    this.lost.value = [];
    const aside = this.fit.accepted.peek().aside?.elsewhere ?? {};
    for (const id of this.tables.keys())
      if (id !== this.source.peek() && !(id in aside)) this.tables.delete(id);
  }

  /** Show an error. One that names a `setting` appears beside that control. */
  report(notice: Notice | null): void {
    this.sceneRefused = false;
    this.fit.problem.value = notice;
  }

  /** Keeps the status from being "ready" until the work is done. */
  async during<Result>(work: Promise<Result>): Promise<Result> {
    this.chores.value = this.chores.peek() + 1;
    return work.finally(() => this.chores.value--);
  }

  /** The present, as undo would return to it. */
  entry(place = pick(this.options.peek(), PLACE)): Entry {
    return { scene: this.fit.accepted.peek(), source: this.source.peek(), place };
  }

  private turnAway(): void {
    this.player.pause();
    this.reading.peek()?.stop();
    this.sceneRefused = false;
  }

  private record(gesture: string, lost: Notice[], place?: Fields): void {
    const entry = this.entry(place);
    if (entry.scene.table) this.tables.set(entry.source, entry.scene.table);
    const earlier = this.history.record(entry, gesture) ? [] : this.lost.peek();
    if (lost.length > 0 || earlier.length !== this.lost.peek().length)
      this.lost.value = [...earlier, ...lost];
  }

  /** The tabs stay as they are. */
  private travel(direction: 1 | -1): void {
    this.player.pause();
    this.touched.value = true;
    this.fit.ask({
      draft: () => {
        const scene = this.history.beside(direction)?.scene;
        const tabs = Object.entries(this.fit.accepted.peek().settings).filter(
          ([name]) => isGlance(name) && name !== "focus",
        );
        return scene && { ...scene, settings: { ...scene.settings, ...Object.fromEntries(tabs) } };
      },
      accepted: () => {
        this.present({ lesson: "", page: "", ...this.history.beside(direction)?.place });
        this.history.move(direction);
        this.lost.value = [];
      },
    });
  }
}
