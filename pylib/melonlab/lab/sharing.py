"""A scene as it is handed to other people: with no more of the user's data than its model needs."""

from collections.abc import Collection
from copy import copy
from dataclasses import replace
from typing import Any, cast

import numpy as np

from ..data.builtin import DATASETS
from ..data.table import Column, Table
from ..evaluate.experiment import Experiment
from ..params import Settings
from ..registry import FAMILIES, estimator_class
from .aside import Shelves
from .axes import chosen_axes, plottable
from .ids import only
from .parts import Aside, Choices, NotedEntrant, Notes, Scene
from .run import run_class
from .scenes import Draft, Resolved, resolve
from .session import Session


def left_out(resolved: Resolved) -> list[str]:
    """The columns of the user's own table that the model does not use."""
    table, used = resolved.own_table, set(resolved.experiment.used)
    return [] if table is None else [name for name in table.names if name not in used]


def changed_rows(resolved: Resolved) -> int:
    """How many rows of the user's own table she has erased or typed over."""
    own = 0 if resolved.own_table is None else len(resolved.own_table)
    edits = (edit for edit in resolved.scene["edits"] if edit["cells"] or edit.get("erased"))
    return len({edit["row"] for edit in edits if edit["row"] < own})


def for_others(resolved: Resolved) -> Resolved:
    return as_edited(narrowed(resolved))


def session_for_others(session: Session) -> Session:
    shared = copy(session)  # the same fit, which need not be made again
    shared.resolved = for_others(session.resolved)
    return shared


def as_edited(resolved: Resolved) -> Resolved:
    """The same fit, in a scene that has no trace of the cells that were erased or typed over."""
    if not changed_rows(resolved):
        return resolved
    experiment, scene = resolved.experiment, resolved.scene
    columns = tuple(_as_edited(column, experiment) for column in experiment.source.columns)
    table = _without_columns(replace(experiment.source, columns=columns), [])
    draft = cast(Draft, {part: value for part, value in scene.items() if part != "table"})
    draft["settings"] = scene["settings"] | _steadied(resolved) | {"held": _still_held(resolved)}
    draft["edits"] = [{**edit, "cells": {}} if edit.get("erased") else edit for edit in scene["edits"]]
    return resolve(draft, table, given=resolved.given)


def _steadied(resolved: Resolved) -> Settings:
    """What the unedited rows decided is spelt out, since the receiver does not have them."""
    experiment, settings = resolved.experiment, resolved.scene["settings"]
    steadied = run_class(resolved.scene["model"]).steadied(settings, experiment)
    if len(plottable(experiment)) > 2 and (
        axes := chosen_axes(experiment, settings["x_axis"], settings["y_axis"])
    ):
        steadied["x_axis"], steadied["y_axis"] = axes
    return steadied


def _still_held(resolved: Resolved) -> Settings | None:
    """The slice's values, but for a category that no row has any more."""
    table, held = resolved.experiment.table, resolved.scene["settings"]["held"] or {}
    kept = {
        name: cell for name, cell in held.items() if not isinstance(cell, str) or cell in table[name].cells()
    }
    return kept or None


def _as_edited(column: Column, experiment: Experiment) -> Column:
    """The split was drawn on the rows that had a target, class by class, so that much must stay."""
    edited = experiment.table[column.name]
    values = edited.values[: len(column.values)]
    if column.name in experiment.targets:
        if experiment.task == "classification":
            return column
        known = experiment.outcomes[experiment.used_rows]
        stand_in = np.median(known) if len(known) else 0.0
        values = np.where(np.isnan(column.values), np.nan, np.nan_to_num(values, nan=stand_in))
    if edited.categories is None or edited.declared:
        return replace(edited, values=values)
    present = ~np.isnan(values)
    kept, codes = np.unique(values[present], return_inverse=True)
    categories = tuple(edited.categories[int(code)] for code in kept)
    values = np.full(len(values), np.nan)
    values[present] = codes
    merged = tuple(pair for pair in column.dialect.merged if pair[1] in categories)
    return Column(column.name, values, categories, dialect=column.dialect._replace(merged=merged))


