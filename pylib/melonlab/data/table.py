"""A table is named columns of equal length. Every cell is a float: a number, a category's index, or NaN."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self, overload

import numpy as np

from ..arrays import Array, Floats, Ints
from ..display import Display, Displayed, grid, heading, shortened, word
from ..errors import MelonError, Notice
from .cells import USUAL, CellReader, Dialect
from .cells import number_text as number_text

SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_CHARACTERS = 5, 12, 24


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Floats
    categories: tuple[str, ...] | None = None  # None for numbers; else in order of first appearance
    declared: bool = False  # the categories were listed up front (as in ARFF), so unused ones count too
    dialect: Dialect = USUAL  # how its file wrote it, and so how any later cell is read

    @classmethod
    def nominal(cls, name: str, cells: Iterable[str | None], dialect: Dialect = USUAL) -> Self:
        index: dict[str, int] = {}
        codes = [np.nan if cell is None else index.setdefault(cell, len(index)) for cell in cells]
        return cls(name, np.array(codes, dtype=float), tuple(index), dialect=dialect)

    @classmethod
    def numeric(cls, name: str, cells: Iterable[float | None], dialect: Dialect = USUAL) -> Self:
        return cls(name, np.array(list(cells), dtype=float), dialect=dialect)

    def cells(self) -> Array:
        """Numbers as floats (NaN if missing), or categories as strings (None if missing)."""
        if self.categories is None:
            return self.values
        choices = np.array([*self.categories, None], dtype=object)
        return choices[np.where(np.isnan(self.values), -1, self.values).astype(np.intp)]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.cells(), dtype=dtype)

    def as_nominal(self) -> "Column":
        if self.categories is not None:
            return self
        return Column.nominal(self.name, (None if v != v else number_text(v) for v in self.values.tolist()))

    def texts(self) -> list[str | None]:
        """The cells to show for editing. Numbers take the column's decimal mark, so that they read back."""
        texts: list[str | None] = self.as_nominal().cells().tolist()
        if self.categories is None and self.dialect.decimal == ",":
            return [text and text.replace(".", ",") for text in texts]
        return texts

    def read_as(self, categories: tuple[str, ...] | None, dialect: Dialect) -> "Column":
        """What these cells stand for in a training column of this dialect, with these categories or none."""
        if self.categories is None and categories is None and dialect.missing is None:
            return self
        reader = CellReader(categories, dialect._replace(decimal=self.dialect.decimal or dialect.decimal))
        distinct, codes = np.unique(self.values, return_inverse=True)
        values: list[Any] = list(map(reader.value, replace(self, values=distinct).cells().tolist()))
        if categories is not None:
            column = Column.nominal(self.name, values)
            return replace(column, values=column.values[codes])
        for value in values:
            if isinstance(value, str):
                raise MelonError("text_in_numbers", column=self.name, value=value)
        return Column(self.name, np.array(values, dtype=float)[codes])


@dataclass(frozen=True, eq=False)
class Table(Displayed):
    columns: tuple[Column, ...]
    target: str | None = None  # the column to predict, unless told otherwise
    ignored: tuple[str, ...] = ()  # columns that are no features by default: identifiers, dates, free text
    notes: tuple[Notice, ...] = ()  # what the reader did to the file
    glossary: dict[str, dict[str, str]] = field(default_factory=dict)  # language -> name -> translation
    ndim: ClassVar[int] = 2  # scikit-learn's ColumnTransformer asks

    def __len__(self) -> int:
        return len(self.columns[0].values) if self.columns else 0

    @overload
    def __getitem__(self, key: str) -> Column: ...
    @overload
    def __getitem__(self, key: list[str] | Array | slice | tuple[Any, ...]) -> "Table": ...
    def __getitem__(self, key: Any) -> "Column | Table":
        """Columns by their names, or rows as numpy picks them (which is how scikit-learn cuts its folds)."""
        if isinstance(key, list) and key and isinstance(key[0], str):
            return self.select(key)
        if not isinstance(key, str):
            return self.take(np.atleast_1d(np.arange(len(self))[key]))
        if key not in self._by_name:
            raise MelonError("no_column", column=key, columns=listed(self.names, 30))
        return self._by_name[key]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in reversed(self.columns)}  # of a repeated name, the first

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows: {', '.join(self.names)}>"

    _repr_pretty_ = Displayed._repr_pretty_  # IPython would otherwise prefer this class's own repr

    def _display(self) -> Display:
        title = heading(word("table", rows=len(self), columns=len(self.columns)))
        many = len(self.columns) > SHOWN_COLUMNS
        some = self.columns[: SHOWN_COLUMNS - 1] + self.columns[-1:] if many else self.columns
        columns = [self._first_cells(column) for column in some]
        if many:
            columns.insert(-1, ["…"] * len(columns[0]))
        return title.then(grid(list(zip(*columns, strict=True)), heads=2)) if columns else title

    def _first_cells(self, column: Column) -> list[str]:
        """Under its name and its kind."""
        kind = word("number" if column.categories is None else "text")
        if column.name == self.target or column.name in self.ignored:
            kind = word("target" if column.name == self.target else "ignored", kind=kind)
        first = replace(column, values=column.values[:SHOWN_ROWS]).as_nominal().cells().tolist()
        cells = [column.name, kind, *("?" if cell is None else cell for cell in first)]
        return [shortened(cell, SHOWN_CHARACTERS) for cell in cells] + ["…"] * (len(self) > SHOWN_ROWS)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.asarray(np.column_stack([column.cells() for column in self.columns]), dtype=dtype)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def usual_target(self) -> str:
        return self.target or self.names[-1]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), len(self.columns)

    def take(self, rows: Ints | Sequence[int]) -> "Table":
        return replace(self, columns=tuple(replace(c, values=c.values[rows]) for c in self.columns))

    def select(self, names: Iterable[str]) -> "Table":
        return Table(tuple(self[name] for name in names), glossary=self.glossary)

    def to_dict(self) -> dict[str, Any]:
        """For ``DataFrame(...)`` of any make. Text is in lists, since Polars keeps an array's objects."""
        return {c.name: c.values if c.categories is None else c.cells().tolist() for c in self.columns}

    def xy(self, target: str | None = None) -> tuple["Table", Array]:
        """The features and the target, without the ignored columns and the rows that have no target."""
        column = self[str(target or self.usual_target)]
        rows = np.flatnonzero(~np.isnan(column.values))
        others = [name for name in self.names if name != column.name]
        features = [name for name in others if name not in self.ignored] or others
        y = column.cells()[rows]
        return self.select(features).take(rows), y if column.categories is None else y.astype(str)


def unique_names(names: Iterable[str]) -> list[str]:
    """The names, with repeats numbered: a, a (2), a (3)."""
    wanted = list(names)
    taken = set(wanted)
    uses: dict[str, int] = {}
    result = []
    for name in wanted:
        chosen = name
        uses[name] = uses.get(name, 0) + 1
        if uses[name] > 1:
            while (chosen := f"{name} ({uses[name]})") in taken:
                uses[name] += 1
            taken.add(chosen)
        result.append(chosen)
    return result


def listed(names: Sequence[str], most: int = 8) -> str:
    """The first few names, for a message."""
    return ", ".join([*names[:most], "…"] if len(names) > most else names)
