"""Worksheets: problems small enough to do by hand, drawn from a seed, and their answer key.

A problem is drawn at random and solved by the library. It is kept only if its numbers are friendly and no
close call decides anything, so rounding can change neither an answer nor which problems a seed gives.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from ...params import Param
from ...worked.document import Block, Document, without_pseudocode
from ...worked.writer import Writer
from .machine import draw_machine
from .network import draw_network
from .problem import Dice, Problem
from .tree import draw_tree

Part = Literal["sheet", "key"]
DRAWS: dict[str, Callable[[Dice], Problem | None]] = {
    **{name: partial(draw_tree, name) for name in ("id3", "c45", "cart")},
    "mlp": draw_network,
    "svm": draw_machine,
}
MODEL = Param("model", "word", "id3", words=tuple(DRAWS))
SEED = Param("seed", "int", low=0, high=10**15)
VARIANTS = Param("variants", "int", 1, low=1, high=300)
DIGITS = {"mlp": 4}


def problems(model: str, seed: int) -> Iterator[Problem]:
    """The seed's variants, all different. Asking for more does not change the earlier ones."""
    draw = DRAWS[MODEL.check(model)]
    dice, seen = Dice(SEED.check(seed) * len(DRAWS) + MODEL.words.index(model)), set()
    while True:
        if (problem := draw(dice)) and problem.identity not in seen:
            seen.add(problem.identity)
            yield problem


def sheet(problem: Problem, model: str, variant: int, writer: Writer) -> list[Document]:
    """What the student gets. It is not told the seed."""
    title = writer.rich("worksheet.title", topic=writer.word(f"worksheet.topic.{model}"), variant=variant)
    blocks: list[Block] = [writer.paragraph("worksheet.name", blank="_" * 24), *problem.statement(writer)]
    return [Document(title, blocks)]


def key(problem: Problem, model: str, variant: int, seed: int, writer: Writer) -> list[Document]:
    topic = writer.word(f"worksheet.topic.{model}")
    origin = writer.note("worksheet.origin", model=model, seed=str(seed), variant=variant)
    front = Document(
        writer.rich("worksheet.key_title", topic=topic, variant=variant), [origin, *problem.answers(writer)]
    )
    return [front, *map(without_pseudocode, problem.working(writer))]


def written(
    problem: Problem, part: Part, model: str, variant: int, seed: int, lang: str, notation: str
) -> list[Document]:
    writer = Writer(lang, notation, DIGITS.get(model, 3))
    if part == "sheet":
        return sheet(problem, model, variant, writer)
    return key(problem, model, variant, seed, writer)
