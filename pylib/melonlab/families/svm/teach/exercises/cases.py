"""What the SVMs' exercises are tried on. The points lie on a small grid, so a case can be worked by hand."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.random import Generator

from .....arrays import Array, Floats
from .....pausing import finish
from .....teach.exercises.data import Data
from .....teach.exercises.exercise import Case, Function
from . import book

OWN_ROWS = 40
OWN_CASES = 3
COST = 1.0


def _floats(values: Any) -> Floats:
    return np.array(values, dtype=float)


def _points(random: Generator, rows: int, features: int = 2) -> Floats:
    """All different, so that η is never 0."""
    cells = random.permutation(5**features)[:rows]
    return _floats(np.unravel_index(cells, (5,) * features)).T - 2


def _signs(random: Generator, rows: int) -> Array:
    return random.permutation([1, -1, *random.choice([1, -1], rows - 2)])


def problem_of(data: Data, features: int = 8) -> tuple[Floats, Array, float]:
    """Some of the rows, the first one's class against all others, and a γ that suits them."""
    data = data.some(OWN_ROWS)
    X = data.numbers[:, :features]
    return X, np.where(data.codes == data.codes[0], 1, -1), round(1 / X.shape[1], 3)


ROWS: list[Case] = [
    (_floats(X), _floats(Z), gamma)
    for X, Z, gamma in (
        ([[1]], [[3]], 0.5),
        ([[0, 0]], [[1, 2]], 0.1),
        ([[0, 0], [1, 0]], [[0, 0], [0, 2]], 0.5),
        ([[0, 1], [2, 0]], [[0, 0], [1, 1], [2, 2]], 0.2),
    )
]


def some_rows(random: Generator) -> Case:
    rows, others, features = random.integers(2, 5, 3).tolist()
    return _points(random, rows, features), _points(random, others, features), int(random.integers(1, 9)) / 20


def rows_of(data: Data) -> list[Case]:
    X, _, gamma = problem_of(data)
    return [(X[:OWN_CASES], X, gamma)]


MACHINES: list[Case] = [
    (_floats(x), _floats(X), np.array(y), _floats(alpha), b, 0.5)
    for x, X, y, alpha, b in (
        ([1], [[0], [3]], [1, -1], [2, 2], 0.5),
        ([1, 1], [[0, 0], [1, 2], [2, 2]], [1, -1, -1], [1.5, 1.5, 0], -0.25),
    )
]


def some_machine(random: Generator) -> Case:
    X, Z, gamma = some_rows(random)
    alpha, b = random.integers(0, 9, len(X)) / 4, int(random.integers(-9, 10)) / 10
    return Z[0], X, _signs(random, len(X)), alpha, b, gamma


def machines_of(data: Data) -> list[Case]:
    X, y, gamma = problem_of(data)
    if len(set(y.tolist())) < 2:
        return []
    alpha, b = solved(book.kernel_matrix(X, X, gamma), y, COST)
    return [(x, X, y, alpha, b, gamma) for x in X[:OWN_CASES]]


def _pair(i: int, j: int, alpha: Floats, y: Array, K: Floats, C: float) -> Case:
    return i, j, alpha, y, K, book.bias(alpha, y, K, C), C


def _on_a_line(x: list[float], y: list[int], alpha: list[float], C: float = COST) -> Case:
    return _pair(0, 1, _floats(alpha), np.array(y), np.outer(_floats(x), x), C)


