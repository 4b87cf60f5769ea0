"""From a model and the arguments of its ``fit`` to a session that shows that very model."""

import inspect
import json
from collections.abc import Mapping
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..data.preparation import Preparation
from ..data.table import Column, unique_names
from ..data.targets import class_label, row_weights
from ..errors import MelonError
from ..estimator import Classifier, Estimator, seed_from
from ..export.prepared import PreparedModel
from ..imported import from_sklearn
from ..imported.showing import run_of
from ..lab.given import Given
from ..lab.run import run_class
from ..lab.scenes import resolve
from ..lab.session import Session
from ..params import Param, Settings
from ..registry import model_name
from .rows import Rows, rows_of

SEEDS = 2**31  # that a scene can hold
OF_THE_ROWS = ("X", "y", "sample_weight", "X_val", "y_val")


class Gift:
    """Her model in a lab. It takes the arguments of her ``fit`` out of ``attributes``."""

    def __init__(self, model: Any, X: Any, y: Any, attributes: dict[str, Any]) -> None:
        weights = attributes.pop("sample_weight", None)
        if not isinstance(model, Estimator | PreparedModel):
            model = from_sklearn(model, X, y, sample_weight=weights)
        self.is_prepared = isinstance(model, PreparedModel)
        prepared = PreparedModel.around(model)
        self.hers = replace(prepared, estimator=_copied(prepared.estimator))
        self.fitted = hasattr(prepared.estimator, "schema_")
        self.imported = prepared.estimator.origin_ is not None
        self.name = model_name(prepared.estimator)
        parts = [(X, y)]
        if "X_val" in attributes or "y_val" in attributes:
            parts.append((attributes.pop("X_val", None), attributes.pop("y_val", None)))

        # The lab shows her own columns if its preparation does to them what hers does, and else hers' output.
        self.within = self._labs_preparation(X)
        self.before = None if self.within else prepared.preparation
        if self.before:
            parts = [(prepared.inputs(X), y) for X, y in parts]
        schema = (self.within or prepared.estimator).schema_ if self.within or self.fitted else None
        self.rows = rows_of(parts, schema, prepared.task == "classification", prepared.targets)
        self.session = self._opened(weights, self._interventions(attributes))
        self.fit = self.session.resolved.ids["fit"]
        if self.fitted:
            self._require_same()

    def _labs_preparation(self, X: Any) -> Preparation | None:
        hers = self.hers.preparation
        if self.imported or type(hers) is not Preparation or hers.numeric != run_class(self.name).NUMERIC:
            return None
        again = Preparation(**hers.get_params()).fit(rows_of([(X, [0] * len(X))], hers.schema_, True, []).X)
        alike = (again.rules_, again.schema_.categories) == (hers.rules_, hers.schema_.categories)
        return hers if alike else None

    def _interventions(self, attributes: dict[str, Any]) -> list[dict[str, Any]]:
        """A further argument of ``fit``, such as the splits that she chose, is what a scene calls these."""
        further = inspect.signature(self.hers.estimator.fit_steps).parameters.keys() - set(OF_THE_ROWS)
        return [deepcopy(one) for name in further for one in attributes.pop(name, None) or ()]

    def _opened(self, weights: Any, interventions: list[dict[str, Any]]) -> Session:
        estimator, rows = self.hers.estimator, self.rows
        unfitted = _unfitted(estimator)
        objects: dict[str, dict[str, Any]] = {}
        values = unfitted.checked_params()
        settings = {
            name: _plain(param, values[name], objects)
            for name, param in unfitted.declared().items()
            if param.place != "library"
        }
        weighed = None if weights is None else Column("", row_weights(weights, rows.training).copy())
        given = Given(self.name, unfitted, self._prepare(values), settings, objects, weighed)
        draft: Any = {"model": self.name, "interventions": interventions}
        table = rows.table()
        if self.imported:
            fit = resolve(draft, table, given=given).ids["fit"]
            given = replace(given, fit=fit, run=partial(run_of, estimator))
        return Session(table).turn_to(resolve(draft, table, given=given))

    def _prepare(self, values: Settings) -> Settings:
        """Every row trains as it is, unless her own fit held some out or her own preparation changed them."""
        rows, run = self.rows, run_class(self.name)
        defaults = {name: param.default for name, param in self.hers.estimator.declared().items()}
        # A run that always takes validation rows only watches them, and its model draws any that it needs.
        drawn = not run.uses_validation(defaults) and not self.imported
        prepare = {
            "target": rows.targets[0],
            "more_targets": rows.targets[1:],
            "task": self.hers.task,
            "ignored": [],
            "test_share": 0.0,
            "validation_share": values.get("validation_fraction", 0.0) if drawn else 0.0,
            "validation_rows": list(range(rows.training + 1, len(rows.X) + 1)),
            "seed": (values.get("random_state") or 0) % SEEDS,
        }
        if run.NUMERIC:  # otherwise these matter only to another family, to which she may turn
            prepare["scale"] = "none"
            prepare |= {"scale": self.within.scale, "fill": self.within.fill} if self.within else {}
        return prepare

    def _require_same(self) -> None:
        """A model keeps no history, so the lab fits it again, and must arrive at the same one."""
        session, hers = self.session.finish(), self.hers.estimator
        again, inputs = session.model, session.experiment.inputs(session.experiment.used_rows)
        mine = (self.within.transform(self.rows.X) if self.within else self.rows.X).take(
            session.experiment.used_rows
        )
        alike = _labels(hers) == _labels(again) and _same(_answers(hers, mine), _answers(again, inputs))
        if not (alike and session.run.arrives_at(hers)):
            raise MelonError("notebook_other_fit")

    def model_of(self, session: Session) -> Any:
        """The model on show, in the form in which she gave hers, and with her own labels."""
        if self.fitted and session.resolved.ids["fit"] == self.fit and session.at_result:
            return self._as_given(replace(self.hers, estimator=_copied(self.hers.estimator)))
        experiment, estimator = session.experiment, _copied(session.model)
        if isinstance(estimator, Classifier) and experiment.target == self.rows.targets[0]:
            _relabel(estimator, self.rows)
        if experiment.numeric and _alters(experiment.preparation, session):
            inner: Any = PreparedModel.of(experiment, estimator)
            return replace(self.hers, estimator=inner) if self.before else inner
        return self._as_given(PreparedModel(self.before, estimator, experiment.targets))

    def _as_given(self, model: PreparedModel) -> Any:
        return model if self.is_prepared else model.estimator


