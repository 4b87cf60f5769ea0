"""Writing a step of pruning: the subtree, the leaf that might replace it, and the decision."""

import numpy as np

from ....tree.pruning import Action, normal_deviate
from ....worked.document import Block, Document, as_answer, with_id
from ....worked.writer import Tex, Writer, formula, tagged, text_span
from .growth import validation_blocks
from .prediction import write_rules
from .pruning_facts import ChoiceFacts, Leaf, PruningFacts, ResultFacts
from .terms import Terms, summed

MOST_SUBTREES = 15
# For each method: the head of the column of costs, and their symbol.
_COSTS = {
    "reduced_error": ("validation_loss", "e"),
    "pessimistic": (Tex(r"E_t + \tfrac12"), "e'"),
    "confidence": (Tex(r"N_t\,U(E_t, N_t)"), r"\hat e"),
    "loss": (Tex(r"N_t H_t + \alpha"), r"C_\alpha"),
    "weakest_link": (Tex("C(t)"), "C"),
    "collapse": ("training_errors", "E"),
}


_UPPER_LIMIT = [
    formula("U(0, N)", "1 - CF^{1/N}"),
    formula("U(E, N)", r"\frac{f + z^2/2N + z\sqrt{f/N - f^2/N + z^2/4N^2}}{1 + z^2/N}"),
]


def write_pruning(facts: PruningFacts, writer: Writer) -> Document:
    terms, node, method = Terms(facts.context, writer), facts.as_leaf.node, facts.method
    plan, action = facts.context.pruning, facts.action.name.lower()
    z = normal_deviate(plan.confidence)
    charges = writer.paragraph(f"tree.method.{method}", alpha=plan.alpha, confidence=plan.confidence, z=z)
    leaves = {"before": facts.leaves_before, "after": facts.leaves_after}
    verdict = writer.result(
        f"tree.{action}.{_rule(facts)}", label=terms.answer(node.part.prediction), **leaves
    )
    tie = terms.class_tie(node.part) if facts.action == Action.CUT else []
    blocks = [
        with_id("where", terms.whereabouts(node)),
        with_id("method", charges),
        *(_UPPER_LIMIT if method == "confidence" else []),
        *_leaves(facts, terms),
        *([writer.note("tree.parts", weight=node.part.weight)] if facts.in_parts else []),
        *_comparison(facts, terms),
        *as_answer([*tie, with_id("verdict", verdict)]),
        writer.pseudocode(f"tree.code.{_rule(facts)}", (2, {"cut": 3, "raise": 4, "keep": 2}[action])),
    ]
    question = writer.rich("tree.ask.link" if facts.links else "tree.ask.prune", node=node.id + 1)
    return Document(writer.rich(f"tree.label.{action}", node=node.id + 1), blocks, question)


def _rule(facts: PruningFacts) -> str:
    if facts.method == "reduced_error" and facts.context.pruning.prune_ties:
        return "reduced_error_ties"
    return "j48" if facts.raised else facts.method


def _leaves(facts: PruningFacts, terms: Terms) -> list[Block]:
    from_errors = facts.method in ("pessimistic", "confidence")

    def cells(leaf: Leaf) -> list[object]:
        part = leaf.node.part
        errors = [leaf.errors] if from_errors else []
        return [terms.label(part.prediction), part.weight, *errors, leaf.cost]

    rows = [
        terms.row(
            terms.node(leaf.node.id) + text_span(" · ") + terms.condition(leaf.node.conditions[-1]),
            *cells(leaf),
            tag=f"node:{leaf.node.id}",
        )
        for leaf in facts.leaves
    ]
    whole = terms.writer.rich("tree.node_as_leaf", node=terms.node(facts.as_leaf.node.id))
    rows.append(terms.row(whole, *cells(facts.as_leaf), chosen=facts.action == Action.CUT))
    errors = [Tex("E_t")] if from_errors else []
    heads = ["leaf", "predicts", Tex("N_t"), *errors, _COSTS[facts.method][0]]
    return terms.grid(heads, rows, facts.leaf_count + 1)


def _comparison(facts: PruningFacts, terms: Terms) -> list[Block]:
    if facts.validation:
        return validation_blocks(terms, facts.validation, "tree.with_subtree", "tree.as_leaf")
    number, symbol, part = terms.number, _COSTS[facts.method][1], facts.as_leaf.node.part
    costs = [tagged(f"node:{leaf.node.id}", number(leaf.cost)) for leaf in facts.leaves]
    subtree = number(facts.subtree_cost)
    blocks: list[Block] = [
        with_id("subtree", formula(f"{symbol}(T_t)", summed(costs), subtree)),
        with_id("leaf", formula(f"{symbol}(t)", *_leaf_sum(facts, terms), number(facts.as_leaf.cost))),
    ]
    if facts.standard_error is not None:
        N, error = number(part.weight), number(facts.standard_error)
        definition = r"\sqrt{\frac{e'(T_t)\,(N_t - e'(T_t))}{N_t}}"
        numbers = rf"\sqrt{{\frac{{{subtree} \times ({N} - {subtree})}}{{{N}}}}}"
        blocks.append(with_id("standard_error", formula("SE", definition, numbers, error)))
        blocks.append(
            formula("e'(T_t) + SE", f"{subtree} + {error}", number(facts.subtree_cost + facts.standard_error))
        )
    if facts.raised:
        blocks.append(terms.if_raised(*facts.raised))
    return blocks + (_weakest(facts, terms) if facts.links else [])


