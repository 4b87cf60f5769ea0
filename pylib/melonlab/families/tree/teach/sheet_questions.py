"""What a tree's worksheet asks for: practice's questions on the root, and two on the finished tree."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from ....teach.marking import Choice, Count
from ....teach.questions import Asker, Follows, Question
from ....worked.document import Block, find
from ....worked.writer import Writer
from ..worked.growth_facts import Candidate, GrowthFacts
from .growth import GrowthQuestions
from .sheet_parts import lowest

# With no givens, the rounding of every logarithm on the way adds up.
ENTROPY_SCALE, GINI_SCALE = 1.7, 0.8


class Ending(NamedTuple):
    """What a finished tree comes to."""

    leaves: int  # that hold rows
    prediction: int  # the new row's class, by its place


def root_questions(facts: GrowthFacts, writer: Writer) -> Iterator[Question]:
    """Parts (a) and (b). The features are numbered from 1, in the table's order."""
    practice = GrowthQuestions(facts, writer)
    candidates = sorted(facts.candidates, key=lambda candidate: candidate.feature)
    impurity = practice.node_impurity()
    yield impurity.on_sheet("a", impurity.name)
    scores = [question for candidate in candidates for question in _scores(practice, candidate)]
    yield from scores

    def chosen(*hers: float) -> set[int]:
        if not practice.notation.lists_gains:
            return lowest(*hers)
        if facts.average_gain is None:
            return lowest(*(-gain for gain in hers))
        gains, ratios = hers[0::2], hers[1::2]
        average = sum(gains) / len(gains) - 1e-12
        return lowest(*(-r if gain >= average else inf for gain, r in zip(gains, ratios, strict=True)))

    root = practice.best_feature()
    needs = [question.id for question in scores if question.name != "intrinsic"]
    # The bare features, since a feature's best cut is one of the answers.
    options = [practice.terms.feature(candidate.feature) for candidate in candidates]
    prompt, working = writer.rich("worksheet.tree.ask.root"), [*root.givens, *root.working]
    root = replace(root, prompt=prompt, options=options, working=working)
    yield root.on_sheet("b", "root", Follows(needs, chosen))


def _scores(practice: GrowthQuestions, candidate: Candidate) -> Iterator[Question]:
    asked, n = {q.name: q for q in practice.scores_of(candidate)}, candidate.feature + 1
    worked: list[Block] = [block for block in practice.sum(candidate) if block["kind"] != "inset"]
    if "gini_after" in asked:
        feature = practice.terms.feature(candidate.feature)
        prompt = practice.writer.rich("worksheet.tree.ask.index", feature=feature)
        working = [block for block in worked if block.get("id") != "gain"]
        index = replace(asked["gini_after"], prompt=prompt, working=working)
        yield index.on_sheet("b", f"gini{n}", scale=GINI_SCALE)
        return
    gain = replace(asked["gain"], working=find(worked, "branches", "after", "gain"))
    follows = Follows(["entropy"], lambda entropy: entropy - candidate.conditional)
    yield gain.on_sheet("b", f"gain{n}", follows, ENTROPY_SCALE)
    if candidate.intrinsic_value and "ratio" in asked:
        yield asked["intrinsic"].on_sheet("b", f"iv{n}", scale=ENTROPY_SCALE)
        follows = Follows([f"gain{n}", f"iv{n}"], lambda gain, intrinsic: gain / intrinsic)
        yield asked["ratio"].on_sheet("b", f"ratio{n}", follows, ENTROPY_SCALE / candidate.intrinsic_value)


def tree_questions(
    right: Ending,
    endings: Callable[[int], list[Ending]],
    classes: Sequence[str],
    workings: tuple[list[Block], list[Block]],
    writer: Writer,
) -> Iterator[Question]:
    """Parts (c) and (d). ``endings`` are those of the trees that grow from a root of her own."""
    ask = Asker(writer)
    leaves = ask.number("leaves", "", Count(right.leaves), [], workings[0])
    follows = Follows(["root"], lambda root: {ending.leaves for ending in endings(root)})
    yield leaves.on_sheet("c", "leaves", follows)
    options = [writer.cell(writer.name(name)) for name in classes]
    prediction = ask.choice("prediction", options, Choice(frozenset({right.prediction})), [], workings[1])
    follows = Follows(["root"], lambda root: {ending.prediction for ending in endings(root)})
    yield prediction.on_sheet("d", "prediction", follows)
