"""Writing how scikit-learn's split compares with the best that there was."""

from ....worked.document import Block, Document, without_pseudocode
from ....worked.writer import Writer
from ..worked.growth import the_best, write_growth
from ..worked.scores import Scores
from ..worked.terms import Terms
from .facts import FollowedFacts

NARROWING = ("max_features", "splitter")  # these hide candidates; the other limits leave nodes unsplit


def write_followed(facts: FollowedFacts, writer: Writer) -> Document:
    document = write_growth(facts, writer, _reasons(facts, Terms(facts.context, writer)))
    if facts.unscored:
        document.blocks.insert(0, writer.note(f"imported.tree.{facts.unscored}"))
    if not facts.node.id:
        document.blocks.insert(0, writer.note("imported.tree.intro"))
    by_the_book = facts.children and facts.tied and not facts.forced
    return document if by_the_book else without_pseudocode(document)


def unsplit_notes(limits: dict[str, str], writer: Writer) -> list[Block]:
    stopping = [f"{name}={value}" for name, value in limits.items() if name not in NARROWING]
    return [writer.note("imported.tree.unsplit", settings=", ".join(stopping))] if stopping else []


def _reasons(facts: FollowedFacts, terms: Terms) -> list[Block]:
    if not facts.tied:
        return []
    writer, scores = terms.writer, Scores(facts, terms)
    blocks: list[Block] = [writer.note("imported.tree.gaps")] if facts.has_gaps else []
    blocks.append(the_best(facts, terms, scores))
    if not facts.children:
        return blocks + unsplit_notes(facts.limits, writer)
    taken = facts.forced or facts.tied[0]
    if facts.forced:
        gain, best = (terms.shown(one.gain, facts.node.part.weight) for one in (taken, facts.tied[0]))
        blocks.append(writer.note("imported.tree.not_best", test=scores.test(taken), gain=gain, best=best))
        causes = [name for name in NARROWING if name in facts.limits] or ["rounding"]
        blocks += [writer.note(f"imported.tree.by_{name}", value=facts.limits.get(name)) for name in causes]
        blocks += scores.sum(taken)
    elif len(facts.tied) > 1:
        names = [terms.feature(candidate.feature) for candidate in facts.tied]
        blocks.append(writer.note("imported.tree.tie", tied=terms.listed(names), winner=names[0]))
    else:
        blocks.append(writer.paragraph("imported.tree.same"))
    if facts.tied_cuts > 1:
        blocks.append(writer.note("imported.tree.cuts_tie", count=facts.tied_cuts))
    if facts.gaps_to is not None:
        feature, node = terms.feature(taken.feature), terms.node(facts.gaps_to)
        blocks.append(writer.paragraph("imported.tree.gaps_to", feature=feature, node=node))
    return blocks + scores.curve(taken)
