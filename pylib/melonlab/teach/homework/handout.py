"""Who gets which variant."""

import re
from collections.abc import Sequence
from typing import TypedDict

from ...data.read import Source, content_of
from ...errors import MelonError
from ..worksheets import VARIANTS
from .headers import STUDENT, VARIANT, columns_called
from .lines import below, cell_at, header_line, identity, read_lines, student_column, variant_in


class Pupil(TypedDict):
    student: str
    variant: int  # 0 if the list does not say


def _worth(row: list[str]) -> int:
    """As a class list's header. “Student 7” is a student, and a title has fewer cells."""
    names = [cell for cell in row if len(cell) < 30 and not re.search(r"\d|@", cell)]
    return sum(map(bool, row)) if columns_called(STUDENT, names) else 0


def read_class(source: Source) -> list[Pupil]:
    """A table with a column of students, and perhaps one of variants; or else one student a line."""
    content = content_of(source, {})
    lines, _ = read_lines(content, {"delimiter": "\t"})  # nothing is separated in “Lovelace, Ada”
    if any(re.search("[,;，；|]", row[0]) for row in lines.values() if len(row) == 1):
        parted, _ = read_lines(content, {})
        lines = parted if max(map(_worth, parted.values())) > 1 else lines
    top = header_line(lines, _worth)
    header, body = (lines[top], below(lines, top)) if _worth(lines[top]) else ([], lines)
    if not header and any(any(row[1:]) for row in body.values()):
        raise MelonError("class_columns")
    variant = next(iter(columns_called(VARIANT, header)), None)
    student = student_column(header, body, []) or 0
    pupils: dict[str, Pupil] = {}
    for line, row in body.items():
        name, given = cell_at(row, student), cell_at(row, variant)
        number = variant_in(given) or 0
        if not name or identity(name) in pupils:
            raise MelonError("class_repeats" if name else "class_nameless", line=line, student=name)
        if given and not 1 <= number <= VARIANTS.high:
            raise MelonError("class_variant", line=line, variant=given, limit=VARIANTS.high)
        pupils[identity(name)] = {"student": name, "variant": number}
    if not pupils:
        raise MelonError("file_no_rows")
    return [*pupils.values()]


def handed_out(listed: Sequence[Pupil], variants: int) -> list[Pupil]:
    """Variants go by the class list's order, and start again when they run out. With no list, one of each."""
    pupils = listed or [{"student": "", "variant": 0}] * variants
    return [
        {"student": pupil["student"], "variant": pupil["variant"] or place % variants + 1}
        for place, pupil in enumerate(pupils)
    ]


def highest_variant(pupils: Sequence[Pupil]) -> int:
    return max(pupil["variant"] for pupil in pupils)
