"""The answers, by the functions that a fit uses. y is ±1."""

import numpy as np

from .....arrays import Array, Floats
from .....svm import SVC
from .....svm.dual import Dual, State
from .....svm.kernel import Precomputed
from .....svm.kernels import RBF
from .....svm.smo import Smo

EXACT = 1e-10  # a KKT gap so small that every free row names the same b


def kernel_matrix(X: Floats, Z: Floats, gamma: float) -> Floats:
    return RBF(gamma=gamma).function(X, Z)


def decision_function(x: Floats, X: Floats, y: Array, alpha: Floats, b: float, gamma: float) -> float:
    return float(RBF(gamma=gamma).expand(x[None], X, alpha * y)[0]) + b


def smo_update(i: int, j: int, alpha: Floats, y: Array, K: Floats, b: float, C: float) -> tuple[float, float]:
    smo = smo_at(state_of(alpha, y, K, C), K)
    smo.update(*smo.uphill([i], [j]))
    return abs(float(smo.beta[i])), abs(float(smo.beta[j]))


def bias(alpha: Floats, y: Array, K: Floats, C: float) -> float:
    return state_of(alpha, y, K, C).b


def state_of(alpha: Floats, y: Array, K: Floats, C: float) -> State:
    signs = y.astype(float)
    start = Dual(Precomputed(), K, np.arange(len(y)), signs, signs, np.full(len(y), C), K.diagonal()).start()
    return start.moved_to(signs * alpha) if alpha.any() else start


def smo_at(state: State, K: Floats, tol: float = 1e-3) -> Smo:
    return Smo(state, np.arange(len(K)), K.__getitem__, tol)


def machine(C: float) -> SVC:
    return SVC(kernel="precomputed", C=C, tol=EXACT, class_order=["-1", "1"], max_iter=5000)
