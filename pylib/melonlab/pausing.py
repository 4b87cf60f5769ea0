"""Work that can pause: a generator that yields the share done, and returns a result."""

import warnings
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Generic, TypeVar

import numpy as np

from .arrays import Array, Ints
from .errors import MelonWarning, Notice

T = TypeVar("T")
U = TypeVar("U")
Work = Generator[float, None, T]

SLICE = 0.02  # seconds of work between chances to stop


def finish(work: Work[T]) -> T:
    """Do it all now."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result


class Shared(Generic[T]):
    """Work that several callers wait for. Each takes it on from where the last one left it."""

    def __init__(self, work: Work[T]) -> None:
        self._failure: Exception | None = None
        self._steps = self._keeping(work)

    def _keeping(self, work: Work[T]) -> Iterator[float]:
        try:
            self._result = yield from work
        except Exception as error:
            self._failure = error

    def joined(self) -> Work[T]:
        for share in self._steps:  # noqa: UP028 (with "yield from", one who gave up would end it for all)
            yield share
        if self._failure:
            raise self._failure
        return self._result


def reporting(work: Generator[Any, None, T], report: Callable[[float], U]) -> Generator[U, None, T]:
    """The same work, yielding ``report(share)`` for each share."""
    while True:
        try:
            share = next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        yield report(share)


def as_part(work: Work[T], place: int, parts: int) -> Work[T]:
    """The same work, counted as one of several equal parts of a larger job."""
    return reporting(work, lambda share: (place + share) / parts)


def scaled(work: Work[T], start: float, end: float) -> Work[T]:
    """The same work, as the part from ``start`` to ``end`` of a larger job."""
    return reporting(work, lambda share: start + (end - start) * share)


@dataclass(frozen=True)
class Effort:
    seconds: float  # of fitting alone, without the pauses
    doubts: list[Notice]  # what the fit warned of


def watched(fit: Iterator[float]) -> Work[Effort]:
    """Time a fit and collect its warnings, slice by slice, since other work runs during the pauses."""
    seconds, doubts = 0.0, []
    while True:
        with warnings.catch_warnings(record=True, action="always", category=MelonWarning) as caught:
            started = perf_counter()
            share = next(fit, None)
            seconds += perf_counter() - started
        doubts += [w.message.notice for w in caught if isinstance(w.message, MelonWarning)]
        if share is None:
            return Effort(seconds, doubts)
        yield share


def in_slices(outputs_of: Callable[[Ints], Array], rows: Ints, size: int = 1024) -> Work[Array]:
    """``outputs_of(rows)``, a few rows at a time, since a large kernel machine takes seconds over many."""
    parts, done = [], 0
    while True:
        started = perf_counter()
        parts.append(outputs_of(rows[done : done + size]))
        done += size
        if done >= len(rows):
            return np.concatenate(parts)
        size *= 2 if perf_counter() - started < SLICE else 1
        yield done / len(rows)


def quietly(work: Work[T]) -> Generator[None, None, T]:
    """The same work, for a caller that has no progress to show."""
    return reporting(work, lambda _: None)
