"""One weight's computation graph for one row: w → z → a → … → ℓ.

Each edge has a local derivative. A node's gradient, ∂ℓ/∂node, is the sum over the edges that leave it of the
local derivative times the gradient at the far end. All the numbers are those of the worked step.
"""

from itertools import islice, pairwise
from typing import Literal, TypedDict

import numpy as np

from ....arrays import Floats
from ....neural.activations import SIGMOID
from ....neural.network import Network, Weight, finite
from ..worked.facts import BatchFacts
from ..worked.symbols import weight_tag

MOST_LANES = 3  # of a wider layer, the units that matter most are drawn, and one node stands for the rest
MOST_CHOICES = 200
FLAT = 1e-9  # a sigmoid's slope that is too small to divide by

Kind = Literal["weight", "z", "a", "rest", "loss"]


class GraphEdge(TypedDict):
    to: int  # a place in the next column
    local: float | None  # None into or out of the rest
    term: float  # what comes back along it: local × the gradient there, or the sum of those for the rest


class GraphNode(TypedDict):
    kind: Kind
    layer: int
    unit: int  # for the rest, how many they are
    value: float
    gradient: float
    edges: list[GraphEdge]


class Graph(TypedDict):
    weight: str  # its tag
    choices: list[str]
    row: int
    columns: list[list[GraphNode]]


def choices(network: Network, *chosen: Weight) -> list[str]:
    """The weights that a list offers."""
    return [weight_tag(one) for one in dict.fromkeys([*islice(network.weights(), MOST_CHOICES), *chosen])]


def sensible_weight(facts: BatchFacts) -> Weight:
    """The first weight into the last hidden layer that this row moves: a short chain, and not of zeros."""
    n = max(1, len(facts.layers) - 1)
    unit, source = np.argmax(facts.back[n - 1].delta != 0), np.argmax(facts.layers[n - 1].a_in != 0)
    return Weight(n, int(unit), int(source))


@np.errstate(all="ignore")
def graph_of(facts: BatchFacts, weight: Weight) -> Graph:
    network, first = facts.setup.network, facts.layers[weight.layer - 1]
    carried = 1.0 if network.is_bias(weight) else first.a_in[weight.source]
    delta, value = facts.back[weight.layer - 1].delta[weight.unit], facts.state.theta[network.index(weight)]
    start = _node("weight", weight.layer, weight.unit, value, carried * delta, [_edge(0, carried, delta)])
    columns = [[start]]

    drawn = _drawn_units(facts, weight)
    for n, (units, next_units) in enumerate(pairwise([*drawn, []]), weight.layer):
        layer, back = facts.layers[n - 1], facts.back[n - 1]
        left_out = len(layer.z) - len(units) if n > weight.layer else 0
        slope, error = _slope_and_error(facts, n)
        sums, outputs = [], []
        for lane, unit in enumerate(units):
            if slope is None or error is None:
                onward = _edge(0, back.delta[unit], 1.0)
            else:
                onward = _edge(lane, slope[unit], error[unit])
                edges = _fan(facts, n, unit, next_units) if next_units else [_edge(0, error[unit], 1.0)]
                outputs.append(_node("a", n, unit, layer.a[unit], error[unit], edges))
            sums.append(_node("z", n, unit, layer.z[unit], back.delta[unit], [onward]))
        if left_out:
            sums.append(_rest(n, left_out, [len(units) if outputs else 0]))
        if left_out and outputs:
            lanes = min(MOST_LANES, len(facts.layers[n].z)) if next_units else 1
            outputs.append(_rest(n, left_out, [*range(lanes)]))
        columns += [sums, outputs] if outputs else [sums]
    columns.append([_node("loss", 0, 0, facts.row_losses[facts.followed], 1.0, [])])
    return {
        "weight": weight_tag(weight),
        "choices": choices(network, weight),
        "row": int(facts.batch.numbers[facts.followed]),
        "columns": columns,
    }


def _drawn_units(facts: BatchFacts, weight: Weight) -> list[list[int]]:
    """For the weight's layer and each after it. Those through which most comes back are kept."""
    drawn = [[weight.unit]]
    for layer, back in zip(facts.layers[weight.layer :], facts.back[weight.layer :], strict=True):
        terms = np.abs(layer.W[:, drawn[-1]]).sum(axis=1) * np.abs(back.delta)
        count = len(terms) if len(terms) <= MOST_LANES else MOST_LANES - 1
        drawn.append(sorted(np.argsort(-terms, kind="stable")[:count].tolist()))
    return drawn


def _slope_and_error(facts: BatchFacts, n: int) -> tuple[Floats | None, Floats | None]:
    """∂a/∂z and ∂ℓ/∂a. Softmax mixes its units, so its z goes straight to the loss, by ŷ − y."""
    layer, back = facts.layers[n - 1], facts.back[n - 1]
    if back.slope is None and layer.f == SIGMOID:  # training lets these two cancel
        slope = layer.a * (1 - layer.a)
        return (slope, back.delta / slope) if slope.min() > FLAT else (None, None)
    return back.slope, back.error


def _fan(facts: BatchFacts, n: int, unit: int, targets: list[int]) -> list[GraphEdge]:
    """From a unit of layer n to the sums of the next."""
    weights, deltas = facts.layers[n].W[:, unit], facts.back[n].delta
    edges = [_edge(lane, weights[target], deltas[target]) for lane, target in enumerate(targets)]
    if len(targets) < len(deltas):
        rest = np.delete(weights * deltas, targets).sum()
        edges.append({"to": len(targets), "local": None, "term": _number(rest)})
    return edges


def _rest(layer: int, count: int, targets: list[int]) -> GraphNode:
    return _node("rest", layer, count, 0, 0, [{"to": to, "local": None, "term": 0} for to in targets])


def _node(kind: Kind, n: int, unit: int, value: float, gradient: float, edges: list[GraphEdge]) -> GraphNode:
    value, gradient = _number(value), _number(gradient)
    return {"kind": kind, "layer": n, "unit": unit, "value": value, "gradient": gradient, "edges": edges}


def _edge(to: int, local: float, gradient: float) -> GraphEdge:
    return {"to": to, "local": _number(local), "term": _number(local * gradient)}


def _number(value: float) -> float:
    return float(finite(np.array(value)))
