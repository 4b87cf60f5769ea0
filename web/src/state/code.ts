/** Runs the user's code in a sandbox, and has the lab fit there while that code is in force. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { noticeOf } from "../engine/client";
import type { Platform } from "../engine/platform";
import type { Sandbox } from "../engine/sandbox";
import { isFault, SandboxLine } from "../engine/sandbox-line";
import { RuntimeFailure } from "../engine/transport";
import type { Fault, Notice } from "../generated/messages";
import type { Work } from "./work";

const SHOWN_CHARACTERS = 20_000;
const PRINT_MS = 50;
/** A call that takes longer than this may never end. */
const PATIENCE_MS = 400;

export class Code {
  readonly phase = signal<"idle" | "starting" | "running" | "ran">("idle");
  /** The text that is in force. */
  readonly ran = signal<string | null>(null);
  /** What has been printed since the last Run, or the end of it. */
  readonly output = signal("");
  readonly error = signal<Fault | null>(null);
  /** The sandbox has been at one call for a while. */
  readonly holdingUp = computed(() => this.overdue.value > 0);

  private readonly overdue = signal(0);
  private sandbox?: Sandbox;
  private turn = 0;
  private printed = "";
  private printing = 0;
  private stopWatching?: () => void;

  constructor(
    private readonly work: Work,
    private readonly platform: Platform,
  ) {}

  get available(): boolean {
    return this.platform.sandbox !== undefined;
  }

  /** Start the sandbox ahead of a Run. If that fails, Run tries again and says why. */
  warm(): void {
    if (this.available) this.open();
  }

  /** Says whether the code is in force now. If it fails, the lab stays in the sandbox only for `otherParts`. */
  run(text: string, page = "", otherParts = false): Promise<boolean> {
    if (this.holdingUp.peek() || this.phase.peek() === "running") this.end();
    return this.work.during(this.execute(text, page, otherParts && this.ran.peek() !== null, ++this.turn));
  }

  /** Run a text where the scene's fit is at hand. Whatever is in force stays so. Says whether it ended well. */
  async runBeside(text: string, page: string): Promise<boolean> {
    const isFree = this.phase.peek() === "ran" && !this.holdingUp.peek();
    return (isFree || (await this.run(""))) && this.work.during(this.executeBeside(text, page, ++this.turn));
  }

  stop(): void {
    if (this.phase.peek() !== "idle" || this.holdingUp.peek())
      this.end(new RuntimeFailure("code_stopped").notice);
  }

  /** The lab has met something that makes no sense. Says whether a sandbox can be to blame. */
  distrust(): boolean {
    if (!this.stopWatching) return false;
    this.end(new RuntimeFailure("code_garbled").notice);
    return true;
  }

  /** End the sandbox, and with it all that any code has left behind. */
  end(reason?: Notice): void {
    this.turn++;
    this.stopWatching?.();
    this.sandbox?.close(new RuntimeFailure("code_ended"));
    this.sandbox = this.stopWatching = undefined;
    batch(() => {
      this.withdraw();
      this.finish(reason ? { notice: reason, line: null, column: null, calls: [] } : null);
    });
  }

  private async execute(text: string, page: string, stays: boolean, turn: number): Promise<boolean> {
    const { fit } = this.work;
    const isCurrent = () => turn === this.turn;
    this.begin();
    // The last run's pictures may stay for the moment that a quick run takes, and no longer.
    const outdating = setTimeout(() => isCurrent() && this.withdraw(), PATIENCE_MS);
    try {
      const sandbox = this.open();
      if (!fit.opened.peek()) await fit.idle();
      this.stopWatching ??= this.watchWork();
      await sandbox.ready;
      if (!isCurrent()) return false;
      this.phase.value = "running";
      const line = this.lineTo(sandbox);
      const fault = await line.call("code.run", { text, page });
      if (!isCurrent()) return false;
      if (fault) {
        line.require(() => isFault(fault));
        if (!stays) {
          line.close();
          this.withdraw();
          this.finish(null);
        }
        this.blame(fault);
        if (!stays || !isCurrent()) return false;
      }
      clearTimeout(outdating);
      this.showPrinted();
      await fit.moveTo(line);
      if (isCurrent()) batch(() => ([this.ran.value, this.phase.value] = [fault ? "" : text, "ran"]));
      return !fault && isCurrent();
    } catch (error) {
      if (isCurrent()) this.end(noticeOf(error));
      return false;
    } finally {
      clearTimeout(outdating);
    }
  }

