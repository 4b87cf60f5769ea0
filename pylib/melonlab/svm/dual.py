"""The dual problem, in one form for classification and regression, and what follows from any point of it.

Each multiplier is written with its sign, β_t = y_t α_t, so that f(x) = Σ β_t K(x_t, x) + b. The problem is

    maximise  Σ β_t z_t − ½ ΣΣ β_s β_t K_st    subject to  Σ β_t = 0  and  0 ≤ α_t ≤ C_t.

Classification has one variable a row, with z = y = ±1. Regression has two: one with sign +1 and z = y − ε,
which pulls f up to the tube, and one with sign −1 and z = y + ε, which pulls it down.

The gradient is g_t = z_t − Σ β_s K_st. It is the b that would put row t exactly on its margin, so the books'
error is E_t = b − g_t. Every vector here has one entry a variable.
"""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from .kernel import Kernel


class Standing(IntEnum):
    """Where a row lies. For regression, read "the tube's edge" for "the margin"."""

    CLEAR = 0  # beyond its margin, or inside the tube
    ON = 1
    SLACK = 2  # inside the margin, or outside the tube
    WRONG = 3  # misclassified


@dataclass(frozen=True, eq=False)
class Dual:
    kernel: Kernel
    X: Floats  # all the training rows
    rows: Ints  # those that this problem is about, in order
    signs: Floats
    z: Floats
    C: Floats
    diagonal: Floats  # K_tt

    @property
    def copies(self) -> int:
        """Variables for each row."""
        return len(self.z) // len(self.rows)

    @cached_property
    def hard(self) -> bool:
        return bool(np.isinf(self.C).any())

    @cached_property
    def span(self) -> float:
        """Of z: the scale on which f is large or small."""
        return float(self.z.max() - self.z.min())

    @cached_property
    def low(self) -> Floats:
        return np.where(self.signs > 0, 0.0, -self.C)

    @cached_property
    def high(self) -> Floats:
        return np.where(self.signs > 0, self.C, 0.0)

    def row_of(self, variable: int) -> int:
        return int(self.rows[variable % len(self.rows)])

    def variables_of(self, row: int) -> list[int]:
        return list(range(int(self.rows.searchsorted(row)), len(self.z), len(self.rows)))

    def by_row(self, values: Floats) -> Floats:
        """The sum over each row's variables."""
        total: Floats = values if self.copies == 1 else values.reshape(self.copies, -1).sum(axis=0)
        return total

    def by_variable(self, values: Floats) -> Floats:
        """Each row's value, for each of its variables."""
        return values if self.copies == 1 else np.concatenate([values, values])

    def netted(self, beta: Floats) -> Floats:
        """The same f, in the box. In regression, no row then pulls both up and down."""
        return self.by_variable(self.by_row(beta)).clip(self.low, self.high)

    def rescaled(self, by_row: Floats, growth: float) -> Floats | None:
        """A β from a fit whose C was smaller by that factor. None unless it is feasible here."""
        share = np.maximum(self.by_variable(by_row) * self.signs, 0) * growth / self.C
        at_C = share > 1 - 1e-12
        if growth > 1 and not at_C.any():  # C held nothing back, so a larger one changes nothing
            share /= growth
        beta = self.signs * self.C * np.where(at_C, 1, share)
        return beta if abs(beta.sum()) <= 1e-10 * np.abs(beta).sum() else None

    def start(self) -> "State":
        return State(self, np.zeros(len(self.z)), self.z.copy())


@dataclass(frozen=True, eq=False)
class State:
    """A feasible β with its gradient: the SVM at some moment of its training."""

    dual: Dual
    beta: Floats
    gradient: Floats

    def moved_to(self, beta: Floats) -> "State":
        """The state at another β, for the price of one kernel row for each variable that differs."""
        dual, change = self.dual, self.dual.by_row(beta - self.beta)
        moved = np.flatnonzero(change)
        pull = dual.kernel.expand(
            dual.X[dual.rows], dual.kernel.keep(dual.X, dual.rows[moved]), change[moved]
        )
        return State(dual, beta, self.gradient - dual.by_variable(pull))

    @property
    def alpha(self) -> Floats:
        return np.abs(self.beta)

    @cached_property
    def can_rise(self) -> Bools:
        return self.beta < self.dual.high

    @cached_property
    def can_fall(self) -> Bools:
        return self.beta > self.dual.low

    @property
    def free(self) -> Bools:
        """0 < α < C."""
        return self.can_rise & self.can_fall

    @cached_property
    def b_bounds(self) -> tuple[float, float]:
        """The KKT conditions ask for b ≥ g_t wherever β_t can rise, and b ≤ g_t wherever it can fall."""
        floor = np.where(self.can_rise, self.gradient, -np.inf).max()
        return float(floor), float(np.where(self.can_fall, self.gradient, np.inf).min())

    @property
    def gap(self) -> float:
        """By how much those demands contradict each other. At the optimum they do not."""
        return self.b_bounds[0] - self.b_bounds[1]

    @cached_property
    def b(self) -> float:
        """Each free variable names b, so take their mean. With none, take the middle of the bounds."""
        named = self.gradient[self.free]
        return float(named.sum()) / len(named) if len(named) else sum(self.b_bounds) / 2

    @property
    def errors(self) -> Floats:
        """E_t = f(x_t) − z_t."""
        return self.b - self.gradient

    @cached_property
    def slack(self) -> Floats:
        """ξ_t: how far the row is on the wrong side of its margin, or outside the tube."""
        shortfall = -self.dual.signs * self.errors
        return np.where(shortfall > 0, shortfall, 0.0)

    @property
    def violations(self) -> Floats:
        """How far each variable is from meeting its KKT condition, given b."""
        too_low, too_high = self.can_rise & (self.errors < 0), self.can_fall & (self.errors > 0)
        return np.abs(self.errors) * (too_low | too_high)

    def standings(self, tol: float) -> Ints:
        shortfall = -self.dual.signs * self.errors
        wrong = (shortfall > 1) & (self.dual.copies == 1)
        return (shortfall >= -tol).astype(np.intp) + (shortfall > tol) + wrong

    @property
    def rounding(self) -> float:
        """By about how much f(x) may be out, given the size of the terms that it adds up."""
        return float(np.abs(self.dual.diagonal) @ self.alpha) * 2.0**-52

    @cached_property
    def w_squared(self) -> float:
        """‖w‖² = ΣΣ β_s β_t K_st."""
        return float(self.beta @ (self.dual.z - self.gradient))

    @property
    def width(self) -> float:
        """2 / ‖w‖."""
        return 2 / math.sqrt(self.w_squared) if self.w_squared > 0 else math.inf

    @property
    def dual_objective(self) -> float:
        return float(self.beta @ self.dual.z) - self.w_squared / 2

    @property
    def primal_objective(self) -> float:
        """½‖w‖² + Σ C_t ξ_t. A hard margin allows no slack, so its w and b are scaled until none is left."""
        if not self.dual.hard:
            return self.w_squared / 2 + float(self.dual.C @ self.slack)
        nearest = 1 - float(self.slack.max())  # the least y f(x), or 1
        return self.w_squared / 2 / nearest**2 if nearest > 1e-12 else math.inf
