"""Whether a hard margin exists. If none does, the dual has no top and SMO alone would climb for ever.

Any feasible α picks a weighted mean of each class, and the two means lie 2‖w‖ / Σα apart. No margin can be
wider than that. Scaling α to its best multiple between SMO's steps drives this bound down quickly, until
either w separates the classes or the bound is next to nothing.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..errors import MelonError
from .dual import Dual, State
from .fast.joint import JointSteps
from .fast.rows import kernel_rows
from .smo import Smo

THINNEST = 1e-6  # a margin narrower than this share of the data's reach counts as none
ROUNDS, STEPS_A_ROUND = 1000, 20


def require_separable(dual: Dual, cache_bytes: float, joint_steps: bool) -> Iterator[None]:
    if joint_steps and dual.kernel.linear:
        dual = _standardised(dual)
    joint, zigzags = JointSteps(dual, least_ridge=THINNEST**2 / 10), 0
    row, everything = kernel_rows(dual, 0.0, cache_bytes), np.arange(len(dual.z))
    reach = math.sqrt(np.abs(dual.diagonal + dual.diagonal[0] - 2 * row(0)).max())  # from the first row
    state, widest = dual.start(), math.inf
    for _ in range(ROUNDS):
        smo = Smo(state, everything, row, 1e-3, zigzags)
        _climb(smo)
        if joint_steps and smo.zigzags >= joint.patience:
            yield from joint.take(smo)
        state, zigzags = State(dual, smo.beta, smo.gradient), smo.zigzags
        if state.gap < 1.99:  # a gap below 2 means that some b puts every row on its own side
            return
        total = float(state.alpha.sum())
        widest = min(widest, 2 * math.sqrt(max(state.w_squared, 0)) / total)
        if not widest > THINNEST * reach or not math.isfinite(state.w_squared):
            raise MelonError("svm_not_separable", setting="C")
        scale = total / state.w_squared
        state = State(dual, scale * state.beta, dual.z - scale * (dual.z - state.gradient))
        yield
    raise MelonError("svm_hardly_separable", setting="C", width=f"{widest:.2g}")


def _climb(smo: Smo) -> None:
    for _ in range(STEPS_A_ROUND):
        pair = smo.choose_pair()
        if pair is None or max(abs(smo.box.beta[t]) for t in pair) > 1e100:
            break
        smo.update(*pair)


def _standardised(dual: Dual) -> Dual:
    """The columns' units do not change whether a plane separates the classes, only the search."""
    X = dual.X[dual.rows] - dual.X[dual.rows[0]]
    X -= X.mean(axis=0)
    X /= np.where(X.any(axis=0), np.abs(X).max(axis=0), 1)
    return replace(dual, X=X, rows=np.arange(len(X)), diagonal=dual.kernel.diagonal(X))
