"""Writing the candidates side by side, each opening into its own sum."""

from typing import TypedDict

from ....arrays import Array, Floats, largest_first, spread_out
from ....tree.criteria import Entropy
from ....tree.fast.numeric import midpoints
from ....worked.document import Block, GridRow, Inset, Rich, with_id
from ....worked.writer import Tex, formula, text_span
from .growth_facts import Alternatives, Candidate, GrowthFacts
from .terms import MOST_TERMS, Terms, summed

MOST_CANDIDATES = 40
MOST_ALTERNATIVES = 20
MOST_PLOTTED = 300


class CutCurve(TypedDict):
    """The inset "tree.cuts": a numeric feature's score against the threshold."""

    node: int
    column: str
    feature: str  # that column, as the reader knows it
    score: str
    thresholds: Array
    scores: Array
    best: tuple[float, float]
    best_text: str  # its threshold


class Scores:
    def __init__(self, facts: GrowthFacts, terms: Terms) -> None:
        self.facts, self.terms, self.writer, self.number = facts, terms, terms.writer, terms.number
        self.notation, self.weight = terms.notation, facts.node.part.weight
        self.settings, self.convention = facts.context.settings, facts.context.settings.convention

    def definition(self) -> Block:
        terms, v = self.terms, self.terms.symbol("index")
        Dv = terms.symbol("branch", "D", v)
        share = "" if terms.regression else rf"\frac{{|{Dv}|}}{{|D|}}"
        after = rf"\sum_{v} {share} {terms.before(Dv)}"
        if not self.notation.lists_gains:
            return formula(terms.after(), after)
        if self.settings.by_ratio:
            return formula(terms.symbol("ratio"), rf"\frac{{{terms.gain()}}}{{{terms.symbol('intrinsic')}}}")
        return formula(terms.gain(), f"{terms.before()} - {after}")

    def table(self) -> list[Block]:
        terms, candidates = self.terms, self.facts.candidates
        kept = {
            c.feature for c in sorted(candidates, key=lambda c: (not c.eligible, -c.score))[:MOST_CANDIDATES]
        }
        kept |= {c.feature for c in self.facts.tied[:1]}
        gaps, top = any(c.rho < 1 for c in candidates), max(c.score for c in candidates)
        heads = [terms.after(r"\tilde D" if gaps else "D"), terms.gain()]
        if self.settings.by_ratio:
            heads = [heads[1], terms.symbol("intrinsic"), terms.symbol("ratio")]
        rows = [self._row(candidate, gaps, top) for candidate in candidates if candidate.feature in kept]
        heads = [Tex(r"\rho"), *heads] if gaps else heads
        grid, *notes = terms.grid(["feature", *heads], rows, len(candidates))
        return [with_id("candidates", grid), *notes]

    def _row(self, candidate: Candidate, gaps: bool, top: float) -> GridRow:
        numbers: list[object] = [self._after(candidate), self._gain(candidate)]
        if candidate.ratio is not None:
            gain = self.writer.cell(candidate.gain) + text_span("" if candidate.eligible else " †")
            numbers = [gain, candidate.intrinsic_value, candidate.ratio]
        won = candidate is next(iter(self.facts.tied), None)
        cells = [candidate.rho, *numbers] if gaps else numbers
        row = self.terms.row(self.test(candidate), *cells, tag=f"feature:{candidate.feature}", chosen=won)
        return {
            **row,
            "bar": max(candidate.score, 0) / top if top > 0 else 0.0,
            "details": self.sum(candidate),
        }

    def test(self, candidate: Candidate) -> Rich:
        """The feature, with its cut or subset if it has one."""
        if candidate.threshold is None and self.settings.nominal_splits == "multiway":
            return self.terms.feature(candidate.feature)
        return self.terms.condition(candidate.branches[0].condition)

    def _after(self, candidate: Candidate) -> float:
        return self.terms.shown(candidate.conditional, candidate.known.weight)

    def _gain(self, candidate: Candidate) -> float:
        return self.terms.shown(candidate.gain, self.weight)

    def sum(self, candidate: Candidate) -> list[Block]:
        terms, D = self.terms, "D" if candidate.rho == 1 else r"\tilde D"
        blocks = self._alternatives(candidate, D)
        if candidate.rho < 1:
            share = terms.fraction(candidate.known.weight, self.weight)
            rho = formula(r"\rho", share, self.number(candidate.rho))
            blocks += [terms.known_rows(candidate.known), rho, terms.impurity(candidate.known, D)]
        return blocks + self._branches(candidate, D) + self._gain_sum(candidate, D) + self._ratio(candidate)

    def _branches(self, candidate: Candidate, D: str) -> list[Block]:
        terms, Dv = self.terms, self.terms.symbol("branch", D, self.terms.symbol("index"))
        named = {
            terms.symbol("branch", D, str(v)): b for v, b in enumerate(candidate.branches[:MOST_TERMS], 1)
        }
        rows = [
            terms.row(name, terms.condition(b.condition), b.part.weight, terms.mix(b.part))
            for name, b in named.items()
        ]
        heads = [Dv, "branch", Tex(f"|{Dv}|"), "mean" if terms.regression else "classes"]
        impurities = [terms.impurity(branch.part, name) for name, branch in named.items()]
        return [
            with_id("branches", b) for b in (*terms.grid(heads, rows, len(candidate.branches)), *impurities)
        ]

    def _gain_sum(self, candidate: Candidate, D: str) -> list[Block]:
        terms, number, known = self.terms, self.number, candidate.known
        a = terms.feature_tex(candidate.feature)
        parts = [branch.part for branch in candidate.branches[: MOST_TERMS + 1]]
        weighted = [
            number(p.squared_error)
            if terms.regression
            else rf"{terms.fraction(p.weight, known.weight)} \times {self.writer.factor(p.impurity)}"
            for p in parts
        ]
        after = terms.after(D, a)
        in_symbols = f"{terms.before(D)} - {after}"
        before = number(terms.shown(known.impurity, known.weight))
        in_numbers = f"{before} - {self.writer.factor(self._after(candidate))}"
        if candidate.rho < 1 and not terms.regression:  # a sum over the known rows already counts only them
            in_symbols = rf"\rho \left({in_symbols}\right)"
            in_numbers = rf"{terms.fraction(known.weight, self.weight)} \times ({in_numbers})"
        if candidate.penalty and candidate.alternatives:
            in_symbols += r" - \frac{\log_2 c}{|D|}"
            in_numbers += rf" - \frac{{\log_2 {len(candidate.alternatives.gains)}}}{{{number(self.weight)}}}"
        return [
            with_id("after", formula(after, summed(weighted), number(self._after(candidate)))),
            with_id("gain", formula(terms.gain(a), in_symbols, in_numbers, number(self._gain(candidate)))),
            *([self.writer.note("tree.penalty")] if candidate.penalty else []),
        ]

    def _ratio(self, candidate: Candidate) -> list[Block]:
        if candidate.ratio is None or candidate.intrinsic_value is None:
            return []
        terms, a = self.terms, self.terms.feature_tex(candidate.feature)
        weights = [branch.part.weight for branch in candidate.branches]
        if self.convention.unknown_is_a_branch and candidate.rho < 1:
            weights.append(self.weight - candidate.known.weight)
        quotient = terms.fraction(candidate.gain, candidate.intrinsic_value)
        sizes, intrinsic = terms.put_in(Entropy.notation, weights), self.number(candidate.intrinsic_value)
        return [
            with_id("intrinsic", formula(terms.symbol("intrinsic", "D", a), sizes, intrinsic)),
            with_id("ratio", formula(terms.symbol("ratio", "D", a), quotient, self.number(candidate.ratio))),
        ]

    def _alternative_scores(self, candidate: Candidate, options: Alternatives) -> Floats:
        """As the books list them: the gain, or else the impurity that is left."""
        if self.notation.lists_gains:
            return options.gains
        return options.conditionals * self.terms.shown(1, candidate.known.weight)

    def _alternatives(self, candidate: Candidate, D: str) -> list[Block]:
        options, terms = candidate.alternatives, self.terms
        if options is None:
            return []
        kind, feature = "subsets" if options.subsets else "cuts", terms.feature(candidate.feature)
        blocks: list[Block] = [
            self.writer.paragraph(f"tree.{kind}", feature=feature, count=len(options.gains))
        ]
        scores = self._alternative_scores(candidate, options)
        if options.subsets or len(scores) <= MOST_ALTERNATIVES:
            best_first = largest_first(options.gains)[:MOST_ALTERNATIVES].tolist()
            rows = [
                terms.row(self._option(candidate, options, i), float(scores[i]), chosen=i == options.best)
                for i in sorted({options.best, *best_first})
            ]
            head = terms.gain() if self.notation.lists_gains else terms.after(D)
            blocks += terms.grid([kind, head], rows, len(scores), feature=feature)
        if not (self.facts.chosen and self.facts.chosen.feature == candidate.feature):  # shown unopened
            blocks += self.curve(candidate)
        if options.ties > 1:
            blocks.append(self.writer.note(f"tree.{kind}_tie", count=options.ties))
        if self.convention.moves_thresholds and not options.subsets:
            blocks.append(self.writer.note("tree.snapped"))
        return blocks

    def _option(self, candidate: Candidate, options: Alternatives, index: int) -> Rich:
        if options.subsets:
            return self.terms.listed([text_span(self.writer.name(value)) for value in options.subsets[index]])
        return text_span(
            self.facts.context.thresholds.text(candidate.feature, float(options.thresholds[index]))
        )

    def curve(self, candidate: Candidate) -> list[Inset]:
        options = candidate.alternatives
        if options is None or options.neighbours.shape[1] < 2:
            return []
        scores, count = self._alternative_scores(candidate, options), len(options.gains)
        spaced = spread_out(count, MOST_PLOTTED)
        shown = sorted({options.best, *spaced.tolist()})
        thresholds = midpoints(options.neighbours[:, shown])
        best = float(thresholds[shown.index(options.best)])
        curve: CutCurve = {
            "node": self.facts.node.id,
            "column": candidate.name,
            "feature": self.writer.name(candidate.name),
            "score": self.writer.word(f"tree.curve.{self.notation.name}"),
            "thresholds": thresholds,
            "scores": scores[shown],
            "best": (best, float(scores[options.best])),
            "best_text": self.facts.context.thresholds.text(candidate.feature, best),
        }
        return [{"kind": "inset", "name": "tree.cuts", "data": curve}]
