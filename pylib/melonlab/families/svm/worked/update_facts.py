"""The numbers of one of SMO's updates, in the books' terms."""

from dataclasses import dataclass

import numpy as np

from ....arrays import largest_first
from ....svm.dual import State
from ....svm.fast.rows import kernel_rows
from ....svm.smo import Smo
from .facts import MOST_LISTED, MOST_TERMS, Offset, Subject, SvmSteps, Variable


@dataclass(frozen=True)
class Partner:
    """A candidate for the second of the pair."""

    variable: Variable
    lead: float  # E₂ − E₁
    eta: float
    promise: float  # lead² / 2|η|


@dataclass(frozen=True)
class UpdateFacts:
    subject: Subject
    step: int  # from 1
    by_user: bool
    shrunk: bool  # the solver was looking at the unsettled variables alone
    listed: list[Variable]  # before the step: all of them, or the worst violators
    violators: int
    partners: list[Partner]  # the most promising first
    first: Variable  # before the step, as ``second`` is
    second: Variable
    old_b: float
    kernels: tuple[float, float, float]  # K₁₁, K₂₂, K₁₂
    eta: float
    low: float  # L
    high: float  # H
    unclipped: float | None  # None if η ≤ 0
    new_first: float  # α₁
    new_second: float  # the clipped α₂
    named_b: tuple[float, float]  # the books' b₁ and b₂
    offset: Offset
    old_dual: float
    new_dual: float


def update_facts(svm: SvmSteps, step: int) -> UpdateFacts:
    before, after, pair = svm.state(step - 1), svm.state(step), svm.moved_at(step)
    first, second = svm.variables(before, pair)
    new_first, new_second = svm.variables(after, pair)
    K = svm.dual.kernel.gram(svm.dual.X, np.array([svm.dual.row_of(t) for t in pair])).tolist()
    eta = K[0][0] + K[1][1] - 2 * K[0][1]
    curved = eta > 1e-12 * abs(K[0][0] + K[1][1])
    low, high = segment(first, second)
    by_user = step in svm.training.chosen[svm.index]
    worst = largest_first(before.violations)
    listed = worst if len(worst) <= MOST_LISTED else [*worst[:MOST_TERMS].tolist(), *pair]
    return UpdateFacts(
        subject=svm.subject,
        step=step,
        by_user=by_user,
        shrunk=any(step in steps for steps in svm.solver.shrunk),
        listed=svm.variables(before, sorted(set(listed))),
        violators=int((before.violations > svm.solver.tol).sum()),
        partners=[] if by_user else _partners(svm, before, *pair),
        first=first,
        second=second,
        old_b=before.b,
        kernels=(K[0][0], K[1][1], K[0][1]),
        eta=eta,
        low=low,
        high=high,
        unclipped=second.alpha + second.sign * (first.error - second.error) / eta if curved else None,
        new_first=new_first.alpha,
        new_second=new_second.alpha,
        named_b=(new_first.gradient, new_second.gradient),
        offset=svm.offset(after),
        old_dual=before.dual_objective,
        new_dual=after.dual_objective,
    )


def _partners(svm: SvmSteps, state: State, i: int, j: int) -> list[Partner]:
    dual, row = svm.dual, kernel_rows(svm.dual, tol=0.0, cache_bytes=0)
    with np.errstate(all="ignore"):
        leads, promise = Smo(state, np.arange(len(dual.z)), row, svm.solver.tol).partners(i)
    best = [t for t in np.argsort(-promise, kind="stable")[:5].tolist() if leads[t] > 0]
    best += [] if j in best else [j]
    etas = dual.diagonal[i] + dual.diagonal - 2 * row(i)
    partners = []
    for t, variable in zip(best, svm.variables(state, best), strict=True):
        lead, eta = float(state.gradient[i] - state.gradient[t]), float(etas[t])
        partners.append(Partner(variable, lead, eta, lead * lead / abs(2 * eta) if eta else np.inf))
    return partners


def segment(first: Variable, second: Variable) -> tuple[float, float]:
    """L and H: how far α₂ can go along the constraint line before either multiplier leaves its box."""
    if first.sign == second.sign:
        total = first.alpha + second.alpha
        return max(0.0, total - first.C), min(second.C, total)
    difference = second.alpha - first.alpha
    return max(0.0, difference), min(second.C, first.C + difference)
