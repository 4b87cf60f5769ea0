"""A worked step as plain blocks, which the page, Markdown, LaTeX and Jupyter each draw their own way.

A *tag* names something that lights up everywhere when it is pointed at: ``row:3``, ``node:0``,
``feature:2``, ``class:1``, ``unit:1,0``, ``weight:1,0,2``. In TeX, ``\\tagged{row:3}{...}`` marks a term.
"""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NotRequired, TypedDict, TypeVar


class Span(TypedDict):
    kind: Literal["text", "strong", "math"]
    text: str  # TeX if the kind is "math"; otherwise only ever text
    tag: NotRequired[str]


Rich = list[Span]


class _Findable(TypedDict):
    id: NotRequired[str]  # by which an exercise or an answer key quotes the block
    answers: NotRequired[bool]  # the first block that tells the answer, where that comes before the result


class Paragraph(_Findable):
    kind: Literal["paragraph", "heading", "note", "result"]
    spans: Rich


class Formula(_Findable):
    """A chain of equalities, such as name = definition = numbers = result. It may break between parts."""

    kind: Literal["formula"]
    parts: list[str]


class GridRow(TypedDict):
    cells: list[Rich]
    tag: NotRequired[str]
    chosen: NotRequired[bool]
    bar: NotRequired[float]  # from 0 to 1, drawn behind the last cell
    details: NotRequired[list["Block"]]  # what the row opens into


class Grid(_Findable):
    kind: Literal["grid"]
    header: list[Rich]
    rows: list[GridRow]


class Details(_Findable):
    """Folded in the page, written out on paper."""

    kind: Literal["details"]
    summary: Rich
    blocks: list["Block"]


class CodeLine(TypedDict):
    indent: int
    spans: Rich
    current: bool


class Pseudocode(_Findable):
    kind: Literal["pseudocode"]
    lines: list[CodeLine]


class Inset(_Findable):
    """A small figure that only the page draws; its family knows it by name."""

    kind: Literal["inset"]
    name: str
    data: Any


Block = Paragraph | Formula | Grid | Details | Pseudocode | Inset
SomeBlock = TypeVar("SomeBlock", bound=Block)


@dataclass
class Document:
    title: Rich  # what happened, for a table of contents
    blocks: list[Block]
    question: Rich = field(default_factory=list)  # what a step sets out to find; the page's heading
    ringed: list[str] = field(default_factory=list)  # the tags that its picture rings in the accent colour


def numbers_of(tag: str, kind: str, count: int = 1) -> list[int]:
    """The numbers of a tag such as ``unit:1,0``; none if it is of another kind."""
    found = re.fullmatch(kind + ":" + ",".join(["([0-9]{1,9})"] * count), tag)
    return list(map(int, found.groups())) if found else []


def without_pseudocode(document: Document) -> Document:
    return replace(document, blocks=[block for block in document.blocks if block["kind"] != "pseudocode"])


RUNNING = (
    "running"  # the id of a paragraph that is repeated, with the title, at the head of each printed page
)


def with_id(id: str, block: SomeBlock) -> SomeBlock:
    """Several blocks may share an id, and are then found together."""
    marked = copy(block)
    marked["id"] = id
    return marked


def as_answer(blocks: list[Block]) -> list[Block]:
    """A lecture keeps the outcome out of the picture and the tables until it reaches these blocks."""
    first = copy(blocks[0])
    first["answers"] = True
    return [first, *blocks[1:]]


def in_reading_order(document: Document) -> list[Block]:
    """On paper the question follows the title."""
    question: list[Block] = [{"kind": "paragraph", "spans": document.question}] if document.question else []
    return [*question, *document.blocks]


def find(blocks: Iterable[Block], *ids: str) -> list[Block]:
    """The blocks with any of these ids, in the order of the page. Folded ones are found too."""
    return [block for block in _with_folded(blocks) if block.get("id") in ids]


def _with_folded(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if block["kind"] == "details":
            yield from _with_folded(block["blocks"])
        elif block["kind"] == "grid":
            for row in block["rows"]:
                yield from _with_folded(row.get("details", []))
