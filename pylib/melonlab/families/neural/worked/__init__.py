"""A network's training, step by step."""

from typing import Any

import numpy as np

from ....neural.base import MLP
from ....neural.history import History
from ....worked.explain import Replay
from .facts import Facts, facts_at, last_step, setup_of
from .forward import Predicting
from .writing import write


class NetworkSteps(Predicting):
    write = staticmethod(write)

    def __init__(self, model: MLP, history: History) -> None:
        self.history = history
        self.setup = setup_of(model, history.trainer)

    def __len__(self) -> int:
        return last_step(self.history) + 1

    def facts(self, index: int) -> Facts:
        return facts_at(self.setup, self.history, index)


def replay(twin: MLP, X: Any, y: Any, **fit_arguments: Any) -> Replay:
    history = History(twin.start(X, y, **fit_arguments))
    steps, theta = NetworkSteps(twin, history), history.state(history.planned).final_theta

    def arrives_at(model: MLP) -> bool:
        return theta.shape == model.state_.theta.shape and np.allclose(theta, model.state_.theta, atol=1e-6)

    return Replay(steps, arrives_at)
