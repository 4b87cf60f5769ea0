"""Plain displays, as text for a terminal and as HTML for a notebook. They read in English, as errors do."""

import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

from .words import one_line, say

LONGEST_CELL = 80  # characters
Rows = Sequence[Sequence[str]]


class Display(NamedTuple):
    text: str
    html: str

    def then(self, other: "Display") -> "Display":
        return Display(f"{self.text}\n{other.text}", self.html + other.html)


class Displayed:
    """What ``print``, IPython and Jupyter show of an object. Without a display, they show its ``repr``."""

    def _display(self) -> Display | None:
        raise NotImplementedError

    def __str__(self) -> str:
        return shown.text if (shown := self._display()) else repr(self)

    def _repr_html_(self) -> str | None:
        return f"<div>{shown.html}</div>" if (shown := self._display()) else None

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(shown.text if (shown := self._display()) else repr(self))


def word(key: str, /, **values: object) -> str:
    return say("en", f"display.{key}", **values)


def escape(text: str) -> str:
    # Notebooks typeset whatever lies between two dollar signs, or \( and \), in one run of text.
    text = text.replace("&", "&amp;").replace("<", "&lt;")
    return text.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def shortened(text: str, most: int = LONGEST_CELL) -> str:
    return one_line(text if len(text) <= most else f"{text[: most - 1]}…")


def heading(text: str) -> Display:
    text = shortened(text, 5 * LONGEST_CELL)
    return Display(text, f"<div><code>{escape(text)}</code></div>")


def grid(rows: Rows, heads: int = 0) -> Display:
    """The first ``heads`` rows head the columns."""
    rows = [[shortened(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines, html = [], []
    for place, row in enumerate(rows):
        padded = (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        lines.append(f"  {'  '.join(padded)}".rstrip())
        tag = "th" if place < heads else "td"
        cells = "".join(f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in row)
        html.append(f"<tr>{cells}</tr>")
    return Display("\n".join(lines), f'<table style="margin-left:0">{"".join(html)}</table>')


def _width(text: str) -> int:
    """In a terminal, a Chinese character takes two places."""
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)
