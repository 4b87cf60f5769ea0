// Python in a worker: its start, its progress, and its replacement after a crash.

import { signal } from "@preact/signals";
import { type Bytes, compile } from "../pack";
import { type Reply, RuntimeFailure, type Transport, type TransportState } from "../transport";
import { Connection } from "./connection";
import { download } from "./download";
import { type Prepared, preparedArchive, preparedInterpreter } from "./offline";
import { ARCHIVES, STARTING_PACKS } from "./prepared";

const DOWNLOAD_SHARE = 0.9; // of the progress bar; the rest is Python starting
const MOST_RESTARTS = 2; // a scene that crashes every worker must not do so for ever
const RESTART_MEMORY_MS = 10 * 60_000;
const HEAD_START_MS = 250;

export class Runtime implements Transport {
  readonly state = signal<TransportState>({ phase: "loading", share: 0 });
  readonly generation = signal(0);

  private noteHandedOver = () => {};
  private readonly handedOver = new Promise<void>((resolve) => (this.noteHandedOver = resolve));
  private readonly received = new Map<string, number>();
  private connection?: Promise<Connection>;
  private crashTimes: number[] = [];

  start(): void {
    if (!this.connection) this.launch();
  }

  async exchange(request: string, attachment?: Uint8Array): Promise<Reply> {
    return (await (this.connection ?? this.launch())).exchange(request, attachment);
  }

  /** Packs that did arrive are not fetched twice. */
  retry(): void {
    if (this.state.peek().phase !== "failed") return;
    this.crashTimes = [];
    this.replace();
  }

  interrupt(): void {
    if (this.state.peek().phase !== "ready") return;
    void this.connection?.then((old) => old.close(new RuntimeFailure("stopped")));
    this.replace();
  }

  /**
   * Resolves once a starting worker has its packs, or soon anyway. It gets them through the page's thread, so a
   * first drawing that waits for this runs beside Python's start instead of holding it up.
   */
  headStart(): Promise<unknown> {
    return Promise.race([this.handedOver, new Promise((resolve) => setTimeout(resolve, HEAD_START_MS))]);
  }

  private launch(): Promise<Connection> {
    this.connection = this.connect();
    this.connection.then(() => (this.state.value = { phase: "ready" }), this.fail);
    return this.connection;
  }

  private replace(): void {
    this.state.value = { phase: "loading", share: 0 };
    this.launch();
    this.generation.value++;
  }

  private fail = (failure: RuntimeFailure): void => {
    this.state.value = { phase: "failed", reason: failure.notice };
  };

  private async connect(): Promise<Connection> {
    let started = false;
    let fresh: Connection | undefined;
    try {
      fresh = new Connection((failure) => started && this.recover(failure));
      await this.supply(fresh);
      started = true;
      return fresh;
    } catch (error) {
      const failure = startFailure(error);
      fresh?.close(failure);
      throw failure;
    }
  }

  /** Starts the worker on the packs that the offline cache has prepared, or else on downloads. */
  private async supply(worker: Connection): Promise<void> {
    const interpreter = this.obtain("pyodide", preparedInterpreter());
    // The page compiles it while the worker opens the archives. If that fails, the worker tries, and says why.
    const compiled = interpreter
      .then((pack) => (pack instanceof WebAssembly.Module ? pack : compile(pack)))
      .catch(() => null);
    const offered = compiled.then((module) => worker.offer(module));
    const archives = new Map(ARCHIVES.map((name) => [name, this.obtain(name, preparedArchive(name))]));
    const handOver = (name: string) => {
      // The time-out lets the packs be posted first.
      if (name === "core") void offered.then(() => setTimeout(this.noteHandedOver));
      return archives.get(name) ?? download(name);
    };
    await Promise.all([interpreter, ...archives.values(), worker.start(handOver)]);
  }

  private async obtain<Ready>(name: string, prepared: Prepared<Ready>): Promise<Ready | Bytes> {
    const ready = prepared && (await prepared);
    if (ready) this.showProgress(name, PACKS[name].size);
    return ready ?? download(name, (count) => this.showProgress(name, count));
  }

  private recover(failure: RuntimeFailure): void {
    const now = Date.now();
    this.crashTimes = [...this.crashTimes.filter((time) => now - time < RESTART_MEMORY_MS), now];
    if (this.crashTimes.length <= MOST_RESTARTS) {
      this.replace();
    } else {
      this.connection = Promise.reject(failure);
      this.connection.catch(this.fail);
    }
  }

  private showProgress(pack: string, count: number): void {
    this.received.set(pack, count);
    const sum = (size: (name: string) => number) => STARTING_PACKS.reduce((all, name) => all + size(name), 0);
    const share = sum((name) => this.received.get(name) ?? 0) / sum((name) => PACKS[name].size);
    if (this.state.peek().phase === "loading")
      this.state.value = { phase: "loading", share: DOWNLOAD_SHARE * share };
  }
}

function startFailure(error: unknown): RuntimeFailure {
  if (error instanceof RuntimeFailure) return error;
  const { name, message } = error as Error;
  return name === "CompileError"
    ? new RuntimeFailure("old_browser")
    : new RuntimeFailure("start", { detail: message });
}
