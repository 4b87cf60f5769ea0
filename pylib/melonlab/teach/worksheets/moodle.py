"""Worksheets as Moodle XML: a category with one Cloze question for each variant. None holds the seed."""

from collections.abc import Iterable, Iterator

from ...worked.writer import Writer, math_span
from ..questions import Question
from . import moodle_html as html
from .cloze import cloze
from .problem import Problem

USUAL_UPLOAD = 2 * 2**20  # bytes: PHP's default limit, which many Moodle sites keep


def quiz(problems: Iterable[Problem], topic: str, mark: str, writer: Writer) -> Iterator[str]:
    """The file, a variant at a time."""
    category = _text("MelonLab/" + writer.word("moodle.category", topic=topic, mark=mark).replace("/", "//"))
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
    yield f'<question type="category"><category>{category}</category></question>\n'
    for variant, problem in enumerate(problems, 1):
        questions = problem.questions(writer)
        name = writer.word("worksheet.title.sheet", topic=topic, variant=variant, mark=mark)
        asked, solved = _statement(problem, questions, writer), _solution(problem, writer)
        yield (
            f'<question type="cloze">\n<name>{_text(name)}</name>\n'
            f'<questiontext format="html">{_text(*asked)}</questiontext>\n'
            f'<generalfeedback format="html">{_text(*solved)}</generalfeedback>\n</question>\n'
        )
    yield "</quiz>\n"


def fewer_to_upload(size: int, variants: int) -> int | None:
    """How many variants would fit the usual limit, if a file of this size does not."""
    return int(0.95 * variants * USUAL_UPLOAD / size) if size > USUAL_UPLOAD else None


def _text(*lines: str) -> str:
    # Nothing in the HTML can end the section early, since each > of a name is an entity by now.
    return "<text><![CDATA[" + "\n".join(lines) + "]]></text>"


def _statement(problem: Problem, questions: list[Question], writer: Writer) -> Iterator[str]:
    yield from html.blocks([writer.note("moodle.typing")])
    for block in problem.statement(writer):
        yield from html.blocks([block])
        yield from (_field(question, writer) for question in questions if question.belongs_to(block))


def _field(question: Question, writer: Writer) -> str:
    label = math_span(f"{question.symbol} =") if question.symbol else question.prompt
    return f'<div class="ms-4 ml-4 mb-2">{html.inline(label)} {cloze(question, writer)}</div>'


def _solution(problem: Problem, writer: Writer) -> Iterator[str]:
    yield from html.blocks(problem.answers(writer))
    for worked in problem.working(writer):
        yield from html.document(worked)
