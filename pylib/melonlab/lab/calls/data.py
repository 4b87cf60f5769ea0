"""Opening the user's file, its preview, and the cells that a table view shows."""

from dataclasses import replace
from typing import Any, Literal, TypedDict

import numpy as np

from ...data.packing import pack_table
from ...data.read import Reading, read_file, retyped
from ...data.reading.roles import Reason
from ...data.reading.sheet import ReadOptions
from ...data.table import Column, Table, number_text
from ...errors import MelonError, Notice, notice
from ...evaluate.edits import Edit, apply_edits
from ..session import Session

Shown = Literal["scene", "preview"]
MOST_CHOICES = 100


class ColumnFacts(TypedDict):
    name: str
    nominal: bool
    gaps: int
    distinct: int  # categories; 0 for numbers
    examples: list[str]  # its first categories, or its longest number: for the width, and for suggestions


class FilePreview(TypedDict):
    rows: int
    columns: list[ColumnFacts]
    target: str
    ignored: list[str]
    reasons: dict[str, Reason]
    understood: ReadOptions
    sheets: list[str]
    doubts: list[Notice]
    notes: list[Notice]


class OpenedFile(TypedDict):
    packed: str
    doubtful: bool


class CellWindow(TypedDict):
    rows: list[int]
    lines: list[int]  # what to call each row: its line in the file being previewed, or its number from 1
    names: list[str]
    texts: list[list[str | None]]  # column by column


def open(session: Session, content: bytes | None, options: ReadOptions, edits: list[Edit]) -> OpenedFile:
    reading = _read(session, content, options, edits)
    del session.kept["reading"]
    session.kept.pop("preview", None)
    return {"packed": pack_table(reading.table), "doubtful": bool(reading.doubts)}


def preview(session: Session, content: bytes | None, options: ReadOptions, edits: list[Edit]) -> FilePreview:
    reading = session.kept["preview"] = _read(session, content, options, edits)
    table, target = reading.table, str(reading.table.target)
    dropped = int(np.isnan(table[target].values).sum())
    notes = [note for note in table.notes if note not in reading.doubts]
    return {
        "rows": len(table),
        "columns": list(map(_facts, table.columns)),
        "target": target,
        "ignored": list(table.ignored),
        "reasons": reading.reasons,
        "understood": reading.understood,
        "sheets": reading.sheets,
        "doubts": reading.doubts,
        "notes": notes + [notice("notice.no_target", count=dropped)] * (dropped > 0),
    }


def columns(session: Session) -> list[ColumnFacts]:
    return list(map(_facts, session.experiment.table.columns))


def cells(session: Session, of: Shown, rows: list[int], first: int, last: int) -> CellWindow:
    """Some rows of the columns from ``first`` up to ``last``. The page may be a moment out of date."""
    reading: Reading | None = session.kept.get("preview") if of == "preview" else None
    table = session.experiment.table if of == "scene" else reading.table if reading else Table(())
    rows = [row for row in rows if row < len(table)]
    window = Table(table.columns[first:last]).take(np.array(rows, dtype=np.intp))
    from_file = reading.lines if reading else np.arange(0)
    return {
        "rows": rows,
        "lines": [int(from_file[row]) if row < len(from_file) else row + 1 for row in rows],
        "names": window.names,
        "texts": list(map(_texts, window.columns)),
    }


def _read(session: Session, content: bytes | None, options: Any, edits: list[Edit]) -> Reading:
    """With no file at hand (it came in a link, say), the scene's own table stands in for it.

    Choosing roles and editing cells do not read a large file again.
    """
    parsing: Any = {name: value for name, value in options.items() if name not in ("target", "ignored")}
    source = session.experiment.source if content is None else hash(content)
    if session.kept.get("reading", (None,))[0] != (source, parsing):
        fresh = (
            read_file(content, **parsing)
            if content is not None
            else retyped(session.experiment.source, parsing)
        )
        session.kept["reading"] = (source, parsing), fresh
    reading: Reading = session.kept["reading"][1]
    table = apply_edits(reading.table, edits)
    if len(table.columns) < 2:
        raise MelonError("file_one_column")
    target = table[options.get("target") or table.target or table.names[-1]].name
    left_out = set(options.get("ignored", table.ignored)) - {target}
    ignored = tuple(name for name in table.names if name in left_out)
    notes = tuple(
        n for n in table.notes if ignored == table.ignored or not n["key"].startswith("read.ignored")
    )
    return replace(reading, table=replace(table, target=target, ignored=ignored, notes=notes))


def _facts(column: Column) -> ColumnFacts:
    examples = list(column.categories[:MOST_CHOICES]) if column.categories else []
    if column.categories is None:
        examples = [max(map(number_text, column.values[:20].tolist()), key=len, default="")]
    return {
        "name": column.name,
        "nominal": column.categories is not None,
        "gaps": int(np.isnan(column.values).sum()),
        "distinct": len(column.categories or ()),
        "examples": [example[:200] for example in examples],
    }


def _texts(column: Column) -> list[str | None]:
    text = number_text if column.categories is None else lambda code: (column.categories or ())[int(code)]
    return [None if value != value else text(value) for value in column.values.tolist()]
