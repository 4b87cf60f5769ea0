"""All that Weka's J48 adds to the textbooks' C4.5. Weka counts numbers within 1e-6 as equal."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from ..data.targets import class_label
from ..pausing import Work
from .fast.level import Columns, Level
from .gain import xlogx
from .pruning import Action, Decisions, Stage, estimates, training_errors, visited_from_the_top
from .routing import Entries, Sample, arrivals, visits
from .scores import Scores
from .structure import Stop, Tree
from .targets import Target
from .textbook import Textbook

SMALL = 1e-6
SLACK = 0.1 + SMALL  # the smaller tree wins if its estimated errors are within this


def class_order(y: Array, declared: Sequence[str] | None) -> list[str]:
    """Tied classes go as they were declared, or else as they first appear."""
    labels, first = np.unique(y, return_index=True)
    return list(dict.fromkeys([*(declared or ()), *map(class_label, labels[first.argsort()].tolist())]))


class J48(Textbook):
    tolerance, least_gap = SMALL, 1e-5
    barred = Stop.NO_GAIN
    unknown_is_a_branch = moves_thresholds = True

    def __init__(self, least_branch: float, classes: int) -> None:
        """``least_branch`` is Weka's -M. Every declared class counts, even one that no row has."""
        self.least_branch, self.classes = least_branch, classes

    def least_share(self, level: Level, known: Floats, rows: Ints) -> Floats:
        """Each side needs a tenth of the known weight per class, but at least M and at most 25."""
        M = self.least_branch
        tenth = 0.1 * known * level.weight / self.classes
        least = np.where(tenth <= M, M, np.minimum(tenth, 25)) - SMALL
        return np.where(rows >= 2 * least, least / level.weight, np.inf)

    def penalty(self, scores: Scores) -> Floats:
        """A numeric feature pays log₂(cuts)/|D| bits for saying which cut it took, and must still gain."""
        penalty, level, numeric = np.zeros_like(scores.gain), scores.level, scores.settings.numeric
        if scores.cuts:
            cuts = np.add.reduceat(scores.cuts.gains > -np.inf, level.starts, axis=1, dtype=np.intp)
            bits = np.log2(np.maximum(cuts, 1)) / level.weight
            penalty[numeric] = np.where(scores.gain[numeric] - bits > SMALL, bits, np.inf)
        return penalty

    def threshold(self, columns: Columns, column: Ints, midpoint: Floats) -> Floats:
        """Moved down to a value that some training row has."""
        moved = midpoint.copy()
        for which in set(column.tolist()):
            here, ranked = column == which, columns.ranked[which]
            moved[here] = ranked[ranked.searchsorted(midpoint[here] + SMALL, side="right") - 1]
        return moved

    def intrinsic_value(self, scores: Scores) -> Floats:
        """The rows whose value is unknown are one more branch."""
        return scores.split_information - xlogx(scores.known) - xlogx(1 - scores.known)

    def in_average(self, scores: Scores) -> Bools:
        """Features with very many values are left out, unless all are like that."""
        few = scores.settings.categories < 0.3 * len(scores.level.sample.y) - SMALL
        return super().in_average(scores) & (few if few.any() else ~few)[:, None]

    def eligible(self, gain: Floats, average: Floats, ratio: Floats) -> Bools:
        return (gain >= average - 1e-3) & (ratio > SMALL)

    def tidy(self, tree: Tree) -> Decisions:
        """Collapse every subtree that makes no fewer training errors than a leaf would."""
        leaf = training_errors(tree)
        cut = ~tree.is_leaf & (tree.sum_over_leaves(leaf) >= leaf - 1e-3)
        nodes = visited_from_the_top(tree, cut)
        nodes = nodes[cut[nodes]]
        return Decisions("collapse", leaf, nodes, np.ones_like(nodes))

    def prune_by_confidence(
        self, tree: Tree, target: Target, sample: Sample, confidence: float
    ) -> Work[list[Stage]]:
        """There is a third choice at each node: to raise its heaviest branch into its place.

        Children first, compare the estimated errors of the subtree (T), of a leaf (L), and of the heaviest
        branch when all the node's rows are sent through it (B). A raised branch has new rows, so it is pruned
        again. Every node whose children are finished is decided in the same round.
        """
        passed, leaf = visits(tree, sample.X, sample.weight, training=True), estimates(tree, confidence)
        cost, pending = leaf.copy(), np.zeros(len(tree))
        pending[tree.inner] = 1
        total, rounds = len(tree.inner), []
        while len(nodes := pending.nonzero()[0]):
            nodes = nodes[tree.sum_of_children(pending, nodes) == 0]
            heaviest = _heaviest_children(tree, nodes)
            T, L = tree.sum_of_children(cost, nodes), leaf[nodes]
            if_raised = _if_raised(tree, target, sample, passed, nodes, heaviest)
            B = tree.sum_over_leaves(estimates(if_raised, confidence))[heaviest]
            action = np.where(np.minimum(T, B) + SLACK >= L, Action.CUT, (T + SLACK >= B) * Action.RAISE)
            decisions = Decisions("confidence", leaf, nodes, action.astype(np.intp), B, heaviest)
            pending[nodes], cost[nodes] = 0, np.where(action == Action.KEEP, T, L)
            before, (tree, rerouted) = tree, _carry_out(tree, target, sample, decisions)
            rounds.append(Stage(before, decisions, tree))
            if rerouted:
                passed, leaf = rerouted, estimates(tree, confidence)
                again = np.concatenate(tree.levels_from(nodes[action == Action.RAISE]))
                pending[again], cost[again] = ~tree.is_leaf[again], leaf[again]
            yield 1 - float(pending.sum()) / total
        return rounds

    def replay(self, tree: Tree, target: Target, sample: Sample, decisions: Decisions) -> Tree:
        return _carry_out(tree, target, sample, decisions)[0]


