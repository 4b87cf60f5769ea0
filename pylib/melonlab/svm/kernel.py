"""What a kernel is: one function, from which all else that an SVM asks of it follows.

    A  (m, d)  the rows asked about
    B  (n, d)  training rows
    K  (m, n)  K[a, b] = K(A[a], B[b])

The built-in kernels are in kernels.py, and their shortcuts in fast/kernels.py.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from inspect import signature
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, Ints
from ..errors import MelonError
from ..parts import EitherWay, takes, tie_to

Against = Callable[[Floats], Floats]
Row = Callable[[int], Floats]
Rows = Callable[[Ints], Floats]
BLOCK_CELLS = 1 << 17  # kernel values worked out at a time: a megabyte, however large the data
SETTINGS = ("gamma", "degree", "coef0")
KERNELS: dict[str, type["Kernel"]] = {}  # by name

# These are true of one function only, so a subclass that has another does not inherit them.
CLAIMS = ("tex", "mercer", "linear", "finite", "quadratic", "quick_grid")
FAST_FORMS = ("against", "diagonal", "rows", "row_blocks", "gram", "blocks", "expand", "expand_grid")


class Kernel:
    """``Kernel(function, tex)``, or a subclass that defines them. One with a ``name`` can be chosen by it.

    The function takes two rows, or A and B. It gets any of the settings that it has an argument for.
    """

    tex = ""  # of {{x}}, {{z}} and the settings
    uses: ClassVar[tuple[str, ...]] = SETTINGS  # the page shows the controls of these
    gamma: float  # a setting that the kernel does not have is filled in by its estimator
    degree: int
    coef0: float
    chosen: tuple[str, ...] = ()  # the settings that replace the function's own defaults

    def __init__(
        self,
        function: Callable[..., Any] | None = None,
        tex: str | None = None,
        **settings: float,
    ) -> None:
        defined = type(self).function is not Kernel.function
        if not (function is None if defined else callable(function)):
            raise MelonError("svm_one_function", setting="kernel")
        if unknown := settings.keys() - SETTINGS:
            raise MelonError("unknown_setting", setting=min(unknown), allowed=", ".join(SETTINGS))
        given = {"function": function, "tex": tex, **settings}
        vars(self).update((name, value) for name, value in given.items() if value is not None)

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            KERNELS[name] = cls
        tie_to("function", CLAIMS + FAST_FORMS, cls, Kernel)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={own!r}' for name, own in vars(self).items())})"

    def as_fact(self) -> dict[str, Any]:
        """Its name and the settings that it uses, as plain data."""
        named = [name for name, kind in KERNELS.items() if kind.function is type(self).function]
        return {"name": named[0] if named else "own", **{name: getattr(self, name) for name in self.uses}}

    def function(self, A: Floats, B: Floats) -> Floats:
        raise NotImplementedError

    @property
    def mercer(self) -> bool:
        """Whether every Gram matrix is known to be positive semi-definite, which makes the dual concave."""
        return False

    @property
    def quadratic(self) -> bool:
        """Whether K is (γ x·z + r)², whose φ is small enough to draw."""
        return False

    linear = False  # φ(x) = x, so w is a vector of the features themselves
    finite = False  # φ(x) is a list that ends
    quick_grid = False  # ``expand_grid`` costs far less than a kernel value for each point and row

    def against(self, B: Floats) -> Against:
        """From A to K(A, B). A solver asks about one B thousands of times, so B's share can be done once."""
        function = self._either_way()

        def values(A: Floats) -> Floats:
            K = function(A, B)
            if not np.isfinite(K).all():
                raise MelonError("svm_kernel_function", setting="kernel", shape=(len(A), len(B)))
            return K

        return values

    def _either_way(self) -> EitherWay:
        function = partial(self.function, **{name: getattr(self, name) for name in self.arguments})
        if not takes(function, 2):
            raise MelonError("svm_kernel_arguments", setting="kernel")
        return EitherWay(function)

    @property
    def arguments(self) -> list[str]:
        """The settings that the function is given."""
        return [name for name, required in self.named().items() if required or name in self.chosen]

    def named(self) -> dict[str, bool]:
        """The settings among the function's arguments, and whether each lacks a default."""
        bound = getattr(self.function, "keywords", ())  # by ``partial``, which has chosen for itself
        with suppress(ValueError):  # one that is written in C may have no signature
            parameters = signature(self.function).parameters.values()
            return {
                p.name: p.default is p.empty for p in parameters if p.name in SETTINGS and p.name not in bound
            }
        return {}

    def goes_by_pairs(self, X: Floats) -> bool:
        """Whether the function is for one pair of rows, which makes each value cost far more."""
        function = self._either_way()
        function(X[:2], X[:3])
        return function.loops

    def diagonal(self, X: Floats) -> Floats:
        parts = np.array_split(X, 1 + len(X) // (4 if self.goes_by_pairs(X) else 64))
        return np.concatenate([self.against(part)(part).diagonal() for part in parts])

    def keep(self, X: Floats, rows: Ints) -> Floats:
        """These training rows, as B."""
        return X[rows]

    def rows(self, X: Floats, rows: Ints, leeway: float = 0.0) -> Row:
        """From t to row t of these training rows' Gram matrix. Its values may be out by ``leeway``."""
        against = self.against(self.keep(X, rows))
        return lambda t: against(X[rows[t], None])[0]

    def row_blocks(self, X: Floats, rows: Ints, leeway: float = 0.0) -> Rows:
        """As ``rows``, for many t at a time."""
        against = self.against(self.keep(X, rows))
        return lambda some: against(X[rows[some]])

    def gram(self, X: Floats, rows: Ints) -> Floats:
        """The whole Gram matrix of a few training rows."""
        return self.against(self.keep(X, rows))(X[rows])

    def blocks(self, A: Floats, B: Floats) -> Iterator[Floats]:
        """K(A, B), a few rows at a time."""
        against, rows = self.against(B), max(1, BLOCK_CELLS // max(1, len(B)))
        return (against(A[start : start + rows]) for start in range(0, len(A), rows))

    def expand(self, A: Floats, B: Floats, weights: Floats) -> Floats:
        """Σ weights[b]·K(x, B[b]) for each row x of A."""
        return np.concatenate([block @ weights for block in self.blocks(A, B)])

    def expand_grid(self, across: Floats, down: Floats, B: Floats, weights: Floats) -> Floats:
        """``expand`` at every point down[r] + across[c], where the two move along different features."""
        return np.array([self.expand(start + across, B, weights) for start in down])


def is_symmetric(gram: Floats) -> bool:
    return bool(np.abs(gram - gram.T).max() <= 1e-6 * np.abs(gram).max())


class Precomputed(Kernel):
    """X holds kernel values already, a column for each training row. So a row is kept as its index."""

    def function(self, A: Floats, B: Floats) -> Floats:
        return A[:, B[:, 0].astype(np.intp)]

    def as_fact(self) -> dict[str, Any]:
        return {"name": "precomputed"}

    def keep(self, X: Floats, rows: Ints) -> Floats:
        return rows[:, None].astype(float)

    def rows(self, X: Floats, rows: Ints, leeway: float = 0.0) -> Row:
        return lambda t: X[rows[t]].take(rows)

    def diagonal(self, X: Floats) -> Floats:
        if X.shape[0] != X.shape[1]:
            raise MelonError("svm_not_square", setting="kernel", shape=X.shape)
        return X.diagonal()
