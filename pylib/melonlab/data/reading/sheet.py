"""What the stages of reading hand to each other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from ...arrays import Ints
from ...errors import Notice
from ..table import Column, number_text

Format = Literal["text", "workbook", "arff", "libsvm"]
ColumnKind = Literal["number", "nominal"]
Decimal = Literal[".", ","]
Cell = str | float  # only text is parsed: a cell that comes as a number stays one


class ReadOptions(TypedDict, total=False):
    """How to read a file. Whatever is left out is worked out from the file."""

    format: Format
    encoding: str
    sheet: str  # of a workbook
    delimiter: str  # " " is any run of spaces, "  " two or more, and ",，" either comma
    decimal: Decimal
    skip: int  # rows above the table
    header: bool
    missing: Sequence[str]  # the spellings of a missing value, in place of the usual ones
    merge: bool  # a label's rare spellings (another letter case) join its usual one
    merge_common: bool  # with ``merge``: so do those that are not rare
    kinds: Mapping[str, ColumnKind]  # names that the file does not have are passed over
    target: str
    ignored: Sequence[str]


@dataclass
class Sheet:
    names: list[str]  # "" where the file has none
    cells: list[Sequence[Cell] | Column]  # for each column: as written, or as the file declares it
    lines: Ints  # where each row stands in the file, counted from 1
    understood: ReadOptions = field(default_factory=ReadOptions)
    declared: ReadOptions = field(default_factory=ReadOptions)  # the kinds and roles that the file states
    notes: list[Notice] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)  # a workbook's choices
    unsure: list[int] = field(default_factory=list)  # rows to predict whose cells are out of step


Rows = Sequence[Sequence[Cell]]
Arrange = Callable[[Rows, ReadOptions], Sheet]  # finds the table among a file's rows


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else number_text(cell)
