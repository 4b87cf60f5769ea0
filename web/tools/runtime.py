"""Makes the packs of the Python runtime: Pyodide, the standard library, the packages and MelonLab itself.

Modules are compiled ahead of time, and sorted into tiers so that the page starts on the first alone.
"""

import ast
import json
import tempfile
import zipfile
from pathlib import Path

from .cache import cached
from .environment import REQUIREMENTS
from .packs import write_pack
from .shell import LIBRARY, NODE_MODULES, TOOLS, files_under, node, pip

PYODIDE = NODE_MODULES / "pyodide"
WASM_WHEELS = ["--python-version=3.14", "--implementation=cp", "--platform=pyemscripten_2026_0_wasm32"]
READERS = {"text": ["charset_normalizer", "arff"], "workbooks": ["python_calamine"]}
RECIPE = [PYODIDE / "package.json", Path(__file__), TOOLS / "packs.py", TOOLS / "wasm"]


def wheels(purpose: str) -> Path:
    """A folder with the WebAssembly wheels that requirements/<purpose>.txt pins."""
    pins = REQUIREMENTS / f"{purpose}.txt"

    def download(folder: Path) -> None:
        print(f"Downloading the packages of {pins.name}", flush=True)
        pip("download", "--no-deps", "--require-hashes", *WASM_WHEELS, "-r", pins, "--dest", folder)
        for source in folder.glob("*.tar.gz"):  # liac-arff, one file of pure Python, publishes no wheel
            pip("wheel", "--no-deps", source, "--wheel-dir", folder)
            source.unlink()

    return cached("wheels", [pins, *WASM_WHEELS], download)


def outside_imports() -> list[str]:
    """What the library imports from the standard library and numpy, wherever it does so."""
    names = set()
    for path in LIBRARY.rglob("*.py"):
        for statement in ast.walk(ast.parse(path.read_bytes(), path)):
            if isinstance(statement, ast.Import):
                names |= {alias.name for alias in statement.names}
            elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
                names.add(statement.module)
    elsewhere = {"melonlab", "sklearn", "pandas", *(name for tier in READERS.values() for name in tier)}
    return sorted(name for name in names if name.split(".")[0] not in elsewhere)


def in_pyodide(script: str, source: Path, folder: Path, argument: object = None) -> None:
    """Run one of wasm/*.py on ``source``, and make a pack of each folder that it writes."""
    with tempfile.TemporaryDirectory() as output:
        node("wasm/run.mjs", TOOLS / "wasm" / script, source, output, json.dumps(argument))
        for tier in Path(output).iterdir():
            write_pack(folder, tier.name, files_under(tier))


def python_packs() -> Path:
    tiers = {"core": outside_imports(), **READERS}

    def make(folder: Path) -> None:
        print("Compiling and trimming the Python runtime", flush=True)
        with tempfile.TemporaryDirectory() as packages:
            for wheel in wheels("page").glob("*.whl"):
                with zipfile.ZipFile(wheel) as archive:
                    archive.extractall(packages)
            in_pyodide("tiers.py", Path(packages), folder, tiers)

    return cached("python", [*RECIPE, REQUIREMENTS / "page.txt", json.dumps(tiers)], make)


def interpreter_pack() -> Path:
    files = {name: PYODIDE / name for name in ("pyodide.asm.mjs", "pyodide.asm.wasm")}
    return cached("pyodide", [*RECIPE], lambda folder: write_pack(folder, "pyodide", files))


def library_pack() -> Path:
    return cached("library", [*RECIPE, LIBRARY], lambda folder: in_pyodide("library.py", LIBRARY, folder))


def katex_pack() -> Path:
    katex = NODE_MODULES / "katex"
    files = {name: katex / "dist" / name for name in ("katex.min.js", "katex.min.css")}
    files |= {font.name: font for font in sorted(katex.glob("dist/fonts/*.woff2"))}
    return cached(
        "katex", [*RECIPE, katex / "package.json"], lambda folder: write_pack(folder, "katex", files)
    )


def packs() -> list[Path]:
    folders = [interpreter_pack(), python_packs(), library_pack(), katex_pack()]
    return [pack for folder in folders for pack in sorted(folder.iterdir())]
