"""What is changed in Pyodide and numpy so that the page starts sooner and downloads less.

Both import far more than MelonLab uses. Each change saves at least 10 kB of download or 5 ms, or it is not
worth keeping. No arithmetic is touched, and an edit that no longer fits a new version stops the build.
tests/browser/test_in_pyodide.py runs the library's tests on the result.
"""

import shutil
from pathlib import Path

from .shell import BuildError

# The library draws from default_rng alone. A sandbox gets these too, and prefers them to their stand-ins.
LEGACY_RANDOM = [f"numpy/random/{name}.*.so" for name in ("mtrand", "_mt19937", "_philox", "_sfc64")]
REMOVED = [
    "**/tests",
    "**/__main__.py",
    "numpy/**/_*_tests.*.so",
    "numpy/f2py",
    *LEGACY_RANDOM,
    # Nothing is asynchronous on the Python side, and nothing uses a network.
    "asyncio",
    "pyodide/webloop.py",
    "wsgiref",
    "xmlrpc",
]


def left_out(name: str) -> str:
    """A class that other modules may import and test against, but not use."""
    return (
        f"__all__ = [{name!r}]\n"
        f"class {name}:\n"
        f"    def __init__(self, *args, **kwargs):\n"
        f"        raise NotImplementedError('{name} is left out of the runtime of MelonLab')\n"
    )


WRITTEN = {
    "asyncio.py": left_out("get_event_loop"),
    "pyodide/webloop.py": "def _initialize_event_loop(): pass\n",
    # Packs are unpacked by the worker, so Pyodide's installer, with zipfile and tempfile, is not needed.
    "pyodide/_package_loader.py": (
        "from pathlib import Path\n"
        "SITE_PACKAGES = DSO_DIR = Path('/usr/lib')\n"
        "def init_loaded_packages(): pass\n"
    ),
    "numpy/random/mtrand.py": left_out("RandomState"),
    "numpy/random/_mt19937.py": left_out("MT19937"),
    "numpy/random/_philox.py": left_out("Philox"),
    "numpy/random/_sfc64.py": left_out("SFC64"),
    "numpy/_core/_add_newdocs.py": "",
    "postponed.py": (
        "from importlib import import_module\n"
        "class Postponed:\n"
        "    def __init__(self, module): self.module = module\n"
        "    def __getattr__(self, name): return getattr(import_module(self.module), name)\n"
    ),
}


def postponed(statement: str, module: str) -> tuple[str, str]:
    """An edit that imports the module when it is first used."""
    return f"{statement}\n", f"{module.split('.')[-1]} = __import__('postponed').Postponed({module!r})\n"


EDITED = {
    "numpy/linalg/_linalg.py": postponed(
        "from numpy.linalg import _umath_linalg", "numpy.linalg._umath_linalg"
    ),
    "numpy/_core/_internal.py": postponed("import ctypes", "ctypes"),
    "numpy/_core/_methods.py": postponed("import pickle", "pickle"),
    "numpy/lib/_format_impl.py": postponed("import pickle", "pickle"),
    "numpy/lib/_npyio_impl.py": postponed("import pickle", "pickle"),
    # These two would import all of numpy.ma only to learn that an array is not masked.
    "numpy/lib/_arraysetops_impl.py": (
        "np.ma.is_masked(ar)",
        "(hasattr(ar, 'mask') and np.ma.is_masked(ar))",
    ),
    "numpy/lib/_utils_impl.py": ("np.ma.isMaskedArray(n)", "hasattr(n, 'mask') and np.ma.isMaskedArray(n)"),
    # A check of numpy's own source, repeated for each of its functions.
    "numpy/_core/overrides.py": ("if verify:", "if False:"),
    "traceback.py": postponed("import _colorize", "_colorize"),
    # Docstrings are left out, so these would work one out for every class, and for Pyodide's own methods.
    "_pyodide/docstring.py": ("    from inspect import _empty, signature\n", "    return ''\n"),
    "dataclasses.py": ("if not getattr(cls, '__doc__'):", "if False:"),
}
# The glue is Pyodide's JavaScript half.
GLUE_EDITS = [
    # The worker runs it straight from text.
    ("import.meta.url", "undefined"),
    # In brackets, its one function is parsed once, where it would be skimmed first.
    ("async function _createPyodideModule(", "module.exports=(async function("),
    ("export default _createPyodideModule;", ");"),
    # Each step of each path that an import looks up would be normalised again.
    ("PATH.join2(current_path,parts[i])", '(current_path=="/"?"/":current_path+"/")+parts[i]'),
    # Nothing calls WebGL, and each of its functions would be compiled into a wasm module of its own.
    ("if(entry.value==-1){", 'if(entry.value==-1&&!symName.startsWith("emscripten_gl")){'),
]


def replace(text: str, old: str, new: str) -> str:
    if old not in text:
        raise BuildError(f"the runtime no longer contains {old.strip()!r}: update web/tools/trimming.py.")
    return text.replace(old, new)


def trim(modules: Path) -> None:
    """``modules`` holds the standard library and the packages, unpacked together."""
    for path in [path for pattern in REMOVED for path in modules.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    for name, source in WRITTEN.items():
        (modules / name).write_text(source, encoding="utf-8")
    for name, edit in EDITED.items():
        (modules / name).write_bytes(replace((modules / name).read_bytes().decode(), *edit).encode())


def trimmed_glue(glue: str) -> str:
    for edit in GLUE_EDITS:
        glue = replace(glue, *edit)
    return glue
