"""``from_sklearn``: a model that scikit-learn fitted, as one of ours. It is read, and never fitted again.

A family lists the classes that it takes in ``sklearn_kinds``, and its module ``imported`` has three names:

    convert(fitted, given)                   our estimator; ``given`` is a ``given.Given``
    steps(model, X, y, sample_weight=None)   for ``explain``
    Run(experiment, model, [])               for the lab

Both functions refuse rows that the model was not fitted to. Nothing here imports scikit-learn.
"""

from copy import deepcopy
from typing import Any

from ..errors import MelonError, MelonTypeError
from ..estimator import Estimator
from ..export.prepared import PreparedModel
from ..registry import FAMILIES
from .given import Given, require_fitted
from .pipelines import FittedSteps, taken_apart


def from_sklearn(fitted: Any, X: Any, y: Any, sample_weight: Any = None) -> Any:
    """Our estimator with the same predictions; for a pipeline, a ``PreparedModel`` that reads the raw X.

    ``X``, ``y`` and ``sample_weight`` are what ``fitted`` was fitted to.
    """
    transformers, last = taken_apart(fitted)
    convert = _converter(last)
    if not transformers:
        return convert(last, X, y, sample_weight)
    preparation = FittedSteps(transformers, X)
    try:
        return PreparedModel(preparation, convert(last, preparation.transform(X), y, sample_weight))
    except MelonError as error:
        if error.code != "sklearn_other_rows":
            raise
        raise MelonError("sklearn_other_rows_in_pipeline", kind=type(last).__name__) from None


def _converter(last: Any) -> Any:
    if isinstance(last, Estimator):
        last.require_fitted()
        return lambda *_: deepcopy(last)
    kind = type(last)
    for family in FAMILIES.values():
        if kind.__name__ in family.sklearn_kinds and kind.__module__.startswith("sklearn."):
            require_fitted(last)
            convert = family.load(family.imported).convert
            return lambda fitted, *rows: convert(fitted, Given.of(fitted, *rows))
    if hasattr(last, "estimators_"):
        raise MelonTypeError("sklearn_ensemble", kind=kind.__name__)
    known = [name for family in FAMILIES.values() for name in family.sklearn_kinds]
    raise MelonTypeError("sklearn_kind", kind=kind.__name__, known=", ".join(known))
