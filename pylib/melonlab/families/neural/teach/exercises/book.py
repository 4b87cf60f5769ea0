"""The answers, by the functions that training uses."""

from typing import Any

import numpy as np

from .....arrays import Floats
from .....neural import optimisers
from .....neural.activations import SIGMOID, SOFTMAX, Activation
from .....neural.backpropagation import Pass
from .....neural.losses import loss_terms
from .....neural.network import Network
from .....neural.starting import read_weights

Layers = list[Floats]


def forward(x: Floats, weights: Layers, biases: Layers) -> Floats:
    return passed(x, weights, biases).output.a[:, 0]


def softmax_cross_entropy(z: Floats, label: int) -> tuple[float, Floats]:
    return float(loss_terms("cross_entropy", SOFTMAX, z, np.eye(len(z))[label]).sum()), SOFTMAX(z)


def backprop(x: Floats, y: Floats, weights: Layers, biases: Layers) -> tuple[Layers, Layers]:
    return gradients(passed(x, weights, biases), y)


def momentum(theta: Floats, g: Floats, v: Floats, rate: float, beta: float) -> tuple[Floats, Floats]:
    state = {"v": v}
    return optimisers.momentum(theta, g, state, rate, 1, beta), state["v"]


def adam(
    theta: Floats,
    g: Floats,
    m: Floats,
    v: Floats,
    t: int,
    rate: float,
    beta_1: float,
    beta_2: float,
    epsilon: float,
) -> tuple[Floats, Floats, Floats]:
    state = {"m": m, "v": v}
    return optimisers.adam(theta, g, state, rate, t, beta_1, beta_2, epsilon), state["m"], state["v"]


def as_stored(weights: Layers, biases: Layers) -> list[dict[str, Any]]:
    return [{"W": W, "b": b} for W, b in zip(weights, biases, strict=True)]


def passed(
    x: Floats,
    weights: Layers,
    biases: Layers,
    hidden: Activation = SIGMOID,
    output: Activation = SIGMOID,
    loss: str = "squared_error",
) -> Pass:
    """The forward pass of one row, or of several."""
    rows = np.atleast_2d(x)
    network = Network((rows.shape[1], *map(len, biases)), (*[hidden] * (len(biases) - 1), output), loss)
    theta = read_weights(network, as_stored(weights, biases))
    return network.forward(theta, np.column_stack([rows, np.ones(len(rows))]))


def gradients(work: Pass, y: Floats) -> tuple[Layers, Layers]:
    work.backward(np.atleast_2d(y).T)
    return [layer.gradient[:-1].T for layer in work.layers], [layer.gradient[-1] for layer in work.layers]
