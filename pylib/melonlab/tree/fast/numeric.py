"""Scoring every cut of every numeric feature at every node of a level.

Place i of a feature's row stands for the cut between its entries i and i + 1, made at their midpoint.
"""

from functools import cached_property
from math import floor, log10
from typing import Any

import numpy as np

from ...arrays import Array, Bools, Floats, Ints
from ..gain import Gain
from ..structure import gather
from .level import Level, blocks
from .ranks import Ranks, Scorer, ranks_for
from .sums import TICK, in_ticks, running

_BARS = np.array([-np.inf, 0.0])
_TENS = np.array([float(10**power) for power in range(23)])
EITHER_SIDE = np.array([[0], [1]])


class Cuts:
    def __init__(self, level: Level) -> None:
        self.level, self.settings, self.gain = level, level.settings, level.settings.target.gain
        columns, width = len(self.settings.numeric), len(level.node)
        self.gains = np.empty((columns, width))  # −∞ where no cut is allowed
        self.best, self.known = np.ones((2, columns, len(level.ids)))  # the highest gain, and ρ
        self.left = np.empty((columns, width)) if self.settings.by_ratio else None  # P
        self._ranks, self._shares = _ranks(level), in_ticks(level.share)
        self._totals = np.add.reduceat(self._shares, level.starts)
        self._ticks = self._shares[:0] if self._ranks else in_ticks(level.statistics)
        self._passed = level.places - level.spread(level.starts - 1)  # the entries up to each place
        self._barred = level.starts + level.sizes - 1  # whatever the feature
        if self.settings.min_samples_leaf > 1:
            self._barred = self._leaves_too_few(level.spread(level.sizes)).nonzero()[0]
        for block in blocks(columns, width):
            self._score(block)

    def _score(self, block: slice) -> None:
        level, order, gains = self.level, self.level.order[block], self.gains[block]
        gaps, convention = any(level.columns.gaps[block]), self.settings.convention
        limited = convention.least_gap or convention.least_branch
        values = level.values(block) if limited or gaps or any(level.columns.repeats[block]) else None
        rows = level.sizes  # those whose value is known, which come first
        if values is not None and gaps:
            rows = np.add.reduceat(values == values, level.starts, axis=1, dtype=np.intp)
        even = level.is_even and not gaps
        P, rho, scorer = self._even if even else self._uneven(block, rows if gaps else None)
        scorer(order, gains)
        gains[:, self._barred] = -np.inf
        if values is not None:
            allowed = differ(values, convention.least_gap)
            if gaps and self.settings.min_samples_leaf > 1:
                allowed &= ~self._leaves_too_few(level.spread(rows))
            if convention.least_branch:
                least = level.spread(convention.least_share(level, self.known[block], rows))
                allowed &= (least <= P) & (least <= rho - P)
            bar(gains, allowed)
        if self.left is not None:
            self.left[block] = P
        # Floats that are −∞ or not negative have the same order as their bits, and integers compare faster.
        kind = np.int64 if self.gain.NEVER_NEGATIVE else float
        np.maximum.reduceat(gains.view(kind), level.starts, axis=1, out=self.best[block].view(kind))

    @cached_property
    def _even(self) -> tuple[Floats, float, Scorer]:
        """P, ρ and the scorer, which all the features share if weights are even and no value is missing."""
        level, P = self.level, self._passed / self.level.spread(self.level.sizes)
        if self._ranks:
            return P, 1.0, self._ranks.when_even(P)
        return P, 1.0, by_statistics(self.gain, self._ticks, level.starts, level.sizes, P)

    def _uneven(self, block: slice, rows: Ints | None) -> tuple[Floats, Floats, Scorer]:
        """The same for these features alone. The sums at the last known value are those over the known."""
        level, order, ranks, known = self.level, self.level.order[block], self._ranks, self.known[block]
        w = gather(self._shares, order)
        P = running(w.copy() if ranks else w, level.starts, self._totals) * TICK
        last, rho = None, np.ones(1)
        if rows is not None:
            last = level.starts + np.maximum(rows - 1, 0) + np.arange(0, order.size, order.shape[1])[:, None]
            rho = level.spread(np.add(gather(P, last), TICK, out=known))
        if not ranks:
            return P, rho, by_statistics(self.gain, self._ticks, level.starts, level.sizes, P, rho, last)
        if rows is not None:
            w *= self._passed <= level.spread(rows)
        places = ranks.listing(order)
        return P, rho, lambda _, out: ranks.in_two(gather(w, places), P, rho - P, known)(places, out)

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
        entries: Ints = self.level.order[column, place + EITHER_SIDE]
        return self.level.columns.cells[column, self.level.entries.row[entries]]


def by_statistics(
    gain: Gain, ticks: Array, starts: Ints, sizes: Ints, P: Floats, rho: Any = 1.0, last: Ints | None = None
) -> Scorer:
    """A running sum for each statistic, which serves any criterion. ``ticks`` is statistics × entries."""
    in_two = gain.in_two(P, rho, TICK)

    def sums(statistic: Array, order: Ints) -> tuple[Floats, Floats | None]:
        totals = None if gain.CENTRED else np.add.reduceat(statistic, starts)
        left = running(gather(statistic, order), starts, totals).astype(float)
        whole = totals if last is None else gather(left, last)
        return left, None if whole is None else whole.astype(float).repeat(sizes, -1)

    return lambda order, out: in_two((sums(statistic, order) for statistic in ticks), out)


def _ranks(level: Level) -> Ranks | None:
    if not (kind := ranks_for(level.settings.target, not level.is_even and level.is_lopsided)):
        return None
    y, classes, nodes = level.sample.y[level.entries.row], level.settings.target.count, len(level.ids)
    counts = np.bincount(y * nodes + level.node, None, classes * nodes).reshape(classes, nodes)
    return kind(y.astype(np.min_scalar_type(classes)), counts, level.sizes)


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


def differ(values: Array, gap: float = 0.0) -> Bools:
    """Whether each of these sorted values and the next are both known, and more than ``gap`` apart."""
    apart, flat = np.zeros(values.shape, bool), values.ravel()
    np.less(flat[:-1] + gap if gap else flat[:-1], flat[1:], out=apart.ravel()[:-1])
    return apart


def bar(gains: Floats, allowed: Bools) -> None:
    """Make the other gains −∞. Adding from a table is several times faster than assigning through a mask."""
    gains += _BARS.take(allowed.view(np.uint8), mode="clip")
