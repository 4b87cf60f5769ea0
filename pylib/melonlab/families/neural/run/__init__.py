"""A network's run. Its steps are the phases of each update, and it can go on for ever."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ....data.images import Pixels
from ....data.limits import HOMEWORK_ROWS
from ....errors import Notice, notice
from ....estimator import Estimator
from ....evaluate.experiment import Experiment
from ....lab.doubts import wild_notices
from ....lab.gallery import Gallery
from ....lab.run import Moment, Run, Timeline
from ....lab.scenes import Resolved
from ....neural.base import MLP
from ....neural.history import History
from ....neural.network import Weight
from ....neural.training import Rows, State
from ....params import Param, Settings
from ....worked.document import Block, Document, numbers_of
from ....worked.writer import Writer
from ..worked.facts import PHASES, STEPS, BatchFacts, batch_facts, facts_at, last_step, setup_of
from ..worked.forward import prediction
from ..worked.learnt import learnt, outcome
from ..worked.weight import weight_facts, write_unit, write_weight
from ..worked.writing import label, write
from . import checkpoint as checkpoints
from .adapting import adapted, followed, with_ends
from .curves import Recorder
from .defaults import suggested, suggested_in_version_1, suited
from .interventions import as_change, check, weight_of
from .loss_curve import loss_curve
from .notices import class_notices, limit_notices, scale_notices, training_notices
from .picture import EVERY, HiddenView, NetworkPicture, Painter, hidden_layer
from .pixels import first_layer

SLICE = 0.005  # seconds
WORTH_A_CHECKPOINT = 50  # slices of training
EPOCHS_BY_HAND = 5  # so few, on a homework table, are there to be read phase by phase
MOST_TO_FOLLOW = 256  # rows of a batch that the page is told of


class NetworkRun(Run):
    VIEW = (
        Param("edges", "word", "weights", words=("weights", "gradients"), place="hidden"),
        Param("unit_page", "int", 0, low=0, place="hidden", per_data=True),
        Param("followed", "int", 0, low=0, place="hidden", per_data=True),
        Param("seen_by", "int", 0, low=0, place="hidden"),
        Param("curve", "word", "loss", words=("loss", "score", "gradient"), place="hidden"),
        Param("log_scale", "bool", False, place="hidden"),
        Param("race_rate", "float", 0.1, low=0, high=1000, exclusive=True, place="hidden"),
        Param("race_moves", "word", "two", words=("two", "all"), place="hidden"),
        Param("race_weights", "text", [], many=True, place="hidden", per_data=True),
        Param("race_start", "float", [], low=-1e9, high=1e9, many=True, place="hidden", per_data=True),
    )
    history: History

    def __init__(
        self, experiment: Experiment, estimator: Estimator, interventions: list[dict[str, Any]]
    ) -> None:
        super().__init__(experiment, estimator, interventions)
        assert isinstance(estimator, MLP)
        self.model = estimator
        self._started = self._settled = False
        for intervention in interventions:
            check(intervention)

    @classmethod
    def suggest(cls, experiment: Experiment, model: str) -> Settings:
        return suggested(experiment)

    @classmethod
    def formerly_suggested(cls, experiment: Experiment, version: int) -> Settings:
        return suggested_in_version_1(experiment) if version <= 1 else {}

    @classmethod
    def suit_recipe(cls, recipe: Settings, experiment: Experiment) -> Settings:
        return suited(recipe, experiment)

    @classmethod
    def adapt(cls, before: Resolved, after: Resolved) -> Settings:
        return adapted(before, after)

    @classmethod
    def portable(cls, scene: Resolved) -> list[dict[str, Any]]:
        return with_ends(scene)

    @classmethod
    def follow(cls, scene: Resolved, made: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return followed(scene, super().follow(scene, made))

    @classmethod
    def uses_validation(cls, settings: Settings) -> bool:
        return True

    def fit(self, step: int | None, previous: Run | None, checkpoint: str | None) -> Iterator[float]:
        self._start()
        history = self.history
        # An endless run can be trained on whenever that is wanted. One that stops early must find its end.
        goal = STEPS * history.planned if step is None or history.early_stopping else step
        if isinstance(previous, NetworkRun) and previous._started:
            parting = history.inherit(previous.history, history.planned if step is None else np.inf)
            for epoch, point in previous.recorder.points.items():
                if epoch * self.setup.batches < parting:
                    self.recorder.add(epoch, point)
        if checkpoint and step is not None and not history.early_stopping:
            goal = max(goal, STEPS * checkpoints.unpack(checkpoint, history, self.recorder))
        self._started = True
        share = 0.0
        while (reached := self.go(goal, SLICE)) < min(goal, STEPS * history.limit):
            share = max(share, reached / goal, history.trainer.share_of_patience())
            yield share
        self._settled = True

    def _start(self) -> None:
        experiment, arguments = self.experiment, self.experiment.fit_arguments
        trainer = self.model.start(**arguments)

        def in_table(rows: Rows, source: Any) -> Rows:
            return rows._replace(numbers=source[rows.numbers])

        trainer.train = in_table(trainer.train, experiment.train)
        if trainer.validation:
            source = experiment.validation if "X_val" in arguments else experiment.train
            trainer.validation = in_table(trainer.validation, source)
        self.setup = setup_of(self.model, trainer, experiment.targets)
        self.recorder = Recorder(self.model, trainer)
        changes = [as_change(intervention, trainer.network) for intervention in self.interventions]
        self.history = History(trainer, changes, self.recorder.watch)
        self._painter = Painter(self.model, self.setup, experiment, self.recorder.train)

    @property
    def last(self) -> int | None:
        return self._last() if self._started else None

    def _last(self) -> int:
        history = self.history
        return max(last_step(history), STEPS * history.planned if self._settled and not history.end else 0)

    def go(self, step: int, seconds: float) -> int:
        """A step needs the states before and after its update, so this leaves both at hand."""
        if step <= 0:
            return 0
        history = self.history
        before = history.seek(int(min(-(-step // STEPS), history.limit)) - 1, seconds) if history.limit else 0
        after = history.seek(before + 1)
        return min(step, last_step(history) if after == history.limit else STEPS * after)

    def checkpoint(self, step: int) -> str | None:
        history, updates = self.history, self._updates_before(step)
        if history.early_stopping:
            return None
        ahead = STEPS * history.reached >= step + STEPS or history.end is not None
        worth = WORTH_A_CHECKPOINT * history.trainer.slice
        return checkpoints.pack(history, self.recorder, updates, ahead, worth)

    def timeline(self, step: int) -> Timeline:
        sizes = {"phase": 1, "batch": STEPS, "epoch": STEPS * self.setup.batches}
        return {
            "step": step,
            "last": self._last(),
            "label": notice("neural.step.best") if self._keeps_best(step) else label(self.setup, step),
            "strides": [{"name": name, "steps": steps} for name, steps in sizes.items()],
            "usual": "phase" if self.history.planned == 1 or self._is_by_hand else "epoch",
            "endless": self.history.limit == np.inf,
        }

    @property
    def _is_by_hand(self) -> bool:
        return len(self.experiment.table) <= HOMEWORK_ROWS and self.model.max_iter <= EPOCHS_BY_HAND

    def _keeps_best(self, step: int) -> bool:
        return step > STEPS * self.history.limit

    def _updates_before(self, step: int) -> int:
        """The updates made before the batch that this step shows. The start shows the first batch."""
        return max(0, int(min((step - 1) // STEPS, self.history.limit - 1)))

    def state_at(self, step: int) -> State:
        state = self.history.state(step // STEPS)
        return replace(state, theta=state.final_theta) if self._keeps_best(step) else state

    def model_at(self, step: int) -> MLP:
        return self.model.with_state(self.state_at(step).copy())

    def picture(self, moment: Moment) -> NetworkPicture:
        step, view, trainer = moment.step, moment.view, self.history.trainer
        before, state = self.history.state(self._updates_before(step)), self.state_at(step)
        batch = trainer.next_batch(before)
        work, followed = trainer.examine(before.theta, batch), self._followed(batch, view)
        phase = "" if step == 0 or self._keeps_best(step) else PHASES[(step - 1) % STEPS]
        layers = self._painter.layers(state.theta, work, followed, view["unit_page"])
        surface = self._painter.on_plane(state.theta, moment.plane, layers) if moment.plane else None
        chosen, at_work = (
            weight_of(view["focus"], trainer.network),
            None if phase in ("", "update") else batch,
        )
        return {
            "family": "neural",
            "phase": phase,
            "epoch": state.updates / trainer.batches,
            "rate": state.rate,
            "batch": batch.numbers[:MOST_TO_FOLLOW],
            "followed": followed,
            "layers": layers,
            "response_width": surface["width"] // EVERY if surface else 0,
            "surface": surface,
            "hidden": self.hidden_view(moment) if view["data_tab"] == "hidden" else None,
            "curves": self.recorder.curves,
            "best_epoch": state.best_epoch or None,
            "loss_curve": loss_curve(trainer, state.theta, chosen, at_work) if chosen else None,
            "weights_step": STEPS * trainer.batches * state.best_epoch if self._keeps_best(step) else step,
        }

    def hidden_view(self, moment: Moment) -> HiddenView | None:
        layer = hidden_layer(self.setup.network, moment.view["seen_by"])
        parts = [rows for rows in (self.recorder.train, self.recorder.validation) if rows]
        return self._painter.hidden(self.state_at(moment.step).theta, layer, parts) if layer else None

    def _followed(self, batch: Rows, view: Settings) -> int:
        """The chosen row if the batch has it, and otherwise the one at the chosen place."""
        places = np.flatnonzero(np.isin(batch.numbers, numbers_of(view["focus"], "row")))
        return int(places[0] if len(places) else view.get("followed", 0) % len(batch.numbers))

    def notices(self, step: int) -> list[Notice]:
        if lone := class_notices(self.experiment):
            return lone
        history, curves = self.history, self.recorder.curves
        spoilt = training_notices(history, curves, self.interventions, self._own_rate)
        unscaled = scale_notices(history, curves, self.model.schema_.names) if self._unscaled else []
        # With a wrong derivative, advice about the learning rate would mislead.
        return [*(self._slope_notices or [*unscaled, *spoilt] or limit_notices(history)), *self._wild_notices]

    @cached_property
    def _slope_notices(self) -> list[Notice]:
        own = dict.fromkeys(one for one in self.setup.network.activations if not one.name)
        return [doubt.notice for one in own if (doubt := one.doubt())]

    @property
    def _unscaled(self) -> bool:
        return bool(self.experiment.settings["scale"] == "none")

    @cached_property
    def _wild_notices(self) -> list[Notice]:
        return wild_notices(self.experiment)

    @cached_property
    def _own_rate(self) -> float | None:
        """The rate that the lab starts from on this data, unless that is for another optimiser."""
        own = type(self.model)().get_params() | self.suggest(self.experiment.base, "mlp")
        return own["learning_rate_init"] if own["solver"] == self.history.trainer.settings["solver"] else None

    def batch_facts(self, moment: Moment) -> BatchFacts:
        """The update that this moment shows. At the start, that is the first one."""
        updates = self._updates_before(moment.step)
        followed = self._followed(self.history.trainer.next_batch(self.history.state(updates)), moment.view)
        return batch_facts(self.setup, self.history, updates, PHASES[(moment.step - 1) % STEPS], followed)

    def gallery(self, moment: Moment, pixels: Pixels) -> Gallery:
        return first_layer(self.model_at(moment.step), pixels)

    def outcome(self, step: int) -> Notice:
        return outcome(self.setup, self.state_at(step))

    def learnt(self, moment: Moment, writer: Writer) -> list[Block]:
        return learnt(self.setup, self.state_at(moment.step), writer)

    @property
    def ends_in_answer(self) -> bool:
        return self.history.planned == 1

    def worked(self, moment: Moment, writer: Writer) -> Document:
        if moment.step == 0 or self._keeps_best(moment.step):
            return write(facts_at(self.setup, self.history, moment.step), writer)
        return write(self.batch_facts(moment), writer)

    @np.errstate(all="ignore")
    def worked_focus(self, moment: Moment, writer: Writer) -> Document | None:
        focus, network = moment.view["focus"], self.setup.network
        if weight := weight_of(focus, network):
            return write_weight(weight_facts(self.batch_facts(moment), weight, self.history.trainer), writer)
        if (unit := numbers_of(focus, "unit", 2)) and network.has(Weight(unit[0], unit[1], 0)):
            return write_unit(self.batch_facts(moment), unit[0], unit[1], writer)
        if (row := numbers_of(focus, "row")) and row[0] < len(self.experiment.table):
            return self.worked_prediction(moment.step, self.experiment.inputs(np.array(row)), writer)
        return None

    def worked_prediction(self, step: int, row: Any, writer: Writer) -> Document:
        return prediction(self.setup, self.model_at(step), row, writer)

    def solution(self, writer: Writer) -> Iterator[Document]:
        """The start and the first update. All the others go the same way."""
        for step in range(self.go(STEPS, np.inf) + 1):
            document = write(facts_at(self.setup, self.history, step), writer)
            if step == 0:
                document.blocks.insert(0, writer.note("neural.first_update_only"))
            yield document
