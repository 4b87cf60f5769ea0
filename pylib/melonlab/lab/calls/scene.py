"""Opening a scene, fitting it, and looking at any moment of it."""

from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter
from typing import Any, TypedDict

from ...data.limits import HOMEWORK_ROWS
from ...errors import MelonError, Notice
from ...pausing import quietly
from ...registry import MODELS, FamilyName, family_of
from ...worked.document import Document
from ..changes import Change, changed, with_model_laid_over
from ..describe import Control, DataFacts, controls, data_facts
from ..detours import bring_along, mark_as_lent
from ..ids import Ids
from ..links import Fields, read_fields, with_lessons_table
from ..memo import Memo
from ..result import write_result
from ..run import Timeline
from ..scenes import STEP, Draft, Scene, resolve
from ..session import Scores, Session, Summary

FIRST_SLICE = 0.05  # long enough that a small fit never shows half done
PATIENT_SLICES = 10  # of scoring, before a result is shown without its scores
DESCRIBED = Memo[bool]()  # the data that the page already has


class Frame(TypedDict):
    timeline: Timeline
    picture: Any  # the family's own
    notices: list[Notice]
    outcome: Notice | None  # what was learnt, if this is the end of the fit and no step was asked for
    keeps_step: bool  # the last step's working belongs beside the result


class Advance(TypedDict):
    frame: Frame | None
    progress: float
    done: bool
    halted: bool
    failure: Notice | None  # the scene is valid, but its model cannot be fitted


class Setup(TypedDict):
    scene: Scene  # with its table only if that came from a lesson
    ids: Ids
    lost: list[Notice]  # the choices that a change could not keep
    family: FamilyName
    models: dict[str, FamilyName]
    products: list[str]  # the family's own forms of export
    printed_step: int | None  # of the figures in a printed solution; None is the last
    several_targets: bool  # its models can predict several numbers at once
    has_images: bool  # the rows are images
    controls: list[Control]
    data: DataFacts | None  # None if it has not changed
    first: Advance


class Worked(TypedDict):
    step: Document
    focus: Document | None


class Result(TypedDict):
    fit: str  # its id
    document: Document


def open(
    session: Session,
    draft: Draft,
    same_table: bool = False,
    unfitted: bool = False,
    detour_from: Fields | None = None,
) -> Setup:
    """With ``same_table`` the draft is on the table on show, which saves sending that again.

    The scene stays ``unfitted`` while a sandbox does the fitting, with the user's own code. A detour keeps
    her own work; it comes from that page of a lesson, or with no fields from outside any.
    """
    table = session.resolved.own_table if same_table else session.table
    whole = read_fields(with_model_laid_over(draft))
    resolved = resolve(whole if same_table else with_lessons_table(whole), table, session.before)
    if detour_from is not None and session.before:
        bring_along(session.before, detour_from, resolved)
    if draft.get("typed", {}).get("lesson"):
        mark_as_lent(resolved)
    setup = _setup(session.turn_to(resolved), [], False, unfitted)
    # The page holds these, and they would only be sent back with every change.
    setup["scene"] = resolved.scene.copy()
    resolved.scene.pop("table", None)
    resolved.scene.pop("notes", None)
    if "table" in draft:
        setup["scene"].pop("table", None)
    return setup


def change(session: Session, change: Change, halted: bool = False, unfitted: bool = False) -> Setup:
    """A fit that is ``halted`` stays so, unless the change calls for another."""
    run, before = session.run, vars(session).copy()
    resolved, lost = changed(session.resolved, change)
    session.turn_to(resolved)
    try:
        return _setup(session, lost, halted and session.run is run, unfitted)
    except BaseException:
        # The page takes it that nothing has changed, and may ask again once it has another pack.
        vars(session).update(before)
        raise


def played_to(session: Session, step: int) -> None:
    """A sandbox has played the timeline to this step."""
    session.scene["step"] = STEP.check(step)


def _setup(session: Session, lost: list[Notice], halted: bool, unfitted: bool) -> Setup:
    unstarted: Advance = {"frame": None, "progress": 0.0, "done": False, "halted": halted, "failure": None}
    shown, family = (session.experiment, session.plane), session.resolved.family
    setup: Setup = {
        "scene": session.scene,
        "ids": session.resolved.ids,
        "lost": lost,
        "family": family.name,
        "models": {name: family_of(name).name for name in MODELS},
        "products": list(family.products),
        "printed_step": family.printed_step,
        "several_targets": family.several_targets,
        "has_images": session.resolved.pixels is not None,
        "controls": controls(session.resolved),
        "data": None if DESCRIBED.get(session, shown) else data_facts(*shown),
        "first": unstarted if unfitted else advance(session, halted),
    }
    DESCRIBED.keep(session, True, shown)
    return setup


def advance(session: Session, halted: bool = False) -> Advance:
    try:
        done = session.advance(FIRST_SLICE, halted)
    except MelonError as error:
        return {"frame": None, "progress": 0.0, "done": True, "halted": False, "failure": error.notice}
    # Drawing a large fit is slow, so frames along the way get at most a fifth of the time.
    due = done or halted or perf_counter() >= session.next_frame
    started = perf_counter()
    frame = _frame(session) if due and session.step is not None else None
    if frame:
        session.next_frame = perf_counter() + 4 * (perf_counter() - started)
    return {
        "frame": frame,
        "progress": session.progress,
        "done": done,
        "halted": halted and not done,
        "failure": None,
    }


def play(session: Session, steps: int, seconds: float) -> Frame:
    session.play(steps, seconds)
    return _frame(session)


def _frame(session: Session, step: int | None = None) -> Frame:
    run, moment = session.run, session.moment if step is None else replace(session.moment, step=step)
    given = session.resolved.given
    about_given = given.notices(session.resolved.shows_imported, session.experiment) if given else []
    return {
        "timeline": run.timeline(moment.step),
        "picture": run.picture(moment),
        "notices": [*about_given, *run.notices(moment.step)],
        "outcome": run.outcome(moment.step) if step is None and session.at_result else None,
        "keeps_step": len(session.experiment.table) <= HOMEWORK_ROWS and run.ends_in_answer,
    }


def worked(session: Session, lang: str, step_shown: bool = True) -> Worked:
    moment, writer = replace(session.moment, step_shown=step_shown), session.writer(lang)
    focus = session.run.worked_focus(moment, writer) if moment.view["focus"] else None
    return {"step": session.run.worked(moment, writer), "focus": focus}


def result(session: Session, lang: str) -> Iterator[Result | None]:
    """If scoring takes a while, what was learnt comes ahead of it. Nothing comes but at the fit's end."""
    run, fit, writer = session.run, session.resolved.ids["fit"], session.writer(lang)
    if session.at_result:
        for slices, _ in enumerate(session.predicting()):
            ahead = slices == PATIENT_SLICES and session.run is run and session.at_result
            yield {"fit": fit, "document": write_result(session, writer, scored=False)} if ahead else None
    if session.run is run and session.at_result:
        yield {"fit": fit, "document": write_result(session, writer)}


def frame_at(session: Session, step: int | None) -> Frame:
    """Another moment of the fit (None: its last), while the lab stays where it is."""
    return _frame(session, session.run.go((session.run.last or 0) if step is None else step, FIRST_SLICE))


def scores(session: Session) -> Iterator[Scores | None]:
    yield from quietly(session.predicting())
    yield session.scores()


def summary(session: Session) -> Summary:
    return session.summary()
