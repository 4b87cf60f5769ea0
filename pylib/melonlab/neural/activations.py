"""Activations a = f(z), each beside its derivative f′(z). Arrays are (units, rows)."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from ..arrays import Floats
from ..errors import MelonError, MelonWarning
from ..parts import EitherWay

Function = Callable[[Any], Any]
STEP = 1e-6  # of a finite difference


@dataclass(frozen=True, repr=False)
class Activation:
    """f(z) and f′(z), each of one number or of an array, entry by entry: ``Activation(np.sin, np.cos)``."""

    f: Function
    derivative: Function | None
    _: KW_ONLY
    tex: str = ""  # the equation of f, for worked steps
    derivative_tex: str = ""
    derivative_numbers: str = ""  # the same with numbers put in, for which $z and $a stand
    symbol: str = "f"
    init: Literal["xavier", "he"] = "xavier"  # the starting weights that suit it
    bounds: tuple[float, float] | None = None  # of a

    @cached_property
    def name(self) -> str:
        """What a setting calls it. One's own has no name."""
        return next((name for name, known in (ACTIVATIONS | OUTPUTS).items() if known == self), "")

    def __call__(self, z: Floats) -> Floats:
        with np.errstate(over="ignore"):
            a: Floats = self.f(z) if self.name else self._either_way[0](z.ravel()).reshape(z.shape)
        return a

    def slope(self, z: Floats) -> Floats:
        return self._either_way[1](z.ravel()).reshape(z.shape)

    @cached_property
    def _either_way(self) -> tuple[EitherWay, EitherWay]:
        return EitherWay(self.f), EitherWay(self.derivative)  # type: ignore[arg-type]

    def __hash__(self) -> int:
        return hash(self.tex)  # the other fields need not be hashable

    def __repr__(self) -> str:
        return "Activation({}, {})".format(*(getattr(f, "__name__", f) for f in (self.f, self.derivative)))

    def as_fact(self) -> str:
        return self.name or "own"

    def check(self) -> None:
        """A trial on a few sums, so that a slip is not later taken for training that diverged."""
        z = np.linspace(-3, 3, 6)
        try:
            if not np.isfinite([self(z), self.slope(z)]).all():
                raise ValueError("not one finite number for each z")
        except (TypeError, ValueError) as cause:
            raise MelonError("neural_activation_function", setting="activation") from cause

    def doubt(self) -> MelonWarning | None:
        """Where f′ differs from (f(z + h) − f(z − h)) / 2h, if anywhere. The z avoid likely corners."""
        z = np.arange(-40, 40) / 5 + 0.07
        given, estimate = self.slope(z), (self(z + STEP) - self(z - STEP)) / (2 * STEP)
        wrong = np.flatnonzero(np.abs(given - estimate) > 1e-5 + 1e-3 * np.abs(estimate))
        if not len(wrong):
            return None
        at = wrong[np.abs(z[wrong] - 1).argmin()]  # a plain place to check by hand
        numbers = {"z": z[at], "given": given[at], "estimate": estimate[at]}
        return MelonWarning("neural_derivative", **{name: f"{value:.4g}" for name, value in numbers.items()})


def sigmoid(z: Floats) -> Floats:
    a: Floats = 1 / (1 + np.exp(-z))  # where e⁻ᶻ overflows this gives 0, which is right
    return a


def sigmoid_derivative(z: Floats) -> Floats:
    return sigmoid(z) * (1 - sigmoid(z))


SIGMOID = Activation(
    sigmoid,
    sigmoid_derivative,
    symbol=r"\sigma",
    tex=r"\sigma(z) = \dfrac{1}{1 + e^{-z}}",
    derivative_tex="f'(z) = a(1 - a)",
    derivative_numbers=r"$a \times (1 - $a)",
    bounds=(0, 1),
)


def tanh_derivative(z: Floats) -> Floats:
    return 1 - np.square(np.tanh(z))


TANH = Activation(
    np.tanh,
    tanh_derivative,
    symbol=r"\tanh",
    tex=r"\tanh z = \dfrac{e^{z} - e^{-z}}{e^{z} + e^{-z}}",
    derivative_tex="f'(z) = 1 - a^2",
    derivative_numbers="(1 - $a^2)",
    bounds=(-1, 1),
)


def relu(z: Floats) -> Floats:
    return np.maximum(0, z)


def relu_derivative(z: Floats) -> Floats:
    return np.where(z > 0, 1.0, 0.0)  # at the corner, the slope from the left


RELU = Activation(
    relu,
    relu_derivative,
    symbol=r"\operatorname{ReLU}",
    tex=r"\operatorname{ReLU}(z) = \max(0, z)",
    derivative_tex=r"f'(z) = 1\ (z > 0),\ 0\ (z \le 0)",
    init="he",  # whose variance makes up for the half of its input that a ReLU drops
)


def leaky_relu(z: Floats) -> Floats:
    return np.maximum(0.01 * z, z)


def leaky_relu_derivative(z: Floats) -> Floats:
    return np.where(z > 0, 1.0, 0.01)


LEAKY_RELU = Activation(
    leaky_relu,
    leaky_relu_derivative,
    symbol=r"\operatorname{LReLU}",
    tex=r"\operatorname{LReLU}(z) = \max(0.01z, z)",
    derivative_tex=r"f'(z) = 1\ (z > 0),\ 0.01\ (z \le 0)",
    init="he",
)

LINEAR = Activation(np.positive, np.ones_like, symbol="", tex="f(z) = z", derivative_tex="f'(z) = 1")


def softmax(z: Floats) -> Floats:
    powers = np.exp(z - z.max(axis=0))  # the shift changes nothing, and rules out overflow
    a: Floats = powers / powers.sum(axis=0)
    return a


SOFTMAX = Activation(
    softmax,
    None,  # it ties its units together, so none has a slope of its own. It only ever feeds cross-entropy
    symbol=r"\operatorname{softmax}",
    tex=r"\operatorname{softmax}(\mathbf{z})_k = e^{z_k} \big/ \sum_j e^{z_j}",
    bounds=(0, 1),
)

ACTIVATIONS = {"relu": RELU, "tanh": TANH, "sigmoid": SIGMOID, "leaky_relu": LEAKY_RELU, "linear": LINEAR}
OUTPUTS = {"linear": LINEAR, "relu": RELU, "sigmoid": SIGMOID, "softmax": SOFTMAX}
