"""A worksheet's questions on paper: the blanks on the sheet, and the answers in the key."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from string import ascii_uppercase

from ...worked.document import Block, Rich
from ...worked.writer import Writer, joined, math_span, table, text_span
from ..marking import Choice, Count, Number
from ..questions import Question

BLANK = "_" * 7
PER_LINE = 3
PLACES = 6  # of an answer as data


def with_blanks(
    statement: list[Block], questions: Sequence[Question], blanks: Callable[[list[Question]], list[Block]]
) -> Iterator[Block]:
    """The statement, with ``blanks`` for each part's questions after that part."""
    for block in statement:
        yield block
        if asked := [question for question in questions if question.belongs_to(block)]:
            yield from blanks(asked)


def to_write_in(questions: list[Question], writer: Writer) -> list[Block]:
    """Blanks that have a symbol share a line; the others have a line each."""
    lines: list[list[Rich]] = []
    per_line = PER_LINE + (len(questions) == PER_LINE + 1)  # one is not left over
    for before, question in zip([None, *questions], questions, strict=False):
        label = text_span(f"[{question.id}]\u00a0")
        if question.symbol:
            blank = label + math_span(rf"{{{question.symbol} = \underline{{\hspace{{3.5em}}}}}}")
        else:
            blank = label + question.prompt + _offered(question, writer) + text_span(f" {BLANK}")
        if not (before and before.symbol and question.symbol and len(lines[-1]) < per_line):
            lines.append([])
        lines[-1].append(blank)
    return [{"kind": "paragraph", "id": "blanks", "spans": joined(line, "\u2003")} for line in lines]


def _offered(question: Question, writer: Writer) -> Rich:
    if not question.options:
        return []
    if not isinstance(question.answer, Choice):
        return text_span(" ") + writer.rich("worksheet.several")
    letters = letters_of(question)
    options = [
        text_span(f"{letters[place]}. " if letters else "") + option
        for place, option in enumerate(question.options)
    ]
    return text_span(" ") + writer.rich("worksheet.one_of", options=joined(options, " / "))


def plain(spans: Rich) -> str:
    return "".join(span["text"] for span in spans)


def letters_of(question: Question) -> str:
    """A letter for each option of a choice, unless an option might be taken for one."""
    names = {plain(option).upper() for option in question.options}
    lettered = isinstance(question.answer, Choice) and names.isdisjoint(ascii_uppercase)
    return ascii_uppercase[: len(question.options)] if lettered else ""


def number_text(value: float) -> str:
    return f"{round(value, PLACES) + 0.0:.{PLACES}f}".rstrip("0").removesuffix(".")


def answer_text(question: Question) -> str:
    """A right answer, as a student might type it."""
    answer = question.answer
    if isinstance(answer, Number | Count):
        return number_text(answer.value)
    right = sorted(answer.right)[:1] if isinstance(answer, Choice) else sorted(answer.right)
    return " ".join(plain(question.options[place]) for place in right)


def shown_answer(question: Question, writer: Writer) -> Rich:
    answer = question.answer
    return writer.cell(float(answer.value) if isinstance(answer, Number) else answer_text(question))


def _runs(count: int, across: int = 8) -> list[slice]:
    """Of even length, and short enough to go across a page."""
    size = -(-count // -(-count // across))
    return [slice(start, start + size) for start in range(0, count, size)]


def in_brief(questions: Sequence[Question], writer: Writer) -> list[Block]:
    """The ids over their answers."""
    runs = (questions[run] for run in _runs(len(questions)))
    return [table(writer, [q.id for q in run], [[shown_answer(q, writer) for q in run]]) for run in runs]


def side_by_side(variants: Mapping[int, Sequence[Question]], writer: Writer) -> list[Block]:
    """A row of answers for each variant."""
    ids = [question.id for question in next(iter(variants.values()))]
    shown = {variant: [shown_answer(q, writer) for q in asked] for variant, asked in variants.items()}
    head = writer.word("homework.head.variant")
    return [
        table(writer, [head, *ids[run]], ([variant, *answers[run]] for variant, answers in shown.items()))
        for run in _runs(len(ids))
    ]
