"""The facts of a step of pruning. The costs are those that the method itself went by."""

from dataclasses import dataclass

import numpy as np

from ....arrays import Floats, Ints, largest_first
from ....tree import pruning
from ....tree.predicting import predict
from ....tree.pruning import Action, Method, Stage
from ....tree.routing import entries_at
from ....tree.structure import Tree
from .facts import MOST_LISTED, Context, Fit, Node, RuleFacts, Validation


@dataclass(frozen=True)
class Link:
    """An inner node's place in weakest-link pruning. Risks are weighted by counts, as in the books."""

    node: int
    leaf_risk: float
    subtree_risk: float
    leaves: int

    @property
    def g(self) -> float:
        return max(self.leaf_risk - self.subtree_risk, 0) / (self.leaves - 1)


@dataclass(frozen=True)
class Leaf:
    node: Node
    errors: float  # on the training rows
    cost: float  # under the method in hand


@dataclass(frozen=True)
class PruningFacts:
    context: Context
    method: Method
    as_leaf: Leaf
    leaves: list[Leaf]  # of the subtree, the first so many
    leaf_count: int
    subtree_cost: float
    action: Action
    leaves_before: int  # in the whole tree
    leaves_after: int
    standard_error: float | None  # pessimistic
    raised: tuple[Node, float] | None  # J48: the heaviest child, and its cost with all the rows
    validation: Validation | None  # reduced error: with the subtree, and with a leaf
    in_parts: bool  # the costs count parts of training rows
    links: list[Link]  # weakest link: the weakest few, the one that is cut first


@dataclass(frozen=True)
class ChoiceFacts:
    """The weakest-link sequence, and the subtree that was taken from it."""

    context: Context
    alphas: Floats  # in the unit of ccp_alpha
    leaves: Ints
    training_loss: Floats  # error rate, or mean squared error
    cv_loss: Floats | None
    cv_margin: float  # a loss within this of the least counts as no worse
    chosen: int
    in_parts: bool  # cross-validation counts parts of rows


@dataclass(frozen=True)
class ResultFacts:
    """What pruning left."""

    rules: RuleFacts
    leaves_before: int
    validation: Validation | None  # of the unpruned tree, and of the pruned one


def pruning_facts(fit: Fit, stage: Stage, place: int) -> PruningFacts:
    decisions, tree = stage.decisions, fit.history.replay(stage, place)
    method, node, action = decisions.method, int(decisions.node[place]), Action(decisions.action[place])
    costs, errors, below = decisions.costs, pruning.training_errors(tree), tree.leaves_under(node)
    subtree = float(costs[below].sum())
    raised = int(decisions.raised[place]) if len(decisions.raised) else None
    left = {Action.KEEP: len(below), Action.CUT: 1, Action.RAISE: len(tree.leaves_under(raised or node))}
    change = float(costs[node]) - subtree
    return PruningFacts(
        context=fit.context,
        method=method,
        as_leaf=Leaf(fit.node(tree, node), float(errors[node]), float(costs[node])),
        leaves=[
            Leaf(fit.node(tree, leaf, whole_path=False), float(errors[leaf]), float(costs[leaf]))
            for leaf in below[:MOST_LISTED].tolist()
        ],
        leaf_count=len(below),
        subtree_cost=subtree,
        action=action,
        leaves_before=len(tree.leaves),
        leaves_after=len(tree.leaves) - len(below) + left[action],
        standard_error=float(decisions.extra[place]) if method == "pessimistic" else None,
        raised=(fit.node(tree, raised, False), float(decisions.extra[place])) if raised else None,
        validation=fit.validation(tree, node, costs, change) if method == "reduced_error" else None,
        in_parts=method != "reduced_error" and _counts_parts(fit, tree, node),
        links=_weakest(tree, node, costs) if method == "weakest_link" else [],
    )


def _counts_parts(fit: Fit, tree: Tree, node: int) -> bool:
    """Whether the node or its leaves hold only a part of some training row."""
    shared_out = tree.sum_over_leaves(tree.summary.rows.astype(float)) > tree.summary.rows
    if shared_out[node] or not shared_out[0]:
        return bool(shared_out[node])
    return fit.holds_parts(entries_at(tree, fit.history.sample, node, training=True))


def _weakest(tree: Tree, cut: int, risks: Floats) -> list[Link]:
    below, leaves, inner = tree.sum_over_leaves(risks), tree.sum_over_leaves(np.ones(len(tree))), tree.inner
    g = (risks - below)[inner] / (leaves[inner] - 1)
    nodes = dict.fromkeys([cut, *inner[largest_first(-g)[:8]].tolist()])
    return [Link(t, float(risks[t]), float(below[t]), int(leaves[t])) for t in nodes]


def result_facts(fit: Fit) -> ResultFacts:
    history, tree, validation = fit.history, fit.history.tree, None
    if held := history.validation:
        rows, loss = np.arange(len(held.y)), history.settings.target.loss
        before, after = (
            float(held.weight @ loss(predict(each, held.X), rows, held.y))
            for each in (history.unpruned, tree)
        )
        validation = Validation(float(held.weight.sum()), before, after, fit.numbers(held, rows), False)
    return ResultFacts(fit.rules(tree), len(history.unpruned.leaves), validation)


def choice_facts(fit: Fit, cv_loss: Floats | None) -> ChoiceFacts:
    history, sequence = fit.history, fit.history.sequence
    chosen = len(history.stages[-1].decisions.node)
    # A fold's rows are shared out wherever its tree asks about a gap.
    in_parts = bool(np.isnan(history.sample.X).any())
    losses = history.losses_by_subtree
    return ChoiceFacts(
        fit.context, sequence.alpha, sequence.leaves, losses, cv_loss, history.cv_margin, chosen, in_parts
    )
