"""What the page draws of an SVM at one moment."""

from typing import Annotated, Literal, TypedDict

import numpy as np

from ....arrays import Array, Floats
from ....evaluate.experiment import Experiment
from ....lab.plane import Surface
from ....lab.run import Moment
from ....svm import SVC, SVR
from ....svm.dual import Standing
from ..worked.facts import SvmSteps
from ..worked.units import Units, width_of
from .curves import Curves, SvmCurve
from .geometry import Slice, SvmRuler
from .own_line import Obstacle, SvmOwnLine, obstacle_to, own_line_of


class SvmRows(TypedDict):
    """The rows of the SVM on show."""

    rows: Array
    alpha: Array  # for regression α̂ − α
    fit: Array  # y·f(x), or for regression y − f(x)
    losses: Array  # the hinge loss, or for regression the ε-insensitive loss
    loss: float  # their sum
    standing: Annotated[Array, Standing]
    violating: Array
    bounds: list[float]  # the values that C takes; none for a hard margin


class SvmPlane(TypedDict):
    surface: Surface
    decision: Array | None  # f on the surface's grid, if one classifier is on show
    slack: Array | None  # segments, as x₀, y₀, x₁, y₁, …; None where they are not drawn
    ruler: SvmRuler | None
    guesses: Array | None  # before the first update, lines that might do
    pinched: list[int]  # rows on a loop of the margin that is too small for the grid to show


class SvmUnscaled(TypedDict):
    w: Array
    width: float | None


class SvmPicture(TypedDict):
    family: Literal["svm"]
    pairs: list[tuple[int, int]]  # each SVM's positive and negative class; none for regression
    svm: int  # which is on show
    alone: bool  # the plot shows this SVM, not the vote of all
    steps: int  # that this SVM took
    epsilon: float | None
    rows: SvmRows
    support: Array  # the rows that the plot rings,
    weight: Array  # each one's α as a share of the largest,
    standing: Annotated[Array, Standing]  # and where it lies
    moved: list[int]  # the rows that this step moved
    w: Array | None
    width: float | None
    scaled: bool  # w and the width are in scaled units
    unscaled: SvmUnscaled | None  # and here, for a linear kernel, in the table's
    primal: float | None
    dual: float
    curve: SvmCurve
    plane: SvmPlane | None
    own: SvmOwnLine | None
    obstacle: Obstacle | None  # to a line of one's own


def picture_of(
    experiment: Experiment,
    model: SVC | SVR,
    shown: SvmSteps,
    alone: bool,
    curves: Curves,
    moment: Moment,
    units: Units | None,
) -> SvmPicture:
    step, state, rows = moment.step, shown.state(moment.step), _rows(shown, moment.step)
    support, alpha, standing = _support(rows) if alone else _all_support(model, shown, step)
    classes = experiment.class_index(model.class_order_).tolist() if isinstance(model, SVC) else []
    w = shown.w(state)
    own_w = units.plane(w, state.b)[0] if units and w is not None else None
    marked = 0 < step <= shown.solver.steps and not shown.is_leap(step)  # a leap would mark every row
    return {
        "family": "svm",
        "pairs": [(classes[a], classes[b]) for a, b in model.svm_pairs] if isinstance(model, SVC) else [],
        "svm": shown.index,
        "alone": alone,
        "steps": shown.solver.steps,
        "epsilon": model.epsilon if isinstance(model, SVR) else None,
        "rows": rows,
        "support": support,
        "weight": alpha / alpha.max(initial=0),
        "standing": standing,
        "moved": [shown.row_of(t) for t in shown.moved_at(step)] if marked else [],
        "w": w,
        "width": state.width,
        "scaled": units is not None,
        "unscaled": None if own_w is None else {"w": own_w, "width": width_of(own_w)},
        "primal": state.primal_objective,
        "dual": state.dual_objective,
        "curve": curves.of(shown.index, step),
        "plane": _plane(Slice(moment.plane), model, shown, alone, moment) if moment.plane else None,
        "own": own_line_of(shown, moment),
        "obstacle": obstacle_to(shown, moment.plane),
    }


