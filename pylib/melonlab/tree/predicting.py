"""What a tree says of new rows: the values of the leaves that each reaches, mixed by its weight there."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints
from .fast.sums import TICK, in_ticks
from .routing import Entries, arrivals, cells_at
from .structure import Tree, gather, majority

ROWS_AT_ONCE = 16_000  # few enough to stay in the processor's cache
STRIDE = 2  # levels between looks at who has arrived
MANY_NODES, MANY_ROWS = 100, 20  # with fewer, dividing each row among the leaves is quick enough


def predict(tree: Tree, X: Floats) -> Floats:
    """Rows × classes, or rows × 1."""
    leaf = _single_leaves(tree, X)
    return _mixed(tree, X) if leaf is None else tree.summary.value.take(leaf, axis=0)


def predict_class(tree: Tree, X: Floats) -> Ints:
    """The ``majority`` of ``predict``. With more rows than nodes, it is found once for each node."""
    leaf = _single_leaves(tree, X) if len(X) > len(tree) else None
    return majority(predict(tree, X)) if leaf is None else majority(tree.summary.value)[leaf]


def _single_leaves(tree: Tree, X: Floats) -> Ints | None:
    """Each row's leaf, or None if some row may be shared among several."""
    if not tree.only_cuts or np.isnan(X).any():
        return None
    leaves = np.empty(len(X), np.intp)
    for row, leaf, _ in _arrivals_by_cuts(tree, X, Entries.at_root(np.ones(len(X))), gaps=False):
        leaves[row] = leaf
    return leaves


def _mixed(tree: Tree, X: Floats) -> Floats:
    by_class = np.ascontiguousarray(tree.summary.value.T)
    mixed, entries = np.zeros((len(by_class), len(X))), Entries.at_root(np.ones(len(X)))
    if len(tree) > MANY_NODES:  # a row with one value or none reaches a great many leaves
        suspects = np.flatnonzero(sum(~np.isnan(column) for column in X.T[:3]) <= 1)
        known = ~np.isnan(X.take(suspects, axis=0))
        size = np.abs(by_class).sum(axis=0)  # beside one huge mean, the others' steps would be rounded away
        most_known = int(tree.only_cuts and np.mean(size * 1e4 > size.max()) > 0.5)
        few = known.sum(axis=1) <= most_known
        suspects, only = suspects[few], known[few] @ np.arange(1, X.shape[1] + 1)
        for feature in (np.flatnonzero(np.bincount(only) > MANY_ROWS) - 1).tolist():  # −1: none
            rows = suspects[only == feature + 1]
            rows = rows[X[rows, feature].argsort()]
            mixed[:, rows], entries.weight[rows] = _step_function(tree, feature, X[rows, feature]), 0
        entries = entries.take(entries.weight > 0)
    for row, leaf, weight in (_arrivals_by_cuts if tree.only_cuts else arrivals)(tree, X, entries):
        for total, part in zip(mixed, by_class, strict=True):
            np.add.at(total, row, weight * gather(part, leaf))
    return mixed.T


def _step_function(tree: Tree, feature: int, x: Floats) -> Floats:
    """Classes × rows, if only this feature is known. Its values, x, are sorted, so a leaf gets one run."""
    up, asked = np.maximum(tree.parent, 0), ((tree.tests.feature == feature) & ~tree.is_leaf).nonzero()[0]
    left, cut = tree.tests.first_child[asked], x.searchsorted(tree.tests.threshold[asked], "right")
    start, end, weight = np.zeros_like(up), np.full_like(up, len(x)), tree.share.copy()
    end[left], start[left + 1], weight[left], weight[left + 1], weight[0] = cut, cut, 1, 1, 1
    while np.count_nonzero(up):  # in each round, a node takes in twice as many of its ancestors
        start, end = np.maximum(start, gather(start, up)), np.minimum(end, gather(end, up))
        weight, up = weight * gather(weight, up), gather(up, up)
    leaves, unit = tree.leaves.compress((start < end)[tree.leaves]), np.abs(tree.summary.value).max() or 1
    parts = in_ticks(tree.summary.value.take(leaves, axis=0).T * (weight[leaves] / unit))
    steps, start, end = np.zeros((len(parts), len(x) + 1), np.int64), start[leaves], end[leaves]
    for of_class, part in zip(steps, parts, strict=True):
        np.add.at(of_class, start, part)
        np.subtract.at(of_class, end, part)
    return np.asarray(steps.cumsum(axis=1)[:, :-1] * (TICK * unit))


def _arrivals_by_cuts(tree: Tree, X: Floats, entries: Entries, gaps: bool = True) -> Iterator[Entries]:
    """A fast form of ``arrivals``, for a tree whose tests are all x ≤ threshold.

    A leaf is given a test that leads back to itself, so that an entry can wait there while the others go on.
    """
    tests, is_leaf, waiting = tree.tests, tree.is_leaf, entries.in_parts(1 + len(X) // ROWS_AT_ONCE)
    threshold, column = np.where(is_leaf, np.inf, tests.threshold), np.maximum(tests.feature, 0)
    first = np.where(is_leaf, np.arange(len(tree)), tests.first_child)
    while waiting:
        (row, node, weight), copies = waiting.pop(), []
        for _ in range(1 if gaps and len(tree) <= MANY_NODES else STRIDE):
            x = cells_at(X, row, gather(column, node))
            above, node = node, gather(first, node) + (x > gather(threshold, node))
            if gaps:  # such an entry has gone left, and a copy goes right
                unknown = (np.isnan(x) & (node != above)).nonzero()[0]
                again, left, whole = Entries(row, node, weight).take(unknown)
                copies.append(Entries(again, left + 1, whole * gather(tree.share, left + 1)))
                weight[unknown] = whole * gather(tree.share, left)
        entries, arrived = Entries(row, node, weight), gather(is_leaf, node)
        if 4 * np.count_nonzero(arrived) >= len(row):  # for fewer, sorting them out costs more than it saves
            yield entries.take(arrived)
            entries = entries.take(~arrived)
        entries = Entries.join([entries, *copies]) if gaps else entries
        if len(entries.row):
            waiting += entries.in_parts(1 + len(entries.row) // (4 * ROWS_AT_ONCE))
