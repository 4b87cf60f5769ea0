"""scikit-learn's tree in the lab: its own nodes, one step for each split."""

from collections.abc import Iterator
from functools import cached_property

from ....errors import Notice, notice
from ....imported.given import origin_of
from ....lab.run import Moment, Run
from ....worked.document import Block
from ....worked.writer import Writer
from ..run import TreeRun
from ..worked.learnt import learnt
from .following import FollowedSteps
from .writing import unsplit_notes


class FollowedRun(TreeRun):
    def fit(self, step: int | None, previous: Run | None, checkpoint: str | None) -> Iterator[float]:
        self.history = self.steps.history
        yield 1.0

    @cached_property
    def steps(self) -> FollowedSteps:
        experiment, rows = self.experiment, self.experiment.fit_arguments
        table_rows = experiment.train, experiment.validation
        return FollowedSteps(self.estimator, rows["X"], rows["y"], table_rows, self.class_numbers)

    def notices(self, step: int) -> list[Notice]:
        return [notice("imported.followed", kind=origin_of(self.estimator).kind)]

    def learnt(self, moment: Moment, writer: Writer) -> list[Block]:
        limits = origin_of(self.estimator).record["limits"]
        return [*learnt(self.steps, writer, pruning_told=True), *unsplit_notes(limits, writer)]
