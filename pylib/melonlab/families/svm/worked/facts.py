"""The numbers of each SVM step, with no words in them. Rows count from 0.

An SVM's steps are its problem, then each update (update_facts.py, joint.py, leap.py), then its solution.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....arrays import Floats, Ints, largest_first
from ....data.targets import class_label
from ....svm import SVC, SVR, Kernel
from ....svm.dual import Dual, Standing, State
from ....svm.solver import Solver
from ....svm.training import Training

MOST_LISTED = 40
MOST_TERMS = 12


@dataclass(frozen=True)
class Subject:
    """Which SVM a step is about."""

    kernel: Kernel
    classes: tuple[str, str] | None  # the positive and the negative one; None for regression
    epsilon: float
    svms: int  # in the whole model
    rows: int  # that this SVM trains on
    hard: bool
    C: float | None  # None if it differs from row to row
    tol: float


@dataclass(frozen=True)
class Variable:
    """One multiplier at one moment. Regression has two for each row, told apart by their signs."""

    row: int
    x: Floats
    sign: int  # y, for classification
    z: float  # what f(x) is when the row is on its margin: y, or y ∓ ε
    C: float
    alpha: float
    f: float
    gradient: float  # z − Σ α y K: the b that would put the row on its margin
    slack: float
    violation: float  # of its KKT condition
    standing: Standing

    @property
    def error(self) -> float:
        return self.f - self.z


@dataclass(frozen=True)
class Offset:
    """b, and where it comes from."""

    b: float
    free: int  # how many multipliers lie strictly between 0 and C
    named: list[Variable]  # the first few of those; b is the mean of all their gradients
    bounds: tuple[float, float]  # with none free, b is the middle of these


@dataclass(frozen=True)
class SvmSteps:
    """One SVM of a fit, at any of its steps, from what its solver recorded."""

    model: SVC | SVR
    training: Training
    index: int  # among the model's SVMs
    row_numbers: Ints  # what each training row is called in the user's table

    @property
    def solver(self) -> Solver:
        return self.training.solvers[self.index]

    @property
    def dual(self) -> Dual:
        return self.solver.dual

    def __len__(self) -> int:
        return self.solver.steps + 2

    def state(self, step: int) -> State:
        return self.training.state(self.index, step)

    def row_of(self, variable: int) -> int:
        return int(self.row_numbers[self.dual.row_of(variable)])

    def is_joint(self, step: int) -> bool:
        return step in self.solver.history.joint

    def is_leap(self, step: int) -> bool:
        return step in self.solver.history.leaps

    def moved_at(self, step: int) -> list[int]:
        """The step's variables. A pair that the user chose is in her own order."""
        moved = self.solver.history.moved_at(step)
        chosen = self.training.chosen[self.index].get(step)
        return moved[::-1] if chosen and chosen[0] != self.dual.row_of(moved[0]) else moved

    @cached_property
    def subject(self) -> Subject:
        model, dual, classes = self.model, self.dual, None
        if isinstance(model, SVC):
            positive, negative = model.class_order_[list(model.svm_pairs[self.index])].tolist()
            classes = class_label(positive), class_label(negative)
        return Subject(
            kernel=dual.kernel,
            classes=classes,
            epsilon=float(model.epsilon) if isinstance(model, SVR) else 0.0,
            svms=len(self.training.solvers),
            rows=len(dual.rows),
            hard=dual.hard,
            C=float(dual.C[0]) if dual.C.min() == dual.C.max() else None,
            tol=self.solver.tol,
        )

    def variables(self, state: State, indices: Ints | list[int]) -> list[Variable]:
        dual, violations, standings = self.dual, state.violations, state.standings(self.solver.tol)
        return [
            Variable(
                row=self.row_of(t),
                x=dual.X[dual.row_of(t)],
                sign=int(dual.signs[t]),
                z=float(dual.z[t]),
                C=float(dual.C[t]),
                alpha=abs(float(state.beta[t])),
                f=float(dual.z[t] - state.gradient[t] + state.b),
                gradient=float(state.gradient[t]),
                slack=float(state.slack[t]),
                violation=float(violations[t]),
                standing=Standing(standings[t]),
            )
            for t in map(int, indices)
        ]

    def offset(self, state: State) -> Offset:
        free = np.flatnonzero(state.free)
        return Offset(state.b, len(free), self.variables(state, free[:MOST_TERMS]), state.b_bounds)

    def w(self, state: State) -> Floats | None:
        dual = self.dual
        return dual.by_row(state.beta) @ dual.X[dual.rows] if dual.kernel.linear else None


