"""Solving with a positive definite K, with or without LAPACK. In the page that is a download of its own."""

from collections.abc import Generator
from functools import partial

import numpy as np

from ...arrays import Array, Floats
from ...products import HAS_BLAS

FEW = 40  # rows, up to which a general inverse is as quick as one in halves
TALL = 20  # matrices in a stack, and rows, from which LAPACK is no quicker
PANEL = 24  # rows that are eliminated together
PAUSE_CELLS = 2_000_000  # of W, read between two pauses


def inverse_root(K: Floats) -> Generator[None, None, Floats | None]:
    """W = L⁻¹, where L Lᵀ = K, by elimination in [K | I]. None unless K is positive definite.

    K may be a stack of matrices.
    """
    size = K.shape[-1]
    if HAS_BLAS and (K.ndim == 2 or min(len(K), size) < TALL):
        try:
            return _inverse(np.linalg.cholesky(K))
        except np.linalg.LinAlgError:
            return None
    stack = K.shape[:-2] if K.size > size**2 else ()  # it goes last, where numpy's inner loops run
    times = partial(np.einsum, "jm,jkm->km") if stack else np.matmul
    R = np.zeros((size, 2 * size, *stack))
    R[:, :size], R[range(size), range(size, 2 * size)] = K.T.reshape(size, size, *stack), 1
    for start in range(0, size, PANEL):
        end = min(size, start + PANEL)
        if start:  # all the earlier rows' part in the next few, in one product
            part = R[:, start : size + start]
            part[start:end] -= np.einsum("ji...,jk...->ik...", R[:start, start:end], part[:start])
        for k in range(start, end):
            rest = R[k, k : size + k + 1]
            rest -= times(R[start:k, k], R[start:k, k : size + k + 1])
            rest /= np.sqrt(rest[0])
        if not np.isfinite(rest).all():
            return None
        if PANEL * end * size > PAUSE_CELLS:
            yield
    return np.ascontiguousarray(R[:, size:].T.mT).reshape(K.shape)


def _inverse(L: Array) -> Floats:
    """Of a lower triangular matrix, for which numpy has no function."""
    if L.shape[-1] <= FEW:
        return np.linalg.inv(L)
    W, first, rest = np.zeros(L.shape), slice(L.shape[-1] // 2), slice(L.shape[-1] // 2, None)
    W[..., first, first], W[..., rest, rest] = _inverse(L[..., first, first]), _inverse(L[..., rest, rest])
    W[..., rest, first] = -W[..., rest, rest] @ L[..., rest, first] @ W[..., first, first]
    return W
