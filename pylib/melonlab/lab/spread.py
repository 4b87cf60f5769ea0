"""Where rows are drawn, so that repeated values do not hide each other."""

import numpy as np

from ..arrays import Floats
from .axes import stripe_room
from .plane import Plane

STRIPE = 0.68  # the share of its room that a stripe fills, so it stays clear of a cut halfway to the next
HEAP = 0.006  # rows on one spot take this share of the axis, times the square root of their number,
WIDEST_HEAP = 0.025  # up to this
# Multiples of these two, less their whole parts, fill a square evenly. They are 1/p and 1/p² for p³ = p + 1.
EVEN_STEPS = (0.7548776662, 0.5698402910)
LANES = 8


def spread_places(plane: Plane) -> tuple[Floats, Floats]:
    """A place for each row. The unedited rows decide it, so dragging one point moves no other."""
    now, before = plane.places(plane.experiment), plane.places(plane.experiment.base)
    order = np.lexsort(before if plane.y["stripes"] else before[::-1])  # along each stripe in turn
    xs, ys = (values[order] for values in before)
    starts = np.ones(len(order), bool)
    starts[1:] = (xs[1:] != xs[:-1]) | (ys[1:] != ys[:-1])
    spot = starts.cumsum() - 1
    heap = np.minimum(HEAP * np.sqrt(np.bincount(spot)[spot] - 1), WIDEST_HEAP) * ~starts
    unmoved = (now[0][order] == xs) & (now[1][order] == ys)
    one_way = bool(plane.x["stripes"]) != bool(plane.y["stripes"])
    places = now[0].copy(), now[1].copy()
    for axis, values, step in zip((plane.x, plane.y), places, EVEN_STEPS, strict=True):
        offsets = 2 * (_shuffled_lanes(len(order)) if one_way else np.arange(len(order)) * step % 1) - 1
        if axis["stripes"]:
            stripe = np.searchsorted(axis["stripes"], values[order])
            values[order] += offsets * STRIPE * stripe_room(axis["stripes"]).take(stripe, mode="clip")
        elif not (plane.x["stripes"] or plane.y["stripes"]):  # a stripe has room for its heaps
            values[order] += offsets * heap * unmoved * (axis["high"] / 2 - axis["low"] / 2) * 2
    return places


def _shuffled_lanes(count: int) -> Floats:
    """Numbers from 0 to 1, of which each few in turn fill the width, in no order.

    Even steps would line up with the rows' order along the stripe, in diagonals that look like a trend.
    """
    random = np.random.default_rng(0).random((2, count // LANES + 1, LANES))
    places: Floats = (random[0].argsort(axis=1) + random[1]) / LANES
    return places.ravel()[:count]
