/** Where a lab's model is fitted: in the shared Python or in a sandbox. The shared one always settles the scene. */

import { batch, signal } from "@preact/signals";
import type { Client } from "../engine/client";
import type { SandboxLine } from "../engine/sandbox-line";
import type { Advance, Scene } from "../generated/messages";

export class Venue {
  /** Which run of the user's code is in force, counted from 1. It is 0 while none is. */
  readonly codeRun = signal(0);
  /** The Python that is to fit the accepted scene has not been given it yet. */
  behind = false;

  private next?: { line: SandboxLine; arrived: () => void };
  private runs = 0;
  private tableHandedOver = false;

  constructor(private readonly client: Client) {}

  get sandbox(): SandboxLine | null {
    return this.client.sandboxed.peek();
  }

  /** Resolves at `arrive`, or when the move is called off. */
  setOutFor(line: SandboxLine): Promise<void> {
    this.closeLines();
    this.behind = true;
    return new Promise((arrived) => (this.next = { line, arrived }));
  }

  /** Says whether calls go to another sandbox now. The scene must follow at once, ahead of any panel's call. */
  arrive(): boolean {
    const { next } = this;
    [this.behind, this.next] = [false, undefined];
    if (!next) return false;
    this.tableHandedOver = false;
    this.settleOn(next.line, ++this.runs);
    next.arrived();
    return true;
  }

  /** Back to the shared Python. Says whether the lab was anywhere else. */
  leave(): boolean {
    this.closeLines();
    if (!this.sandbox) return false;
    this.behind = true;
    this.settleOn(null, 0);
    return true;
  }

  /** What is put aside `elsewhere` is about her other tables, and a checkpoint is of a fit without this code. */
  follow({ table, aside, checkpoint: _, ...rest }: Scene, halted: boolean): Promise<Advance> {
    const scene = { ...rest, aside: { ...aside, elsewhere: {} } }; // Compare needs her choices for other models
    const draft = this.tableHandedOver ? scene : { ...scene, table };
    this.tableHandedOver ||= table !== undefined;
    return this.client.call("code.follow", { draft, halted });
  }

  private settleOn(line: SandboxLine | null, run: number): void {
    batch(() => {
      [this.client.sandboxed.value, this.codeRun.value] = [line, run];
    });
  }

  private closeLines(): void {
    this.sandbox?.close();
    this.next?.line.close();
    this.next?.arrived();
    this.next = undefined;
  }
}