@dataclass(frozen=True)
class ProblemFacts:
    subject: Subject
    variables: list[Variable]  # empty, as the Gram matrix is, if there are too many to write out
    gram: Floats  # by row
    offset: Offset


def problem_facts(svm: SvmSteps) -> ProblemFacts:
    dual, start = svm.dual, svm.dual.start()
    if len(dual.z) > MOST_LISTED:
        return ProblemFacts(svm.subject, [], np.empty((0, 0)), svm.offset(start))
    variables = svm.variables(start, np.arange(len(dual.z)))
    return ProblemFacts(svm.subject, variables, dual.kernel.gram(dual.X, dual.rows), svm.offset(start))


@dataclass(frozen=True)
class SolutionFacts:
    subject: Subject
    steps: int
    converged: bool
    gap: float
    support_rows: list[int]
    at_bound: int
    listed: list[Variable]  # the support vectors, or the first of them
    w: Floats | None  # for the linear kernel
    offset: Offset
    w_squared: float
    width: float
    penalty: float  # Σ C ξ
    linear_term: float  # Σ α y z, which for classification is Σ α
    primal: float
    dual: float


def solution_facts(svm: SvmSteps) -> SolutionFacts:
    dual, state = svm.dual, svm.solver.state
    support = np.flatnonzero(state.beta)
    support = support[np.argsort(support % len(dual.rows), kind="stable")]
    return SolutionFacts(
        subject=svm.subject,
        steps=svm.solver.steps,
        converged=svm.solver.converged,
        gap=max(state.gap, 0.0),
        support_rows=svm.row_numbers[dual.rows[dual.by_row(state.beta) != 0]].tolist(),
        at_bound=int((state.alpha == dual.C).sum()),
        listed=svm.variables(state, support[:MOST_LISTED]),
        w=svm.w(state),
        offset=svm.offset(state),
        w_squared=state.w_squared,
        width=state.width,
        penalty=0.0 if dual.hard else float(dual.C @ state.slack),
        linear_term=float(state.beta @ dual.z),
        primal=state.primal_objective,
        dual=state.dual_objective,
    )


@dataclass(frozen=True)
class Term:
    row: int
    x: Floats
    beta: float  # α y
    kernel: float


@dataclass(frozen=True)
class ExpansionFacts:
    """f(x) for one point."""

    subject: Subject
    x: Floats
    terms: list[Term]  # the largest, in row order
    others: int
    others_sum: float
    b: float
    f: float
    w_squared: float


def expansion_facts(svm: SvmSteps, step: int, x: Floats) -> ExpansionFacts:
    dual, state = svm.dual, svm.state(step)
    beta = dual.by_row(state.beta)
    rows, beta = dual.rows[beta != 0], beta[beta != 0]
    K = dual.kernel.against(dual.kernel.keep(dual.X, rows))(x[None, :])[0]
    by_size = largest_first(np.abs(beta * K))
    largest, others = np.sort(by_size[:MOST_TERMS]), by_size[MOST_TERMS:]
    terms = [Term(int(svm.row_numbers[rows[t]]), dual.X[rows[t]], beta.item(t), K.item(t)) for t in largest]
    f = float(beta @ K) + state.b
    return ExpansionFacts(
        svm.subject, x, terms, len(others), float(beta[others] @ K[others]), state.b, f, state.w_squared
    )
