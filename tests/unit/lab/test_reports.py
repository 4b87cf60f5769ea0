"""What a student takes away for a report: the result, and a comparison."""

import csv
import io

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, root_mean_squared_error

import melonlab as ml
from melonlab.lab.calls import export, standings
from melonlab.lab.session import Session
from melonlab.words import LANGUAGES


def reported(session, paper="text", lang="en"):
    return [None, *export.result(session.finish(), paper, lang)][-1]


def test_the_result_has_its_scores_its_errors_and_its_settings():
    session = Session().open({"model": "svm", "data": "iris", "settings": {"C": 0.05}})
    text, experiment = reported(session), session.experiment
    actual, predicted = (
        experiment.y(experiment.test),
        session.model.predict(experiment.inputs(experiment.test)),
    )
    assert f"right on {np.mean(actual == predicted):.1%} of the test rows" in text
    for name, row in zip(experiment.classes, confusion_matrix(actual, predicted), strict=True):
        assert "\t".join([name, *map(str, row)]) in text.splitlines()
    assert "C\t0.05" in text and "SMO" not in text
    assert reported(session, "latex").endswith("\\end{document}\n")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_regression_has_its_rmse(lang):
    session = Session().open({"model": "cart", "data": "sine", "settings": {"max_depth": 2}})
    text, experiment = reported(session, "markdown", lang), session.experiment
    predicted = session.model.predict(experiment.inputs(experiment.test))
    assert f"| {root_mean_squared_error(experiment.y(experiment.test), predicted):.3f} |" in text


def test_what_pruning_did_is_told_as_it_is_on_screen():
    assert "Pruning cut" in reported(Session().open({"model": "cart", "data": "iris"}))


def test_a_step_is_never_passed_off_as_the_result():
    assert reported(Session().open({"data": "weather", "step": 0})) is None


@pytest.mark.parametrize(("last", "shared"), [("?", True), ("3", False)])
def test_a_tree_says_why_its_counts_are_fractions(last, shared):
    table = ml.read_table(f"x,kind\n1,=a\n2,=a\n7,b\n8,b\n9,b\n{last},=a\n".encode())
    text = reported(Session(table).open({"model": "c45"}))
    assert ("shared between the branches" in text) == shared
    assert "\n'=a\t" in text and "\n=a" not in text


def finisher(name, scores):
    folds = scores and {"scores": scores, "mean": np.mean(scores), "spread": np.std(scores, ddof=1)}
    return {"name": name, "settings": "=depth", "train": 1.0, "test": None, "folds": folds}


@pytest.mark.parametrize(
    ("other", "verdict"),
    [
        ([0.55, 0.74, 0.85], "B wins, with 76.7%"),  # a small lead beside the spread, but in every fold
        ([0.8, 0.6, 0.7], "its lead over A is within the noise"),
        ([0.9, 0.6, 0.8], "No model wins"),
    ],
)
def test_a_comparison_names_its_winner_or_says_that_there_is_none(other, verdict):
    finishers = [finisher("A", other), finisher("B", [0.6, 0.8, 0.9]), finisher("C", None)]
    found = standings.of(Session().open({"data": "weather"}), finishers, "en")
    assert verdict in found["verdict"] and found["text"].startswith(found["verdict"])
    assert list(csv.reader(io.StringIO(found["csv"])))[2:] == [
        ["B", "76.7%", "15.3%", "", "100.0%", "'=depth"],
        ["C", "", "", "", "100.0%", "'=depth"],
    ]
