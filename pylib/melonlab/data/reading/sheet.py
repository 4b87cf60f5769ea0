"""What the stages of reading hand to each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from ...arrays import Array, Ints
from ...errors import Notice
from ..table import Column

Format = Literal["text", "workbook", "arff", "libsvm"]
ColumnKind = Literal["number", "nominal"]


class ReadOptions(TypedDict, total=False):
    """How to read a file. Whatever is left out is worked out from the file."""

    format: Format
    encoding: str
    sheet: str  # of a workbook
    delimiter: str  # " " is any run of spaces, "  " two or more, and ",，" either comma
    decimal: Literal[".", ","]
    skip: int  # rows above the table
    header: bool
    missing: Sequence[str]  # the spellings of a missing value, in place of the usual ones
    merge: bool  # a label's rare spellings (another letter case) join its usual one
    kinds: Mapping[str, ColumnKind]  # names that the file does not have are passed over
    target: str
    ignored: Sequence[str]


def strings(cells: Array) -> list[str]:
    """A column's cells as texts, however they are stored."""
    if cells.dtype.kind == "S":
        return [cell.decode("latin-1") for cell in cells.tolist()]
    texts: list[str] = (cells if cells.dtype == object else cells.astype(str)).tolist()
    return texts


@dataclass
class Sheet:
    names: list[str]  # "" where the file has none
    cells: list[Array | Column]  # for each column: texts (or their bytes), floats, or as the file declares it
    lines: Ints  # where each row stands in the file, counted from 1
    understood: ReadOptions = field(default_factory=ReadOptions)
    notes: list[Notice] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)  # a workbook's choices
