"""Opening the user's file, its preview, and the cells that a table view shows."""

import re
from dataclasses import replace
from typing import Literal, TypedDict

import numpy as np

from ...data.packing import pack_table, unpack_table
from ...data.read import Reading, read_file, retyped
from ...data.reading.roles import Reason
from ...data.reading.sheet import ReadOptions
from ...data.table import Column, Table, number_text
from ...errors import MelonError, Notice, notice
from ..changes import Change
from ..describe import notes_on
from ..memo import Memo
from ..preview import RefusedCell, Touches, carried, edited
from ..scenes import OWN_TABLE
from ..session import Session

READINGS = Memo[list[tuple[object, Reading]]]()  # the last two, each with its file and options
PREVIEW = Memo[Reading]()

Shown = Literal["scene", "preview"]
MOST_CHOICES = 100
LONGEST_CHOICE = 200


class ColumnFacts(TypedDict):
    name: str
    nominal: bool
    gaps: int
    distinct: int  # categories; 0 for numbers
    examples: list[str]  # its first categories, or its longest number: for the width


class FilePreview(TypedDict):
    rows: int
    columns: list[ColumnFacts]
    target: str
    ignored: list[str]
    touches: Touches  # as they are under these options
    refused: list[RefusedCell]
    reasons: dict[str, Reason]
    understood: ReadOptions
    sheets: list[str]
    doubts: list[Notice]
    notes: list[Notice]


class OpenedFile(TypedDict):
    packed: str
    shape: tuple[int, int]  # rows and columns
    doubtful: bool
    answers: bool  # it seems to be a class's answers to a worksheet


class CellWindow(TypedDict):
    rows: list[int]
    lines: list[int]  # what to call each row: its line in the file being previewed, or its number from 1
    names: list[str]
    texts: list[list[str | None]]  # column by column
    choices: list[list[str] | None]  # the categories that typing suggests; none for a column of numbers


class WantedColumn(TypedDict):
    name: str
    source: str | None  # the column that it was, unless it is new
    nominal: bool
    target: bool


def open(session: Session, content: bytes | None, options: ReadOptions) -> OpenedFile:
    """The table as the file has it. Edits and the columns' roles belong to the scene."""
    reading = _read(session, content, options)
    READINGS.forget(session)
    PREVIEW.forget(session)
    names = " ".join(reading.table.names).lower()
    answers = all(re.search(column, names) for column in ("student|学号", r"\bvariant\b|份号"))
    return {
        "packed": pack_table(reading.table),
        "shape": (len(reading.table), len(reading.table.columns)),
        "doubtful": bool(reading.doubts),
        "answers": answers,
    }


def preview(session: Session, content: bytes | None, options: ReadOptions, touches: Touches) -> FilePreview:
    reading, lost = _read(session, content, options), list[Notice]()
    if touches["options"] != options and (touches["edits"] or touches.keys() & {"target", "ignored"}):
        touches, lost = carried(touches, _read(session, content, touches["options"]), reading)
    table, refused = edited(reading.table, touches["edits"])
    target = table[touches.get("target") or table.usual_target].name
    ignored = [
        name for name in table.names if name in touches.get("ignored", table.ignored) and name != target
    ]
    table = replace(table, notes=tuple(notes_on(table, touches.get("target"), ignored)))
    reading = PREVIEW.keep(session, replace(reading, table=table))
    notes = [note for note in table.notes if note not in reading.doubts]
    if dropped := int(np.isnan(table[target].values).sum()):
        notes.append(notice("notice.no_target", count=dropped))
    return {
        "rows": len(table),
        "columns": list(map(_facts, table.columns)),
        "target": target,
        "ignored": ignored,
        "touches": {**touches, "options": options},
        "refused": refused,
        "reasons": reading.reasons,
        "understood": reading.understood,
        "sheets": reading.sheets,
        "doubts": lost + reading.doubts,
        "notes": notes,
    }


