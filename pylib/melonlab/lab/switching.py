"""What survives when the user picks other data, another model, target or task.

A setting is carried over only if the user changed it and it still means something. All else takes the
defaults of the new situation.
"""

from typing import Literal

from ..data.builtin import DATASETS
from ..data.table import Table
from ..errors import MelonError
from ..evaluate.models import MODELS
from ..params import Param, Settings
from .scenes import OWN_TABLE, Draft, Resolved, Scene, resolve

Switch = Literal["data", "model", "target", "task"]


def switched(old: Resolved, what: Switch, value: str, table: Table | None) -> Scene:
    """``table`` is the user's own, which for ``what == "data"`` may be a new one."""
    draft = _bare(old, what, value)
    if what == "data" and value == OWN_TABLE and table and _is_read_again(old, table):
        what, draft["settings"] = "task", {"task": old.experiment.task}  # the question is still the same
    try:
        new = resolve(draft, table, old)
    except MelonError as error:
        if error.code != "only_classifies" or what == "model":
            raise
        draft["model"] = "cart"
        new = resolve(draft, table, old)
    same_family = MODELS[new.scene["model"]].family == MODELS[old.scene["model"]].family
    params = new.sheet.params()
    for group, old_params in old.sheet.groups.items():
        if (group == "prepare" and what == "data") or (group == "model" and not same_family):
            continue
        for param in old_params:
            mine = old.scene["settings"][param.name]
            if mine == param.plain(param.default) or param.name not in params or param.name.endswith("_tab"):
                continue
            if _survives(params[param.name], mine, what, new.sheet.presets):
                draft["settings"].setdefault(param.name, mine)
    return resolve(draft, table, new).scene


def _is_read_again(old: Resolved, table: Table) -> bool:
    """Whether it is the user's table once more, with a corrected cell or another role for a column."""
    before, target = old.experiment.source, old.experiment.target
    if old.scene["data"] != OWN_TABLE or (table.names, table.target) != (before.names, target):
        return False
    return (table[target].categories is None) == (before[target].categories is None)


def _bare(old: Resolved, what: Switch, value: str) -> Draft:
    scene = old.scene
    if what == "data":
        meant_for = DATASETS[value].model if value in DATASETS else None
        return {"data": value, "model": meant_for or scene["model"], "settings": {}}
    settings: Settings = {name: scene["settings"][name] for name in old.sheet.of("data")}
    ignored = scene["settings"]["ignored"]
    if what == "target":
        settings |= {"target": value, "ignored": [name for name in ignored if name != value]}
    else:
        task = value if what == "task" else scene["settings"]["task"]
        settings |= {"target": scene["settings"]["target"], "ignored": ignored, "task": task}
    model = value if what == "model" else scene["model"]
    return {"data": scene["data"], "model": model, "edits": scene["edits"], "settings": settings}


def _survives(param: Param, value: object, what: Switch, presets: Settings) -> bool:
    if param.name == "focus" or (what == "data" and param.name in presets):
        return False
    if what != "model" and (param.per_data or param.among):
        return param.name == "sample" and what != "data"
    try:
        param.check(value)
    except MelonError:
        return False
    return True
