"""One row of a gradebook: a student, her marks, and what the lecturer must check."""

from dataclasses import dataclass, field
from typing import TypedDict

from ...errors import Notice, notice
from .answers import EARNS, Mark
from .collected import Script
from .handout import Pupil, in_full

QUOTED = 40  # characters of a student's text


class Doubt(TypedDict):
    about: str  # "student", "variant", a question's id, or "" for the whole row
    likely: str  # what was meant, if that can be guessed
    notice: Notice


@dataclass(eq=False)
class Entry:
    script: Script  # on line 0 for a student who handed none in
    pupil: Pupil | None = None  # as the class list has her
    variant: int | None = None  # None if she cannot be marked
    marks: dict[str, Mark] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def line(self) -> int:
        return self.script.line

    @property
    def student(self) -> str:
        return self.pupil["student"] if self.pupil else self.script.student

    @property
    def name(self) -> str:
        """If students are told apart by something else."""
        return (self.pupil and self.pupil["name"]) or self.script.name

    @property
    def in_full(self) -> str:
        return in_full(shortened(self.student), shortened(self.name))

    @property
    def earned(self) -> int:
        return sum(mark.result in EARNS for mark in self.marks.values())

    @property
    def score(self) -> float | None:
        """Every question counts the same."""
        return round(100 * self.earned / len(self.marks), 1) if self.marks else None

    def doubt(self, key: str, about: str = "", likely: object = "", **values: object) -> None:
        said = notice(f"homework.doubt.{key}", id=about, **values)
        self.doubts.append({"about": about, "likely": str(likely), "notice": said})


def shortened(text: str) -> str:
    return text if len(text) <= QUOTED else text[:QUOTED] + "…"
