"""An SVM's quantities: those of the SVM at the step on show, and those of any one of SMO's updates."""

from functools import cached_property
from typing import cast

import numpy as np

from ....lab.quantities.common import Absent, Quantities, first, nth
from ....svm.dual import State
from ....teach.lessons.text import Value
from ..run import SvmRun
from ..worked.facts import SvmSteps, Variable
from ..worked.update_facts import UpdateFacts, update_facts


class SvmQuantities(Quantities):
    def support_vectors(self) -> int:
        return len({self._svm.row_of(t) for t in np.flatnonzero(self._state.beta).tolist()})

    def w(self, feature: int) -> float:
        return float(nth(self._svm.w(self._state), feature))

    def b(self) -> float:
        return self._state.b

    def width(self) -> Value:
        return self._state.width

    def total_slack(self) -> float:
        return float(self._state.slack.sum())

    def primal(self) -> Value:
        return self._state.primal_objective

    def dual(self) -> float:
        return self._state.dual_objective

    def multiplier(self, row: int) -> float:
        return self._variable(row).alpha

    def f(self, row: int) -> float:
        return self._variable(row).f

    def slack(self, row: int) -> float:
        return self._variable(row).slack

    def kernel(self, row: int, other: int) -> float:
        dual = self._svm.dual
        places = np.array([dual.row_of(self._index(row)), dual.row_of(self._index(other))])
        return float(dual.kernel.gram(dual.X, places)[0, 1])

    def updates(self) -> int:
        return self._svm.solver.steps

    def pair_row(self, which: int, update: int) -> int:
        return self._of_pair(which, update).row + 1

    def pair_error(self, which: int, update: int) -> float:
        return self._of_pair(which, update).error

    def old_multiplier(self, which: int, update: int) -> float:
        return self._of_pair(which, update).alpha

    def new_multiplier(self, which: int, update: int) -> float:
        facts = self._update(update)
        return float(nth((facts.new_first, facts.new_second), which))

    def eta(self, update: int) -> float:
        return self._update(update).eta

    def low(self, update: int) -> float:
        return self._update(update).low

    def high(self, update: int) -> float:
        return self._update(update).high

    def unclipped(self, update: int) -> Value:
        return self._update(update).unclipped

    @cached_property
    def _svm(self) -> SvmSteps:
        return cast(SvmRun, self._session.run).shown(self._session.view)

    @cached_property
    def _state(self) -> State:
        return self._svm.state(self._session.moment.step)

    def _index(self, row: int) -> int:
        return first(t for t in range(len(self._state.beta)) if self._svm.row_of(t) == row - 1)

    def _variable(self, row: int) -> Variable:
        return self._svm.variables(self._state, [self._index(row)])[0]

    def _update(self, update: int) -> UpdateFacts:
        if self._svm.is_joint(update):
            raise Absent
        return update_facts(self._svm, nth(range(1, self.updates() + 1), update))

    def _of_pair(self, which: int, update: int) -> Variable:
        facts = self._update(update)
        return cast(Variable, nth((facts.first, facts.second), which))
