// Keeps the site working offline.
//
// Versions cannot mix: melonlab.js names its packs by their contents, and a version's files are cached all
// together or not at all. Nor can they go stale: while there is a network, the script is checked against it.

import { PrecacheController, type PrecacheEntry } from "workbox-precaching";
import { PREPARED } from "../engine/pyodide/prepared";
import { prepare, prepared } from "./preparing";

declare const self: ServiceWorkerGlobalScope;
declare const FILES: PrecacheEntry[];

const PATIENCE_MS = 3000; // on bad Wi-Fi the cached version is better than a wait

const precache = new PrecacheController();
precache.addToCacheList(FILES);

self.addEventListener("install", (event) => event.waitUntil(install(event)));
self.addEventListener("activate", (event) =>
  event.waitUntil(precache.activate(event).then(() => self.clients.claim())),
);
self.addEventListener("fetch", (event) => {
  const { origin, pathname, search } = new URL(event.request.url);
  const file = origin + pathname.replace(/\/$/, "/index.html");
  if (event.request.method !== "GET") return;
  if (search === PREPARED) event.respondWith(prepared(event.request));
  else if (file.startsWith(`${self.registration.scope}packs/`)) event.respondWith(cacheFirst(event.request));
  else if (precache.getCacheKeyForURL(file)) event.respondWith(networkFirst(event.request, file));
});

async function install(event: ExtendableEvent): Promise<void> {
  await precache.install(event);
  await prepare(precache.getCachedURLs()).catch(() => {}); // with no room for it, visits are only slower
  // Taking over deletes the old packs, which another open tab may still need.
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter((tab) => tab.url.startsWith(self.registration.scope)).length <= 1) await self.skipWaiting();
}

async function cacheFirst(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

async function networkFirst(request: Request, file: string): Promise<Response> {
  const fresh = fetch(new Request(request, { cache: "no-cache" }));
  const tooLate = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([fresh.catch(() => null), tooLate]);
  if (response && response.status < 400 && !(await isUnchanged(response, file))) return response;
  return (await precache.matchPrecache(file)) ?? fresh;
}

/** The cached script is then the better one, since the browser keeps its compiled code with it. */
async function isUnchanged(response: Response, file: string): Promise<boolean> {
  const integrity = precache.getIntegrityForCacheKey(precache.getCacheKeyForURL(file) ?? "");
  if (!integrity) return false;
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  return integrity === `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}
