"""The parameters that SVC and SVR share."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats
from ..params import Param
from ..parts import PartParam
from .kernel import KERNELS, Kernel, Precomputed
from .training import MOST_STEPS

LARGEST = 1e100  # of a cell or a kernel value, so that sums of their products stay finite


@dataclass(kw_only=True, repr=False, eq=False)
class SharedArguments:
    """What both constructors take. The parameters below say what each may be."""

    C: float = 1.0
    kernel: Any = "rbf"
    gamma: float | str = "scale"
    degree: int = 3
    coef0: float = 0.0
    tol: float = 1e-3
    max_iter: int = 1_000_000
    joint_steps: bool = True
    cache_size: float = 200


class KernelParam(PartParam):
    def from_python(self, value: Any) -> Any:
        return value if isinstance(value, Kernel) or callable(value) or is_precomputed(value) else None


def is_precomputed(kernel: Any) -> bool:
    return isinstance(kernel, str) and kernel == "precomputed"


def as_kernel(given: Any) -> Kernel:
    if isinstance(given, str):
        return Precomputed() if is_precomputed(given) else KERNELS[given]()
    if isinstance(given, type) and issubclass(given, Kernel):
        return given()
    return given if isinstance(given, Kernel) else Kernel(given)


def resolve_gamma(gamma: float | str, X: Floats) -> float:
    """ "scale" is 1 / (d·Var(X)) and "auto" is 1 / d, for d features."""
    if not isinstance(gamma, str):
        return gamma
    with np.errstate(over="ignore", invalid="ignore"):
        variance = float(X.var()) if gamma == "scale" else 1.0
    return 1 / (X.shape[1] * variance) if 1e-300 < variance < 1e300 else 1.0


@dataclass(frozen=True)
class KernelsUsing:
    """Their names, with those of any that are defined later, and one's own whose functions take it."""

    setting: str

    def __contains__(self, name: Any) -> bool:
        if isinstance(name, Kernel):
            return self.setting in name.arguments
        return name in KERNELS and self.setting in KERNELS[name].uses


KERNEL = KernelParam("kernel", "word", words=KERNELS.keys(), place="main")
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
        when={"kernel": KernelsUsing("gamma")},
    ),
    Param(
        "degree", "int", low=1, high=30, slider=(1, 8), place="main", when={"kernel": KernelsUsing("degree")}
    ),
    Param(
        "coef0",
        "float",
        low=-1e12,
        high=1e12,
        slider=(-3, 3),
        place="main",
        when={"kernel": KernelsUsing("coef0")},
    ),
    Param("tol", "float", low=1e-14, high=LARGEST, slider=(1e-8, 0.1), log=True),
    Param("max_iter", "int", low=-1, high=MOST_STEPS, slider=(1, 1_000_000), log=True),
    Param("joint_steps", "bool"),
    Param("cache_size", "float", low=0, exclusive=True, place="library"),
)
