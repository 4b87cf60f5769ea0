"""All the multipliers at once, by an interior-point method (Mehrotra, 1992), if φ has few dimensions.

At the optimum each β has, on each side, either no room left in the box or no push against that edge:
room × push = 0. Ask instead for room × push = μ, which is a smooth equation, and let μ shrink.

    start in the middle of the box
    repeat, about a dozen times:
        see how far Newton's step for μ = 0 could go, and choose μ from that
        take Newton's step for that μ, stopping short of the edges

With K = ΦΦᵀ, Newton's step is a linear system in w and b alone, however many rows there are. The small
SVMs of one fit all take it in the same calls to numpy.
"""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ...arrays import Floats, Ints
from ...pausing import Work, reporting
from ...products import HAS_BLAS
from ..dual import Dual
from .cholesky import inverse_root

GLANCE, MISSED = 40, 0.03  # give up if so many dimensions miss this share of K
BLUR = 1e-4  # by about how much the dimensions left out may move f(x), as a share of z's span
MOST_ROUNDS = 80
NEAR, NEAR_ENOUGH = 1e-8, 1e-4  # Σ room × push as a share of Σ α × span: the aim, and if rounding stops it
BLOCK = 2000  # rows, between two pauses


def coordinates(dual: Dual, rows: Ints, most: int) -> Work[tuple[Floats, float] | None]:
    """Φᵀ, with a column for each row, and the most that ΦΦᵀ misses of K. None if over ``most`` dimensions.

    Each new dimension points at the row that the earlier ones describe worst (pivoted Cholesky).
    """
    X = dual.X[rows]
    if dual.kernel.linear:  # centring moves only b, but it does change K
        return ((X - X.mean(axis=0)).T, math.inf) if X.shape[1] <= most else None
    row, left = dual.kernel.rows(dual.X, rows), dual.kernel.diagonal(X).copy()
    phi, whole = np.empty((most, len(left))), left.sum()
    enough = max(1e-13 * whole, BLUR * len(left) * dual.span / dual.C.max())
    for k in range(most):
        worst = int(left.argmax())
        phi[k] = (row(worst) - phi[:k, worst].dot(phi[:k])) / np.sqrt(left[worst])
        left -= phi[k] ** 2
        if (missed := left.sum()) <= enough:
            return phi[: k + 1], float(np.abs(left).max())
        if k == GLANCE and missed > MISSED * whole:
            break
        if len(left) > BLOCK:
            yield 0.0
    return None


def solve_inside(phis: dict[Dual, Floats]) -> Work[dict[Dual, Floats]]:
    """For each dual a β near its optimum, whose sum is 0 only roughly, unless rounding keeps it far away."""
    As = {dual: np.vstack([phi, np.ones(len(dual.rows))]) for dual, phi in phis.items()}
    betas = yield from Paths(list(As), list(As.values())).follow()
    # Where many β give the same f, as when rows repeat, the path ends amid them all. Follow another, which
    # holds f still and favours the earlier rows, to one with as few support vectors as pairs would find.
    ties, tied, held = {}, [], []
    for dual, beta in betas.items():
        if len(free := ((dual.low < beta) & (beta < dual.high)).nonzero()[0]) > len(As[dual]):
            favour = -dual.signs[free] * np.sqrt(np.arange(1, len(free) + 1))
            ties[replace(dual, rows=free, signs=dual.signs[free], z=favour, C=dual.C[free])] = dual
            tied.append(As[dual].take(free % len(dual.rows), axis=1))
            held.append(tied[-1].dot(beta[free]))
    sparse = (yield from Paths(list(ties), tied, held).follow()) if ties else {}
    for tie, dual in ties.items():
        if tie in sparse:
            betas[dual][tie.rows] = sparse[tie]
        else:
            del betas[dual]
    return betas


