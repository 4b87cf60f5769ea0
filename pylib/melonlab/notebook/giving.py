"""From a model and the arguments of its ``fit`` to a session that shows that very model."""

import inspect
import json
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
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
from ..imported.showing import keeps, run_of
from ..lab.given import Given
from ..lab.run import run_class
from ..lab.scenes import resolve
from ..lab.session import Session
from ..params import Param, Settings
from ..registry import model_name
from ..worked.explain import unfitted_twin
from .rows import Parts, Rows, features, rows_of
from .sameness import require_same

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
        parts = {"train": (X, y), **_held_out(attributes)}

        # The lab shows her own columns if its preparation does to them what hers does, and else hers' output.
        self.within = self._labs_preparation(X)
        self.before = None if self.within else prepared.preparation
        if self.before:
            parts = {part: (prepared.inputs(X), y) for part, (X, y) in parts.items()}
        schema = (self.within or prepared.estimator).schema_ if self.within or self.fitted else None
        self.rows = rows_of(parts, schema, prepared.task == "classification", prepared.targets)
        self.session = self._opened(weights, self._interventions(attributes))
        self.fit = self.session.resolved.ids["fit"]
        if self.fitted:
            inputs = self.within.transform(self.rows.X) if self.within else self.rows.X
            require_same(self.hers.estimator, inputs, self.session)

    def _labs_preparation(self, X: Any) -> Preparation | None:
        hers = self.hers.preparation
        if self.imported or type(hers) is not Preparation or hers.numeric != run_class(self.name).NUMERIC:
            return None
        again = Preparation(**hers.get_params()).fit(features(X, hers.schema_))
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
        training = len(rows.numbers["train"])
        weighed = None if weights is None else Column("", row_weights(weights, training).copy())
        given = Given(self.name, unfitted, self._prepare(values), settings, objects, weighed)
        draft: Any = {"model": self.name, "interventions": interventions}
        table = rows.table()
        if self.imported:
            fit = resolve(draft, table, given=given).ids["fit"]
            given = replace(given, fit=fit, run=partial(run_of, estimator), keeps=keeps(estimator))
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
            "validation_rows": rows.numbers.get("val", []),
            "test_rows": rows.numbers.get("test", []),
            "seed": (values.get("random_state") or 0) % SEEDS,
        }
        if run.NUMERIC:  # otherwise these matter only to another family, to which she may turn
            prepare["scale"] = "none"
            prepare |= {"scale": self.within.scale, "fill": self.within.fill} if self.within else {}
        return prepare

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


def _held_out(attributes: dict[str, Any]) -> Parts:
    parts = {}
    for part in ("val", "test"):
        X, y = (attributes.pop(f"{name}_{part}", None) for name in "Xy")
        if (X is None) != (y is None):
            raise MelonError("notebook_half", part=part)
        if X is not None:
            parts[part] = X, y
    return parts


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
    twin = unfitted_twin(estimator)
    if "random_state" not in twin.declared():
        return twin
    return twin.set_params(random_state=seed_from(twin.checked_params()["random_state"]))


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
