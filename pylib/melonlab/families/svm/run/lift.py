"""The kernel trick in three dimensions: the two plotted features lifted by the degree-2 map, with the plane
that a linear SVM finds there.

"squares" is the textbook's map, φ(x) = (x₁², √2 x₁x₂, x₂²), whose kernel is (x·z)².
"height" is for (x·z + r)², whose map adds x₁ and x₂ and so has five dimensions. It shows those two, and as
the height the direction that w takes among the other three. The separating plane loses nothing by it.
"""

import math
from itertools import product
from typing import TypedDict

import numpy as np

from ....arrays import Array, Floats, spread_out
from ....lab.plane import Plane
from ....pausing import Work, watched
from ....svm import SVC
from ..worked.facts import SvmSteps
from .geometry import Slice

MOST_ROWS = 400
CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))


class SvmLift(TypedDict):
    """Places are (x, y, z) in a cube from −1 to 1."""

    map: str
    rows: Array
    of: int
    points: Array
    floor: Array  # where they rise from: the plot, laid on the bottom of the cube
    above: Array  # which side of the plane each point is on
    support: Array
    plane: Array  # the corners of the polygon in which it cuts the cube
    normal: Array
    accuracy: float
    own: bool  # this is the scene's own SVM, not one fitted for the picture
    converged: bool


def lifting(svm: SvmSteps, plane: Plane, kind: str) -> Work[SvmLift]:
    dual, cut = svm.dual, Slice(plane)
    kept = spread_out(len(dual.rows), MOST_ROWS)
    X, y = dual.X[dual.rows[kept]][:, np.abs(cut.axes).argmax(axis=1)], dual.signs[kept]
    alike = dual.kernel.quadratic and np.sign(dual.kernel.coef0) == (kind == "height")
    own = alike and cut.whole and len(kept) == len(dual.rows)
    if own:
        beta, gamma, r = svm.solver.state.beta, dual.kernel.gamma, dual.kernel.coef0
        b, converged = svm.solver.state.b, svm.solver.converged
    else:
        gamma, r = 1 / (float((X**2).mean()) or 1.0), float(kind == "height")
        model = SVC(C=min(svm.model.C, 100), kernel="poly", degree=2, gamma=gamma, coef0=r, max_iter=20_000)
        yield from watched(model.fit_steps(X, y))
        beta, b, converged = model.alpha_ * y, float(model.intercept_[0]), model.converged_
    points, w = _lifted(X, beta, gamma, r)
    above = points @ w + b > 0
    # Stretching each axis to fill the cube keeps a plane a plane.
    (middle, half), (centre, reach) = _bounds(points), _bounds(X)
    return {
        "map": kind,
        "rows": svm.row_numbers[dual.rows[kept]],
        "of": len(dual.rows),
        "points": (points - middle) / half,
        "floor": np.column_stack([(X - centre) / reach, -np.ones(len(X))]),
        "above": above,
        "support": beta != 0,
        "plane": _section(w * half, float(w @ middle) + b),
        "normal": w * half,
        "accuracy": float(np.mean(above == (y > 0))),
        "own": own,
        "converged": converged,
    }


def _bounds(points: Floats) -> tuple[Floats, Floats]:
    """The middle of a box round the points, and half of each of its sides."""
    half = np.ptp(points, axis=0) * 0.55
    return (points.max(axis=0) + points.min(axis=0)) / 2, np.where(half == 0, 1, half)


def _lifted(X: Floats, beta: Floats, gamma: float, r: float) -> tuple[Floats, Floats]:
    """The rows in three dimensions, and w there. (γ x·z + r)² = γ² φ(x)·φ(z) + 2γr x·z + r², and Σβ = 0."""
    squares = np.column_stack([X[:, 0] ** 2, math.sqrt(2) * X[:, 0] * X[:, 1], X[:, 1] ** 2])
    w = gamma**2 * (beta @ squares)
    if not r:
        return squares, w
    upright = 1 if w[0] + w[2] >= 0 else -1  # so that a bowl opens upwards
    return np.column_stack([X, upright * squares @ w]), np.append(2 * gamma * r * (beta @ X), upright)


def _section(w: Floats, b: float) -> Floats:
    """Where the plane w·p + b = 0 meets the cube's edges, in order around the polygon."""
    f = CORNERS @ w + b
    edges = [(s, s | bit) for s in range(8) for bit in (1, 2, 4) if (f[s] > 0) != (f[s | bit] > 0)]
    points = np.array([CORNERS[s] + f[s] / (f[s] - f[t]) * (CORNERS[t] - CORNERS[s]) for s, t in edges])
    if not edges:
        return points
    one, other = np.delete(points - points.mean(axis=0), np.abs(w).argmax(), axis=1).T
    return points[np.argsort(np.arctan2(other, one), kind="stable")]
