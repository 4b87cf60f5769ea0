"""A regression tree's problem: six rows, a number and a category, and two levels of splits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from ....arrays import Array, Floats
from ....pausing import finish
from ....teach.marking import Choice, Number
from ....teach.questions import Asker, Follows, Question
from ....teach.worksheets.problem import Dice, is_round, lettered
from ....tree import CARTRegressor
from ....tree.forced import Forced
from ....tree.routing import entries_at
from ....worked.document import Block, Document, find
from ....worked.writer import Writer, formula, table
from ..worked import TreeSteps
from ..worked.facts import PredictionFacts
from ..worked.growth_facts import Candidate, Candidates, GrowthFacts, growth_facts
from ..worked.prediction import write_prediction, write_rules
from ..worked.terms import Terms, summed
from .growth import GrowthQuestions
from .sheet_parts import NUMBERS, NUMERIC, VALUES, Row, Theme, described, lowest, rows_grid, sketch, table_of

ROWS, DEPTH = 6, 2
CLEAR = 1.5  # the least difference between two squared errors that decides anything
FEATURES, CUTS = (NUMERIC, "B"), (3.0, 5.0, 7.0)
THEMES = ("rent", "harvest")  # worksheet.names.<theme> translates these:
NAMES = (NUMERIC, "B", *VALUES["B"], "Y")


def draw_regression(dice: Dice) -> "RegressionProblem | None":
    new, *cases = dice.shuffled(list(product(NUMBERS, VALUES["B"])))
    rows: list[Row] = sorted(cases[:ROWS])
    y = np.array([dice.pick(range(1, 13)) for _ in rows], dtype=float)
    if len({row[0] for row in rows}) < len(NUMBERS) or not is_round(y.mean(), 2):
        return None
    estimator = CARTRegressor(max_depth=DEPTH, value_order="appearance")
    history = finish(estimator.fit_steps(table_of(FEATURES, rows), y))
    steps = TreeSteps(estimator, history)
    splits = [growth_facts(steps, node) for node in history.searched.tolist()]
    if len(splits) < 3 or not all(map(_is_clear, splits)):
        return None
    prediction = steps.prediction(history.tree, estimator.encode(table_of(FEATURES, [new]))[0])
    problem = RegressionProblem(dice.pick(THEMES), rows, y, new, steps, splits, prediction)
    # A new row that falls on a cut could be sent either way.
    return problem if len({guess for _, guess in problem.endings(problem.root)}) == 1 else None


def _is_clear(facts: GrowthFacts) -> bool:
    """The best split is well ahead of every other, and of not splitting."""
    gains: list[float] = []
    for c in facts.candidates:
        gains += [c.gain] if c.threshold is None or not c.alternatives else c.alternatives.gains.tolist()
    second, best = sorted([0.0, *gains])[-2:]
    return (best - second) * facts.node.part.weight > CLEAR + 1e-9


def _squared_error(y: Floats) -> float:
    return float(np.square(y - y.mean()).sum())


def _scale(*leaves: Floats) -> float:
    """Each row's square is rounded. Where a mean is too, Σy² − n·ȳ² is out by up to a hundredth of Σy."""
    return ROWS / 2 + sum(float(y.sum()) for y in leaves if not is_round(y.mean(), 100))


