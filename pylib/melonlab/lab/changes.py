"""A change is laid over the scene on show, and keeps every choice that still applies.

A choice that may apply again is put aside. One that cannot be kept is named.
"""

from dataclasses import replace
from typing import Any, NamedTuple, TypedDict, cast

from ..data.builtin import DATASETS
from ..data.packing import unpack_table
from ..errors import MelonError, Notice, notice
from ..evaluate.edits import Edit
from ..evaluate.experiment import PARAMS
from ..params import Settings
from ..registry import FAMILIES, MODELS, FamilyName, family_of, regressor_for
from .aside import Shelves
from .ids import table_id
from .recipes import HOMEWORK_IN, can_be_homework, question
from .run import run_class
from .scenes import OWN_TABLE, STEP, Draft, Resolved, resolve
from .welcome import given_by_opening

QUESTION = ("target", "task")


class Change(TypedDict, total=False):
    family: FamilyName  # with the model that was last used in it
    model: str
    data: str
    table: str  # packed, with ``data`` "table"
    file: str
    resume: bool  # a built-in set comes with the model that a detour displaced, as her own table always does
    reread: bool  # the table is the one on show, read in another way
    homework: bool  # made while checking homework, so that a small table of one's own gets the recipe
    source: str  # the id of the data that the change was made on, if it means nothing on other data
    forget: str  # the id of data whose choices are to go: other data, or a table that this one corrects
    settings: dict[str, Any]
    typed: dict[str, str]
    unedited: bool  # ``edits`` are laid over none, rather than over the scene's
    edits: list[Edit]
    interventions: list[dict[str, Any]]
    step: int | None
    playing: bool  # a new fit is shown from its start, not at its end


class Outcome(NamedTuple):
    resolved: Resolved
    lost: list[Notice]


def changed(old: Resolved, change: Change) -> Outcome:
    if change.get("source", old.ids["source"]) != old.ids["source"]:
        raise MelonError("change_overtaken")
    work = _Changing(old, change)
    turning = {*change, *work.asked} & {"family", "model", "data", "forget", *QUESTION}
    new = work.turned() if turning else work.adjusted()
    return Outcome(work.with_step(work.with_interventions(new, bool(turning))), work.lost)


def with_model_laid_over(draft: Draft) -> Draft:
    """A model that the fields name over a stored scene of another model is a change to that scene."""
    typed = draft.get("typed")
    model = typed.get("model") if isinstance(typed, dict) else None
    if model is None or model == draft.get("model", model):
        return draft
    scene = changed(resolve({**draft, "typed": {}}), {"model": model}).resolved.scene
    return cast(Draft, {**draft, "aside": {}, **scene})


