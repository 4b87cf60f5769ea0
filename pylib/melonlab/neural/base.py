"""What the two networks share: setting up training, running it, and keeping the result."""

from copy import copy
from typing import Any, Self

import numpy as np

from ..arrays import Floats, Ints
from ..data.split import split_rows
from ..display import word
from ..errors import ConvergenceWarning, MelonError, MelonWarning
from ..estimator import Estimator, seed_from, warn
from ..params import Settings
from ..pausing import Work, finish
from .activations import ACTIVATIONS, OUTPUTS
from .inputs import count_inputs, input_matrix
from .network import Network
from .optimisers import OPTIMISERS
from .pace import input_doubts, rate_doubts
from .parameters import MOST_CELLS, MOST_HIDDEN_LAYERS, MOST_PARAMETERS, SharedArguments
from .starting import random_weights, read_weights, write_weights
from .training import Rows, State, Trainer, batch_rows

MOST_MEASURED = 2000  # rows, in judging how training went


class MLP(Estimator, SharedArguments):
    network_: Network
    state_: State
    derived_: tuple[str, ...]
    seed_: int
    loss_curve_: list[float]
    validation_loss_curve_: list[float]

    def _learn_targets(self, y: Any, rows: int, settings: Settings) -> None:
        raise NotImplementedError

    def _last_layer(self, settings: Settings) -> tuple[int, str, str]:
        """The number of outputs, their activation, and the loss."""
        raise NotImplementedError

    def target_matrix(self, y: Any, rows: int) -> Floats:
        """What the outputs should be: (rows, outputs)."""
        raise NotImplementedError

    def answers(self, z: Floats) -> Floats:
        """From the last layer's sums: each class's probability, or each target's value, for each row."""
        raise NotImplementedError

    def _strata(self, y: Any, rows: int) -> Ints | None:
        return None

    def _tame(self, train: Rows, validation: Rows | None) -> tuple[Rows, Rows | None]:
        return train, validation

    def fit(self, X: Any, y: Any, X_val: Any = None, y_val: Any = None) -> Self:
        """Train for ``max_iter`` epochs. Validation rows, if given, are measured after each of them."""
        finish(self.fit_steps(X, y, X_val, y_val))
        return self

    def fit_steps(self, X: Any, y: Any, X_val: Any = None, y_val: Any = None) -> Work[None]:
        trainer = self.start(X, y, X_val, y_val)
        state, some = self.state_, trainer.train.sample(MOST_MEASURED)
        first = trainer.loss(state.theta, some) + trainer.epoch_penalty()
        yield from self._train(trainer, trainer.settings["max_iter"])
        state.theta[...] = state.final_theta
        on_the_way = self.loss_curve_[: state.best_epoch or None]
        last = trainer.loss(state.theta, some)
        _warn_of(input_doubts(trainer, self.schema_.names, last, state))
        _warn_of(rate_doubts(trainer, state.rate, np.array([first, *on_the_way, last]), state))

    def with_state(self, state: State) -> Self:
        """A copy of this model, as it stood at some moment of its training."""
        model = copy(self)
        model._adopt(state)
        return model

    def _one_more_epoch(self, X: Any, y: Any) -> Self:
        settings: Settings = self.checked_params() | {"seed": self.seed_, "early_stopping": False}
        state = self.state_.copy()
        state.rate, state.batch, state.stopped = settings["learning_rate_init"], 0, ""
        if (fresh := fresh_state(state.theta, settings)).optimiser != state.optimiser:
            state = fresh
        trainer = self._trainer(state, settings, self.encode(X), y, None)
        self.state_, self.origin_ = state, None
        finish(self._train(trainer, state.epoch + 1))
        _warn_of(rate_doubts(trainer, state.rate, np.empty(0), state))  # one epoch shows only divergence
        return self

    def _train(self, trainer: Trainer, epochs: int) -> Work[None]:
        state = trainer.state
        while state.epoch < epochs and not state.stopped:
            trainer.advance()
            if state.batch == 0 and not self.diverged_:
                self.loss_curve_.append(trainer.epoch_loss())
                if trainer.validation:
                    self.validation_loss_curve_.append(trainer.loss(state.theta, trainer.validation))
            yield (state.epoch + state.batch / trainer.batches) / epochs

    def start(self, X: Any, y: Any, X_val: Any = None, y_val: Any = None, **changes: Any) -> Trainer:
        """Learn the columns and draw the starting weights. Advancing the trainer then trains this model."""
        settings = self.checked_params() | changes
        settings["seed"] = self.seed_ = seed_from(settings["random_state"])
        features = self.learn_columns(X)
        try:
            self._learn_targets(y, len(features), settings)
            self._build(settings)
            given = settings["initial_weights"]
            theta = (
                random_weights(self.network_, settings["init"], self.seed_)
                if given is None
                else read_weights(self.network_, given)
            )
            self._adopt(fresh_state(theta, settings))
            validation = None if X_val is None else self.rows(self.encode(X_val), y_val)
            return self._trainer(self.state_, settings, features, y, validation)
        except MelonError:
            del self.schema_  # half a fit must not pass for a fitted model
            raise

    def _build(self, settings: Settings) -> None:
        outputs, output, loss = self._last_layer(settings)
        hidden, names = settings["hidden_layer_sizes"], settings["activation"]
        if len(hidden) > MOST_HIDDEN_LAYERS:
            raise MelonError("neural_too_deep", setting="hidden_layer_sizes", most=MOST_HIDDEN_LAYERS)
        names = names if isinstance(names, list) else [names] * len(hidden)
        if len(names) != len(hidden):
            raise MelonError("neural_activations", setting="activation", given=len(names), layers=len(hidden))
        self.derived_ = tuple(settings["derived_inputs"])
        sizes = (count_inputs(self.n_features_in_, self.derived_), *hidden, outputs)
        activations = (ACTIVATIONS[one] if isinstance(one, str) else one for one in names)
        self.network_ = Network(sizes, (*activations, OUTPUTS[output]), loss)
        for own in dict.fromkeys(one for one in self.network_.activations if not one.name):
            if doubt := own.doubt():
                warn(MelonWarning, doubt.code, **doubt.notice["values"])
        if (count := self.network_.n_parameters) > MOST_PARAMETERS:
            raise MelonError(
                "neural_too_large", setting="hidden_layer_sizes", count=count, most=MOST_PARAMETERS
            )

    def _adopt(self, state: State) -> None:
        self.state_, self.loss_curve_, self.validation_loss_curve_ = state, [], []

    def _trainer(
        self, state: State, settings: Settings, features: Floats, y: Any, validation: Rows | None
    ) -> Trainer:
        train, validation = self._tame(self.rows(features, y), validation)
        if settings["early_stopping"] and validation is None:
            kept, held = split_rows(
                self._strata(y, len(features)), len(features), settings["validation_fraction"], self.seed_
            )
            if not len(held) or not len(kept):
                raise MelonError("neural_no_validation", setting="early_stopping", rows=len(features))
            train, validation = train.take(kept), train.take(held)
        if 5 * batch_rows(settings["batch_size"], len(features)) * sum(self.network_.sizes[1:]) > MOST_CELLS:
            raise MelonError("neural_batch", setting="batch_size")
        return Trainer(self.network_, state, settings, train, validation)

    def rows(self, features: Floats, y: Any) -> Rows:
        sizes = self.network_.sizes
        if len(features) * (sizes[0] + sizes[-1]) > MOST_CELLS:
            raise MelonError(
                "neural_cells", rows=len(features), inputs=sizes[0], outputs=sizes[-1], most=MOST_CELLS
            )
        return Rows(self.inputs(features), self.target_matrix(y, len(features)), np.arange(len(features)))

    def inputs(self, features: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return input_matrix(features, self.derived_)

    def output_sums(self, X: Any) -> Floats:
        """The last layer's z: (outputs, rows)."""
        features = self.encode(X)
        return self.network_.output_sums(self.state_.theta, features, self.inputs)

    def checked_params(self) -> Settings:
        """A bare layer size is accepted too, as in scikit-learn."""
        given, hidden = self.get_params(), self.hidden_layer_sizes
        given["hidden_layer_sizes"] = [hidden] if isinstance(hidden, int | np.integer) else hidden
        return {name: param.check(given[name]) for name, param in self.declared().items()}

    def fitted_state(self) -> dict[str, Any]:
        if not self.state_.optimiser.name or not all(one.name for one in self.network_.activations):
            raise MelonError("save_function")
        return {
            "layers": write_weights(self.network_, self.state_.theta),
            "epochs": self.state_.epoch,
            "seed": self.seed_,
        }

    def restore_state(self, state: dict[str, Any]) -> None:
        settings = self.checked_params()
        self._build(settings)
        self._adopt(fresh_state(read_weights(self.network_, state["layers"]), settings))
        self.state_.epoch, self.seed_ = state["epochs"], state["seed"]
        if not all(isinstance(count, int) and count >= 0 for count in (self.state_.epoch, self.seed_)):
            raise ValueError("epochs and seed must be whole numbers")

    def _overview(self) -> dict[str, object]:
        (inputs, *sizes), activations = self.network_.sizes, self.network_.activations
        layers = [f"{size} {f.name or 'f'}" for size, f in zip(sizes, activations, strict=True)]
        told = {
            "layers": " → ".join([str(inputs), *layers]),
            "weights": self.network_.n_parameters,
            "epochs": word("diverged", epochs=self.n_iter_) if self.diverged_ else self.n_iter_,
        }
        return super()._overview() | told | ({} if np.isnan(self.loss_) else {"loss": f"{self.loss_:.4g}"})

    @property
    def coefs_(self) -> list[Floats]:
        """Each layer's weights as (inputs, units), the transpose of the books' W."""
        return [block[:-1] for block in self.network_.blocks(self.state_.theta)]

    @property
    def intercepts_(self) -> list[Floats]:
        return [block[-1] for block in self.network_.blocks(self.state_.theta)]

    @property
    def n_iter_(self) -> int:
        return self.state_.epoch

    @property
    def n_layers_(self) -> int:
        return len(self.network_.sizes)

    @property
    def n_outputs_(self) -> int:
        return self.network_.sizes[-1]

    @property
    def out_activation_(self) -> str:
        return self.network_.activations[-1].name

    @property
    def loss_(self) -> float:
        if self.origin_:
            return float(self.origin_.record["loss"])
        return self.loss_curve_[-1] if self.loss_curve_ else float("nan")

    @property
    def diverged_(self) -> bool:
        return self.state_.stopped == "diverged"


def _warn_of(doubts: list[ConvergenceWarning]) -> None:
    for doubt in doubts:
        warn(ConvergenceWarning, doubt.code, **doubt.notice["values"])


def fresh_state(theta: Floats, settings: Settings) -> State:
    solver = settings["solver"]
    optimiser = OPTIMISERS[solver] if isinstance(solver, str) else solver
    memory = [np.zeros_like(theta) for _ in optimiser.state]
    return State(theta, optimiser, memory, settings["learning_rate_init"])
