// The first code of melonlab.js. The rest would fail half-way in an old browser, so it runs only after a check.

import en from "../../pylib/melonlab/words/en/runtime.json";
import zh from "../../pylib/melonlab/words/zh/runtime.json";
import type { Platform } from "./engine/platform";

function isRecentEnough(): boolean {
  return (
    "WebAssembly" in self &&
    "DecompressionStream" in self &&
    CSS.supports("selector(&)") &&
    CSS.supports("selector(:has(a))")
  );
}

function explain(): void {
  for (const lab of document.querySelectorAll("melon-lab")) {
    const isChinese = (lab.getAttribute("lang") ?? navigator.language).startsWith("zh");
    lab.textContent = (isChinese ? zh : en)["runtime.old_browser"];
    lab.setAttribute("role", "alert");
    lab.setAttribute("status", "error");
  }
}

function begin(pyodide: Platform): void {
  // The site's runtime downloads while the rest of this script draws the page. An embed waits to be seen.
  if (document.querySelector("melon-lab[site]")) pyodide.transport.start();
  (require("./element") as typeof import("./element")).defineElement(pyodide);
}

if (isRecentEnough()) {
  const { pyodide } = require("./engine/pyodide") as typeof import("./engine/pyodide");
  // A stack trace taken under the function that wraps this bundle makes V8 parse it all again, three times.
  // A microtask is clear of that, and still precedes the page's next script, unless this one is a module.
  if (document.currentScript) queueMicrotask(() => begin(pyodide));
  else begin(pyodide);
} else {
  explain();
  document.addEventListener("DOMContentLoaded", explain);
}
