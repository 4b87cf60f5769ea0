"""Scoring the cuts of numeric features that have few distinct values.

A node then has far fewer cuts than entries. One count gives the sums for each value, its *bin*, and nothing
needs to be kept in order. Arrays are values × features × nodes, and cut v lies just above value v.
"""

from itertools import pairwise

import numpy as np

from ...arrays import Array, Floats, Ints
from ..targets import Classes
from .level import BINNED_BLOCK, Level, blocks
from .numeric import bar


class Bins:
    def __init__(self, level: Level) -> None:
        self.level, self.settings = level, level.settings
        self.codes, self.values = level.columns.coded
        values, features, nodes = *self.values.shape[::-1], len(level.ids)
        self.filled = np.empty((values, features, nodes), bool)
        self.gains, self.left = np.empty((2, values - 1, features, nodes))  # −∞ where no cut is allowed; P
        self.known = np.empty((features, nodes))  # ρ
        for block in blocks(features, len(level.node), BINNED_BLOCK):
            self._score(block)
        self.best: Floats = self.gains.max(axis=0)

    def _score(self, block: slice) -> None:
        level, weighted = self.level, self.settings.target.gain.weighted
        codes = self.codes[block].take(level.entries.row, axis=1)
        in_bins = self._sums(codes)
        sides = _sides(in_bins)
        P, S, whole = sides[0], sides[1:], sides[:, 0, 0] + sides[:, 1, 0]
        gains, after = self.gains[:, block], weighted(S, P)
        np.subtract(weighted(whole[1:], whole[0]) - after[0], after[1], out=gains)
        self.filled[:, block], self.left[:, block], self.known[block] = in_bins[0] > 0, P[0], whole[0]
        allowed = self.filled[:-1, block] & (P[1] > 0)
        if self.settings.convention.least_branch:
            allowed &= np.minimum(*P) >= level.least_share
        if self.settings.min_samples_leaf > 1:
            allowed &= np.minimum(*_sides(self._count(codes, None))[0]) >= self.settings.min_samples_leaf
        bar(gains, allowed)

    def _sums(self, codes: Array) -> Floats:
        """P and then each S, by bin. For classes, S is their weights as they are, even for Gini."""
        level, classes = self.level, self.level.at.value.shape[1]
        weights, unit = (None, level.sizes) if level.is_even else (level.entries.weight, level.weight)
        if not isinstance(self.settings.target, Classes):
            return np.concatenate(
                [self._count(codes, weights) / unit, self._count(codes, level.statistics[0])]
            )
        counts = self._count(codes, weights, level.sample.y[level.entries.row], classes)
        sums: Floats = np.concatenate([counts.sum(axis=0, keepdims=True), counts]) / unit
        return sums

    def _count(self, codes: Array, weights: Floats | None, y: Ints | int = 0, classes: int = 1) -> Array:
        """Classes × values × features × nodes. The gaps fall into one more bin, which is left out."""
        level, bins, features, nodes = self.level, len(self.filled) + 1, len(codes), len(self.level.ids)
        keys = np.multiply(codes, features * nodes, dtype=np.intp)
        keys += y * (bins * features * nodes) + level.node
        keys[1:] += np.arange(nodes, features * nodes, nodes)[:, None]
        weights = None if weights is None else weights[None].repeat(features, axis=0).ravel()
        sums = np.bincount(keys.ravel(), weights, classes * bins * features * nodes)
        return sums.reshape(classes, bins, features, nodes)[:, :-1]

    def _lowest_best(self, gains: Floats, best: Floats) -> Ints:
        cut: Ints = (gains >= best - self.settings.convention.tolerance).argmax(axis=0)
        return cut

    def best_left(self) -> Floats:
        """P at each feature's best cut."""
        left: Floats = np.take_along_axis(self.left, self._lowest_best(self.gains, self.best)[None], 0)[0]
        return left

    def best_neighbours(self, column: Ints, nodes: Ints) -> Floats:
        """For one feature a node, the values on either side of the best cut at these nodes."""
        column = column[nodes]
        below = self._lowest_best(self.gains[:, column, nodes], self.best[column, nodes])
        above = self.filled[:, column, nodes] & (np.arange(len(self.filled))[:, None] > below)
        return self.values[column, [below, above.argmax(axis=0)]]


def _sides(bins: Array) -> Floats:
    """The sums on the left and the right: from sums × values × ... to sums × 2 × cuts × ..."""
    sides = np.empty((len(bins), 2, bins.shape[1] - 1, *bins.shape[2:]))
    left, right = sides[:, 0], sides[:, 1]
    left[...] = bins[:, :-1]
    for before, after in pairwise(left.swapaxes(0, 1)):  # several times faster than cumsum across rows
        after += before
    np.subtract((left[:, -1] + bins[:, -1])[:, None], left, out=right)
    return sides
