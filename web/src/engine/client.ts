/** One lab's way to Python. While the user's code is in force, most calls go to the sandbox that holds it. */

import { signal } from "@preact/signals";
import type { Calls, Streams } from "../generated/messages";
import { Line } from "./line";
import type { SandboxLine } from "./sandbox-line";
import { RuntimeFailure, type Transport } from "./transport";

export { decode, noticeOf, Refusal } from "./line";

/**
 * The calls, and groups of calls, that no sandbox is trusted with. They write the scene or what is stored, or
 * read a file or a secret, such as the seed of a worksheet. None of them needs the fitted model.
 */
const NEVER_IN_SANDBOX = new Set([
  ...["books", "data", "share", "scene.open", "scene.change", "scene.played_to", "export.describe_model"],
  ...["lessons.contents", "lessons.example", "lessons.holds_table", "lessons.page"],
  ...["own.pages", "exercises.statements", "worksheet", "homework"],
]);
/** The one call of those groups that does need it. */
const ABOUT_THE_FIT = "worksheet.solution";

/** A file stays out of the sandbox too, unless its rows are for the model that is there. */
function holdsOtherFile(name: string, args: { model_file?: string }): boolean {
  if (args.model_file !== undefined) return true;
  return name !== "predict.file" && Object.values(args).some((value: unknown) => value instanceof Uint8Array);
}

/** Only `state/code.ts` runs code, over a line of its own to a sandbox. */
export type Callable = Exclude<keyof Calls, "code.run">;

export class Client {
  readonly sandboxed = signal<SandboxLine | null>(null);
  private readonly shared: Line;

  constructor(readonly transport: Transport) {
    this.shared = new Line(transport);
  }

  /** Whether a call failed only because there was no Python to answer it. */
  isInterruption(error: unknown): boolean {
    if (!(error instanceof RuntimeFailure)) return false;
    const isOver = ["runtime.crashed", "runtime.code_ended"].includes(error.notice.key);
    return isOver || this.transport.state.peek().phase !== "ready";
  }

  /** The sandbox that would answer this call now, if any. */
  sandboxFor(name: string, args: object): SandboxLine | null {
    if (name === ABOUT_THE_FIT) return this.sandboxed.peek();
    const isKeptOut = NEVER_IN_SANDBOX.has(name) || NEVER_IN_SANDBOX.has(name.split(".")[0]);
    return isKeptOut || holdsOtherFile(name, args) ? null : this.sandboxed.peek();
  }

  async call<Name extends Callable>(name: Name, args: Calls[Name]["args"]) {
    const line = this.sandboxed.peek();
    if (line && name === "lessons.page") {
      const numbers = line.call("lessons.measured", args as Calls["lessons.measured"]["args"]);
      return this.shared.call(name, { ...args, measured: await numbers.then(String).catch(() => "") });
    }
    return (this.sandboxFor(name, args) ?? this.shared).call(name, args);
  }

  /** Yields the latest value of each slice. Leaving the loop cancels the work. */
  stream<Name extends keyof Streams>(name: Name, args: Streams[Name]["args"]) {
    return (this.sandboxFor(name, args) ?? this.shared).stream(name, args);
  }

  close(): void {
    this.shared.close();
  }
}
