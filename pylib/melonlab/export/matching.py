"""New rows as a model needs them: matched to its columns, read as its training file was, and checked.

A ``glossary`` is a built-in table's, whose translated names and values then count too.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..data.cells import CellReader, Dialect, fold, number_text, unambiguous
from ..data.read import foremost, likely_decimal, names_of, proven_decimal
from ..data.reading.columns import ColumnReader, Distinct, decimal_mark
from ..data.reading.layout import is_filled
from ..data.reading.sheet import Cell, Decimal, ReadOptions, Sheet, text_of
from ..data.schema import UNSEEN
from ..data.table import Column, Table, listed, unique_names
from ..data.targets import class_label
from ..errors import MelonError, Notice, notice
from .prepared import PreparedModel

Glossary = dict[str, dict[str, str]]
Known = tuple[tuple[str, ...] | None, Dialect]  # a column's categories (None for numbers), and its dialect
MOST_NOTES = 6  # they stand above the answers
_PLAIN_NUMBER = re.compile(r"0|-?(0|[1-9]\d*)\.\d*[1-9]|-?[1-9]\d{0,14}")
_INVENTED = re.compile(r"x[0-9]{1,5}")


@dataclass(frozen=True)
class Matched:
    own: Table  # the user's cells, as she wrote them
    rows: Table  # the features, under the model's names and in its order
    actual: Column | None  # the true answers, if the file has them
    unsure: list[int]  # the rows that must get no answer
    notes: list[Notice]

    @property
    def answered(self) -> Table:
        return self.rows.take(np.delete(np.arange(len(self.rows)), self.unsure))


def matched(
    model: PreparedModel, sheet: Sheet, options: ReadOptions, glossary: Glossary | None = None
) -> Matched:
    known, glossary = _known_columns(model), glossary or {}
    reader = ColumnReader(options, sheet.lines, likely_decimal(sheet), list(sheet.notes))
    both_named = model.schema.named and any(sheet.names)
    places = _by_name(list(known), names_of(sheet), glossary) if both_named else {}
    if missing := [name for name in model.schema.names if name not in places]:
        if places.keys() & set(model.schema.names) or (has_real_names(model) and any(sheet.names)):
            raise MelonError("columns_missing", missing=listed(missing), found=listed(names_of(sheet)))
        places = _by_position(model, sheet)
        order = {place: name for name, place in places.items()}
        taken = [order.get(place, "—") for place in range(len(sheet.cells))]
        reader.notes.append(notice("evaluate.predict.by_position", columns=listed(taken)))
    cells = {name: sheet.cells[place] for name, place in places.items()}
    # The new file may come from another country, and then it says so by numbers such as 1,5.
    proven = {
        mark: proven_decimal([cells[n] for n in cells if known[n][0] is None and known[n][1].decimal == mark])
        for mark in (None, ".", ",")
    }
    columns = {}
    for name, written in cells.items():
        categories, dialect = known[name]
        translated = [(words[c], c) for words in glossary.values() for c in categories or () if c in words]
        decimal = proven[dialect.decimal] or dialect.decimal
        reader.fallback = _presumed_decimal(sheet, written, decimal)
        if categories is None and not proven[dialect.decimal] and decimal != likely_decimal(sheet):
            decimal = None  # the file's separator speaks against training's mark, so the choice is said
        dialect = dialect._replace(decimal=decimal, merged=(*dialect.merged, *translated))
        columns[name] = _read(reader, name, written, categories, dialect)
    own = Table(tuple(map(_as_written, names_of(sheet), sheet.cells)))
    rows = Table(tuple(columns.pop(name) for name in _features(model)))
    return Matched(
        own, rows, columns.get(model.targets[0]), sheet.unsure, list(foremost(reader.notes, MOST_NOTES))
    )


def has_real_names(model: PreparedModel) -> bool:
    return model.schema.named and not all(map(_INVENTED.fullmatch, model.schema.names))


def spellings(name: str, glossary: Glossary) -> list[str]:
    return [name, *(words[name] for words in glossary.values() if name in words)]


def cautions(model: PreparedModel, rows: Table, training: Table | None = None) -> list[Notice]:
    """Where the rows hold what training never showed the model, so that its answers are less sure."""
    if not len(rows):
        return []
    schema = model.schema
    new = schema.encode(rows, quiet=True)
    old = new if training is None else schema.encode(training)
    nominal = np.array([categories is not None for categories in schema.categories])
    beyond = (new < np.fmin.reduce(old)) | (new > np.fmax.reduce(old))
    kinds = {"unseen": (new == UNSEEN) & nominal, "beyond": beyond & ~nominal, "gaps": np.isnan(new)}

    def described(kind: str, index: int) -> str:
        name, dialect = schema.names[index], schema.dialects[index]
        if kind != "beyond":
            return name
        low, high = (amount_text(end(old[:, index]), dialect) for end in (np.nanmin, np.nanmax))
        return f"{name} ({low} – {high})"

    return [
        notice(
            f"evaluate.caution.{kind}",
            count=cells.any(axis=1).sum(),
            columns=listed([described(kind, index) for index in np.flatnonzero(cells.any(axis=0)).tolist()]),
        )
        for kind, cells in kinds.items()
        if cells.any()
    ]


def amount_text(value: float, dialect: Dialect, figures: int = 6) -> str:
    """A number as its column's file would write it: 0.45 is 45% among percentages."""
    scaled = 100 * value if dialect.unit == "%" else value
    rounded = round(scaled) if 10**figures <= abs(scaled) < 1e15 else float(f"{scaled:.{figures}g}")
    return number_text(rounded).replace(".", dialect.decimal or ".") + dialect.unit


