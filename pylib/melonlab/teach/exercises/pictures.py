"""Her function and the book's, each put into the same algorithm, and what comes out to be drawn."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, TypedDict

import numpy as np

from ...arrays import Array
from ...worked.document import Inset
from ...worked.writer import Writer
from .data import Data


class EpochLosses(TypedDict):
    kind: Literal["curve"]
    losses: Array  # from the start, after each epoch


class GridBoundary(TypedDict):
    kind: Literal["boundary"]
    names: list[str]  # of the two axes
    low: list[float]
    high: list[float]
    points: Array  # rows × 2
    signs: Array
    side: int
    values: Array  # f(x) at the centres of side × side cells, bottom row first


Picture = EpochLosses | GridBoundary | Inset


@dataclass(frozen=True)
class Drawing:
    draw: Callable[[Callable[..., Any], Data, Writer], Picture]
    caption: str  # the message ``exercise.picture.<caption>``
    suits: Callable[[Data], bool]
    otherwise: str  # the built-in table to draw from, if hers does not suit


class SideBySide(TypedDict):
    caption: str
    hers: Picture | None  # None if the algorithm broke down with her function in it
    ours: Picture


def compared(
    drawing: Drawing, hers: Callable[..., Any], book: Callable[..., Any], data: Data | None, writer: Writer
) -> SideBySide:
    name = writer.word("exercise.picture.own_data")
    if data is None or not drawing.suits(data):
        data = Data.built_in(drawing.otherwise)
        name = writer.word("exercise.picture.built_in", name=writer.word(f"dataset.{drawing.otherwise}"))
    writer, picture = replace(writer, glossary=data.table.glossary), None
    # Her answers may be anything at all, and the report has said what is wrong with them.
    with suppress(Exception), np.errstate(all="ignore"):
        picture = drawing.draw(hers, data, writer)
    caption = writer.word(f"exercise.picture.{drawing.caption}", data=name)
    return {"caption": caption, "hers": picture, "ours": drawing.draw(book, data, writer)}
