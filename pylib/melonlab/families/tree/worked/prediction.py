"""Writing how a tree reaches its prediction for one row: its path, read as a rule."""

from ....tree.conditions import in_full
from ....worked.document import Block, Document, Rich
from ....worked.writer import Writer, formula, tex_text, text_span
from .facts import PredictionFacts, RuleFacts
from .terms import Terms, summed


def write_prediction(facts: PredictionFacts, writer: Writer, title: Rich) -> Document:
    terms, first = Terms(facts.context, writer), facts.arrivals[0].leaf
    cells = [terms.feature(f) + text_span(f" = {_cell(x, writer)}") for f, x in facts.cells.items()]
    blocks: list[Block] = (
        [writer.paragraph("tree.row_has", cells=terms.listed(cells, len(cells)))] if cells else []
    )
    label = terms.answer(facts.prediction)
    if None in facts.cells.values() and not facts.shares_out:
        blocks.append(writer.paragraph("imported.tree.unknown"))
    elif None in facts.cells.values():
        return Document(
            title, [*blocks, *_mixture(facts, terms), writer.result("tree.predicts", label=label)]
        )
    key = "tree.rule" if first.conditions else "tree.predicts"
    blocks.append(writer.result(key, conditions=terms.conditions(first.conditions), label=label))
    key = "tree.leaf_holds" if first.part.rows else "tree.leaf_empty"
    blocks.append(
        writer.paragraph(key, node=terms.node(first.id), rows=first.part.rows, mix=terms.mix(first.part))
    )
    return Document(title, blocks + terms.class_tie(first.part))


def write_rules(facts: RuleFacts, writer: Writer, in_tab: bool = False) -> Document:
    """The Rules tab turns pages, and numbers the leaves as the diagram does."""
    terms = Terms(facts.context, writer)
    rows = [
        terms.row(
            terms.conditions(leaf.conditions) or "–",
            terms.label(leaf.part.prediction),
            leaf.part.weight if terms.regression else terms.mix(leaf.part),
            *([str(leaf.id + 1)] if in_tab else []),
            tag=f"node:{leaf.id}",
        )
        for leaf in facts.leaves
    ]
    heads = ["if", "then", "weight" if terms.regression else "classes", *(["node"] if in_tab else [])]
    rest = [] if in_tab else _rest("tree.more_rules", len(rows), facts.leaf_count, writer)
    return Document(writer.rich("tree.rules_title"), [*terms.grid(heads, rows), *rest])


def _rest(key: str, shown: int, count: int, writer: Writer) -> list[Block]:
    """Where to find what a table leaves out."""
    return [writer.note(key, shown=shown, all=count)] if count > shown else []


def _cell(value: str | float | None, writer: Writer) -> str:
    return "?" if value is None else writer.name(value) if isinstance(value, str) else in_full(value)


def _mixture(facts: PredictionFacts, terms: Terms) -> list[Block]:
    writer, classes = terms.writer, facts.context.classes
    k = classes.index(facts.prediction) if isinstance(facts.prediction, str) else 0
    rows = [
        terms.row(
            terms.node(a.leaf.id),
            terms.conditions(a.leaf.conditions),
            terms.mix(a.leaf.part),
            a.weight,
            tag=f"node:{a.leaf.id}",
        )
        for a in facts.arrivals
    ]
    products = [rf"{terms.number(a.weight)} \times {writer.factor(a.value[k])}" for a in facts.arrivals]
    name = f"P({tex_text(writer.name(classes[k]))})" if classes else r"\hat y"
    return [
        writer.paragraph("tree.unknown"),
        *terms.grid(["leaf", "path", "classes" if classes else "mean", "weight"], rows),
        *_rest("tree.more_paths", len(rows), facts.leaf_count, writer),
        formula(name, summed(products), terms.number(facts.value[k])),
    ]
