"""What a column of texts holds: numbers or categories, and which cells are missing.

The work is done on the column's distinct texts, which ``codes`` then spreads over its rows.
"""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import compress, count

import numpy as np

from ...arrays import Array, Bools, Floats, Ints
from ...errors import Notice, notice
from ..table import Column, number_text
from .numbers import FORMS, Decimal, decimal_mark, is_number, parse_numbers, parse_plain, parse_short
from .sheet import ReadOptions, strings

GAPS = frozenset(
    {"", "?", "？", "NA", "na", "N/A", "n/a", "N/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NAN", "NaT"}
    | {"NULL", "null", "Null", "(null)", "\\N", ".", "-", "--", "---", "–", "—", "——", "缺失", "(blank)"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NULL!", "#NAME?"}
)
# These are gaps among numbers, but among categories they are answers.
NUMBER_GAPS = GAPS | {"无", "未知", "暂无", "空", "/", "*", "..", "...", "…", "Na", "Nan"}
NUMBER_GAPS |= {
    spell(word) for word in ("none", "nil", "missing", "unknown") for spell in (str, str.upper, str.title)
}
INVISIBLE = re.compile("[\0\x1a\u200b\u2060\ufeff]")
WITH_UNIT = re.compile(r"(.*[0-9]) ?([^\W\d_]{1,4}|°[CF]?|℃)")
FEW_NUMBERS = 10
SAMPLE = 200


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", INVISIBLE.sub("", text)).strip()


@dataclass
class ColumnReader:
    """Reads the columns of one sheet, and gathers what the user should be told about them."""

    options: ReadOptions
    lines: Ints
    decimal: Decimal | None  # what the sheet as a whole proves
    fallback: Decimal  # for numbers that prove nothing, such as 1,500
    notes: list[Notice] = field(default_factory=list)
    gaps_seen: set[str] = field(default_factory=set)

    def read(self, name: str, cells: Array | Column) -> Column:
        kind = self.options.get("kinds", {}).get(name)
        if isinstance(cells, Column) or cells.dtype == float:
            column = cells if isinstance(cells, Column) else Column(name, cells)
            if kind in (None, "number" if column.categories is None else "nominal"):
                return Column(name, np.ascontiguousarray(column.values), column.categories, column.declared)
            cells = np.array([cell or "" for cell in column.as_nominal().cells()], dtype=object)
        if kind != "nominal" and (plain := self._plain_numbers(cells)) is not None:
            return Column(name, plain)
        texts, codes = _distinct(cells)
        if kind != "nominal" and (numbers := self._numbers(name, texts, codes, kind == "number")) is not None:
            return Column(name, numbers[codes])
        return self._nominal(name, texts, codes)

    def _plain_numbers(self, cells: Array) -> Floats | None:
        """Most long columns are bare numbers with a few gaps, and need none of the judgement below."""
        decimal = self.options.get("decimal") or self.decimal or ("." if self.fallback == "." else None)
        sample = map(str.strip, strings(cells[:SAMPLE]))
        if decimal is None or "missing" in self.options or not any(map(is_number, sample)):
            return None
        numbers = np.full(len(cells), np.nan) if cells.dtype == object else parse_short(cells, decimal)
        unread = np.isnan(numbers)
        if unread.any():
            texts = list(map(str.strip, strings(cells[unread])))
            rest = parse_plain(map(dict.fromkeys(GAPS, "nan").get, texts, texts), decimal)
            if rest is None or len(rest) != len(texts):
                return None
            numbers[unread] = rest
            self.gaps_seen.update(compress(texts, np.isnan(rest).tolist()))
        return numbers

    def _gaps(self, texts: list[str], usual: frozenset[str]) -> Bools:
        spellings = {"", *self.options["missing"]} if "missing" in self.options else usual
        return np.fromiter(map(spellings.__contains__, texts), bool, len(texts))

    def _numbers(self, name: str, texts: list[str], codes: Ints, forced: bool) -> Floats | None:
        """The number for each text, or None if this is not a column of numbers."""
        gaps, counts = self._gaps(texts, NUMBER_GAPS), np.bincount(codes)
        unit = _shared_unit(texts[:SAMPLE], forced)
        bare = [text.removesuffix(unit).rstrip() for text in texts] if unit else texts
        proven = self.options.get("decimal") or decimal_mark(bare[:SAMPLE]) or self.decimal
        numbers = np.where(gaps, np.nan, parse_numbers(bare, proven or self.fallback))
        known, stray = ~np.isnan(numbers), np.isnan(numbers) & ~gaps
        answers = gaps & ~self._gaps(texts, GAPS)
        if known.sum() <= FEW_NUMBERS and (numbers[known] % 1 == 0).all() and not forced:
            stray |= answers & (counts > len(codes) / 10)  # 无, 1, 2: too common to be a gap among so few
        if not (forced or _are_numbers(counts[known], counts[stray]) or self._gaps(texts, GAPS).all()):
            return None
        self.gaps_seen.update(compress(texts, gaps))
        if stray.any():
            rows = np.flatnonzero(stray[codes])
            key = "read.stray" if len(rows) == 1 else "read.strays"
            value, line = texts[codes[rows[0]]][:40], self.lines[rows[0]]
            first = " ".join(map(str, rows[:100]))  # so that the note can go once these cells are corrected
            self.notes.append(notice(key, column=name, line=line, value=value, count=len(rows), rows=first))
        if unit:
            self.notes.append(notice("read.unit", column=name, unit=unit))
        self._note_guesses(
            name, dict(zip(compress(bare[:SAMPLE], known), numbers[known], strict=False)), proven
        )
        return numbers

    def _note_guesses(self, name: str, numbers: dict[str, float], proven: Decimal | None) -> None:
        def tell(key: str, text: str) -> None:
            self.notes.append(notice(key, column=name, value=text, number=number_text(numbers[text])))

        either_way = "," if self.fallback == "." else ",."  # elsewhere, 1.500 is too ordinary to mention
        unsure = [text for text in numbers if any(mark in text for mark in either_way)]
        if proven is None and unsure and all(form.fullmatch(unsure[0]) for form in FORMS.values()):
            tell("read.ambiguous", unsure[0])
        if percents := [text for text in numbers if text.endswith(("%", "％"))]:
            plain = [text for text in numbers if text not in percents and abs(numbers[text]) > 1]
            tell(*(("read.no_percent", plain[0]) if plain else ("read.percent", percents[0])))

    def _nominal(self, name: str, texts: list[str], codes: Ints) -> Column:
        gaps = self._gaps(texts, GAPS - {"-", "--", "---"} if "+" in texts else GAPS)
        self.gaps_seen.update(compress(texts, gaps))
        counts = dict(compress(zip(texts, np.bincount(codes).tolist(), strict=True), ~gaps))
        usual = _usual_spellings(counts) if self.options.get("merge", True) else {}
        if usual:
            rare, merged = next(iter(usual)), sum(counts[text] for text in usual)
            self.notes.append(notice("read.merged", column=name, value=rare, usual=usual[rare], count=merged))
        column = Column.nominal(name, (usual.get(text, text) if text in counts else None for text in texts))
        return Column(name, column.values[codes], column.categories)


def _distinct(cells: Array) -> tuple[list[str], Ints]:
    """The cleaned texts in order of first appearance, and each row's index among them."""
    index: dict[str, int] = defaultdict(count().__next__)  # a new text takes the next number
    codes = np.fromiter(map(index.__getitem__, strings(cells)), np.intp, len(cells))
    joined = "".join(index)
    if joined.isascii() and joined.isprintable() and " " not in joined:
        return list(index), codes
    cleaned = Column.nominal("", map(clean, index))
    return list(cleaned.categories or ()), cleaned.values.astype(np.intp)[codes]


def _are_numbers(numbers: Ints, words: Ints) -> bool:
    """Whether the words are slips among numbers, given how often each distinct number and word occurs."""
    if len(numbers) == 0 or len(words) == 0:
        return len(numbers) > 0
    share = words.sum() / (words.sum() + numbers.sum())
    if len(numbers) > FEW_NUMBERS:
        return bool(share <= 0.15)
    # Among a few values, a word that recurs is one of them: 2, 3, 4, 5more.
    return bool(share <= 0.01 or (words.max() == 1 and share <= (0.2 if len(numbers) > 4 else 0.1)))


def _shared_unit(texts: list[str], forced: bool) -> str:
    """The "cm" of 170cm, 165 cm, …. With few values, as in 1班, 2班, they are categories unless told."""
    matches = [match for match in map(WITH_UNIT.fullmatch, texts) if match and not is_number(match[0])]
    units = {match[2] for match in matches if is_number(match[1])}
    enough = forced or (len(matches) > FEW_NUMBERS and 2 * len(matches) > len(texts))
    return units.pop() if len(units) == 1 and enough else ""


def _usual_spellings(counts: dict[str, int]) -> dict[str, str]:
    """For each rare spelling of a label (letter case, width, a full stop), the usual one."""
    groups: dict[str, list[str]] = defaultdict(list)
    for text in counts:
        groups[" ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".。")].append(text)
    usual: dict[str, str] = {}
    for spellings in (group for group in groups.values() if len(group) > 1):
        best = max(spellings, key=counts.__getitem__)
        if counts[best] == 1 or (len(groups) == 1 and len(best) <= 2):
            continue  # no spelling is usual, or letter case is all that the column records: AA, Aa, aa
        usual |= {
            text: best for text in spellings if text != best and counts[text] <= max(1, counts[best] / 4)
        }
    return usual
