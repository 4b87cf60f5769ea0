"""A student's feedback sheet: her marks, and her own variant's working for what she missed."""

import re
from collections.abc import Iterator

from ...worked.document import RUNNING, Block, Document, with_id
from ...worked.writer import math_span, table, text_span
from ..questions import Question
from ..worksheets.answers import number_text, shown_answer
from .answers import EARNS, WAITS
from .entry import Entry, shortened
from .gradebook import Gradebook

SHOWN = {"right": "1", "followed": "1\u00a0†", **dict.fromkeys(WAITS, "?")}


def feedback(book: Gradebook, entry: Entry) -> list[Document]:
    assert entry.variant and entry.score is not None
    batch, writer = book.batch, book.batch.writer
    asked = [(q, entry.marks[q.id]) for q in batch.questions(entry.variant) if q.id in entry.marks]
    topic = writer.word(f"worksheet.topic.{batch.model}")
    heads = [writer.rich(f"homework.head.{name}") for name in ("question", "yours", "right", "result")]
    rows = (
        [q.id, shortened(mark.typed), shown_answer(q, writer), SHOWN.get(mark.result, "0")]
        for q, mark in asked
    )
    which = writer.paragraph("worksheet.title.sheet", topic=topic, variant=entry.variant, mark=batch.mark)
    blocks: list[Block] = [
        with_id(RUNNING, which),
        writer.result(
            "homework.score", score=number_text(entry.score), earned=entry.earned, count=len(asked)
        ),
        table(writer, heads, rows),
    ]
    if any(mark.result == "followed" for _, mark in asked):
        blocks.append(writer.note("homework.followed"))
    if any(mark.result in WAITS for _, mark in asked):
        blocks.append(writer.note("homework.waits"))
    for question, mark in asked:
        if mark.result not in EARNS:
            symbol = (
                text_span(" ") + math_span(question.symbol)
                if question.symbol and not _shows(question)
                else []
            )
            blocks.append(
                {"kind": "heading", "spans": text_span(f"[{question.id}] ") + question.prompt + symbol}
            )
            if mark.slip:
                blocks.append(writer.note(f"practice.slip.{mark.slip}"))
            new = [block for block in question.working if block not in blocks]
            if new and question.working[-1] not in new:  # two workings may end on the same total
                new.append(question.working[-1])
            blocks += new or [writer.paragraph("homework.see_above")]
    return [Document(writer.rich("homework.feedback_for", student=entry.in_full), blocks)]


def _shows(question: Question) -> bool:
    """Whether its prompt has a symbol already."""
    return any(span["kind"] == "math" for span in question.prompt)


def file_names(book: Gradebook) -> Iterator[tuple[str, Entry]]:
    """For each marked student a name, with no extension, that is safe in any folder and unlike the others."""
    taken = set()
    for entry in book.marked:
        name = re.sub(r"[^\w@-]+", "_", entry.in_full)[:60].strip("_-") or f"line-{entry.line}"
        while name.casefold() in taken or re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name):
            name += f"-line-{entry.line}"
        taken.add(name.casefold())
        yield name, entry
