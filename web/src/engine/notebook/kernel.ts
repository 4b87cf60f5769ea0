/** A notebook's kernel as a lab's Python. */

import { signal } from "@preact/signals";
import { type Reply, RuntimeFailure, type Transport, type TransportState } from "../transport";
import type { Comm } from "./comm";

/** A slice of work takes far less, so a kernel that is silent for this long is running a cell. */
const PATIENCE_MS = 2000;

export class Kernel implements Transport {
  readonly state = signal<TransportState>({ phase: "ready" });
  /** A restarted kernel has no widgets, so none ever takes over. */
  readonly generation = signal(0);
  readonly occupied = signal(false);

  private readonly unanswered = new Set<(failure: RuntimeFailure) => void>();
  private failure?: RuntimeFailure;
  private patience = 0;

  constructor(private readonly comm: Comm) {}

  start(): void {}

  /** Only the notebook's own button can interrupt its kernel. */
  interrupt(): void {}

  exchange(text: string, attachment?: Uint8Array): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.unanswered.add(reject);
      if (this.unanswered.size === 1) this.listen();
      void this.comm.ask("request", { text }, attachment).then((reply) => {
        this.unanswered.delete(reject);
        this.listen();
        resolve(reply);
      });
    });
  }

  /** The kernel was restarted or shut down. */
  lose(): void {
    this.failure = new RuntimeFailure("kernel_gone");
    this.state.value = { phase: "failed", reason: this.failure.notice };
    for (const reject of this.unanswered) reject(this.failure);
    this.unanswered.clear();
    this.listen();
  }

  private listen(): void {
    clearTimeout(this.patience);
    this.occupied.value = false;
    if (this.unanswered.size > 0) this.patience = setTimeout(() => (this.occupied.value = true), PATIENCE_MS);
  }
}
