// The worker: answers the page's requests in order, one at a time.

import { expose, transfer } from "comlink";
import type { Reply } from "../transport";
import { type Download, Python } from "./python";
import { serveSandbox } from "./sandboxed";

let python: Python;
let queue: Promise<unknown> = Promise.resolve();

/** The interpreter, if the page had it compiled and the browser lets it cross. */
const offered = new Promise<WebAssembly.Module | null>((resolve) => {
  addEventListener("message", ({ data }) => data?.compiled !== undefined && resolve(data.compiled));
});

const api = {
  async start(download: Download): Promise<void> {
    python = await Python.start(download, { offered });
    Object.assign(globalThis, { python }); // for the browser's console, and the tests that run in Pyodide
  },

  async exchange(request: string, attachment?: Uint8Array): Promise<Reply> {
    // A request may wait for a download, and those after it must not overtake it.
    const turn = queue.then(() => python.exchange(request, attachment)).catch(dieIfFatal);
    queue = turn.catch(() => {});
    const reply = await turn;
    return transfer(reply, [reply.buffer]);
  },
};

/** Python cannot go on after a fatal error. The page hears of it as a crash, and replaces this worker. */
function dieIfFatal(error: Error): Promise<never> {
  if (!("pyodide_fatal_error" in error)) throw error;
  reportError(error);
  return new Promise(() => {});
}

export type WorkerApi = typeof api;
expose(api);
// A sandbox's frame hands over a port and nothing else, which Comlink ignores.
addEventListener("message", ({ data, ports }) => data === null && serveSandbox(ports[0]), { once: true });
