"""The open nodes of one depth, laid end to end so that one array operation serves them all.

There are m entries (see routing.py), grouped by node. ``order`` is features × m: along each of its rows the
entries are still grouped by node, and within a node sorted by that feature, missing values last. The columns
are sorted once, at the root. Splitting keeps them sorted, because it only deals entries out in order.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Array, Floats, Ints
from .routing import Descent, Entries
from .rules import Rules
from .structure import Summary, ranges

BLOCK = 32_000  # cells worked on at once: few enough to stay in the processor's cache
TICK = 2.0**-60  # a node's weights are scaled to sum to 1, so every sum fits 64 bits at this precision


@dataclass(frozen=True, eq=False)
class Columns:
    """The features as rows: the numeric ones, then the nominal ones."""

    cells: Floats  # features × rows
    order: Ints  # what sorts each feature
    ranked: Floats  # the cells in that order
    repeats: list[bool]  # the feature has equal values, so not every place is a cut
    gaps: list[bool]

    @classmethod
    def sort(cls, X: Floats, rules: Rules) -> Self:
        cells = np.ascontiguousarray(X.T[np.concatenate([rules.numeric, rules.nominal])])
        order = cells.argsort(axis=1)
        ranked = cells.take(order + len(X) * np.arange(len(cells))[:, None])
        repeats = np.equal(ranked[:, :-1], ranked[:, 1:]).any(axis=1)
        return cls(cells, order, ranked, repeats.tolist(), np.isnan(ranked[:, -1]).tolist())

    def seen_at_or_below(self, column: Ints, threshold: Floats) -> Floats:
        """J48 moves each threshold down to a value that some training row has."""
        moved = threshold.copy()
        for which in set(column.tolist()):
            here, ranked = column == which, self.ranked[which]
            moved[here] = ranked[ranked.searchsorted(threshold[here] + 1e-6, side="right") - 1]
        return moved


class Level:
    def __init__(
        self, rules: Rules, y: Array, columns: Columns, order: Ints, entries: Entries, ids: Ints, at: Summary
    ) -> None:
        """``at`` describes every node of this depth, and ``ids`` are the open ones in the entries' order."""
        self.rules, self.columns, self.order, self.entries = rules, columns, order, entries
        self.ids, self.at = ids, at
        self.repeats = list(columns.repeats)  # once equal values are in different nodes, they stay so
        self.sizes, self.weight = at.rows[ids], at.weight[ids]
        self.starts = np.add.accumulate(self.sizes) - self.sizes
        self.nodes, self.places = np.arange(len(ids)), np.arange(len(entries.row))
        self.node = self.nodes.repeat(self.sizes)  # each entry's place in ``ids``
        self.share = entries.weight / self.weight[self.node]  # of its node's weight
        self.statistics = rules.criterion.statistics(y[entries.row], entries.node, at) * self.share

    @classmethod
    def of_one_node(cls, rules: Rules, y: Array, columns: Columns, entries: Entries) -> "Level":
        entries = entries._replace(node=np.zeros(len(entries.row), np.intp))
        at = rules.criterion.summarise(y, entries, 1)
        order = columns.order if len(entries.row) == len(y) else columns.cells[:, entries.row].argsort(axis=1)
        return cls(rules, y, columns, order, entries, np.zeros(1, np.intp), at)

    @property
    def unit(self) -> Floats:
        """What a gain of 1 stands for at each node."""
        return self.rules.criterion.unit(self.at)[self.ids]

    def values(self, columns: slice) -> Floats:
        """These features' values, in ``order``."""
        cells = self.columns.cells[columns]
        rows = self.entries.row.take(self.order[columns])
        rows += cells.shape[1] * np.arange(len(cells))[:, None]
        return cells.take(rows)

    def value_at(self, column: Ints, place: Ints) -> Floats:
        return self.columns.cells[column, self.entries.row[self.order[column, place]]]

    def spread(self, by_node: Array) -> Array:
        """From one value a node to one an entry."""
        return by_node.repeat(self.sizes, axis=-1)

    def running(self, ticks: Array, order: Ints, totals: Array | None) -> Floats:
        """Running sums in ``order`` that restart at each node, given the nodes' totals (None: zero)."""
        terms = ticks.take(order, mode="clip")  # nothing is out of range; this mode just skips the check
        if totals is not None:
            terms[:, self.starts[1:]] -= totals[:-1]
        return np.add.accumulate(terms, axis=1, out=terms).astype(float)

    def next(self, y: Array, descent: Descent, staying: Ints, at: Summary) -> "Level":
        """The level below, of the descent's entries that are ``staying`` because their nodes are open.

        Dealing the entries out by branch leaves each child's together: all first children, then all second.
        """
        # Small integers sort in linear time.
        branch = descent.branch[staying].astype(self.rules.branch_type)
        dealt = branch.argsort(kind="stable")
        kept, branch = staying[dealt], branch[dealt]
        entries, source = descent.entries.take(kept), kept if descent.source is None else descent.source[kept]
        deal = _deal_in_two if branch[-1] < 2 and not descent.copied else _deal
        firsts = np.empty(len(kept), bool)
        firsts[0], firsts[1:] = True, entries.node[1:] != entries.node[:-1]
        below = Level(
            self.rules, y, self.columns, deal(self.order, source, branch), entries, entries.node[firsts], at
        )
        below.repeats = self.repeats
        return below


def in_ticks(values: Floats) -> Array:
    """As whole numbers of ticks, which add up exactly, in any order, and several times faster than floats."""
    return (values * (1 / TICK)).astype(np.int64)


def blocks(columns: int, width: int) -> list[slice]:
    step = max(1, BLOCK // width)
    return [slice(start, min(start + step, columns)) for start in range(0, columns, step)]


def _deal(order: Ints, source: Ints, branch: Array) -> Ints:
    """The new ``order``, where new entry i is a copy of old entry source[i], down the given branch."""
    copies = np.bincount(source, minlength=order.shape[1])
    by_source, first_copy = source.argsort(kind="stable"), copies.cumsum() - copies
    dealt = np.empty((len(order), len(source)), np.intp)
    for block in blocks(*order.shape):
        old = order[block].ravel()
        names = by_source[ranges(first_copy[old], copies[old])].reshape(-1, len(source))
        dealt[block] = np.take_along_axis(names, branch[names].argsort(axis=1, kind="stable"), axis=1)
    return dealt


def _deal_in_two(order: Ints, source: Ints, branch: Array) -> Ints:
    """The same in the commonest case, two branches and no copies, which needs no sorting."""
    dealt, middle = np.empty((len(order), len(source)), np.intp), len(source) - np.count_nonzero(branch)
    renamed = np.zeros(order.shape[1], np.intp) - 1
    renamed[source] = np.arange(len(source))
    for block in blocks(*order.shape):
        names, rows = renamed.take(order[block].ravel(), mode="clip"), block.stop - block.start
        left, right = names.view(np.uintp) < middle, names >= middle  # unsigned, −1 is very large
        dealt[block, :middle] = names.take(left.nonzero()[0], mode="clip").reshape(rows, -1)
        dealt[block, middle:] = names.take(right.nonzero()[0], mode="clip").reshape(rows, -1)
    return dealt
