"""What the page draws of a network at one moment."""

from typing import Literal, TypedDict

import numpy as np

from ....arrays import Array, Floats, Ints
from ....errors import Notice, notice
from ....evaluate.experiment import Experiment
from ....lab.plane import Plane, Surface
from ....neural.activations import RELU
from ....neural.backpropagation import Pass
from ....neural.base import MLP
from ....neural.network import Network, finite
from ....neural.training import Rows
from ....parts import OWN
from ..worked.facts import Setup, input_label
from .curves import NetworkCurves, affordable_rows
from .loss_curve import LossCurve

PAGE = 8  # units of a layer that are drawn at once
EVERY = 3  # a unit's small picture has every third cell of the surface
MOST_MIXED = 128  # units that go into the view of a hidden layer


class NetworkLayer(TypedDict):
    """The inputs, or a layer. Of a wide one only ``count`` units are drawn, starting with ``first``."""

    size: int
    first: int
    count: int
    activation: str
    labels: list[Notice]  # of inputs and outputs
    classes: list[int]  # of outputs that stand for classes
    responses: Array  # count × the cells of a small picture, from −1 to 1; empty without a plane
    dead: list[int]  # ReLUs that give 0 on every training row
    weights: Floats  # count × (the units drawn of the layer before, then the bias)
    gradients: Floats  # likewise
    a: Floats  # of the row being followed, in the batch on show
    delta: Floats  # likewise; the inputs have none


class HiddenView(TypedDict):
    layer: int
    axes: Literal["unit", "units", "directions"]
    xs: Floats  # for every row of the table; NaN if it is not drawn
    ys: Floats
    bounds: tuple[float, float, float, float]


class NetworkPicture(TypedDict):
    family: Literal["neural"]
    phase: str  # or "" before the first batch and after the last
    epoch: float
    rate: float
    batch: Ints  # the first rows of the batch on show
    followed: int  # a place in ``batch``
    layers: list[NetworkLayer]
    response_width: int
    surface: Surface | None
    hidden: HiddenView | None
    curves: NetworkCurves
    best_epoch: int | None
    loss_curve: LossCurve | None  # of the chosen weight
    weights_step: int  # where to change the weights on show: this step, or the best epoch's if they are its


