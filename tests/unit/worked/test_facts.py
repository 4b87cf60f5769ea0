"""Every kind of step of every family converts to JSON, and is in the manual."""

import json
import re
from pathlib import Path
from typing import get_args

import numpy as np
import pytest

import melonlab as ml
from melonlab.families.neural import worked as neural
from melonlab.families.svm import worked as svm
from melonlab.families.tree import worked as tree

MANUAL = (Path(__file__).parents[3] / "docs/facts.md").read_text("utf-8")
KINDS = {kind.__name__ for union in (tree.Facts, neural.Facts, svm.StepFacts) for kind in get_args(union)}
SHARED = {"kind", "context", "setup", "subject", "offset"}
SMALL = {"hidden_layer_sizes": [2], "max_iter": 2}
FITS = [
    (ml.C45Classifier(convention="j48"), "watermelon-3.0"),
    (ml.ID3Classifier(pruning="pre", criterion=lambda p: 1 - p.max(axis=-1)), "watermelon-2.0"),
    (ml.CARTClassifier(pruning="cross_validation"), "moons"),
    (ml.CARTRegressor(pruning="reduced_error", max_depth=2), "sine"),
    (ml.MLPClassifier(**SMALL, early_stopping=True), "moons"),
    (ml.MLPRegressor(**SMALL, activation=ml.Activation(np.sin, np.cos)), "sine"),
    (ml.SVC(C=100), "moons"),
    (ml.SVC(kernel="linear", C=float("inf")), "lihang-7.1"),
    (ml.SVR(kernel=lambda A, B: A @ B.T), "sine"),
]


def refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


@pytest.fixture(scope="module")
def converted():
    found = []
    for model, data in FITS:
        X, y = ml.load_dataset(data).xy()
        X, y = (X[::5], y[::5]) if len(y) > 30 else (X, y)
        found += [
            json.loads(step.to_json(), parse_constant=refuse) for step in ml.explain(model.fit(X, y), X, y)
        ]
    X = np.random.default_rng(0).normal(size=(1200, 6))  # rows enough for a leap, which comes early
    y = X[:, 0] > np.random.default_rng(1).normal(size=len(X))
    steps = ml.explain(ml.SVC(kernel="linear").fit(X, y), X, y)[1:40]
    return found + [json.loads(step.to_json(), parse_constant=refuse) for step in steps]


@pytest.mark.filterwarnings("ignore::melonlab.errors.MelonWarning")
def test_every_kind_converts_and_its_fields_are_documented(converted):
    assert {facts["kind"] for facts in converted} == KINDS
    for kind, fields in {facts["kind"]: facts.keys() for facts in converted}.items():
        (row,) = re.findall(rf"^\| `{kind}` .*", MANUAL, re.MULTILINE)
        assert set(re.findall(r"`(\w+)`", row)) >= fields - SHARED, kind


def test_parts_go_by_name_and_infinity_as_text(converted):
    subjects = [facts["subject"] for facts in converted if facts["kind"] == "ProblemFacts"]
    assert [subject["kernel"]["name"] for subject in subjects] == ["rbf", "linear", "own"]
    assert subjects[1]["C"] == "Infinity"
    setups = [facts["setup"] for facts in converted if facts["kind"] == "StartFacts"]
    assert [setup["network"]["activations"] for setup in setups] == [["relu", "sigmoid"], ["own", "linear"]]


def test_the_numbers_are_the_books(converted):
    solution = next(f for f in converted if f["kind"] == "SolutionFacts" and f["subject"]["hard"])
    assert [*solution["w"], solution["offset"]["b"]] == pytest.approx([0.5, 0.5, -2])  # Li Hang, example 7.1
