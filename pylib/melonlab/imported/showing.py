"""A model from scikit-learn in the lab."""

from copy import copy
from typing import Any

import numpy as np

from ..data.schema import Schema
from ..estimator import Classifier, Estimator
from ..evaluate.experiment import Experiment
from ..registry import family_of, model_name


def run_of(model: Estimator, experiment: Experiment) -> Any:
    """A ``Run`` that shows this very model. The experiment has the model's rows and columns, in order."""
    model, arguments = copy(model), experiment.fit_arguments
    model.schema_, _ = Schema.learn(arguments["X"])  # the lab may spell names and labels in its own way
    if isinstance(model, Classifier):
        model.class_order_ = np.unique(arguments["y"])
    family = family_of(model_name(model))
    return family.load(family.imported).Run(experiment, model, [])
