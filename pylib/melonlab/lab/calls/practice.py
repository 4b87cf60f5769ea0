"""Practice: the step after the one on show, as questions."""

from dataclasses import replace
from typing import Literal, TypedDict

from ...errors import MelonError
from ...teach.marking import Count, Number, Outcome, Selection
from ...teach.questions import Practice, Question
from ...worked.document import Block, Rich
from ..memo import Memo
from ..session import Session

LEAST_DIGITS = 4  # of the givens, whose own rounding must not spoil an answer
LAST_ASKED = Memo[Practice]()  # scoring a large node again for every answer would be slow


class Asked(TypedDict):
    name: str
    kind: Literal["number", "one", "several"]
    givens: list[Block]
    prompt: Rich
    symbol: str
    options: list[Rich]
    hint: Rich
    working: list[Block]


class Exercise(TypedDict):
    shown: int  # the step on show
    target: int | None  # the step that the questions lead to; None at the end of the fit
    first: int  # the step to show in order to practise from the beginning
    questions: list[Asked]
    can_choose: bool
    can_skip: bool


class Marked(TypedDict):
    outcome: Outcome
    slip: str | None


def exercise(session: Session, lang: str, skip: bool = False) -> Exercise:
    practice = _practice(session, lang, skip)
    return {
        "shown": session.moment.step,
        "target": practice.target,
        "first": session.resolved.family.first_step,
        "questions": list(map(_asked, practice.questions)),
        "can_choose": practice.can_choose,
        "can_skip": practice.can_skip,
    }


def mark(session: Session, lang: str, skip: bool, index: int, typed: str, chosen: list[int]) -> Marked:
    questions = _practice(session, lang, skip).questions
    if not 0 <= index < len(questions):
        raise MelonError("no_such_question")
    answer = questions[index].answer
    outcome, slip = answer.mark(typed) if isinstance(answer, Number | Count) else answer.mark(chosen)
    return {"outcome": outcome, "slip": slip}


def _asked(question: Question) -> Asked:
    several = isinstance(question.answer, Selection)
    return {
        "name": question.name,
        "kind": "several" if several else "one" if question.options else "number",
        "givens": question.givens,
        "prompt": question.prompt,
        "symbol": question.symbol,
        "options": question.options,
        "hint": question.hint,
        "working": question.working,
    }


def _practice(session: Session, lang: str, skip: bool) -> Practice:
    run, moment, family = session.run, session.moment, session.resolved.family
    timeline, writer = run.timeline(moment.step), session.writer(lang)
    ended = session.scene["step"] is None or (moment.step >= timeline["last"] and not timeline["endless"])
    if ended or not family.practice:
        return Practice(None, [])
    asked = run, moment.step, moment.view, lang, skip
    if known := LAST_ASKED.get(session, asked):
        return known
    writer = replace(writer, digits=max(writer.digits, LEAST_DIGITS))
    return LAST_ASKED.keep(session, family.load(family.practice)(run, moment, writer, skip), asked)
