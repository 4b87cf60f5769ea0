/** Keeps Python's session in step with the scene that the user asks for. Newer wishes overtake stale work. */

import { batch, computed, signal } from "@preact/signals";
import { type Client, noticeOf } from "../engine/client";
import { RuntimeFailure } from "../engine/runtime";
import type { Advance, Calls, DataFacts, Draft, Frame, Notice, Scene, Setup } from "../generated/messages";
import { History } from "./history";
import { OPENING } from "./opening";

export type Switch = Calls["scene.switch"]["args"];
type Wish =
  | { draft: Draft; gesture?: string; whole?: boolean; recovery?: boolean }
  | { change: Switch; table?: string };

/** While frames keep coming, panels that ask Python for more do so only this often. */
const REVISION_MS = 300;
/** Changes closer together than this are a drag, and another is likely to follow. */
const DRAG_MS = 100;

export class Fit {
  readonly history = new History();
  /** What is asked for, which may be a moment ahead of the pictures. */
  readonly scene = signal<Scene>(OPENING.setup.scene);
  /** The last scene that Python accepted. */
  readonly accepted = signal<Scene>(OPENING.setup.scene);
  readonly setup = signal<Setup>(OPENING.setup);
  readonly data = signal<DataFacts>(OPENING.setup.data);
  readonly frame = signal<Frame | null>(OPENING.setup.first.frame);
  readonly progress = signal(1);
  readonly busy = signal(false);
  /** Busy with a fit that takes more than one slice. */
  readonly fitting = computed(() => this.busy.value && this.progress.value < 1);
  readonly stopped = signal(false);
  /** Why the last change was refused. */
  readonly problem = signal<Notice | null>(null);
  /** The refusal was of a whole scene, so that what is on show is not what was asked for. */
  sceneRefused = false;
  /** Why the accepted scene has no model. The frame, if any, is then an older one. */
  readonly failure = signal<Notice | null>(null);
  /** Rises when the moment on show has changed. It is 0 until Python first answers. */
  readonly revision = signal(0);

  private wishes: Wish[] = [];
  private unfinished = false;
  private sentTable: string | undefined;
  private revisedAt = 0;
  private wishedAt = Number.NEGATIVE_INFINITY;
  private dragging = false;
  private wake = () => {};
  private working: Promise<void> = Promise.resolve();

  constructor(private readonly client: Client) {}

  wish(wish: Wish): void {
    const last = this.wishes.at(-1);
    if (last && "draft" in last && "draft" in wish) this.wishes.pop();
    this.wishes.push(wish);
    this.dragging = performance.now() - this.wishedAt < DRAG_MS;
    this.wishedAt = performance.now();
    this.wake();
    this.problem.value = null;
    this.sceneRefused = false;
    this.resume();
  }

  /** Open the present scene in a session that has lost it. */
  reopen(): void {
    this.sentTable = undefined;
    const first = this.wishes[0];
    if (!first || "change" in first) this.wishes.unshift({ draft: this.scene.peek(), recovery: true });
    this.resume();
  }

  stop(): void {
    this.stopped.value = this.unfinished || this.busy.peek();
  }

  resume(): void {
    this.stopped.value = false;
    if (this.busy.peek()) return;
    this.busy.value = true;
    this.working = this.work();
  }

  async idle(): Promise<void> {
    while (this.busy.peek()) await this.working;
  }

  /** Move along the timeline without reopening the scene. Says whether there was anywhere to go. */
  async play(steps: number, seconds: number): Promise<boolean> {
    const before = this.scene.peek();
    const from = this.frame.peek()?.timeline.step;
    const frame = await this.client.call("scene.play", { steps, seconds });
    if (this.scene.peek() !== before || this.busy.peek()) return true;
    batch(() => {
      this.frame.value = frame;
      this.scene.value = this.accepted.value = { ...before, step: frame.timeline.step };
      this.revise(false);
    });
    return frame.timeline.step !== from;
  }

