"""A worked step as plain blocks, which the page, Markdown, LaTeX and Jupyter each draw their own way.

A *link* names something that lights up everywhere when it is pointed at: ``row:3``, ``node:0``,
``feature:2``, ``class:1``, ``unit:1,0``, ``weight:1,0,2``. In a formula, ``\\link{row:3}{...}`` marks a term.
"""

from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict


class Span(TypedDict):
    kind: Literal["text", "strong", "math"]
    text: str  # TeX if the kind is "math"; otherwise only ever text
    link: NotRequired[str]


Rich = list[Span]


class Paragraph(TypedDict):
    kind: Literal["paragraph", "heading", "note", "result"]
    spans: Rich


class Formula(TypedDict):
    """A chain of equalities, such as name = definition = numbers = result. It may break between parts."""

    kind: Literal["formula"]
    parts: list[str]


class GridRow(TypedDict):
    cells: list[Rich]
    link: NotRequired[str]
    chosen: NotRequired[bool]
    bar: NotRequired[float]  # from 0 to 1, drawn behind the last cell
    details: NotRequired[list["Block"]]  # what the row opens into


class Grid(TypedDict):
    kind: Literal["grid"]
    header: list[Rich]
    rows: list[GridRow]


class Details(TypedDict):
    """Folded in the page, written out on paper."""

    kind: Literal["details"]
    summary: Rich
    blocks: list["Block"]


class CodeLine(TypedDict):
    indent: int
    spans: Rich
    current: bool


class Pseudocode(TypedDict):
    kind: Literal["pseudocode"]
    lines: list[CodeLine]


class Inset(TypedDict):
    """A small figure that only the page draws; its family knows it by name."""

    kind: Literal["inset"]
    name: str
    data: Any


Block = Paragraph | Formula | Grid | Details | Pseudocode | Inset


@dataclass
class Document:
    title: Rich
    blocks: list[Block]


def without_pseudocode(document: Document) -> Document:
    return Document(document.title, [block for block in document.blocks if block["kind"] != "pseudocode"])
