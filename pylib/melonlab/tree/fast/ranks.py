"""Scoring cuts at a cost that does not grow with the number of classes.

Entropy and Gini are sums of one term for each class. As a cut moves past an entry, only the term of that
entry's class changes, by a *step* that depends on how much of the class is now on the left (L) and on the
right (R). So list the entries class by class, where L is a running sum; work out each one's step; and put the
steps back in the feature's order, where one more running sum scores every cut.
"""

from collections.abc import Callable

import numpy as np

from ...arrays import Array, Floats, Ints
from ..gain import xlogx
from ..structure import gather
from ..targets import Target
from .closed_forms import NEGLIGIBLE, EntropyGain, GiniGain
from .sums import TICK, in_ticks, running

FEW_CLASSES = 6  # up to here, Gini is quicker with a running sum for each class

Scorer = Callable[[Ints, Floats], object]  # from some features' order to their gains, put in the last


class Ranks:
    def __init__(self, y: Array, counts: Ints, sizes: Ints) -> None:
        """``y`` is in small integers, which sort in linear time. ``counts`` is classes × nodes."""
        self.y, self.counts, self.sizes = y, counts, sizes
        # The run of each class at each node lies at the same places of the list, whatever the feature.
        self.runs = counts[counts > 0]
        self.starts, self.node_starts = (np.add.accumulate(each) - each for each in (self.runs, sizes))

    def when_even(self, P: Floats) -> Scorer:
        """With even weights and no gaps, every feature has the same steps."""
        w = in_ticks(1 / self.sizes)[self.counts.nonzero()[1]].repeat(self.runs)
        gains = self.in_two(w[None], P, 1 - P, np.ones((1, len(self.sizes))))
        return lambda order, out: gains(self.listing(order), out)

    def listing(self, order: Ints) -> Ints:
        """For each feature, its places class by class. They are counted through all the rows of ``order``."""
        y, classes = gather(self.y, order), range(len(self.counts))
        if len(classes) <= 3:  # then picking them out is quicker than sorting
            return np.concatenate([(y == k).ravel().nonzero()[0].reshape(len(y), -1) for k in classes], 1)
        return np.add(y.argsort(axis=1, kind="stable"), np.arange(0, y.size, y.shape[1])[:, None])

    def sides(self, w: Array) -> tuple[Array, Array, Array]:
        """L, R and each run's total, from the weights: all in ticks and as listed."""
        whole = np.add.reduceat(w, self.starts, axis=1)
        left = running(w.copy(), self.starts, whole)
        return left, whole.repeat(self.runs, axis=1) - left, whole

    def in_two(self, w: Array, P: Floats, rest: Floats, rho: Floats) -> Scorer:
        """The gains as a function of the ``listing``. ``w`` is as listed; one row may serve all features."""
        raise NotImplementedError


class EntropyRanks(Ranks):
    def in_two(self, w: Array, P: Floats, rest: Floats, rho: Floats) -> Scorer:
        """A class's term is 0 when all of it is on one side, so each run of steps sums to 0."""
        L, R, whole = self.sides(w)
        terms = in_ticks(xlogx(L * TICK) + xlogx(R * TICK) - xlogx(whole * TICK).repeat(self.runs, axis=1))
        steps, of_weights = terms.copy(), xlogx(P) + xlogx(rest) - xlogx(rho).repeat(self.sizes, axis=1)
        steps[:, 1:] -= terms[:, :-1]

        def gains(places: Ints, out: Floats) -> None:
            total = running(_put_back(steps, places), self.node_starts, None)
            np.abs(np.subtract(total * TICK, of_weights, out=out), out=out)

        return gains


class GiniRanks(Ranks):
    def in_two(self, w: Array, P: Floats, rest: Floats, rho: Floats) -> Scorer:
        """The gain is ΣL²/P + ΣR²/(ρ − P) − Σ(L + R)²/ρ. An entry moves w from R to L."""
        (L, R, _), own, starts = self.sides(w), w * TICK, self.node_starts
        rises, falls = ((own * (2 * L - w)).astype(np.int64), (own * (-2 * R - w)).astype(np.int64))
        by_left, by_right = TICK / (P + NEGLIGIBLE), TICK / (np.abs(rest) + NEGLIGIBLE)

        def gains(places: Ints, out: Floats) -> None:
            left, right = _put_back(rises, places), _put_back(falls, places)
            risen, fallen = (np.add.reduceat(steps[: len(w)], starts, axis=1) for steps in (left, right))
            right[:, starts] -= fallen  # ΣR² starts from all that it will lose
            np.multiply(running(left, starts, risen), by_left, out=out)
            out += running(right, starts, None) * by_right
            out -= (risen * TICK / rho).repeat(self.sizes, axis=1)
            np.abs(out, out=out)

        return gains


def _put_back(steps: Array, places: Ints) -> Array:
    in_order = np.empty(places.size, np.int64)
    in_order[places.ravel()] = (steps if len(steps) == len(places) else steps.repeat(len(places), 0)).ravel()
    return in_order.reshape(places.shape)


def ranks_for(target: Target, lopsided: bool = False) -> type[Ranks] | None:
    """None where a running sum for each statistic is the better way, or the only one."""
    if isinstance(target.gain, GiniGain) and target.count > FEW_CLASSES and not lopsided:
        return GiniRanks
    return EntropyRanks if isinstance(target.gain, EntropyGain) else None
