"""The lessons that come with MelonLab, and the index of the books.

A lesson is ``<place>-<name>.toml`` in its course's folder. Anyone else's goes by its own content, packed, in
place of a name, so it travels in a link as the built-in ones do. The content is JSON, with each table once;
links of version 1 hold the file's TOML.
"""

import json
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from ...data.packing import expand, squeeze
from ...errors import MelonError
from ...registry import FAMILIES
from ...words import LANGUAGES
from .files import (
    MOST_BYTES,
    MOST_PAGES,
    Fields,
    Lesson,
    Page,
    Worded,
    lesson_in,
    parts_shown,
    read_scene,
    read_toml,
)

FOLDER = Path(__file__).parent
COURSES = {name: family.folder / "teach/lessons" for name, family in FAMILIES.items()}
COURSES["closing"] = FOLDER / "closing"
FILES = {
    path.stem.partition("-")[2]: path for folder in COURSES.values() for path in sorted(folder.glob("*.toml"))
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
        return lesson_in(read_toml(FILES[name].read_bytes()))
    if len(name) <= LONGEST_NAME:
        raise MelonError("lesson_unknown", name=name, names=", ".join(FILES))
    content = expand(name, MOST_BYTES * MOST_PAGES)  # each page has the lesson's scene within its own
    return _unpacked(content) if content.startswith(b"{") else lesson_in(read_toml(content))


def pack_lesson(document: dict[str, Any], scenes: list[list[Fields]]) -> str:
    """``scenes`` has each page's whole scene and what it tries, which take the place of the document's."""
    tables: dict[str, int] = {}

    def link(fields: Fields) -> str:
        place = {"table": tables.setdefault(fields["table"], len(tables))} if "table" in fields else {}
        return urlencode(fields | place)

    pages = [
        page | {"scene": link(scene), "tried": link(tried), "show": parts_shown(page, document)}
        for page, (scene, tried) in zip(document["page"], scenes, strict=True)
    ]
    packed = {"lesson": document | {"scene": "", "page": pages}, "tables": list(tables)}
    return squeeze(json.dumps(packed, ensure_ascii=False, separators=(",", ":")).encode())


def _unpacked(content: bytes) -> Lesson:
    def scene_of(link: str) -> Fields:
        scene = read_scene(link)
        return scene | {"table": str(packed["tables"][int(scene["table"])])} if "table" in scene else scene

    try:
        packed = json.loads(content)
        return lesson_in(packed["lesson"], scene_of)
    except MelonError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise MelonError("damaged_packing") from None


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
