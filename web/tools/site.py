"""Assembles dist/site."""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from . import runtime
from .cache import cached, digest
from .licences import licences
from .packs import write_pack
from .shell import LIBRARY, PYTHON, SITE, TOOLS, WEB, files_under, node, run


def generate_sources(python: str | Path = PYTHON) -> None:
    """Write web/src/generated: the message types, the wording and the opening example."""
    inputs = [LIBRARY, TOOLS / "generate.py", TOOLS / "typescript.py", TOOLS / "requirements"]
    made = cached("generated", [*inputs], lambda folder: run(python, "-m", "web.tools.generate", folder))
    shutil.copytree(made, WEB / "src" / "generated", dirs_exist_ok=True)


def add_pack(pack: Path) -> dict[str, str | int]:
    """Named by its contents, so that a script can only ever get the packs it was built with."""
    file = f"packs/{pack.stem}-{digest(pack)}{pack.suffix}"
    shutil.copyfile(pack, SITE / file)
    return {"file": file, "size": pack.stat().st_size}


def build() -> None:
    generate_sources()
    notices = licences().encode()
    # Also as a pack, for the page to write into the single file.
    for_page = cached("licences", [notices], lambda folder: write_pack(folder, "licences", {"text": notices}))
    packs = [*runtime.packs(), *for_page.iterdir()]
    shutil.rmtree(SITE, ignore_errors=True)
    shutil.copytree(WEB / "public", SITE)
    shutil.copy(WEB / "index.html", SITE)
    (SITE / "licences.txt").write_bytes(notices)
    (SITE / "packs").mkdir()
    node("bundle.mjs", "page", SITE, json.dumps({pack.stem: add_pack(pack) for pack in packs}))
    write_service_worker(SITE)
    print("Built dist/site", flush=True)


def write_service_worker(folder: Path) -> None:
    """It lists every file of the site, so it changes, and browsers update, whenever any of them does."""
    files = {name: path for name, path in files_under(folder).items() if name != "service-worker.js"}
    node("bundle.mjs", "service-worker", folder, json.dumps([cache_entry(*file) for file in files.items()]))


def cache_entry(name: str, path: Path) -> dict[str, str | None]:
    entry = {"url": name, "revision": None if name.startswith("packs/") else digest(path)}
    if name == "melonlab.js" or name.startswith("packs/"):  # not pages, to which some hosts add a banner
        # An update caught half uploaded, or half cached by a proxy, then fails whole and is tried again.
        entry["integrity"] = f"sha256-{base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()}"
    return entry
