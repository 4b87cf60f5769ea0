"""The loss of a tree's predictions after every step of its fit, without predicting afresh each time.

A row with gaps reaches several leaves, and is judged by the mix of their values. That mix is the root's value
plus, for each other node that the row visits, its weight there times (the node's value − its parent's).
So a node adds that term when it joins the tree, and takes it back when it goes.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .predicting import predict
from .routing import Sample, visits
from .structure import Tree
from .targets import Target

NEVER = 2**31 - 1
JOIN, GO = 1, -1
MOST_CELLS = 40_000  # of rows × classes at once


class Change(NamedTuple):
    """Some nodes of a tree join it, or go."""

    tree: Tree
    step: Ints  # for each node; NEVER if it is not one of them
    sign: int

    @classmethod
    def below(cls, tree: Tree, nodes: Ints, steps: Ints, sign: int) -> "Change":
        """All that is below each of these nodes, at its step."""
        own, step = np.full(len(tree), NEVER), np.full(len(tree), NEVER)
        own[nodes] = steps
        for level in tree.levels[1:]:
            step[level] = np.minimum(own[tree.parent[level]], step[tree.parent[level]])
        return cls(tree, step, sign)

    def terms(self, X: Floats) -> tuple[Ints, Ints, Floats]:
        """Rows, steps, and what is added to that row's prediction at that step."""
        passed = visits(self.tree, X)
        row, node, weight = passed.take(self.step[passed.node] != NEVER)
        value = self.tree.summary.value
        added = self.sign * weight[:, None] * (value[node] - value[self.tree.parent[node]])
        return row, self.step[node], added


def mean_losses(target: Target, start: Tree, changes: list[Change], steps: int, rows: Sample) -> Floats:
    """The error rate, or mean squared error, of ``start`` and then after each of the steps."""
    rises, size = np.zeros(steps + 1), max(1, MOST_CELLS // start.summary.value.shape[1])
    for first in range(0, len(rows.y), size):
        some = rows.take(np.arange(first, min(first + size, len(rows.y))))
        row, step, predicted = _predictions(start, changes, some.X)
        loss = some.weight[row] * target.loss(predicted, np.arange(len(row)), some.y[row])
        rises += np.bincount(step + 1, np.where(step < 0, loss, np.diff(loss, prepend=0)), steps + 1)
    mean: Floats = np.maximum(rises.cumsum(), 0) / rows.weight.sum()
    return mean


def _predictions(start: Tree, changes: list[Change], X: Floats) -> tuple[Ints, Ints, Floats]:
    """Row by row: its prediction at step −1, and then after each of its terms."""
    at_first = predict(start, X)
    terms = [(np.arange(len(X)), np.full(len(X), -1), 0 * at_first), *(c.terms(X) for c in changes)]
    row, step, added = map(np.concatenate, zip(*terms, strict=True))
    order = np.lexsort((step, row))
    row, step, sums = row[order], step[order], added[order].cumsum(axis=0)
    return row, step, at_first[row] + (sums - sums[step < 0][row])
