/** Everything that one <melon-lab> knows and can be told to do. Reading a field subscribes a component to it. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { Client } from "../engine/client";
import { generation, runtime, start } from "../engine/runtime";
import { DARK, LIGHT, prefersDark, type Theme } from "../figures/theme";
import type { Control, DataFacts, Draft, Edit, Frame, Notice, Scene } from "../generated/messages";
import { Fit, type Switch } from "./fit";
import { Player } from "./player";
import { chooseLanguage, Words } from "./words";

export type Status = "loading" | "training" | "ready" | "error";
const SWITCHES = ["data", "model", "target", "task"];

export class Lab {
  readonly client = new Client();
  readonly fit = new Fit(this.client);
  readonly player = new Player(this.fit);

  readonly lang = signal(chooseLanguage(navigator.languages));
  readonly scheme = signal<"auto" | "light" | "dark">("auto");
  readonly presenting = signal(false);
  /** The name of the open dialog. */
  readonly dialog = signal<string | null>(null);
  /** Panels, tabs, header buttons and settings, by name. */
  readonly hidden = signal<ReadonlySet<string>>(new Set());
  readonly locked = signal<ReadonlySet<string>>(new Set());
  /** The link being pointed at, such as "row:3". */
  readonly hover = signal<string | null>(null);
  /** While set, the plot and the table fade every other row. */
  readonly litRows = signal<ReadonlySet<number> | null>(null);
  /** The first scene is not the opening example, so there is nothing to show until Python answers. */
  private readonly startsElsewhere = signal(false);
  private readonly chores = signal(0);
  private readonly wording = computed(() => new Words(this.lang.value, this.data.glossary));
  private stopFollowing = () => {};

  /** What lights up: the link pointed at, and the one chosen. */
  readonly lit = computed(() => new Set([this.hover.value, this.focus].filter((link) => link !== null)));

  /** Changes only when the model would be fitted differently, not with the step or the view. */
  readonly fitKey = computed(() => {
    const { model, data, table, edits, interventions, settings } = this.fit.accepted.value;
    const values = this.controls.filter(({ group }) => group !== "view").map(({ name }) => settings[name]);
    return JSON.stringify([model, data, table?.length, table?.slice(-40), edits, interventions, values]);
  });

  readonly status = computed<Status>(() => {
    const { phase } = runtime.value;
    if (phase === "failed") return "error";
    if (phase === "loading" || this.fit.revision.value === 0) return "loading";
    if (this.fit.busy.value || this.player.playing.value || this.chores.value > 0) return "training";
    return this.fit.problem.value || this.fit.failure.value ? "error" : "ready";
  });

  constructor(readonly host: HTMLElement) {}

  get scene(): Scene {
    return this.fit.scene.value;
  }

  get data(): DataFacts {
    return this.fit.data.value;
  }

  get frame(): Frame | null {
    return this.fit.frame.value;
  }

  get controls(): Control[] {
    return this.fit.setup.value.controls;
  }

  get words(): Words {
    return this.wording.value;
  }

  get theme(): Theme {
    return (this.scheme.value === "auto" ? prefersDark.value : this.scheme.value === "dark") ? DARK : LIGHT;
  }

  private readonly chosen = computed(() => String(this.scene.settings.focus ?? "") || null);
  /** The chosen link. */
  get focus(): string | null {
    return this.chosen.value;
  }

  get waiting(): boolean {
    return this.startsElsewhere.value && this.fit.accepted.value === this.example;
  }

  private readonly example = this.fit.accepted.peek();

  hides = (name: string): boolean => this.hidden.value.has(name);
  locks = (name: string): boolean => this.locked.value.has(name);

  /** Start Python, if need be, and open the first scene. An empty draft is the opening example. */
  start(draft: Draft): void {
    this.startsElsewhere.value = Object.keys(draft).length > 0;
    start();
    this.load(draft);
    const first = generation.peek();
    this.stopFollowing = effect(() => {
      if (runtime.value.phase === "ready" && generation.value > first) untracked(() => this.fit.reopen());
    });
  }

  close(): void {
    this.stopFollowing();
    this.player.pause();
    this.fit.stop();
    void this.fit.idle().then(() => this.client.close());
  }

  /** Open a whole scene. */
  load(draft: Draft): void {
    this.player.pause();
    this.fit.wish({ draft, gesture: "", whole: true });
  }

  /** Turn to the user's own table, packed by Python. */
  useTable(table: string): void {
    this.player.pause();
    this.fit.wish({ change: { what: "data", value: "table" }, table });
  }

  /** Change one setting, or the "model" or the "data". */
  set(name: string, value: unknown): void {
    if (!SWITCHES.includes(name)) {
      this.configure({ [name]: value });
      return;
    }
    this.player.pause();
    this.fit.wish({ change: { what: name, value } as Switch });
  }

  /** Change several settings at once. */
  configure(settings: Record<string, unknown>): void {
    const names = Object.keys(settings);
    this.change({ ...this.resetBy(names), settings: { ...this.scene.settings, ...settings } }, names.join());
  }

  /** Change a setting to what the user typed. Python reads the text. */
  type(name: string, text: string): void {
    this.fit.wish({
      draft: { ...this.scene, ...this.resetBy([name]), typed: { [name]: text } },
      gesture: "",
    });
  }

  choose(link: string | null): void {
    this.set("focus", link === this.focus ? "" : (link ?? ""));
  }

  goTo(step: number | null): void {
    this.player.pause();
    this.change({ step }, "step");
  }

  /** Replace the user's interventions, and show this step of the new run. */
  intervene(interventions: Scene["interventions"], step: number | null): void {
    this.change({ interventions, step, checkpoint: undefined }, "intervention");
  }

  /** Change cells of a row. The row numbered `nextRow` is a new one. */
  edit(edit: Edit): void {
    const { edits } = this.scene;
    const cells = { ...edits.find(({ row }) => row === edit.row)?.cells, ...edit.cells };
    const others = edits.filter(({ row }) => row !== edit.row);
    this.change(
      { ...this.refit(), edits: [...others, { ...edit, cells }] },
      `row:${edit.row}:${edit.erased}`,
    );
  }

  get nextRow(): number {
    return this.scene.edits.reduce((next, { row }) => Math.max(next, row + 1), this.data.roles.length);
  }

  undo = (): void => this.revisit(this.fit.history.undo());
  redo = (): void => this.revisit(this.fit.history.redo());

  /** Show an error. One that names a `setting` appears beside that control. */
  report(notice: Notice | null): void {
    this.fit.sceneRefused = false;
    this.fit.problem.value = notice;
  }

  /** Keeps the status from being "ready" until the work is done. */
  async during<Result>(work: Promise<Result>): Promise<Result> {
    this.chores.value++;
    return work.finally(() => this.chores.value--);
  }

  private revisit(scene: Scene | undefined): void {
    this.player.pause();
    if (scene) this.fit.wish({ draft: scene });
  }

  private change(change: Partial<Scene>, gesture: string): void {
    this.fit.scene.value = { ...this.scene, ...change };
    this.fit.wish({ draft: this.scene, gesture });
  }

  private refit(): Partial<Scene> {
    return { step: this.player.playing.peek() ? 0 : null, interventions: [], checkpoint: undefined };
  }

  private resetBy(names: string[]): Partial<Scene> {
    const groups = this.controls.filter(({ name }) => names.includes(name)).map(({ group }) => group);
    if (groups.every((group) => group === "view")) return {};
    const allDrawn = this.scene.edits.length === this.nextRow; // then other data settings spoil no edit
    return groups.includes("data") && !allDrawn ? { ...this.refit(), edits: [] } : this.refit();
  }
}
