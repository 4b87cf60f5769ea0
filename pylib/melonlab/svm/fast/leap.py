"""The leap: one early step that moves all the multipliers, where pairs would have to visit hundreds of rows.

It suits two kinds of K. If φ has few dimensions, an interior-point method is cheap (interior.py). If the rows
are hardly like one another, conjugate gradients need few products by K (conjugate.py). Either only proposes a
β, and pairs go on from there until the same tolerance is met.
"""

import numpy as np

from ...arrays import Floats
from ...pausing import Work, as_part, reporting, scaled
from ..dual import Dual, State
from ..joint import System
from ..solver import Solver
from .conjugate import ConjugateGradients, rough_precision
from .interior import coordinates, solve_inside
from .rows import BLOCK_BYTES, CatchingUp, leeway

FIRST_PAIRS = 30  # steps before it, which show whether the fit is an easy one
FEWEST_ROWS, FEWEST_VIOLATORS = 100, 80
MOST_SHARING = 6  # times fewer violators will do, where several SVMs share the interior-point method's calls
NARROW = 8  # features. With more, only the linear kernel has few dimensions
MOST_DIMENSIONS, EACH = 128, 2  # of φ, and the fewest violators for each
MOST_CELLS = 200_000  # of the Φ of SVMs that go together
WEAK, STRONG = 0.45, 2.2  # of the sway. Not round numbers, on which scaled columns would land
SAMPLE = 64  # rows, from which to judge K
CROWDED = 7  # rows that each is like
MOST_PRODUCTS = 120  # by K. After that, pairs do better
NO_K = np.empty((0, 0))  # for a system of which only the box is wanted


def may_leap(dual: Dual) -> bool:
    if len(dual.X) <= FEWEST_ROWS or not dual.kernel.mercer or dual.hard:
        return False
    return _has_few_dimensions(dual) or (dual.X.shape[1] > NARROW and _sway(dual) > WEAK)


def _has_few_dimensions(dual: Dual) -> bool:
    """An endless φ can be cut short, at many dimensions. That pays in regression, with its many pairs."""
    short = dual.kernel.finite or (dual.copies == 2 and _sway(dual) > STRONG)
    return dual.kernel.linear or (dual.X.shape[1] <= NARROW and short)


def _sway(dual: Dual) -> float:
    """How far a typical α can move f(x). If not far, most α go straight to C, a pair at a time."""
    return float(dual.C.dot(dual.diagonal)) / len(dual.z)


def leap(group: list[Solver], ready: list[Solver]) -> Work[None]:
    """Those of the group that are ready leap, if they have much left to do and a method suits."""
    interior = _has_few_dimensions(group[0].dual)
    fewest = FEWEST_VIOLATORS / (min(MOST_SHARING, len(group) ** 0.5) if interior else 1)
    keen = {solver: violators for solver in ready if (violators := _violators(solver, fewest))}
    if keen and interior:
        yield from _by_interior_point(group, keen)
        return
    for place, solver in enumerate(keen):
        fits = (8 + 4) * len(solver.dual.rows) ** 2 <= solver.cache_bytes  # K, in double and single precision
        if fits and _crowding(solver.dual) < CROWDED:
            state = yield from as_part(_by_conjugate_gradients(solver.state, solver.tol), place, len(keen))
            _land(solver, state, 0)


def _violators(solver: Solver, fewest: float) -> int:
    """How many there are, or 0 if pairs can see to them."""
    state = solver.state
    count = int(np.count_nonzero(state.violations > solver.tol))
    many = count >= (fewest if _sway(state.dual) > STRONG else 3 * fewest)
    return count if many and state.gap >= max(solver.tol, state.dual.span / 4) else 0


def _land(solver: Solver, state: State, dimensions: int) -> None:
    """A leap is kept only if the dual rises."""
    if state.dual_objective > solver.state.dual_objective:
        moved = (state.beta != solver.state.beta).nonzero()[0]
        solver.history.record_joint(moved.tolist(), state.beta[moved].tolist(), dimensions)
        solver.reach(state)
        solver.converged = state.gap <= solver.tol


def _by_interior_point(group: list[Solver], violators: dict[Solver, int]) -> Work[None]:
    rows = np.bincount(np.concatenate([solver.dual.rows for solver in group])).nonzero()[0]
    most = min(MOST_DIMENSIONS, max(violators.values()) // EACH)
    if (found := (yield from coordinates(group[0].dual, rows, most))) is None:
        return
    phi, missed = found
    keen = [solver for solver, count in violators.items() if count >= EACH * len(phi)]
    each = 1 + MOST_CELLS // len(phi) // max(len(solver.dual.rows) for solver in keen)
    for start in range(0, len(keen), each):
        some = keen[start : start + each]
        phis = {solver.dual: phi.take(rows.searchsorted(solver.dual.rows), axis=1) for solver in some}
        first, middle, last = ((start + share * len(some)) / len(keen) for share in (0, 0.8, 1))
        ends = yield from scaled(solve_inside(phis), first, middle)
        for solver in some:
            dual, state = solver.dual, solver.state
            if dual not in ends or (beta := _system(state).made_feasible(ends[dual])) is None:
                continue
            if missed * np.abs(beta).sum() < solver.tol / 1000:  # then Φ is as good as the kernel itself
                pull = phis[dual].dot(dual.by_row(beta)).dot(phis[dual])
                state = State(dual, beta, dual.z - dual.by_variable(pull))
            else:
                catching_up = CatchingUp(dual, solver.tol, solver.cache_bytes)
                state = yield from scaled(catching_up.moved(state, beta), middle, last)
            _land(solver, state, len(phi))


def _crowding(dual: Dual) -> float:
    """How many rows each one is like: the sum of its squared cosines with the others, about their mean."""
    K = dual.kernel.gram(dual.X, dual.rows[np.arange(SAMPLE) * len(dual.rows) // SAMPLE])
    K = K - K.sum(axis=0) / SAMPLE
    K -= K.sum(axis=1)[:, None] / SAMPLE
    scale = 1 / K.diagonal()
    return float(scale.dot(K * K).dot(scale) - SAMPLE) / SAMPLE**2 * len(dual.rows)


def _by_conjugate_gradients(state: State, tol: float) -> Work[State]:
    dual, count = state.dual, len(state.dual.rows)
    rows_at = dual.kernel.row_blocks(dual.X, dual.rows, leeway(dual, tol))
    K, each = np.empty((count, count), rows_at(np.arange(1)).dtype), BLOCK_BYTES // 32 // count + 1
    for start in range(0, count, each):
        K[start : start + each] = rows_at(np.arange(start, min(count, start + each)))
        yield start / count / 2
    system = _system(state, K.astype(rough_precision(dual), copy=False))
    solver, now = ConjugateGradients(), state
    while now.gap > tol / 2 and solver.products < MOST_PRODUCTS:
        alone = dual.by_variable(dual.by_row(now.alpha)) == now.alpha  # its row's other variable is 0
        moving = now.free | (now.violations > 0) & alone
        work = solver.round(system, now.beta, now.gradient, moving)
        if not (higher := (yield from reporting(work, lambda _: 1 - 0.5 / (1 + solver.products / 30)))):
            break
        now = State(dual, *higher)
    beta = dual.netted(now.beta)
    return State(dual, beta, state.gradient - _system(state, K).pull(beta - state.beta))


def _system(state: State, K: Floats = NO_K) -> System:
    return System(K, state.gradient, state.beta, state.dual.low, state.dual.high)
