"""Optimisers: how the gradient g = ∇L changes the parameters θ, at learning rate η, in update number t.

What an optimiser remembers between updates is kept outside it, as arrays shaped like θ that start at 0.
Each line of a formula is a few operations in place, and g is used up as working space.
"""

from math import sqrt
from typing import ClassVar

import numpy as np

from ..arrays import Floats
from ..params import Settings


class SGD:
    """θ ← θ − η g"""

    REMEMBERS: ClassVar[tuple[str, ...]] = ()

    def __init__(self, settings: Settings) -> None:
        self.momentum, self.rho, self.beta_1, self.beta_2, self.epsilon = (
            np.array(settings[name]) for name in ("momentum", "rho", "beta_1", "beta_2", "epsilon")
        )

    def update(self, theta: Floats, g: Floats, memory: list[Floats], rate: float, t: int) -> None:
        g *= rate
        theta -= g

    def moments(self, memory: list[Floats], t: int) -> dict[str, Floats]:
        """The memory after update t, as the formulas name it."""
        return dict(zip(self.REMEMBERS, memory, strict=True))


class Momentum(SGD):
    """v ← β v + η g;  θ ← θ − v"""

    REMEMBERS = ("v",)

    def update(self, theta: Floats, g: Floats, memory: list[Floats], rate: float, t: int) -> None:
        (v,) = memory
        g *= rate
        v *= self.momentum
        v += g
        theta -= v


class RMSProp(SGD):
    """v ← ρ v + (1 − ρ) g²;  θ ← θ − η g / (√v + ε)"""

    REMEMBERS = ("v",)

    def update(self, theta: Floats, g: Floats, memory: list[Floats], rate: float, t: int) -> None:
        (v,) = memory
        v *= self.rho
        v += (1 - float(self.rho)) * np.square(g)
        g *= rate
        g /= np.sqrt(v) + self.epsilon
        theta -= g


class Adam(SGD):
    """m ← β₁ m + (1 − β₁) g;  v ← β₂ v + (1 − β₂) g²;  θ ← θ − η m̂ / (√v̂ + ε)

    with m̂ = m / (1 − β₁ᵗ) and v̂ = v / (1 − β₂ᵗ). The memory holds the sums m / (1 − β₁) and v / (1 − β₂), so
    that all the constant factors can be multiplied together first, and applied to an array only once.
    """

    REMEMBERS = ("m", "v")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._constants = settings["beta_1"], settings["beta_2"], settings["epsilon"]

    def update(self, theta: Floats, g: Floats, memory: list[Floats], rate: float, t: int) -> None:
        m_sum, v_sum = memory
        beta_1, beta_2, epsilon = self._constants
        to_m_hat = (1 - beta_1) / (1 - beta_1**t)
        to_root_v_hat = sqrt((1 - beta_2) / (1 - beta_2**t))
        m_sum *= self.beta_1
        m_sum += g
        g *= g
        v_sum *= self.beta_2
        v_sum += g
        np.sqrt(v_sum, g)
        g += epsilon / to_root_v_hat
        np.divide(m_sum, g, g)
        g *= rate * to_m_hat / to_root_v_hat
        theta -= g

    def moments(self, memory: list[Floats], t: int) -> dict[str, Floats]:
        m, v = (1 - self.beta_1) * memory[0], (1 - self.beta_2) * memory[1]
        corrected = {"m_hat": m / (1 - self.beta_1**t), "v_hat": v / (1 - self.beta_2**t)} if t else {}
        return {"m": m, "v": v, **corrected}


OPTIMISERS: dict[str, type[SGD]] = {"sgd": SGD, "momentum": Momentum, "rmsprop": RMSProp, "adam": Adam}
