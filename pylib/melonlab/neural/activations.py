"""Activations a = f(z), each beside its slope f′(z). Arrays are (units, rows).

Every slope here can be written in terms of a, which saves working out f again. The functions fill an array
that they are given: on a small network, making arrays costs more than the arithmetic.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats

# numpy converts a Python float on every call, and an array of no dimensions only once.
ZERO, ONE, LEAK = np.array(0.0), np.array(1.0), np.array(0.01)


class Activation(NamedTuple):
    apply: Callable[[Floats, Floats], object]  # (z, a)
    slope: Callable[[Floats, Floats], object]  # (a, slope)


def sigmoid(z: Floats, a: Floats) -> None:
    """1 / (1 + e⁻ᶻ). Where e⁻ᶻ overflows this gives 0, which is right."""
    np.negative(z, a)
    np.exp(a, a)
    a += ONE
    np.reciprocal(a, a)


def sigmoid_slope(a: Floats, slope: Floats) -> None:
    np.subtract(ONE, a, slope)
    slope *= a


def tanh_slope(a: Floats, slope: Floats) -> None:
    np.square(a, slope)
    np.subtract(ONE, slope, slope)


def relu(z: Floats, a: Floats) -> None:
    np.maximum(z, ZERO, out=a)


def relu_slope(a: Floats, slope: Floats) -> None:
    """1 or 0. At the corner the slope is taken from the left."""
    slope[...] = a > ZERO


def leaky_relu(z: Floats, a: Floats) -> None:
    np.multiply(z, LEAK, a)
    np.maximum(z, a, out=a)


def leaky_relu_slope(a: Floats, slope: Floats) -> None:
    relu_slope(a, slope)
    np.maximum(slope, LEAK, out=slope)


def linear_slope(a: Floats, slope: Floats) -> None:
    slope.fill(1.0)


def softmax(z: Floats, a: Floats) -> None:
    """eᶻ / Σ eᶻ. Taking the largest z from all of them changes nothing, and rules out overflow."""
    np.subtract(z, np.maximum.reduce(z), a)
    np.exp(a, a)
    a /= np.add.reduce(a)


ACTIVATIONS = {
    "relu": Activation(relu, relu_slope),
    "tanh": Activation(np.tanh, tanh_slope),
    "sigmoid": Activation(sigmoid, sigmoid_slope),
    "leaky_relu": Activation(leaky_relu, leaky_relu_slope),
    "linear": Activation(np.positive, linear_slope),
}
# Softmax ties its units together, so it has no slope of its own. It only ever feeds cross-entropy.
FUNCTIONS = {name: activation.apply for name, activation in ACTIVATIONS.items()} | {"softmax": softmax}


def activate(name: str, z: Floats) -> Floats:
    a = np.empty_like(z)
    with np.errstate(over="ignore"):
        FUNCTIONS[name](z, a)
    return a


def slope_at(name: str, a: Floats) -> Floats:
    slope = np.empty_like(a)
    ACTIVATIONS[name].slope(a, slope)
    return slope
