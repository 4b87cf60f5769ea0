"""How good predictions are.

For classes, y and ŷ hold class indices, and ``counts[i, j]`` is the number of rows of class i that were
predicted as class j. For regression, y and ŷ are rows × targets. A ratio of 0 / 0 is NaN, never a made-up 0.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from ..data.targets import Task
from ..estimator import r_squared


def score(task: Task, y: Array, predicted: Array) -> float:
    """Accuracy, or R²."""
    predicted = predicted.reshape(y.shape)
    return float(np.mean(y == predicted)) if task == "classification" else r_squared(y, predicted)


def score_text(task: Task, value: float) -> str:
    """As a sentence quotes it."""
    if task == "classification":
        return percent_text(value)
    return format(_half_up(value), ".3g" if value < -100 else "z.3f").replace("-", "−")


def percent_text(share: float, places: int = 1) -> str:
    return f"{_half_up(100 * share):.{places}f}%"


def _half_up(value: float) -> float:
    """Python rounds an exact half to the even digit. The page rounds it away from 0, as is done by hand."""
    return value * (1 + 1e-12)


def confusion(y: Ints, predicted: Ints, classes: int) -> Ints:
    return np.bincount(y * classes + predicted, minlength=classes * classes).reshape(classes, classes)


def precision_recall_f1(counts: Ints) -> tuple[Floats, Floats, Floats]:
    """For each class: P = TP / (TP + FP), R = TP / (TP + FN) and F1 = 2TP / (2TP + FP + FN)."""
    hits, called, actual = counts.diagonal(), counts.sum(axis=0), counts.sum(axis=1)
    return _ratio(hits, called), _ratio(hits, actual), _ratio(2 * hits, called + actual)


def macro_averages(counts: Ints) -> list[float]:
    """Mean P, R and F1 of the classes that occur or are predicted. NaN counts as 0, as in scikit-learn."""
    involved = counts.sum(axis=0) + counts.sum(axis=1) > 0
    return [float(np.nan_to_num(values[involved]).mean()) for values in precision_recall_f1(counts)]


def _ratio(above: Ints, below: Ints) -> Floats:
    return np.where(below > 0, above / np.maximum(below, 1), np.nan)


class Roc(NamedTuple):
    """From (0, 0) to (1, 1): the rates when every row scoring at least the threshold is called positive."""

    false_positive_rates: Floats
    true_positive_rates: Floats
    thresholds: Floats

    @property
    def area(self) -> float:
        return float(np.trapezoid(self.true_positive_rates, self.false_positive_rates))


def roc(positive: Bools, confidence: Floats) -> Roc:
    """There must be rows of both kinds. Rows that tie move together, which draws a slope."""
    thresholds, level = np.unique(-confidence, return_inverse=True)
    true, false = (np.append(0, np.bincount(level, kind).cumsum()) for kind in (positive, ~positive))
    return Roc(false / false[-1], true / true[-1], np.append(np.inf, -thresholds))


def root_mean_square(errors: Floats) -> float:
    unit = float(np.abs(errors).max()) or 1.0  # so that squares cannot overflow
    return unit * float(np.sqrt(np.mean((errors / unit) ** 2))) if unit < np.inf else unit


def mean(values: Floats) -> float:
    if len(values) and values.min() == values.max():
        return float(values[0])  # which rounding would miss
    return float(np.sum(values / len(values)))  # divided first, so that the sum cannot overflow
