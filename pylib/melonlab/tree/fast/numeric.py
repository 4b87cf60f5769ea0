"""Scoring every cut of every numeric feature at every node of a level.

Place i of a feature's row stands for the cut between its entries i and i + 1, made at their midpoint.
"""

from functools import cached_property
from math import floor, log10

import numpy as np

from ...arrays import Array, Bools, Floats, Ints
from ..structure import gather
from .level import Level, blocks
from .ranks import Scorer, ranks_for
from .sums import TICK, in_ticks, running

_BARS = np.array([-np.inf, 0.0])
_TENS = np.array([float(10**power) for power in range(23)])
_EITHER_SIDE = np.array([[0], [1]])


class Cuts:
    def __init__(self, level: Level) -> None:
        self.level, self.settings, self.gain = level, level.settings, level.settings.target.gain
        columns, width = len(self.settings.numeric), len(level.node)
        self.gains = np.empty((columns, width))  # −∞ where no cut is allowed
        self.best, self.known = np.ones((2, columns, len(level.ids)))  # the highest gain, and ρ
        self.left = np.empty((columns, width)) if self.settings.by_ratio else None  # P
        self._ranks = ranks_for(level)
        self._passed = level.places - level.spread(level.starts - 1)  # the entries up to each place
        self._barred = level.starts + level.sizes - 1  # whatever the feature
        if self.settings.min_samples_leaf > 1:
            self._barred = self._leaves_too_few(level.spread(level.sizes)).nonzero()[0]
        for block in blocks(columns, width):
            self._score(block)

    def _score(self, block: slice) -> None:
        level, order, gains = self.level, self.level.order[block], self.gains[block]
        gaps, near = any(level.columns.gaps[block]), self.settings.convention.least_gap
        values = level.values(block) if near or gaps or any(level.repeats[block]) else None
        rows = level.sizes  # those whose value is known, which come first
        if values is not None and gaps:
            rows = np.add.reduceat(values == values, level.starts, axis=1, dtype=np.intp)
        P, scorer = self._even if level.is_even and not gaps else self._uneven(block, rows if gaps else None)
        scorer(order, gains)
        gains[:, self._barred] = -np.inf
        if values is not None or self.settings.convention.least_branch:
            bar(gains, self._allowed(block, P, values, rows))
        if self.left is not None:
            self.left[block] = P
        # Floats that are −∞ or not negative have the same order as their bits, and integers compare faster.
        kind = np.int64 if self.gain.NEVER_NEGATIVE else float
        np.maximum.reduceat(gains.view(kind), level.starts, axis=1, out=self.best[block].view(kind))

    @property
    def _even_left(self) -> Floats:
        return self._passed / self.level.spread(self.level.sizes)

    @cached_property
    def _even(self) -> tuple[Floats, Scorer]:
        """P and the scorer, which all the features share if the weights are even and no value is missing."""
        P = self._even_left
        return P, self._ranks.when_even(P) if self._ranks else self._by_statistics(P, 1.0, None)

    def _uneven(self, block: slice, rows: Ints | None) -> tuple[Floats, Scorer]:
        """The same for these features alone. The sums at the last known value are those over the known."""
        level, order = self.level, self.level.order[block]
        w, totals = gather(self._shares, order), np.add.reduceat(self._shares, level.starts)
        P = self._even_left if level.is_even else running(w.copy(), level.starts, totals) * TICK
        last: Ints | None = None
        rho: Floats | float = 1.0
        if rows is not None:
            last = level.starts + np.maximum(rows - 1, 0) + np.arange(0, order.size, order.shape[1])[:, None]
            self.known[block] = gather(P, last % P.size) + TICK  # an even P is one row for all
            rho = level.spread(self.known[block])
        if not self._ranks:
            return P, self._by_statistics(P, rho, last)
        if rows is not None:
            w *= self._passed <= level.spread(rows)
        return P, self._ranks.scorer(w, P, rho)

    @cached_property
    def _shares(self) -> Array:
        return in_ticks(self.level.share)

    @cached_property
    def _statistics(self) -> Array:
        return in_ticks(self.level.statistics)

    def _by_statistics(self, P: Floats, rho: Floats | float, last: Ints | None) -> Scorer:
        """A running sum for each statistic, which serves any criterion."""
        level, statistics, in_two = self.level, self._statistics, self.gain.in_two(P, rho, TICK)
        centred = self.gain.CENTRED  # a scorer that held ``self`` would keep each level's arrays alive

        def sums(ticks: Array, order: Ints) -> tuple[Floats, Floats | None]:
            totals = None if centred else np.add.reduceat(ticks, level.starts)
            left = running(gather(ticks, order), level.starts, totals).astype(float)
            whole = totals if last is None else gather(left, last)
            return left, None if whole is None else level.spread(whole.astype(float))

        return lambda order, out: in_two((sums(ticks, order) for ticks in statistics), out)

    def _allowed(self, block: slice, P: Floats, values: Floats | None, rows: Ints) -> Bools:
        """The cuts that lie between different known values, and leave enough on each side."""
        level, convention = self.level, self.settings.convention
        allowed = np.ones(self.gains[block].shape, bool)
        if values is not None:
            below = values + convention.least_gap if convention.least_gap else values
            np.less(below.ravel()[:-1], values.ravel()[1:], out=allowed.ravel()[:-1])
        if values is not None and rows.ndim == 1:  # with gaps, they are needed whether or not they repeat
            allowed[:, self._barred] = True  # they are out already, and need no looking at values
            level.repeats[block] = np.logical_not(allowed.all(axis=1)).tolist()
        if rows.ndim == 2 and self.settings.min_samples_leaf > 1:
            allowed &= ~self._leaves_too_few(level.spread(rows))
        if convention.least_branch:
            least = level.spread(convention.least_share(level, self.known[block], rows))
            allowed &= (least <= P) & (least <= level.spread(self.known[block]) - P)
        return allowed

    def _leaves_too_few(self, known_rows: Ints) -> Bools:
        smaller_side: Ints = np.minimum(self._passed, known_rows - self._passed)
        return smaller_side < self.settings.min_samples_leaf

    def places(self, column: Ints) -> Ints:
        """Where the best cut is, for one feature a node. The lowest of tied cuts wins."""
        level = self.level
        least = self.best[column, level.nodes] - self.settings.convention.tolerance
        gains = gather(self.gains, level.spread(column * len(level.node)) + level.places)
        winners: Ints = (gains >= level.spread(least)).nonzero()[0]
        return winners[winners.searchsorted(level.starts)]

    def best_left(self) -> Floats:
        """P at each feature's best cut."""
        assert self.left is not None
        left = np.empty_like(self.best)
        for column in range(len(left)):
            left[column] = self.left[column, self.places(np.full(left.shape[1], column))]
        return left

    def best_neighbours(self, column: Ints, nodes: Ints) -> Floats:
        """For one feature a node, the values on either side of the best cut at these nodes."""
        return self.neighbours(column[nodes], self.places(column)[nodes])

    def neighbours(self, column: Ints, place: Ints) -> Floats:
        """The values below these cuts, and the values above them."""
        entries: Ints = self.level.order[column, place + _EITHER_SIDE]
        return self.level.columns.cells[column, self.level.entries.row[entries]]


