"""The record through which shared code knows a family of models. Each has one, in its ``__init__.py``.

Its parts are named and not imported, so that the page loads only what it shows, and lessons only when they
are opened. ``".run:TreeRun"`` is the name ``TreeRun`` in the module ``run`` of the family's folder.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from .params import Settings

Reference = str
VERSION = 3  # of scenes and model files alike. Raise it when a default changes, and list the former one below


@dataclass(frozen=True)
class Worksheet:
    draw: Reference  # from ``given`` and some Dice to a Problem, or to None if the numbers are unfriendly
    number: int  # unlike any other model's. It is part of the seed, so it must never change
    sketch: Reference | None = None  # the TypedDict of its figure, so that the page gets the type
    given: tuple[str, ...] = ()
    digits: int = 3
    from_table: Reference | None = None  # like ``draw``, with a lecturer's OwnTable before the Dice


@dataclass(frozen=True)
class Model:
    name: str  # as links, model files and the command line spell it
    classifier: Reference
    regressor: Reference | None = None
    worksheet: Worksheet | None = None
    former_defaults: Mapping[int, Settings] = field(default_factory=dict)  # by the last version to have them

    def defaults_in(self, version: int) -> Settings:
        """Those that have changed since, for what a scene or a model file of that version leaves unsaid."""
        defaults: Settings = {}
        for last in sorted(self.former_defaults, reverse=True):
            if version <= last:
                defaults |= self.former_defaults[last]
        return defaults


@dataclass(frozen=True)
class OwnPart:
    """A part of the model that a student may write herself. Its wording is ``own.<name>`` and ``….about``."""

    name: str  # of its page in the Code pane, and of the variable that her code sets
    setting: str  # in which it is the choice "own"
    recipe: Reference  # a ``teach.own_parts.Recipe``


@dataclass(frozen=True, kw_only=True)
class Welcome:
    """How a newcomer meets a family, in the page's Simple layout. Its scenes are the fields of a link."""

    opening: Mapping[str, str]  # its simplest idea
    homework: Mapping[str, str]  # a small table to type over
    opening_blocks: tuple[int, ...]  # those of its first working that are shown until she asks for the rest
    knobs: tuple[str, ...]  # the one or two settings that matter most
    beside: str = ""  # the model's tab that goes with the plot, if the plot alone does not show the model
    below: str = ""  # the tab of scores that goes under the working of a drawn set
    step_blocks: tuple[str, ...] = ()  # if any, the ids of those shown with the answer at the later steps


@dataclass(frozen=True, kw_only=True)
class Family:
    name: str
    package: str  # its folder, which also holds ``words/<language>.json`` and any ``teach/lessons/*.toml``
    place: int  # among the families, wherever they are listed
    models: tuple[Model, ...]
    run: Reference  # a subclass of ``lab.run.Run``
    replay: Reference  # for ``explain``: see ``worked.explain.Replay``

    welcome: Welcome | None = None  # with the messages ``welcome.<name>`` and ``welcome.<name>.picture``
    calls: Reference | None = None  # a module, whose functions the page calls as ``<name>.<function>``
    practice: Reference | None = None  # see ``teach.questions.Practice``
    worksheets: Mapping[str, Worksheet] = field(default_factory=dict)  # on topics other than its models
    exercises: Reference | None = None  # a tuple of ``teach.exercises.exercise.Exercise``
    quantities: Reference | None = None  # a subclass of ``lab.quantities.common.Quantities``, for lessons
    own_parts: tuple[OwnPart, ...] = ()
    widgets: tuple[str, ...] = ()  # the insets of its page that a lesson may show
    products: tuple[str, ...] = ()  # further forms in which its models can be exported
    export: Reference | None = None  # from a model, one of the products and a language to the text

    sklearn_kinds: tuple[str, ...] = ()  # the classes of scikit-learn whose fitted models it can take over
    imported: Reference = ".imported"  # a module for those: see ``melonlab.imported``

    first_step: int = 0  # −1 if there is something to see before anything is done
    printed_step: int | None = None  # of the figures in a printed solution; None is the last
    several_targets: bool = False
    true_shape: bool = False  # its plots keep angles and lengths
    target_powers: Mapping[str, int] = field(default_factory=dict)  # of parameters in the target's unit

    @property
    def folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    @property
    def usual_model(self) -> str:
        """The first that can do either task."""
        return next((model for model in self.models if model.regressor), self.models[0]).name

    def load(self, part: Reference) -> Any:
        path, _, name = part.partition(":")
        module = import_module(path, self.package)
        return getattr(module, name) if name else module
