"""Python source as a script or a notebook. Users' text enters it only as literals, never in a comment."""

import json
import math
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

WIDTH = 100


class Cell(NamedTuple):
    comment: str
    code: str


class Code(str):
    """Source that we wrote. Any other string becomes a literal."""


def literal(value: Any) -> Code:
    if isinstance(value, Code):
        return value
    if isinstance(value, Mapping):
        return _bracketed("{", [f"{literal(key)}: {literal(item)}" for key, item in value.items()], "}")
    if isinstance(value, list | tuple):
        return _bracketed("[", list(map(literal, value)), "]", packed=True)
    if isinstance(value, float) and not math.isfinite(value):
        return Code(f'float("{value}")')
    if isinstance(value, str) and '"' not in value:
        return Code(f'"{repr(value)[1:-1]}"')
    return Code(repr(value))


def call(function: str, /, *arguments: Any, **keywords: Any) -> Code:
    items = [*map(literal, arguments), *(f"{name}={literal(value)}" for name, value in keywords.items())]
    return _bracketed(f"{function}(", items, ")")


def _bracketed(left: str, items: Sequence[str], right: str, packed: bool = False) -> Code:
    """On one line if that fits. Otherwise an item a line, or, when packed, as many as fit."""
    flat = left + ", ".join(items) + right
    if len(flat) <= WIDTH - 25 and "\n" not in flat:
        return Code(flat)
    lines: list[str] = []
    for item in items:
        if packed and lines and len(lines[-1]) + len(item) < WIDTH - 16 and "\n" not in lines[-1] + item:
            lines[-1] += f" {item},"
        else:
            lines.append(f"{item},")
    body = "\n".join(lines).replace("\n", "\n    ")
    return Code(f"{left}\n    {body}\n{right}")


def to_script(cells: Iterable[Cell]) -> str:
    def commented(cell: Cell) -> str:
        comment = textwrap.wrap(cell.comment, WIDTH, initial_indent="# ", subsequent_indent="# ")
        return "\n".join([*comment, cell.code])

    return "\n\n".join(map(commented, cells)) + "\n"


def to_notebook(cells: Iterable[Cell]) -> str:
    written: list[dict[str, Any]] = []
    for comment, code in cells:
        written.append({"cell_type": "markdown", "source": comment})
        written.append({"cell_type": "code", "source": code, "execution_count": None, "outputs": []})
    notebook = {
        "cells": [{"id": f"cell-{place}", "metadata": {}, **cell} for place, cell in enumerate(written)],
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"
