"""A tree's regions on the plane. Every test is on one feature, so they are exact rectangles."""

from typing import TypedDict

import numpy as np

from ....arrays import Array, Floats
from ....estimator import Estimator
from ....lab.plane import Axis, Plane
from ....tree.predicting import predict
from ....tree.routing import branch_taken
from ....tree.structure import NONE, Tree
from .diagram import Legend

MOST_CELLS = 64  # along an axis, where leaves are mixed


class Regions(TypedDict):
    """The nodes that the plane passes through, parents first."""

    id: Array  # −1 for a mixture of leaves
    box: Array  # nodes × (left, bottom, right, top)
    is_leaf: Array
    prediction: Array  # a class's index, or the mean
    purity: Array  # the share of that class
    cut_axis: Array  # 0 or 1 if the node tests the feature on that axis; otherwise −1
    cut: Array


def regions(tree: Tree, model: Estimator, plane: Plane, legend: Legend) -> Regions:
    names, tests = model.schema_.names, tree.tests
    axis_of = np.full(len(names) + 1, -1)  # the last place serves a leaf's feature, −1
    for place, axis in enumerate([plane.x, plane.y][: 1 if plane.flat else 2]):
        if not axis["names"]:
            axis_of[names.index(axis["name"])] = place
    # Within the band of one category, that category is just another held value.
    box = _boxes(_edges(plane.x), _edges(plane.y, plane.flat))
    held = _middles(box, model, plane) if (axis_of[:-1] < 0).any() else None
    node, band = np.zeros(len(box), np.intp), np.arange(len(box))
    nodes, boxes = [], []
    while len(node):
        nodes.append(node)
        boxes.append(box)
        axes = axis_of[tests.feature[node]]
        cut, passed = axes >= 0, (axes < 0) & ~tree.is_leaf[node]
        parted, below, above, sides = node[cut], box[cut], box[cut], (np.arange(cut.sum()), axes[cut])
        below[:, 2:][sides] = np.minimum(below[:, 2:][sides], tests.threshold[parted])
        above[sides] = np.maximum(above[sides], tests.threshold[parted])
        onward = tests.first_child[node[passed]]
        if held is not None:
            values = held[band[passed], tests.feature[node[passed]]]
            branch = branch_taken(tests, tree.members, node[passed], values)
            if (branch == NONE).any():
                return _mixed(tree, model, plane, legend, axis_of)
            onward += branch
        node = np.concatenate([tests.first_child[parted], tests.first_child[parted] + 1, onward])
        box = np.concatenate([below, above, box[passed]])
        band = np.concatenate([band[cut], band[cut], band[passed]])
    node = np.concatenate(nodes)
    value = tree.summary.value[node]
    return {
        "id": node,
        "box": np.concatenate(boxes),
        "is_leaf": tree.is_leaf[node],
        "prediction": legend.predictions(value),
        "purity": value.max(axis=1),
        "cut_axis": axis_of[tests.feature[node]],
        "cut": tests.threshold[node],
    }


def _mixed(tree: Tree, model: Estimator, plane: Plane, legend: Legend, axis_of: Array) -> Regions:
    """A held gap goes down every branch, so leaves overlap. Between two cuts their mixture is constant."""
    inner = tree.nodes[~tree.is_leaf[tree.nodes]]
    cuts = [tree.tests.threshold[inner[axis_of[tree.tests.feature[inner]] == place]] for place in (0, 1)]
    box = _boxes(_edges(plane.x, cuts=cuts[0]), _edges(plane.y, plane.flat, cuts[1]))
    value, none = predict(tree, _middles(box, model, plane)), np.full(len(box), -1)
    return {
        "id": none,
        "box": box,
        "is_leaf": np.ones(len(box), bool),
        "prediction": legend.predictions(value),
        "purity": value.max(axis=1),
        "cut_axis": none,
        "cut": np.zeros(len(box)),
    }


def _edges(axis: Axis, whole: bool = False, cuts: Floats | None = None) -> Floats:
    if axis["names"] and not whole:
        return np.arange(-0.5, len(axis["names"]), dtype=float)
    within = sorted(
        {cut for cut in ([] if cuts is None else cuts.tolist()) if axis["low"] < cut < axis["high"]}
    )
    return np.array([axis["low"], *within[:: 1 + len(within) // MOST_CELLS], axis["high"]])


def _boxes(xs: Floats, ys: Floats) -> Floats:
    corners = (*np.meshgrid(xs[:-1], ys[:-1]), *np.meshgrid(xs[1:], ys[1:]))
    return np.column_stack([corner.ravel() for corner in corners])


def _middles(box: Floats, model: Estimator, plane: Plane) -> Floats:
    middles: Floats = box[:, :2] * 0.5 + box[:, 2:] * 0.5
    return model.encode(plane.inputs(middles[:, 0], middles[:, 1]))
