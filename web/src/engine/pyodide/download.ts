// Gets packs from beside melonlab.js, or from inside the single file. The page does this for the worker,
// which has no origin of its own and so can use neither the host nor the offline cache.

import catalogues from "../../generated/words.json";
import type { Bytes } from "../pack";
import { RuntimeFailure } from "../transport";

const PATIENCE_MS = 30_000;

// A module has no currentScript, and a classic script may not mention import.meta. The stack serves both.
const scriptAddress =
  (document.currentScript as HTMLScriptElement | null)?.src ??
  new Error().stack?.match(/\b(?:https?|file):\/\/\S+?(?=:\d+:\d+)/)?.[0];

/** The folder that melonlab.js came from. Null in the single file. */
export const home = scriptAddress ? new URL(".", scriptAddress) : null;

const downloads = new Map<string, Promise<Bytes>>();

/** Each pack is fetched once and kept, so that a crashed worker can be replaced with no network. */
export function download(name: string, onBytes: (count: number) => void = () => {}): Promise<Bytes> {
  // Python's wording is the page's own, and is not worth downloading twice.
  if (name === "words") return Promise.resolve(new TextEncoder().encode(JSON.stringify(catalogues)));
  let pack = downloads.get(name);
  if (!pack) {
    pack = receive(name, onBytes).catch((error) => {
      downloads.delete(name);
      throw error instanceof RuntimeFailure ? error : new RuntimeFailure(likelyCause());
    });
    downloads.set(name, pack);
  }
  return pack;
}

async function receive(name: string, onBytes: (count: number) => void): Promise<Bytes> {
  const { file, size } = PACKS[name];
  const address = home ? new URL(file, home) : await embedded(name);
  const stalled = new AbortController();
  let watchdog = setTimeout(() => stalled.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, { signal: stalled.signal });
    if (!response.ok || !response.body) {
      throw new RuntimeFailure("missing", { file, status: String(response.status) });
    }
    const pack = new Uint8Array(size);
    const reader = response.body.getReader();
    let received = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      pack.set(chunk.value, received);
      received += chunk.value.length;
      onBytes(received);
      clearTimeout(watchdog);
      watchdog = setTimeout(() => stalled.abort(), PATIENCE_MS);
    }
    if (received !== size) throw new RuntimeFailure("interrupted");
    return pack;
  } finally {
    clearTimeout(watchdog);
  }
}

/** The single file holds its packs after its script, so that the page is drawn before they are parsed. */
async function embedded(name: string): Promise<string> {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  const address = document.querySelector(`script[data-pack="${name}"]`)?.textContent;
  if (!address) throw new RuntimeFailure("incomplete_file");
  return address;
}

/** A browser does not say why a request failed, so go by the circumstances. */
function likelyCause(): string {
  if (!home) return "incomplete_file";
  if (home.protocol === "file:") return "needs_server";
  return home.origin !== self.origin && navigator.onLine ? "cross_origin" : "interrupted";
}
