"""The rows that scikit-learn was given, and what every family needs in order to take its model over."""

from copy import copy
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np

from ..arrays import Array, Floats
from ..data.cells import USUAL
from ..data.schema import Schema
from ..data.targets import as_target, row_weights
from ..errors import MelonError, NotFittedError, joined
from ..estimator import Classifier, Estimator, Origin
from ..params import Settings

Model = TypeVar("Model", bound=Estimator)


@dataclass(frozen=True)
class GivenRows:
    kind: str  # scikit-learn's class
    width: int  # the columns that it takes
    schema: Schema
    X: Floats
    y: Array
    sample_weight: list[float] | None
    exact: bool

    @classmethod
    def of(cls, fitted: Any, X: Any, y: Any, sample_weight: Any, exact: bool) -> Self:
        kind, X = type(fitted).__name__, dense(X)
        found, _ = Schema.learn(X)
        names = tuple(getattr(fitted, "feature_names_in_", found.names))
        named = found.named or hasattr(fitted, "feature_names_in_")
        schema = Schema(names, (None,) * len(names), named, (USUAL,) * len(names))
        matrix = schema.encode(X, kind)
        target = as_target(dense(y), len(matrix), several=True)
        target = target[:, 0] if target.shape[1:] == (1,) else target
        width = getattr(fitted, "n_features_in_", len(names))
        return cls(kind, width, schema, matrix, target, _listed(sample_weight, len(matrix)), exact)

    def lacking(self, setting: str, value: object) -> MelonError:
        return MelonError("sklearn_setting", kind=self.kind, name=setting, value=repr(value)[:60])

    def estimator(
        self, kind: type[Model], settings: Settings, record: Settings, classes: Any = None
    ) -> Model:
        """With its settings, columns, classes and origin. What it has learnt is for the family to put in."""
        if self.X.shape[1] != self.width:
            raise MelonError("feature_count", found=self.X.shape[1], owner=self.kind, expected=self.width)
        declared, checked = kind.declared(), {}
        for name, value in settings.items():
            try:
                checked[name] = declared[name].check(value)
            except MelonError:
                raise self.lacking(name, value) from None
        model = kind(**checked)
        model.schema_, model.origin_ = self.schema, Origin(self.kind, record, self.sample_weight, self.exact)
        if isinstance(model, Classifier):
            model.class_order_ = as_target(classes, len(classes)).copy()
        return model


def dense(values: Any) -> Any:
    return values.toarray() if hasattr(values, "toarray") else values


def _listed(sample_weight: Any, rows: int) -> list[float] | None:
    return None if sample_weight is None else row_weights(sample_weight, rows).tolist()


def require_fitted(theirs: Any) -> None:
    """By scikit-learn's convention, what was learnt has a name that ends in an underscore."""
    if not any(name.endswith("_") and not name.startswith("_") for name in vars(theirs)):
        raise joined(NotFittedError)("not_fitted", owner=type(theirs).__name__)


def origin_of(model: Estimator) -> Origin:
    assert model.origin_ is not None
    return model.origin_


def with_weights(model: Model, sample_weight: Any) -> Model:
    """A copy that knows these weights, if any are given."""
    other = copy(model)
    if sample_weight is not None:
        other.origin_ = origin_of(model)._replace(sample_weight=_listed(sample_weight, len(sample_weight)))
    return other


def other_rows(model: Estimator) -> MelonError:
    return MelonError("sklearn_other_rows", kind=origin_of(model).kind)


def checked_rows(model: Estimator, X: Any, y: Any) -> tuple[Floats, Floats]:
    """X encoded, and each row's weight, if the rows pass the checks that all families share."""
    matrix, weights = model.encode(dense(X)), origin_of(model).sample_weight
    if isinstance(model, Classifier):
        codes = model.class_codes(y, len(matrix))
        if np.unique(codes).tolist() != list(range(len(model.class_order_))):
            raise other_rows(model)
    if weights is not None and len(weights) != len(matrix):
        raise other_rows(model)
    return matrix, row_weights(weights, len(matrix))
