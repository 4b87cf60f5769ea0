"""A case worked out, by the writers of a fit's own steps."""

from dataclasses import dataclass

import numpy as np

from .....arrays import Array, Floats
from .....svm.dual import State
from .....svm.kernels import RBF
from .....teach.exercises.differences import Difference
from .....worked.document import Block
from .....worked.writer import Writer
from ...worked.facts import MOST_TERMS, ExpansionFacts, Subject, SvmSteps, Term
from ...worked.parts import kernel_definition, kernel_value, offset_blocks
from ...worked.prediction import expansion_blocks
from ...worked.update import pair_blocks
from ...worked.update_facts import update_facts
from . import book


@dataclass(frozen=True)
class GivenSteps(SvmSteps):
    """States that no solver recorded."""

    states: list[State]
    pair: list[int]

    def state(self, step: int) -> State:
        return self.states[step]

    def moved_at(self, step: int) -> list[int]:
        return self.pair


def kernel_matrix(writer: Writer, found: Difference, X: Floats, Z: Floats, gamma: float) -> list[Block]:
    (row, column), kernel = found.at or (0, 0), _rbf(gamma)
    value = float(book.kernel_matrix(X, Z, gamma)[row, column])
    entry = kernel_value(rf"K[{row}][{column}]", kernel, X[row], Z[column], value, writer)
    return [*kernel_definition(kernel, writer), entry]


def decision_function(
    writer: Writer, _: Difference, x: Floats, X: Floats, y: Array, alpha: Floats, b: float, gamma: float
) -> list[Block]:
    K, beta, support = book.kernel_matrix(x[None], X, gamma)[0], alpha * y, np.flatnonzero(alpha)
    terms = [Term(row, X[row], beta.item(row), K.item(row)) for row in support[:MOST_TERMS].tolist()]
    subject, others = Subject(_rbf(gamma), ("+1", "−1"), 0, 1, len(X), False, None, 0), support[MOST_TERMS:]
    f = book.decision_function(x, X, y, alpha, b, gamma)
    facts = ExpansionFacts(subject, x, terms, len(others), float(beta[others] @ K[others]), b, f, 0)
    return expansion_blocks(facts, None, writer)


def smo_update(
    writer: Writer, _: Difference, i: int, j: int, alpha: Floats, y: Array, K: Floats, b: float, C: float
) -> list[Block]:
    after = alpha.copy()
    after[[i, j]] = book.smo_update(i, j, alpha, y, K, b, C)
    facts = update_facts(_steps([alpha, after], y, K, C, [i, j]), 1)
    return [writer.paragraph("exercise.pair", i=i, j=j), *pair_blocks(facts, writer)]


def bias(writer: Writer, _: Difference, alpha: Floats, y: Array, K: Floats, C: float) -> list[Block]:
    svm = _steps([alpha], y, K, C, [])
    return offset_blocks(svm.subject, svm.offset(svm.state(0)), writer)


def _steps(alphas: list[Floats], y: Array, K: Floats, C: float, pair: list[int]) -> GivenSteps:
    model = book.machine(C)
    training = model.begin(K, y, chosen=[(1, *pair)] if pair else [])
    states = [book.state_of(alpha, y, K, C) for alpha in alphas]
    return GivenSteps(model, training, 0, np.arange(len(y)), states, pair)


def _rbf(gamma: float) -> RBF:
    return RBF(gamma=gamma, coef0=0)
