"""Makes the packs of the Python runtime: Pyodide, the standard library, the packages and MelonLab itself.

Modules are compiled ahead of time, and sorted into tiers so that the page starts on the first alone.
"""

import ast
import json
import re
import shutil
import tempfile
from functools import partial
from pathlib import Path

from .cache import Input, cached
from .environment import REQUIREMENTS
from .packs import write_gzipped, write_pack
from .shell import LIBRARY, NODE_MODULES, TOOLS, WEB, files_under, node, pip
from .trimming import LEGACY_RANDOM, trim, trimmed_glue

PYODIDE = NODE_MODULES / "pyodide"
KATEX = NODE_MODULES / "katex"
WASM_WHEELS = ["--python-version=3.14", "--implementation=cp", "--platform=pyemscripten_2026_0_wasm32"]
RECIPE: list[Input] = [
    PYODIDE / "package.json",
    *(TOOLS / name for name in ("runtime.py", "packs.py", "trimming.py", "wasm")),
]
# numpy and Python load these on first use, so no import statement of the library names them.
USED_UNSEEN = ["numpy.random", "numpy.strings", "encodings.ascii", "encodings.latin_1", "_colorize"]
LATER_TIERS = {
    "logging": ["logging"],  # the next two both import it, and neither should wait for the other
    "markdown": ["markdown_it"],
    "text": ["charset_normalizer"],
    "workbooks": ["python_calamine", "zipfile", "encodings.cp437"],
    "algebra": ["numpy.linalg._umath_linalg", "numpy.ma"],
}
# The parts of MelonLab that the page does not start with, as patterns for their paths.
LATER_PARTS = {
    "teach": r"(families/\w+/)?(teach|export)\b"
    r"|lab/(running|pages|script|exports|own_table|lesson_files|quantities)\b"
    r"|lab/calls/(code|own|exercises|export|homework|lessons|practice|worksheet)\b",
    "tables": r"data/sets/real\b",
}
UNUSED_FONTS = re.compile(r"Fraktur|Script|Typewriter|SansSerif-(Bold|Italic)|Caligraphic-Bold")


def wheels(purpose: str) -> Path:
    """A folder with the WebAssembly wheels that requirements/<purpose>.txt pins."""
    pins = REQUIREMENTS / f"{purpose}.txt"

    def download(folder: Path) -> None:
        print(f"Downloading the packages of {pins.name}", flush=True)
        pip("download", "--no-deps", "--require-hashes", *WASM_WHEELS, "-r", pins, "--dest", folder)

    return cached("wheels", [pins, *WASM_WHEELS], download)


def outside_imports(later: bool) -> list[str]:
    """What the library's first parts, or its later ones, import from the standard library and numpy."""
    names = set()
    for name, path in files_under(LIBRARY).items():
        if not name.endswith(".py") or name.startswith(("cli", "notebook", "__main__")):
            continue
        if later != any(re.match(pattern, name) for pattern in LATER_PARTS.values()):
            continue
        for statement in ast.walk(ast.parse(path.read_bytes(), path)):
            if isinstance(statement, ast.Import):
                names |= {alias.name for alias in statement.names}
            elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
                names.add(statement.module)
    elsewhere = {"melonlab", "sklearn", "pandas", *(name for tier in LATER_TIERS.values() for name in tier)}
    return sorted(name for name in names if name.split(".")[0] not in elsewhere)


def in_pyodide(script: str, source: Path, folder: Path, given: object) -> None:
    """Run wasm/<script>.py on ``source``, and make a pack of each folder that it writes."""
    with tempfile.TemporaryDirectory() as output:
        node("wasm/run.mjs", script, source, output, json.dumps(given))
        for tier in Path(output).iterdir():
            write_pack(folder, tier.name, files_under(tier))


def add_interpreter(folder: Path, modules: Path) -> None:
    """Its wasm file is a pack alone, which the browser compiles as it is. Its script joins the modules."""
    node("wasm/interpreter.mjs", PYODIDE, modules, *modules.rglob("*.so"))
    write_gzipped(folder, "pyodide", (modules / "python.wasm").read_bytes())
    glue = modules / "glue.js"
    glue.write_bytes(trimmed_glue(glue.read_bytes().decode()).encode())


def python_packs() -> Path:
    tiers = {"core": outside_imports(later=False) + USED_UNSEEN} | LATER_TIERS
    tiers["extras"] = outside_imports(later=True)

    def make(folder: Path) -> None:
        print("Compiling and trimming the Python runtime", flush=True)
        with tempfile.TemporaryDirectory() as modules:
            for archive in [PYODIDE / "python_stdlib.zip", *wheels("page").glob("*.whl")]:
                shutil.unpack_archive(archive, modules, "zip")
            legacy = files_under(Path(modules)).items()
            write_pack(folder, "random", {name: f for name, f in legacy if any(map(f.match, LEGACY_RANDOM))})
            add_interpreter(folder, Path(modules))
            trim(Path(modules))
            in_pyodide("tiers", Path(modules), folder, tiers)

    return cached("python", [*RECIPE, REQUIREMENTS / "page.txt", json.dumps(tiers)], make)


def library_pack() -> Path:
    return cached("library", [*RECIPE, LIBRARY], partial(in_pyodide, "library", LIBRARY, given=LATER_PARTS))


def katex_files() -> dict[str, Path]:
    files = {name: KATEX / "dist" / name for name in ("katex.min.js", "katex.min.css")}
    fonts = sorted(KATEX.glob("dist/fonts/*.woff2"))
    return files | {font.name: font for font in fonts if not UNUSED_FONTS.search(font.name)}


def katex_pack() -> Path:
    files = katex_files()
    return cached(
        "katex", [*RECIPE, KATEX / "package.json"], lambda folder: write_pack(folder, "katex", files)
    )


def editor_pack() -> Path:
    def make(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as output:
            node("bundle.mjs", "editor", output, "editor.js")
            write_pack(folder, "editor", files_under(Path(output)))

    return cached(
        "editor", [*RECIPE, TOOLS / "bundle.mjs", WEB / "package-lock.json", WEB / "src/editor"], make
    )


def packs() -> list[Path]:
    folders = [python_packs(), library_pack(), katex_pack(), editor_pack()]
    return [pack for folder in folders for pack in sorted(folder.iterdir())]
