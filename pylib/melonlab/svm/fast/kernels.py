"""Quicker ways to the values in ../kernels.py. The tests hold each equal to its plain function."""

from collections.abc import Callable
from copy import copy

import numpy as np

from ...arrays import Floats, Ints
from ...products import product
from ..kernel import Against, Kernel, Row, Rows
from ..kernels import RBF, Linear, Polynomial, Sigmoid, squared_distances
from .flags import centre_of, multiplier


class OfDot(Kernel):
    """For a kernel that is a function of x·z."""

    def of_dot(self, dot: Floats) -> Floats:
        """It may overwrite ``dot``."""
        raise NotImplementedError

    def against(self, B: Floats) -> Against:
        times = multiplier(np.ascontiguousarray(B.T))
        return lambda A: self.of_dot(times(A))

    def rows(self, X: Floats, rows: Ints, leeway: float = 0.0) -> Row:
        own = X[rows]
        times = multiplier(np.ascontiguousarray(own.T), by_flags=False)
        return lambda t: self.of_dot(times(own[t]))

    def diagonal(self, X: Floats) -> Floats:
        return self.of_dot(np.einsum("ij,ij->i", X, X))

    def expand_grid(self, across: Floats, down: Floats, B: Floats, weights: Floats) -> Floats:
        along = across @ B.T
        return np.array([self.of_dot(along + dots) @ weights for dots in down @ B.T])


class FastLinear(OfDot, Linear):
    quick_grid = True

    def of_dot(self, dot: Floats) -> Floats:
        return dot

    def expand(self, A: Floats, B: Floats, weights: Floats) -> Floats:
        return A @ (weights @ B)  # the sum collapses into one vector, w

    def expand_grid(self, across: Floats, down: Floats, B: Floats, weights: Floats) -> Floats:
        return np.add.outer(self.expand(down, B, weights), self.expand(across, B, weights))


class FastPolynomial(OfDot, Polynomial):
    def of_dot(self, dot: Floats) -> Floats:
        dot *= self.gamma
        dot += self.coef0
        return self._raised(dot)

    def rows(self, X: Floats, rows: Ints, leeway: float = 0.0) -> Row:
        return self._rows(X[rows], 0.0, by_flags=False)

    def row_blocks(self, X: Floats, rows: Ints, leeway: float = 0.0) -> Rows:
        return self._rows(X[rows], leeway, by_flags=True)

    def _rows(self, X: Floats, leeway: float, by_flags: bool) -> Callable[[int | Ints], Floats]:
        """γ x·z + r is one product, of [γx, r] and [z, 1]."""
        padded = np.column_stack([self.gamma * X, np.full(len(X), self.coef0)])
        columns = np.vstack([X.T, np.ones(len(X))]).copy()
        largest = self.gamma * np.einsum("ij,ij->i", X, X).max() + abs(self.coef0)
        if 1e-20 < largest**self.degree < leeway * 2**24 / self.degree and 1e-9 < self.gamma < 1e9:
            padded, columns = padded.astype(np.float32), columns.astype(np.float32)  # as for the RBF kernel
        times = multiplier(columns, by_flags)
        return lambda t: self._raised(times(padded[t]))

    def _raised(self, base: Floats) -> Floats:
        power = base * base if self.degree > 1 else base
        for _ in range(self.degree - 2):  # many times quicker than ** on negative numbers
            power *= base
        return power


class FastSigmoid(OfDot, Sigmoid):
    def of_dot(self, dot: Floats) -> Floats:
        return np.tanh(self.gamma * dot + self.coef0)


class FastRBF(RBF):
    quick_grid = True

    def diagonal(self, X: Floats) -> Floats:
        return np.ones(len(X))

    def against(self, B: Floats) -> Against:
        centre = centre_of(B)  # distances ignore the origin, but rounding does not
        columns, rounding = self._columns(self._padded(B - centre))
        if rounding > 1e-10:
            return lambda A: self.function(A, B)
        times = multiplier(columns)
        return lambda A: _exp_in_place(times(self._padded(A - centre)))

    def rows(self, X: Floats, rows: Ints, leeway: float = 0.0) -> Row:
        return self._rows(X[rows], leeway, by_flags=False) or super().rows(X, rows)

    def row_blocks(self, X: Floats, rows: Ints, leeway: float = 0.0) -> Rows:
        return self._rows(X[rows], leeway, by_flags=True) or super().row_blocks(X, rows)

    def _rows(self, X: Floats, leeway: float, by_flags: bool) -> Callable[[int | Ints], Floats] | None:
        padded = self._padded(X - centre_of(X, by_flags))
        columns, rounding = self._columns(padded)
        if rounding > 1e-10:
            return None
        if rounding * 2**29 < leeway:  # single precision, as LIBSVM's rows have: 29 bits fewer, and quicker
            padded, columns = padded.astype(np.float32), columns.astype(np.float32)
        times = multiplier(columns, by_flags)
        return lambda t: _exp_in_place(times(padded[t]))

    def _padded(self, A: Floats) -> Floats:
        """[x, 1, −γ‖x‖²]. Its dot product with [2γz, −γ‖z‖², 1] is the whole exponent."""
        padded = np.ones((len(A), A.shape[1] + 2))
        padded[:, :-2], padded[:, -1] = A, -self.gamma * np.einsum("ij,ij->i", A, A)
        return padded

    def _columns(self, padded: Floats) -> tuple[Floats, float]:
        """The other side of that product, and its rounding error: it subtracts numbers that may be huge."""
        columns = np.empty(padded.shape[::-1])
        columns[:-2], columns[-2], columns[-1] = 2 * self.gamma * padded.T[:-2], padded[:, -1], 1
        return columns, (1 - float(columns[-2].min(initial=0))) * 2.0**-53

    def expand_grid(self, across: Floats, down: Floats, B: Floats, weights: Floats) -> Floats:
        """K is a product of one factor for each axis, so a whole surface is one matrix product."""
        moving = across.any(axis=0)
        along = np.exp(-self.gamma * squared_distances(B[:, moving], across[:, moving]))
        others = self.against(B[:, ~moving])(down[:, ~moving])
        return product(others * weights, along)


def _exp_in_place(exponent: Floats) -> Floats:
    return np.exp(exponent, out=exponent)


FAST = {fast.function: fast for fast in (FastLinear, FastPolynomial, FastRBF, FastSigmoid)}


def fastest(kernel: Kernel) -> Kernel:
    """A copy of the kernel. Only a built-in one, with its function unchanged, gains the shortcuts here."""
    fast, twin = FAST.get(type(kernel).function), copy(kernel)
    if fast and issubclass(fast, type(kernel)) and "function" not in vars(kernel):
        twin.__class__ = fast
    return twin