  private async executeBeside(text: string, page: string, turn: number): Promise<boolean> {
    this.begin();
    try {
      await this.work.fit.idle();
      const line = this.work.client.sandboxed.peek();
      if (!line || turn !== this.turn) return false;
      this.phase.value = "running";
      const fault = await line.call("code.run", { text, page });
      if (turn !== this.turn) return false;
      line.require(() => !fault || isFault(fault));
      this.showPrinted();
      this.phase.value = "ran";
      if (fault) this.blame(fault);
      return !fault;
    } catch (error) {
      if (turn === this.turn) this.end(noticeOf(error));
      return false;
    }
  }

  private begin(): void {
    this.printed = "";
    batch(() => {
      [this.output.value, this.error.value, this.phase.value] = ["", null, "starting"];
    });
  }

  private open(): Sandbox {
    if (this.sandbox) return this.sandbox;
    const sandbox = this.platform.sandbox?.({
      printed: (text) => this.print(text),
      ended: ({ notice }) => this.end(notice),
    });
    if (!sandbox) throw new RuntimeFailure("no_sandbox");
    sandbox.ready.catch(() => {
      if (this.sandbox === sandbox) this.sandbox = undefined;
    });
    this.sandbox = sandbox;
    return sandbox;
  }

  /** Each run has a fresh session, which knows nothing that an earlier one worked out. */
  private lineTo(sandbox: Sandbox): SandboxLine {
    const exchange = async (request: string, attachment?: Uint8Array) => {
      let late = false;
      const waiting = setTimeout(() => {
        late = true;
        this.overdue.value++;
      }, PATIENCE_MS);
      try {
        return await sandbox.exchange(request, attachment);
      } finally {
        clearTimeout(waiting);
        if (late) this.overdue.value--;
      }
    };
    return new SandboxLine(
      { exchange },
      { fault: (fault) => this.blame(fault), garbled: () => this.distrust() },
    );
  }

  /** She ran it on this work and this table. It gets no other without another Run. */
  private watchWork(): () => void {
    const { serial, source, fit } = this.work;
    const given = { serial: serial.peek(), source: source.peek() };
    return effect(() => {
      const isOtherTable = fit.accepted.value.table !== undefined && source.value !== given.source;
      if (serial.value !== given.serial) untracked(() => this.end());
      else if (isOtherTable) {
        const reason = this.ran.peek() === null ? undefined : new RuntimeFailure("code_other_table").notice;
        untracked(() => this.end(reason));
      }
    });
  }

  private blame(fault: Fault): void {
    // A Python that has once filled its memory never gives it back.
    if (fault.notice.key === "code.memory") this.end();
    this.error.value = fault;
  }

  private withdraw(): void {
    this.work.fit.moveBack();
    this.ran.value = null;
  }

  private finish(error: Fault | null): void {
    this.showPrinted();
    [this.error.value, this.phase.value] = [error, "idle"];
  }

  private print(text: string): void {
    this.printed += text;
    this.printing ||= setTimeout(() => this.showPrinted(), PRINT_MS);
  }

  private showPrinted(): void {
    clearTimeout(this.printing);
    this.printing = 0;
    if (this.printed.length > SHOWN_CHARACTERS)
      this.printed = `…\n${this.printed.slice(-SHOWN_CHARACTERS).replace(/^.{0,500}\n/, "")}`;
    this.output.value = this.printed;
  }
}