def _carry_out(
    tree: Tree, target: Target, sample: Sample, decisions: Decisions
) -> tuple[Tree, Entries | None]:
    """The tree that the decisions leave; and if a branch was raised, where the rows now go."""
    tree, raised = tree.cut(decisions.cut), decisions.action == Action.RAISE
    if not raised.any():
        return tree, None
    tree = tree.lift(decisions.node[raised], decisions.raised[raised])
    passed = visits(tree, sample.X, sample.weight, training=True)
    summary = target.summarise(sample.y, passed, len(tree))
    for level in tree.levels[1:]:
        empty = level[summary.weight[level] == 0]
        summary.value[empty] = summary.value[tree.parent[empty]]
    stop = np.where((tree.stop == Stop.EMPTY) & (summary.weight > 0), Stop.PRUNED, tree.stop)
    return replace(tree, summary=summary, stop=stop), passed


def _heaviest_children(tree: Tree, nodes: Ints) -> Ints:
    """The last of them, if they tie."""
    children, branches = tree.children(nodes), tree.tests.branches[nodes]
    weight, starts = tree.summary.weight[children], branches.cumsum() - branches
    heaviest = weight >= np.maximum.reduceat(weight, starts).repeat(branches) - SMALL
    return np.maximum.reduceat(children * heaviest, starts)


def _if_raised(
    tree: Tree, target: Target, sample: Sample, passed: Entries, nodes: Ints, heaviest: Ints
) -> Tree:
    """The tree with its leaves counted as if all these nodes' rows went down their heaviest branches."""
    successor = np.zeros(len(tree), np.intp)
    successor[nodes] = heaviest
    moved = passed._replace(node=successor[passed.node])
    landed = Entries.join(list(arrivals(tree, sample.X, moved.take(moved.node.nonzero()[0]), training=True)))
    return replace(tree, summary=target.summarise(sample.y, landed, len(tree)))
