"""The line that the user draws: its setting, where it applies, and what the page shows of it."""

import math
from typing import Any, Literal, TypedDict

import numpy as np

from ....arrays import Array, Floats
from ....errors import MelonError
from ....lab.plane import Plane
from ....lab.run import Moment
from ....params import Param
from ..lines import Score
from ..worked.contest import Contest, Verdict, contest_of
from ..worked.facts import SvmSteps
from .geometry import MOST_SEGMENTS, Slice

START = np.array([[0.2, 0.42], [0.8, 0.58]])  # shares of the way along the first feature and the second

Obstacle = Literal["regression", "classes", "features"]


class LineParam(Param):
    """Two points, each as the table's first feature and its second; or "on", for a line to start from."""

    def check(self, value: Any) -> Any:
        line = super().check(value)
        if line is None or isinstance(line, str):
            return line
        if not isinstance(line, list) or len(line) != 4 or "on" in line or math.dist(line[:2], line[2:]) == 0:
            raise MelonError("svm_bad_line", setting=self.name)
        return line


OWN_LINE = (
    LineParam(
        "own_line",
        "float",
        low=-1e100,
        high=1e100,
        words=("on",),
        optional=True,
        many=True,
        single=True,
        place="hidden",
        per_data=True,
    ),
    Param("reveal", "bool", True, place="hidden", per_data=True),
)


class SvmScore(TypedDict):
    width: float | None  # None is infinite
    wrong: int
    loss: float
    cost: float | None


class SvmOwnLine(TypedDict):
    ends: Array  # on the plot, as x₀, y₀, x₁, y₁
    swapped: bool  # the plot has the table's second feature across
    edges: Array | None  # two points of each of the margin's edges, likewise
    ahead: Array  # a point on the positive side
    slack: Array | None  # from each row that has a loss to its own edge, as segments
    fit: Array  # y·f(x), for each row of the SVM on show
    losses: Array
    wrong: Array  # the rows that are not on their own side
    touching: Array  # and those on the margin's edges
    score: SvmScore
    rival: SvmScore | None
    revealed: bool
    hard: bool
    verdict: Verdict


def obstacle_to(svm: SvmSteps, plane: Plane | None) -> Obstacle | None:
    """Why a line on the plot would not be a whole model of this data."""
    if svm.subject.classes is None:
        return "regression"
    if svm.subject.svms > 1:
        return "classes"
    if plane is None or plane.flat or plane.hidden or plane.banded or svm.dual.X.shape[1] != 2:
        return "features"
    return None


def contest_at(svm: SvmSteps, moment: Moment) -> Contest | None:
    plane, line = moment.plane, moment.view["own_line"]
    if line is None or plane is None or obstacle_to(svm, plane):
        return None
    ends = np.asarray(plane.inputs(*_plotted_ends(plane, line).T), dtype=float)
    if (ends[0] == ends[1]).all():  # so near each other that scaling has rounded them together
        return None
    return contest_of(svm, moment.step, ends, moment.view["reveal"])


def _is_swapped(plane: Plane) -> bool:
    return plane.x["name"] != plane.experiment.features[0]


def _plotted_ends(plane: Plane, line: str | list[float]) -> Floats:
    order = -1 if _is_swapped(plane) else 1
    if not isinstance(line, str):
        return np.reshape(line, (2, 2))[:, ::order]
    cut = Slice(plane)
    ends: Floats = cut.low + cut.span * START[:, ::order]
    return ends


def own_line_of(svm: SvmSteps, moment: Moment) -> SvmOwnLine | None:
    contest, plane = contest_at(svm, moment), moment.plane
    if contest is None or plane is None:
        return None
    own, rows = contest.own, svm.row_numbers[svm.dual.rows]
    cut, has_margin = Slice(plane), 0 < own.width < math.inf
    to_edge = contest.line.normal * (own.width / 2 if has_margin else 0)
    edges = cut.plotted(np.vstack([contest.ends - to_edge, contest.ends + to_edge]))
    return {
        "ends": _plotted_ends(plane, moment.view["own_line"]).ravel(),
        "swapped": _is_swapped(plane),
        "edges": edges if has_margin else None,
        "ahead": cut.plotted(contest.ends[0] + contest.line.normal * math.dist(*contest.ends)),
        "slack": _slack(svm, own, to_edge, cut) if has_margin and moment.view["slack"] else None,
        "fit": own.fit,
        "losses": own.losses,
        "wrong": rows[contest.line.distances <= 0],
        "touching": rows[has_margin & (np.abs(own.fit - 1) < 1e-9)],
        "score": _summary(own),
        "rival": _summary(contest.rival) if contest.rival else None,
        "revealed": moment.view["reveal"],
        "hard": contest.svm.dual.hard,
        "verdict": contest.verdict,
    }


def _slack(svm: SvmSteps, own: Score, to_edge: Floats, cut: Slice) -> Floats | None:
    dual, short = svm.dual, np.flatnonzero(own.losses)
    if len(short) > MOST_SEGMENTS:
        return None
    points = dual.X[dual.rows[short]]
    feet = points + np.outer(dual.signs[short] * own.losses[short], to_edge)
    return np.hstack([cut.plotted(points), cut.plotted(feet)])


def _summary(score: Score) -> SvmScore:
    return {"width": score.width, "wrong": score.wrong, "loss": float(score.losses.sum()), "cost": score.cost}