def _rows(svm: SvmSteps, step: int) -> SvmRows:
    dual, state, tol = svm.dual, svm.state(step), svm.solver.tol
    classifies = dual.copies == 1
    return {
        "rows": svm.row_numbers[dual.rows],
        "alpha": state.alpha if classifies else dual.by_row(state.beta),
        "fit": 1 + dual.signs * state.errors if classifies else -dual.by_row(state.errors) / 2,
        "losses": dual.by_row(state.slack),
        "loss": float(state.slack.sum()),
        "standing": state.standings(tol).reshape(dual.copies, -1).max(axis=0),
        "violating": dual.by_row(state.violations * (state.violations > tol)) > 0,
        "bounds": [] if dual.hard else sorted({float(dual.C.min()), float(dual.C.max())}),
    }


def _support(rows: SvmRows) -> tuple[Array, Floats, Array]:
    used = rows["alpha"] != 0
    return rows["rows"][used], np.abs(rows["alpha"][used]), rows["standing"][used]


def _all_support(model: SVC | SVR, shown: SvmSteps, step: int) -> tuple[Array, Floats, Array]:
    """Each support vector's largest α and worst standing in any SVM."""
    training, count = shown.training, len(shown.row_numbers)
    alpha, standing = np.zeros(count), np.zeros(count, dtype=np.intp)
    for svm, solver in enumerate(training.solvers):
        state, rows = training.state(svm, step), solver.dual.rows
        alpha[rows] = np.maximum(alpha[rows], state.alpha)
        standing[rows] = np.maximum(standing[rows], state.standings(solver.tol))
    return shown.row_numbers[model.support_], alpha[model.support_], standing[model.support_]


def _plane(cut: Slice, model: SVC | SVR, shown: SvmSteps, alone: bool, moment: Moment) -> SvmPlane:
    size, state = cut.size_for(model), shown.state(moment.step)
    if isinstance(model, SVC) and not alone:
        return _bare(cut.plane.surface_of(_shares(model, cut, size), size, model.class_order_))
    f = cut.decisions(model, shown.index, size)
    if isinstance(model, SVR):
        slack = cut.tube_slack(shown, state) if moment.view["slack"] else None
        return _bare(cut.plane.surface_of(f.reshape(-1, 1), size, None)) | {"slack": slack}
    side = (1 + np.clip(f.ravel(), -1, 1)) / 2  # the shading deepens as far as the margin
    classes = model.class_order_[list(model.svm_pairs[shown.index])]
    return {
        "surface": cut.plane.surface_of(np.column_stack([side, 1 - side]), size, classes),
        "decision": None if cut.plane.banded else f,  # margins would only trace the bands' edges
        "slack": cut.margin_slack(shown, state, f) if moment.view["slack"] else None,
        "ruler": cut.ruler(shown.w(state), state.b),
        "guesses": None if state.beta.any() else cut.guesses(shown),
        "pinched": cut.pinched(shown, state, f),
    }


def _bare(surface: Surface) -> SvmPlane:
    return {
        "surface": surface,
        "decision": None,
        "slack": None,
        "ruler": None,
        "guesses": None,
        "pinched": [],
    }


def _shares(model: SVC, cut: Slice, size: int) -> Floats:
    """Scores whose leader is the vote's winner, and which pass smoothly through the classes' borders."""
    decisions = np.array([cut.decisions(model, m, size).ravel() for m in range(len(model.svms_))])
    weakest = np.ones((len(model.class_order_), decisions.shape[1]))  # each class's worst contest
    for f, (positive, negative) in zip(decisions, model.svm_pairs, strict=True):
        weakest[positive] = np.minimum(weakest[positive], f)
        weakest[negative] = np.minimum(weakest[negative], -f)
    wins = np.arange(len(weakest))[:, None] == model.votes(decisions.T).argmax(axis=1)
    shares: Floats = (1 + np.where(wins, 1, -1) * np.minimum(np.abs(weakest), 1)) / 2
    return shares.T
