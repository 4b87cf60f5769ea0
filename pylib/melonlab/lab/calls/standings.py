"""What a comparison of models comes to: in a sentence, and as a table to take away."""

from typing import TypedDict

from ...data.table import Column, Table, listed
from ...data.targets import Task
from ...evaluate.crossval import FoldScores
from ...evaluate.leads import leads_clearly
from ...evaluate.scores import score_text
from ...export.predictions import spreadsheet_csv
from ...words import say
from ...worked.document import Document
from ...worked.plain import plain_document
from ...worked.writer import Writer, table, text_span
from ..session import Session

HEADINGS = ("model", "folds", "spread", "test", "training", "settings")


class Finisher(TypedDict):
    name: str
    settings: str
    train: float | None
    test: float | None
    folds: FoldScores | None  # None if it could not be fitted


class Standings(TypedDict):
    verdict: str  # empty with fewer than two scores to compare
    text: str
    csv: str


def of(session: Session, finishers: list[Finisher], lang: str) -> Standings:
    task = session.experiment.task
    verdict = _verdict({one["name"]: one["folds"] for one in finishers if one["folds"]}, task, lang)
    header = [say(lang, f"evaluate.compare.{key}") for key in HEADINGS]
    header[1] += f" ({say(lang, f'score.{task}')})"
    rows = [_row(one, task) for one in finishers]
    columns = tuple(map(Column.nominal, header, zip(*rows, strict=True)))
    return {
        "verdict": verdict,
        "text": plain_document(Document(text_span(verdict), [table(Writer(lang), header, rows)])),
        "csv": spreadsheet_csv(Table(columns)),
    }


def _verdict(scored: dict[str, FoldScores], task: Task, lang: str) -> str:
    if len(scored) < 2:
        return ""
    best, *others = sorted(scored, key=lambda name: -scored[name]["mean"])
    score = score_text(task, scored[best]["mean"])
    level = [name for name in others if score_text(task, scored[name]["mean"]) == score]
    close = [name for name in others if not leads_clearly(scored[best]["scores"], scored[name]["scores"])]
    if level:
        return say(lang, "evaluate.compare.level", names=listed([best, *level]), score=score)
    key = "evaluate.compare.close" if close else "evaluate.compare.clear"
    return say(lang, key, name=best, score=score, others=listed(close))


def _row(one: Finisher, task: Task) -> list[str]:
    folds = one["folds"]
    scores = (folds["mean"], folds["spread"]) if folds else (None, None)
    texts = (
        "" if score is None else score_text(task, score) for score in (*scores, one["test"], one["train"])
    )
    return [one["name"], *texts, one["settings"]]
