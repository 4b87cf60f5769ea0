// The frame that holds a sandbox's worker. The browser keeps these walls, whatever runs inside them.

import { RuntimeFailure } from "../transport";
import { WORKER_ADDRESS } from "./connection";

/** No address may be reached. A worker from `data:` inherits this, and so does any worker that it starts. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src data:";
/** A frame whose script is forbidden by the host's own policy says nothing at all. */
const SILENCE_MS = 4000;

// The worker's global `postMessage` is never ours, and a flood of it would keep the frame's thread busy.
const SCRIPT = `onmessage = ({ source, data, ports: [news, port] }) => {
  if (source !== parent) return;
  onmessage = null;
  news.postMessage("alive");
  try {
    const worker = new Worker(data, { type: "module" });
    worker.onerror = worker.onmessage = (event) => {
      event.preventDefault();
      worker.terminate();
      news.postMessage("ended");
    };
    worker.postMessage(null, [port]);
  } catch {
    news.postMessage("ended");
  }
}`;
const PAGE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${SCRIPT}</script>`;

/** Starts a worker behind the walls, and gives it `port`. Returns the way to end it. */
export function wallIn(port: MessagePort, onEnd: () => void): () => void {
  const frame = document.createElement("iframe");
  // Without "allow-same-origin" it has an origin of its own, and so neither our storage nor the page.
  frame.setAttribute("sandbox", "allow-scripts");
  try {
    frame.srcdoc = PAGE;
  } catch {
    throw new RuntimeFailure("no_sandbox"); // the host requires Trusted Types
  }
  const news = new MessageChannel();
  let silence = 0;
  news.port1.onmessage = ({ data }) => (data === "alive" ? clearTimeout(silence) : onEnd());
  frame.onload = () => {
    frame.onload = onEnd; // it was moved, and the worker is gone
    frame.contentWindow?.postMessage(WORKER_ADDRESS, "*", [news.port2, port]);
    silence = setTimeout(onEnd, SILENCE_MS);
  };
  // In a shadow root it is not among the host's frames. Outside the body, it outlasts a host's redrawing.
  const holder = document.createElement("div");
  holder.style.display = "none";
  holder.attachShadow({ mode: "closed" }).append(frame);
  document.documentElement.append(holder);
  return () => {
    clearTimeout(silence);
    news.port1.close();
    holder.remove();
  };
}
