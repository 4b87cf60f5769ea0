"""Numbers as people write them: 1,234.5 and 1.234,5 and 12% and ($5) and −3."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import compress
from typing import Literal

import numpy as np

from ...arrays import Array, Floats

Decimal = Literal[".", ","]
EXACT_DIGITS = 15  # a float holds every whole number this long
CURRENCY = re.compile(r"(?:US|HK|NT|[ACR])?\$|[€£¥￥＄₹₩₽元]|USD|EUR|GBP|CNY|RMB|JPY|CHF")


def _form(point: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{2,3}})*[{thousands}][0-9]{{3}})"
    digits = rf"(?:{whole}(?:[{point}][0-9]*)?|[{point}][0-9]+)"
    money = f"(?:{CURRENCY.pattern})"
    amount = rf"(?:{money} ?)?{digits}(?: ?{money})?"
    signed = rf"[-+−–]?(?:{digits}(?:[eE][-+]?[0-9]+| ?[%％])|{amount})|{money} ?[-−–]{digits}"
    signed += rf"|{whole}(?:[{point}][0-9]+)?-"  # as ledgers print it
    return re.compile(rf"'?(?:{signed}|(?:{money} ?)?\({amount}\))")  # accountants bracket a loss


FORMS: dict[Decimal, re.Pattern[str]] = {".": _form(".", ", '’"), ",": _form(",", ". '’")}
_SIGNS = dict.fromkeys(" '’)", "") | dict.fromkeys("−–(", "-") | {"%": "e-2"}
_TO_PLAIN = {".": str.maketrans(_SIGNS | {",": ""}), ",": str.maketrans(_SIGNS | {".": "", ",": "."})}
_TO_SHAPE = str.maketrans("012345678", "9" * 9)
_POWERS_OF_TEN = np.array([float(10**power) for power in range(EXACT_DIGITS + 1)])


def is_number(text: str) -> bool:
    return bool(FORMS["."].fullmatch(text) or FORMS[","].fullmatch(text))


def decimal_mark(texts: Iterable[str]) -> Decimal | None:
    """The mark that these texts prove, if any: 1,5 proves a comma, but 1,500 proves nothing."""
    lead = sum(bool(FORMS[","].fullmatch(text)) - bool(FORMS["."].fullmatch(text)) for text in texts)
    return None if lead == 0 else "," if lead > 0 else "."


def parse_short(cells: Array, decimal: Decimal) -> Floats:
    """The quickest way, for bytes such as -12.5: all cells at once, a character at a time. Others are NaN.

    The digits make a whole number. It and the power of ten are exact, so their quotient is rounded correctly.
    """
    cells, whole = np.ascontiguousarray(cells), np.zeros(len(cells))
    digits, places, marks, others = np.zeros((4, len(cells)), np.uint8)
    cells = np.strings.strip(cells) if b" " in cells.tobytes() else cells
    characters = cells[:, None].view(np.uint8).T.copy()  # (position, cell), with zeros after a cell's end
    negative = characters[0] == ord("-")
    for character in characters[characters.any(axis=1)]:
        digit = character - ord("0")
        is_digit, is_mark = digit < 10, character == ord(decimal)
        whole *= 1 + np.uint8(9) * is_digit
        whole += digit * is_digit
        digits += is_digit
        places += is_digit * marks
        marks += is_mark
        others += ~(is_digit | is_mark | (character == 0))
    whole /= _POWERS_OF_TEN.take(places, mode="clip")
    whole *= 1 - 2.0 * negative
    whole[(digits == 0) | (digits > EXACT_DIGITS) | (marks > 1) | (others > negative)] = np.nan
    return whole


def parse_plain(texts: Iterable[str], decimal: Decimal) -> Floats | None:
    """The quick way, for a column of bare numbers and "nan". None if it holds anything else."""
    joined = "\0".join(texts)
    if joined.encode().translate(None, b"0123456789+-eEna \0" + decimal.encode()):
        return None
    try:
        values = np.array(joined.replace(",", ".").split("\0"), dtype=float)
    except ValueError:
        return None
    return None if np.isinf(values).any() else values


def parse_numbers(texts: list[str], decimal: Decimal) -> Floats:
    """Each text's number, or NaN. A text that is a number only with the other decimal mark counts too."""
    values = _parse(texts, decimal)
    failed = np.isnan(values)
    values[failed] = _parse(list(compress(texts, failed)), "," if decimal == "." else ".")
    return np.where(np.isfinite(values), values, np.nan)


def _parse(texts: list[str], decimal: Decimal) -> Floats:
    """With every digit turned into 9, a million numbers have a few shapes, and only those need matching."""
    values = np.full(len(texts), np.nan)
    joined = unicodedata.normalize("NFKC", "\0".join(texts))  # full-width digits, no-break spaces
    shapes = joined.translate(_TO_SHAPE).split("\0")
    good = set(filter(FORMS[decimal].fullmatch, set(shapes)))
    if not good:
        return values
    if any(map(CURRENCY.search, good)):
        joined = CURRENCY.sub("", joined)
    if any(shape.endswith("-") for shape in good):
        joined = re.sub(r"(?<![^\0])([^\0]+)-(?![^\0])", r"-\1", joined)
    valid = list(map(good.__contains__, shapes))
    values[valid] = list(map(float, compress(joined.translate(_TO_PLAIN[decimal]).split("\0"), valid)))
    return values
