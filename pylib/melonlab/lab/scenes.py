"""A scene is one JSON value that holds everything on screen. This is the one place that validates it.

A *draft* may leave anything out. Resolving it gives a scene with every setting spelt out, so that a stored
scene does not depend on today's defaults.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, get_type_hints

from ..data.builtin import DATASETS, load_dataset
from ..data.images import Pixels, find_pixels
from ..data.limits import HOMEWORK_ROWS
from ..data.packing import unpack_table
from ..data.table import Table
from ..errors import MelonError
from ..estimator import Estimator
from ..evaluate import experiment as experiments
from ..evaluate.experiment import Experiment
from ..evaluate.units import in_target_units
from ..family import VERSION, Family, OwnPart
from ..params import Param, Settings, require_known
from ..registry import MODELS, estimator_class, family_of, model_param
from ..worked.writer import NOTATIONS
from .axes import check_axes
from .given import Given
from .ids import Ids, data_id, id_of, table_id
from .migrations import migrated_edits
from .own import IN_FORCE, allowing_own, check_length, chosen_parts, put_in, written
from .parts import Draft as Draft
from .parts import Scene as Scene
from .parts import conforms
from .plane import check_held
from .recipes import HOMEWORK_IN, can_be_homework, recipe
from .run import Run, run_class

OWN_TABLE = "table"  # the name of the data when the scene carries its own
Group = Literal["data", "prepare", "model", "view"]

DATA = Param("data", "word", "moons", words=(*DATASETS, OWN_TABLE))
STEP = Param("step", "int", None, low=-1, high=2**53, optional=True)  # a family's first step may be −1
VIEW = (
    Param("x_axis", "text", None, optional=True, among="features", place="hidden"),
    Param("y_axis", "text", None, optional=True, among="features", place="hidden"),
    Param("regions", "word", "auto", words=("auto", "on", "off"), place="hidden", per_data=True),
    Param("held", "json", None, optional=True, place="hidden", per_data=True),
    Param("notation", "word", "zhou", words=NOTATIONS),
    Param("digits", "int", 3, low=1, high=10, slider=(1, 10)),
    Param("focus", "text", "", place="hidden", per_data=True),
    Param("scored_rows", "word", "test", words=("train", "validation", "test"), place="hidden"),
    Param("scores_view", "word", "overall", words=("overall", "errors", "roc"), place="hidden"),
    Param("first_column", "int", 1, low=1, high=2**31 - 1, place="hidden", per_data=True),
    Param("effect_of", "text", None, optional=True, among="features", place="hidden"),
    Param("cv_folds", "int", 5, low=2, high=100, place="hidden"),
    Param("sweep", "text", "", place="hidden"),
    Param("sweep_values", "text", "", place="hidden"),
    *(Param(f"{pane}_tab", "text", "", place="hidden") for pane in ("model", "data", "worked", "scores")),
)
# Deep inside the other parts, the code that uses a value checks it and says more than a type could.
_PARTS: dict[str, Any] = get_type_hints(Draft) | {"edits": list, "typed": dict}
_PARTS |= {"model": Any, "data": Any, "step": Any}


@dataclass
class SettingsSheet:
    """Settles a draft's settings group by group, since one group decides the parameters of the next."""

    draft: Draft
    presets: Settings  # a book's own settings
    groups: dict[Group, list[Param]] = field(default_factory=dict)  # with the defaults that applied
    values: Settings = field(default_factory=dict)
    former: Settings = field(default_factory=dict)  # the model's defaults when the draft was stored

    def given(self, param: Param) -> Any:
        if param.name in self.draft.get("typed", {}):
            return param.check(param.parse(str(self.draft["typed"][param.name])))
        unsaid = param.default if param.name in self.presets else self.former.get(param.name, param.default)
        return param.check(self.draft.get("settings", {}).get(param.name, unsaid))

    def settle(self, group: Group, params: Iterable[Param], suggested: Settings) -> Settings:
        defaults = suggested | self.presets
        self.groups[group] = [
            replace(p, default=defaults[p.name]) if p.name in defaults else p for p in params
        ]
        settled = {param.name: self.given(param) for param in self.groups[group]}
        self.values |= settled
        return settled

    def params(self) -> dict[str, Param]:
        return {param.name: param for params in self.groups.values() for param in params}

    def of(self, *groups: Group) -> Settings:
        return {param.name: self.values[param.name] for group in groups for param in self.groups[group]}

    def spelt_out(self) -> Settings:
        params = self.params()
        require_known([*self.draft.get("settings", {}), *self.draft.get("typed", {})], params)
        return {name: param.plain(self.values[name]) for name, param in params.items()}


