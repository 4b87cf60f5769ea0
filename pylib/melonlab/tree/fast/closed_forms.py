"""Shorter ways to the gain that gain.py defines, each for one impurity."""

from functools import cache

import numpy as np

from ...arrays import Array, Floats, Ints
from ..criteria import TINY, Criterion, Entropy, Gini
from ..gain import Gain, Scorer, Sums, xlogx
from ..structure import TIE, Summary

NEGLIGIBLE = 1e-17  # keeps a branch of next to no weight from dividing by zero


class EntropyGain(Gain):
    """|D|·Ent(D) = P log₂ P − Σₖ Sₖ log₂ Sₖ, which needs no shares, and only one class at a time."""

    NEVER_NEGATIVE = True

    def weighted(self, S: Floats, P: Floats | float) -> Floats:
        weighted: Floats = xlogx(np.asarray(P)) - np.einsum("k...,k...", S, np.log2(S + TINY))
        return weighted


class VarianceGain(Gain):
    """P·Var = Σ w·y² − S²/P. A split leaves the first term as it was, so only the second counts."""

    CENTRED = NEVER_NEGATIVE = True

    def __init__(self) -> None:
        """It needs no function of shares."""

    def statistics(self, y: Array, node: Ints, at: Summary) -> Floats:
        # In standard deviations, so that what counts as a tie does not depend on the target's unit.
        standardised: Floats = (y - at.value[:, 0][node]) / np.sqrt(at.impurity)[node]
        return standardised[None]

    def weighted(self, S: Floats, P: Floats | float) -> Floats:
        weighted: Floats = np.einsum("k...,k...", S, S) / (-TINY - P)
        return weighted

    def in_two(self, P: Floats, rho: Floats | float, unit: float = 1.0) -> Scorer:
        """The three terms come to (S_left − P·S/ρ)² · ρ / (P·(ρ − P)). The function overwrites S_left."""
        factor = rho * unit**2 / (np.abs(P * (rho - P)) + NEGLIGIBLE)

        def gains(sums: Sums, out: Floats | None) -> Floats:
            total = None
            for left, whole in sums:
                if whole is not None:
                    left -= P * (whole / rho)
                np.square(left, out=left)
                total = left if total is None else np.add(total, left, out=total)
            assert total is not None
            return np.multiply(total, factor, out=out)

        return gains


class GiniGain(VarianceGain):
    """The Gini index is the variance of the class written as a 0/1 vector.

    Those vectors lie in a plane of K − 1 dimensions, so K − 1 coordinates in that plane are enough.
    """

    def __init__(self, classes: int) -> None:
        axis, k = np.arange(1.0, max(classes, 2))[:, None], np.arange(classes)
        self.coordinates = ((k < axis) - axis * (k == axis)) / np.sqrt(axis * (axis + 1))

    def statistics(self, y: Array, node: Ints, at: Summary) -> Floats:
        centres = self.coordinates @ at.value.T
        centred: Floats = self.coordinates.take(y, axis=1) - centres.take(node, axis=1)
        return centred


def fastest_gain(criterion: Criterion, classes: int) -> Gain:
    """No subclass gets a closed form. Nor does a built-in criterion whose function somebody has changed."""
    shares, expected = _spot_checks(classes)
    kind = type(criterion)
    if kind in expected and np.abs(criterion(shares.copy()) - expected[kind]).max() < TIE:
        return GiniGain(classes) if kind is Gini else EntropyGain(criterion)
    return Gain(criterion)


@cache
def _spot_checks(classes: int) -> tuple[Floats, dict[type, Floats]]:
    """Shares from even to nearly pure, and the impurity that each closed form takes them to have."""
    p = np.array([[1], [0.7], [0.3], [0.01]]) ** np.arange(classes)
    p /= p.sum(axis=1, keepdims=True)
    return p, {Gini: 1 - np.vecdot(p, p), Entropy: -xlogx(p).sum(axis=1)}
