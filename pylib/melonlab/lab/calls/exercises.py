"""Programming exercises: their statements, and the check of the function that her code has defined."""

from typing import TypedDict

from ...errors import MelonError
from ...registry import FAMILIES
from ...teach.exercises import exercise_named, exercises_of
from ...teach.exercises.checking import Finding, examine
from ...teach.exercises.data import Data
from ...teach.exercises.pictures import SideBySide, compared
from ...teach.exercises.report import CheckReport, report_of
from ...teach.exercises.wording import ExerciseWriter, messages
from ...worked.document import Block, Rich
from ...worked.writer import formula
from ..memo import Memo
from ..session import Session

LEAST_DIGITS = 4
LAST_FOUND = Memo[Finding]()  # so that another language tells of the same cases


class ExerciseStatement(TypedDict):
    name: str
    family: str
    title: str
    task: Rich  # in its text and the hints', code stands between backticks
    formulas: list[Block]
    hints: list[Rich]
    stub: str


class ExerciseStatements(TypedDict):
    exercises: list[ExerciseStatement]
    slips: list[str]  # the only names that a result may carry out of a sandbox


class CheckVerdict(TypedDict):
    passed: bool
    slip: str


def statements(session: Session, lang: str) -> ExerciseStatements:
    writer, said = ExerciseWriter(lang), messages(lang)
    exercises: list[ExerciseStatement] = [
        {
            "name": exercise.name,
            "family": family,
            "title": writer.word(f"exercise.{exercise.name}.title"),
            "task": writer.rich(f"exercise.{exercise.name}.task"),
            "formulas": list(map(formula, exercise.formulas)),
            "hints": [
                writer.compose(hint, {}) for hint in said[f"exercise.{exercise.name}.hints"].splitlines()
            ],
            "stub": exercise.stub(lang),
        }
        for family in FAMILIES
        for exercise in exercises_of(family)
    ]
    slips = [key.rpartition(".")[2] for key in said if key.startswith("exercise.slip.")]
    return {"exercises": exercises, "slips": slips}


def verdict(session: Session, name: str) -> CheckVerdict:
    failure = _finding(session, name).failure
    return {"passed": failure is None, "slip": failure.difference.slip if failure else ""}


def report(session: Session, name: str, lang: str) -> CheckReport:
    return report_of(exercise_named(name), _finding(session, name), _writer(session, lang))


def pictures(session: Session, name: str, lang: str) -> SideBySide | None:
    """None while her function gives no answers at all."""
    exercise, finding = exercise_named(name), _finding(session, name)
    if finding.failure and finding.failure.call.fault and not finding.right:
        return None
    return compared(exercise.drawing, finding.caller, exercise.book, _data(session), _writer(session, lang))


def _finding(session: Session, name: str) -> Finding:
    exercise, function = exercise_named(name), (session.namespace or {}).get(name)
    if not callable(function):
        raise MelonError("exercise_missing", call=exercise.call)
    asked = name, function, session.experiment
    known = LAST_FOUND.get(session, asked)
    return known or LAST_FOUND.keep(session, examine(exercise, function, _data(session)), asked)


def _data(session: Session) -> Data | None:
    """The training rows, if they have classes."""
    experiment = session.experiment
    if experiment.task != "classification" or not len(experiment.train):
        return None
    return Data.of(experiment.raw(experiment.train), experiment.y(experiment.train))


def _writer(session: Session, lang: str) -> ExerciseWriter:
    return ExerciseWriter(lang, session.view["notation"], max(session.view["digits"], LEAST_DIGITS))
