"""What all kinds of worksheet problem share: the dice that draw them, and their place on paper."""

from collections.abc import Sequence
from random import Random
from string import ascii_lowercase
from typing import Protocol, TypeVar

from ...worked.document import Block, Document, Rich
from ...worked.writer import Writer, text_span
from ..questions import Question

Item = TypeVar("Item")


class Dice:
    """Python promises the same ``random()`` in every version, but not the same ``choice`` or ``shuffle``."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self._random() * len(items))]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random())


class Problem(Protocol):
    @property
    def identity(self) -> object:
        """Equal for two problems if one's answers would do for the other."""

    def statement(self, writer: Writer) -> list[Block]: ...

    def answers(self, writer: Writer) -> list[Block]:
        """In brief, for marking by eye."""

    def questions(self, writer: Writer) -> list[Question]:
        """What is handed in, in order. Each belongs to one of the statement's ``lettered`` parts."""

    def working(self, writer: Writer) -> list[Document]: ...


def lettered(parts: Sequence[Rich], first: int = 0) -> list[Block]:
    return [
        {"kind": "paragraph", "id": f"part:{letter}", "spans": text_span(f"({letter}) ") + part}
        for letter, part in zip(ascii_lowercase[first:], parts, strict=False)
    ]


def is_round(value: float, parts: int) -> bool:
    """Whether it is a whole number of 1/parts."""
    return abs(value * parts - round(value * parts)) < 1e-7
