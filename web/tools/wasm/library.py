"""Compiles MelonLab for the page, where compiling at every start would take longer than all the rest."""

import importlib.util
import json
import marshal
import re
from pathlib import Path

SOURCE, OUTPUT = Path("/source"), Path("/output")
NOT_IN_THE_PAGE = ("cli/", "__main__.py")
NOT_AT_START = re.compile(r"(families/\w+/)?(teach|export)\b|lab/(running|calls/code)\b")
KEPT_AS_SOURCE = ("melonlab/data/cells.py",)  # an exported tree takes its text along


def store(tier: str, name: str, data: bytes) -> None:
    """Put a file in a tier. Python source goes in compiled, without its docstrings and asserts."""
    if name.endswith(".py") and name not in KEPT_AS_SOURCE:
        code = compile(data, name, "exec", dont_inherit=True, optimize=2)
        name, data = f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    path = OUTPUT / tier / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def source_files() -> dict[str, Path]:
    paths = (path for path in SOURCE.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {str(path.relative_to(SOURCE)): path for path in paths}


def main() -> None:
    later = {}
    for name, path in source_files().items():
        if part := NOT_AT_START.match(name):
            later[f"melonlab.{part[0].replace('/', '.')}"] = "teach"
        if not name.startswith(NOT_IN_THE_PAGE):
            store("teach" if part else "melonlab", f"melonlab/{name}", path.read_bytes())
    store("melonlab", "melonlab.tiers.json", json.dumps(later).encode())
