"""The leap: one early step that moves all the multipliers, where pairs would have to visit hundreds of rows.

It suits two kinds of K. If φ has few dimensions, an interior-point method is cheap (interior.py). If the rows
are hardly like one another, conjugate gradients need few products by K (conjugate.py). Either only proposes a
β. Its gradient comes from the kernel itself, and pairs go on from there until the same tolerance is met.
"""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from .conjugate import ConjugateGradients, rough_precision
from .dual import Dual, State
from .fast_smo import leeway
from .interior import coordinates, solve_inside
from .joint import System
from .working_set import BLOCK_BYTES, CatchingUp

FIRST_PAIRS = 30  # steps before it, which show whether the fit is an easy one
FEWEST_ROWS, FEWEST_VIOLATORS = 100, 80
NARROW = 8  # features. With more, only the linear kernel has few dimensions
MOST_DIMENSIONS = 128
WEAK, STRONG = 0.45, 2.2  # C × K_tt. Not round numbers, on which scaled columns would land
SAMPLE = 64  # rows, from which to judge K
CROWDED = 7  # rows that each is like
MOST_PRODUCTS = 120  # by K. After that, pairs do better


class Leap(NamedTuple):
    state: State
    dimensions: int  # of φ, for the interior-point method. 0 for conjugate gradients


def may_leap(dual: Dual) -> bool:
    return len(dual.rows) > FEWEST_ROWS and dual.kernel.mercer and not dual.hard


def leap(state: State, tol: float, cache_bytes: float) -> Generator[None, None, Leap | None]:
    """None unless much is left to do, one of the methods suits, and the dual rises."""
    dual = state.dual
    if state.gap < max(tol, np.ptp(dual.z) / 4):
        return None
    sway = dual.C.dot(dual.diagonal) / len(dual.z)  # how far a typical α can move f(x)
    hard_work = sway > STRONG  # otherwise most α go straight to C, a pair at a time
    violators = int(np.count_nonzero(state.violations > tol))
    if violators < (FEWEST_VIOLATORS if hard_work else 3 * FEWEST_VIOLATORS):
        return None
    narrow = dual.X.shape[1] <= NARROW
    # An endless φ can be cut short, at many dimensions. That pays in regression, which takes the most pairs.
    short = dual.kernel.finite or (dual.copies == 2 and hard_work)
    fits = (8 + 4) * len(dual.rows) ** 2 <= cache_bytes  # the whole of K, in double and single precision
    if dual.kernel.linear or (narrow and short):
        made = yield from _by_interior_point(state, min(MOST_DIMENSIONS, violators // 3), tol, cache_bytes)
    elif not narrow and sway > WEAK and fits and _crowding(dual) < CROWDED:
        made = yield from _by_conjugate_gradients(state, tol)
    else:
        return None
    return made if made and made.state.dual_objective > state.dual_objective else None


def _by_interior_point(
    state: State, most: int, tol: float, cache_bytes: float
) -> Generator[None, None, Leap | None]:
    dual = state.dual
    if (phi := (yield from coordinates(dual, most))) is None:
        return None
    if (near := (yield from solve_inside(dual, phi))) is None:
        return None
    if (beta := _system(state, np.empty((0, 0))).made_feasible(near)) is None:
        return None
    return Leap((yield from CatchingUp(dual, tol, cache_bytes).moved(state, beta)), len(phi))


def _crowding(dual: Dual) -> float:
    """How many rows each one is like: the sum of its squared cosines with the others, about their mean."""
    K = dual.kernel.gram(dual.X, dual.rows[np.arange(SAMPLE) * len(dual.rows) // SAMPLE])
    K = K - K.sum(axis=0) / SAMPLE
    K -= K.sum(axis=1)[:, None] / SAMPLE
    scale = 1 / K.diagonal()
    return float(scale.dot(K * K).dot(scale) - SAMPLE) / SAMPLE**2 * len(dual.rows)


def _by_conjugate_gradients(state: State, tol: float) -> Generator[None, None, Leap]:
    dual, count = state.dual, len(state.dual.rows)
    rows_at = dual.kernel.row_blocks(dual.X, dual.rows, leeway(dual, tol))
    K, each = np.empty((count, count), rows_at(np.arange(1)).dtype), BLOCK_BYTES // 32 // count + 1
    for start in range(0, count, each):
        K[start : start + each] = rows_at(np.arange(start, min(count, start + each)))
        yield
    system, solver, now = (
        _system(state, K.astype(rough_precision(dual), copy=False)),
        ConjugateGradients(),
        state,
    )
    while now.gap > tol / 2 and solver.products < MOST_PRODUCTS:
        alone = dual.by_variable(dual.by_row(now.alpha)) == now.alpha  # its row's other variable is 0
        moving = now.free | (now.violations > 0) & alone
        if not (higher := (yield from solver.round(system, now.beta, now.gradient, moving))):
            break
        now = State(dual, *higher)
    beta = dual.netted(now.beta)
    return Leap(State(dual, beta, state.gradient - _system(state, K).pull(beta - state.beta)), 0)


def _system(state: State, K: Floats) -> System:
    return System(K, state.gradient, state.beta, state.dual.low, state.dual.high)
