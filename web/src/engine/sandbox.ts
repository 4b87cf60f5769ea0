/** A Python of one lab's own, which may run anyone's code. Nothing that it says is trusted. */

import type { Channel, RuntimeFailure } from "./transport";

export interface Sandbox extends Channel {
  /** Rejects with the reason if it cannot be made safely. */
  readonly ready: Promise<void>;
  /** End it at once, whatever it is doing. Calls under way are rejected. */
  close(reason: RuntimeFailure): void;
}

export interface SandboxListener {
  printed(text: string): void;
  /** It has crashed, or met a limit. */
  ended(reason: RuntimeFailure): void;
}
