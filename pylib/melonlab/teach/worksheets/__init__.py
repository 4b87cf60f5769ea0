"""Worksheets: problems small enough to do by hand, drawn from a seed, and their answer key.

A problem is drawn at random and solved by the library. It is kept only if its numbers are friendly and no
close call decides anything, so rounding can change neither an answer nor which problems a seed gives.
"""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from ...errors import MelonError
from ...family import Family, Worksheet
from ...params import Param
from ...registry import FAMILIES
from ...worked.document import RUNNING, Document, with_id, without_pseudocode
from ...worked.writer import Writer
from .answers import in_brief, to_write_in, with_blanks
from .own_table import OwnTable
from .problem import Dice, Problem

Part = Literal["sheet", "key", "answers"]  # the last is every variant's key in brief, with no seed
SEED = Param("seed", "int", low=0, high=10**15)
VARIANTS = Param("variants", "int", 1, low=1, high=300)
SEED_STRIDE = 5  # a seed's problems depend on it, so it stays the same however many models there are
MOST_MISSES = 600  # draws in a row, after which a lecturer's table has no more to give
MARK_LETTERS, MARK_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 5  # no vowels, so that a mark spells nothing


def _worksheets() -> dict[str, tuple[Family, Worksheet]]:
    found: dict[str, tuple[Family, Worksheet]] = {}
    for family in FAMILIES.values():
        of_models = {model.name: model.worksheet for model in family.models if model.worksheet}
        found |= {topic: (family, each) for topic, each in {**of_models, **family.worksheets}.items()}
    return found


def topics() -> Param:
    """The models that have worksheets, and the families' further topics."""
    names = tuple(_worksheets())
    return Param("model", "word", names[0], words=names)


def table_topics() -> list[str]:
    """Those whose problems can be drawn from a lecturer's own table."""
    return [topic for topic, (_, worksheet) in _worksheets().items() if worksheet.from_table]


def _worksheet(model: str) -> Worksheet:
    return _worksheets()[topics().check(model)][1]


def problems(model: str, seed: int, table: OwnTable | None = None) -> Iterator[Problem]:
    """The seed's variants, all different. Asking for more does not change the earlier ones.

    Only those from a table come to an end.
    """
    dice, (family, worksheet) = Dice(_batch(model, seed, table)), _worksheets()[model]
    draw = partial(family.load(worksheet.draw), *worksheet.given)
    if table and worksheet.from_table:
        draw = partial(family.load(worksheet.from_table), *worksheet.given, table)
    seen, misses = set(), 0
    while not table or misses < MOST_MISSES:
        misses += 1
        if (problem := draw(dice)) and problem.identity not in seen:
            seen.add(problem.identity)
            misses = 0
            yield problem


def batch_mark(model: str, seed: int, table: OwnTable | None = None) -> str:
    """Letters that match sheets with their key.

    Very many seeds share each mark, and trying a seed on the mark is no quicker than trying it on a sheet.
    """
    dice = Dice(_batch(model, seed, table) + 2**64)  # beyond those of any problems
    return "".join(dice.pick(MARK_LETTERS) for _ in range(MARK_LENGTH))


def _batch(model: str, seed: int, table: OwnTable | None) -> int:
    """Topics past the stride, and each table, have a range of their own, above every seed and mark."""
    lap, place = divmod(_worksheet(model).number, SEED_STRIDE)
    if table and model not in table_topics():
        raise MelonError("topic_takes_no_table", model=model, models=", ".join(table_topics()))
    return (
        place + SEED_STRIDE * int(SEED.check(seed)) + (lap << 72) + ((table.digest + 1 if table else 0) << 96)
    )


def writer_for(model: str, lang: str, notation: str) -> Writer:
    return Writer(lang, notation, _worksheet(model).digits)


def written(
    problem: Problem,
    part: Part,
    model: str,
    variant: int,
    seed: int,
    lang: str,
    notation: str,
    table: OwnTable | None = None,
    student: str = "",
) -> list[Document]:
    """What the student gets, or its key. Only the key tells the seed."""
    writer = writer_for(model, lang, notation)
    questions = problem.questions(writer)
    topic, mark = writer.word(f"worksheet.topic.{model}"), batch_mark(model, seed, table)
    title = writer.rich(f"worksheet.title.{part}", topic=topic, variant=variant, mark=mark)
    if part == "sheet":
        name = writer.paragraph("worksheet.name", blank=student or "_" * 24)
        tasks = with_blanks(problem.statement(writer), questions, lambda asked: to_write_in(asked, writer))
        return [Document(title, [with_id(RUNNING, name), *tasks])]
    origin = writer.note("worksheet.origin", model=model, seed=str(seed), variant=variant)
    if table:
        origin["spans"] += writer.rich("worksheet.origin.table", **table.described())
    front = Document(title, [origin, *in_brief(questions, writer), *problem.answers(writer)])
    return [front, *map(without_pseudocode, problem.working(writer))]
