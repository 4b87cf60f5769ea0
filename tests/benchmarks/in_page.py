"""The library in the shipped Pyodide, beside npm's peers in the same Chromium."""

import json
from functools import partial
from pathlib import Path

import grid
import native
import numpy as np
import work
from report import tournament

from browser.driving import Lab
from browser.hosting import Host
from web.tools.shell import run

CASES = 36
PEERS = Path(__file__).parent / "peers"
PEERS_PAGE = """<!doctype html>
<script src="/courses/ml/lab/@tensorflow/tfjs/dist/tf.min.js"></script>
<script src="/courses/ml/lab/@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.min.js"></script>
<script>
  tf.wasm.setWasmPaths("/courses/ml/lab/@tensorflow/tfjs-backend-wasm/dist/");
  tf.enableProdMode();
</script>
<script src="libsvm.js"></script>
<script src="/courses/ml/lab/peers.js"></script>"""
PEERS_PATH = "/courses/ml/lab/libsvm-js/dist/browser/wasm/peers.html"  # libsvm-js looks beside the page


def install_peers():
    run("npm", "install", "--no-save", "--ignore-scripts", "--no-audit", "--no-fund", "--silent", cwd=PEERS)
    run("esbuild", "peers.js", "--bundle", "--log-level=error", "--outfile=node_modules/peers.js", cwd=PEERS)


def python_in(lab):
    """A function that evaluates an expression about work.py in the lab's worker."""
    [worker] = lab.page.workers
    worker.evaluate("python.install('tables')")
    execute = partial(worker.evaluate, "code => python.pyodide.runPython(code)")
    execute(Path(work.__file__).read_text(encoding="utf-8") + "\nimport json")
    return lambda expression: json.loads(execute(f"json.dumps({expression})"))


def most_rows(case):
    match case["family"]:
        case "tree":  # ml-cart's time grows with the square of the rows
            return int(4000 / case["columns"] ** 0.5)
        case "svm":
            return native.most_rows(case) // 2
    return native.most_rows(case) // 10


def peer(page, case):
    """Like ``work.measure``. TensorFlow.js runs on whichever back end fits this case sooner."""
    X, y, new, answers = work.data(case)
    task = case | {
        "X": X.tolist(),
        "y": y.tolist(),
        "fresh": new.tolist(),
        "epochs": work.EPOCHS,
        "rate": work.RATE,
    }
    page.evaluate("text => { window.task = JSON.parse(text) }", json.dumps(task))
    ask = partial(page.evaluate, "more => peers.measure({ ...task, ...more })")

    def measure(**more):
        *seconds, predicted = ask(more)
        return *seconds, work.score(case, np.array(json.loads(predicted), dtype=float), answers)

    if case["family"] != "network":
        return measure
    trial = {"epochs": 1, "fresh": task["fresh"][:1]}
    trials = {backend: ask(trial | {"backend": backend})[0] for backend in ("wasm", "cpu")}
    return partial(measure, backend=min(trials, key=trials.get))


def main(browser, site, seed):
    install_peers()
    lab = Lab(browser, site.url).open()
    python = python_in(lab)
    cases = {family: grid.draw(family, CASES, seed, most_rows) for family in work.OURS}
    cases["tree"] = [
        case | {"gaps": 0, "criterion": "gini"} for case in cases["tree"]
    ]  # all that ml-cart has
    with Host(PEERS / "node_modules", pages={PEERS_PATH: PEERS_PAGE}) as host:
        page = browser.new_page()
        page.goto(host.origin + PEERS_PATH)
        title = f"In the page, beside ml-cart, libsvm-js and TensorFlow.js, seed {seed}"
        tournament(title, cases, lambda case: (partial(python, f"measure({case!r})"), peer(page, case)))
        page.close()
    lab.context.close()
