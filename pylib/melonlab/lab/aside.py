"""Choices that do not apply to the data or the model on show wait in the scene's ``aside`` until they do.

``general`` holds those that suit any data, by family. ``here`` holds those about the data on show, and
``elsewhere`` the same for other data, by its id. Within these two, a family's choices belong to one question,
such as "<family> classification species". The key "" stands for every family. Choices about the model of the
user's own homework belong to that table whatever the question, under "<family>". ``detour`` holds
the general choices that a lesson or a book's example displaced.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from typing import TypeVar, cast

from ..data.builtin import DATASETS
from ..errors import MelonError
from ..params import Param, Settings
from .parts import Aside, Choices, Detour
from .run import run_class
from .scenes import VIEW, Group, Resolved

SHARED = ""
Entries = TypeVar("Entries", bound=Mapping[str, object])


class Shelves:
    """An ``Aside`` to put choices on and take them from."""

    def __init__(self, aside: Aside) -> None:
        copy = deepcopy(aside)
        self.general, self.here = copy.get("general", {}), copy.get("here", {})
        self.elsewhere = copy.get("elsewhere", {})
        detour = copy.get("detour", {})
        self.back, self.lent = detour.get("back", ""), detour.get("lent", {})
        self.displaced, self.example = detour.get("displaced", {}), detour.get("example", "")

    def as_aside(self) -> Aside:
        elsewhere = {source: _tidied(shelf) for source, shelf in self.elsewhere.items()}
        whole: Aside = {"general": _tidied(self.general), "here": _tidied(self.here)}
        # One's own table is listed even with no choice about it, so that the page can offer it again.
        whole["elsewhere"] = {key: shelf for key, shelf in elsewhere.items() if shelf or key not in DATASETS}
        detour: Detour = {
            "back": self.back if self.back in whole["elsewhere"] else "",
            "displaced": {key: was for key, was in self.displaced.items() if key in whole["elsewhere"]},
            "example": self.example,
            "lent": self.lent,
        }
        whole["detour"] = _filled(detour)
        return _filled(whole)

    def displace(self, model: str) -> None:
        """A detour begins. Data that an earlier one displaced still waits with the choices of that time."""
        for source in self.elsewhere:
            self.displaced.setdefault(source, {"model": model, "general": _tidied(self.general)})

    def forget(self, source: str) -> None:
        self.elsewhere.pop(source, None)
        self.displaced.pop(source, None)

    def end_detour(self, source: str) -> str | None:
        """She turns to work of her own. Returns the model that it had, if a detour displaced it."""
        for choices in self.general.values():
            settings = choices.get("settings", {})
            for name in settings.keys() & self.lent.keys():
                if settings[name] == self.lent[name]:
                    del settings[name]
        self.back, self.example, self.lent = "", "", {}
        if (was := self.displaced.get(source)) is None:
            return None
        # Her other tables shared these choices, and from now on follow them again.
        self.displaced = {key: other for key, other in self.displaced.items() if other != was}
        self.general = was["general"]
        return was["model"]

    def put(self, resolved: Resolved) -> None:
        """All that the user has made or chosen in this scene."""
        scene = resolved.scene
        for param, settings in self._homes(resolved):
            if (value := scene["settings"][param.name]) != param.plain(param.default):
                settings[param.name] = value
        if scene["model"] != resolved.family.usual_model:
            self.general.setdefault(resolved.family.name, {})["model"] = scene["model"]
        self.of_question(resolved)["interventions"] = run_class(scene["model"]).portable(resolved)
        self.of_data.update({"edits": scene["edits"], "file": scene.get("file", "")})

    def offer(self, resolved: Resolved, choices: Settings) -> None:
        """As if they had been made in this scene before."""
        for param, settings in self._homes(resolved):
            if param.name in choices:
                settings[param.name] = choices[param.name]

    def turn(self, source: str, to: str) -> None:
        """From one set of data to another, or to the earlier work on this one that a lesson displaced."""
        left, replaces = self.here, source not in self.elsewhere or self.of_data.get("edits")
        self.here = self.elsewhere.pop(to, {})
        if replaces:
            self.elsewhere[source] = left

    def settings_for(self, resolved: Resolved) -> Settings:
        """Those that this scene has, and with values that it allows."""
        found: Settings = {}
        for param, settings in self._homes(resolved):
            if param.name in settings:
                with suppress(MelonError):
                    found[param.name] = param.plain(settings[param.name])
        return found

    def take(self, resolved: Resolved, names: set[str]) -> None:
        """Let go of what the scene holds now."""
        of_model = resolved.sheet.of("model")
        for param, settings in self._homes(resolved):
            # A choice that is this model's default stays, since `put` could not tell that it was one.
            is_default = param.name in of_model and settings.get(param.name) == param.plain(param.default)
            if param.name in names and not is_default:
                settings.pop(param.name, None)
        self.general.get(resolved.family.name, {}).pop("model", None)
        self.of_question(resolved).pop("interventions", None)
        self.of_data.update({"edits": [], "file": ""})

    @property
    def of_data(self) -> Choices:
        return self.here.setdefault(SHARED, {})

    def of_question(self, resolved: Resolved) -> Choices:
        experiment = resolved.experiment
        return self.here.setdefault(f"{resolved.family.name} {experiment.task} {experiment.target}", {})

    def _homes(self, resolved: Resolved) -> Iterator[tuple[Param, Settings]]:
        for group, params in resolved.sheet.groups.items():
            for param in params:
                if param.name != "focus":
                    yield param, self._home(param, group, resolved).setdefault("settings", {})

    def _home(self, param: Param, group: Group, resolved: Resolved) -> Choices:
        if group in ("data", "prepare"):
            return self.of_data
        shared = group == "view" and any(param.name == other.name for other in VIEW)
        if param.per_data or param.among or param.name in resolved.sheet.presets:
            return self.of_data if shared else self.of_question(resolved)
        if group == "model" and resolved.is_homework:
            return self.here.setdefault(resolved.family.name, {})
        return self.general.setdefault(SHARED if shared else resolved.family.name, {})


def _tidied(shelf: dict[str, Choices]) -> dict[str, Choices]:
    return _filled({key: _filled(choices) for key, choices in shelf.items()})


def _filled(entries: Entries) -> Entries:
    return cast(Entries, {key: value for key, value in entries.items() if value})
