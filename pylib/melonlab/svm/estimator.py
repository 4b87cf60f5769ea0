"""What SVC and SVR share: the parameters, the fit, and f(x) = Σ β_i K(x_i, x) + b for each SVM."""

import math
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Array, Floats, Ints, spread_out
from ..data.schema import Schema
from ..data.unscaled import scale_doubts
from ..display import word
from ..errors import ConvergenceWarning, MelonError
from ..estimator import Estimator, warn
from ..params import Settings
from ..pausing import Work, finish
from .dual import Dual, State
from .fast.kernels import fastest
from .kernel import KERNELS, SETTINGS, Kernel, is_symmetric
from .parameters import LARGEST, SharedArguments, as_kernel, is_precomputed, resolve_gamma
from .training import MOST_STEPS, Training

Chosen = Iterable[tuple[int, ...]]
TRIED_ROWS = 120  # on which somebody's kernel is checked


@dataclass(frozen=True)
class Svm:
    """One decision function."""

    support: Ints  # places in ``support_``
    beta: Floats
    b: float


class SupportVectorMachine(Estimator, SharedArguments):
    kernel_: Kernel
    svms_: list[Svm]
    support_: Ints
    support_vectors_: Floats
    n_iter_: Ints
    converged_: bool
    _rows: int  # that it was fitted to

    def fit(self, X: Any, y: Any, sample_weight: Any = None, chosen: Chosen = ()) -> Self:
        """``chosen`` lists pairs to take instead of SMO's own, each as (step, row, row[, svm])."""
        finish(self.fit_steps(X, y, sample_weight, chosen))
        return self

    def fit_steps(self, X: Any, y: Any, sample_weight: Any = None, chosen: Chosen = ()) -> Work[None]:
        draft = copy(self)  # a fit that fails or is abandoned leaves this model as it was
        neighbour = vars(draft).pop("_neighbour", None)
        training = draft.begin(X, y, sample_weight, chosen)
        if neighbour and (betas := draft._inherited(neighbour, training)):
            yield from training.start_from(betas)
        yield from training.run()
        vars(self).update(vars(draft.after(training, MOST_STEPS)))
        vars(self).pop("_neighbour", None)
        for doubt in self.doubts(training):
            warn(ConvergenceWarning, doubt.code, **doubt.notice["values"])

    def start_near(self, neighbour: Self) -> None:
        """Let the next fit begin at the α of a model with another C, γ or ε, fitted to the same rows."""
        if type(neighbour) is type(self) and hasattr(neighbour, "_rows"):  # a model file keeps no rows
            self._neighbour = neighbour

    def _inherited(self, neighbour: Self, training: Training) -> list[Floats]:
        """Its β for each SVM. There are none if the start could change the end, as it can with two tops."""
        theirs, duals = neighbour.get_params(), [solver.dual for solver in training.solvers]
        differing = {name for name, value in self.get_params().items() if value != theirs[name]}
        alike = differing <= {"C", "gamma", "epsilon"} and max(self.C, neighbour.C) < math.inf
        same_shape = (neighbour._rows, len(neighbour.svms_)) == (len(duals[0].X), len(duals))
        if not (alike and same_shape and training.joint and self.kernel_.mercer and neighbour.converged_):
            return []
        betas = []
        for svm, dual in zip(neighbour.svms_, duals, strict=True):
            by_row = np.zeros(len(dual.X))
            by_row[neighbour.support_[svm.support]] = svm.beta
            if (beta := dual.rescaled(by_row[dual.rows], self.C / neighbour.C)) is None:
                return []
            betas.append(beta)
        return betas

    def doubts(self, training: Training) -> list[ConvergenceWarning]:
        """Why the finished fit may be of little use."""
        doubts, states = training.doubts(), [solver.state for solver in training.solvers]
        if not (self.kernel_.mercer or self._precomputed) and (slip := self._kernel_slip(states[0].dual.X)):
            return [slip, *doubts]
        poor = any(self._is_poor(state) or self._learnt_by_heart(state) for state in states)
        if self._precomputed or not (doubts or poor):
            return doubts
        size_matters = (self.kernel, self.gamma) != ("rbf", "scale")  # that γ makes up for the overall size
        return [*scale_doubts(states[0].dual.X, self.schema_.names, size_matters), *doubts]

    def _kernel_slip(self, X: Floats) -> ConvergenceWarning | None:
        kernel, gram = self.kernel_, self.kernel_.gram(X, spread_out(len(X), TRIED_ROWS))
        if not is_symmetric(gram):
            return ConvergenceWarning("svm_asymmetric")
        if not gram.diagonal().any() and gram.max() > 0:
            return ConvergenceWarning("svm_distance")
        for name in ("degree", "coef0"):  # unlike γ's "scale", no value of these says "I chose nothing"
            unused = name in kernel.named() and name not in kernel.arguments
            if unused and getattr(self, name) != self.declared()[name].default:
                return ConvergenceWarning("svm_own_default", name=name)
        return None

    def _is_poor(self, state: State) -> bool:
        """Whether it leaves much of the error that guessing would make."""
        raise NotImplementedError

    def _learnt_by_heart(self, state: State) -> bool:
        """If the kernel sees no row as like another, nearly all are support vectors."""
        return not self.kernel_.linear and bool(np.count_nonzero(state.beta) > 0.95 * len(state.dual.rows))

    def begin(self, X: Any, y: Any, sample_weight: Any = None, chosen: Chosen = ()) -> Training:
        """Check the input and pose the dual problems, none of them solved yet."""
        settings = self.checked_params()
        matrix = self.learn_columns(X)
        self.kernel_ = self._kernel(settings, lambda gamma: resolve_gamma(gamma, matrix))
        with np.errstate(over="ignore", invalid="ignore"):
            diagonal = self.kernel_.diagonal(matrix)
        if not max(matrix.max(), -matrix.min(), np.abs(diagonal).max()) < LARGEST:
            raise MelonError("svm_overflow")
        return Training(self._pose(matrix, y, sample_weight, diagonal, settings), settings, chosen)

    def _pose(
        self, X: Floats, y: Any, sample_weight: Any, diagonal: Floats, settings: Settings
    ) -> list[Dual]:
        raise NotImplementedError

    def _kernel(self, settings: Settings, as_number: Callable[[Any], float]) -> Kernel:
        """With this model's γ, d and r, wherever it has none of its own."""
        kernel = fastest(as_kernel(settings["kernel"]))
        own = {name: self.declared()[name].check(getattr(kernel, name, settings[name])) for name in SETTINGS}
        if not isinstance(settings["kernel"], str):
            told = [name for name in SETTINGS if hasattr(kernel, name)]
            told += ["gamma"] * (self.gamma != "scale")
            if chosen := tuple(name for name in kernel.named() if name in told):
                kernel.chosen = chosen
        vars(kernel).update(own, gamma=as_number(own["gamma"]))
        return kernel

    def after(self, training: Training, step: int) -> Self:
        """A fitted copy of this model, with every SVM as it stood after that step."""
        model = copy(self)
        model._adopt([training.state(index, step) for index in range(len(training.solvers))])
        model.n_iter_ = np.array([min(step, training.solvers[m].steps) for m in self._listing()[0]])
        model.converged_ = all(solver.converged and solver.steps <= step for solver in training.solvers)
        return model

    def _adopt(self, states: list[State]) -> None:
        X = states[0].dual.X
        betas = [state.dual.by_row(state.beta) for state in states]
        used = [state.dual.rows[beta != 0] for state, beta in zip(states, betas, strict=True)]
        self.support_ = np.flatnonzero(np.bincount(np.concatenate(used), minlength=1))
        self.support_vectors_ = self.kernel_.keep(X, self.support_)
        place = np.zeros(len(X), dtype=np.intp)
        place[self.support_] = np.arange(len(self.support_))
        self.svms_ = [
            Svm(place[rows], beta[beta != 0], state.b)
            for state, rows, beta in zip(states, used, betas, strict=True)
        ]
        self._arrange_support()
        self._rows, states = len(X), [states[svm] for svm in self._listing()[0]]
        self._by_row = [(s.dual.rows, s.dual.by_row(s.alpha), s.dual.by_row(s.slack)) for s in states]
        self.primal_objective_ = _each([state.primal_objective for state in states])
        self.dual_objective_ = _each([state.dual_objective for state in states])
        self.margin_width_ = _each([state.width for state in states])

    def _arrange_support(self) -> None:
        """Put the support vectors in scikit-learn's order."""

    def _listing(self) -> tuple[Ints, Floats]:
        """Which of ``svms_`` scikit-learn would list at each place, and −1 if with its sides swapped."""
        return np.array([0]), np.array([1.0])

    def _listed_svms(self) -> list[Svm]:
        svms, signs = self._listing()
        listed = zip((self.svms_[index] for index in svms), signs.tolist(), strict=True)
        return [Svm(m.support, sign * m.beta, sign * m.b) for m, sign in listed]

    @property
    def alpha_(self) -> Floats:
        """α for each training row; with more than two classes, a row of them for each SVM."""
        return self._spread([(rows, alpha) for rows, alpha, _ in self._by_row])

    @property
    def slack_(self) -> Floats:
        """ξ, arranged as ``alpha_`` is."""
        return self._spread([(rows, slack) for rows, _, slack in self._by_row])

    def _spread(self, parts: list[tuple[Ints, Floats]]) -> Floats:
        spread: Floats = _each([np.bincount(rows, values, self._rows) for rows, values in parts])
        return spread

    @property
    def gamma_(self) -> float:
        return self.kernel_.gamma

    @property
    def intercept_(self) -> Floats:
        return np.array([svm.b for svm in self._listed_svms()])

    @property
    def coef_(self) -> Floats:
        """w = Σ β_i x_i, a row for each SVM. Only the linear kernel has one."""
        if not self.kernel_.linear:
            raise AttributeError("coef_ is only available when using a linear kernel")
        return self._normals(self._listed_svms())

    def _normals(self, svms: list[Svm]) -> Floats:
        return np.array([m.beta @ self.support_vectors_[m.support] for m in svms])

    def encode(self, X: Any) -> Floats:
        try:
            return super().encode(X)
        except MelonError as error:
            if error.code == "feature_count" and self._precomputed:  # scikit-learn names a bad cell first
                self._require_usable(*Schema.learn(X))
            raise

    def decisions(self, X: Any) -> Floats:
        """f(x), with a column for each of ``svms_``."""
        matrix = self.encode(X)
        with np.errstate(over="ignore", invalid="ignore"):
            if self.kernel_.linear:
                sums = matrix @ self._normals(self.svms_).T
            else:
                blocks = self.kernel_.blocks(matrix, self.support_vectors_)
                sums = np.hstack([[K[:, m.support] @ m.beta for m in self.svms_] for K in blocks]).T
        if not np.isfinite(sums).all():
            raise MelonError("svm_overflow")
        decisions: Floats = sums + np.array([svm.b for svm in self.svms_])
        return decisions

    def fitted_state(self) -> dict[str, Any]:
        named = fastest(as_kernel(self.kernel)) if isinstance(self.kernel, str) else None
        if type(self.kernel_) is not type(named):  # loading could not make it again
            raise MelonError("save_function")
        return {
            "gamma": self.gamma_,
            "converged": self.converged_,
            "support": self.support_.tolist(),
            "vectors": self.support_vectors_.tolist(),
            "machines": [
                {"support": m.support.tolist(), "beta": m.beta.tolist(), "b": m.b} for m in self.svms_
            ],
        }

    def restore_state(self, state: dict[str, Any]) -> None:
        self.kernel_ = self._kernel(self.checked_params() | {"gamma": state["gamma"]}, float)
        self.converged_ = state["converged"] is True
        self.support_ = _indices(state["support"], self.n_features_in_ if self._precomputed else 2**31 - 1)
        count, width = len(self.support_), 1 if self._precomputed else self.n_features_in_
        self.support_vectors_ = _numbers(state["vectors"], (count, width))
        if self._precomputed:
            self.support_vectors_ = self.kernel_.keep(self.support_vectors_, self.support_)
        self.svms_ = [
            Svm(
                _indices(m["support"], count),
                _numbers(m["beta"], (len(m["support"]),)),
                float(_numbers(m["b"], ())),
            )
            for m in state["machines"]
        ]
        if len(self.svms_) != self._svm_count():
            raise MelonError("svm_bad_state")
        self._arrange_support()

    def _overview(self) -> dict[str, object]:
        name = getattr(self.kernel, "__name__", self.kernel if isinstance(self.kernel, str) else "")
        name, uses = name or type(self.kernel_).__name__, self.kernel_.uses if name in KERNELS else ()
        settings = (f"{setting}={getattr(self.kernel_, setting):.4g}" for setting in uses)
        return super()._overview() | {
            "kernel": ", ".join([name, *settings]),
            "support": len(self.support_),
            **self._margin(),
            "converged": word("yes" if self.converged_ else "no"),
        }

    def _margin(self) -> dict[str, object]:
        """For the overview."""
        raise NotImplementedError

    def _svm_count(self) -> int:
        return 1

    @property
    def _precomputed(self) -> bool:
        return is_precomputed(self.kernel)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self._precomputed
        return tags


def _each(values: list[Any]) -> Any:
    """One value for each SVM, or the value itself if there is only one SVM."""
    return values[0] if len(values) == 1 else np.array(values)


def _numbers(stored: Any, shape: tuple[int, ...]) -> Floats:
    numbers: Array = np.array(stored, dtype=float)
    if not np.isfinite(numbers).all() or (numbers.shape != shape and all(shape)):
        raise MelonError("svm_bad_state")
    return numbers.reshape(shape)


def _indices(stored: Any, end: int) -> Ints:
    if not all(type(index) is int and 0 <= index < end for index in stored):
        raise MelonError("svm_bad_state")
    return np.array(stored, dtype=np.intp)
