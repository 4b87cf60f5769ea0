"""What a column holds, numbers or categories, and the dialect in which it is written.

The work is done on the column's distinct cells, which ``codes`` then spreads over its rows.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ...errors import Notice, notice
from ..cells import GAPS, LEDGER_ZERO, USUAL, CellReader, Dialect, clean, decimal_marks, fold, is_number
from ..table import Column, listed, number_text
from .sheet import Cell, Decimal, ReadOptions, text_of

BARE = {mark: re.compile(rf"-?[0-9]+(?:[{mark}][0-9]+)?(?:e-?[0-9]+)?") for mark in ".,"}
WITH_UNIT = re.compile(r"(.*[0-9]) ?([^\W\d_]{1,4}|°[CF]?|℃)")
INFINITE = re.compile(r"[-+−]?(inf|infinity|∞|[\d.]+e\+?\d{3,})", re.IGNORECASE)
GAP_WORD = re.compile(r"([^\W\d][./] ?){1,3}[^\W\d]?|[A-Z]{2,3}")  # n.d., n/v, LOD; no private remark
FEW_NUMBERS = 10
SAMPLE = 200


class Distinct:
    def __init__(self, cells: Sequence[Cell]) -> None:
        index: dict[Cell, int] = defaultdict(count().__next__)  # a new cell takes the next number
        self.codes = np.fromiter(map(index.__getitem__, cells), np.intp, len(cells))
        self.cells, self.counts = list(index), np.bincount(self.codes)
        self.raw_sample = [cell for cell in self.cells[:SAMPLE] if isinstance(cell, str)]
        self.sample = list(map(clean, self.raw_sample))
        self.typed = min(SAMPLE, len(self.cells)) - len(self.sample)  # how many came as numbers


class Parsed(NamedTuple):
    reader: CellReader
    numbers: Floats  # for each distinct cell; NaN for those below
    gaps: dict[int, str]  # their texts, by place
    strays: dict[int, str]  # neither numbers nor gaps


def decimal_mark(texts: Iterable[str]) -> Decimal | None:
    """The mark that these texts prove, if any: 1,5 proves a comma, but 1,500 proves nothing."""
    lead = sum(("," in marks) - ("." in marks) for marks in map(decimal_marks, texts))
    return None if lead == 0 else "," if lead > 0 else "."


@dataclass
class ColumnReader:
    """Reads the columns of one sheet, and gathers what the user should be told about them."""

    options: ReadOptions
    lines: Ints
    fallback: Decimal = "."  # for numbers that prove nothing, such as 1,500
    notes: list[Notice] = field(default_factory=list)
    gaps_seen: set[str] = field(default_factory=set)

    def read(self, name: str, cells: Sequence[Cell] | Column, dialect: Dialect = USUAL) -> Column:
        """``dialect`` is what the user and the sheet as a whole have settled. The column shows the rest."""
        kind = self.options.get("kinds", {}).get(name)
        if isinstance(cells, Column):
            if kind in (None, "number" if cells.categories is None else "nominal"):
                return replace(cells, name=name)
            dialect = cells.dialect
            cells = [text or "" for text in cells.texts()]
        distinct = Distinct(cells)
        if kind != "nominal" and (column := self._guess_numbers(name, distinct, dialect, kind == "number")):
            return column
        dialect = dialect if kind else dialect._replace(decimal=None)  # which says nothing of words
        if dialect.missing is None and "+" in distinct.sample:  # beside a plus, a minus is an answer
            dialect = dialect._replace(missing=tuple(sorted(GAPS - {"-", "--", "---"})))
        if not dialect.exact:
            dialect = dialect._replace(merged=self._rare_spellings(name, distinct, dialect))
        return self.nominal(name, distinct, (), dialect)

    def _guess_numbers(self, name: str, distinct: Distinct, dialect: Dialect, forced: bool) -> Column | None:
        unit = _shared_unit(distinct.sample, forced)
        bare = [text.removesuffix(unit).rstrip() for text in distinct.sample]
        if not (forced or distinct.typed or any(map(is_number, bare)) or GAPS.issuperset(bare)):
            return None
        dialect = dialect._replace(
            decimal=self.options.get("decimal") or decimal_mark(bare) or dialect.decimal,
            unit=unit or ("%" if any(text.endswith(("%", "％")) for text in filter(is_number, bare)) else ""),
            dash_is_zero=_is_ledger(distinct.raw_sample),
        )
        parsed = self._parsed(distinct, dialect)
        if not (forced or _are_numbers(parsed, distinct.counts, dialect)):
            return None
        words = sorted(set(filter(GAP_WORD.fullmatch, parsed.strays.values())))
        dialect = dialect._replace(gap_words=tuple(words[:FEW_NUMBERS]))
        column = self.numbers(name, distinct, dialect, parsed)
        if dialect.unit:
            self.notes.append(notice("read.unit" if unit else "read.percent", column=name, unit=unit))
        # A stray 4,5 among a workbook's true numbers says nothing of how later cells will be written.
        mostly_typed = distinct.typed > len(bare) and "decimal" not in self.options
        return replace(column, dialect=dialect._replace(decimal=None)) if mostly_typed else column

    def _parsed(self, distinct: Distinct, dialect: Dialect) -> Parsed:
        reader = CellReader(None, dialect._replace(decimal=dialect.decimal or self.fallback))
        cells, is_bare = distinct.cells, BARE[reader.decimal].fullmatch  # most are, and need no closer look
        plain = [(c.replace(",", ".") if is_bare(c) else "nan") if isinstance(c, str) else c for c in cells]
        numbers = np.fromiter(map(float, plain), float)
        gaps, strays = {}, {}
        for place in np.flatnonzero(~np.isfinite(numbers) | np.isin(numbers, reader.marked_numbers)).tolist():
            value = reader.value(cells[place])
            numbers[place] = value if isinstance(value, float) else np.nan
            if value is None:
                gaps[place] = clean(text_of(cells[place]))
            elif isinstance(value, str):
                strays[place] = value
        return Parsed(reader, numbers, gaps, strays)

    def numbers(
        self, name: str, distinct: Distinct, dialect: Dialect, parsed: Parsed | None = None
    ) -> Column:
        reader, numbers, gaps, strays = parsed or self._parsed(distinct, dialect)
        self._note_gaps("read.missing", name, distinct, gaps)
        if strays:
            rows = np.flatnonzero(np.isin(distinct.codes, list(strays)))
            key = "read.stray" if len(rows) == 1 else "read.strays"
            value, line = strays[distinct.codes[rows[0]]][:40], self.lines[rows[0]]
            first = " ".join(map(str, rows[:100]))  # so that the note can go once these cells are corrected
            self.notes.append(notice(key, column=name, line=line, value=value, count=len(rows), rows=first))
        in_doubt = dialect.decimal is None or dialect.unit == "%"  # or else only a dash can be a guess
        doubtful = (text for text in distinct.sample if in_doubt or text == "-")
        read = {text: number for text in doubtful if isinstance(number := reader.value(text), float)}
        either_way = "," if self.fallback == "." else ",."  # elsewhere, 1.500 is too ordinary to mention
        marked = [text for text in read if dialect.decimal is None and set(either_way) & set(text)]
        large = [text for text in read if read[text] > 1 and not text.endswith(("%", "％"))]
        guesses = {
            "read.ambiguous": [text for text in marked[:1] if len(decimal_marks(text)) == 2],
            "read.no_percent": large if dialect.unit == "%" else [],
            "read.dashes": ["-"] if read.get("-") == 0 else [],
        }
        for key, text in ((key, texts[0]) for key, texts in guesses.items() if texts):
            self.notes.append(notice(key, column=name, value=text, number=number_text(read[text])))
        dialect = dialect._replace(decimal=reader.decimal) if marked else dialect
        return Column(name, numbers[distinct.codes], dialect=dialect)

    def nominal(self, name: str, distinct: Distinct, known: Sequence[str], dialect: Dialect) -> Column:
        values = list(map(CellReader(known, dialect).value, distinct.cells))
        gaps = {place: clean(text_of(distinct.cells[place])) for place, v in enumerate(values) if v is None}
        self._note_gaps("read.missing" if known else "read.missing_words", name, distinct, gaps)
        column = Column.nominal(name, (None if value is None else str(value) for value in values), dialect)
        return replace(column, values=column.values[distinct.codes])

    def _note_gaps(self, key: str, name: str, distinct: Distinct, gaps: dict[int, str]) -> None:
        if marked := [place for place, text in gaps.items() if text]:
            self.gaps_seen.update(marks := sorted({gaps[place] for place in marked}))
            cells = distinct.counts[marked].sum()
            self.notes.append(notice(key, column=name, count=cells, marks=listed(marks, 4)))

    def _rare_spellings(self, name: str, distinct: Distinct, dialect: Dialect) -> tuple[tuple[str, str], ...]:
        """Each rare spelling of a label (letter case, width, a full stop), with the usual one."""
        groups: dict[str, Counter[str]] = defaultdict(Counter)
        labels = map(CellReader((), dialect).value, distinct.cells)
        for label, times in zip(labels, distinct.counts.tolist(), strict=True):
            if isinstance(label, str):
                groups[fold(label)][label] += times
        usual, apart, cells = {}, [], 0
        for (best, most), *others in (group.most_common() for group in groups.values() if len(group) > 1):
            if len(groups) == 1 and len(best) <= 2:
                continue  # letter case is all that the column records: AA, Aa, aa
            for label, times in others:
                if self.options.get("merge_common") or (most > 1 and times <= max(1, most / 4)):
                    usual[label], cells = best, cells + times
                elif most > 1:  # or else they may be names or remarks, which nobody wants merged
                    apart.append(notice("read.unmerged", column=name, value=label, usual=best))
        self.notes += apart[:1]
        for rare in list(usual)[:1]:
            self.notes.append(notice("read.merged", column=name, value=rare, usual=usual[rare], count=cells))
        return tuple(usual.items())


def _are_numbers(parsed: Parsed, counts: Ints, dialect: Dialect) -> bool:
    """Whether the words are slips among numbers, given how often each distinct cell occurs."""
    _, numbers, gaps, strays = parsed
    known = numbers[~np.isnan(numbers)]
    words = [counts[place] for place, text in strays.items() if not INFINITE.fullmatch(text)]
    if len(known) <= FEW_NUMBERS and (known % 1 == 0).all():  # 无, 1, 2: too common for a gap among so few
        as_label = CellReader((), dialect).value
        words += [counts[p] for p, text in gaps.items() if as_label(text) and counts[p] > counts.sum() / 10]
    if not words or len(known) == 0:
        return not words
    share = sum(words) / (sum(words) + counts[~np.isnan(numbers)].sum())
    if len(known) > FEW_NUMBERS:
        return bool(share <= 0.15)
    # Among a few values, a word that recurs is one of them: 2, 3, 4, 5more.
    return bool(share <= 0.01 or (max(words) == 1 and share <= (0.2 if len(known) > 4 else 0.1)))


def _shared_unit(texts: list[str], forced: bool) -> str:
    """The "cm" of 170cm, 165 cm, …. With few values, as in 1班, 2班, they are categories unless told."""
    matches = [match for match in map(WITH_UNIT.fullmatch, texts) if match and not is_number(match[0])]
    units = {match[2] for match in matches if is_number(match[1])}
    enough = forced or (len(matches) > FEW_NUMBERS and 2 * len(matches) > len(texts))
    return units.pop() if len(units) == 1 and enough else ""


def _is_ledger(cells: list[str]) -> bool:
    """Excel's Accounting format writes 0 as a dash, and pads every amount with a space."""
    padded = any(re.search(r"\d,\d{3}(\.\d\d)? $", cell) for cell in cells)
    return any(LEDGER_ZERO.fullmatch(cell) or (padded and cell.lstrip() == "- ") for cell in cells)
