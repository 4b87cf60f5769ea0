"""Running a student's code, and fitting with it. The page makes these calls only to a sandbox."""

from ..own import SCRATCH
from ..pages import run_page
from ..running import Fault, fault_of
from ..scenes import Draft, resolve
from ..session import Session
from .scene import Advance, advance


def run(session: Session, text: str, page: str = "") -> Fault | None:
    """If it ends well, its globals become the session's ``namespace``."""
    try:
        if page == SCRATCH:  # it runs beside whatever is in force
            run_page(session, text, page)
        else:
            session.namespace = {}
            session.namespace = run_page(session, text, page)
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
