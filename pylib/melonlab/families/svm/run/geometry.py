"""An SVM on the plot's plane: its surface, its slack as segments, and for a linear one w and the width.

Preparing a row only shifts and scales it, so the plane is a flat slice of the model's own space:
the point at shares (u, v) of the way along the axes is origin + u·across + v·up. That is not so of an
axis of categories, where there is a surface and no more.
"""

from typing import TypedDict

import numpy as np

from ....arrays import Array, Floats, Ints
from ....errors import MelonError
from ....lab.plane import Plane
from ....svm import SVC, SVR
from ....svm.dual import Standing, State
from ..lines import line_joining
from ..worked.facts import SvmSteps

MOST_SEGMENTS = 300  # more would only hide the points
NEARBY = np.arange(-2, 3)  # cells
GUESSES = ((-0.9, 0.9), (0.9, -0.9), (0.65, 0.75))  # f at the two ends of each

MOST_PAIRS = 40_000  # in a picture, of a kernel that is called for each pair of rows


class SvmRuler(TypedDict):
    """Points of the plot, as (x, y). The page slides them along the boundary to where there is room."""

    width: Array  # from the negative margin straight across to the positive one
    foot: Array  # another point of the boundary


class Slice:
    def __init__(self, plane: Plane) -> None:
        self.plane = plane
        self.low = np.array([plane.x["low"], plane.y["low"]])
        self.span = np.array([plane.x["high"], plane.y["high"]]) - self.low
        xs, ys = (self.low + self.span * np.array([[0, 0], [1, 0], [0, 1]])).T
        self.origin, *corners = np.asarray(plane.inputs(xs, ys), dtype=float)
        self.axes = np.array(corners) - self.origin  # across and up
        # If any feature is held still, the rows lie off the slice, and distances in it would mislead.
        self.whole = not (plane.hidden or plane.banded)
        self._banded: Floats | None = None

    def size_for(self, model: SVC | SVR) -> int:
        """Cells along each axis: fewer where each costs a kernel value for every support vector."""
        if self.plane.flat:
            return 240
        terms = sum(len(svm.beta) for svm in model.svms_)
        if not model.kernel_.quick_grid and terms and model.kernel_.goes_by_pairs(model.support_vectors_):
            return int(np.clip(np.sqrt(MOST_PAIRS / terms), 16, 56))
        if self.plane.banded:
            return 96
        if model.kernel_.quick_grid:
            return 80 if len(model.svms_) <= 10 else 48
        return 56 if terms <= 150 else 40 if terms <= 2000 else 28

    def decisions(self, model: SVC | SVR, index: int, size: int) -> Floats:
        """One SVM's f at the centres of the grid's cells, bottom row first."""
        shares, svm = (np.arange(size)[:, None] + 0.5) / size, model.svms_[index]
        if self.plane.banded:
            return self._in_bands(model, size)[:, :, index]
        moving = self.axes[0] != 0
        across = self.origin * moving + shares * self.axes[0]
        down = self.origin * ~moving + shares[: 1 if self.plane.flat else size] * self.axes[1]
        with np.errstate(over="ignore", invalid="ignore"):
            sums = model.kernel_.expand_grid(across, down, model.support_vectors_[svm.support], svm.beta)
        if not np.isfinite(sums).all():
            raise MelonError("svm_overflow")
        return sums + svm.b

    def _in_bands(self, model: SVC | SVR, size: int) -> Floats:
        """Every SVM's f on the grid, worked out once for all the cells across a band."""
        if self._banded is None:
            xs, ys = self.plane.centres(size)
            across, up = self.plane.snapped(xs, np.resize(ys, size))
            (xs, column), (ys, line) = (np.unique(v, return_inverse=True) for v in (across, up[: len(ys)]))
            f = model.decisions(self.plane.inputs(np.tile(xs, len(ys)), ys.repeat(len(xs))))
            self._banded = f.reshape(len(ys), len(xs), -1)[line][:, column]
        return self._banded

    def plotted(self, points: Floats) -> Floats:
        """Points of the slice in the plot's coordinates."""
        lengths = (self.axes**2).sum(axis=1)
        plotted: Floats = self.low + self.span * ((points - self.origin) @ self.axes.T) / np.where(
            lengths, lengths, 1
        )
        return plotted

    def tube_slack(self, svm: SvmSteps, state: State) -> Floats | None:
        """From each row outside the tube, straight up or down to its edge."""
        dual, outside = svm.dual, _with_slack(svm, state)
        if not (self.whole and self.plane.flat) or len(outside) > MOST_SEGMENTS:
            return None
        rows = dual.rows[outside % len(dual.rows)]
        x, y = self.plotted(dual.X[rows])[:, 0], self.plane.experiment.outcomes[svm.row_numbers[rows]]
        return np.column_stack([x, y, x, y + state.errors[outside]])

    def margin_slack(self, svm: SvmSteps, state: State, f: Floats) -> Floats | None:
        """From each row that has slack to the nearest point of its own margin."""
        dual, short = svm.dual, _with_slack(svm, state)
        if not self.whole or len(short) > MOST_SEGMENTS or dual.hard:
            return None
        points, signs, w = dual.X[dual.rows[short]], dual.signs[short], svm.w(state)
        if w is None or state.w_squared <= 0:
            feet = np.empty_like(points)
            for sign in (1, -1):
                feet[signs == sign] = _nearest(points[signs == sign], self._crossings(f - sign))
        else:
            feet = points - np.outer(state.errors[short], w) / state.w_squared
        segments = np.hstack([self.plotted(points), self.plotted(feet)])
        if self.plane.flat:  # each class has a line of its own
            segments[:, 1::2] = self.plane.experiment.outcomes[svm.row_numbers[dual.rows[short]], None]
        return segments

    def pinched(self, svm: SvmSteps, state: State, f: Floats) -> list[int]:
        """Where f peaks at a row on the margin, the margin closes round it and slips through the grid."""
        dual = svm.dual
        if not self.whole or dual.kernel.linear:
            return []
        on = np.flatnonzero((state.standings(svm.solver.tol) == Standing.ON) & (state.beta != 0))
        cells = (self.plotted(dual.X[dual.rows[on]]) - self.low) / self.span * f.shape[::-1]
        columns, lines = (
            np.clip(cells[:, [axis]].astype(int) + NEARBY, 0, f.shape[1 - axis] - 1) for axis in (0, 1)
        )
        beyond = dual.signs[on, None, None] * f[lines[:, :, None], columns[:, None, :]] > 1
        return [svm.row_of(t) for t in on[beyond.mean(axis=(1, 2)) < 1 / 8].tolist()]

    def _crossings(self, grid: Floats) -> Floats:
        """Where the grid's values pass through zero between neighbouring cells."""
        places = []
        for values, order in ((grid, 1), (grid.T, -1)):
            rows, columns = np.nonzero((values[:, :-1] > 0) != (values[:, 1:] > 0))
            here, beyond = values[rows, columns], values[rows, columns + 1]
            places.append(np.column_stack([columns + here / (here - beyond), rows])[:, ::order])
        points: Floats = self.origin + (np.vstack(places) + 0.5) / grid.shape[1] @ self.axes
        return points

    def ruler(self, w: Floats | None, b: float) -> SvmRuler | None:
        if w is None or self.plane.flat or not self.whole or not w @ w > 0:
            return None
        across = w / (w @ w)  # the step that raises f by 1
        centre = self.origin + self.axes.sum(axis=0) / 2
        middle = centre - (w @ centre + b) * across
        along = np.array([-w[1], w[0]]) / np.sqrt(w @ w) * np.abs(self.axes).sum(axis=1).min() / 4
        ends = middle + along + np.outer([-1, 1], across)
        return {"width": self.plotted(ends), "foot": self.plotted(middle - along)}

    def guesses(self, svm: SvmSteps) -> Floats | None:
        """Three lines in the final margin, off its middle, each as the corners of its own empty band."""
        state, X = svm.solver.state, svm.dual.X[svm.dual.rows]
        w = svm.w(state)
        if w is None or len(w) != 2 or self.plane.flat or not self.whole or not w @ w > 0:
            return None
        across, along = w / (w @ w), np.array([-w[1], w[0]]) / np.sqrt(w @ w)
        places = X @ along
        if not np.ptp(places):
            return None
        ends = np.outer([places.min(), places.max()], along) - state.b * across
        corners = []
        for first, second in (ends + np.outer(f, across) for f in GUESSES):
            line = line_joining(first, second, svm.dual)
            to_edge = line.normal * max(line.distances.min(), 0)
            corners += [first - to_edge, second - to_edge, second + to_edge, first + to_edge]
        return self.plotted(np.array(corners))


def _with_slack(svm: SvmSteps, state: State) -> Ints:
    """Support vectors only. Early in a fit nearly every row has slack; at its end, only they do."""
    return np.flatnonzero((state.slack > svm.solver.tol) & (state.beta != 0))


def _nearest(points: Floats, candidates: Floats) -> Floats:
    if not len(candidates):  # the margin is out of sight
        return points
    # ‖p − c‖² without the ‖p‖² that all of p's candidates share
    centred = candidates - candidates[0]
    distances = (centred**2).sum(axis=1) - 2 * (points - candidates[0]) @ centred.T
    nearest: Floats = candidates[distances.argmin(axis=1)]
    return nearest