class Painter:
    def __init__(self, model: MLP, setup: Setup, experiment: Experiment, measured: Rows) -> None:
        self.model, self.setup, self.experiment, self.measured = model, setup, experiment, measured
        self.network = setup.network
        self._grid: tuple[Plane, Floats] | None = None

    def layers(self, theta: Floats, work: Pass, followed: int, page: int) -> list[NetworkLayer]:
        network, nothing = self.network, np.empty(0)
        drawn = [_page_of(size, page) for size in network.sizes]
        sources = [[*units, size] for units, size in zip(drawn, network.sizes, strict=True)]

        def drawn_part(vector: Floats) -> list[Floats]:
            blocks = enumerate(network.blocks(vector))
            return [nothing, *(block[sources[k], _span(drawn[k + 1])].T for k, block in blocks)]

        weights, gradients = drawn_part(theta), drawn_part(finite(work.gradient))
        a = [work.layers[0].a_in[:-1, followed], *(one.a[:, followed] for one in work.layers)]
        delta = [nothing, *(one.delta[:, followed] for one in work.layers)]
        dead = self._dead(theta)
        return [
            {
                "size": network.sizes[n],
                "first": units.start,
                "count": len(units),
                "activation": (network.activations[n - 1].name or OWN) if n else "",
                "labels": self._labels(n, units),
                "classes": self._classes()[_span(units)] if n == len(drawn) - 1 else [],
                "responses": nothing,
                "dead": dead[n],
                "weights": weights[n],
                "gradients": gradients[n],
                "a": finite(a[n][_span(units)]),
                "delta": finite(delta[n][_span(units)]),
            }
            for n, units in enumerate(drawn)
        ]

    def _labels(self, n: int, units: range) -> list[Notice]:
        if n == 0:
            return [input_label(self.setup, unit) for unit in units]
        if n == len(self.network.activations):
            return [notice("neural.input.feature", a=self.setup.outputs[unit]) for unit in units]
        return []

    def _classes(self) -> list[int]:
        classes = getattr(self.model, "class_order_", None)
        indices: list[int] = [] if classes is None else self.experiment.class_index(classes).tolist()
        return indices[-self.network.sizes[-1] :]

    def _dead(self, theta: Floats) -> list[list[int]]:
        if RELU not in self.network.activations:
            return [[] for _ in self.network.sizes]
        layers = self.network.forward(theta, self.measured.inputs).layers
        dead = (
            np.flatnonzero(~one.a.any(axis=1)).tolist() if one.activation == RELU else [] for one in layers
        )
        return [[], *dead]

    def on_plane(self, theta: Floats, plane: Plane, layers: list[NetworkLayer]) -> Surface:
        """The model's surface. The same pass gives each unit's response, which is put into ``layers``."""
        cells = max(24**2, affordable_rows(self.network, 60**2))
        size = 180 if plane.flat else int(cells**0.5) // EVERY * EVERY
        if self._grid is None or self._grid[0] is not plane:
            self._grid = plane, self.model.inputs(self.model.encode(plane.grid(size)))
        inputs = self._grid[1]
        work = self.network.forward(theta, inputs)
        outputs = [(inputs.T, None), *((one.a, one.activation.bounds) for one in work.layers)]
        for layer, (a, bounds) in zip(layers, outputs, strict=True):
            grids = a[layer["first"] : layer["first"] + layer["count"]].reshape(layer["count"], -1, size)
            small = grids[:, 0 if plane.flat else 1 :: EVERY, 1::EVERY].reshape(layer["count"], -1)
            layer["responses"] = _signed(finite(small), bounds).astype(np.float32)
        answers = self.model.answers(finite(work.output.z))
        classes = getattr(self.model, "class_order_", None)
        return plane.surface_of((answers[:1] if classes is None else answers).T, size, classes)

    def hidden(self, theta: Floats, layer: int, parts: list[Rows]) -> HiddenView:
        """The rows by one or two units' activations or, for more, along the two directions that vary most."""
        a = np.hstack([self.network.forward(theta, rows.inputs).layers[layer - 1].a for rows in parts])
        a, numbers = finite(a).clip(-1e100, 1e100), np.concatenate([rows.numbers for rows in parts])
        axes: Literal["unit", "units", "directions"] = "units"
        if len(a) == 1:
            axes, a = "unit", np.vstack([a, self.experiment.outcomes[numbers]])
        elif len(a) > 2:
            axes, a = "directions", _main_directions(a)
        xs, ys = np.full((2, len(self.experiment.table)), np.nan)
        xs[numbers], ys[numbers] = a
        (left, bottom), (right, top) = a.min(axis=1).tolist(), a.max(axis=1).tolist()
        return {"layer": layer, "axes": axes, "xs": xs, "ys": ys, "bounds": (left, right, bottom, top)}


def hidden_layer(network: Network, wanted: int) -> int:
    """The layer to view: by default, or if there is no such layer, the last hidden one."""
    last = len(network.sizes) - 2
    return wanted if 0 < wanted <= last else last


def _page_of(size: int, page: int) -> range:
    first = page % -(-size // PAGE) * PAGE
    return range(first, min(first + PAGE, size))


def _span(units: range) -> slice:
    return slice(units.start, units.stop)


def _signed(a: Floats, bounds: tuple[float, float] | None) -> Floats:
    """Each unit's values, brought to between −1 and 1."""
    if bounds:
        return (2 * a - sum(bounds)) / (bounds[1] - bounds[0])
    return np.asarray(a / np.abs(a).max(axis=1, keepdims=True, initial=1e-300))


def _main_directions(a: Floats) -> Floats:
    """The first two principal components."""
    centred = a - a.mean(axis=1, keepdims=True)
    centred = centred[np.sort(np.argsort(-centred.var(axis=1), kind="stable")[:MOST_MIXED])]
    directions: Floats = np.linalg.eigh(centred @ centred.T)[1][:, :-3:-1]
    # A direction has no sign of its own. Fixing one stops the picture from flipping between frames.
    directions *= np.where(np.linspace(1, 2, len(centred)) @ directions < 0, -1, 1)
    return np.asarray(directions.T @ centred)
