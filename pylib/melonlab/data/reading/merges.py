"""Merged cells. A workbook holds the value in the first of them, but it is meant for all."""

import re
from collections.abc import Iterable
from itertools import product
from xml.parsers import expat

from .layout import is_filled
from .sheet import Cell

Merge = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell, each as row and column


def fill(rows: list[list[Cell]], merges: Iterable[Merge]) -> None:
    for (top, left), (bottom, right) in merges:
        for row in rows[top : bottom + 1] if left < len(rows[0]) else ():
            # A title that is merged across the table stays one cell.
            end = min(right + 1, len(row)) if is_filled(row[:left] + row[right + 1 :]) else left + 1
            row[left:end] = [rows[top][left]] * (end - left)


class OdsMerges:
    """The library lists none in ods, where they are attributes of cells whose places must be counted."""

    def __init__(self, sheet: str, height: int, width: int) -> None:
        self.sheet, self.height, self.width = sheet, height, width
        self.inside = False
        self.rows = self.columns = range(0)  # one element stands for a run of like rows, or of like cells
        self.found: list[Merge] = []

    def read(self, xml: bytes) -> list[Merge]:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        if (last := xml.rfind(b"-spanned")) >= 0:
            parser.Parse(xml[: xml.find(b"<", last)])
        return self.found

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        def number(name: str) -> int:
            text = attributes.get(f"table:number-{name}", "1")
            if not re.fullmatch(r"[1-9]\d{0,8}", text):
                raise expat.ExpatError(text)
            return int(text)

        if tag == "table:table":
            self.inside, self.rows = attributes.get("table:name") == self.sheet, range(0)
        elif tag == "table:table-row":
            self.rows = range(self.rows.stop, min(self.rows.stop + number("rows-repeated"), self.height))
            self.columns = range(0)
        elif self.inside and tag in ("table:table-cell", "table:covered-table-cell"):
            left = self.columns.stop
            self.columns = range(left, min(left + number("columns-repeated"), self.width))
            down, across = number("rows-spanned"), number("columns-spanned")
            if down > 1 or across > 1:
                for top, left in product(self.rows[::down], self.columns[::across]):
                    self.found.append(((top, left), (top + down - 1, left + across - 1)))
