"""The details on which programs differ, as the textbooks have them. j48.py overrides them with Weka's."""

from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..pausing import Work
from . import pruning
from .criteria import TINY
from .pruning import Decisions, Stage
from .routing import Sample
from .structure import TIE, Stop, Tree
from .targets import Target

if TYPE_CHECKING:
    from .fast.level import Columns, Level
    from .scores import Scores


class Textbook:
    tolerance = TIE  # scores this close are equal
    least_gap = 0.0  # no cut falls between values this close
    least_branch = 0.0  # the weight that two branches must reach
    least_minority = 0.0  # the weight outside the commonest class that a node needs in order to split
    sliver = 0.0  # in training, a smaller part of a row is not divided again
    barred = Stop.MIN_SAMPLES_LEAF  # why a node is a leaf if its rows differ but no split is allowed
    unknown_is_a_branch = moves_thresholds = False  # for worked steps to say so

    def least_share(self, level: "Level", known: Floats, rows: Ints) -> Floats:
        """Of a node's weight, that a cut must leave on each side, given ρ and the number of known rows."""
        return level.least_share

    def doubtful(self, scores: "Scores", feature: Ints) -> Bools:
        """The open nodes whose best split, on ``feature``, is not to be trusted. The books trust all."""
        return np.zeros(len(feature), bool)

    def penalty(self, scores: "Scores") -> Floats | None:
        """Nothing is taken off a gain."""
        return None

    def threshold(self, columns: "Columns", column: Ints, midpoint: Floats) -> Floats:
        return midpoint

    def intrinsic_value(self, scores: "Scores") -> Floats:
        """The entropy of the branches' sizes, among the known rows."""
        return scores.split_information / (scores.known + TINY)

    def in_average(self, scores: "Scores") -> Bools:
        return scores.gain > -np.inf

    def eligible(self, gain: Floats, average: Floats, ratio: Floats) -> Bools:
        return gain >= average - self.tolerance

    def tidy(self, tree: Tree) -> Decisions | None:
        """Nothing is cut before pruning starts."""
        return None

    def prune_by_confidence(
        self, tree: Tree, target: Target, sample: Sample, confidence: float
    ) -> Work[list[Stage]]:
        yield 0.0
        return [Stage.of(tree, pruning.by_confidence(tree, confidence))]

    def replay(self, tree: Tree, target: Target, sample: Sample, decisions: Decisions) -> Tree:
        """The tree that these decisions leave."""
        return tree.cut(decisions.cut)