def _features(model: PreparedModel) -> tuple[str, ...]:
    """A model that knows its columns by place alone may have one name for several."""
    return tuple(unique_names(model.schema.names))


def _known_columns(model: PreparedModel) -> dict[str, Known]:
    classes = tuple(map(class_label, model.classes_.tolist())) if hasattr(model, "classes_") else ()
    target = None if all(map(_PLAIN_NUMBER.fullmatch, classes)) else classes
    schema = model.schema
    features = dict(zip(_features(model), zip(schema.categories, schema.dialects, strict=True), strict=True))
    return features | {name: (target, model.target_dialect) for name in model.targets if name not in features}


def _by_name(wanted: list[str], names: list[str], glossary: Glossary) -> dict[str, int]:
    """Where each wanted column stands. A name in another letter case counts if it can mean only one."""
    exact = {name: place for place, name in enumerate(names)}
    spare = unambiguous(exact.keys() - set(wanted), fold)
    places = {}
    for name in wanted:
        texts = spellings(name, glossary)
        found = [t for t in texts if t in exact] or [spare.pop(fold(t)) for t in texts if fold(t) in spare]
        if found:
            places[name] = exact[found[0]]
    return places


def _by_position(model: PreparedModel, sheet: Sheet) -> dict[str, int]:
    """Only if the number of columns, or failing that their cells, leave one way to read them."""
    known, layouts = _known_columns(model), _layouts(model)
    every = range(len(sheet.cells))
    filled = [place for place in every if is_filled(sheet.cells[place])]  # as the training file was counted
    for places in (every, filled):
        ways = [
            {name: place for name, place in zip(layout, places, strict=True) if name in known}
            for layout in layouts
            if len(layout) == len(places)
        ]
        if len(ways) > 1:
            ways = [way for way in ways if all(_suits(model, n, sheet.cells[way[n]], known[n]) for n in way)]
        if len(ways) == 1:
            return ways[0]
    features = model.schema.names
    counts = {"found": len(every), "count": len(features), "whole": max(map(len, layouts))}
    raise MelonError("columns_count", features=listed(features), **counts)


def _layouts(model: PreparedModel) -> set[tuple[str, ...]]:
    """The columns that a file with no header may have: as in training, with or without those not needed."""
    features, targets = _features(model), tuple(model.targets)
    width = model.schema.dialects[0].unnamed_among
    if not width and all(map(_INVENTED.fullmatch, (*features, *targets))):  # version 1 stored no width
        width = max(int(name[1:]) for name in (*features, *targets))
    whole = [f"x{place}" for place in range(1, width + 1)]
    if not set(features) <= set(whole):
        return {features, features + targets, targets + features}
    if not set(targets) <= set(whole):  # a bare estimator does not know its target's name
        whole = [*whole[:-1], whole[-1] if whole[-1] in features else targets[0]]
    choices = (set(whole), set(whole) - set(targets), {*features, *targets})
    return {features, *(tuple(name for name in whole if name in chosen) for chosen in choices)}


def _suits(model: PreparedModel, name: str, cells: Sequence[Cell] | Column, known: Known) -> bool:
    """Whether most of these cells are what the column held in training."""
    categories, dialect = known
    read = CellReader(categories, dialect).value
    values = [value for value in map(read, _written(cells)[:200]) if value is not None]
    if name in model.targets and hasattr(model, "classes_"):
        categories = tuple(map(class_label, model.classes_.tolist()))
    fitting = [isinstance(v, float) if categories is None else class_label(v) in categories for v in values]
    return 2 * sum(fitting) > len(values) or not values


def _read(
    reader: ColumnReader,
    name: str,
    cells: Sequence[Cell] | Column,
    categories: tuple[str, ...] | None,
    dialect: Dialect,
) -> Column:
    """What the user says of this file counts before what the model knows of its own."""
    marks = reader.options.get("missing")
    if marks is not None:
        dialect = dialect._replace(missing=(*(dialect.missing or ()), *marks))
    distinct = Distinct(_written(cells))
    if categories is not None:
        dialect = dialect._replace(exact=not reader.options.get("merge", not dialect.exact))
        return reader.nominal(name, distinct, [c for c in categories if c not in (marks or ())], dialect)
    decimal = reader.options.get("decimal") or decimal_mark(distinct.sample) or dialect.decimal
    return reader.numbers(name, distinct, dialect._replace(decimal=decimal))


def _presumed_decimal(sheet: Sheet, cells: Sequence[Cell] | Column, trained: str | None) -> Decimal:
    """For numbers that prove nothing. Between commas, a bare 1.125 is no thousand, whatever training had."""
    if trained != ",":
        return "." if trained else likely_decimal(sheet)
    between_commas = sheet.understood.get("delimiter") == ","
    return "." if between_commas and not any("," in text_of(cell) for cell in _written(cells)) else ","


def _written(cells: Sequence[Cell] | Column) -> Sequence[Cell]:
    if isinstance(cells, Column):
        return ["" if cell is None or cell != cell else cell for cell in cells.cells().tolist()]
    return cells


def _as_written(name: str, cells: Sequence[Cell] | Column) -> Column:
    return (
        replace(cells, name=name) if isinstance(cells, Column) else Column.nominal(name, map(text_of, cells))
    )
