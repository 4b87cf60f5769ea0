"""A joint step: its facts, and the linear system that puts all the free rows on their margins."""

from dataclasses import dataclass

import numpy as np

from ....arrays import Floats
from ....worked.document import Block, Document, Grid, GridRow, as_answer, with_id
from ....worked.writer import Tex, Writer, formula, math_span, tagged
from .facts import MOST_LISTED, Offset, Subject, SvmSteps, Variable
from .parts import combination, offset_blocks, row_cell, sign_symbol, task, title

MOST_WRITTEN = 4  # equations, and unknowns in each. One fewer if dots stand for the rest
MOST_UNFOLDED = 16  # rows of the table


@dataclass(frozen=True)
class JointFacts:
    subject: Subject
    step: int  # from 1
    count: int  # of the free multipliers, which all move
    before: list[Variable]  # the first few of them
    after: list[Variable]  # the same ones
    gram: Floats  # of those whose equations are written out
    stopped: int  # how many met 0 or C on the way
    residual: float  # the largest |E| among the others, afterwards
    offset: Offset
    old_dual: float
    new_dual: float


def joint_facts(svm: SvmSteps, step: int) -> JointFacts:
    before, after, moved = svm.state(step - 1), svm.state(step), np.array(svm.moved_at(step))
    written = np.array(list(map(svm.dual.row_of, moved[: MOST_WRITTEN - (len(moved) > MOST_WRITTEN)])))
    still_free = moved[after.free[moved]]
    return JointFacts(
        subject=svm.subject,
        step=step,
        count=len(moved),
        before=svm.variables(before, moved[:MOST_LISTED]),
        after=svm.variables(after, moved[:MOST_LISTED]),
        gram=svm.dual.kernel.gram(svm.dual.X, written),
        stopped=len(moved) - len(still_free),
        residual=float(np.abs(after.errors[still_free]).max(initial=0)),
        offset=svm.offset(after),
        old_dual=before.dual_objective,
        new_dual=after.dual_objective,
    )


def write_joint(facts: JointFacts, writer: Writer) -> Document:
    subject = facts.subject
    dual = Tex(rf"{writer.number(facts.old_dual)} \to {writer.number(facts.new_dual)}")
    blocks: list[Block] = [
        *([] if subject.classes else [writer.note("svm.update.regression")]),
        with_id("idea", writer.paragraph("svm.joint.why", count=facts.count)),
        writer.paragraph(f"svm.joint.aim.{task(subject)}"),
        *_system(facts, writer),
        writer.heading("svm.joint.solve"),
        *as_answer(_solution(facts, writer)),
        writer.heading("svm.update.b"),
        *offset_blocks(subject, facts.offset, writer),
        writer.result("svm.joint.result", count=facts.count, dual=dual),
        writer.pseudocode("svm.joint.pseudocode", [2, 3, 4, *([5] if facts.stopped else []), 6]),
    ]
    heading = title(subject, writer, "svm.title.joint", step=facts.step, count=facts.count)
    return Document(heading, blocks, title(subject, writer, f"svm.ask.joint.{task(subject)}"))


def _system(facts: JointFacts, writer: Writer) -> list[Block]:
    written = facts.before[: len(facts.gram)]
    unknowns = [_change(facts.subject, variable) for variable in written]
    more = r" + \cdots" if facts.count > len(written) else ""
    equations = [
        formula(
            combination(zip(K_row, unknowns, strict=True), writer) + more + r" + \Delta b",
            tagged(f"row:{variable.row}", writer.number(-variable.error)),
        )
        for variable, K_row in zip(written, facts.gram.tolist(), strict=True)
    ]
    return [
        formula(r"\sum_j K_{ij}\,d_j + \Delta b", "-E_i"),
        writer.paragraph(
            "svm.joint.some" if more else "svm.joint.all", shown=len(written), count=facts.count
        ),
        *equations,
        writer.paragraph("svm.joint.sum", y=sign_symbol(facts.subject)),
        formula(" + ".join(unknowns) + more, "0"),
    ]


def _change(subject: Subject, variable: Variable) -> Tex:
    """For regression, the change of α̂ has a hat too."""
    d = r"\hat d" if not subject.classes and variable.sign > 0 else "d"
    return tagged(f"row:{variable.row}", f"{d}_{{{variable.row + 1}}}")


def changes(
    subject: Subject, before: list[Variable], after: list[Variable], count: int, writer: Writer
) -> list[Block]:
    """A table of the first few of ``count`` multipliers that moved."""
    measure = r"y f(\mathbf{x})" if subject.classes else "E"

    def row(old: Variable, new: Variable) -> GridRow:
        fits = [v.sign * v.f if subject.classes else v.error for v in (old, new)]
        alpha = Tex("C") if new.alpha == new.C else new.alpha
        values = [old.alpha, fits[0], old.sign * (new.alpha - old.alpha), alpha, fits[1]]
        cells = [row_cell(subject, old), *map(writer.cell, values)]
        return {"cells": cells, "tag": f"row:{old.row}", "chosen": 0 < new.alpha < new.C}

    symbols = (r"\alpha", measure, "d", r"\alpha^{\mathrm{new}}", measure + r"^{\mathrm{new}}")
    header = [writer.rich("column.row"), *map(math_span, symbols)]
    grid: Grid = {"kind": "grid", "header": header, "rows": list(map(row, before, after))}
    if count > len(before):
        return [grid, writer.note("svm.joint.listed", shown=len(before), count=count)]
    return [grid]


def _solution(facts: JointFacts, writer: Writer) -> list[Block]:
    subject = facts.subject
    table = changes(subject, facts.before, facts.after, facts.count, writer)
    return [
        writer.paragraph("svm.joint.stopped" if facts.stopped else "svm.joint.reached", count=facts.stopped),
        *(table if facts.count <= MOST_UNFOLDED else [writer.details("svm.joint.table", table)]),
        *([writer.note("svm.joint.nearly", error=facts.residual)] if facts.residual > subject.tol else []),
    ]
