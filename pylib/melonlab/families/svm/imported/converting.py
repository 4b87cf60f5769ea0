"""From LIBSVM's coefficients to ours, and from those to the state in which its solver ended."""

from copy import copy
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from ....arrays import Floats, Ints
from ....errors import MelonError
from ....imported.given import GivenRows, checked_rows, dense, origin_of, other_rows
from ....params import Settings
from ....svm import SVC, SVR
from ....svm.dual import Dual, State
from ....svm.kernel import KERNELS
from ....svm.training import MOST_STEPS, Training

ROUGH = 0.25  # of the widest feature's range: how far a randomized PCA may move a row


@dataclass(frozen=True, eq=False)
class GivenState(State):
    intercept: float

    @property
    def b(self) -> float:
        return self.intercept


def convert(fitted: Any, given: GivenRows) -> SVC | SVR:
    if not isinstance(fitted.kernel, str) or fitted.kernel not in KERNELS:
        raise given.lacking("kernel", fitted.kernel)
    classes = getattr(fitted, "classes_", None)
    if classes is not None and len(classes) > 2 and fitted.break_ties:
        raise given.lacking("break_ties", True)
    uses = KERNELS[fitted.kernel].uses
    settings = {name: getattr(fitted, name) for name in ("kernel", "C", "tol", *uses)}
    own = ("epsilon",) if classes is None else ("class_weight", "decision_function_shape")
    settings |= {name: copy(getattr(fitted, name)) for name in own}
    record = {"rows": int(fitted.shape_fit_[0]), "steps": np.atleast_1d(fitted.n_iter_).tolist()}
    model: SVC | SVR = given.estimator(SVR if classes is None else SVC, settings, record, classes)  # type: ignore[assignment]
    # LIBSVM drops the rows that weigh nothing before it numbers them.
    weighed = np.flatnonzero(given.sample_weight or np.ones(fitted.shape_fit_[0]))
    vectors, support = dense(fitted.support_vectors_), fitted.support_
    if support.max(initial=-1) < len(weighed) and not _are_rows(vectors, given.X, support, given.exact):
        support = weighed[support]
    model.restore_state(
        {
            "gamma": float(fitted._gamma) if "gamma" in uses else 1.0,  # it has no public name
            "converged": bool(fitted.fit_status_ == 0),
            "support": support.tolist(),
            "vectors": vectors,
            "machines": _machines(fitted),
        }
    )
    solved = model.after(as_training(model, given.X, given.y), MOST_STEPS)  # with each row's α and ξ
    solved.n_iter_ = np.array(record["steps"])
    return solved


def _machines(fitted: Any) -> list[Settings]:
    """For each pair of classes, a class's coefficients are in the row that stands for the other class."""
    coef, counts = dense(fitted.dual_coef_), fitted.n_support_
    places = np.arange(coef.shape[1])
    parts = [(places, coef[0])]
    if len(counts) > 2:
        of_class, parts = np.split(places, counts.cumsum()[:-1]), []
        for a, b in combinations(range(len(counts)), 2):
            first, second = of_class[a], of_class[b]
            parts.append((np.append(first, second), np.append(coef[b - 1, first], coef[a, second])))
    return [
        {"support": support[beta != 0].tolist(), "beta": beta[beta != 0], "b": b}
        for (support, beta), b in zip(parts, fitted.intercept_, strict=True)
    ]


def _are_rows(vectors: Floats, X: Floats, rows: Ints, exact: bool) -> bool:
    room = 1e-6 * np.abs(X).max() if exact else ROUGH * np.ptp(X, axis=0).max()
    return bool(rows.max(initial=0) < len(X) and np.allclose(X[rows], vectors, 0, room))


def as_training(model: SVC | SVR, X: Any, y: Any) -> Training:
    """The model's problems on these rows, each with a solver that stands at its α and has taken no step."""
    origin, (matrix, weights) = origin_of(model), checked_rows(model, X, y)
    has_vectors = _are_rows(model.support_vectors_, matrix, model.support_, origin.exact_rows)
    if not has_vectors or len(matrix) != origin.record["rows"]:
        raise other_rows(model)
    matrix = matrix.copy()
    matrix[model.support_] = model.support_vectors_  # a pipeline may round them differently the second time
    try:
        training = copy(model).set_params(gamma=model.gamma_).begin(matrix, y, weights)
    except MelonError as cause:
        raise cause if cause.code.startswith("svm_") else other_rows(model) from None
    for solver, svm in zip(training.solvers, model.svms_, strict=True):
        by_row = np.zeros(len(matrix))
        by_row[model.support_[svm.support]] = svm.beta
        solver.state = _state(solver.dual, by_row, svm.b, model)
        solver.dual, solver.converged = solver.state.dual, model.converged_
    return training


def _state(dual: Dual, by_row: Floats, b: float, model: SVC | SVR) -> State:
    alpha = np.maximum(np.tile(by_row[dual.rows], dual.copies) * dual.signs, 0)
    state = dual.start().moved_to(alpha * dual.signs)
    shortfall = dual.signs * (state.gradient - b)
    # LIBSVM keeps its kernel in single precision.
    allowed = 2 * model.tol + 1e-6 * float(np.maximum(np.abs(dual.diagonal), 1) @ alpha)
    # These are the KKT conditions that hold whatever C is. Only the support vectors are always known exactly.
    broken = (alpha > 0) & (shortfall < -allowed)
    broken |= (alpha == 0) & (shortfall > allowed) & origin_of(model).exact_rows
    if np.count_nonzero(alpha) != np.count_nonzero(by_row) or (model.converged_ and broken.any()):
        raise other_rows(model)
    # A row with slack has α = C. That gives C its last digit, and a row's own C if it had a weight.
    at_bound = (alpha > dual.C * (1 - 1e-12)) | (model.converged_ & (alpha > 0) & (shortfall > allowed))
    dual = replace(dual, C=np.where(at_bound, alpha, dual.C))
    return GivenState(dual, state.beta, state.gradient, b)
