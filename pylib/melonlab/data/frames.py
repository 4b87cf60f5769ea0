"""What a program gives as X, as a table: a frame of any make, a dict, rows, or an array."""

import warnings
from collections.abc import Callable, Mapping
from numbers import Number
from typing import Any

import numpy as np

from ..arrays import Floats
from ..errors import MelonError, MelonTypeError, MelonWarning
from .cells import USUAL, Dialect, is_missing, is_number
from .table import Column, Table
from .targets import class_label

Needed = Callable[[str], bool]  # by a column's name
SAMPLE, FEW_NUMBERS, FEW_WORDS = 200, 10, 0.15


def as_table(X: Any, needed: Needed | None = None, learning: bool = False) -> Table:
    source = X if isinstance(X, Table) else understand(X, needed, learning)[0]  # a table may be empty
    if isinstance(source, Table):
        return source
    return Table(tuple(map(Column, default_names(source.shape[1]), source.T)))


def default_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{index}" for index in range(count))


def understand(X: Any, needed: Needed | None = None, learning: bool = False) -> tuple[Table | Floats, bool]:
    """X as a table or, if it is all numbers and has no names, as a matrix; and whether it has names.

    A named column that is not ``needed`` may hold anything. ``learning`` warns of numbers taken as text.
    """
    source: Table | Floats
    if hasattr(X, "toarray"):
        raise MelonTypeError("sparse")
    if isinstance(X, Table):
        source, named = X, True
    elif (given := _named_columns(X)) is not None:
        names = [name for name, _ in given]
        named = all(isinstance(name, str) for name in names) and len(set(names)) == len(names)
        columns = (
            _unused(name, cells)
            if named and needed and not needed(name)
            else _used(str(name), cells, learning)
            for name, cells in given
        )
        source = Table(tuple(columns))
        if len({len(column.values) for column in source.columns}) > 1:
            raise MelonError("ragged")
    else:
        source, named = _from_rows(X), False
        for column in source.columns if learning and isinstance(source, Table) else ():
            _warn_of_numbers_as_text(column)
    if source.shape[1] == 0:
        raise MelonError("no_features", rows=len(X))
    if source.shape[0] == 0:
        raise MelonError("no_rows")
    return source, named


def own_cells(X: Any, name: str) -> list[Any] | None:
    """A column of a frame with its own types, which a table does not keep: there True is 1."""
    columns = None if isinstance(X, Table) else _named_columns(X)
    found = (np.asarray(cells, dtype=object).tolist() for key, cells in columns or () if str(key) == name)
    return next(found, None)


def _used(name: str, cells: Any, learning: bool) -> Column:
    column = _from_series(name, cells)
    if learning and column.categories:
        kind = str(getattr(cells, "dtype", "")).lower()
        if not kind.startswith(("categor", "enum")):  # pandas' and Polars' ways to say that it is meant
            _warn_of_numbers_as_text(column)
    return column


def _unused(name: str, cells: Any) -> Column:
    try:
        return _from_series(name, cells)
    except MelonError:  # dates, say
        return Column(name, np.full(len(cells), np.nan))


def _warn_of_numbers_as_text(column: Column) -> None:
    """Whole numbers with no word among them are taken for codes."""
    values = column.categories or ()
    numbers = list(filter(is_number, values[:SAMPLE]))
    if len(numbers) <= FEW_NUMBERS or len(numbers) < (1 - FEW_WORDS) * len(values[:SAMPLE]):
        return
    word = next((value for value in values if not is_number(value)), None)
    if word is not None or any("." in number for number in numbers):
        value = numbers[0] if word is None else word
        warnings.warn(MelonWarning("numbers_as_text", column=column.name, value=value), stacklevel=2)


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
    return Table(tuple(map(_from_cells, default_names(cells.shape[1]), cells.T.tolist())))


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
