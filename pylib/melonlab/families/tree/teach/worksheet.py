"""A tree problem: ten rows, three features, and a tree of two or three splits with no close call in it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product

import numpy as np

from ....pausing import finish
from ....teach.questions import Question
from ....teach.worksheets.problem import Dice, lettered
from ....tree import C45Classifier, CARTClassifier, ID3Classifier, TreeEstimator
from ....tree.structure import Stop
from ....worked.document import Block, Document, Rich
from ....worked.writer import Tex, Writer, math_span
from ..worked import TreeSteps
from ..worked.facts import PredictionFacts
from ..worked.growth_facts import GrowthFacts, growth_facts
from ..worked.prediction import write_prediction, write_rules
from ..worked.scores import Scores
from ..worked.terms import Terms
from .sheet_parts import (
    NUMBERS,
    NUMERIC,
    THEMES,
    VALUES,
    Naming,
    Row,
    Theme,
    described,
    rows_grid,
    sketch,
    table_of,
)
from .sheet_questions import Ending, root_questions, tree_questions

ROWS = 10
CLEAR = 0.02  # the least difference between two scores that decides anything


def draw_tree(model: str, dice: Dice) -> "TreeProblem | None":
    features = ("A", "B", NUMERIC if model == "cart" else "C")
    choices: list[Row] = [VALUES.get(name, NUMBERS) for name in features]
    cases = dice.shuffled(list(product(*choices)))
    new, known = cases[0], cases[1:9]
    rows = dice.shuffled([*known, *(dice.pick(known) for _ in range(ROWS - len(known)))])
    # Classes follow a hidden rule on two of the features, so that a small tree fits them.
    first, second, _ = dice.shuffled(range(3))
    rule = {pair: dice.pick(VALUES["Y"]) for pair in product(choices[first], choices[second])}
    labels = [rule[row[first], row[second]] for row in rows]
    if any(len({row[k] for row in rows}) < len(values) for k, values in enumerate(choices)):
        return None
    return solved(model, features, rows, labels, new, lambda: Theme(dice.pick(THEMES)))


def solved(
    model: str,
    features: tuple[str, ...],
    rows: list[Row],
    labels: list[str],
    new: Row,
    theme: Callable[[], Naming],
) -> "TreeProblem | None":
    """The problem on these rows, unless it is too long or a close call decides any of it.

    Only then is its theme drawn: a throw of the dice more or less would change what every seed gives.
    """
    if not 3 <= labels.count("y1") <= ROWS - 3:
        return None
    X, estimator = table_of(features, rows), _estimator(model)
    history = finish(estimator.fit_steps(X, np.array(labels)))
    tree = history.tree
    if not 2 <= len(history) <= 3 or (tree.stop[tree.leaves] != Stop.PURE).any():
        return None
    steps, splits = TreeSteps(estimator, history), []
    for node in history.searched.tolist():
        splits.append(growth_facts(steps, node))
        if not _is_clear(splits[-1]):
            return None
    prediction = steps.prediction(tree, estimator.encode(table_of(features, [new]))[0])
    # A value that a node has not seen could be sent either way, by how its test is worded.
    path = tree.path_to(prediction.arrivals[0].leaf.id)
    asked = ((facts.rows, facts.tied[0].feature) for facts in splits if facts.node.id in path)
    if any(new[k] not in {rows[row][k] for row in there} for there, k in asked):
        return None
    return TreeProblem(model, features, rows, labels, new, steps, splits, prediction, theme())


def _estimator(model: str) -> TreeEstimator:
    if model == "cart":
        return CARTClassifier(nominal_splits="one_vs_rest", value_order="appearance")
    return ID3Classifier() if model == "id3" else C45Classifier()


def _is_clear(facts: GrowthFacts) -> bool:
    """No tie, and nothing that working to two places could turn into one."""
    candidates, average = facts.candidates, facts.average_gain
    contests = [[c.score for c in candidates if c.eligible]]
    contests += [c.alternatives.gains.tolist() for c in candidates if c.alternatives]
    if average is not None and len(candidates) > 1:
        if any(abs(c.gain - average) < CLEAR / 2 for c in candidates):
            return False
        if facts.node.id == 0 and len(contests[0]) < 2:  # then the ratio would decide nothing
            return False
    ranked = (sorted(scores, reverse=True) for scores in contests if len(scores) > 1)
    return all(best - second > CLEAR + 1e-9 for best, second, *_ in ranked)


def _ending(steps: TreeSteps, prediction: PredictionFacts) -> Ending:
    tree = steps.history.tree
    leaves = np.count_nonzero(tree.summary.rows[tree.leaves])
    return Ending(int(leaves), VALUES["Y"].index(str(prediction.prediction)))


@dataclass(frozen=True)
class TreeProblem:
    model: str
    features: tuple[str, ...]
    rows: list[Row]
    labels: list[str]
    new: Row  # to be classified
    steps: TreeSteps
    splits: list[GrowthFacts]
    prediction: PredictionFacts
    theme: Naming

    @property
    def identity(self) -> object:
        return tuple(sorted(zip(self.rows, self.labels, strict=True)))

    def _terms(self, writer: Writer) -> Terms:
        return Terms(self.steps.context, self.theme.writer(writer))

    def statement(self, writer: Writer) -> list[Block]:
        terms = self._terms(writer)
        symbols = {"gain": terms.gain(), "after": terms.after()}
        symbols |= {"intrinsic": terms.symbol("intrinsic"), "ratio": terms.symbol("ratio")}
        tasks = [
            writer.rich(f"worksheet.tree.{terms.notation.name}", symbol=terms.before()),
            writer.rich(f"worksheet.tree.scores.{self.model}", **symbols),
            writer.rich("worksheet.tree.finish"),
            writer.rich("worksheet.tree.predict", row=described(self.features, self.new, terms)),
        ]
        return [
            writer.paragraph("worksheet.tree.intro", rows=ROWS, target=terms.writer.name("Y")),
            rows_grid(self.features, self.rows, self.labels, terms.writer),
            *self.theme.notes(writer),
            writer.paragraph(f"worksheet.tree.rules.{self.model}"),
            *lettered(tasks),
        ]

    def questions(self, writer: Writer) -> list[Question]:
        writer, tree = self._terms(writer).writer, self.steps.history.tree
        rules = write_rules(self.steps.rules(tree), writer).blocks
        route = write_prediction(self.prediction, writer, []).blocks
        right = _ending(self.steps, self.prediction)
        endings = cache(lambda root: [*self._endings({(): root})])
        last = tree_questions(right, endings, VALUES["Y"], (rules, route), writer)
        return [*root_questions(self.splits[0], writer), *last]

    def _endings(self, chosen: dict[tuple[int, ...], int]) -> Iterator[Ending]:
        """With these features at these paths, and every way of breaking the ties below them."""
        splits = [{"path": [*path], "feature": self.features[k]} for path, k in chosen.items()]
        estimator, X, y = _estimator(self.model), table_of(self.features, self.rows), np.array(self.labels)
        history = finish(estimator.fit_steps(X, y, splits=splits))
        steps, tree = TreeSteps(estimator, history), history.tree
        for node in history.searched.tolist():
            path = tuple(
                tree.children_of(above).index(below) for above, below in pairwise(tree.path_to(node))
            )
            if path not in chosen and len(tied := growth_facts(steps, node).tied) > 1:
                for candidate in tied:
                    yield from self._endings(chosen | {path: candidate.feature})
                return
        yield _ending(steps, steps.prediction(tree, estimator.encode(table_of(self.features, [self.new]))[0]))

    def answers(self, writer: Writer) -> list[Block]:
        terms, root = self._terms(writer), self.splits[0]
        scores, number = Scores(root, terms), writer.number
        listed: list[Rich] = []
        for c in root.candidates:
            value = c.conditional if self.model == "cart" else c.score
            listed.append(writer.rich("worksheet.tree.score", test=scores.test(c), score=value))
        symbol = {"id3": terms.gain(), "c45": terms.symbol("ratio"), "cart": terms.after()}
        answers = [
            math_span(Tex(f"{terms.before()} = {number(root.node.part.impurity)}")),
            writer.rich(
                "worksheet.tree.root",
                symbol=symbol[self.model],
                scores=terms.listed(listed),
                test=scores.test(root.tied[0]),
            ),
            writer.rich("worksheet.tree.finished"),
            writer.rich("tree.predicts", label=terms.label(self.prediction.prediction)),
        ]
        *before, last = lettered(answers)
        rules = write_rules(self.steps.rules(self.steps.history.tree), terms.writer).blocks
        return [*before, sketch(self.steps, self.steps.history.tree, terms.writer), *rules, last]

    def working(self, writer: Writer) -> list[Document]:
        writer = self._terms(writer).writer
        last = write_prediction(self.prediction, writer, writer.rich("tree.prediction_title"))
        return [*(self.steps.write(facts, writer) for facts in self.splits), last]
