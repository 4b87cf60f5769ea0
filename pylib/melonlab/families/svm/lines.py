"""Any straight line between two classes, scored by the SVM's own objective.

A line fixes only the direction of w. With dᵢ the distance of row i from it, negative on the wrong side,
yᵢ f(xᵢ) = ‖w‖ dᵢ. So the objective depends on one more number,

    P = ½‖w‖² + Σ Cᵢ max(0, 1 − ‖w‖ dᵢ),

and a line is given the ‖w‖ that makes P least. For a hard margin that is the widest band with no row in it.
"""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...svm.dual import Dual

ROUNDING = 1e-12  # of the data's reach: a row that near to a line is on it


@dataclass(frozen=True)
class Score:
    """How one f(x) = w·x + b does on the training rows."""

    w: Floats
    b: float
    fit: Floats  # y·f(x)
    losses: Floats  # the hinge loss, max(0, 1 − y·f(x))
    wrong: int  # rows that are not on their own side
    width: float  # of the margin; 0 if it must be empty and cannot be
    cost: float  # P


@dataclass(frozen=True)
class Line:
    """normal·x + offset = 0. The normal has length 1, and points to the positive class."""

    normal: Floats
    offset: float
    distances: Floats


def line_through(point: Floats, across: Floats, dual: Dual) -> Line:
    """At right angles to ``across``, and facing whichever way costs less."""
    X, normal = dual.X[dual.rows], across / math.hypot(*across.tolist())
    distances = dual.signs * ((X - point) @ normal)
    distances[np.abs(distances) <= ROUNDING * np.abs(X).max()] = 0
    # Facing the other way, P would only rise with ‖w‖.
    side = 1 if _prices(dual) @ distances >= 0 else -1
    return Line(side * normal, -side * float(normal @ point), side * distances)


def line_joining(first: Floats, second: Floats, dual: Dual) -> Line:
    run, rise = second - first
    return line_through(first, np.array([-rise, run]), dual)


def best_score(line: Line, dual: Dual) -> Score:
    length = _best_length(line.distances, dual)
    fit = length * line.distances
    losses = np.where(fit < 1 - ROUNDING, 1 - fit, 0.0)
    wrong = int((line.distances <= 0).sum())
    width, cost = 2 / length if length else math.inf, length * length / 2
    if not dual.hard:
        cost += float(dual.C @ losses)
    elif wrong:
        width, cost = 0.0, math.inf
    return Score(length * line.normal, length * line.offset, fit, losses, wrong, width, cost)


def _prices(dual: Dual) -> Floats:
    return np.ones(len(dual.C)) if dual.hard else dual.C


def _best_length(distances: Floats, dual: Dual) -> float:
    """The slope of P is ‖w‖ − Σ Cᵢ dᵢ, summed over the rows that have a loss. It is least where that turns.

    As ‖w‖ grows the margin narrows, and the rows on their own side leave it, the farthest first.
    """
    pulls, right = _prices(dual) * distances, np.flatnonzero(distances > 0)
    order = right[np.argsort(-distances[right], kind="stable")]
    leaves_at = 1 / distances[order]
    pull_until_then = np.cumsum(pulls[order][::-1])[::-1] + pulls[distances < 0].sum()
    if dual.hard:  # the limit as C grows, which also gives a line with errors its least hinge loss
        return float(leaves_at[pull_until_then > 0].max(initial=0))
    return float(np.minimum(leaves_at, pull_until_then).max(initial=0))
