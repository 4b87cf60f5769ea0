"""The books' hard margin, for a homework table that has one."""

import warnings

from ....errors import MelonError, MelonWarning
from ....evaluate.experiment import Experiment
from ....params import Settings
from ....svm import SVC


def suited(recipe: Settings, experiment: Experiment) -> Settings:
    hard = experiment.task == "classification" and _is_separable(experiment)
    return recipe if hard else {"kernel": recipe["kernel"]}


def _is_separable(experiment: Experiment) -> bool:
    """A fit settles this before its first step."""
    try:
        with warnings.catch_warnings(action="ignore", category=MelonWarning):
            SVC(kernel="linear", C=float("inf"), max_iter=1).fit(**experiment.fit_arguments)
    except MelonError:
        return False
    return True
