"""Marking one student's answers, each in the light of those before it."""

import math
import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta
from typing import Literal, NamedTuple

import numpy as np

from ...data.cells import fold
from ...errors import MelonError
from ...words import LANGUAGES
from ..marking import UNCHANGED, Choice, Count, Number, Selection, Typed, Verdict, read_number
from ..questions import Question
from ..worksheets.answers import letters_of, plain
from .batch import Batch

# "followed" is right given her own earlier answers. The last two wait for the lecturer.
Result = Literal["right", "followed", "slip", "wrong", "blank", "unreadable", "date"]
EARNS, WAITS = ("right", "followed"), ("unreadable", "date")
Reading = Typed | int | frozenset[int]  # a number, an option's place, or several places
Habits = Container[str | None]  # the slips that a script shows beyond doubt

_DAY_ZERO = date(1899, 12, 30)  # of a spreadsheet's serial numbers
_MONTH = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE = re.compile(
    rf"\d+\W*({_MONTH})|\b({_MONTH})\w*\W*\d|\d ?[年月]|月\W*\d"
    r"|^\d+([-/.]) ?\d+\3 ?\d|^\d\d?-\d+$|^\d\d?\.\d\d?\.$"
)
_PADDED = re.compile(r"0\d/\d+|\d\d?/0\d|\d\d?/(19|20)\d\d")  # 07/15 is a fraction, or 15 July
_SKIPPED = ("(空)", "(跳过)")  # as Chinese form tools write a blank


class Mark(NamedTuple):
    typed: str
    result: Result
    slip: str | None = None
    number: float = math.nan


def mark_answers(batch: Batch, variant: int, typed: Mapping[str, str]) -> dict[str, Mark]:
    questions = [question for question in batch.questions(variant) if question.id in typed]
    typed = {id: "" if fold(text) in _SKIPPED else text for id, text in typed.items()}
    read = {q.id: _read(batch, variant, q, typed[q.id]) for q in questions if typed[q.id]}
    habits = {_verdict(q.answer, each).slip for q in questions if (each := read.get(q.id)) is not None}
    numbers = Counter(each.value for each in read.values() if isinstance(each, Typed))
    # One number written all down the sheet follows from itself: 0 from 0, or 1 from 1 / 1.
    guessing = 2 * max(numbers.values(), default=0) > max(numbers.total(), 3)
    marks: dict[str, Mark] = {}
    hers: dict[str, float | frozenset[int]] = {}
    fillers: set[str] = set()  # the zeros that no slip explains
    for question in questions:
        id, text, reading = question.id, typed[question.id], read.get(question.id)
        if reading is None:
            marks[id] = Mark(
                text, "blank" if not text else "date" if _DATE.search(text.lower()) else "unreadable"
            )
            continue
        verdict = _verdict(question.answer, reading, habits)
        if verdict.outcome != "right" and isinstance(reading, Typed) and _may_be_date(text, reading):
            marks[id] = Mark(text, "date")
            continue
        slip = verdict.slip and _likeliest(question, verdict.slip, questions, read)
        result: Result = "right" if verdict.outcome == "right" else "slip" if slip else "wrong"
        number = reading.value if isinstance(reading, Typed) else math.nan
        if (
            result != "right"
            and question.follows
            and not guessing
            and _follows(question, hers, reading, habits)
        ):
            before = [marks[need] for need in question.follows.needs]
            # A 0 that only fills a blank leads to another 0, or to no change, with no working at all.
            from_nothing = not fillers.isdisjoint(question.follows.needs)
            if isinstance(question.answer, Number) and all(mark.result == "right" for mark in before):
                result = "right"  # only her rounding has added up
            elif not (from_nothing and (number == 0 or verdict.slip == UNCHANGED)):
                result = "followed"
        if result == "wrong" and number == 0 and not verdict.slip:
            fillers.add(id)
        hers[id] = reading.value if isinstance(reading, Typed) else reading
        marks[id] = Mark(text, result, slip if result == "slip" else None, number)
    return marks


def _read(batch: Batch, variant: int, question: Question, text: str) -> Reading | None:
    if isinstance(question.answer, Number | Count):
        return _number(question.answer, text)
    # Her sheet may have been in another language than the gradebook is.
    worded = (q for lang in ("", *LANGUAGES) for q in batch.questions(variant, lang) if q.id == question.id)
    reader = _option if isinstance(question.answer, Choice) else _options
    return next((found for each in worded if (found := reader(each, fold(text))) is not None), None)


