"""Checking what is to be predicted, and the weights of the rows."""

import warnings
from typing import Any, Literal

import numpy as np

from ..arrays import Array, Floats, Ints
from ..errors import DataConversionWarning, MelonError, joined
from .cells import TRUTHS, is_missing
from .table import Column, number_text

Task = Literal["classification", "regression"]
MOST_NUMBERED_CLASSES = 10


def guess_task(target: Column) -> Task:
    """Text, or at most ten distinct whole numbers, means classes."""
    if target.categories is not None:
        return "classification"
    distinct = np.unique(target.values[~np.isnan(target.values)])
    few_and_whole = len(distinct) <= MOST_NUMBERED_CLASSES and (distinct == np.round(distinct)).all()
    return "classification" if few_and_whole else "regression"


def as_target(y: Any, rows: int, several: bool = False) -> Array:
    """y as a vector with no gaps; with ``several``, a matrix is allowed too."""
    if y is None:
        raise MelonError("no_target")
    target = np.asarray(y)
    if target.ndim == 2 and target.shape[1] == 1 and not several:
        warnings.warn(joined(DataConversionWarning)("column_target"), stacklevel=2)
        target = target[:, 0]
    if target.ndim not in (1, 1 + several) or len(target) != rows:
        raise MelonError("target_shape", shape=target.shape, rows=rows)
    if target.dtype.kind == "c":
        raise MelonError("complex")
    if target.dtype.kind == "O":
        if any(map(is_missing, target.ravel().tolist())):
            raise MelonError("target_gap")
        target = np.array(target.tolist())
    if target.dtype.kind == "f" and not np.isfinite(target).all():
        raise MelonError("target_gap")
    return target


def numeric_target(y: Any, rows: int, several: bool = False) -> Floats:
    target = as_target(y, rows, several)
    if target.dtype.kind not in "biuf":
        raise MelonError("target_not_numeric")
    return target.astype(float)


def as_truths(labels: Array) -> Array:
    """A file's True and False, which are read as text, as booleans. Other labels stay as they are."""
    if labels.dtype.kind != "U":
        return labels
    words = np.strings.lower(labels)
    return words == "true" if np.isin(words, list(TRUTHS)).all() else labels


def class_label(value: Any) -> str:
    return number_text(value) if isinstance(value, float) else str(value)


def encode_classes(y: Array, order: list[str] | None = None) -> tuple[Array, Ints]:
    """The classes and each row's index into them. Those named in ``order`` come first, the rest sorted."""
    if y.dtype.kind == "f" and (y != np.round(y)).any():
        raise MelonError("continuous_classes")
    classes = np.unique(y, return_counts=True)[0]  # the quickest form: an inverse may take ten times as long
    if not order:
        return classes, classes.searchsorted(y)
    rank = {label: place for place, label in enumerate(order)}
    ranks = [rank.get(class_label(label), len(order)) for label in classes.tolist()]
    arrangement = np.argsort(ranks, kind="stable")
    return classes[arrangement], np.argsort(arrangement)[classes.searchsorted(y)]


def row_weights(sample_weight: Any, rows: int) -> Floats:
    if sample_weight is None:
        return np.ones(rows)
    weights = np.asarray(sample_weight, dtype=float)
    if weights.shape != (rows,) or not np.isfinite(weights).all() or (weights < 0).any():
        raise MelonError("bad_weights", rows=rows)
    if not weights.any():
        raise MelonError("zero_weights")
    return weights