class _Changing:
    """One change under way. Each step adds to ``lost`` the choices that it could not keep."""

    def __init__(self, old: Resolved, change: Change) -> None:
        self.old, self.change = old, change
        typed = change.get("typed", {})
        parsed = {p.name: p.parse(typed[p.name]) for p in PARAMS if p.name in QUESTION and p.name in typed}
        self.asked = change.get("settings", {}) | typed | parsed
        self.table = unpack_table(change["table"]) if "table" in change else old.own_table
        self.lost: list[Notice] = []
        self.resumed_model: str | None = None

    def adjusted(self) -> Resolved:
        """The same question, put to the same model."""
        old, scene = self.old, self.old.scene
        draft = cast(Draft, {**scene, "settings": dict(scene["settings"])})
        if self.asked.keys() & old.sheet.of("data").keys():
            generated = self._settled({**draft, "edits": []})
            draft |= {"settings": generated.scene["settings"], "edits": self._regenerated(generated)}
        new = self._settled(draft)
        return self._mended(new, run_class(scene["model"]).adapt(old, new) if self._is_other_fit(new) else {})

    def _mended(self, new: Resolved, settings: Settings) -> Resolved:
        self.lost += [notice("lost.adapted", setting=name) for name in settings]
        return self._with_settings(new, settings) if settings else new

    def _regenerated(self, new: Resolved) -> list[Edit]:
        """Added points follow the generated ones, however many. Another draw has other points."""
        before, now = len(self.old.experiment.source), len(new.experiment.source)
        same_draw = new.sheet.values.get("data_seed") == self.old.sheet.values.get("data_seed")
        edits = self.old.scene["edits"]
        kept = [edit for edit in edits if edit["row"] >= before or (same_draw and edit["row"] < now)]
        if len(kept) < len(edits):
            self.lost.append(notice("lost.edits", count=len(edits) - len(kept)))
        return [
            edit if edit["row"] < before else {**edit, "row": edit["row"] - before + now} for edit in kept
        ]

    def turned(self) -> Resolved:
        """Other data, another model or another question: all is put aside, and what applies comes back."""
        old, change = self.old, self.change
        shelves = Shelves(old.scene.get("aside", {}))
        shelves.put(old)
        data = change.get("data", old.scene["data"])
        source = table_id(self.table) if data == OWN_TABLE and self.table is not None else data
        to_earlier = "data" in change and source in shelves.elsewhere
        staying = (source == old.ids["source"] and not to_earlier) or change.get("reread", False)
        if not staying:
            self._leave(shelves, source)
            if data == OWN_TABLE or change.get("resume") or source == old.ids["source"]:
                self.resumed_model = shelves.end_detour(source)
        shelves.forget(change.get("forget", ""))
        begun = self._homework_begun(shelves) if data == OWN_TABLE and change.get("homework") else {}
        bare = self._bare(shelves, data, staying, begun)
        if begun and not staying and not self.resumed_model and bare.family is old.family:
            self._bring_choices(shelves, bare)
        settings = shelves.settings_for(bare)
        if staying and old.scene["settings"]["focus"].startswith("row:"):
            settings["focus"] = old.scene["settings"]["focus"]
        draft: Draft = {
            "model": bare.scene["model"],
            "data": data,
            "file": change.get("file", shelves.of_data.get("file", "")),
            "edits": shelves.of_data.get("edits", []),
            "interventions": shelves.of_question(bare).get("interventions", []),
            "settings": settings | {name: bare.scene["settings"][name] for name in QUESTION},
            "step": old.scene["step"],
        }
        new = self._settled(draft)
        shelves.take(new, set(settings))
        if aside := shelves.as_aside():
            new.scene["aside"] = aside
        mended = run_class(new.scene["model"]).adapt(new, new)
        return self._mended(new, {name: value for name, value in mended.items() if name not in self.asked})

    def _leave(self, shelves: Shelves, source: str) -> None:
        """The target's default is whichever was asked for, so it is put aside by itself."""
        old = self.old
        left = shelves.of_data.setdefault("settings", {})
        book = DATASETS[old.scene["data"]].settings if old.own_table is None else {}
        table = old.experiment.source
        if old.experiment.target != book.get("target", table.usual_target):
            left["target"] = old.experiment.target
        given = given_by_opening(old)  # which suited that data, and does not come along
        for name in given:
            shelves.general.get(old.family.name, {}).get("settings", {}).pop(name, None)
        visited = source in shelves.elsewhere
        shelves.turn(old.ids["source"], source)
        if source in DATASETS and not visited:  # as much noise, and as many points
            names = [param.name for param in DATASETS[source].params if param.name not in given]
            shelves.of_data["settings"] = {name: left[name] for name in names if name in left}

    def _homework_begun(self, shelves: Shelves) -> Settings:
        """The settings that make the table this family's homework, unless it is already or cannot be."""
        family = family_of(self._model(shelves, None))
        mine = shelves.of_data.get("settings", {})
        families = mine.get(HOMEWORK_IN.name, [])
        if self.table is None or not can_be_homework(self.table, family) or family.name in families:
            return {}
        is_open = not (mine.keys() | self.asked.keys()) & set(QUESTION)
        return {HOMEWORK_IN.name: [*families, family.name]} | (
            question(self.table, family) if is_open else {}
        )

    def _bring_choices(self, shelves: Shelves, bare: Resolved) -> None:
        """What she changed in the last exercise holds in the next, and its numbers if it is of one shape."""
        old = self.old
        before, now = ((len(one.experiment.features), len(one.experiment.targets)) for one in (old, bare))
        values = old.scene["settings"]
        lent = Shelves(old.scene.get("aside", {})).lent.items()
        choices = {
            param.name: values[param.name]
            for param in old.sheet.groups["model"]
            if not param.among
            and (param.name, values[param.name]) not in lent
            and (before == now if param.per_data else values[param.name] != param.plain(param.default))
        }
        shelves.offer(bare, choices)
        if self.change.get("forget") == old.ids["source"]:
            shelves.of_question(bare)["interventions"] = run_class(old.scene["model"]).portable(old)

    def _bare(self, shelves: Shelves, data: str, staying: bool, begun: Settings) -> Resolved:
        """The new question and model with no other choice, which tells what settings there are."""
        old, mine = self.old, shelves.of_data.setdefault("settings", {})
        if staying:
            mine |= {name: old.scene["settings"][name] for name in (*QUESTION, "ignored")}
            target = self.asked.get("target", old.experiment.target)
            mine["ignored"] = [name for name in mine["ignored"] if name != target]
            if not self._is_same_target(target):
                del mine["task"]
                mine.pop("more_targets", None)
        mine |= begun
        chosen = mine | self.asked
        names = (*QUESTION, HOMEWORK_IN.name, *begun)
        draft: Draft = {
            "data": data,
            "settings": {name: chosen[name] for name in names if chosen.get(name)},
        }
        model = self._model(shelves, None if staying else data)
        try:
            return self._resolved({**draft, "model": model})
        except MelonError as error:
            if error.code != "only_classifies" or "model" in self.change:
                raise
            self.lost.append(notice("lost.model", model=error.notice["values"]["model"]))
            return self._resolved({**draft, "model": regressor_for(model)})

    def _is_same_target(self, target: str) -> bool:
        before = self.old.experiment.source
        now = before if self.table is None else self.table
        same_name = target == self.old.experiment.target and target in now.names
        return same_name and (now[target].categories is None) == (before[target].categories is None)

    def _model(self, shelves: Shelves, new_data: str | None) -> str:
        if "model" in self.change:
            return self.change["model"]
        if family := self.change.get("family"):
            last = shelves.general.get(family, {}).get("model", "")
            return last if last in MODELS else FAMILIES[family].usual_model
        of_book = DATASETS[new_data].model if new_data in DATASETS else None
        if self.resumed_model in MODELS:
            return self.resumed_model
        return of_book or self.old.scene["model"]

    def _settled(self, draft: Draft) -> Resolved:
        """The draft with the change laid over it. An earlier choice that stands in the way gives way."""
        change = self.change
        edits = _merged([*([] if change.get("unedited") else draft["edits"]), *change.get("edits", [])])
        settings = draft["settings"] | change.get("settings", {})
        draft = {**draft, "settings": settings, "typed": change.get("typed", {}), "edits": edits}
        while True:
            try:
                new = self._resolved(draft).check()
            except MelonError as error:
                name = error.notice["values"].get("setting", "")
                if name in self.asked or name in (*QUESTION, "ignored") or name not in settings:
                    raise
                del settings[name]
                self.lost.append(notice("lost.setting", setting=name))
                continue
            if not (pruned := self._without_absent_names(new)):
                return new
            settings |= pruned
            self.lost += [notice("lost.adapted", setting=name) for name in pruned]

    def _without_absent_names(self, new: Resolved) -> Settings:
        """Of the settings that name features or classes, those that name one which is gone."""
        present = {"features": new.experiment.features, "classes": new.experiment.classes}
        pruned: Settings = {}
        for param in (*new.sheet.groups["model"], *new.sheet.groups["view"]):
            value = new.scene["settings"][param.name]
            if param.among in present and value and param.name not in self.asked:
                names = value if param.many else [value]
                kept = [name for name in names if name in present[param.among]]
                if kept != names:
                    pruned[param.name] = kept or None
        return pruned

    def _resolved(self, draft: Draft) -> Resolved:
        return resolve(draft, self.table, self.old)

    def _with_settings(self, new: Resolved, settings: Settings) -> Resolved:
        return self._resolved(cast(Draft, {**new.scene, "settings": new.scene["settings"] | settings}))

    def _is_other_fit(self, new: Resolved) -> bool:
        return new.ids["fit"] != self.old.ids["fit"]

    def with_interventions(self, new: Resolved, were_aside: bool) -> Resolved:
        """Those of the change, or else those that the new fit can still follow."""
        run, made = run_class(new.scene["model"]), new.scene["interventions"]
        if "interventions" not in self.change and (were_aside or self._is_other_fit(new)):
            kept = run.follow(new, made if were_aside else run.portable(self.old))
            if len(kept) < len(made):
                self.lost.append(notice(f"lost.interventions.{new.family.name}", count=len(made) - len(kept)))
            new = replace(new, scene={**new.scene, "interventions": kept})
        if self._is_other_fit(new) and (view := run.outdated(new.scene["settings"])):
            new = self._with_settings(new, view)
        kept = self.change.get("interventions", new.scene["interventions"])
        return replace(new, scene={**new.scene, "interventions": kept})

    def with_step(self, new: Resolved) -> Resolved:
        if self._is_other_fit(new):
            new.scene["step"] = 0 if self.change.get("playing") else None
            new.scene.pop("checkpoint", None)
        if "step" in self.change:
            new.scene["step"] = STEP.check(self.change["step"])
        return new


def _merged(edits: list[Edit]) -> list[Edit]:
    """One edit a row, the latest last."""
    rows: dict[int, Edit] = {}
    for edit in edits:
        earlier = rows.pop(edit["row"], edit)
        rows[edit["row"]] = {**earlier, **edit, "cells": earlier["cells"] | edit["cells"]}
    return list(rows.values())
