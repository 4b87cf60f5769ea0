"""The joint step's system (see ../joint.py), solved roughly by conjugate gradients.

An exact solution costs the cube of the number of variables. Where K is well conditioned, a few products by K
come as near as is useful.
"""

from collections.abc import Generator

import numpy as np

from ...arrays import Bools, Floats
from ..dual import Dual
from ..joint import System

PRODUCTS, SHORTENINGS = 30, 6  # the most that one round takes
FAR = 10  # widths of the box, for a row whose K_tt is typical
GAIN = 100  # by which a round aims to cut the squared errors


def rough_precision(dual: Dual) -> type:
    """Single is quicker, and near enough, if it can hold K."""
    return np.float32 if 1e-10 < np.abs(dual.diagonal).max() < 1e10 else float


class ConjugateGradients:
    def __init__(self) -> None:
        self.products = 0  # by K, spent so far

    def round(
        self, system: System, beta: Floats, gradient: Floats, moving: Bools
    ) -> Generator[None, None, tuple[Floats, Floats] | None]:
        """A higher β, and its gradient. All the multipliers that would leave the box are clipped at once."""
        d = yield from self._solve(system, gradient, moving)
        widths = np.abs(d) / (system.high - system.low)
        if (overshoot := (widths * system.sizes).max() / system.sizes.mean()) > FAR:
            d *= FAR / overshoot
            self.products += len(d)  # K is all but singular, which the exact solution does not mind
        for _ in range(SHORTENINGS):
            if (trial := system.made_feasible(beta + d)) is not None:
                pull = system.pull(trial - beta)
                if (trial - beta).dot(gradient - pull / 2) > 0:
                    return trial, gradient - pull
            d /= 3
        return None

    def _solve(self, system: System, gradient: Floats, moving: Bools) -> Generator[None, None, Floats]:
        """Each direction spoils nothing that the earlier ones gained. All of them keep Σ d = 0."""
        ease, d = moving / system.sizes, np.zeros(len(gradient))  # a row with a large K_tt needs less change
        share = ease / ease.sum()
        residual = gradient - gradient.dot(share)
        direction = residual * ease
        size = first_size = residual.dot(direction)
        for _ in range(PRODUCTS):
            pull = system.pull(direction)
            self.products += 1
            if not (curvature := direction.dot(pull)) > 0:
                break
            d += size / curvature * direction
            residual -= size / curvature * (pull - pull.dot(share))
            eased = residual * ease
            size, earlier = residual.dot(eased), size
            if size < first_size / GAIN:
                break
            direction = eased + size / earlier * direction
            if len(d) > 1000:
                yield
        yield
        return d
