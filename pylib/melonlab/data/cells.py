"""One cell into one value: for a file, a typed row, an edited cell and a DataFrame alike.

It needs only the standard library, because a tree that is exported as Python takes this file along.
"""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, NamedTuple

GAPS = frozenset(
    {"", "?", "？", "NA", "na", "N/A", "n/a", "N/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NAN", "NaT"}
    | {"NULL", "null", "Null", "(null)", "\\N", ".", "-", "--", "---", "–", "—", "——", "缺失", "(blank)"}
)
# These are gaps among numbers, but among categories they are answers.
NUMBER_GAPS = GAPS | {"无", "未知", "暂无", "空", "/", "*", "..", "...", "…", "Na", "Nan"}
NUMBER_GAPS |= {
    spell(word) for word in ("none", "nil", "missing", "unknown") for spell in (str, str.upper, str.title)
}
# A spreadsheet's errors have the same shapes in most languages: #DIV/0!, #WERT!, #¿NOMBRE?, #Н/Д.
SHEET_ERROR = re.compile(r"#[^\sa-z]+[!?]|#\w/\w|#NV|#{3,}|Err:\d{3}")
NUMBER_ERROR = re.compile(r"#\D.*|[^\W\d]+ ?:5\d\d")  # among numbers, a looser likeness will do
INVISIBLE = re.compile("[\0\x1a\u200b\u2060\ufeff]")
MONEY = r"(?:(?:US|HK|NT|[ACR])?\$|[€£¥￥＄₹₩₽元]|USD|EUR|GBP|CNY|RMB|JPY|CHF)"
LEDGER_ZERO = re.compile(rf"\s*(?:{MONEY}\s*-\s*|-\s*{MONEY}\s*|-   )")  # in Excel's Accounting format
TRUTHS = {"true": 1.0, "false": 0.0}


@cache
def _number_form(point: str) -> re.Pattern[str]:
    """Numbers as people write them with this decimal mark: 1,234.5 and 12% and ($5) and −3."""
    thousands = ", '’" if point == "." else ". '’"
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{2,3}})*[{thousands}][0-9]{{3}})"
    digits = rf"(?:{whole}(?:[{point}][0-9]*)?|[{point}][0-9]+)"
    amount = rf"(?:{MONEY} *)?{digits}(?: *{MONEY})?"
    signed = rf"(?:[-−–] *|\+)?(?:{digits}(?:[eE][-+]?[0-9]+| ?[%％])|{amount})|{MONEY} *[-−–]{digits}"
    signed += rf"|(?:{MONEY} *)?{whole}(?:[{point}][0-9]+)?-"  # as ledgers print it
    return re.compile(rf"'?(?:{signed}|(?:{MONEY} *)?\({amount}\))")  # accountants bracket a loss


_SIGNS = dict.fromkeys(" '’)", "") | dict.fromkeys("−–(", "-") | {"%": "e-2"}
_TO_PLAIN = {".": str.maketrans(_SIGNS | {",": ""}), ",": str.maketrans(_SIGNS | {".": "", ",": "."})}


class Dialect(NamedTuple):
    """How the training file wrote one column."""

    missing: tuple[str, ...] | None = None  # the marks of a missing value, if not the usual ones
    decimal: str | None = None  # None if nothing in the file showed which mark it uses
    unit: str = ""  # the "cm" of 170 cm, or "%"
    dash_is_zero: bool = False
    merged: tuple[tuple[str, str], ...] = ()  # rare spellings, each with its usual one
    exact: bool = False  # another letter case is another category
    unnamed_among: int = 0  # if the file had no header, how many columns it had
    gap_words: tuple[str, ...] = ()  # abbreviations among its numbers, such as n.d., that were missing


USUAL = Dialect()


