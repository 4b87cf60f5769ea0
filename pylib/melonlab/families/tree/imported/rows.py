"""Sending the given rows down scikit-learn's tree, to see whether they are those that grew it."""

from typing import Any, NamedTuple

import numpy as np

from ....arrays import Floats
from ....imported.given import checked_rows, origin_of, other_rows
from ....tree import TreeEstimator
from ....tree.routing import Entries, Sample, visits
from ....tree.settings import GrowthSettings
from ....tree.structure import Summary, Tree
from ....tree.targets import node_losses

CLOSE = 1e-7


class Rows(NamedTuple):
    settings: GrowthSettings
    sample: Sample
    summary: Summary | None  # what they add up to at each node; None if they are not known exactly


def rows_of(model: TreeEstimator, X: Any, y: Any) -> Rows:
    origin, tree, (matrix, weight) = origin_of(model), model.tree_, checked_rows(model, X, y)
    settings, sample = model.growth_settings(model.checked_params()), model.as_sample(matrix, y)
    settings.convention.least_branch = origin.record["least_branch"]
    by_class = np.array(origin.record["class_weights"] or [1.0])
    sample = sample._replace(weight=weight * (by_class[sample.y] if model.class_names else 1))
    sample = sample.take(sample.weight.nonzero()[0])
    passed = visits(tree, sample.X, sample.weight)
    counts, theirs = np.bincount(passed.node, minlength=len(tree)), tree.summary
    if not origin.exact_rows and _is_close(tree, settings, sample, passed):
        return Rows(settings, sample, None)
    if np.array_equal(counts, theirs.rows):
        ours = settings.target.summarise(sample.y, passed, len(tree))
        same_values = np.allclose(ours.value, theirs.value, 0, CLOSE * np.abs(sample.y).max(initial=1))
        if same_values and np.allclose(ours.weight, theirs.weight, CLOSE, 0):
            return Rows(settings, sample, ours)
    if origin.sample_weight is None and _had_weights(theirs, by_class) and _could_be(tree, sample, passed):
        return Rows(settings, sample, None)
    raise other_rows(model)


def _is_close(tree: Tree, settings: GrowthSettings, sample: Sample, passed: Entries) -> bool:
    """Whether they are as many as its own rows, and its leaves answer them better than its root does."""
    losses = node_losses(settings.target, tree.summary.value, passed, sample.y)
    return bool(len(sample.y) == tree.summary.rows[0] and losses[tree.leaves].sum() <= losses[0])


def _had_weights(theirs: Summary, by_class: Floats) -> bool:
    """Whether its nodes weigh more, or less, than their rows and the classes' weights account for."""
    shares = theirs.value if len(by_class) > 1 else np.ones_like(theirs.value)
    rows = theirs.weight * (shares / np.where(by_class > 0, by_class, 1)).sum(axis=1)
    return not np.allclose(rows, theirs.rows, CLOSE, 0)


def _could_be(tree: Tree, sample: Sample, passed: Entries) -> bool:
    """Whether some weights on these rows, perhaps 0 on some, would give each node its rows and its value."""
    theirs, y = tree.summary, sample.y[passed.row]
    if (np.bincount(passed.node, minlength=len(tree)) < theirs.rows).any():
        return False
    if sample.strata is not None:
        present = np.zeros(theirs.value.shape, bool)
        present[passed.node, y] = True
        all_counted = theirs.rows[0] == len(sample.y)
        return bool(np.all(present == (theirs.value > 0) if all_counted else present >= (theirs.value > 0)))
    low, high, mean = np.full(len(tree), np.inf), np.full(len(tree), -np.inf), theirs.value[:, 0]
    np.minimum.at(low, passed.node, y)
    np.maximum.at(high, passed.node, y)
    return bool(np.allclose(mean.clip(low, high), mean, 0, CLOSE * np.abs(y).max()))
