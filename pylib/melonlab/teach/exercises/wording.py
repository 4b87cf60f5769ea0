"""The exercises' wording. It is kept beside them, so that the page does not download it at its start."""

import json
from functools import cache
from pathlib import Path

from ...registry import FAMILIES
from ...words import fill
from ...worked.document import Rich
from ...worked.writer import Writer


def messages(lang: str) -> dict[str, str]:
    """In English, wherever the language has none."""
    folders = [Path(__file__).parent, *(family.folder / "teach/exercises" for family in FAMILIES.values())]
    files = (folder / f"words/{each}.json" for each in ("en", lang) for folder in folders)
    return {key: text for file in files for key, text in _read(file).items()}


@cache
def _read(file: Path) -> dict[str, str]:
    return json.loads(file.read_bytes()) if file.exists() else {}


class ExerciseWriter(Writer):
    """It knows the exercises' messages as well as all the others."""

    def word(self, key: str, /, **values: object) -> str:
        own = self._own(key)
        return fill(own, values.__getitem__) if own else super().word(key, **values)

    def rich(self, key: str, /, **values: object) -> Rich:
        own = self._own(key)
        return self.compose(own, values) if own else super().rich(key, **values)

    def _own(self, key: str) -> str | None:
        return messages(self.lang).get(key) if key.startswith("exercise.") else None
