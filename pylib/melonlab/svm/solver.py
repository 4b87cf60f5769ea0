"""SMO from start to finish: it records each step, and pauses often.

A *climb* goes from a ``State`` to a higher one. In a large fit most variables sit still at 0 or C, so a climb
looks at some of them alone (see working_set.py). Only the whole gradient can end a fit.
"""

import math
from collections.abc import Generator, Iterator, Mapping
from functools import cache

import numpy as np

from ..arrays import Floats, Ints
from ..errors import MelonError
from .dual import Dual, State
from .fast_joint import JointSteps
from .fast_smo import LARGE, kernel_rows
from .history import History
from .kernel import Row
from .leap import FIRST_PAIRS, leap, may_leap
from .smo import Smo
from .working_set import CatchingUp, working_rows, working_set

Pairs = Mapping[int, tuple[int, int]]  # for some steps, the two rows to take instead of SMO's own choice
SLICE_CELLS = 300_000  # variables × steps between two pauses: a few milliseconds
SWAMPED = 2  # times the span of z
LOCAL = 0.2  # a round ends when its own gap is this share of the whole gap


class Solver:
    """Pairs, a leap if the first few leave much to do, and a joint step whenever they zigzag."""

    def __init__(self, dual: Dual, tol: float, cache_bytes: float, thrift: float = 1) -> None:
        self.dual, self.tol, self.cache_bytes = dual, tol, cache_bytes
        self.joint, self.zigzags = JointSteps(dual, thrift), 0
        self.state, self.steps = dual.start(), 0  # as of the latest time that the whole gradient was known
        self.history = History()
        self.converged = False
        self.leap_after = FIRST_PAIRS if may_leap(dual) else -1  # steps
        self.shrunk: list[range] = []  # the steps that looked at some of the variables alone

    def reach(self, state: State) -> None:
        """Where the steps recorded so far have led."""
        if not np.isfinite(state.gradient).all():
            raise MelonError("svm_overflow")
        self.state, self.steps = state, len(self.history)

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
        stop = min(stop, len(self.history) + _longest(len(smo.active)))
        while True:
            at_top = self._climb(smo, stop, chosen, self.joint.patience)
            if at_top or len(self.history) == stop:
                self.zigzags = smo.zigzags
                return at_top
            if (moved := (yield from self.joint.take(smo))) is not None:
                self.history.record_joint(smo.active[moved].tolist(), smo.box.arrays[0][moved].tolist())

    def solve(self, limit: int, chosen: Pairs) -> Iterator[None]:
        """Climb until done, yielding at each pause."""
        yield from self._climb_to_the_top(limit, chosen)
        if self.dual.kernel.linear and self.converged and self.state.rounding > max(self.tol, 1e-4):
            # Rounding has piled up in the gradient. By way of w it can be found afresh, with far less.
            self.reach(self.dual.start().moved_to(self.state.beta))
            self.converged = False
            yield from self._climb_to_the_top(limit, chosen)

    def _climb_to_the_top(self, limit: int, chosen: Pairs) -> Iterator[None]:
        count, catching_up = len(self.dual.z), CatchingUp(self.dual, self.tol, self.cache_bytes)
        while self._goes_on(limit):
            if (yield from self._leap(chosen)):
                continue
            active = np.arange(count) if self.steps + 1 in chosen else working_set(self.state, self.tol)
            if len(active) < count:
                stops = [step - 1 for step in chosen if step > self.steps]
                stop = self._before_leap(min(limit, self.steps + 10 * len(active), *stops))
                yield from self._round(active, stop, catching_up)
            else:
                # Her own pair may be any two rows, so a large fit sets its rounds aside for that one step.
                aside = self.steps + 1 in chosen and len(working_set(self.state, self.tol)) < count
                yield from self._whole(self.steps + 1 if aside else limit, chosen)
        self.converged = self.converged or self.state.gap <= self.tol

    def _before_leap(self, stop: int) -> int:
        return min(stop, self.leap_after) if self.steps < self.leap_after else stop

    def _leap(self, chosen: Pairs) -> Generator[None, None, bool]:
        """Leap, if this is the time and it helps."""
        if self.steps != self.leap_after or self.steps + 1 in chosen:
            return False
        self.leap_after = -1
        if made := (yield from leap(self.state, self.tol, self.cache_bytes)):
            moved = np.flatnonzero(made.state.beta != self.state.beta)
            self.history.record_joint(moved.tolist(), made.state.beta[moved].tolist(), made.dimensions)
            self.reach(made.state)
            self.converged = self.state.gap <= self.tol
            yield
        return made is not None

    def _goes_on(self, stop: int) -> bool:
        return not self.converged and self.steps < stop and not (self.steps and self._is_swamped())

    def _is_swamped(self) -> bool:
        """Whether rounding, added up as a random walk, dwarfs the margin. More steps would only chase it."""
        terms = self.dual.diagonal * self.state.beta
        return math.sqrt(terms.dot(terms)) * 2.0**-52 > SWAMPED * max(float(np.ptp(self.dual.z)), self.tol)

    def start_at(self, beta: Floats) -> Iterator[None]:
        """Such a fit has an end, but no earlier steps to go back to."""
        self.reach((yield from CatchingUp(self.dual, self.tol, self.cache_bytes).moved(self.state, beta)))

    def _smo(self, active: Ints, tol: float) -> Smo:
        row = working_rows(self.dual, active, self.tol, self.cache_bytes)
        return Smo(self.state, active, row, tol, self.zigzags)

    def _whole(self, stop: int, chosen: Pairs) -> Iterator[None]:
        smo = self._smo(np.arange(len(self.dual.z)), self.tol)
        while self._goes_on(stop):
            if (yield from self._leap(chosen)):
                smo = Smo(self.state, smo.active, smo.row, self.tol, self.zigzags)
                continue
            self.converged = yield from self._slice(smo, self._before_leap(stop), chosen)
            self.reach(State(self.dual, smo.beta, smo.gradient))
            yield

    def _round(self, active: Ints, stop: int, catching_up: CatchingUp) -> Iterator[None]:
        """The best for a working set is not the best for all, so an early round need not be exact."""
        smo, first = self._smo(active, max(self.tol / 2, LOCAL * self.state.gap)), self.steps + 1
        while not (yield from self._slice(smo, stop, {})) and len(self.history) < stop:
            yield
        beta = self.state.beta.copy()
        beta[active] = smo.beta
        self.shrunk.append(range(first, len(self.history) + 1))
        self.reach((yield from catching_up.moved(self.state, beta)))
        self.converged = self.state.gap <= self.tol or self.steps < first
        yield


