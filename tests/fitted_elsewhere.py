"""Rows for the tests of ``from_sklearn``. They have one decimal, so that values repeat and splits tie."""

import numpy as np

_random = np.random.default_rng(5)
X, FRESH = _random.normal(size=(70, 4)).round(1), _random.normal(size=(50, 4))
NUMBERS = 2 * X[:, 0] - X[:, 1] ** 2 + _random.normal(0, 0.4, len(X))
WEIGHTS = _random.integers(0, 4, len(X)) * 0.7
_THREE = np.digitize(NUMBERS, [-1.5, 0.8])
TARGETS = {
    "two": np.where(NUMBERS > 0, 7, 3),
    "flags": NUMBERS > 0,
    "three": _THREE,
    "text": np.array(["c", "a", "b"], dtype=object)[_THREE],
    "number": NUMBERS,
    "numbers": np.column_stack([NUMBERS, 5 + X[:, 2]]),
}


def with_gaps(rows):
    """The first column lacks its large values, so that being missing says something."""
    gaps = np.random.default_rng(0).random(rows.shape) < [0, 0.15, 0.15, 0]
    gaps[:, 0] = rows[:, 0] > 0.8
    return np.where(gaps, np.nan, rows)
