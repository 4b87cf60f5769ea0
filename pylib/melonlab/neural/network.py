"""The shape of a network, and where each of its weights lies.

A layer is a single block of shape (inputs + 1, units): Wᵀ with b below it. The blocks lie end to end in one
vector θ, which lets an optimiser update the whole network at once.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from .activations import Activation
from .backpropagation import Layer, Pass

CELLS_AT_ONCE = 32_000  # of the widest layer, when many rows are put through: few enough to stay in cache
FEWEST_ROWS = 128  # below this a product of matrices slows down,
MOST_CELLS_AT_ONCE = 250_000  # but memory comes first


class Weight(NamedTuple):
    """One entry of θ. Layers count from 1 and units from 0; the source after the last one is the bias."""

    layer: int
    unit: int
    source: int


@dataclass(frozen=True)
class Network:
    """The shape of a network. Its numbers are kept apart, in θ."""

    sizes: tuple[int, ...]  # the inputs, each hidden layer, the outputs
    activations: tuple[Activation, ...]  # of each layer after the inputs
    loss: str

    @property
    def n_parameters(self) -> int:
        return sum((inputs + 1) * units for inputs, units in pairwise(self.sizes))

    def blocks(self, theta: Floats) -> list[Floats]:
        """Each layer's part of θ (or of anything laid out like it). Writing to a block changes θ."""
        blocks, start = [], 0
        for inputs, units in pairwise(self.sizes):
            stop = start + (inputs + 1) * units
            blocks.append(theta[start:stop].reshape(inputs + 1, units))
            start = stop
        return blocks

    def has(self, weight: Weight) -> bool:
        layer, unit, source = weight
        return (
            0 < layer < len(self.sizes)
            and 0 <= unit < self.sizes[layer]
            and 0 <= source <= self.sizes[layer - 1]
        )

    def is_bias(self, weight: Weight) -> bool:
        return weight.source == self.sizes[weight.layer - 1]

    def index(self, weight: Weight) -> int:
        """Where a weight lies in θ."""
        earlier = sum((inputs + 1) * units for inputs, units in pairwise(self.sizes[: weight.layer]))
        return earlier + weight.source * self.sizes[weight.layer] + weight.unit

    def weight(self, index: int) -> Weight:
        """The weight that lies at this place in θ."""
        for layer, (inputs, units) in enumerate(pairwise(self.sizes), 1):
            if index < (inputs + 1) * units:
                return Weight(layer, index % units, index // units)
            index -= (inputs + 1) * units
        raise IndexError(index)

    def weights(self) -> Iterator[Weight]:
        """Every weight and bias, unit by unit."""
        for layer, (inputs, units) in enumerate(pairwise(self.sizes), 1):
            for unit in range(units):
                yield from (Weight(layer, unit, source) for source in range(inputs + 1))

    def weight_mask(self) -> Floats:
        """1 for each weight in θ and 0 for each bias."""
        mask = np.ones(self.n_parameters)
        for block in self.blocks(mask):
            block[-1] = 0
        return mask

    def new_pass(self, theta: Floats, rows: int) -> Pass:
        gradient = np.empty(len(theta))
        parts = zip(self.activations, self.blocks(theta), self.blocks(gradient), strict=True)
        return Pass([Layer(*part, rows) for part in parts], gradient, self.loss == "cross_entropy")

    def forward(self, theta: Floats, inputs: Floats) -> Pass:
        """A forward pass of ``inputs``, which is (rows, inputs + 1)."""
        work = self.new_pass(theta, len(inputs))
        with np.errstate(all="ignore"):
            work.forward(inputs.T)
        return work

    def output_sums(
        self, theta: Floats, rows: Floats, inputs: Callable[[Floats], Floats] = np.asarray
    ) -> Floats:
        """The last layer's z for any number of rows. It is finite even where huge inputs overflow.

        The rows go through a few at a time, and ``inputs`` turns each few into (rows, inputs + 1).
        """
        widest = max(self.sizes)
        most = min(max(FEWEST_ROWS, CELLS_AT_ONCE // widest), 1 + MOST_CELLS_AT_ONCE // widest)
        size = ceil(len(rows) / ceil(len(rows) / most))
        work, z = self.new_pass(theta, size), np.empty((self.sizes[-1], len(rows)))
        if len(rows) >= FEWEST_ROWS:
            for layer in work.layers:
                layer.predict_only(layer is work.output)
        with np.errstate(all="ignore"):
            for start in (*range(0, len(rows) - size, size), len(rows) - size):  # the last may overlap
                work.forward(inputs(rows[start : start + size]).T)
                z[:, start : start + size] = work.output.z
        return finite(z)


def finite(values: Floats) -> Floats:
    return values if np.isfinite(values).all() else np.nan_to_num(values, posinf=1e300, neginf=-1e300)
