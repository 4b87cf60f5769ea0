"""Worksheets and their keys, and the scene's own worked solution, for printing."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, TypedDict

from ...data.table import number_text
from ...errors import MelonError, Notice, notice
from ...pausing import quietly
from ...teach import worksheets
from ...teach.homework.batch import Batch
from ...teach.homework.handout import Pupil, handed_out, highest_variant
from ...teach.homework.tables import answer_sheet
from ...teach.worksheets import SEED, VARIANTS, Part
from ...teach.worksheets.moodle import fewer_to_upload
from ...worked.document import Block, Document
from ...worked.writer import Writer
from ...worked.writer import table as grid
from ..exports import Paper, on_pages, pseudocode_once, unfolded
from ..own_table import on_screen, own_table
from ..parts import NotedTable
from ..session import Session

MOST_STEPS, MOST_ROWS, MOST_COLUMNS = 60, 60, 12


class Order(TypedDict):
    mark: str  # printed on its sheets and its key


def order(session: Session, model: str, seed: str, variants: str, table: NotedTable | None = None) -> Order:
    """Checks an order as typed, and names it. The number of variants changes neither problems nor mark."""
    VARIANTS.parse(variants.strip())
    return {"mark": Batch(model, SEED.parse(seed.strip()), table=own_table(session, model, table)).mark}


def table_id(session: Session) -> NotedTable:
    """What an order says in order to draw its problems from the table on screen."""
    table, scene = on_screen(session), session.resolved.scene
    return {
        "digest": str(table.digest),
        "name": scene.get("file", scene["data"]),
        "target": table.target.name,
    }


def pages(
    session: Session,
    model: str,
    seed: str,
    variants: str,
    part: Part,
    lang: str,
    students: list[Pupil] | None = None,
    table: NotedTable | None = None,
) -> Iterator[list[list[Document]] | None]:
    """Each variant's documents. The seed and the number of variants are as typed."""
    batch, pupils = _ordered(session, model, seed, variants, lang, students, table)
    parts = yield from quietly(batch.pages(part, pupils))
    yield [list(map(unfolded, documents)) for documents in parts]


def text(
    session: Session,
    model: str,
    seed: str,
    variants: str,
    part: Part,
    lang: str,
    paper: Paper | Literal["csv", "moodle"],
    students: list[Pupil] | None = None,
    table: NotedTable | None = None,
) -> Iterator[str | None]:
    batch, pupils = _ordered(session, model, seed, variants, lang, students, table)
    if paper == "csv":
        yield (yield from quietly(answer_sheet(batch, part, pupils)))
    elif paper == "moodle":
        yield (yield from quietly(batch.quiz(highest_variant(pupils))))
    else:
        yield on_pages((yield from quietly(batch.pages(part, pupils))), paper, lang)


def upload_warning(
    session: Session, size: int, variants: str, students: list[Pupil] | None = None
) -> Notice | None:
    """About the Moodle XML of so many variants, which came to ``size`` bytes."""
    fewer = fewer_to_upload(
        size, highest_variant(handed_out(students or [], VARIANTS.parse(variants.strip())))
    )
    return notice("worksheet.too_large", variants=fewer) if fewer else None


def _ordered(
    session: Session,
    model: str,
    seed: str,
    variants: str,
    lang: str,
    students: list[Pupil] | None,
    table: NotedTable | None,
) -> tuple[Batch, list[Pupil]]:
    drawn_from = own_table(session, model, table)
    batch = Batch(model, SEED.parse(seed.strip()), lang, session.view["notation"], drawn_from)
    return batch, handed_out(students or [], VARIANTS.parse(variants.strip()))


class Topic(TypedDict):
    name: str
    takes_table: bool  # its problems can be drawn from the table on screen


def topics(session: Session) -> list[Topic]:
    able = worksheets.table_topics()
    return [{"name": name, "takes_table": name in able} for name in worksheets.topics().words]


def solution(session: Session, lang: str) -> Iterator[list[Document] | None]:
    documents = []
    for document in islice(pseudocode_once(session.run.solution(session.writer(lang))), MOST_STEPS + 1):
        documents.append(unfolded(document))
        yield None
    if len(documents) > MOST_STEPS:
        raise MelonError("too_long_to_print", limit=MOST_STEPS)
    yield [unfolded(_data(session, lang)), *documents]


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
        blocks = [grid(writer, heads, rows)]
        if held:
            blocks.append(writer.paragraph("worksheet.held_out", rows=held))
    return Document(writer.rich("worksheet.solution_title"), blocks)


def _cell(cell: str | float | None, writer: Writer) -> str:
    if isinstance(cell, str):
        return writer.name(cell)
    return "?" if cell is None or cell != cell else number_text(float(f"{cell:.7g}"))
