"""The features, sorted once for any number of trees."""

from functools import cached_property
from typing import Self

import numpy as np

from ...arrays import Array, Floats, Ints
from ..settings import GrowthSettings
from ..structure import gather


class Columns:
    """The features as rows: the numeric ones, then the nominal ones."""

    def __init__(self, cells: Floats, order: Ints) -> None:
        self.cells, self.order = cells, order  # features × rows, and what sorts each feature
        self.offsets = np.arange(0, cells.size, cells.shape[1])[:, None]  # where each feature's cells begin
        self.ranked = ranked = gather(cells, order + self.offsets)
        self.repeats: list[bool] = (equal := ranked[:, :-1] == ranked[:, 1:]).any(axis=1).tolist()
        self.seldom_repeat = 50 * np.count_nonzero(equal) < cells.size
        self.gaps: list[bool] = np.isnan(ranked[:, -1]).tolist()

    @classmethod
    def sort(cls, X: Floats, settings: GrowthSettings) -> Self:
        cells = np.ascontiguousarray(X.T[np.concatenate([settings.numeric, settings.nominal])])
        return cls(cells, np.fmin(cells, np.inf).argsort(axis=1))  # a NaN makes sorting much slower

    def take(self, rows: Ints) -> "Columns":
        """Of these rows alone, each named once. They need no sorting again."""
        renamed = np.full(self.cells.shape[1], -1)
        renamed[rows] = np.arange(len(rows))
        order = gather(renamed, self.order).ravel()
        return Columns(self.cells.take(rows, axis=1), order.compress(order >= 0).reshape(-1, len(rows)))

    @cached_property
    def most_values(self) -> int:
        """That any one feature has."""
        return 1 + int(max(map(np.count_nonzero, self.ranked[:, :-1] < self.ranked[:, 1:])))

    @cached_property
    def coded(self) -> tuple[Array, Floats]:
        """Each cell's place among its feature's values, or ``most_values`` for a gap; and those values."""
        ranked, most, features = self.ranked, self.most_values, np.arange(len(self.cells))[:, None]
        places = np.zeros(ranked.shape, np.min_scalar_type(most))
        np.add.accumulate(ranked[:, :-1] < ranked[:, 1:], axis=1, dtype=places.dtype, out=places[:, 1:])
        places[np.isnan(ranked)] = most
        codes, values = np.empty(ranked.size, places.dtype), np.zeros(len(ranked) * (most + 1))
        codes[self.order + self.offsets] = places
        values[places + features * (most + 1)] = ranked
        return codes.reshape(ranked.shape), values.reshape(len(ranked), -1)[:, :-1]

    def order_by_code(self, row: Ints, node: Ints) -> Ints:
        """What sorts these entries by node, and within a node by each feature."""
        bins = self.most_values + 1
        kind = np.min_scalar_type((int(node[-1]) + 1) * bins)  # small integers sort in linear time
        keys: Array = self.coded[0].take(row, axis=1) + (node * bins).astype(kind)
        return keys.argsort(axis=1, kind="stable")
