"""The built-in sets as the page lists them. It is made at build time, so it shows while Python loads."""

import json
from typing import Any

import numpy as np

from ..data.builtin import DATASETS, load_dataset
from ..data.limits import MOST_BYTES
from ..data.table import Table

MOST_DOTS = 150


def gallery() -> str:
    return json.dumps({"sets": list(map(_entry, DATASETS)), "mostBytes": MOST_BYTES})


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