def _alters(preparation: Preparation, session: Session) -> bool:
    """Whether it scales, encodes or fills anything."""
    raw = session.experiment.raw(session.experiment.used_rows)
    plain = all(column.categories is None and not np.isnan(column.values).any() for column in raw.columns)
    return preparation.scale != "none" or not plain


def _relabel(estimator: Classifier, rows: Rows) -> None:
    """In a table ``True`` is a text, and 1.0 a whole number."""
    own = {class_label(label): label for label in np.unique(rows.y).tolist()}
    with suppress(KeyError):  # she has typed in a new class
        labels = [own[class_label(label)] for label in estimator.class_order_.tolist()]
        estimator.class_order_ = np.array(labels, dtype=rows.y.dtype)


def _copied(estimator: Estimator) -> Estimator:
    """All but her functions and other parts, which need not bear copying."""
    values = [*estimator.get_params().values()]
    parts = [one for value in values for one in (value if isinstance(value, list | tuple) else [value])]
    return deepcopy(estimator, {id(part): part for part in parts if callable(part)})


def _unfitted(estimator: Estimator) -> Estimator:
    """With one fixed seed: the one that her fit drew, if there was a fit."""
    twin = copy(estimator)
    for learnt in [name for name in vars(twin) if name.endswith("_")]:
        delattr(twin, learnt)
    if "random_state" not in twin.declared():
        return twin
    seed = getattr(estimator, "seed_", None)
    return twin.set_params(
        random_state=seed_from(twin.checked_params()["random_state"]) if seed is None else seed
    )


def _plain(param: Param, value: Any, objects: dict[str, dict[str, Any]]) -> Any:
    """The value as a scene holds it. What no scene can hold goes among the ``objects``, under a word."""
    if param.kind != "word":
        return json.loads(json.dumps(param.plain(value), default=np.ndarray.tolist))
    if isinstance(value, list):
        return [_plain(param, one, objects) for one in value]
    if value is None or isinstance(value, str):
        return value
    own = objects.setdefault(param.name, {})
    name = getattr(value, "__name__", type(value).__name__).strip("<>")
    word = next((word for word, known in own.items() if known is value), None)
    word = word or unique_names([*own, "{…}" if isinstance(value, Mapping) else f"{name}()"])[-1]
    own[word] = value
    return word


def _labels(model: Estimator) -> list[str]:
    return list(map(class_label, model.classes_.tolist())) if isinstance(model, Classifier) else []


def _answers(model: Any, X: Any) -> Any:
    """The finest that it gives."""
    method = next(name for name in ("decision_function", "predict_proba", "predict") if hasattr(model, name))
    return getattr(model, method)(X)


def _same(hers: Any, again: Any) -> bool:
    if hers.squeeze().shape != again.squeeze().shape:
        return False
    room = 1e-6 * np.abs(np.nan_to_num(hers)).max(initial=0)
    return np.allclose(hers.squeeze(), again.squeeze(), rtol=0, atol=room, equal_nan=True)
