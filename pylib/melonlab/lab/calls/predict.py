"""Predictions for a typed-in row or for a second file: by the model at the step on show, or a saved one."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from ...data.reading.sheet import ReadOptions, Sheet
from ...data.table import Column, Table
from ...data.targets import Task, class_label
from ...errors import MelonError, Notice, notice
from ...estimator import Classifier
from ...evaluate.reports import confidences
from ...evaluate.scores import score
from ...evaluate.typed import typed_row
from ...export.matching import Matched, amount_text, cautions, matched
from ...export.model_file import loads
from ...export.new_rows import read_rows, rows_of
from ...export.predictions import answers, preview, side_by_side, spreadsheet_csv
from ...export.prepared import PreparedModel
from ...pausing import Work, reporting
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
    task: Task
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
        experiment.require_training_rows()
        start = int((experiment.test if len(experiment.test) else experiment.train)[0])
    columns = experiment.raw(np.array([start])).columns
    fields = list(map(_field, columns[:MOST_FIELDS]))
    return {"start": start, "fields": fields, "left_out": len(columns) - len(fields)}


def _field(column: Column) -> RowField:
    categories, text = column.categories, column.texts()[0] or ""
    if text and categories is None and column.dialect.unit == "%":
        text = amount_text(column.values[0], column.dialect, figures=12)
    return {
        "name": column.name,
        "text": text,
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
    if isinstance(model, Classifier) and hasattr(model, "predict_proba"):
        classes = experiment.class_index(model.class_order_).tolist()
        probabilities = list(zip(classes, confidences(model, X)[0].tolist(), strict=True))
    outputs = list(map(class_label, outputs)) if experiment.classes else outputs
    unfamiliar = cautions(PreparedModel.of(experiment, model), typed, experiment.raw(experiment.train))
    return {
        "values": dict(zip(experiment.targets, outputs, strict=True)),
        "probabilities": sorted(probabilities, key=lambda pair: -pair[1]),
        "cautions": [*_unsigned_percentages(typed, cells), *unfamiliar],
        "working": session.run.worked_prediction(step, X, session.writer(lang)) if lang else None,
    }


def _unsigned_percentages(typed: Table, cells: dict[str, str]) -> Iterator[Notice]:
    for name, text in cells.items():
        column = typed[name]
        is_share = column.categories is None and column.dialect.unit == "%"
        if is_share and abs(column.values[0]) > 1 and not set(text) & set("%％"):
            read = amount_text(column.values[0], column.dialect)
            yield notice("evaluate.caution.no_percent", column=name, value=text.strip(), read=read)


def file(
    session: Session, content: bytes | None, lang: str, options: ReadOptions, model_file: str | None = None
) -> Iterator[FileProgress]:
    """With no content, the rows are those on screen."""
    experiment = session.experiment
    if model_file is None:
        model, training = PreparedModel.of(experiment, session.model), experiment.raw(experiment.train)
    else:
        model, training = PreparedModel.around(loads(model_file)), None
    glossary = experiment.table.glossary
    sheet = _on_screen(session) if content is None else read_rows(model, content, options, glossary)
    state: FileProgress = {
        "sheets": sheet.sheets,
        "understood": sheet.understood,
        "progress": 0.0,
        "result": None,
        "failure": None,
    }
    try:
        work = _answers(model, matched(model, sheet, options, glossary), training, lang)
        state["result"] = yield from reporting(work, lambda share: state | {"progress": share})
    except MelonError as error:
        state["failure"] = error.notice
    yield state


def _on_screen(session: Session) -> Sheet:
    table = session.experiment.table
    kept = np.flatnonzero(~np.isnan([column.values for column in table.columns]).all(axis=0))  # not erased
    return rows_of(table.take(kept))


def _answers(model: PreparedModel, new: Matched, training: Table | None, lang: str) -> Work[FileAnswers]:
    added = yield from answers(model, new, lang)
    result = side_by_side(new.own, added)
    header, first = preview(result, len(added.columns))
    actual = new.actual.as_nominal() if new.actual and model.task == "classification" else new.actual
    return {
        "rows": len(new.rows),
        "header": header,
        "added": len(added.columns),
        "preview": first,
        "task": model.task,
        "score": _score(model.task, actual, added.columns[0]) if actual else None,
        "notices": new.notes + _unknown_labels(model, actual) + cautions(model, new.answered, training),
        "csv": spreadsheet_csv(result).encode(),
    }


def _score(task: Task, actual: Column, predicted: Column) -> float | None:
    known = ~np.isnan(actual.values + predicted.values)
    if known.sum() < (1 if task == "classification" else 2):  # R² of one row means nothing
        return None
    return score(task, actual.cells()[known], predicted.cells()[known])


def _unknown_labels(model: PreparedModel, actual: Column | None) -> list[Notice]:
    if actual is None or model.task == "regression":
        return []
    classes = {None, *map(class_label, model.classes_.tolist())}
    unknown = [label for label in actual.cells().tolist() if label not in classes]
    return (
        [notice("evaluate.predict.unknown_labels", count=len(unknown), value=unknown[0])] if unknown else []
    )
