"""A tree is a handful of arrays with one place for each node.

Nodes are numbered level by level from the root, 0. A node's children are consecutive, one for each branch.
Pruning changes tests but keeps the numbers, so a node is the same node at every step of a fit.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Bools, Floats, Ints

NONE = -1
NO_MEMBERS = np.zeros(0, np.int64)
ANY = 1e308  # a cut that every known value passes, in a tree that sends missing ones the other way
TIE = 1e-10  # scores closer than this are equal, so that rounding never chooses the tree


class Stop(IntEnum):
    """Why a node is a leaf."""

    SPLIT = 0  # it is not
    EMPTY = 1
    PURE = 2
    NO_VARIANCE = 3
    MAX_DEPTH = 4
    MIN_SAMPLES_SPLIT = 5
    MIN_WEIGHT = 6
    NO_FEATURE = 7
    MIN_SAMPLES_LEAF = 8
    MIN_GAIN = 9
    NO_GAIN = 10
    VALIDATION = 11
    PRUNED = 12
    WAITING = 13  # not looked at yet, part of the way through a fit
    NEARLY_PURE = 14
    SLIVERS = 15
    CHANCE = 16
    AS_GIVEN = 17  # in a tree that was grown elsewhere


# The reasons that are seen without scoring any split.
PLAIN_LEAVES = (
    Stop.EMPTY,
    Stop.PURE,
    Stop.NO_VARIANCE,
    Stop.MAX_DEPTH,
    Stop.MIN_SAMPLES_SPLIT,
    Stop.MIN_WEIGHT,
    Stop.NEARLY_PURE,
)


class Tests(NamedTuple):
    """What each node asks of a row: x ≤ threshold? x in the subset? Or, with neither, which value is x?"""

    feature: Ints  # NONE at a leaf
    threshold: Floats  # NaN unless the feature is numeric
    subset: Ints  # the number under which ``members`` lists the first branch's values, or NONE
    branches: Ints
    first_child: Ints

    @classmethod
    def of_leaves(cls, nodes: int) -> "Tests":
        branches, first_child = np.zeros(nodes, np.intp), np.zeros(nodes, np.intp)
        return cls(branches + NONE, np.zeros(nodes) + np.nan, branches + NONE, branches, first_child)


class Summary(NamedTuple):
    """The training rows at each node."""

    rows: Ints
    weight: Floats
    value: Floats  # nodes × classes: the shares; or nodes × 1: the mean. An empty node has its parent's
    impurity: Floats


def member_keys(subset: Ints, category: Array) -> Array:
    """One sortable integer for each pair, so that a single search serves the subsets of all nodes."""
    keys: Array = (subset.astype(np.int64) << 32) + category.astype(np.int64)
    return keys


def first_children(branches: Ints) -> Ints:
    """Where each node's children start, if the nodes are numbered level by level."""
    firsts: Ints = 1 + branches.cumsum() - branches
    return firsts


def gather(values: Array, places: Array) -> Array:
    """values.ravel()[places]. Nothing is out of range: the mode only skips a check that is slow."""
    return values.take(places, None, None, "wrap")


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """start, start + 1, ... for each start and length, joined."""
    joined: Ints = (starts + lengths - np.add.accumulate(lengths)).repeat(lengths)
    return joined + np.arange(len(joined))


def majority(shares: Floats) -> Ints:
    """The commonest class; the first of them if they tie."""
    by_class, classes = np.ascontiguousarray(shares.T), shares.shape[-1]  # argmax would go row by row
    leading = (by_class >= np.maximum.reduce(by_class) - TIE).T
    first: Ints = classes - np.maximum.reduce(leading * np.arange(classes, 0, -1), axis=-1)
    return first


