"""The network that the lab starts from, which depends on the table."""

import math

import numpy as np

from ....data.limits import HOMEWORK_ROWS
from ....data.table import Table
from ....evaluate.experiment import Experiment
from ....neural.training import batch_rows
from ....params import Settings

PLAYFUL_ROWS = 2000  # up to here, one or two columns train for a fixed time, and can be played on for ever
FEW_ROWS = 100  # up to here, the validation rows are so few that luck would choose the epoch to keep
EPOCH_LIMIT = 1000
ADAM: Settings = {"solver": "adam", "learning_rate_init": 0.01}


def suggested(experiment: Experiment) -> Settings:
    rows, columns = len(experiment.table), len(experiment.features)
    if 0 < rows <= HOMEWORK_ROWS:
        return _by_hand(experiment, experiment.raw(experiment.train))
    if rows > PLAYFUL_ROWS and columns <= 2:
        # A narrow network may rest on a plateau for a long time before it finds the shape.
        wider: Settings = {"hidden_layer_sizes": [16, 16], "init": "he", "learning_rate_init": 0.01}
        return _small(rows) | wider | _until_it_stops_improving(experiment, 3000)
    if columns <= 2:  # Xavier's start is so nearly straight that a wave can stall it
        return _small(rows) | ({"init": "he"} if columns == 1 else {})
    # The fewer the rows, the sooner they are learnt by heart, and the more a penalty helps.
    alpha = float(f"{min(0.5, 10 / math.sqrt(_rows_used(experiment) or 1)):.1g}")
    slow = _rows_used(experiment) > 10_000 and columns > 10  # the page would take long over a wider layer
    layers = [32, 32] if slow else [64, 32]
    return {"hidden_layer_sizes": layers, "alpha": alpha} | _until_it_stops_improving(experiment, 1000)


def suggested_in_version_1(experiment: Experiment) -> Settings:
    """With the library's defaults of that time, wherever the lab now has its own."""
    rows = len(experiment.table)
    if 0 < rows <= HOMEWORK_ROWS:
        return _by_hand(experiment, experiment.table.select(experiment.features))
    epochs: Settings = {"max_iter": min(200, max(10, 300_000 // max(rows, 1)))}
    if len(experiment.features) <= 2:
        start = "he" if len(experiment.features) == 1 else "auto"
        return _small(rows) | epochs | {"init": start, "early_stopping": False, "n_iter_no_change": 10}
    layers = [32] if experiment.task == "regression" else [32, 32]
    stopping: Settings = {"early_stopping": _validating(experiment), "n_iter_no_change": 20}
    return epochs | stopping | {"hidden_layer_sizes": layers, "alpha": 0.01}


def suited(recipe: Settings, experiment: Experiment) -> Settings:
    """Sigmoid units and the squared error, but a linear output for a target that no sigmoid reaches."""
    if experiment.task == "classification":
        return recipe | {"output_activation": "auto", "loss": "squared_error"}
    targets = experiment.y(experiment.train)
    reachable = ((targets >= 0) & (targets <= 1)).all()
    return recipe | {"clip_targets": False} | ({} if reachable else {"output_activation": "linear"})


def _validating(experiment: Experiment) -> bool:
    return bool(experiment.settings["validation_share"] or experiment.settings["validation_rows"])


def _rows_used(experiment: Experiment) -> int:
    return int(min(len(experiment.table), experiment.settings["sample"] or math.inf))


def _by_hand(experiment: Experiment, seen: Table) -> Settings:
    """Row by row with plain gradient descent, as the books do it, unless unscaled values forbid that."""
    gentle = not any(c.categories is None and (np.abs(c.values) > 5).any() for c in seen.columns)
    plain = gentle and experiment.task == "classification"
    pace: Settings = {"solver": "sgd", "learning_rate_init": 0.2} if plain else ADAM
    return {
        "hidden_layer_sizes": [3],
        "activation": "tanh",
        "batch_size": 1,
        "shuffle": False,
        "alpha": 0.0,
    } | pace


def _small(rows: int) -> Settings:
    shape: Settings = {"hidden_layer_sizes": [6, 6], "activation": "tanh", "alpha": 0.0}
    return shape | {"learning_rate_init": 0.02, "batch_size": 16 if rows <= PLAYFUL_ROWS else "auto"}


def _until_it_stops_improving(experiment: Experiment, idle_updates: int) -> Settings:
    """Patience is counted in updates, of which a long table makes more in an epoch."""
    if not _validating(experiment) or _rows_used(experiment) <= FEW_ROWS:
        return {}
    rows = max(1, _rows_used(experiment) * 3 // 5)  # that train, with the usual shares
    epochs = idle_updates / math.ceil(rows / batch_rows("auto", rows))
    patience = min(50, max(10, 5 * round(epochs / 5)))
    return {"early_stopping": True, "n_iter_no_change": patience, "max_iter": EPOCH_LIMIT}
