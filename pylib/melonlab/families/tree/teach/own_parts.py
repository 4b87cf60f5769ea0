"""An impurity of one's own."""

from typing import Any

from ....errors import MelonError
from ....evaluate.experiment import Experiment
from ....params import Settings
from ....teach.own_parts import Finding, Recipe, finding
from ....tree.criteria import Criterion, as_criterion

EXAMPLE = """\
import numpy as np
import melonlab as ml


def root_gini(p):
    terms = np.sqrt(p * (1 - p))
    return terms.sum(axis=-1)


impurity = ml.Criterion(root_gini)
"""


def _made_of(given: Any) -> Criterion:
    criterion = given() if isinstance(given, type) and issubclass(given, Criterion) else given
    if not callable(criterion):
        raise MelonError("tree_criterion_function", setting="criterion")
    return as_criterion(criterion)


def _examine(criterion: Criterion, experiment: Experiment, settings: Settings) -> list[Finding]:
    pure, even = criterion.extremes(len(experiment.classes))
    sound = pure < even
    return [finding(f"tree.own.{'sound' if sound else 'upside_down'}", sound, pure=pure, even=even)]


IMPURITY = Recipe(EXAMPLE, _made_of, lambda criterion: criterion.impurity, _examine)
