"""Sorts the modules of the standard library and the packages into tiers, by importing them and watching.

A tier holds what its imports load beyond the tiers before it, and "rest" holds all that is left. The page
fetches a later tier when one of its modules is first imported (see engine/pyodide/host.py).
"""

import json
import sys
from importlib import import_module
from importlib.machinery import FrozenImporter

from library import SOURCE, source_files, store


def is_built_in(module: str) -> bool:
    """Python's own start-up modules are frozen into the wasm file."""
    return module.startswith("importlib._bootstrap") or FrozenImporter.find_spec(module) is not None


def main(imports: str) -> None:
    tier_of: dict[str, str] = {}
    for tier, names in json.loads(imports).items():
        for name in names:
            import_module(name)
        tier_of = dict.fromkeys(sys.modules, tier) | tier_of
    later = {}
    for name, path in source_files().items():
        module = name.split(".")[0].removesuffix("/__init__").replace("/", ".")
        if not name.endswith((".py", ".so")) or is_built_in(module):
            continue
        is_for_text = module.startswith(("encodings.", "charset_normalizer."))
        tier = tier_of.get(module, "text" if is_for_text else "rest")
        store(tier, name, path.read_bytes())
        if tier != "core":
            later[module] = tier
    store("core", "glue.js", (SOURCE / "glue.js").read_bytes())
    store("core", "core.tiers.json", json.dumps(later).encode())
