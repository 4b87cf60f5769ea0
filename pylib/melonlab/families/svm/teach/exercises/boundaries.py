"""An SVM on two columns of some rows, with a given function doing its part of the work."""

from collections import deque
from collections.abc import Callable
from itertools import islice

import numpy as np

from .....arrays import Array, Floats
from .....teach.exercises.data import Data
from .....teach.exercises.exercise import Function
from .....teach.exercises.pictures import GridBoundary
from .....worked.writer import Writer
from . import book
from .cases import COST, OWN_ROWS, problem_of, solved, updates

SIDE = 24  # cells of the grid
MARGIN = 0.4
MOST_UPDATES = 150
Decide = Callable[[Floats, Floats, Array, float], Array]  # from the grid, X, y and γ to f(x) on the grid


def suits(data: Data) -> bool:
    X, y, _ = problem_of(data, 2)
    return X.shape[1] == 2 and len(set(y.tolist())) == 2


def with_kernel(kernel_matrix: Function, data: Data, writer: Writer) -> GridBoundary:
    def decide(grid: Floats, X: Floats, y: Array, gamma: float) -> Array:
        alpha, b = solved(np.asarray(kernel_matrix(X, X, gamma), dtype=float), y, COST)
        return np.asarray(np.dot(kernel_matrix(grid, X, gamma), alpha * y) + b)

    return _boundary(decide, data, writer)


def with_decision(decision_function: Function, data: Data, writer: Writer) -> GridBoundary:
    def decide(grid: Floats, X: Floats, y: Array, gamma: float) -> Array:
        alpha, b = solved(book.kernel_matrix(X, X, gamma), y, COST)
        return np.array([decision_function(x, X, y, alpha, b, gamma) for x in grid], dtype=float)

    return _boundary(decide, data, writer)


def with_update(smo_update: Function, data: Data, writer: Writer) -> GridBoundary:
    def train(y: Array, K: Floats) -> tuple[Floats, float]:
        alpha = np.zeros(len(y))
        deque(islice(updates(smo_update, alpha, y, K), MOST_UPDATES), maxlen=0)
        return alpha, book.bias(alpha, y, K, COST)

    return _boundary(_trained_by(train), data, writer)


def with_bias(bias: Function, data: Data, writer: Writer) -> GridBoundary:
    def train(y: Array, K: Floats) -> tuple[Floats, float]:
        alpha, b = solved(K, y, COST)
        return alpha, bias(alpha, y, K, COST) if book.state_of(alpha, y, K, COST).free.any() else b

    return _boundary(_trained_by(train), data, writer)


def _trained_by(train: Callable[[Array, Floats], tuple[Floats, float]]) -> Decide:
    def decide(grid: Floats, X: Floats, y: Array, gamma: float) -> Array:
        alpha, b = train(y, book.kernel_matrix(X, X, gamma))
        return book.kernel_matrix(grid, X, gamma) @ (alpha * y) + b

    return decide


def _boundary(decide: Decide, data: Data, writer: Writer) -> GridBoundary:
    X, y, gamma = problem_of(data, 2)
    low, high = X.min(axis=0) - MARGIN, X.max(axis=0) + MARGIN
    across, up = (low + (np.arange(SIDE)[:, None] + 0.5) / SIDE * (high - low)).T
    grid = np.column_stack([np.tile(across, SIDE), up.repeat(SIDE)])
    values = decide(grid, X, y, gamma).reshape(SIDE * SIDE)
    if not np.isfinite(values).all():
        raise ValueError("f(x) is not finite")
    return {
        "kind": "boundary",
        "names": [writer.name(name) for name in data.some(OWN_ROWS).prepared.names[:2]],
        "low": low.tolist(),
        "high": high.tolist(),
        "points": X,
        "signs": y,
        "side": SIDE,
        "values": values,
    }
