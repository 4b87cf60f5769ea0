"""What an SVM's worksheet asks for, and how each answer follows from those before it."""

import math
from collections.abc import Collection, Iterator

import numpy as np

from ....arrays import Floats
from ....teach.marking import Number, Selection
from ....teach.questions import Asker, Follows, Question
from ....worked.document import Block, find
from ....worked.writer import Writer, row_span
from ..worked.facts import SolutionFacts, Variable
from ..worked.update import pair_blocks
from ..worked.update_facts import UpdateFacts
from .practice import margin_question, update_questions

EXACT = 0.1  # the scale of an answer whose working has only decimals that end


def margin_questions(
    solution: SolutionFacts, rows: list[Variable], worked: list[Block], writer: Writer
) -> Iterator[Question]:
    """Parts (a) to (c). ``worked`` has blocks with the ids "line", "alphas" and "check"."""
    assert solution.w is not None
    ask, line = Asker(writer), find(worked, "line")
    answer, options = Selection(frozenset(solution.support_rows)), [row_span(v.row) for v in rows]
    support = ask.choice("support.svc", options, answer, [], find(worked, "line", "alphas", "check"))
    yield support.on_sheet("a", "support")

    def solved(place: int) -> Follows:
        return Follows(["support"], lambda hers: float(_held_by(rows, hers)[place]))

    for k, w in enumerate(solution.w.tolist()):
        question = ask.number("normal", f"w_{k + 1}", Number(w, {"sign": -w}, EXACT), [], line, k=k + 1)
        yield question.on_sheet("b", f"w{k + 1}", solved(k))

    def offsets(hers: Collection[int], *w: float) -> set[float]:
        return {rows[row].sign - float(rows[row].x @ w) for row in hers}

    b = solution.offset.b
    question = ask.number("offset", "b", Number(b, {"sign": -b}, EXACT), [], line)
    yield question.on_sheet("b", "bias", Follows(["support", "w1", "w2"], offsets))

    def multiplier(place: int) -> Follows:
        return Follows(["support", "w1", "w2"], lambda hers, *w: float(_multipliers(rows, hers, w)[place]))

    for k, v in enumerate(solution.listed):
        alpha = Number(v.alpha, {"sign": -v.alpha})
        question = ask.number(
            "multiplier", rf"\alpha_{{({k + 1})}}", alpha, [], find(worked, "alphas"), k=k + 1
        )
        yield question.on_sheet("b", f"alpha{k + 1}", multiplier(k), EXACT)
    follows = Follows(["w1", "w2"], lambda *w: 2 / math.hypot(*w))
    yield margin_question(solution, True, writer).on_sheet("c", "margin", follows)


def _held_by(rows: list[Variable], support: Collection[int]) -> Floats:
    """w₁, w₂ and b of the margin that has these rows on its edges. With two, w lies along their join."""
    equations = [[*rows[row].x, 1, rows[row].sign] for row in support]
    if len(support) == 2:
        across, up = np.subtract(*(rows[row].x for row in support))
        equations.append([-up, across, 0, 0])
    return _solution(equations)


def _multipliers(rows: list[Variable], support: Collection[int], w: tuple[float, ...]) -> Floats:
    """From Σ α y x = w and Σ α y = 0. Two support vectors share ‖w‖² equally."""
    if len(support) == 2:
        return np.array([math.hypot(*w) ** 2 / 2] * 2 + [0])
    columns = [rows[row].sign * np.append(rows[row].x, 1) for row in sorted(support)]
    return _solution(np.transpose([*columns, [*w, 0]]).tolist())


def _solution(equations: list[list[float]]) -> Floats:
    """Of three equations, by Cramer's rule. Raises ValueError for any other number of them."""
    (a, b, c), sides = np.array(equations)[:, :-1], np.array(equations)[:, -1]
    solution: Floats = sides @ np.cross([b, c, a], [c, a, b]) / (a @ np.cross(b, c))
    return solution


def smo_questions(facts: UpdateFacts, f: Block, writer: Writer) -> Iterator[Question]:
    """Parts (d) and (e). ``f`` writes out f(x) as it stands before the update."""
    ask, worked, first, second = Asker(writer), pair_blocks(facts, writer), facts.first, facts.second
    eta, unclipped, clipped, partner = update_questions(facts, writer)
    for k, v in enumerate((first, second), 1):
        slips = {"sign": -v.error, "no_label": v.f, "no_offset": v.error - facts.old_b}
        answer, working = Number(v.error, slips, EXACT), [f, *find(worked, f"E{k}")]
        yield ask.number("error", f"E_{k}", answer, [], working, k=k).on_sheet("d", f"error{k}")
    yield eta.scaled(EXACT).on_sheet("d", "eta")
    follows = Follows(
        ["error1", "error2", "eta"], lambda E1, E2, eta: second.alpha + second.sign * (E1 - E2) / eta
    )
    yield unclipped.scaled(EXACT).on_sheet("d", "unclipped", follows, 1.0)
    # By the rule for the other case of labels, α₂ would have a range of length C that ends here.
    end = second.alpha + (second.C - first.alpha if first.sign == second.sign else first.alpha)
    for id, symbol, value, box, other in (
        ("low", "L", facts.low, 0.0, max(0.0, end - second.C)),
        ("high", "H", facts.high, second.C, min(second.C, end)),
    ):
        answer = Number(value, {"box_only": box, "other_case": other}, EXACT)
        yield ask.number(id, symbol, answer, [], find(worked, symbol)).on_sheet("e", id)
    follows = Follows(["unclipped", "low", "high"], lambda peak, low, high: min(high, max(low, peak)))
    yield clipped.scaled(EXACT).on_sheet("e", "new2", follows)
    follows = Follows(["new2"], lambda new: first.alpha + first.sign * second.sign * (second.alpha - new))
    yield partner.scaled(EXACT).on_sheet("e", "new1", follows, 0.5)