def without_other_tables(scene: Scene, in_lesson: bool = False) -> Scene:
    """What was put aside about them names their columns, and holds the cells typed into them.

    Nor does the work go along that a lesson or a book's example displaced.
    """
    shared = set() if in_lesson else DATASETS.keys() - {scene["data"]}
    shelves = Shelves(scene.get("aside", {}))
    shelves.elsewhere = {source: shelf for source, shelf in shelves.elsewhere.items() if source in shared}
    shelves.back, shelves.displaced, shelves.example, shelves.lent = "", {}, "", {}
    return _with_aside(scene, shelves.as_aside())


def notes_for_others(notes: Notes, experiment: Experiment) -> Notes:
    """Notes outlast a change of data, so they may still quote another table."""
    shared = notes.copy()
    shared.pop("unconfirmed", None)
    if "row" in notes:
        shared["row"] = {**notes["row"], "cells": only(notes["row"]["cells"], experiment.features)}
    if "line_up" in notes:
        present = [*experiment.features, *experiment.classes]
        shared["line_up"] = [_naming_only(entrant, present) for entrant in notes["line_up"]]
    return shared


def _naming_only(entrant: NotedEntrant, present: list[str]) -> NotedEntrant:
    """Without an order of features or classes that has other names than these."""
    kinds = (estimator_class(model.name, "classification") for model in FAMILIES[entrant["family"]].models)
    naming = {name for kind in kinds for name, param in kind.declared().items() if param.among}
    settings = {
        name: value
        for name, value in entrant["settings"].items()
        if not (name in naming and isinstance(value, list) and any(item not in present for item in value))
    }
    return {**entrant, "settings": settings}


def narrowed(resolved: Resolved, also: Collection[str] = ()) -> Resolved:
    """The same fit, in a scene that has no trace of the columns left out, but for those named in ``also``."""
    gone, scene = [name for name in left_out(resolved) if name not in also], resolved.scene
    if not gone:
        return resolved
    table = _without_columns(resolved.experiment.source, gone)
    shelves = Shelves(scene.get("aside", {}))
    shelves.here = {
        key: _narrowed(choices, gone)
        for key, choices in shelves.here.items()
        if key.split(" ", 2)[-1] not in gone
    }
    draft = cast(Draft, _with_aside(scene, shelves.as_aside()))
    draft["settings"] = dict(scene["settings"])
    for name, param in resolved.sheet.params().items():
        if param.among in ("columns", "features") and _names(value := scene["settings"][name], gone):
            kept = [column for column in value if column not in gone] if param.many else None
            draft["settings"][name] = None if param.optional and not kept else kept
    draft["interventions"] = _not_on(scene["interventions"], gone)
    draft["edits"] = [{**edit, "cells": only(edit["cells"], table.names)} for edit in scene["edits"]]
    draft.pop("table", None)
    return resolve(draft, table, given=resolved.given)


def _without_columns(table: Table, gone: list[str]) -> Table:
    """The notes on its file go too, since they quote names and cells that the table no longer has."""
    narrow = table.select(name for name in table.names if name not in gone)
    words = [word for column in narrow.columns for word in (column.name, *(column.categories or ()))]
    return replace(
        narrow,
        target=None if table.target in gone else table.target,
        ignored=tuple(name for name in table.ignored if name not in gone),
        glossary={lang: only(entries, words) for lang, entries in table.glossary.items()},
    )


def _narrowed(choices: Choices, gone: list[str]) -> Choices:
    """Without the settings and the interventions that name one of these columns."""
    settings = {name: value for name, value in choices.get("settings", {}).items() if not _names(value, gone)}
    return {"settings": settings, "interventions": _not_on(choices.get("interventions", []), gone)}


def _not_on(interventions: list[dict[str, Any]], columns: list[str]) -> list[dict[str, Any]]:
    return [made for made in interventions if made.get("feature") not in columns]


def _names(value: Any, columns: list[str]) -> bool:
    return any(item in columns for item in (value if isinstance(value, list | dict) else [value]))


def _with_aside(scene: Scene, aside: Aside) -> Scene:
    bare = cast(Scene, {part: value for part, value in scene.items() if part != "aside"})
    return {**bare, "aside": aside} if aside else bare
