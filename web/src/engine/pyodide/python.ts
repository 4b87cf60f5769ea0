// Starts Pyodide from packs, with no request of its own, and calls the library in it.

import { loadPyodide, type PyodideAPI } from "pyodide";
import { type Bytes, compile, evaluate, text, unpack } from "../pack";
import type { Reply } from "../transport";
import host from "./host.py";

/** Gives an ArrayBuffer if the pack is inflated already. */
export type Download = (pack: string) => Promise<Bytes | ArrayBuffer>;

interface Starting {
  /** It has every tier from the start, so that no import ever makes it repeat a call. */
  whole?: boolean;
  /** The interpreter, if it is compiled already. */
  offered?: Promise<WebAssembly.Module | null>;
}

const MODULES = "/lib/modules";
// The standard library comes as plain files in the "core" pack, but Pyodide insists on a zip of it.
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...Array(18).fill(0)]);

export class Python {
  private readonly installed = new Set<string>();
  private readonly attempt;

  private constructor(
    readonly pyodide: PyodideAPI,
    private readonly download: Download,
  ) {
    // runPython would first go over the whole source, twice, in Python.
    const builtins = pyodide.pyimport("builtins");
    builtins.exec(builtins.compile(host, "host.py", "exec"), pyodide.globals);
    this.attempt = pyodide.globals.get("attempt");
  }

  static async start(download: Download, { whole, offered }: Starting): Promise<Python> {
    const open = (name: string) => download(name).then(unpack);
    const interpreter = Promise.resolve(offered).then(
      (module) => module ?? download("pyodide").then(compile),
    );
    const [core, library] = ["core", "melonlab"].map(open);
    const later = Promise.all([core, library]).then((packs) =>
      Promise.all(whole ? ["random", ...tiersNamedIn(packs)].map(open) : []),
    );
    const wording = download("words").then((json) => asCatalogues(json as Bytes));
    const [pyodide, files, words, tiers] = await Promise.all([
      boot(interpreter, core),
      library,
      wording,
      later,
    ]);
    for (const pack of [files, words, ...tiers]) write(pyodide.FS, pack);
    return new Python(pyodide, download);
  }

  async install(tier: string): Promise<void> {
    if (this.installed.has(tier)) throw new Error(`A module is missing from its tier, ${tier}`);
    write(this.pyodide.FS, await unpack(await this.download(tier)));
    // Python remembers what its folders held. importlib.invalidate_caches would itself need a later tier.
    this.pyodide.runPython("import sys; sys.path_importer_cache.clear()");
    this.installed.add(tier);
  }

  async exchange(request: string, attachment?: Uint8Array): Promise<Reply> {
    for (;;) {
      const outcome = this.attempt(request, attachment);
      const [kind, parts] = [outcome.type, outcome.toJs()];
      outcome.destroy();
      if (kind === "tuple") return { text: parts[0], buffer: parts[1].buffer };
      const [tier, repeatable] = parts;
      await this.install(tier);
      if (!repeatable) return { text: JSON.stringify({ again: true }), buffer: new ArrayBuffer(0) };
    }
  }
}

type Files = Map<string, Bytes>;

/** One file for each language, where melonlab/words looks for it. */
function asCatalogues(json: Bytes): Files {
  return new Map(
    Object.entries(JSON.parse(text(json))).map(([lang, catalogue]) => [
      `melonlab/words/${lang}/core.json`,
      new TextEncoder().encode(JSON.stringify(catalogue)),
    ]),
  );
}

function tiersNamedIn(packs: Files[]): Set<string> {
  const listings = packs.flatMap((files) => [...files].filter(([name]) => name.endsWith(".tiers.json")));
  return new Set(listings.flatMap(([, listing]) => Object.values<string>(JSON.parse(text(listing)))));
}

async function boot(compiled: Promise<WebAssembly.Module>, core: Promise<Files>): Promise<PyodideAPI> {
  // Pyodide takes its wasm file and its zip from nowhere but `fetch`, and only logs a failure to instantiate.
  globalThis.fetch = async () => new Response(EMPTY_ZIP);
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      const result = compiled.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports),
      }));
      result.catch(reject);
      return result;
    };
    const load = (files: Files) =>
      loadPyodide({
        indexURL: "https://pyodide.invalid/",
        createPyodideModule: evaluate("pyodide.asm.js", files.get("glue.js")),
        lockFileContents: JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} }),
        env: { PYTHONPATH: MODULES },
        fsInit: async (fs) => write(fs, files),
      });
    compiled.catch(reject);
    core.then(load).then(resolve, reject);
  });
}

function write(fs: PyodideAPI["FS"], files: Files): void {
  const folders = new Set([...files.keys()].map((name) => name.slice(0, name.lastIndexOf("/") + 1)));
  for (const folder of folders) fs.mkdirTree(`${MODULES}/${folder}`);
  for (const [name, bytes] of files) fs.writeFile(`${MODULES}/${name}`, bytes, { canOwn: true });
}
