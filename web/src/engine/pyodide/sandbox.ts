// The page's end of a sandbox; sandboxed.ts is the other. Comlink is not used here, since it would let the far
// end call any function that it can reach from the ones it is given.

import type { Sandbox, SandboxListener } from "../sandbox";
import { type Reply, RuntimeFailure } from "../transport";
import { download } from "./download";
import { wallIn } from "./walls";

/** Of output during one call. */
const MOST = { writes: 50_000, characters: 4_000_000 };
const LONGEST_REPLY = 2 ** 26;

interface Waiting<Value> {
  resolve(value: Value): void;
  reject(reason: RuntimeFailure): void;
}

export class WalledPython implements Sandbox {
  readonly ready: Promise<void>;
  private readonly port: MessagePort;
  private readonly calls: Waiting<Reply>[] = [];
  /** Until it is ready no code has run, and so it may ask for packs. */
  private starting?: Waiting<void>;
  private failure?: RuntimeFailure;
  private output = { writes: 0, characters: 0 };
  private removeFrame = () => {};

  constructor(private readonly listener: SandboxListener) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    port1.onmessage = ({ data }) => (this.starting ? this.hearStart(data) : this.hear(data));
    port1.onmessageerror = () => this.fail(new RuntimeFailure("code_garbled"));
    this.ready = new Promise((resolve, reject) => {
      this.starting = { resolve, reject };
      const lost = () => this.fail(new RuntimeFailure(this.starting ? "no_sandbox" : "code_crashed"));
      this.removeFrame = wallIn(port2, lost);
    });
  }

  async exchange(request: string, attachment?: Uint8Array): Promise<Reply> {
    await this.ready;
    if (this.failure) throw this.failure;
    this.port.postMessage({ request, attachment });
    return new Promise((resolve, reject) => this.calls.push({ resolve, reject }));
  }

  close(reason: RuntimeFailure): void {
    this.failure ??= reason;
    this.port.onmessage = null;
    this.port.close();
    this.removeFrame();
    this.starting?.reject(reason);
    for (const call of this.calls.splice(0)) call.reject(reason);
  }

  private fail(reason: RuntimeFailure): void {
    if (this.failure) return;
    this.close(reason);
    if (!this.starting) this.listener.ended(reason);
  }

  private hearStart({ pack, unwalled, failed }: { pack?: string; unwalled?: true; failed?: string }): void {
    if (pack) {
      const hand = (bytes: Uint8Array) => this.port.postMessage({ pack, bytes });
      download(pack).then(hand, (failure) => this.fail(failure));
    } else if (unwalled) this.fail(new RuntimeFailure("no_sandbox"));
    else if (failed) this.fail(new RuntimeFailure("start", { detail: failed }));
    else {
      this.starting?.resolve();
      this.starting = undefined;
    }
  }

  /** Either printed text, or the reply to the oldest call. */
  private hear(message: Partial<Reply> | string | null): void {
    if (typeof message === "string") {
      this.output.writes++;
      this.output.characters += message.length;
      this.listener.printed(message);
      if (this.output.writes > MOST.writes || this.output.characters > MOST.characters)
        this.fail(new RuntimeFailure("code_flood"));
      return;
    }
    const { text, buffer } = message ?? {};
    const isReply = typeof text === "string" && text.length <= LONGEST_REPLY && buffer instanceof ArrayBuffer;
    const call = isReply && this.calls.shift();
    this.output = { writes: 0, characters: 0 };
    if (call) call.resolve({ text, buffer });
    else this.fail(new RuntimeFailure("code_garbled"));
  }
}
