"""Choosing each open node's split. Scores are features × nodes, and −∞ where a feature cannot split.

ID3 and CART take the highest gain. C4.5 takes, among the features whose gain is at least average, the highest

    Gain_ratio(D, a) = Gain(D, a) / IV(a),      IV(a) = −Σᵥ |Dᵛ|/|D| · log₂(|Dᵛ|/|D|).

Of tied features the first in ``rules.preference`` wins.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .criteria import xlogx
from .level import Level
from .nominal import Groups
from .numeric import Cuts
from .rules import Forced
from .structure import NO_MEMBERS, Tests


class Ratios(NamedTuple):
    penalty: Floats  # what J48 has taken off a numeric feature's gain
    intrinsic_value: Floats
    ratio: Floats
    average_gain: Floats  # one a node
    eligible: Bools


class Search:
    def __init__(self, level: Level) -> None:
        self.level, self.rules = level, level.rules
        self.cuts = Cuts(level) if len(self.rules.numeric) else None
        self.groups = Groups(level) if len(self.rules.nominal) else None
        self.gain = self._by_feature([part.best for part in (self.cuts, self.groups) if part])
        self.ratios = self._ratios() if self.rules.by_ratio else None
        self.score = np.where(self.ratios.eligible, self.ratios.ratio, -np.inf) if self.ratios else self.gain
        self.best: Floats = np.maximum.reduce(self.score)
        self.tied: Bools = self.score >= self.best - self.rules.tolerance
        self.winner: Ints = self.rules.preference[self.tied[self.rules.preference].argmax(axis=0)]

    def _by_feature(self, parts: list[Floats]) -> Floats:
        return parts[0] if len(parts) == 1 else np.concatenate(parts)[self.rules.column]

    def _ratios(self) -> Ratios:
        parts = [part for part in (self.cuts, self.groups) if part]
        known = self._by_feature([part.known for part in parts])
        information = self._by_feature([part.split_information() for part in parts])
        penalty, averaged, slack = np.zeros_like(self.gain), self.gain > -np.inf, self.rules.tolerance
        if self.rules.j48:
            penalty = self._charge_for_cuts()
            averaged, slack = (self.gain > -np.inf) & self._few_valued()[:, None], 1e-3
            intrinsic = information - xlogx(known) - xlogx(1 - known)  # the unknown are one more branch
        else:
            intrinsic = information / (known + 1e-300)
        count = averaged.sum(axis=0)
        average = np.where(count, np.where(averaged, self.gain, 0).sum(axis=0) / np.maximum(count, 1), np.inf)
        ratio = np.maximum(self.gain, 0) / np.where(intrinsic > 1e-9, intrinsic, np.inf)
        eligible = self.gain >= average - slack
        if self.rules.j48:
            eligible &= ratio > self.rules.tolerance
        return Ratios(penalty, intrinsic, ratio, average, eligible)

    def _charge_for_cuts(self) -> Floats:
        """J48 makes a numeric feature pay log₂(cuts)/|D| bits for saying which cut it took."""
        penalty, numeric = np.zeros_like(self.gain), self.rules.numeric
        if self.cuts:
            penalty[numeric] = np.log2(np.maximum(self.cuts.counts(), 1)) / self.level.weight
            self.gain = self.gain - penalty
            self.gain[numeric] = np.where(self.gain[numeric] > 1e-6, self.gain[numeric], -np.inf)
        return penalty

    def _few_valued(self) -> Bools:
        """J48 leaves features with very many values out of the average, unless all are like that."""
        few: Bools = self.rules.categories < 0.3 * self.level.columns.cells.shape[1] - 1e-6
        return few if few.any() else ~few

    def can_follow(self, node: int, forced: Forced) -> bool:
        if self.gain[forced.feature, node] == -np.inf:
            return False
        if forced.threshold is None:
            return True
        column, start = self.rules.column[[forced.feature]], self.level.starts[node]
        values = self.level.value_at(column, np.arange(start, start + self.level.sizes[node]))
        return bool((values <= forced.threshold).any() and (values > forced.threshold).any())

    def tests(self, feature: Ints, splitting: Ints, first_id: int = 0) -> tuple[Tests, Array]:
        """Tests for all the nodes of this depth, and the members of their subsets.

        The open nodes that are ``splitting`` get the best test on their ``feature``, and the rest are leaves.
        Children are numbered from 0. A subset is known by its node's number, counted from ``first_id``.
        """
        rules, level, tests = self.rules, self.level, Tests.of_leaves(len(self.level.at.rows))
        numeric, members = splitting, NO_MEMBERS
        tests.feature[level.ids[splitting]], tests.branches[level.ids[splitting]] = feature[splitting], 2
        if self.groups:
            is_nominal = rules.categories[feature[splitting]] > 0
            numeric, nominal = splitting[~is_nominal], level.ids[splitting[is_nominal]]
            if rules.nominal_splits == "multiway":
                tests.branches[nominal] = rules.categories[tests.feature[nominal]]
            else:
                tests.subset[nominal] = first_id + nominal
                members = self.groups.members(tests)
        if self.cuts:
            column = np.minimum(rules.column[feature], len(rules.numeric) - 1)
            place, column = self.cuts.places(column)[numeric], column[numeric]
            found = self.cuts.thresholds(column, place)
            tests.threshold[level.ids[numeric]] = (
                level.columns.seen_at_or_below(column, found) if rules.j48 else found
            )
        np.add.accumulate(tests.branches[:-1], out=tests.first_child[1:])
        return tests, members
