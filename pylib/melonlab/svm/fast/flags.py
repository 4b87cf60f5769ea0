"""Dot products of rows with one-hot columns, where there is no BLAS.

Over those columns, x·z counts the ones that the two rows share. With a byte for each flag, one addition of
64-bit words counts for eight training rows.
"""

import numpy as np

from ...arrays import Bools, Floats
from ...products import HAS_BLAS, product
from ..kernel import Against

MANY, LONG = 12, 500  # flags and training rows, from which it pays


def centre_of(B: Floats, by_flags: bool = True) -> Floats:
    """The mean row, but 0 in one-hot columns, which must stay flags."""
    mean: Floats = B.sum(axis=0) / max(1, len(B))
    return mean * ~_flags(B.T) if by_flags and _may_pay(B.T) else mean


def multiplier(columns: Floats, by_flags: bool = True) -> Against:
    """From A, which may be one row, to A @ columns. Counting flags changes how it rounds."""
    if HAS_BLAS:
        return lambda A: A.dot(columns)
    if not (by_flags and _may_pay(columns) and np.count_nonzero(is_flag := _flags(columns)) >= MANY):
        return lambda A: product(A, columns)
    flags, length = is_flag.nonzero()[0], columns.shape[1]
    words = np.pad(columns > 0, ((0, 0), (0, -length % 8))).view(np.uint64)
    rest = np.append((~is_flag).nonzero()[0], 0)  # and a line for the counts
    others, top = columns[rest], columns[flags[0]].max()

    def times(A: Floats) -> Floats:
        products = np.empty((*A.shape[:-1], length), columns.dtype)
        for row, out in zip(A.reshape(-1, len(columns)), products.reshape(-1, length), strict=True):
            raised, factors = flags[row[flags] != 0], row[rest]
            if len(heights := set(row[raised].tolist())) == 1 and len(raised) < 256:
                others[-1] = np.add.reduce(words.take(raised, axis=0)).view(np.uint8)[:length]
                factors[-1] = heights.pop() * top
                np.einsum("j,jk->k", factors, others, out=out)
            else:  # a new row need not be one-hot
                out[:] = product(row, columns)
        return products

    return times


def _may_pay(columns: Floats) -> bool:
    return not HAS_BLAS and len(columns) >= MANY and columns.shape[1] >= LONG


def _flags(columns: Floats) -> Bools:
    """The lines that hold both 0 and one other number, the same for all, and nothing else."""
    tops, zeros = columns.max(axis=1), columns == 0
    flags: Bools = (zeros | (columns == tops[:, None])).all(axis=1) & zeros.any(axis=1) & (tops > 0)
    flags &= tops == tops[flags.argmax()]
    return flags
