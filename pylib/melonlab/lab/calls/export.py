"""Taking things away from the page, and bringing a model file back."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, TypedDict

import numpy as np

from ...data.targets import class_label
from ...errors import MelonError, Notice
from ...estimator import Classifier
from ...export.model_file import loads
from ...export.predictions import preview, read_rows, spreadsheet_csv, with_predictions
from ...export.prepared import PreparedModel
from ..exports import Paper, Product, exported, on_paper
from ..session import Session
from .scene import worked

MOST_STEPS = 500


class ModelFacts(TypedDict):
    estimator: str
    targets: list[str]
    classes: list[str]
    features: list[str]


class FilePredictions(TypedDict):
    header: list[str]  # the predictions first, then the file's own columns
    added: int  # how many of the columns are predictions
    preview: list[list[str]]
    rows: int
    csv: str
    notices: list[Notice]


def text(
    session: Session, what: Product | Literal["step", "solution"], paper: Paper, lang: str
) -> Iterator[str | None]:
    if what == "step":
        shown = worked(session, lang)
        yield "".join(on_paper(filter(None, [shown["step"], shown["focus"]]), paper, lang))
    elif what == "solution":
        yield from _solution(session, paper, lang)
    else:
        if what in ("script", "notebook"):  # they quote the scores
            yield from (None for _ in session.predicting())
        yield exported(session, what, lang)


def _solution(session: Session, paper: Paper, lang: str) -> Iterator[str | None]:
    documents, pieces = session.run.solution(session.writer(lang)), []
    for piece in on_paper(islice(documents, MOST_STEPS), paper, lang):
        pieces.append(piece)
        yield None
    if next(documents, None):
        raise MelonError("solution_too_long", limit=MOST_STEPS)
    yield "".join(pieces)


def describe_model(session: Session, model_file: str) -> ModelFacts:
    model = PreparedModel.around(loads(model_file))
    classes = model.classes_.tolist() if isinstance(model.estimator, Classifier) else []
    return {
        "estimator": type(model.estimator).__name__,
        "targets": model.targets,
        "classes": list(map(class_label, classes)),
        "features": list(model.schema.names),
    }


def predict(session: Session, model_file: str, lang: str, rows: bytes | None = None) -> FilePredictions:
    """For the rows of a file or, without one, for the data on screen."""
    model = PreparedModel.around(loads(model_file))
    notices: list[Notice] = []
    if rows is None:
        table = session.experiment.table
        erased = np.isnan([column.values for column in table.columns]).all(axis=0)
        table = table.take(np.flatnonzero(~erased))
    else:
        reading = read_rows(model, rows)
        table, notices = reading.table, reading.doubts
    result = with_predictions(model, table, lang)
    added = len(result.columns) - len(table.columns)
    header, first = preview(result, added)
    return {
        "header": header,
        "added": added,
        "preview": first,
        "rows": len(table),
        "csv": spreadsheet_csv(result),
        "notices": notices,
    }
