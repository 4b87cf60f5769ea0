"""What a family declares of each exercise.

Its messages are ``exercise.<name>.title``, ``.task``, ``.doc`` (of the stub) and ``.hints`` (one a line).
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from inspect import signature
from textwrap import indent
from typing import Any

import numpy as np

from ...worked.document import Block
from .data import Data
from .differences import Difference, in_numbers
from .pictures import Drawing
from .wording import messages

Function = Callable[..., Any]
Case = tuple[Any, ...]  # a function's arguments. Those that are arrays may also be handed over as lists
Slips = Mapping[str, Function | list[Function]]  # each told by the message ``exercise.slip.<key>``
SEEDED = 12  # cases drawn at random, the same ones every time


@dataclass(frozen=True, kw_only=True)
class Exercise:
    book: Function  # the answer, by the library's own functions. Its name and arguments are the exercise's
    formulas: tuple[str, ...]  # of the statement
    returns: tuple[str, ...]  # the parts of the answer. What is worked out last comes first
    working: Callable[..., list[Block]]  # from a Writer, a Difference and a case's arguments

    picked: Sequence[Case]  # the simplest first, and then each corner that a function may miss
    drawn: Callable[[np.random.Generator], Case]
    from_data: Callable[[Data], Iterable[Case]]
    smaller: Callable[..., Iterable[Case]] = lambda *case: ()  # the case with some of it left out

    slips: Slips = field(default_factory=dict)
    judge: Callable[..., Difference | None] | None = None  # of her answer and the arguments, if ties matter
    tolerance: float = 1e-6
    lists_first: bool = False  # the statement speaks of lists, though arrays do as well
    drawing: Drawing

    @property
    def name(self) -> str:
        return self.book.__name__

    @cached_property
    def arguments(self) -> list[str]:
        return list(signature(self.book).parameters)

    @property
    def call(self) -> str:
        return f"{self.name}({', '.join(self.arguments)})"

    @cached_property
    def seeded(self) -> list[Case]:
        random = np.random.default_rng(0)
        return [*self.picked, *(self.drawn(random) for _ in range(SEEDED))]

    def stub(self, lang: str) -> str:
        docstring = messages(lang)[f"exercise.{self.name}.doc"]
        body = indent(f'"""\n{docstring}\n"""\nraise NotImplementedError\n', "    ")
        return f"import numpy as np\n\n\ndef {self.call}:\n{body}"

    def difference(self, answer: Any, case: Case) -> Difference | None:
        if self.judge:
            return self.judge(answer, *case)
        return in_numbers(answer, self.book(*case), self.returns, self.tolerance)
