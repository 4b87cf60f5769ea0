"""The variants of one seed, each drawn and worded only once."""

from collections.abc import Sequence
from itertools import islice

from ...pausing import Work
from ...worked.document import Document
from .. import worksheets
from ..questions import Question
from ..worksheets.problem import Problem
from .handout import Pupil


class Batch:
    def __init__(self, model: str, seed: int, lang: str = "en", notation: str = "zhou") -> None:
        self.model, self.seed, self.lang, self.notation = model, seed, lang, notation
        self.mark, self.writer = (
            worksheets.batch_mark(model, seed),
            worksheets.writer_for(model, lang, notation),
        )
        self._undrawn, self._drawn = worksheets.problems(model, seed), list[Problem]()
        self._asked: dict[tuple[int, str], list[Question]] = {}

    def problem(self, variant: int) -> Problem:
        """Variants count from 1."""
        self._drawn += islice(self._undrawn, max(0, variant - len(self._drawn)))
        return self._drawn[variant - 1]

    def questions(self, variant: int, lang: str = "") -> list[Question]:
        key = variant, lang or self.lang
        if key not in self._asked:
            writer = worksheets.writer_for(self.model, key[1], self.notation)
            self._asked[key] = self.problem(variant).questions(writer)
        return self._asked[key]

    @property
    def ids(self) -> list[str]:
        return [question.id for question in self.questions(1)]

    def pages(self, part: worksheets.Part, pupils: Sequence[Pupil]) -> Work[list[list[Document]]]:
        """A sheet for each student, or a key for each variant that one of them has."""
        wanted = [(pupil["variant"], pupil["student"] if part == "sheet" else "") for pupil in pupils]
        pages = []
        for variant, student in (wanted := wanted if part == "sheet" else sorted(set(wanted))):
            order = self.model, variant, self.seed, self.lang, self.notation
            pages.append(worksheets.written(self.problem(variant), part, *order, student=student))
            yield len(pages) / len(wanted)
        return pages

    def prepared(self, variants: int) -> Work[list[list[Question]]]:
        """The questions of the first so many variants."""
        asked = []
        for variant in range(1, variants + 1):
            asked.append(self.questions(variant))
            yield variant / variants
        return asked
