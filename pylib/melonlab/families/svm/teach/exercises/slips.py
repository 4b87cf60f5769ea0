"""Wrong answers that students often give. Each key names a message, which says how to mend it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .....arrays import Array, Bools, Floats
from .....svm.kernels import squared_distances
from .....teach.exercises.exercise import Function, Slips
from .book import bias, decision_function, kernel_matrix, smo_update, state_of

KERNEL: Slips = {
    "no_square_distance": lambda X, Z, gamma: np.exp(-gamma * np.sqrt(squared_distances(X, Z))),
    "exponent_sign": lambda X, Z, gamma: kernel_matrix(X, Z, -gamma),
    "gamma_as_sigma": lambda X, Z, gamma: kernel_matrix(X, Z, 1 / (2 * gamma**2)),
    "no_gamma": lambda X, Z, gamma: kernel_matrix(X, Z, 1),
    "square_of_sum": lambda X, Z, gamma: kernel_matrix(X.sum(axis=1)[:, None], Z.sum(axis=1)[:, None], gamma),
    "kernel_transposed": lambda X, Z, gamma: kernel_matrix(Z, X, gamma),
}


def _b_times(factor: Callable[[int], float]) -> Function:
    return lambda x, X, y, alpha, b, gamma: decision_function(x, X, y, alpha, factor(len(y)) * b, gamma)


DECISION: Slips = {
    "no_b": _b_times(lambda rows: 0),
    "minus_b": _b_times(lambda rows: -1),
    "b_in_the_sum": _b_times(lambda rows: rows),
    "no_y": lambda x, X, y, *others: decision_function(x, X, abs(y), *others),
    "sign_returned": lambda *case: np.sign(decision_function(*case)),
    "no_kernel": lambda x, X, y, alpha, b, gamma: (alpha * y) @ X @ x + b,
}


def _update(
    clip: Callable[..., float] = lambda peak, L, H, C: min(H, max(L, peak)),
    step: Callable[..., float] = lambda step, y_j: step,
    same: Callable[[bool], bool] = bool,
    follow: Callable[..., float] = lambda sign, new, peak, old: sign * (old - new),
) -> Function:
    """The update with one of its parts changed."""

    def slipped(i: int, j: int, alpha: Floats, y: Array, K: Floats, b: float, C: float) -> Any:
        E, sign = state_of(alpha, y, K, C).errors, y[i] * y[j]
        peak = alpha[j] + step(y[j] * (E[i] - E[j]) / (K[i, i] + K[j, j] - 2 * K[i, j]), y[j])
        low = alpha[j] + alpha[i] - C if same(sign > 0) else alpha[j] - alpha[i]
        new = clip(peak, max(0, low), min(C, low + C), C)
        return alpha[i] + follow(sign, new, peak, alpha[j]), new

    return slipped


UPDATE: Slips = {
    "L_and_H_swapped": [  # what comes of it depends on which end is tried first
        _update(clip=lambda peak, L, H, C: L),
        _update(clip=lambda peak, L, H, C: H),
        _update(clip=lambda peak, L, H, C: L if peak > L else H),
        _update(clip=lambda peak, L, H, C: H if peak < H else L),
    ],
    "bounds_of_other_case": _update(same=lambda same: not same),
    "no_clipping": _update(clip=lambda peak, L, H, C: peak),
    "clipped_to_C": _update(clip=lambda peak, L, H, C: min(C, max(0, peak))),
    "eta_sign": _update(step=lambda step, y_j: -step),
    "no_y_j": _update(step=lambda step, y_j: step * y_j),
    "no_signs": _update(follow=lambda sign, new, peak, old: old - new),
    "follows_unclipped": _update(follow=lambda sign, new, peak, old: sign * (old - peak)),
    "wrong_order": lambda *case: smo_update(*case)[::-1],
}


def _mean_over(chosen: Callable[[Floats], Bools | Array]) -> Function:
    return lambda alpha, y, K, C: state_of(alpha, y, K, C).gradient[chosen(alpha)].mean()


BIAS: Slips = {
    "all_rows": _mean_over(lambda alpha: alpha >= 0),
    "rows_at_C": [_mean_over(lambda alpha: alpha > 0), _mean_over(lambda alpha: np.flatnonzero(alpha)[:1])],
    "b_sign": lambda *case: -bias(*case),
    "no_y": lambda alpha, y, K, C: (y - K @ alpha)[state_of(alpha, y, K, C).free].mean(),
}
