"""Growing a tree from the root, a whole level at a time, with no recursion.

The books grow one node after another, but no node's split depends on its siblings', so the tree is the same.
"""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from ..errors import MelonError
from .level import Columns, Level
from .routing import Descent, Entries, Sample, descend
from .rules import Forced, Rules
from .search import Search
from .structure import NONE, TIE, Stop, Summary, Tests, Tree

MOST_CELLS = 20_000_000  # of nodes × classes, and of entries × features beyond the table's own


class Trial(NamedTuple):
    """Pre-pruning's figures for one node: the loss on its validation rows, as a leaf and once split."""

    before: float
    after: float


class Grown(NamedTuple):
    tree: Tree
    trials: dict[int, Trial]
    forced: dict[int, Forced]  # the user's splits that could be made, by node


class _Split(NamedTuple):
    """One level's tests and what they lead to. Nodes and children are each numbered from 0."""

    tests: Tests
    members: Array
    moving: Ints
    descent: Descent
    below: Summary


def grow(
    rules: Rules, sample: Sample, validation: Sample | None = None, forced: Sequence[Forced] = ()
) -> Generator[float, None, Grown]:
    """With ``validation``, a node splits only if that lowers the loss on those rows."""
    return _Growth(rules, sample, validation, forced).run()


class _Growth:
    def __init__(
        self, rules: Rules, sample: Sample, validation: Sample | None, forced: Sequence[Forced]
    ) -> None:
        self.rules, self.sample, self.validation = rules, sample, validation
        self.held_out = Entries.at_root(validation.weight) if validation else None
        self.on_the_way = [(0, choice) for choice in forced]  # with the node that each has got to
        self.first_id = self.depth = 0
        self.trials: dict[int, Trial] = {}
        self.forced: dict[int, Forced] = {}

    def run(self) -> Generator[float, None, Grown]:
        rules, sample = self.rules, self.sample
        level = Level.of_one_node(
            rules, sample.y, Columns.sort(sample.X, rules), Entries.at_root(sample.weight)
        )
        at = rules.criterion.summarise(sample.y, level.entries, 1)
        stop, parts = self._early_stops(at), []
        while not stop.all():
            split = self._split_level(level, at, stop)
            first_id = self.first_id + len(stop)
            tests = split.tests._replace(first_child=split.tests.first_child + first_id)
            parts.append(Tree(tests, split.members, at, stop))
            self.first_id, self.depth, at = first_id, self.depth + 1, split.below
            stop = self._early_stops(at)
            if not stop.all():
                level = level.next(sample.y, split.moving, split.descent, stop == Stop.SPLIT, at)
                yield 1 - float(level.weight.sum() / parts[0].summary.weight[0])
        parts.append(Tree(_no_tests(len(stop)), np.zeros(0, np.int64), at, stop))
        return Grown(_join(parts), self.trials, self.forced)

    def _early_stops(self, at: Summary) -> Ints:
        """The reasons that need no search. Where several hold, the last one set here is given."""
        rules = self.rules
        stop = np.full(len(at.rows), int(Stop.MAX_DEPTH if self.depth == rules.max_depth else Stop.SPLIT))
        if least := rules.least_weight:
            stop[at.weight < least - rules.tolerance] = Stop.MIN_WEIGHT
        stop[at.rows < rules.min_samples_split] = Stop.MIN_SAMPLES_SPLIT.value
        stop[rules.criterion.settled(at)] = rules.criterion.SETTLED.value
        stop[at.weight == 0] = Stop.EMPTY.value
        return stop

    def _split_level(self, level: Level, at: Summary, stop: Ints) -> _Split:
        """Split what should be split, and write into ``stop`` why the other open nodes are leaves."""
        search = Search(level)
        why = self._late_stops(search)
        chosen = self._forced_here(search)
        feature = np.where(why, NONE, search.winner)
        for node, choice in chosen.items():
            feature[node], why[node] = choice.feature, Stop.SPLIT
        split = self._apply(search, feature, chosen, at)
        if self.held_out is not None:
            rejected = ~self._validate(split, at)[level.ids] & (feature != NONE)
            rejected[list(chosen)] = False
            feature[rejected], why[rejected] = NONE, Stop.VALIDATION
            split = self._apply(search, feature, chosen, at)
            self.held_out = self._validation_descent(split, at).entries
        stop[level.ids] = why
        self.on_the_way = [
            (int(split.tests.first_child[node]) + choice.path[self.depth], choice)
            for node, choice in self.on_the_way
            if len(choice.path) > self.depth and choice.path[self.depth] < split.tests.branches[node]
        ]
        return split

    def _late_stops(self, search: Search) -> Ints:
        rules, level = self.rules, search.level
        why = np.zeros(len(level.ids), np.intp)
        if rules.min_gain:
            why[search.best < rules.min_gain / level.unit - TIE] = Stop.MIN_GAIN
        stuck = search.best == -np.inf
        if stuck.any():
            why[stuck] = Stop.NO_FEATURE
            if rules.j48 or rules.min_samples_leaf > 1:
                why[stuck & self._rows_differ(level)] = Stop.NO_GAIN if rules.j48 else Stop.MIN_SAMPLES_LEAF
        return why

    def _rows_differ(self, level: Level) -> Bools:
        X = self.sample.X[level.entries.row]
        return np.asarray((np.fmin.reduceat(X, level.starts) < np.fmax.reduceat(X, level.starts)).any(axis=1))

    def _forced_here(self, search: Search) -> dict[int, Forced]:
        chosen = {}
        for node, choice in self.on_the_way:
            for place in np.flatnonzero(search.level.ids == node).tolist():
                if len(choice.path) == self.depth and search.can_follow(place, choice):
                    chosen[place] = self.forced[self.first_id + node] = choice
        return chosen

    def _apply(self, search: Search, feature: Ints, chosen: dict[int, Forced], at: Summary) -> _Split:
        level, tests = search.level, _no_tests(len(at.rows))
        found, members = search.tests(feature, self.first_id)
        for node, choice in chosen.items():
            if choice.threshold is not None:
                found.threshold[node] = choice.threshold
        for everywhere, at_open_nodes in zip(tests[:4], found, strict=False):
            everywhere[level.ids] = at_open_nodes
        tests = tests._replace(first_child=tests.branches.cumsum() - tests.branches)
        children = self._room_for(tests, at)
        moving = (feature != NONE)[level.node].nonzero()[0]
        descent = descend(tests, members, self.sample.X, level.entries.take(moving), None)
        if (len(descent.branch) - len(self.sample.y)) * len(level.order) > MOST_CELLS:
            raise MelonError("tree_too_many_gaps", setting="max_depth", depth=self.depth)
        below = self.rules.criterion.summarise(self.sample.y, descent.entries, children)
        if not below.weight.all():
            empty = below.weight == 0
            below.value[empty] = at.value.repeat(tests.branches, axis=0)[empty]
        return _Split(tests, members, moving, descent, below)

    def _room_for(self, tests: Tests, at: Summary) -> int:
        children = int(tests.branches.sum(dtype=np.int64))
        if (self.first_id + children) * (at.value.shape[1] + 8) > MOST_CELLS:
            raise MelonError("tree_too_large", setting="max_depth", depth=self.depth)
        return children

    def _validate(self, split: _Split, at: Summary) -> Bools:
        """Pre-pruning: the nodes whose split strictly lowers the validation loss."""
        assert self.held_out is not None
        before = self._losses(self.held_out, at)
        by_child = self._losses(self._validation_descent(split, at).entries, split.below)
        after = np.bincount(np.arange(len(before)).repeat(split.tests.branches), by_child, len(before))
        for node in split.tests.branches.nonzero()[0].tolist():
            self.trials[self.first_id + node] = Trial(float(before[node]), float(after[node]))
        return after < before * (1 - TIE)

    def _losses(self, entries: Entries, at: Summary) -> Floats:
        assert self.validation is not None
        return self.rules.criterion.node_losses(at.value, entries, self.validation.y)

    def _validation_descent(self, split: _Split, at: Summary) -> Descent:
        assert self.validation is not None and self.held_out is not None
        moving = self.held_out.take(split.tests.branches[self.held_out.node] > 0)
        share = split.below.weight / at.weight.repeat(split.tests.branches)
        return descend(split.tests, split.members, self.validation.X, moving, share)


def _no_tests(nodes: int) -> Tests:
    none, zeros = np.full(nodes, NONE), np.zeros(nodes, np.intp)
    return Tests(none, np.full(nodes, np.nan), none.copy(), zeros, zeros.copy())


def _join(levels: list[Tree]) -> Tree:
    return Tree(
        Tests(*map(np.concatenate, zip(*(level.tests for level in levels), strict=True))),
        np.concatenate([level.members for level in levels]),
        Summary(*map(np.concatenate, zip(*(level.summary for level in levels), strict=True))),
        np.concatenate([level.stop for level in levels]),
    )
