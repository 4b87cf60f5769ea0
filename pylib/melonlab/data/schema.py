"""What an estimator learns about its columns, and how any later input is matched to them.

Encoded, X is one float matrix: numbers as they are, categories as indices, NaN where a cell is missing
and UNSEEN for a category that the training rows did not have.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Number
from typing import Any, Self

import numpy as np

from ..arrays import Array, Floats
from ..errors import MelonError, MelonTypeError, NotFittedError, joined
from .cells import USUAL, Dialect, is_missing
from .dialects import restored_dialect, stored_dialect
from .table import Column, Table
from .targets import class_label

UNSEEN = -1.0


@dataclass(frozen=True)
class Schema:
    names: tuple[str, ...]  # x0, x1, ... when the input had none
    categories: tuple[tuple[str, ...] | None, ...]
    named: bool
    dialects: tuple[Dialect, ...]

    @classmethod
    def learn(cls, X: Any) -> tuple[Self, Floats]:
        """The schema of X, and X encoded by it."""
        source, named = _understand(X)
        if isinstance(source, Table):
            categories = tuple(map(_categories_present, source.columns))
            schema = cls(tuple(source.names), categories, named, tuple(c.dialect for c in source.columns))
        else:
            width = source.shape[1]
            schema = cls(_default_names(width), (None,) * width, named, (USUAL,) * width)
        return schema, schema._encode(source, by_name=False)

    def state(self) -> dict[str, Any]:
        """As plain JSON data."""
        categories = [None if values is None else list(values) for values in self.categories]
        dialects = list(map(stored_dialect, self.dialects))
        return {
            "names": list(self.names),
            "categories": categories,
            "named": self.named,
            "dialects": dialects,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        names = _texts(state["names"])
        categories = tuple(None if values is None else _texts(values) for values in state["categories"])
        dialects = tuple(map(restored_dialect, state.get("dialects", [{}] * len(names))))
        if not 0 < len(names) == len(categories) == len(dialects):
            raise ValueError("every column needs a name and a kind")
        return cls(names, categories, state["named"] is True, dialects)

    def encode(self, X: Any, owner: str = "the model") -> Floats:
        """Columns are matched by name when both sides have names, and otherwise by position."""
        source, named = _understand(X)
        by_name = named and self.named
        if not by_name and source.shape[1] != len(self.names):
            raise MelonError("feature_count", found=source.shape[1], owner=owner, expected=len(self.names))
        return self._encode(source, by_name)

    def _encode(self, source: Table | Floats, by_name: bool) -> Floats:
        if not isinstance(source, Table):
            if not any(self.categories) and not any(dialect.missing for dialect in self.dialects):
                return _finite(source, self.names)
            source = Table(tuple(map(Column, self.names, source.T)))
        columns = source.select(self.names).columns if by_name else source.columns
        return _finite(np.array(list(map(_recode, columns, self.categories, self.dialects))).T, self.names)


class KnowsColumns:
    """What scikit-learn asks of anything that has been fitted."""

    schema_: Schema

    def require_fitted(self) -> None:
        if not hasattr(self, "schema_"):
            raise joined(NotFittedError)("not_fitted", owner=type(self).__name__)

    @property
    def n_features_in_(self) -> int:
        return len(self.schema_.names)

    @property
    def feature_names_in_(self) -> Array:
        if not self.schema_.named:
            raise AttributeError("feature_names_in_")
        return np.array(self.schema_.names, dtype=object)


def as_table(X: Any) -> Table:
    source = X if isinstance(X, Table) else _understand(X)[0]  # a table may be empty
    if isinstance(source, Table):
        return source
    return Table(tuple(map(Column, _default_names(source.shape[1]), source.T)))


def _texts(stored: Any) -> tuple[str, ...]:
    if not isinstance(stored, list) or not all(isinstance(text, str) for text in stored):
        raise TypeError("expected a list of texts")
    return tuple(stored)


def _default_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{index}" for index in range(count))


def _understand(X: Any) -> tuple[Table | Floats, bool]:
    """X as a table or, if it is all numbers and has no names, as a matrix; and whether it has names."""
    source: Table | Floats
    if hasattr(X, "toarray"):
        raise MelonTypeError("sparse")
    if isinstance(X, Table):
        source, named = X, True
    elif (columns := _named_columns(X)) is not None:
        source, names = (
            Table(tuple(_from_series(str(n), cells) for n, cells in columns)),
            [n for n, _ in columns],
        )
        named = all(isinstance(name, str) for name in names) and len(set(names)) == len(names)
        if len({len(column.values) for column in source.columns}) > 1:
            raise MelonError("ragged")
    else:
        source, named = _from_rows(X), False
    if source.shape[1] == 0:
        raise MelonError("no_features", rows=len(X))
    if source.shape[0] == 0:
        raise MelonError("no_rows")
    return source, named


def _named_columns(X: Any) -> list[tuple[Any, Any]] | None:
    """Each name with its cells, of any kind of frame, a dict of columns, or a list of dicts."""
    if isinstance(X, Mapping) or (hasattr(X, "columns") and hasattr(X, "iloc")):
        return list(X.items())
    if isinstance(X, list) and X and all(isinstance(row, Mapping) for row in X):
        names = dict.fromkeys(name for row in X for name in row)
        return [(name, [row.get(name) for row in X]) for name in names]
    if isinstance(X, np.ndarray):
        return [(name, X[name]) for name in X.dtype.names] if X.dtype.names else None
    if hasattr(X, "columns") and hasattr(X, "shape"):  # Polars; or Arrow, whose columns are not its names
        return [(name, X[name]) for name in getattr(X, "column_names", X.columns)]
    return None


def _from_rows(X: Any) -> Table | Floats:
    try:
        cells = np.asarray(X)
    except ValueError:
        raise MelonError("ragged") from None
    if cells.ndim != 2:
        raise MelonError("not_2d", dimensions=cells.ndim)
    if cells.dtype.kind == "c":
        raise MelonError("complex")
    if cells.dtype.kind in "biuf":
        return cells.astype(float, copy=False)
    cells = np.asarray(X, dtype=object)  # numpy would turn the numbers of a mixed list into text
    return Table(tuple(map(_from_cells, _default_names(cells.shape[1]), cells.T.tolist())))


def _from_series(name: str, series: Any) -> Column:
    if hasattr(series, "iloc"):
        return _from_pandas(name, series)
    cells = np.asarray(series)
    if cells.ndim != 1:
        raise MelonError("not_2d", dimensions=cells.ndim + 1)
    if cells.dtype.kind in "biuf":
        return Column(name, cells.astype(float))
    if cells.dtype.kind in "mM":  # as objects, these would turn into counts of nanoseconds
        raise MelonTypeError("cell_type", column=name, kind=cells.dtype.name)
    return _from_cells(name, np.asarray(series, dtype=object).tolist())


def _from_pandas(name: str, series: Any) -> Column:
    if hasattr(series, "cat"):
        codes, categories = series.cat.codes.to_numpy(), tuple(map(class_label, series.cat.categories))
        return Column(name, np.where(codes < 0, np.nan, codes), categories)
    if series.dtype.kind in "biuf":
        return Column(name, series.to_numpy(dtype=float, na_value=np.nan))
    return _from_cells(name, series.tolist())


def _from_cells(name: str, cells: list[Any]) -> Column:
    known = [None if is_missing(cell) else cell for cell in cells]
    kinds = set(map(type, known)) - {type(None)}
    if any(issubclass(kind, complex) for kind in kinds):
        raise MelonError("complex")
    if all(issubclass(kind, Number | np.bool_) for kind in kinds):  # a database's Decimal is a Number too
        return Column(name, np.array(known, dtype=float))
    if odd := [kind for kind in kinds if not issubclass(kind, str | Number | np.bool_)]:
        raise MelonTypeError("cell_type", column=name, kind=odd[0].__name__)
    dialect = USUAL if kinds == {str} else Dialect(decimal=".")  # as class_label writes numbers
    return Column.nominal(name, (None if cell is None else class_label(cell) for cell in known), dialect)


def _categories_present(column: Column) -> tuple[str, ...] | None:
    """Only what these rows hold, in their own order: rows that were held out must leave no trace."""
    if column.categories is None or column.declared:
        return column.categories
    codes = column.values[~np.isnan(column.values)].astype(np.intp)
    return tuple(column.categories[code] for code in dict.fromkeys(codes.tolist()))


def _recode(column: Column, categories: tuple[str, ...] | None, dialect: Dialect) -> Floats:
    if not (categories and column.categories and set(categories).issuperset(column.categories)):
        column = column.read_as(categories, dialect)  # only other spellings need reading
    if categories is None:
        return column.values
    known = ~np.isnan(column.values)
    index = {category: code for code, category in enumerate(categories)}
    recoded = np.array([*(index.get(category, UNSEEN) for category in column.categories or ()), np.nan])
    return recoded[np.where(known, column.values, -1).astype(np.intp)]


def _finite(matrix: Floats, names: tuple[str, ...]) -> Floats:
    if np.isinf(matrix).any():
        row, column = np.argwhere(np.isinf(matrix))[0]
        raise MelonError("infinite_cell", column=names[column], row=row + 1)
    return matrix
