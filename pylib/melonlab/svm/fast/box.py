"""What makes a step of ../smo.py fast. It takes microseconds, so each call to numpy counts."""

from array import array
from collections.abc import Callable
from math import inf
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ..dual import State
from ..kernel import Row

FLAT = 1e-13  # an η this small a share of K_tt is only rounding: the dual is a straight line that way


def handicap(tol: float) -> float:
    """The last variable's. Each earlier one has less."""
    return min(1e-9, tol / 1000)


class Box:
    """Each β = y α between its bounds, and which way it can still move.

    Picking out the variables that can rise would be slow. Instead each has a penalty, added to its E,
    which is ∞ if it cannot; and likewise for falling. Otherwise the penalty is a handicap far below the
    tolerance, so that ties go to the earliest row and not to rounding.
    """

    def __init__(self, state: State, active: Ints, tol: float, precision: np.dtype[Any]) -> None:
        # A step reads only two entries of these, which is quicker without numpy.
        self.beta, self._low, self._high = (
            array("d", values[active].tobytes()) for values in (state.beta, state.dual.low, state.dual.high)
        )
        self.arrays = tuple(map(np.frombuffer, (self.beta, self._low, self._high)))  # the same, for numpy
        self._handicap = handicap(tol) / len(active)
        self._handicaps = handicaps = self._handicap * np.arange(1, len(active) + 1, dtype=precision)
        self.rise_penalty = np.where(state.can_rise[active], handicaps, inf)
        self.fall_penalty = np.where(state.can_fall[active], handicaps, inf)
        self._rise: Any = self.rise_penalty.data  # the same memory, to write one entry at a time
        self._fall: Any = self.fall_penalty.data

    def lowest_that_can_rise(self, values: Floats) -> int:
        return int((values + self.rise_penalty).argmin())

    def rule_out_those_that_cannot_fall(self, values: Floats) -> Floats:
        """They become −∞, in place."""
        values -= self.fall_penalty
        return values

    def clip_and_move(self, i: int, j: int, wanted: float) -> float:
        """Raise β_i and lower β_j by as much of ``wanted`` as both have room for, and return that."""
        beta = self.beta
        room_i, room_j = self._high[i] - beta[i], beta[j] - self._low[j]
        move = min(wanted, room_i, room_j)
        if move <= 0:  # a chosen pair may have nowhere to go, or an earlier move was lost in rounding
            self.mark_bounds()
            return 0.0
        # Land on the edge exactly: a multiplier of 1e-17 would make a support vector of its row.
        i_stops, j_stops = move >= room_i * (1 - 1e-12), move >= room_j * (1 - 1e-12)
        beta[i] = self._high[i] if i_stops else beta[i] + move
        beta[j] = self._low[j] if j_stops else beta[j] - move
        handicap_i, handicap_j = self._handicap * (i + 1), self._handicap * (j + 1)
        self._rise[i], self._fall[i] = inf if i_stops else handicap_i, handicap_i
        self._rise[j], self._fall[j] = handicap_j, inf if j_stops else handicap_j
        return move

    def free(self) -> Ints:
        """The variables with 0 < α < C."""
        return np.flatnonzero(self.rise_penalty == self.fall_penalty)

    def mark_bounds(self) -> None:
        beta, low, high = self.arrays
        self.rise_penalty[:] = np.where(beta < high, self._handicaps, inf)
        self.fall_penalty[:] = np.where(beta > low, self._handicaps, inf)


class Curvature:
    """η for every partner at once. Its half takes one multiplication fewer."""

    def __init__(self, diagonal: Floats, row: Row) -> None:
        self._row, self._half = row, (diagonal / 2).astype(row(0).dtype)
        self.flat = FLAT * (float(np.abs(self._half).max()) or 1.0)  # stands in for an η of 0
        own = self._half.astype(float) + self.flat
        self._own = own.astype(self._half.dtype)
        # If every K_tt is the same, as the RBF kernel's are, their part is one number.
        level = self._half.min() == self._half.max()
        self._level = np.array(self._half.item(0) + own[0], self._half.dtype) if level else None

    def half_eta(self, i: int) -> Floats:
        """(K_ii + K_jj) / 2 − K_ij, for every j."""
        halves = self._half + self._own[i, ...] if self._level is None else self._level
        return halves - self._row(i)


def scaler(precision: np.dtype[Any]) -> Callable[[Floats, float], Floats]:
    """Multiplies values in place. numpy takes an array of one number sooner than a float."""
    number = np.zeros((), precision)

    def scaled(values: Floats, factor: float) -> Floats:
        number[()] = factor
        values *= number
        return values

    return scaled
