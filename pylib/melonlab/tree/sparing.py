"""What keeps a tree in proportion on a real table.

In the books a row without the tested value goes down every branch, and each part is divided again at its
next gap. Some parts are thus on the wrong side, where they look like exceptions to be fitted. On a large
table they soon outnumber the rows, and the tree spends itself on them. So on a table with gaps

- a split must leave a whole row's weight in two of its branches;
- a node is a leaf once less than half a row's weight is outside its commonest class;
- so far as a node's error comes from parts of rows, its split must do better than chance;
- in training, a *sliver* of a row is not divided again, and follows the heaviest branch.

The evidence for a split is |D| · Gain / I(D). For the Gini index and two classes, that is Pearson's χ².
"""

from dataclasses import replace

import numpy as np

from ..arrays import Bools, Ints
from ..data.limits import HOMEWORK_ROWS
from .criteria import TINY
from .routing import Sample, cells_at
from .scores import Scores
from .settings import GrowthSettings
from .structure import TIE, Stop
from .targets import TRACE, Classes
from .textbook import Textbook

CHANCE = 8.0  # about the evidence for the best of many cuts through noise


class Sparing(Textbook):
    least_branch = 1.0
    least_minority = 0.5
    sliver = 0.1
    barred = Stop.SLIVERS

    def doubtful(self, scores: Scores, feature: Ints) -> Bools:
        """Among whole rows every split is trusted, even one that gains nothing, as XOR needs."""
        level, sample = scores.level, scores.level.sample
        (row, node, weight), target, at = level.entries, level.settings.target, level.at
        is_part = (weight < sample.weight[row]) | np.isnan(cells_at(sample.X, row, level.spread(feature)))
        error = weight * target.loss(at.value, node, sample.y[row])
        blame = np.add.reduceat(error * is_part, level.starts) / (np.add.reduceat(error, level.starts) + TINY)
        gain = scores.gain[feature, level.nodes]
        evidence = level.weight * gain  # in regression the gain is already a share of the variance
        if isinstance(target, Classes):
            shares = at.value[level.ids]
            evidence /= np.abs(at.impurity[level.ids] - shares @ target.when_pure) + TINY
            # One split can settle only so much of a mix of many classes.
            evidence *= np.maximum(1 / np.vecdot(shares, shares) - 1, 1)
        doubted: Bools = (evidence < CHANCE * blame) | (gain <= TIE)
        return doubted & np.logical_or.reduceat(is_part, level.starts)


def suited_to(sample: Sample, settings: GrowthSettings, growth: str) -> GrowthSettings:
    """A small table keeps the books' rules, and J48 keeps its own."""
    small = max(len(sample.y), sample.weight.sum()) <= HOMEWORK_ROWS
    if growth == "textbook" or (growth == "auto" and small) or type(settings.convention) is not Textbook:
        return settings
    target, convention = settings.target, Sparing() if np.isnan(sample.X).any() else Textbook()
    if isinstance(target, Classes) and target.count > 1 and target.criterion.is_straight(target.count):
        # Most splits gain nothing, and the lowest of those tied cuts would peel off one row after another.
        target = Classes(target.criterion, target.count, entropy_breaks_ties=True)
        convention.tolerance = TRACE**2
    return replace(settings, target=target, convention=convention)
