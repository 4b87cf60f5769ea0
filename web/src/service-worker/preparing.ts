// Keeps the packs that every visit starts with inflated, beside the offline cache.

import { inflate } from "../engine/pack";
import { PREPARED, STARTING_PACKS, TAR, WASM } from "../engine/pyodide/prepared";

declare const self: ServiceWorkerGlobalScope;

const cacheName = `melonlab-prepared-${self.registration.scope}`;

/** `addresses` are those of all this version's files, which are cached by now. */
export async function prepare(addresses: string[]): Promise<void> {
  const cache = await caches.open(cacheName);
  for (const old of await cache.keys()) {
    if (!addresses.some((address) => address + PREPARED === old.url)) await cache.delete(old);
  }
  for (const name of STARTING_PACKS) {
    const address = addresses.find((file) => file.startsWith(`${self.registration.scope}packs/${name}-`));
    const pack = address && (await caches.match(address, { ignoreVary: true }));
    if (!pack || (await cache.match(address + PREPARED))) continue;
    const headers = { "Content-Type": name === "pyodide" ? WASM : TAR };
    await cache.put(address + PREPARED, new Response(inflate(pack).body, { headers }));
  }
}

/** With no content if there is none, and the page then asks for the pack itself. */
export async function prepared(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName })) ?? new Response(null, { status: 204 });
}
