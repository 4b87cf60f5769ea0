"""Marking a class's answers. The page keeps the file, and hands it over again with each call."""

import io
from collections.abc import Generator, Iterator
from typing import NotRequired, TypedDict

from ...errors import Notice
from ...pausing import Work, reporting
from ...teach.homework.batch import Batch
from ...teach.homework.chart import Chart, as_svg, charts
from ...teach.homework.collected import Correction, corrected, read_answers
from ...teach.homework.entry import Doubt
from ...teach.homework.feedback import feedback, file_names
from ...teach.homework.gradebook import Gradebook, mark_class, summary
from ...teach.homework.handout import Pupil, handed_out, read_class
from ...teach.homework.tables import gradebook_csv, slips_of
from ...teach.worksheets import SEED, VARIANTS
from ...worked.document import Document
from ..exports import on_pages, unfolded
from ..memo import Memo
from ..own_table import own_table
from ..parts import NotedTable
from ..session import Session

LAST_BATCH, LAST_BOOK = Memo[Batch](), Memo[Gradebook]()


class Marking(TypedDict):
    """All that a gradebook depends on, but for the file."""

    model: str
    seed: str
    variants: str  # as typed, like the seed; empty if it is not known
    students: list[Pupil]
    corrections: list[Correction]
    lang: str
    notation: str
    table: NotRequired[NotedTable | None]  # the one that the problems were drawn from


class MarkedStudent(TypedDict):
    line: int
    row: str  # as a correction names it
    student: str  # with her name
    variant: int | None
    score: float | None
    slips: str
    doubts: list[Doubt]


class MarkedClass(TypedDict):
    students: list[MarkedStudent]
    rows: list[str]  # of the file, with those that a correction leaves out
    summary: list[Notice]
    warnings: list[Notice]
    notes: list[Notice]
    charts: list[Chart]
    svg: str
    csv: str


class MarkingProgress(TypedDict, total=False):
    """The share done, and at last the one result that was asked for."""

    done: float
    marked: MarkedClass
    sheets: list[list[Document]]
    archive: bytes


def class_list(session: Session, content: bytes) -> list[Pupil]:
    return read_class(content)


def mark(session: Session, content: bytes, marking: Marking) -> Iterator[MarkingProgress]:
    book = yield from _shown(_gradebook(session, content, marking))
    students: list[MarkedStudent] = [
        {
            "line": entry.line,
            "row": entry.script.row,
            "student": entry.in_full,
            "variant": entry.variant,
            "score": entry.score,
            "slips": slips_of(entry, marking["lang"]),
            "doubts": entry.doubts,
        }
        for entry in book.entries
    ]
    drawn = charts(book)
    yield {
        "marked": {
            "students": students,
            "rows": book.rows,
            "summary": summary(book),
            "warnings": book.warnings,
            "notes": book.notes,
            "charts": drawn,
            "svg": as_svg(drawn),
            "csv": gradebook_csv(book),
        }
    }


def sheets(session: Session, content: bytes, marking: Marking, lines: list[int]) -> Iterator[MarkingProgress]:
    """The feedback for the students on these lines of the file."""
    book, written = (yield from _shown(_gradebook(session, content, marking))), []
    for entry in (entry for entry in book.marked if entry.line in lines):
        written.append([*map(unfolded, feedback(book, entry))])
        yield {"done": len(written) / len(lines)}
    yield {"sheets": written}


def archive(session: Session, content: bytes, marking: Marking) -> Iterator[MarkingProgress]:
    """Each student's feedback as a Markdown file, in a zip."""
    import zipfile  # here, as the page downloads it on first use

    book, packed = (yield from _shown(_gradebook(session, content, marking))), io.BytesIO()
    named = [*file_names(book)]
    with zipfile.ZipFile(packed, "w") as folder:
        for done, (name, entry) in enumerate(named):
            folder.writestr(f"{name}.md", on_pages([feedback(book, entry)], "markdown", marking["lang"]))
            yield {"done": done / len(named)}
    yield {"archive": packed.getvalue()}


def _shown(work: Work[Gradebook]) -> Generator[MarkingProgress, None, Gradebook]:
    return reporting(work, lambda share: MarkingProgress(done=share))


def _gradebook(session: Session, content: bytes, marking: Marking) -> Work[Gradebook]:
    table = own_table(session, marking["model"], marking.get("table"))
    if book := LAST_BOOK.get(session, (content, marking)):
        return book
    order = marking["model"], SEED.parse(marking["seed"].strip()), marking["lang"], marking["notation"], table
    batch = LAST_BATCH.get(session, order) or LAST_BATCH.keep(session, Batch(*order), order)
    variants, listed = VARIANTS.parse(marking["variants"].strip() or str(VARIANTS.high)), marking["students"]
    collected = corrected(read_answers(content, batch, {}, bool(listed)), marking["corrections"])
    book = yield from mark_class(batch, collected, variants, handed_out(listed, variants) if listed else [])
    return LAST_BOOK.keep(session, book, (content, marking))
