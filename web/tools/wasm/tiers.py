"""Sorts the modules of the standard library and the packages into tiers, by importing them and watching.

A tier holds what its imports load beyond the tiers before it. All else that could ever be of use goes in
"rest". The page fetches a later tier when one of its modules is first imported (see engine/host.py).
"""

import json
import re
import sys
import zipfile
from importlib import import_module

from library import SOURCE, source_files, store

# Loaded on first use by numpy or Python itself, so no import statement of the library names them.
LAZY = {"core": ["numpy.random", "numpy.ma", "encodings.ascii", "encodings.latin_1"]}
NEVER_USED = re.compile(
    r"(^|/)(tests|_examples|f2py|distutils|_pyinstaller|_pyrepl|pydoc_data|wsgiref|xmlrpc|dbm)/"
    r"|_tests\.cpython|(^|/)(conftest|__main__)\.py"
)


def modules() -> dict[str, tuple[str, bytes]]:
    """Each module's file name and contents."""
    with zipfile.ZipFile(next(entry for entry in sys.path if entry.endswith(".zip"))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()} | source_files()
    return {
        name.split(".")[0].removesuffix("/__init__").replace("/", "."): (name, data)
        for name, data in files.items()
        if name.endswith((".py", ".so")) and not NEVER_USED.search(name)
    }


def main(imports: dict[str, list[str]]) -> None:
    sys.path.append(str(SOURCE))
    tier_of: dict[str, str] = {}
    for tier, names in imports.items():
        for name in names + LAZY.get(tier, []):
            import_module(name)
        tier_of = dict.fromkeys(sys.modules, tier) | tier_of
    later = {}
    for module, (name, data) in modules().items():
        is_for_text = module.startswith(("encodings.", "charset_normalizer."))
        tier = tier_of.get(module, "text" if is_for_text else "rest")
        store(tier, name, data, optimize=2)
        if tier != "core":
            later[module] = tier
    store("core", "tiers.json", json.dumps({"order": [*imports, "rest"], "modules": later}).encode())
