"""The user's own line against the SVM's: the facts, and their working."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ....arrays import Floats, largest_first
from ....svm.dual import State
from ....worked.document import Block, Document, Grid
from ....worked.writer import Tex, Writer, formula, math_span, row_span, table, tagged
from ..lines import Line, Score, best_score, line_joining, line_through
from .facts import SvmSteps
from .parts import HALF_NORM, class_names, combination, vector

MOST_LISTED = 8  # rows with a loss
MOST_TERMS = 3
NEAR = 0.005  # of the SVM's cost: as close as a hand can be asked to come
NORM = r"\lVert\mathbf{w}\rVert"

Verdict = Literal["hidden", "hidden.hard", "kernel", "unstarted", "errors", "behind", "level", "ahead"]


@dataclass(frozen=True)
class Contest:
    svm: SvmSteps
    ends: Floats  # two points of her line, as the model reads them
    line: Line
    own: Score
    rival: Score | None  # the SVM's, if it is on show and is a line
    verdict: Verdict
    floor: float  # the dual objective: no line can cost less


def contest_of(svm: SvmSteps, step: int, ends: Floats, revealed: bool) -> Contest:
    line, state = line_joining(ends[0], ends[1], svm.dual), svm.state(step)
    own = best_score(line, svm.dual)
    solved = step >= svm.solver.steps and svm.solver.converged
    rival = _rival(svm, state, solved) if revealed else None
    verdict: Verdict
    if not svm.dual.kernel.linear:
        verdict = "kernel"
    elif svm.dual.hard and own.wrong:
        verdict = "errors"
    elif not revealed:
        verdict = "hidden.hard" if svm.dual.hard else "hidden"
    elif rival is None:
        verdict = "unstarted"
    elif own.cost > rival.cost * (1 + NEAR):
        verdict = "behind"
    else:  # SMO stops within a tolerance of the optimum, and to come nearer than that is no win
        verdict = "level" if solved or own.cost >= rival.cost * (1 - NEAR) else "ahead"
    return Contest(svm, ends, line, own, rival, verdict, state.dual_objective)


def _rival(svm: SvmSteps, state: State, solved: bool) -> Score | None:
    w, dual = svm.w(state), svm.dual
    if w is None or not (solved or w.any()):
        return None
    if solved and w @ w > 0:
        # Scored just as hers is. Otherwise a large C would magnify the slack that the tolerance leaves.
        return best_score(line_through(-state.b * w / (w @ w), w, dual), dual)
    fit = 1 + dual.signs * state.errors
    return Score(w, state.b, fit, state.slack, int((fit <= 0).sum()), state.width, state.primal_objective)


def write_contest(contest: Contest, scaled: bool, writer: Writer) -> Document:
    hard = contest.svm.dual.hard
    blocks: list[Block] = [
        *([writer.note("svm.scaled")] if scaled else []),
        *_distances(contest, writer),
        *(_hard_margin(contest, writer) if hard else _soft_margin(contest, writer)),
        *_outcome(contest, writer),
    ]
    return Document(writer.rich(f"svm.own.title.{'hard' if hard else 'soft'}"), blocks)


def _distances(contest: Contest, writer: Writer) -> list[Block]:
    first, second = (tagged(f"own:{end}", vector(contest.ends[end], writer)) for end in (0, 1))
    terms = zip(contest.line.normal.tolist(), ("x_i^{(1)}", "x_i^{(2)}"), strict=True)
    side = combination([*terms, (contest.line.offset, "")], writer)
    names = class_names(contest.svm.subject, writer)
    return [
        writer.paragraph("svm.own.through", first=first, second=second, **names),
        formula("d_i", rf"y_i\,({tagged('own:line', side)})"),
    ]


def _hard_margin(contest: Contest, writer: Writer) -> list[Block]:
    own, number = contest.own, writer.number
    nearest = int(largest_first(-contest.line.distances)[0])
    row, distance = contest.svm.row_of(nearest), float(contest.line.distances[nearest])
    d = tagged(f"row:{row}", f"d_{{{row + 1}}}")
    if own.wrong:
        return [writer.paragraph("svm.own.worst", row=row_span(row)), formula(d, number(distance))]
    name, length = rf"\text{{{writer.word('svm.margin_width')}}}", number(2 / own.width)
    return [
        writer.paragraph("svm.own.nearest", row=row_span(row)),
        formula(name, rf"2\,{d}", rf"2\times {number(distance)}", number(own.width)),
        formula(NORM, rf"\frac{{2}}{{{number(own.width)}}}", length),
        formula("P", HALF_NORM, rf"\tfrac12\times {length}^2", number(own.cost)),
    ]


def _soft_margin(contest: Contest, writer: Writer) -> list[Block]:
    own, number, C = contest.own, writer.number, contest.svm.subject.C
    length, total = float(np.hypot(*own.w)), float(own.losses.sum())
    losing = np.argsort(-own.losses, kind="stable")[: np.count_nonzero(own.losses)].tolist()
    terms = [tagged(f"row:{contest.svm.row_of(t)}", number(own.losses[t])) for t in losing[:MOST_TERMS]]
    added = " + ".join([*terms, r"\cdots"] if len(losing) > MOST_TERMS else terms) or "0"
    half = length**2 / 2
    if C is None:  # each class has its own
        price, paid = r"\sum_i C_i\xi_i", str(number(own.cost - half))
    else:
        price, paid = r"C\sum_i \xi_i", rf"{number(C)}\times {number(total)}"
    return [
        writer.paragraph("svm.own.best_width", length=length, width=own.width),
        formula(r"\xi_i", rf"\max(0,\ 1 - {number(length)}\,d_i)"),
        *([writer.details("svm.own.losses", [_losses(contest, losing, writer)])] if losing else []),
        formula(r"\sum_i \xi_i", added, number(total)),
        formula("P", f"{HALF_NORM} + {price}", f"{number(half)} + {paid}", number(own.cost)),
    ]


def _losses(contest: Contest, losing: list[int], writer: Writer) -> Grid:
    columns, row_of = (contest.line.distances, contest.own.fit, contest.own.losses), contest.svm.row_of
    header = [writer.rich("column.row"), *map(math_span, ("d", r"y\,f(\mathbf{x})", r"\xi"))]
    rows = ([row_span(row_of(t)), *(column.item(t) for column in columns)] for t in losing[:MOST_LISTED])
    return table(writer, header, rows)


def _outcome(contest: Contest, writer: Writer) -> list[Block]:
    own, rival = contest.own, contest.rival
    blocks: list[Block] = []
    if rival:
        f = Tex(f"{vector(rival.w, writer)}" + r"\cdot\mathbf{x} + " + writer.factor(rival.b))
        blocks.append(writer.paragraph("svm.own.rival", f=f, width=rival.width, cost=rival.cost))
        if contest.verdict == "level" and own.cost < rival.cost:
            blocks.append(writer.note("svm.own.tolerance", floor=contest.floor))
    return [*blocks, writer.result(f"svm.own.verdict.{contest.verdict}")]
