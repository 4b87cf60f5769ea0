"""The joint step: when SMO's pairs zigzag, move all the free multipliers at once.

A free multiplier's row belongs on its margin, y f(x) = 1. With the other multipliers held still, that is one
linear equation for each free row s, in b and the changes d:

    Σ_t K_st d_t + b = g_s,    Σ_t d_t = 0.

    repeat:
        solve the system
        go towards its solution, until there or until a multiplier meets 0 or C
        hold that one still from now on

Every vector here has one entry a free variable. What makes the step fast is in fast/joint.py.
"""

import math
from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats
from ..products import product
from .fast.cholesky import PAUSE_CELLS, inverse_root

RIDGE_GROWTH = [100.0**power for power in range(10)]  # for a kernel that fails Mercer's condition


@dataclass(frozen=True)
class System:
    """The free variables' part of the dual."""

    K: Floats
    gradient: Floats
    beta: Floats
    low: Floats
    high: Floats

    @cached_property
    def sizes(self) -> Floats:
        """About K_tt, but never 0."""
        sizes = np.abs(self.K.diagonal(), dtype=float)
        sizes += sizes.sum() / len(sizes) / 100 or 1.0
        return sizes if len(sizes) == len(self.beta) else np.concatenate([sizes, sizes])

    def pull(self, d: Floats) -> Floats:
        """K d: by how much the changes d raise each f(x)."""
        if len(d) > len(self.K):  # the whole of a regression, where two variables share each row of K
            once = self.pull(d[: len(self.K)] + d[len(self.K) :])
            return np.concatenate([once, once])
        return product(d.astype(self.K.dtype, copy=False), self.K).astype(float, copy=False)

    def inside(self, beta: Floats) -> Bools:
        return (self.low < beta) & (beta < self.high)

    def made_feasible(self, beta: Floats) -> Floats | None:
        """Clip β to the box, in place, and let those still inside put the sum right. None if they cannot."""
        total, near = self.beta.sum(), 1e-12 * np.abs(self.beta)  # land on an edge exactly, as a pair does
        lowest, highest = self.low + near, self.high - near
        while True:
            below, above = beta <= lowest, beta >= highest
            beta[below], beta[above] = self.low[below], self.high[above]
            missing = total - beta.sum()
            if not abs(missing) > near.sum() / 10 + 1e-13 * math.sqrt(beta.dot(beta)):
                return beta
            if not (inside := ~(below | above)).any():
                return None
            beta += inside * (missing / np.count_nonzero(inside))


def solve_exactly(system: System, ridge: Floats) -> Generator[None, None, Floats | None]:
    """The new β.

    With K⁻¹ = WᵀW, write d = Wᵀu. In terms of u the dual is a round dome whose peak is at W g. Each
    constraint, be it Σ d = 0 or d_t = 0, is a plane, and to obey it is to project. So W is found only once.

    With more free rows than the kernel has dimensions, K is singular and the dual a ramp. A tiny ``ridge``
    on K's diagonal puts a peak far up that ramp, so the step runs to the edge of the box.
    """
    for growth in RIDGE_GROWTH:
        if (W := (yield from inverse_root(system.K + np.diag(growth * ridge)))) is not None:
            break
    else:
        return None
    beta, normals = system.beta.copy(), np.empty_like(W)
    edges = np.array([system.high, system.low])
    rooms, stopped = edges - beta, {}
    u, normal = W.dot(system.gradient), W.sum(axis=1)
    for held in range(len(W) - 1):
        earlier = normals[:held]
        normal = normal - earlier.dot(normal).dot(earlier)
        normals[held] = normal = normal / math.sqrt(normal.dot(normal) or 1.0)
        u -= normal.dot(u) * normal
        d = u.dot(W)
        haste = d / rooms  # above 1, the variable would meet that edge on the way
        side, first = divmod(int(haste.argmax()), len(W))
        if not (most := haste.item(side, first)) > 1:
            beta += d
            break
        share = (1 - 1e-13) / most  # a hair short, so that a variable tied with this one is left some room
        d *= share
        u *= 1 - share
        beta += d
        rooms -= d
        stopped[first], rooms[:, first], normal = edges.item(side, first), math.inf, W[:, first]
        if (held + 1) % (1 + PAUSE_CELLS // W.size) == 0:
            yield
    beta[list(stopped)] = list(stopped.values())
    feasible = system.made_feasible(beta)
    return None if feasible is None else _refined(system, feasible, W, normals[: held + 1])


def _refined(system: System, beta: Floats, W: Floats, normals: Floats) -> Floats:
    """Solve once more for what the ridge and rounding left, or that would decide which row is next."""
    inside = system.inside(beta)
    if (count := np.count_nonzero(inside)) < 2:
        return beta
    left = (system.gradient - system.pull(beta - system.beta)) * inside
    u = W.dot(left - inside * (left.sum() / count))
    d = (u - normals.dot(u).dot(normals)).dot(W) * inside
    refined: Floats = beta + d - inside * (d.sum() / count)
    return refined if (system.inside(refined) == inside).all() else beta
