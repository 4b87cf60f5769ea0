"""Work that pauses: a generator that yields the share done and returns its result."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")


def scaled(work: Generator[float, None, Result], start: float, end: float) -> Generator[float, None, Result]:
    """The same work, as the part from ``start`` to ``end`` of a larger job."""
    while True:
        try:
            done = next(work)
        except StopIteration as finished:
            result: Result = finished.value
            return result
        yield start + (end - start) * done


def finish(work: Generator[float, None, Result]) -> Result:
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: Result = finished.value
            return result
