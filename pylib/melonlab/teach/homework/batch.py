"""The variants of one seed, each drawn and worded only once."""

from collections.abc import Sequence
from itertools import islice

from ...errors import MelonError
from ...pausing import Work
from ...worked.document import Document
from .. import worksheets
from ..questions import Question
from ..worksheets import moodle
from ..worksheets.answers import side_by_side
from ..worksheets.own_table import OwnTable
from ..worksheets.problem import Problem
from .handout import Pupil, in_full


class Batch:
    def __init__(
        self, model: str, seed: int, lang: str = "en", notation: str = "zhou", table: OwnTable | None = None
    ) -> None:
        self.model, self.seed, self.lang, self.notation, self.table = model, seed, lang, notation, table
        self.mark = worksheets.batch_mark(model, seed, table)
        self.writer = worksheets.writer_for(model, lang, notation)
        self._undrawn, self._drawn = worksheets.problems(model, seed, table), list[Problem]()
        self._asked: dict[tuple[int, str], list[Question]] = {}

    def available(self, variants: int) -> int:
        """That many, unless a lecturer's table gives fewer."""
        self._drawn += islice(self._undrawn, max(0, variants - len(self._drawn)))
        return min(variants, len(self._drawn))

    def problem(self, variant: int) -> Problem:
        """Variants count from 1."""
        if (count := self.available(variant)) < variant:
            raise MelonError("table_exhausted" if count else "table_unfit", count=count)
        return self._drawn[variant - 1]

    def drawing(self, variants: int) -> Work[int]:
        """As ``available``, a variant at a time."""
        for variant in range(1, variants + 1):
            self.available(variant)
            yield variant / variants
        return self.available(variants)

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
        """A sheet for each student, a key for each variant that one of them has, or all those in brief."""
        variants, pages = sorted({pupil["variant"] for pupil in pupils}), []
        if part == "answers":
            asked = yield from self.prepared(variants[-1])
            topic = self.writer.word(f"worksheet.topic.{self.model}")
            title = self.writer.rich("worksheet.title.answers", topic=topic, mark=self.mark)
            return [[Document(title, side_by_side({k: asked[k - 1] for k in variants}, self.writer))]]
        wanted = [(pupil["variant"], in_full(pupil["student"], pupil["name"])) for pupil in pupils]
        wanted = wanted if part == "sheet" else [(variant, "") for variant in variants]
        for variant, student in wanted:
            order = self.model, variant, self.seed, self.lang, self.notation, self.table
            pages.append(worksheets.written(self.problem(variant), part, *order, student=student))
            yield len(pages) / len(wanted)
        return pages

    def quiz(self, variants: int) -> Work[str]:
        """The first so many variants as Moodle XML."""
        drawn, pieces = map(self.problem, range(1, variants + 1)), []
        for piece in moodle.quiz(
            drawn, self.writer.word(f"worksheet.topic.{self.model}"), self.mark, self.writer
        ):
            pieces.append(piece)
            yield min(1, len(pieces) / variants)
        return "".join(pieces)

    def prepared(self, variants: int) -> Work[list[list[Question]]]:
        """The questions of the first so many variants."""
        asked = []
        for variant in range(1, variants + 1):
            asked.append(self.questions(variant))
            yield variant / variants
        return asked
