"""The primal, the Lagrangian and the dual, written out; for small data, with the numbers in them."""

from itertools import combinations_with_replacement

from ....worked.document import Block, Document, Grid
from ....worked.writer import Tex, Writer, formula, math_span, row_span, tagged
from .facts import ProblemFacts, Subject, Variable
from .parts import (
    HALF_NORM,
    MOST_COMPONENTS,
    alpha_symbol,
    class_names,
    coefficient,
    combination,
    kernel_definition,
    task,
    title,
)

MOST_EXPANDED = 8  # rows whose objectives are written term by term
MOST_UNFOLDED = 4  # the dual has a term for each pair of rows, so beyond these it is folded away


def write_problem(facts: ProblemFacts, writer: Writer) -> Document:
    subject = facts.subject
    blocks: list[Block] = [
        writer.paragraph(
            f"svm.problem.{task(subject)}",
            rows=subject.rows,
            **class_names(subject, writer),
            epsilon=subject.epsilon,
            f=Tex(_score(subject, "")),
        ),
        writer.heading("svm.problem.primal"),
        *_primal(facts, writer),
        writer.heading("svm.problem.lagrangian"),
        *_lagrangian(facts, writer),
        writer.heading("svm.problem.dual"),
        *_dual(facts, writer),
        writer.result("svm.problem.start", b=facts.offset.b),
        writer.pseudocode("svm.pseudocode", [1]),
    ]
    question = title(subject, writer, f"svm.ask.problem.{task(subject)}")
    return Document(title(subject, writer, "svm.title.problem"), blocks, question)


def _mapped(subject: Subject, index: str) -> str:
    x = rf"\mathbf{{x}}_{{{index}}}" if index else r"\mathbf{x}"
    return x if subject.kernel.linear else rf"\phi({x})"


def _score(subject: Subject, index: str) -> str:
    return rf"\mathbf{{w}}\cdot{_mapped(subject, index)} + b"


def _objective(subject: Subject) -> str:
    if subject.hard:
        return HALF_NORM
    slack = r"\xi_i" if subject.classes else r"(\xi_i + \hat\xi_i)"
    return HALF_NORM + (rf" + \sum_i C_i {slack}" if subject.C is None else rf" + C\sum_i {slack}")


def _primal(facts: ProblemFacts, writer: Writer) -> list[Block]:
    subject = facts.subject
    kind = "hard" if subject.hard else task(subject)
    price = Tex("C_i" if subject.C is None else f"C = {writer.number(subject.C)}")
    conditions = {
        "hard": [rf"y_i({_score(subject, 'i')}) \ge 1"],
        "svc": [rf"y_i({_score(subject, 'i')}) \ge 1 - \xi_i,\quad \xi_i \ge 0"],
        "svr": [
            r"y_i - f(\mathbf{x}_i) \le \varepsilon + \hat\xi_i,\quad \hat\xi_i \ge 0",
            r"f(\mathbf{x}_i) - y_i \le \varepsilon + \xi_i,\quad \xi_i \ge 0",
        ],
    }[kind]
    blocks: list[Block] = [
        writer.paragraph(f"svm.primal.{kind}", price=price),
        formula(rf"\min\ {_objective(subject)}"),
        *(formula(rf"\text{{s.t.}}\ \ {condition}") for condition in conditions),
    ]
    numbered: list[Block] = [formula(_constraint(subject, v, writer)) for v in facts.variables]
    if len(numbered) > MOST_EXPANDED:
        return [*blocks, writer.details("svm.problem.numbers", numbered)]
    return [*blocks, writer.paragraph("svm.problem.numbers"), *numbered] if numbered else blocks


def _side(subject: Subject, v: Variable, writer: Writer) -> str:
    """The left of the variable's constraint, sign × f(x) + ξ ≥ sign × z."""
    terms = [(float(v.sign), rf"\mathbf{{w}}\cdot{_mapped(subject, str(v.row + 1))}")]
    if subject.kernel.linear and len(v.x) <= MOST_COMPONENTS:
        terms = [(v.sign * value, f"w_{k}") for k, value in enumerate(v.x.tolist(), 1)]
    slack = [] if subject.hard else [(1.0, _beside(subject, v, r"\xi"))]
    return combination([*terms, (v.sign, "b"), *slack], writer)


def _beside(subject: Subject, variable: Variable, letter: str) -> Tex:
    """The ξ or μ that goes with a multiplier."""
    return Tex(alpha_symbol(subject, variable).replace(r"\alpha", letter))


def _constraint(subject: Subject, v: Variable, writer: Writer) -> str:
    label = tagged(f"row:{v.row}", f"({v.row + 1})")
    return rf"{label}\quad {_side(subject, v, writer)} \ge {writer.number(v.sign * v.z)}"


