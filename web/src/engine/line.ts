/** Typed calls to one session in one Python. The wire format is described in lab/bridge.py. */

import type { Calls, Fault, Notice, Streams } from "../generated/messages";
import { type Channel, RuntimeFailure } from "./transport";

/** Python refused or failed, and said why. */
export class Refusal extends Error {
  constructor(
    readonly notice: Notice,
    readonly fault?: Fault,
  ) {
    super(notice.key);
  }
}

export function noticeOf(error: unknown): Notice {
  if (error instanceof Refusal || error instanceof RuntimeFailure) return error.notice;
  return { key: "error.internal", values: { cause: String(error) } };
}

export interface Answered {
  value?: unknown;
  job?: number;
  /** A stream broke off for want of a module, which has now been downloaded. */
  again?: true;
  error?: Notice;
  fault?: Fault;
  trace?: string;
}

const ARRAYS = { float64: Float64Array, float32: Float32Array, int32: Int32Array, uint8: Uint8Array };

export function decode(text: string, buffer: ArrayBuffer): unknown {
  // A walk of our own is several times faster than JSON.parse with a reviver.
  const revive = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    const fields = value as Record<string, unknown>;
    if (Array.isArray(fields.$array)) {
      const [type, offset, length] = fields.$array as [keyof typeof ARRAYS, number, number];
      return new ARRAYS[type](buffer, offset, length);
    }
    for (const key of Object.keys(fields)) fields[key] = revive(fields[key]);
    return value;
  };
  return revive(JSON.parse(text));
}

let lines = 0;

export class Line {
  private readonly lab = ++lines;

  constructor(private readonly channel: Channel) {}

  async call<Name extends keyof Calls>(
    name: Name,
    args: Calls[Name]["args"],
  ): Promise<Calls[Name]["result"]> {
    return (await this.begin(name, args)).value as Calls[Name]["result"];
  }

  /** Yields the latest value of each slice. Leaving the loop cancels the work. */
  async *stream<Name extends keyof Streams>(
    name: Name,
    args: Streams[Name]["args"],
  ): AsyncGenerator<Streams[Name]["result"]> {
    let reply = await this.begin(name, args);
    try {
      for (;;) {
        if ("value" in reply) yield reply.value as Streams[Name]["result"];
        if (reply.job === undefined) return;
        reply = await this.send({ job: reply.job });
        if (reply.again) reply = await this.begin(name, args);
      }
    } finally {
      if (reply.job !== undefined) this.tell({ cancel: reply.job });
    }
  }

  close(): void {
    this.tell({ close: true });
  }

  private begin(call: string, args: object): Promise<Answered> {
    const [attached, bytes] = Object.entries(args).find(([, value]) => value instanceof Uint8Array) ?? [];
    return this.send({ call, args: attached ? { ...args, [attached]: null } : args, attached }, bytes);
  }

  private tell(request: object): void {
    this.send(request).catch(() => {}); // a dead Python has let go of everything already
  }

  protected async send(request: object, attachment?: Uint8Array): Promise<Answered> {
    const { text, buffer } = await this.channel.exchange(
      JSON.stringify({ lab: this.lab, ...request }),
      attachment,
    );
    const reply = decode(text, buffer) as Answered;
    if (reply.trace) console.error(reply.trace);
    if (reply.error) throw new Refusal(reply.error, reply.fault);
    return reply;
  }
}
