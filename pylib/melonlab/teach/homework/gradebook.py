"""Marking a whole class, and listing all that the lecturer must look at before she trusts the marks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import Notice, notice
from ...pausing import Work, scaled
from ..worksheets import VARIANTS
from .answers import WAITS, mark_answers
from .batch import Batch
from .collected import Collected, Script
from .dealing import settle_variants
from .entry import Entry, shortened
from .handout import Pupil, finder
from .likeness import Likeness
from .lines import identity, variant_in

LEAST_VARIANTS = 12  # by which chance is judged
LEAVERS = 10  # so many variants beyond a class list's last may have been dealt before it grew shorter


@dataclass(frozen=True)
class Gradebook:
    batch: Batch
    ids: list[str]
    entries: list[Entry]
    warnings: list[Notice]  # about the whole class
    notes: list[Notice]  # on how the file was read
    rows: list[str]  # as in ``Collected``

    @property
    def marked(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.marks]


def summary(book: Gradebook) -> list[Notice]:
    scores = [entry.score or 0.0 for entry in book.marked]
    mean = f"{sum(scores) / len(scores):.1f}" if scores else "–"
    said = [notice("homework.summary", count=len(scores), mean=mean, mark=book.batch.mark)]
    doubted = sum(bool(entry.doubts) for entry in book.entries)
    return [*said, notice("homework.to_check", count=doubted)] if doubted else said


def mark_class(batch: Batch, collected: Collected, variants: int, pupils: Sequence[Pupil]) -> Work[Gradebook]:
    """So many ``variants`` were set. ``pupils`` is the class list, if any, with its variants dealt."""
    scripts, ids, notes, rows = collected
    find = finder(pupils)
    entries = [Entry(script, find(script.student)) for script in scripts]
    highest = max([LEAST_VARIANTS, *(_highest_possible(entry, variants) for entry in entries)])
    drawn = yield from scaled(batch.drawing(highest), 0, 0.3)
    for entry in entries:
        _enter(entry, min(variants, drawn) if drawn < highest else variants, drawn)  # a table may run out
    likeness = Likeness((yield from scaled(batch.prepared(drawn), 0.3, 0.6)), ids)
    first = {entry: entry.variant for entry in entries if entry.variant}
    yield from scaled(_marking(batch, [*first], ids), 0.6, 0.9)
    for entry in first:
        likeness.add(entry)
    moved = settle_variants(entries, pupils, likeness) if pupils else []
    yield from scaled(_marking(batch, [e for e in first if e.variant != first[e]], ids), 0.9, 1)

    warnings = []
    if likeness.is_chance():
        warnings.append(notice("homework.chance", mark=batch.mark))
    else:
        _check_variants(entries, likeness, is_open=variants == VARIANTS.high and not pupils)
        if moved:
            warnings.append(notice("homework.list_changed", count=len(moved), student=moved[0].in_full))
    if left_out := [id for id in batch.ids if id not in ids]:
        warnings.append(notice("homework.left_out", ids=", ".join(left_out), count=len(ids)))
    absent = _absent(entries, pupils)
    for entry in entries:
        _check_student(entry, bool(pupils), absent, is_dealt=not moved)
        for id, mark in entry.marks.items():
            if mark.result in WAITS:
                entry.doubt(mark.result, id, typed=shortened(mark.typed))
    _find_repeats(entries)
    return Gradebook(batch, ids, [*entries, *absent], warnings, notes, rows)


def _highest_possible(entry: Entry, variants: int) -> int:
    said = variant_in(entry.script.variant) or 0
    if not entry.pupil:
        return said if said <= variants else 0
    dealt, most = entry.pupil["variant"], int(VARIANTS.high)
    return max(dealt, said) if 0 < said <= most else min(dealt + LEAVERS, most)


def _enter(entry: Entry, variants: int, drawn: int) -> None:
    """Gives her the variant that she is first marked on."""
    script, said = entry.script, variant_in(entry.script.variant)
    if script.overflows:
        entry.doubt("overflows")
    elif entry.pupil and not script.is_vouched:
        entry.variant = entry.pupil["variant"]
    elif said and said <= (drawn if entry.pupil else variants):
        entry.variant = said
    else:
        key = "variant" if script.variant else "no_variant"
        entry.doubt(key, "variant", typed=shortened(script.variant), limit=variants)


def _marking(batch: Batch, entries: list[Entry], ids: list[str]) -> Work[None]:
    for done, entry in enumerate(entries):
        assert entry.variant
        entry.marks = mark_answers(batch, entry.variant, {id: entry.script.answers.get(id, "") for id in ids})
        yield done / len(entries)


def _check_variants(entries: list[Entry], likeness: Likeness, is_open: bool) -> None:
    """``is_open`` if the lecturer has not said how many were set."""
    for entry in entries:
        if not entry.script.is_vouched and (other := likeness.other_variant(entry)):
            entry.doubt("other_variant", "variant", other, other=other, variant=entry.variant)
    for entry, last in likeness.strays(entries) if is_open else ():
        if not (entry.doubts or entry.script.is_vouched):
            entry.doubt("stray", "variant", variant=entry.variant, last=last)


def _check_student(entry: Entry, has_list: bool, absent: list[Entry], is_dealt: bool) -> None:
    """A mistyped number may be nobody's, or a classmate's. ``is_dealt`` if the list's variants hold."""
    is_hers = entry.pupil and (entry.pupil["variant"] == entry.variant or not is_dealt)
    name = identity(entry.script.name)
    is_misnamed = name and entry.pupil and name != identity(entry.name)
    named = [each for each in absent if name and identity(each.name) == name and (is_misnamed or not is_hers)]
    owners = [e for e in absent if is_dealt and e.pupil and e.pupil["variant"] == entry.variant]
    likely = named or ([] if is_hers or entry.script.is_vouched else owners)
    if len(likely) == 1:
        entry.doubt("named" if named else "owned", "student", likely[0].student, student=likely[0].in_full)
    elif not entry.student:
        entry.doubt("nameless", "student")
    elif has_list and not entry.pupil:
        entry.doubt("not_listed", "student")


def _find_repeats(entries: list[Entry]) -> None:
    same = defaultdict(list)
    for entry in entries:
        same[identity(entry.student)].append(entry)
    for student, rows in same.items():
        lines = shortened(", ".join(str(entry.line) for entry in rows))
        for entry in rows if student and len(rows) > 1 else []:
            entry.doubt("repeated", "student", lines=lines)


def _absent(entries: list[Entry], pupils: Sequence[Pupil]) -> list[Entry]:
    seen = {entry.student for entry in entries}
    absent = [Entry(Script(0, "", "", {}), pupil) for pupil in pupils if pupil["student"] not in seen]
    for entry in absent:
        entry.doubt("absent")
    return absent
