"""Runs a student's text as a script, and tells its errors by her own lines alone.

Nothing here makes it safe to run. The page does, by calling this only inside a sandbox: see docs/code.md.
"""

import linecache
import sys
import traceback
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn, NotRequired, TypedDict

from ..errors import MelonError, Notice, is_caret_for_power, notice

FILE = "<your code"  # begins its name in tracebacks, which is how her frames are told from ours
MOST_CALLS = 8
LONGEST_MESSAGE = 2000
# What tutorials import that the page does not have. Each has a message that says what to use instead.
ABSENT = ("sklearn", "pandas", "matplotlib")


class CodeCall(TypedDict):
    line: int
    function: str  # empty at the top level


class Fault(TypedDict):
    notice: Notice
    line: int | None  # from 1
    column: int | None  # from 1, for a syntax error
    calls: list[CodeCall]  # how her code came to that line, ending with it
    page: NotRequired[str]  # of the Code pane, which those lines are on


def page_of(file: str | None) -> str | None:
    """The page that a traceback's file stands for: empty if it has no name, and None if it is not hers."""
    return file[len(FILE) : -1].strip() if file and file.startswith(FILE) else None


def run_text(text: str, page: str = "", given: dict[str, Any] | None = None) -> dict[str, Any]:
    """Its globals when it has ended. ``sys.exit()`` is an end like any other, unless it reports a failure."""
    script = ModuleType("__main__")
    vars(script).update(given or {}, input=_no_input)
    file = f"{FILE} {page}".strip() + ">"
    linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file  # for inspect and warnings
    # doctest, unittest, pickle and dataclasses look for her names there.
    main, sys.modules["__main__"] = sys.modules["__main__"], script
    try:
        exec(compile(text, file, "exec", dont_inherit=True, optimize=0), vars(script))
    except SystemExit as end:
        if end.code not in (None, 0):
            raise
    finally:
        sys.modules["__main__"] = main
    return vars(script)


def _no_input(prompt: object = "") -> NoReturn:
    raise MelonError("code_input")


def calls_in(error: BaseException) -> list[CodeCall]:
    """Her part of the traceback, less a recursion's repeats. Empty if the error is not from her code."""
    calls: list[CodeCall] = []
    page = _page_at_fault(error)
    for frame, line in traceback.walk_tb(error.__traceback__):
        name = frame.f_code.co_name
        call: CodeCall = {"line": line, "function": "" if name == "<module>" else name}
        if page is not None and page_of(frame.f_code.co_filename) == page and calls[-1:] != [call]:
            calls.append(call)
    if not calls and error.__cause__:
        return calls_in(error.__cause__)
    return calls[-MOST_CALLS:]


def _page_at_fault(error: BaseException) -> str | None:
    """One page's code may call another's. The error is the innermost's."""
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    pages = [page for page in map(page_of, files) if page is not None]
    if not pages and error.__cause__:
        return _page_at_fault(error.__cause__)
    return pages[-1] if pages else None


def fault_of(error: BaseException) -> Fault:
    if isinstance(error, SyntaxError) and page_of(error.filename) is not None:
        said = notice("code.raised", kind=type(error).__name__, message=error.msg)
        return {"notice": said, "line": error.lineno, "column": error.offset or None, "calls": []}
    calls = calls_in(error)
    line, page = calls[-1]["line"] if calls else None, _page_at_fault(error)
    fault: Fault = {"notice": _told(error), "line": line, "column": None, "calls": calls}
    return {**fault, "page": page} if page else fault


def _told(error: BaseException) -> Notice:
    match error:
        case MelonError():
            return error.notice
        case MemoryError():
            return notice("code.memory")
        case SystemExit():
            return notice("code.exited", status=error.code or 0)
        case ModuleNotFoundError(name=str(name)) if name in ABSENT:
            return notice(f"code.absent.{name}")
        case ModuleNotFoundError(name=str(name)):
            return notice("code.absent", name=name)
        case TypeError() if is_caret_for_power(error):
            return notice("code.caret")
    kind, message = type(error).__name__, _message(error)
    return (
        notice("code.raised", kind=kind, message=message)
        if message
        else notice("code.raised.bare", kind=kind)
    )


def _message(error: BaseException) -> str:
    """Python's own words, with its "Did you mean"."""
    with suppress(Exception):  # her exception's own methods may fail
        lines = traceback.TracebackException.from_exception(error).format_exception_only()
        return "".join(lines).partition(": ")[2].strip()[:LONGEST_MESSAGE]
    return ""
