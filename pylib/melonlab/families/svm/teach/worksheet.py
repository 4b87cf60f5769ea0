"""An SVM problem: the widest margin between six points on a grid, and one update of SMO on them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypedDict

import numpy as np

from ....arrays import Floats, Ints
from ....pausing import finish
from ....svm import SVC
from ....svm.training import Choice
from ....teach.questions import Question
from ....teach.worksheets.problem import Dice, is_round, lettered
from ....worked.document import Block, Document, find, with_id
from ....worked.writer import Tex, Writer, formula, table
from ..worked.facts import SolutionFacts, SvmSteps, Variable, solution_facts
from ..worked.parts import alpha_symbol, combination, signed, vector
from ..worked.solution import write_solution
from ..worked.update import pair_blocks
from ..worked.update_facts import UpdateFacts, update_facts
from .sheet_questions import margin_questions, smo_questions

POINTS, SIDE = 6, 7
GRID = list(product(range(SIDE + 1), repeat=2))
NORMALS = [(1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1)]
ROUND = 200  # a friendly number is a whole number of two-hundredths
TRIES = 6  # at a friendly update, before the points are given up


class PlaneSketch(TypedDict):
    """The inset "worksheet.plane". On the sheet it has no solution."""

    side: int
    points: list[list[float]]
    signs: list[int]
    line: list[float] | None  # w₁, w₂, b
    support: list[int]


def draw_svm(dice: Dice) -> "SvmProblem | None":
    """Three points are put on the edges of a chosen margin and the others well outside it."""
    (p, q), half, (u, v) = dice.pick(NORMALS), dice.pick([1, 2]), dice.pick(GRID)
    side = dice.pick([1, -1])
    f = {point: side * (p * (point[0] - u) + q * (point[1] - v)) / half for point in dice.shuffled(GRID)}
    edge = dice.pick([1, -1])
    points = [x for x in f if f[x] == edge][:2] + [x for x in f if f[x] == -edge][:1]
    points += [x for x in f if 2 <= -edge * f[x] <= 5][:2] + [x for x in f if 2 <= edge * f[x] <= 5][:1]
    if len(points) < POINTS or not _is_between(*points[:3]):
        return None
    points = dice.shuffled(points)
    X, y = np.array(points, dtype=float), np.array([1 if f[x] > 0 else -1 for x in points])
    if np.ptp(X, axis=0).min() < SIDE / 2:  # huddled points are hard to draw between
        return None
    hard = _solve(X, y, SVC(kernel="linear", C=math.inf, tol=1e-13, max_iter=5000, joint_steps=False))
    solution = solution_facts(hard)
    if len(solution.listed) != 3 or not all(is_round(v.alpha, ROUND) for v in solution.listed):
        return None
    updates = (_draw_update(X, y, dice) for _ in range(TRIES))
    update = next(filter(None, updates), None)
    rows = hard.variables(hard.solver.state, np.arange(POINTS))
    return SvmProblem(solution, rows, update) if update else None


def _is_between(one: Sequence[int], other: Sequence[int], opposite: Sequence[int]) -> bool:
    """Whether the third point faces the gap between the first two, so that all three hold the margin."""
    along = np.subtract(other, one)
    return bool(0 < along @ np.subtract(opposite, one) < along @ along)


def _solve(X: Floats, y: Ints, model: SVC, chosen: Sequence[Choice] = ()) -> SvmSteps:
    training = model.begin(X, y, chosen=chosen)
    finish(training.run())
    return SvmSteps(model, training, 0, np.arange(len(y)))


def _draw_update(X: Floats, y: Ints, dice: Dice) -> UpdateFacts | None:
    """The second update, since at the first every α is 0 and every E is ±1."""
    first, second, third, *_ = dice.shuffled(range(POINTS))
    model = SVC(kernel="linear", C=dice.pick([0.1, 0.2, 0.25, 0.5]), max_iter=2)
    # Distances with no factor but 2 and 5 give decimals that end.
    if y[first] == y[second] or any(200 % int(np.square(X[k] - X[second]).sum()) for k in (first, third)):
        return None
    svm = _solve(X, y, model, [Choice(1, first, second), Choice(2, third, second)])
    facts = update_facts(svm, 2)
    peak = facts.unclipped or 0.0
    friendly = all(is_round(value, 1000) for value in (peak, facts.first.error, facts.second.error))
    on_a_bound = min(abs(peak - facts.low), abs(peak - facts.high)) < 1e-6
    moves = abs(facts.new_second - facts.second.alpha) > 1e-6
    return facts if friendly and moves and not on_a_bound else None


@dataclass(frozen=True)
class SvmProblem:
    solution: SolutionFacts
    rows: list[Variable]  # at the solution
    update: UpdateFacts

    @property
    def identity(self) -> object:
        return frozenset((*v.x.tolist(), v.sign) for v in self.solution.listed)

    def _plane(self, solved: bool) -> Block:
        assert self.solution.w is not None
        sketch: PlaneSketch = {
            "side": SIDE,
            "points": [v.x.tolist() for v in self.rows],
            "signs": [v.sign for v in self.rows],
            "line": [*self.solution.w.tolist(), self.solution.offset.b] if solved else None,
            "support": self.solution.support_rows if solved else [],
        }
        return {"kind": "inset", "name": "worksheet.plane", "data": sketch}

    def statement(self, writer: Writer) -> list[Block]:
        update, rows = self.update, self.rows
        data: list[list[object]] = [
            [Tex(r"\mathbf{x}"), *(vector(v.x, writer) for v in rows)],
            [Tex("y"), *(signed(v.sign) for v in rows)],
        ]
        heads = [writer.rich("column.row"), *(v.row + 1 for v in rows)]
        pair = {"first": update.first.row + 1, "second": update.second.row + 1}
        hard = [writer.rich(f"worksheet.svm.{task}") for task in ("support", "line", "margin")]
        soft = [writer.rich(f"worksheet.svm.{task}") for task in ("peak", "clip")]
        return [
            table(writer, heads, data),
            self._plane(solved=False),
            writer.paragraph("worksheet.svm.hard"),
            *lettered(hard),
            writer.paragraph("worksheet.svm.soft", C=update.subject.C, b=update.old_b, **pair),
            table(writer, heads, [[Tex(r"\alpha"), *(v.alpha for v in update.listed)]]),
            *lettered(soft, len(hard)),
        ]

    def questions(self, writer: Writer) -> list[Question]:
        hard = margin_questions(self.solution, self.rows, self._widest_margin(writer), writer)
        return [*hard, *smo_questions(self.update, self._function(writer), writer)]

    def answers(self, writer: Writer) -> list[Block]:
        solution, update = self.solution, self.update
        assert solution.w is not None
        peak = {
            "E1": update.first.error,
            "E2": update.second.error,
            "eta": update.eta,
            "peak": update.unclipped,
        }
        clip = {
            "low": update.low,
            "high": update.high,
            "second": update.new_second,
            "first": update.new_first,
        }
        answers = [
            writer.rich("worksheet.svm.support.is", rows=self._support_rows(writer)),
            writer.rich(
                "worksheet.svm.line.is",
                alphas=self._alphas(writer),
                w=vector(solution.w, writer),
                b=solution.offset.b,
            ),
            writer.rich("worksheet.svm.margin.is", squared=solution.w_squared, width=solution.width),
            writer.rich("worksheet.svm.peak.is", **peak),
            writer.rich("worksheet.svm.clip.is", **clip),
        ]
        return [*lettered(answers), self._plane(solved=True)]

    def _function(self, writer: Writer) -> Block:
        """f(x), before the update."""
        current = [
            (v.sign * v.alpha, rf"\,{vector(v.x, writer)}\cdot\mathbf{{x}}") for v in self.update.listed
        ]
        return formula(
            r"f(\mathbf{x})",
            r"\sum_i \alpha_i y_i\,\mathbf{x}_i\cdot\mathbf{x} + b",
            combination([*current, (self.update.old_b, "")], writer),
        )

    def working(self, writer: Writer) -> list[Document]:
        f = self._function(writer)
        pair = {"first": self.update.first.row + 1, "second": self.update.second.row + 1}
        return [
            Document(writer.rich("worksheet.svm.hard_title"), self._widest_margin(writer)),
            Document(
                writer.rich("worksheet.svm.soft_title"),
                [writer.paragraph("worksheet.svm.pair", **pair), f, *pair_blocks(self.update, writer)],
            ),
        ]

    def _widest_margin(self, writer: Writer) -> list[Block]:
        """By hand one solves the support vectors' equations, where the lab runs SMO."""
        solution, support = self.solution, self.solution.listed
        assert solution.w is not None
        w, alphas = solution.w.tolist(), [alpha_symbol(solution.subject, v) for v in support]

        def equation(factors: Iterable[float], unknowns: Sequence[str], value: float) -> Block:
            return formula(combination(zip(factors, unknowns, strict=True), writer), writer.number(value))

        check: list[object] = [Tex(r"y f(\mathbf{x})"), *(v.sign * v.f for v in self.rows)]
        line = [
            writer.paragraph("worksheet.svm.guess", rows=self._support_rows(writer)),
            *(equation([*v.x, 1], ["w_1", "w_2", "b"], v.sign) for v in support),
            writer.paragraph("worksheet.svm.solved", w=vector(solution.w, writer), b=solution.offset.b),
        ]
        multipliers = [
            *(equation([v.sign * v.x[k] for v in support], alphas, w[k]) for k in range(len(w))),
            equation([v.sign for v in support], alphas, 0),
            writer.paragraph("worksheet.svm.check", alphas=self._alphas(writer)),
        ]
        heads = [writer.rich("column.row"), *(v.row + 1 for v in self.rows)]
        return [
            *(with_id("line", block) for block in line),
            *(with_id("alphas", block) for block in multipliers),
            with_id("check", table(writer, heads, [check])),
            *find(write_solution(solution, writer).blocks, "width"),
        ]

    def _support_rows(self, writer: Writer) -> str:
        return writer.word("list.comma").join(str(row + 1) for row in self.solution.support_rows)

    def _alphas(self, writer: Writer) -> Tex:
        subject, support = self.solution.subject, self.solution.listed
        return Tex(r",\ ".join(f"{alpha_symbol(subject, v)} = {writer.number(v.alpha)}" for v in support))