  revise(final: boolean): void {
    if (!final && performance.now() - this.revisedAt < REVISION_MS) return;
    this.revisedAt = performance.now();
    this.revision.value = this.revision.peek() + 1;
  }

  private async work(): Promise<void> {
    await Promise.resolve(); // changes made in one breath go as one
    for (;;) {
      if (this.dragging && !this.unfinished && this.wishes.length === 0) await this.nextMove();
      const wish = this.wishes.shift();
      if (!wish && (!this.unfinished || this.stopped.peek())) break;
      try {
        if (wish) await this.open(wish);
        else this.show(await this.client.call("scene.advance", {}));
      } catch (error) {
        this.unfinished = false;
        if (error instanceof RuntimeFailure) {
          if (wish) this.wishes.unshift(wish); // for `reopen`, when a new worker is up
          break;
        }
        this.refused(noticeOf(error), wish);
      }
    }
    batch(() => {
      this.stopped.value = this.unfinished;
      if (this.unfinished) this.pinStep();
      if (this.wishes.length === 0) this.revise(true);
      this.busy.value = false;
    });
  }

  /** Between two moves of a drag, the other panels' questions would only hold up the next picture. */
  private nextMove(): Promise<void> {
    this.dragging = false;
    this.revise(false);
    return new Promise((resolve) => {
      this.wake = resolve;
      setTimeout(resolve, DRAG_MS);
    });
  }

  /** A stopped fit is stored as the step that it reached. */
  private pinStep(): void {
    const step = this.frame.peek()?.timeline.step;
    if (step !== undefined) this.scene.value = this.accepted.value = { ...this.scene.peek(), step };
  }

  private refused(notice: Notice, wish: Wish | undefined): void {
    this.problem.value = notice;
    this.sceneRefused ||= wish !== undefined && "whole" in wish;
    if (!wish || ("recovery" in wish && wish.recovery) || this.wishes.length > 0) return;
    this.scene.value = this.accepted.peek();
    this.wishes.push({ draft: this.accepted.peek(), gesture: "", recovery: true });
  }

  private async open(wish: Wish): Promise<void> {
    const { table, ...draft } = "draft" in wish ? wish.draft : await this.switched(wish.change, wish.table);
    await this.send(table);
    const setup = await this.client.call("scene.open", { draft });
    const scene = setup.scene.data === "table" ? { table, ...setup.scene } : setup.scene;
    batch(() => {
      if (!this.frameStillFits(scene, setup.data ?? this.data.peek())) this.frame.value = null;
      this.setup.value = setup;
      this.accepted.value = scene;
      if (setup.data) this.data.value = setup.data;
      const next = this.wishes[0];
      if (!next || "change" in next) this.scene.value = scene;
      const gesture = "draft" in wish ? wish.gesture : "";
      if (gesture !== undefined) this.history.record(scene, gesture);
      this.show(setup.first);
    });
  }

  private async switched(change: Switch, table = this.accepted.peek().table): Promise<Draft> {
    await this.send(table);
    const scene = await this.client.call("scene.switch", change);
    return scene.data === "table" ? { ...scene, table } : scene;
  }

  private async send(table: string | undefined): Promise<void> {
    if (table === this.sentTable) return;
    await this.client.call("scene.use_table", { packed: table ?? null });
    this.sentTable = table;
  }

  /** The last good picture stays until there is a new one, unless it is of another model or other columns. */
  private frameStillFits(scene: Scene, data: DataFacts): boolean {
    const subject = ({ model, data }: Scene, { features, target, classes, plot }: DataFacts) =>
      JSON.stringify([model, data, features, target, classes, plot?.x.name, plot?.y.name]);
    const old = this.accepted.peek();
    return old.table === scene.table && subject(old, this.data.peek()) === subject(scene, data);
  }

  private show({ frame, progress, done, failure }: Advance): void {
    batch(() => {
      this.unfinished = !done;
      this.progress.value = progress;
      this.failure.value = failure;
      if (frame) this.frame.value = frame;
      if (frame && (!done || this.wishes.length > 0)) this.revise(false);
    });
  }
}
