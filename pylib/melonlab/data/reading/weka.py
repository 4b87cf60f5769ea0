"""Weka's ARFF format, which declares each column's kind and values."""

import re
from typing import Any

import arff
import numpy as np

from ...arrays import Array
from ...errors import MelonError
from ..limits import require_shape
from ..table import Column
from .sheet import Sheet

ATTRIBUTE = re.compile(r"""^ *@attribute +('[^'\n]*'|"[^"\n]*"|[^\s{]+) *(\{.*\}|\w+).*""", re.I | re.M)
KINDS = {"date": "string", "integer": "numeric"}
DATA = re.compile(r"^[ \t]*@data\b", re.IGNORECASE | re.MULTILINE)


def read_arff(text: str) -> Sheet:
    if not (start := DATA.search(text)):
        raise MelonError("file_no_rows")
    head, body = _standard(text[: start.start()]), text[start.start() :].lstrip()
    numbered = enumerate(body.split("\n")[1:], head.count("\n") + 2)
    lines = [number for number, line in numbered if line.strip()[:1] not in ("", "%")]
    require_shape(len(lines), head.lower().count("@attribute"))
    try:
        parsed = arff.loads(head + body, encode_nominal=True)
    except arff.ArffException as error:
        raise MelonError("file_arff", line=error.line) from None
    except (ValueError, IndexError):
        raise MelonError("file_arff", line="?") from None
    if not parsed["data"]:
        raise MelonError("file_no_rows")
    grid = np.array(parsed["data"], dtype=object)
    columns = [
        _column(name, kind, cells) for (name, kind), cells in zip(parsed["attributes"], grid.T, strict=True)
    ]
    return Sheet([column.name for column in columns], list(columns), np.array(lines))


def _standard(head: str) -> str:
    """Without what Weka takes but the library does not: tabs, dates, ranges, closing comments."""

    def declare(match: re.Match[str]) -> str:
        return f"@attribute {match[1]} {KINDS.get(match[2].lower(), match[2])}"

    return ATTRIBUTE.sub(declare, head.replace("\t", " "))


def _column(name: str, kind: Any, cells: Array) -> Column:
    if kind == "STRING":
        return Column.nominal(name, cells)
    values = np.array(cells.tolist(), dtype=float)
    if np.isinf(values).any():
        raise MelonError("infinite_cell", column=name, row=np.isinf(values).argmax() + 1)
    if not isinstance(kind, list):
        return Column(name, values)
    declared = Column.nominal(name, kind)  # a value listed twice is one category
    codes = np.append(declared.values, np.nan)[np.nan_to_num(values, nan=-1).astype(np.intp)]
    return Column(name, codes, declared.categories, declared=True)
