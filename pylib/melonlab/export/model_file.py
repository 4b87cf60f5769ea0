"""The model file: versioned JSON that is only ever data.

    {"format": "melonlab-model", "version": 3, "model": "...", "task": "classification",
     "params": {...}, "columns": {...}, "classes": [...], "state": {...},
     "targets": [...], "target_dialect": {...}, "preparation": {...}}

``state`` is the family's own. The last three are there only for a prepared model, and ``origin`` is added
to one that scikit-learn fitted. Numbers are written in full, so a loaded model predicts exactly what the
saved one did.
"""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import Array
from ..data.dialects import restored_dialect, stored_dialect
from ..data.preparation import Preparation
from ..data.schema import Schema
from ..data.table import Column, Table
from ..data.targets import class_label
from ..errors import MelonError, MelonTypeError
from ..estimator import Classifier, Estimator, Origin
from ..family import VERSION
from ..params import Param
from ..registry import MODELS, estimator_class, model_name
from .prepared import PreparedModel

FORMAT = "melonlab-model"


def save(model: Estimator | PreparedModel, path: str | PathLike[str]) -> None:
    """Write a fitted estimator, or a prepared model, as a model file."""
    content = dumps(model).encode()  # first, so that swapped arguments are told of the model
    Path(path).write_bytes(content)


def load(path: str | PathLike[str]) -> Any:
    """The estimator or the prepared model that was saved."""
    return loads(Path(path).read_bytes())


def dumps(model: Estimator | PreparedModel) -> str:
    prepared = PreparedModel.around(model)
    stored = {"format": FORMAT, "version": VERSION, **_stored_estimator(prepared.estimator)}
    if prepared is model:
        preparation = prepared.preparation and prepared.preparation.state()
        dialect = stored_dialect(prepared.target_dialect)
        stored |= {"targets": prepared.targets, "target_dialect": dialect, "preparation": preparation}
    # A line for each part, with the long one last, so that the head of a file says what it is.
    stored["state"] = stored.pop("state")
    options: dict[str, Any] = {"ensure_ascii": False, "allow_nan": False, "default": lambda a: a.tolist()}
    lines = (f' "{part}": {json.dumps(value, **options)}' for part, value in stored.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def loads(content: str | bytes) -> Estimator | PreparedModel:
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError):
        ours = FORMAT in repr(content[:100])
        raise MelonError("model_damaged" if ours else "not_a_model") from None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise MelonError("not_a_model")
    if type(stored.get("version")) is int and stored["version"] > VERSION:
        raise MelonError("model_too_new", found=stored["version"], known=VERSION)
    try:
        return _restored(stored)
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError) as cause:
        raise MelonError("model_damaged") from cause


def _stored_estimator(estimator: Estimator) -> dict[str, Any]:
    if not isinstance(estimator, Estimator):
        raise MelonTypeError("cannot_save", kind=type(estimator).__name__)
    estimator.require_fitted()
    params = estimator.checked_params()
    return {
        "state": estimator.fitted_state(),
        "model": model_name(estimator),
        "task": "classification" if isinstance(estimator, Classifier) else "regression",
        "params": {name: _plain(p, params[name]) for name, p in estimator.declared().items()},
        "columns": estimator.schema_.state(),
        **({"classes": estimator.class_order_.tolist()} if isinstance(estimator, Classifier) else {}),
        **({"origin": estimator.origin_._asdict()} if estimator.origin_ else {}),
    }


def _plain(param: Param, value: Any) -> Any:
    if param.objects and isinstance(value, Mapping):
        return {class_label(label): item for label, item in value.items()}
    return param.plain(value)


def _restored(stored: dict[str, Any]) -> Estimator | PreparedModel:
    version, task = stored["version"], stored["task"]
    if version not in range(1, VERSION + 1) or task not in ("classification", "regression"):
        raise ValueError("unknown version or task")
    kind = estimator_class(stored["model"], task)
    former = MODELS[stored["model"]].defaults_in(version)
    params = {name: former[name] for name in former if name in kind.declared()} | stored["params"]
    estimator = kind(**{name: kind.declared()[name].check(value) for name, value in params.items()})
    estimator.schema_ = Schema.from_state(stored["columns"])
    if isinstance(estimator, Classifier):
        estimator.class_order_ = _classes(stored["classes"])
    estimator.restore_state(stored["state"])
    estimator.origin_ = Origin(**stored["origin"]) if "origin" in stored else None
    model: Estimator | PreparedModel = estimator
    if "targets" in stored:
        preparation = None if stored["preparation"] is None else Preparation.from_state(stored["preparation"])
        dialect = restored_dialect(stored.get("target_dialect", {}))  # version 1 had none
        model = PreparedModel(preparation, estimator, [str(name) for name in stored["targets"]], dialect)
    # Parts that are each well formed may still not fit together. One prediction shows whether they do.
    trial = model.predict(_trial_row(PreparedModel.around(model).schema))
    if isinstance(model, PreparedModel) and len(model.targets) not in (1, trial.size):
        raise ValueError("the targets do not match the outputs")
    return model


def _classes(stored: Any) -> Array:
    classes = np.array(stored)
    if classes.ndim != 1 or classes.dtype.kind not in "biufU" or not 0 < len(set(stored)) == len(stored):
        raise ValueError("the classes must be distinct labels")
    return classes


def _trial_row(schema: Schema) -> Table:
    kinds = zip(schema.names, schema.categories, strict=True)
    cell: dict[Any, float] = {None: np.pi, (): np.nan}  # not 0, which may mark a missing number
    return Table(tuple(Column(name, np.array([cell.get(c, 0.0)]), c) for name, c in kinds))
