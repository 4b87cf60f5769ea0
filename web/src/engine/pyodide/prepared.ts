// What the page and the service worker agree on: a later visit finds its first packs inflated already.

export const ARCHIVES = ["core", "melonlab"];
export const STARTING_PACKS = ["pyodide", ...ARCHIVES];
/** Added to a pack's address. Only the service worker answers to it. */
export const PREPARED = "?prepared";
export const WASM = "application/wasm";
export const TAR = "application/x-tar";
