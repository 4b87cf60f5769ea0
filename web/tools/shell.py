"""Where things are, and how the build runs other programs."""

import os
import shutil
import subprocess
from pathlib import Path

TOOLS = Path(__file__).parent
WEB = TOOLS.parent
ROOT = WEB.parent
LIBRARY = ROOT / "pylib" / "melonlab"
NODE_MODULES = WEB / "node_modules"
CACHE = ROOT / ".cache"
DIST = ROOT / "dist"
SITE = DIST / "site"
VENV = ROOT / ".venv"
VENV_BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = VENV_BIN / ("python.exe" if os.name == "nt" else "python")


class BuildError(Exception):
    """The build cannot go on. The message says what is missing or what failed."""


def run(program: str | Path, *arguments: str | Path, cwd: Path = ROOT, capture: bool = False) -> str:
    """Run a program to its end. With ``capture``, return its output instead of showing it."""
    found = shutil.which(program, path=os.pathsep.join([str(NODE_MODULES / ".bin"), *os.get_exec_path()]))
    # pip hands a build its packages through this variable.
    modules = os.pathsep.join(filter(None, [str(LIBRARY.parent), os.environ.get("PYTHONPATH")]))
    result = subprocess.run(
        [found or program, *arguments],
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": modules, "PYTHONUTF8": "1"},
        stdout=subprocess.PIPE if capture else None,
        encoding="utf-8",
    )
    if result.returncode:
        command = " ".join([Path(program).name, *map(str, arguments)])
        raise BuildError(f"`{command[:200]}` failed; its own message is above.")
    return result.stdout or ""


def pip(*arguments: str | Path) -> None:
    run(PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)


def node(script: str, *arguments: str | Path) -> None:
    run("node", TOOLS / script, *arguments, cwd=WEB)


def files_under(folder: Path) -> dict[str, Path]:
    """Its files by relative name, in a fixed order, without Python's caches."""
    paths = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return dict(sorted((path.relative_to(folder).as_posix(), path) for path in paths))
