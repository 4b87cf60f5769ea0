"""From scikit-learn's arrays of nodes to ours."""

import math
from contextlib import suppress
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np

from ....arrays import Array, Floats, Ints
from ....errors import MelonError
from ....imported.given import GivenRows, with_weights
from ....params import Settings
from ....tree import CARTClassifier, CARTRegressor, TreeEstimator
from ....tree.growth import plain_leaves
from ....tree.structure import (
    ANY,
    NO_MEMBERS,
    NONE,
    TIE,
    Stop,
    Summary,
    Tests,
    Tree,
    first_children,
    majority,
)
from .rows import Rows, rows_of

# Friedman's criterion ranks the splits as the squared error does.
CRITERIA = {"gini": "gini", "entropy": "entropy", "log_loss": "entropy"}
CRITERIA |= dict.fromkeys(("squared_error", "friedman_mse"), "squared_error")
# Settings that make a tree pass over a split, with the values at which they do not.
LIMITS = {
    "max_features": None,
    "splitter": "best",
    "max_leaf_nodes": None,
    "min_impurity_decrease": 0,
    "ccp_alpha": 0,
}


def convert(fitted: Any, given: GivenRows) -> TreeEstimator:
    if fitted.n_outputs_ > 1:
        raise MelonError("sklearn_outputs", kind=given.kind)
    if fitted.criterion not in CRITERIA:
        raise given.lacking("criterion", fitted.criterion)
    if np.any(getattr(fitted, "monotonic_cst", None)):
        raise given.lacking("monotonic_cst", fitted.monotonic_cst)
    classes = _classes(fitted, given.y) if hasattr(fitted, "classes_") else None
    record = {
        "limits": {
            name: repr(value) for name, off in LIMITS.items() if (value := getattr(fitted, name)) != off
        },
        "class_weights": None if classes is None else _class_weights(fitted, given.y),
        "least_branch": float(fitted.min_weight_fraction_leaf * fitted.tree_.weighted_n_node_samples[0]),
    }
    kind: type[TreeEstimator] = CARTRegressor if classes is None else CARTClassifier
    model = given.estimator(kind, _settings(fitted, len(given.X)), record, classes)
    model.tree_, model.ccp_alpha_ = _tree(fitted.tree_), float(fitted.ccp_alpha)
    rows = rows_of(model, given.X, given.y)
    if rows.summary is None and (drawn := _bootstrap(fitted, len(given.X))) is not None:
        with suppress(MelonError):
            in_forest = with_weights(model, drawn)
            model, rows = in_forest, rows_of(in_forest, given.X, given.y)
    model.tree_ = _with_reasons(model.tree_, rows)
    return model


def _settings(fitted: Any, rows: int) -> Settings:
    def count(value: Any, least: int) -> int:
        return max(least, int(value) if isinstance(value, Integral) else math.ceil(value * rows))

    return {
        "criterion": CRITERIA[fitted.criterion],
        "max_depth": fitted.max_depth,
        "min_samples_split": count(fitted.min_samples_split, 2),
        "min_samples_leaf": count(fitted.min_samples_leaf, 1),
        "ccp_alpha": fitted.ccp_alpha,
        "growth": "textbook",
    }


def _classes(fitted: Any, y: Array) -> Array:
    """A forest numbers the classes 0.0, 1.0, … for its trees. The forest's y gives the labels back."""
    labels, theirs = np.unique(y), fitted.classes_
    numbered = theirs.dtype.kind == "f" and np.array_equal(theirs, np.arange(len(labels)))
    return labels if numbered else np.array(theirs)


def _class_weights(fitted: Any, y: Array) -> list[float]:
    counts = np.unique(y, return_counts=True)[1]
    if fitted.class_weight == "balanced" and len(counts) == len(fitted.classes_):
        return list(map(float, counts.mean() / counts))
    by_label = fitted.class_weight if isinstance(fitted.class_weight, dict) else {}
    return [float(by_label.get(label, 1)) for label in fitted.classes_.tolist()]


def _bootstrap(fitted: Any, rows: int) -> Ints | None:
    """How often a forest would have drawn each row for this tree, from the tree's own seed."""
    draws = float(fitted.tree_.weighted_n_node_samples[0])
    if not isinstance(fitted.random_state, Integral) or not draws.is_integer() or draws > 10 * rows:
        return None
    drawn = np.random.RandomState(int(fitted.random_state)).randint(0, rows, int(draws), dtype=np.int32)
    return np.bincount(drawn, minlength=rows)


def _tree(theirs: Any) -> Tree:
    children = np.column_stack([theirs.children_left, theirs.children_right])
    levels = [np.zeros(1, np.intp)]
    while len(below := children[levels[-1]].ravel()):
        levels.append(below[below >= 0])
    order = np.concatenate(levels)  # their number for each of our nodes
    splits = children[order, 0] >= 0
    branches = 2 * splits.astype(np.intp)
    threshold = np.where(splits, in_double_precision(theirs.threshold[order]), np.nan)
    feature, no_subset = np.where(splits, theirs.feature[order], NONE), np.full(len(order), NONE)
    tests = Tests(feature.astype(np.intp), threshold, no_subset, branches, first_children(branches))
    summary = Summary(
        theirs.n_node_samples[order].astype(np.intp),
        theirs.weighted_n_node_samples[order],
        _with_their_winners(theirs.value[order, 0], ~splits),
        np.maximum(theirs.impurity[order], 0),
    )
    left = theirs.missing_go_to_left[order[splits]] != 0
    takes_gaps = np.append(True, np.column_stack([left, ~left]))
    return Tree(
        tests, NO_MEMBERS, summary, np.where(splits, Stop.SPLIT, Stop.AS_GIVEN), takes_gaps=takes_gaps
    )


def in_double_precision(thresholds: Floats) -> Floats:
    """scikit-learn asks whether float32(x) ≤ t. This is the largest x for which the answer is yes."""
    finite = np.where(np.isfinite(thresholds), thresholds, 0)
    low = finite.astype(np.float32)
    low = np.where(low > finite, np.nextafter(low, np.float32(-np.inf)), low)
    halfway = (low.astype(float) + np.nextafter(low, np.float32(np.inf))) / 2
    largest = np.where(halfway.astype(np.float32) == low, halfway, np.nextafter(halfway, -np.inf))
    return np.where(np.isfinite(thresholds), largest, ANY)


def _with_their_winners(value: Floats, is_leaf: Array) -> Floats:
    """A lead that is only rounding is a tie to us, but not to scikit-learn, so it is widened."""
    nodes = np.flatnonzero(is_leaf & (majority(value) != value.argmax(axis=1)))
    value[nodes, value[nodes].argmax(axis=1)] += 2 * TIE
    return value


def _with_reasons(tree: Tree, rows: Rows) -> Tree:
    """Why each leaf is one, where that is plain. Impurities are ours, which lose less to rounding."""
    summary = tree.summary._replace(impurity=(rows.summary or tree.summary).impurity)
    stop = tree.stop.copy()
    for depth, level in enumerate(tree.levels):
        leaves = level[tree.is_leaf[level]]
        plain = plain_leaves(rows.settings, Summary._make(part[leaves] for part in summary), depth)
        stop[leaves] = np.where(plain, plain, Stop.AS_GIVEN)
    return replace(tree, summary=summary, stop=stop)
