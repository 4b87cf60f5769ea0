"""The SVM's run. Step 0 is the problem, each later step one SMO update, and the last the solution.

With several classes the SVMs advance side by side, so the pair of classes on show is only a view.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ....arrays import Floats
from ....data.images import Pixels
from ....data.spreads import deviation
from ....errors import MelonError, Notice, notice
from ....estimator import Estimator
from ....evaluate.experiment import Experiment
from ....evaluate.units import nearest_unit, target_unit
from ....lab.doubts import as_notices, wild_notices
from ....lab.gallery import Gallery
from ....lab.run import Moment, Run, Timeline
from ....params import Param, Settings, checked_record
from ....svm import SVC, SVR
from ....svm.kernel import KERNELS
from ....svm.training import Choice, Training
from ....worked.document import Block, Document, numbers_of
from ....worked.writer import Writer, row_span
from ..worked import ModelSteps, step_facts
from ..worked.facts import SvmSteps, expansion_facts
from ..worked.learnt import learnt, outcome
from ..worked.parts import class_names
from ..worked.prediction import expansion_blocks, vote_blocks
from ..worked.units import point_blocks, units_of
from ..worked.update import SmoBox
from .curves import Curves
from .gram import mercer_notices
from .homework import suited
from .own_line import OWN_LINE
from .picture import SvmPicture, picture_of
from .pixels import support_vectors
from .tuning import gamma_notices, steady_gamma

MOST_ROWS = 30_000  # that train
SAMPLE = 10_000
PAIR = (Param("step", "int"), Param("machine", "int", 0), Param("rows", "int", many=True))


def _in_units_of(unit: float) -> Settings:
    """These three are in the target's own units."""
    return {"C": unit, "epsilon": unit / 10, "tol": unit / 1000}


