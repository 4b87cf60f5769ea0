"""What a tree says of new rows: the values of the leaves that each reaches, mixed by its weight there."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints
from .routing import Entries, arrivals, cells_at
from .structure import Tree, gather, majority

ROWS_AT_ONCE = 16_000  # few enough to stay in the processor's cache
STRIDE = 2  # levels between looks at who has arrived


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
    """A row with no values at all reaches every leaf, so the first such row goes for the rest."""
    by_class = np.ascontiguousarray(tree.summary.value.T)
    mixed, suspects = np.zeros((len(by_class), len(X))), np.isnan(X[:, 0]).nonzero()[0]
    blank = suspects[np.isnan(X[suspects]).all(axis=1)]
    entries = Entries.at_root(np.ones(len(X))).take(np.delete(np.arange(len(X)), blank[1:]))
    for row, leaf, weight in (_arrivals_by_cuts if tree.only_cuts else arrivals)(tree, X, entries):
        for total, part in zip(mixed, by_class, strict=True):
            np.add.at(total, row, weight * gather(part, leaf))
    mixed[:, blank] = mixed[:, blank[:1]]
    return mixed.T


def _arrivals_by_cuts(tree: Tree, X: Floats, entries: Entries, gaps: bool = True) -> Iterator[Entries]:
    """A fast form of ``arrivals``, for a tree whose tests are all x ≤ threshold.

    A leaf is given a test that leads back to itself, so that an entry can wait there while the others go on.
    """
    tests, is_leaf, waiting = tree.tests, tree.is_leaf, entries.in_parts(1 + len(X) // ROWS_AT_ONCE)
    threshold, column = np.where(is_leaf, np.inf, tests.threshold), np.maximum(tests.feature, 0)
    first = np.where(is_leaf, np.arange(len(tree)), tests.first_child)
    while waiting:
        (row, node, weight), copies = waiting.pop(), []
        for _ in range(STRIDE):
            x = cells_at(X, row, gather(column, node))
            above, node = node, gather(first, node) + (x > gather(threshold, node))
            if gaps:  # such an entry has gone left, and a copy goes right
                unknown = (np.isnan(x) & (node != above)).nonzero()[0]
                left, whole = node[unknown], weight[unknown]
                copies.append(Entries(row[unknown], left + 1, whole * tree.share[left + 1]))
                weight[unknown] = whole * tree.share[left]
        entries, arrived = Entries(row, node, weight), gather(is_leaf, node)
        if 4 * np.count_nonzero(arrived) >= len(row):  # for fewer, sorting them out costs more than it saves
            yield entries.take(arrived)
            entries = entries.take(~arrived)
        entries = Entries.join([entries, *copies]) if gaps else entries
        if len(entries.row):
            waiting += entries.in_parts(1 + len(entries.row) // (4 * ROWS_AT_ONCE))
