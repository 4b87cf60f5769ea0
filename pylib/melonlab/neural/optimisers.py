"""Optimisers: how the gradient g = ∇L changes the parameters θ, at learning rate η, in update number t."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from inspect import signature
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats
from ..errors import MelonError
from ..parts import likelier_slip

Named = dict[str, Floats]
# The estimators' settings that a step may take, with their symbols.
CONSTANTS = {
    "momentum": r"\beta",
    "rho": r"\rho",
    "beta_1": r"\beta_1",
    "beta_2": r"\beta_2",
    "epsilon": r"\varepsilon",
}


class Line(NamedTuple):
    """A line of a worked update: what the step put into ``state[name]``, or the "move" taken from θ."""

    name: str
    tex: str
    numbers: (
        str  # the same with numbers put in: $g, $rate, $t, a constant, $v, or $old_v from before the step
    )


@dataclass(frozen=True, repr=False)
class Optimiser:
    """``step(theta, g, state, rate, t)`` returns the new θ, and updates the dict ``state`` as it goes.

    It may be written for all the parameters at once, or for one.
    """

    step: Callable[..., Floats]
    state: Sequence[str] = ()  # the names of what it remembers: arrays shaped like θ that start at 0
    _: KW_ONLY
    constants: Sequence[str] = ()  # passed to the step by name
    tex: str = ""  # the rule in one line
    working: Sequence[Line] = ()
    usual_rate: float | None = None  # suits most networks on scaled features

    @cached_property
    def name(self) -> str:
        """What a setting calls it. One's own has no name."""
        return next((name for name, known in OPTIMISERS.items() if known == self), "")

    def __hash__(self) -> int:
        return hash(self.tex)  # the other fields need not be hashable

    def __repr__(self) -> str:
        return f"Optimiser({getattr(self.step, '__name__', self.step)}, state={self.state!r})"

    def take(
        self, theta: Floats, g: Floats, state: Named, *more: float, **constants: float
    ) -> tuple[Any, Named]:
        """The new θ and state. Arrays come first, since a step may rightly use them whole, as in ‖g‖."""
        after = {name: kept.copy() for name, kept in state.items()}
        try:
            return self.step(theta.copy(), g.copy(), after, *more, **constants), after
        except (TypeError, ValueError) as error:  # as math.sqrt(g) and "if g > 0" raise
            on_arrays = error
        states = [{name: kept[i] for name, kept in state.items()} for i in range(len(theta))]
        try:
            new = [self.step(*one, *more, **constants) for one in zip(theta, g, states, strict=True)]
        except Exception as error:
            raise likelier_slip(error, on_arrays) from None
        names = dict.fromkeys(name for one in states for name in one)
        after = {name: np.array([one.get(name, 0.0) for one in states]) for name in names}
        return None if any(value is None for value in new) else np.array(new), after

    def as_fact(self) -> str:
        return self.name or "own"

    def check(self) -> None:
        try:
            signature(self.step).bind("theta", "g", "state", "rate", "t", **dict.fromkeys(self.constants))
            if isinstance(self.state, str) or not all(isinstance(name, str) for name in self.state):
                raise TypeError("the state is not a list of names")
            if not set(self.constants) <= CONSTANTS.keys():
                raise ValueError("an unknown constant")
        except (TypeError, ValueError) as cause:
            raise MelonError("neural_optimiser", setting="solver", constants=", ".join(CONSTANTS)) from cause


def sgd(theta: Floats, g: Floats, state: Named, rate: float, t: int) -> Floats:
    return theta - rate * g


SGD = Optimiser(
    sgd,
    tex=r"\theta \leftarrow \theta - \eta g",
    working=(Line("move", r"\eta g", r"$rate \times $g"),),
    usual_rate=0.1,
)


def momentum(theta: Floats, g: Floats, state: Named, rate: float, t: int, momentum: float) -> Floats:
    v = state["v"] = momentum * state["v"] + rate * g
    return theta - v


MOMENTUM = Optimiser(
    momentum,
    state=("v",),
    constants=("momentum",),
    tex=r"v \leftarrow \beta v + \eta g,\ \ \theta \leftarrow \theta - v",
    working=(
        Line("v", r"\beta v_{t-1} + \eta g", r"$momentum \times $old_v + $rate \times $g"),
        Line("move", "v_t", "$v"),
    ),
    usual_rate=0.1,
)


def rmsprop(
    theta: Floats, g: Floats, state: Named, rate: float, t: int, rho: float, epsilon: float
) -> Floats:
    v = state["v"] = rho * state["v"] + (1 - rho) * g**2
    return theta - rate * g / (np.sqrt(v) + epsilon)


RMSPROP = Optimiser(
    rmsprop,
    state=("v",),
    constants=("rho", "epsilon"),
    tex=r"\theta \leftarrow \theta - \eta g / (\sqrt{v} + \varepsilon)",
    working=(
        Line("v", r"\rho v_{t-1} + (1 - \rho) g^2", r"$rho \times $old_v + (1 - $rho) \times $g^2"),
        Line(
            "move",
            r"\eta \dfrac{g}{\sqrt{v_t} + \varepsilon}",
            r"$rate \times \dfrac{$g}{\sqrt{$v} + $epsilon}",
        ),
    ),
    usual_rate=0.01,
)


def adam(
    theta: Floats, g: Floats, state: Named, rate: float, t: int, beta_1: float, beta_2: float, epsilon: float
) -> Floats:
    m = state["m"] = beta_1 * state["m"] + (1 - beta_1) * g
    v = state["v"] = beta_2 * state["v"] + (1 - beta_2) * g**2
    m_hat = state["m_hat"] = m / (1 - beta_1**t)  # both means start at 0, so at first they are too small
    v_hat = state["v_hat"] = v / (1 - beta_2**t)
    return theta - rate * m_hat / (np.sqrt(v_hat) + epsilon)


ADAM = Optimiser(
    adam,
    state=("m", "v"),
    constants=("beta_1", "beta_2", "epsilon"),
    tex=r"\theta \leftarrow \theta - \eta \hat{m} / (\sqrt{\hat{v}} + \varepsilon)",
    working=(
        Line("m", r"\beta_1 m_{t-1} + (1 - \beta_1) g", r"$beta_1 \times $old_m + (1 - $beta_1) \times $g"),
        Line(
            "v", r"\beta_2 v_{t-1} + (1 - \beta_2) g^2", r"$beta_2 \times $old_v + (1 - $beta_2) \times $g^2"
        ),
        Line("m_hat", r"\dfrac{m_t}{1 - \beta_1^t}", r"\dfrac{$m}{1 - $beta_1^{$t}}"),
        Line("v_hat", r"\dfrac{v_t}{1 - \beta_2^t}", r"\dfrac{$v}{1 - $beta_2^{$t}}"),
        Line(
            "move",
            r"\eta \dfrac{\hat{m}}{\sqrt{\hat{v}} + \varepsilon}",
            r"$rate \times \dfrac{$m_hat}{\sqrt{$v_hat} + $epsilon}",
        ),
    ),
    usual_rate=0.01,
)

OPTIMISERS = {"sgd": SGD, "momentum": MOMENTUM, "rmsprop": RMSPROP, "adam": ADAM}
