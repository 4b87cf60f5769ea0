/** The platform of the site, of embeds and of the single file. All labs of a page share its one Python. */

import { effect } from "@preact/signals";
import type { Platform } from "../platform";
import { download, home } from "./download";
import { keepSiteOffline, offlineCopy } from "./offline";
import { Runtime } from "./runtime";
import { WalledPython } from "./sandbox";

const SETTLING_MS = 1000; // the first fit goes before the downloads that fill the offline cache

const runtime = new Runtime();
effect(() => {
  if (runtime.state.value.phase === "ready") setTimeout(keepSiteOffline, SETTLING_MS);
});

export const pyodide: Platform = {
  transport: runtime,
  pack: download,
  home,
  offlineCopy,
  sandbox: (listener) => new WalledPython(listener),
  headStart: () => runtime.headStart(),
};