class PairsAlone(Solver):
    """SMO as LIBSVM has it. Late in a large fit it *shrinks*, to the unsettled variables alone."""

    def solve(self, limit: int, chosen: Pairs) -> Iterator[None]:
        row, longest = kernel_rows(self.dual, self.tol, self.cache_bytes), _longest(len(self.dual.z))
        whole: Smo | None = None  # kept for as long as nothing else moves the state
        may_shrink = False
        while not self.converged and self.steps < limit:
            active = self._unsettled() if may_shrink and self.steps + 1 not in chosen else None
            if active is None:
                whole = whole or Smo(self.state, np.arange(len(self.dual.z)), row, self.tol)
                length = min(longest, 1 + self.steps // 2)  # short at first, when the most changes
                self.converged = self._climb(whole, min(limit, self.steps + length), chosen)
                self.reach(State(self.dual, whole.beta, whole.gradient))
                may_shrink = len(self.dual.z) > LARGE and length == longest
            else:
                stops = [step - 1 for step in chosen if step > self.steps]
                stop = min(limit, self.steps + min(500, 20 * longest), *stops)
                whole, may_shrink = None, not self._climb_shrunk(active, row, stop)
            yield
        self.converged = self.converged or self.state.gap <= self.tol

    def _unsettled(self) -> Ints | None:
        """The variables in some violating pair, if they are few enough to be worth picking out."""
        state = self.state
        floor, ceiling = state.b_bounds
        unsettled = state.can_rise & (state.gradient >= ceiling) | state.can_fall & (state.gradient <= floor)
        return np.flatnonzero(unsettled) if 0 < 3 * np.count_nonzero(unsettled) < len(unsettled) else None

    def _climb_shrunk(self, active: Ints, row: Row, stop: int) -> bool:
        first = self.steps + 1
        smo = Smo(
            self.state, active, cache(lambda t: row(active.item(t)).take(active, mode="clip")), self.tol
        )
        at_top = self._climb(smo, stop, {})
        self.shrunk.append(range(first, len(self.history) + 1))
        beta = self.state.beta.copy()
        beta[active] = smo.beta
        change, pull = beta - self.state.beta, np.zeros_like(row(0))
        for t in np.flatnonzero(change).tolist():
            pull += change.item(t) * row(t)
        self.reach(State(self.dual, beta, self.state.gradient - pull))
        return at_top


def _longest(variables: int) -> int:
    """Steps between two pauses."""
    return max(1, SLICE_CELLS // (variables + 1000))
