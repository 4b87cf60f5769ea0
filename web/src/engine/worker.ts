// The worker: answers the page's requests in order, one at a time.

import { expose, transfer } from "comlink";
import { type Download, Python, type Reply } from "./python";

let python: Python;
let queue: Promise<unknown> = Promise.resolve();

const api = {
  async start(download: Download): Promise<void> {
    python = await Python.start(download);
    Object.assign(globalThis, { python }); // for the browser's console, and the tests that run in Pyodide
  },

  async exchange(request: string, attachment?: Uint8Array): Promise<Reply> {
    // A request may wait for a download, and those after it must not overtake it.
    const turn = queue.then(() => python.exchange(request, attachment));
    queue = turn.catch((error) => error.pyodide_fatal_error && reportError(error));
    const reply = await turn;
    return transfer(reply, [reply.buffer]);
  },
};

export type WorkerApi = typeof api;
expose(api);
