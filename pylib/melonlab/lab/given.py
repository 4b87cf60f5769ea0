"""A model that a program gave the lab, with what a scene cannot say about it: functions, weights, a seed."""

import inspect
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

from ..data.table import Column
from ..errors import Notice, notice
from ..estimator import Estimator
from ..evaluate.experiment import Experiment
from ..params import Param, Settings
from .run import Run


@dataclass(frozen=True, eq=False)
class Given:
    """Its settings are the defaults on its table, as a book's are on the book's."""

    model: str
    unfitted: Estimator  # of her class, with her parameters and the seed that her fit drew
    prepare: Settings
    settings: Settings  # the model's
    objects: dict[str, dict[str, Any]] = field(default_factory=dict)  # by setting, and by their words in it
    weights: Column | None = None
    # For a model that was trained elsewhere: the id of its fit, and the run that shows it without fitting.
    fit: str = ""
    run: Callable[[Experiment, list[dict[str, Any]]], Run] | None = None
    keeps: str = ""  # the run makes the interventions that have this field; any other starts a fit of ours

    def presets(self, model: str) -> Settings:
        return self.prepare | (self.settings if model == self.model else {})

    def offering(self, param: Param) -> Param:
        """With a word for each of her functions."""
        own = self.objects.get(param.name)
        return replace(param, words=(*param.words, *own)) if own else param

    def weights_for(self, kind: type[Estimator]) -> Column | None:
        return self.weights if "sample_weight" in inspect.signature(kind.fit_steps).parameters else None

    def estimator(self, model: str, usual: Estimator, settings: Settings, seed: int) -> Estimator:
        """What stands in place of the lab's ``usual`` estimator for these settings."""
        estimator = usual
        if model == self.model and isinstance(self.unfitted, type(usual)):
            reseeded = seed != self.prepare["seed"] and "random_state" in usual.declared()
            estimator = copy(self.unfitted).set_params(**({"random_state": seed} if reseeded else {}))
        return estimator.set_params(**{name: self._meant(name, value) for name, value in settings.items()})

    def _meant(self, name: str, value: Any) -> Any:
        if name not in self.objects:
            return value
        if isinstance(value, list):
            return [self._meant(name, one) for one in value]
        return self.objects[name].get(value, value)

    def notices(self, on_show: bool, experiment: Experiment) -> list[Notice]:
        told = [notice("imported.refitted")] if self.run and not on_show else []
        if self.weights is not None:
            told.append(notice("notebook.unweighted" if experiment.weights is None else "notebook.weighted"))
        return told
