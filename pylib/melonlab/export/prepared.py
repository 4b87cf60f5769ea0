"""A model together with the preparation of its data, so that it predicts from a table as it was read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self, cast

from ..arrays import Array
from ..data.cells import USUAL, Dialect
from ..data.preparation import Preparation
from ..data.schema import Schema
from ..data.targets import Task
from ..display import Display, Displayed, heading
from ..estimator import Classifier, Estimator
from ..evaluate.experiment import Experiment


@dataclass(frozen=True)
class PreparedModel(Displayed):
    """Both parts are fitted already. Columns are matched by name, and any others are passed over."""

    preparation: Preparation | None
    estimator: Estimator
    target: str | Sequence[str] = "y"
    target_dialect: Dialect = USUAL  # for the true answers in a file to score

    @classmethod
    def of(cls, experiment: Experiment, estimator: Estimator) -> Self:
        dialect = experiment.table[experiment.target].dialect
        return cls(experiment.preparation, estimator, experiment.targets, dialect)

    @classmethod
    def around(cls, model: "Estimator | PreparedModel") -> "PreparedModel":
        """Whichever kind of model a file held, as this kind."""
        return model if isinstance(model, PreparedModel) else cls(None, model)

    @property
    def targets(self) -> list[str]:
        return [self.target] if isinstance(self.target, str) else list(self.target)

    @property
    def task(self) -> Task:
        return "classification" if isinstance(self.estimator, Classifier) else "regression"

    @property
    def schema(self) -> Schema:
        """The columns that it reads."""
        return (self.preparation or self.estimator).schema_

    def inputs(self, X: Any) -> Any:
        return self.preparation.transform(X) if self.preparation else X

    def predict(self, X: Any) -> Array:
        return self.estimator.predict(self.inputs(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        return self.estimator.score(self.inputs(X), y, sample_weight)

    _repr_pretty_ = Displayed._repr_pretty_  # IPython would otherwise prefer the dataclass's repr

    def _display(self) -> Display | None:
        shown = self.estimator._display()
        return heading(f"{self.preparation!r} →").then(shown) if shown and self.preparation else shown

    # These exist only if the estimator has them, as scikit-learn's tools expect.

    @property
    def classes_(self) -> Array:
        return cast(Classifier, self.estimator).classes_

    @property
    def class_order_(self) -> Array:
        return cast(Classifier, self.estimator).class_order_

    @property
    def predict_proba(self) -> Any:
        return self._on_inputs("predict_proba")

    @property
    def decision_function(self) -> Any:
        return self._on_inputs("decision_function")

    def _on_inputs(self, name: str) -> Any:
        method = getattr(self.estimator, name)
        return lambda X: method(self.inputs(X))
