"""Activations and optimisers as training runs them: filling arrays that are already there.

On a small network, making an array costs more than the arithmetic. So the built-in ones have fast forms here,
each tested equal to its plain function. Any other is run by its plain function.
"""

from collections.abc import Callable
from math import sqrt

import numpy as np

from ..arrays import Floats
from ..errors import MelonError
from ..params import Settings
from ..products import HAS_BLAS
from .activations import LEAKY_RELU, LINEAR, RELU, SIGMOID, SOFTMAX, TANH, Activation
from .optimisers import ADAM, MOMENTUM, RMSPROP, SGD, Named, Optimiser

Fill = Callable[..., object]  # f is (z, a), and f′ is (z, a, slope). Each fills the last
# numpy converts a Python float on every call, and an array of no dimensions only once.
ZERO, ONE, LEAK = np.array(0.0), np.array(1.0), np.array(0.01)


def in_place(activation: Activation) -> tuple[Fill, Fill]:
    """f and f′."""
    return FAST_ACTIVATIONS.get(activation) or (
        lambda z, a: np.copyto(a, activation(z)),
        lambda z, a, slope: np.copyto(slope, activation.slope(z)) if activation.derivative else None,
    )


def _sigmoid(z: Floats, a: Floats) -> None:
    np.exp(np.negative(z, a), a)
    np.reciprocal(np.add(a, ONE, a), a)


def _relu_slope(z: Floats, a: Floats, slope: Floats) -> None:
    slope[...] = a > ZERO


def _softmax(z: Floats, a: Floats) -> None:
    np.exp(np.subtract(z, np.maximum.reduce(z), a), a)
    a /= np.add.reduce(a)


# A slope comes from a, which saves working out f again.
FAST_ACTIVATIONS: dict[Activation, tuple[Fill, Fill]] = {
    SIGMOID: (_sigmoid, lambda z, a, slope: np.multiply(np.subtract(ONE, a, slope), a, slope)),
    TANH: (np.tanh, lambda z, a, slope: np.subtract(ONE, np.square(a, slope), slope)),
    RELU: (lambda z, a: np.maximum(z, ZERO, out=a), _relu_slope),
    LEAKY_RELU: (
        lambda z, a: np.maximum(z, np.multiply(z, LEAK, a), out=a),
        lambda z, a, slope: np.maximum(a > ZERO, LEAK, out=slope),
    ),
    LINEAR: (np.positive, lambda z, a, slope: slope.fill(1.0)),
    SOFTMAX: (_softmax, lambda z, a, slope: None),
}


def _tanh_by_exp(z: Floats, a: Floats) -> None:
    """tanh z = 2 / (1 + e⁻²ᶻ) − 1, to within 1e-15."""
    np.exp(np.multiply(z, -2.0, a), a)
    np.subtract(np.divide(2.0, np.add(a, ONE, a), a), ONE, a)


def _relu_by_bits(z: Floats, a: Floats) -> None:
    """Read as an integer, a float keeps its sign, and 0 is 0."""
    np.maximum(z.view(np.int64), 0, out=a.view(np.int64))


def _leaky_relu_by_abs(z: Floats, a: Floats) -> None:
    """max(u, v) = (u + v) / 2 + |u − v| / 2."""
    np.add(np.abs(z * ((1 - LEAK) / 2)), z * ((1 + LEAK) / 2), a)


# For predicting thousands of rows, where a overwrites z. In the browser `tanh` and `maximum` are slow.
IN_BULK: dict[Activation, Fill] = {LEAKY_RELU: _leaky_relu_by_abs}
IN_BULK |= {} if HAS_BLAS else {TANH: _tanh_by_exp, RELU: _relu_by_bits}


