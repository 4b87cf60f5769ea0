// Runs a script of this folder in Pyodide, the only Python 3.14 that the build has.
// The script finds its input in /source, and writes to /output.
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

// Node would print the line that threw, and Pyodide is one line of a megabyte.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [script, source, output, ...rest] = process.argv.slice(2);
const mounts = {
  "/tools": fileURLToPath(new URL(".", import.meta.url)),
  "/source": source,
  "/output": output,
};
const pyodide = await loadPyodide({
  env: {
    // tiers.py watches what is imported, so Python must start on the very modules that it sorts.
    PYTHONPATH: script === "tiers" ? "/source:/tools" : "/tools",
    PYTHONDONTWRITEBYTECODE: "1",
    PYTHONHASHSEED: "0",
    PYTHONNODEBUGRANGES: "1", // line numbers without columns make compiled files a tenth smaller
  },
  fsInit(fs) {
    for (const [path, root] of Object.entries(mounts)) {
      fs.mkdir(path);
      fs.mount(fs.filesystems.NODEFS, { root }, path);
    }
  },
});
pyodide.pyimport(script).main(...rest);