def midpoints(neighbours: Floats) -> Floats:
    """``_midpoint`` of each pair. Of many, those that need no care are done all at once."""
    below, above = neighbours
    if len(below) < 32:
        return np.array(list(map(_midpoint, below.tolist(), above.tolist())))
    size = np.maximum(-below, above)
    usual = (size > 1e-8) & (size < 1e14)  # where the power of ten is exact
    scale = _TENS[14 - np.floor(np.log10(np.where(usual, size, 1))).astype(np.intp)]
    scaled = (0.5 * below + 0.5 * above) * usual * scale
    whole = np.rint(scaled)
    tidy: Floats = whole / scale + 0.0
    rest = (~(usual & (np.abs(whole - scaled) < 0.5) & (below < tidy) & (tidy < above))).nonzero()[0]
    tidy[rest] = list(map(_midpoint, below[rest].tolist(), above[rest].tolist()))
    return tidy


def _midpoint(below: float, above: float) -> float:
    """As worked by hand: between 1.2 and 1.4 it is 1.3, where floats make it 1.2999999999999998."""
    middle = 0.5 * below + 0.5 * above  # halved first, so that it cannot overflow
    size = max(-below, above)
    tidy = round(middle, 14 - floor(log10(size))) if size < 1e308 else middle  # floats hold 15 figures
    if below < tidy < above:
        return tidy + 0.0  # adding 0 turns −0 into 0
    return middle if middle < above else below  # neighbouring floats have nothing between


def bar(gains: Floats, allowed: Bools) -> None:
    """Make the other gains −∞. Adding from a table is several times faster than assigning through a mask."""
    gains += _BARS.take(allowed.view(np.uint8), mode="clip")
