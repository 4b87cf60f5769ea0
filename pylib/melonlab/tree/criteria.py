"""How mixed a node is, and how much a split helps.

    Ent(D) = −Σₖ pₖ log₂ pₖ        Gini(D) = 1 − Σₖ pₖ²        Var(D) = Σ (y − ȳ)² / |D|
    Gain(D, a) = ρ · (I(D̃) − Σᵥ |D̃ᵛ|/|D̃| · I(D̃ᵛ))

where I is any of the three, D̃ is the part of D whose value of a is known, and ρ is its share of D.

Scale a node's weights to sum to 1. Let P be the weight of a branch, and S the weighted sum over it of some
*statistic* of the rows (such as "is of class k"). Then all three gains have one form,

    Gain = Σ over statistics of (Σᵥ term(Sᵥ, Pᵥ) − term(S, ρ)),

so running sums along a sorted column score all its cuts at once.
"""

from collections.abc import Callable, Iterable
from typing import ClassVar

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .routing import Entries
from .structure import Stop, Summary, majority

Sums = Iterable[tuple[Floats, Floats | None]]  # for each statistic, S on the left and in all (None: zero)
Scorer = Callable[[Sums, Floats | None], Floats]  # from the sums to the gains, and where to put them
NEGLIGIBLE = 1e-17  # keeps a branch of next to no weight from dividing by zero


def xlogx(x: Floats) -> Floats:
    """x log₂ x, which is 0 at 0. Running sums may leave a trace below 0."""
    return x * np.log2(np.abs(x) + 1e-300)


def _sums(group: Ints, values: Floats, groups: int) -> Floats:
    sums: Array = np.bincount(group, values, groups)
    return sums


def entropy(shares: Floats) -> Floats:
    bits: Floats = np.abs(xlogx(shares).sum(axis=-1))
    return bits


def gini(shares: Floats) -> Floats:
    impurity: Floats = np.vecdot(shares, 1 - shares)
    return impurity


class Criterion:
    """The sums here are those of squared error, which serve the Gini index too."""

    NAME: ClassVar[str]
    SETTLED: ClassVar[Stop]
    CENTRED: ClassVar[bool] = True  # each statistic sums to zero over a node

    def summarise(self, y: Array, entries: Entries, nodes: int) -> Summary:
        raise NotImplementedError

    def settled(self, summary: Summary) -> Bools:
        """Nodes with nothing left to separate."""
        raise NotImplementedError

    def statistics(self, y: Array, node: Ints, summary: Summary) -> Floats:
        """Statistics × entries."""
        raise NotImplementedError

    def unit(self, summary: Summary) -> Floats:
        """What a gain of 1, as computed here, is at each node."""
        return np.ones(len(summary.weight))

    def loss(self, value: Floats, node: Ints, y: Array) -> Floats:
        """What each entry costs if its node is a leaf."""
        raise NotImplementedError

    def node_losses(self, value: Floats, entries: Entries, y: Array) -> Floats:
        losses = entries.weight * self.loss(value, entries.node, y[entries.row])
        return _sums(entries.node, losses, len(value))

    def term(self, S: Floats, P: Floats) -> Floats:
        return S * S / (P + 1e-300)

    def binary_gain(self, P: Floats, rho: Floats | float, unit: float = 1.0) -> Scorer:
        """The gains of two-way splits with these weights, as a function of their sums, counted in ``unit``.

        Here the terms come to (S_left − P·S/ρ)² · ρ / (P·(ρ − P)). The function overwrites S_left.
        """
        factor = rho * unit * unit / (np.abs(P * (rho - P)) + NEGLIGIBLE)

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


class SquaredError(Criterion):
    NAME, SETTLED = "squared_error", Stop.NO_VARIANCE

    def summarise(self, y: Array, entries: Entries, nodes: int) -> Summary:
        row, node, w = entries
        y, weight = y[row], _sums(node, w, nodes)  # no node of a tree of means is empty
        mean = _sums(node, w * y, nodes) / weight
        variance = _sums(node, w * np.square(y - mean[node]), nodes) / weight
        return Summary(np.bincount(node, minlength=nodes), weight, mean[:, None], variance)

    def settled(self, summary: Summary) -> Bools:
        return summary.impurity <= np.square(1e-12 * summary.value[:, 0])

    def statistics(self, y: Array, node: Ints, summary: Summary) -> Floats:
        # In standard deviations, so that what counts as a tie does not depend on the target's unit.
        standardised: Floats = (y - summary.value[:, 0][node]) / np.sqrt(summary.impurity)[node]
        return standardised[None]

    def unit(self, summary: Summary) -> Floats:
        return summary.impurity

    def loss(self, value: Floats, node: Ints, y: Array) -> Floats:
        return np.square(value[:, 0][node] - y)


class ClassCriterion(Criterion):
    SETTLED = Stop.PURE

    def __init__(self, classes: int) -> None:
        self.classes = classes

    def impurity(self, shares: Floats) -> Floats:
        raise NotImplementedError

    def summarise(self, y: Array, entries: Entries, nodes: int) -> Summary:
        row, node, w = entries
        counts = _sums(node * self.classes + y[row], w, nodes * self.classes).reshape(nodes, self.classes)
        weight = _sums(node, w, nodes)
        shares = counts / (weight + 1e-300)[:, None]
        return Summary(np.bincount(node, minlength=nodes), weight, shares, self.impurity(shares))

    def settled(self, summary: Summary) -> Bools:
        return summary.impurity < 1e-12

    def loss(self, value: Floats, node: Ints, y: Array) -> Floats:
        return np.not_equal(majority(value)[node], y).astype(float)


class Gini(ClassCriterion):
    """The Gini index is the variance of the class written as a 0/1 vector.

    Those vectors lie in a plane of K − 1 dimensions, so K − 1 coordinates in that plane are enough.
    """

    NAME = "gini"

    def __init__(self, classes: int) -> None:
        super().__init__(classes)
        axis, k = np.arange(1.0, max(classes, 2))[:, None], np.arange(classes)
        self.coordinates = ((k < axis) - axis * (k == axis)) / np.sqrt(axis * (axis + 1))

    def impurity(self, shares: Floats) -> Floats:
        return gini(shares)

    def statistics(self, y: Array, node: Ints, summary: Summary) -> Floats:
        centres = self.coordinates @ summary.value.T
        centred: Floats = self.coordinates.take(y, axis=1) - centres.take(node, axis=1)
        return centred


class Entropy(ClassCriterion):
    NAME, CENTRED = "entropy", False

    def impurity(self, shares: Floats) -> Floats:
        return entropy(shares)

    def statistics(self, y: Array, node: Ints, summary: Summary) -> Floats:
        return np.equal(y, np.arange(self.classes)[:, None]).astype(float)

    def term(self, S: Floats, P: Floats) -> Floats:
        return S * np.log2(S / (P + 1e-300) + 1e-300)

    def binary_gain(self, P: Floats, rho: Floats | float, unit: float = 1.0) -> Scorer:
        of_weights = _parted(P, np.asarray(rho))

        def gains(sums: Sums, out: Floats | None) -> Floats:
            total = sum(_parted(left, np.asarray(whole)) for left, whole in sums)
            return np.abs(total * unit - of_weights, out=out)  # rounding may take a gain of zero below it

        return gains


def _parted(left: Floats, whole: Floats) -> Floats:
    return xlogx(left) + xlogx(whole - left) - xlogx(whole)
