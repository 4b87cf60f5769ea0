"""Programming exercises: a student's function, checked against the library's own.

A family declares each (exercise.py). checking.py finds the first difference, and report.py tells it.
"""

from collections.abc import Callable
from typing import Any

from ...errors import MelonError, MelonTypeError
from ...registry import FAMILIES
from ...worked.writer import Writer
from .checking import examine
from .data import Data
from .exercise import Exercise
from .report import Result


def exercises_of(family: str) -> tuple[Exercise, ...]:
    record = FAMILIES[family]
    return record.load(record.exercises) if record.exercises else ()


def exercise_named(name: str) -> Exercise:
    known = []
    for family in FAMILIES:
        for exercise in exercises_of(family):
            if exercise.name == name:
                return exercise
            known.append(exercise.name)
    raise MelonError("no_exercise", name=name, known=", ".join(known))


def check(
    name: str, function: Callable[..., Any], X: Any = None, y: Any = None, *, lang: str = "en"
) -> Result:
    """Whether ``function`` solves the exercise, and if not, where it first leaves the book.

    It is tried on the exercise's own cases, and on cases made from X and y if they are given.
    """
    exercise, language = exercise_named(name), Writer(lang).lang
    if not callable(function):
        raise MelonTypeError("exercise_function", name=name, kind=type(function).__name__)
    data = None if X is None and y is None else Data.of(X, y)
    return Result(exercise, examine(exercise, function, data), language)
