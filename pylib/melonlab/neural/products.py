"""Matrix products, by whichever of numpy's routes is quickest.

Natively that is ``dot``, which calls BLAS. In the browser numpy has no BLAS, and for all but the smallest
matrices ``einsum`` is about twice as quick as ``dot``.
"""

from collections.abc import Callable

import numpy as np

from ..arrays import HAS_BLAS, Floats

Product = Callable[[Floats, Floats, Floats], object]  # (A, B, out)

FEW = 5000  # multiplications: below this, einsum's set-up costs more than it saves
LONG = 24  # terms in each sum


def product_for(rows: int, terms: int, columns: int) -> Product:
    """For a (rows, terms) matrix times a (terms, columns) one."""
    if HAS_BLAS or rows * terms * columns < FEW:
        return np.ndarray.dot
    return _along_sums if terms >= LONG else _along_rows


def _along_sums(A: Floats, B: Floats, out: Floats) -> None:
    """Quickest when the terms of each sum lie side by side in memory."""
    np.einsum("ij,kj->ik", np.ascontiguousarray(A), np.ascontiguousarray(B.T), out=out)


def _along_rows(A: Floats, B: Floats, out: Floats) -> None:
    np.einsum("ij,jk->ik", A, np.ascontiguousarray(B), out=out)
