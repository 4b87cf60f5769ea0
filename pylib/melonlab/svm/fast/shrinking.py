"""The solver for ``joint_steps=False``. Stored scenes count on its exact steps."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from ...arrays import Ints
from ..dual import State
from ..kernel import Row
from ..smo import Smo
from ..solver import Pairs, Solver, steps_between_pauses
from .rows import LARGE, kernel_rows


class PairsAlone(Solver):
    """SMO as LIBSVM has it. Late in a large fit it *shrinks*, to the unsettled variables alone."""

    def solve(self, limit: int, chosen: Pairs) -> Iterator[None]:
        row = kernel_rows(self.dual, self.tol, self.cache_bytes)
        longest = steps_between_pauses(len(self.dual.z))
        whole: Smo | None = None  # kept for as long as nothing else moves the state
        may_shrink = False
        while not self.converged and self.steps < limit:
            active = self._unsettled() if may_shrink and self.steps + 1 not in chosen else None
            if active is None:
                whole = whole or Smo(self.state, np.arange(len(self.dual.z)), row, self.tol)
                length = min(longest, 1 + self.steps // 2)  # short at first, when the most changes
                self.converged = self._climb(whole, min(limit, self.steps + length), chosen)
                self.reach(State(self.dual, whole.beta, whole.gradient))
                may_shrink = len(self.dual.z) > LARGE and length == longest
            else:
                stops = [step - 1 for step in chosen if step > self.steps]
                stop = min(limit, self.steps + min(500, 20 * longest), *stops)
                whole, may_shrink = None, not self._climb_shrunk(active, row, stop)
            yield
        self.converged = self.converged or self.state.gap <= self.tol

    def _unsettled(self) -> Ints | None:
        """The variables in some violating pair, if they are few enough to be worth picking out."""
        state = self.state
        floor, ceiling = state.b_bounds
        unsettled = state.can_rise & (state.gradient >= ceiling) | state.can_fall & (state.gradient <= floor)
        return np.flatnonzero(unsettled) if 0 < 3 * np.count_nonzero(unsettled) < len(unsettled) else None

    def _climb_shrunk(self, active: Ints, row: Row, stop: int) -> bool:
        first = self.steps + 1
        smo = Smo(
            self.state, active, cache(lambda t: row(active.item(t)).take(active, mode="clip")), self.tol
        )
        at_top = self._climb(smo, stop, {})
        self.shrunk.append(range(first, len(self.history) + 1))
        beta = self.state.beta.copy()
        beta[active] = smo.beta
        change, pull = beta - self.state.beta, np.zeros_like(row(0))
        for t in np.flatnonzero(change).tolist():
            pull += change.item(t) * row(t)
        self.reach(State(self.dual, beta, self.state.gradient - pull))
        return at_top
