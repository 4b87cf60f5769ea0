/** Calls to a sandbox. Its replies are checked as far as the page keeps them, or acts on them. */

import type { Fault, Frame, Notice } from "../generated/messages";
import { type Answered, Line, Refusal } from "./line";
import { type Channel, RuntimeFailure } from "./transport";

const isText = (value: unknown) => typeof value === "string";
const isPlace = (value: unknown) => value === null || Number.isSafeInteger(value);

function isNotice({ key, values }: Notice): boolean {
  return isText(key) && Object.values(values).every(isText);
}

export function isFault({ notice, line, column, calls }: Fault): boolean {
  const areCalls = Array.isArray(calls) && calls.every((call) => isPlace(call.line) && isText(call.function));
  return isNotice(notice) && isPlace(line) && isPlace(column) && areCalls;
}

/** Its step goes into the scene, which a reload must be able to open. */
export function isFrame({ timeline: { step } }: Frame): boolean {
  return Number.isSafeInteger(step) && step >= -1;
}

export interface Troubles {
  /** Her code raised an error during a call. */
  fault(fault: Fault): void;
  /** A reply made no sense. */
  garbled(): void;
}

export class SandboxLine extends Line {
  private readonly waiting = new Set<(reason: RuntimeFailure) => void>();
  private closed = false;

  constructor(
    sandbox: Channel,
    private readonly troubles: Troubles,
  ) {
    super(sandbox);
  }

  /** Calls under way end at once, even if the sandbox is in an endless loop. */
  override close(): void {
    super.close();
    this.closed = true;
    for (const reject of this.waiting) reject(new RuntimeFailure("code_ended"));
  }

  /** Ends the sandbox unless `holds()` says yes. */
  require(holds: () => boolean): void {
    try {
      if (holds()) return;
    } catch {}
    if (!this.closed) this.troubles.garbled();
    throw new RuntimeFailure("code_ended");
  }

  protected override async send(request: object, attachment?: Uint8Array): Promise<Answered> {
    if (this.closed) throw new RuntimeFailure("code_ended");
    try {
      return await new Promise((resolve, reject) => {
        this.waiting.add(reject);
        const forget = () => this.waiting.delete(reject);
        super.send(request, attachment).then(resolve, reject).finally(forget);
      });
    } catch (error) {
      if (error instanceof RuntimeFailure || this.closed) throw new RuntimeFailure("code_ended");
      const { notice, fault } = error as Refusal;
      this.require(() => error instanceof Refusal && isNotice(notice) && (!fault || isFault(fault)));
      if (fault) this.troubles.fault(fault);
      throw error;
    }
  }
}
