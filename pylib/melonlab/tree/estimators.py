"""ID3, C4.5 and CART. They take numbers, text and missing cells as they are; see docs/trees.md."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Array, Floats
from ..data.spreads import tamed
from ..data.targets import as_target, class_label, numeric_target
from ..errors import MelonError
from ..estimator import Classifier, Regressor
from ..params import Param, Settings
from . import j48, parameters
from .base import LARGEST, TreeEstimator
from .predicting import predict_class
from .settings import GrowthSettings

MOST_CLASS_CELLS = 50_000_000  # rows × classes


@dataclass(kw_only=True, repr=False, eq=False)
class SharedArguments:
    """What every tree's constructor takes. parameters.py says what each may be."""

    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_weight_split: float = 0.0
    min_gain: float = 0.0
    growth: str = "auto"
    pruning: str = "auto"
    prune_ties: bool = False
    alpha: float = 1.0
    ccp_alpha: float = 0.0
    ccp_folds: int = 5
    ccp_margin: float = 0.0
    validation_fraction: float = 0.25
    random_state: int | None = 0
    attribute_order: Sequence[str] | None = None


@dataclass(kw_only=True, repr=False, eq=False)
class TreeClassifier(TreeEstimator, Classifier, SharedArguments):
    class_order: Sequence[str] | None = None
    confidence: float = 0.25

    def _learn_target(self, y: Any, rows: int, settings: Settings) -> Array:
        codes = self.learn_classes(y, rows, settings["class_order"])
        if len(self.class_order_) * max(rows, len(self.class_order_)) > MOST_CLASS_CELLS:
            raise MelonError("tree_many_classes", classes=len(self.class_order_), rows=rows)
        return codes

    def _encode_target(self, y: Any, rows: int) -> Array:
        return self.class_codes(y, rows)

    @property
    def class_names(self) -> list[str]:
        return [class_label(label) for label in self.class_order_.tolist()]

    def predict_proba(self, X: Any) -> Floats:
        return self.in_sorted_order(self._values(X))

    def predict(self, X: Any) -> Array:
        matrix = self.encode(X)
        return self.class_order_[predict_class(self.tree_, matrix)]


@dataclass(kw_only=True, repr=False, eq=False)
class ID3Classifier(TreeClassifier):
    """Splits on the highest information gain, with a branch for each value."""

    PARAMS = (parameters.CRITERION, parameters.PRUNING, *parameters.SHARED, *parameters.FOR_CLASSES)

    criterion: str | Callable[[Floats], Any] = "entropy"


@dataclass(kw_only=True, repr=False, eq=False)
class C45Classifier(TreeClassifier):
    """Splits on the highest gain ratio among the features whose gain is at least average.

    ``convention="j48"`` adds the rules of Weka's J48, its pruning included.
    """

    PARAMS = (*parameters.J48, parameters.PRUNING, *parameters.SHARED, *parameters.FOR_CLASSES)

    convention: str = "textbook"
    min_branch_weight: float = 2.0

    def _learn_target(self, y: Any, rows: int, settings: Settings) -> Array:
        if settings["convention"] == "j48":
            y = as_target(y, rows)
            settings = settings | {"class_order": j48.class_order(y, settings["class_order"])}
        return super()._learn_target(y, rows, settings)

    def growth_settings(self, settings: Settings) -> GrowthSettings:
        growth = replace(super().growth_settings(settings | {"criterion": "entropy"}), by_ratio=True)
        if settings["convention"] != "j48":
            return growth
        declared = len({*self.class_names, *(settings["class_order"] or ())})
        return replace(growth, convention=j48.J48(settings["min_branch_weight"], declared))


@dataclass(kw_only=True, repr=False, eq=False)
class CARTClassifier(TreeClassifier):
    """Splits in two, on the lowest Gini index."""

    BINARY = True
    PARAMS = (*ID3Classifier.PARAMS, parameters.NOMINAL_SPLITS, parameters.VALUE_ORDER)

    criterion: str | Callable[[Floats], Any] = "gini"
    nominal_splits: str = "subsets"
    value_order: str = "sorted"


@dataclass(kw_only=True, repr=False, eq=False)
class CARTRegressor(TreeEstimator, Regressor, SharedArguments):
    """Splits in two, on the lowest squared error. A leaf predicts its rows' mean."""

    BINARY = True
    PARAMS = (
        parameters.REGRESSION_CRITERION,
        parameters.REGRESSION_PRUNING,
        *parameters.SHARED,
        parameters.NOMINAL_SPLITS,
        parameters.VALUE_ORDER,
        Param("clip_targets", "bool"),
    )

    criterion: str = "squared_error"
    nominal_splits: str = "subsets"
    value_order: str = "sorted"
    clip_targets: bool = False

    def _learn_target(self, y: Any, rows: int, settings: Settings) -> Array:
        target = self._encode_target(y, rows)
        if 0 < np.abs(target).max() < 1 / LARGEST:
            raise MelonError("tree_scale", name="y")
        return tamed(target) if settings["clip_targets"] else target

    def _encode_target(self, y: Any, rows: int) -> Array:
        target = numeric_target(y, rows)
        if np.abs(target).max() > LARGEST:
            raise MelonError("tree_scale", name="y")
        return target

    def predict(self, X: Any) -> Floats:
        return self._values(X)[:, 0]