def _leaf_sum(facts: PruningFacts, terms: Terms) -> list[str]:
    number, leaf, weight = terms.number, facts.as_leaf, facts.as_leaf.node.part.weight
    alpha = facts.context.pruning.alpha if facts.method == "loss" else 0.0
    product = rf"{number(weight)} \times {number((leaf.cost - alpha) / weight)}"
    sums = {"pessimistic": rf"{number(leaf.errors)} + \tfrac12", "loss": f"{product} + {number(alpha)}"}
    return [] if facts.method == "collapse" else [sums.get(facts.method, product)]


def _weakest(facts: PruningFacts, terms: Terms) -> list[Block]:
    number, weakest, total = terms.number, facts.links[0], facts.context.total_weight
    rows = []
    for t in facts.links:
        cells = [t.leaf_risk, t.subtree_risk, t.leaves, t.g]
        rows.append(terms.row(terms.node(t.node), *cells, tag=f"node:{t.node}", chosen=t is weakest))
    rise = f"{number(weakest.leaf_risk)} - {number(weakest.subtree_risk)}"
    numbers = rf"\frac{{{rise}}}{{{weakest.leaves} - 1}}"
    tied = [t for t in facts.links if t.g <= weakest.g * (1 + 1e-9)]
    return [
        with_id("g", formula("g(t)", r"\frac{C(t) - C(T_t)}{|T_t| - 1}", numbers, number(weakest.g))),
        *terms.grid(["node", *map(Tex, ("C(t)", "C(T_t)", "|T_t|", "g(t)"))], rows),
        *([terms.writer.note("tree.link_tie")] if len(tied) > 1 else []),
        terms.writer.note("tree.two_alphas", book=weakest.g, rows=total, ccp=weakest.g / total),
    ]


def write_result(facts: ResultFacts, writer: Writer) -> Document:
    terms = Terms(facts.rules.context, writer)
    blocks: list[Block] = write_rules(facts.rules, writer).blocks
    if facts.validation:
        blocks += validation_blocks(
            terms, facts.validation, "tree.unpruned", "tree.once_pruned", at_node=False
        )
    blocks.append(writer.result("tree.pruned", before=facts.leaves_before, after=facts.rules.leaf_count))
    return Document(writer.rich("tree.label.result"), blocks, writer.rich("tree.ask.result"))


def write_choice(facts: ChoiceFacts, writer: Writer) -> Document:
    terms, total, chosen = Terms(facts.context, writer), facts.context.total_weight, facts.chosen
    last = len(facts.alphas) - 1
    start = int(np.clip(chosen - MOST_SUBTREES // 2, 0, max(last + 1 - MOST_SUBTREES, 0)))
    losses = {"training": facts.training_loss}
    if facts.cv_loss is not None and last:
        losses["cv"] = facts.cv_loss
    rows = [
        terms.row(
            Tex(f"T_{{{k}}}"),
            int(facts.leaves[k]),
            float(facts.alphas[k] * total),
            float(facts.alphas[k]),
            *(float(loss[k]) for loss in losses.values()),
            chosen=k == chosen,
        )
        for k in range(start, min(start + MOST_SUBTREES, last + 1))
    ]
    unit = "mse" if terms.regression else "error"
    heads = ["subtree", "leaves", "book_alpha", "ccp_alpha", *(f"{name}_{unit}" for name in losses)]
    plan, leaves = facts.context.pruning, int(facts.leaves[chosen])
    values = {"k": chosen, "leaves": leaves, "folds": plan.ccp_folds, "alpha": plan.ccp_alpha}
    how = plan.method
    if facts.cv_loss is not None and facts.cv_margin:
        how = "near_best"
        values |= {"least": float(facts.cv_loss.min()), "margin": facts.cv_margin}
    blocks = [
        writer.paragraph("tree.sequence", rows=total),
        *terms.grid(heads, rows, last + 1),
        *([writer.note("tree.cv_parts")] if facts.in_parts and "cv" in losses else []),
        *as_answer([with_id("verdict", writer.result(f"tree.chosen.{how}", **values))]),
        writer.pseudocode("tree.code.weakest_link", (4,)),
    ]
    return Document(writer.rich("tree.label.choose"), blocks, writer.rich("tree.ask.choose"))
