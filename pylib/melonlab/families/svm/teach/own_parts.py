"""A kernel of one's own."""

from copy import copy
from typing import Any

import numpy as np

from ....arrays import spread_out
from ....errors import MelonError
from ....evaluate.experiment import Experiment
from ....params import Settings
from ....svm.kernel import SETTINGS, Kernel, is_symmetric
from ....svm.parameters import as_kernel
from ....teach.own_parts import Finding, Recipe, finding
from ..run.gram import MOST_ROWS, least_eigenvalue
from ..run.tuning import steady_gamma

EXAMPLE = """\
import math
import numpy as np
import melonlab as ml


def laplacian(x, z, gamma):
    distance = np.abs(x - z).sum()
    return math.exp(-gamma * distance)


kernel = ml.Kernel(laplacian)
"""


def _made_of(given: Any) -> Kernel:
    if not (isinstance(given, Kernel) or callable(given)):
        raise MelonError("svm_one_function", setting="kernel")
    return as_kernel(given)


def _examine(given: Kernel, experiment: Experiment, settings: Settings) -> list[Finding]:
    """On the Gram matrix of some training rows. That can show a kernel to be invalid, but never valid."""
    if len(experiment.train) < 2:
        return []
    kernel, settings = copy(given), settings | {"gamma": steady_gamma(settings["gamma"], experiment)}
    vars(kernel).update({name: getattr(kernel, name, settings[name]) for name in SETTINGS})
    X = np.asarray(experiment.fit_arguments["X"], dtype=float)
    rows = spread_out(len(X), MOST_ROWS)
    gram = kernel.gram(X, rows)
    if not is_symmetric(gram):
        i, j = np.unravel_index(np.abs(gram - gram.T).argmax(), gram.shape)
        first, second = (str(row + 1) for row in experiment.train[rows[[i, j]]])
        return [finding("svm.own.asymmetric", False, x=first, z=second, xz=gram[i, j], zx=gram[j, i])]
    least = least_eigenvalue(gram)
    return [
        finding(
            f"svm.own.{'mercer' if least >= 0 else 'not_mercer'}", least >= 0, rows=len(rows), least=least
        )
    ]


def _unused(kernel: Kernel) -> tuple[str, ...]:
    """A plain function has only its arguments, while a subclass may read any setting that it declares."""
    taken = [*kernel.named(), *(() if type(kernel) is Kernel else kernel.uses)]
    return tuple(name for name in SETTINGS if name not in taken)


KERNEL = Recipe(EXAMPLE, _made_of, lambda kernel: kernel.function, _examine, _unused)
