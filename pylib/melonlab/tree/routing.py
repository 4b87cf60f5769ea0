"""Sending rows down a tree, all of them at once, a level at a time.

A row whose value is missing (or was never seen in training) goes down every branch, with its weight
multiplied by the branch's share. So what travels is not rows but *entries*: a row, at a node, with a weight.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .structure import NONE, Tests, Tree, member_keys, ranges


class Sample(NamedTuple):
    X: Floats  # encoded: see data.schema
    y: Array  # class indices, or numbers
    weight: Floats
    number: Ints  # each row's place in the table that was given

    @property
    def strata(self) -> Array | None:
        """What a fair split of these rows must keep in proportion: the classes, if there are any."""
        return self.y if self.y.dtype.kind == "i" else None

    def take(self, rows: Ints) -> "Sample":
        return Sample(self.X[rows], self.y[rows], self.weight[rows], self.number[rows])


class Entries(NamedTuple):
    row: Ints
    node: Ints
    weight: Floats

    @classmethod
    def at_root(cls, weight: Floats) -> "Entries":
        return cls(np.arange(len(weight)), np.zeros(len(weight), np.intp), weight)

    @classmethod
    def join(cls, parts: list["Entries"]) -> "Entries":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, which: Ints | Bools) -> "Entries":
        return Entries(self.row[which], self.node[which], self.weight[which])


class Descent(NamedTuple):
    entries: Entries  # one level further down
    source: Ints | None  # the entry that each came from; None if they are the same ones, in the same order
    branch: Ints


def branch_taken(tests: Tests, members: Array, node: Ints, x: Floats) -> Ints:
    """The branch for the value x at each node, or NONE where x is unknown."""
    threshold = tests.threshold[node]
    branch = (x > threshold).astype(np.intp)
    nominal = (threshold != threshold).nonzero()[0]
    if len(nominal):
        category = np.fmax(x[nominal], NONE).astype(np.intp)
        if len(members):
            keys = member_keys(tests.subset[node[nominal]], category)
            outside = members.take(members.searchsorted(keys), mode="clip") != keys
            category = np.where(category == NONE, NONE, outside)
        branch[nominal] = category
    branch[x != x] = NONE
    return branch


def descend(tests: Tests, members: Array, X: Floats, entries: Entries, share: Floats | None) -> Descent:
    """Move entries, all at inner nodes, to the children.

    ``share`` is each child's share of the unknown. In training it is None: the known entries decide.
    """
    row, node, weight = entries
    branch = branch_taken(tests, members, node, X[row, tests.feature[node]])
    first = tests.first_child[node]
    unknown = branch == NONE
    if not unknown.any():
        return Descent(Entries(row, first + branch, weight), None, branch)
    if share is None:
        share = _shares_of_known(tests, entries.take(~unknown), branch[~unknown])
    # Only branches that have a share get a copy, which matters for a feature with thousands of values.
    live = share.nonzero()[0]
    start = live.searchsorted(first[unknown])
    copies = np.ones(len(row), np.intp)
    copies[unknown] = live.searchsorted((first + tests.branches[node])[unknown]) - start
    source = np.arange(len(row)).repeat(copies)
    child, weight, copied = (first + branch)[source], weight[source], unknown[source]
    child[copied] = live[ranges(start, copies[unknown])]
    weight[copied] *= share[child[copied]]
    return Descent(Entries(row[source], child, weight), source, child - first[source])


def _shares_of_known(tests: Tests, known: Entries, branch: Ints) -> Floats:
    child = tests.first_child[known.node] + branch
    share = np.zeros(int((tests.first_child + tests.branches).max()))
    share[child] = np.bincount(child, known.weight)[child] / np.bincount(known.node, known.weight)[known.node]
    return share


def flow(tree: Tree, X: Floats, entries: Entries, training: bool = False) -> Iterator[Entries]:
    """The entries at each level in turn, until all have reached leaves."""
    while len(entries.row):
        yield entries
        moving = entries.take((~tree.is_leaf[entries.node]).nonzero()[0])
        entries = descend(tree.tests, tree.members, X, moving, None if training else tree.share).entries


def arrivals(tree: Tree, X: Floats, entries: Entries, training: bool = False) -> Iterator[Entries]:
    """The entries as they reach leaves."""
    for level in flow(tree, X, entries, training):
        yield level.take(tree.is_leaf[level.node].nonzero()[0])


def _landings(tree: Tree, X: Floats) -> Iterator[Entries]:
    """Where the rows end, a batch at a time and numbered within it: a row with gaps can reach most leaves."""
    batch = max(1, 5_000_000 // len(tree)) if np.isnan(X).any() else len(X)
    for start in range(0, len(X), batch):
        rows = X[start : start + batch]
        yield Entries.join(list(arrivals(tree, rows, Entries.at_root(np.ones(len(rows))))))


def predict(tree: Tree, X: Floats) -> Floats:
    """Rows × classes (or × 1): the values of the leaves that each row reaches, mixed by its weight there."""
    return np.concatenate(
        [
            np.column_stack([np.bincount(row, weight * part[leaf]) for part in tree.summary.value.T])
            for row, leaf, weight in _landings(tree, X)
        ]
    )


def heaviest_leaves(tree: Tree, X: Floats) -> Ints:
    parts = []
    for row, leaf, weight in _landings(tree, X):
        order = np.lexsort((-np.round(weight, 12), row))
        parts.append(leaf[order[np.diff(row[order], prepend=-1) > 0]])
    return np.concatenate(parts)


def entries_at(tree: Tree, sample: Sample, node: int) -> Entries:
    """The rows that reach one node, with their weights there."""
    entries = Entries.at_root(sample.weight)
    for step in tree.path_to(node)[1:]:
        entries = descend(tree.tests, tree.members, sample.X, entries, tree.share).entries
        entries = entries.take(entries.node == step)
    return entries
