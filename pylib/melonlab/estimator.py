"""What all estimators share: scikit-learn's conventions, checked inputs, and fits that can pause."""

import inspect
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar, NamedTuple

import numpy as np

from .arrays import Array, Floats, Ints
from .data.schema import KnowsColumns, Schema
from .data.table import listed
from .data.targets import as_target, as_truths, class_label, encode_classes, numeric_target
from .display import Display, Displayed, grid, heading, word
from .errors import MelonError, joined
from .params import HasParams, Param


class Origin(NamedTuple):
    """What is known of a fit that scikit-learn made."""

    kind: str  # its class
    record: dict[str, Any]  # the family's own, as plain JSON data
    sample_weight: list[float] | None = None
    exact_rows: bool = True  # False if its pipeline gives the training rows again only roughly


class Estimator(Displayed, HasParams, KnowsColumns):
    TAKES_TEXT_AND_GAPS: ClassVar[bool] = False
    origin_: Origin | None = None  # None for a fit of our own

    def fit_steps(self, X: Any, y: Any, *args: Any, **kwargs: Any) -> Iterator[float]:
        """Fit a little at a time, yielding the share done. A caller that stops asking has paused the fit."""
        raise NotImplementedError

    def predict(self, X: Any) -> Array:
        raise NotImplementedError

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        raise NotImplementedError

    def fitted_state(self) -> dict[str, Any]:
        """What was learnt beyond the schema and the classes, as plain JSON data for a model file."""
        raise NotImplementedError

    def restore_state(self, state: dict[str, Any]) -> None:
        raise NotImplementedError

    @classmethod
    @cache
    def declared(cls) -> dict[str, Param]:
        """The parameters by name, with the constructor's defaults."""
        arguments = inspect.signature(cls).parameters
        return {p.name: replace(p, default=arguments[p.name].default) for p in cls.PARAMS}

    def learn_columns(self, X: Any) -> Floats:
        """Remember the columns of the training rows, and return them encoded."""
        schema, matrix = Schema.learn(X)
        self._require_usable(schema, matrix)
        self.schema_, self.origin_ = schema, None
        return matrix

    def encode(self, X: Any) -> Floats:
        """X as the fitted model reads it."""
        self.require_fitted()
        matrix = self.schema_.encode(X, type(self).__name__)
        self._require_usable(self.schema_, matrix)
        return matrix

    def _require_usable(self, schema: Schema, matrix: Floats) -> None:
        if self.TAKES_TEXT_AND_GAPS:
            return
        for name, categories in zip(schema.names, schema.categories, strict=True):
            if categories is not None:
                raise MelonError("needs_numbers", owner=type(self).__name__, column=name)
        if np.isnan(matrix).any():
            column = schema.names[int(np.isnan(matrix).any(axis=0).argmax())]
            raise MelonError("needs_no_gaps", owner=type(self).__name__, column=column)

    def _overview(self) -> dict[str, object]:
        """What a fitted model's display tells, by the message that labels each line."""
        origin = {"origin": f"scikit-learn ({self.origin_.kind})"} if self.origin_ else {}
        return {**origin, "features": _counted(self.schema_.names)}

    def _display(self) -> Display | None:
        if not hasattr(self, "schema_"):
            return None
        return heading(repr(self)).then(
            grid([[word(key), str(told)] for key, told in self._overview().items()])
        )

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags

        anything = self.TAKES_TEXT_AND_GAPS
        return Tags(None, TargetTags(required=True), input_tags=InputTags(allow_nan=anything))


class Classifier(Estimator):
    """Inside, a class is its place in ``class_order_``. What scikit-learn reads follows ``classes_``."""

    class_order_: Array  # the labels in the order that settles ties and lays out the working

    @property
    def classes_(self) -> Array:
        """The labels, sorted, as scikit-learn's tools take for granted."""
        return np.sort(self.class_order_)

    def _overview(self) -> dict[str, object]:
        return super()._overview() | {"classes": _counted(list(map(class_label, self.classes_.tolist())))}

    def in_sorted_order(self, values: Array) -> Array:
        """Columns that follow ``class_order_``, rearranged to follow ``classes_``."""
        return values[..., self.class_codes(self.classes_, len(self.classes_))]

    def in_class_order(self, values: Array) -> Array:
        """Columns that follow ``classes_``, rearranged to follow ``class_order_``."""
        return values[..., self.class_codes(self.classes_, len(self.classes_)).argsort()]

    def learn_classes(self, y: Any, rows: int, order: list[str] | None = None) -> Ints:
        """Set ``class_order_`` (sorted, unless an order is given) and return each row's index into it."""
        self.class_order_, codes = encode_classes(as_target(y, rows), order)
        return codes

    def class_codes(self, y: Any, rows: int) -> Ints:
        """Each label's index in ``class_order_``, or -1 for a class that training never saw."""
        labels, inverse = np.unique(as_target(y, rows), return_inverse=True)
        index = {label: code for code, label in enumerate(self.class_order_.tolist())}
        return np.array([index.get(label, -1) for label in labels.tolist()], dtype=np.intp)[inverse]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        predicted = self.predict(X)
        actual = as_target(y, len(predicted))
        if "b" in (actual.dtype.kind, predicted.dtype.kind):
            actual, predicted = as_truths(actual), as_truths(predicted)
        if (actual.dtype.kind in "US") != (predicted.dtype.kind in "US"):  # "1" would never equal 1
            raise MelonError("label_kinds", given=repr(actual.item(0)), learnt=repr(predicted.item(0)))
        return float(np.average(predicted == actual, weights=sample_weight))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags

        return replace(
            super().__sklearn_tags__(), estimator_type="classifier", classifier_tags=ClassifierTags()
        )


class Regressor(Estimator):
    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        predicted = self.predict(X)
        actual = numeric_target(y, len(predicted), several=True)
        if actual.size != predicted.size:
            raise MelonError("target_shape", shape=actual.shape, rows=len(predicted))
        return r_squared(actual.reshape(predicted.shape), predicted, sample_weight)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags

        return replace(super().__sklearn_tags__(), estimator_type="regressor", regressor_tags=RegressorTags())


def _counted(names: Sequence[str]) -> str:
    return f"{len(names)}: {listed(names)}"


def r_squared(y: Floats, predicted: Floats, weights: Any = None) -> float:
    """R² = 1 − Σ(y − ŷ)² / Σ(y − ȳ)², averaged over the targets. A constant target scores 1 or 0."""
    unit = np.abs(y).max(axis=0)  # so that squares cannot overflow
    y, predicted = y / np.where(unit > 0, unit, 1), predicted / np.where(unit > 0, unit, 1)
    with np.errstate(over="ignore"):
        error = np.average((y - predicted) ** 2, axis=0, weights=weights)
    spread = np.average((y - np.average(y, axis=0, weights=weights)) ** 2, axis=0, weights=weights)
    exact = error < 1e-24  # but for rounding: the mean of thirty 0.1s is not 0.1
    return float(np.mean(np.where(spread > 0, 1 - error / np.where(spread > 0, spread, 1), exact)))


def seed_from(random_state: Any) -> int:
    """The one number that decides a fit's random choices. A generator, or None, gives a new one each time."""
    if isinstance(random_state, int):
        return random_state
    if isinstance(random_state, np.random.RandomState):
        return random_state.randint(2**31 - 1)
    return int(np.random.default_rng(random_state).integers(2**31 - 1))


def warn(kind: type[Any], code: str, /, **values: object) -> None:
    warnings.warn(joined(kind)(code, **values), stacklevel=3)
