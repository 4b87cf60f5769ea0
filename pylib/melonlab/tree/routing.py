"""Sending rows down a tree, all of them at once, a level at a time.

A row whose value is missing (or was never seen in training) goes down every branch, with its weight
multiplied by the branch's share. So what travels is not rows but *entries*: a row, at a node, with a weight.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .structure import NONE, TIE, Tests, Tree, gather, member_keys, ranges

MOST_ENTRIES = 4_000_000


class Sample(NamedTuple):
    X: Floats  # encoded: see data.schema
    y: Array  # class indices, or numbers
    weight: Floats
    number: Ints  # each row's place in the table that was given

    @property
    def strata(self) -> Array | None:
        """What a fair split of these rows must keep in proportion: the classes, if there are any."""
        return self.y if self.y.dtype.kind == "i" else None

    def slivers(self, part: float) -> Floats | None:
        """For each row, the weight below which an entry is less than this part of it."""
        return self.weight * (part - TIE) if part else None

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
        places = which.nonzero()[0] if which.dtype == bool else which
        return Entries(gather(self.row, places), gather(self.node, places), gather(self.weight, places))

    def in_parts(self, count: int) -> list["Entries"]:
        return [self] if count == 1 else list(map(Entries, *(np.array_split(each, count) for each in self)))


class Descent(NamedTuple):
    entries: Entries  # one level further down
    source: Ints | None  # the entry that each came from; None if they are the same ones, in the same order
    branch: Ints
    copied: bool  # some entry went down several branches


def cells_at(X: Floats, row: Ints, column: Ints) -> Floats:
    """X[row, column]. On a large table, one flat index is up to ten times as quick."""
    if X.flags.f_contiguous:
        X, row, column = X.T, column, row
    cells: Floats = gather(X, row * X.shape[1] + column) if X.flags.c_contiguous else X[row, column]
    return cells


def branch_taken(tests: Tests, members: Array, node: Ints, x: Floats) -> Ints:
    """The branch for the value x at each node, or NONE where x is unknown."""
    threshold = tests.threshold[node]
    above = x > threshold
    branch = above.astype(np.intp)
    others = (above == (x <= threshold)).nonzero()[0]  # neither holds: x is missing, or nominal
    if len(others):
        category = np.fmax(x[others], NONE).astype(np.intp)
        if len(members):
            keys = member_keys(tests.subset[node[others]], category)
            outside = members.take(members.searchsorted(keys), mode="clip") != keys
            category = np.where(category == NONE, NONE, outside)
        branch[others] = category
    return branch


def descend(
    tests: Tests,
    members: Array,
    X: Floats,
    entries: Entries,
    share: Floats | None,
    least: Floats | None = None,
) -> Descent:
    """Move entries to their nodes' children. Those at leaves are left behind.

    ``share`` is each child's share of the unknown. In training it is None: the known entries decide.
    An entry that is lighter than ``least`` of its row is not divided, and takes the heaviest branch.
    """
    source = None
    if np.count_nonzero(moves := (tests.branches > 0)[entries.node]) < len(moves):
        source = moves.nonzero()[0]
        entries = entries.take(source)
    row, node, weight = entries
    branch = branch_taken(tests, members, node, cells_at(X, row, tests.feature[node]))
    first, gaps = tests.first_child[node], (branch == NONE).nonzero()[0]
    if not len(gaps):
        return Descent(Entries(row, first + branch, weight), source, branch, False)
    if share is None:
        child, known = first + branch, weight.copy()
        child[gaps], known[gaps] = first[gaps], 0
        share = _shares_of_known(tests, node, child, known)
    if least is not None and np.count_nonzero(light := weight[gaps] < least[row[gaps]]):
        branch[gaps[light]], gaps = _heaviest_branches(tests, share, node[gaps[light]]), gaps[~light]
    # Only branches that have a share get a copy, which matters for a feature with thousands of values.
    live, copies = share.nonzero()[0], np.ones(len(row), np.intp)
    start = live.searchsorted(first[gaps])
    copies[gaps] = counts = live.searchsorted(first[gaps] + tests.branches[node[gaps]]) - start
    original, reached = np.arange(len(row)).repeat(copies), live[ranges(start, counts)]
    row, first, branch, weight = (gather(each, original) for each in (row, first, branch, weight))
    copied = (branch == NONE).nonzero()[0]
    branch[copied] = reached - first[copied]
    weight[copied] *= share[reached]
    source = original if source is None else gather(source, original)
    return Descent(Entries(row, first + branch, weight), source, branch, True)


def _shares_of_known(tests: Tests, node: Ints, child: Ints, known_weight: Floats) -> Floats:
    children = int((tests.first_child + tests.branches).max())
    parent, of_node = np.zeros(children, np.intp), np.bincount(node, known_weight)
    parent[child] = node
    share: Floats = np.bincount(child, known_weight, children) / np.where(of_node > 0, of_node, 1)[parent]
    return share


def _heaviest_branches(tests: Tests, share: Floats, node: Ints) -> Ints:
    """For each of these nodes; the first of them if they tie."""
    nodes = np.bincount(node).nonzero()[0]
    branches = tests.branches[nodes]
    starts, shares = branches.cumsum() - branches, share[ranges(tests.first_child[nodes], branches)]
    heaviest = (shares >= np.maximum.reduceat(shares, starts).repeat(branches) - TIE).nonzero()[0]
    found: Ints = (heaviest[heaviest.searchsorted(starts)] - starts)[nodes.searchsorted(node)]
    return found


def flow(tree: Tree, X: Floats, entries: Entries, training: bool = False) -> Iterator[Entries]:
    """The entries at every node that they visit, a level at a time, until all have reached leaves.

    A row with many gaps can reach most leaves, so outside training a large crowd goes on in two halves.
    """
    waiting, crowd = [entries], 1 + MOST_ENTRIES // max(int(tree.tests.branches.max()), 1)
    while waiting:
        entries = waiting.pop()
        if len(entries.row) > crowd and not training:
            waiting += entries.in_parts(2)
            continue
        yield entries
        below = descend(tree.tests, tree.members, X, entries, None if training else tree.share).entries
        waiting += [below] if len(below.row) else []


def visits(tree: Tree, X: Floats, weight: Floats | None = None, training: bool = False) -> Entries:
    """The rows at every node that they pass on their way from the root."""
    entries = Entries.at_root(np.ones(len(X)) if weight is None else weight)
    return Entries.join(list(flow(tree, X, entries, training)))


def arrivals(
    tree: Tree, X: Floats, entries: Entries | None = None, training: bool = False
) -> Iterator[Entries]:
    """The entries, or else all the rows, as they reach leaves."""
    for level in flow(tree, X, entries or Entries.at_root(np.ones(len(X))), training):
        yield level.take(tree.is_leaf[level.node])


def has_parts(tree: Tree, X: Floats) -> bool:
    """Whether some row is shared out among several leaves."""
    return sum(len(entries.row) for entries in arrivals(tree, X)) > len(X)


def heaviest_leaves(tree: Tree, X: Floats) -> Ints:
    most, leaves = np.zeros(len(X)), np.zeros(len(X), np.intp)
    for row, leaf, weight in arrivals(tree, X):
        np.maximum.at(most, row, weight)
        heaviest = weight == most[row]
        leaves[row[heaviest]] = leaf[heaviest]
    return leaves


def entries_at(tree: Tree, sample: Sample, node: int, training: bool = False) -> Entries:
    """The rows that reach one node, with their weights there. ``training``: as when they grew the tree."""
    entries = Entries.at_root(sample.weight)
    share, least = (None, sample.slivers(tree.sliver)) if training and tree.sliver else (tree.share, None)
    for step in tree.path_to(node)[1:]:
        entries = descend(tree.tests, tree.members, sample.X, entries, share, least).entries
        entries = entries.take(entries.node == step)
    return entries
