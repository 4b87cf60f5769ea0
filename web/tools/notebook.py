"""Builds the page for notebooks, which goes into the wheel: a loader, the script and KaTeX."""

import gzip
import shutil
from collections.abc import Mapping
from pathlib import Path

from . import runtime, site
from .licences import as_text, npm_notices
from .packs import SUFFIX, tar_of
from .shell import DIST, PYTHON, node

FOLDER = DIST / "notebook"


def build(python: str | Path = PYTHON) -> Path:
    """``python`` must have the library's dependencies."""
    site.generate_sources(python)
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    node("bundle.mjs", "notebook", FOLDER)
    script = FOLDER / "script.js"
    _write_pack("script", {script.name: script})
    script.unlink()
    _write_pack("katex", runtime.katex_files())
    notices = {name: texts for name, texts in npm_notices() if name != "pyodide"}
    (FOLDER / "licences.txt").write_text(as_text(notices), encoding="utf-8")
    return FOLDER


def _write_pack(name: str, files: Mapping[str, Path]) -> None:
    (FOLDER / f"{name}{SUFFIX}").write_bytes(gzip.compress(tar_of(files), mtime=0))
