"""Reads a lesson file. It may come from anyone, so every part is checked, and a mistake says where it is."""

import operator
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import parse_qsl

from ...errors import MelonError
from ...family import VERSION
from ...registry import FAMILIES
from ...words import LANGUAGES
from .text import Mention, read_mention

MOST_BYTES = 200_000
MOST_PAGES = 30
# In a link, but no part of a page's scene: its presentation, and the rest of its author's work.
_PASSED_OVER = ("lang", "theme", "show", "hide", "lock", "lesson", "page", "notes", "aside", "file")

Fields = dict[str, str]
Wording = dict[str, Any]

_LESSON = {"version": int, "scene": str, "show": list, "all_columns": bool, "images": dict, "page": list}
_LESSON_WORDS = {"title": str, "summary": str}
_PAGE = {
    "scene": str,
    "show": list,
    "tried": str,
    "controls": list,
    "widget": str,
    "exercise": str,
    "answer": (str, int, float),
    "right": int,
}
_PAGE_WORDS = {
    "title": str,
    "text": str,
    "try": str,
    "question": str,
    "choices": list,
    "hint": str,
    "why": str,
}


class LessonError(MelonError):
    """Its cause is another error, and ``page`` (from 1; 0 for the top of the file) is where that lies."""

    def __init__(self, cause: MelonError, page: int) -> None:
        super().__init__(cause.code)
        self.notice, self.page = cause.notice, page


@contextmanager
def on_page(number: int) -> Iterator[None]:
    try:
        yield
    except LessonError:
        raise
    except MelonError as error:
        raise LessonError(error, number) from None


@dataclass(frozen=True)
class Worded:
    wordings: dict[str, Wording]

    def words(self, lang: str) -> Wording:
        """In that language, or else in the one that the author wrote."""
        return self.wordings.get(lang) or next(iter(self.wordings.values()))


@dataclass(frozen=True)
class Page(Worded):
    scene: Fields
    tried: Fields  # laid over the scene, they do what the reader is asked to try
    show: list[str]  # the only parts of the lab to show; none for all
    controls: list[str]
    widget: str | None
    exercise: str | None
    answer: Mention | float | None  # of a question that asks for a number
    right: int | None  # of a question with choices, from 0
    version: int = 1  # the lesson's, as are the images
    images: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Lesson(Worded):
    pages: list[Page]


def link_fields(link: str) -> Fields:
    """The fields of a link, or of the part after its "#"."""
    fields = parse_qsl(link.strip().rpartition("#")[2], keep_blank_values=True)
    return {name.strip(): text.strip() for name, text in fields}


def read_scene(link: str) -> Fields:
    return {name: text for name, text in link_fields(link).items() if name not in _PASSED_OVER}


def parts_shown(*tables: dict[str, Any]) -> list[str]:
    """What the first of these tables to speak of it shows, by its ``show`` or by that of its scene."""
    for table in tables:
        if "show" in table:
            return list(dict.fromkeys(table["show"]))
        if (names := link_fields(table.get("scene", "")).get("show")) is not None:
            return list(dict.fromkeys(names.replace(",", " ").split()))
    return []


def read_toml(content: bytes) -> dict[str, Any]:
    if len(content) > MOST_BYTES:
        raise MelonError("lesson_size", limit=MOST_BYTES // 1000)
    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise MelonError("lesson_toml", cause=str(error)[:200]) from None


def lesson_in(
    table: dict[str, Any],
    scene_of: Callable[[str], Fields] = read_scene,
    laid_over: Callable[[Fields, Fields], Fields] = operator.or_,
) -> Lesson:
    """The two functions are for a caller that knows more of scenes than their fields."""
    wordings = _wordings(table, _LESSON, _LESSON_WORDS, ["title"])
    if not 1 <= len(table.get("page", [])) <= MOST_PAGES:
        raise MelonError("lesson_pages", limit=MOST_PAGES)
    # Its text relies on the defaults of its day. Lessons of version 1 did not say so.
    version = table.get("version", 1)
    if version > VERSION:
        raise MelonError("scene_version", found=version, known=VERSION)
    dated = {"version": str(version)}
    images = table.get("images", {})
    _check_keys(images, dict.fromkeys(images, str))
    shared, pages = dated | scene_of(table.get("scene", "")), []
    for number, page in enumerate(table["page"], 1):
        with on_page(number):
            read = _page(page, scene_of)
            scene = dated | read.scene if "data" in read.scene else laid_over(shared, read.scene)
            show = parts_shown(page, table)
            pages.append(replace(read, scene=scene, show=show, version=version, images=images))
    return Lesson(wordings, pages)


def _page(table: Any, scene_of: Callable[[str], Fields]) -> Page:
    if not isinstance(table, dict):
        raise MelonError("lesson_pages", limit=MOST_PAGES)
    wordings = _wordings(table, _PAGE, _PAGE_WORDS, ["title", "text"])
    answer, right = table.get("answer"), table.get("right")
    widgets = [widget for family in FAMILIES.values() for widget in family.widgets]
    if table.get("widget") not in (None, *widgets):
        raise MelonError("lesson_key", key=table["widget"][:60], allowed=", ".join(widgets))
    for wording in wordings.values():
        _check_question(wording, answer, right)
    return Page(
        wordings,
        scene=scene_of(table.get("scene", "")),
        tried=scene_of(table.get("tried", "")),
        show=[],
        controls=table.get("controls", []),
        widget=table.get("widget"),
        exercise=table.get("exercise"),
        answer=read_mention(answer) if isinstance(answer, str) else answer,
        right=None if right is None else right - 1,
    )


def _check_question(wording: Wording, answer: object, right: int | None) -> None:
    choices = wording.get("choices", [])
    if "question" not in wording:
        sound = answer is None and right is None and not choices
    elif choices:
        sound = answer is None and right is not None and 1 <= right <= len(choices)
    else:
        sound = answer is not None and right is None
    if not sound:
        raise MelonError("lesson_question")


def _wordings(
    table: dict[str, Any], parts: Mapping[str, Any], words: Mapping[str, Any], needed: list[str]
) -> dict[str, Wording]:
    """The words are in a table for each language or, if there is only one, beside the other parts."""
    translated = {lang: table[lang] for lang in LANGUAGES if lang in table}
    _check_keys(table, {**parts, **(dict.fromkeys(LANGUAGES, dict) if translated else words)})
    wordings = translated or {"": {key: table[key] for key in words if key in table}}
    for wording in wordings.values():
        _check_keys(wording, words)
        if missing := [key for key in needed if not wording.get(key)]:
            raise MelonError("lesson_missing", key=missing[0])
    return wordings


def _check_keys(table: dict[str, Any], kinds: Mapping[str, Any]) -> None:
    for key, value in table.items():
        if key not in kinds:
            raise MelonError("lesson_key", key=key[:60], allowed=", ".join(kinds))
        listed = value if isinstance(value, list) and key != "page" else []
        is_kind = isinstance(value, kinds[key]) and isinstance(value, bool) == (kinds[key] is bool)
        is_finite = not isinstance(value, int | float) or abs(value) < 1e308
        if not (is_kind and is_finite and all(isinstance(item, str) for item in listed)):
            raise MelonError("lesson_value", key=key)
