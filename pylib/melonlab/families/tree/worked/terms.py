"""The pieces that every step of a tree is written with: symbols in either notation, sums, names and rules."""

from collections.abc import Iterable, Sequence

from ....arrays import Floats, Ints
from ....tree.conditions import Condition, simplified
from ....tree.criteria import Notation
from ....tree.structure import Stop
from ....worked.document import Block, Formula, Grid, GridRow, Rich
from ....worked.writer import Tex, Writer, formula, joined, math_span, row_span, tagged, tex_text, text_span
from .facts import Context, Node, Part

MOST_TERMS = 12
MOST_ROWS = 40

# Zhou's symbol, then Li Hang's. In them, #D is a set of rows and #a a feature.
_SYMBOLS = {
    "intrinsic": (r"\operatorname{IV}(#a)", "H_{#a}(#D)"),
    "ratio": (r"\operatorname{Gain\_ratio}(#D, #a)", "g_R(#D, #a)"),
    "feature": ("a", "A"),
    "branch": ("#D^{#a}", "#D_{#a}"),
    "index": ("v", "i"),
    "share": ("p_k", r"\frac{|C_k|}{|D|}"),
}


class Terms:
    def __init__(self, context: Context, writer: Writer) -> None:
        self.context, self.writer, self.number = context, writer, writer.number
        self.regression, self.notation = not context.classes, context.settings.target.notation

    def _written(self, symbols: tuple[str, str], D: str, a: str | None) -> Tex:
        which = self.writer.notation == "li"
        return Tex(symbols[which].replace("#D", D).replace("#a", a or _SYMBOLS["feature"][which]))

    def symbol(self, name: str, D: str = "D", a: str | None = None) -> Tex:
        return self._written(_SYMBOLS[name], D, a)

    def before(self, D: str = "D") -> Tex:
        """The symbol of this tree's impurity. ``after`` is what a split leaves of it."""
        return self._written(self.notation.before, D, None)

    def after(self, D: str = "D", a: str | None = None) -> Tex:
        return self._written(self.notation.after, D, a)

    def gain(self, a: str | None = None) -> Tex:
        return self._written(self.notation.gain, "D", a)

    def shown(self, impurity: float, weight: float) -> float:
        """In regression the books add squared errors up instead of averaging them."""
        return impurity * weight if self.regression else impurity

    def fraction(self, part: float, whole: float) -> str:
        return rf"\frac{{{self.number(part)}}}{{{self.number(whole)}}}"

    def put_in(self, notation: Notation, counts: Sequence[float], tags: Sequence[str] | None = None) -> str:
        """An impurity's formula with the shares of these counts in it."""
        (term, between, around), total = notation.numbers, sum(counts)
        shown = [k for k, count in enumerate(counts) if count or not notation.skips_zeros]
        terms = [term.replace("#", self.fraction(counts[k], total)) for k in shown]
        if tags:
            terms = [tagged(tags[k], each) for k, each in zip(shown, terms, strict=True)]
        if len(terms) == 1:  # a lone term needs no brackets after a minus sign
            around = around.replace(r"-\left(#\right)", "-#")
        return around.replace("#", summed(terms, between))

    def impurity(
        self, part: Part, D: str = "D", defined: bool = False, targets: Floats | None = None
    ) -> Formula:
        """The impurity with the counts put in; with ``defined``, its definition first."""
        definition, p = self.notation.definition, self.symbol("share")
        if p != "p_k":
            definition = definition.replace("p_k^", rf"\left({p}\right)^").replace("p_k", p)
        if self.regression:
            mean = self.writer.factor(float(part.prediction))
            listed = [] if targets is None else targets[: MOST_TERMS + 1].tolist()
            numbers = summed([f"{{({self.number(y)} - {mean})^2}}" for y in listed], short=True)
        else:
            tags = [f"class:{k}" for k in self.context.class_numbers]
            numbers = self.put_in(self.notation, part.counts, tags)
        result = self.number(self.shown(part.impurity, part.weight))
        return formula(*filter(None, [self.before(D), definition if defined else "", numbers, result]))

    def feature_tex(self, feature: int) -> Tex:
        return tagged(f"feature:{feature}", tex_text(self.writer.name(self.context.features[feature])))

    def feature(self, feature: int) -> Rich:
        return text_span(self.writer.name(self.context.features[feature]), f"feature:{feature}")

    def node(self, node: int) -> Rich:
        return text_span(self.writer.word("tree.node", number=node + 1), f"node:{node}")

    def condition(self, condition: Condition, every_value: bool = False) -> Rich:
        if condition.threshold is not None:
            shortened = self.context.thresholds.shortened(condition.feature, condition.threshold)
            condition = condition._replace(threshold=shortened)
        text = condition.text(self.writer.name, exact=every_value and condition.threshold is None)
        return text_span(text, f"feature:{condition.feature}")

    def conditions(self, conditions: Iterable[Condition]) -> Rich:
        """A rule is true only in full, so none of it is left out."""
        parts = [self.condition(each, every_value=True) for each in simplified(conditions)]
        return joined(parts, self.writer.word("tree.and"))

    def listed(self, items: Sequence[Rich], most: int = MOST_ROWS, separator: str = "") -> Rich:
        more = [text_span("…")] if len(items) > most else []
        return joined([*items[:most], *more], separator or self.writer.word("list.comma"))

    def rows(self, rows: Ints, weights: Floats | None = None) -> Rich:
        items = [row_span(row) for row in rows[: MOST_ROWS + 1].tolist()]
        for item, weight in zip(items, [] if weights is None else weights, strict=False):
            item += text_span(f" (×{weight:.{max(self.writer.digits, 1)}g})") if weight != 1 else []
        return self.listed(items, separator=", ")

    def label(self, prediction: str | float) -> Rich:
        if not isinstance(prediction, str):
            return self.writer.cell(prediction)
        number = self.context.class_numbers[self.context.classes.index(prediction)]
        return text_span(self.writer.name(prediction), f"class:{number}")

    def answer(self, prediction: str | float) -> Rich:
        """A prediction within a sentence, where a class such as "no" must not read as one of its words."""
        label = self.label(prediction)
        return self.writer.rich("tree.quoted", label=label) if isinstance(prediction, str) else label

    def mix(self, part: Part) -> Rich:
        """Such as "yes: 8; no: 9", or the mean."""
        if self.regression:
            return self.writer.rich("tree.mean", mean=part.prediction)
        counts = zip(self.context.classes, part.counts, strict=True)
        items = [self._count(name, n) for name, n in counts if n]
        return self.listed(items, MOST_TERMS, self.writer.word("tree.between_counts")) or text_span("–")

    def _count(self, name: str, count: float) -> Rich:
        label = self.label(name)
        spans = self.writer.rich("tree.count", label=label, count=count)
        if all(span["kind"] == "text" for span in spans):  # one span lights up as one
            spans = text_span("".join(span["text"] for span in spans))
        return [{**span, "tag": label[0]["tag"]} for span in spans]

    def whereabouts(self, node: Node) -> Block:
        key = "tree.holds" if node.conditions else "tree.root_holds"
        where = self.conditions(node.conditions)
        return self.writer.paragraph(
            key, node=self.node(node.id), where=where, rows=node.part.rows, mix=self.mix(node.part)
        )

    def reason(self, stop: Stop) -> Rich:
        settings = self.context.settings
        return self.writer.rich(
            f"tree.stop.{stop.name.lower()}",
            depth=settings.max_depth,
            rows=settings.min_samples_split if stop == Stop.MIN_SAMPLES_SPLIT else settings.min_samples_leaf,
            weight=settings.least_weight,
            epsilon=settings.min_gain,
        )

    def class_tie(self, part: Part) -> list[Block]:
        top = max(part.counts, default=0)
        if not top or sum(count >= top * (1 - 1e-10) for count in part.counts) < 2:
            return []
        return [self.writer.note("tree.class_tie", label=self.answer(part.prediction))]

    def grid(self, heads: Sequence[str], rows: list[GridRow], of: int = 0, **values: object) -> list[Block]:
        """A head is a symbol, or the message ``tree.head.<name>``. A note says if ``of`` is more rows."""
        header = [
            math_span(h) if isinstance(h, Tex) else self.writer.rich(f"tree.head.{h}", **values)
            for h in heads
        ]
        grid: Grid = {"kind": "grid", "header": header, "rows": rows}
        return [grid, self.writer.note("tree.some_of", shown=len(rows), all=of)] if of > len(rows) else [grid]

    def known_rows(self, known: Part) -> Block:
        return self.writer.paragraph("tree.known", rows=known.rows, mix=self.mix(known))

    def if_raised(self, child: Node, cost: float) -> Block:
        return self.writer.paragraph("tree.raised", branch=self.condition(child.conditions[0]), cost=cost)

    def row(self, *cells: object, tag: str | None = None, chosen: bool = False) -> GridRow:
        row: GridRow = {"cells": list(map(self.writer.cell, cells)), "chosen": chosen}
        return {**row, "tag": tag} if tag else row


def summed(terms: Sequence[str], sign: str = " + ", short: bool = False) -> str:
    most = 5 if short else MOST_TERMS
    return sign.join(terms if len(terms) <= most else [*terms[: most - 2], r"\cdots"])
