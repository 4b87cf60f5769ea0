"""The index of the books' tables, examples and figures, and their notes on the scene on show."""

from typing import TypedDict

from ...teach.lessons.library import BookEntry, book_entries
from ...teach.lessons.text import write_blocks
from ...worked.document import Formula, Paragraph
from ..links import read_fields
from ..quantities import measure_of
from ..scenes import Resolved, resolve
from ..session import Session


class IndexEntry(TypedDict):
    book: str
    label: str
    title: str
    scene: dict[str, str]


class BookNote(TypedDict):
    label: str
    blocks: list[Paragraph | Formula]


def index(session: Session, lang: str) -> list[IndexEntry]:
    return [
        {"book": e.book, "label": e.words(lang)["label"], "title": e.words(lang)["title"], "scene": e.scene}
        for e in book_entries()
    ]


def notes(session: Session, lang: str) -> list[BookNote]:
    """However the reader came to a book's fit, its notes are shown. Any change to the fit puts them away."""
    measure, writer = measure_of(session), session.writer(lang)
    wordings = (entry.words(lang) for entry in book_entries() if _is_on_show(entry, session.resolved))
    return [
        {"label": words["label"], "blocks": write_blocks(words["note"], measure, writer)}
        for words in wordings
        if "note" in words
    ]


def _is_on_show(entry: BookEntry, shown: Resolved) -> bool:
    if (entry.scene["data"], entry.scene["model"]) != (shown.scene["data"], shown.scene["model"]):
        return False
    return resolve(read_fields({"typed": entry.scene}), previous=shown).ids["fit"] == shown.ids["fit"]
