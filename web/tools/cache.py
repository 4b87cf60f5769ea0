"""Results of slow steps, kept in .cache under a hash of all that they depend on."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

from .shell import CACHE, files_under

Input = str | bytes | Path


def digest(*inputs: Input) -> str:
    """A short hash of texts, and of the contents of files and folders."""
    total = hashlib.sha256()
    for item in inputs:
        if isinstance(item, Path) and item.is_dir():
            item = digest(*(part for named in files_under(item).items() for part in named))
        data = item.read_bytes() if isinstance(item, Path) else item
        total.update(hashlib.sha256(data.encode() if isinstance(data, str) else data).digest())
    return total.hexdigest()[:12]


def cached(name: str, inputs: list[Input], make: Callable[[Path], object]) -> Path:
    """The folder that ``make`` fills. It appears whole or not at all, so builds may overlap or be stopped."""
    folder = CACHE / f"{name}-{digest(*inputs)}"
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # otherwise another build got there first
                    raise
    return folder
