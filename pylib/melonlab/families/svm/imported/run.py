"""scikit-learn's SVM in the lab. Its timeline has one step: the solution."""

from collections.abc import Iterator

from ....errors import Notice, notice
from ....imported.given import origin_of
from ....lab.run import Moment, Run, Timeline
from ....svm import SVC, SVR
from ....worked.document import Document
from ....worked.writer import Writer
from ..run import SvmRun
from ..run.curves import Curves
from ..worked import ModelSteps
from .converting import as_training
from .final import final_facts, write_final


class FinalRun(SvmRun):
    def fit(self, step: int | None, previous: Run | None, checkpoint: str | None) -> Iterator[float]:
        rows = self.experiment.fit_arguments
        self.training = as_training(self.estimator, rows["X"], rows["y"])
        self.steps = ModelSteps(self.estimator, self.training, self.experiment.train)
        self.curves = Curves(self.training)
        self._last, self._finished = 0, True
        yield 1.0

    def timeline(self, step: int) -> Timeline:
        return super().timeline(step) | {"label": notice("imported.final")}

    def model_at(self, step: int) -> SVC | SVR:
        return self.estimator

    def notices(self, step: int) -> list[Notice]:
        return [notice("imported.not_replayed", kind=origin_of(self.estimator).kind)]

    def worked(self, moment: Moment, writer: Writer) -> Document:
        return write_final(final_facts(self.shown(moment.view)), self.estimator, writer)

    def solution(self, writer: Writer) -> Iterator[Document]:
        return (write_final(final_facts(svm), self.estimator, writer) for svm in self.steps.svms)
