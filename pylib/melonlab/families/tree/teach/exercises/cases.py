"""What the trees' exercises are tried on."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from .....arrays import Array
from .....data.table import Column, number_text
from .....teach.exercises.data import Data
from .....teach.exercises.exercise import Case

MOST_COLUMNS = 6
MOST_VALUES = 6  # of a feature that is to have a branch for each
NAMES = (["yes", "no", "maybe", "never"], [0, 1, 2, 3], [1, -1, 7, 10])  # of classes
VALUES = (["red", "green", "blue", "white"], [1, 2, 5, 10])


def _spelt(letters: str) -> Array:
    """The cases below are written in initials."""
    words = {word[0]: word for word in ("yes", "no", "maybe", "red", "green", "blue", "oval", "flat", "thin")}
    return np.array([words.get(letter, letter) for letter in letters])


def _column(values: str, labels: str) -> Case:
    return _spelt(values), _spelt(labels)


def _table(labels: Array, **features: Any) -> Case:
    rows = [dict(zip(features, row, strict=True)) for row in zip(*features.values(), strict=True)]
    return rows, labels, list(features)


def _picked(labels: str, **features: str) -> Case:
    return _table(_spelt(labels), **{name: _spelt(letters).tolist() for name, letters in features.items()})


LABELS: list[Case] = [
    *((_spelt(letters),) for letters in ("yn", "yyn", "yy", "y", "ynm", "ynyymy")),
    *((np.array(numbers),) for numbers in ([0, 1, 1, 1], [0, 0], [1, 3, 3], [-1, 1, 1])),
]
COLUMNS = [
    _column("rg", "yn"),
    _column("rrg", "ynn"),
    _column("rrgg", "ynyn"),  # no gain
    _column("rgb", "ynn"),
    _column("rgrg", "ynmm"),
    _column("rg", "yy"),  # a pure node
    _column("rr", "yn"),  # a single value
]
NUMBERS: list[Case] = [
    (np.array(values, dtype=float), _spelt(labels))
    for values, labels in (
        ([1, 2], "yn"),
        ([1, 2, 4], "yyn"),
        ([1, 2, 4], "ynn"),
        ([4, 1, 7, 2], "nyny"),  # out of order
        ([1, 2, 2, 2, 4], "yyynn"),  # equal values, which no cut can part
        ([1, 2, 3], "yny"),  # a tie
        ([1, 1, 2, 2], "ynyn"),  # no gain
        ([-4, -2, 0.5, 1, 3, 8], "nnynyy"),
        ([1, 2, 3, 4, 5, 6], "yynmyy"),  # the Gini index would cut elsewhere
        ([1, 2, 3, 4, 5, 6, 7], "ynyynnn"),
    )
]
TABLES = [
    _picked("yn", colour="rg"),
    _picked("yy", colour="rg"),  # a pure node
    _picked("yynn", colour="rgrg", shape="ooff"),
    _picked("ynnn", colour="rrgg", shape="ofof"),  # a tie
    _picked("nyynn", colour="rrrrg"),  # no feature is left, and the first row is outvoted
    _picked("ynn", colour="rrr", shape="ooo"),  # rows that no feature parts
    _picked("ynny", colour="rrgg", shape="ofof"),  # no gain at the root
    _picked("ynyyyynn", colour="rrggggbb", shape="ftftoofo"),  # a value that a node lacks
    _picked("yyynnnny", name="ABCDEFGH", shape="ooofffff"),  # the gain ratio would choose otherwise
]


def _drawn(random: Generator, kinds: Any, rows: int) -> Array:
    """At least two different ones of some kind."""
    names = kinds[random.integers(len(kinds))][: random.integers(2, 5)]
    return np.array(
        [names[k] for k in random.permutation([0, 1, *random.integers(len(names), size=rows - 2)])]
    )


def some_labels(random: Generator) -> Case:
    return (_drawn(random, NAMES, int(random.integers(5, 40))),)


def some_column(random: Generator) -> Case:
    (labels,) = some_labels(random)
    return _drawn(random, VALUES, len(labels)), labels


def some_numbers(random: Generator) -> Case:
    (labels,) = some_labels(random)
    return random.permutation([-21, 41, *random.integers(-20, 40, len(labels) - 2)]) / 4, labels


def some_table(random: Generator) -> Case:
    rows = int(random.integers(6, 13))
    features = {name: _drawn(random, VALUES, rows).tolist() for name in ("A", "B", "C")}
    return _table(_drawn(random, NAMES, rows), **features)


def labels_of(data: Data) -> list[Case]:
    return [(data.labels,)]


def columns_of(data: Data) -> list[Case]:
    return [(values, data.labels) for values in nominal_columns(data).values()]


def tables_of(data: Data) -> list[Case]:
    features = {name: values.tolist() for name, values in nominal_columns(data).items()}
    return [_table(data.labels, **features)] if features else []


def numbers_of(data: Data) -> list[Case]:
    """Each numeric column's known rows, if a cut can part their classes."""
    known = [(values[~np.isnan(values)], data.labels[~np.isnan(values)]) for values in numeric(data).values()]
    return [case for case in known if can_be_cut(*case)]


def numeric(data: Data) -> dict[str, Array]:
    columns = [column for column in data.table.columns if column.categories is None]
    return {column.name: column.values for column in columns[:MOST_COLUMNS]}


def nominal_columns(data: Data) -> dict[str, Array]:
    """The first columns that have a few values each, as text. A gap is the value "?"."""
    texts = ((column.name, _as_text(column)) for column in data.table.columns)
    return dict([pair for pair in texts if 2 <= len(set(pair[1].tolist())) <= MOST_VALUES][:MOST_COLUMNS])


def _as_text(column: Column) -> Array:
    """Numbers of many values fall into three ranges."""
    known = np.sort(column.values[~np.isnan(column.values)])
    if column.categories is not None or len(set(known.tolist())) < MOST_VALUES:
        return np.array(["?" if cell is None else cell for cell in column.as_nominal().cells().tolist()])
    edges = [float(f"{known[len(known) * third // 3]:.3g}") for third in (1, 2)]
    low, high = map(number_text, edges)
    ranges = np.array([f"≤ {low}", f"{low} … {high}", f"> {high}", "?"])
    return ranges[np.where(np.isnan(column.values), 3, np.searchsorted(edges, column.values))]


def can_be_cut(values: Array, labels: Array) -> bool:
    return len(set(values.tolist())) > 1 and len(set(labels.tolist())) > 1


def fewer_rows(*case: Any) -> Iterator[Case]:
    """The case without a half of its rows, then without a quarter, and so on down to one row."""
    by_row, others = case[:2], case[2:]
    rows = len(by_row[0])
    for length in (rows >> halvings for halvings in range(1, rows.bit_length())):
        for start in range(0, rows, length):
            kept = [*range(start), *range(start + length, rows)]
            fewer: list[Any] = [
                part[kept] if isinstance(part, np.ndarray) else [part[k] for k in kept] for part in by_row
            ]
            is_cut = len(case) == 2 and case[0].dtype.kind == "f"
            if len(kept) > 1 and (not is_cut or can_be_cut(*fewer)):
                yield (*fewer, *others)
