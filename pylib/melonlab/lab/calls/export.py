"""Taking things away from the page, and bringing a model file back."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, TypedDict

from ...data.table import listed
from ...data.targets import class_label
from ...errors import MelonError
from ...estimator import Classifier
from ...export.model_file import loads
from ...export.prepared import PreparedModel
from ...pausing import quietly
from ...worked.plain import plain_document
from ..exports import Paper, exported, on_paper
from ..report import write_report
from ..session import Session
from ..sharing import left_out
from .scene import worked

MOST_STEPS = 500


class ModelFacts(TypedDict):
    estimator: str
    targets: list[str]
    classes: list[str]
    features: list[str]


def text(
    session: Session,
    what: str,  # "step", "solution" or a product
    paper: Paper,
    lang: str,
    whole_table: bool = False,
) -> Iterator[str | None]:
    if what == "step":
        shown = worked(session, lang)
        yield "".join(on_paper(filter(None, [shown["step"], shown["focus"]]), paper, lang))
    elif what == "solution":
        yield from _solution(session, paper, lang)
    else:
        if what in ("script", "notebook"):  # they quote the scores
            yield from quietly(session.predicting())
        yield exported(session, what, lang, whole_table)


def result(session: Session, paper: Paper | Literal["text"], lang: str) -> Iterator[str | None]:
    """Nothing comes but at the fit's end."""
    run = session.run
    yield from quietly(session.predicting())
    if session.run is run and session.at_result:
        report = write_report(session, session.writer(lang))
        yield plain_document(report) if paper == "text" else "".join(on_paper([report], paper, lang))


def other_columns(session: Session) -> str:
    """Those that only ``whole_table`` adds, in words."""
    return listed(left_out(session.resolved))


def _solution(session: Session, paper: Paper, lang: str) -> Iterator[str | None]:
    _ = session.moment  # which says so if there is no model
    documents, pieces = session.run.solution(session.writer(lang)), []
    for piece in on_paper(islice(documents, MOST_STEPS), paper, lang):
        pieces.append(piece)
        yield None
    if next(documents, None):
        raise MelonError("solution_too_long", limit=MOST_STEPS)
    yield "".join(pieces)


def describe_model(session: Session, model_file: str) -> ModelFacts:
    model = PreparedModel.around(loads(model_file))
    classes = model.class_order_.tolist() if isinstance(model.estimator, Classifier) else []
    return {
        "estimator": type(model.estimator).__name__,
        "targets": model.targets,
        "classes": list(map(class_label, classes)),
        "features": list(model.schema.names),
    }
