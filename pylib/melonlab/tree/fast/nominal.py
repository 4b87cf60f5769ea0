"""Scoring every nominal feature at every node of a level.

A *slot* is one feature at one node, and a *group* is the entries of a slot that share a value. Only groups
that exist are listed, so a feature with thousands of values costs no more than its rows.
"""

from functools import cache

import numpy as np

from ...arrays import Array, Bools, Floats, Ints
from ..gain import xlogx
from ..structure import TIE, Tests, member_keys
from .level import Level

MOST_VALUES_TRIED_IN_FULL = 8


class Groups:
    def __init__(self, level: Level) -> None:
        self.level, self.settings, self.gain = level, level.settings, level.settings.target.gain
        self.shape = (len(self.settings.nominal), len(level.ids))
        columns = slice(len(self.settings.numeric), None)
        order, values = level.order[columns].ravel(), level.values(columns)
        values[values != values] = -1
        begins = np.empty(values.shape, bool)
        begins[:, 1:] = values[:, 1:] != values[:, :-1]
        begins[:, level.starts] = True
        starts = begins.ravel().nonzero()[0]
        known = values.ravel()[starts] >= 0
        column, place = np.divmod(starts[known], values.shape[1])

        self.slot: Ints = column * len(level.ids) + level.node[place]
        self.value: Floats = values[column, place]
        self.rows: Ints = np.diff(starts, append=len(order))[known]
        self.P: Floats = np.add.reduceat(level.share.take(order), starts)[known]
        self.S: Floats = np.array([np.add.reduceat(s.take(order), starts)[known] for s in level.statistics])
        if not self.gain.CENTRED:
            # Rounded so that sums of them are exact, and a class that a side lacks has a share of 0.
            self.S = np.rint(self.S * 2.0**52) / 2.0**52
        self.known = self._by_slot(self.P)  # ρ
        self.inside = np.zeros(len(self.slot), bool)  # the group is in its slot's best subset
        self.best = self._multiway() if self.settings.nominal_splits == "multiway" else self._binary()

    def _by_slot(self, values: Array) -> Floats:
        sums = np.bincount(self.slot, values, self.shape[0] * self.shape[1])
        return sums.astype(float, copy=False).reshape(self.shape)

    def split_information(self) -> Floats:
        """−Σ P log₂(P/ρ) over the branches."""
        return xlogx(self.known) - self._by_slot(xlogx(self.P))

    def members(self, tests: Tests) -> Array:
        """Of the best subsets, at the nodes of this depth that test a nominal feature."""
        column, place = np.divmod(self.slot, self.shape[1])
        node = self.level.ids[place]
        chosen = self.inside & (self.settings.nominal[column] == tests.feature[node])
        return np.sort(member_keys(tests.subset[node[chosen]], self.value[chosen]))

    def _multiway(self) -> Floats:
        before = self.gain.weighted(np.array([self._by_slot(S) for S in self.S]), self.known)
        gain = before - self._by_slot(self.gain.weighted(self.S, self.P))
        allowed = self._by_slot(self.rows < self.settings.min_samples_leaf) == 0
        convention = self.settings.convention
        weight = self.P * self.level.weight[self.slot % self.shape[1]]
        allowed &= self._by_slot(weight >= convention.least_branch - convention.tolerance) >= 2
        return np.where(allowed, gain, -np.inf)

    def _binary(self) -> Floats:
        """Slots with equally many values make one dense array, slots × values."""
        sizes = np.bincount(self.slot, minlength=self.shape[0] * self.shape[1])
        firsts, best = sizes.cumsum() - sizes, np.full(len(sizes), -np.inf)
        for size in np.bincount(sizes)[2:].nonzero()[0] + 2:
            slots = (sizes == size).nonzero()[0]
            groups = self._in_order_of_ties(firsts[slots, None] + np.arange(size))
            best[slots], inside = self._best_subsets(groups)
            if self.settings.nominal_splits == "subsets":
                inside ^= self._is_larger_side(inside, groups, slots)[:, None]
            self.inside[groups] = inside
        return best.reshape(self.shape)

    def _in_order_of_ties(self, groups: Ints) -> Ints:
        """Each slot's groups, in the order that decides between equally good subsets."""
        settings = self.settings
        feature = settings.nominal[self.slot[groups] // self.shape[1]]
        ranks = settings.value_ranks[settings.first_value[feature] + self.value[groups].astype(np.intp)]
        return np.take_along_axis(groups, ranks.argsort(axis=1), axis=1)

    def _is_larger_side(self, inside: Bools, groups: Ints, slots: Ints) -> Bools:
        """The subset that a test names is the side with fewer values.

        But if some values have no rows at the node, it is the lighter side, so that they join the heavier.
        """
        complete = self.settings.categories[self.settings.nominal[slots // self.shape[1]]] == groups.shape[1]
        size = np.where(complete[:, None], 1, self.P[groups])
        larger: Bools = (size * inside).sum(axis=1) > size.sum(axis=1) / 2 + TIE
        return larger

    def _best_subsets(self, groups: Ints) -> tuple[Floats, Bools]:
        size = groups.shape[1]
        if self.settings.nominal_splits == "subsets" and size > MOST_VALUES_TRIED_IN_FULL:
            return self._best_prefixes(groups)
        gains, subsets = self.subset_gains(groups)
        best, choice = _first_best(gains)
        return best, np.arange(size) == choice[:, None] if subsets is None else subsets[choice]

    def subset_gains(self, groups: Ints) -> tuple[Floats, Bools | None]:
        """Slots × subsets, and which values each subset holds (None: one each, in order)."""
        parts = self._parts(groups)
        if self.settings.nominal_splits == "one_vs_rest":
            return self._gains(parts.copy(), parts, groups), None
        subsets = _all_subsets(groups.shape[1])
        return self._gains(parts @ subsets.T, parts, groups), subsets

    def _best_prefixes(self, groups: Ints) -> tuple[Floats, Bools]:
        """Sort the values by a statistic's mean, and try only the cuts of that list.

        For two classes or a number the best subset is among them (Breiman et al., 1984). For more classes it
        is a heuristic, tried with each statistic.
        """
        parts, size = self._parts(groups), groups.shape[1]
        best, inside = np.full(len(groups), -np.inf), np.zeros(groups.shape, bool)
        for S in parts[2:]:
            ranking = np.round(S / parts[1], 9).argsort(axis=1, kind="stable")
            prefixes = np.take_along_axis(parts, ranking[None], axis=2).cumsum(axis=2)
            gain, last = _first_best(self._gains(prefixes[..., : size - 1], parts, groups))
            better = gain > best + TIE
            best[better], inside[better] = gain[better], (ranking.argsort(axis=1) <= last[:, None])[better]
        return best, inside

    def _parts(self, groups: Ints) -> Floats:
        """Rows, P and each S: (2 + statistics) × slots × values."""
        return np.concatenate([self.rows[groups][None], self.P[groups][None], self.S[:, groups]])

    def _gains(self, left: Floats, parts: Floats, groups: Ints) -> Floats:
        whole = parts.sum(axis=2, keepdims=True)
        gains = self.gain.in_two(left[1], whole[1])(zip(left[2:], whole[2:], strict=True), None)
        enough = np.minimum(left[0], whole[0] - left[0]) >= self.settings.min_samples_leaf
        if self.settings.convention.least_branch:
            least = self.level.least_share[self.slot[groups[:, :1]] % self.shape[1]]
            enough &= np.minimum(left[1], whole[1] - left[1]) >= least
        return np.where(enough, gains, -np.inf)


def _first_best(gains: Floats) -> tuple[Floats, Ints]:
    best = gains.max(axis=1)
    return best, (gains >= best[:, None] - TIE).argmax(axis=1)


@cache
def _all_subsets(size: int) -> Bools:
    """Every way to part that many values in two, once each: the last value is never inside."""
    return (np.arange(1, 2 ** (size - 1))[:, None] >> np.arange(size) & 1).astype(bool)
