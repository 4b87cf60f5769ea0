"""The facts of a step of growth. The node is scored again, as in the fit, and each score taken apart."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ....arrays import Floats, Ints
from ....tree import pruning
from ....tree.choice import choose
from ....tree.conditions import Condition, condition
from ....tree.fast.level import Level
from ....tree.fast.nominal import MOST_VALUES_TRIED_IN_FULL
from ....tree.fast.numeric import midpoints
from ....tree.forced import Forced
from ....tree.routing import Entries, branch_taken, entries_at
from ....tree.scores import Scores
from ....tree.structure import NONE, PLAIN_LEAVES, TIE, Tree
from ....tree.targets import TRACE_PLACE
from .facts import Context, Fit, Node, Part, Validation, part_of


@dataclass(frozen=True)
class Branch:
    condition: Condition
    part: Part


@dataclass(frozen=True)
class Alternatives:
    """All the binary splits that one feature offers: cuts of a number, or subsets of values."""

    neighbours: Floats  # 2 × cuts: the values on either side of each. Empty for a nominal feature
    subsets: list[tuple[str, ...]]
    gains: Floats
    conditionals: Floats
    best: int  # the one that is taken
    ties: int  # how many are best

    @cached_property
    def thresholds(self) -> Floats:
        return midpoints(self.neighbours)


@dataclass(frozen=True)
class Candidate:
    """A feature's best split. gain = rho × (known.impurity − conditional) − penalty."""

    feature: int
    name: str
    known: Part  # the rows whose value is known
    rho: float
    branches: list[Branch]  # of the known rows; empty ones are left out
    conditional: float  # the branches' weighted impurity: H(D|A), or the Gini index of the split
    gain: float
    penalty: float  # J48's, on a numeric feature
    intrinsic_value: float | None  # these two only in C4.5
    ratio: float | None
    eligible: bool  # in C4.5, its gain is at least average
    alternatives: Alternatives | None

    @property
    def score(self) -> float:
        return self.gain if self.ratio is None else self.ratio

    @property
    def threshold(self) -> float | None:
        return self.branches[0].condition.threshold


@dataclass(frozen=True)
class GrowthFacts:
    context: Context
    node: Node
    rows: Ints  # numbered from 0
    weights: Floats
    in_parts: bool  # some of them come with only a part of their weight
    targets: Floats  # in regression, the rows' y
    candidates: list[Candidate]  # in the order that breaks ties
    average_gain: float | None
    tied: list[Candidate]  # the best, of which the first wins
    forced: Candidate | None  # the user's own choice
    children: list[Node]  # empty if the node stays a leaf
    validation: Validation | None  # pre-pruning: as a leaf, and once split

    @property
    def chosen(self) -> Candidate | None:
        return self.forced or next(iter(self.tied), None)


def growth_facts(fit: Fit, node: int, tree: Tree | None = None) -> GrowthFacts:
    """How a node was split or left. Given a later tree, only what the node is there."""
    history, sample = fit.history, fit.history.sample
    searching, tree = tree is None, history.unpruned if tree is None else tree
    at = entries_at(tree, sample, node, training=True)
    candidates, tied, average, forced = [], [], None, None
    if searching and tree.stop[node] not in PLAIN_LEAVES:
        scored = Candidates(fit, at)
        candidates, average = scored.all(), scored.average_gain
        tied = [c for c in candidates if c.eligible and scored.choice.tied[c.feature, 0]]
        forced = scored.forced(history.grown.forced[node]) if node in history.grown.forced else None
    return GrowthFacts(
        context=fit.context,
        node=fit.node(tree, node),
        rows=fit.numbers(sample, at.row),
        weights=at.weight,
        in_parts=fit.holds_parts(at),
        targets=np.zeros(0) if fit.context.classes else sample.y[at.row],
        candidates=candidates,
        average_gain=average,
        tied=tied,
        forced=forced,
        children=[fit.node(tree, child, whole_path=False) for child in tree.children_of(node)],
        validation=_trial(fit, node) if searching and node in history.grown.trials else None,
    )


def _trial(fit: Fit, node: int) -> Validation:
    tree, trial = fit.history.unpruned, fit.history.grown.trials[node]
    so_far = tree.cut(np.arange(node, len(tree)))
    assert fit.history.validation is not None
    losses = pruning.validation_losses(so_far, fit.history.settings.target, fit.history.validation)
    found = fit.validation(so_far, node, losses, trial.after - trial.before)
    return replace(found, in_parts=found.in_parts or trial.shared)


