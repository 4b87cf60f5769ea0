"""An experiment decides what a model gets to see: which columns, which rows, and how they are prepared.

Rows are always numbered as in ``table``. The split is drawn on the table as it was before any edit, so
moving one point never changes which others are held out.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Array, Floats, Ints
from ..data import preparation
from ..data.limits import HOMEWORK_ROWS
from ..data.preparation import Preparation
from ..data.split import split_rows
from ..data.table import Column, Table
from ..data.targets import Task, class_label, encode_classes, guess_task
from ..errors import MelonError
from ..params import Param, Settings
from .edits import Edit, apply_edits

MOST_CLASSES = 100

PARAMS = (
    Param("target", "text", among="columns", place="main"),
    Param("more_targets", "text", [], many=True, among="columns", place="hidden"),
    Param("task", "word", words=("classification", "regression"), place="main", per_data=True),
    Param("ignored", "text", [], many=True, among="columns"),
    Param("test_share", "float", 0.25, low=0, high=0.9, slider=(0, 0.9)),
    Param("test_rows", "int", [], low=1, many=True, per_data=True),
    Param("validation_share", "float", 0.2, low=0, high=0.9, slider=(0, 0.9)),
    Param("validation_rows", "int", [], low=1, many=True, per_data=True),
    Param("sample", "int", None, low=2, optional=True, per_data=True),
    *(param for param in preparation.PARAMS if param.place != "library"),
    Param("seed", "int", 0, low=0, high=2**31 - 1),
)
HOMEWORK: Settings = {"test_share": 0.0, "validation_share": 0.0, "scale": "none"}


def default_settings(table: Table, target: str | None = None) -> Settings:
    """What the table itself suggests, beyond the defaults in PARAMS."""
    target = target or table.usual_target
    others = [name for name in table.names if name != target]
    ignored = [name for name in others if name in table.ignored]
    return {
        "target": target,
        "task": guess_task(table[target]),
        "ignored": [] if ignored == others else ignored,
        **(HOMEWORK if len(table) <= HOMEWORK_ROWS else {}),
    }


@dataclass(frozen=True)
class Experiment:
    source: Table
    settings: Settings  # a value for each of PARAMS
    numeric: bool  # the model needs text encoded and gaps filled
    validating: bool = False  # the model wants validation rows
    class_order: list[str] | None = None
    edits: list[Edit] = field(default_factory=list)
    weights: Column | None = None  # of the first rows, in fitting. Any others weigh 1

    def check(self) -> None:
        _ = self.features, self.train

    def require_training_rows(self) -> None:
        if not len(self.train):
            raise MelonError("nothing_to_learn")

    @cached_property
    def table(self) -> Table:
        return apply_edits(self.source, self.edits)

    @property
    def base(self) -> "Experiment":
        """The same experiment without the user's edits."""
        return self._unedited if self.edits else self

    @cached_property
    def _unedited(self) -> "Experiment":
        return replace(self, edits=[])

    @property
    def target(self) -> str:
        return str(self.settings["target"])

    @property
    def task(self) -> Task:
        return "classification" if self.settings["task"] == "classification" else "regression"

    @cached_property
    def targets(self) -> list[str]:
        return [self.target, *(self.settings["more_targets"] if self.task == "regression" else ())]

    @cached_property
    def features(self) -> list[str]:
        left_out = {self.table[name].name for name in (*self.targets, *self.settings["ignored"])}
        if features := [name for name in self.table.names if name not in left_out]:
            return features
        raise MelonError("no_feature_left", setting="ignored")

    @cached_property
    def used(self) -> list[str]:
        """The columns that the model needs, in the table's order."""
        needed = {*self.features, *self.targets}
        return [name for name in self.table.names if name in needed]

    @cached_property
    def labels(self) -> Array:
        """The classes as a model receives them, in the order that gives each its colour."""
        return self._classes_and_codes[0]

    @property
    def classes(self) -> list[str]:
        return [class_label(label) for label in self.labels.tolist()]

    @cached_property
    def outcomes(self) -> Floats:
        """For every row, its class's index or its (first) target value; NaN if it has no target."""
        if self.task == "classification":
            return self._classes_and_codes[1]
        if any(self.table[name].categories is not None for name in self.targets):
            raise MelonError("target_not_numeric", setting="task")
        gaps = np.isnan([self.table[name].values for name in self.targets]).any(axis=0)
        return np.where(gaps, np.nan, self.table[self.target].values)

    @cached_property
    def _classes_and_codes(self) -> tuple[Array, Floats]:
        if self.task == "regression":
            return np.array([]), np.array([])
        # The unedited rows come along, so that a class outlives its last point.
        column, unedited = self.table[self.target], self.source[self.target].values
        column = replace(column, values=np.concatenate([column.values, unedited if self.edits else []]))
        known = ~np.isnan(column.values)
        present = column.values[known]
        if (
            column.categories is None
            and (present == np.round(present)).all()
            and (abs(present) < 2**53).all()
        ):
            labels, of_row = encode_classes(present.astype(np.int64), self.class_order)
        else:
            column = column.as_nominal()
            labels, of_category = encode_classes(np.array(column.categories, dtype=str), self.class_order)
            of_row = of_category[column.values[known].astype(np.intp)]
        if len(labels) > MOST_CLASSES:
            raise MelonError("many_classes", setting="target", count=len(labels), limit=MOST_CLASSES)
        codes = np.full(len(known), np.nan)
        codes[known] = of_row
        return labels, codes[: len(self.table)]

    def class_index(self, labels: Array) -> Ints:
        """Where each label stands in ``classes``. A fitted model may know fewer, or order them otherwise."""
        order = np.argsort(self.labels, kind="stable")
        return order[np.searchsorted(self.labels[order], labels)]

    @property
    def train(self) -> Ints:
        return self._parts[0]

    @property
    def validation(self) -> Ints:
        return self._parts[1]

    @property
    def test(self) -> Ints:
        return self._parts[2]

    @property
    def used_rows(self) -> Ints:
        return np.concatenate(self._parts)

    @cached_property
    def _parts(self) -> tuple[Ints, Ints, Ints]:
        usable = ~np.isnan(self.outcomes)
        if not self.edits:
            return self._split(np.flatnonzero(usable))
        train, validation, test = (rows[usable[rows]] for rows in self.base._parts)
        usable[np.flatnonzero(~np.isnan(self.base.outcomes))] = False  # what is left is new, and trains
        return np.sort(np.concatenate([train, np.flatnonzero(usable)])), validation, test

    def _split(self, rows: Ints) -> tuple[Ints, Ints, Ints]:
        rows, test = self._named(rows, "test_rows")
        rows, validation = self._named(rows, "validation_rows")
        if (sample := self.settings["sample"]) and sample < len(rows):
            rows = self._divide(rows, 1 - sample / len(rows))[0]
        if not len(test):
            rows, test = self._divide(rows, self.settings["test_share"])
        if self.validating and not len(validation):
            rows, validation = self._divide(rows, self.settings["validation_share"])
        return rows, validation, test

    def _named(self, rows: Ints, setting: str) -> tuple[Ints, Ints]:
        """The others, and those that this setting lists."""
        named = np.isin(rows + 1, self.settings[setting])
        if named.sum() != len(set(self.settings[setting])):
            raise MelonError("no_such_rows", setting=setting, rows=len(self.table))
        return rows[~named], rows[named]

    def _divide(self, rows: Ints, share: float) -> tuple[Ints, Ints]:
        if not share or not len(rows):
            return rows, rows[:0]
        kept, held = split_rows(self.strata(rows), len(rows), share, self.settings["seed"])
        return rows[kept], rows[held]

    def strata(self, rows: Ints) -> Array | None:
        """What a fair split of these rows must keep in proportion."""
        return self.y(rows) if self.task == "classification" else None

    @cached_property
    def preparation(self) -> Preparation:
        """Learnt from the training rows alone."""
        fill, scale = self.settings["fill"], self.settings["scale"]
        return Preparation(self.numeric, fill=fill, scale=scale).fit(self.raw(self.train))

    def raw(self, rows: Ints) -> Table:
        return self.table.select(self.features).take(rows)

    def inputs(self, rows: Ints | Table) -> Table:
        """Rows of the table, or of any other with the same features, as the model reads them."""
        return self.preparation.transform(
            rows.select(self.features) if isinstance(rows, Table) else self.raw(rows)
        )

    def y(self, rows: Ints) -> Array:
        if self.task == "classification":
            return self.labels[self.outcomes[rows].astype(np.intp)]
        if len(self.targets) == 1:
            return self.outcomes[rows]
        return np.column_stack([self.table[name].values[rows] for name in self.targets])

    @cached_property
    def fit_arguments(self) -> dict[str, Any]:
        """For ``estimator.fit(**...)``. The test rows are not among them."""
        arguments = {"X": self.inputs(self.train), "y": self.y(self.train)}
        if self.weights is not None:
            others = np.ones(len(self.table) - len(self.weights.values))
            arguments["sample_weight"] = np.concatenate([self.weights.values, others])[self.train]
        if self.validating and len(self.validation):
            arguments |= {"X_val": self.inputs(self.validation), "y_val": self.y(self.validation)}
        return arguments
