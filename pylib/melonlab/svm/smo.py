"""A step of sequential minimal optimisation, which climbs the dual (see dual.py) two variables at a time.

Raising β_i and lowering β_j by the same λ keeps Σβ = 0, and raises the dual by

    λ (g_i − g_j) − ½ λ² η,    where η = K_ii + K_jj − 2 K_ij.

So the best λ is (g_i − g_j) / η, cut short at the edge of the box. The pair is chosen by the second-order
rule of Fan, Chen and Lin (2005): i has the largest g among the variables that can rise, and j promises the
largest rise, (g_i − g_j)² / 2η, among those that can fall.
"""

import math
from array import array

import numpy as np

from ..arrays import Floats, Ints
from .dual import State
from .kernels import Row

FLAT = 1e-13  # an η this small a share of K_tt is only rounding: the dual is a straight line that way


class Ascent:
    """The variables that SMO is working on. Indices here, and those of ``row``, are places in ``active``."""

    def __init__(self, state: State, active: Ints, row: Row, tol: float) -> None:
        dual, precision = state.dual, row(0).dtype
        self.active, self.row, self.tol = active, row, tol
        self.gradient = state.gradient[active].astype(precision)
        # A step reads only two entries of these, which is quicker without numpy.
        self.beta, self._low, self._high = (
            array("d", values[active].tobytes()) for values in (state.beta, dual.low, dual.high)
        )
        half = (dual.diagonal[active] / 2).astype(precision)
        self._half_diagonal = half
        self._level = bool(half.min() == half.max())  # as the RBF kernel's diagonal is
        self._flat = FLAT * (float(np.abs(half).max()) or 1.0)
        self._number = np.zeros((), precision)  # numpy takes an array of one number sooner than a float
        # Added to g, the next two rule out the variables that cannot move that way, with no indexing. They
        # also hold a handicap, far below the tolerance, so that ties go to the earliest row, not to rounding.
        self._handicap = min(1e-9, tol / 1000) / len(active)
        handicaps = self._handicap * np.arange(1, len(active) + 1, dtype=precision)
        self._rising = np.where(state.can_rise[active], -handicaps, -np.inf)
        self._falling = np.where(state.can_fall[active], handicaps, np.inf)

    def select(self) -> tuple[int, int] | None:
        """The next pair, or None once the KKT gap is within the tolerance."""
        i = int((self.gradient + self._rising).argmax())
        leads, promise = self.partners(i)
        j = int(promise.argmax())
        return (i, j) if leads.item(j) > self.tol or leads.max() > self.tol else None

    def partners(self, i: int) -> tuple[Floats, Floats]:
        """For each j, the lead g_i − g_j (−∞ if j cannot fall), and 4 × the promised rise, with its sign."""
        leads = self.gradient[i, ...] - self.gradient
        leads -= self._falling
        own, number = self._half_diagonal.item(i), self._number
        number[()] = (own if self._level else 0) + (own + self._flat)
        promise = (number if self._level else self._half_diagonal + number) - self.row(i)  # η / 2
        np.divide(leads, promise, promise)
        np.abs(promise, promise)
        promise *= leads
        return leads, promise

    def steepest(self, ones: list[int], others: list[int]) -> tuple[int, int]:
        """One variable from each list, in the order that climbs most steeply."""
        up, down = self.gradient + self._rising, self.gradient + self._falling
        pairs = [pair for s in ones for t in others for pair in ((s, t), (t, s))]
        return max(pairs, key=lambda pair: up[pair[0]] - down[pair[1]])

    def update(self, i: int, j: int) -> None:
        """Raise β_i and lower β_j as far as pays."""
        beta, g = self.beta, self.gradient
        change = self.row(i) - self.row(j)
        eta, lead = change.item(i) - change.item(j), g.item(i) - g.item(j)
        room_i, room_j = self._high[i] - beta[i], beta[j] - self._low[j]
        move = min(lead / max(eta, self._flat), room_i, room_j)
        if move <= 0:  # a chosen pair may have nowhere to go
            return
        self._number[()] = move
        change *= self._number
        g -= change
        # Land on the edge exactly: a multiplier of 1e-17 would make a support vector of its row.
        i_stops, j_stops = move >= room_i * (1 - 1e-12), move >= room_j * (1 - 1e-12)
        beta[i] = self._high[i] if i_stops else beta[i] + move
        beta[j] = self._low[j] if j_stops else beta[j] - move
        handicap_i, handicap_j = self._handicap * (i + 1), self._handicap * (j + 1)
        self._rising[i], self._falling[i] = -math.inf if i_stops else -handicap_i, handicap_i
        self._rising[j], self._falling[j] = -handicap_j, math.inf if j_stops else handicap_j
