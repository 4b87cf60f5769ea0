"""Lessons: the list, a page written with the live model's numbers, and the marking of its question."""

import json
from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from ...data.packing import unpack_table
from ...errors import MelonError, Notice
from ...teach.lessons.files import MOST_BYTES, LessonError, Page
from ...teach.lessons.images import carried
from ...teach.lessons.library import COURSES, FILES, FOLDER, find_lesson, find_page
from ...teach.lessons.markdown import Passage, Phrase
from ...teach.lessons.prose import mentions_on, prose_of
from ...teach.lessons.text import Measure, Mention, Share
from ...teach.marking import Choice, Count, Number, Outcome
from ..lesson_files import packed_file
from ..quantities import measure_of
from ..quantities.carried import measure_from, packed_values
from ..session import Session

Rich = Sequence[Phrase]


class LessonEntry(TypedDict):
    name: str
    course: str
    title: str
    summary: str
    pages: int


class LessonQuestion(TypedDict):
    text: Rich
    choices: list[Rich]  # none if it asks for a number
    hint: Rich
    why: Rich
    right: int | None
    answer: Rich  # the number, written out


class LessonPage(TypedDict):
    lesson: str
    topic: str  # what results call it: a built-in lesson's name, or another's title
    number: int
    pages: int
    following: str | None  # the next lesson
    lesson_title: str
    title: Rich
    blocks: Sequence[Passage]
    widget: str | None
    exercise: str | None
    task: Rich
    controls: list[str]
    show: list[str]  # the only parts of the lab to show, the picture first; none for all
    tried: dict[str, str]
    question: LessonQuestion | None
    elsewhere: bool  # the reader has turned to other data
    missing: list[str]  # the quantities that the scene does not have


class LessonFile(TypedDict):
    """Either what to use in place of a lesson's name, or the file's first mistake and its page."""

    lesson: str | None
    mistake: Notice | None
    page: int
    shows: list[list[str]]  # the parts that each page names, which only the page can check


def contents(session: Session, lang: str) -> list[LessonEntry]:
    return [
        {
            "name": name,
            "course": next(course for course, folder in COURSES.items() if folder == path.parent),
            "title": find_lesson(name).words(lang)["title"],
            "summary": find_lesson(name).words(lang).get("summary", ""),
            "pages": len(find_lesson(name).pages),
        }
        for name, path in FILES.items()
    ]


def measured(session: Session, lesson: str, number: int, lang: str) -> str:
    return packed_values(measure_of(session), mentions_on(find_page(lesson, number), lang))


def page(session: Session, lesson: str, number: int, lang: str, measured: str | None = None) -> LessonPage:
    """Its numbers are the session's, unless a sandbox has ``measured`` them."""
    shown, whole = find_page(lesson, number), find_lesson(lesson)
    words, data = shown.words(lang), session.scene["data"]
    measure = measure_of(session) if measured is None else measure_from(measured)
    prose = prose_of(shown, measure, session.writer(lang))
    spans = prose.phrases
    question: LessonQuestion = {
        "text": spans(words.get("question", "")),
        "choices": list(map(spans, words.get("choices", []))),
        "hint": spans(words.get("hint", "")),
        "why": spans(words.get("why", "")),
        "right": shown.right,
        "answer": spans("" if shown.answer is None else _as_text(shown.answer)),
    }
    return {
        "lesson": lesson,
        "topic": lesson if lesson in FILES else whole.words(lang)["title"],
        "number": number,
        "pages": len(whole.pages),
        "following": dict(zip(FILES, list(FILES)[1:], strict=False)).get(lesson),
        "lesson_title": whole.words(lang)["title"],
        "title": spans(words["title"]),
        "blocks": prose.passages(words["text"]),
        "widget": shown.widget,
        "exercise": shown.exercise,
        "task": spans(words.get("try", "")),
        "controls": shown.controls,
        "show": shown.show,
        "tried": shown.tried,
        "question": question if "question" in words else None,
        "elsewhere": shown.scene.get("data", data) != data,
        "missing": [str(mention) for mention in mentions_on(shown, lang) if measure(mention) is None],
    }


def _as_text(answer: Mention | float) -> str:
    return "{{" + str(answer) + "}}" if isinstance(answer, Mention) else str(answer)


def mark(session: Session, lesson: str, number: int, answer: str | int) -> Outcome:
    """``answer`` is what was typed, or the place of a choice."""
    asked = find_page(lesson, number)
    if isinstance(answer, int):
        return Choice(frozenset({asked.right or 0})).mark([answer]).outcome
    return _number(asked, measure_of(session)).mark(answer).outcome


def _number(asked: Page, measure: Measure) -> Number | Count:
    value = measure(asked.answer) if isinstance(asked.answer, Mention) else asked.answer
    if value is None or isinstance(value, str) or not np.isfinite(value):
        raise MelonError("lesson_no_answer")
    if isinstance(value, int):
        return Count(value)
    # Working to two places loses about as much of a large number as of 1, and far less than 1% of it.
    scale = max(min(abs(value), 1), abs(value) / 10)
    typed_share = not isinstance(asked.answer, Mention) and 0 < value < 1
    return Number(value, scale=scale, share=isinstance(value, Share) or typed_share)


def open_file(session: Session, content: bytes) -> LessonFile:
    try:
        lesson = packed_file(content)
    except LessonError as error:
        return {"lesson": None, "mistake": error.notice, "page": error.page, "shows": []}
    return {
        "lesson": lesson,
        "mistake": None,
        "page": 0,
        "shows": [p.show for p in find_lesson(lesson).pages],
    }


def image_line(session: Session, name: str, content: bytes) -> str:
    """The line that carries an image file, for a lesson's ``[images]``."""
    line = f'{json.dumps("-".join(name.split()), ensure_ascii=False)} = "{carried(content, name)}"'
    if len(line) > MOST_BYTES:
        raise MelonError("lesson_image_size", limit=MOST_BYTES * 3 // 4000)
    return line


def holds_table(session: Session, lesson: str) -> list[str]:
    """The columns of every table that goes wherever the lesson goes, whichever page is open."""
    scenes = (scene for each in find_lesson(lesson).pages for scene in (each.scene, each.tried))
    tables = dict.fromkeys(scene["table"] for scene in scenes if "table" in scene)
    return list(dict.fromkeys(name for packed in tables for name in unpack_table(packed).names))


def example(session: Session) -> str:
    return (FOLDER / "example.toml").read_text("utf-8")
