"""The quick way through a long, regular text: numpy splits it, and makes no string for a number."""

import re
from functools import cache
from itertools import compress
from typing import Any

import numpy as np

from ...arrays import Array
from .columns import NUMBER_GAPS
from .layout import HEAD_ROWS, Layout, Row, to_sheet
from .numbers import EXACT_DIGITS, is_number
from .sheet import ReadOptions, Sheet, strings

SPARE_BYTES = 4  # for numbers longer than those in the first rows
PLAIN_NUMBER = re.compile(r" *-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)? *")


def read_regular(
    text: str, delimiter: str, head: list[Row], layout: Layout, options: ReadOptions
) -> Sheet | None:
    """None if any row needs a closer look."""
    sample = [row for row in head[layout.first_row :] if any(row)]
    if len(head) < HEAD_ROWS or len(delimiter) > 1 or {len(row) for row in sample} != {layout.width}:
        return None
    if '"' in text and (' "' in text or text.count('"') % 2):
        return None
    lines = text.split("\n")
    header, lines = lines[layout.skip], lines[layout.first_row :]
    blank = re.compile(rf'(?:[\s{re.escape(delimiter)}]|""(?!"))*+')
    filled = [not blank.fullmatch(line) for line in lines]
    lines = list(compress(lines, filled))
    if not lines or (layout.header and header in lines):
        return None
    in_doubt = _numbers_in_doubt(sample, delimiter, options)
    likely = [_storage(cells, in_doubt) for cells in zip(*sample, strict=True)]
    columns = _split(lines, delimiter, likely) or _split(lines, delimiter, ["O"] * layout.width)
    if columns is None or len(columns[0]) != len(lines) or _may_end_in_footnote(columns):
        return None
    return to_sheet(layout, columns, np.flatnonzero(filled) + layout.first_row + 1, [])


def _numbers_in_doubt(sample: list[Row], delimiter: str, options: ReadOptions) -> bool:
    """Whether 1.234 might be something else than it seems: among decimal commas, or by the user's word."""
    told = options.keys() & {"missing", "decimal"} or "nominal" in options.get("kinds", {}).values()
    return bool(told) or (delimiter != "," and any("," in "".join(row) for row in sample))


def _may_end_in_footnote(columns: list[Array]) -> bool:
    return len(columns) > 1 and sum(bool(strings(column[-1:])[0].strip()) for column in columns) < 2


def _storage(cells: tuple[str, ...], in_doubt: bool) -> str:
    """Bytes for short numbers, floats for long ones that can be read in only one way, and else strings."""
    width = max(map(len, cells))
    if width > EXACT_DIGITS + 2:
        return "f8" if not in_doubt and all(map(PLAIN_NUMBER.fullmatch, cells)) else "O"
    numbers = all(is_number(cell) or cell in NUMBER_GAPS for cell in map(str.strip, cells[:20]))
    return f"S{width + SPARE_BYTES}" if numbers and "".join(cells).isascii() else "O"


def _split(lines: list[str], delimiter: str, storage: list[str]) -> list[Array] | None:
    dtype, separator = np.dtype([("", kind) for kind in storage]), None if delimiter == " " else delimiter
    # Through a cache, equal cells share one string.
    once: dict[int | str, Any] = {j: cache(str) for j, kind in enumerate(storage) if kind == "O"}
    try:
        records = np.loadtxt(
            lines, dtype, comments=None, delimiter=separator, quotechar='"', ndmin=1, converters=once
        )
    except ValueError:
        return None
    columns = [records[name] for name in dtype.names or ()]
    return columns if all(map(_is_intact, columns)) else None


def _is_intact(column: Array) -> bool:
    if column.dtype.kind == "S":  # a cell that fills its bytes may have been cut short
        return not column[:, None].view(np.uint8)[:, -1].any()
    return column.dtype == object or bool(np.isfinite(column).all())
