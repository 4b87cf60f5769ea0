"""Opening a scene, fitting it, and looking at any moment of it."""

from collections.abc import Iterator
from time import perf_counter
from typing import Any, TypedDict

from ...data.packing import unpack_table
from ...errors import MelonError, Notice
from ...evaluate.models import MODELS, Family
from ...worked.document import Document
from ..describe import Control, DataFacts, controls, data_facts
from ..links import read_fields
from ..runs import Timeline
from ..scenes import Draft, Scene
from ..session import Scores, Session, Summary
from ..switching import Switch, switched

FIRST_SLICE = 0.05  # long enough that a small fit never shows half done


class Frame(TypedDict):
    timeline: Timeline
    picture: Any  # the family's own
    notices: list[Notice]


class Advance(TypedDict):
    frame: Frame | None
    progress: float
    done: bool
    failure: Notice | None  # the scene is valid, but its model cannot be fitted


class Setup(TypedDict):
    scene: Scene
    family: Family
    models: dict[str, Family]
    controls: list[Control]
    data: DataFacts | None  # None if it has not changed
    first: Advance


class Worked(TypedDict):
    step: Document
    focus: Document | None


def use_table(session: Session, packed: str | None) -> None:
    """Hand over the user's table once, so that scenes need not carry it each time."""
    session.table = None if packed is None else unpack_table(packed)


def open(session: Session, draft: Draft) -> Setup:
    session.open(read_fields(draft))
    shown = session.experiment, session.plane
    setup: Setup = {
        "scene": session.scene,
        "family": MODELS[session.scene["model"]].family,
        "models": {name: model.family for name, model in MODELS.items()},
        "controls": controls(session.resolved),
        "data": None if session.kept.get("shown") == shown else data_facts(*shown),
        "first": advance(session),
    }
    session.kept["shown"] = shown
    return setup


def switch(session: Session, what: Switch, value: str) -> Scene:
    return switched(session.resolved, what, value, session.table)


def advance(session: Session) -> Advance:
    try:
        done = session.advance(FIRST_SLICE)
    except MelonError as error:
        return {"frame": None, "progress": 0.0, "done": True, "failure": error.notice}
    # Drawing a large fit is slow, so frames along the way get at most a fifth of the time.
    due = done or perf_counter() >= session.kept.get("next_frame", 0.0)
    started = perf_counter()
    frame = _frame(session) if due and session.step is not None else None
    if frame:
        session.kept["next_frame"] = perf_counter() + 4 * (perf_counter() - started)
    return {"frame": frame, "progress": session.progress, "done": done, "failure": None}


def play(session: Session, steps: int, seconds: float) -> Frame:
    session.play(steps, seconds)
    return _frame(session)


def _frame(session: Session) -> Frame:
    run, moment = session.run, session.moment
    return {
        "timeline": run.timeline(moment.step),
        "picture": run.picture(moment),
        "notices": run.notices(moment.step),
    }


def worked(session: Session, lang: str) -> Worked:
    moment, writer = session.moment, session.writer(lang)
    focus = session.run.worked_focus(moment, writer) if moment.view["focus"] else None
    return {"step": session.run.worked(moment, writer), "focus": focus}


def scores(session: Session) -> Iterator[Scores | None]:
    for _ in session.predicting():
        yield None
    yield session.scores()


def summary(session: Session) -> Summary:
    return session.summary()
