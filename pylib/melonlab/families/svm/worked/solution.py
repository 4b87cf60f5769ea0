"""Where SMO ended: the support vectors, w and b, the margin, and the two objectives."""

from collections.abc import Iterable

from ....svm.dual import Standing
from ....worked.document import Block, Document, Grid, with_id
from ....worked.writer import Tex, Writer, formula, math_span, tagged
from .facts import SolutionFacts, Variable
from .parts import (
    HALF_NORM,
    MOST_COMPONENTS,
    class_names,
    coefficient,
    combination,
    kernel_definition,
    offset_blocks,
    row_cell,
    sign_symbol,
    signed,
    task,
    title,
    vector,
)

MOST_UNFOLDED = 8  # support vectors


def write_solution(facts: SolutionFacts, writer: Writer, in_table_units: Iterable[Block] = ()) -> Document:
    subject = facts.subject
    ending = "svm.solution.converged" if facts.converged else "svm.solution.stopped"
    f = Tex(r"f(\mathbf{x}) = " + decision_function(facts, writer))
    blocks: list[Block] = [
        writer.paragraph(ending, steps=facts.steps, gap=facts.gap, tol=subject.tol),
        *_support(facts, writer),
        *_weights(facts, writer),
        *offset_blocks(subject, facts.offset, writer),
        *_objectives(facts, writer),
        *([] if facts.w is not None else kernel_definition(subject.kernel, writer)),
        *in_table_units,
        writer.result(f"svm.solution.{task(subject)}", f=f, **class_names(subject, writer)),
        writer.pseudocode("svm.pseudocode", [2, 10]),
    ]
    question = title(subject, writer, f"svm.ask.solution.{task(subject)}")
    return Document(title(subject, writer, "svm.title.solution"), blocks, question)


def _support(facts: SolutionFacts, writer: Writer) -> list[Block]:
    subject, count = facts.subject, len(facts.support_rows)
    key = "svm.solution.support.hard" if subject.hard else "svm.solution.support"
    summary = writer.rich(key, count=count, rows=subject.rows, bound=facts.at_bound)
    columns = 3 if subject.hard else 4  # a hard margin has no slack
    symbols = (sign_symbol(subject), r"\alpha", r"f(\mathbf{x})", r"\xi")[:columns]
    grid: Grid = {
        "kind": "grid",
        "header": [writer.rich("column.row"), *map(math_span, symbols), writer.rich("svm.column.place")],
        "rows": [
            {
                "cells": [
                    row_cell(subject, v),
                    *map(writer.cell, (signed(v.sign), v.alpha, v.f, _slack(v))[:columns]),
                    writer.rich(f"svm.standing.{task(subject)}.{v.standing.name.lower()}"),
                ],
                "tag": f"row:{v.row}",
            }
            for v in facts.listed
        ],
    }
    is_inexact = not subject.hard and any(v.slack - _slack(v) > writer.noise for v in facts.listed)
    notes = [writer.note("svm.solution.remainder", tol=subject.tol)] if is_inexact else []
    if count <= MOST_UNFOLDED:
        return [{"kind": "paragraph", "spans": summary}, *([grid] if count else []), *notes]
    partial = (
        [writer.note("svm.solution.first", count=len(facts.listed))] if len(facts.listed) < count else []
    )
    return [{"kind": "details", "summary": summary, "blocks": [grid, *partial, *notes]}]


def _slack(variable: Variable) -> float:
    """A row on its margin has none. What the solver's tolerance leaves of it is no part of the solution."""
    return 0.0 if variable.standing == Standing.ON else variable.slack


def _weights(facts: SolutionFacts, writer: Writer) -> list[Block]:
    subject, number, weight = facts.subject, writer.number, coefficient(facts.subject)
    norm = r"\lVert\mathbf{w}\rVert"
    blocks: list[Block] = []
    if facts.w is None:
        double_sum = rf"\sum_i\sum_j {weight} {coefficient(subject, 'j')} K_{{ij}}"
        blocks.append(formula(f"{norm}^2", double_sum, number(facts.w_squared)))
    else:
        terms = [
            (v.sign * v.alpha, tagged(f"row:{v.row}", rf"\,{vector(v.x, writer)}")) for v in facts.listed
        ]
        filled = [combination(terms, writer)] if len(terms) <= MOST_UNFOLDED else []
        blocks.append(
            formula(r"\mathbf{w}", rf"\sum_i {weight} \mathbf{{x}}_i", *filled, vector(facts.w, writer))
        )
    if facts.w is None and facts.w_squared < -subject.tol:
        blocks.append(writer.note("svm.solution.no_length"))
    if subject.classes and facts.w_squared > 0:
        width = rf"\frac{{2}}{{\sqrt{{{number(facts.w_squared)}}}}}"
        name = rf"\text{{{writer.word('svm.margin_width')}}}"
        blocks.append(with_id("width", formula(name, rf"\frac{{2}}{{{norm}}}", width, number(facts.width))))
    return blocks


def _objectives(facts: SolutionFacts, writer: Writer) -> list[Block]:
    subject, number, factor = facts.subject, writer.number, writer.factor
    half = facts.w_squared / 2
    if subject.hard:
        primal = formula("P", HALF_NORM, number(half))
    else:
        filled = f"{number(half)} + {number(facts.penalty)}"
        primal = formula("P", rf"{HALF_NORM} + \sum_i C\xi_i", filled, number(facts.primal))
    gain = r"\sum_i \alpha_i" if subject.classes else r"\sum_i s_i\alpha_i z_i"
    dual = formula(
        "W", f"{gain} - {HALF_NORM}", f"{number(facts.linear_term)} - {factor(half)}", number(facts.dual)
    )
    meaning = "svm.solution.objectives" if subject.kernel.mercer else "svm.solution.objectives.unsure"
    return [writer.paragraph(meaning), primal, dual]


def decision_function(facts: SolutionFacts, writer: Writer) -> str:
    """What f(x) equals."""
    terms = [(1.0, rf"\sum_i {coefficient(facts.subject)} K(\mathbf{{x}}_i,\mathbf{{x}})")]
    if facts.w is not None:
        terms = [(value, f"x^{{({k})}}") for k, value in enumerate(facts.w.tolist(), 1)]
        terms = terms if len(terms) <= MOST_COMPONENTS else [(1.0, r"\mathbf{w}\cdot\mathbf{x}")]
    return combination([*terms, (facts.offset.b, "")], writer)
