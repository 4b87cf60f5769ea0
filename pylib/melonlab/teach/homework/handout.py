"""Who gets which variant."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypedDict

from ...data.read import Source, content_of
from ...errors import MelonError
from ..worksheets import VARIANTS
from .headers import STUDENT, VARIANT, columns_called
from .lines import below, cell_at, header_line, identity, joined_at, read_lines, student_columns, variant_in


class Pupil(TypedDict):
    student: str
    name: str  # if students are told apart by something else
    variant: int  # 0 if the list does not say


def in_full(student: str, name: str) -> str:
    return student if name == student else f"{student} {name}".strip()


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
    is_parted = all(
        re.search("[;；|]", row[0]) for row in body.values()
    )  # under a header that we do not know
    if not header and (is_parted or any(any(row[1:]) for row in body.values())):
        raise MelonError("class_columns")
    variant = next(iter(columns_called(VARIANT, header)), None)
    student, named = student_columns(header, body, [])
    pupils: dict[str, Pupil] = {}
    for line, row in body.items():
        name, given = joined_at(row, student or [0]), cell_at(row, variant)
        number = variant_in(given) or 0
        if not name or identity(name) in pupils:
            raise MelonError("class_repeats" if name else "class_nameless", line=line, student=name)
        if given and not 1 <= number <= VARIANTS.high:
            raise MelonError("class_variant", line=line, variant=given, limit=VARIANTS.high)
        pupils[identity(name)] = {"student": name, "name": joined_at(row, named), "variant": number}
    if not pupils:
        raise MelonError("file_no_rows")
    return [*pupils.values()]


def handed_out(listed: Sequence[Pupil], variants: int) -> list[Pupil]:
    """Variants go by the class list's order, and start again when they run out. With no list, one of each."""
    pupils = listed or [{"student": "", "name": "", "variant": 0}] * variants
    return [{**pupil, "variant": pupil["variant"] or k % variants + 1} for k, pupil in enumerate(pupils)]


def finder(pupils: Sequence[Pupil]) -> Callable[[str], Pupil | None]:
    """Finds a student as the list has her, or else by her name in any order, if it is hers alone."""

    def words(name: str) -> frozenset[str]:
        return frozenset(re.findall(r"\w+", identity(name)))

    exact, named = {identity(pupil["student"]): pupil for pupil in pupils}, defaultdict(list)
    for pupil in pupils:
        named[words(pupil["name"] or pupil["student"])].append(pupil)
    alone = {name: same[0] for name, same in named.items() if name and len(same) == 1}
    return lambda student: exact.get(identity(student)) or alone.get(words(student))


def highest_variant(pupils: Sequence[Pupil]) -> int:
    return max(pupil["variant"] for pupil in pupils)