@dataclass(frozen=True)
class Resolved:
    scene: Scene
    sheet: SettingsSheet
    experiment: Experiment
    given: Given | None = None

    @property
    def family(self) -> Family:
        return family_of(self.scene["model"])

    @property
    def own_table(self) -> Table | None:
        return self.experiment.source if self.scene["data"] == OWN_TABLE else None

    @property
    def is_homework(self) -> bool:
        """The user's own table is worked by the recipe of this family's example."""
        return _is_homework(self.sheet, self.experiment.source, self.family)

    @cached_property
    def pixels(self) -> Pixels | None:
        """If the rows are images."""
        dataset = DATASETS.get(self.scene["data"])
        experiment, side = self.experiment, dataset.image_side if dataset else None
        return find_pixels(experiment.table, experiment.features, experiment.target, side)

    @cached_property
    def ids(self) -> Ids:
        scene, data = self.scene, data_id(self.experiment)
        return {
            "source": scene["data"] if self.own_table is None else table_id(self.own_table),
            "data": data,
            "fit": self._fit_id(data, scene["interventions"]),
        }

    def _fit_id(self, data: str, interventions: list[dict[str, Any]]) -> str:
        return id_of(data, self.scene["model"], self.sheet.of("model"), interventions)

    @property
    def shows_imported(self) -> bool:
        """The scene is still that of a given model which was trained elsewhere."""
        if not self.given:
            return False
        others = [one for one in self.scene["interventions"] if self.given.keeps not in one]
        return self.given.fit == self._fit_id(self.ids["data"], others)

    def check(self) -> "Resolved":
        """Settings that do not suit the table are refused now, and not when something first needs them."""
        self.experiment.check()
        check_axes(self.experiment, self.sheet.values["x_axis"], self.sheet.values["y_axis"])
        check_held(self.experiment, self.sheet.values["held"])
        return self

    @property
    def own_parts(self) -> list[OwnPart]:
        """Those of the user's own that the scene chooses."""
        return chosen_parts(self.family, self.sheet.of("model"))

    def require_own_parts(self) -> None:
        for part in self.own_parts:
            written(part)

    def estimator(self) -> Estimator:
        """A new estimator with the scene's parameters and seed."""
        self.require_own_parts()
        return self.outline()

    def outline(self) -> Estimator:
        """The same, for its shape alone: the default stands in for a part whose code has not been run."""
        kind = estimator_class(self.scene["model"], self.experiment.task)
        seed = {"random_state": self.sheet.values["seed"]} if "random_state" in kind.declared() else {}
        settings = self.sheet.of("model")
        for own in self.own_parts:
            part = IN_FORCE[own.name].part if own.name in IN_FORCE else kind.declared()[own.setting].default
            settings[own.setting] = put_in(settings[own.setting], part)
        if self.given:
            return self.given.estimator(
                self.scene["model"], kind(**seed), settings, self.sheet.values["seed"]
            )
        return kind(**settings, **seed)

    def run(self) -> Run:
        """A new run of this scene."""
        if self.given and self.given.run and self.shows_imported:
            return self.given.run(self.experiment, self.scene["interventions"])
        return run_class(self.scene["model"])(self.experiment, self.outline(), self.scene["interventions"])


