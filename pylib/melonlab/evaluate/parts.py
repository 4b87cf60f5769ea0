"""``split(table, ...)``: the lab's own division of a table into training, validation and test rows."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array, Ints
from ..data.frames import as_table, own_cells
from ..data.table import Table, listed
from ..errors import MelonWarning
from ..params import require_known
from .edits import Edit
from .experiment import PARAMS, Experiment, default_settings

SETTINGS = {param.name: param for param in PARAMS if param.name not in ("scale", "fill")}


class Part(NamedTuple):
    X: Table
    y: Array


def split(table: Any, *, edits: Sequence[Edit] = (), **settings: Any) -> tuple[Part, Part, Part]:
    """The training, validation and test rows, exactly as the page and the command line divide them.

    The settings are the page's: ``target``, ``task``, ``ignored``, ``test_share``, ``seed`` and so on. There
    are validation rows only if ``validation_share`` or ``validation_rows`` asks for them.
    """
    require_known(settings, SETTINGS)
    ignored = SETTINGS["ignored"].check(settings.get("ignored", []))
    frame, table = table, as_table(table, lambda name: name not in ignored, learning=True)
    given = default_settings(table, settings.get("target")) | settings
    checked = {name: param.check(given.get(name, param.default)) for name, param in SETTINGS.items()}
    experiment = Experiment(table, checked, False, "validation_share" in settings, edits=list(edits))
    if ignored and (back := [name for name in table.ignored if name in experiment.features]):
        warnings.warn(MelonWarning("ignored_back", columns=listed(back)), stacklevel=2)
    parts = experiment.train, experiment.validation, experiment.test
    y = experiment.y if edits else _own_labels(frame, experiment)
    train, validation, test = (Part(experiment.raw(rows), y(rows)) for rows in parts)
    return train, validation, test


def _own_labels(frame: Any, experiment: Experiment) -> Callable[[Ints], Array]:
    """The target of some rows. A frame's True stays True, and the 3 of a Categorical stays a number."""
    cells = own_cells(frame, experiment.target) if experiment.task == "classification" else None
    if cells is None:
        return experiment.y
    known = np.flatnonzero(~np.isnan(experiment.outcomes))
    labels = np.array([cells[row] for row in known])
    if labels.dtype.kind == "f" and (labels == labels.round()).all() and (abs(labels) < 2**53).all():
        labels = labels.astype(np.int64)
    return (lambda rows: labels[known.searchsorted(rows)]) if labels.dtype.kind in "biu" else experiment.y
