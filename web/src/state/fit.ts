/** Puts the user's requests to Python one at a time, in order, and holds what it answers. */

import { batch, computed, signal } from "@preact/signals";
import { type Client, noticeOf } from "../engine/client";
import { isFrame, type SandboxLine } from "../engine/sandbox-line";
import type { Advance, Change, DataFacts, Draft, Frame, Notice, Scene, Setup } from "../generated/messages";
import type { Fields } from "./links";
import { OPENING } from "./opening";
import { Venue } from "./venue";

type Asking =
  // Laid over the scene as it is by then. Waiting changes of one `gesture` go as one.
  | { change: Change; gesture: string }
  // A whole scene, settled when its turn comes. A detour keeps the tables and edits of the scene before.
  | { draft: () => Draft | undefined; detourFrom?: () => Fields };

type Request = Asking & {
  accepted?: (setup: Setup) => void;
  /** With the reason if it was refused. Of changes that went as one, each hears this. */
  answered?: (refusal: Notice | null) => void;
};

/** While frames keep coming, panels that ask Python for more do so only this often. */
const REVISION_MS = 300;
/** Changes closer together than this are a drag, and another is likely to follow. */
const DRAG_MS = 100;
/** A fit that ends sooner than this leaves the picture before it in place, and shows no progress bar. */
const PATIENCE_MS = 400;

function overlaid<Base extends Change>(base: Base, change: Change): Base {
  const edits = [...(base.edits ?? []), ...(change.edits ?? [])];
  return { ...base, ...change, settings: { ...base.settings, ...change.settings }, edits };
}

/** The work goes on, in whichever Python has taken the sandbox's place. */
function unlessSandboxEnded(error: unknown): void {
  if (noticeOf(error).key !== "runtime.code_ended") throw error;
}

export class Fit {
  /** The last scene that Python accepted. */
  readonly accepted = signal<Scene>(OPENING.setup.scene);
  readonly setup = signal<Setup>(OPENING.setup);
  readonly data = signal<DataFacts>(OPENING.setup.data);
  readonly frame = signal<Frame | null>(OPENING.setup.first.frame);
  /** Until then, all of these are the example that the build fitted. */
  readonly opened = signal(false);
  readonly progress = signal(1);
  readonly busy = signal(false);
  /** Busy with a fit that takes more than one slice. */
  readonly fitting = computed(() => this.busy.value && this.progress.value < 1);
  readonly slow = signal(false);
  readonly stopped = signal(false);
  /** Why the last request was refused. */
  readonly problem = signal<Notice | null>(null);
  /** Why the accepted scene has no model. */
  readonly failure = signal<Notice | null>(null);
  /** Rises when the moment on show has changed. It is 0 until Python first has one. */
  readonly revision = signal(0);
  readonly venue: Venue;
  /** The fit's id. The same scene gives another fit with each run of her code. */
  readonly key = computed(() => `${this.setup.value.ids.fit}${this.venue.codeRun.value || ""}`);

  private readonly queue = signal<Request[]>([]);
  private underWay?: Request;
  private interrupted?: Request;
  private generation = 0;
  private unfinished = false;
  private closed = false;
  private frameOf = OPENING.setup.ids.fit;
  private patience = 0;
  private revisedAt = 0;
  private askedAt = Number.NEGATIVE_INFINITY;
  private dragging = false;
  private wake = () => {};
  private working: Promise<void> = Promise.resolve();

  /** The accepted scene as it is stored: a stopped fit is at the step that it reached. */
  readonly reached = computed(() => {
    const step = this.stopped.value ? this.frame.value?.timeline.step : undefined;
    return step === undefined ? this.accepted.value : { ...this.accepted.value, step };
  });

  readonly pending = computed(() =>
    this.queue.value.flatMap((next) => ("change" in next ? next.change : [])),
  );

  /** What the controls show, which may be a moment ahead of the pictures. */
  readonly scene = computed(() =>
    this.pending.value.reduce(
      (scene, { settings, edits, interventions = scene.interventions, step = scene.step }) =>
        overlaid(scene, { settings, edits, interventions, step }),
      this.reached.value,
    ),
  );

  constructor(private readonly client: Client) {
    this.venue = new Venue(client);
  }

