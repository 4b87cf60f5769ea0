"""The Gram matrix of an SVM's rows, or of some of them, and what its least eigenvalue says."""

from typing import TypedDict

import numpy as np

from ....arrays import Array, Floats, spread_out
from ....errors import Notice, notice
from ....svm.kernel import Kernel, is_symmetric
from ..worked.facts import SvmSteps

MOST_ROWS = 120


class SvmGram(TypedDict):
    rows: Array  # of the table, grouped by class or sorted by target
    of: int  # how many rows the SVM has in all
    values: Array
    least: float  # eigenvalue


def gram_of(svm: SvmSteps) -> SvmGram:
    dual = svm.dual
    ordered = dual.rows[np.argsort(-dual.z[: len(dual.rows)], kind="stable")]
    rows = ordered[spread_out(len(ordered), MOST_ROWS)]
    values = dual.kernel.gram(dual.X, rows)
    return {
        "rows": svm.row_numbers[rows],
        "of": len(ordered),
        "values": values,
        "least": least_eigenvalue(values),
    }


def least_eigenvalue(gram: Floats) -> float:
    """Negative only if the kernel fails Mercer's condition: what is merely rounding is given as 0."""
    eigenvalues = np.linalg.eigvalsh(gram)
    return 0.0 if abs(eigenvalues[0]) < 1e-9 * np.abs(eigenvalues).max() else float(eigenvalues[0])


def mercer_notices(svm: SvmSteps) -> list[Notice]:
    if svm.dual.kernel.mercer:
        return []
    gram = gram_of(svm)
    if not is_symmetric(gram["values"]):
        return []  # the library says so, and its eigenvalues mean nothing
    if gram["least"] < 0:
        return [notice("svm.notice.local")]
    whole = len(gram["rows"]) == len(svm.dual.X)
    is_own = type(svm.dual.kernel) is Kernel  # the Code pane says on how many rows it was tried
    return [] if whole or is_own else [notice("svm.notice.maybe_local")]
