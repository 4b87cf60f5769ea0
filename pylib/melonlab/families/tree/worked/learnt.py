"""What a finished tree has learnt: its first questions, and what pruning did."""

import numpy as np

from ....errors import Notice, notice
from ....evaluate.scores import percent_text
from ....tree.structure import Stop, Tree
from ....worked.document import Block, Rich
from ....worked.writer import Writer
from .facts import Fit, Part
from .terms import Terms

MOST_BRANCHES = 3  # that are told one by one


def outcome(tree: Tree) -> Notice:
    if tree.is_leaf[0]:
        return notice("tree.outcome.leaf")
    return notice("tree.outcome", leaves=len(tree.leaves), depth=len(tree.levels) - 1)


def learnt(fit: Fit, writer: Writer, pruning_told: bool) -> list[Block]:
    questions = _first_questions(fit, Terms(fit.context, writer))
    pruning = [] if pruning_told else [_pruning(fit, writer)]
    return [questions, *pruning, *([writer.note("tree.learnt.parts")] if _shares_rows(fit) else [])]


def _shares_rows(fit: Fit) -> bool:
    """Whether a gap has left a fraction in some node's count."""
    tree = fit.history.tree
    asked = np.unique(tree.tests.feature[~tree.is_leaf])
    weights = tree.summary.weight
    return bool(np.isnan(fit.history.sample.X[:, asked]).any() and not np.allclose(weights, weights.round()))


def _first_questions(fit: Fit, terms: Terms) -> Block:
    tree, writer = fit.history.tree, terms.writer
    if tree.is_leaf[0]:
        return writer.paragraph("tree.learnt.leaf", label=terms.answer(fit.node(tree, 0).part.prediction))
    children = sorted(tree.children_of(0), key=lambda child: -tree.summary.weight[child])
    told = [_branch(fit, child, terms) for child in sorted(children[:MOST_BRANCHES])]
    if len(children) > MOST_BRANCHES:
        told.append(writer.rich("tree.learnt.branches", count=len(children)))
    first = terms.feature(int(tree.tests.feature[0]))
    return writer.paragraph("tree.learnt.first", feature=first, branches=[s for one in told for s in one])


def _branch(fit: Fit, child: int, terms: Terms) -> Rich:
    tree = fit.history.tree
    node = fit.node(tree, child)
    where = terms.condition(node.conditions[0])
    if tree.is_leaf[child]:
        return terms.writer.rich("tree.learnt.answers", where=where, label=terms.answer(node.part.prediction))
    feature = terms.feature(int(tree.tests.feature[child]))
    return terms.writer.rich(
        "tree.learnt.asks", where=where, rows=_typical(node.part, terms), feature=feature
    )


def _typical(part: Part, terms: Terms) -> Rich:
    if terms.regression:
        return terms.mix(part)
    if max(part.counts) < part.weight / 2:
        return terms.writer.rich("tree.learnt.mixed")
    share = percent_text(max(part.counts) / part.weight, 0)
    return terms.writer.rich("tree.learnt.share", share=share, label=terms.answer(part.prediction))


def _pruning(fit: Fit, writer: Writer) -> Block:
    history, method = fit.history, fit.history.pruning.method
    grown, kept = len(history.unpruned.leaves), len(history.tree.leaves)
    if method == "pre":
        return writer.paragraph("tree.learnt.pre", count=int((history.tree.stop == Stop.VALIDATION).sum()))
    if kept < grown:
        return writer.paragraph("tree.learnt.pruned", grown=grown, kept=kept)
    return writer.paragraph("tree.learnt.unpruned" if method == "none" else "tree.learnt.nothing_pruned")
