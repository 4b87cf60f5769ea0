"""What an estimator learns about its columns, and how any later input is matched to them.

Encoded, X is one float matrix: numbers as they are, categories as indices, NaN where a cell is missing
and UNSEEN for a category that the training rows did not have.
"""

import warnings
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..arrays import Array, Floats
from ..errors import MelonError, MelonWarning, NotFittedError, joined
from .cells import USUAL, Dialect
from .dialects import restored_dialect, stored_dialect
from .frames import as_table, default_names, understand
from .table import Column, Table, listed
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
        source, named = understand(X, learning=True)
        if isinstance(source, Table):
            categories = tuple(map(_categories_present, source.columns))
            schema = cls(tuple(source.names), categories, named, tuple(c.dialect for c in source.columns))
        else:
            width = source.shape[1]
            schema = cls(default_names(width), (None,) * width, named, (USUAL,) * width)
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

    def encode(self, X: Any, owner: str = "the model", quiet: bool = False) -> Floats:
        """Columns are matched by name when both sides have names, and otherwise by position."""
        source, named = understand(self._as_rows(X), self.needs)
        by_name = named and self.named
        if not by_name and source.shape[1] != len(self.names):
            raise MelonError("feature_count", found=source.shape[1], owner=owner, expected=len(self.names))
        return self._encode(source, by_name, quiet)

    def table_of(self, X: Any) -> Table:
        """X with its cells as they are. If its columns have no names, they get these."""
        if isinstance(X, Table):
            return X
        source, named = understand(self._as_rows(X), self.needs)
        columns = as_table(source).columns
        if self.named and not named and len(columns) == len(self.names):
            columns = tuple(replace(c, name=name) for c, name in zip(columns, self.names, strict=True))
        return Table(columns)

    def needs(self, name: str) -> bool:
        return not self.named or name in self._name_set

    @cached_property
    def _name_set(self) -> frozenset[str]:
        return frozenset(self.names)

    def _as_rows(self, X: Any) -> Any:
        """A dict of single cells, or a pandas Series with the columns' names, is one row."""
        if not hasattr(X, "keys") or hasattr(X, "columns"):
            return X
        cell: Any = next((X[name] for name in self.names if name in X), [])
        return [dict(X)] if isinstance(cell, str) or not hasattr(cell, "__len__") else X

    def _encode(self, source: Table | Floats, by_name: bool, quiet: bool = True) -> Floats:
        if not isinstance(source, Table):
            if not any(self.categories) and not any(dialect.missing for dialect in self.dialects):
                return _finite(source, self.names)
            source = Table(tuple(map(Column, self.names, source.T)))
        columns = source.select(self.names).columns if by_name else source.columns
        recoded = list(map(_recode, columns, self.categories, self.dialects))
        for name, known, column, codes in zip(self.names, self.categories, columns, recoded, strict=True):
            if known and not quiet and _all_unseen(column, codes, known):
                value = class_label(column.cells()[(codes == UNSEEN).argmax()])
                doubt = MelonWarning("all_unseen", column=name, value=value, known=listed(known, 4))
                warnings.warn(doubt, stacklevel=4)
        return _finite(np.array(recoded).T, self.names)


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


def _texts(stored: Any) -> tuple[str, ...]:
    if not isinstance(stored, list) or not all(isinstance(text, str) for text in stored):
        raise TypeError("expected a list of texts")
    return tuple(stored)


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


def _all_unseen(column: Column, codes: Floats, known: tuple[str, ...]) -> bool:
    """As when a column is coded in another way. One new value is no sign, nor are rows of the same table."""
    if (codes >= 0).any() or np.count_nonzero(codes == UNSEEN) < 2:
        return False
    return set(known).isdisjoint(column.categories or ())


def _finite(matrix: Floats, names: tuple[str, ...]) -> Floats:
    if np.isinf(matrix).any():
        row, column = np.argwhere(np.isinf(matrix))[0]
        raise MelonError("infinite_cell", column=names[column], row=row + 1)
    return matrix
