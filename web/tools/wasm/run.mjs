// Runs a Python script in stock Pyodide, the only Python 3.14 that the build has.
// The script finds its input in /source, writes to /output, and has one JSON argument.
import { dirname } from "node:path";
import { loadPyodide } from "pyodide";

const [script, source, output, argument] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/tools", dirname(script));
pyodide.mountNodeFS("/source", source);
pyodide.mountNodeFS("/output", output);
try {
  pyodide.runPython(`
import sys
sys.path.insert(0, "/tools")
__import__(${JSON.stringify(script.match(/(\w+)\.py$/)[1])}).main(${argument === "null" ? "" : argument})`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
