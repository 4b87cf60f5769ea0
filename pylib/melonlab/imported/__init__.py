"""``from_sklearn``: a model that scikit-learn fitted, as one of ours. It is read, and never fitted again.

A family lists the classes that it takes in ``sklearn_kinds``, and its module ``imported`` has three names:

    convert(fitted, given)                   our estimator; ``given`` is a ``given.GivenRows``
    steps(model, X, y, sample_weight=None)   for ``explain``
    Run(experiment, model, interventions)    for the lab; it gets only those with the field ``Run.BY_HAND``

Both functions refuse rows that the model cannot have been fitted to. Nothing here imports scikit-learn.
"""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from ..errors import MelonError, MelonTypeError
from ..estimator import Estimator
from ..export.prepared import PreparedModel
from ..registry import FAMILIES
from .given import GivenRows, require_fitted
from .pipelines import is_randomized, preparation_of, taken_apart


def from_sklearn(fitted: Any, X: Any, y: Any, sample_weight: Any = None) -> Any:
    """Our estimator with the same predictions; for a pipeline, a ``PreparedModel`` that reads the raw X.

    ``X``, ``y`` and ``sample_weight`` are what ``fitted`` was fitted to.
    """
    transformers, last = taken_apart(fitted)
    convert = _converter(last)
    if not transformers:
        return convert(X, y, sample_weight, True)
    preparation = preparation_of(transformers, X)
    inputs = preparation.transform(X)
    for exact in (True, False) if any(map(is_randomized, transformers)) else (True,):
        try:
            return PreparedModel(preparation, convert(inputs, y, sample_weight, exact))
        except MelonError as error:
            if error.code != "sklearn_other_rows":
                raise
    raise MelonError("sklearn_other_rows_in_pipeline", kind=type(last).__name__)


def _converter(last: Any) -> Callable[[Any, Any, Any, bool], Estimator]:
    """It takes what ``GivenRows.of`` does, but for the model."""
    if isinstance(last, Estimator):
        last.require_fitted()
        return lambda *_: deepcopy(last)
    kind = type(last)
    for family in FAMILIES.values():
        if kind.__name__ in family.sklearn_kinds and kind.__module__.startswith("sklearn."):
            require_fitted(last)
            convert = family.load(family.imported).convert
            return lambda *rows: convert(last, GivenRows.of(last, *rows))
    if hasattr(last, "estimators_"):
        raise MelonTypeError("sklearn_ensemble", kind=kind.__name__)
    known = [name for family in FAMILIES.values() for name in family.sklearn_kinds]
    raise MelonTypeError("sklearn_kind", kind=kind.__name__, known=", ".join(known))
