"""What a tree predicts, classes or numbers: what a node keeps of its rows, and what a leaf gets wrong."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .criteria import TINY, Criterion, Notation, entropy
from .fast.closed_forms import VarianceGain, fastest_gain
from .gain import Gain
from .routing import Entries
from .structure import Stop, Summary, gather, majority

TRACE = 1e-7  # so much entropy can settle a tie, but not outweigh a row
TRACE_PLACE = 6  # up to this decimal place it does not show

_sums: Callable[[Ints, Floats, int], Array] = np.bincount  # each value's group, the values, how many groups


class Classes:
    SETTLED = Stop.PURE

    def __init__(self, criterion: Criterion, count: int, entropy_breaks_ties: bool = False) -> None:
        self.criterion, self.count, self.entropy_breaks_ties = criterion, count, entropy_breaks_ties
        self.gain, self.notation = fastest_gain(criterion, count), criterion.notation
        if entropy_breaks_ties:
            tilted = Criterion(lambda p: criterion(p) + TRACE * entropy(p))
            tilted.takes_arrays = True
            self.gain = Gain(tilted)

    @cached_property
    def when_pure(self) -> Floats:
        """The impurity of a node of each class alone, which need not be 0."""
        return np.concatenate([self.criterion(np.eye(1, self.count, k)) for k in range(self.count)])

    def summarise(self, y: Array, entries: Entries, nodes: int) -> Summary:
        row, node, w = entries
        cell = node * self.count + gather(y, row)
        counts = _sums(cell, w, nodes * self.count).reshape(nodes, self.count)
        if np.count_nonzero(w != 1):
            rows, weight = np.bincount(node, minlength=nodes), _sums(node, w, nodes)
        else:  # whole numbers, whose sums are exact in any order
            weight = counts.dot(np.ones(self.count))
            rows = weight.astype(np.intp)
        shares, filled, impurity = counts / (weight + TINY)[:, None], weight.nonzero()[0], np.zeros(nodes)
        impurity[filled] = self.criterion(shares.take(filled, axis=0)) + 0.0  # adding 0 turns −0 into 0
        return Summary(rows, weight, shares, impurity)

    def settled(self, at: Summary) -> Bools:
        """Nodes with nothing to separate. By the shares, since a criterion need not be 0 just at those."""
        pure: Bools = np.vecdot(at.value, 1 - at.value) < 1e-12
        return pure

    def unit(self, at: Summary) -> Floats:
        """What a gain of 1 stands for at each node."""
        return np.ones(len(at.weight))

    def uncertainty(self, at: Summary) -> Floats:
        """Li Hang's Hₜ, which is the entropy whatever the tree was grown by."""
        bits: Floats = entropy(at.value) + 0.0
        return bits

    def loss(self, value: Floats, node: Ints, y: Array) -> Floats:
        """What each entry costs if its node is a leaf."""
        return np.not_equal(majority(value)[node], y).astype(float)


class Numbers:
    """The impurity is the variance, Σ (y − ȳ)² / |D|. The books write the sum and leave out the division."""

    SETTLED = Stop.NO_VARIANCE
    gain, count, entropy_breaks_ties = VarianceGain(), 1, False
    notation = Notation(
        r"\sum_i (y_i - \bar y)^2",
        "squared_error",
        before=(r"\operatorname{SSE}(#D)",) * 2,
        after=(r"\operatorname{SSE}(#D, #a)",) * 2,
        gain=(r"\Delta\operatorname{SSE}(#D, #a)",) * 2,
    )

    def summarise(self, y: Array, entries: Entries, nodes: int) -> Summary:
        row, node, w = entries
        y, weight = y[row], _sums(node, w, nodes)  # no node of a tree of means is empty
        mean = _sums(node, w * y, nodes) / weight
        variance = _sums(node, w * np.square(y - mean[node]), nodes) / weight
        return Summary(np.bincount(node, minlength=nodes), weight, mean[:, None], variance)

    def settled(self, at: Summary) -> Bools:
        return at.impurity <= np.square(1e-12 * at.value[:, 0])

    def unit(self, at: Summary) -> Floats:
        return at.impurity

    uncertainty = unit  # Hₜ too is the variance

    def loss(self, value: Floats, node: Ints, y: Array) -> Floats:
        return np.square(value[:, 0][node] - y)


Target = Classes | Numbers


def node_losses(target: Target, value: Floats, entries: Entries, y: Array) -> Floats:
    losses = entries.weight * target.loss(value, entries.node, y[entries.row])
    return _sums(entries.node, losses, len(value))
