"""Marking a whole class, and listing all that the lecturer must look at before she trusts the marks."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypedDict

import numpy as np

from ...errors import Notice, notice
from ...pausing import Work, scaled
from ..marking import Number
from ..questions import Question
from ..worksheets import VARIANTS
from .answers import EARNS, WAITS, Mark, mark_answers
from .batch import Batch
from .collected import Collected, Script
from .handout import Pupil
from .lines import identity, variant_in

LEAST_VARIANTS = 12  # by which chance is judged
QUOTED = 40  # characters of a student's text


class Doubt(TypedDict):
    about: str  # "student", "variant", a question's id, or "" for the whole row
    typed: str
    notice: Notice


@dataclass
class Entry:
    line: int  # 0 for a student on the class list who has none
    student: str
    variant: int | None = None  # None if she cannot be marked
    marks: dict[str, Mark] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def earned(self) -> int:
        return sum(mark.result in EARNS for mark in self.marks.values())

    @property
    def score(self) -> float | None:
        """Every question counts the same."""
        return round(100 * self.earned / len(self.marks), 1) if self.marks else None

    def doubt(self, key: str, about: str = "", typed: str = "", **values: object) -> None:
        said = notice(f"homework.doubt.{key}", id=about, typed=shortened(typed), **values)
        self.doubts.append({"about": about, "typed": typed, "notice": said})


@dataclass(frozen=True)
class Gradebook:
    batch: Batch
    ids: list[str]
    entries: list[Entry]
    warnings: list[Notice]  # about the whole class
    notes: list[Notice]  # on how the file was read

    @property
    def marked(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.marks]


def shortened(text: str) -> str:
    return text if len(text) <= QUOTED else text[:QUOTED] + "…"


def summary(book: Gradebook) -> list[Notice]:
    scores = [entry.score or 0.0 for entry in book.marked]
    mean = f"{sum(scores) / len(scores):.1f}" if scores else "–"
    said = [notice("homework.summary", count=len(scores), mean=mean, mark=book.batch.mark)]
    doubted = sum(bool(entry.doubts) for entry in book.entries)
    return [*said, notice("homework.to_check", count=doubted)] if doubted else said


def mark_class(batch: Batch, collected: Collected, variants: int, pupils: Sequence[Pupil]) -> Work[Gradebook]:
    """No variant is above ``variants``. ``pupils`` is the class list, if any, with its variants dealt."""
    scripts, ids, notes = collected
    listed = {identity(pupil["student"]): pupil for pupil in pupils}
    entries = [_entered(script, variants, listed) for script in scripts]
    highest = max([LEAST_VARIANTS, *(entry.variant or 0 for entry in entries)])
    if (drawn := (yield from scaled(batch.drawing(highest), 0, 0.3))) < highest:  # a table's last
        entries = [_entered(script, min(variants, drawn), listed) for script in scripts]
    asked = yield from scaled(batch.prepared(drawn), 0.3, 0.6)
    likeness = _Likeness(asked, ids)
    for done, (entry, script) in enumerate(zip(entries, scripts, strict=True)):
        if entry.variant:
            entry.marks = mark_answers(batch, entry.variant, {id: script.answers.get(id, "") for id in ids})
            for id, mark in entry.marks.items():
                if mark.result in WAITS:
                    entry.doubt(mark.result, id, mark.typed)
            likeness.add(entry)
        yield 0.6 + 0.4 * done / len(entries)
    warnings = []
    if likeness.is_chance():
        warnings.append(notice("homework.chance", mark=batch.mark))
    else:
        for entry, other in likeness.misplaced:
            entry.doubt("other_variant", "variant", str(entry.variant), other=other)
        if variants == VARIANTS.high and not listed:  # she has not said how many were set
            for entry, last in likeness.strays():
                entry.doubt("stray", "variant", str(entry.variant), last=last)
    if left_out := [id for id in batch.ids if id not in ids]:
        warnings.append(notice("homework.left_out", ids=", ".join(left_out), count=len(ids)))
    _find_repeats(entries)
    return Gradebook(batch, ids, [*entries, *_absent(entries, listed)], warnings, notes)


def _entered(script: Script, variants: int, listed: dict[str, Pupil]) -> Entry:
    pupil, said = listed.get(identity(script.student)), variant_in(script.variant)
    entry = Entry(script.line, pupil["student"] if pupil else script.student)
    if not script.student:
        entry.doubt("nameless", "student")
    elif listed and not pupil:
        entry.doubt("not_listed", "student", script.student)
    if script.overflows:
        entry.doubt("overflows")
    elif pupil:
        entry.variant = pupil["variant"]
        if script.variant and said != entry.variant:
            entry.doubt("not_hers", "variant", script.variant, variant=entry.variant)
    elif said and said <= variants:
        entry.variant = said
    else:
        entry.doubt("variant" if script.variant else "no_variant", "variant", script.variant, limit=variants)
    return entry


def _find_repeats(entries: list[Entry]) -> None:
    same = defaultdict(list)
    for entry in entries:
        same[identity(entry.student)].append(entry)
    for student, rows in same.items():
        lines = shortened(", ".join(str(entry.line) for entry in rows))
        for entry in rows if student and len(rows) > 1 else []:
            entry.doubt("repeated", lines=lines)


def _absent(entries: list[Entry], listed: dict[str, Pupil]) -> list[Entry]:
    seen = {identity(entry.student) for entry in entries}
    absent = [Entry(0, pupil["student"]) for student, pupil in listed.items() if student not in seen]
    for entry in absent:
        entry.doubt("absent")
    return absent


class _Likeness:
    """How well each student's numbers fit her own variant, and how well the others, which is chance."""

    def __init__(self, asked: list[list[Question]], ids: list[str]) -> None:
        numbers = [{q.id: q.answer.value for q in each if isinstance(q.answer, Number)} for each in asked]
        self.ids = [id for id in ids if id in numbers[0]]
        self.values = np.array([[each[id] for id in self.ids] for each in numbers])
        self.near = 0.006 * np.maximum(np.abs(self.values), 1)
        self.own: list[float] = []
        self.entries: list[Entry] = []
        self.chance: list[float] = []
        self.misplaced: list[tuple[Entry, int]] = []

    def add(self, entry: Entry) -> None:
        hers = np.array([entry.marks[id].number for id in self.ids])
        if not entry.variant or not (given := int(np.isfinite(hers).sum())):
            return
        shares = (np.abs(self.values - hers) <= self.near).sum(axis=1) / given
        own = float(shares[entry.variant - 1])
        self.own.append(own)
        self.entries.append(entry)
        self.chance.append((float(shares.sum()) - own) / max(len(shares) - 1, 1))
        right = sum(entry.marks[id].result == "right" for id in self.ids) / given
        if given >= 4 and len(set(hers.tolist())) > 2 and right <= 0.5 and shares.max() >= 0.8:
            self.misplaced.append((entry, int(shares.argmax()) + 1))

    def strays(self) -> list[tuple[Entry, int]]:
        """Scripts that do not fit their variant, which lies well beyond the last that anybody's fits."""
        variants = [entry.variant or 0 for entry in self.entries]
        last = max((v for v, own in zip(variants, self.own, strict=True) if own >= 0.5), default=0)
        while last + 1 in variants:
            last += 1
        beyond = (entry for entry, v in zip(self.entries, variants, strict=True) if v > last > 0)
        return [
            (entry, last) for entry in beyond if all(doubt["about"] != "variant" for doubt in entry.doubts)
        ]

    def is_chance(self) -> bool:
        if not (count := len(self.own)):
            return False
        return (sum(self.own) - sum(self.chance)) / count < 0.05 + 0.3 / math.sqrt(count)
