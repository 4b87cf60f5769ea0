"""Support vector regression: the flattest f that stays within ε of the rows, with slack at a price of C."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..data.spreads import robust_spread
from ..data.targets import numeric_target, row_weights
from ..data.unscaled import POOR
from ..errors import ConvergenceWarning, MelonError
from ..estimator import Regressor
from ..params import Param, Settings
from .dual import Dual, State
from .estimator import SupportVectorMachine
from .parameters import COST, KERNEL, LARGEST, SHARED_PARAMS
from .training import Training

HELD_BACK = 0.4


@dataclass(kw_only=True, repr=False, eq=False)
class SVR(SupportVectorMachine, Regressor):
    """A tube of half-width ``epsilon`` around f. Only the rows on it or outside it shape the fit."""

    PARAMS = (
        KERNEL,
        COST,
        Param("epsilon", "float", low=0, high=LARGEST, slider=(0.001, 100), log=True, place="main"),
        *SHARED_PARAMS,
    )

    epsilon: float = 0.1

    def _pose(
        self, X: Floats, y: Any, sample_weight: Any, diagonal: Floats, settings: Settings
    ) -> list[Dual]:
        target, weights = numeric_target(y, len(X)), row_weights(sample_weight, len(X))
        if np.abs(target).max() >= LARGEST:
            raise MelonError("svm_overflow")
        rows = np.flatnonzero(weights)
        twice, signs = np.tile(rows, 2), np.repeat([1.0, -1.0], len(rows))
        z = target[twice] - signs * settings["epsilon"]
        return [Dual(self.kernel_, X, rows, signs, z, settings["C"] * weights[twice], diagonal[twice])]

    def doubts(self, training: Training) -> list[ConvergenceWarning]:
        """No α exceeds C, so a C far below the target's spread leaves f too flat."""
        state = training.solvers[0].state
        dual = state.dual
        spread, reach = robust_spread(_targets(dual)), float(dual.C @ np.abs(dual.diagonal)) / 2
        if spread <= reach and not (spread > 5 * self.C and self._is_poor(state) and _is_held_back(state)):
            return super().doubts(training)
        cost = float(f"{spread:.1g}")
        flat = ConvergenceWarning("svm_flat", setting="C", suggested=f"{cost:g}")
        return [flat, *super().doubts(training)]

    def _is_poor(self, state: State) -> bool:
        y = _targets(state.dual)
        return float(state.slack.sum()) > POOR * float(np.abs(y - y.mean()).sum())

    def _margin(self) -> dict[str, object]:
        return {"tube": f"±{self.epsilon:.4g}"}

    @property
    def n_support_(self) -> Ints:
        return np.array([len(self.support_)])

    @property
    def dual_coef_(self) -> Floats:
        """α̂ − α for each support vector: positive where the row lies above f."""
        return self.svms_[0].beta[None, :]

    def predict(self, X: Any) -> Floats:
        return self.decisions(X)[:, 0]


def _is_held_back(state: State) -> bool:
    """Whether f is mostly too low where it is high, and too high where it is low. Noise does not do that."""
    f = (state.dual.z - state.gradient)[: len(state.dual.rows)]
    sides = np.sign(state.dual.by_row(state.beta))  # +1 for a row above the tube
    heights = f - f.mean()
    return float(sides @ heights) > HELD_BACK * float(np.abs(heights).sum())


def _targets(dual: Dual) -> Floats:
    """Each row appears twice, with z = y − ε and y + ε."""
    y: Floats = dual.z.reshape(2, -1).mean(axis=0)
    return y
