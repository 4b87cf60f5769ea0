"""Writing a node's step: its rows, its impurity, the candidates, the decision and the children."""

from ....parts import OWN
from ....tree.structure import Stop
from ....worked.document import Block, Document, Rich, as_answer, with_id
from ....worked.writer import Writer, formula
from .facts import Node, Validation
from .growth_facts import GrowthFacts
from .scores import Scores
from .terms import MOST_ROWS, Terms

# The lines of the message "tree.code.grow" at which each kind of step ends.
_LINES = {
    Stop.SPLIT: (4, 5, 8),
    Stop.MIN_GAIN: (4, 5, 6),
    Stop.NO_GAIN: (4, 5, 6),
    Stop.CHANCE: (4, 5, 6),
    Stop.VALIDATION: (4, 5, 7),
}


def write_growth(facts: GrowthFacts, writer: Writer, reasons: list[Block] | None = None) -> Document:
    """``reasons`` say why the split was chosen, where that was not by our rules."""
    terms, node = Terms(facts.context, writer), facts.node
    scores = Scores(facts, terms)
    blocks = _the_rows(facts, terms)
    if facts.candidates:
        grid, *notes = [*scores.table(), *_the_rules(facts, terms)]
        blocks += [scores.definition(), grid, *(with_id("table_note", note) for note in notes)]
    choice = _the_choice(facts, terms, scores) if reasons is None else reasons
    outcome = _the_outcome(facts, terms, scores)
    if facts.validation:  # the best split has still to earn its place
        trial = validation_blocks(terms, facts.validation, "tree.as_leaf", "tree.once_split")
        blocks += [*choice, *trial, *as_answer(outcome)]
    else:
        blocks += as_answer(choice + outcome)
    if facts.candidates or not (node.id or facts.children):
        blocks.append(_pseudocode(facts, terms))
    return Document(_title(facts, terms), blocks, _question(facts, writer))


def _question(facts: GrowthFacts, writer: Writer) -> Rich:
    node = facts.node
    if facts.candidates or node.stop == Stop.WAITING:
        return writer.rich("tree.ask.split", rows=node.part.rows)
    return writer.rich("tree.ask.node", node=node.id + 1)


def _the_outcome(facts: GrowthFacts, terms: Terms, scores: Scores) -> list[Block]:
    node, writer = facts.node, terms.writer
    if facts.children and facts.chosen:
        split = writer.result("tree.split", node=node.id + 1, test=scores.test(facts.chosen))
        return [*_children(facts, terms), split]
    if facts.children:
        return _children(facts, terms)
    verdict = "tree.waiting" if node.stop == Stop.WAITING else "tree.leaf"
    label, reason = terms.answer(node.part.prediction), terms.reason(node.stop)
    return [
        *terms.class_tie(node.part),
        with_id("verdict", writer.result(verdict, label=label, reason=reason)),
    ]


def _title(facts: GrowthFacts, terms: Terms) -> Rich:
    if not facts.children:
        return terms.writer.rich("tree.label.leaf", node=facts.node.id + 1)
    feature = terms.feature(facts.children[0].conditions[0].feature)
    return terms.writer.rich("tree.label.split", node=facts.node.id + 1, feature=feature)


def _the_rows(facts: GrowthFacts, terms: Terms) -> list[Block]:
    part, blocks = facts.node.part, [terms.whereabouts(facts.node)]
    if not part.rows:
        return blocks
    if facts.node.id or part.rows <= MOST_ROWS:
        listing = terms.writer.paragraph("tree.rows", rows=terms.rows(facts.rows, facts.weights))
        folded: Block = {
            "kind": "details",
            "summary": terms.writer.rich("tree.its_rows"),
            "blocks": [listing],
        }
        blocks.append(listing if part.rows <= 20 else folded)
    if facts.in_parts:
        blocks.append(terms.writer.note("tree.parts", weight=part.weight))
    if terms.notation.name == OWN:
        name = terms.notation.called
        blocks.append(terms.writer.paragraph(f"tree.own_criterion{'.named' if name else ''}", name=name))
    return [*blocks, write_impurity(facts, terms)]


def write_impurity(facts: GrowthFacts, terms: Terms) -> Block:
    unweighted = facts.targets if (facts.weights == 1).all() else None
    return with_id("impurity", terms.impurity(facts.node.part, defined=True, targets=unweighted))


