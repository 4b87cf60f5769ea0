"""SMO from start to finish: it pauses often, records each step, and keeps kernel rows in a bounded cache.

Late in a large fit most variables have settled at 0 or C. Then the solver *shrinks*: for a while it works on
the others alone. Every pause brings the whole gradient up to date, and only the whole gradient can end a fit.
"""

import math
from array import array
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

import numpy as np

from ..arrays import Floats, Ints
from ..errors import MelonError
from .dual import Dual, State
from .kernels import Row
from .smo import Ascent

Pairs = Mapping[int, tuple[int, int]]  # for some steps, the two rows to take instead of SMO's own choice
LARGE = 1000  # variables. Below this, shrinking and single precision save nothing
SLICE_CELLS = 300_000  # variables × steps between two pauses: a few milliseconds


def kernel_rows(dual: Dual, tol: float, cache_bytes: float) -> Row:
    """From a variable to its row of K. The rows used most recently are kept, up to the cache's size."""
    # Rounding errors reach g in proportion to α and z, and add up like a random walk.
    reach = float(max(dual.C.max(), np.abs(dual.z).max())) * math.sqrt(len(dual.z))
    once = dual.kernel.rows(dual.X, dual.rows, leeway=tol / reach if len(dual.z) > LARGE else 0.0)
    row: Row = (
        once if dual.copies == 1 else lambda t: np.concatenate([once(t % len(dual.rows))] * dual.copies)
    )
    return lru_cache(maxsize=max(2, int(cache_bytes / row(0).nbytes)))(row)


class Solver:
    def __init__(self, dual: Dual, tol: float, cache_bytes: float) -> None:
        self.dual, self.tol, self.cache_bytes = dual, tol, cache_bytes
        self.state = dual.start()  # as of the latest pause
        self.converged = False
        self.shrunk: list[range] = []  # the steps that looked at the unsettled variables alone
        # All that is kept of a step: its two variables, and their new values.
        self._moved, self._values = array("i"), array("d")

    @property
    def steps(self) -> int:
        return len(self._moved) // 2

    def pair_at(self, step: int) -> tuple[int, int]:
        """The variables that rose and fell at that step, counted from 1."""
        return self._moved[2 * step - 2], self._moved[2 * step - 1]

    def beta_after(self, step: int) -> Floats:
        beta, moved = np.zeros(len(self.dual.z)), np.array(self._moved[: 2 * step], dtype=np.intp)
        beta[moved] = self._values[: 2 * step]  # a variable's last value is the one that stays
        return beta

    def solve(self, limit: int, chosen: Pairs) -> Iterator[None]:
        """Step until done, yielding at each pause."""
        row = kernel_rows(self.dual, self.tol, self.cache_bytes)
        longest = max(1, SLICE_CELLS // (len(self.dual.z) + 1000))
        whole: Ascent | None = None
        may_shrink = False
        while not self.converged and self.steps < limit:
            with np.errstate(all="ignore"):
                active = self._unsettled() if may_shrink and self.steps + 1 not in chosen else None
                if active is None:
                    whole = whole or Ascent(self.state, np.arange(len(self.dual.z)), row, self.tol)
                    length = min(longest, 1 + self.steps // 2)  # short at first, when the most changes
                    self.converged = self._climb(whole, min(limit, self.steps + length), chosen)
                    self.state = State(self.dual, np.array(whole.beta), whole.gradient.astype(float))
                    may_shrink = len(self.dual.z) > LARGE and length == longest
                else:
                    stops = [step - 1 for step in chosen if step > self.steps]
                    stop = min(limit, self.steps + min(500, 20 * longest), *stops)
                    whole, may_shrink = None, not self._climb_shrunk(active, row, stop)
            if not np.isfinite(self.state.gradient).all():
                raise MelonError("svm_overflow")
            yield
        self.converged = self.converged or self.state.gap <= self.tol

    def _unsettled(self) -> Ints | None:
        """The variables in some violating pair, if they are few enough to be worth picking out."""
        state = self.state
        floor, ceiling = state.b_bounds
        unsettled = state.can_rise & (state.gradient >= ceiling) | state.can_fall & (state.gradient <= floor)
        return np.flatnonzero(unsettled) if 0 < 3 * np.count_nonzero(unsettled) < len(unsettled) else None

    def _climb(self, ascent: Ascent, stop: int, chosen: Pairs) -> bool:
        """Step as far as ``stop``, and say whether the top came first."""
        for step in range(self.steps + 1, stop + 1):
            pair = ascent.select()
            if pair is None:
                return True
            i, j = ascent.steepest(*map(self.dual.variables_of, chosen[step])) if step in chosen else pair
            ascent.update(i, j)
            self._moved.fromlist([ascent.active.item(i), ascent.active.item(j)])
            self._values.fromlist([ascent.beta[i], ascent.beta[j]])
        return False

    def _climb_shrunk(self, active: Ints, row: Row, stop: int) -> bool:
        first = self.steps + 1
        ascent = Ascent(
            self.state, active, cache(lambda t: row(active.item(t)).take(active, mode="clip")), self.tol
        )
        at_top = self._climb(ascent, stop, {})
        self.shrunk.append(range(first, self.steps + 1))
        beta = self.state.beta.copy()
        beta[active] = ascent.beta
        change, pull = beta - self.state.beta, np.zeros_like(row(0))
        for t in np.flatnonzero(change).tolist():
            pull += change.item(t) * row(t)
        self.state = State(self.dual, beta, self.state.gradient - pull)
        return at_top
