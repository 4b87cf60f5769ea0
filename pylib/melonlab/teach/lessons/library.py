"""The lessons that come with MelonLab, and the index of the books.

A lesson is ``<family>/<place>-<name>.toml``. Anyone else's goes by its own text, packed, in place of a name,
so it travels in a link as the built-in ones do.
"""

import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from ...data.packing import expand
from ...errors import MelonError
from ...words import LANGUAGES
from .files import MOST_BYTES, Fields, Lesson, Page, Worded, read_lesson, read_scene

FOLDER = Path(__file__).parent
COURSES = ("tree", "neural", "svm", "closing")
FILES = {
    path.stem.partition("-")[2]: path
    for course in COURSES
    for path in sorted((FOLDER / course).glob("*.toml"))
}
LONGEST_NAME = 40


@dataclass(frozen=True)
class BookEntry(Worded):
    """A table, example or figure. Its words are a ``label``, a ``title`` and perhaps a ``note``."""

    book: str
    scene: Fields


@lru_cache(maxsize=2 * len(FILES))
def find_lesson(name: str) -> Lesson:
    if name in FILES:
        return read_lesson(FILES[name].read_bytes())
    if len(name) <= LONGEST_NAME:
        raise MelonError("lesson_unknown", name=name, names=", ".join(FILES))
    return read_lesson(expand(name, MOST_BYTES))


def find_page(name: str, number: int) -> Page:
    """Pages count from 1, as the reader sees them."""
    pages = find_lesson(name).pages
    if not 1 <= number <= len(pages):
        raise MelonError("lesson_no_page", pages=len(pages))
    return pages[number - 1]


@cache
def book_entries() -> list[BookEntry]:
    books = tomllib.loads((FOLDER / "books.toml").read_text("utf-8"))
    return [
        BookEntry(
            {lang: entry[lang] for lang in LANGUAGES if lang in entry}, book, read_scene(entry["scene"])
        )
        for book, entries in books.items()
        for entry in entries
    ]
