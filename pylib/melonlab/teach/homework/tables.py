"""The spreadsheets of a homework: the blank answer sheet, the answers, and the gradebook."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from ...data.inert import inert
from ...errors import Notice
from ...pausing import Work
from ...words import catalogue, one_line, say
from ..marking import Number
from ..worksheets import Part
from ..worksheets.answers import answer_text, number_text, plain
from .answers import EARNS, WAITS
from .batch import Batch
from .entry import Entry
from .gradebook import Gradebook
from .handout import Pupil, highest_variant


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """To be stored as UTF-8. Excel needs a byte order mark for anything but ASCII."""
    text = io.StringIO()
    csv.writer(text).writerows([inert(one_line(str(cell))) for cell in row] for row in rows)
    return ("" if text.getvalue().isascii() else "\ufeff") + text.getvalue()


def answer_sheet(batch: Batch, part: Part, pupils: Sequence[Pupil]) -> Work[str]:
    """Blank, with a row for each student; or as the key, with a row for each variant and question."""
    if part != "sheet":
        return (yield from _key(batch, highest_variant(pupils)))
    columns: list[Literal["student", "name", "variant"]] = ["student", "name", "variant"]
    if not any(pupil["name"] for pupil in pupils):
        columns.remove("name")
    rows = ([*(pupil[column] for column in columns), *[""] * len(batch.ids)] for pupil in pupils)
    return as_csv([[*columns, *batch.ids], *rows])


def _key(batch: Batch, variants: int) -> Work[str]:
    rows: list[list[object]] = [["variant", "question", "answer", "tolerance", "slips", "options"]]
    for variant, questions in enumerate((yield from batch.prepared(variants)), 1):
        for question in questions:
            answer, options = question.answer, " | ".join(map(plain, question.options))
            tolerance, slips = "" if options else "0", {}
            if isinstance(answer, Number):
                tolerance, slips = number_text(answer.tolerance), answer.telling_slips
            named = "; ".join(f"{name}={number_text(value)}" for name, value in slips.items())
            rows.append([variant, question.id, answer_text(question), tolerance, named, options])
    return as_csv(rows)


def slip_name(slip: str, lang: str) -> str:
    """A few words, or else all that practice says of it."""
    words = catalogue(lang)
    return words.get(f"slip.{slip}") or words[f"practice.slip.{slip}"]


def slips_of(entry: Entry, lang: str) -> str:
    places = defaultdict(list)
    for id, mark in entry.marks.items():
        if mark.slip:
            places[mark.slip].append(id)
    return "; ".join(f"{slip_name(slip, lang)} ({', '.join(ids)})" for slip, ids in places.items())


def said(message: Notice, lang: str) -> str:
    return say(lang, message["key"], **message["values"])


def gradebook_csv(book: Gradebook) -> str:
    """A question has 1 or 0, and nothing while it waits for the lecturer."""
    lang, name = book.batch.lang, ["name"] if any(entry.name for entry in book.entries) else []
    rows: list[list[object]] = [
        ["student", "score", *name, "variant", *book.ids, "slips", "followed", "check"]
    ]
    for entry in book.entries:
        results = {id: mark.result for id, mark in entry.marks.items() if mark.result not in WAITS}
        rows.append(
            [
                entry.student,
                "" if entry.score is None else number_text(entry.score),
                *([entry.name] if name else []),
                entry.variant or "",
                *(int(results[id] in EARNS) if id in results else "" for id in book.ids),
                slips_of(entry, lang),
                " ".join(id for id, result in results.items() if result == "followed"),
                " ".join(said(doubt["notice"], lang) for doubt in entry.doubts),
            ]
        )
    return as_csv(rows)