class SvmRun(Run):
    VIEW = (
        Param("pair", "int", None, low=0, optional=True, place="hidden", per_data=True),
        Param("slack", "bool", True),
        Param("lift", "word", "squares", words=("squares", "height"), place="hidden"),
        Param("turn", "float", None, low=-180, high=180, optional=True, place="hidden", per_data=True),
        Param("tilt", "float", 20.0, low=-90, high=90, place="hidden"),
        *OWN_LINE,
    )
    INSETS = (SmoBox,)
    estimator: SVC | SVR
    training: Training

    def __init__(
        self, experiment: Experiment, estimator: Estimator, interventions: list[dict[str, Any]]
    ) -> None:
        super().__init__(experiment, estimator, interventions)
        if isinstance(self.estimator.kernel, str) and self.estimator.kernel not in KERNELS:
            raise MelonError(
                "param_word", setting="kernel", value=self.estimator.kernel, allowed=", ".join(KERNELS)
            )
        self.chosen = [self._choice(intervention) for intervention in interventions]
        self._last: int | None = None
        self._finished = False
        self._model: tuple[int, SVC | SVR] | None = None

    def _choice(self, intervention: dict[str, Any]) -> Choice:
        """A scene names its pair as ``{"step", "machine", "rows": [first, second]}``, by the table's rows."""
        pair = checked_record(intervention, PAIR, lambda _: MelonError("svm_bad_pair"))
        rows, train = pair["rows"], self.experiment.train.tolist()
        if not len(rows) == len(set(rows) & set(train)) == 2:
            raise MelonError("svm_bad_pair")
        return Choice(pair["step"], train.index(rows[0]), train.index(rows[1]), pair["machine"])

    @classmethod
    def suggest(cls, experiment: Experiment, model: str) -> Settings:
        suggested: Settings = {"coef0": 1.0, "max_iter": 200_000}
        if not len(experiment.table):  # a blank plane has no variance to take γ from
            suggested["gamma"] = 1.0
        return (
            suggested | _in_units_of(target_unit(experiment))
            if experiment.task == "regression"
            else suggested
        )

    @classmethod
    def suit_recipe(cls, recipe: Settings, experiment: Experiment) -> Settings:
        return suited(recipe, experiment)

    @classmethod
    def formerly_suggested(cls, experiment: Experiment, version: int) -> Settings:
        if version > 1:
            return {}
        former: Settings = {"gamma": "scale"}
        if experiment.task == "regression":
            former |= _in_units_of(nearest_unit(deviation(experiment.outcomes[experiment.train])))
        return former

    @classmethod
    def steadied(cls, settings: Settings, experiment: Experiment) -> Settings:
        return {"gamma": steady_gamma(settings["gamma"], experiment)} if experiment.edits else {}

    def fit(self, step: int | None, previous: Run | None, checkpoint: str | None) -> Iterator[float]:
        experiment = self.experiment
        if len(experiment.train) > MOST_ROWS:
            raise MelonError(
                "svm_many_rows", setting="sample", sample=SAMPLE, rows=len(experiment.train), most=MOST_ROWS
            )
        self._gamma_notices = gamma_notices(self.estimator, experiment)
        self.estimator.set_params(**self.steadied(self.estimator.get_params(), experiment))
        self.training = training = self.estimator.begin(**experiment.fit_arguments)
        for choice in self.chosen:
            with suppress(MelonError):  # its rows are no longer of one SVM; a notice says so
                training.choose(choice)
        self.steps = ModelSteps(self.estimator, training, experiment.train, units_of(experiment))
        self.curves = Curves(training)
        for share in training.run():
            self.curves.record()
            if len(training.solvers) == 1:
                self._last = training.solvers[0].steps or None
            yield share
        self._last, self._finished, self._model = max(map(len, self.steps.svms)) - 1, True, None

    @property
    def last(self) -> int | None:
        return self._last

    def shown(self, view: Settings) -> SvmSteps:
        """The chosen SVM; by default the one that takes longest, which has an update at every step."""
        svms, pair = self.steps.svms, view["pair"]
        chosen: SvmSteps = max(svms, key=len) if pair is None or pair >= len(svms) else svms[pair]
        return chosen

    def timeline(self, step: int) -> Timeline:
        svm, *others = self.steps.svms
        if step == 0 or (self._finished and step == self._last):
            label = notice("svm.timeline.solution" if step else "svm.timeline.problem")
        elif others:
            label = notice("svm.timeline.machines", step=step)
        elif svm.is_joint(step):
            label = notice("svm.timeline.leap" if svm.is_leap(step) else "svm.timeline.joint")
        else:
            first, second = (svm.row_of(t) + 1 for t in svm.moved_at(step))
            label = notice("svm.timeline.update", first=first, second=second)
        return {"step": step, "last": self._last or 0, "label": label, "strides": [], "endless": False}

    def model_at(self, step: int) -> SVC | SVR:
        if self._model is None or self._model[0] != step:
            self._model = step, self.estimator.after(self.training, step)
        return self._model[1]

    def picture(self, moment: Moment) -> SvmPicture:
        shown = self.shown(moment.view)
        alone = len(self.steps.svms) == 1 or moment.view["pair"] == shown.index
        return picture_of(
            self.experiment, self.model_at(moment.step), shown, alone, self.curves, moment, self.steps.units
        )

    def picture_asking(self, before: Moment, step: int) -> SvmPicture:
        return self.picture(before) | {"moved": self.picture(replace(before, step=step, plane=None))["moved"]}

    def notices(self, step: int) -> list[Notice]:
        return self._doubts if self._finished else []

    @cached_property
    def _doubts(self) -> list[Notice]:
        return [
            *as_notices(self.estimator.doubts(self.training)),
            *wild_notices(self.experiment),
            *mercer_notices(self.steps.svms[0]),
            *self._gamma_notices,
            *self._passed_over(),
        ]

    def _passed_over(self) -> Iterator[Notice]:
        """The chosen pairs that this fit could not take."""
        taken = {
            Choice(step, *rows, svm)
            for svm, solver in enumerate(self.training.solvers)
            for step, rows in self.training.chosen[svm].items()
            if step <= solver.steps
        }
        for index, choice in enumerate(self.chosen):
            if choice not in taken:
                first, second = self.experiment.train[[choice.first, choice.second]] + 1
                yield notice(
                    "svm.pair.passed_over", intervention=index, step=choice.step, first=first, second=second
                )

    def gallery(self, moment: Moment, pixels: Pixels) -> Gallery:
        return support_vectors(self.model_at(moment.step), self.experiment, pixels)

    def outcome(self, step: int) -> Notice:
        return outcome(self.model_at(step), len(self.experiment.train))

    def learnt(self, moment: Moment, writer: Writer) -> list[Block]:
        return learnt(self.model_at(moment.step), self.steps, writer)

    @property
    def ends_in_answer(self) -> bool:
        return True

    def worked(self, moment: Moment, writer: Writer) -> Document:
        return self.steps.write(step_facts(self.shown(moment.view), moment.step), writer)

    def solution(self, writer: Writer) -> Iterator[Document]:
        for svm in self.steps.svms:
            for step in range(len(svm)):
                yield self.steps.write(step_facts(svm, step), writer)

    def worked_focus(self, moment: Moment, writer: Writer) -> Document | None:
        experiment, chosen = self.experiment, numbers_of(moment.view["focus"], "row")
        if not chosen or chosen[0] >= len(experiment.table) or math.isnan(experiment.outcomes[chosen[0]]):
            return None
        rows = np.array(chosen)
        blocks = self._prediction(
            moment.step, experiment.inputs(rows), experiment.y(rows)[0], moment.view, writer
        )
        return Document(writer.rich("svm.title.row", row=row_span(chosen[0])), blocks)

    def worked_prediction(self, step: int, row: Any, writer: Writer) -> Document:
        blocks = self._prediction(step, row, None, {"pair": None}, writer)
        return Document(writer.rich("svm.title.prediction"), blocks)

    def _prediction(self, step: int, row: Any, y: Any, view: Settings, writer: Writer) -> list[Block]:
        model = self.model_at(step)
        x, decisions = model.encode(row)[0], model.decisions(row)[0]
        if isinstance(model, SVR):
            return self._expansion(step, self.steps.svms[0], x, None if y is None else float(y), writer)
        svm = self.shown(view) if view["pair"] is not None else self._closest_call(model, decisions)
        positive, negative = model.class_order_[list(model.svm_pairs[svm.index])]
        sign = 1.0 if y == positive else -1.0 if y == negative else None
        working = self._expansion(step, svm, x, sign, writer)
        verdict = vote_blocks(model, decisions, writer)
        if len(decisions) == 1:
            return [*working, *verdict]
        return [*verdict, writer.heading("svm.against", **class_names(svm.subject, writer)), *working]

    def _expansion(self, step: int, svm: SvmSteps, x: Floats, y: float | None, writer: Writer) -> list[Block]:
        facts, units = expansion_facts(svm, step, x), self.steps.units
        blocks = expansion_blocks(facts, y, writer)
        if units is None:
            return blocks
        return [
            writer.note("svm.scaled"),
            *blocks,
            *point_blocks(units, facts, svm.w(svm.state(step)), writer),
        ]

    def _closest_call(self, model: SVC, decisions: Floats) -> SvmSteps:
        """Of the winning class's SVMs, the least sure."""
        winner = model.votes(decisions[None, :]).argmax()
        own = [svm for svm in self.steps.svms if winner in model.svm_pairs[svm.index]]
        return min(own, key=lambda svm: abs(decisions[svm.index]))
