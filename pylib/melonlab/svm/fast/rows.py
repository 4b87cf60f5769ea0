"""Rows of K for the solver: in single precision where that is enough, and kept while there is room."""

from functools import cached_property, lru_cache
from math import sqrt

import numpy as np

from ...arrays import Floats, Ints
from ...pausing import Work
from ...products import HAS_BLAS, product
from ..dual import Dual, State
from ..kernel import BLOCK_CELLS, Row, Rows
from .flags import MANY

LARGE = 1000  # variables. Below this, shrinking and single precision save nothing
AT_ONCE = 700  # rows, up to which BLAS makes the whole of K sooner than the rows that are needed
BLOCK_BYTES = 1 << 22


def leeway(dual: Dual, tol: float) -> float:
    """By how much a kernel value may be out."""
    if len(dual.z) <= LARGE:
        return 0.0
    # Rounding errors reach g in proportion to α and z, and add up like a random walk.
    return tol / (float(max(dual.C.max(), np.abs(dual.z).max())) * sqrt(len(dual.z)))


def kernel_rows(dual: Dual, tol: float, cache_bytes: float) -> Row:
    """From a variable to its row of K."""
    return _cached(dual.kernel.rows(dual.X, dual.rows, leeway(dual, tol)), dual.copies, cache_bytes)


def working_rows(dual: Dual, active: Ints, tol: float, cache_bytes: float) -> Row:
    """K among the ``active`` variables, by the quickest route, however it rounds."""
    whole = len(active) == len(dual.z)
    rows, copies = (dual.rows, dual.copies) if whole else (dual.rows[active % len(dual.rows)], 1)
    if HAS_BLAS and len(rows) <= AT_ONCE and len(rows) * len(active) <= max(BLOCK_CELLS, cache_bytes / 8):
        K = dual.kernel.gram(dual.X, rows)
        return (list(K) if copies == 1 else list(np.hstack([K, K])) * 2).__getitem__
    if HAS_BLAS or dual.X.shape[1] < MANY:
        return _cached(dual.kernel.rows(dual.X, rows, leeway(dual, tol)), copies, cache_bytes)
    rows_at = dual.kernel.row_blocks(dual.X, rows, leeway(dual, tol))  # these count flags
    return _cached(lambda t: rows_at(np.array([t]))[0], copies, cache_bytes)


def _cached(once: Row, copies: int, cache_bytes: float) -> Row:
    """The latest rows are kept. In regression each serves two variables, and has each value twice."""
    first = once(0)
    row: Row = once if copies == 1 else lambda t: np.concatenate([once(t % len(first))] * copies)
    return lru_cache(maxsize=max(2, int(cache_bytes / copies / first.nbytes)))(row)


class CatchingUp:
    """Brings the whole gradient up to date. Free variables will move again, so their rows of K are kept."""

    def __init__(self, dual: Dual, tol: float, cache_bytes: float) -> None:
        self.dual, self.tol, self.cache_bytes = dual, tol, cache_bytes
        self.kept: dict[int, Floats] = {}

    @cached_property
    def rows_at(self) -> Rows:
        return self.dual.kernel.row_blocks(self.dual.X, self.dual.rows, leeway(self.dual, self.tol))

    def moved(self, state: State, beta: Floats) -> Work[State]:
        """``state.moved_to(beta)``, with pauses."""
        dual = self.dual
        if dual.kernel.linear:
            return state.moved_to(beta)
        change = dual.by_row(beta - state.beta)
        free = dual.by_row(((dual.low < beta) & (beta < dual.high)).astype(float))
        pull, missing = np.zeros(len(change)), []
        for t in np.flatnonzero(change).tolist():
            if t in self.kept:
                pull += change.item(t) * self.kept[t]
            else:
                missing.append(t)
        self.kept = {t: row for t, row in self.kept.items() if free[t]}
        each = max(1, int(min(BLOCK_BYTES, self.cache_bytes) / 4 / len(change)))
        for start in range(0, len(missing), each):
            some = np.array(missing[start : start + each])
            K = self.rows_at(some)
            pull += product(change[some].astype(K.dtype), K)
            room = max(0, int(self.cache_bytes / 2 / K[0].nbytes) - len(self.kept))
            self.kept |= {some.item(k): K[k].copy() for k in np.flatnonzero(free[some])[:room].tolist()}
            yield start / len(missing)
        return State(dual, beta, state.gradient - dual.by_variable(pull))
