"""A model from scikit-learn in the lab."""

from typing import Any

import numpy as np

from ..data.schema import Schema
from ..estimator import Classifier, Estimator
from ..evaluate.experiment import Experiment
from ..registry import family_of, model_name
from .given import other_rows, with_weights


def run_of(model: Estimator, experiment: Experiment, interventions: list[dict[str, Any]]) -> Any:
    """A ``Run`` that shows this very model. The experiment has the model's rows and columns, in order."""
    arguments = experiment.fit_arguments
    model = with_weights(model, arguments.get("sample_weight"))
    model.schema_, _ = Schema.learn(arguments["X"])  # the lab may spell names and labels in its own way
    if isinstance(model, Classifier):
        labels = np.unique(arguments["y"])
        if len(labels) != len(model.class_order_):
            raise other_rows(model)
        model.class_order_ = labels
    return _run_class(model)(experiment, model, interventions)


def keeps(model: Estimator) -> str:
    """The field that marks an intervention which is made on this very model, with no fit. "" if none is."""
    return getattr(_run_class(model), "BY_HAND", "")


def _run_class(model: Estimator) -> Any:
    family = family_of(model_name(model))
    return family.load(family.imported).Run
