"""Scores against scikit-learn's."""

import numpy as np
import pytest
from sklearn import metrics

from melonlab.evaluate import scores


@pytest.mark.parametrize("seed", range(25))
def test_class_scores_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    classes, rows = rng.integers(2, 7), rng.integers(2, 40)  # so few rows that some classes never occur
    y, predicted = rng.integers(classes, size=(2, rows))
    labels = list(range(classes))
    counts = scores.confusion(y, predicted, classes)
    assert counts.tolist() == metrics.confusion_matrix(y, predicted, labels=labels).tolist()
    assert scores.score("classification", y, predicted) == metrics.accuracy_score(y, predicted)
    each = metrics.precision_recall_fscore_support(y, predicted, labels=labels, zero_division=np.nan)
    np.testing.assert_allclose(scores.precision_recall_f1(counts), each[:3])
    macro = metrics.precision_recall_fscore_support(y, predicted, average="macro", zero_division=0)
    np.testing.assert_allclose(scores.macro_averages(counts), macro[:3])


@pytest.mark.parametrize("seed", range(25))
def test_roc_matches_scikit_learn_with_and_without_ties(seed):
    rng = np.random.default_rng(seed)
    positive = np.append([True, False], rng.random(40) < 0.4)
    confidence = np.round(rng.normal(positive.astype(float)), seed % 4)
    curve = scores.roc(positive, confidence)
    np.testing.assert_allclose(curve, metrics.roc_curve(positive, confidence, drop_intermediate=False))
    assert curve.area == pytest.approx(metrics.roc_auc_score(positive, confidence))


def test_a_score_that_tells_nothing_has_half_the_area():
    assert scores.roc(np.array([True, False, False]), np.zeros(3)).area == 0.5


def test_regression_scores_match_scikit_learn():
    y, predicted = np.random.default_rng(0).normal(size=(2, 50, 3))
    assert scores.score("regression", y, predicted) == pytest.approx(metrics.r2_score(y, predicted))
    expected = metrics.root_mean_squared_error(y[:, 0], predicted[:, 0])
    assert scores.root_mean_square((y - predicted)[:, 0]) == pytest.approx(expected)


def test_huge_and_zero_errors():
    assert scores.root_mean_square(np.array([3e300, -3e300])) == pytest.approx(3e300)
    assert scores.root_mean_square(np.zeros(4)) == 0
    assert scores.mean(np.full(4, 1e308)) == 1e308


def test_a_half_rounds_up_as_on_the_page():
    assert [scores.score_text("classification", right / 80) for right in (73, 23, 80)] == [
        "91.3%",
        "28.8%",
        "100.0%",
    ]
    assert [scores.score_text("regression", value) for value in (0.0625, -0.0625)] == ["0.063", "−0.063"]
