"""Whether a hard margin exists. If none does, the dual has no top and SMO alone would climb for ever.

Any feasible α picks a weighted mean of each class, and the two means lie 2‖w‖ / Σα apart. No margin can be
wider than that. Scaling α to its best multiple between SMO's steps drives this bound down quickly, until
either w separates the classes or the bound is next to nothing.
"""

import math
from collections.abc import Iterator

from ..errors import MelonError
from .dual import Dual, State
from .smo import Solver

THINNEST = 1e-6  # a margin narrower than this share of the data's reach counts as none
MOST_STEPS = 20_000


def require_separable(dual: Dual, cache_bytes: float) -> Iterator[None]:
    probe = Solver(dual, 1e-3, cache_bytes)
    first = dual.kernel.expand(
        dual.X[dual.rows], dual.kernel.keep(dual.X, dual.rows[:1]), dual.signs[:1] ** 2
    )
    reach = math.sqrt(abs(dual.diagonal + dual.diagonal[0] - 2 * first).max())  # from the first row
    widest = math.inf
    for _ in probe.solve(MOST_STEPS, {}):
        state = probe.state
        if state.gap < 2 - 1e-6:  # exactly when some b puts every row on its own side
            return
        total = float(state.alpha.sum())
        widest = min(widest, 2 * math.sqrt(max(state.w_squared, 0)) / total)
        if widest <= THINNEST * reach:
            raise MelonError("svm_not_separable", setting="C")
        scale = total / state.w_squared
        probe.place(State(dual, scale * state.beta, dual.z - scale * (dual.z - state.gradient)))
        yield
    raise MelonError("svm_hardly_separable", setting="C", width=f"{widest:.2g}")
