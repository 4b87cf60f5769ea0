"""The forward pass and backpropagation. Layer l turns a⁽ˡ⁻¹⁾ into a⁽ˡ⁾, with a⁽⁰⁾ = x:

    z⁽ˡ⁾ = W⁽ˡ⁾ a⁽ˡ⁻¹⁾ + b⁽ˡ⁾          a⁽ˡ⁾ = f(z⁽ˡ⁾)
    δ⁽ˡ⁾ = ∂ℓ/∂z⁽ˡ⁾ = (W⁽ˡ⁺¹⁾ᵀ δ⁽ˡ⁺¹⁾) ⊙ f′(z⁽ˡ⁾)          ∂ℓ/∂W⁽ˡ⁾ = δ⁽ˡ⁾ a⁽ˡ⁻¹⁾ᵀ

z, a and δ are (units, rows): a column for each row of data. A bias is the weight of one more input that is
always 1. The arrays are made once and filled again for every batch, so a call fills its last argument.
"""

from itertools import pairwise

import numpy as np

from ..arrays import Floats
from ..products import product_for
from .activations import Activation
from .in_place import IN_BULK, in_place


class Layer:
    def __init__(self, activation: Activation, block: Floats, gradient: Floats, rows: int) -> None:
        """``block`` is the layer's part of θ, Wᵀ with b below it, and ``gradient`` is laid out likewise."""
        inputs, units = block.shape
        self.activation, self.gradient = activation, gradient
        self.f, self.f_prime = in_place(activation)
        self.W_and_b, self.W_T = block.T, block[:-1]
        self.a_and_1 = np.empty((units + 1, rows))
        self.a_and_1[-1] = 1
        self.a = self.a_and_1[:-1]
        self.z, self.slope = np.empty((units, rows)), np.empty((units, rows))
        self.error, self.delta = np.empty((units, rows)), np.empty((units, rows))  # ∂ℓ/∂a, ∂ℓ/∂z
        self.delta_T = self.delta.T
        # Three matrix products, each by the route that is quickest for its shape.
        self.dot_forward = product_for(units, inputs, rows)
        self.dot_back = product_for(inputs, units, rows)
        self.dot_over_rows = product_for(inputs, rows, units)

    def share_arrays(self) -> None:
        """Let the slope overwrite z, and δ overwrite ∂ℓ/∂a. Fewer arrays stay in the processor's cache."""
        self.slope, self.error = self.z, self.delta

    def predict_only(self, is_output: bool) -> None:
        """For many rows that never go back. Of a hidden layer only a is kept, and of the output only z."""
        units, inputs = self.W_and_b.shape
        self.dot_forward = product_for(units, inputs, self.z.shape[1], wide=True)
        if is_output:
            self.f = lambda z, a: None
        else:
            self.f, self.z = IN_BULK.get(self.activation, self.f), self.a

    def forward(self, a_in: Floats) -> Floats:
        self.a_in = a_in
        self.dot_forward(self.W_and_b, a_in, self.z)  # z = W a_in + b
        self.f(self.z, self.a)  # a = f(z)
        return self.a_and_1

    def backward(self, above: "Layer") -> None:
        above.dot_back(above.W_T, above.delta, self.error)  # ∂ℓ/∂a = Wᵀ δ, of the layer above
        self.find_delta()

    def find_delta(self) -> None:
        self.f_prime(self.z, self.a, self.slope)  # slope = f′(z)
        np.multiply(self.error, self.slope, self.delta)  # δ = ∂ℓ/∂a ⊙ f′(z)

    def find_gradient(self) -> None:
        self.dot_over_rows(self.a_in, self.delta_T, self.gradient)  # ∂ℓ/∂W = δ a_inᵀ and ∂ℓ/∂b = δ


class Pass:
    """A batch's way through the layers and back. ``gradient`` is of Σ ℓ; each layer fills its part."""

    def __init__(self, layers: list[Layer], gradient: Floats, cross_entropy: bool) -> None:
        self.layers, self.gradient, self.cross_entropy = layers, gradient, cross_entropy
        self.output = layers[-1]
        self.way_back = list(pairwise(layers))[::-1]
        self.one_over_rows = np.array(1 / self.output.z.shape[1])

    def forward(self, a: Floats) -> None:
        """From a = x, which is (inputs + 1, rows)."""
        for layer in self.layers:
            a = layer.forward(a)

    def backward(self, y: Floats) -> None:
        """Follows ``forward``. y is (outputs, rows)."""
        output = self.output
        if self.cross_entropy:  # its derivative cancels the slope of sigmoid or softmax
            np.subtract(output.a, y, output.delta)  # δ = ŷ − y
        else:
            np.subtract(output.a, y, output.error)  # ∂ℓ/∂a = ŷ − y
            output.find_delta()
        for layer, above in self.way_back:
            layer.backward(above)
        for layer in self.layers:
            layer.find_gradient()
