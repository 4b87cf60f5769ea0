"""The answers, and their working. Each is read from the root of a tree that the library fits to the case."""

from typing import Any

import numpy as np

from .....arrays import Array, Floats
from .....data.table import Column, Table
from .....pausing import finish
from .....teach.exercises.differences import Difference
from .....tree import C45Classifier, ID3Classifier, criteria
from .....tree.conditions import condition_into
from .....tree.estimators import TreeClassifier
from .....tree.structure import majority
from .....worked.document import Block
from .....worked.writer import Writer
from ...worked.facts import Fit
from ...worked.growth_facts import Candidate, GrowthFacts, growth_facts
from ...worked.scores import Scores
from ...worked.terms import Terms

Row = dict[str, Any]
BY_THE_BOOK: dict[str, Any] = {"growth": "textbook", "pruning": "none"}


def shares(labels: Array) -> Floats:
    return np.unique(labels, return_counts=True)[1] / len(labels)


def entropy(labels: Array) -> float:
    return float(criteria.entropy(shares(labels)))


def gini(labels: Array) -> float:
    return float(criteria.gini(shares(labels)))


def gain(values: Array, labels: Array) -> float:
    split = root([nominal("a", values)], labels).chosen
    return split.gain if split else 0.0


def gain_ratio(values: Array, labels: Array) -> float:
    split = root([nominal("a", values)], labels, C45Classifier).chosen
    return split.score if split else 0.0


def best_threshold(values: Array, labels: Array) -> float:
    return best_cut(values, labels).threshold or 0.0


def id3(rows: list[Row], labels: Array, features: list[str]) -> Any:
    model = ID3Classifier(**BY_THE_BOOK).fit(Table(tuple(columns(rows, features))), labels)
    tree = model.tree_

    def below(node: int) -> Any:
        if tree.is_leaf[node]:
            return model.class_order_.tolist()[majority(tree.summary.value[node])]
        feature = features[tree.tests.feature[node]]
        value_of = {str(row[feature]): row[feature] for row in rows}
        led = {child: condition_into(tree, model.schema_, child) for child in tree.children_of(node)}
        return {feature: {value_of[into.values[0]]: below(child) for child, into in led.items()}}

    return below(0)


def nominal(name: str, values: Any) -> Column:
    return Column.nominal(name, map(str, values))


def columns(rows: list[Row], features: list[str]) -> list[Column]:
    return [nominal(feature, [row[feature] for row in rows]) for feature in features]


def root(
    features: list[Column], labels: Array, kind: type[TreeClassifier] = ID3Classifier, **settings: Any
) -> GrowthFacts:
    model = kind(max_depth=1, **BY_THE_BOOK, **settings)
    table = Table(tuple(features or [nominal("a", [0] * len(labels))]))  # a fit needs some column
    return growth_facts(Fit(model, finish(model.fit_steps(table, labels))), 0)


def best_cut(values: Array, labels: Array) -> Candidate:
    return root([Column("a", values)], labels).candidates[0]


def impurity_working(criterion: str, writer: Writer, _: Difference, labels: Array) -> list[Block]:
    return opening(root([], labels, criterion=criterion), writer)


def split_working(
    kind: type[TreeClassifier], writer: Writer, _: Difference, values: Array, labels: Array
) -> list[Block]:
    return _of_one_feature(root([nominal("a", values)], labels, kind), writer)


def threshold_working(writer: Writer, _: Difference, values: Array, labels: Array) -> list[Block]:
    return _of_one_feature(root([Column("a", values)], labels), writer)


def opening(facts: GrowthFacts, writer: Writer) -> list[Block]:
    terms, part = Terms(facts.context, writer), facts.node.part
    return [writer.paragraph("exercise.holds", mix=terms.mix(part)), terms.impurity(part, defined=True)]


def _of_one_feature(facts: GrowthFacts, writer: Writer) -> list[Block]:
    if not facts.chosen:
        return [*opening(facts, writer), writer.paragraph("exercise.nothing_to_gain")]
    return [*opening(facts, writer), *Scores(facts, Terms(facts.context, writer)).sum(facts.chosen)]
