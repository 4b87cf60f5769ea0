"""A file's rows as text, through the same readers as any table. Nothing is taken for a number or a gap."""

import re
from collections.abc import Callable, Container, Sequence

import numpy as np

from ...data.cells import clean, fold
from ...data.read import Source, checked, content_of, read_sheet
from ...data.reading.layout import MOST_TITLE_ROWS
from ...data.reading.sheet import Cell, ReadOptions, Rows, Sheet, text_of
from ...errors import MelonError, Notice
from .headers import NAME, NAME_PART, STUDENT, columns_called

MOST_LINES = 20_000
Lines = dict[int, list[str]]  # the rows that are not empty, by their numbers in the file


def identity(student: str) -> str:
    """The same for the ways of writing one student, as when a spreadsheet has dropped her leading zeros."""
    return re.sub(r"^0+(?=\d)", "", fold(student))


def variant_in(text: str) -> int | None:
    """From such as 7, 007, “Variant 7” or 第 7 份."""
    found = re.fullmatch(r"[^\d-]*(\d{1,9})(?:[.,]0+)?\D*", fold(text))
    return int(found[1]) if found else None


def _text(cell: Cell) -> str:
    whole = isinstance(cell, float) and cell.is_integer()  # a long student number has no exponent
    return clean(f"{cell:.0f}" if whole else text_of(cell)).removeprefix("'")


def read_lines(source: Source, options: ReadOptions) -> tuple[Lines, list[Notice]]:
    lines: Lines = {}

    def keep(rows: Rows, _: ReadOptions) -> Sheet:
        numbered = [*enumerate(rows, 1)][options.get("skip", 0) :]
        lines.update((n, cells) for n, row in numbered if any(cells := [*map(_text, row)]))
        return Sheet([], [], np.zeros(0, np.intp))

    options = checked(options)
    notes = read_sheet(content_of(source, options), options, keep).notes
    if not lines:
        raise MelonError("file_no_rows")
    if len(lines) > MOST_LINES:
        raise MelonError("answers_too_many", limit=f"{MOST_LINES:,}")
    return lines, notes


def header_line(lines: Lines, worth: Callable[[list[str]], float]) -> int:
    return max([*lines][:MOST_TITLE_ROWS], key=lambda line: worth(lines[line]))


def below(lines: Lines, top: int) -> Lines:
    """Files that were pasted together repeat their header."""
    return {line: row for line, row in lines.items() if line > top and row != lines[top]}


def cell_at(row: Sequence[str], place: int | None) -> str:
    return row[place] if place is not None and place < len(row) else ""


def joined_at(row: Sequence[str], places: Sequence[int]) -> str:
    """A name from its parts. A Chinese one has no space."""
    parts = [cell for place in places if (cell := cell_at(row, place))]
    return ("" if re.fullmatch("[\u4e00-\u9fff]+", "".join(parts)) else " ").join(parts)


def student_columns(
    header: list[str], body: Lines, taken: Container[int | None]
) -> tuple[list[int], list[int]]:
    """Those that tell students apart and, if they are others, those that hold their names."""

    def filled(patterns: Sequence[str]) -> list[int]:  # a form may have a column that it left empty
        places = columns_called(patterns, header, taken)
        return [place for place in places if any(cell_at(row, place) for row in body.values())]

    parts = filled(NAME_PART)
    student = [place for place in filled(STUDENT) if place not in parts][:1] or parts
    name = filled(NAME)[:1] or parts
    return student or columns_called(STUDENT, header, taken)[:1], [] if name == student else name
