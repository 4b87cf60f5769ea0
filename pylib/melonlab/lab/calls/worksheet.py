"""Worksheets and their keys, and the scene's own worked solution, for printing."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TypedDict

from ...data.table import number_text
from ...errors import MelonError
from ...teach import worksheets
from ...teach.worksheets import SEED, VARIANTS, Part
from ...worked.document import Block, Document
from ...worked.typeset import opened_rows
from ...worked.writer import Writer, table
from ..exports import Paper, on_pages, pseudocode_once
from ..session import Session

MOST_STEPS, MOST_ROWS, MOST_COLUMNS = 60, 60, 12


class Order(TypedDict):
    mark: str  # printed on its sheets and its key


def order(session: Session, model: str, seed: str, variants: str) -> Order:
    """Checks an order as typed, and names it. The number of variants changes neither problems nor mark."""
    return {"mark": worksheets.batch_mark(model, _numbers(seed, variants)[0])}


def pages(
    session: Session, model: str, seed: str, variants: str, part: Part, lang: str
) -> Iterator[list[list[Document]] | None]:
    """Each variant's documents. The seed and the number of variants are as typed."""
    parts = yield from _written(session, model, seed, variants, part, lang)
    yield [list(map(_unfolded, documents)) for documents in parts]


def text(
    session: Session, model: str, seed: str, variants: str, part: Part, lang: str, paper: Paper
) -> Iterator[str | None]:
    parts = yield from _written(session, model, seed, variants, part, lang)
    yield on_pages(parts, paper, lang)


class Topic(TypedDict):
    name: str
    takes_table: bool  # its problems can be drawn from the table on screen


def topics(session: Session) -> list[Topic]:
    able = worksheets.table_topics()
    return [{"name": name, "takes_table": name in able} for name in worksheets.topics().words]


def solution(session: Session, lang: str) -> Iterator[list[Document] | None]:
    documents = []
    for document in islice(pseudocode_once(session.run.solution(session.writer(lang))), MOST_STEPS + 1):
        documents.append(_unfolded(document))
        yield None
    if len(documents) > MOST_STEPS:
        raise MelonError("too_long_to_print", limit=MOST_STEPS)
    yield [_unfolded(_data(session, lang)), *documents]


def _data(session: Session, lang: str) -> Document:
    """The rows, which the steps name by number."""
    experiment, writer = session.experiment, session.writer(lang)
    used = sorted([*experiment.train.tolist(), *experiment.validation.tolist()])
    names = [*experiment.features, *experiment.targets]
    blocks: list[Block] = [writer.paragraph("worksheet.many_rows", rows=len(used), columns=len(names))]
    if len(used) <= MOST_ROWS and len(names) <= MOST_COLUMNS:
        columns = [experiment.table[name].cells()[used].tolist() for name in names]
        rows = (
            [row + 1, *(_cell(cell, writer) for cell in cells)]
            for row, *cells in zip(used, *columns, strict=True)
        )
        heads = [writer.word("column.row"), *map(writer.name, names)]
        held = writer.word("list.comma").join(str(row + 1) for row in sorted(experiment.validation.tolist()))
        blocks = [table(writer, heads, rows)]
        if held:
            blocks.append(writer.paragraph("worksheet.held_out", rows=held))
    return Document(writer.rich("worksheet.solution_title"), blocks)


def _cell(cell: str | float | None, writer: Writer) -> str:
    if isinstance(cell, str):
        return writer.name(cell)
    return "?" if cell is None or cell != cell else number_text(float(f"{cell:.7g}"))


def _numbers(seed: str, variants: str) -> tuple[int, int]:
    return SEED.parse(seed.strip()), VARIANTS.parse(variants.strip())


def _written(
    session: Session, model: str, seed: str, variants: str, part: Part, lang: str
) -> Generator[None, None, list[list[Document]]]:
    (number, count), parts = _numbers(seed, variants), []
    for variant, problem in enumerate(islice(worksheets.problems(model, number), count), 1):
        parts.append(
            worksheets.written(problem, part, model, variant, number, lang, session.view["notation"])
        )
        yield None
    return parts


def _unfolded(document: Document) -> Document:
    return replace(document, blocks=[*_opened(document.blocks)])


def _opened(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if block["kind"] == "details":
            yield {"kind": "heading", "spans": block["summary"]}
            yield from _opened(block["blocks"])
        elif block["kind"] == "grid":
            yield {
                **block,
                "rows": [{"cells": r["cells"], "chosen": r.get("chosen", False)} for r in block["rows"]],
            }
            yield from _opened(opened_rows(block))
        else:
            yield block
