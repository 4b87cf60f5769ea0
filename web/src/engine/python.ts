// Starts Pyodide from packs, with no request of its own, and calls the library in it.

import { loadPyodide, type PyodideAPI } from "pyodide";
import host from "./host.py";
import { type Bytes, scriptUrl, text, unpack } from "./pack";

export interface Reply {
  text: string;
  buffer: ArrayBuffer;
}
export type Download = (pack: string) => Promise<Bytes>;

const MODULES = "/lib/python3.14";
// The standard library comes as plain files in the "core" pack, but Pyodide insists on a zip of it.
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...Array(18).fill(0)]);

export class Python {
  private readonly installed = new Set(["core"]);
  private readonly attempt;

  private constructor(
    readonly pyodide: PyodideAPI,
    private readonly download: Download,
  ) {
    this.attempt = pyodide.runPython(`${host}\nattempt`, { filename: "host.py" });
  }

  static async start(download: Download): Promise<Python> {
    const [interpreter, core, library] = ["pyodide", "core", "melonlab"].map((name) =>
      download(name).then(unpack),
    );
    const [pyodide, files] = await Promise.all([boot(interpreter, core), library, core]);
    write(pyodide.FS, files);
    return new Python(pyodide, download);
  }

  async install(tiers: string[]): Promise<void> {
    const missing = tiers.filter((tier) => !this.installed.has(tier));
    if (!missing.length) throw new Error(`A module is not in its tier, ${tiers.at(-1)}`);
    for (const files of await Promise.all(missing.map((tier) => this.download(tier).then(unpack)))) {
      write(this.pyodide.FS, files);
    }
    for (const tier of missing) this.installed.add(tier);
  }

  async exchange(request: string, attachment?: Uint8Array): Promise<Reply> {
    for (;;) {
      const outcome = this.attempt(request, attachment);
      const [kind, parts] = [outcome.type, outcome.toJs()];
      outcome.destroy();
      if (kind === "tuple") return { text: parts[0], buffer: parts[1].buffer };
      await this.install(parts);
    }
  }
}

type Files = Map<string, Bytes>;

async function boot(interpreter: Promise<Files>, core: Promise<Files>): Promise<PyodideAPI> {
  const files = await interpreter;
  // Pyodide takes these two from nowhere but `fetch`. With this one, nothing in the worker can reach a network.
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(files.get("pyodide.asm.wasm"), { headers: { "Content-Type": "application/wasm" } })
      : new Response(EMPTY_ZIP);
  const glue = await import(scriptUrl("pyodide.asm.mjs", text(files.get("pyodide.asm.mjs"))));
  return loadPyodide({
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: glue.default,
    lockFileContents: JSON.stringify({ info: { abi_version: "2026_0", python: "3.14.2" }, packages: {} }),
    env: { PYTHONPATH: MODULES },
    fsInit: async (fs) => write(fs, await core),
  });
}

function write(fs: PyodideAPI["FS"], files: Files): void {
  for (const [name, bytes] of files) {
    const path = `${MODULES}/${name}`;
    fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fs.writeFile(path, bytes, { canOwn: true });
  }
}