  ask(request: Request): void {
    const queue = this.queue.peek();
    const last = queue.at(-1);
    const joins = last !== this.underWay && last && "change" in last && "change" in request;
    batch(() => {
      if (joins && request.gesture && request.gesture === last.gesture) {
        const answered = (refusal: Notice | null) => {
          last.answered?.(refusal);
          request.answered?.(refusal);
        };
        const change = overlaid(last.change, request.change);
        this.queue.value = [...queue.slice(0, -1), { ...request, change, answered }];
      } else this.queue.value = [...queue, request];
      this.problem.value = null;
      this.dragging = performance.now() - this.askedAt < DRAG_MS;
      this.askedAt = performance.now();
      this.wake();
      this.run();
    });
  }

  stop(): void {
    batch(() => {
      this.stopped.value = this.unfinished;
      this.dropOutdatedFrame();
    });
  }

  /** Fit in this sandbox from now on. Resolves when calls go there. */
  moveTo(line: SandboxLine): Promise<void> {
    this.run();
    return this.venue.setOutFor(line);
  }

  /** Fit in the shared Python again. What a sandbox worked out goes at once. */
  moveBack(): void {
    batch(() => {
      if (!this.venue.leave()) return;
      [this.frame.value, this.failure.value, this.stopped.value] = [null, null, false];
      this.run();
    });
  }

  /** Nothing more is asked, and Python lets go of the session. */
  close(): void {
    this.closed = true;
    void this.idle().then(() => this.client.close());
  }

  resume(): void {
    batch(() => {
      this.stopped.value = false;
      this.run();
    });
  }

  run(): void {
    if (this.busy.peek()) return;
    this.busy.value = true;
    this.working = this.work();
  }

  async idle(): Promise<void> {
    while (this.busy.peek()) await this.working;
  }

  /** Move along the timeline. Says whether there was anywhere to go. */
  async play(steps: number, seconds: number): Promise<boolean> {
    const from = this.frame.peek()?.timeline.step;
    const [line, setup] = [this.venue.sandbox, this.setup.peek()];
    const frame = await this.client.call("scene.play", { steps, seconds });
    if (line) {
      line.require(() => isFrame(frame));
      if (this.busy.peek() || setup !== this.setup.peek()) return true; // a change has overtaken it
      this.client.call("scene.played_to", { step: frame.timeline.step }).catch(() => {});
    }
    batch(() => {
      this.frame.value = frame;
      this.accepted.value = { ...this.accepted.peek(), step: frame.timeline.step };
      this.revise(false);
    });
    return frame.timeline.step !== from;
  }

  revise(final: boolean): void {
    if (!final && performance.now() - this.revisedAt < REVISION_MS) return;
    this.revisedAt = performance.now();
    this.revision.value = this.revision.peek() + 1;
  }

  /** Another Python has taken over since the scene was accepted. */
  private get isForgotten(): boolean {
    return this.generation !== this.client.transport.generation.peek();
  }

  private async work(): Promise<void> {
    await Promise.resolve(); // changes made in one breath go as one
    try {
      // Nothing is awaited between finding no task and ceasing to be busy, or a request could slip between.
      for (let task = this.next(); task; task = this.next()) await task.catch(unlessSandboxEnded);
    } catch (error) {
      // If Python is gone, the lab runs this again when another is up.
      if (!this.client.isInterruption(error)) this.problem.value = noticeOf(error);
    }
    batch(() => {
      if (this.opened.peek() && this.queue.peek().length === 0) this.revise(true);
      this.busy.value = false;
    });
  }

