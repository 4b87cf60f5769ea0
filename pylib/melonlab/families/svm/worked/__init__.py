"""The steps of a support vector machine: its problem, each of SMO's updates, and its solution."""

import math
from bisect import bisect_right
from itertools import accumulate
from typing import Any

import numpy as np

from ....arrays import Floats, Ints
from ....pausing import finish
from ....svm import SVC, SVR
from ....svm.training import MOST_STEPS, Training
from ....worked.document import Document
from ....worked.explain import Replay
from ....worked.writer import Writer
from .facts import ProblemFacts, SolutionFacts, SvmSteps, problem_facts, solution_facts
from .joint import JointFacts, joint_facts, write_joint
from .leap import LeapFacts, leap_facts, write_leap
from .prediction import Predicting
from .problem import write_problem
from .solution import write_solution
from .units import Units, solution_blocks
from .update import write_update
from .update_facts import UpdateFacts, update_facts

StepFacts = ProblemFacts | UpdateFacts | JointFacts | LeapFacts | SolutionFacts


def step_facts(svm: SvmSteps, step: int) -> StepFacts:
    if step == 0:
        return problem_facts(svm)
    if step > svm.solver.steps:
        return solution_facts(svm)
    if svm.is_leap(step):
        return leap_facts(svm, step)
    return joint_facts(svm, step) if svm.is_joint(step) else update_facts(svm, step)


class ModelSteps(Predicting):
    """One SVM after another."""

    def __init__(
        self, model: SVC | SVR, training: Training, row_numbers: Ints, units: Units | None = None
    ) -> None:
        self.units = units
        self.svms = [SvmSteps(model, training, m, row_numbers) for m in range(len(training.solvers))]

    def __len__(self) -> int:
        return sum(map(len, self.svms))

    def facts(self, index: int) -> StepFacts:
        starts = [0, *accumulate(map(len, self.svms))]
        svm = bisect_right(starts, index) - 1
        return step_facts(self.svms[svm], index - starts[svm])

    def write(self, facts: StepFacts, writer: Writer) -> Document:
        if isinstance(facts, ProblemFacts):
            document = write_problem(facts, writer)
        elif isinstance(facts, UpdateFacts):
            document = write_update(facts, writer)
        elif isinstance(facts, JointFacts):
            document = write_joint(facts, writer)
        elif isinstance(facts, LeapFacts):
            document = write_leap(facts, writer)
        else:
            unscaled = solution_blocks(self.units, facts, writer) if self.units else []
            document = write_solution(facts, writer, unscaled)
        if self.units:
            document.blocks.insert(0, writer.note("svm.scaled"))
        return document


def replay(twin: SVC | SVR, X: Any, y: Any, **fit_arguments: Any) -> Replay:
    training = twin.begin(X, y, **fit_arguments)
    finish(training.run())
    steps = ModelSteps(twin, training, np.arange(len(training.solvers[0].dual.X)))
    return Replay(steps, lambda model: _same_fit(twin.after(training, MOST_STEPS), model))


def _same_fit(again: SVC | SVR, model: SVC | SVR) -> bool:
    def learnt(fit: SVC | SVR) -> Floats:
        return np.concatenate([fit.support_vectors_.ravel(), fit.dual_coef_.ravel(), fit.intercept_])

    return (
        np.array_equal(getattr(again, "class_order_", ()), getattr(model, "class_order_", ()))
        and np.array_equal(again.support_, model.support_)
        and math.isclose(again.gamma_, model.gamma_)
        and again.support_vectors_.shape == model.support_vectors_.shape
        and np.allclose(
            learnt(again), learnt(model), rtol=1e-6, atol=1e-9 * np.abs(model.dual_coef_).max(initial=0)
        )
    )
