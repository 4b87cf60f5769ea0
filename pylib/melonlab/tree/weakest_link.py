"""CART's cost-complexity pruning: as α rises, cut the node with the least

    g(t) = (R(t) − R(Tₜ)) / (|Tₜ| − 1),

where R is impurity weighted by the share of all rows. So α here is scikit-learn's ``ccp_alpha``; the books
weight by counts, and their α is N times as large.

Cutting one node at a time takes time quadratic in the size of the tree. Instead, every node's α is found from
the deepest level up. A node goes together with those of the cuts below it that would come later than its own,
and the rest stay cuts in their own right.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..pausing import Work, scaled
from .fast.level import Columns
from .growth import grow
from .pruning import Decisions, validation_losses
from .routing import Sample
from .settings import GrowthSettings
from .structure import TIE, Tree


class Sequence(NamedTuple):
    """The nested subtrees T₀ ⊃ T₁ ⊃ ...: Tₖ is the tree after the first k cuts, and is best from α[k] on."""

    cuts: Decisions
    alpha: Floats
    impurity: Floats  # R(Tₖ)
    leaves: Ints

    def cuts_at(self, alpha: float) -> int:
        """As in scikit-learn, α = 0 cuts nothing."""
        return int(self.alpha[1:].searchsorted(alpha * (1 + TIE), side="right")) if alpha > 0 else 0

    def typical_alphas(self) -> Floats:
        """The geometric middle of each subtree's range of α. Tied cuts come together, so they share one."""
        upper = np.append(self.alpha, np.inf)[self.alpha.searchsorted(self.alpha * (1 + TIE), side="right")]
        return np.where(upper < np.inf, np.sqrt(self.alpha) * np.sqrt(np.minimum(upper, 1e300)), np.inf)


def risks(tree: Tree) -> Floats:
    """R(t) for every node."""
    risk: Floats = tree.summary.weight / tree.summary.weight[0] * tree.summary.impurity
    return risk


def sequence(tree: Tree) -> Sequence:
    risk = risks(tree)
    node = owner = np.zeros(0, np.intp)  # the cuts so far, and the ancestor of each on the level in hand
    rise = lost = np.zeros(0)  # what each adds to R, and the leaves that it removes
    place = np.zeros(len(tree), np.intp)
    for level in reversed(tree.levels[:-1]):
        inner = level[~tree.is_leaf[level]]
        place[inner], owner = np.arange(len(inner)), tree.parent[owner]
        own_rise = np.maximum(risk[inner] - tree.sum_of_children(risk, inner), 0)
        own_rise[own_rise < TIE * risk[inner]] = 0
        own_lost, home, alpha = tree.tests.branches[inner] - 1.0, place[owner], rise / lost
        # Start with the whole subtree. Leaving out the cuts that come earlier raises g, until none is left.
        together = np.arange(len(node))
        while True:
            homes = home[together]
            all_rise = own_rise + np.bincount(homes, rise[together], len(inner))
            all_lost = own_lost + np.bincount(homes, lost[together], len(inner))
            earlier = alpha[together] < (all_rise / all_lost * (1 - TIE))[homes]
            if not np.count_nonzero(earlier):
                break
            together = together[~earlier]
        apart = np.ones(len(node), bool)
        apart[together] = False
        cuts = zip((node, owner, rise, lost), (inner, inner, all_rise, all_lost), strict=True)
        node, owner, rise, lost = (np.concatenate([below[apart], own]) for below, own in cuts)
    return _in_order(tree, risk, node, rise, lost)


def _in_order(tree: Tree, risk: Floats, node: Ints, rise: Floats, lost: Floats) -> Sequence:
    """By α, and tied cuts by node number."""
    order = (rise / lost).argsort(kind="stable")
    alpha = (rise / lost)[order]
    tie_group = np.append(0, alpha[1:] > alpha[:-1] * (1 + TIE)).cumsum()[: len(alpha)]
    order = order[np.lexsort((node[order], tie_group))]
    node, rise, lost = node[order], rise[order], lost[order]
    return Sequence(
        Decisions("weakest_link", risk * tree.summary.weight[0], node, np.ones_like(node)),
        np.append(0, alpha),
        risk[tree.leaves].sum() + np.append(0, rise.cumsum()),
        len(tree.leaves) - np.append(0, lost.cumsum()).astype(np.intp),
    )


def losses_along(tree: Tree, cuts: Ints, losses: Floats) -> Floats:
    """The total over the leaves before and after each cut, given what every node would lose as a leaf."""
    gone = np.full(len(tree), len(cuts))  # the cut at which each node stops being an inner one
    gone[cuts] = np.arange(len(cuts))
    for level in tree.levels[1:]:
        gone[level] = np.minimum(gone[level], gone[tree.parent[level]])
    rise = losses[tree.inner] - tree.sum_of_children(losses, tree.inner)
    by_cut = np.bincount(gone[tree.inner], rise, len(cuts))[: len(cuts)]
    total: Floats = losses[tree.leaves].sum() + np.append(0, by_cut.cumsum())
    return total


class Validated(NamedTuple):
    loss: Floats  # the mean, for each subtree
    standard_error: float  # of the least of them, from how it varies between the folds


def cross_validate(
    settings: GrowthSettings, sample: Sample, main: Sequence, folds: list[tuple[Ints, Ints]]
) -> Work[Validated]:
    """The mean loss of each subtree of ``main``, judged by trees that are grown without one fold each."""
    alphas, by_fold = main.typical_alphas(), np.zeros((len(folds), len(main.alpha)))
    columns = Columns.sort(sample.X, settings)
    for done, (train, held_out) in enumerate(folds):
        growth = grow(settings, sample.take(train), columns.take(train))
        tree = (yield from scaled(growth, done / len(folds), (done + 1) / len(folds))).tree
        own = sequence(tree)
        as_leaves = validation_losses(tree, settings.target, sample.take(held_out))
        losses = losses_along(tree, own.cuts.node, as_leaves)
        by_fold[done] = losses[own.alpha[1:].searchsorted(alphas, side="right")]
    mean = by_fold.sum(axis=0) / sample.weight.sum()
    least = by_fold[:, best_subtree(mean)] / [sample.weight[held_out].sum() for _, held_out in folds]
    unit = least.max() or 1.0  # so that squares cannot overflow
    return Validated(mean, float(unit * (least / unit).std(ddof=1) / np.sqrt(len(folds))))


def best_subtree(cv_loss: Floats, margin: float = 0.0) -> int:
    """The smallest of the subtrees whose loss is within ``margin`` of the least."""
    return int(np.flatnonzero(~(cv_loss > cv_loss.min() * (1 + TIE) + margin))[-1])