def _the_rules(facts: GrowthFacts, terms: Terms) -> list[Block]:
    """How the table of candidates is to be read."""
    writer, blocks = terms.writer, list[Block]()
    if any(candidate.rho < 1 for candidate in facts.candidates):
        blocks.append(writer.note("tree.gaps"))
    if facts.context.settings.convention.sliver and facts.in_parts:
        blocks.append(writer.note("tree.sparing"))
    if facts.average_gain is not None:
        blocks.append(writer.paragraph("tree.average", average=facts.average_gain))
    return blocks


def the_best(facts: GrowthFacts, terms: Terms, scores: Scores) -> Block:
    best = facts.tied[0]
    by = "ratio" if best.ratio is not None else terms.notation.name
    if not terms.notation.lists_gains and any(c.rho < 1 for c in facts.candidates):
        by += "_gaps"  # what is left on different rows cannot be compared, but its fall can
    return terms.writer.paragraph(f"tree.best.{by}", test=scores.test(best))


def _the_choice(facts: GrowthFacts, terms: Terms, scores: Scores) -> list[Block]:
    writer, blocks = terms.writer, list[Block]()
    idle = facts.node.stop == Stop.CHANCE  # no split is worth calling the best
    if facts.tied and not idle:
        blocks.append(the_best(facts, terms, scores))
    if len(facts.tied) > 1 and not idle:
        names = [terms.feature(candidate.feature) for candidate in facts.tied]
        blocks.append(writer.note("tree.tie", tied=terms.listed(names), winner=names[0]))
    if facts.tied and not idle and facts.context.settings.target.entropy_breaks_ties:
        blocks.append(writer.note("tree.entropy_breaks_ties"))
    if facts.forced:
        blocks.append(writer.note("tree.forced", test=scores.test(facts.forced)))
        blocks += scores.sum(facts.forced)
    if facts.children and facts.chosen:
        blocks += scores.curve(facts.chosen)
    return blocks


def _children(facts: GrowthFacts, terms: Terms) -> list[Block]:
    def row(child: Node) -> list[object]:
        outcome = terms.reason(Stop.SPLIT)
        if child.stop not in (*_LINES, Stop.WAITING):
            label = terms.answer(child.part.prediction)
            outcome = terms.writer.rich("tree.child_leaf", label=label, reason=terms.reason(child.stop))
        return [terms.node(child.id), terms.condition(child.conditions[0]), terms.mix(child.part), outcome]

    rows = [terms.row(*row(child), tag=f"node:{child.id}") for child in facts.children[:MOST_ROWS]]
    heads = ["node", "branch", "mean" if terms.regression else "classes", "next"]
    return terms.grid(heads, rows, len(facts.children))


def validation_blocks(
    terms: Terms, validation: Validation, before: str, after: str, at_node: bool = True
) -> list[Block]:
    """The whole tree's score on the validation rows, without and with the change that is being weighed."""
    writer, total = terms.writer, validation.total

    def line(key: str, loss: float) -> Block:
        amount = max(loss, 0) if terms.regression else total - loss
        result = terms.number(amount / total) if terms.regression else rf"{100 * amount / total:.1f}\%"
        name = validation_name(terms, validation, key)
        return formula(rf"\text{{{name}}}", terms.fraction(amount, total), result)

    key = "tree.validation_rows" if len(validation.rows) else "tree.no_validation_rows"
    rows = [writer.paragraph(key, rows=terms.rows(validation.rows))] if at_node else []
    return [
        *rows,
        line(before, validation.before),
        with_id("validated", line(after, validation.after)),
        *([writer.note("tree.validation_parts")] if validation.in_parts else []),
    ]


def validation_name(terms: Terms, validation: Validation, when: str) -> str:
    """Counted in parts it is not the score that the tree is given elsewhere, so it has another name."""
    measure = ("mse" if terms.regression else "accuracy") + ("_in_parts" if validation.in_parts else "")
    return terms.writer.word(f"tree.{measure}", when=terms.writer.word(when))


def _pseudocode(facts: GrowthFacts, terms: Terms) -> Block:
    context, writer = facts.context, terms.writer
    by_ratio = context.settings.by_ratio
    code = writer.pseudocode(
        "tree.code.grow",
        _LINES.get(facts.node.stop, (3,)),
        score=terms.symbol("ratio") if by_ratio else terms.gain(),
        a=terms.symbol("feature"),
        among=writer.rich("tree.code.among_average") if by_ratio else [],
        branches=writer.rich(
            "tree.code.many" if context.settings.nominal_splits == "multiway" else "tree.code.two"
        ),
    )
    if context.pruning.method != "pre":
        del code["lines"][6]
    return code
