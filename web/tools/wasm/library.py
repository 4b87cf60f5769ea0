"""Compiles MelonLab for the page, where compiling at every start would take longer than all the rest."""

import ast
import importlib.util
import json
import marshal
import re
from pathlib import Path

SOURCE, OUTPUT = Path("/source"), Path("/output")
NOT_IN_THE_PAGE = re.compile(r"cli/|notebook/|__main__\.py|(.*/)?imported\b")  # no scikit-learn there
# The page's script has these catalogues already, and hands them to the worker.
IN_THE_SCRIPT = re.compile(r"(families/\w+/)?words/.*\.json")
KEPT_AS_SOURCE = ("melonlab/data/cells.py",)  # an exported tree takes its text along


def without_annotations(source: bytes) -> ast.Module:
    """Python 3.14 would compile one more function for each that has any. Classes need theirs."""
    module = ast.parse(source)
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return module


def store(tier: str, name: str, data: bytes) -> None:
    """Put a file in a tier. Python source goes in compiled, without its docstrings and asserts."""
    if name.endswith(".py") and name not in KEPT_AS_SOURCE:
        source = without_annotations(data) if tier == "melonlab" else data  # a later tier may read its own
        code = compile(source, name, "exec", dont_inherit=True, optimize=2)
        name, data = f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    path = OUTPUT / tier / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def source_files() -> dict[str, Path]:
    paths = (path for path in SOURCE.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {str(path.relative_to(SOURCE)): path for path in paths}


def main(later_parts: str) -> None:
    """``later_parts`` gives each tier but the first a pattern, for the paths of the modules that it holds."""
    later = {}
    for name, path in source_files().items():
        tier = "melonlab"
        for other, pattern in json.loads(later_parts).items():
            if part := re.match(pattern, name):
                tier = later[f"melonlab.{part[0].replace('/', '.')}"] = other
        if not NOT_IN_THE_PAGE.match(name) and not IN_THE_SCRIPT.match(name):
            store(tier, f"melonlab/{name}", path.read_bytes())
    store("melonlab", "melonlab.tiers.json", json.dumps(later).encode())
