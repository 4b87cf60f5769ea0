"""Scoring cuts at a cost that does not grow with the number of classes.

Entropy and Gini are sums of one term for each class. As a cut moves past an entry, only the term of that
entry's class changes, by a *step* that depends on how much of the class is now on the left (L) and on the
right (R). So list the entries class by class, where L is a running sum; work out each one's step; and put the
steps back in the feature's order, where one more running sum scores every cut.
"""

from collections.abc import Callable

import numpy as np

from ...arrays import Array, Floats, Ints
from ..structure import gather
from .closed_forms import NEGLIGIBLE, EntropyGain, GiniGain, parted
from .level import Level
from .sums import TICK, in_ticks, run_starts, running

FEW_CLASSES = 6  # up to here, Gini is quicker with a running sum for each class

Scorer = Callable[[Ints, Floats], object]  # from some features' order to their gains, put in the last


class Ranks:
    def __init__(self, level: Level) -> None:
        self.level = level
        # Small integers sort in linear time.
        self.y = level.sample.y[level.entries.row].astype(np.min_scalar_type(level.at.value.shape[1]))
        # The run of each class at each node lies at the same places of the list, whatever the feature.
        self.listed = listed = self.y.argsort(kind="stable")
        self.starts = run_starts(level.node[listed] * level.at.value.shape[1] + self.y[listed])
        self.sizes = np.concatenate([self.starts[1:], [len(listed)]]) - self.starts

    def when_even(self, P: Floats) -> Scorer:
        """With even weights and no gaps, every feature has the same steps."""
        gains = self.in_two(in_ticks(self.level.share)[None, self.listed], P, 1.0)
        return lambda order, out: gains(self.listing(order), out)

    def scorer(self, w: Array, P: Floats, rho: Floats | float) -> Scorer:
        """For features whose weights, in their order, are ``w``."""

        def gains(order: Ints, out: Floats) -> None:
            places = self.listing(order)
            self.in_two(gather(w, places), P, rho)(places, out)

        return gains

    def listing(self, order: Ints) -> Ints:
        """For each feature, its places class by class. They are counted through all the rows of ``order``."""
        places: Ints = gather(self.y, order).argsort(axis=1, kind="stable")
        places += np.arange(0, order.size, order.shape[1])[:, None]
        return places

    def sides(self, w: Array) -> tuple[Array, Array]:
        """L and R from the weights, all in ticks and as listed."""
        whole = np.add.reduceat(w, self.starts, axis=1)
        left = running(w.copy(), self.starts, whole)
        return left, whole.repeat(self.sizes, axis=1) - left

    def in_two(self, w: Array, P: Floats, rho: Floats | float) -> Scorer:
        """The gains as a function of the ``listing``. ``w`` is as listed; one row may serve all features."""
        raise NotImplementedError


class EntropyRanks(Ranks):
    def in_two(self, w: Array, P: Floats, rho: Floats | float) -> Scorer:
        """A class's term is 0 when all of it is on one side, so each run of steps sums to 0."""
        L, R = self.sides(w)
        terms, of_weights = in_ticks(parted(L * TICK, R * TICK)), parted(P, rho - P)
        steps = terms.copy()
        steps[:, 1:] -= terms[:, :-1]

        def gains(places: Ints, out: Floats) -> None:
            total = running(_put_back(steps, places), self.level.starts, None)
            np.abs(np.subtract(total * TICK, of_weights, out=out), out=out)

        return gains


class GiniRanks(Ranks):
    def in_two(self, w: Array, P: Floats, rho: Floats | float) -> Scorer:
        """The gain is ΣL²/P + ΣR²/(ρ − P) − Σ(L + R)²/ρ. An entry moves w from R to L."""
        (L, R), own, starts = self.sides(w), w * TICK, self.level.starts
        rises, falls = ((own * (2 * L - w)).astype(np.int64), (own * (-2 * R - w)).astype(np.int64))
        by_left, by_right = TICK / (P + NEGLIGIBLE), TICK / (np.abs(rho - P) + NEGLIGIBLE)

        def gains(places: Ints, out: Floats) -> None:
            left, right = _put_back(rises, places), _put_back(falls, places)
            risen, fallen = (np.add.reduceat(steps[: len(w)], starts, axis=1) for steps in (left, right))
            right[:, starts] -= fallen  # ΣR² starts from all that it will lose
            np.multiply(running(left, starts, risen), by_left, out=out)
            out += running(right, starts, None) * by_right
            out -= self.level.spread(risen * TICK) / rho
            np.abs(out, out=out)

        return gains


def _put_back(steps: Array, places: Ints) -> Array:
    in_order = np.empty(places.size, np.int64)
    in_order[places] = steps
    return in_order.reshape(places.shape)


def ranks_for(level: Level) -> Ranks | None:
    """None where a running sum for each statistic is the better way, or the only one."""
    gain = level.settings.target.gain
    if isinstance(gain, EntropyGain):
        return EntropyRanks(level)
    if isinstance(gain, GiniGain) and level.at.value.shape[1] > FEW_CLASSES and not level.is_lopsided:
        return GiniRanks(level)
    return None
