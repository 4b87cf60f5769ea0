"""Calling a student's function: on copies, quietly, and knowing which of her lines answered or failed."""

import dis
import inspect
import io
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from types import CodeType, FrameType
from typing import Any

import numpy as np

from ...errors import is_caret_for_power
from .differences import Difference

MOST_PRINTED = 1000  # characters
LONGEST_MESSAGE = 300
# All that Python compiles ``pass``, ``...`` or a docstring to.
_IDLE = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


@dataclass(frozen=True)
class Call:
    answer: Any
    fault: Difference | None  # why there is no answer
    line: int | None  # that raised; or, if that was watched for, that returned
    printed: str


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


@dataclass(frozen=True)
class Caller:
    function: Callable[..., Any]
    lists: bool  # it is given lists in place of arrays

    def call(self, case: tuple[Any, ...], watched: bool = False) -> Call:
        arguments = _as_lists(case) if self.lists else deepcopy(case)
        code, printed, profiler = _code_of(self.function), _Printed(), sys.getprofile()
        line = code.co_firstlineno if code else None

        def watch(frame: FrameType, event: str, _: object) -> None:
            nonlocal line
            if event == "return" and frame.f_code is code:
                line = frame.f_lineno

        # log 0 may well be thrown away by np.where, so its warning is no fault.
        with redirect_stdout(printed), warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            try:
                if watched and not profiler:
                    sys.setprofile(watch)
                answer = self.function(*arguments)
            except (Exception, SystemExit) as error:
                frames = traceback.walk_tb(error.__traceback__)
                hers = [at for frame, at in frames if code and frame.f_code.co_filename == code.co_filename]
                return Call(None, _raised(error), hers[-1] if hers else line, printed.getvalue())
            finally:
                if watched and not profiler:
                    sys.setprofile(None)
        fault = _no_answer(code, printed.getvalue()) if answer is None else None
        return Call(answer, fault, line, printed.getvalue())

    def __call__(self, *case: Any) -> Any:
        """For an algorithm that has her function in place of the book's."""
        call = self.call(case)
        if call.fault:
            raise ValueError(call.fault.kind)
        return call.answer

    def takes(self, count: int) -> bool:
        try:
            inspect.signature(self.function).bind(*range(count))
        except TypeError:
            return False
        except ValueError:  # compiled code may not say what it takes
            pass
        return True


def _as_lists(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.tolist()
    return list(map(_as_lists, value)) if isinstance(value, list | tuple) else deepcopy(value)


def _code_of(function: Any) -> CodeType | None:
    function = inspect.unwrap(function.func if isinstance(function, partial) else function)
    return getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)


def _raised(error: BaseException) -> Difference:
    if isinstance(error, NotImplementedError):
        return Difference("stub")
    if isinstance(error, RecursionError):
        return Difference("recursion")
    if is_caret_for_power(error):
        return Difference("caret")
    said = traceback.format_exception_only(error)[-1].strip()[:LONGEST_MESSAGE]
    return Difference("raised", {"error": said, "kind": type(error).__name__})


def _no_answer(code: CodeType | None, printed: str) -> Difference:
    if code and all(step.opname in _IDLE for step in dis.get_instructions(code)):
        return Difference("stub")
    return Difference("printed" if printed.strip() else "none")
