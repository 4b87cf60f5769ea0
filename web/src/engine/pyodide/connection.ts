// One worker, from its start to its end. Comlink's calls would hang if it died; these are rejected.

import { proxy, transfer, wrap } from "comlink";
import { type Reply, RuntimeFailure } from "../transport";
import type { Download } from "./python";
import type { WorkerApi } from "./worker";

// Of all kinds of address, only `data:` starts a worker on every host, from file:// and in a sandboxed iframe.
// Without a name of its own, the script would put that whole address in every stack trace.
export const WORKER_ADDRESS = `data:text/javascript,${encodeURIComponent(`${WORKER_SOURCE}//# sourceURL=melonlab-worker.js`)}`;

export class Connection {
  private readonly worker = new Worker(WORKER_ADDRESS, { type: "module" });
  private readonly remote = wrap<WorkerApi>(this.worker);
  private readonly waiting = new Set<(failure: RuntimeFailure) => void>();
  /** An error loses its fields on the way through the worker, so the page's own is kept here. */
  private failedDownload: RuntimeFailure | null = null;

  constructor(onCrash: (failure: RuntimeFailure) => void) {
    this.worker.onerror = (event) => {
      event.preventDefault();
      // A worker that was refused, as by a Content-Security-Policy, has no message.
      const failure = new RuntimeFailure(event.message ? "crashed" : "blocked");
      this.close(failure);
      onCrash(failure);
    };
  }

  start(download: Download): Promise<void> {
    const watched = (pack: string) =>
      download(pack).then(
        (bytes) => (bytes instanceof ArrayBuffer ? transfer(bytes, [bytes]) : bytes),
        (failure) => {
          this.failedDownload = failure;
          throw failure;
        },
      );
    return this.guard(this.remote.start(proxy(watched)));
  }

  /** Before it asks for the interpreter's pack, the worker waits to hear whether the page has it compiled. */
  offer(compiled: WebAssembly.Module | null): void {
    try {
      this.worker.postMessage({ compiled }); // not by Comlink, whose ports take no module to another origin
    } catch {}
    // If a browser refuses the module, on either side, this is the first that the worker hears.
    this.worker.postMessage({ compiled: null });
  }

  exchange(request: string, attachment?: Uint8Array): Promise<Reply> {
    return this.guard(this.remote.exchange(request, attachment));
  }

  close(failure: RuntimeFailure): void {
    this.worker.onerror = null;
    this.worker.terminate();
    for (const reject of this.waiting) reject(failure);
  }

  private guard<T>(call: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      call
        .then(resolve, (error) =>
          reject(error.message === this.failedDownload?.message ? this.failedDownload : error),
        )
        .finally(() => this.waiting.delete(reject));
    });
  }
}
