"""The plane on which data and models are drawn: two features, with every other held at one value.

With a single feature to show, the plane is *flat*: its vertical axis is the target.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypedDict

import numpy as np

from ..arrays import Array, Floats
from ..data.table import Column, Table
from ..errors import MelonError
from ..evaluate.experiment import Experiment
from ..params import Param
from ..worked.document import numbers_of
from .axes import chosen_axes, stripe_room, stripes_of

MARGIN = 0.07
WIDEST = 1.4  # the largest aspect: about the shape of a pane
EMPTY_SPAN = (-3.0, 3.0)
NUMBER = Param("held", "float")

Cells = dict[str, float | str | None]


class Axis(TypedDict):
    name: str
    low: float
    high: float
    stripes: list[float]  # its values, if it has only a few
    names: list[str] | None  # of the categories or classes, which stand at 0, 1, 2, …


class Surface(TypedDict):
    """A model's output at the centres of a grid's cells, bottom row first."""

    width: int
    height: int  # 1 on a flat plane
    classes: list[int]  # the class of each layer of ``values``; empty for regression, which has one layer
    values: Array  # layers × height × width: class probabilities (or any scores from 0 to 1), or predictions


@dataclass(frozen=True)
class Plane:
    experiment: Experiment
    x: Axis
    y: Axis
    aspect: float | None  # width ÷ height at which the model's units are equally long both ways; None if free
    true_shape: bool = False  # it must be drawn at just that aspect
    through: Cells = field(default_factory=dict)  # the held values that are not the typical ones
    _grids: dict[int, Table] = field(default_factory=dict, init=False, compare=False)

    @property
    def flat(self) -> bool:
        return self.y["name"] == self.experiment.target

    @property
    def moving_axes(self) -> list[Axis]:
        """Those along which a point can be dragged: not a list of classes."""
        return [self.x] if self.flat and self.experiment.task == "classification" else [self.x, self.y]

    @property
    def banded(self) -> bool:
        """An axis is a feature's categories, each of which has a band."""
        return bool(self.x["names"] or (self.y["names"] and not self.flat))

    @property
    def hidden(self) -> list[str]:
        """The features that are on neither axis. With any, the plane is only a slice of the model."""
        return [name for name in self.experiment.features if name not in (self.x["name"], self.y["name"])]

    @cached_property
    def held(self) -> Table:
        """One row: for each feature the value chosen, or else its median or commonest in training."""
        return Table(tuple(map(self._held, self.experiment.raw(self.experiment.train).columns)))

    def _held(self, column: Column) -> Column:
        cell = self.through.get(column.name, _typical(column))
        value = (column.categories or ()).index(cell) if isinstance(cell, str) else cell
        return replace(column, values=np.array([value], dtype=float))

    def sliced(self, held: Cells | None, focus: str) -> "Plane":
        """Through the chosen row if there is one, and otherwise at the ``held`` values."""
        experiment, cells = self.experiment, held or {}
        rows = numbers_of(focus, "row")
        if rows and rows[0] < len(experiment.table) and not np.isnan(experiment.outcomes[rows[0]]):
            cells = cells_of(experiment.raw(np.array(rows[:1])))
        through = {name: cells[name] for name in self.hidden if name in cells}
        return self if through == self.through else replace(self, through=through)

    def places(self, experiment: Experiment) -> tuple[Floats, Floats]:
        """The coordinates of all that experiment's rows."""
        table = experiment.table
        return table[self.x["name"]].values, experiment.outcomes if self.flat else table[
            self.y["name"]
        ].values

    def snapped(self, xs: Floats, ys: Floats) -> Floats:
        """The values that points stand for: all of a category's band is that category."""
        return np.array(
            [
                np.clip(np.round(values), 0, len(axis["names"]) - 1) if axis["names"] else values
                for axis, values in ((self.x, xs), (self.y, ys))
            ]
        )

    def centres(self, size: int) -> tuple[Floats, Floats]:
        """The coordinates of a grid's columns and of its rows."""
        shares = (np.arange(size) + 0.5) / size
        xs, ys = (axis["low"] * (1 - shares) + axis["high"] * shares for axis in (self.x, self.y))
        return xs, ys[:1] if self.flat else ys

    def inputs(self, xs: Floats, ys: Floats) -> Table:
        """Points of the plane as the model reads them."""
        moving = dict(zip((self.x["name"], self.y["name"]), self.snapped(xs, ys), strict=True))
        columns = (replace(c, values=moving.get(c.name, c.values.repeat(len(xs)))) for c in self.held.columns)
        return self.experiment.inputs(Table(tuple(columns)))

    def grid(self, size: int) -> Table:
        if size not in self._grids:
            xs, ys = self.centres(size)
            self._grids[size] = self.inputs(np.tile(xs, len(ys)), ys.repeat(len(xs)))
        return self._grids[size]

    def surface_of(self, outputs: Array, size: int, classes: Array | None) -> Surface:
        """``outputs`` has a row for each point of ``grid(size)`` and a column for each of ``classes``."""
        return {
            "width": size,
            "height": 1 if self.flat else size,
            "classes": [] if classes is None else self.experiment.class_index(classes).tolist(),
            "values": np.ascontiguousarray(outputs.T, dtype=float),
        }


