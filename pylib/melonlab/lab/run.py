"""A run is one scene being fitted: the timeline, and what the page shows at any moment of it.

Each family has a subclass, which its ``Family`` record names.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NotRequired, TypedDict

from ..arrays import Floats, Ints
from ..data.images import Pixels
from ..errors import MelonError, Notice, notice
from ..estimator import Estimator
from ..evaluate.experiment import Experiment
from ..params import Param, Settings
from ..registry import family_of
from ..worked.document import Block, Document
from ..worked.writer import Writer
from .gallery import Gallery
from .plane import Plane

if TYPE_CHECKING:
    from .scenes import Resolved


class Stride(TypedDict):
    """A size of step that the timeline offers. Its label is ``timeline.stride.<name>``."""

    name: str
    steps: int


class Timeline(TypedDict):
    step: int  # from 0
    last: int
    label: Notice  # "split on 纹理"; the page translates values that the glossary knows
    strides: list[Stride]  # smallest first; empty if there is only one size
    usual: NotRequired[str]  # the stride until the user picks one; by default the largest
    endless: bool  # playing goes on past ``last``


@dataclass(frozen=True)
class Moment:
    """What is being looked at."""

    step: int
    view: Settings  # the view settings, the family's own included; ``view["focus"]`` is the chosen tag
    plane: Plane | None  # None when no feature can be plotted
    step_shown: bool = True  # False where the result stands in place of the step's working


class Run:
    VIEW: ClassVar[tuple[Param, ...]] = ()  # the family's settings that change the pictures, not the fit
    NUMERIC: ClassVar[bool] = True  # the model needs its data encoded and filled
    INSETS: ClassVar[tuple[type, ...]] = ()  # the TypedDicts in its insets, so that the page gets their types

    def __init__(
        self, experiment: Experiment, estimator: Estimator, interventions: list[dict[str, Any]]
    ) -> None:
        """Check the interventions, which come from links and files. Leave all real work to ``fit``."""
        self.experiment = experiment
        self.estimator = estimator  # not yet fitted, with the scene's parameters and seed
        self.interventions = interventions

    @classmethod
    def suggest(cls, experiment: Experiment, model: str) -> Settings:
        """Defaults that suit this data better than the library's."""
        return {}

    @classmethod
    def formerly_suggested(cls, experiment: Experiment, version: int) -> Settings:
        """Like ``Model.former_defaults``, for those that depended on the data."""
        return {}

    @classmethod
    def suggest_for_project(cls, settings: Settings) -> Settings:
        """Further defaults for a real table that is too large to be homework, given the other settings."""
        return {}

    @classmethod
    def suit_recipe(cls, recipe: Settings, experiment: Experiment) -> Settings:
        """The settings of the family's homework example, as far as they suit the user's own small table."""
        return recipe

    @classmethod
    def steadied(cls, settings: Settings, experiment: Experiment) -> Settings:
        """The settings that are worked out from the unedited rows, so that no edit moves them."""
        return {}

    @classmethod
    def in_force(cls, settings: Settings) -> dict[str, str]:
        """What "auto" would stand for, in the model's settings whose controls are to name that instead."""
        return {}

    @classmethod
    def uses_validation(cls, settings: Settings) -> bool:
        """Whether some training rows are to be set aside as ``experiment.validation``."""
        return False

    @classmethod
    def adapt(cls, before: "Resolved", after: "Resolved") -> Settings:
        """New values for the model's settings that hang on what the user changed.

        When a scene comes back from being put aside, it is its own ``before``.
        """
        return {}

    @classmethod
    def outdated(cls, settings: Settings) -> Settings:
        """New values for the view settings that point at parts of one fit, which the next does not have."""
        return {}

    @classmethod
    def portable(cls, scene: "Resolved") -> list[dict[str, Any]]:
        """The scene's interventions, with whatever ``follow`` needs to find their places in another fit."""
        return scene.scene["interventions"]

    @classmethod
    def follow(cls, scene: "Resolved", made: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Of interventions that were made in another fit, those that mean something in this one."""
        kept = []
        for intervention in made:
            with suppress(MelonError):
                cls(scene.experiment, scene.outline(), [intervention])
                kept.append(intervention)
        return kept

    def fit(self, step: int | None, previous: "Run | None", checkpoint: str | None) -> Iterator[float]:
        """Fit at least as far as ``step`` (None: to the end), yielding the share done every few milliseconds.

        Between yields, once ``last`` is not None, every step up to it can be shown. ``previous`` is the run
        before, if only the interventions differ; ``checkpoint`` is what ``self.checkpoint`` once returned.
        Both only save time.
        """
        raise NotImplementedError

    @property
    def last(self) -> int | None:
        """The last step so far, or None while there is nothing to show."""
        raise NotImplementedError

    def go(self, step: int, seconds: float) -> int:
        """Move towards ``step`` for about ``seconds``; return the step reached. Endless runs train on."""
        return max(0, min(step, self.last or 0))

    def checkpoint(self, step: int) -> str | None:
        """Packed state that lets a stored scene return to a late step, and to how far the run had got."""
        return None

    def chosen_arguments(self) -> dict[str, Any] | None:
        """The interventions as further arguments of the estimator's ``fit``; None if it cannot take them."""
        return None if self.interventions else {}

    def timeline(self, step: int) -> Timeline:
        raise NotImplementedError

    def model_at(self, step: int) -> Estimator:
        """A fitted estimator as it stood after that step. At the last step it is the finished model."""
        raise NotImplementedError

    def arrives_at(self, model: Estimator) -> bool:
        """Whether the finished fit is this model, as far as its answers on the training rows cannot tell."""
        return True

    def picture(self, moment: Moment) -> Any:
        """The family's part of a frame, a TypedDict whose ``family`` field names it."""
        raise NotImplementedError

    def picture_asking(self, before: Moment, step: int) -> Any:
        """The picture of the moment before a step, pointing at what that step is about."""
        return self.picture(before)

    def chosen_rows(self, moment: Moment) -> tuple[int, Ints, Floats] | None:
        """The chosen node's number, its training rows and their weights there, if the model has nodes."""
        return None

    def notices(self, step: int) -> list[Notice]:
        """What the user must know: divergence, an iteration limit, a local optimum."""
        return []

    def gallery(self, moment: Moment, pixels: Pixels) -> Gallery | None:
        """Where the rows are images: what the model has learnt, as images too."""
        return None

    def feature_in_view(self, moment: Moment) -> str | None:
        """The one feature that the step or the chosen thing is about, if there is such a one."""
        return None

    def features_asked(self, step: int, row: Any) -> list[str]:
        """For a model that looks at a few features of a row in turn, those."""
        return []

    def outcome(self, step: int) -> Notice:
        """The model that the fit ended with, at that step, in a few words."""
        return notice("result.outcome")

    def learnt(self, moment: Moment, writer: Writer) -> list[Block]:
        """The same in a few plain sentences, without its scores."""
        return []

    @property
    def ends_in_answer(self) -> bool:
        """Whether the last step is the one that a student compares with her book's answer."""
        return False

    def worked(self, moment: Moment, writer: Writer) -> Document:
        """The step, worked out."""
        raise NotImplementedError

    def worked_focus(self, moment: Moment, writer: Writer) -> Document | None:
        """The chosen thing worked out: a row's prediction, or a weight's gradient."""
        return None

    def worked_prediction(self, step: int, row: Any, writer: Writer) -> Document:
        """How the model arrives at its prediction for one row, given as ``experiment.inputs`` gives it."""
        raise NotImplementedError

    def solution(self, writer: Writer) -> Iterator[Document]:
        """The whole worked solution, as ``melonlab explain`` prints it."""
        for step in range((self.last or 0) + 1):
            yield self.worked(
                Moment(step, {p.name: p.default for p in self.VIEW} | {"focus": ""}, None), writer
            )


def run_class(model: str) -> type[Run]:
    family = family_of(model)
    found: type[Run] = family.load(family.run)
    return found
