"""Names for the kinds of array that the library passes around, and ways to pick from a long one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]  # 32 bits in the page: multiply counts as floats
Bools = NDArray[np.bool_]
Array = NDArray[Any]


def spread_out(count: int, most: int) -> Ints:
    """All the places up to ``count``, or ``most`` of them evenly spaced."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


def largest_first(values: Floats) -> Ints:
    """Their places. Values that only rounding parts keep their order, so every computer picks the same."""
    mantissas, exponents = np.frexp(values)
    return np.argsort(-np.ldexp(mantissas.round(10), exponents), kind="stable")
