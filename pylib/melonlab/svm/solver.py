"""SMO from start to finish: pairs, and a joint step whenever they zigzag. It records each step."""

import math
from collections.abc import Generator, Iterator, Mapping

import numpy as np

from ..errors import MelonError
from .dual import Dual, State
from .fast.joint import JointSteps
from .fast.rows import working_rows
from .history import History
from .kernel import Row
from .smo import Smo

Pairs = Mapping[int, tuple[int, int]]  # for some steps, the two rows to take instead of SMO's own choice
SLICE_CELLS = 300_000  # variables × steps between two pauses: a few milliseconds
SWAMPED = 2  # times the span of z


class Solver:
    def __init__(self, dual: Dual, tol: float, cache_bytes: float) -> None:
        self.dual, self.tol, self.cache_bytes = dual, tol, cache_bytes
        self.joint, self.zigzags = JointSteps(dual), 0
        self.state, self.steps = dual.start(), 0  # as of the latest time that the whole gradient was known
        self.history = History()
        self.converged = False
        self.row: Row | None = None  # of K, kept from one ``solve`` to the next
        self.shrunk: list[range] = []  # the steps that looked at some of the variables alone

    def _climb(self, smo: Smo, stop: int, chosen: Pairs, patience: float = math.inf) -> bool:
        """SMO's loop, as far as step ``stop`` or until it zigzags. Says whether the top came first."""
        moved: list[int] = []
        values: list[float] = []
        beta, at_top = smo.box.beta, False
        for step in range(len(self.history) + 1, stop + 1):
            pair = smo.choose_pair()
            if pair is None:
                at_top = True
                break
            if step in chosen:
                pair = smo.uphill(*map(self.dual.variables_of, chosen[step]))
            elif smo.zigzags >= patience:
                break
            i, j = pair
            smo.update(i, j)
            moved += pair
            values += beta[i], beta[j]
        self.history.record(smo.active[moved].tolist(), values, each=2)
        return at_top

    def _slice(self, smo: Smo, stop: int, chosen: Pairs) -> Generator[None, None, bool]:
        """``_climb`` with joint steps, as far as the next pause."""
        stop = min(stop, len(self.history) + steps_between_pauses(len(smo.active)))
        while True:
            at_top = self._climb(smo, stop, chosen, self.joint.patience)
            if at_top or len(self.history) == stop:
                self.zigzags = smo.zigzags
                return at_top
            if (moved := (yield from self.joint.take(smo))) is not None:
                self.history.record_joint(smo.active[moved].tolist(), smo.box.arrays[0][moved].tolist())

    def _climb_to_the_top(self, limit: int, chosen: Pairs) -> Iterator[None]:
        everything, smo = np.arange(len(self.dual.z)), None
        while self._goes_on(limit):
            self.row = self.row or working_rows(self.dual, everything, self.tol, self.cache_bytes)
            smo = smo or Smo(self.state, everything, self.row, self.tol, self.zigzags)
            self.converged = yield from self._slice(smo, limit, chosen)
            self.reach(State(self.dual, smo.beta, smo.gradient))
            yield

    def solve(self, limit: int, chosen: Pairs) -> Iterator[None]:
        """Climb until done or at step ``limit``, yielding at each pause."""
        yield from self._climb_to_the_top(limit, chosen)
        self.converged = self.converged or self.state.gap <= self.tol
        if self.dual.kernel.linear and self.converged and self.state.rounding > max(self.tol, 1e-4):
            # Rounding has piled up in the gradient. By way of w it can be found afresh, with far less.
            self.reach(self.dual.start().moved_to(self.state.beta))
            self.converged = self.state.gap <= self.tol
            yield from self._climb_to_the_top(limit, chosen)

    def reach(self, state: State) -> None:
        """Where the steps recorded so far have led."""
        if not np.isfinite(state.gradient).all():
            raise MelonError("svm_overflow")
        self.state, self.steps = state, len(self.history)

    def _goes_on(self, stop: int) -> bool:
        return not self.converged and self.steps < stop and not (self.steps and self._is_swamped())

    def _is_swamped(self) -> bool:
        """Whether rounding, added up as a random walk, dwarfs the margin. More steps would only chase it."""
        terms = self.dual.diagonal * self.state.beta
        return math.sqrt(terms.dot(terms)) * 2.0**-52 > SWAMPED * max(self.dual.span, self.tol)


def steps_between_pauses(variables: int) -> int:
    return max(1, SLICE_CELLS // (variables + 1000))
