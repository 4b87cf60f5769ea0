"""A large problem is climbed in rounds, each with a small working set of its variables (Joachims, 1999).

A step then costs as much as the set is large. The other variables' gradients catch up once a round.
"""

from collections.abc import Generator
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from ..products import HAS_BLAS
from .dual import Dual, State
from .fast_smo import handicap, kernel_rows, leeway
from .kernel import BLOCK_CELLS, Row, Rows

AT_ONCE = 700  # rows, up to which BLAS makes the whole of K sooner than the rows that are needed
WHOLE, WHOLE_LINEAR = 3000, 1000  # variables, up to which the set is all. A linear f catches up cheaply
FEWEST_NEW, MOST_NEW = 200, 600  # variables at a bound that can rise, and as many that can fall
MOST_FREE = 2500  # beyond this, the free variables must compete for a place too
BLOCK_BYTES = 1 << 22


def working_set(state: State, tol: float) -> Ints:
    """The free variables, and some of those at a bound.

    The worst violators tend to lie together, and a few steps would put them all right. So while there are
    plenty of violators, take an even sample. Later take them all, and those that are nearest to violating.
    """
    count, linear = len(state.beta), state.dual.kernel.linear
    if count <= (WHOLE_LINEAR if linear else WHOLE):
        return np.arange(count)
    taken, room = state.free, min(MOST_NEW, max(FEWEST_NEW, count // 12))
    if (free := int(taken.sum())) > MOST_FREE:
        taken, free, room = np.zeros(count, bool), 0, MOST_FREE // 2
    if count <= min(2 * WHOLE, 3 * (free + 2 * room)) and not linear:  # then keeping whole rows is quicker
        return np.arange(count)
    for able, ease in ((state.can_rise, state.errors), (state.can_fall, -state.errors)):
        others = np.flatnonzero(able & ~taken)
        ease = ease[others] + handicap(tol) / count * others  # ties go to the earlier row
        violators = others[ease < -tol / 4]
        if len(violators) > room:
            taken[violators[np.linspace(0, len(violators) - 1, room).astype(np.intp)]] = True
            taken[others[ease.argmin()]] = True
        else:
            taken[others if len(others) <= room else others[ease.argpartition(room)[:room]]] = True
    return np.flatnonzero(taken)


def working_rows(dual: Dual, active: Ints, tol: float, cache_bytes: float) -> Row:
    """K among the working set."""
    whole = len(active) == len(dual.z)
    rows = dual.rows if whole else dual.rows[active % len(dual.rows)]
    if not HAS_BLAS or len(rows) > AT_ONCE or len(rows) * len(active) > max(BLOCK_CELLS, cache_bytes / 8):
        return kernel_rows(dual, tol, cache_bytes, None if whole else active)
    K = dual.kernel.gram(dual.X, rows)
    return (list(K) if len(rows) == len(active) else list(np.hstack([K, K])) * 2).__getitem__


class CatchingUp:
    """Brings the whole gradient up to date. Free variables will move again, so their rows of K are kept."""

    def __init__(self, dual: Dual, tol: float, cache_bytes: float) -> None:
        self.dual, self.tol, self.cache_bytes = dual, tol, cache_bytes
        self.kept: dict[int, Floats] = {}

    @cached_property
    def rows_at(self) -> Rows:
        return self.dual.kernel.row_blocks(self.dual.X, self.dual.rows, leeway(self.dual, self.tol))

    def moved(self, state: State, beta: Floats) -> Generator[None, None, State]:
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
            pull += change[some].astype(K.dtype) @ K
            room = max(0, int(self.cache_bytes / 2 / K[0].nbytes) - len(self.kept))
            self.kept |= {some.item(k): K[k].copy() for k in np.flatnonzero(free[some])[:room].tolist()}
            yield
        return State(dual, beta, state.gradient - dual.by_variable(pull))
