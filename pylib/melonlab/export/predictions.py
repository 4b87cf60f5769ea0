"""Predictions for the rows of a second file, as a CSV that Excel opens correctly."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any, Unpack

import numpy as np

from ..data.read import Reading, Source, read_file
from ..data.reading.sheet import ReadOptions
from ..data.second_file import read_second_file
from ..data.table import Column, Table, number_text, unique_names
from ..data.targets import class_label
from ..estimator import Classifier
from ..words import say
from .prepared import PreparedModel

PREVIEW_ROWS, PREVIEW_COLUMNS = 20, 30
_FORMULA = re.compile(r"[\t\r]|\s*[-+=@－＋＝＠]")
_NUMBER = re.compile(r"[-+][\d.,]*\d([eE][-+]?\d+)?%?", re.ASCII)


def read_rows(model: PreparedModel, source: Source, **options: Unpack[ReadOptions]) -> Reading:
    """A file of rows for this model to predict."""
    schema = model.schema
    if not schema.named:  # its columns are matched by position
        return read_file(source, **options)
    if not all(re.fullmatch(r"x\d+", name) for name in schema.names):
        options.setdefault("header", True)  # a file of one or two rows gives too little to guess from
    numeric = [name for name, values in zip(schema.names, schema.categories, strict=True) if values is None]
    return read_second_file(source, lambda names: numeric, **options)


def with_predictions(model: PreparedModel, table: Table, lang: str = "en") -> Table:
    """The table, then the predictions, then each class's probability if the model gives any."""
    added = _predicted_columns(model, model.inputs(table), lang)
    names = unique_names([*table.names, *added])[len(table.names) :]
    columns = (Column(name, c.values, c.categories) for name, c in zip(names, added.values(), strict=True))
    return Table((*table.columns, *columns), glossary=table.glossary)


def _predicted_columns(model: PreparedModel, X: Any, lang: str) -> dict[str, Column]:
    estimator, targets = model.estimator, model.targets
    predicted = estimator.predict(X)
    if isinstance(estimator, Classifier):
        outputs = [Column.nominal("", map(class_label, predicted.tolist()))]
    else:
        outputs = [Column("", values) for values in predicted.reshape(len(predicted), -1).T]
    if len(targets) != len(outputs):
        targets = [f"{targets[0]}{place + 1}" for place in range(len(outputs))]
    columns = {say(lang, "export.predicted", target=t): c for t, c in zip(targets, outputs, strict=True)}
    if isinstance(estimator, Classifier) and hasattr(estimator, "predict_proba"):
        shares = np.round(estimator.predict_proba(X), 6).T
        for label, values in zip(estimator.classes_.tolist(), shares, strict=True):
            columns[f"P({class_label(label)})"] = Column("", values)
    return columns


def spreadsheet_csv(table: Table) -> str:
    """To be stored as UTF-8. It starts with a byte order mark, without which Excel garbles Chinese."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, table.names))
    writer.writerows(zip(*map(_cells, table.columns), strict=True))
    return "\ufeff" + text.getvalue()


def _cells(column: Column) -> Iterable[str | None]:
    if column.categories is None:
        return (None if value != value else number_text(value) for value in column.values.tolist())
    safe = Column(column.name, column.values, tuple(map(_inert, column.categories)))
    return iter(safe.cells())


def _inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def preview(result: Table, added: int) -> tuple[list[str], list[list[str]]]:
    """The header and the first rows as text, with the ``added`` columns moved to the front."""
    first = result.take(range(min(len(result), PREVIEW_ROWS))).columns
    shown = [*first[-added:], *first[:-added][:PREVIEW_COLUMNS]]
    texts = ([cell or "" for cell in column.as_nominal().cells().tolist()] for column in shown)
    return [column.name for column in shown], [list(row) for row in zip(*texts, strict=True)]
