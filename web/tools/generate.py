"""Writes what the page takes from the library at build time. Runs in the virtual environment."""

import json
import sys
from pathlib import Path

from melonlab import words
from melonlab.lab import bridge
from melonlab.lab.prebuilt import gallery, opening, welcomes

from .typescript import messages


def page_words(lang: str) -> dict[str, str]:
    """The page's Python gets these too. It has no scikit-learn to import models from."""
    unused = json.loads((words.FOLDER / "en" / "imported.json").read_bytes())
    return {key: text for key, text in words.catalogue(lang).items() if key not in unused}


def write_sources(folder: Path) -> None:
    catalogues = {lang: page_words(lang) for lang in words.LANGUAGES}
    sources = {
        "messages.ts": messages(bridge.signatures(), bridge.extra_types()),
        "words.json": json.dumps(catalogues, ensure_ascii=False),
        "opening.json": opening(),
        "welcomes.json": welcomes(),
        "gallery.json": gallery(),
    }
    for name, text in sources.items():
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    write_sources(Path(sys.argv[1]))
