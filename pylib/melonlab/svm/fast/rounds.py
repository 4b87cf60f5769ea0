"""A large problem is climbed in rounds, each with a small working set of its variables (Joachims, 1999).

A step then costs as much as the set is large. The other variables' gradients catch up once a round.
"""

from collections.abc import Iterator

import numpy as np

from ...arrays import Ints
from ...pausing import quietly
from ..dual import State
from ..smo import Smo
from ..solver import Pairs, Solver
from .box import handicap
from .rows import CatchingUp, working_rows

WHOLE, WHOLE_LINEAR = 3000, 1000  # variables, up to which the set is all. A linear f catches up cheaply
FEWEST_NEW, MOST_NEW = 200, 600  # variables at a bound that can rise, and as many that can fall
MOST_FREE = 2500  # beyond this, the free variables must compete for a place too
LOCAL = 0.2  # a round ends when its own gap is this share of the whole gap


class InRounds(Solver):
    def _climb_to_the_top(self, limit: int, chosen: Pairs) -> Iterator[None]:
        catching_up = CatchingUp(self.dual, self.tol, self.cache_bytes)
        while self._goes_on(limit):
            active = working_set(self.state, self.tol)
            if len(active) == len(self.dual.z):
                yield from super()._climb_to_the_top(limit, chosen)
            elif self.steps + 1 in chosen:  # her own pair may be any two rows
                yield from super()._climb_to_the_top(self.steps + 1, chosen)
            else:
                stops = [step - 1 for step in chosen if step > self.steps]
                yield from self._round(active, min(limit, self.steps + 10 * len(active), *stops), catching_up)

    def _round(self, active: Ints, stop: int, catching_up: CatchingUp) -> Iterator[None]:
        """The best for a working set is not the best for all, so an early round need not be exact."""
        row, first = working_rows(self.dual, active, self.tol, self.cache_bytes), self.steps + 1
        smo = Smo(self.state, active, row, max(self.tol / 2, LOCAL * self.state.gap), self.zigzags)
        while not (yield from self._slice(smo, stop, {})) and len(self.history) < stop:
            yield
        beta = self.state.beta.copy()
        beta[active] = smo.beta
        self.shrunk.append(range(first, len(self.history) + 1))
        self.reach((yield from quietly(catching_up.moved(self.state, beta))))
        self.converged = self.state.gap <= self.tol or self.steps < first
        yield


def working_set(state: State, tol: float) -> Ints:
    """The free variables, and some of those at a bound.

    The worst violators tend to lie together, and a few steps would put them all right. So while there are
    plenty of violators, take an even sample. Later take them all, and those that are nearest to violating.
    """
    count, linear = len(state.beta), state.dual.kernel.linear
    if count <= (WHOLE_LINEAR if linear else WHOLE):
        return np.arange(count)
    taken, room = state.free, min(MOST_NEW, max(FEWEST_NEW, count // 12))
    if (free := int(taken.sum())) > MOST_FREE:
        taken, free, room = np.zeros(count, bool), 0, MOST_FREE // 2
    if count <= min(2 * WHOLE, 3 * (free + 2 * room)) and not linear:  # then keeping whole rows is quicker
        return np.arange(count)
    for able, ease in ((state.can_rise, state.errors), (state.can_fall, -state.errors)):
        others = np.flatnonzero(able & ~taken)
        ease = ease[others] + handicap(tol) / count * others  # ties go to the earlier row
        violators = others[ease < -tol / 4]
        if len(violators) > room:
            taken[violators[np.linspace(0, len(violators) - 1, room).astype(np.intp)]] = True
            taken[others[ease.argmin()]] = True
        else:
            taken[others if len(others) <= room else others[ease.argpartition(room)[:room]]] = True
    return np.flatnonzero(taken)