def with_columns(session: Session, rows: list[int], wanted: list[WantedColumn]) -> Change:
    """Makes these rows of the table on show one's own table, with columns renamed, removed or added."""
    table, names = session.experiment.table.take(rows), [each["name"] for each in wanted]
    if "" in names or len(set(names)) < len(names):
        raise MelonError("column_names")

    def column(each: WantedColumn) -> Column:
        if each["source"] is not None:
            return replace(table[each["source"]], name=each["name"])
        # Filled in, since gaps would change the working, or stop it, before she has typed a thing.
        return Column(each["name"], np.zeros(len(rows)), ("a",) if each["nominal"] else None)

    made = Table(tuple(map(column, wanted)), glossary=table.glossary)
    old, renamed = session.scene["settings"], {each["source"]: each["name"] for each in wanted}
    target, *more = [each["name"] for each in wanted if each["target"]]
    if more and any(made[name].categories is not None for name in (target, *more)):
        raise MelonError("several_targets")
    ignored = [renamed[name] for name in old["ignored"] if name in renamed]
    settings = {
        "target": target,
        "more_targets": more,
        "ignored": [name for name in ignored if name not in (target, *more)],
        "scale": old["scale"],
    }
    if more or (session.experiment.task == "regression" and made[target].categories is None):
        settings["task"] = "regression"
    elif target == renamed.get(session.experiment.target):
        settings["task"] = old["task"]
    if settings.get("task") == old["task"]:
        # It is still the same exercise, so the book's settings stay, unless they depend on the columns.
        kept_targets = [renamed.get(name) for name in session.experiment.targets] == [target, *more]
        same_shape = list(renamed) == table.names and kept_targets
        settings |= {
            param.name: old[param.name]
            for param in session.resolved.sheet.groups["model"]
            if param.among != "features" and (same_shape or not param.per_data)
        }
    return {"data": OWN_TABLE, "table": pack_table(made), "settings": settings, "homework": True, "step": 0}


def columns(session: Session) -> list[ColumnFacts]:
    return list(map(_facts, session.experiment.table.columns))


def cells(session: Session, of: Shown, rows: list[int], first: int, last: int) -> CellWindow:
    """Some rows of the columns from ``first`` up to ``last``. The page may be a moment out of date."""
    reading = PREVIEW.get(session) if of == "preview" else None
    table = session.experiment.table if of == "scene" else reading.table if reading else Table(())
    rows = [row for row in rows if row < len(table)]
    window = Table(table.columns[first:last]).take(np.array(rows, dtype=np.intp))
    from_file = reading.lines if reading else np.arange(0)
    return {
        "rows": rows,
        "lines": [int(from_file[row]) if row < len(from_file) else row + 1 for row in rows],
        "names": window.names,
        "texts": [column.texts() for column in window.columns],
        "choices": list(map(_choices, window.columns)),
    }


def _choices(column: Column) -> list[str] | None:
    if column.categories is None:
        return None
    return [category for category in column.categories[:MOST_CHOICES] if len(category) <= LONGEST_CHOICE]


def _read(session: Session, content: bytes | None, options: ReadOptions) -> Reading:
    """With no file at hand (it came in a link, say), the scene's own table stands in for it.

    Choosing roles and editing cells do not read a large file again.
    """
    key = session.experiment.source if content is None else hash(content), options
    known = READINGS.get(session) or []
    reading = next((reading for asked, reading in known if asked == key), None)
    if reading is None:
        reading = (
            retyped(session.experiment.source, options) if content is None else read_file(content, **options)
        )
        READINGS.keep(session, [*known[-1:], (key, reading)])
    if len(reading.table.columns) < 2:
        raise MelonError("file_one_column")
    return reading


def _facts(column: Column) -> ColumnFacts:
    examples = list(column.categories[:MOST_CHOICES]) if column.categories else []
    if column.categories is None:
        examples = [max(map(number_text, column.values[:20].tolist()), key=len, default="")]
    return {
        "name": column.name,
        "nominal": column.categories is not None,
        "gaps": int(np.isnan(column.values).sum()),
        "distinct": len(column.categories or ()),
        "examples": [example[:LONGEST_CHOICE] for example in examples],
    }


def size(session: Session, table: str) -> tuple[int, int]:
    """The rows and columns of a packed table."""
    unpacked = unpack_table(table)
    return len(unpacked), len(unpacked.columns)
