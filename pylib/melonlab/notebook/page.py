"""The page's script and KaTeX, which are built with Node and go into the wheel."""

import hashlib
from functools import cache
from pathlib import Path

from ..errors import MelonError

HERE = Path(__file__).parent
FOLDERS = (HERE / "built", HERE.parents[2] / "dist" / "notebook")  # installed, or in a checkout


def folder() -> Path:
    for found in FOLDERS:
        if (found / "loader.js").exists():
            return found
    raise MelonError("notebook_script")


def loader() -> str:
    return (folder() / "loader.js").read_text(encoding="utf-8")


def pack(name: str) -> bytes:
    return {path.stem: path for path in folder().glob("*.bin")}[name].read_bytes()


@cache
def version() -> str:
    """A browser's tab keeps the script, and may meet a kernel with another."""
    return hashlib.sha256(pack("script")).hexdigest()[:12]
