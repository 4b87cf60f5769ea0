"""Reading a table from a file: the one reader behind the page, the command line and Python."""

import os
import re
import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, Unpack, cast, get_args

import numpy as np

from ..arrays import Ints
from ..errors import MelonError, MelonTypeError, MelonWarning, Notice, notice
from ..params import Param, require_known
from ..words import say
from .cells import Dialect
from .limits import MOST_BYTES, require_bytes
from .reading.arff import read_arff
from .reading.columns import ColumnReader, decimal_mark
from .reading.layout import find_table
from .reading.libsvm import looks_like_libsvm, read_libsvm
from .reading.roles import Reason, guess_target, reason_to_ignore
from .reading.sheet import Arrange, Cell, ColumnKind, Decimal, Format, ReadOptions, Sheet
from .reading.text import decode, read_text
from .table import Column, Table, listed, unique_names

Source = str | os.PathLike[str] | bytes | IO[Any]
OPTIONS = (
    Param("format", "word", words=get_args(Format)),
    Param("encoding", "text"),
    Param("sheet", "text"),
    Param("delimiter", "text"),
    Param("decimal", "word", words=(".", ",")),
    Param("skip", "int", low=0, high=10**6),
    Param("header", "bool"),
    Param("missing", "text", many=True),
    Param("merge", "bool"),
    Param("merge_common", "bool"),
    Param("kinds", "json"),
    Param("target", "text"),
    Param("ignored", "text", many=True),
)
# Notes about cells that may have been misread or lost, as against notes on what was tidied.
DOUBTS = {f"read.{key}" for key in ("stray", "strays", "ambiguous", "no_percent", "formulas", "side_table")}
DOUBTS |= {f"read.{key}" for key in ("long_rows", "short_rows", "second_table", "extra_cells")}
# A wide table has one of these for every column, so they are the first to give way.
ROUTINE = ("read.missing_words", "read.missing")
MOST_NOTES = 30
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
ARCHIVES = (b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf", b"\xfd7zXZ", b"BZh91AY")
ARFF = re.compile(r"(?:\s|%[^\n]*+)*+@relation\b", re.IGNORECASE)
MARKUP = re.compile(r'\s*(?:\[\s*[\[{]|\{\s*"|\{\\rtf|<[!?]|<html|<table)', re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    table: Table
    understood: ReadOptions  # the options that apply to this format, as given or as worked out
    sheets: list[str]
    reasons: dict[str, Reason]  # why columns are left out by default
    lines: Ints  # where each row stands in the file

    @property
    def doubts(self) -> list[Notice]:
        return [note for note in self.table.notes if note["key"] in DOUBTS]


class Note(dict[str, Any]):
    """A notice that prints as its sentence."""

    def __str__(self) -> str:
        return say("en", self["key"], **self["values"])

    def __repr__(self) -> str:
        return repr(str(self))


def read_table(source: Source, **options: Unpack[ReadOptions]) -> Table:
    """Read CSV, TSV, aligned text, a workbook, ARFF or LIBSVM's format from a path, bytes or an open file.

    The table's ``notes`` say what was done to the file; those about doubtful cells are also warnings.
    """
    reading = read_file(source, **options)
    for doubt in reading.doubts:
        warnings.warn(MelonWarning("doubt", text=Note(doubt)), stacklevel=2)
    return replace(reading.table, notes=tuple(cast(Notice, Note(note)) for note in reading.table.notes))


def read_file(source: Source, **options: Unpack[ReadOptions]) -> Reading:
    """The table, with all that was understood about the file."""
    options = checked(options)
    sheet = read_sheet(content_of(source, options), options, find_table)
    names = names_of(sheet)
    kinds = {**sheet.declared.get("kinds", {}), **options.get("kinds", {})}
    reader = ColumnReader(options | {"kinds": kinds}, sheet.lines, likely_decimal(sheet))
    is_text = sheet.understood["format"] == "text"
    dialect = Dialect(
        missing=tuple(options["missing"]) if "missing" in options else None,
        decimal=options.get("decimal") or (proven_decimal(sheet.cells) if is_text else None),
        exact=not options.get("merge", True),
        unnamed_among=0 if any(sheet.names) else len(names),
    )
    columns = [reader.read(name, cells, dialect) for name, cells in zip(names, sheet.cells, strict=True)]
    if sheet.understood["format"] in ("text", "workbook"):
        sheet.understood["decimal"] = "," if dialect.decimal == "," else "."
        sheet.understood["missing"] = options.get("missing", sorted(reader.gaps_seen))
        sheet.understood["merge"] = not dialect.exact

    named_target = options.get("target") or next(
        (n for n in names if n == sheet.declared.get("target")), None
    )
    target, reasons = _roles(columns, sheet, named_target)
    # Naming a column to leave out must not bring an identifier back. Only an empty list does that.
    guessed = {} if options.get("ignored") == [] else reasons
    ignored = tuple(name for name in dict.fromkeys([*guessed, *options.get("ignored", ())]) if name != target)
    notes = [] if named_target else [notice("read.target_guessed", column=target)]
    notes += _notes_on_reasons({n: why for n, why in guessed.items() if n not in options.get("ignored", ())})
    notes += sheet.notes + _notes_on_names(sheet, names) + reader.notes
    table = Table(tuple(columns), target, ignored, foremost(notes))
    table.select([target, *ignored])  # raises for a name that is no column
    return Reading(table, sheet.understood, sheet.sheets, reasons, sheet.lines)


def retyped(table: Table, options: ReadOptions) -> Reading:
    """A table that is already read, with its columns of the ``kinds`` given."""
    reader = ColumnReader(checked(options), np.arange(1, len(table) + 1))
    columns = tuple(map(reader.read, table.names, table.columns))
    notes = foremost([*reader.notes, *table.notes])
    return Reading(replace(table, columns=columns, notes=notes), {}, [], {}, reader.lines)


def names_of(sheet: Sheet) -> list[str]:
    return unique_names(name or f"x{place}" for place, name in enumerate(sheet.names, 1))


def proven_decimal(columns: Sequence[Sequence[Cell] | Column]) -> Decimal | None:
    heads = (cells[:100] for cells in columns[:100] if not isinstance(cells, Column))
    return decimal_mark(cell.strip() for head in heads for cell in head if isinstance(cell, str))


def likely_decimal(sheet: Sheet) -> Decimal:
    return "," if sheet.understood.get("delimiter") == ";" else "."


def foremost(notes: list[Notice], most: int = MOST_NOTES) -> tuple[Notice, ...]:
    """As many notes as anyone would read, the weightiest first."""

    def rank(note: Notice) -> tuple[bool, ...]:
        key = note["key"]
        first = key != "read.target_guessed", key not in DOUBTS, key != "read.unmerged"
        return *first, *(key == each for each in ROUTINE[::-1])

    ranked = sorted(notes, key=rank)
    if len(ranked) > most + 1:
        ranked[most:] = [notice("read.more", count=len(ranked) - most)]
    return tuple(ranked)


def checked(options: Any) -> ReadOptions:
    params = {param.name: param for param in OPTIONS}
    require_known(options, params)
    given: Any = {name: params[name].check(value) for name, value in options.items() if value is not None}
    kinds = given.get("kinds", {})
    for kind in kinds.values() if isinstance(kinds, Mapping) else [None]:
        Param("kinds", "word", words=get_args(ColumnKind)).check(kind)
    valid: ReadOptions = given
    return valid


def content_of(source: Source, options: ReadOptions) -> bytes:
    if isinstance(source, str | os.PathLike):
        require_bytes(Path(source).stat().st_size)
        with Path(source).open("rb") as file:
            return content_of(file, options)
    content: Any = source
    if callable(read := getattr(source, "read", None)):
        content = read(MOST_BYTES + 1)
    elif not isinstance(source, bytes | bytearray | memoryview):
        raise MelonTypeError("not_a_file", kind=type(source).__name__)
    if isinstance(content, str):
        content, options["encoding"] = content.encode(), "utf-8"
    require_bytes(len(content))
    return bytes(content)


def read_sheet(content: bytes, options: ReadOptions, arrange: Arrange) -> Sheet:
    """The format is told from the content, since files are often misnamed."""
    if not content.removeprefix(b"\xef\xbb\xbf").strip():
        raise MelonError("file_empty")
    if content.startswith(ARCHIVES):
        raise MelonError("file_archive")
    if options.get("format", "workbook" if content.startswith(WORKBOOKS) else None) == "workbook":
        from .reading.workbook import read_workbook

        sheet = read_workbook(content, options, arrange)
        sheet.understood["format"] = "workbook"
        return sheet
    text, encoding = decode(content, options.get("encoding"))
    kind = options.get("format") or _text_format(text)
    if kind == "text":
        sheet = read_text(text, options, arrange)
    else:
        sheet = read_arff(text) if kind == "arff" else read_libsvm(text, options)
    sheet.understood |= {"format": kind, "encoding": encoding}
    if "encoding" not in options and not encoding.startswith("utf"):
        sheet.notes.append(notice("read.encoding", encoding=encoding))
    return sheet


def _text_format(text: str) -> Format:
    if MARKUP.match(text):
        raise MelonError("file_markup")
    return "arff" if ARFF.match(text) else "libsvm" if looks_like_libsvm(text) else "text"


def _roles(columns: list[Column], sheet: Sheet, target: str | None) -> tuple[str, dict[str, Reason]]:
    reasons: dict[str, Reason] = {}
    first_named = next((place for place, name in enumerate(sheet.names) if name), 0)  # after any row names
    for place, (column, name) in enumerate(zip(columns, sheet.names, strict=True)):
        if name in sheet.declared.get("ignored", ()):
            reasons[column.name] = "declared"
        elif reason := reason_to_ignore(column, first=place <= first_named, unnamed=not name):
            reasons[column.name] = reason
    formulas = [note["values"] for note in sheet.notes if note["key"] == "read.formulas"]
    emptied = [name for name, reason in reasons.items() if reason == "empty" and target in (None, name)]
    if formulas and emptied:  # what is to be predicted may be among them
        raise MelonError("file_formulas", **formulas[0])
    target = target or guess_target(columns, set(reasons), any(sheet.names))
    reasons.pop(target, None)
    if len(reasons) == len(columns) - 1:  # nothing would be left to learn from
        numbers = {
            c.name for c in columns if c.categories is None and reasons.get(c.name, "empty") != "empty"
        }
        spared = numbers or {name for name, reason in reasons.items() if reason != "empty"}
        reasons = {name: reason for name, reason in reasons.items() if name not in spared}
    return target, reasons


def _notes_on_names(sheet: Sheet, names: list[str]) -> list[Notice]:
    if not any(sheet.names):
        return [notice("read.no_header")]
    renamed = [new for old, new in zip(sheet.names, names, strict=True) if old and old != new]
    return [notice("read.renamed", columns=listed(renamed))] if renamed else []


def _notes_on_reasons(reasons: dict[str, Reason]) -> list[Notice]:
    names = defaultdict(list)
    for name, reason in reasons.items():
        names[reason].append(name)
    return [notice(f"read.ignored.{reason}", columns=listed(names[reason])) for reason in names]
