"""Choosing a split by hand: the controls in a node's working, and every cut that she can drag it to."""

from functools import cache
from math import isnan
from typing import TypedDict

import numpy as np

from ....arrays import Floats
from ....data.table import Table
from ....errors import Notice
from ....tree.parameters import ChosenSplit
from ....tree.routing import entries_at
from ....tree.structure import PLAIN_LEAVES, Tree
from ....worked.document import Block, Inset, as_answer
from ....worked.writer import Writer
from ..worked import TreeSteps
from ..worked.growth_facts import Candidates, GrowthFacts
from ..worked.scores import Scores
from ..worked.terms import Terms
from .choices import missed


class Place(TypedDict):
    """A node, as a choice names it and as the timeline reaches it."""

    path: list[int]
    node: int
    step: int


class SplitOption(TypedDict):
    feature: str
    threshold: float | None  # hers, or else the best one; None for a nominal feature


class SplitChoice(TypedDict):
    """The inset "tree.choose", where the user picks a node's split herself."""

    place: Place
    features: list[str]
    chosen: SplitOption | None
    missed: Notice | None  # why the tree lacks it


class CutOptions(TypedDict):
    """Every cut of one feature at one node, so that a drag has its numbers without waiting for a fit."""

    place: Place
    feature: str
    lows: Floats  # a threshold from this value
    highs: Floats  # up to this one makes that cut
    thresholds: Floats
    below: Floats  # the weight of the rows on each side
    above: Floats
    gains: Floats
    best: float  # the greatest gain of any feature
    greedy: int | None  # the cut that the algorithm takes, if it is one of these


class Cut(TypedDict):
    node: int
    feature: str
    threshold: float
    text: str
    pruned: bool  # it is hers, and the tree on show has lost it
    options: CutOptions | None  # if it is hers


class Chooser:
    def __init__(self, steps: TreeSteps, choices: list[ChosenSplit], X: Table) -> None:
        self.steps, self.history, self.choices = steps, steps.history, choices
        self.missed = [missed(choice, X, steps.schema, steps.history) for choice in choices]
        self.options = cache(self._options)

    def place(self, node: int) -> Place:
        path, step = self.history.unpruned.branches_to(node), int(self.history.searched.searchsorted(node))
        return {"path": path, "node": node, "step": step}

    def choice_at(self, node: int) -> tuple[ChosenSplit, Notice | None] | None:
        path = self.history.unpruned.branches_to(node)
        here = [pair for pair in zip(self.choices, self.missed, strict=True) if pair[0]["path"] == path]
        return here[-1] if here else None

    def controls(self, facts: GrowthFacts, writer: Writer) -> list[Block]:
        """The curve of the split's feature, with its best cut beside hers, and the chooser."""
        scores = Scores(facts, Terms(facts.context, writer))
        taken = [c for c in facts.candidates if facts.chosen and c.feature == facts.chosen.feature]
        curves = scores.curve(taken[0]) if taken and facts.children else []
        blocks: list[Block] = [*curves, self._inset(facts)]
        return as_answer(blocks) if curves and not facts.validation else blocks

    def _inset(self, facts: GrowthFacts) -> Inset:
        """It shows what she asked for even if that could not be done, so that she can put it right."""
        node, shorten = facts.node.id, facts.context.thresholds.shortened
        best = {c.name: c.threshold and shorten(c.feature, c.threshold) for c in facts.candidates}
        data: SplitChoice = {
            "place": self.place(node),
            "features": list(best),
            "chosen": None,
            "missed": None,
        }
        if found := self.choice_at(node):
            choice, data["missed"] = found
            name = choice["feature"]
            data["chosen"] = {"feature": name, "threshold": choice.get("threshold", best.get(name))}
            if name not in best:
                data["features"].append(name)
        return {"kind": "inset", "name": "tree.choose", "data": data}

    def cut(self, now: Tree, node: int) -> Cut | None:
        """The node's cut of a number in this tree, or hers that pruning has taken from it."""
        hers = node in self.history.grown.forced
        pruned = hers and bool(now.is_leaf[node] and self.history.tree.is_leaf[node])
        tree = self.history.unpruned if pruned else now
        feature, threshold = int(tree.tests.feature[node]), float(tree.tests.threshold[node])
        if tree.is_leaf[node] or isnan(threshold):
            return None
        name = self.steps.schema.names[feature]
        return {
            "node": node,
            "feature": name,
            "threshold": threshold,
            "text": self.steps.context.thresholds.text(feature, threshold),
            "pruned": pruned,
            "options": self.options(node, name) if hers else None,
        }

    def _options(self, node: int, name: str) -> CutOptions | None:
        tree, sample = self.history.unpruned, self.history.sample
        if not 0 <= node < len(tree) or tree.stop[node] in PLAIN_LEAVES:
            return None
        here = entries_at(tree, sample, node, training=True)
        scored = Candidates(self.steps, here)
        candidates = scored.all()
        own = next((candidate for candidate in candidates if candidate.name == name), None)
        if own is None or own.alternatives is None or own.alternatives.subsets:
            return None
        cuts, values = own.alternatives, sample.X[here.row, own.feature]
        order = values.argsort()  # gaps go last, and so count on neither side
        below = here.weight[order].cumsum()[values[order].searchsorted(cuts.neighbours[0], side="right") - 1]
        unit = 1.0 if self.steps.context.classes else float(here.weight.sum())  # squared errors are added up
        takes_it = tree.tests.branches[node] > 0 and scored.choice.feature[0] == own.feature
        return {
            "place": self.place(node),
            "feature": name,
            "lows": cuts.neighbours[0],
            "highs": cuts.neighbours[1],
            "thresholds": cuts.thresholds,
            "below": below,
            "above": np.maximum(own.known.weight - below, 0),
            "gains": unit * cuts.gains,
            "best": unit * max(candidate.gain + candidate.penalty for candidate in candidates),
            "greedy": cuts.best if takes_it else None,
        }
