"""The parameters that SVC and SVR share."""

from typing import Any

from ..params import Param
from .kernels import KERNELS
from .training import MOST_STEPS

LARGEST = 1e100  # of a cell or a kernel value, so that sums of their products stay finite


class KernelParam(Param):
    """In Python a kernel may also be a function or "precomputed", which no control can offer."""

    def check(self, value: Any) -> Any:
        return value if callable(value) or is_precomputed(value) else super().check(value)


def is_precomputed(kernel: Any) -> bool:
    return isinstance(kernel, str) and kernel == "precomputed"


KERNEL = KernelParam("kernel", "word", words=tuple(KERNELS), place="main")
COST = Param("C", "float", low=0, high=1e12, exclusive=True, slider=(0.01, 1000), log=True, place="main")
SHARED_PARAMS = (
    Param(
        "gamma",
        "float",
        low=0,
        high=LARGEST,
        exclusive=True,
        words=("scale", "auto"),
        slider=(0.001, 100),
        log=True,
        place="main",
        when={"kernel": ("poly", "rbf", "sigmoid")},
    ),
    Param("degree", "int", low=1, high=30, slider=(1, 8), place="main", when={"kernel": ("poly",)}),
    Param(
        "coef0",
        "float",
        low=-1e12,
        high=1e12,
        slider=(-3, 3),
        place="main",
        when={"kernel": ("poly", "sigmoid")},
    ),
    Param("tol", "float", low=1e-14, high=LARGEST, slider=(1e-8, 0.1), log=True),
    Param("max_iter", "int", low=-1, high=MOST_STEPS, slider=(1, 1_000_000), log=True),
    Param("cache_size", "float", low=0, exclusive=True, place="library"),
)
