"""A network's inputs: the features, then any that are derived from them, then a constant 1 for the bias."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Floats

DERIVED = ("squares", "products", "sines")


class Input(NamedTuple):
    kind: Literal["feature", "square", "product", "sine"]
    features: tuple[int, ...]


def count_inputs(features: int, derived: Sequence[str]) -> int:
    counts = {"squares": features, "products": features * (features - 1) // 2, "sines": features}
    return features + sum(counts[kind] for kind in set(derived))


def list_inputs(features: int, derived: Sequence[str]) -> list[Input]:
    inputs = [Input("feature", (j,)) for j in range(features)]
    if "squares" in derived:
        inputs += [Input("square", (j,)) for j in range(features)]
    if "products" in derived:
        inputs += [Input("product", pair) for pair in combinations(range(features), 2)]
    if "sines" in derived:
        inputs += [Input("sine", (j,)) for j in range(features)]
    return inputs


def input_matrix(X: Floats, derived: Sequence[str]) -> Floats:
    """(rows, inputs + 1), in the order of ``list_inputs``."""
    parts = [X]
    if "squares" in derived:
        parts.append(X**2)
    if "products" in derived:
        first, second = np.triu_indices(X.shape[1], 1)
        parts.append(X[:, first] * X[:, second])
    if "sines" in derived:
        parts.append(np.sin(X))
    return np.ascontiguousarray(np.hstack([*parts, np.ones((len(X), 1))]))
