"""Gathers the licence notices of everything that the site ships."""

import json
import re
import zipfile
from collections.abc import Iterator

from .environment import locked_node_packages
from .runtime import wheels
from .shell import ROOT, TOOLS, WEB, BuildError

NOTICES = TOOLS / "notices"  # for what is published without a licence file
LICENCE_FILE = re.compile(r"(^|/|_)(LICEN[CS]E|COPYING)[^/]*$")


def npm_notices() -> Iterator[tuple[str, list[bytes]]]:
    for folder, entry in locked_node_packages().items():
        name = folder.rpartition("node_modules/")[2]
        if not (entry.get("dev") or name.startswith("@types/")):
            yield (
                name,
                [path.read_bytes() for path in (WEB / folder).iterdir() if LICENCE_FILE.search(path.name)],
            )


def wheel_notices() -> Iterator[tuple[str, list[bytes]]]:
    for wheel in sorted(wheels("page").glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            about = [name for name in archive.namelist() if ".dist-info/" in name]
            texts = [archive.read(name) for name in about if LICENCE_FILE.search(name)]
            texts += [compiled_in(archive.read(name)) for name in about if name.endswith(".cyclonedx.json")]
            yield wheel.name.split("-")[0].replace("_", "-"), texts


def compiled_in(bill_of_materials: bytes) -> bytes:
    """The libraries inside a wheel's binary, as the wheel itself lists them."""
    lines = ["Its binary is built with these libraries, under the licences named:"]
    for part in json.loads(bill_of_materials)["components"]:
        terms = " AND ".join(licence["expression"] for licence in part["licenses"])
        authors = f", by {part['author']}" if "author" in part else ""
        lines.append(f"- {part['name']} {part['version']} ({terms}){authors}")
    return "\n".join(lines).encode()


def licences() -> str:
    notices = {"MelonLab": [(ROOT / "LICENSE").read_bytes()]} | dict(wheel_notices()) | dict(npm_notices())
    notices |= {path.stem: [path.read_bytes()] for path in sorted(NOTICES.iterdir())}
    return as_text(notices)


def as_text(notices: dict[str, list[bytes]]) -> str:
    if missing := [name for name, texts in notices.items() if not texts]:
        raise BuildError(f"{missing[0]} has no licence file: add its notice to web/tools/notices/.")
    sections = (
        f"{name}\n{'=' * len(name)}\n\n" + b"\n\n".join(texts).decode() for name, texts in notices.items()
    )
    return "\n\n\n".join(
        ["MelonLab, and the work of others that it ships, are under these licences.", *sections]
    )