@dataclass(frozen=True, eq=False)
class Tree:
    tests: Tests
    members: Array  # sorted ``member_keys``
    summary: Summary
    stop: Ints
    sliver: float = 0.0  # while it grew, a smaller part of a row was not divided again
    takes_gaps: Bools | None = (
        None  # if a missing value goes down one branch alone: the nodes that it goes to
    )

    def __len__(self) -> int:
        return len(self.stop)

    def children(self, nodes: Ints) -> Ints:
        return ranges(self.tests.first_child[nodes], self.tests.branches[nodes])

    def children_of(self, node: int) -> range:
        first = int(self.tests.first_child[node])
        return range(first, first + int(self.tests.branches[node]))

    def levels_from(self, nodes: Ints) -> list[Ints]:
        levels = []
        while len(nodes):
            levels.append(nodes)
            nodes = self.children(nodes)
        return levels

    @cached_property
    def levels(self) -> list[Ints]:
        """The nodes at each depth, left to right. Those that pruning has cut off are in none."""
        return self.levels_from(np.zeros(1, np.intp))

    @cached_property
    def nodes(self) -> Ints:
        return np.concatenate(self.levels)

    @cached_property
    def is_leaf(self) -> Bools:
        return np.equal(self.tests.branches, 0)

    @cached_property
    def only_cuts(self) -> bool:
        """Whether every test is of a number."""
        return not (np.isnan(self.tests.threshold) & ~self.is_leaf).any()

    @cached_property
    def leaves(self) -> Ints:
        return self.nodes[self.is_leaf[self.nodes]]

    @cached_property
    def inner(self) -> Ints:
        return self.nodes[~self.is_leaf[self.nodes]]

    @cached_property
    def parent(self) -> Ints:
        parent = np.full(len(self), NONE)
        parent[self.nodes[1:]] = self.nodes.repeat(self.tests.branches[self.nodes])
        return parent

    @cached_property
    def share(self) -> Floats:
        """Each node's part of its parent's weight: how much of a row with a missing value comes this way."""
        if self.takes_gaps is not None:
            return self.takes_gaps.astype(float)
        above = self.summary.weight[self.parent]
        return self.summary.weight / np.where(above > 0, above, 1)

    def depth_first(self) -> Iterator[tuple[int, int]]:
        """Each node with its depth, in the order of an outline."""
        waiting = [(0, 0)]
        while waiting:
            node, depth = waiting.pop()
            waiting += [(child, depth + 1) for child in reversed(self.children_of(node))]
            yield node, depth

    def path_to(self, node: int) -> list[int]:
        path = [node]
        while self.parent[path[-1]] != NONE:
            path.append(int(self.parent[path[-1]]))
        return path[::-1]

    def branches_to(self, node: int) -> list[int]:
        """The branch that is taken at each node on the way."""
        return [step - int(self.tests.first_child[self.parent[step]]) for step in self.path_to(node)[1:]]

    def node_at(self, branches: Iterable[int]) -> int | None:
        """Where these branches lead from the root, if the tree has them."""
        node = 0
        for branch in branches:
            if branch >= self.tests.branches[node]:
                return None
            node = int(self.tests.first_child[node]) + branch
        return node

    def leaves_under(self, node: int) -> Ints:
        below = np.concatenate(self.levels_from(np.array([node])))
        return below[self.is_leaf[below]]

    def subset_of(self, node: int) -> list[int]:
        return subset_values(self.members, int(self.tests.subset[node]))

    def sum_of_children(self, values: Floats, nodes: Ints) -> Floats:
        branches = self.tests.branches[nodes]
        return np.add.reduceat(values[self.children(nodes)], branches.cumsum() - branches)

    def sum_over_leaves(self, values: Floats) -> Floats:
        """For every node, the total of ``values`` over the leaves below it."""
        totals = values.astype(float)
        for level in reversed(self.levels[:-1]):
            inner = level[~self.is_leaf[level]]
            totals[inner] = self.sum_of_children(totals, inner)
        return totals

    def asks_the_same_as(self, other: "Tree") -> bool:
        """Cuts may differ by the rounding of their midpoints, as those of a stored tree do."""
        inner = self.inner
        return (
            np.array_equal(self.tests.feature, other.tests.feature)
            and np.allclose(self.tests.threshold[inner], other.tests.threshold[inner], 1e-12, equal_nan=True)
            and np.allclose(self.summary.value, other.summary.value)
        )

    def cut(self, nodes: Ints, why: Stop = Stop.PRUNED) -> "Tree":
        """The tree with these nodes made leaves."""
        feature, branches, stop = self.tests.feature.copy(), self.tests.branches.copy(), self.stop.copy()
        feature[nodes], branches[nodes], stop[nodes] = NONE, 0, why
        return replace(self, tests=self.tests._replace(feature=feature, branches=branches), stop=stop)

    def lift(self, nodes: Ints, children: Ints) -> "Tree":
        """The tree with each child's subtree in its parent's place. The summary is then out of date."""
        source = np.arange(len(self))
        source[nodes] = children
        return replace(self, tests=Tests._make(part[source] for part in self.tests), stop=self.stop[source])

    def compact(self, roots: int = 1) -> "Tree":
        """Without the nodes that have been cut off, and numbered afresh from the first ``roots``."""
        nodes = self.nodes if roots == 1 else np.concatenate(self.levels_from(np.arange(roots)))
        tests = Tests._make(part[nodes] for part in self.tests)
        tests = tests._replace(first_child=first_children(tests.branches))
        summary = Summary._make(part.take(nodes, axis=0) for part in self.summary)
        takes_gaps = None if self.takes_gaps is None else self.takes_gaps[nodes]
        return Tree(tests, self.members, summary, self.stop[nodes], self.sliver, takes_gaps)


def subset_values(members: Array, subset: int) -> list[int]:
    start, end = members.searchsorted(np.array([subset, subset + 1], np.int64) << 32)
    values: list[int] = (members[start:end] & 0xFFFFFFFF).tolist()
    return values
