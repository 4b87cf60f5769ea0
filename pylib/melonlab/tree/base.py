"""What the four tree estimators share."""

from collections.abc import Iterator
from copy import copy
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ..arrays import Array, Floats, Ints
from ..data.split import split_rows
from ..data.targets import row_weights
from ..display import Display
from ..errors import MelonError, MelonWarning
from ..estimator import Estimator, seed_from, warn
from ..params import Settings
from ..pausing import Work, finish
from ..words import say
from . import history, outline, storage, weakest_link
from .criteria import as_criterion
from .history import COUNTS_ROWS, NEEDS_VALIDATION, History, Pruning
from .parameters import feature_index, forced_splits, pruning_in_force
from .predicting import predict
from .routing import Sample, heaviest_leaves
from .settings import GrowthSettings
from .sparing import suited_to
from .structure import Tree
from .targets import Classes, Numbers
from .textbook import Textbook

LARGEST = 1e100  # of weights and numeric targets, so that their squares and sums stay finite
_LIMITS = ("max_depth", "min_samples_split", "min_samples_leaf", "min_weight_split", "min_gain")


class PruningPath(NamedTuple):
    ccp_alphas: Floats
    impurities: Floats


class TreeEstimator(Estimator):
    TAKES_TEXT_AND_GAPS = True
    BINARY: ClassVar[bool] = False
    tree_: Tree
    ccp_alpha_: float  # the α that was used, which cross-validation may have chosen
    seed_: int  # that drew the validation rows or the folds

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        X_val: Any = None,
        y_val: Any = None,
        splits: Any = None,
    ) -> Self:
        """``splits`` imposes your own choices, each as ``{"path": [0, 1], "feature": name}``."""
        finish(self.fit_steps(X, y, sample_weight, X_val, y_val, splits))
        return self

    def fit_steps(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        X_val: Any = None,
        y_val: Any = None,
        splits: Any = None,
    ) -> Work[History]:
        """Returns the fit's history. The estimator changes only when the fit has succeeded."""
        settings, draft = self.checked_params(), copy(self)
        growth, sample = draft._prepare(settings, X, y, sample_weight)
        plan, validation = self._plan(settings), None
        if growth.convention.least_branch or growth.min_weight_split >= 1 or plan.method in COUNTS_ROWS:
            sample = _as_counts(sample)
        if plan.method in NEEDS_VALIDATION and X_val is not None:
            validation = draft.as_sample(X_val, y_val)
        elif plan.method in NEEDS_VALIDATION:
            sample, validation = _hold_out(sample, settings["validation_fraction"], plan.seed)
        forced = forced_splits(draft.schema_, splits)
        fitted = yield from history.fit(growth, plan, sample, validation, forced)
        tree = fitted.tree.compact() if fitted.stages else fitted.tree
        vars(self).update(vars(draft), tree_=tree, ccp_alpha_=fitted.chosen_alpha, seed_=plan.seed)
        if callable(settings.get("criterion")) and self.class_names:
            pure, even = as_criterion(settings["criterion"]).extremes(len(self.class_names))
            if pure >= even:
                warn(MelonWarning, "tree_upside_down", pure=f"{pure:z.4g}", even=f"{even:z.4g}")
        return fitted

    def prepare(self, X: Any, y: Any, sample_weight: Any = None) -> tuple[GrowthSettings, Sample]:
        """Learn the columns and classes, and return what ``growth.grow`` takes, for one tree or many."""
        return self._prepare(self.checked_params(), X, y, sample_weight)

    def _prepare(
        self, settings: Settings, X: Any, y: Any, sample_weight: Any
    ) -> tuple[GrowthSettings, Sample]:
        matrix = self.learn_columns(X)
        target, weight = self._learn_target(y, len(matrix), settings), row_weights(sample_weight, len(matrix))
        if not 1 / LARGEST < weight.max() < LARGEST:
            raise MelonError("tree_scale", name="sample_weight")
        sample = Sample(matrix, target, weight, np.arange(len(matrix)))
        sample = sample if weight.all() else sample.take(weight.nonzero()[0])
        return suited_to(sample, self.growth_settings(settings), settings["growth"]), sample

    def as_sample(self, X: Any, y: Any) -> Sample:
        """Other rows than the training rows, encoded as they were."""
        matrix = self.encode(X)
        rows = len(matrix)
        return Sample(matrix, self._encode_target(y, rows), np.ones(rows), np.arange(rows))

    def _learn_target(self, y: Any, rows: int, settings: Settings) -> Array:
        raise NotImplementedError

    def _encode_target(self, y: Any, rows: int) -> Array:
        raise NotImplementedError

    @property
    def class_names(self) -> list[str] | None:
        """The classes as text, in the order of the tree's own arrays; None in regression."""
        return None

    def growth_settings(self, settings: Settings) -> GrowthSettings:
        schema, classes, order = self.schema_, self.class_names, settings.get("value_order")
        first = [feature_index(schema, name, "attribute_order") for name in settings["attribute_order"] or ()]
        return GrowthSettings(
            Classes(as_criterion(settings["criterion"]), len(classes)) if classes else Numbers(),
            Textbook(),
            np.array([len(values or ()) for values in schema.categories]),
            np.array(list(dict.fromkeys([*first, *range(len(schema.names))]))),
            np.array([rank for values in schema.categories if values for rank in _ranks(values, order)], int),
            settings.get("nominal_splits", "multiway"),
            **{name: settings[name] for name in _LIMITS},
        )

    @staticmethod
    def _plan(settings: Settings) -> Pruning:
        method, seed = pruning_in_force(settings), seed_from(settings["random_state"])
        return Pruning(method, seed=seed, **{n: settings[n] for n in Pruning._fields if n in settings})

    def with_tree(self, tree: Tree) -> Self:
        """A copy that predicts with another tree of the same fit: one from part of the way through."""
        other = copy(self)
        other.tree_ = tree.compact()
        return other

    def _values(self, X: Any) -> Floats:
        matrix = self.encode(X)
        return predict(self.tree_, matrix)

    def apply(self, X: Any) -> Ints:
        """The leaf that each row reaches; the one that gets most of it, if it has missing values."""
        matrix = self.encode(X)
        return heaviest_leaves(self.tree_, matrix)

    def get_n_leaves(self) -> int:
        self.require_fitted()
        return len(self.tree_.leaves)

    def get_depth(self) -> int:
        self.require_fitted()
        return len(self.tree_.levels) - 1

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the total fall in weighted impurity."""
        self.require_fitted()
        tree, risk = self.tree_, weakest_link.risks(self.tree_)
        fall = np.maximum(risk[tree.inner] - tree.sum_of_children(risk, tree.inner), 0)
        totals = np.bincount(tree.tests.feature[tree.inner], fall, self.n_features_in_).astype(float)
        importances: Floats = totals / (totals.sum() or 1)
        return importances

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> PruningPath:
        """The α at which each subtree becomes the best, in the unit of ``ccp_alpha``, and its impurity."""
        sequence = finish(copy(self).set_params(pruning="none").fit_steps(X, y, sample_weight)).sequence
        return PruningPath(sequence.alpha, sequence.impurity)

    def outline(self) -> Iterator[outline.Line]:
        self.require_fitted()
        return outline.lines(self.tree_, self.schema_, self.class_names)

    def to_text(self) -> str:
        """The tree as an indented outline. A leaf shows its rows' weight, and how much of it is wrong."""
        self.require_fitted()
        return outline.as_text(outline.lines(self._printed_tree, self.schema_, self.class_names))

    def __str__(self) -> str:
        return self.to_text() if hasattr(self, "tree_") else repr(self)

    def _overview(self) -> dict[str, object]:
        leaf = say("en", "display.leaf.class" if self.class_names else "display.leaf.mean")
        return super()._overview() | {"leaves": self.get_n_leaves(), "depth": self.get_depth(), "leaf": leaf}

    def _display(self) -> Display | None:
        overview = super()._display() if hasattr(self, "tree_") else None
        return overview and overview.then(outline.top(self._printed_tree, self.schema_, self.class_names))

    @property
    def _printed_tree(self) -> Tree:
        return outline.in_single_precision(self.tree_) if self.origin_ else self.tree_

    def fitted_state(self) -> dict[str, Any]:
        return storage.dump(self.tree_) | {"ccp_alpha": self.ccp_alpha_}

    def restore_state(self, state: dict[str, Any]) -> None:
        self.tree_ = storage.restore(state, self.schema_, len(self.class_names or "1"), self.BINARY)
        self.ccp_alpha_ = float(state["ccp_alpha"])


def _ranks(values: tuple[str, ...], order: str | None) -> Ints:
    """The schema lists values as they appear. Two can be parted in only one way, so they never tie."""
    if order != "sorted" or len(values) <= 2:
        return np.arange(len(values))
    return np.array(values, dtype=object).argsort().argsort()


def _as_counts(sample: Sample) -> Sample:
    """Weights that average below 1, as boosting's do, are shares of the rows and not numbers of them."""
    return sample._replace(weight=sample.weight / min(1, sample.weight.mean()))


def _hold_out(sample: Sample, share: float, seed: int) -> tuple[Sample, Sample]:
    kept, held = split_rows(sample.strata, len(sample.y), share, seed)
    if not len(held):
        raise MelonError("tree_no_validation", setting="pruning")
    return sample.take(kept), sample.take(held)