class Updater:
    """An optimiser with its constants. ``memory`` has an array for each name in the optimiser's state."""

    def __init__(self, optimiser: Optimiser, settings: Settings) -> None:
        self.optimiser = optimiser
        self.constants: dict[str, float] = {name: settings[name] for name in optimiser.constants}
        self._arrays = {name: np.array(value) for name, value in self.constants.items()}
        self._number = np.array(0.0)  # for a factor that changes with every update

    def state(self, memory: list[Floats]) -> Named:
        """The memory as the step function has it."""
        return {name: kept.copy() for name, kept in zip(self.optimiser.state, memory, strict=True)}

    def step(
        self, theta: Floats, g: Floats, memory: list[Floats], rate: float, t: int
    ) -> tuple[Floats, Named]:
        """The new θ and state, by the plain function. Nothing that is passed in changes."""
        optimiser = self.optimiser
        try:
            new, state = optimiser.take(theta, g, self.state(memory), rate, t, **self.constants)
        except KeyError as cause:
            raise MelonError("neural_step_state", setting="solver", name=cause) from cause
        if unknown := state.keys() - {*optimiser.state, *(line.name for line in optimiser.working)}:
            raise MelonError("neural_step_state", setting="solver", name=repr(unknown.pop()))
        shapes = {np.shape(value) for value in state.values()} - {()}
        if not isinstance(new, np.ndarray) or shapes | {new.shape} != {theta.shape}:
            raise MelonError("neural_step_result", setting="solver", count=len(theta))
        return new, {name: np.broadcast_to(value, theta.shape) for name, value in state.items()}

    def update(self, theta: Floats, g: Floats, memory: list[Floats], rate: float, t: int) -> None:
        """Changes θ and the memory. The fast forms use up g as working space."""
        theta[...], state = self.step(theta, g, memory, rate, t)
        for name, kept in zip(self.optimiser.state, memory, strict=True):
            kept[...] = state[name]


class _SGD(Updater):
    def update(self, theta: Floats, g: Floats, memory: list[Floats], rate: float, t: int) -> None:
        g *= rate
        theta -= g


class _Momentum(Updater):
    def update(self, theta: Floats, g: Floats, memory: list[Floats], rate: float, t: int) -> None:
        (v,) = memory
        g *= rate
        v *= self._arrays["momentum"]
        v += g
        theta -= v


class _RMSProp(Updater):
    def update(self, theta: Floats, g: Floats, memory: list[Floats], rate: float, t: int) -> None:
        (v,) = memory
        v *= self._arrays["rho"]
        v += (1 - self.constants["rho"]) * np.square(g)
        g *= rate
        g /= np.sqrt(v) + self._arrays["epsilon"]
        theta -= g


class _Adam(Updater):
    """Its memory is m / (1 − β₁) and v / (1 − β₂), so that constant factors meet an array only once."""

    def state(self, memory: list[Floats]) -> Named:
        beta_1, beta_2, _ = self.constants.values()
        return {"m": (1 - beta_1) * memory[0], "v": (1 - beta_2) * memory[1]}

    def update(self, theta: Floats, g: Floats, memory: list[Floats], rate: float, t: int) -> None:
        m_sum, v_sum = memory
        beta_1, beta_2, epsilon = self.constants.values()
        to_m_hat = (1 - beta_1) / (1 - beta_1**t)
        to_root_v_hat = sqrt((1 - beta_2) / (1 - beta_2**t))
        m_sum *= self._arrays["beta_1"]
        m_sum += g
        g *= g
        v_sum *= self._arrays["beta_2"]
        v_sum += g
        np.sqrt(v_sum, g)
        self._number[()] = epsilon / to_root_v_hat
        g += self._number
        np.divide(m_sum, g, g)
        self._number[()] = rate * to_m_hat / to_root_v_hat
        g *= self._number
        theta -= g


FAST_UPDATERS = {SGD: _SGD, MOMENTUM: _Momentum, RMSPROP: _RMSProp, ADAM: _Adam}


def updater(optimiser: Optimiser, settings: Settings) -> Updater:
    return FAST_UPDATERS.get(optimiser, Updater)(optimiser, settings)
