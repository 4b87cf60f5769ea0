"""Own code, notebooks and homework, natively, at a usual size and ten times that."""

import math
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import work
from report import duration, header, row
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import melonlab as ml

ROWS, STUDENTS = 300, 120
BATCH = ["--model", "c45", "--seed", "508311742"]


def entropy(labels):
    return -sum(labels.count(k) / len(labels) * math.log2(labels.count(k) / len(labels)) for k in set(labels))


def looped_impurity(p):
    return sum(math.sqrt(share * (1 - share)) for share in p)


def looped_kernel(x, z):
    return math.exp(-sum(abs(a - b) for a, b in zip(x, z, strict=True)))


def model_jobs(rows):
    X, y = work.table(rows, 2, 2)
    criteria = {"arrays": lambda p: np.sqrt(p * (1 - p)).sum(axis=-1), "loops": looped_impurity}
    jobs = {
        f"own impurity, {how}": partial(ml.CARTClassifier(criterion=f).fit, X, y)
        for how, f in criteria.items()
    }
    jobs["own kernel, loops"] = partial(ml.SVC(kernel=ml.Kernel(looped_kernel)).fit, X, y)
    jobs["`check` entropy, given those rows"] = partial(ml.check, "entropy", entropy, X, y)
    models = {
        "our tree": ml.CARTClassifier(),
        "scikit-learn's tree": DecisionTreeClassifier(),
        "its SVC": SVC(),
    }
    return jobs | {
        f"`show` {name}": partial(ml.show, model.fit(X, y), X, y) for name, model in models.items()
    }


def command(*words):
    subprocess.run([sys.executable, "-m", "melonlab", *map(str, words)], check=True, capture_output=True)


def class_jobs(students, folder):
    """The class hands in its variants' keys, with every fifth answer wrong."""
    variants = min(students, 300)
    worksheet = partial(command, "worksheet", *BATCH, "--variants", variants, "--format")
    worksheet("csv", "--key", "-o", key := folder / f"key{students}.csv")
    right = pd.read_csv(key, dtype={"answer": str}).pivot(
        index="variant", columns="question", values="answer"
    )
    given = right.iloc[np.arange(students) % variants]
    given = given.mask(np.random.default_rng(0).random(given.shape) < 0.2, "0.123").reset_index()
    given.rename_axis("student").to_csv(answers := folder / f"answers{students}.csv")
    mark = partial(command, "mark", answers, *BATCH, "--variants", variants)
    return {
        "command line: Moodle XML (300 variants at most)": partial(worksheet, "moodle"),
        "command line: mark": mark,
        "command line: mark, with feedback": partial(mark, "--feedback", folder / f"feedback{students}"),
    }


def main():
    usual = f"{ROWS} rows or {STUDENTS} students"
    header("Own code, notebooks and homework", "work", usual, "ten times that")
    with tempfile.TemporaryDirectory() as scratch:
        sizes = [model_jobs(times * ROWS) | class_jobs(times * STUDENTS, Path(scratch)) for times in (1, 10)]
        for name in sizes[0]:
            row(name, *(duration(work.timed(jobs[name])[0]) for jobs in sizes))