# With each sign of y₁y₂: no clipping; then each way in which α₂ can reach L and H.
PAIRS = [
    _on_a_line([1, 3], [1, -1], [0, 0]),
    _on_a_line([1, 3], [-1, 1], [0.25, 0.25]),
    _on_a_line([1, 2], [1, -1], [0, 0]),
    _on_a_line([1, 2, 3], [1, -1, -1], [0.5, 0, 0.5]),
    _on_a_line([1, 2, 0], [1, -1, 1], [0, 0.5, 0.5]),
    _on_a_line([0, 1, 9], [1, -1, -1], [0.75, 0.25, 0.5]),
    _on_a_line([0, 1, -9], [1, -1, 1], [0.25, 0.75, 0.5]),
    _on_a_line([0, 4, 1], [1, 1, -1], [0.25, 0.25, 0.5]),
    _on_a_line([1, 2, 4], [1, 1, -1], [0.25, 0.25, 0.5]),
    _on_a_line([2, 1, 4], [1, 1, -1], [0.25, 0.25, 0.5]),
    _on_a_line([1, 2, 4, 5], [-1, -1, 1, 1], [0.75, 0.75, 1, 0.5]),
    _on_a_line([2, 1, 4, 5], [-1, -1, 1, 1], [0.75, 0.75, 1, 0.5]),
]


def some_pair(random: Generator) -> Case:
    X, y = _points(random, 4), np.array([1, -1, 1, -1])
    C = float(random.choice([0.5, 2, 5]))
    alpha = (random.integers(0, 11, 2) * C / 10).repeat(2)  # so that Σ α y = 0
    i, j = random.permutation(4)[:2].tolist()
    return _pair(i, j, alpha, y, X @ X.T, C)


def pairs_of(data: Data) -> list[Case]:
    X, y, gamma = problem_of(data)
    if len(set(y.tolist())) < 2:
        return []
    steps = updates(book.smo_update, np.zeros(len(y)), y, book.kernel_matrix(X, X, gamma))
    return list(islice(steps, 2 * OWN_CASES))


def updates(smo_update: Function, alpha: Floats, y: Array, K: Floats) -> Iterator[Case]:
    """SMO with this function for its update, which moves ``alpha`` in place. It yields what each is given."""
    while pair := book.smo_at(book.state_of(alpha, y, K, COST), K).choose_pair():
        (i, j), case = pair, _pair(*pair, alpha.copy(), y, K, COST)
        if K[i, i] + K[j, j] - 2 * K[i, j] > 1e-3:
            yield case
            alpha[[i, j]] = np.ravel(smo_update(*case))
        else:  # two rows that are alike, which the exercise leaves out
            alpha[[i, j]] = book.smo_update(*case)


def solved(K: Floats, y: Array, C: float) -> tuple[Floats, float]:
    training = book.machine(C).begin(K, y)
    finish(training.run())
    state = training.solvers[0].state
    return state.alpha, state.b


def _solution(K: Floats, y: Array, C: float) -> list[Case]:
    """None unless some row is plainly free, and no other is only just off its bound."""
    alpha, _ = solved(K, y, C)
    state, clear = book.state_of(alpha, y, K, C), np.minimum(alpha, C - alpha) > 1e-3
    plain = clear.any() and np.array_equal(clear, state.free) and state.gap < 1e-8
    return [(alpha, y, K, C)] if plain else []


def _solution_on_a_line(x: list[float], y: list[int], alpha: list[float]) -> Case:
    return _floats(alpha), np.array(y), np.outer(_floats(x), x), COST


SOLUTIONS = [
    _solution_on_a_line([1, 3], [-1, 1], [0.5, 0.5]),
    _solution_on_a_line([0, 1, 3], [-1, -1, 1], [0, 0.5, 0.5]),  # the first row is no support vector
    _solution_on_a_line([2.5, 2.5, 1, 5], [1, -1, -1, 1], [1, 1, 0.125, 0.125]),  # two rows are at C
]


def some_solution(random: Generator) -> Case:
    while True:
        X = _points(random, int(random.integers(4, 7)))
        for case in _solution(X @ X.T, _signs(random, len(X)), float(random.choice([0.5, 1, 2]))):
            return case


def solutions_of(data: Data) -> list[Case]:
    X, y, gamma = problem_of(data)
    return _solution(book.kernel_matrix(X, X, gamma), y, COST) if len(set(y.tolist())) > 1 else []
