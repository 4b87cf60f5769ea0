"""One lab at work: its scene, the fit in progress, and the moment being shown.

The page, the command line and the tests all drive this same object.
"""

import math
import warnings
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from time import perf_counter
from typing import Any, TypedDict

import numpy as np

from ..arrays import Array, Ints
from ..data.table import Table
from ..errors import MelonError, MelonWarning
from ..estimator import Estimator
from ..evaluate.crossval import predicting
from ..evaluate.experiment import Experiment
from ..evaluate.scores import score
from ..pausing import SLICE, Shared, Work, finish
from ..worked.writer import Writer
from .plane import Plane, make_plane
from .run import Moment, Run
from .scenes import Draft, Resolved, Scene, resolve


class Scores(TypedDict):
    """Accuracy, or R² for regression. None where there are no such rows."""

    train: float | None
    validation: float | None
    test: float | None


class Summary(TypedDict):
    model: str
    task: str
    target: str
    rows: int
    features: list[str]
    scores: Scores


class Session:
    resolved: Resolved
    plane: Plane | None
    run: Run

    def __init__(self, table: Table | None = None) -> None:
        self.table = table  # the user's own, for scenes that leave it out
        self.namespace: dict[str, Any] | None = None  # the globals of the user's code, once it has run
        self.step: int | None = None  # the step on show; None until there is one
        self.progress = 0.0
        self.failure: Exception | None = None  # why the scene has no model
        self.next_frame = 0.0  # by the clock, the earliest that a fit in progress is drawn again
        self._fitting: Iterator[float] | None = None
        self._fit_to_end = False
        self._end: int | None = None
        self._predicted: tuple[int, Shared[Array]] | None = None

    @property
    def scene(self) -> Scene:
        return self.resolved.scene

    @property
    def experiment(self) -> Experiment:
        return self.resolved.experiment

    def open(self, draft: Draft) -> "Session":
        """A scene that is refused changes nothing."""
        return self.turn_to(resolve(draft, self.table, self.before))

    @property
    def before(self) -> Resolved | None:
        """The scene on show, if there is one yet."""
        return getattr(self, "resolved", None)

    def turn_to(self, resolved: Resolved) -> "Session":
        """Keeps the fit if it still applies."""
        before, scene = self.before, resolved.check().scene
        plane = self._plane_for(resolved, before)
        same_fit = before is not None and _fit_of(before) == _fit_of(resolved)
        same_run = same_fit and self.run.interventions == scene["interventions"]
        if not same_run or (scene["step"] is None and not self._fit_to_end):
            run = resolved.run()
            previous = self.run if same_fit and not self.failure and type(self.run) is type(run) else None
            self._fitting = run.fit(scene["step"], previous, scene.get("checkpoint"))
            self.run, self._fit_to_end, self.failure = run, scene["step"] is None, None
            self.step, self.progress, self._end, self._predicted = None, 0.0, None, None
        self.resolved, self.plane, self.view = resolved, plane, resolved.sheet.of("view")
        return self

    def fork(self) -> "Session":
        """Another session on this scene, which shares the fit if that has ended."""
        twin = Session(self.table) if self.fitting else copy(self)
        return twin.turn_to(replace(self.resolved, scene=self.scene.copy()))

    def at(self, step: int | None) -> "Session":
        """This session as it is at another step of its fit, to be looked at and not changed."""
        if step is None or self.step in (None, step):
            return self
        twin = copy(self)
        twin.step, twin._predicted = self.run.go(min(step, self.run.last or 0), math.inf), None
        return twin

    @property
    def fitting(self) -> bool:
        """The fit has not reached its end, whether or not anything is still advancing it."""
        return self._fitting is not None

    def _plane_for(self, resolved: Resolved, before: Resolved | None) -> Plane | None:
        def asked(of: Resolved) -> tuple[Any, ...]:
            return of.experiment, of.sheet.values["x_axis"], of.sheet.values["y_axis"], of.family.true_shape

        plane = self.plane if before and asked(before) == asked(resolved) else make_plane(*asked(resolved))
        return plane and plane.sliced(resolved.sheet.values["held"], resolved.sheet.values["focus"])

    def advance(self, seconds: float = SLICE, halted: bool = False) -> bool:
        """Work for about that long, and say whether the scene's step has been reached.

        While ``halted`` it only moves among the steps that there are.
        """
        if self.failure:
            raise self.failure
        wanted = self.scene["step"]
        try:
            if not halted:
                self._fit(seconds)
        except Exception as error:
            self.failure, self.step = error, None  # what it had reached is no model of this scene
            raise
        if (last := self.run.last) is None:
            return self._fitting is None
        if self._fitting is not None:
            self.step = last if wanted is None else self.run.go(min(wanted, last), seconds)
            return False
        if wanted is None:  # the end of the fit, though an endless run may have played on since
            wanted = last if self._end is None else self._end
        before, self.step = self.step, self.run.go(wanted, seconds)
        return self.step in (wanted, before)

    def _fit(self, seconds: float) -> None:
        if self._fitting is None:
            return
        deadline = perf_counter() + seconds
        fitting, self._fitting = self._fitting, None
        self.resolved.require_own_parts()
        self.experiment.require_training_rows()
        with warnings.catch_warnings(action="ignore", category=MelonWarning):  # the run's notices tell them
            for self.progress in fitting:
                if perf_counter() > deadline:
                    self._fitting = fitting
                    return
        self.progress, self._end = 1.0, self.run.last

    @property
    def at_result(self) -> bool:
        """The scene asks for the end of the fit, and that is on show."""
        return self.scene["step"] is None and self.step is not None and self.step == self._end

    def finish(self) -> "Session":
        while not self.advance(1.0):
            pass
        return self

    def play(self, steps: int, seconds: float) -> None:
        """Go up to that many steps further."""
        self.step = self.scene["step"] = self.run.go(self.moment.step + steps, seconds)

    @property
    def moment(self) -> Moment:
        if self.step is None:
            raise MelonError("no_model_yet")
        return Moment(self.step, self.view, self.plane)

    @property
    def model(self) -> Estimator:
        """The model at the step on show."""
        return self.run.model_at(self.moment.step)

    def writer(self, lang: str) -> Writer:
        return Writer(lang, self.view["notation"], self.view["digits"], self.experiment.table.glossary)

    def predicting(self) -> Work[Array]:
        """Work out ``predicted`` in slices, since a large kernel machine takes seconds over it."""
        step = self.moment.step
        if not self._predicted or self._predicted[0] != step:
            self._predicted = step, Shared(_predictions(self.experiment, self.model))
        return self._predicted[1].joined()

    @property
    def predicted(self) -> Array:
        """Rows × targets: the predicted class's index or value, at the step on show. NaN for unused rows."""
        return finish(self.predicting())

    def scores(self) -> Scores:
        return self.scores_of(self.predicted)

    def scores_of(self, predicted: Array) -> Scores:
        parts = self.experiment.train, self.experiment.validation, self.experiment.test
        train, validation, test = (self._score(rows, predicted) for rows in parts)
        return {"train": train, "validation": validation, "test": test}

    def _score(self, rows: Ints, predicted: Array) -> float | None:
        experiment = self.experiment
        if len(rows) < (1 if experiment.task == "classification" else 2):  # R² of one row means nothing
            return None
        actual = experiment.outcomes[rows] if experiment.task == "classification" else experiment.y(rows)
        value = score(experiment.task, actual, predicted[rows])
        return value if math.isfinite(value) else None

    def summary(self) -> Summary:
        experiment = self.experiment
        return {
            "model": self.scene["model"],
            "task": experiment.task,
            "target": experiment.target,
            "rows": len(experiment.train) + len(experiment.validation) + len(experiment.test),
            "features": experiment.features,
            "scores": self.scores(),
        }


def _fit_of(resolved: Resolved) -> tuple[Any, ...]:
    return resolved.scene["model"], resolved.experiment, resolved.sheet.of("model")


def _predictions(experiment: Experiment, model: Estimator) -> Work[Array]:
    rows = experiment.used_rows
    outputs = yield from predicting(experiment, model, rows)
    outputs = experiment.class_index(outputs) if experiment.task == "classification" else outputs
    predicted = np.full((len(experiment.table), len(experiment.targets)), np.nan)
    predicted[rows] = outputs.reshape(len(rows), -1)
    return predicted
