"""Questions on a node: its impurity, one candidate's score, the feature to split on, and whether to."""

import math
from collections.abc import Iterator
from functools import cached_property

from ....teach.marking import Choice, Number
from ....teach.questions import Asker, Question
from ....tree.criteria import Entropy
from ....tree.structure import Stop
from ....worked.document import Block, find
from ....worked.writer import Tex, Writer, table
from ..worked.facts import Part
from ..worked.growth import write_growth, write_impurity
from ..worked.growth_facts import Candidate, GrowthFacts
from ..worked.scores import Scores
from ..worked.terms import MOST_TERMS, Terms

MOST_OPTIONS = 8
OTHER_LOGS = {"ln": math.log(2), "log10": math.log10(2)}  # what each makes of a quantity in bits


def in_other_logs(bits: float) -> dict[str, float]:
    return {name: bits * factor for name, factor in OTHER_LOGS.items()}


def all_counts(terms: Terms, part: Part) -> list[Block]:
    """The classes' counts, for where a sentence would have cut them short."""
    counts = [(terms.label(k), n) for k, n in zip(terms.context.classes, part.counts, strict=False) if n]
    return [table(terms.writer, [], zip(*counts, strict=True))] if len(counts) > MOST_TERMS else []


def total_weight(writer: Writer, part: Part, D: str = "D") -> list[Block]:
    """Where gaps have left parts of rows, shares are taken of this, and not of the number of rows."""
    if math.isclose(part.weight, part.rows):
        return []
    return [writer.paragraph("practice.total_weight", rows=Tex(D), weight=part.weight)]


