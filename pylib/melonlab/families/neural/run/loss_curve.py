"""The loss against one weight while all the others are held, and its slope where that weight stands."""

import math
from typing import Literal, TypedDict

import numpy as np

from ....arrays import Floats
from ....neural.network import Weight, finite
from ....neural.training import Rows, Trainer
from ..worked.symbols import weight_tag
from .curves import affordable_rows

POINTS = 49
MOST_ROWS = 512


class LossCurve(TypedDict):
    weight: str  # its tag
    values: Floats  # of the weight, rising
    losses: Floats
    value: float  # where it stands
    loss: float
    slope: float  # by backpropagation
    rows: int
    of: Literal["batch", "rows", "sample"]  # the worked step's L; or the mean ℓ of all or some training rows


@np.errstate(all="ignore")
def loss_curve(trainer: Trainer, theta: Floats, weight: Weight, batch: Rows | None) -> LossCurve:
    network = trainer.network
    most = min(MOST_ROWS, affordable_rows(network, 8 * MOST_ROWS) // 8)  # every point is a forward pass
    if batch is not None and len(batch.inputs) <= max(most, 256):
        rows, gradient = batch, trainer.examine(theta, batch).gradient
    else:
        rows = trainer.train.sample(most)
        work = network.forward(theta, rows.inputs)
        work.backward(rows.targets.T)
        gradient = work.gradient / len(rows.inputs)

    place, moved = network.index(weight), theta.copy()

    def loss_at(value: float) -> float:
        moved[place] = value
        return trainer.objective(moved, rows) if rows is batch else trainer.loss(moved, rows)

    value = float(theta[place])
    reach = 2 * math.ceil(0.6 * abs(value) + 1)  # room to drag it either way, and across 0
    values = np.linspace(-reach, reach, POINTS, dtype=float)
    return {
        "weight": weight_tag(weight),
        "values": values,
        "losses": finite(np.array([loss_at(one) for one in values])),
        "value": value,
        "loss": float(finite(np.array(loss_at(value)))),
        "slope": float(finite(gradient)[place]),
        "rows": len(rows.inputs),
        "of": "batch" if rows is batch else "rows" if rows is trainer.train else "sample",
    }
