"""What makes the joint step of ../joint.py pay: taking it at the right time, and exactly or roughly."""

from collections.abc import Generator
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ..dual import Dual
from ..joint import System, solve_exactly
from ..smo import Smo
from .conjugate import ConjugateGradients, rough_precision

ZIGZAGS = 10  # before a joint step: these, and one for each free variable
BY_HAND, ZIGZAGS_BY_HAND = 30, 100  # with as few rows as a book's example, the first waits for so many
ALWAYS_EXACT, NEVER_EXACT = 150, 1600  # free variables
MOST_MOVED = 3000  # more would take too much memory
ROUNDS = 4  # of conjugate gradients, in one rough solution
STACKED = 40_000  # cells of the rows, up to which one matrix of them is quicker than a list


class JointSteps:
    """Those of one SVM."""

    def __init__(self, dual: Dual, least_ridge: float = 0) -> None:
        self.dual, self.least_ridge = dual, least_ridge
        self.patience = ZIGZAGS_BY_HAND if len(dual.rows) <= BY_HAND else ZIGZAGS
        self.rough = ConjugateGradients()

    def is_due(self, zigzags: int, free: int) -> bool:
        """The more variables are free, the more the step costs, and the longer it waits."""
        self.patience = ZIGZAGS + free
        return zigzags >= self.patience

    def take(self, smo: Smo) -> Generator[None, None, Ints | None]:
        """Make a joint step if one is due and helps. Returns the variables that it moved."""
        free = smo.box.free()
        if self.is_due(smo.zigzags, len(free)):
            smo.zigzags = 0
            rows = list(map(smo.row, free.tolist())) if len(free) <= MOST_MOVED else []
            stacked = np.array(rows) if len(rows) * len(smo.E) <= STACKED else rows
            if (yield from self.move(free, stacked, smo.E, smo.box.arrays, smo.tol)):
                smo.box.mark_bounds()
                return free
        return None

    def move(
        self, free: Ints, rows: Any, E: Floats, box: tuple[Floats, ...], tol: float
    ) -> Generator[None, None, bool]:
        """Update E and β in place, from the free variables' rows of K. ``box`` is β and its two bounds."""
        if len(rows) < 3:  # a pair would do as well
            return False
        gradient = -E[free].astype(float)
        gradient -= gradient.sum() / len(free)  # b takes up any constant
        # Once conjugate gradients have cost more than an exact solution would, K is too hard for them.
        exact = len(free) <= min(NEVER_EXACT, max(ALWAYS_EXACT, self.rough.products))
        K = _columns_at(free, rows, float if exact else rough_precision(self.dual))
        system = System(K, gradient, *(values[free] for values in box))
        beta = yield from (
            solve_exactly(system, self._ridge(system.sizes, E)) if exact else self._roughly(system, tol)
        )
        if beta is None or not (d := beta - system.beta).dot(gradient - system.pull(d) / 2) > 0:
            return False
        box[0][free] = beta
        E += _summed(d, rows)
        return True

    def _ridge(self, sizes: Floats, E: Floats) -> Floats:
        """Above K's rounding. Beyond that, as large as hardly moves f(x), so that rounding has little say."""
        least = max(self.least_ridge, 1e-15 if E.dtype == float else 1e-6)
        ridge: Floats = np.maximum(least * sizes, np.minimum(1e-9 * sizes, self._harmless))
        return ridge

    @cached_property
    def _harmless(self) -> float:
        return 1e-6 * float(np.abs(self.dual.z).max() / self.dual.C.max())

    def _roughly(self, system: System, tol: float) -> Generator[None, None, Floats]:
        beta, gradient = system.beta, system.gradient
        for _ in range(ROUNDS):
            moving = system.inside(beta)
            if not moving.any() or np.ptp(gradient[moving]) < tol / 2:
                break
            if not (higher := (yield from self.rough.round(system, beta, gradient, moving))):
                break
            beta, gradient = higher
        return beta


def _columns_at(places: Ints, rows: Any, precision: type) -> Floats:
    """``rows``, here and above, is a matrix or a list of its rows, which may be too large to stack."""
    K: Floats
    if isinstance(rows, np.ndarray):
        K = rows.take(places, axis=1)
        return K.astype(precision, copy=False)
    K = np.empty((len(rows), len(places)), precision)
    for k, row in enumerate(rows):
        K[k] = row[places]
    return K


def _summed(weights: Floats, rows: Any) -> Floats:
    """Σ weight × row."""
    if isinstance(rows, np.ndarray):
        return np.asarray(weights.dot(rows))
    total: Floats = np.zeros_like(rows[0])
    for weight, row in zip(weights.tolist(), rows, strict=True):
        total += weight * row
    return total
