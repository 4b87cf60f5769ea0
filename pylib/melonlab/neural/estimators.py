"""The two networks. They differ in their last layer, and in how targets become what it should give."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from ..arrays import Array, Floats, Ints
from ..data.spreads import tamed
from ..data.targets import numeric_target
from ..errors import MelonError
from ..estimator import Classifier, Regressor
from ..params import Settings
from .activations import SIGMOID, SOFTMAX
from .base import MLP
from .losses import softplus
from .parameters import CLASSIFIER, REGRESSOR
from .training import Rows

EVEN = 2e-16  # a sum such as 0.1 + 0.2 − 0.3 is a tie, which goes to the first class


@dataclass(kw_only=True, repr=False, eq=False)
class MLPClassifier(MLP, Classifier):
    """A network with one sigmoid output for two classes, and otherwise an output for each class."""

    PARAMS = CLASSIFIER

    output_activation: str = "auto"
    loss: str = "cross_entropy"
    class_order: Sequence[str] | None = None

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """One more epoch on these rows. The first call lists ``classes`` if its rows lack some."""
        if not hasattr(self, "schema_"):
            self.start(X, y, classes=classes, early_stopping=False)
        elif classes is not None and set(np.asarray(classes).tolist()) != set(self.class_order_.tolist()):
            raise MelonError("neural_new_class")
        if (self.class_codes(y, len(self.encode(X))) < 0).any():
            raise MelonError("neural_new_class")
        return self._one_more_epoch(X, y)

    def predict_proba(self, X: Any) -> Floats:
        return self.in_sorted_order(self.answers(self.output_sums(X)).T)

    def predict(self, X: Any) -> Array:
        z = self.output_sums(X)  # the largest sum has the largest probability
        codes: Ints = (z[0] > EVEN).astype(np.intp) if len(z) < len(self.class_order_) else z.argmax(axis=0)
        return self.class_order_[codes]

    def answers(self, z: Floats) -> Floats:
        if len(z) < len(self.class_order_):
            return SIGMOID(np.vstack([-z, z]))
        # Separate sigmoids are divided by their sum, which is the softmax of their logarithms.
        return SOFTMAX(z if self.out_activation_ == "softmax" else -softplus(-z))

    def target_matrix(self, y: Any, rows: int) -> Floats:
        codes = self.class_codes(y, rows)
        classes = np.arange(len(self.class_order_))[-self.n_outputs_ :]  # a lone output is the second class
        return np.equal.outer(codes, classes).astype(float)

    def _learn_targets(self, y: Any, rows: int, settings: Settings) -> None:
        listed = settings.get("classes")
        y, rows = (y, rows) if listed is None else (listed, len(listed))
        self.learn_classes(y, rows, settings["class_order"])

    def _last_layer(self, settings: Settings) -> tuple[int, str, str]:
        count, output, loss = len(self.class_order_), settings["output_activation"], settings["loss"]
        if output == "auto":
            output = "sigmoid" if count == 2 or loss == "squared_error" else "softmax"
        if output == "softmax" and loss == "squared_error":
            raise MelonError("neural_softmax_loss", setting="loss")
        return 1 if count == 2 and output == "sigmoid" else count, output, loss

    def _strata(self, y: Any, rows: int) -> Ints:
        return self.class_codes(y, rows)


@dataclass(kw_only=True, repr=False, eq=False)
class MLPRegressor(MLP, Regressor):
    """A network with an output for each target. It learns (y − ``target_offset_``) / ``target_scale_``."""

    PARAMS = REGRESSOR

    hidden_layer_sizes: Sequence[int] = field(default=(32,), kw_only=False)
    output_activation: str = "linear"
    standardize_targets: bool = True
    clip_targets: bool = True

    def partial_fit(self, X: Any, y: Any) -> Self:
        """One more epoch on these rows. The targets keep the scale that the first call gave them."""
        if not hasattr(self, "schema_"):
            self.start(X, y, early_stopping=False)
        return self._one_more_epoch(X, y)

    def predict(self, X: Any) -> Array:
        values = self.answers(self.output_sums(X))
        return values[0] if len(values) == 1 else values.T

    def answers(self, z: Floats) -> Floats:
        with np.errstate(over="ignore"):
            values = self.network_.activations[-1](z).T * self.target_scale_ + self.target_offset_
        return np.nan_to_num(values.T)

    def target_matrix(self, y: Any, rows: int) -> Floats:
        targets = _columns(y, rows)
        if targets.shape[1] != self.n_outputs_:
            raise MelonError("neural_targets", found=targets.shape[1], expected=self.n_outputs_)
        return np.ascontiguousarray((targets - self.target_offset_) / self.target_scale_)

    def _learn_targets(self, y: Any, rows: int, settings: Settings) -> None:
        """Standardising brings the targets into the range that the output's activation can give."""
        targets = _columns(y, rows)
        targets = _tamed(targets) if settings["clip_targets"] else targets
        offset, scale = np.zeros(targets.shape[1]), np.ones(targets.shape[1])
        if settings["standardize_targets"]:
            unit = np.abs(targets).max(axis=0, initial=1e-300)  # so that squares cannot overflow
            small = targets / unit
            by_output = {
                "linear": (small.mean(axis=0), small.std(axis=0)),
                "relu": (offset, np.sqrt(np.square(small).mean(axis=0))),
                "sigmoid": (small.min(axis=0), np.ptp(small, axis=0)),
            }
            offset, scale = unit * np.array(by_output[settings["output_activation"]])
        self.target_offset_: Floats = offset
        self.target_scale_: Floats = np.where(scale > 0, scale, 1.0)

    def _tame(self, train: Rows, validation: Rows | None) -> tuple[Rows, Rows | None]:
        """One mistyped target would make most of the squared error, and little else would be learnt."""
        if not self.clip_targets:
            return train, validation
        if validation:  # a wild one is left out, lest it decide when to stop
            kept = _tamed(np.vstack([train.targets, validation.targets]))[len(train.targets) :]
            tame = np.flatnonzero((kept == validation.targets).all(axis=1))
            validation = validation.take(tame) if len(tame) else validation._replace(targets=kept)
        return train._replace(targets=_tamed(train.targets)), validation

    def _last_layer(self, settings: Settings) -> tuple[int, str, str]:
        return len(self.target_scale_), settings["output_activation"], "squared_error"

    def fitted_state(self) -> dict[str, Any]:
        scaling = {"offset": self.target_offset_.tolist(), "scale": self.target_scale_.tolist()}
        return super().fitted_state() | scaling

    def restore_state(self, state: dict[str, Any]) -> None:
        scaling = np.array([state["offset"], state["scale"]], dtype=float)
        if scaling.ndim != 2 or not np.isfinite(scaling).all() or not scaling[1].min() > 0:
            raise ValueError("each target needs a finite offset and a positive scale")
        self.target_offset_, self.target_scale_ = scaling
        super().restore_state(state)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags


def _tamed(targets: Floats) -> Floats:
    return np.column_stack([tamed(column) for column in targets.T])


def _columns(y: Any, rows: int) -> Floats:
    return numeric_target(y, rows, several=True).reshape(rows, -1)
