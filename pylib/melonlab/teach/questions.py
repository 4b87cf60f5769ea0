"""A question is one quantity of a worked step, asked for before it is shown.

Its answer comes from the step's facts and its working from the step's own writing. The only arithmetic
in the exercises is that of the slips, and of carrying a student's own numbers forward.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..worked.document import Block, Rich
from ..worked.writer import Tex, Writer, formula, joined, math_span
from .marking import Choice, Count, Number, Selection

MOST_DIGITS = 12


@dataclass(frozen=True)
class Follows:
    """How an answer comes from earlier ones, so that a right step from a wrong number can earn its mark.

    ``rule`` takes her answers to the questions that it ``needs``: a number, an option's place, or a set of
    places. It gives a number or, where several would be right or it is a choice, a set of them.
    """

    needs: Sequence[str]
    rule: Callable[..., float | set[int] | set[float]]


@dataclass(frozen=True)
class Question:
    name: str  # its messages are practice.ask.<name> and practice.hint.<name>
    givens: list[Block]
    prompt: Rich
    hint: Rich
    working: list[Block]
    answer: Number | Count | Choice | Selection
    symbol: str = ""  # the TeX before the box for a number
    options: list[Rich] = field(default_factory=list)
    part: str = ""  # on a worksheet, the letter of the task that it belongs to
    id: str = ""  # and its column in a table of answers: lower case, and the same in every variant
    follows: Follows | None = None

    def belongs_to(self, task: Block) -> bool:
        return task.get("id") == f"part:{self.part}"

    def scaled(self, scale: float) -> "Question":
        assert isinstance(self.answer, Number)
        return replace(self, answer=replace(self.answer, scale=scale))

    def to_places(self, places: int) -> "Question":
        assert isinstance(self.answer, Number)
        return replace(self, answer=replace(self.answer, places=places))

    def on_sheet(self, part: str, id: str, follows: Follows | None = None, scale: float = 0.0) -> "Question":
        """A sheet has no givens, so a number may need a larger ``scale`` there than in practice."""
        asked = self.scaled(max(self.answer.size, scale)) if isinstance(self.answer, Number) else self
        return replace(asked, part=part, id=id, follows=follows)


@dataclass(frozen=True)
class Practice:
    """What a family's ``practice(run, moment, writer, skip)`` asks about the step after that moment."""

    target: int | None  # the step that the questions lead to; None at the end of the fit
    questions: list[Question]
    can_choose: bool = False  # the student may take that step her own way
    can_skip: bool = False  # she may pass over the steps that are left, to be asked about the result


@dataclass(frozen=True)
class Asker:
    """Words the questions. Each method's ``values`` fill in both the prompt and the hint."""

    writer: Writer

    def number(
        self,
        name: str,
        symbol: str,
        answer: Number | Count,
        givens: list[Block],
        working: list[Block],
        **values: object,
    ) -> Question:
        """Where the step has no ``working`` to quote, the value is simply stated."""
        working = working or [formula(symbol, self.writer.number(answer.value))]
        return Question(name, givens, *self._words(name, values), working, answer, symbol)

    def choice(
        self,
        name: str,
        options: list[Rich],
        answer: Choice | Selection,
        givens: list[Block],
        working: list[Block],
        **values: object,
    ) -> Question:
        return Question(name, givens, *self._words(name, values), working, answer, options=options)

    def _words(self, name: str, values: dict[str, object]) -> tuple[Rich, Rich]:
        rich = self.writer.rich
        return rich(f"practice.ask.{name}", **values), rich(f"practice.hint.{name}", **values)

    def known(self, values: Mapping[str, float | Tex], difference: float = 1.0) -> Block:
        """Such as "η = 2, L = 0". An answer that rests on a small ``difference`` needs more digits."""
        size = min(1.0, max(abs(value) if isinstance(value, float) else 0 for value in values.values()))
        lost = round(math.log10(size / abs(difference))) if 0 < abs(difference) < size else 0
        digits = min(self.writer.digits + lost, MOST_DIGITS)
        said = []
        for symbol, value in values.items():
            text = value if isinstance(value, Tex) else self.writer.number(value, digits)
            said.append(math_span(f"{{{symbol} = {text}}}"))
        return {"kind": "paragraph", "spans": joined(said, self.writer.word("list.comma"))}
