"""What the SVM's tabs ask for beyond a frame."""

from collections.abc import Iterator

from ...errors import MelonError
from ...lab.memo import Memo
from ...lab.session import Session
from ...pausing import reporting
from ...worked.document import Document, without_pseudocode
from .run import SvmRun
from .run.gram import SvmGram, gram_of
from .run.lift import SvmLift, lifting
from .run.own_line import contest_at
from .run.tuning import SvmMap, mapping
from .worked.contest import write_contest
from .worked.facts import SvmSteps, problem_facts


def problem(session: Session, lang: str) -> Document:
    facts = problem_facts(_shown(session))
    return without_pseudocode(_run(session).steps.write(facts, session.writer(lang)))


def own_line(session: Session, lang: str) -> Document | None:
    contest = contest_at(_shown(session), session.moment)
    scaled = _run(session).steps.units is not None
    return write_contest(contest, scaled, session.writer(lang)) if contest else None


def gram(session: Session) -> SvmGram:
    return gram_of(_shown(session))


def lift(session: Session) -> Iterator[SvmLift | None]:
    svm, plane = _shown(session), session.plane
    if plane and not (plane.flat or plane.banded) and session.experiment.task == "classification":
        yield (yield from reporting(lifting(svm, plane, session.view["lift"]), lambda _: None))


LAST_MAP = Memo[SvmMap]()


def tune(session: Session) -> Iterator[SvmMap]:
    """The map does not depend on C or γ, so the last one is kept for as long as nothing else changes."""
    estimator = session.resolved.estimator()
    if session.scene["model"] != "svm" or not len(session.experiment.train):
        raise MelonError("no_model_yet")
    subject = session.experiment, estimator.get_params() | {"C": None, "gamma": None}
    if (found := LAST_MAP.get(session, subject)) is None:
        for found in mapping(session.experiment, estimator):
            yield found
    assert found is not None
    yield LAST_MAP.keep(session, found, subject)


def _shown(session: Session) -> SvmSteps:
    return _run(session).shown(session.moment.view)


def _run(session: Session) -> SvmRun:
    if not isinstance(session.run, SvmRun):  # the scene has moved on since the page asked
        raise MelonError("no_model_yet")
    return session.run
