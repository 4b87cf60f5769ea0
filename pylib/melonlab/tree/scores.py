"""Scoring every feature at every open node: the gain of its best split, and the test that makes that split.

Arrays are features × nodes. fast/numeric.py tries the cuts of numbers (fast/bins.py does, if they have few
values), and fast/nominal.py tries sets of values.
"""

from functools import cached_property

import numpy as np

from ..arrays import Array, Floats, Ints
from .fast.bins import Bins
from .fast.level import Level
from .fast.nominal import Groups
from .fast.numeric import Cuts, midpoints
from .gain import xlogx
from .structure import NO_MEMBERS, Tests


class Scores:
    def __init__(self, level: Level) -> None:
        self.level, self.settings = level, level.settings
        self.cuts = Cuts(level) if len(self.settings.numeric) and not level.binned else None
        self._numbers = Bins(level) if level.binned else self.cuts
        self.groups = Groups(level) if len(self.settings.nominal) else None
        self._kinds = [kind for kind in (self._numbers, self.groups) if kind]
        self.gain = self._by_feature([kind.best for kind in self._kinds])  # −∞ where it cannot split
        self.penalty = self.settings.convention.penalty(self)
        if self.penalty is not None:
            self.gain = self.gain - self.penalty

    def _by_feature(self, parts: list[Floats]) -> Floats:
        return parts[0] if len(parts) == 1 else np.concatenate(parts)[self.settings.column]

    @cached_property
    def known(self) -> Floats:
        """ρ, the share of the node's weight whose value is known."""
        return self._by_feature([kind.known for kind in self._kinds])

    @property
    def split_information(self) -> Floats:
        """ρ times the entropy of the branches' sizes."""
        parts = [self.groups.split_information()] if self.groups else []
        if self._numbers:
            known, left = self._numbers.known, self._numbers.best_left()
            parts.insert(0, xlogx(known) - xlogx(left) - xlogx(known - left))
        return self._by_feature(parts)

    def tests(self, feature: Ints, splitting: Ints) -> tuple[Tests, Array]:
        """Tests for all the nodes of this depth, and the members of their subsets.

        The open nodes that are ``splitting`` get the best test on their ``feature``, and the rest are leaves.
        Children are numbered from 0. A subset is known by its node's number in the whole tree.
        """
        settings, level, tests = self.settings, self.level, Tests.of_leaves(len(self.level.at.rows))
        nodes, members = level.ids[splitting], NO_MEMBERS
        tests.feature[nodes], tests.branches[nodes] = feature[splitting], 2
        numeric, column = splitting, feature  # so it is, if all the features are numeric
        if self.groups:
            is_nominal = settings.categories[feature[splitting]] > 0
            numeric, nominal, nodes = splitting[~is_nominal], nodes[is_nominal], nodes[~is_nominal]
            column = np.minimum(settings.column[feature], len(settings.numeric) - 1)
            if settings.nominal_splits == "multiway":
                tests.branches[nominal] = settings.categories[tests.feature[nominal]]
            else:
                tests.subset[nominal] = level.first_id + nominal
                members = self.groups.members(tests)
        if self._numbers:
            midpoint = midpoints(self._numbers.best_neighbours(column, numeric))
            tests.threshold[nodes] = settings.convention.threshold(level.columns, column[numeric], midpoint)
        np.add.accumulate(tests.branches[:-1], out=tests.first_child[1:])
        return tests, members