class Candidates:
    def __init__(self, fit: Fit, at: Entries) -> None:
        self.context, self.schema = fit.context, fit.schema
        self.sample, self.settings = fit.history.sample, fit.history.settings
        self.scores = Scores(Level.of_one_node(self.settings, self.sample, fit.columns, at))
        self.choice = choose(self.scores)
        self.unit = float(self.settings.target.unit(self.scores.level.at)[0])
        self.places = (
            TRACE_PLACE if self.settings.target.entropy_breaks_ties else 13
        )  # beyond which is no gain

    def all(self) -> list[Candidate]:
        able = self.scores.gain[self.settings.preference, 0] > -np.inf
        return [self.of(feature) for feature in self.settings.preference[able].tolist()]

    @property
    def average_gain(self) -> float | None:
        ratios = self.choice.ratios
        return float(ratios.average_gain[0]) if ratios and ratios.average_gain[0] < np.inf else None

    def forced(self, choice: Forced) -> Candidate:
        candidate = self.of(choice.feature, choice.threshold)
        if choice.threshold is None:
            return candidate
        gain = candidate.rho * (candidate.known.impurity - candidate.conditional)
        return replace(candidate, gain=gain, penalty=0.0, intrinsic_value=None, ratio=None, alternatives=None)

    def of(self, feature: int, threshold: float | None = None) -> Candidate:
        scores, entries, target = self.scores, self.scores.level.entries, self.settings.target
        tests, members = scores.tests(np.array([feature]), scores.level.nodes)
        if threshold is not None:
            tests.threshold[0] = threshold
        branch = branch_taken(tests, members, entries.node, self.sample.X[entries.row, feature])
        entries, branch = entries.take(branch != NONE), branch[branch != NONE]
        known = part_of(self.context, target.summarise(self.sample.y, entries, 1), 0)
        parts = target.summarise(self.sample.y, entries._replace(node=branch), int(tests.branches[0]))
        rho, ratios = known.weight / float(scores.level.weight[0]), self.choice.ratios
        return Candidate(
            feature=feature,
            name=self.schema.names[feature],
            known=known,
            rho=1.0 if len(branch) == len(scores.level.node) else rho,
            branches=[
                Branch(condition(tests, members, self.schema, 0, v), part_of(self.context, parts, v))
                for v in parts.rows.nonzero()[0].tolist()
            ],
            conditional=float(parts.weight @ parts.impurity) / known.weight,
            gain=round(float(scores.gain[feature, 0]), self.places) * self.unit + 0.0,
            penalty=0.0 if scores.penalty is None else float(scores.penalty[feature, 0]),
            intrinsic_value=float(ratios.intrinsic_value[feature, 0]) if ratios else None,
            ratio=float(ratios.ratio[feature, 0]) if ratios else None,
            eligible=bool(ratios.eligible[feature, 0]) if ratios else True,
            alternatives=self._alternatives(feature, known, rho),
        )

    def _alternatives(self, feature: int, known: Part, rho: float) -> Alternatives | None:
        neighbours, subsets, taken = np.zeros((2, 0)), list[tuple[str, ...]](), 0
        if not self.settings.categories[feature]:
            neighbours, gains = self._cuts(feature)
        elif self.settings.nominal_splits != "multiway":
            subsets, gains, taken = self._subsets(feature)
        if not neighbours.size and not subsets:
            return None
        best = (gains >= gains.max() - self.settings.convention.tolerance).nonzero()[0]
        gains = np.round(gains, self.places) * self.unit + 0.0
        conditionals = known.impurity - gains / rho
        conditionals[np.abs(conditionals) < TIE * self.unit] = 0  # a perfect split leaves only rounding
        taken = taken if subsets else int(best[0])
        return Alternatives(neighbours, subsets, gains, conditionals, taken, len(best))

    def _cuts(self, feature: int) -> tuple[Floats, Floats]:
        cuts, column = self.scores.cuts, self.settings.column[feature]
        assert cuts is not None
        places = (cuts.gains[column] > -np.inf).nonzero()[0]
        return cuts.neighbours(np.full(len(places), column), places), cuts.gains[column, places]

    def _subsets(self, feature: int) -> tuple[list[tuple[str, ...]], Floats, int]:
        """In the table's order, with their gains and the place of the one that the search took."""
        groups, categories = self.scores.groups, self.schema.categories[feature]
        assert groups is not None and categories is not None
        own = (self.settings.nominal[groups.slot] == feature).nonzero()[0]
        too_many = len(own) > MOST_VALUES_TRIED_IN_FULL and self.settings.nominal_splits == "subsets"
        if len(own) == 2 or too_many:
            return [], np.zeros(0), 0  # there is only one, or they were not all tried
        names = np.array(categories, dtype=object)[groups.value[own].astype(np.intp)]
        gains, masks = groups.subset_gains(own[None])
        allowed, inside = (gains[0] > -np.inf).nonzero()[0], groups.inside[own]
        if masks is None:
            return [(names[value],) for value in allowed], gains[0, allowed], int(inside[allowed].argmax())
        shorter = [mask if 2 * mask.sum() <= len(own) else ~mask for mask in masks[allowed]]
        taken = (masks[allowed] == (inside ^ inside[-1])).all(axis=1).argmax()  # no mask holds the last value
        return [tuple(names[mask]) for mask in shorter], gains[0, allowed], int(taken)
