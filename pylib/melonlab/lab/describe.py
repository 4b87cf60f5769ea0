"""A scene's controls and data, described for the page."""

import math
from enum import IntEnum
from typing import Annotated, Any, Literal, TypedDict

import numpy as np

from ..arrays import Array
from ..data.spreads import tamed
from ..data.table import Column, Table
from ..data.targets import Task
from ..errors import Notice, notice
from ..evaluate.experiment import Experiment
from ..params import Kind, Param
from .axes import plottable
from .own import in_force_for
from .plane import Axis, Plane, cells_of
from .run import run_class
from .scenes import Group, Resolved
from .spread import spread_places


class Role(IntEnum):
    UNUSED = 0
    TRAIN = 1
    VALIDATION = 2
    TEST = 3


class Control(TypedDict):
    name: str
    group: Group
    kind: Kind
    default: Any
    low: float | None
    high: float | None
    infinite: bool
    words: list[str]
    automatic: str | None  # the word to show while the value is "auto", which is then not among the words
    optional: bool
    many: bool
    slider: tuple[float, float] | None
    log: bool
    place: Literal["main", "more", "hidden"]
    names: list[str] | None  # what may be chosen, when that comes from the data


class HeldRange(TypedDict):
    """The values at which a feature can be held: its categories, or numbers from ``low`` to ``high``."""

    name: str
    categories: list[str] | None
    low: float
    high: float
    whole: bool


class Plot(TypedDict):
    x: Axis
    y: Axis
    aspect: float | None
    true_shape: bool
    flat: bool
    xs: Array  # for every row; NaN where it cannot be drawn
    ys: Array
    spread: tuple[Array, Array] | None  # where they are drawn instead, if some would hide others
    choices: list[str]  # the features that can be an axis
    held: dict[str, float | str | None]
    ranges: list[HeldRange]


class DataFacts(TypedDict):
    columns: list[str]
    features: list[str]
    target: str
    task: Task
    classes: list[str]
    outcomes: Array  # for every row: its class's index, or its target value
    outcome_range: tuple[float, float]
    color_range: tuple[float, float]  # the same without wild values, which would leave the rest one colour
    roles: Annotated[Array, Role]  # of every row
    counts: tuple[int, int, int]  # training, validation, test
    glossary: dict[str, dict[str, str]]
    notices: list[Notice]
    plot: Plot | None


def controls(resolved: Resolved) -> list[Control]:
    experiment = resolved.experiment
    in_force = run_class(resolved.scene["model"]).in_force(resolved.sheet.values)
    among = {
        "columns": experiment.table.names,
        "features": experiment.features,
        "classes": experiment.classes,
    }
    return [
        _control(
            param, group, _matters(param, resolved), in_force.get(param.name), among.get(param.among or "")
        )
        for group, params in resolved.sheet.groups.items()
        for param in params
    ]


def _control(
    param: Param, group: Group, matters: bool, automatic: str | None, names: list[str] | None
) -> Control:
    return {
        "name": param.name,
        "group": group,
        "kind": param.kind,
        "default": param.plain(param.default),
        "low": param.low if math.isfinite(param.low) else None,
        "high": param.high if math.isfinite(param.high) else None,
        "infinite": param.infinite,
        "words": [word for word in param.words if not (automatic and word == "auto")],
        "automatic": automatic,
        "optional": param.optional,
        "many": param.many,
        "slider": param.slider,
        "log": param.log,
        "place": param.place if param.place != "library" and matters else "hidden",
        "names": names,
    }


def _matters(param: Param, resolved: Resolved) -> bool:
    if param.name in ("scale", "fill"):
        return resolved.experiment.numeric
    if param.name in ("test_share", "test_rows"):  # only a program or a link lists the rows
        return bool(resolved.sheet.values["test_rows"]) == (param.name == "test_rows")
    if param.name == "validation_share":
        return resolved.experiment.validating and not resolved.sheet.values["validation_rows"]
    if not param.when:
        return True
    if any(param.name in written.unused for written in in_force_for(resolved.own_parts).values()):
        return False
    own = [part.setting for part in resolved.own_parts]  # which may take any other setting
    return all(
        name in own or resolved.sheet.values.get(name) in values for name, values in param.when.items()
    )


def data_facts(experiment: Experiment, plane: Plane | None) -> DataFacts:
    roles = np.zeros(len(experiment.table), dtype=np.uint8)
    roles[experiment.train] = Role.TRAIN
    roles[experiment.validation] = Role.VALIDATION
    roles[experiment.test] = Role.TEST
    used = experiment.outcomes[roles != Role.UNUSED]
    return {
        "columns": experiment.table.names,
        "features": experiment.features,
        "target": experiment.target,
        "task": experiment.task,
        "classes": experiment.classes,
        "outcomes": experiment.outcomes,
        "outcome_range": _ends(used),
        "color_range": _ends(tamed(used)),
        "roles": roles,
        "counts": (len(experiment.train), len(experiment.validation), len(experiment.test)),
        "glossary": experiment.table.glossary,
        "notices": data_notices(experiment),
        "plot": _plot(plane, roles != Role.UNUSED) if plane else None,
    }


def _ends(values: Array) -> tuple[float, float]:
    return (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)


def notes_on(table: Table, target: str | None, ignored: list[str]) -> list[Notice]:
    """The reader's notes, less those about roles that the user has since chosen herself."""
    outdated: tuple[str, ...] = ("read.target_guessed",) if target else ()
    if not set(table.ignored) <= set(ignored):
        outdated += ("read.ignored",)
    return [note for note in table.notes if not note["key"].startswith(outdated)]


def data_notices(experiment: Experiment) -> list[Notice]:
    """What the reader did to the file, and which rows are not used."""
    table, target = experiment.table, experiment.target
    notices = notes_on(table, None if target == table.target else target, experiment.settings["ignored"])
    base = experiment.base
    with_target = int((~np.isnan(base.outcomes)).sum())
    if with_target < len(base.table):
        notices.append(notice("notice.no_target", count=len(base.table) - with_target))
    if (used := len(base.train) + len(base.validation) + len(base.test)) < with_target:
        notices.append(notice("notice.sample", count=used, rows=with_target))
    return notices


def _plot(plane: Plane, used: Array) -> Plot:
    experiment = plane.experiment
    places, spread = (
        np.where(used, each, np.nan) for each in (plane.places(experiment), spread_places(plane))
    )
    return {
        "x": plane.x,
        "y": plane.y,
        "aspect": plane.aspect,
        "true_shape": plane.true_shape,
        "flat": plane.flat,
        "xs": places[0],
        "ys": places[1],
        "spread": None if np.array_equal(places, spread, equal_nan=True) else (spread[0], spread[1]),
        "choices": plottable(experiment),
        "held": cells_of(plane.held.select(plane.hidden)) if plane.hidden else {},
        "ranges": [_range_of(experiment.table[name]) for name in plane.hidden],
    }


def _range_of(column: Column) -> HeldRange:
    known = column.values[~np.isnan(column.values)]
    return {
        "name": column.name,
        "categories": None if column.categories is None else list(column.categories),
        "low": float(known.min()) if len(known) else 0.0,
        "high": float(known.max()) if len(known) else 0.0,
        "whole": bool((known == np.round(known)).all()),
    }