class GrowthQuestions:
    def __init__(self, facts: GrowthFacts, writer: Writer) -> None:
        self.facts, self.writer, self.ask = facts, writer, Asker(writer)
        self.terms = Terms(facts.context, writer)
        self.scores = Scores(facts, self.terms)
        self.part, self.notation = facts.node.part, self.terms.notation
        self.impurity = self.terms.shown(self.part.impurity, self.part.weight)
        self._sums: dict[tuple[int, float | None], list[Block]] = {}

    @cached_property
    def worked(self) -> list[Block]:
        return write_growth(self.facts, self.writer).blocks

    def sum(self, candidate: Candidate) -> list[Block]:
        key = candidate.feature, candidate.threshold  # a sheet may ask about several cuts of one feature
        if key not in self._sums:
            self._sums[key] = self.scores.sum(candidate)
        return self._sums[key]

    def __iter__(self) -> Iterator[Question]:
        facts = self.facts
        if not self.terms.regression or (0 < len(facts.targets) <= MOST_TERMS and (facts.weights == 1).all()):
            yield self.node_impurity()
        # The candidates take turns, so that being asked about one says nothing of the winner.
        if small := [c for c in facts.candidates if len(c.branches) <= MOST_TERMS]:
            yield from self.scores_of(small[facts.node.id % len(small)])
        if len(facts.candidates) > 1 and facts.tied and facts.node.stop != Stop.CHANCE:
            yield self.best_feature()
        if facts.tied and facts.context.settings.min_gain and not facts.forced:
            yield self._enough_gain()
        if facts.validation:
            yield self._pre_pruning()

    def node_impurity(self) -> Question:
        terms, value = self.terms, self.impurity
        givens = [terms.whereabouts(self.facts.node), *all_counts(terms, self.part)]
        givens += total_weight(self.writer, self.part)
        slips = {
            "entropy": in_other_logs(value) | {"sign": -value},
            "gini": {"purity": 1 - value},
            "misclassification": {"share_right": 1 - value},
            "squared_error": {"averaged": self.part.impurity},
        }.get(self.notation.name, {})
        if terms.regression:
            givens.append(table(self.writer, [], [[Tex("y"), *self.facts.targets.tolist()]]))
        answer = Number(value, slips, None if terms.regression else max(value, 1))
        return self.ask.number(
            self.notation.name, terms.before(), answer, givens, [write_impurity(self.facts, terms)]
        )

    def _branches(self, candidate: Candidate, D: str) -> list[Block]:
        terms, writer, parts = self.terms, self.writer, [branch.part for branch in candidate.branches]
        if terms.regression:
            heads: list[object] = [writer.rich("practice.variance")]
            cells = [[part.impurity] for part in parts]
        else:
            present = [k for k, count in enumerate(candidate.known.counts) if count]
            heads = [terms.label(terms.context.classes[k]) for k in present]
            cells = [[part.counts[k] for k in present] for part in parts]
        rows = (
            [terms.condition(branch.condition), branch.part.weight, *row]
            for branch, row in zip(candidate.branches, cells, strict=True)
        )
        size = Tex(f"|{terms.symbol('branch', D, terms.symbol('index'))}|")
        grid = table(writer, [writer.rich("tree.head.branch"), size, *heads], rows)
        blocks = [*total_weight(writer, candidate.known, D), grid]
        return [terms.known_rows(candidate.known), *blocks] if candidate.rho < 1 else blocks

    def scores_of(self, candidate: Candidate) -> Iterator[Question]:
        terms, known, a = self.terms, candidate.known, self.terms.feature_tex(candidate.feature)
        D, name = "D" if candidate.rho == 1 else r"\tilde D", self.scores.test(candidate)
        worked, branches = self.sum(candidate), self._branches(candidate, D)
        before, after = (
            terms.shown(value, known.weight) for value in (known.impurity, candidate.conditional)
        )
        impurities = [branch.part.impurity for branch in candidate.branches]
        unweighted = {"unweighted": sum(impurities) / len(impurities), "added": sum(impurities)}
        scale = before if terms.regression else max(before, 1)

        symbol, slips = terms.after(D, a), unweighted
        if self.notation.name == Entropy.notation.name:
            slips = slips | in_other_logs(after)
        if terms.regression:
            slips = {"added": sum(impurities), "averaged": candidate.conditional}
        answer = Number(after, slips, scale)
        working = find(worked, "branches", "after")
        yield self.ask.number(f"{self.notation.name}_after", symbol, answer, branches, working, test=name)
        if not self.notation.lists_gains:  # CART's books compare what is left, and never subtract
            return

        gain, share = candidate.gain, candidate.rho
        givens: dict[str, float | Tex] = {terms.before(D): before, symbol: after}
        slips = {key: gain + share * (after - wrong) for key, wrong in unweighted.items()}
        slips |= in_other_logs(gain) | {"sign": -gain, "not_subtracted": after, "no_rho": gain / share}
        if share < 1:
            givens |= {"|D|": self.part.weight, r"|\tilde D|": known.weight}
        if candidate.penalty:
            givens[r"\log_2 c / |D|"] = candidate.penalty
        kind = "gain_j48" if candidate.penalty else "gain_gaps" if share < 1 else "gain"
        answer, symbol = Number(gain, slips, scale), terms.gain(a)
        yield self.ask.number(kind, symbol, answer, [self.ask.known(givens)], find(worked, "gain"), test=name)
        yield from self._ratio(candidate, branches, worked)

    def _ratio(self, candidate: Candidate, branches: list[Block], worked: list[Block]) -> Iterator[Question]:
        intrinsic, ratio, gain = candidate.intrinsic_value, candidate.ratio, candidate.gain
        if not intrinsic or ratio is None:
            return
        terms, a, name = self.terms, self.terms.feature_tex(candidate.feature), self.scores.test(candidate)
        symbol = terms.symbol("intrinsic", "D", a)
        if self.facts.context.settings.convention.unknown_is_a_branch and candidate.rho < 1:
            unknown = self.part.weight - candidate.known.weight
            branches = [*branches, self.writer.paragraph("practice.unknown_group", weight=unknown)]
        slips = in_other_logs(intrinsic) | {"sign": -intrinsic, "of_classes": candidate.known.impurity}
        answer = Number(intrinsic, slips, max(intrinsic, 1))
        yield self.ask.number("intrinsic", symbol, answer, branches, find(worked, "intrinsic"), test=name)

        givens: dict[str, float] = {
            terms.before(): self.impurity,
            terms.gain(a): gain,
            symbol: intrinsic,
        }
        slips = {"divisor": gain / self.impurity, "upside_down": intrinsic / gain if gain else math.nan}
        answer, symbol = Number(ratio, slips, 0.5 / intrinsic), terms.symbol("ratio", "D", a)
        yield self.ask.number(
            "ratio", symbol, answer, [self.ask.known(givens)], find(worked, "ratio"), test=name
        )

    def best_feature(self) -> Question:
        facts, terms, writer = self.facts, self.terms, self.writer
        ranked = sorted(facts.candidates, key=lambda c: (c is not facts.tied[0], not c.eligible, -c.score))
        kept = {candidate.feature for candidate in ranked[:MOST_OPTIONS]}
        shown = sorted((c for c in facts.candidates if c.feature in kept), key=lambda c: c.feature)
        gains = [terms.shown(c.gain, self.part.weight) for c in shown]
        name, columns = "highest", {terms.gain(): gains}
        slips = {"worst": gains.index(min(gains))}
        if facts.average_gain is not None:
            ratios = [c.score for c in shown]
            name, columns = "by_ratio", columns | {terms.symbol("ratio"): ratios}
            slips = {"by_gain": gains.index(max(gains))}
            if not shown[top := ratios.index(max(ratios))].eligible:
                slips["below_average"] = top
        elif not self.notation.lists_gains and all(c.rho == 1 for c in shown):
            left = [terms.shown(c.conditional, self.part.weight) for c in shown]
            name, columns = "lowest", {terms.after(): left}
        tests = list(map(self.scores.test, shown))
        heads = [writer.rich("tree.head.feature"), *columns]
        givens: list[Block] = [table(writer, heads, zip(tests, *columns.values(), strict=True))]
        if len(shown) < len(facts.candidates):
            givens.append(writer.note("tree.some_of", shown=len(shown), all=len(facts.candidates)))
        if facts.average_gain is not None:
            givens.insert(0, writer.paragraph("practice.average", average=facts.average_gain))
        # Scores that read alike in the table are a tie for her, whatever their later digits.
        printed = [writer.number(score) for score in [*columns.values()][-1]]
        best = printed[[c.feature for c in shown].index(facts.tied[0].feature)]
        tied = {candidate.feature for candidate in facts.tied}
        right = [k for k, c in enumerate(shown) if c.feature in tied or (c.eligible and printed[k] == best)]
        working: list[Block] = [writer.result("practice.best", test=self.scores.test(facts.tied[0]))]
        if len(right) > 1:
            working.append(writer.note("practice.tie", tied=terms.listed([tests[k] for k in right])))
        return self.ask.choice(name, tests, Choice(frozenset(right), slips), givens, working)

    def _whether(self, name: str, splits: bool, tie: bool, givens: list[Block]) -> Question:
        options = [self.writer.rich("practice.option.split"), self.writer.rich("practice.option.leaf")]
        passes: Block = self.writer.result(f"practice.{name}.passes")
        working = [passes] if splits else find(self.worked, "verdict")
        if tie:
            working.append(self.writer.note("practice.close_call"))
        answer = Choice(frozenset({0, 1} if tie else {0 if splits else 1}))
        return self.ask.choice(name, options, answer, givens, working)

    def _enough_gain(self) -> Question:
        score, least = self.facts.tied[0].score, self.facts.context.settings.min_gain
        given = self.writer.paragraph("practice.best_score", score=score, least=least)
        tie = self.writer.number(score) == self.writer.number(least)
        return self._whether("min_gain", self.facts.node.stop != Stop.MIN_GAIN, tie, [given])

    def _pre_pruning(self) -> Question:
        trial, number = self.facts.validation, self.writer.number
        assert trial is not None
        key = "practice.trial.squared" if self.terms.regression else "practice.trial.wrong"
        given = self.writer.paragraph(key, rows=trial.total, leaf=trial.before, split=trial.after)
        tie = number(trial.before) == number(trial.after)
        return self._whether("pre_pruning", self.facts.node.stop != Stop.VALIDATION, tie, [given])
