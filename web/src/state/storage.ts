/**
 * What is kept in the browser, so that a reload loses nothing.
 *
 * A lab's work goes to session storage, of which each tab has its own. A table goes to IndexedDB under a new
 * name and is never changed. So no tab can overwrite another's. In a sandbox there may be no storage at all.
 */

import { clear, createStore, get, keys, set, type UseStore } from "idb-keyval";
import type { Scene } from "../generated/messages";
import { type Fields, fingerprint } from "./links";

/** Every key that MelonLab puts in web storage begins with this. */
export const STORAGE_PREFIX = "melonlab";

export interface Work {
  /** What the lab may have been asked to show for this work to be its own. */
  sources: string[];
  scene: Scene;
  options: Fields;
  /** The name of the scene's table. */
  kept?: string;
}

interface KeptTable {
  name: string;
  saved: Promise<boolean>;
}

let store: UseStore | undefined;
/** By fingerprint, so that this does not hold on to the tables themselves. */
const known = new Map<string, KeptTable>();

export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

async function withTables<Result>(action: (store: UseStore) => Promise<Result>): Promise<Result | undefined> {
  store ??= createStore(STORAGE_PREFIX, "tables");
  return attempt(() => action(store as UseStore))?.catch(() => undefined);
}

export function keepTable(table: string): KeptTable {
  const kept = known.get(fingerprint({ table }));
  if (kept) return kept;
  const name = Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
  const saved = withTables((tables) => set(name, table, tables).then(() => true)).then(Boolean);
  known.set(fingerprint({ table }), { name, saved });
  return { name, saved };
}

export async function keptTable(name: string): Promise<string | undefined> {
  const table = await withTables((tables) => get<string>(name, tables));
  if (table) known.set(fingerprint({ table }), { name, saved: Promise.resolve(true) });
  return table;
}

/** Nothing if this page may not store any. */
export async function countTables(): Promise<number | undefined> {
  return (await withTables(keys))?.length;
}

/** Frames of one site share a tab's storage, so the key says which frame, page and lab it is for. */
export function slotOf(element: HTMLElement): string {
  const frame = Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(window);
  const lab = element.id || [...document.querySelectorAll(element.localName)].indexOf(element);
  return [STORAGE_PREFIX, frame, location.pathname + location.search, lab].join(" ");
}

export function putWork(slot: string, work: Work | null): void {
  attempt(() =>
    work ? sessionStorage.setItem(slot, JSON.stringify(work)) : sessionStorage.removeItem(slot),
  );
}

/** The work left here, if the page was reloaded or returned to. Following a link to it starts afresh. */
export function workLeft(slot: string, source: string): Work | undefined {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const work = attempt(() => JSON.parse(sessionStorage.getItem(slot) ?? "") as Work);
  const returned = visit?.type !== "navigate" || parent !== window; // a frame is not told of a reload
  return returned && work?.sources?.includes(source) ? work : undefined;
}

export async function clearStorage(): Promise<void> {
  known.clear();
  for (const kind of ["sessionStorage", "localStorage"] as const) {
    const ours = attempt(() => Object.keys(window[kind]))?.filter((key) => key.startsWith(STORAGE_PREFIX));
    for (const key of ours ?? []) window[kind].removeItem(key);
  }
  await withTables(clear);
}
