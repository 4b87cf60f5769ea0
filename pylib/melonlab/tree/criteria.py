"""How mixed a node is: its impurity, a function of the classes' shares p, which lie along the last axis."""

from collections.abc import Callable
from functools import cached_property
from math import isclose
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats
from ..errors import MelonError
from ..parts import OWN, EitherWay, name_of, takes, tie_to

TINY = 1e-300  # keeps a share of 0 out of a logarithm or a divisor, and changes no other


def entropy(p: Floats) -> Any:
    """Ent(D) = −Σₖ pₖ log₂ pₖ"""
    return -(p * np.log2(p + TINY)).sum(axis=-1)


def gini(p: Floats) -> Any:
    """Gini(D) = 1 − Σₖ pₖ², summed as Σₖ pₖ(1 − pₖ) so that a nearly pure node keeps its figures."""
    return np.vecdot(p, 1 - p)


def misclassification(p: Floats) -> Any:
    """Err(D) = 1 − maxₖ pₖ"""
    return 1 - p.max(axis=-1)


class Notation(NamedTuple):
    """How worked steps write an impurity. The defaults are true of any function."""

    definition: str = r"I(p_1, \ldots, p_K)"  # in terms of p_k
    name: str = OWN  # of its messages, such as tree.best.<name>
    # With numbers put in for #: one class's term, what is between two terms, and what is around them all.
    numbers: tuple[str, str, str] = ("#", ", ", r"I\left(#\right)")
    # Zhou's symbol, then Li Hang's. In them, #D is a set of rows and #a a feature.
    before: tuple[str, str] = ("I(#D)",) * 2
    after: tuple[str, str] = ("I(#D, #a)",) * 2
    gain: tuple[str, str] = (r"\Delta I(#D, #a)",) * 2
    lists_gains: bool = False  # the books compare splits by their gain, not by the impurity that is left
    skips_zeros: bool = False  # a class with no rows needs no term
    called: str = ""  # the name of one's own function


class Criterion:
    """``Criterion(function, tex)``, where the TeX is optional. Or subclass it and override ``impurity``.

    The function takes one node's shares, or an array with a row for each node.
    """

    notation = Notation()
    takes_arrays = False  # known to, so that there is no need to try

    def __init__(self, function: Callable[[Floats], Any] | None = None, tex: str = "") -> None:
        if function is not None:
            vars(self).update(
                impurity=function, notation=Notation(called=name_of(function)), takes_arrays=False
            )
        if tex:
            self.notation = self.notation._replace(definition=tex)

    def __init_subclass__(cls) -> None:
        tie_to("impurity", ["notation", "takes_arrays"], cls, Criterion)

    def impurity(self, p: Floats) -> Any:
        raise MelonError("tree_criterion_function", setting="criterion")

    def __call__(self, p: Floats) -> Floats:
        """The impurity of each row of shares, checked, since the function may be anybody's."""
        values: Floats = self.impurity(p) if self.takes_arrays else self._either_way(p)
        if np.count_nonzero(np.isfinite(values)) < values.size:
            raise MelonError("tree_criterion_function", setting="criterion")
        return values

    @cached_property
    def _either_way(self) -> EitherWay:
        if not takes(self.impurity, 1):
            raise MelonError("tree_criterion_function", setting="criterion")
        return EitherWay(self.impurity)

    def extremes(self, classes: int) -> tuple[float, float]:
        """The most that a pure node gives, and what an even mix gives, which should be more."""
        count = max(2, classes)
        *pure, even = self(np.vstack([np.eye(count), np.full(count, 1 / count)])).tolist()
        return max(pure), even

    def is_straight(self, classes: int) -> bool:
        """Whether it has no curve while one class leads. Then only a change of the lead gains anything."""
        p = np.zeros((3, classes))
        p[:, 0], p[:, 1] = (0.7, 0.8, 0.9), (0.3, 0.2, 0.1)
        low, middle, high = self(p).astype(float)
        return isclose(middle, (low + high) / 2, rel_tol=1e-9)


class Entropy(Criterion):
    takes_arrays = True
    notation = Notation(
        r"-\sum_k p_k \log_2 p_k",
        "entropy",
        numbers=(r"#\log_2 #", " + ", r"-\left(#\right)"),
        before=(r"\operatorname{Ent}(#D)", "H(#D)"),
        after=(r"\operatorname{Ent}(#D \mid #a)", r"H(#D \mid #a)"),
        gain=(r"\operatorname{Gain}(#D, #a)", "g(#D, #a)"),
        lists_gains=True,
        skips_zeros=True,
    )

    def impurity(self, p: Floats) -> Any:
        return entropy(p)


class Gini(Criterion):
    takes_arrays = True
    notation = Notation(
        r"1 - \sum_k p_k^2",
        "gini",
        numbers=(r"\left(#\right)^2", " - ", "1 - #"),
        before=(r"\operatorname{Gini}(#D)",) * 2,
        after=(r"\operatorname{Gini\_index}(#D, #a)", r"\operatorname{Gini}(#D, #a)"),
        gain=(r"\Delta\operatorname{Gini}(#D, #a)",) * 2,
        skips_zeros=True,
    )

    def impurity(self, p: Floats) -> Any:
        return gini(p)


class Misclassification(Criterion):
    takes_arrays = True
    notation = Notation(
        r"1 - \max_k p_k",
        "misclassification",
        numbers=("#", ", ", r"1 - \max\left(#\right)"),
        before=(r"\operatorname{Err}(#D)",) * 2,
        after=(r"\operatorname{Err}(#D, #a)",) * 2,
        gain=(r"\Delta\operatorname{Err}(#D, #a)",) * 2,
        skips_zeros=True,
    )

    def impurity(self, p: Floats) -> Any:
        return misclassification(p)


CRITERIA: dict[str, Criterion] = {
    each.notation.name: each for each in (Gini(), Entropy(), Misclassification())
}


def as_criterion(given: str | Callable[[Floats], Any]) -> Criterion:
    if isinstance(given, str):
        return CRITERIA[given]
    return given if isinstance(given, Criterion) else Criterion(given)
