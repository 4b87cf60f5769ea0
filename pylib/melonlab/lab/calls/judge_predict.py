"""Predictions of the model at the step on show, for a typed-in row or for a second file."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from ...arrays import Array, Ints
from ...data.read import Reading
from ...data.reading.sheet import ReadOptions
from ...data.table import Column, Table, unique_names
from ...data.targets import class_label
from ...errors import MelonError, Notice
from ...estimator import Estimator
from ...evaluate.experiment import Experiment
from ...evaluate.new_rows import cautions, matched, read_matching, typed_row
from ...evaluate.pausing import Work, in_slices, reporting
from ...evaluate.scores import score
from ...export.predictions import preview, spreadsheet_csv, with_predictions
from ...export.prepared import PreparedModel
from ...worked.document import Document
from ..session import Session

MOST_FIELDS = 200  # of a wider table, the other features keep the starting row's values
MOST_CHOICES = 100


class RowField(TypedDict):
    name: str
    text: str
    nominal: bool
    choices: list[str] | None  # None for numbers, and for too many categories to list


class RowForm(TypedDict):
    start: int
    fields: list[RowField]
    left_out: int


class RowAnswer(TypedDict):
    values: dict[str, str | float]  # for each target: a class or a number
    probabilities: list[tuple[int, float]]  # by class's index, likeliest first, if the model gives any
    cautions: list[Notice]
    working: Document | None


class FileAnswers(TypedDict):
    rows: int
    header: list[str]  # of the preview: the added columns, then the file's own
    added: int
    preview: list[list[str]]
    score: float | None  # if the file has the true answers
    notices: list[Notice]
    csv: bytes


class FileProgress(TypedDict):
    sheets: list[str]  # a workbook's choices
    understood: ReadOptions
    progress: float
    result: FileAnswers | None
    failure: Notice | None  # the file was read, but perhaps not in the right way


def form(session: Session, start: int | None = None) -> RowForm:
    """The features, filled in from that row, or else from one that the model has not seen."""
    experiment = session.experiment
    if start is None or not 0 <= start < len(experiment.table):
        if not len(experiment.train):
            raise MelonError("nothing_to_learn")
        start = int((experiment.test if len(experiment.test) else experiment.train)[0])
    columns = experiment.raw(np.array([start])).columns
    fields = list(map(_field, columns[:MOST_FIELDS]))
    return {"start": start, "fields": fields, "left_out": len(columns) - len(fields)}


def _field(column: Column) -> RowField:
    categories = column.categories
    return {
        "name": column.name,
        "text": column.as_nominal().cells()[0] or "",
        "nominal": categories is not None,
        "choices": list(categories) if categories and len(categories) <= MOST_CHOICES else None,
    }


def row(session: Session, start: int, cells: dict[str, str], lang: str | None = None) -> RowAnswer:
    """With a language, the working too."""
    experiment, model, step = session.experiment, session.model, session.moment.step
    typed = typed_row(experiment, start, cells)
    X = experiment.inputs(typed)
    outputs = model.predict(X).ravel().tolist()
    probabilities = []
    if hasattr(model, "predict_proba") and hasattr(model, "classes_"):
        classes = experiment.class_index(model.classes_).tolist()
        probabilities = list(zip(classes, model.predict_proba(X)[0].tolist(), strict=True))
    outputs = list(map(class_label, outputs)) if experiment.classes else outputs
    return {
        "values": dict(zip(experiment.targets, outputs, strict=True)),
        "probabilities": sorted(probabilities, key=lambda pair: -pair[1]),
        "cautions": cautions(experiment, typed),
        "working": session.run.worked_prediction(step, X, session.writer(lang)) if lang else None,
    }


def file(session: Session, content: bytes, lang: str, options: ReadOptions) -> Iterator[FileProgress]:
    reading = read_matching(session.experiment, content, options)
    state: FileProgress = {
        "sheets": reading.sheets,
        "understood": reading.understood,
        "progress": 0.0,
        "result": None,
        "failure": None,
    }
    work = _answers(session.experiment, session.model, reading, lang)
    try:
        state["result"] = yield from reporting(work, lambda share: state | {"progress": share})
    except MelonError as error:
        state["failure"] = error.notice
    yield state


def _answers(experiment: Experiment, model: Estimator, reading: Reading, lang: str) -> Work[FileAnswers]:
    table, rows = reading.table, matched(experiment, reading.table)
    result = yield from _with_predictions(PreparedModel.of(experiment, model), table, rows, lang)
    added = len(result.columns) - len(table.columns)
    header, first = preview(result, added)
    return {
        "rows": len(table),
        "header": header,
        "added": added,
        "preview": first,
        "score": _score(experiment, rows, result.columns[-added]),
        "notices": reading.doubts + cautions(experiment, rows),
        "csv": spreadsheet_csv(result).encode(),
    }


def _with_predictions(model: PreparedModel, table: Table, rows: Table, lang: str) -> Work[Table]:
    """``table`` as it was read, then the columns predicted from ``rows``."""

    def added_to(some: Ints) -> tuple[Column, ...]:
        return with_predictions(model, rows.take(some), lang).columns[len(rows.columns) :]

    def cells_for(some: Ints) -> Array:
        return np.asarray(Table(added_to(some)), dtype=object)

    cells = yield from in_slices(cells_for, np.arange(len(rows)))
    likes = added_to(np.arange(1))
    names = unique_names([*table.names, *(like.name for like in likes)])[len(table.columns) :]
    added = (
        (Column.numeric if like.categories is None else Column.nominal)(name, values)
        for like, name, values in zip(likes, names, cells.T.tolist(), strict=True)
    )
    return Table((*table.columns, *added))


def _score(experiment: Experiment, rows: Table, predicted: Column) -> float | None:
    if experiment.target not in rows.names:
        return None
    actual = rows[experiment.target].as_nominal() if experiment.classes else rows[experiment.target]
    known = ~np.isnan(actual.values)
    return score(experiment.task, actual.cells()[known], predicted.cells()[known]) if known.any() else None
