"""Somebody's own rows, as material for an exercise's cases and pictures."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Array, Floats, Ints
from ...data.builtin import load_dataset
from ...data.frames import as_table
from ...data.preparation import Preparation
from ...data.table import Table
from ...data.targets import as_target, class_label
from ...errors import MelonError
from ...evaluate.experiment import MOST_CLASSES

MOST_ROWS = 200  # so that plain loops are quick enough


@dataclass(frozen=True)
class Data:
    table: Table  # the features
    labels: Array

    @classmethod
    def of(cls, X: Any, y: Any) -> "Data":
        if X is None or y is None:
            raise MelonError("exercise_data")
        table = as_table(X)
        labels = as_target(y, len(table))
        if not len(table):
            raise MelonError("no_rows")
        fractions = labels.dtype.kind == "f" and (labels != labels.round()).any()
        if fractions or len(set(labels.tolist())) > MOST_CLASSES:
            raise MelonError("exercise_data")
        if labels.dtype.kind == "O":
            labels = np.array(list(map(class_label, labels.tolist())))
        return cls(table, labels).some(MOST_ROWS)

    @classmethod
    def built_in(cls, name: str) -> "Data":
        return cls.of(*load_dataset(name).xy())

    def some(self, most: int) -> "Data":
        """All the rows, or always the same ``most`` of them."""
        rows = np.sort(np.random.default_rng(0).permutation(len(self.labels))[:most])
        return Data(self.table.take(rows), self.labels[rows])

    @cached_property
    def prepared(self) -> Table:
        """With text encoded, gaps filled and every column scaled."""
        return Preparation().fit_transform(self.table)

    @cached_property
    def numbers(self) -> Floats:
        return np.asarray(self.prepared, dtype=float).round(3)

    @cached_property
    def codes(self) -> Ints:
        """Each row's class, counted from 0."""
        return np.unique(self.labels, return_inverse=True)[1]
