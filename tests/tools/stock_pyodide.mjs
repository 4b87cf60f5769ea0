// Installs the wheel with micropip in Pyodide as it comes, and trains each family. See test_wheel.py.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const [stock, dependencies, dist] = process.argv.slice(1);
const pyodide = await loadPyodide();
await pyodide.loadPackage(join(stock, readdirSync(stock)[0]));
pyodide.mountNodeFS("/dependencies", dependencies);
pyodide.mountNodeFS("/dist", dist);
await pyodide.runPythonAsync(`
import json, sys
from pathlib import Path
import micropip

# Its dependencies first, from files, so that micropip finds the wheel's needs met and asks no index.
await micropip.install([f"emfs:{wheel}" for wheel in Path("/dependencies").glob("*.whl")], deps=False)
await micropip.install(f"emfs:{next(Path('/dist').glob('*.whl'))}", index_urls=["emfs:/none"])

import melonlab as ml
Path("xor.csv").write_text("a,b,c\\n" + "0.5,0.5,no\\n0.5,-0.5,yes\\n-0.5,0.5,yes\\n-0.5,-0.5,no\\n" * 5)
X, y = ml.read_table("xor.csv").xy(target="c")
models = [ml.CARTClassifier(), ml.MLPClassifier(random_state=0), ml.SVC()]
print(json.dumps({"platform": sys.platform, "scores": [model.fit(X, y).score(X, y) for model in models]}))
`);