def _lagrangian(facts: ProblemFacts, writer: Writer) -> list[Block]:
    subject = facts.subject
    kind = "hard" if subject.hard else task(subject)
    terms = {
        "hard": [rf"\sum_i \alpha_i [y_i({_score(subject, 'i')}) - 1]"],
        "svc": [rf"\sum_i \alpha_i [y_i({_score(subject, 'i')}) - 1 + \xi_i]", r"\sum_i \mu_i\xi_i"],
        "svr": [
            r"\sum_i \hat\alpha_i [f(\mathbf{x}_i) - y_i + \varepsilon + \hat\xi_i]",
            r"\sum_i \alpha_i [y_i - f(\mathbf{x}_i) + \varepsilon + \xi_i]",
            r"\sum_i (\mu_i\xi_i + \hat\mu_i\hat\xi_i)",
        ],
    }[kind]
    start = f"L = {_objective(subject)}"
    # A line never breaks inside braces, so each term stays whole and keeps its sign.
    blocks: list[Block] = [formula(start + "".join(rf"\allowbreak{{{{}} - {term}}}" for term in terms))]
    if 0 < len(facts.variables) <= MOST_EXPANDED:
        lines = (formula(rf"\quad {{}} - {_priced(subject, v, writer)}") for v in facts.variables)
        blocks += [writer.paragraph("svm.lagrangian.rows"), formula(start), *lines]
    weight = coefficient(subject)
    stationary = rf"\mathbf{{w}} = \sum_i {weight} {_mapped(subject, 'i')},\quad \sum_i {weight} = 0"
    return [
        *blocks,
        writer.paragraph("svm.lagrangian.hard" if subject.hard else "svm.lagrangian.soft"),
        formula(stationary + ("" if subject.hard else r",\quad \alpha_i + \mu_i = C")),
    ]


def _priced(subject: Subject, v: Variable, writer: Writer) -> str:
    excess = _side(subject, v, writer) + (" - " if v.sign * v.z >= 0 else " + ") + writer.number(abs(v.z))
    slack = "" if subject.hard else " - " + _beside(subject, v, r"\mu") + _beside(subject, v, r"\xi")
    return f"{alpha_symbol(subject, v)}({excess}){slack}"


def _dual(facts: ProblemFacts, writer: Writer) -> list[Block]:
    subject, weight = facts.subject, coefficient(facts.subject)
    gain = r"\alpha_i" if subject.classes else rf"[y_i{weight} - \varepsilon(\hat\alpha_i + \alpha_i)]"
    forms = [rf"\sum_i {gain} - \tfrac12 \sum_i\sum_j {weight} {coefficient(subject, 'j')} K_{{ij}}"]
    balance = [rf"\sum_i {weight}"]
    folded: list[Block] = []
    if 0 < len(facts.variables) <= MOST_EXPANDED:
        expanded = _expanded_dual(facts, writer)
        if len(facts.variables) <= MOST_UNFOLDED:
            forms.append(expanded)
        else:
            folded = [writer.details("svm.dual.terms", [formula(r"W(\alpha)", expanded)])]
        balance.append(combination([(v.sign, alpha_symbol(subject, v)) for v in facts.variables], writer))
    bound = "" if subject.hard else r" \le " + ("C_i" if subject.C is None else writer.number(subject.C))
    multipliers = r"\alpha_i" if subject.classes else r"\alpha_i, \hat\alpha_i"
    blocks: list[Block] = [
        writer.paragraph("svm.dual.intro"),
        formula(r"W(\alpha)", *forms),
        formula(rf"\text{{s.t.}}\ \ 0 \le {multipliers}{bound},\quad {balance[0]}", *balance[1:], "0"),
        *folded,
        *kernel_definition(subject.kernel, writer),
    ]
    if facts.variables:
        blocks.append(writer.details("svm.dual.gram", _gram(facts, writer)))
    return [*blocks, writer.note("svm.dual.minimised")] if writer.notation == "li" else blocks


def _expanded_dual(facts: ProblemFacts, writer: Writer) -> str:
    subject, variables, rows = facts.subject, facts.variables, len(facts.gram)
    symbols = [alpha_symbol(subject, v) for v in variables]
    quadratic = []
    for s, t in sorted(combinations_with_replacement(range(len(variables)), 2), key=lambda p: p[0] != p[1]):
        factor = variables[s].sign * variables[t].sign * float(facts.gram[s % rows, t % rows])
        quadratic.append((factor, f"{symbols[s]}^2") if s == t else (2 * factor, symbols[s] + symbols[t]))
    gain = combination([(v.sign * v.z, symbol) for v, symbol in zip(variables, symbols, strict=True)], writer)
    return rf"{gain} - \tfrac12({combination(quadratic, writer)})"


def _gram(facts: ProblemFacts, writer: Writer) -> list[Block]:
    """In strips of a few columns, so that it fits on paper."""
    rows = [v.row for v in facts.variables[: len(facts.gram)]]

    def strip(columns: slice) -> Grid:
        return {
            "kind": "grid",
            "header": [math_span("K_{ij}"), *map(row_span, rows[columns])],
            "rows": [
                {"cells": [row_span(row), *map(writer.cell, values[columns])], "tag": f"row:{row}"}
                for row, values in zip(rows, facts.gram.tolist(), strict=True)
            ],
        }

    return [strip(slice(start, start + MOST_EXPANDED)) for start in range(0, len(rows), MOST_EXPANDED)]
