"""The arguments of ``fit`` as one table of the lab's."""

from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Any

import numpy as np

from ..arrays import Array
from ..data.frames import as_table, understand
from ..data.schema import Schema
from ..data.table import Column, Table, unique_names
from ..data.targets import as_target, class_label, numeric_target
from ..errors import MelonError

Parts = dict[str, tuple[Any, Any]]  # (X, y) for "train", and then for "val" and "test" if there are any


@dataclass(frozen=True)
class Rows:
    X: Table
    y: Array
    targets: list[str]
    numbers: dict[str, list[int]]  # of each part's rows, counted from 1

    def table(self) -> Table:
        """A copy, which nothing that she does to her arrays afterwards can change."""
        features = [replace(column, values=column.values.copy()) for column in self.X.columns]
        targets = map(_target, self.targets, self.y.reshape(len(self.X), -1).T)
        return Table((*features, *targets), self.targets[0], glossary=self.X.glossary)


def rows_of(given: Parts, schema: Schema | None, classes: bool, names: list[str]) -> Rows:
    """``names`` are the targets', if the model has them."""
    parts = list(given.values())
    first = features(parts[0][0], schema)
    tables = [first, *(features(X, schema or Schema.learn(parts[0][0])[0]) for X, _ in parts[1:])]
    targets = [
        as_target(y, len(X)) if classes else numeric_target(y, len(X), several=True)
        for X, (_, y) in zip(tables, parts, strict=True)
    ]
    y = np.concatenate(targets)
    width = y.size // len(y)
    wanted = next(
        found for found in (_names_of(parts[0][1]), names, _usual_names(width)) if len(found) == width
    )
    unique = unique_names([*first.names, *wanted])
    columns = zip(unique, zip(*(table.columns for table in tables), strict=True), strict=False)
    X = Table(tuple(replace(_joined(pieces), name=name) for name, pieces in columns), glossary=first.glossary)
    counting = count(1)
    numbers = {part: [*islice(counting, len(table))] for part, table in zip(given, tables, strict=True)}
    return Rows(X, y, unique[-width:], numbers)


def features(X: Any, schema: Schema | None) -> Table:
    """The columns that the model reads, in its order."""
    if schema and schema.named and understand(X, schema.needs)[1]:
        X = schema.table_of(X).select(schema.names)
    own, _ = Schema.learn(X)  # which refuses what no model could read
    table = as_table(X)
    if schema is None or (schema.named and own.named):
        return table
    if len(own.names) != len(schema.names):
        raise MelonError("feature_count", found=len(own.names), owner="the model", expected=len(schema.names))
    if not schema.named:
        return table
    return Table(tuple(replace(c, name=name) for c, name in zip(table.columns, schema.names, strict=True)))


def _joined(pieces: tuple[Column, ...]) -> Column:
    first, *others = pieces
    if not others:
        return first
    others = [other.read_as(first.categories, first.dialect) for other in others]
    if first.categories is None:
        return replace(first, values=np.concatenate([piece.values for piece in (first, *others)]))
    cells = (cell for piece in (first, *others) for cell in piece.cells())
    # Her categories come first, so that they keep their codes.
    joined = Column.nominal(first.name, [*first.categories, *cells])
    return replace(first, values=joined.values[len(first.categories) :], categories=joined.categories)


def _names_of(y: Any) -> list[str]:
    """Those of a series, a column or a frame."""
    if getattr(y, "name", None):
        return [str(y.name)]
    return [str(getattr(column, "name", column)) for column in getattr(y, "columns", [])]


def _usual_names(width: int) -> list[str]:
    return ["y"] if width == 1 else [f"y{index}" for index in range(width)]


def _target(name: str, values: Array) -> Column:
    if values.dtype.kind in "iuf":
        return Column(name, values.astype(float))
    return Column.nominal(name, map(class_label, values.tolist()))