def _number(answer: Number | Count, text: str) -> Typed | None:
    if answer.value < 0 and re.fullmatch(r"\([\d.,]+\)", text):  # an accountant's minus?
        return None
    try:
        typed = read_number(text, near=answer.value)
    except MelonError:
        return None
    if "%" in fold(text):  # practice would ask whether she meant the sign
        return None if answer.mark(text).outcome == "percent" else typed
    if isinstance(answer, Number) and answer.share and 10 <= typed.value <= 100:  # 70 can only be 70%
        return Typed(typed.value / 100, typed.unit / 100)
    return typed


def _names(question: Question) -> list[str]:
    return [fold(plain(option)) for option in question.options]


def _option(question: Question, text: str) -> int | None:
    """By its name, its letter or both; or failing those, by its first words or its number.

    A feature may come with its test, as in “Weight ≤ 3”.
    """
    names, letters = _names(question), letters_of(question).lower()
    text = text.replace("<=", "≤")
    if text in names:
        return names.index(text)
    for place, name in enumerate(names):
        letter, name = letters[place] if letters else "(?!)", " ?".join(map(re.escape, name.split()))
        if re.fullmatch(rf"\(?{letter}\W?|(\(?{letter}\W*)?[\"“]?{name}[\"”]?( ?[<>=≤≥≠∈].*)?", text):
            return place
    # A number must be the option's place as well, or she may have been counting the options.
    begun = re.compile(rf"{re.escape(text)}(?![a-z\d.])")
    found = [
        place
        for place, name in enumerate(names)
        if (text == name.split()[-1] == str(place + 1) if text.isdigit() else text[1:] and begun.match(name))
    ]
    return found[0] if len(found) == 1 else None


def _options(question: Question, text: str) -> frozenset[int] | None:
    names = _names(question)
    items = re.findall(r"[^\s,;、(){}\[\]&]+", re.sub(r"\brows?\b|\band\b|\bx_?(?=\d)|样本|和", " ", text))
    if len(items) == 1 and items[0] not in names and all(len(name) == 1 for name in names):
        items = [*items[0].replace(".", "")]  # a spreadsheet reads 1,3 as 1.3
    is_read = items and set(items) <= set(names) and len(set(items)) == len(items)
    return frozenset(map(names.index, items)) if is_read else None


def _may_be_date(text: str, typed: Typed) -> bool:
    """A spreadsheet makes 7/15 a day of this year, and 7/45 the first of July 1945, and may show a serial."""
    if typed.value.is_integer() and 10_000 < typed.value < 60_000:
        day = _DAY_ZERO + timedelta(typed.value)
        return day.year >= 2000 or day.day == 1
    return bool(_PADDED.fullmatch(text))


def _verdict(answer: Number | Count | Choice | Selection, reading: Reading, habits: Habits = ()) -> Verdict:
    if isinstance(answer, Choice | Selection):
        assert not isinstance(reading, Typed)
        return answer.mark([reading] if isinstance(reading, int) else [*reading])
    assert isinstance(reading, Typed)
    return answer.settle(reading, habits) if isinstance(answer, Number) else answer.settle(reading)


def _likeliest(
    question: Question, slip: str, questions: list[Question], read: Mapping[str, Reading | None]
) -> str | None:
    """Of the slips that give one value, that which her other answers bear out best, if any."""
    if not isinstance(question.answer, Number) or len(alike := question.answer.alike(slip)) < 2:
        return slip
    support = dict.fromkeys(alike, 0)
    for other in questions:
        answer, hers = other.answer, read.get(other.id)
        if other is not question and isinstance(answer, Number) and isinstance(hers, Typed):
            for name in support.keys() & answer.slips.keys():
                slipped = replace(answer, value=answer.slips[name], slips={})
                support[name] += 1 if slipped.settle(hers).outcome == "right" else -1
    best, second, *_ = sorted(alike, key=lambda name: -support[name])
    return best if support[best] > max(support[second], 0) else None


def _follows(question: Question, hers: Mapping[str, object], reading: Reading, habits: Habits) -> bool:
    return any(_verdict(answer, reading, habits).outcome == "right" for answer in _her_own(question, hers))


def _her_own(question: Question, hers: Mapping[str, object]) -> Iterator[Number | Count | Choice]:
    """What would be right, had her earlier answers been."""
    answer, follows = question.answer, question.follows
    if not follows or not all(need in hers for need in follows.needs):
        return
    try:
        with np.errstate(all="ignore"):
            found = follows.rule(*(hers[need] for need in follows.needs))
    except (ArithmeticError, ValueError):  # nothing follows from an intrinsic value of 0, say
        return
    for value in filter(math.isfinite, found if isinstance(found, set) else [found]):
        if isinstance(answer, Number):
            yield replace(answer, value=value, scale=max(answer.size, abs(value)))
        else:
            yield Count(int(value)) if isinstance(answer, Count) else Choice(frozenset({int(value)}))
