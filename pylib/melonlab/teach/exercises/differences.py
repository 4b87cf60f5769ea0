"""Where an answer first differs from the book's, with no words in it yet."""

import reprlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np

from ...arrays import Floats

RELATIVE = 1e-5  # single precision passes
MOST_SHOWN = 16  # items of a list


@dataclass(frozen=True)
class Difference:
    kind: str  # its message is ``exercise.found.<kind>``
    values: dict[str, str] = field(default_factory=dict)  # of that message
    hers: str = ""  # both as Python would write them
    ours: str = ""
    at: tuple[Any, ...] = ()  # the entry of an array, or the way to a node
    slip: str = ""


class _Literal(reprlib.Repr):
    def __init__(self, figures: int) -> None:
        super().__init__()
        self.figures = figures
        self.maxlist = self.maxtuple = self.maxdict = self.maxlevel = MOST_SHOWN
        self.maxstring = self.maxother = 60

    def repr1(self, x: Any, level: int) -> str:
        x = x.tolist() if isinstance(x, np.ndarray | np.generic) else x
        if isinstance(x, float):
            return repr(float(f"{x:.{self.figures}g}") + 0.0)
        return super().repr1(dict(x) if isinstance(x, Mapping) else x, level)


def literal(value: Any, figures: int = 6) -> str:
    """As Python would write it, without numpy's wrappings, and cut short if it is long."""
    return _Literal(figures).repr(value)


def as_numbers(value: Any) -> Floats | None:
    """None unless it is a real number, or a regular array of them."""
    try:
        array = np.asarray(value)
        real = array.dtype.kind in "iuf" or all(isinstance(one, Real) for one in array.flat)
        return array.astype(float) if real else None
    except (TypeError, ValueError, OverflowError):
        return None


def in_numbers(hers: Any, ours: Any, names: tuple[str, ...], tolerance: float) -> Difference | None:
    """``ours`` is a number or an array, a list of arrays, or a tuple of such parts with a name each."""
    if len(names) == 1:
        hers, ours = (hers,), (ours,)
    elif not _has_length(hers, len(names)):
        return Difference("parts", {"names": ", ".join(names)}, literal(hers), literal(ours))
    parts = list(zip(names, hers, ours, strict=True))
    searches = (_differences(name, her, our, tolerance) for name, her, our in reversed(parts))
    return next(chain.from_iterable(searches), None)


def _has_length(value: Any, length: int) -> bool:
    ordered = isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)
    return ordered and len(value) == length


def _differences(name: str, hers: Any, ours: Any, tolerance: float) -> Iterator[Difference]:
    if not isinstance(ours, list):
        if found := _in_array(name, hers, np.asarray(ours, dtype=float), tolerance):
            yield found
    elif not _has_length(hers, len(ours)):
        yield Difference("length", {"name": name, "count": str(len(ours))}, literal(hers), literal(ours))
    else:
        for k in reversed(range(len(ours))):
            yield from _differences(f"{name}[{k}]", hers[k], ours[k], tolerance)


def _in_array(name: str, given: Any, ours: Floats, tolerance: float) -> Difference | None:
    hers = as_numbers(given)
    if hers is None:
        return Difference("type", {"name": name}, literal(given), literal(ours))
    if hers.squeeze().shape != ours.squeeze().shape:  # a column does as well as a flat vector
        shapes = {"name": name, "hers": str(hers.shape), "ours": str(ours.shape)}
        kind = "one_number" if not ours.ndim else "shape" if hers.ndim else "array"
        return Difference(kind, shapes, literal(hers), literal(ours))
    hers = hers.reshape(ours.shape)
    apart = ~np.isclose(hers, ours, RELATIVE, tolerance, equal_nan=True)
    if not apart.any():
        return None
    at = tuple(map(int, np.unravel_index(apart.argmax(), apart.shape)))
    place = name + "".join(f"[{k}]" for k in at)
    kind = "value" if np.isfinite(hers[at]) else "not_finite"
    rounded = any(np.allclose(hers, ours.round(digits), 0, 1e-12) for digits in (2, 3, 4, 5))
    slip = "rounded" if rounded and hers.any() else ""
    return Difference(kind, {"name": place}, literal(hers[at]), literal(ours[at]), at, slip)
