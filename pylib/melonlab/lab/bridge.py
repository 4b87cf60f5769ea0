"""The one object through which a page reaches Python, and the format of what crosses over.

A request is JSON: ``{"lab", "call", "args"}``, ``{"lab", "job"}`` to go on with a stream, ``{"lab",
"cancel"}`` to drop one, or ``{"lab", "close"}``. A reply is JSON too, ``{"value", "job"?}`` or ``{"error"}``,
beside one buffer that holds its arrays. An error in the user's own code comes with its ``"fault"``.
Any call is answered about another step than the one on show if its arguments include ``"at_step"``.
"""

import inspect
import json
import math
import pkgutil
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from importlib import import_module
from itertools import count
from time import perf_counter
from types import ModuleType
from typing import Any, NotRequired, TypedDict, get_args, get_type_hints

import numpy as np

from ..errors import MelonError, notice
from ..pausing import SLICE
from ..registry import FAMILIES, MODELS, family_of
from . import calls
from .run import run_class
from .session import Session


class Bridge:
    """The sessions of the labs that share one transport, and their unfinished streams."""

    def __init__(self, new_session: Callable[[], Session] = Session) -> None:
        self.sessions: defaultdict[int, Session] = defaultdict(new_session)
        self._jobs: defaultdict[int, dict[int, Iterator[Any]]] = defaultdict(dict)
        self._job_numbers = count(1)

    def handle(self, request: str, attachment: bytes | None = None) -> tuple[str, bytes]:
        try:
            return encode(self._answer(json.loads(request), attachment))
        except BaseException as error:
            return encode(self._blame_code(error) or _refusal(error))

    def _blame_code(self, error: BaseException) -> dict[str, Any] | None:
        """Her part may raise anything, even ``SystemExit``, in the middle of any call."""
        if all(session.namespace is None for session in self.sessions.values()):
            return None
        from .running import fault_of  # here, to keep it out of the page's start

        fault = fault_of(error)
        return (
            {"error": notice("code.at_line", line=fault["line"]), "fault": fault} if fault["calls"] else None
        )

    def _answer(self, request: dict[str, Any], attachment: bytes | None) -> dict[str, Any]:
        lab = request["lab"]
        if "close" in request:
            self.sessions.pop(lab, None)
            self._jobs.pop(lab, None)
            return {}
        jobs = self._jobs[lab]
        if "cancel" in request:
            jobs.pop(request["cancel"], None)
            return {}
        if "job" in request:
            return _run_slice(jobs, request["job"], jobs.pop(request["job"], iter(())))
        module, name = request["call"].split(".")
        args = request["args"] | ({request["attached"]: attachment} if "attached" in request else {})
        session = self.sessions[lab].at(args.pop("at_step", None))
        value = getattr(_module(module), name)(session, **args)
        if inspect.isgenerator(value):
            return _run_slice(jobs, next(self._job_numbers), value)
        return {"value": value}


def _refusal(error: BaseException) -> dict[str, Any]:
    if isinstance(error, MelonError):
        return {"error": error.notice}
    if isinstance(error, MemoryError):
        return {"error": notice("error.memory")}
    if not isinstance(error, Exception):
        raise error
    return {"error": notice("error.internal", cause=repr(error)), "trace": traceback.format_exc()}


def _run_slice(jobs: dict[int, Iterator[Any]], number: int, job: Iterator[Any]) -> dict[str, Any]:
    reply: dict[str, Any] = {}
    deadline = perf_counter() + 2 * SLICE
    for value in job:
        reply["value"] = value
        if perf_counter() > deadline:
            jobs[number] = job
            return reply | {"job": number}
    return reply


def encode(reply: Any) -> tuple[str, bytes]:
    """JSON in which each array is ``{"$array": [type, offset, length]}``, and the buffer it points into."""
    buffer = bytearray()

    def plain(value: Any) -> Any:
        if isinstance(value, np.generic):
            return _finite(value.item())
        if is_dataclass(value):
            return vars(value)
        array = np.frombuffer(value, np.uint8) if isinstance(value, bytes) else value
        if not isinstance(array, np.ndarray):
            raise TypeError(f"{type(value).__name__} cannot be sent to the page")
        kind = {"b": "uint8", "i": "int32", "u": "uint8" if array.itemsize == 1 else "int32"}.get(
            array.dtype.kind
        )
        kind = kind or ("float32" if array.itemsize == 4 else "float64")
        buffer.extend(bytes(-len(buffer) % 8))  # typed arrays must be aligned
        place = {"$array": [kind, len(buffer), array.size]}
        buffer.extend(array.astype(kind, copy=False).tobytes())
        return place

    try:
        text = json.dumps(reply, default=plain, allow_nan=False, separators=(",", ":"))
    except ValueError:
        buffer.clear()
        text = json.dumps(_finite(reply), default=lambda value: _finite(plain(value)), allow_nan=False)
    return text, bytes(buffer)


def _finite(value: Any) -> Any:
    """JSON has no infinity or NaN, so outside arrays they become null."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def signatures() -> dict[str, tuple[Any, Any, bool]]:
    """For the build, which turns them into TypeScript: each call's arguments, result, and if it streams."""
    groups = [found.name for found in pkgutil.iter_modules(calls.__path__)]
    groups += [name for name, family in FAMILIES.items() if family.calls]
    return {
        f"{group}.{name}": _signature(f"{group}_{name}", function)
        for group, module in zip(groups, map(_module, groups), strict=True)
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    }


def _module(group: str) -> ModuleType:
    family = FAMILIES.get(group)
    if family and family.calls:
        return import_module(family.calls, family.package)
    return import_module(f".{group}", calls.__name__)


def _signature(call: str, function: Callable[..., Any]) -> tuple[Any, Any, bool]:
    hints = get_type_hints(function)
    _session, *parameters = inspect.signature(function).parameters.values()
    fields = {
        p.name: hints[p.name] if p.default is p.empty else NotRequired[hints[p.name]] for p in parameters
    }
    name = f"{call}_args".title().replace("_", "")
    streams = inspect.isgeneratorfunction(function)
    result = get_args(hints["return"])[0] if streams else hints["return"]
    return TypedDict(name, fields), result, streams  # type: ignore[operator]


def extra_types() -> list[Any]:
    """What crosses as ``Any``: each family's picture, its insets, and the figures of its worksheets."""
    types = []
    for name, model in MODELS.items():
        run = run_class(name)
        types += [get_type_hints(run.picture)["return"], *run.INSETS]
        if model.worksheet and model.worksheet.sketch:
            types.append(family_of(name).load(model.worksheet.sketch))
    return types
