"""A pruning problem: a tree of four leaves, pruned once on validation rows and once by its weakest links."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Any

import numpy as np

from ....arrays import Array
from ....data.table import Table
from ....pausing import finish
from ....teach.marking import Count, Number
from ....teach.questions import Asker, Follows, Question
from ....teach.worksheets.problem import Dice, lettered
from ....tree import CARTClassifier
from ....worked.document import Block, Document
from ....worked.writer import Tex, Writer, formula, table
from ..worked import TreeSteps
from ..worked.pruning import write_pruning
from ..worked.pruning_facts import Link, PruningFacts, pruning_facts
from ..worked.terms import Terms, summed
from .pruning import PruningQuestions
from .sheet_parts import THEMES, VALUES, Row, Theme, lowest, rows_grid, sketch, table_of

FEATURES, CLASSES = ("A", "B", "C"), VALUES["Y"]
CASES: list[Row] = list(product(*(VALUES[name][:2] for name in FEATURES)))
HELD_OUT = 10
CLEAR = 0.3  # the least difference between two values of g(t), or between one and α
ALPHAS = [halves / 2 for halves in range(1, 13)]
# A small leaf's rows, of its own class and of the other. If both are heavy, the root's split gains least.
LIGHT, HEAVY = ((1, 0), (2, 0), (2, 1), (3, 1), (3, 2)), ((3, 0), (4, 0), (4, 1), (5, 1))
CUT = 0  # the place of "prune" among the options

Labelled = tuple[Row, str]


def draw_pruning(dice: Dice) -> "PruningProblem | None":
    asked = dice.shuffled(range(len(FEATURES)))  # at the root, and at its two children
    wanted = dice.pick((1, 2, 2, 3))  # leaves in the best subtree, of which 2 fits least often
    mixes = dice.pick((LIGHT, HEAVY)) if wanted == 1 else LIGHT
    training, validation = _rows(asked, mixes, dice)
    splits = [{"path": path, "feature": FEATURES[k]} for path, k in zip(([], [0], [1]), asked, strict=True)]

    def fitted(**pruning: Any) -> TreeSteps:
        estimator, (X_val, y_val) = CARTClassifier(max_depth=2, **pruning), _xy(validation)
        return TreeSteps(estimator, finish(estimator.fit_steps(*_xy(training), None, X_val, y_val, splits)))

    steps = fitted(pruning="reduced_error")
    sequence = steps.history.sequence
    turns = sequence.alpha[1:] * len(training)
    clear = [alpha for alpha in ALPHAS if np.abs(turns - alpha).min() > CLEAR + 1e-9]
    alphas = [alpha for alpha in clear if sequence.leaves[np.count_nonzero(turns < alpha)] == wanted]
    if not alphas:
        return None
    alpha = dice.pick(alphas)
    cuts = _decisions(fitted(pruning="cost_complexity", ccp_alpha=alpha / len(training)))
    if any(b.g - a.g < CLEAR + 1e-9 for cut in cuts for a, b in pairwise(cut.links[:2])):
        return None
    held, truths = [row for row, _ in validation], [label for _, label in validation]
    return PruningProblem(Theme(dice.pick(THEMES)), held, truths, alpha, steps, _decisions(steps)[:2], cuts)


def _rows(
    asked: list[int], mixes: Sequence[tuple[int, int]], dice: Dice
) -> tuple[list[Labelled], list[Labelled]]:
    """For training and for validation. Under each side are a large leaf and a small one of the other class.

    A cut changes only the small leaf's predictions, so an odd number of validation rows there cannot tie.
    """
    training: list[Labelled] = []
    validation: list[Labelled] = []
    for side, (usual, other) in enumerate(dice.shuffled([CLASSES, CLASSES[::-1]])):
        on_side, feature = [c for c in CASES if c[asked[0]] == _of(asked[0], side)], asked[side + 1]
        large, small = ([c for c in on_side if c[feature] == _of(feature, k)] for k in dice.shuffled((0, 1)))
        mix = dice.pick(mixes)
        training += [(large[0], usual)] * dice.pick(range(6, 10)) + [(large[0], other)] * dice.pick((0, 0, 1))
        training += [(small[0], other)] * mix[0] + [(small[0], usual)] * mix[1]
        few = dice.pick((1, 3))
        validation += [(dice.pick(small), dice.pick(CLASSES)) for _ in range(few)]
        validation += [
            (dice.pick(large), dice.pick((usual, usual, usual, other))) for _ in range(HELD_OUT // 2 - few)
        ]
    return training, sorted(validation)


def _of(feature: int, branch: int) -> str:
    return VALUES[FEATURES[feature]][branch]


def _xy(rows: list[Labelled]) -> tuple[Table, Array]:
    return table_of(FEATURES, [row for row, _ in rows]), np.array([label for _, label in rows])


def _decisions(steps: TreeSteps) -> list[PruningFacts]:
    [stage] = steps.history.stages
    return [pruning_facts(steps, stage, place) for place in range(len(stage.decisions.node))]


def _best_sizes(alpha: float, root: float, *below: float) -> set[int]:
    """The leaves of the best subtree, from the whole tree's g(t): a cut adds g(t) − α for each leaf lost."""
    cuts = [g - alpha for g in below if g <= alpha]
    return {1} if 3 * (root - alpha) <= sum(cuts) else {4 - len(cuts)}