@dataclass(frozen=True)
class RegressionProblem:
    theme: str
    rows: list[Row]
    y: Floats
    new: Row
    steps: TreeSteps
    splits: list[GrowthFacts]
    prediction: PredictionFacts

    @property
    def identity(self) -> object:
        return tuple(self.rows), tuple(self.y.tolist())

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Every split of the root: each cut, then the category."""
        history = self.steps.history
        scored = Candidates(self.steps, entries_at(history.tree, history.sample, 0, training=True))
        return [
            *(scored.forced(Forced((), 0, cut)) for cut in CUTS),
            replace(scored.of(1), alternatives=None),
        ]

    @cached_property
    def goes_left(self) -> list[Array]:
        """For each of the candidates, whether each row takes its first branch. The new row is last."""
        numbers, values = (np.array(cells) for cells in zip(*self.rows, self.new, strict=True))
        return [*(numbers <= cut for cut in CUTS), values == values[0]]

    @property
    def root(self) -> int:
        return int(np.argmin([candidate.conditional for candidate in self.candidates]))

    def endings(self, root: int) -> set[tuple[float, float]]:
        """The squared error and the prediction of each best tree that grows from this split of the root."""
        left, found = self.goes_left[root], set()
        for below in product(*(self._best_leaves(side) for side in (left, ~left))):
            leaves = [leaf for side in below for leaf in side]
            error = sum(_squared_error(self.y[leaf[:-1]]) for leaf in leaves)
            found.add((error, next(float(self.y[leaf[:-1]].mean()) for leaf in leaves if leaf[-1])))
        return found

    def _best_leaves(self, node: Array) -> list[list[Array]]:
        ways = [[node & left, node & ~left] for left in self.goes_left]
        ways = [way for way in ways if all(leaf[:-1].any() for leaf in way)] or [[node]]
        errors = [sum(_squared_error(self.y[leaf[:-1]]) for leaf in way) for way in ways]
        return [way for way, error in zip(ways, errors, strict=True) if error < min(errors) + 1e-9]

    def _terms(self, writer: Writer) -> Terms:
        writer = replace(writer, noise=1e-9)  # a sum of squares is less exact than a share
        return Terms(self.steps.context, Theme(self.theme, NAMES).writer(writer))

    def statement(self, writer: Writer) -> list[Block]:
        terms = self._terms(writer)
        tasks = [
            writer.rich("worksheet.regression.mean", symbol=terms.before()),
            writer.rich("worksheet.regression.splits"),
            writer.rich("worksheet.regression.finish"),
            writer.rich("worksheet.tree.predict", row=described(FEATURES, self.new, terms)),
        ]
        return [
            writer.paragraph("worksheet.regression.intro", rows=ROWS, target=terms.writer.name("Y")),
            rows_grid(FEATURES, self.rows, self.y.astype(int).tolist(), terms.writer),
            writer.paragraph("worksheet.regression.rules"),
            *lettered(tasks),
        ]

    def questions(self, writer: Writer) -> list[Question]:
        writer = self._terms(writer).writer
        return [*self._on_the_root(writer), *self._on_the_tree(writer)]

    def _on_the_root(self, writer: Writer) -> Iterator[Question]:
        practice, ask, y = GrowthQuestions(self.splits[0], writer), Asker(writer), self.y
        terms, mean = practice.terms, Number(float(y.mean()), {"only_sum": float(y.sum())}, 1.0)
        added = rf"\frac{{{summed([*map(writer.number, y.tolist())])}}}{{{ROWS}}}"
        working: list[Block] = [formula(r"\bar y", added, writer.number(mean.value))]
        yield ask.number("mean", r"\bar y", mean, [], working).on_sheet("a", "mean")
        follows = Follows(["mean"], lambda hers: float(np.square(y - hers).sum()))
        yield practice.node_impurity().scaled(_scale(y)).on_sheet("a", "error", follows)

        ids = [f"split{k + 1}" for k in range(len(self.candidates))]
        for id, candidate, left in zip(ids, self.candidates, self.goes_left, strict=True):
            [split] = practice.scores_of(candidate)
            sides = y[left[:-1]], y[~left[:-1]]
            sums = [
                terms.impurity(branch.part, terms.symbol("branch", "D", str(v)), targets=targets)
                for v, (branch, targets) in enumerate(zip(candidate.branches, sides, strict=True), 1)
            ]
            working = [split.working[0], *sums, *find(split.working, "after")]
            # Practice gives each branch's variance to be weighted. Here she works from the rows.
            slips = {"averaged": candidate.conditional, "each_averaged": sum(float(s.var()) for s in sides)}
            total = Number(candidate.conditional * ROWS, slips, _scale(*sides))
            yield replace(split, symbol="", working=working, answer=total).on_sheet("b", id)
        errors = [candidate.conditional * ROWS for candidate in self.candidates]
        tests = [practice.scores.test(candidate) for candidate in self.candidates]
        working = [
            table(writer, [writer.rich("tree.head.branch"), terms.after()], zip(tests, errors, strict=True)),
            writer.result("practice.best", test=tests[self.root]),
        ]
        answer = Choice(frozenset({self.root}), {"worst": errors.index(max(errors))})
        yield ask.choice("lowest", tests, answer, [], working).on_sheet("b", "root", Follows(ids, lowest))

    def _on_the_tree(self, writer: Writer) -> Iterator[Question]:
        ask, rules, prediction = Asker(writer), self.steps.rules(self.steps.history.tree), self.prediction
        errors = [leaf.part.squared_error for leaf in rules.leaves]
        slips = {"averaged": sum(errors) / ROWS, "one_level": self.candidates[self.root].conditional * ROWS}
        slips["each_averaged"] = sum(leaf.part.impurity for leaf in rules.leaves)
        working = [
            *write_rules(rules, writer).blocks,
            formula(summed([*map(writer.number, errors)]), writer.number(sum(errors))),
        ]
        # A root of her own leads to other leaves, so any leaf's mean may be a rounded one.
        scale = ROWS / 2 + float(self.y.sum()) * 2 / 3
        left = ask.number("tree_error", "", Number(sum(errors), slips, scale), [], working)
        yield left.on_sheet("c", "tree_error", Follows(["root"], lambda k: {e for e, _ in self.endings(k)}))
        side = self.goes_left[self.root]
        above = float(self.y[(side == side[-1])[:-1]].mean())
        answer = Number(float(prediction.prediction), {"one_level": above}, 1.0)
        value = ask.number("value", r"\hat y", answer, [], write_prediction(prediction, writer, []).blocks)
        yield value.on_sheet("d", "prediction", Follows(["root"], lambda k: {y for _, y in self.endings(k)}))

    def answers(self, writer: Writer) -> list[Block]:
        terms, tree = self._terms(writer), self.steps.history.tree
        rules = write_rules(self.steps.rules(tree), terms.writer).blocks
        return [writer.paragraph("worksheet.tree.finished"), sketch(self.steps, tree, terms.writer), *rules]

    def working(self, writer: Writer) -> list[Document]:
        writer = self._terms(writer).writer
        asked = self.questions(writer)

        def quoted(*parts: str) -> list[Block]:
            blocks: list[Block] = []
            for question in asked:
                if question.part in parts:
                    blocks += [{"kind": "heading", "spans": question.prompt}, *question.working]
            return blocks

        return [
            Document(writer.rich("worksheet.regression.root"), quoted("a", "b")),
            *(self.steps.write(facts, writer) for facts in self.splits[1:]),
            Document(writer.rich("worksheet.regression.tree"), quoted("c", "d")),
        ]
