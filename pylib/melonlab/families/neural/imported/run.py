"""scikit-learn's network in the lab. Its timeline has one step: the end."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from ....errors import Notice, notice
from ....evaluate.experiment import Experiment
from ....imported.given import origin_of
from ....lab.run import Moment, Run, Timeline
from ....neural.base import MLP
from ....worked.document import Block, Document, numbers_of
from ....worked.writer import Writer
from ..run import NetworkRun
from ..run.picture import NetworkPicture
from ..worked.learnt import learnt
from .final import at_its_weights, final_facts, training_blocks, write_final


class FinalRun(NetworkRun):
    BY_HAND = "weight"

    def __init__(self, experiment: Experiment, estimator: MLP, interventions: list[dict[str, Any]]) -> None:
        super().__init__(experiment, at_its_weights(estimator), interventions)
        self.estimator = self.given = estimator

    def fit(self, step: int | None, previous: Run | None, checkpoint: str | None) -> Iterator[float]:
        self._start()
        self._started = self._settled = True
        if self.interventions:
            state = replace(self.given.state_.copy(), theta=self.history.state(0).theta.copy())
            self.given = self.given.with_state(state)
        self._record_their_curve()
        yield 1.0

    def _record_their_curve(self) -> None:
        """Their loss at each epoch. All else can be measured only at the end."""
        measured = self.recorder.points.pop(0)
        curve = origin_of(self.given).record["loss_curve"]
        for epoch, loss in enumerate(curve[:-1], 1):
            self.recorder.add(epoch, [loss, *[np.nan] * (len(measured) - 1)])
        self.recorder.points[self.given.n_iter_] = [*(curve[-1:] or measured[:1]), *measured[1:]]

    def _last(self) -> int:
        return 0

    def go(self, step: int, seconds: float) -> int:
        return 0

    def checkpoint(self, step: int) -> None:
        return None

    def timeline(self, step: int) -> Timeline:
        return {"step": 0, "last": 0, "label": self.outcome(step), "strides": [], "endless": False}

    def model_at(self, step: int) -> MLP:
        model = copy(self.given)
        if self.interventions:
            model.origin_ = None  # scikit-learn's record is not of these weights
        return model

    def picture(self, moment: Moment) -> NetworkPicture:
        return super().picture(moment) | {"epoch": self.given.n_iter_}

    def notices(self, step: int) -> list[Notice]:
        key = "imported.by_hand" if self.interventions else "imported.not_replayed"
        return [notice(key, kind=origin_of(self.given).kind)]

    def outcome(self, step: int) -> Notice:
        return notice("imported.changed" if self.interventions else "imported.final")

    def learnt(self, moment: Moment, writer: Writer) -> list[Block]:
        shape, _ = learnt(self.setup, self.given.state_, writer)
        return [shape, *training_blocks(final_facts(self.given, self.setup), writer)]

    @property
    def ends_in_answer(self) -> bool:
        return False

    def worked(self, moment: Moment, writer: Writer) -> Document:
        return self._final(writer)

    def _final(self, writer: Writer) -> Document:
        document = write_final(final_facts(self.given, self.setup), writer)
        return replace(document, title=writer.rich("imported.changed")) if self.interventions else document

    def worked_focus(self, moment: Moment, writer: Writer) -> Document | None:
        document = super().worked_focus(moment, writer)
        if document and not numbers_of(moment.view["focus"], "row"):
            document.blocks.insert(0, writer.note("imported.neural.what_if"))
        return document

    def solution(self, writer: Writer) -> Iterator[Document]:
        yield self._final(writer)