class CellReader:
    """Reads cells for a column of these categories, or of numbers if there are none."""

    def __init__(self, categories: Iterable[str] | None, dialect: Dialect) -> None:
        self.categories = None if categories is None else set(categories)
        self.dialect, self.decimal = dialect, dialect.decimal or "."
        self.marks = {"", *(dialect.missing or ())}
        numbers = (parse_number(mark, self.decimal) for mark in self.marks)
        self.marked_numbers = [number for number in numbers if number is not None]
        self.merged = dict(dialect.merged)

    def value(self, cell: Any) -> float | str | None:
        """A number, a category, or None for a gap. A cell that is none of these comes back as its text.

        Only text is parsed: a cell that is a number already stays that number.
        """
        if is_missing(cell):
            return None
        return self._number(cell) if self.categories is None else self._category(cell, self.categories)

    def _number(self, cell: Any) -> float | str | None:
        if isinstance(cell, str):
            text = clean(cell)
            if text in self.marks:
                return None
            if LEDGER_ZERO.fullmatch(cell) or (text == "-" and self.dialect.dash_is_zero):
                return 0.0
            if text in NUMBER_GAPS or text in self.dialect.gap_words or NUMBER_ERROR.fullmatch(text):
                return None
            bare = text if self.dialect.unit == "%" else text.removesuffix(self.dialect.unit).rstrip()
            number = TRUTHS.get(text.lower(), parse_number(bare, self.decimal))
        else:
            text, number = str(cell), float(cell)
        if number is None or math.isinf(number):
            return text
        return None if number in self.marked_numbers else number

    def _category(self, cell: Any, categories: set[str]) -> str | None:
        text = number_text(cell) if isinstance(cell, float) else str(cell)
        if text not in categories:
            text = clean(text)
        if text in categories:
            return text
        usual_gap = text in GAPS or SHEET_ERROR.fullmatch(text)
        if text in self.marks or (usual_gap and self.dialect.missing is None):
            return None
        if not isinstance(cell, str) or text.endswith(".0"):  # pandas makes 1 of 01, and True of TRUE
            text = self._by_number.get(self._number_of(text, "."), text)
        return text if self.dialect.exact else self.merged.get(text) or self._by_fold.get(fold(text), text)

    @cached_property
    def _by_fold(self) -> dict[Any, str]:
        return unambiguous(self.categories or (), fold)

    @cached_property
    def _by_number(self) -> dict[Any, str]:
        return unambiguous(self.categories or (), lambda text: self._number_of(text, self.decimal))

    @staticmethod
    def _number_of(text: str, decimal: str) -> float | None:
        return TRUTHS.get(text.lower(), parse_number(text, decimal))


def parse_number(text: str, decimal: str) -> float | None:
    """A text that is a number only with the other decimal mark counts too."""
    if not (marks := decimal_marks(text)):
        return None
    plain = re.sub(MONEY, "", unicodedata.normalize("NFKC", text))
    plain = plain.translate(_TO_PLAIN[decimal if decimal in marks else marks[0]])
    return -float(plain[:-1]) if plain.endswith("-") else float(plain)


def is_number(text: str) -> bool:
    return bool(decimal_marks(text))


def decimal_marks(text: str) -> list[str]:
    """Those with which the text is a number: both for 1,500 and 7, and only the comma for 1,5."""
    text = unicodedata.normalize("NFKC", text)  # full-width digits, no-break spaces
    return [mark for mark in ".," if _number_form(mark).fullmatch(text)]


def is_missing(cell: Any) -> bool:
    return cell is None or type(cell).__name__ in ("NAType", "NaTType") or bool(cell != cell)


def number_text(value: float) -> str:
    """A number as a label: 3 rather than 3.0."""
    return repr(float(value)).removesuffix(".0")


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", INVISIBLE.sub("", text)).strip()


def fold(text: str) -> str:
    """What the spellings of a word have in common: all but letter case, width, spacing and a full stop."""
    return " ".join(unicodedata.normalize("NFKC", clean(text)).casefold().split()).rstrip(".。")


def unambiguous(texts: Iterable[str], key: Callable[[str], Any]) -> dict[Any, str]:
    """The texts by their keys, without any that share one."""
    groups = defaultdict(list)
    for text in texts:
        groups[key(text)].append(text)
    return {shared: group[0] for shared, group in groups.items() if len(group) == 1 and shared is not None}
