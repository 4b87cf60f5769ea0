"""A step's facts as plain data, for JSON. docs/facts.md lists them."""

import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

import numpy as np


def plain_facts(facts: Any) -> dict[str, Any]:
    """With their ``kind``, which is the name of their class."""
    return {"kind": type(facts).__name__, **_plain(facts)}


def _plain(value: Any) -> Any:
    """A field that is kept out of a repr is machinery, and is kept out of this too."""
    match value:
        case np.ndarray() | np.generic():
            return _plain(value.tolist())
        case Enum():
            return value.name.lower()
        case float() if not math.isfinite(value):  # JSON has no such numbers
            return None if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
        case None | str() | int() | float():
            return value
        case Mapping():
            return {str(key): _plain(each) for key, each in value.items()}
        case tuple() if hasattr(value, "_asdict"):
            return _plain(value._asdict())
        case list() | tuple() | range():
            return list(map(_plain, value))
    if hasattr(value, "as_fact"):  # a kernel, an activation or an optimiser
        return _plain(value.as_fact())
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value) if field.repr}
    return getattr(value, "__name__", type(value).__name__)
