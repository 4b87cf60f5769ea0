"""A tree problem: ten rows, three features, and a tree of two or three splits with no close call in it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise, product
from typing import TypedDict

import numpy as np

from ....data.table import Column, Table
from ....pausing import finish
from ....teach.questions import Question
from ....teach.worksheets.problem import Dice, lettered
from ....tree import C45Classifier, CARTClassifier, ID3Classifier, TreeEstimator
from ....tree.structure import Stop
from ....worked.document import Block, Document, Rich
from ....worked.writer import Tex, Writer, math_span, table, text_span
from ..worked import TreeSteps
from ..worked.facts import PredictionFacts
from ..worked.growth_facts import GrowthFacts, growth_facts
from ..worked.prediction import write_prediction, write_rules
from ..worked.scores import Scores
from ..worked.terms import Terms
from .sheet_questions import Ending, root_questions, tree_questions

ROWS = 10
CLEAR = 0.02  # the least difference between two scores that decides anything
THEMES = ("melon", "picnic", "shop")
# Names are placeholders, which the message worksheet.names.<theme> translates in this order.
VALUES = {"A": ("a1", "a2", "a3"), "B": ("b1", "b2"), "C": ("c1", "c2"), "Y": ("y1", "y2")}
NUMERIC, NUMBERS = "N", (2, 4, 6, 8)
NAMES = [*(name for column, values in VALUES.items() for name in (column, *values)), NUMERIC]

Row = tuple[str | int, ...]


class TreeSketch(TypedDict):
    """The inset "worksheet.tree": a node and all that is below it."""

    edge: str
    text: str
    children: list["TreeSketch"]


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
    if not 3 <= labels.count("y1") <= ROWS - 3:
        return None
    if any(len({row[k] for row in rows}) < len(values) for k, values in enumerate(choices)):
        return None
    X, estimator = _table(features, rows), _estimator(model)
    history = finish(estimator.fit_steps(X, np.array(labels)))
    tree = history.tree
    if not 2 <= len(history) <= 3 or (tree.stop[tree.leaves] != Stop.PURE).any():
        return None
    steps, splits = TreeSteps(estimator, history), []
    for node in history.searched.tolist():
        splits.append(growth_facts(steps, node))
        if not _is_clear(splits[-1]):
            return None
    prediction = steps.prediction(tree, estimator.encode(_table(features, [new]))[0])
    # A value that a node has not seen could be sent either way, by how its test is worded.
    path = tree.path_to(prediction.arrivals[0].leaf.id)
    asked = ((facts.rows, facts.tied[0].feature) for facts in splits if facts.node.id in path)
    if any(new[k] not in {rows[row][k] for row in there} for there, k in asked):
        return None
    return TreeProblem(model, dice.pick(THEMES), features, rows, labels, new, steps, splits, prediction)


def _estimator(model: str) -> TreeEstimator:
    if model == "cart":
        return CARTClassifier(nominal_splits="one_vs_rest", value_order="appearance")
    return ID3Classifier() if model == "id3" else C45Classifier()


def _table(features: tuple[str, ...], rows: list[Row]) -> Table:
    columns = (
        Column.numeric(name, map(float, cells)) if name == NUMERIC else Column.nominal(name, map(str, cells))
        for name, cells in zip(features, zip(*rows, strict=True), strict=True)
    )
    return Table(tuple(columns))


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
    theme: str
    features: tuple[str, ...]
    rows: list[Row]
    labels: list[str]
    new: Row  # to be classified
    steps: TreeSteps
    splits: list[GrowthFacts]
    prediction: PredictionFacts

    @property
    def identity(self) -> object:
        return tuple(sorted(zip(self.rows, self.labels, strict=True)))

    def _terms(self, writer: Writer) -> Terms:
        names = dict(zip(NAMES, writer.word(f"worksheet.names.{self.theme}").split("|"), strict=True))
        return Terms(self.steps.context, replace(writer, glossary={writer.lang: names}))

    def statement(self, writer: Writer) -> list[Block]:
        terms = self._terms(writer)
        name = terms.writer.name
        heads = [writer.rich("column.row"), *map(name, self.features), name("Y")]
        rows = (
            [number, *(name(str(cell)) for cell in (*row, label))]
            for number, (row, label) in enumerate(zip(self.rows, self.labels, strict=True), 1)
        )
        new = [text_span(f"{name(f)} = {name(str(x))}") for f, x in zip(self.features, self.new, strict=True)]
        symbols = {"gain": terms.gain(), "after": terms.after()}
        symbols |= {"intrinsic": terms.symbol("intrinsic"), "ratio": terms.symbol("ratio")}
        tasks = [
            writer.rich(f"worksheet.tree.{terms.notation.name}", symbol=terms.before()),
            writer.rich(f"worksheet.tree.scores.{self.model}", **symbols),
            writer.rich("worksheet.tree.finish"),
            writer.rich("worksheet.tree.predict", row=terms.listed(new)),
        ]
        return [
            writer.paragraph("worksheet.tree.intro", rows=ROWS, target=name("Y")),
            table(writer, heads, rows),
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
        estimator, X, y = _estimator(self.model), _table(self.features, self.rows), np.array(self.labels)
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
        yield _ending(steps, steps.prediction(tree, estimator.encode(_table(self.features, [self.new]))[0]))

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
        sketch: Block = {"kind": "inset", "name": "worksheet.tree", "data": self._sketch(0, "", terms.writer)}
        return [*before, sketch, *rules, last]

    def _sketch(self, node: int, edge: str, writer: Writer) -> TreeSketch:
        tree = self.steps.history.tree
        ways = {child: self.steps.node(tree, child).conditions[-1] for child in tree.children_of(node)}
        children = [
            self._sketch(child, way.comparison(writer.name).removeprefix("= "), writer)
            for child, way in ways.items()
        ]
        asked = [way.name for way in ways.values()]
        text = asked[0] if asked else str(self.steps.node(tree, node).part.prediction)
        return {"edge": edge, "text": writer.name(text), "children": children}

    def working(self, writer: Writer) -> list[Document]:
        writer = self._terms(writer).writer
        last = write_prediction(self.prediction, writer, writer.rich("tree.prediction_title"))
        return [*(self.steps.write(facts, writer) for facts in self.splits), last]
