"""Sequential minimal optimisation: climb the dual (see dual.py) two variables at a time.

Raising β_i and lowering β_j by the same λ keeps Σβ = 0, and raises the dual by

    λ (g_i − g_j) − ½ λ² η,    where η = K_ii + K_jj − 2 K_ij.

So the best λ is (g_i − g_j) / η, cut short at the edge of the box. The pair is chosen by the second-order
rule of Fan, Chen and Lin (2005): i has the largest g among the variables that can rise, and j promises the
largest rise, (g_i − g_j)² / 2η, among those that can fall. It stops when the KKT gap is within the tolerance.
"""

import math
from array import array
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

import numpy as np

from ..arrays import Floats
from ..errors import MelonError
from .dual import Dual, State

FLAT = 1e-12  # η, as a share of the largest K_tt, below which the dual counts as a straight line
SLICE_CELLS = 300_000  # variables × steps between two pauses: a few milliseconds


class Solver:
    def __init__(self, dual: Dual, tol: float, cache_bytes: float) -> None:
        self.dual, self.tol, self.cache_bytes = dual, tol, cache_bytes
        self.converged = False
        self.gap = math.inf  # of the latest pair
        # All that is recorded: two variables a step, and their new values.
        self.moved, self.values = array("i"), array("d")
        self._half_diagonal = dual.diagonal / 2
        self._flat = FLAT * (float(np.abs(dual.diagonal).max()) or 1.0)
        # A handicap far below the tolerance gives ties to the earliest row, whatever the rounding.
        self._handicap = np.linspace(0, min(1e-9, tol / 1000), len(dual.z))
        self.place(dual.start())

    def place(self, state: State) -> None:
        """Carry on from this state."""
        self._beta, self._gradient = state.beta.copy(), state.gradient.copy()
        # Added to g, these rule out the variables that cannot move that way, with no indexing.
        self._rising = np.where(state.can_rise, -self._handicap, -np.inf)
        self._falling = np.where(state.can_fall, self._handicap, np.inf)

    @property
    def steps(self) -> int:
        return len(self.moved) // 2

    @property
    def state(self) -> State:
        return State(self.dual, self._beta.copy(), self._gradient.copy())

    def beta_after(self, step: int) -> Floats:
        beta = np.zeros(len(self.dual.z))
        beta[np.array(self.moved[: 2 * step], dtype=np.intp)] = self.values[: 2 * step]  # the last one stays
        return beta

    def solve(self, limit: int, chosen: Mapping[int, tuple[int, int]]) -> Iterator[None]:
        """Step until done, pausing often. ``chosen`` gives, for some steps, the two rows to take instead."""
        row = self.kernel_rows()
        longest = max(1, SLICE_CELLS // (len(self.dual.z) + 1000))
        while not self.converged and self.steps < limit:
            # The first slices are short, since that is when the most changes.
            stop = min(limit, self.steps + min(longest, 1 + self.steps // 4))
            with np.errstate(over="ignore", invalid="ignore"):
                for step in range(self.steps + 1, stop + 1):
                    pair = self._select(row)
                    if pair is None:
                        self.converged = True
                        break
                    self._update(*(self._orient(*chosen[step]) if step in chosen else pair), row)
            if not np.isfinite(self._gradient).all():
                raise MelonError("svm_overflow")
            yield
        self.converged = self.converged or self.state.gap <= self.tol

    def kernel_rows(self) -> Callable[[int], Floats]:
        """From a variable to its row of K. The rows used most recently are kept, up to the cache's size."""
        dual = self.dual
        against = dual.kernel.against(dual.kernel.keep(dual.X, dual.rows))

        @lru_cache(maxsize=max(2, int(self.cache_bytes / dual.z.nbytes)))
        def row(variable: int) -> Floats:
            index = dual.rows[variable % len(dual.rows)]
            values: Floats = against(dual.X[index : index + 1])[0]
            return values if dual.copies == 1 else np.tile(values, dual.copies)

        return row

    def promise(self, i: int, K_i: Floats, lead: Floats) -> Floats:
        """For each partner j of i, four times lead² / 2|η|, with the sign of lead = g_i − g_j."""
        half_eta = self._half_diagonal - K_i
        half_eta += self._half_diagonal[i]
        np.abs(half_eta, out=half_eta)
        half_eta += self._flat
        promise = np.abs(lead)
        promise *= lead
        promise /= half_eta
        return promise

    def _select(self, row: Callable[[int], Floats]) -> tuple[int, int] | None:
        g = self._gradient
        i = int((g + self._rising).argmax())
        lead = g[i] - g
        lead -= self._falling
        j = int(self.promise(i, row(i), lead).argmax())
        self.gap = lead[j]
        return (i, j) if self.gap > self.tol or lead.max() > self.tol else None

    def _orient(self, first: int, second: int) -> tuple[int, int]:
        """The variables of two chosen rows, in the direction that climbs most steeply."""
        rows = np.tile(self.dual.rows, self.dual.copies)
        ones, others = (np.flatnonzero(rows == row).tolist() for row in (first, second))
        pairs = [pair for s in ones for t in others for pair in ((s, t), (t, s))]
        up, down = self._gradient + self._rising, self._gradient + self._falling
        return max(pairs, key=lambda pair: up[pair[0]] - down[pair[1]])

    def _update(self, i: int, j: int, row: Callable[[int], Floats]) -> None:
        beta, g, dual = self._beta, self._gradient, self.dual
        K_i, K_j = row(i), row(j)
        old_i, old_j, high, low = beta.item(i), beta.item(j), dual.high.item(i), dual.low.item(j)
        eta = K_i.item(i) + K_j.item(j) - 2 * K_i.item(j)
        room_i, room_j = high - old_i, old_j - low
        move = min(max(g.item(i) - g.item(j), 0.0) / max(eta, self._flat), room_i, room_j)
        # Land on the edge exactly: a multiplier of 1e-17 would make a support vector of its row.
        self._set(i, high if move >= room_i * (1 - 1e-12) else old_i + move)
        self._set(j, low if move >= room_j * (1 - 1e-12) else old_j - move)
        change = K_i - K_j
        change *= move
        g -= change

    def _set(self, t: int, value: float) -> None:
        handicap = self._handicap.item(t)
        self._beta[t] = value
        self._rising[t] = -handicap if value < self.dual.high.item(t) else -math.inf
        self._falling[t] = handicap if value > self.dual.low.item(t) else math.inf
        self.moved.append(t)
        self.values.append(value)
