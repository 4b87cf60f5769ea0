"""The leap: why pairs gave way to it, the equations that it solved, and how near they came."""

from dataclasses import dataclass

import numpy as np

from ....svm.dual import State
from ....worked.document import Block, Document, as_answer
from ....worked.writer import Tex, Writer, formula
from .facts import MOST_LISTED, Offset, Subject, SvmSteps, Variable
from .joint import changes
from .parts import offset_blocks, sign_symbol, task, title


@dataclass(frozen=True)
class LeapFacts:
    subject: Subject
    step: int  # from 1
    dimensions: int  # of φ, for the interior-point method. 0 for conjugate gradients
    count: int  # of the multipliers that moved
    before: list[Variable]  # the first few of them
    after: list[Variable]  # the same ones
    violators: tuple[int, int]  # before and after
    gaps: tuple[float, float]
    duals: tuple[float, float]
    offset: Offset


def leap_facts(svm: SvmSteps, step: int) -> LeapFacts:
    before, after, moved = svm.state(step - 1), svm.state(step), np.array(svm.moved_at(step))

    def violators(state: State) -> int:
        return int(np.count_nonzero(state.violations > svm.subject.tol))

    return LeapFacts(
        subject=svm.subject,
        step=step,
        dimensions=svm.solver.history.leaps[step],
        count=len(moved),
        before=svm.variables(before, moved[:MOST_LISTED]),
        after=svm.variables(after, moved[:MOST_LISTED]),
        violators=(violators(before), violators(after)),
        gaps=(before.gap, max(after.gap, 0)),
        duals=(before.dual_objective, after.dual_objective),
        offset=svm.offset(after),
    )


def write_leap(facts: LeapFacts, writer: Writer) -> Document:
    subject = facts.subject
    gap, dual = (Tex(r" \to ".join(map(writer.number, both))) for both in (facts.gaps, facts.duals))
    table = changes(subject, facts.before, facts.after, facts.count, writer)
    blocks: list[Block] = [
        *([] if subject.classes else [writer.note("svm.update.regression")]),
        writer.paragraph("svm.leap.why", violators=facts.violators[0]),
        writer.paragraph(f"svm.kkt.rule.{task(subject)}"),
        *(_interior(facts, writer) if facts.dimensions else _conjugate(facts, writer)),
        *as_answer(
            [
                writer.details("svm.joint.table", table),
                writer.paragraph("svm.leap.left", violators=facts.violators[1], gap=gap),
            ]
        ),
        writer.heading("svm.update.b"),
        *offset_blocks(subject, facts.offset, writer),
        writer.result("svm.joint.result", count=facts.count, dual=dual),
    ]
    heading = title(subject, writer, "svm.title.joint", step=facts.step, count=facts.count)
    return Document(heading, blocks, title(subject, writer, "svm.ask.leap"))


def _interior(facts: LeapFacts, writer: Writer) -> list[Block]:
    sign = sign_symbol(facts.subject)
    return [
        writer.paragraph("svm.leap.interior"),
        formula(f"{sign}_i E_i", r"\frac{\mu}{\alpha_i} - \frac{\mu}{C - \alpha_i}"),
        writer.paragraph("svm.leap.newton", unknowns=facts.dimensions + 1),
    ]


def _conjugate(facts: LeapFacts, writer: Writer) -> list[Block]:
    return [
        writer.paragraph("svm.leap.system", y=sign_symbol(facts.subject)),
        formula(r"\sum_j K_{ij}\,d_j + \Delta b", "-E_i"),
        formula(r"\sum_j d_j", "0"),
        writer.paragraph("svm.leap.conjugate"),
    ]
