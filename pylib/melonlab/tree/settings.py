"""Everything that decides how a tree grows. ID3, C4.5 and CART are three settings of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ..arrays import Ints
from .targets import Target
from .textbook import Textbook

NominalSplits = Literal["multiway", "subsets", "one_vs_rest"]


@dataclass(frozen=True, eq=False)
class GrowthSettings:
    target: Target
    convention: Textbook
    categories: Ints  # how many values each feature has; 0 if it is numeric
    preference: Ints  # the features, in the order that breaks ties
    value_ranks: Ints  # feature after feature, each value's place in the order that breaks ties
    nominal_splits: NominalSplits = "multiway"
    by_ratio: bool = False
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_weight_split: float = 0.0
    min_gain: float = 0.0

    @cached_property
    def numeric(self) -> Ints:
        return np.flatnonzero(self.categories == 0)

    @cached_property
    def nominal(self) -> Ints:
        return np.flatnonzero(self.categories)

    @cached_property
    def column(self) -> Ints:
        """Where each feature is when the numeric ones are listed first."""
        return np.concatenate([self.numeric, self.nominal]).argsort()

    @cached_property
    def first_value(self) -> Ints:
        """Where each feature starts in ``value_ranks``."""
        firsts: Ints = self.categories.cumsum() - self.categories
        return firsts

    @cached_property
    def branch_type(self) -> np.dtype[np.unsignedinteger]:
        return np.min_scalar_type(self.categories.max())

    @property
    def can_pool(self) -> bool:
        """Whether equal values may be summed before scoring. That takes a closed form, and no J48 rules."""
        return self.target.gain.NEVER_NEGATIVE and not self.convention.least_gap

    @cached_property
    def least_weight(self) -> float:
        """That a node needs in order to split."""
        return max(self.min_weight_split, 2 * self.convention.least_branch)
