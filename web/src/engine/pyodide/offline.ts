// The two ways to work with no network: the single file, and the site's own cache.

import page from "../../../index.html";
import icon from "../../../public/icon.svg";
import { dataUrl, text, unpack } from "../pack";
import { download, home } from "./download";
import { PREPARED, TAR, WASM } from "./prepared";
import { singleFile } from "./single-file";

/** Null, at once or in the end, if the offline cache does not have it. */
export type Prepared<Pack> = Promise<Pack | null> | null;

const SERVICE_WORKER = "service-worker.js";

export async function offlineCopy(sceneJson: string | null): Promise<Blob> {
  const embed = async (name: string) => [name, await dataUrl(await download(name), "application/gzip")];
  const packs = Object.fromEntries(await Promise.all(Object.keys(PACKS).map(embed)));
  const licences = text((await unpack(await download("licences"))).get("text"));
  const script = `(${MELONLAB_SCRIPT})();\n`;
  return new Blob([singleFile({ page, icon, script, packs, licences, sceneJson })], { type: "text/html" });
}

/** Cache the site, if this page is the site. An embed never installs anything on its host's visitors. */
export function keepSiteOffline(): void {
  const isSite = self === top && home?.href === new URL(".", location.href).href;
  if (!isSite || !document.querySelector("melon-lab[site]") || !isSecureContext) return;
  // Where it is refused, as in some private windows, the site only lacks its offline cache.
  navigator.serviceWorker?.register(SERVICE_WORKER).catch(() => {});
}

/** Whether the site's own service worker answers this page's requests. */
function isServed(): boolean {
  try {
    return navigator.serviceWorker.controller?.scriptURL === home + SERVICE_WORKER;
  } catch {
    return false; // some pages may not even ask
  }
}

/** A browser keeps the machine code of a wasm file that is compiled from a response, so this is quick. */
export function preparedInterpreter(): Prepared<WebAssembly.Module> {
  return prepared("pyodide", WASM, (response) => WebAssembly.compileStreaming(response));
}

export function preparedArchive(name: string): Prepared<ArrayBuffer> {
  return prepared(name, TAR, (response) => response.arrayBuffer()); // WebKit's worker cannot read a Blob
}

function prepared<Pack>(
  name: string,
  type: string,
  read: (found: Response) => Promise<Pack>,
): Prepared<Pack> {
  if (!isServed()) return null;
  const receive = async (found: Response) => {
    if (found.headers.get("Content-Type") === type) return read(found);
    await found.body?.cancel(); // an earlier version's service worker passes the request on to the host
    return null;
  };
  return fetch(home + PACKS[name].file + PREPARED)
    .then(receive)
    .catch(() => null);
}
