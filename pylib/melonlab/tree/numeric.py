"""Scoring every cut of every numeric feature at every node of a level.

Place i of a feature's row stands for the cut between its entries i and i + 1, made at their midpoint.
"""

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .criteria import xlogx
from .level import Level, blocks
from .rules import J48


class Cuts:
    def __init__(self, level: Level) -> None:
        self.level = level
        columns, nodes, width = len(level.rules.numeric), len(level.ids), len(level.node)
        self.gains = np.empty((columns, width))  # −∞ where no cut is allowed
        self.best = np.empty((columns, nodes))
        self.known = np.ones((columns, nodes))  # ρ
        self.left = np.empty((columns, width)) if level.rules.by_ratio else None  # P
        self._even_left = level.passed / level.size
        self._barred = _barred(self._leaves_enough(level.size))
        self._totals: list[Floats | None] = [
            None if level.rules.criterion.CENTRED else np.add.reduceat(statistic, level.starts)
            for statistic in level.statistics
        ]
        for block in blocks(columns, width):
            self._score(block)

    def _score(self, block: slice) -> None:
        level, rules = self.level, self.level.rules
        order = level.order[block]
        P = self._even_left if level.even else level.running(level.share, order, np.ones(len(level.ids)))
        lefts = (level.running(s, order, t) for s, t in zip(level.statistics, self._totals, strict=True))
        barred, rows = self._barred, level.sizes
        values = level.values(block) if rules.j48 or level.columns.repeats[block].any() else None
        if values is not None and level.columns.gaps[block].any():
            rows = np.add.reduceat(values == values, level.starts, axis=1, dtype=np.intp)
            last_known = (np.arange(len(order))[:, None], level.starts + np.maximum(rows - 1, 0))
            self.known[block] = np.abs(np.broadcast_to(P, order.shape)[last_known]) + 1e-300
            sums = ((left, level.spread(left[last_known])) for left in lefts)
            with np.errstate(over="ignore", invalid="ignore"):  # only past the last known value
                gains = rules.criterion.binary_gain(P, level.spread(self.known[block]), sums)
            gains, barred = np.where(self._leaves_enough(level.spread(rows)), gains, -np.inf), np.zeros(1)
        else:
            wholes = (None if total is None else level.spread(total) for total in self._totals)
            gains = rules.criterion.binary_gain(P, 1.0, zip(lefts, wholes, strict=True))
        gains = np.add(gains, barred, out=self.gains[block])
        if values is not None:
            gains[:, :-1] += _barred(values[:, :-1] + (1e-5 if rules.j48 else 0) < values[:, 1:])
        if rules.j48:
            gains += _barred(self._heavy_enough(rules.j48, P, self.known[block], rows))
        if self.left is not None:
            self.left[block] = P
        np.maximum.reduceat(gains, level.starts, axis=1, out=self.best[block])

    def _leaves_enough(self, known_rows: Ints) -> Bools:
        least, passed = self.level.rules.min_samples_leaf, self.level.passed
        return np.greater_equal(np.minimum(passed, known_rows - passed), least)

    def _heavy_enough(self, j48: J48, P: Floats, known: Floats, rows: Ints) -> Bools:
        """J48 wants on each side a tenth of the known weight per class, but at least M and at most 25."""
        level = self.level
        tenth = 0.1 * known * level.weight / j48.classes
        least = np.where(tenth <= j48.least, j48.least, np.minimum(tenth, 25)) - 1e-6
        share = level.spread(np.where(rows >= 2 * least, least / level.weight, np.inf))
        heavy: Bools = (share <= P) & (share <= level.spread(known) - P)
        return heavy

    def counts(self) -> Ints:
        """How many cuts are allowed: features × nodes."""
        return np.add.reduceat(self.gains > -np.inf, self.level.starts, axis=1, dtype=np.intp)

    def places(self, column: Ints) -> Ints:
        """Where the best cut is, for one feature a node. The lowest of tied cuts wins."""
        level = self.level
        best = self.best[column, np.arange(len(column))] - level.rules.tolerance
        winners = (self.gains[column[level.node], np.arange(len(level.node))] >= best[level.node]).nonzero()[
            0
        ]
        return winners.take(winners.searchsorted(level.starts))

    def split_information(self) -> Floats:
        """−Σ P log₂(P/ρ) over the two sides of each feature's best cut."""
        assert self.left is not None
        left = np.empty_like(self.best)
        for column in range(len(left)):
            left[column] = self.left[column, self.places(np.full(left.shape[1], column))]
        return xlogx(self.known) - xlogx(left) - xlogx(self.known - left)

    def thresholds(self, column: Ints, place: Ints) -> Floats:
        below, above = self.level.value_at(column, place), self.level.value_at(column, place + 1)
        middle = below / 2 + above / 2  # halved first, so that it cannot overflow
        return np.where(middle < above, middle, below)  # neighbouring floats have nothing between them


def _barred(allowed: Array) -> Floats:
    """What to add to the gains. Looking it up is several times faster than assigning through a mask."""
    return _BARS.take(allowed.view(np.uint8), mode="clip")


_BARS = np.array([-np.inf, 0.0])
