"""Assembles dist/site."""

import json
import shutil
from pathlib import Path

from . import runtime
from .cache import cached, digest
from .shell import LIBRARY, PYTHON, SITE, TOOLS, WEB, node, run


def generate_sources() -> None:
    """Write web/src/generated: the message types, the wording and the opening example."""
    inputs = [LIBRARY, TOOLS / "generate.py", TOOLS / "typescript.py", TOOLS / "requirements"]
    made = cached("generated", [*inputs], lambda folder: run(PYTHON, "-m", "web.tools.generate", folder))
    shutil.copytree(made, WEB / "src" / "generated", dirs_exist_ok=True)


def add_pack(pack: Path) -> dict[str, str | int]:
    """Named by its contents, so that a script can only ever get the packs it was built with."""
    file = f"packs/{pack.stem}-{digest(pack)}{pack.suffix}"
    shutil.copyfile(pack, SITE / file)
    return {"file": file, "size": pack.stat().st_size}


def build() -> None:
    generate_sources()
    packs = runtime.packs()
    shutil.rmtree(SITE, ignore_errors=True)
    shutil.copytree(WEB / "public", SITE)
    shutil.copy(WEB / "index.html", SITE)
    (SITE / "packs").mkdir()
    node("bundle.mjs", SITE, json.dumps({pack.stem: add_pack(pack) for pack in packs}))
    print("Built dist/site", flush=True)
