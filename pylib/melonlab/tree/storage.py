"""A fitted tree as plain JSON data, and back. What comes back is checked, since it comes from a file."""

from typing import Any

import numpy as np

from ..arrays import Array, Ints
from ..data.schema import Schema
from .structure import NO_MEMBERS, NONE, Stop, Summary, Tests, Tree, first_children, member_keys


def dump(tree: Tree) -> dict[str, Any]:
    """Nodes are listed level by level, so where each one's children are follows from the features."""
    tests, splits = tree.tests, ~tree.is_leaf
    numeric, subsets = splits & ~np.isnan(tests.threshold), splits & (tests.subset != NONE)
    return {
        "feature": tests.feature.tolist(),
        "thresholds": tests.threshold[numeric].tolist(),
        "subsets": [tree.subset_of(node) for node in subsets.nonzero()[0].tolist()],
        "stop": tree.stop.tolist(),
        **{name: part.tolist() for name, part in tree.summary._asdict().items()},
        **({} if tree.takes_gaps is None else {"takes_gaps": tree.takes_gaps.astype(int).tolist()}),
    }


def restore(state: dict[str, Any], schema: Schema, outputs: int, binary: bool) -> Tree:
    feature = _whole(state["feature"], NONE, len(schema.names))
    nodes, splits = len(feature), feature != NONE
    values = np.where(splits, np.array([len(each or ()) for each in schema.categories])[feature], 0)
    numeric = splits & (values == 0)
    branches = np.where(splits, 2, 0) if binary else np.where(numeric, 2, values)
    first_child = first_children(branches)
    _require(branches.sum(dtype=np.int64) == nodes - 1 and (first_child > np.arange(nodes)).all())

    threshold = np.full(nodes, np.nan)
    threshold[numeric] = _finite(state["thresholds"], (int(numeric.sum()),))
    subset, members = np.where(binary & (values > 0), np.arange(nodes), NONE), [NO_MEMBERS]
    for node, listed in zip(subset[subset != NONE], state["subsets"], strict=True):
        members.append(member_keys(node, _whole(listed, 0, values[node])))
    tests = Tests(feature, threshold, subset, branches, first_child)
    stop = _whole(state["stop"], 0, len(Stop))
    gaps = _whole(state["takes_gaps"], 0, 2) == 1 if "takes_gaps" in state else None
    tree = Tree(
        tests, np.sort(np.concatenate(members)), _summary(state, nodes, outputs), stop, takes_gaps=gaps
    )
    _require(
        gaps is None or (len(gaps) == nodes and (tree.sum_of_children(tree.share, tree.inner) == 1).all())
    )
    weight = tree.summary.weight
    _require(len(stop) == nodes and (weight[splits] > 0).all())
    _require(np.allclose(tree.sum_of_children(weight, tree.inner), weight[tree.inner], atol=0))
    return tree


def _summary(state: dict[str, Any], nodes: int, outputs: int) -> Summary:
    rows, value = _whole(state["rows"], 0, 2**31 - 1), _finite(state["value"], (nodes, outputs))
    weight, impurity = _finite(state["weight"], (nodes,)), _finite(state["impurity"], (nodes,))
    _require(len(rows) == nodes and (weight >= 0).all() and (impurity >= 0).all() and weight[0] > 0)
    _require(outputs == 1 or ((value >= 0).all() and np.allclose(value.sum(axis=1), 1)))
    return Summary(rows, weight, value, impurity)


def _finite(data: Any, shape: tuple[int, ...]) -> Array:
    array = np.array(data, dtype=float)
    _require(array.shape == shape and np.isfinite(array).all())
    return array


def _whole(data: Any, least: int, below: int) -> Ints:
    array = np.array(data)
    _require(array.ndim == 1 and array.dtype.kind == "i" and least <= array.min() and array.max() < below)
    return array.astype(np.intp)


def _require(condition: bool | np.bool_) -> None:
    if not condition:
        raise ValueError("These are not the nodes of a tree for these columns.")
