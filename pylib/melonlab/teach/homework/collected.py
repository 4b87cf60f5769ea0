"""Reading the answers that a form or a spreadsheet has collected."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypedDict

from ...data.cells import clean, fold
from ...data.read import Source
from ...data.reading.layout import HEAD_ROWS, TOTAL, usual_width
from ...data.reading.sheet import ReadOptions
from ...data.table import listed
from ...errors import MelonError, Notice, notice
from ...words import LANGUAGES
from ..worksheets.answers import plain
from .batch import Batch
from .headers import STUDENT, VARIANT, bare, columns_called, question_columns
from .lines import below, cell_at, header_line, identity, joined_at, read_lines, student_columns

ONE_A_ROW = ("question", "answer")
WORDINGS = 20  # the variants whose wording of a question is known in a header


@dataclass(frozen=True)
class Script:
    """What one student handed in."""

    line: int
    student: str
    variant: str
    answers: Mapping[str, str]
    overflows: bool = False  # it has more cells than the header, so they may be out of step
    name: str = ""  # if students are told apart by something else
    is_vouched: bool = False  # the lecturer herself has given its variant
    row: str = ""  # by which her corrections know it


class Collected(NamedTuple):
    scripts: list[Script]
    ids: list[str]  # of the questions that the file has
    notes: list[Notice]
    rows: list[str]  # of all the scripts that the file has


def _prompts(batch: Batch) -> dict[str, str]:
    ids = defaultdict(set)
    for lang in LANGUAGES:
        for variant in range(1, batch.available(WORDINGS) + 1):
            for question in batch.questions(variant, lang):
                ids[bare(plain(question.prompt))].add(question.id)
    return {prompt: min(its) for prompt, its in ids.items() if len(its) == 1}


def _worth(row: list[str], ids: Sequence[str]) -> int:
    """As the header. A title may name the same things, but in one cell."""
    text = fold(" ".join(row))
    roles = sum(bool(columns_called(patterns, row)) for patterns in (STUDENT, VARIANT))
    return 2 * roles + sum(id in text for id in ids) if sum(map(bool, row)) > 1 else 0


def _answer_columns(header: list[str], batch: Batch) -> dict[str, int]:
    if set(ONE_A_ROW) <= set(map(bare, header)):
        return question_columns(header, ONE_A_ROW)
    columns = question_columns(header, batch.ids)
    return columns if len(columns) == len(batch.ids) else question_columns(header, batch.ids, _prompts(batch))


def read_answers(source: Source, batch: Batch, options: ReadOptions, has_class: bool = False) -> Collected:
    """A row for each student or, under ``student,variant,question,answer``, for each of her answers."""
    lines, notes = read_lines(source, options)
    top = header_line(lines, lambda row: _worth(row, batch.ids))
    header, body = lines[top], below(lines, top)
    columns = _answer_columns(header, batch)
    variant = next(iter(columns_called(VARIANT, header, columns.values())), None)
    student, named = student_columns(header, body, {*columns.values(), variant})
    if not columns or not student or (variant is None and not has_class):
        missing = "questions" if not columns else "student" if not student else "variant"
        found = listed([*filter(None, header)])
        raise MelonError(f"answers_no_{missing}", ids=", ".join(batch.ids), found=found)
    if bare(column := joined_at(header, student)) != "student":
        notes.append(notice("homework.students_from", column=column))
    used = {*student, *named, variant, *columns.values()}
    if others := [name for place, name in enumerate(header) if name and place not in used]:
        notes.append(notice("homework.passed_over", columns=listed(others)))

    width, scripts = max(len(header), usual_width([*body.values()][:HEAD_ROWS] or [header])), []
    for line, row in body.items():
        name, answers = joined_at(row, student), {id: cell_at(row, place) for id, place in columns.items()}
        if line == next(reversed(body)) and TOTAL.fullmatch(name):
            notes.append(notice("homework.total", line=line))
        elif name or any(answers.values()):  # or else it is a spare row of the blank sheet
            overflows = len(row) > width or any(row[len(header) :])
            scripts.append(
                Script(line, name, cell_at(row, variant), answers, overflows, joined_at(row, named))
            )
    if not scripts:
        raise MelonError("answers_none")
    if tuple(columns) == ONE_A_ROW:
        scripts = _gathered(scripts, batch.ids)
    ids = [id for id in batch.ids if any(id in each.answers for each in scripts)]
    scripts = _recognisable(scripts)
    return Collected(scripts, ids, notes, [script.row for script in scripts])


def _gathered(rows: list[Script], ids: Sequence[str]) -> list[Script]:
    """Rows of one answer each, as scripts. A question that comes again begins a second script."""
    known, scripts = {bare(id): id for id in ids}, list[Script]()
    latest: dict[tuple[str, str], dict[str, str]] = {}
    for row in rows:
        who, id = (identity(row.student), row.variant), known.get(bare(row.answers["question"]))
        if id is None or row.overflows:
            raise MelonError("answers_line", line=row.line, ids=", ".join(ids))
        if who not in latest or id in latest[who]:
            latest[who] = {}
            scripts.append(replace(row, answers=latest[who]))
        latest[who][id] = row.answers["answer"]
    return scripts


def _recognisable(scripts: list[Script]) -> list[Script]:
    """A row is known by what it holds, so corrections find it again in a file that was sorted or mended.

    Of equal rows, each is also known by their number: once a double is deleted, the other is not left out.
    """
    held = [ascii((each.student, each.variant, sorted(each.answers.items()))) for each in scripts]
    counts, seen, known = Counter(held), Counter[str](), []
    for script, content in zip(scripts, held, strict=True):
        seen[content] += 1
        row = f"{script.student} {zlib.crc32(content.encode())} {seen[content]}/{counts[content]}"
        known.append(replace(script, row=row))
    return known


class Correction(TypedDict):
    """What the lecturer puts in place of a cell, without touching the file."""

    row: str
    about: str  # "student", "variant" or a question's id; "" leaves the row out
    text: str


def corrected(collected: Collected, corrections: Sequence[Correction]) -> Collected:
    scripts = {script.row: script for script in collected.scripts}
    for correction in corrections:
        row, about, text = correction["row"], correction["about"], clean(correction["text"])
        script = scripts.get(row)
        if script and about == "student":
            scripts[row] = replace(script, student=text)
        elif script and about == "variant":
            scripts[row] = replace(script, variant=text, is_vouched=True)
        elif script and about:
            scripts[row] = replace(script, answers={**script.answers, about: text})
        elif script:
            del scripts[row]
    return collected._replace(scripts=[*scripts.values()])
