"""All the multipliers at once, by an interior-point method (Mehrotra, 1992), if φ has few dimensions.

At the optimum each β has, on each side, either no room left in the box or no push against that edge:
room × push = 0. Ask instead for room × push = μ, which is a smooth equation, and let μ shrink.

    start in the middle of the box
    repeat, about a dozen times:
        see how far Newton's step for μ = 0 could go, and choose μ from that
        take Newton's step for that μ, stopping short of the edges

With K = ΦΦᵀ, Newton's step is a linear system in w and b alone, however many rows there are.
"""

import math
from collections.abc import Generator
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..products import gram_of_rows
from .dual import Dual
from .joint import inverse_root

GLANCE, MISSED = 40, 0.03  # give up if so many dimensions miss this share of K
BLUR = 1e-4  # by about how much the dimensions left out may move f(x), as a share of z's span
MOST_ROUNDS = 80
NEAR, NEAR_ENOUGH = 1e-8, 1e-4  # Σ room × push as a share of Σ α × span: the aim, and if rounding stops it
BLOCK = 2000  # rows, between two pauses
SIDES = np.array([[1.0], [-1.0]])  # how a rise in β changes its room above low, and below high


def coordinates(dual: Dual, most: int) -> Generator[None, None, Floats | None]:
    """Φᵀ, a column for each row. None if it would take more than ``most`` dimensions.

    Each new dimension points at the row that the earlier ones describe worst (pivoted Cholesky).
    """
    if dual.kernel.linear:
        X = dual.X[dual.rows]
        return (X - X.mean(axis=0)).T if X.shape[1] <= most else None
    row, left = dual.kernel.rows(dual.X, dual.rows), dual.diagonal[: len(dual.rows)].copy()
    phi, whole = np.empty((most, len(left))), left.sum()
    enough = max(1e-13 * whole, BLUR * len(left) * np.ptp(dual.z) / dual.C.max())
    for k in range(most):
        worst = int(left.argmax())
        phi[k] = (row(worst) - phi[:k, worst].dot(phi[:k])) / np.sqrt(left[worst])
        left -= phi[k] ** 2
        if (missed := left.sum()) <= enough:
            return phi[: k + 1]
        if k == GLANCE and missed > MISSED * whole:
            break
        if len(left) > BLOCK:
            yield
    return None


def solve_inside(dual: Dual, phi: Floats) -> Generator[None, None, Floats | None]:
    """A β near the optimum, whose sum is 0 only roughly. None if rounding keeps it far away."""
    A = np.ones((len(phi) + 1, len(dual.rows)))  # f = (w, b)·A
    A[:-1] = phi
    if (beta := (yield from Path(dual, A).follow())) is None:
        return None
    free = np.flatnonzero((dual.low < beta) & (beta < dual.high))
    if len(free) <= len(A):
        return beta
    # Many β give this same f, as when rows repeat, and the path ends amid them all. Follow another, which
    # holds f still and favours the earlier rows, to one with as few support vectors as pairs would find.
    signs, tied = dual.signs[free], A.take(free % len(dual.rows), axis=1)
    favour = -signs * np.sqrt(np.arange(1, len(free) + 1))
    tie = replace(dual, rows=free, signs=signs, z=favour, C=dual.C[free])
    if (sparse := (yield from Path(tie, tied, held=tied.dot(beta[free])).follow())) is None:
        return None
    beta[free] = sparse
    return beta


class Path:
    """Rooms and pushes have a line for the low edge, and one for the high.

    A β is (w, 0): that is, w = Σ β φ and Σ β = 0. Given ``held``, A β must be that instead.
    """

    def __init__(self, dual: Dual, A: Floats, held: Floats | None = None) -> None:
        self.dual, self.A, self.span = dual, A, float(np.ptp(dual.z))
        self.held, self.is_w, self.wb = np.zeros((3, len(A)))
        self.wb[-1] = dual.z.mean()
        if held is None:
            self.is_w[:-1] = 1
        else:
            self.held = held
        self.both = np.empty((2, 2, len(dual.z)))
        self.rooms, self.pushes = self.both
        self.rooms[:], self.pushes[:] = dual.C / 2, self.span / 2

    @property
    def beta(self) -> Floats:
        """Measured from the edge at 0, since α may be tiny beside C."""
        beta: Floats = np.where(self.dual.signs > 0, self.rooms[0], -self.rooms[1])
        return beta

    def follow(self) -> Generator[None, None, Floats | None]:
        left = math.inf
        for _ in range(MOST_ROUNDS):
            total = float(np.vdot(self.rooms, self.pushes))
            left = total / (self.span * np.abs(self.beta).sum())
            if not left > NEAR or not (yield from self.linearise()):
                break
            _, change = self.newton(np.zeros(self.rooms.shape))
            shrinks_to = np.vdot(*(self.both + self.reach(change) * change)) / total
            mu = shrinks_to**3 * total / self.rooms.size
            step, change = self.newton(mu - change[0] * change[1])  # less what a straight step overlooks
            share = self.reach(change)
            self.both += share * change
            self.wb += share * step
        return self.landed() if left < NEAR_ENOUGH else None

    def linearise(self) -> Generator[None, None, bool]:
        """Set up Newton's system here. Says whether it can be solved."""
        dual, A = self.dual, self.A
        self.stiffness = self.pushes / self.rooms
        self.ease = 1 / (self.stiffness[0] + self.stiffness[1])  # how far a unit of gradient moves each β
        self.gradient = dual.z - dual.by_variable(self.wb.dot(A))
        self.owed = A.dot(dual.by_row(self.beta)) - self.is_w * self.wb - self.held
        matrix, roots = np.diag(self.is_w), np.sqrt(dual.by_row(self.ease))
        for start in range(0, len(roots), BLOCK):
            matrix += gram_of_rows(A[:, start : start + BLOCK] * roots[start : start + BLOCK])
            if A.size > BLOCK:
                yield
        matrix.flat[:: len(A) + 1] = matrix.diagonal() * (1 + 1e-13) + 1e-100  # it may be singular
        if (W := (yield from inverse_root(matrix))) is not None:
            self.W = W
        return W is not None

    def newton(self, products: Floats) -> tuple[Floats, Floats]:
        """The change in w and b, and in the rooms and pushes, that would give each room × push."""
        dual, change, wanted = self.dual, np.empty_like(self.both), products / self.rooms
        pull = self.gradient + wanted[0] - wanted[1]
        step = self.W.dot(self.A.dot(dual.by_row(pull * self.ease)) + self.owed).dot(self.W)
        change[0] = SIDES * ((pull - dual.by_variable(step.dot(self.A))) * self.ease)
        change[1] = wanted - self.pushes - self.stiffness * change[0]
        return step, change

    def reach(self, change: Floats) -> float:
        """The share of that change which leaves every room and push above 0."""
        return 1 / max(1, -1.005 * float((change / self.both).min()))

    def landed(self) -> Floats:
        """A β belongs on an edge if its room there has shrunk further than its push."""
        beta = self.beta
        at_low, at_high = self.rooms / np.minimum(self.dual.C, np.abs(beta).max()) < self.pushes / self.span
        return self.dual.netted(np.where(at_low, self.dual.low, np.where(at_high, self.dual.high, beta)))
