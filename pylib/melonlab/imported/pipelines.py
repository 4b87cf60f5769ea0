"""Finding the model inside a search or a pipeline, and keeping the steps that come before it."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from ..data.frames import as_table
from ..data.preparation import Preparation
from ..data.table import Column, Table, unique_names
from ..errors import MelonError, MelonTypeError
from .given import dense, require_fitted


def taken_apart(fitted: Any) -> tuple[list[Any], Any]:
    """The transformers, in order, and the estimator at their end."""
    ancestors = {kind.__name__ for kind in type(fitted).__mro__}
    if "BaseSearchCV" in ancestors:
        require_fitted(fitted)
        if not hasattr(fitted, "best_estimator_"):
            raise MelonError("sklearn_not_refitted", kind=type(fitted).__name__)
        return taken_apart(fitted.best_estimator_)
    if "Pipeline" not in ancestors:
        return [], fitted
    *before, last = (step for _, step in fitted.steps)
    inner, estimator = taken_apart(last)
    return [*(step for step in before if step not in (None, "passthrough")), *inner], estimator


def is_randomized(step: Any) -> bool:
    """Whether it is, or holds, a randomized PCA, whose ``transform`` is only near ``fit_transform``."""
    parts = (
        part[1] for name in ("steps", "transformers_", "transformer_list") for part in getattr(step, name, ())
    )
    return getattr(step, "_fit_svd_solver", "") == "randomized" or any(map(is_randomized, parts))


def preparation_of(transformers: list[Any], X: Any) -> Preparation:
    """One of our own stays what it is, so that it can be saved, and the lab can show the raw columns."""
    if [type(step) for step in transformers] == [Preparation]:
        own: Preparation = deepcopy(transformers[0])
        return own.set_output(transform="default")
    return FittedSteps(transformers, X)


class FittedSteps(Preparation):
    """Copies of a pipeline's own transformers, which a later fit of that pipeline cannot change."""

    def __init__(self, transformers: list[Any], X: Any) -> None:
        super().__init__()
        for step in transformers:
            if not hasattr(step, "transform"):
                raise MelonTypeError("sklearn_step", kind=type(step).__name__)
        self.transformers = deepcopy(transformers)
        self.names_ = self._names(X)

    def _names(self, X: Any) -> list[str]:
        """Those that the steps give their outputs. After a step that gives none, they are x0, x1, …"""
        names = X.names if isinstance(X, Table) else None
        raw = names or _own_names(X) or []
        for step in self.transformers:
            names, columns = names or _own_names(X), X
            try:
                X = step.transform(columns)
            except (ValueError, TypeError, KeyError) as cause:
                raise MelonError("sklearn_step_refuses", kind=type(step).__name__, reason=cause) from cause
            try:
                names = list(map(str, step.get_feature_names_out(names)))
            except (AttributeError, ValueError):
                names = None
        if names and not _own_names(X):  # in a frame, the model knows the columns by their whole names
            names = _shortened(names, raw)
        return unique_names(names or as_table(dense(X)).names)

    def transform(self, X: Any) -> Table:
        for step in self.transformers:
            X = step.transform(X)
        columns = zip(self.names_, as_table(dense(X)).columns, strict=True)
        return Table(tuple(Column(name, column.values, column.categories) for name, column in columns))

    def state(self) -> dict[str, Any]:
        raise MelonError("sklearn_save_pipeline")

    def __repr__(self) -> str:
        return " → ".join(type(step).__name__ for step in self.transformers)


def _shortened(names: list[str], raw: Sequence[str]) -> list[str]:
    """Without a ColumnTransformer's prefixes, as in onehotencoder__Sex_male, unless they tell names apart."""
    short = [name.split("__", 1)[-1] for name in names]
    return names if len(set(short)) < len(names) or any("__" in name for name in raw) else short


def _own_names(X: Any) -> list[str] | None:
    names = list(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None