  /** Starts one task, if there is any. */
  private next(): Promise<void> | null {
    if (this.closed) return null;
    if (this.opened.peek() && this.isForgotten) return this.reopen();
    if (this.opened.peek() && this.venue.behind) return this.catchUp();
    const request = this.queue.peek()[0];
    if (request) return this.answer(request);
    if (this.unfinished)
      return this.stopped.peek() ? null : this.advance(this.client.call("scene.advance", {}));
    return this.dragging ? this.nextMove() : null;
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

  private async reopen(): Promise<void> {
    const draft = this.reached.peek();
    this.take(await this.open(draft), draft.table);
  }

  private catchUp(): Promise<void> {
    batch(() => {
      if (!this.venue.arrive()) return;
      this.stopped.value = false;
      this.show({ frame: null, progress: 0, done: false, halted: false, failure: null });
    });
    if (!this.venue.sandbox) return this.reopen();
    return this.advance(this.venue.follow(this.accepted.peek(), this.stopped.peek()));
  }

  private open({ table, ...draft }: Draft, detour_from?: Fields): Promise<Setup> {
    const held = this.opened.peek() && !this.isForgotten && this.accepted.peek().table;
    const same_table = table !== undefined && table === held;
    const whole = same_table ? draft : { ...draft, table };
    const unfitted = !!this.venue.sandbox;
    return this.client.call("scene.open", { draft: whole, same_table, unfitted, detour_from });
  }

  private async answer(request: Request): Promise<void> {
    const leaveQueue = () => (this.queue.value = this.queue.peek().slice(1));
    this.underWay = request;
    try {
      const asked = "change" in request ? request.change : request.draft();
      if (!asked) return void leaveQueue();
      const setup = await ("change" in request
        ? this.client.call("scene.change", {
            change: request.change,
            halted: this.stopped.peek(),
            unfitted: !!this.venue.sandbox,
          })
        : this.open(asked, request.detourFrom?.()));
      batch(() => {
        leaveQueue();
        this.take(setup, asked.table ?? this.accepted.peek().table);
        request.accepted?.(setup);
        request.answered?.(null);
      });
    } catch (error) {
      // A request that was under way at the end of two workers is likely to be the cause.
      if (this.client.isInterruption(error) && (this.interrupted !== request || !this.opened.peek())) {
        this.interrupted = request;
        throw error;
      }
      batch(() => {
        leaveQueue();
        this.problem.value = noticeOf(error);
        request.answered?.(noticeOf(error));
        if (!this.opened.peek()) this.queue.value = [{ draft: () => ({}) }, ...this.queue.peek()];
      });
    }
  }

  private async advance(call: Promise<Advance>): Promise<void> {
    const line = this.venue.sandbox;
    const more = await call.catch((error): Advance => {
      if (this.client.isInterruption(error)) throw error;
      return { frame: null, progress: 0, done: true, halted: false, failure: noticeOf(error) };
    });
    if (!line) return this.show(more);
    line.require(() => {
      if (more.frame && !isFrame(more.frame)) return false;
      this.show(more);
      return true;
    });
  }

  private take(setup: Setup, table: string | undefined): void {
    const { notes: _, ...scene } = setup.scene;
    const data = setup.data ?? this.data.peek();
    const subject = ({ ids, scene }: Setup, { features, target, classes, plot }: DataFacts) =>
      JSON.stringify([ids.source, scene.model, features, target, classes, plot?.x.name, plot?.y.name]);
    batch(() => {
      if (subject(setup, data) !== subject(this.setup.peek(), this.data.peek())) this.frame.value = null;
      this.generation = this.client.transport.generation.peek();
      this.venue.behind ||= this.venue.sandbox !== null;
      this.opened.value = true;
      this.setup.value = setup;
      this.accepted.value = scene.data === "table" ? { table, ...scene } : scene;
      this.data.value = data;
      this.stopped.value = setup.first.halted;
      this.show(setup.first);
    });
  }

  private show({ frame, progress, done, failure }: Advance): void {
    batch(() => {
      this.unfinished = !done;
      this.progress.value = progress;
      this.failure.value = failure;
      if (frame || failure) [this.frame.value, this.frameOf] = [frame, this.key.peek()];
      if (frame && (!done || this.queue.peek().length > 0)) this.revise(false);
      if (done) {
        clearTimeout(this.patience);
        [this.patience, this.slow.value, this.stopped.value] = [0, false, false];
      } else this.patience ||= setTimeout(() => this.losePatience(), PATIENCE_MS);
      if (this.slow.peek()) this.dropOutdatedFrame();
    });
  }

  private losePatience(): void {
    this.slow.value = true;
    this.dropOutdatedFrame();
  }

  private dropOutdatedFrame(): void {
    if (this.frameOf !== this.key.peek()) this.frame.value = null;
  }
}
