"""The table on screen, as one that worksheets are drawn from."""

from ..errors import MelonError
from ..teach.worksheets import table_topics
from ..teach.worksheets.own_table import OwnTable
from .memo import Memo
from .parts import NotedTable
from .session import Session

LAST_TABLE = Memo[OwnTable]()


def on_screen(session: Session) -> OwnTable:
    experiment = session.experiment
    return LAST_TABLE.get(session, experiment) or LAST_TABLE.keep(
        session, OwnTable.of(experiment), experiment
    )


def own_table(session: Session, model: str, noted: NotedTable | None) -> OwnTable | None:
    """An order knows its table by its digest, so that no key or mark is ever made from another."""
    if not noted or model not in table_topics():
        return None
    if str(on_screen(session).digest) != noted["digest"]:
        raise MelonError("other_table", name=noted["name"], target=noted["target"])
    return on_screen(session)