def cells_of(row: Table) -> Cells:
    cells = {column.name: column.cells().tolist()[0] for column in row.columns}
    return {name: None if cell != cell else cell for name, cell in cells.items()}


def check_held(experiment: Experiment, held: Any) -> None:
    """Each is a value that its feature can take, or None for a gap."""
    if not isinstance(held, dict | None):
        raise MelonError("not_held", setting="held", value=repr(held)[:60])
    for name, cell in (held or {}).items():
        categories = experiment.table[name].categories if name in experiment.features else ()
        if categories is None and cell is not None:
            NUMBER.check(cell)
        elif name not in experiment.features or cell not in (None, *(categories or ())):
            raise MelonError("not_held", setting="held", value=f"{name} = {cell}"[:60])


def make_plane(experiment: Experiment, x: str | None, y: str | None, true_shape: bool) -> Plane | None:
    """The plane of the named features. Where none is named, those that tell most about the target."""
    if not (names := chosen_axes(experiment, x, y)):
        return None
    x, y = names
    # The unedited data sets the frame, so that it stays put under a dragged point.
    plane = _framed(experiment, experiment.source, x, y, true_shape)
    if experiment.edits and not all(_covers(axis, experiment.table) for axis in plane.moving_axes):
        return _framed(experiment, experiment.table, x, y, true_shape)
    return plane


def _framed(experiment: Experiment, table: Table, x: str, y: str, true_shape: bool) -> Plane:
    across = _axis(table[x])
    if y == experiment.target and experiment.task == "classification":
        return Plane(experiment, across, _bands(y, experiment.classes, []), None)
    up = _axis(table[y])
    # Lengths mean nothing among categories, nor from a row to a slice that it does not lie in.
    if across["names"] or up["names"] or len(experiment.features) > 2:
        return Plane(experiment, across, up, None)
    scaled = experiment.numeric and y != experiment.target and len(experiment.base.train)
    x_unit, y_unit = (experiment.base.preparation.scaling(name)[1] if scaled else 1.0 for name in (x, y))
    width, height = _half(across) / x_unit, _half(up) / y_unit
    if y == experiment.target or not (true_shape or 1 / 2 < width / height < 2):
        return Plane(experiment, across, up, None)
    width = max(width, height)
    height = max(height, width / WIDEST)
    across, up = _around(across, width * x_unit), _around(up, height * y_unit)
    return Plane(experiment, across, up, width / height, true_shape)


def _bands(name: str, names: list[str], stripes: list[float]) -> Axis:
    return {"name": name, "low": -0.5, "high": len(names) - 0.5, "stripes": stripes, "names": names}


def _axis(column: Column) -> Axis:
    known, stripes = _known(column.values), stripes_of(column)
    if column.categories is not None:
        return _bands(column.name, list(column.categories), stripes)
    low, high = (float(known.min()), float(known.max())) if len(known) else EMPTY_SPAN
    margin = (high * MARGIN - low * MARGIN) * (3 if 0 < len(known) < 10 else 1) or abs(high) / 2 or 1.0
    margin = max(margin, float(stripe_room(stripes).max(initial=0)))
    return {
        "name": column.name,
        "low": low - margin,
        "high": high + margin,
        "stripes": stripes,
        "names": None,
    }


def _covers(axis: Axis, table: Table) -> bool:
    values = table[axis["name"]].values
    return not ((values < axis["low"]) | (values > axis["high"])).any()


def _half(axis: Axis) -> float:
    return axis["high"] / 2 - axis["low"] / 2


def _around(axis: Axis, half: float) -> Axis:
    middle = axis["low"] / 2 + axis["high"] / 2
    return {**axis, "low": middle - half, "high": middle + half}


def _known(values: Floats) -> Floats:
    return values[~np.isnan(values)]


def _typical(column: Column) -> float:
    known = _known(column.values)
    if not len(known):
        return np.nan
    if column.categories is None:
        return float(np.sort(known)[(len(known) - 1) // 2])
    return float(np.bincount(known.astype(np.intp)).argmax())
