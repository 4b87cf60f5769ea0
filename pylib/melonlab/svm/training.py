"""A fit in progress: one solver for each SVM, and the way back to any step of any of them."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from numbers import Integral
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..errors import ConvergenceWarning, MelonError
from ..params import Settings
from ..pausing import Work, scaled
from .dual import Dual, State
from .fast import lockstep
from .fast.leap import FIRST_PAIRS, leap, may_leap
from .fast.rounds import InRounds
from .fast.rows import CatchingUp
from .fast.shrinking import PairsAlone
from .separable import require_separable
from .solver import Solver

MOST_STEPS = 10_000_000
LEAP = 0.7  # the share of the work that a leap does
TOGETHER = 0.9  # the share that SVMs in lockstep do, before the last few go on alone


class Choice(NamedTuple):
    """At this step (from 1), take these two training rows (from 0) instead of the solver's own pair."""

    step: int
    first: int
    second: int
    svm: int = 0


class Training:
    def __init__(self, duals: list[Dual], settings: Settings, chosen: Iterable[tuple[int, ...]]) -> None:
        self.limit: int = MOST_STEPS if settings["max_iter"] == -1 else settings["max_iter"]
        self.joint: bool = settings["joint_steps"]
        self.together = self.joint and lockstep.suits(duals)
        kind: type[Solver] = InRounds if self.joint else PairsAlone
        self.solvers = [kind(dual, settings["tol"], settings["cache_size"] * 2**20) for dual in duals]
        self.current = 0  # the SVM being solved
        self.chosen: list[dict[int, tuple[int, int]]] = [{} for _ in duals]
        for choice in chosen:
            self.choose(choice)
        self._visited = [solver.state for solver in self.solvers]

    def choose(self, numbers: tuple[int, ...]) -> None:
        if len(numbers) in (3, 4) and all(isinstance(number, Integral) for number in numbers):
            step, first, second, svm = Choice(*numbers)
            rows = self.solvers[svm].dual.rows.tolist() if 0 <= svm < len(self.solvers) else []
            if step >= 1 and first != second and first in rows and second in rows:
                self.chosen[svm][step] = first, second
                return
        raise MelonError("svm_bad_pair")

    def run(self) -> Work[None]:
        """Solve the SVMs, yielding the share done."""
        work = self._solving()
        while True:
            with np.errstate(all="ignore"):  # but not during the pauses, when other work runs
                share = next(work, None)
            if share is None:
                return
            yield share

    def _solving(self) -> Work[None]:
        """Small SVMs go together, and others one after another."""
        if self.together:
            yield from self._solve(list(range(len(self.solvers))))
            return
        ends = np.cumsum([0, *(len(solver.dual.z) ** 2 for solver in self.solvers)])  # as their work grows
        for svm, (start, end) in enumerate(pairwise((ends / ends[-1]).tolist())):
            if (solver := self.solvers[svm]).dual.hard:
                yield from (start for _ in require_separable(solver.dual, solver.cache_bytes, self.joint))
            yield from scaled(self._solve([svm]), start, end)

    def _solve(self, svms: list[int]) -> Work[None]:
        """A few pairs, a leap if they leave much to do, and then the rest."""
        group, done = [self.solvers[svm] for svm in svms], 0.0
        unsteered = [self.solvers[svm] for svm in svms if not self.chosen[svm]]
        together = lockstep.Lockstep(unsteered) if len(unsteered) >= lockstep.FEWEST else None
        if self.joint and self.limit > FIRST_PAIRS and may_leap(group[0].dual):
            yield from scaled(self._climb(svms, together, FIRST_PAIRS), 0, 0)
            ready = [self.solvers[svm] for svm in svms if FIRST_PAIRS + 1 not in self.chosen[svm]]
            for share in leap(group, [s for s in ready if s.steps == FIRST_PAIRS and not s.converged]):
                yield (done := max(done, LEAP * share))
        yield from scaled(self._climb(svms, together, self.limit), done, 1)
        for solver in group:
            solver.row = None  # a finished fit need not hold on to its cache
        yield 1.0

    def _climb(self, svms: list[int], together: lockstep.Lockstep | None, limit: int) -> Work[None]:
        if together:
            yield from (TOGETHER * share for share in together.climb(limit))
        done = TOGETHER if together else 0
        for place, svm in enumerate(svms):
            self.current = svm
            for share in self._shares(self.solvers[svm], limit):
                yield done + (1 - done) * (place + share) / len(svms)

    def _shares(self, solver: Solver, limit: int) -> Iterator[float]:
        """The dual catches up with the primal at a steady pace. Only then does the KKT gap begin to close."""
        first = judged = solver.state
        share = 0.0
        for _ in solver.solve(limit, self.chosen[self.current]):
            if solver.converged or solver.steps == limit:
                share = 1.0
            elif solver.state is not judged:
                judged, first_gap = solver.state, max(first.gap, 2 * solver.tol)
                closed = math.log(first_gap / max(judged.gap, solver.tol), first_gap / solver.tol)
                caught = judged.dual_objective / judged.primal_objective if judged.primal_objective > 0 else 0
                share = max(share, 0.75 * min(caught, 1) + 0.25 * max(closed, 0), solver.steps / self.limit)
            yield share

    def start_from(self, betas: list[Floats]) -> Iterator[float]:
        """Before ``run``, to begin somewhere other than at 0. Such a fit has no steps to go back to."""
        for solver, beta in zip(self.solvers, betas, strict=True):
            catching_up = CatchingUp(solver.dual, solver.tol, solver.cache_bytes)
            solver.reach((yield from scaled(catching_up.moved(solver.state, beta), 0, 0)))

    def state(self, svm: int, step: int) -> State:
        """The SVM after that step, reached from whichever known state differs least."""
        solver = self.solvers[svm]
        if step >= solver.steps:
            return solver.state
        beta = solver.history.beta_after(step, len(solver.dual.z))
        known = (solver.dual.start(), self._visited[svm], solver.state)
        nearest = min(known, key=lambda state: np.count_nonzero(state.beta != beta))
        self._visited[svm] = nearest.moved_to(beta)
        return self._visited[svm]

    def doubts(self) -> list[ConvergenceWarning]:
        """Why the finished fit may not be the optimum."""
        if gaps := [s.state.gap for s in self.solvers if not s.converged and s.steps >= self.limit]:
            return [
                ConvergenceWarning("svm_limit", setting="max_iter", steps=self.limit, gap=f"{max(gaps):.3g}")
            ]
        if any(not s.converged or s.state.rounding > max(s.tol, 1e-3) for s in self.solvers):
            return [ConvergenceWarning("svm_rounding")]
        return []
