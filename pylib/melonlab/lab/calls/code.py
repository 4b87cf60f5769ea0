"""Running a student's code, and fitting with it. The page makes these calls only to a sandbox."""

from ..running import Fault, fault_of, run_text
from ..scenes import Draft, resolve
from ..session import Session
from .scene import Advance, advance


def run(session: Session, text: str) -> Fault | None:
    """If it ends well, its globals become the session's ``namespace``."""
    session.namespace = None
    try:
        session.namespace = run_text(text)
    except BaseException as error:
        return fault_of(error)
    return None


def follow(session: Session, draft: Draft, halted: bool = False) -> Advance:
    """Turn to a scene that the shared Python has accepted. Its table comes only the first time."""
    before = session.before
    run = before and session.run
    session.turn_to(resolve(draft, session.table, before))
    if "table" in draft:
        session.table = session.resolved.own_table
    return advance(session, halted and session.run is run)
