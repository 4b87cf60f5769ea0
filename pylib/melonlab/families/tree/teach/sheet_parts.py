"""What the trees' worksheets share: a small table of placeholders, their names, and a tree's sketch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol, TypedDict

from ....data.table import Column, Table
from ....tree.structure import Tree
from ....worked.document import Block, Rich
from ....worked.writer import Writer, table, text_span
from ..worked.facts import Fit
from ..worked.terms import Terms

THEMES = ("melon", "picnic", "shop")
VALUES = {"A": ("a1", "a2", "a3"), "B": ("b1", "b2"), "C": ("c1", "c2"), "Y": ("y1", "y2")}
NUMERIC, NUMBERS = "N", (2, 4, 6, 8)
NAMES = (*(name for column, values in VALUES.items() for name in (column, *values)), NUMERIC)

Row = tuple[str | int, ...]


class Naming(Protocol):
    """A problem is solved on placeholders, and named when it is written."""

    def writer(self, writer: Writer) -> Writer:
        """One that translates them."""

    def notes(self, writer: Writer) -> list[Block]:
        """To go under the table."""


class Theme(NamedTuple):
    name: str
    placeholders: Sequence[str] = NAMES  # which the message worksheet.names.<name> translates in this order

    def writer(self, writer: Writer) -> Writer:
        names = writer.word(f"worksheet.names.{self.name}").split("|")
        return replace(writer, glossary={writer.lang: dict(zip(self.placeholders, names, strict=True))})

    def notes(self, writer: Writer) -> list[Block]:
        return []


def table_of(features: tuple[str, ...], rows: list[Row]) -> Table:
    columns = (
        Column.numeric(name, map(float, cells)) if name == NUMERIC else Column.nominal(name, map(str, cells))
        for name, cells in zip(features, zip(*rows, strict=True), strict=True)
    )
    return Table(tuple(columns))


def lowest(*scores: float) -> set[int]:
    """Their places: in a tie, several."""
    return {place for place, score in enumerate(scores) if score == min(scores)}


def rows_grid(features: Sequence[str], rows: list[Row], targets: Sequence[object], writer: Writer) -> Block:
    cells = (
        [number, *(writer.name(str(cell)) for cell in (*row, target))]
        for number, (row, target) in enumerate(zip(rows, targets, strict=True), 1)
    )
    return table(writer, [writer.rich("column.row"), *map(writer.name, (*features, "Y"))], cells)


def described(features: Sequence[str], row: Row, terms: Terms) -> Rich:
    name = terms.writer.name
    return terms.listed(
        [text_span(f"{name(f)} = {name(str(x))}") for f, x in zip(features, row, strict=True)]
    )


class TreeSketch(TypedDict):
    """The inset "worksheet.tree": a node and all that is below it."""

    edge: str
    text: str
    children: list["TreeSketch"]


def sketch(fit: Fit, tree: Tree, writer: Writer, numbered: bool = False) -> Block:
    def below(node: int, edge: str) -> TreeSketch:
        ways = {child: fit.node(tree, child).conditions[-1] for child in tree.children_of(node)}
        children = [
            below(child, way.comparison(writer.name).removeprefix("= ")) for child, way in ways.items()
        ]
        shown = next((way.name for way in ways.values()), fit.node(tree, node).part.prediction)
        text = writer.name(shown) if isinstance(shown, str) else str(writer.number(shown))
        return {"edge": edge, "text": f"{node + 1}: {text}" if numbered else text, "children": children}

    return {"kind": "inset", "name": "worksheet.tree", "data": below(0, "")}
