"""Text that stays text in a spreadsheet."""

import re

from .cells import is_number

_FORMULA = re.compile(r"[\t\r]|\s*[-+=@－＋＝＠]")
_HARMLESS = re.compile(r" *(?:[-+][\d., ]*|[-+]+ *)", re.ASCII)  # a dash, or a telephone number


def inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    runs = _FORMULA.match(text) and not (_HARMLESS.fullmatch(text) or is_number(text.strip(" ")))
    return "'" + text if runs else text
