"""The top of a tree, in which a given function has the say at every node."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .....arrays import Array, Ints
from .....teach.exercises.data import Data
from .....teach.exercises.exercise import Function
from .....worked.document import Inset
from .....worked.writer import Writer
from ..sheet_parts import TreeSketch
from . import cases
from .book import entropy
from .slips import left_after

MOST_LEAVES = 9  # that the figure has room for
MOST_DEPTH = 4
LONGEST_TEXT = 18
Split = tuple[float, str, Array]  # its score, its feature, and the branch that each row takes


def by_impurity(impurity: Function, data: Data, writer: Writer) -> Inset:
    def fall(values: Array, labels: Array) -> float:
        return float(impurity(labels) - left_after(impurity, values, labels))

    return by_score(fall, data, writer)


def by_score(score: Function, data: Data, writer: Writer) -> Inset:
    columns = cases.nominal_columns(data)

    def splits(rows: Ints) -> list[Split]:
        varied = {name: values[rows] for name, values in columns.items() if len(set(values[rows])) > 1}
        return [(float(score(values, data.labels[rows])), name, values) for name, values in varied.items()]

    return _sketched(_grown(splits, data.labels, np.arange(len(data.labels))), writer)


def by_threshold(best_threshold: Function, data: Data, writer: Writer) -> Inset:
    def splits(rows: Ints) -> list[Split]:
        found = []
        for name, column in cases.numeric(data).items():
            values, labels = column[rows], data.labels[rows]
            known = ~np.isnan(values)
            if cases.can_be_cut(values[known], labels[known]):
                cut = float(best_threshold(values[known], labels[known]))
                sides = np.where(known, np.where(values <= cut, f"≤ {cut:.4g}", f"> {cut:.4g}"), "?")
                found.append((-left_after(entropy, sides, labels), name, sides))
        return found

    return _sketched(_grown(splits, data.labels, np.arange(len(data.labels))), writer)


def whole(id3: Function, data: Data, writer: Writer) -> Inset:
    return _sketched(id3(*cases.tables_of(data)[0]), writer)


def _grown(splits: Callable[[Ints], list[Split]], labels: Array, rows: Ints, depth: int = 0) -> Any:
    """In the form that the exercise ``id3`` returns."""
    here = labels[rows].tolist()
    if len(set(here)) == 1 or not (candidates := splits(rows)):
        return max(here, key=here.count)
    if depth == MOST_DEPTH:
        return "…"
    _, feature, taken = max(candidates, key=lambda split: round(split[0], 6))
    branches = {value: rows[taken == value] for value in dict.fromkeys(taken.tolist())}
    return {feature: {value: _grown(splits, labels, some, depth + 1) for value, some in branches.items()}}


def _sketched(tree: Any, writer: Writer) -> Inset:
    """As deep as there is room for."""

    def text(value: Any) -> str:
        name = writer.name(str(value))
        return name if len(name) <= LONGEST_TEXT else name[: LONGEST_TEXT - 1] + "…"

    def sketch(node: Any, edge: str, depth: int) -> TreeSketch:
        if not isinstance(node, Mapping):
            return {"edge": edge, "text": text(node), "children": []}
        ((feature, branches),) = node.items()
        if not depth:
            return {"edge": edge, "text": "…", "children": []}
        children = [sketch(branches[value], text(value), depth - 1) for value in sorted(branches, key=_order)]
        return {"edge": edge, "text": text(feature), "children": children}

    sketches = [sketch(tree, "", depth) for depth in range(MOST_DEPTH, 0, -1)]
    fitting = next((each for each in sketches if _leaves(each) <= MOST_LEAVES), sketches[-1])
    return {"kind": "inset", "name": "exercise.tree", "data": fitting}


def _order(value: Any) -> tuple[int, str]:
    """The same for her tree as for the book's, with ranges from low to high."""
    return {"≤": -1, ">": 1}.get(str(value)[:1], 0), str(value)


def _leaves(sketch: TreeSketch) -> int:
    return sum(map(_leaves, sketch["children"])) or 1
