"""Every other feature, at a usual size and ten times that: in the library, command line and page."""

import io
import subprocess
import sys
import tempfile
import tracemalloc
from copy import copy
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import work
from report import duration, header, race, row

import melonlab as ml
from browser.driving import Lab
from melonlab.evaluate.crossval import cross_validating
from melonlab.export.tree import to_python
from melonlab.lab.calls import columns, scene
from melonlab.lab.session import Session
from melonlab.pausing import finish

USUAL = 3000
PRUNINGS = ("pre", "reduced_error", "pessimistic", "confidence", "loss", "cross_validation")


def census(rows):
    """Shaped like the census tables that students bring: six numeric and eight text columns, with gaps."""
    X, y = work.table(rows, 14, 2, seed=1)
    frame = pd.DataFrame({f"n{j}": (40 + 12 * X[:, 2 * j]).round(1) for j in range(6)})
    for j, column in enumerate((1, 3, 5, 7, 9, 11, 12, 13)):
        values = np.char.add(
            "v", np.clip((X[:, column] + 2) * (j + 2) / 2, 0, 2 * j + 3).astype(int).astype(str)
        )
        frame[f"t{j}"] = np.where((X[:, 0] > 1.8) & (j == 1), None, values)
    return frame.assign(income=np.array(["low", "high"])[y])


def files(frame):
    """Each format's bytes."""
    workbook = io.BytesIO()
    frame.to_excel(workbook, index=False)
    kinds = (f"{{{','.join(frame[c].dropna().unique())}}}" if c[0] != "n" else "numeric" for c in frame)
    arff = "@relation census\n" + "".join(
        f"@attribute {c} {kind}\n" for c, kind in zip(frame, kinds, strict=True)
    )
    sparse = (
        " ".join(f"{j}:{v}" for j, v in enumerate(values, 1)) for values in frame.iloc[:, :6].to_numpy()
    )
    return {
        "csv": frame.to_csv(index=False).encode(),
        "xlsx": workbook.getvalue(),
        "arff": (arff + "@data\n" + frame.to_csv(index=False, header=False, na_rep="?")).encode(),
        "libsvm": "\n".join(f"{place % 2} {line}" for place, line in enumerate(sparse)).encode(),
    }


def library_jobs(rows, folder):
    contents = files(census(rows))
    table = ml.read_table(contents["csv"])
    X, y = table.xy()
    jobs = {f"read {kind}": partial(ml.read_table, content) for kind, content in contents.items()}
    for kind in (ml.ID3Classifier, ml.C45Classifier, ml.CARTClassifier):
        jobs[f"fit {kind.__name__}"] = partial(kind().fit, X, y)
    jobs["fit J48"] = partial(ml.C45Classifier(convention="j48").fit, X, y)
    jobs |= {f"CART, pruning={how}": partial(ml.CARTClassifier(pruning=how).fit, X, y) for how in PRUNINGS}
    for model, settings in (("cart", {}), ("mlp", {"max_iter": 20}), ("svm", {"sample": rows // 2})):
        session = Session(table).open({"model": model, "settings": settings}).finish()
        experiment, fitted = session.experiment, session.model
        jobs[f"{model}: predict"] = partial(fitted.predict, experiment.fit_arguments["X"])
        jobs[f"{model}: 5-fold cross-validation"] = lambda e=experiment, m=fitted: finish(
            cross_validating(e, m)
        )
        jobs[f"{model}: what it relies on"] = partial(relied_on, session)
        jobs[f"{model}: open a late worked step"] = partial(open_late_step, session)
        jobs[f"{model}: save and load"] = partial(save_and_load, fitted, folder / f"{model}{rows}.json")
    jobs["export a tree as Python"] = partial(to_python, ml.CARTClassifier().fit(X, y))
    return jobs


def relied_on(session):
    return list(columns.reliance(copy(session)))  # a copy has remembered nothing


def open_late_step(session):
    step = session.run.last * (9 if session.step == session.run.last * 8 // 10 else 8) // 10
    scene.worked(session.open(session.scene | {"step": step}).finish(), "en")


def save_and_load(model, path):
    ml.save(model, path)
    ml.load(path)


def cost(job):
    seconds = min(work.timed(job)[0] for _ in range(2))
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{duration(seconds)}, {peak / 1e6:.1f} MB"


def reading_beside_pandas():
    header("Reading", "work", "MelonLab", "pandas", "ratio", "check: ours / theirs")
    for rows in (USUAL, 10 * USUAL):
        contents = files(census(rows))
        for kind, read in (("csv", pd.read_csv), ("xlsx", partial(pd.read_excel, engine="calamine"))):
            ours, theirs = (partial(rows_read, reader, contents[kind]) for reader in (ml.read_table, read))
            race(f"{kind}, {rows:,} × 15", ours, theirs, "rows")


def rows_read(reader, content):
    return work.timed(lambda: len(reader(io.BytesIO(content))))


def main(browser, site):
    reading_beside_pandas()
    header(
        "Other features: time, and natively peak memory", "work", f"{USUAL:,} × 15", f"{10 * USUAL:,} × 15"
    )
    with tempfile.TemporaryDirectory() as scratch:
        sizes = [library_jobs(rows, Path(scratch)) for rows in (USUAL, 10 * USUAL)]
        for name in sizes[0]:
            row(name, *(cost(jobs[name]) for jobs in sizes))
        paths = [Path(scratch, f"{rows}.csv") for rows in (USUAL, 10 * USUAL)]
        for path in paths:
            census(int(path.stem)).to_csv(path, index=False)
        for model in ("c45", "cart", "mlp", "svm"):
            command = [sys.executable, "-m", "melonlab", "fit", "--json", "--model", model]
            runs = (
                partial(subprocess.run, [*command, path], check=True, capture_output=True) for path in paths
            )
            row(f"command line: fit {model}", *(duration(work.timed(job)[0]) for job in runs))
        lab = Lab(browser, site.url, newcomer=True).open()
        times = [page_times(lab, path) for path in paths]
        for name in times[0]:
            row(f"page: {name}", *(duration(seconds[name]) for seconds in times))
        lab.context.close()


def page_times(lab, path):
    def until_ready(action):
        return work.timed(lambda: (action(), lab.wait()))[0]

    def switch(model):
        lab.element.evaluate("({ lab }, model) => lab.set('model', model)", model)

    lab.show({"model": "cart"})
    picker = lab.page.locator("input[type=file]").first
    times = {"open the file and fit cart": until_ready(partial(picker.set_input_files, path))}
    return times | {f"fit {model}": until_ready(partial(switch, model)) for model in ("c45", "mlp", "svm")}
