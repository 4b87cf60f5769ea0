"""Solving with a positive definite K, with or without LAPACK. In the page that is a download of its own."""

from collections.abc import Generator

import numpy as np

from ...arrays import Floats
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
    R = np.empty((*K.shape[:-1], 2 * size))
    R[..., :size], R[..., size:] = K, np.eye(size)
    for start in range(0, size, PANEL):
        end = min(size, start + PANEL)
        panel, earlier = (R[..., rows, start : size + end] for rows in (slice(start, end), slice(start)))
        if start:  # all the earlier rows' part in these, in one product
            parts = earlier[..., : end - start].mT
            panel -= parts @ earlier if HAS_BLAS else np.einsum("...ij,...jk->...ik", parts, earlier)
        for k in range(end - start):
            row = panel[..., k : k + 1, :]
            row -= panel[..., None, :k, k] @ panel[..., :k, :]
            row /= np.sqrt(row[..., k : k + 1])
        if not np.isfinite(row).all():
            return None
        if PANEL * end * size > PAUSE_CELLS:
            yield
    return R[..., size:].copy()


def _inverse(L: Floats) -> Floats:
    """Of a lower triangular matrix, for which numpy has no function."""
    if L.shape[-1] <= FEW:
        return np.linalg.inv(L)
    W, first, rest = np.zeros(L.shape), slice(L.shape[-1] // 2), slice(L.shape[-1] // 2, None)
    W[..., first, first], W[..., rest, rest] = _inverse(L[..., first, first]), _inverse(L[..., rest, rest])
    W[..., rest, first] = -W[..., rest, rest] @ L[..., rest, first] @ W[..., first, first]
    return W
