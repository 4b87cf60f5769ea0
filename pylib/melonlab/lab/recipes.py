"""A small table that takes the place of a family's homework example is worked by that example's recipe.

The recipe gives that table its defaults. So it is nobody's choice, and follows nobody to other data.
"""

import re

import numpy as np

from ..data.builtin import DATASETS
from ..data.limits import HOMEWORK_ROWS
from ..data.table import Table
from ..family import Family
from ..params import Param, Settings

HOMEWORK_IN = Param("homework_in", "text", [], many=True, place="hidden")  # the names of those families
OUTPUT = re.compile(r"([yotd]|out|output|target|输出)_?\d+", re.IGNORECASE)


def can_be_homework(table: Table, family: Family) -> bool:
    return family.welcome is not None and len(table) <= HOMEWORK_ROWS


def example_settings(family: Family) -> Settings:
    example = DATASETS.get(family.welcome.homework["data"]) if family.welcome else None
    return example.settings if example else {}


def recipe(family: Family, params: list[Param]) -> Settings:
    """The example's values for these parameters, less those that are about its own columns."""
    book = example_settings(family)
    return {p.name: book[p.name] for p in params if p.name in book and not (p.per_data or p.among)}


def question(table: Table, family: Family) -> Settings:
    """Where the example predicts numbers: y1 and y2 are both outputs, and a lone y = 1 is no class."""
    target = table[table.usual_target]
    if example_settings(family).get("task") != "regression" or target.categories is not None:
        return {}
    outputs = [c.name for c in table.columns if c.categories is None and OUTPUT.fullmatch(c.name)]
    if family.several_targets and target.name in outputs and 1 < len(outputs) < len(table.columns):
        return {"target": outputs[0], "more_targets": outputs[1:], "task": "regression"}
    known = target.values[~np.isnan(target.values)]
    return {"task": "regression"} if len(np.unique(known)) in (1, len(known)) else {}