def resolve(
    draft: Draft, table: Table | None = None, previous: Resolved | None = None, given: Given | None = None
) -> Resolved:
    """``table`` stands for a packed table that the draft leaves out.

    ``previous`` saves time, and passes on the model that was ``given``.
    """
    _check_parts(draft)
    own = table is not None or "table" in draft
    data = DATA.check(draft.get("data", OWN_TABLE if own else DATA.default))
    dataset = DATASETS.get(data)
    sheet = SettingsSheet(draft, dataset.settings if dataset else {})

    source = _source(data, sheet, table, previous)
    target = sheet.given(replace(experiments.PARAMS[0], default=sheet.presets.get("target", "")))
    if target != sheet.presets.get("target", source.usual_target) and target:
        sheet.presets = {}  # the book's settings are for the book's question
    any_model = model_param()
    model = any_model.check(draft.get("model", (dataset and dataset.model) or any_model.default))
    given = None if dataset else given or (previous.given if previous else None)
    sheet.presets = given.presets(model) if given else sheet.presets
    suggested = experiments.default_settings(source, target)
    drawn = dataset is not None and dataset.group in ("points", "curves")
    if drawn:
        suggested["scale"] = "none"
    prepare = sheet.settle("prepare", experiments.PARAMS, suggested)

    run, family = run_class(model), family_of(model)
    if not family.several_targets:  # the further targets are no features either
        prepare |= {"more_targets": [], "ignored": [*prepare["ignored"], *prepare["more_targets"]]}
    experiment = Experiment(source, prepare, run.NUMERIC, edits=migrated_edits(draft, source))
    kind = estimator_class(model, experiment.task)
    declared = [given.offering(p) if given else p for p in kind.declared().values()]
    usable = [in_target_units(p, family, experiment) for p in declared if p.place != "library"]
    usable = [allowing_own(param, family) for param in usable]
    version = draft.get("version", VERSION)
    sheet.former = MODELS[model].defaults_in(version) | run.formerly_suggested(experiment.base, version)
    suggested = run.suggest(experiment.base, model)
    if _is_homework(sheet, source, family):
        suggested = suggested | run.suit_recipe(recipe(family, usable), experiment.base)
    params = sheet.settle("model", usable, suggested)
    if not drawn and len(source) > HOMEWORK_ROWS:
        params = sheet.settle("model", usable, suggested | run.suggest_for_project(params))
    experiment = replace(
        experiment,
        validating=run.uses_validation(params),
        class_order=params.get("class_order"),
        weights=given.weights_for(kind) if given else None,
    )
    sheet.settle("view", (*VIEW, *run.VIEW), {})

    scene: Scene = {
        "version": VERSION,
        "model": model,
        "data": data,
        "edits": experiment.edits,
        "settings": sheet.spelt_out(),
        "interventions": draft.get("interventions", []),
        "step": STEP.check(draft.get("step")),
    }
    for part in ("table", "file", "checkpoint", "aside", "notes"):
        if draft.get(part):
            scene[part] = draft[part]
    return Resolved(
        scene,
        sheet,
        previous.experiment if previous and previous.experiment == experiment else experiment,
        given,
    )


def _is_homework(sheet: SettingsSheet, table: Table, family: Family) -> bool:
    return family.name in sheet.values.get(HOMEWORK_IN.name, ()) and can_be_homework(table, family)


def _check_parts(draft: Any) -> None:
    if not isinstance(draft, dict):
        raise MelonError("not_a_scene")
    if draft.get("format") == "melonlab-model":
        raise MelonError("model_not_scene")
    if isinstance(version := draft.get("version"), int) and version > VERSION:
        raise MelonError("scene_version", found=version, known=VERSION)
    for part, value in draft.items():
        if part not in _PARTS or not conforms(value, _PARTS[part]):
            raise MelonError("scene_part", part=part)
    check_length(draft.get("notes", {}).get("code", {}))


def _source(data: str, sheet: SettingsSheet, table: Table | None, previous: Resolved | None) -> Table:
    settings = sheet.settle("data", DATASETS[data].params if data in DATASETS else (HOMEWORK_IN,), {})
    if data != OWN_TABLE:
        same = previous and previous.scene["data"] == data and previous.sheet.of("data") == settings
        return previous.experiment.source if previous and same else load_dataset(data, **settings)
    if "table" in sheet.draft:
        return unpack_table(sheet.draft["table"])
    if table is None:
        raise MelonError("scene_part", part="table")
    return table
