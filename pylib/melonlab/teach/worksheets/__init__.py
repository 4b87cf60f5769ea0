"""Worksheets: problems small enough to do by hand, drawn from a seed, and their answer key.

A problem is drawn at random and solved by the library. It is kept only if its numbers are friendly and no
close call decides anything, so rounding can change neither an answer nor which problems a seed gives.
"""

from collections.abc import Iterator
from typing import Literal

from ...family import Worksheet
from ...params import Param
from ...registry import MODELS, family_of
from ...worked.document import Document, without_pseudocode
from ...worked.writer import Writer
from .answers import in_brief, to_write_in, with_blanks
from .problem import Dice, Problem

Part = Literal["sheet", "key"]
SEED = Param("seed", "int", low=0, high=10**15)
VARIANTS = Param("variants", "int", 1, low=1, high=300)
SEED_STRIDE = 5  # a seed's problems depend on it, so it stays the same however many models there are
MARK_LETTERS, MARK_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 5  # no vowels, so that a mark spells nothing


def topics() -> Param:
    """The models that have worksheets."""
    names = tuple(name for name, model in MODELS.items() if model.worksheet)
    return Param("model", "word", names[0], words=names)


def _worksheet(model: str) -> Worksheet:
    worksheet = MODELS[topics().check(model)].worksheet
    assert worksheet
    return worksheet


def problems(model: str, seed: int) -> Iterator[Problem]:
    """The seed's variants, all different. Asking for more does not change the earlier ones."""
    dice, worksheet, seen = Dice(_batch(model, seed)), _worksheet(model), set()
    draw = family_of(model).load(worksheet.draw)
    while True:
        if (problem := draw(*worksheet.given, dice)) and problem.identity not in seen:
            seen.add(problem.identity)
            yield problem


def batch_mark(model: str, seed: int) -> str:
    """Letters that match sheets with their key.

    Very many seeds share each mark, and trying a seed on the mark is no quicker than trying it on a sheet.
    """
    dice = Dice(_batch(model, seed) + 2**64)  # beyond those of any problems
    return "".join(dice.pick(MARK_LETTERS) for _ in range(MARK_LENGTH))


def _batch(model: str, seed: int) -> int:
    return _worksheet(model).number + SEED_STRIDE * int(SEED.check(seed))


def writer_for(model: str, lang: str, notation: str) -> Writer:
    return Writer(lang, notation, _worksheet(model).digits)


def written(
    problem: Problem, part: Part, model: str, variant: int, seed: int, lang: str, notation: str
) -> list[Document]:
    """What the student gets, or its key. Only the key tells the seed."""
    writer = writer_for(model, lang, notation)
    questions = problem.questions(writer)
    topic, mark = writer.word(f"worksheet.topic.{model}"), batch_mark(model, seed)
    title = writer.rich(f"worksheet.title.{part}", topic=topic, variant=variant, mark=mark)
    if part == "sheet":
        name = writer.paragraph("worksheet.name", blank="_" * 24)
        tasks = with_blanks(problem.statement(writer), questions, lambda asked: to_write_in(asked, writer))
        return [Document(title, [name, *tasks])]
    origin = writer.note("worksheet.origin", model=model, seed=str(seed), variant=variant)
    front = Document(title, [origin, *in_brief(questions, writer), *problem.answers(writer)])
    return [front, *map(without_pseudocode, problem.working(writer))]
