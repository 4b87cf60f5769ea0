"""Her function and the book's, each put into the same algorithm, and what comes out to be drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from ...arrays import Array
from ...worked.document import Inset
from ...worked.writer import Writer
from .data import Data


class LossCurve(TypedDict):
    kind: Literal["curve"]
    losses: Array  # from the start, after each epoch


class Boundary(TypedDict):
    kind: Literal["boundary"]
    names: list[str]  # of the two axes
    low: list[float]
    high: list[float]
    points: Array  # rows × 2
    signs: Array
    side: int
    values: Array  # f(x) at the centres of side × side cells, bottom row first


Picture = LossCurve | Boundary | Inset


@dataclass(frozen=True)
class Drawing:
    draw: Callable[[Callable[..., Any], Data, Writer], Picture]
    caption: str  # the message ``exercise.picture.<caption>``
    suits: Callable[[Data], bool]
    otherwise: str  # the built-in table to draw from, if hers does not suit
