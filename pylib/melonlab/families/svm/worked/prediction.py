"""f(x) for one point, term by term, with its distance and its slack; and for several classes, the vote."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ....arrays import Floats
from ....data.targets import class_label
from ....svm import SVC, SVR
from ....worked.document import Block, Document, Grid, GridRow
from ....worked.explain import Write
from ....worked.writer import Writer, formula, math_span, row_span, table, tagged
from .facts import ExpansionFacts, SvmSteps, expansion_facts
from .parts import class_names, coefficient, combination, kernel_value, vector

F = r"f(\mathbf{x})"
KERNEL = r"K(\mathbf{x}_i,\mathbf{x})"
MOST_SVMS = 15  # in a vote that lists them all


@dataclass(frozen=True)
class PredictionFacts:
    decisions: Floats  # of every SVM
    expansions: list[ExpansionFacts]  # of those that the predicted class takes part in


def prediction_facts(model: SVC | SVR, svms: list[SvmSteps], row: Any) -> PredictionFacts:
    x, decisions = model.encode(row)[0], model.decisions(row)
    if isinstance(model, SVC):
        winner = model.votes(decisions).argmax()
        svms = [svm for svm in svms if winner in model.svm_pairs[svm.index]]
    return PredictionFacts(decisions[0], [expansion_facts(svm, svm.solver.steps, x) for svm in svms])


def prediction_blocks(model: SVC | SVR, facts: PredictionFacts, writer: Writer) -> list[Block]:
    blocks: list[Block] = []
    for expansion in facts.expansions:
        if len(facts.decisions) > 1:
            blocks.append(writer.heading("svm.against", **class_names(expansion.subject, writer)))
        blocks += expansion_blocks(expansion, None, writer)
    return blocks + vote_blocks(model, facts.decisions, writer) if isinstance(model, SVC) else blocks


class Predicting:
    """For the steps of ``explain``."""

    svms: list[SvmSteps]

    def predicting(self, model: SVC | SVR, row: Any) -> tuple[PredictionFacts, Write]:
        def write(facts: PredictionFacts, writer: Writer) -> Document:
            return Document(writer.rich("svm.title.prediction"), prediction_blocks(model, facts, writer))

        return prediction_facts(model, self.svms, row), write


def expansion_blocks(facts: ExpansionFacts, target: float | None, writer: Writer) -> list[Block]:
    """``target`` is the point's own y, if it is known: ±1, or a number for regression."""
    subject, number = facts.subject, writer.number
    terms = [(term.beta * term.kernel, "") for term in facts.terms]
    total = combination([*terms, (facts.others_sum, ""), (facts.b, "")], writer)
    if facts.others:
        total = combination([(facts.f - facts.b, ""), (facts.b, "")], writer)
    blocks: list[Block] = [
        formula(r"\mathbf{x}", vector(facts.x, writer)),
        formula(F, rf"\sum_i {coefficient(subject)} {KERNEL} + b", total, number(facts.f)),
    ]
    if subject.classes and facts.w_squared > 0:
        norm = math.sqrt(facts.w_squared)
        name = rf"\text{{{writer.word('svm.distance')}}}"
        rule = rf"\frac{{|{F}|}}{{\lVert\mathbf{{w}}\rVert}}"
        filled = rf"\frac{{{number(abs(facts.f))}}}{{{number(norm)}}}"
        blocks.append(formula(name, rule, filled, number(abs(facts.f) / norm)))
    if target is not None:
        blocks += _slack(facts, target, writer)
    return [*blocks, _terms(facts, writer)] if facts.terms else blocks


def _slack(facts: ExpansionFacts, y: float, writer: Writer) -> list[Block]:
    number, factor, epsilon = writer.number, writer.factor, facts.subject.epsilon
    if facts.subject.classes:
        rule, filled, value = f"1 - y {F}", rf"1 - {factor(y)}\times{factor(facts.f)}", 1 - y * facts.f
    else:
        rule, value = rf"|y - {F}| - \varepsilon", abs(y - facts.f) - epsilon
        filled = f"|{number(y)} - {factor(facts.f)}| - {number(epsilon)}"
    slack = formula(r"\xi", rf"\max(0,\ {rule})", rf"\max(0,\ {filled})", number(max(0.0, value)))
    if writer.noise < value <= facts.subject.tol:
        return [slack, writer.note("svm.prediction.remainder", tol=facts.subject.tol)]
    return [slack]


def _terms(facts: ExpansionFacts, writer: Writer) -> Grid:
    largest = max(abs(term.beta * term.kernel) for term in facts.terms) or 1.0
    rows: list[GridRow] = []
    for term in facts.terms:
        tag, product = f"row:{term.row}", term.beta * term.kernel
        name = tagged(tag, rf"K(\mathbf{{x}}_{{{term.row + 1}}},\mathbf{{x}})")
        rows.append(
            {
                "cells": [row_span(term.row), *map(writer.cell, (term.beta, term.kernel, product))],
                "tag": tag,
                "bar": abs(product) / largest,
                "details": [kernel_value(name, facts.subject.kernel, term.x, facts.x, term.kernel, writer)],
            }
        )
    if facts.others:
        rows.append(
            {"cells": [writer.rich("svm.others", count=facts.others), [], [], writer.cell(facts.others_sum)]}
        )
    symbols = map(math_span, (coefficient(facts.subject), KERNEL))
    header = [writer.rich("svm.column.support"), *symbols, writer.rich("svm.column.term")]
    return {"kind": "grid", "header": header, "rows": rows}


def vote_blocks(model: SVC, decisions: Floats, writer: Writer) -> list[Block]:
    """The verdict of the SVMs, given each one's f(x)."""
    names = [writer.name(class_label(label)) for label in model.class_order_.tolist()]
    votes = model.votes(decisions[None, :])[0]
    winner = int(votes.argmax())
    if len(names) == 2:
        return [writer.result(f"svm.verdict.{'positive' if winner else 'negative'}", label=names[winner])]
    rows = [
        [
            writer.rich("svm.against", positive=names[positive], negative=names[negative]),
            f,
            names[positive if f > 0 or (f == 0 and not model.origin_) else negative],
        ]
        for (positive, negative), f in zip(model.svm_pairs, decisions.tolist(), strict=True)
        if len(decisions) <= MOST_SVMS or winner in (positive, negative)
    ]
    header = [writer.rich("svm.column.machine"), math_span(F), writer.rich("svm.column.vote")]
    tied = np.count_nonzero(votes == votes[winner]) > 1
    return [
        table(writer, header, rows),
        writer.result(
            "svm.verdict.votes", label=names[winner], votes=int(votes[winner]), machines=len(decisions)
        ),
        *([writer.note("svm.verdict.tie")] if tied else []),
    ]
