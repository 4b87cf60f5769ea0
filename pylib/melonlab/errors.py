"""Errors and warnings. They read in English, and carry a code that the page translates."""

import sys
from functools import cache
from typing import Any, TypedDict

from .words import say


class Notice(TypedDict):
    """Something to tell the user, with no words in it yet: a catalogue key and its values."""

    key: str
    values: dict[str, str]


def notice(key: str, /, **values: object) -> Notice:
    return {"key": key, "values": {name: str(value) for name, value in values.items()}}


class Coded(Exception):
    """Its message is the catalogue's ``error.<code>``. A value named ``setting`` says which one caused it."""

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.notice = notice(f"error.{code}", **values)

    def __str__(self) -> str:
        return say("en", self.notice["key"], **self.notice["values"])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class MelonError(Coded, ValueError):
    """Input that MelonLab cannot use."""


class MelonTypeError(MelonError, TypeError):
    pass


class MelonIndexError(MelonError, IndexError):
    pass


class NotFittedError(MelonError, AttributeError):
    pass


class MelonWarning(Coded, UserWarning):
    pass


class ConvergenceWarning(MelonWarning):
    pass


class DataConversionWarning(MelonWarning):
    pass


def joined(ours: type) -> type[Any]:
    """``ours``, made a kind of scikit-learn's class of the same name too if the program has loaded that."""
    theirs = getattr(sys.modules.get("sklearn.exceptions"), ours.__name__, None)
    return _subclass_of_both(ours, theirs) if theirs else ours


@cache
def _subclass_of_both(ours: type, theirs: type) -> type[Any]:
    # Worker processes pickle their errors, and pickle can only find our own class by name.
    return type(ours.__name__, (ours, theirs), {"__reduce__": lambda self: (ours, self.args, vars(self))})


def is_caret_for_power(error: BaseException) -> bool:
    """Python's ^ works on whole numbers' bits. These are numpy's words and Python's for anything else."""
    said = error.args[0] if isinstance(error, TypeError) and error.args else None
    return isinstance(said, str) and any(words in said for words in ("'bitwise_xor'", "for ^:", "for ^=:"))
