"""Wrong answers that students often give. Each key names a message, which says how to mend it.

A case is the values and then the labels.
"""

from collections.abc import Callable
from math import log

import numpy as np

from .....arrays import Array, Floats
from .....teach.exercises.exercise import Function, Slips
from .....tree import criteria
from .....tree.fast.numeric import midpoints
from .book import best_cut, entropy, gain, gain_ratio, gini, shares

Impurity = Callable[[Array], float]


def of_branches(impurity: Impurity, values: Array, labels: Array) -> Floats:
    """In the order of ``shares(values)``."""
    return np.array([impurity(labels[values == value]) for value in np.unique(values)])


def left_after(impurity: Impurity, values: Array, labels: Array) -> float:
    return float(shares(values) @ of_branches(impurity, values, labels))


def _unweighted(values: Array, labels: Array) -> float:
    return entropy(labels) - float(of_branches(entropy, values, labels).sum())


def _two_classes(labels: Array) -> Floats:
    first = np.mean(labels == labels[0])
    return np.array([first, 1 - first])


def _over(top: float, bottom: float) -> float:
    return top / bottom if abs(bottom) > 1e-12 else 0.0


def _cut_by(score: Callable[[Array, Array], float]) -> Function:
    def cut(values: Array, labels: Array) -> float:
        distinct = np.unique(values)
        thresholds = midpoints(np.array([distinct[:-1], distinct[1:]])).tolist()
        return float(max(thresholds, key=lambda t: round(score(values <= t, labels), 9)))

    return cut


def _in_given_order(values: Array, labels: Array) -> float:
    thresholds = ((values[:-1] + values[1:]) / 2).tolist()
    return float(min(thresholds, key=lambda t: round(left_after(entropy, values <= t, labels), 9)))


def _best_gain(values: Array, labels: Array) -> float:
    return best_cut(values, labels).gain


ENTROPY: Slips = {
    "ln": lambda labels: entropy(labels) * log(2),
    "log10": lambda labels: entropy(labels) * log(2, 10),
    "no_minus": lambda labels: -entropy(labels),
    "counts": lambda labels: criteria.entropy(shares(labels) * len(labels)),
    "unweighted_logs": lambda labels: -np.log2(shares(labels)).sum(),
    "each_row": lambda labels: criteria.entropy(shares(labels)[np.unique(labels, return_inverse=True)[1]]),
    "two_classes": lambda labels: criteria.entropy(_two_classes(labels)),
}
GINI: Slips = {
    "no_one_minus": lambda labels: 1 - gini(labels),
    "no_square": lambda labels: 1 - shares(labels).sum(),
    "counts": lambda labels: 1 - (1 - gini(labels)) * len(labels) ** 2,
    "two_classes": lambda labels: criteria.gini(_two_classes(labels)),
}
GAIN: Slips = {
    "ln": lambda *case: gain(*case) * log(2),
    "unweighted": _unweighted,
    "mean_of_branches": lambda *case: entropy(case[1]) - of_branches(entropy, *case).mean(),
    "what_is_left": lambda *case: left_after(entropy, *case),
    "backwards": lambda *case: -gain(*case),
}
GAIN_RATIO: Slips = {
    "no_division": gain,
    "iv_of_labels": lambda *case: _over(gain(*case), entropy(case[1])),
    "mixed_logs": lambda *case: gain_ratio(*case) / log(2),
    "ln": lambda *case: gain_ratio(*case) * log(2),
    "no_minus": lambda *case: -gain_ratio(*case),
    "zero_iv": lambda *case: gain(*case) / entropy(case[0]),
    "unweighted": lambda *case: _over(_unweighted(*case), entropy(case[0])),
}
THRESHOLD: Slips = {
    "gain_returned": _best_gain,
    "unsorted": _in_given_order,
    "lowest_gain": _cut_by(lambda *split: left_after(entropy, *split)),
    "unweighted": _cut_by(_unweighted),
    "by_gini": _cut_by(lambda *split: -left_after(gini, *split)),
}
