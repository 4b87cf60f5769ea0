/** How a lab reaches a `Bridge` in Python, wherever that runs. lab/bridge.py describes what crosses over. */

import type { ReadonlySignal } from "@preact/signals";
import type { Notice } from "../generated/messages";

export type TransportState =
  { phase: "loading"; share: number } | { phase: "ready" } | { phase: "failed"; reason: Notice };

export interface Reply {
  text: string;
  buffer: ArrayBuffer;
}

export interface Channel {
  /** Answers come in the order asked. Rejects with a RuntimeFailure if Python cannot start, or dies. */
  exchange(request: string, attachment?: Uint8Array): Promise<Reply>;
}

export interface Transport extends Channel {
  readonly state: ReadonlySignal<TransportState>;
  /** Rises whenever a fresh Python, which knows nothing of earlier calls, takes over. */
  readonly generation: ReadonlySignal<number>;
  /** Python has other work too, and has not answered for a while. */
  readonly occupied?: ReadonlySignal<boolean>;
  /** Each lab that uses it calls this. */
  start(): void;
  /** Try again after a failure, if that can help. */
  retry?(): void;
  /** End a call that cannot pause, such as the reading of a file. */
  interrupt(): void;
}

/** The runtime could not do something. `notice` tells the user why, and what to do. */
export class RuntimeFailure extends Error {
  readonly notice: Notice;

  constructor(code: string, values: Record<string, string> = {}) {
    super([code, ...Object.values(values)].join(": "));
    this.notice = { key: `runtime.${code}`, values };
  }
}
