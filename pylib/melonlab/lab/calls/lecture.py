"""A step as a lecturer shows it: the working, and a picture that does not give its answer away."""

from dataclasses import replace
from math import inf
from typing import TypedDict

from ..ids import Ids
from ..session import Session
from .scene import Frame, Worked, worked


class Slide(TypedDict):
    ids: Ids
    step: int
    focus: str  # the tag of what was chosen when it was written
    worked: Worked
    unanswered: Frame | None  # what to draw until the answer is told; None for the fit's result


def slide(session: Session, lang: str, concludes: bool) -> Slide:
    """With ``concludes``, the end of the fit stands as a result in place of its last step."""
    at_result = concludes and session.at_result
    return {
        "ids": session.resolved.ids,
        "step": session.moment.step,
        "focus": session.moment.view["focus"],
        "worked": worked(session, lang, step_shown=not at_result),
        "unanswered": None if at_result else _unanswered(session),
    }


def _unanswered(session: Session) -> Frame:
    run, moment = session.run, session.moment
    before = replace(moment, step=run.go(moment.step - 1, inf))
    return {
        "timeline": run.timeline(before.step),
        "picture": run.picture_asking(before, moment.step),
        "notices": run.notices(before.step),
        "outcome": None,
        "keeps_step": False,
    }
