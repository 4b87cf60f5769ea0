"""Solving with a positive definite K, with or without LAPACK. In the page that is a download of its own."""

from collections.abc import Generator

import numpy as np

from ...arrays import Floats
from ...products import HAS_BLAS

FEW = 160  # rows, up to which LAPACK is quicker
PANEL = 24  # rows that are eliminated together
PAUSE_CELLS = 2_000_000  # of W, read between two pauses


def inverse_root(K: Floats) -> Generator[None, None, Floats | None]:
    """W = L⁻¹, where L Lᵀ = K, by elimination in [K | I]. None unless K is positive definite.

    K may be a stack of matrices.
    """
    size = K.shape[-1]
    if HAS_BLAS and size <= FEW:
        try:
            return np.linalg.inv(np.linalg.cholesky(K))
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
