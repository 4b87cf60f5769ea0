"""The open nodes of one depth, laid end to end so that one array operation serves them all.

There are m entries (see routing.py), grouped by node. ``order`` is features × m: along each of its rows the
entries are still grouped by node, and within a node sorted by that feature, missing values last. The columns
are sorted once, at the root. Splitting keeps them sorted, because it only deals entries out in order.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .routing import Descent, Entries
from .rules import Rules
from .structure import Summary, ranges

BLOCK = 16_000  # cells worked on at once: few enough to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Columns:
    """The features as rows: the numeric ones, then the nominal ones."""

    cells: Floats  # features × rows
    order: Ints  # what sorts each feature
    ranked: Floats  # the cells in that order
    repeats: Bools  # the feature has equal or missing values, so not every place is a cut
    gaps: Bools

    @classmethod
    def sort(cls, X: Floats, rules: Rules) -> Self:
        cells = np.ascontiguousarray(X.T[np.concatenate([rules.numeric, rules.nominal])])
        order = cells.argsort(axis=1)
        ranked = cells.take(order + len(X) * np.arange(len(cells))[:, None])
        repeats = np.logical_not((ranked[:, :-1] < ranked[:, 1:]).all(axis=1))
        return cls(cells, order, ranked, repeats, np.isnan(ranked[:, -1]))

    def seen_at_or_below(self, column: Ints, threshold: Floats) -> Floats:
        """J48 moves each threshold down to a value that some training row has."""
        moved = threshold.copy()
        for which in set(column[threshold == threshold].tolist()):
            here, ranked = (column == which) & (threshold == threshold), self.ranked[which]
            moved[here] = ranked[ranked.searchsorted(threshold[here] + 1e-6, side="right") - 1]
        return moved


class Level:
    def __init__(
        self, rules: Rules, y: Array, columns: Columns, order: Ints, entries: Entries, ids: Ints, at: Summary
    ) -> None:
        """``at`` describes every node of this depth, and ``ids`` are the open ones in the entries' order."""
        self.rules, self.columns, self.order, self.entries, self.ids = rules, columns, order, entries, ids
        self.sizes, self.weight = at.rows[ids], at.weight[ids]
        self.starts = self.sizes.cumsum() - self.sizes
        self.node = np.arange(len(ids)).repeat(self.sizes)  # each entry's place in ``ids``
        self.share = entries.weight / self.weight[self.node]  # of its node's weight
        self.statistics = rules.criterion.statistics(y[entries.row], entries.node, at) * self.share
        self.unit = rules.criterion.unit(at)[ids]
        self.even = bool((entries.weight == entries.weight[0]).all())
        self.size = self.sizes[self.node]
        self.passed = np.arange(1, len(self.node) + 1) - self.starts[self.node]  # entries up to this place

    @classmethod
    def of_one_node(cls, rules: Rules, y: Array, columns: Columns, entries: Entries) -> "Level":
        entries = entries._replace(node=np.zeros_like(entries.node))
        at = rules.criterion.summarise(y, entries, 1)
        order = columns.order if len(entries.row) == len(y) else columns.cells[:, entries.row].argsort(axis=1)
        return cls(rules, y, columns, order, entries, np.zeros(1, np.intp), at)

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

    def running(self, values: Floats, order: Ints, totals: Floats | None) -> Floats:
        """Running sums in ``order`` that start afresh at each node, given the nodes' totals (None: zero)."""
        terms = values.take(order, mode="clip")  # nothing is out of range; this mode just skips the check
        if totals is not None:
            terms[:, self.starts[1:]] -= totals[:-1]
        return terms.cumsum(axis=1, out=terms)

    def next(self, y: Array, moving: Ints, descent: Descent, is_open: Bools, at: Summary) -> "Level":
        """The level below. ``moving`` are the entries whose nodes split, and ``descent`` is where they went.

        Dealing the entries out by branch leaves each child's together: all first children, then all second.
        """
        staying = is_open[descent.entries.node].nonzero()[0]
        branch = descent.branch[staying]
        branch = branch.astype(np.min_scalar_type(branch.max()))  # small integers sort in linear time
        dealt = branch.argsort(kind="stable")
        kept, branch = staying[dealt], branch[dealt]
        entries = descent.entries.take(kept)
        source = moving[kept if descent.source is None else descent.source[kept]]
        order = (_deal_two if branch[-1] < 2 else _deal_many)(self.order, source, branch)
        firsts = np.concatenate([[True], entries.node[1:] != entries.node[:-1]])
        return Level(self.rules, y, self.columns, order, entries, entries.node[firsts], at)


def blocks(columns: int, width: int) -> list[slice]:
    step = max(1, BLOCK // width)
    return [slice(start, min(start + step, columns)) for start in range(0, columns, step)]


def _deal_two(order: Ints, source: Ints, branch: Array) -> Ints:
    """The new ``order``, where new entry i is a copy of old entry source[i], down the given branch."""
    dealt = np.empty((len(order), len(source)), np.intp)
    middle = int(branch.searchsorted(1))
    for start, end in ((0, middle), (middle, len(source))):
        renamed = np.full(order.shape[1], -1)
        renamed[source[start:end]] = np.arange(start, end)
        for block in blocks(*order.shape):
            names = renamed.take(order[block], mode="clip").ravel()
            names = names.take((names >= 0).nonzero()[0], mode="clip")
            dealt[block, start:end] = names.reshape(block.stop - block.start, -1)
    return dealt


def _deal_many(order: Ints, source: Ints, branch: Array) -> Ints:
    """The same for any number of branches, by a stable sort."""
    copies = np.bincount(source, minlength=order.shape[1])
    by_source, first_copy = source.argsort(kind="stable"), copies.cumsum() - copies
    dealt = np.empty((len(order), len(source)), np.intp)
    for block in blocks(*order.shape):
        old = order[block].ravel()
        names = by_source[ranges(first_copy[old], copies[old])].reshape(-1, len(source))
        dealt[block] = np.take_along_axis(names, branch[names].argsort(axis=1, kind="stable"), axis=1)
    return dealt
