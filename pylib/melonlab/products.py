"""Matrix products, by whichever of numpy's routes is quickest.

Natively that is ``dot``, which calls BLAS. In the browser numpy has no BLAS, and for all but the smallest
matrices ``einsum`` is about twice as quick as ``dot``.
"""

import sys
from collections.abc import Callable

import numpy as np

from .arrays import Floats

Product = Callable[[Floats, Floats, Floats], object]  # (A, B, out)

HAS_BLAS = sys.platform != "emscripten"
FEW = 5000  # multiplications: below this, einsum's set-up costs more than it saves
FEW_WITHOUT_BUFFER = 12_000  # the same, where einsum must also make the result's array
LONG = 24  # terms in each sum
LARGE = 96  # terms and rows, from which it pays to transpose a B of many columns


def product(A: Floats, B: Floats) -> Floats:
    """A @ B, for a B whose rows are contiguous. A may be one row, or a stack of matrices."""
    few = HAS_BLAS or A.size * B.shape[1] < FEW_WITHOUT_BUFFER
    result: Floats = A @ B if few else np.einsum("...j,jk->...k", A, B)
    return result


def product_for(rows: int, terms: int, columns: int, wide: bool = False) -> Product:
    """For a (rows, terms) matrix times a (terms, columns) one, done many times into the same buffer.

    A ``wide`` B has a hundred columns or more, so that working along its rows is quick as well.
    """
    if HAS_BLAS or rows * terms * columns < FEW:
        return np.ndarray.dot
    long = min(rows, terms) >= LARGE if wide else terms >= LONG
    return _along_sums if long else _along_rows


def _along_sums(A: Floats, B: Floats, out: Floats) -> None:
    """Quickest when the terms of each sum lie side by side in memory."""
    np.einsum("ij,kj->ik", np.ascontiguousarray(A), np.ascontiguousarray(B.T), out=out)


def _along_rows(A: Floats, B: Floats, out: Floats) -> None:
    np.einsum("ij,jk->ik", A, np.ascontiguousarray(B), out=out)
