"""What criteria, kernels, activations and optimisers share. Each is given by its name, or as a value."""

from collections.abc import Callable, Iterable
from inspect import signature
from itertools import product
from math import isclose, isnan
from traceback import walk_tb
from types import FrameType
from typing import Any

import numpy as np

from .arrays import Floats, spread_out
from .errors import MelonError
from .params import Param

OWN = "own"  # the name of any part that is not built in
# The first answers of a function on whole arrays are compared at many places, and all later ones at a few.
FIRST_CHECKS, MANY_PLACES, FEW_PLACES = 100, 25, 2


class PartParam(Param):
    def from_python(self, value: Any) -> Any:
        """The checked value, if it is one that Python may give and no control can offer. Otherwise None."""
        return value if callable(value) and not isinstance(value, type) else None

    def _check_one(self, value: Any) -> Any:
        part = self.from_python(value)
        return super()._check_one(value) if part is None else part

    def plain(self, value: Any) -> Any:
        checked = super().plain(value)
        if not all(isinstance(one, str) for one in (checked if isinstance(checked, list) else [checked])):
            raise MelonError("save_function")
        return checked


def name_of(function: object) -> str:
    """Empty for a lambda, or anything else that has none."""
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else ""


def takes(function: Callable[..., Any], count: int) -> bool:
    """Whether it can be called with just so many arguments."""
    try:
        parameters = signature(function)
    except (TypeError, ValueError):  # one that is written in C may have no signature
        return True
    try:
        parameters.bind(*range(count))
    except TypeError:
        return False
    return True


class EitherWay:
    """Somebody's function, written for whole arrays or for one item: a node, a pair of rows or a number.

    Which of the two is found by trying. A function for one item may happen to accept an array and give wrong
    numbers, so its answer for an array counts only while that agrees with its answers for single items.
    Each array has an axis of the result to itself, along which its items lie.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.loops = False  # it has turned out to be for one item
        self._arrays_only = False
        self._checks = 0

    def __call__(self, *arrays: Floats) -> Floats:
        """NaN wherever it gives no number. It gets copies, which it may well write to."""
        shape = tuple(map(len, arrays))
        if self.loops or 0 in shape:
            return self._looped(arrays, shape)
        whole = _attempt(self.function, arrays)
        values = _numbers(whole, shape)
        if values is not None and (self._arrays_only or self._agrees(values, arrays)):
            return values
        try:
            looped = self._looped(arrays, shape)
        except Exception as error:
            raise likelier_slip(error, whole) from None
        self.loops = not np.isnan(looped).all()
        # If an item gets None, a return is missing, and the error came only of trying an array.
        if (
            not self.loops
            and isinstance(whole, Exception)
            and self._for_item(arrays, [0] * len(arrays)) is not None
        ):
            raise whole
        return looped

    def _agrees(self, values: Floats, arrays: tuple[Floats, ...]) -> bool:
        count, answered = MANY_PLACES if self._checks < FIRST_CHECKS else FEW_PLACES, 0
        for place in spread_out(values.size, count).tolist():
            index = np.unravel_index(place, values.shape)
            one = _numbers(self._for_item(arrays, index), ())
            if one is not None:
                answered += 1
                if not _same(float(one), float(values[index])):
                    return False
        self._checks += answered
        self._arrays_only = not self._checks
        return True

    def _for_item(self, arrays: tuple[Floats, ...], index: Iterable[Any]) -> Any:
        return _attempt(self.function, [array[i] for array, i in zip(arrays, index, strict=True)])

    def _looped(self, arrays: tuple[Floats, ...], shape: tuple[int, ...]) -> Floats:
        *others, last = arrays
        given: list[Any] = []
        with np.errstate(all="ignore"):
            for items in product(*others):  # one copy of many items is quicker than many copies of one
                copies = (np.repeat(item[None], len(last), axis=0) for item in items)
                given += [self.function(*each) for each in zip(*copies, last.copy(), strict=True)]
        values = _numbers(given, (len(given),))
        return np.full(shape, np.nan) if values is None else values.reshape(shape)


def _attempt(function: Callable[..., Any], arguments: Iterable[Any]) -> Any:
    """Its result, or else its error."""
    try:
        with np.errstate(all="ignore"):
            return function(*(argument.copy() for argument in arguments))
    except Exception as error:
        return error


def _numbers(result: Any, shape: tuple[int, ...]) -> Floats | None:
    try:
        values = np.asarray(result)
    except ValueError:  # a ragged list
        return None
    return values.astype(float, copy=False) if values.shape == shape and values.dtype.kind in "biuf" else None


def _same(one: float, other: float) -> bool:
    return isclose(one, other, rel_tol=1e-7, abs_tol=1e-12) or (isnan(one) and isnan(other))


def likelier_slip(on_item: Exception, on_arrays: Any) -> Exception:
    """Of the two errors, one comes only of trying the wrong way. That way fails sooner, and over shapes."""

    def progress(error: Exception) -> tuple[bool, int]:
        inside = [line for frame, line in walk_tb(error.__traceback__) if not _is_ours(frame)]
        return not isinstance(error, TypeError | ValueError | IndexError), inside[0] if inside else 0

    return max(on_item, on_arrays, key=progress) if isinstance(on_arrays, Exception) else on_item


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(f"{__package__}.")


def tie_to(function: str, attributes: Iterable[str], subclass: type, base: type) -> None:
    """A formula or a fast form is true of one function. A subclass with another gets the base's instead."""
    author = next(place for place, kind in enumerate(subclass.__mro__) if function in vars(kind))
    since = {attribute for kind in subclass.__mro__[: author + 1] for attribute in vars(kind)}
    for attribute in set(attributes) - since:
        setattr(subclass, attribute, vars(base)[attribute])
