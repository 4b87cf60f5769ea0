"""Answers of which several can be right, since a tie may go either way."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from .....arrays import Array
from .....teach.exercises.differences import Difference, as_numbers, in_numbers, literal
from .....tree import C45Classifier
from .....worked.document import Block
from .....worked.writer import Writer
from ...worked.scores import Scores
from ...worked.terms import Terms
from .book import Row, best_cut, columns, id3, opening, root

TIE = 1e-6  # gains this close are equal
Path = tuple[tuple[str, Any], ...]  # each feature on the way to a node, with its value


def threshold(answer: Any, values: Array, labels: Array) -> Difference | None:
    cuts = best_cut(values, labels).alternatives
    assert cuts is not None
    best, hers = cuts.gains >= cuts.gains.max() - TIE, as_numbers(answer)
    if hers is None or hers.size != 1 or not np.isfinite(hers).all():
        return in_numbers(answer, cuts.thresholds[cuts.best], ("threshold",), 0)
    low, high = cuts.neighbours[:, best]
    if (np.abs(hers.item() - cuts.thresholds[best]) <= 1e-4 * (high - low)).any():  # whatever the unit
        return None
    her, our = (literal(number, 12) for number in (hers.item(), cuts.thresholds[cuts.best]))
    at_a_row = hers.item() in (*low, *high)
    return Difference("value", {"name": "threshold"}, her, our, slip="no_midpoint" if at_a_row else "")


def tree(answer: Any, rows: list[Row], labels: Array, features: list[str]) -> Difference | None:
    found = next(_differences(answer, (), rows, labels, features), None)
    if found is None:
        return None
    # The feature that is wanted here has been used in another branch.
    if found.kind == "early_leaf" and f"{found.values['best']}: {{" in literal(answer):
        found = replace(found, slip="shared_features")
    return replace(found, hers=literal(answer), ours=literal(id3(rows, labels, features)))


def node_working(
    writer: Writer, found: Difference, rows: list[Row], labels: Array, features: list[str]
) -> list[Block]:
    """Of the node at which her tree goes wrong."""
    for feature, value in found.at:
        rows, labels, features = _branch(feature, value, rows, labels, features)
    facts = root(columns(rows, features), labels)
    table = Scores(facts, Terms(facts.context, writer)).table() if facts.candidates else []
    return [*opening(facts, writer), *table]


def _branch(
    feature: str, value: Any, rows: list[Row], labels: Array, features: list[str]
) -> tuple[list[Row], Array, list[str]]:
    kept = [place for place, row in enumerate(rows) if row[feature] == value]
    return [rows[place] for place in kept], labels[kept], [other for other in features if other != feature]


def _differences(
    node: Any, path: Path, rows: list[Row], labels: Array, features: list[str]
) -> Iterator[Difference]:
    """From the root down. Where no feature gains anything, the books differ on whether to split."""

    def found(kind: str, slip: str = "", **values: Any) -> Difference:
        place = "tree" + "".join(f"[{literal(feature)}][{literal(value)}]" for feature, value in path)
        said = {name: literal(value) for name, value in values.items()}
        return Difference(kind, {"name": place, **said}, at=path, slip=slip)

    counts = Counter(labels.tolist())
    commonest = [label for label, count in counts.items() if count == max(counts.values())]
    gains = dict.fromkeys(features, 0.0)
    if len(counts) > 1:
        gains |= {each.name: each.gain for each in root(columns(rows, features), labels).candidates}
    best = max(gains, key=gains.__getitem__, default="")
    if not isinstance(node, Mapping):
        if not np.isscalar(node):
            yield found("tree_form")
        elif best and gains[best] > TIE:
            yield found("early_leaf", best=best)
        elif node not in commonest:
            yield found("leaf", "first_label" if node == labels[0] else "", label=node, best=commonest[0])
        return
    feature, branches = next(iter(node.items()), (None, None))
    if len(node) != 1 or not isinstance(branches, Mapping) or feature not in rows[0]:
        yield found("tree_form")
    elif len(counts) == 1:
        yield found("pure", label=commonest[0])
    elif feature not in features:
        yield found("feature_again", feature=feature)
    elif gains[feature] < gains[best] - TIE:
        yield found("feature", _slip(feature, gains, rows, labels), feature=feature, best=best)
    else:
        present = dict.fromkeys(row[feature] for row in rows)
        yield from (found("no_branch", feature=feature, value=v) for v in present if v not in branches)
        for value, child in branches.items():
            if value in present:
                below = _branch(feature, value, rows, labels, features)
                yield from _differences(child, (*path, (feature, value)), *below)
            elif not np.isscalar(child) or child not in commonest:
                yield found("empty_branch", feature=feature, value=value, best=commonest[0])


def _slip(feature: str, gains: dict[str, float], rows: list[Row], labels: Array) -> str:
    by_ratio = root(columns(rows, list(gains)), labels, C45Classifier).candidates
    if max(by_ratio, key=lambda candidate: candidate.score).name == feature:
        return "by_ratio"
    return "not_the_highest"