@dataclass(frozen=True)
class PruningProblem:
    theme: Theme
    held: list[Row]  # the validation rows
    truths: list[str]
    alpha: float  # the books'
    steps: TreeSteps
    trials: list[PruningFacts]  # on the validation rows, at the root's two children
    cuts: list[PruningFacts]  # of weakest links, up to α

    @property
    def identity(self) -> object:
        return tuple(sorted(round(link.g, 6) for link in self.cuts[0].links)), *self.held, *self.truths

    def _terms(self, writer: Writer) -> Terms:
        return Terms(self.steps.context, self.theme.writer(writer))

    def statement(self, writer: Writer) -> list[Block]:
        terms, tree = self._terms(writer), self.steps.history.unpruned
        nodes = (self.steps.node(tree, node) for node, _ in tree.depth_first())
        heads = [writer.rich(f"tree.head.{head}") for head in ("node", "path", "classes")]
        rows = ([str(n.id + 1), terms.conditions(n.conditions) or "–", terms.mix(n.part)] for n in nodes)
        validated = [writer.rich(f"worksheet.pruning.{task}") for task in ("accuracy", "validate")]
        weighed = [writer.rich(f"worksheet.pruning.{task}", alpha=self.alpha) for task in ("links", "alpha")]
        return [
            writer.paragraph("worksheet.pruning.intro", target=terms.writer.name("Y")),
            sketch(self.steps, tree, terms.writer, numbered=True),
            table(writer, heads, rows),
            writer.paragraph("worksheet.pruning.held_out", rows=HELD_OUT),
            rows_grid(FEATURES, self.held, self.truths, terms.writer),
            *lettered(validated),
            writer.paragraph("worksheet.pruning.cost"),
            *lettered(weighed, len(validated)),
        ]

    def questions(self, writer: Writer) -> list[Question]:
        terms = self._terms(writer)
        return [*self._validated(terms), *self._weighed(terms)]

    def _validated(self, terms: Terms) -> Iterator[Question]:
        writer, first = terms.writer, self.trials[0].validation
        assert first
        share = 1 - first.before / HELD_OUT
        answer = Number(share, {"error_rate": 1 - share}, 0, share=True)
        right = terms.fraction(HELD_OUT - first.before, HELD_OUT)
        working: list[Block] = [self._predictions(terms), formula(right, writer.number(share))]
        yield Asker(writer).number("whole_accuracy", "", answer, [], working).on_sheet("a", "accuracy")
        yield from self._trial(0, ["accuracy"], lambda whole: whole, terms)
        needs = ["accuracy", "accuracy2", "prune2"]
        yield from self._trial(1, needs, lambda whole, cut, choice: cut if choice == CUT else whole, terms)

    def _predictions(self, terms: Terms) -> Block:
        steps, tree, held = self.steps, self.steps.history.unpruned, self.steps.history.validation
        assert held
        found = [steps.prediction(tree, x) for x in held.X]
        rows = (
            [row, terms.node(each.arrivals[0].leaf.id), terms.label(each.prediction), terms.label(truth)]
            for row, (each, truth) in enumerate(zip(found, self.truths, strict=True), 1)
        )
        heads = [terms.writer.rich(key) for key in ("column.row", "tree.head.leaf", "tree.head.predicts")]
        return table(terms.writer, [*heads, terms.writer.name("Y")], rows)

    def _trial(
        self, place: int, needs: list[str], before: Callable[..., float], terms: Terms
    ) -> list[Question]:
        """``before`` is her accuracy as the tree stands, from her answers to ``needs``."""
        facts, writer = self.trials[place], terms.writer
        accuracy, prune = PruningQuestions(facts, writer)
        node, rise = facts.as_leaf.node.id + 1, (facts.subtree_cost - facts.as_leaf.cost) / HELD_OUT
        accuracy = replace(
            accuracy, symbol="", prompt=writer.rich("worksheet.pruning.ask.accuracy", node=node)
        )
        prune = replace(prune, prompt=writer.rich("worksheet.pruning.ask.prune", node=node))
        decided = Follows([f"accuracy{node}", *needs], lambda after, *hers: {int(after <= before(*hers))})
        return [
            accuracy.on_sheet("b", f"accuracy{node}", Follows(needs, lambda *hers: before(*hers) + rise)),
            prune.on_sheet("b", f"prune{node}", decided),
        ]

    def _weighed(self, terms: Terms) -> Iterator[Question]:
        writer, ask = terms.writer, Asker(terms.writer)
        links = sorted(self.cuts[0].links, key=lambda link: link.node)
        ids = [f"g{link.node + 1}" for link in links]
        for id, link in zip(ids, links, strict=True):
            yield self._link(link, terms).on_sheet("c", id)
        weakest = next(iter(PruningQuestions(self.cuts[0], writer)))
        yield weakest.on_sheet("c", "weakest", Follows(ids, lowest))
        leaves = ask.number("kept_leaves", "", Count(self.cuts[-1].leaves_after), [], self._sequence(terms))
        yield leaves.on_sheet("d", "leaves", Follows(ids, lambda *hers: _best_sizes(self.alpha, *hers)))

    def _link(self, link: Link, terms: Terms) -> Question:
        tree, number, t = self.steps.history.unpruned, terms.number, link.node + 1
        parts = {
            k: self.steps.node(tree, k).part for k in (link.node, *tree.leaves_under(link.node).tolist())
        }
        node, *leaves = parts.values()
        working: list[Block] = [
            formula(
                f"C(t_{k + 1})",
                rf"{number(part.weight)} \times \left({terms.put_in(terms.notation, part.counts)}\right)",
                number(part.weight * part.impurity),
            )
            for k, part in parts.items()
        ]
        below = summed([number(leaf.weight * leaf.impurity) for leaf in leaves])
        numbers = rf"\frac{{{number(link.leaf_risk)} - ({below})}}{{{link.leaves} - 1}}"
        working.append(formula(f"g(t_{t})", numbers, number(link.g)))
        slips = {
            "all_leaves": (link.leaf_risk - link.subtree_risk) / link.leaves,
            "sign": -link.g,
            "no_count": (node.impurity - sum(leaf.impurity for leaf in leaves)) / (link.leaves - 1),
        }
        # Each impurity's rounding is multiplied by its rows, at the node and again at the leaves.
        answer = Number(link.g, slips, 2.2 * node.weight / (link.leaves - 1))
        return Asker(terms.writer).number("link", f"g(t_{t})", answer, [], working, node=t)

    def _sequence(self, terms: Terms) -> list[Block]:
        """Each subtree with the α from which it is best, and the one that is kept."""
        writer, sequence, total = terms.writer, self.steps.history.sequence, terms.context.total_weight
        rows = [
            terms.row(Tex(f"T_{k}"), leaves, alpha * total, chosen=k == len(self.cuts))
            for k, (leaves, alpha) in enumerate(
                zip(sequence.leaves.tolist(), sequence.alpha.tolist(), strict=True)
            )
        ]
        return [
            writer.paragraph("worksheet.pruning.sequence"),
            *terms.grid(["subtree", "leaves", Tex(r"\alpha")], rows),
            writer.result(
                "worksheet.pruning.kept",
                alpha=self.alpha,
                k=len(self.cuts),
                leaves=self.cuts[-1].leaves_after,
            ),
        ]

    def answers(self, writer: Writer) -> list[Block]:
        return []  # each is a number or a choice, which the key lists

    def working(self, writer: Writer) -> list[Document]:
        terms = self._terms(writer)
        writer, asked = terms.writer, {question.id: question for question in self.questions(writer)}
        quoted = [block for id in ("g2", "g3", "g1", "weakest") for block in asked[id].working]
        links = [block for place, block in enumerate(quoted) if block not in quoted[:place]]
        return [
            Document(writer.rich("worksheet.pruning.whole"), asked["accuracy"].working),
            *(write_pruning(facts, writer) for facts in self.trials),
            Document(writer.rich("worksheet.pruning.weakest"), [*links, *asked["leaves"].working]),
        ]
