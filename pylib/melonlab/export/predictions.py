"""Predictions for the rows of a second file, as a CSV that Excel opens correctly."""

import csv
import io
import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from ..arrays import Array, Ints
from ..data.inert import inert
from ..data.table import Column, Table, number_text, unique_names
from ..data.targets import class_label
from ..errors import MelonWarning
from ..estimator import Classifier
from ..pausing import Work, as_part, in_slices
from ..words import say
from .matching import Matched
from .prepared import PreparedModel

PREVIEW_FIGURES = 5
PREVIEW_ROWS, PREVIEW_COLUMNS = 20, 30


def predictions(model: PreparedModel, rows: Table, lang: str = "en") -> Work[Table]:
    """A column for each target, then each class's probability if the model gives any."""
    estimator, targets, every = model.estimator, model.targets, np.arange(len(rows))

    def sliced(method: Callable[[Table], Array]) -> Work[Array]:
        def answer(some: Ints) -> Array:
            with warnings.catch_warnings(action="ignore", category=MelonWarning):  # ``cautions`` tells them
                return method(rows.take(some))

        return in_slices(answer, every)

    probable = isinstance(estimator, Classifier) and hasattr(estimator, "predict_proba")
    predicted = yield from as_part(sliced(model.predict), 0, 1 + probable)
    outputs = predicted.reshape(len(rows), -1).T
    if len(targets) != len(outputs):
        targets = [f"{targets[0]}{place + 1}" for place in range(len(outputs))]
    names = [say(lang, "export.predicted", target=target) for target in targets]
    if not isinstance(estimator, Classifier):
        return Table(tuple(map(Column, names, outputs)))
    columns = [Column.nominal(names[0], map(class_label, predicted.tolist()))]
    if probable:
        shares = estimator.in_class_order((yield from as_part(sliced(model.predict_proba), 1, 2)))
        headings = (f"P({class_label(label)})" for label in estimator.class_order_.tolist())
        columns += map(Column, headings, np.round(shares, 6).T)
    return Table(tuple(columns))


def answers(model: PreparedModel, new: Matched, lang: str) -> Work[Table]:
    """The predictions, with none for a row whose cells are out of step."""
    added = yield from predictions(model, new.rows, lang)
    for column in added.columns:
        column.values[new.unsure] = np.nan
    return added


def side_by_side(table: Table, added: Table) -> Table:
    """The user's table, then the added columns, renamed where a name is taken."""
    names = unique_names([*table.names, *added.names])[len(table.columns) :]
    renamed = (replace(column, name=name) for column, name in zip(added.columns, names, strict=True))
    return Table((*table.columns, *renamed))


def spreadsheet_csv(table: Table) -> str:
    """To be stored as UTF-8. It starts with a byte order mark, without which Excel garbles Chinese."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(inert, table.names))
    writer.writerows(zip(*map(_cells, table.columns), strict=True))
    return "\ufeff" + text.getvalue()


def _cells(column: Column) -> Iterable[str | None]:
    if column.categories is None:
        return (None if value != value else number_text(value) for value in column.values.tolist())
    safe = Column(column.name, column.values, tuple(map(inert, column.categories)))
    return iter(safe.cells())


def preview(result: Table, added: int) -> tuple[list[str], list[list[str]]]:
    """The header and the first rows as text, with the ``added`` columns moved to the front."""
    first = result.take(range(min(len(result), PREVIEW_ROWS))).columns
    shown = [*map(_rounded, first[-added:]), *first[:-added][:PREVIEW_COLUMNS]]
    texts = ([cell or "" for cell in column.as_nominal().cells().tolist()] for column in shown)
    return [column.name for column in shown], [list(row) for row in zip(*texts, strict=True)]


def _rounded(column: Column) -> Column:
    """For reading, as the page shows a single prediction. A whole part keeps all its digits."""
    if column.categories is not None:
        return column
    values = [
        np.rint(value) if abs(value) >= 10**PREVIEW_FIGURES else float(f"{value:.{PREVIEW_FIGURES}g}")
        for value in column.values.tolist()
    ]
    return replace(column, values=np.array(values, dtype=float))