class Paths:
    """Each array is a stack, with a line or a matrix for each dual. Rooms and pushes are two: low and high.

    f = (w, b)·A, and A β = (w, 0): that is, w = Σ β φ and Σ β = 0. Given ``held``, A β must be that instead.
    """

    def __init__(self, duals: list[Dual], As: list[Floats], held: list[Floats] | None = None) -> None:
        self.duals, self.copies, self.A = duals, duals[0].copies, _stacked(As)
        signs, self.z = _stacked(dual.signs for dual in duals), _stacked(dual.z for dual in duals)
        self.C = np.where(signs, _stacked(dual.C for dual in duals), min(dual.C.min() for dual in duals))
        # β is measured from the edge at 0, since α may be tiny beside C.
        self.measure = np.array([signs > 0, signs < 0]) * signs
        self.span = np.array([dual.span for dual in duals])[:, None, None]
        self.wb, self.is_w = np.zeros((len(duals), 1, len(As[0]))), np.zeros(len(As[0]))
        self.wb[:, 0, -1], self.is_w[:-1] = self.z.mean(axis=(1, 2)), held is None
        self.held = _stacked(held) if held else 0.0
        self.both = np.empty((2, 2, *signs.shape))
        self.rooms, self.pushes = self.both
        self.rooms[:], self.pushes[:] = self.C / 2, self.span / 2

    def follow(self) -> Work[dict[Dual, Floats]]:
        """Yields the share of the way."""
        for _ in range(MOST_ROUNDS):
            beta, total = np.add(*(self.rooms * self.measure)), _total(*self.both)
            left = total / (self.span * np.abs(beta).sum(axis=2, keepdims=True))
            if not (going := left > NEAR).any():
                break
            if not (yield from self.linearise(beta, math.log(min(left[going].max(), 1), NEAR))):
                break
            _, change = self.newton(np.zeros((2, 1, 1, 1)))
            shrinks_to = _total(*(self.both + self.reach(change) * change)) / total
            mu = shrinks_to**3 * total / (2 * beta.shape[2])
            overlooked = change[0] * change[1]  # by a straight step
            step, change = self.newton((mu - overlooked) / self.rooms)
            share = self.reach(change) * going
            change *= share
            self.both += change
            self.wb += share * step
        ends = zip(self.duals, self.landed(beta), left.flat, strict=True)
        return {dual: dual.netted(end[0, : len(dual.z)]) for dual, end, far in ends if far < NEAR_ENOUGH}

    def linearise(self, beta: Floats, way: float) -> Work[bool]:
        """Set up Newton's systems here. Says whether they can be solved."""
        self.stiffness = self.pushes / self.rooms
        self.ease = 1 / np.add(*self.stiffness)  # how far a unit of gradient moves each β
        self.gradient = self.z - self.f(self.wb)
        self.owed = self.by_row(beta) @ self.A.mT - self.is_w * self.wb - self.held
        matrix, roots = np.diag(self.is_w), np.sqrt(self.by_row(self.ease))
        for start in range(0, roots.shape[2], BLOCK):
            B = self.A[..., start : start + BLOCK] * roots[..., start : start + BLOCK]
            matrix = matrix + (B @ B.mT if HAS_BLAS else np.einsum("mij,mkj->mik", B, B))
            if self.A.size > 5 * BLOCK:
                yield way
        diagonals = matrix.reshape(len(matrix), -1)[:, :: len(self.is_w) + 1]
        diagonals += 1e-13 * diagonals + 1e-100  # they may be singular
        if (W := (yield from reporting(inverse_root(matrix), lambda _: way))) is not None:
            self.W = W
        return W is not None

    def newton(self, wanted: Floats) -> tuple[Floats, Floats]:
        """The change in w and b, and in the rooms and pushes, that would make room × push = room × wanted."""
        change, pull = np.empty_like(self.both), self.gradient + (wanted[0] - wanted[1])
        step = (self.by_row(pull * self.ease) @ self.A.mT + self.owed) @ self.W.mT @ self.W
        np.negative(np.multiply(pull - self.f(step), self.ease, out=change[0, 0]), out=change[0, 1])
        np.subtract(wanted - self.pushes, self.stiffness * change[0], out=change[1])
        return step, change

    def reach(self, change: Floats) -> Floats:
        """The share of that change which leaves every room and push above 0."""
        worst: Floats = (change / self.both).min(axis=(0, 1, 4))[..., None]
        return 1 / np.maximum(1, -1.005 * worst)

    def landed(self, beta: Floats) -> Floats:
        """A β belongs on an edge if its room there has shrunk further than its push."""
        scale, (up, down) = np.minimum(self.C, np.abs(beta).max(axis=2, keepdims=True)), self.measure * self.C
        at_low, at_high = self.rooms / scale < self.pushes / self.span
        return np.where(at_low, down + 0.0, np.where(at_high, up + 0.0, beta))

    def f(self, wb: Floats) -> Floats:
        f: Floats = wb @ self.A
        return f if self.copies == 1 else np.concatenate([f, f], axis=2)

    def by_row(self, values: Floats) -> Floats:
        return values if self.copies == 1 else values.reshape(1, 2, -1).sum(axis=1, keepdims=True)


def _total(rooms: Floats, pushes: Floats) -> Floats:
    total: Floats = np.add(*np.vecdot(rooms, pushes))[..., None]
    return total


def _stacked(each: Iterable[Floats]) -> Floats:
    """The shorter ones are padded with 0, which makes variables that bear on nothing."""
    parts = list(each)
    stack = np.zeros((len(parts), parts[0].size // parts[0].shape[-1], max(part.shape[-1] for part in parts)))
    for padded, part in zip(stack, parts, strict=True):
        padded[:, : part.shape[-1]] = part
    return stack
