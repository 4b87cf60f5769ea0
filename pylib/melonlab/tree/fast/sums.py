"""Running sums that start afresh at each node, for all the nodes in one pass.

They are kept in whole *ticks*, which add up exactly, in any order, and several times faster than floats.
"""

import numpy as np

from ...arrays import Array, Floats, Ints

TICK = 2.0**-60  # a node's weights are scaled to sum to 1, so every sum fits 64 bits at this precision


def in_ticks(values: Floats) -> Array:
    return (values * (1 / TICK)).astype(np.int64)


def running(terms: Array, starts: Ints, totals: Array | None) -> Array:
    """Along each row, in place. ``totals`` are those of the runs that begin at ``starts`` (None: zero)."""
    if totals is not None:
        terms[:, starts[1:]] -= totals[..., :-1]
    return np.add.accumulate(terms, axis=1, out=terms)
