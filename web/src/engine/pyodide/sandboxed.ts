// The worker's work when it is a sandbox. The limits here catch accidents; the walls are in walls.ts.

import type { Bytes } from "../pack";
import { Python } from "./python";

const MOST_MEMORY = 2 ** 30;
const WASM_PAGE = 2 ** 16;

export async function serveSandbox(port: MessagePort): Promise<void> {
  if (!(await isWalledIn())) return port.postMessage({ unwalled: true });
  limitMemory();
  try {
    const python = await Python.start(downloadThrough(port), { whole: true });
    answerCalls(port, python);
    port.postMessage({});
  } catch (error) {
    port.postMessage({ failed: String(error) });
  }
}

/** A browser that did not pass the policy on to the worker would allow this request, which goes nowhere. */
async function isWalledIn(): Promise<boolean> {
  const refused = await fetch("data:,is-the-sandbox-closed").then(
    () => false,
    () => true,
  );
  return refused && self.origin === "null";
}

/** Python then raises MemoryError, long before the browser would close the tab. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + Number(pages) * WASM_PAGE > MOST_MEMORY) throw new RangeError("No memory");
    return grow.call(this, pages);
  };
}

function downloadThrough(port: MessagePort): (pack: string) => Promise<Bytes> {
  const waiting = new Map<string, (bytes: Bytes) => void>();
  port.onmessage = ({ data }) => waiting.get(data.pack)?.(data.bytes);
  return (pack) =>
    new Promise((resolve) => {
      waiting.set(pack, resolve);
      port.postMessage({ pack });
    });
}

function answerCalls(port: MessagePort, python: Python): void {
  const { pyodide } = python;
  const decoder = new TextDecoder();
  // Each line goes at once, since no timer fires while her code runs.
  const write = (bytes: Uint8Array) => {
    port.postMessage(decoder.decode(bytes, { stream: true }));
    return bytes.length;
  };
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  pyodide.setStdin({ stdin: () => null });
  pyodide.runPython("become_sandbox()");
  port.onmessage = async ({ data }) => {
    try {
      const reply = await python.exchange(data.request, data.attachment);
      port.postMessage(reply, [reply.buffer]);
    } catch (error) {
      reportError(error); // which ends the sandbox
    }
  };
}
