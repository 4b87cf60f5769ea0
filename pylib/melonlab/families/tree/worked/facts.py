"""The numbers of a tree's steps, with no words in them, worked out from the fit's history when asked for.

Counts are sums of weights. Here is what all steps share; growth_facts.py and pruning_facts.py have the rest.
"""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np

from ....arrays import Floats, Ints, largest_first
from ....tree import TreeEstimator
from ....tree.conditions import Condition, condition_into
from ....tree.fast.level import Columns
from ....tree.history import History, Pruning
from ....tree.routing import Entries, Sample, arrivals, entries_at, has_parts
from ....tree.settings import GrowthSettings
from ....tree.structure import Stop, Summary, Tree, majority
from .thresholds import Thresholds

MOST_LISTED = 24
MOST_RULES = 100


@dataclass(frozen=True)
class Context:
    settings: GrowthSettings = field(repr=False)
    pruning: Pruning
    features: tuple[str, ...]
    classes: list[str]  # empty in regression
    class_numbers: list[int]  # each class's number in tags
    total_weight: float
    thresholds: Thresholds = field(repr=False)


@dataclass(frozen=True)
class Part:
    """Some rows: a node's, or a branch's."""

    rows: int
    weight: float
    counts: list[float]  # by class; empty in regression
    impurity: float  # by the tree's criterion; in regression, the variance
    prediction: str | float  # as a leaf

    @property
    def squared_error(self) -> float:
        return self.weight * self.impurity


@dataclass(frozen=True)
class Node:
    id: int  # shown counting from 1
    conditions: list[Condition]  # on the way to it; in a list of children or leaves, only the last
    part: Part
    stop: Stop


@dataclass(frozen=True)
class Validation:
    """Weighted errors (squared, in regression) on all the validation rows, without and with a change."""

    total: float
    before: float
    after: float
    rows: Ints  # those that reach the node, numbered from 0
    in_parts: bool  # some are shared among leaves, and each part is judged by its own leaf


@dataclass(frozen=True)
class RuleFacts:
    """A tree as one rule a leaf."""

    context: Context
    leaves: list[Node]  # left to right, the first so many
    leaf_count: int


@dataclass(frozen=True)
class Arrival:
    leaf: Node
    weight: float
    value: list[float]  # class shares, or the mean


@dataclass(frozen=True)
class PredictionFacts:
    context: Context
    cells: dict[int, str | float | None]  # the row's values of the features asked about; None if unknown
    arrivals: list[Arrival]  # heaviest first, the first so many
    leaf_count: int
    value: list[float]
    prediction: str | float
    shares_out: bool  # a row that lacks a value goes down every branch, and not one


def part_of(context: Context, summary: Summary, node: int) -> Part:
    value, weight, classes = summary.value[node], float(summary.weight[node]), context.classes
    return Part(
        int(summary.rows[node]),
        weight,
        [float(f"{count:.13g}") for count in value * weight] if classes else [],
        float(summary.impurity[node]),
        classes[majority(value)] if classes else float(value[0]),
    )


class Fit:
    def __init__(
        self,
        model: TreeEstimator,
        history: History,
        table_rows: tuple[Ints, Ints] | None = None,
        class_numbers: Ints | None = None,
        test_rows: Floats | None = None,
    ) -> None:
        """``table_rows`` says where X and X_val lie in the table that the reader sees, with ``test_rows``."""
        self.history, self.schema, self.table_rows = history, model.schema_, table_rows
        classes, weight = model.class_names or [], float(history.sample.weight.sum())
        numbers = list(range(len(classes))) if class_numbers is None else class_numbers.tolist()
        seen = [history.sample.X, history.validation.X if history.validation else None, test_rows]
        thresholds = Thresholds(np.concatenate([X for X in seen if X is not None]))
        names = self.schema.names
        self.context = Context(history.settings, history.pruning, names, classes, numbers, weight, thresholds)

    def node(self, tree: Tree, node: int, whole_path: bool = True) -> Node:
        steps = tree.path_to(node)[1:] if whole_path else [node]
        conditions = [condition_into(tree, self.schema, step) for step in steps]
        return Node(node, conditions, part_of(self.context, tree.summary, node), Stop(tree.stop[node]))

    def numbers(self, sample: Sample, rows: Ints) -> Ints:
        numbers = sample.number[rows]
        return self.table_rows[sample is self.history.validation][numbers] if self.table_rows else numbers

    @cached_property
    def columns(self) -> Columns:
        return Columns.sort(self.history.sample.X, self.history.settings)

    def validation(self, tree: Tree, node: int, losses: Floats, change: float) -> Validation:
        held = self.history.validation
        assert held is not None
        before, rows = float(losses[tree.leaves].sum()), self.numbers(held, entries_at(tree, held, node).row)
        return Validation(float(held.weight.sum()), before, before + change, rows, has_parts(tree, held.X))

    def holds_parts(self, at: Entries) -> bool:
        return bool((at.weight < self.history.sample.weight[at.row]).any())

    def rules(self, tree: Tree, skipped: int = 0) -> RuleFacts:
        in_order = (node for node, _ in tree.depth_first() if tree.is_leaf[node])
        leaves = islice(in_order, skipped, skipped + MOST_RULES)
        return RuleFacts(self.context, [self.node(tree, leaf) for leaf in leaves], len(tree.leaves))

    def prediction(self, tree: Tree, x: Floats) -> PredictionFacts:
        """For one encoded row."""
        _, leaves, weights = Entries.join(list(arrivals(tree, x[None])))
        value, classes = weights @ tree.summary.value[leaves], self.context.classes
        heaviest = largest_first(weights)[:MOST_LISTED]
        reached = [
            Arrival(self.node(tree, leaf), weight, tree.summary.value[leaf].tolist())
            for leaf, weight in zip(leaves[heaviest].tolist(), weights[heaviest].tolist(), strict=True)
        ]
        asked = dict.fromkeys(c.feature for arrival in reached for c in arrival.leaf.conditions)
        cells = {feature: self._cell(feature, float(x[feature])) for feature in asked}
        prediction = classes[majority(value)] if classes else float(value[0])
        shares_out = tree.takes_gaps is None
        return PredictionFacts(
            self.context, cells, reached, len(leaves), value.tolist(), prediction, shares_out
        )

    def _cell(self, feature: int, x: float) -> str | float | None:
        categories = self.schema.categories[feature]
        if categories:
            return categories[int(x)] if x >= 0 else None
        return x if x == x else None
