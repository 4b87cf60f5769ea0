"""The search for the first place where a function leaves the book."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from ...estimator import seed_from
from .calling import Call, Caller
from .data import Data
from .differences import Difference, as_numbers, in_numbers
from .exercise import Case, Exercise, Function

FRESH = 4  # cases that nobody has seen, so that no table of answers can pass
MOST_TRIALS = 120  # in making a failing case smaller
MOST = 0.85  # of her answers, that a slip must explain. Rounding may tip a few on an edge
OF_FORM = ("TypeError", "AttributeError")  # what comes of treating a list as an array, or the reverse


@dataclass(frozen=True)
class Failure:
    case: Case
    difference: Difference
    call: Call


@dataclass(frozen=True)
class Finding:
    caller: Caller
    right: int  # cases, before the first that was not
    own: int  # how many of all the cases were made from her data
    failure: Failure | None


def examine(exercise: Exercise, function: Function, data: Data | None) -> Finding:
    """A function may be written for lists or for arrays. It has to be right for one of them throughout."""
    random = np.random.default_rng(seed_from(None))
    own = list(exercise.from_data(data)) if data else []
    cases = [*exercise.seeded, *own, *(exercise.drawn(random) for _ in range(FRESH))]
    findings = []
    for lists in (exercise.lists_first, not exercise.lists_first):
        caller = Caller(function, lists)
        failures = ((at, found) for at, case in enumerate(cases) if (found := _try(exercise, caller, case)))
        right, failure = next(failures, (len(cases), None))
        if failure is None:
            return Finding(caller, right, len(own), None)
        findings.append(Finding(caller, right, len(own), _with_slip(exercise, caller, failure)))
    meant = max(findings, key=_how_far)
    return replace(meant, failure=meant.failure and _smallest(exercise, meant.caller, meant.failure))


def _try(exercise: Exercise, caller: Caller, case: Case, watched: bool = False) -> Failure | None:
    call = caller.call(case, watched)
    if call.fault and not caller.takes(len(case)):
        return Failure(case, Difference("arguments", {"call": exercise.call}), call)
    difference = call.fault or exercise.difference(call.answer, case)
    return Failure(case, difference, call) if difference else None


def _how_far(finding: Finding) -> tuple[bool, int, bool, int]:
    """The form that she wrote it for is the one with which it got further."""
    assert finding.failure
    difference, call = finding.failure.difference, finding.failure.call
    of_form = difference.values.get("kind") in OF_FORM
    return bool(difference.slip), finding.right, not of_form, (call.line or 0) if of_form else 0


def _with_slip(exercise: Exercise, caller: Caller, failure: Failure) -> Failure:
    """One case can agree with a slip by chance, so a slip is named only if it explains her other answers."""
    others = [(case, caller.call(case)) for case in exercise.seeded] if exercise.slips else []
    fits = [
        (_share_explained(exercise, Caller(slip, lists=False), failure, others), name)
        for name, forms in exercise.slips.items()
        for slip in (forms if isinstance(forms, list) else [forms])
    ]
    share, name = max(fits, key=lambda fit: fit[0], default=(0, ""))
    return replace(failure, difference=replace(failure.difference, slip=name)) if share >= MOST else failure


def _share_explained(
    exercise: Exercise, slip: Caller, failure: Failure, others: list[tuple[Case, Call]]
) -> float:
    def alike(case: Case, hers: Call) -> bool:
        slipped = slip.call(case)
        if slipped.fault or not _is_finite(slipped.answer):  # where numpy gives NaN, plain Python raises
            return bool(hers.fault) or not _is_finite(hers.answer)
        return not in_numbers(hers.answer, slipped.answer, exercise.returns, exercise.tolerance)

    answered = [(case, hers) for case, hers in others if not hers.fault]
    if not answered or not alike(failure.case, failure.call):
        return 0.0
    return sum(alike(*pair) for pair in answered) / len(answered)


def _is_finite(answer: object) -> bool:
    if isinstance(answer, list | tuple):
        return all(map(_is_finite, answer))
    numbers = as_numbers(answer)
    return numbers is None or bool(np.isfinite(numbers).all())


def _smallest(exercise: Exercise, caller: Caller, failure: Failure) -> Failure:
    """Leave parts of the case out, for as long as it fails in the same way."""
    first, trials = failure.difference, MOST_TRIALS
    shrunk = True
    while shrunk:
        shrunk = False
        for case in islice(exercise.smaller(*failure.case), trials):
            trials -= 1
            if (found := _try(exercise, caller, case)) and found.difference.kind == first.kind:
                failure, shrunk = found, True
                break
    difference = replace(failure.difference, slip=first.slip or failure.difference.slip)
    raised = difference.kind in ("raised", "recursion", "caret")  # then her line is known already
    call = failure.call if raised else caller.call(failure.case, watched=True)
    return Failure(failure.case, difference, call)
