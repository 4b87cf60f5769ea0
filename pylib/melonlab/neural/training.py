"""Mini-batch training. Each epoch shuffles the rows and cuts them into batches; each batch is one update.

An epoch's order comes from the seed and the epoch's number alone, so a ``State`` is all that is needed to
carry on from any moment, and carrying on gives the same numbers to the last bit.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..params import Settings
from .backpropagation import Pass
from .in_place import updater
from .losses import loss_terms, penalty
from .network import Network
from .optimisers import Optimiser
from .starting import LARGEST

WORK_AT_ONCE = 8_000_000  # multiplications in a slice of training: a few milliseconds
WORK_PER_CALL = 30_000  # what a batch costs in numpy's overhead, in the same unit


class Rows(NamedTuple):
    inputs: Floats  # (rows, inputs + 1)
    targets: Floats  # (rows, outputs)
    numbers: Ints  # where each row stands in the X that was given

    def take(self, rows: Ints) -> "Rows":
        return Rows(self.inputs[rows], self.targets[rows], self.numbers[rows])

    def sample(self, most: int) -> "Rows":
        """These rows, or always the same ``most`` of them."""
        if len(self.inputs) <= most:
            return self
        return self.take(np.sort(np.random.default_rng(0).permutation(len(self.inputs))[:most]))


@dataclass
class State:
    theta: Floats
    optimiser: Optimiser
    memory: list[Floats]  # the optimiser's
    rate: float
    updates: int = 0
    epoch: int = 0  # finished epochs
    batch: int = 0  # finished batches of the present epoch
    best_loss: float = math.inf  # for early stopping: the lowest validation loss, and when it was reached
    best_epoch: int = 0
    best_theta: Floats | None = None
    stale_epochs: int = 0
    stopped: str = ""  # or "early", or "diverged"

    @property
    def final_theta(self) -> Floats:
        """What a fit that ended now would keep."""
        return self.theta if self.best_theta is None else self.best_theta

    def copy(self) -> "State":
        return replace(self, theta=self.theta.copy(), memory=[array.copy() for array in self.memory])


class Trainer:
    """Advances ``state`` in place."""

    def __init__(
        self, network: Network, state: State, settings: Settings, train: Rows, validation: Rows | None
    ) -> None:
        self.network, self.state, self.settings = network, state, settings
        self.train, self.validation = train, validation
        self.updater = updater(state.optimiser, settings)
        rows = len(train.inputs)
        self.batch_size = batch_rows(settings["batch_size"], rows)
        self.batches = math.ceil(rows / self.batch_size)  # in an epoch
        self.slice = max(1, WORK_AT_ONCE // (network.n_parameters * self.batch_size + WORK_PER_CALL))

        mask = network.weight_mask()
        self._l2 = settings["alpha"] * mask if settings["alpha"] else None
        self._l1 = settings["l1"] * mask if settings["l1"] else None
        self._mask = mask
        self._full_pass = network.new_pass(state.theta, self.batch_size)
        self._last_pass = network.new_pass(state.theta, rows - (self.batches - 1) * self.batch_size)
        for layer in self._full_pass.layers[:-1]:
            layer.share_arrays()
        self._shuffled_for = -1
        self._x, self._y = train.inputs.T, train.targets.T  # in the epoch's order
        self._sums_seen = np.zeros(self._y.shape)  # the last layer's z for each row, when its turn came

    def restore(self, saved: State) -> None:
        """Go back, or forward, to a copy made earlier. The passes refer to θ, so it is filled in place."""
        self.state.theta[...] = saved.theta
        vars(self.state).update(vars(saved.copy()), theta=self.state.theta)

    def order(self, epoch: int) -> Ints:
        rows = len(self.train.inputs)
        if not self.settings["shuffle"] or self.batches == 1:
            return np.arange(rows)
        return np.random.default_rng([self.settings["seed"], epoch + 1]).permutation(rows)

    def next_batch(self, state: State) -> Rows:
        start = state.batch * self.batch_size
        return self.train.take(self.order(state.epoch)[start : start + self.batch_size])

    def advance(self, most: float = math.inf) -> None:
        """Make up to ``most`` updates, but no more than a slice, and none past the end of the epoch."""
        state = self.state
        count = int(min(most, self.slice, self.batches - state.batch))
        before = state.copy()
        with np.errstate(all="ignore"):
            self._update(count)
            if not self._healthy():
                self._stop_before_divergence(before, count)
            elif state.batch == self.batches:
                state.epoch, state.batch = state.epoch + 1, 0
                if self.settings["early_stopping"] and self.validation:
                    self._watch(self.loss(state.theta, self.validation))

    def examine(self, theta: Floats, rows: Rows) -> Pass:
        """What training would work out for these rows, in arrays of its own."""
        work = self.network.new_pass(theta, len(rows.inputs))
        with np.errstate(all="ignore"):
            self._find_gradient(work, theta, rows.inputs.T, rows.targets.T)
        return work

    def _find_gradient(self, work: Pass, theta: Floats, x: Floats, y: Floats) -> None:
        """Pass a batch forward and back, and leave ∇L in the pass's ``gradient``."""
        work.forward(x)
        work.backward(y)
        g = work.gradient
        if self._l2 is not None:
            g += self._l2 * theta
        if self._l1 is not None:
            g += self._l1 * np.sign(theta)
        g *= work.one_over_rows

    def _update(self, count: int) -> None:
        state, size = self.state, self.batch_size
        if self._shuffled_for != state.epoch and self.batches > 1:
            order = self.order(state.epoch)
            self._x, self._y = (
                matrix.take(order, axis=0).T for matrix in (self.train.inputs, self.train.targets)
            )
            self._shuffled_for = state.epoch
        x, y, seen, update = self._x, self._y, self._sums_seen, self.updater.update
        theta, memory, last = state.theta, state.memory, (self.batches - 1) * size
        for start in range(state.batch * size, (state.batch + count) * size, size):
            rows = ..., slice(start, start + size)
            work = self._full_pass if start < last else self._last_pass
            self._find_gradient(work, theta, x[rows], y[rows])
            seen[rows] = work.output.z
            state.updates += 1
            update(theta, work.gradient, memory, state.rate, state.updates)
        state.batch += count

    def _healthy(self) -> bool:
        """NaN fails every comparison, so this catches it too."""
        theta = self.state.theta
        return theta.dot(theta) < LARGEST**2 and all(math.isfinite(m.sum()) for m in self.state.memory)

    def _stop_before_divergence(self, good: State, count: int) -> None:
        """Checking every update would be slow, so the slice is run again to find the one that failed."""
        self.restore(good)
        for _ in range(count):
            good = self.state.copy()
            self._update(1)
            if not self._healthy():
                break
        self.restore(replace(good, stopped="diverged"))

    def _watch(self, loss: float) -> None:
        state = self.state
        state.stale_epochs = 0 if loss < state.best_loss - self.settings["tol"] else state.stale_epochs + 1
        if loss < state.best_loss:
            state.best_loss, state.best_epoch, state.best_theta = loss, state.epoch, state.theta.copy()
        if state.stale_epochs >= self.settings["n_iter_no_change"]:
            state.stopped = "early"

    def share_of_patience(self) -> float:
        """A guess at how near early stopping is: the share done, if nothing improves from here on."""
        state, patience = self.state, self.settings["n_iter_no_change"]
        if not self.settings["early_stopping"]:
            return 0.0
        return float(state.epoch / (state.epoch + patience - state.stale_epochs))

    def mean_loss(self, z: Floats, y: Floats) -> float:
        with np.errstate(all="ignore"):
            return float(loss_terms(self.network.loss, self.network.activations[-1], z, y).sum() / z.shape[1])

    def loss(self, theta: Floats, rows: Rows) -> float:
        """The mean ℓ of these rows, without penalties."""
        return self.mean_loss(self.network.output_sums(theta, rows.inputs), rows.targets.T)

    def objective(self, theta: Floats, batch: Rows) -> float:
        """L, for these rows as one batch."""
        return self.loss(theta, batch) + self.penalty(theta) / len(batch.inputs)

    def penalty(self, theta: Floats) -> float:
        return penalty(theta * self._mask, self.settings["alpha"], self.settings["l1"])

    def epoch_loss(self) -> float:
        """The mean L of the epoch just finished, each batch's ℓ as it was when the batch was used."""
        return self.mean_loss(self._sums_seen, self._y) + self.epoch_penalty()

    def epoch_penalty(self) -> float:
        """Each batch pays the whole penalty. This is a row's share of that."""
        return self.penalty(self.state.theta) * (self.batches / len(self.train.inputs))


def batch_rows(batch_size: int | str, rows: int) -> int:
    """Small tables get many updates an epoch, and large ones get batches that numpy is quick on."""
    return min(rows, batch_size if isinstance(batch_size, int) else min(max(32, rows // 50), 256))
