"""An activation and an optimiser of one's own."""

from typing import Any

import numpy as np

from ....evaluate.experiment import Experiment
from ....neural.activations import Activation
from ....neural.in_place import Updater
from ....neural.optimisers import Optimiser
from ....params import Settings
from ....teach.own_parts import Finding, Recipe, finding

SOFTSIGN = """\
import melonlab as ml


def softsign(z):
    return z / (1 + abs(z))


def derivative(z):
    return 1 / (1 + abs(z)) ** 2


activation = ml.Activation(softsign, derivative)
"""

ADAGRAD = """\
import numpy as np
import melonlab as ml


def adagrad(theta, g, state, rate, t):
    state["s"] = state["s"] + g**2
    return theta - rate * g / np.sqrt(state["s"] + 1e-8)


optimiser = ml.Optimiser(adagrad, state=["s"])
"""


def _activation_of(given: Any) -> Activation:
    activation = given if isinstance(given, Activation) else Activation(given, None)
    activation.check()
    return activation


def _examine_activation(activation: Activation, experiment: Experiment, settings: Settings) -> list[Finding]:
    doubt = activation.doubt()
    return [{"notice": doubt.notice, "sound": False} if doubt else finding("neural.own.derivative", True)]


def _optimiser_of(given: Any) -> Optimiser:
    optimiser = given if isinstance(given, Optimiser) else Optimiser(given)
    optimiser.check()
    return optimiser


def _examine_optimiser(optimiser: Optimiser, experiment: Experiment, settings: Settings) -> list[Finding]:
    theta, g, rate = np.ones(2), np.full(2, 0.5), settings["learning_rate_init"]
    memory = [np.zeros_like(theta) for _ in optimiser.state]
    new = float(Updater(optimiser, settings).step(theta, g, memory, rate, 1)[0][0])
    return [
        finding(f"neural.own.{'downhill' if new < 1 else 'uphill'}", new < 1, rate=rate, new=f"{new:.7g}")
    ]


ACTIVATION = Recipe(SOFTSIGN, _activation_of, lambda activation: activation.f, _examine_activation)
OPTIMISER = Recipe(ADAGRAD, _optimiser_of, lambda optimiser: optimiser.step, _examine_optimiser)
