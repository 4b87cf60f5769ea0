"""Questions on a support vector machine: one of SMO's updates, and the solution."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ....lab.run import Moment
from ....teach.marking import Number, Selection
from ....teach.questions import Asker, Practice, Question
from ....worked.document import Block, find
from ....worked.writer import Tex, Writer, formula, row_span, table
from ..run import SvmRun
from ..worked.facts import SolutionFacts, SvmSteps, Variable, solution_facts
from ..worked.parts import sign_symbol, signed, task, vector
from ..worked.solution import decision_function, write_solution
from ..worked.update import pair_blocks, pair_cells
from ..worked.update_facts import UpdateFacts, update_facts
from .partner import partner_questions

MOST_OPTIONS = 8
MOST_FEATURES = 3  # for which she works out f(x) herself
NEAR = 0.01  # a row this near its margin, with α = 0, cannot be told from a support vector by hand


def practice(run: SvmRun, moment: Moment, writer: Writer, skip: bool) -> Practice:
    """The questions that lead to the next step."""
    step, shown = moment.step + 1, run.shown(moment.view)
    updates, passed = shown.solver.steps, shown.is_joint(step)
    while shown.is_joint(step):  # not one to do by hand
        step += 1
    questions = []
    if step <= updates and not skip:
        facts = update_facts(shown, step)
        questions = [*partner_questions(facts, writer), *update_questions(facts, writer)]
    if passed and questions:
        note = writer.note("practice.after_joint")
        questions[0] = replace(questions[0], givens=[note, *questions[0].givens])
    if step < updates and not skip:
        return Practice(step, questions, can_skip=True)
    # After the last update the picture would show the solution, so that is asked for along with it.
    return Practice(run.last, [*questions, *solution_questions(shown, writer)])


def update_questions(facts: UpdateFacts, writer: Writer) -> Iterator[Question]:
    ask, worked, y = Asker(writer), pair_blocks(facts, writer), sign_symbol(facts.subject)
    first, second, peak, new = facts.first, facts.second, facts.unclipped, facts.new_second
    pair = writer.paragraph("practice.pair", **pair_cells(facts))
    signs: dict[str, float | Tex] = {f"{y}_1": first.sign, f"{y}_2": second.sign}
    alphas = signs | {r"\alpha_1": first.alpha, r"\alpha_2": second.alpha}
    K11, K22, K12 = facts.kernels

    given = ask.known({"K_{11}": K11, "K_{22}": K22, "K_{12}": K12}, facts.eta)
    answer = Number(facts.eta, {"sign": K11 + K22 + 2 * K12, "no_two": K11 + K22 - K12})
    yield ask.number("eta", r"\eta", answer, [pair, given], find(worked, "eta"))
    if peak is not None:
        move, unclipped = peak - second.alpha, r"\alpha_2^{\mathrm{unc}}"
        given = ask.known(
            alphas | {"E_1": first.error, "E_2": second.error, r"\eta": facts.eta}, first.error - second.error
        )
        slips = {"sign": second.alpha - move, "only_change": move}
        answer = Number(peak, slips, max(abs(peak), abs(move)))
        yield ask.number("unclipped", unclipped, answer, [pair, given], find(worked, "unclipped"), y=y)

        bounds = {"C": first.C} if first.C == second.C else {"C_1": first.C, "C_2": second.C}
        given = ask.known(alphas | bounds | {unclipped: peak})
        slips = {"unclipped": peak}
        if not 0 <= peak <= second.C:
            slips["box_only"] = min(second.C, max(0.0, peak))
        answer = Number(new, slips, max(new, second.alpha, first.alpha))
        name = "clipped.same" if first.sign == second.sign else "clipped.opposite"
        working = find(worked, "L", "H", "new_second")
        yield ask.number(name, r"\alpha_2^{\mathrm{new}}", answer, [pair, given], working, y=y)

    given = ask.known(alphas | {r"\alpha_2^{\mathrm{new}}": new})
    scale = max(first.alpha, second.alpha, new)
    answer = Number(facts.new_first, {"sign": 2 * first.alpha - facts.new_first}, scale)
    working = find(worked, "new_first")
    yield ask.number("partner", r"\alpha_1^{\mathrm{new}}", answer, [pair, given], working, y=y)


def solution_questions(svm: SvmSteps, writer: Writer) -> Iterator[Question]:
    facts = solution_facts(svm)
    by_hand = facts.w is not None and len(facts.w) <= MOST_FEATURES
    yield _support(facts, _some_rows(svm), by_hand, writer)
    if facts.subject.classes and facts.w_squared > 0:
        yield margin_question(facts, by_hand, writer)


def margin_question(facts: SolutionFacts, by_hand: bool, writer: Writer) -> Question:
    ask = Asker(writer)
    given = ask.known({r"\lVert\mathbf{w}\rVert^2": facts.w_squared})
    if by_hand and facts.w is not None:
        given = ask.known({r"\mathbf{w}": vector(facts.w, writer), "b": facts.offset.b})
    slips = {"half_width": facts.width / 2, "no_root": 2 / facts.w_squared}
    symbol = rf"\text{{{writer.word('svm.margin_width')}}}"
    working = find(write_solution(facts, writer).blocks, "width")
    return ask.number("margin", symbol, Number(facts.width, slips), [given], working)


def _some_rows(svm: SvmSteps) -> list[Variable]:
    """One variable for each of a few rows, about half of them support vectors: the one nearer its margin."""
    state, rows = svm.solver.state, len(svm.dual.rows)
    supports = svm.dual.by_row(state.beta) != 0
    inside, outside = np.flatnonzero(supports), np.flatnonzero(~supports)
    count = min(len(inside), max(MOST_OPTIONS // 2, MOST_OPTIONS - len(outside)))
    chosen = sorted([*inside[:count].tolist(), *outside[: MOST_OPTIONS - count].tolist()])
    return [
        min(svm.variables(state, list(range(row, len(state.beta), rows))), key=_clearance) for row in chosen
    ]


def _clearance(variable: Variable) -> float:
    """How far the row is on the safe side of its margin: y f(x) − 1, for classification."""
    return variable.sign * variable.error


def _support(facts: SolutionFacts, rows: list[Variable], by_hand: bool, writer: Writer) -> Question:
    subject, support = facts.subject, set(facts.support_rows)
    heads = [writer.rich("column.row"), Tex("y"), Tex(r"\mathbf{x}" if by_hand else r"f(\mathbf{x})")]
    cells: list[list[object]] = [
        [row_span(v.row), signed(v.sign) if subject.classes else v.z + v.sign * subject.epsilon] for v in rows
    ]
    shown = ([*row, vector(v.x, writer) if by_hand else v.f] for row, v in zip(cells, rows, strict=True))
    solved = writer.paragraph(f"practice.solved.{task(subject)}", epsilon=subject.epsilon)
    givens: list[Block] = [solved, table(writer, heads, shown)]
    if by_hand:
        givens.insert(1, formula(r"f(\mathbf{x})", decision_function(facts, writer)))
    near = max(subject.tol, NEAR * (1 if subject.classes else subject.epsilon))
    right = frozenset(k for k, v in enumerate(rows) if v.row in support)
    # With α = 0 on the margin, or in a fit that stopped short, f(x) does not tell.
    unsure = frozenset(
        k for k, v in enumerate(rows) if (_clearance(v) > near if k in right else _clearance(v) <= near)
    )
    on_margin = frozenset(k for k in right if math.isclose(_clearance(rows[k]), 0, abs_tol=near))
    answer = Selection(right, unsure, {"margin_only": on_margin} if on_margin else {})
    heads = [*heads[:2], Tex(r"f(\mathbf{x})"), Tex(r"\alpha")]
    grid = table(writer, heads, ([*row, v.f, v.alpha] for row, v in zip(cells, rows, strict=True)))
    for k in right:
        grid["rows"][k]["chosen"] = True
    working: list[Block] = [grid, writer.note("practice.borderline")] if unsure else [grid]
    options = [row_span(v.row) for v in rows]
    return Asker(writer).choice(f"support.{task(subject)}", options, answer, givens, working)
