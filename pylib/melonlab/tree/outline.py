"""A tree as a nested outline, for a terminal or a notebook."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..data.schema import Schema
from ..display import Display, escape, heading, word
from .conditions import Condition, condition_into
from .structure import ANY, Tree, majority

MOST_LINES = 64  # of a display


class Line(NamedTuple):
    node: int
    depth: int
    condition: Condition | None  # None at the root
    outcome: str | None  # None unless it is a leaf

    @property
    def text(self) -> str:
        parts = [self.condition.text() if self.condition else None, self.outcome]
        return on_one_line(": ".join(part for part in parts if part is not None))


def on_one_line(text: str) -> str:
    """Line breaks and control characters in a name become spaces."""
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)


def prediction(tree: Tree, classes: list[str] | None, node: int) -> str:
    value = tree.summary.value[node]
    return classes[majority(value)] if classes else f"{value[0]:.6g}"


def outcome(tree: Tree, classes: list[str] | None, node: int) -> str:
    """Such as ``yes (12/1)``: the prediction, the rows' weight, and the weight that it gets wrong."""
    weight = tree.summary.weight[node]
    wrong = round(weight * (1 - tree.summary.value[node].max()), 2) if classes else 0
    return f"{prediction(tree, classes, node)} ({round(weight, 2):.12g}{f'/{wrong:.12g}' if wrong else ''})"


def lines(tree: Tree, schema: Schema, classes: list[str] | None) -> Iterator[Line]:
    """The root has a line only if it is a leaf."""
    for node, depth in tree.depth_first():
        if node or tree.is_leaf[node]:
            condition = condition_into(tree, schema, node) if node else None
            yield Line(node, depth, condition, outcome(tree, classes, node) if tree.is_leaf[node] else None)


def as_text(outline: Iterable[Line]) -> str:
    return "\n".join("|   " * (line.depth - 1) + line.text for line in outline)


def as_html(outline: Iterable[Line]) -> str:
    """Inner nodes fold."""
    parts, depth = [], 1
    for line in outline:
        parts.append("</details>" * (depth - line.depth) if line.depth else "")
        depth = line.depth + (line.outcome is None)
        if line.outcome is None:
            parts.append(f'<details open style="margin-left:1.5em"><summary>{escape(line.text)}</summary>')
        else:
            parts.append(f'<div style="margin-left:2.5em">{escape(line.text)}</div>')
    return "".join(parts) + "</details>" * (depth - 1)


def top(tree: Tree, schema: Schema, classes: list[str] | None) -> Display:
    """As many whole levels as are few enough to read. A branch that goes on below them says so."""
    depth = max(1, int(np.cumsum(list(map(len, tree.levels))).searchsorted(MOST_LINES, side="right")) - 1)
    last = tree.levels[depth] if depth < len(tree.levels) else tree.leaves
    leaves, shown = tree.sum_over_leaves(np.ones(len(tree))), []
    for line in islice(lines(tree.cut(last), schema, classes), MOST_LINES):
        goes_on = line.outcome is not None and not tree.is_leaf[line.node]
        shown.append(
            line._replace(outcome=word("branch", leaves=int(leaves[line.node]))) if goes_on else line
        )
    display = Display(as_text(shown), as_html(shown))
    return display.then(heading(word("cut_short"))) if len(shown) < len(tree.nodes) - 1 else display


def in_single_precision(tree: Tree) -> Tree:
    """For printing a tree that compares in float32, where further figures of a cut would mean nothing."""
    cuts = [float(str(np.float32(cut))) if cut < ANY else cut for cut in tree.tests.threshold.tolist()]
    return replace(tree, tests=tree.tests._replace(threshold=np.array(cuts)))
