"""The facts of scikit-learn's splits: each is scored as a candidate is, and set beside the best."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ....arrays import Ints
from ....imported.given import origin_of, with_weights
from ....tree import TreeEstimator
from ....tree.growth import Grown
from ....tree.history import History, Pruning
from ....tree.routing import Entries, entries_at
from ....tree.structure import ANY, PLAIN_LEAVES, TIE, Stop, Tree
from ....worked.document import Document
from ....worked.writer import Writer
from ..worked import Facts, TreeSteps
from ..worked.facts import Fit
from ..worked.growth_facts import Candidate, Candidates, growth_facts
from .facts import FollowedFacts
from .rows import rows_of
from .writing import write_followed


def steps(model: TreeEstimator, X: Any, y: Any, sample_weight: Any = None) -> "FollowedSteps":
    return FollowedSteps(with_weights(model, sample_weight), X, y)


class FollowedSteps(TreeSteps):
    def __init__(
        self,
        model: TreeEstimator,
        X: Any,
        y: Any,
        table_rows: tuple[Ints, Ints] | None = None,
        class_numbers: Ints | None = None,
    ) -> None:
        settings, sample, summary = rows_of(model, X, y)
        history = History(settings, Pruning(), sample, None, Grown(model.tree_, {}, {}))
        super().__init__(model, history, table_rows, class_numbers)
        lacking = "no_weights" if origin_of(model).exact_rows else "rough_rows"
        self.model, self.unscored = model, lacking if summary is None else None

    @cached_property
    def _filled(self) -> tuple[Fit, Fit]:
        """The same rows with each gap below every known value, and above.

        scikit-learn sends all of a feature's gaps left or all right, and so does any cut of these.
        """
        sample = self.history.sample
        beyond = 2 * np.abs(np.nan_to_num(sample.X)).max(axis=0) + 1
        low, high = (
            sample._replace(X=np.where(np.isnan(sample.X), fill, sample.X)) for fill in (-beyond, beyond)
        )
        return Fit(self.model, replace(self.history, sample=low)), Fit(
            self.model, replace(self.history, sample=high)
        )

    def growth(self, node: int, tree: Tree | None = None) -> FollowedFacts:
        grown, limits = self.history.unpruned, origin_of(self.model).record["limits"]
        plain = growth_facts(self, node, grown if tree is None else tree)
        facts = FollowedFacts(**vars(plain), limits=limits, unscored=self.unscored)
        if self.unscored:  # a sum over its rows would not come to the node's impurity
            return replace(facts, targets=np.zeros(0))
        if tree is not None or grown.stop[node] in PLAIN_LEAVES:
            return facts
        at = entries_at(grown, self.history.sample, node)
        gaps = np.isnan(self.history.sample.X[at.row]).sum(axis=0)
        sides = [Candidates(fit, at) for fit in (self._filled if gaps.any() else (self,))]
        return _compared(replace(facts, has_gaps=bool(gaps.any())), Rivals(sides, gaps, at), grown)

    def write(self, facts: Facts, writer: Writer) -> Document:
        assert isinstance(facts, FollowedFacts)
        return write_followed(facts, writer)


@dataclass(frozen=True)
class Rivals:
    """One node's splits, by scikit-learn's rule for missing values."""

    sides: list[Candidates]  # with the gaps on the left and on the right; just one if there are none
    gaps: Ints  # how many each feature has here
    at: Entries

    @property
    def tolerance(self) -> float:
        return TIE * self.sides[0].unit

    def best(self) -> list[Candidate]:
        """Each feature's best split."""
        found: dict[int, Candidate] = {}
        for right, side in reversed(list(enumerate(self.sides))):
            for one in side.all():
                if one.feature not in found or one.gain > found[one.feature].gain + self.tolerance:
                    found[one.feature] = self._unfilled(one, bool(right))
        return [found[feature] for feature in sorted(found)]

    def taken(self, feature: int, threshold: float, gaps_right: bool) -> Candidate:
        side = self.sides[-1 if gaps_right else 0]
        if threshold == ANY:  # the cut just below the gaps
            threshold = float(np.unique(side.sample.X[self.at.row, feature])[-2])
        one = side.of(feature, threshold)
        return self._unfilled(replace(one, gain=one.known.impurity - one.conditional), gaps_right)

    def _unfilled(self, one: Candidate, gaps_right: bool) -> Candidate:
        """Without the cuts that show what the gaps were filled with."""
        if not self.gaps[one.feature]:
            return one
        branches = one.branches
        if gaps_right and branches[-1].part.rows == self.gaps[one.feature]:
            branches = [replace(b, condition=b.condition._replace(threshold=ANY)) for b in branches]
        return replace(one, branches=branches, alternatives=None)


def _compared(facts: FollowedFacts, rivals: Rivals, tree: Tree) -> FollowedFacts:
    node, candidates, tolerance = facts.node.id, rivals.best(), rivals.tolerance
    if tree.is_leaf[node] and not candidates:
        differ = rivals.sides[0].scores.level.rows_differ(np.zeros(1, np.intp))[0]
        barred = Stop.MIN_SAMPLES_LEAF if facts.context.settings.min_samples_leaf > 1 else Stop.AS_GIVEN
        return replace(facts, node=replace(facts.node, stop=barred if differ else Stop.NO_FEATURE))
    if tree.is_leaf[node]:
        return replace(facts, candidates=candidates, tied=_best_of(candidates, tolerance))
    left, right = tree.children_of(node)
    feature, gaps_right = int(tree.tests.feature[node]), bool(tree.share[right])
    taken = rivals.taken(feature, float(tree.tests.threshold[node]), gaps_right)
    facts = replace(facts, gaps_to=(right if gaps_right else left) if rivals.gaps[feature] else None)
    if taken.gain < max(one.gain for one in (taken, *candidates)) - tolerance:
        forced = replace(taken, alternatives=None)
        return replace(facts, candidates=candidates, tied=_best_of(candidates, tolerance), forced=forced)
    if cuts := taken.alternatives:  # of several cuts that tie, scikit-learn may take another than we do
        place = int(cuts.neighbours[0].searchsorted(tree.tests.threshold[node], side="right")) - 1
        facts = replace(facts, tied_cuts=cuts.ties)
        taken = replace(taken, alternatives=replace(cuts, best=place, ties=1))
    others = [one for one in candidates if one.feature != feature]
    listed = sorted([taken, *others], key=lambda one: one.feature)
    return replace(facts, candidates=listed, tied=_best_of([taken, *others], tolerance))


def _best_of(candidates: list[Candidate], tolerance: float) -> list[Candidate]:
    top = max(one.gain for one in candidates)
    return [one for one in candidates if one.gain >= top - tolerance]
