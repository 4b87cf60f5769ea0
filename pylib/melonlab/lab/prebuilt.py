"""What is worked out at build time, so that the page has something to show while Python loads."""

import base64
import json
from dataclasses import asdict
from typing import Any

import numpy as np

from ..data.builtin import DATASETS, load_dataset
from ..data.limits import HOMEWORK_ROWS, MOST_BYTES
from ..data.table import Table
from ..family import Welcome
from ..registry import FAMILIES
from ..words import LANGUAGES
from .bridge import encode
from .calls import scene
from .own import LONGEST_CODE
from .scenes import resolve
from .session import Session
from .welcome import opening_draft

MOST_DOTS = 150


def opening() -> str:
    """The first family's opening, fitted."""
    session = Session()
    setup = scene.open(session, opening_draft(next(iter(_welcomes().values()))))
    while not setup["first"]["done"]:
        setup["first"] = scene.advance(session)
    worked = {lang: scene.worked(session, lang) for lang in LANGUAGES}
    text, buffer = encode({"setup": setup, "worked": worked, "scores": session.scores()})
    return json.dumps({"text": text, "buffer": base64.b64encode(buffer).decode()})


def welcomes() -> str:
    """Each family's ``Welcome``, with its opening as a whole scene, by which the page can know it again."""
    return json.dumps(
        {
            name: asdict(welcome) | {"opening": resolve(opening_draft(welcome)).scene}
            for name, welcome in _welcomes().items()
        }
    )


def _welcomes() -> dict[str, Welcome]:
    return {name: family.welcome for name, family in FAMILIES.items() if family.welcome}


def gallery() -> str:
    """The built-in sets as the page lists them."""
    return json.dumps(
        {
            "sets": list(map(_entry, DATASETS)),
            "mostBytes": MOST_BYTES,
            "homeworkRows": HOMEWORK_ROWS,
            "longestCode": LONGEST_CODE,
        }
    )


def _entry(name: str) -> dict[str, Any]:
    table, group = load_dataset(name), DATASETS[name].group
    dots = _dots(table.take(range(min(MOST_DOTS, len(table))))) if group in ("points", "curves") else []
    return {"name": name, "group": group, "rows": len(table), "columns": len(table.columns), "dots": dots}


def _dots(table: Table) -> list[list[list[int]]]:
    """A thumbnail: for each colour, its points in a box from 0 to 100. A surface is coloured by its sign."""
    across, up, *third = table.columns
    colours = third[0].values if third else np.zeros(len(table))
    if third and third[0].categories is None:
        colours = np.heaviside(colours, 0)
    places = np.rint(50 + 14 * np.column_stack([across.values, -up.values])).astype(int)
    return [places[colours == colour].tolist() for colour in np.unique(colours)]
