"""The table on screen, as one that worksheets are drawn from."""

from ..errors import MelonError
from ..teach.worksheets.own_table import OwnTable
from .memo import Memo
from .session import Session

LAST_TABLE = Memo[OwnTable]()


def on_screen(session: Session) -> OwnTable:
    experiment = session.experiment
    return LAST_TABLE.get(session, experiment) or LAST_TABLE.keep(
        session, OwnTable.of(experiment), experiment
    )


def own_table(session: Session, digest: str) -> OwnTable | None:
    """An order names its table by its digest, so that no key or mark is ever made from another."""
    if digest and str(on_screen(session).digest) != digest:
        raise MelonError("other_table")
    return on_screen(session) if digest else None
