"""The primal and the dual objective of each SVM, as the fit goes on."""

from typing import TypedDict

import numpy as np

from ....arrays import Array
from ....svm.dual import State
from ....svm.solver import Solver
from ....svm.training import Training

FEW = 40  # rows and steps, up to which every step is worked out
MOST_REVISITED = 3000  # rows
SPACING, RUNGS = 1.6, 15


class SvmCurve(TypedDict):
    steps: Array
    primal: Array
    dual: Array


class Curves:
    def __init__(self, training: Training) -> None:
        self._training = training
        self._points = [{0: _objectives(solver.state)} for solver in training.solvers]

    def record(self) -> None:
        """Call at each of the fit's pauses. Later points are further apart, so their number stays small."""
        solver, points = self._training.solvers[self._training.current], self._points[self._training.current]
        if solver.steps > 1.03 * max(points):
            points[solver.steps] = _objectives(solver.state)

    def of(self, svm: int, step: int) -> SvmCurve:
        """The recorded points, with the step on show and the latest one among them."""
        solver, points = self._training.solvers[svm], self._points[svm]
        few = max(solver.steps, len(solver.dual.rows)) <= FEW
        lasting = set(range(solver.steps)) if few else _in_the_gaps(solver, list(points))
        wanted = lasting | {min(step, solver.steps), solver.steps}
        more = {at: _objectives(self._training.state(svm, at)) for at in sorted(wanted - set(points))}
        points |= {at: both for at, both in more.items() if at in lasting}
        steps, primal, dual = np.array([(at, *both) for at, both in sorted((points | more).items())]).T
        return {"steps": steps, "primal": primal, "dual": dual}


def _in_the_gaps(solver: Solver, known: list[int]) -> set[int]:
    """The most changes in the first steps, through which a quick fit runs without a pause."""
    if len(solver.dual.rows) > MOST_REVISITED:
        return set()
    ladder = {round(SPACING**power) for power in range(RUNGS)}
    missing = {at for at in ladder if not any(at / SPACING < other <= at for other in known)}
    return {at for at in missing if at < solver.steps}


def _objectives(state: State) -> tuple[float, float]:
    return state.primal_objective, state.dual_objective
