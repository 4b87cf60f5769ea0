"""The steps of a support vector machine: its problem, each of SMO's updates, and its solution."""

from bisect import bisect_right
from itertools import accumulate
from typing import Any

import numpy as np

from ...arrays import Ints
from ...pausing import finish
from ...svm import SVC, SVR
from ...svm.training import Training
from ..document import Document
from ..writer import Writer
from .facts import ProblemFacts, StepFacts, UpdateFacts
from .gather import MachineSteps
from .problem import write_problem
from .solution import write_solution
from .update import write_update


class SvmSteps:
    """One machine after another."""

    def __init__(self, model: SVC | SVR, training: Training, row_numbers: Ints) -> None:
        self.machines = [MachineSteps(model, training, m, row_numbers) for m in range(len(training.solvers))]

    def __len__(self) -> int:
        return sum(map(len, self.machines))

    def facts(self, index: int) -> StepFacts:
        starts = [0, *accumulate(map(len, self.machines))]
        machine = bisect_right(starts, index) - 1
        return self.machines[machine].facts(index - starts[machine])

    def write(self, facts: StepFacts, writer: Writer) -> Document:
        if isinstance(facts, ProblemFacts):
            return write_problem(facts, writer)
        return (
            write_update(facts, writer) if isinstance(facts, UpdateFacts) else write_solution(facts, writer)
        )


def steps(model: SVC | SVR, X: Any, y: Any, **fit_arguments: Any) -> SvmSteps:
    """The solver is deterministic, so a model keeps no history: its fit is simply run again."""
    twin = type(model)(**model.get_params())
    training = twin.begin(X, y, **fit_arguments)
    finish(training.run())
    return SvmSteps(twin, training, np.arange(len(training.solvers[0].dual.X)))
