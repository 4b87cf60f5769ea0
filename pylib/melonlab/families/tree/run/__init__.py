"""The timeline of a tree, and what is drawn and written at each step of it.

An intervention is a split that the user chose: ``{"path": [0, 1], "feature": name}``, with or without
a ``"threshold"``.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal, TypedDict

import numpy as np

from ....arrays import Floats, Ints
from ....data.images import Pixels
from ....errors import MelonError, Notice, notice
from ....estimator import Estimator
from ....evaluate.experiment import Experiment
from ....lab.doubts import wild_notices
from ....lab.gallery import Gallery
from ....lab.run import Moment, Run, Timeline
from ....lab.scenes import Resolved
from ....params import Param, Settings
from ....pausing import scaled
from ....tree import TreeEstimator
from ....tree.history import ALONG_THE_SEQUENCE, NEEDS_VALIDATION, History
from ....tree.parameters import ChosenSplit, checked_splits
from ....tree.pruning import Action
from ....tree.routing import Entries, Sample, flow, visits
from ....tree.structure import Tree
from ....worked.document import Block, Document, find, numbers_of
from ....worked.writer import Writer
from ..worked import TreeSteps
from ..worked.growth_facts import GrowthFacts
from ..worked.learnt import learnt, outcome
from ..worked.prediction import write_prediction
from ..worked.scores import CutCurve
from .choices import unsuited
from .chooser import Chooser, Cut, SplitChoice
from .defaults import adapted, against_fragments, automatic_pruning, for_project
from .diagram import Diagram, Legend, Look, diagram, histograms
from .folds import read_folds, visible_part
from .full_tree import beside_full_tree
from .pixels import questions
from .regions import Regions, regions

STEADY_NODES = 60  # a tree of up to this size keeps its final layout while it grows


class TreePicture(TypedDict):
    family: Literal["tree"]
    diagram: Diagram
    regions: Regions | None
    node: int | None  # the one that the step is about
    cuts: list[
        Cut
    ]  # of the chosen node, the step's and the root, whether or not the plane passes through them
    path: list[int]  # the nodes on the way of the chosen row, or to the chosen node
    has_sequence: bool
    folded: list[int]  # the nodes that the user has folded
    opened: list[int]


class TreeRun(Run):
    VIEW = (
        Param("folds", "text", [], many=True, place="hidden", per_data=True),
        Param("folded", "int", [], low=0, high=2**31 - 1, many=True, place="hidden", per_data=True),
        Param("tree_layout", "word", "auto", words=("auto", "down", "across"), place="hidden"),
        Param("rules_page", "int", 1, low=1, high=2**31 - 1, place="hidden", per_data=True),
    )
    NUMERIC = False
    INSETS = (CutCurve, SplitChoice, ChosenSplit)
    estimator: TreeEstimator
    history: History

    def __init__(
        self, experiment: Experiment, estimator: Estimator, interventions: list[dict[str, Any]]
    ) -> None:
        super().__init__(experiment, estimator, interventions)
        self.choices = checked_splits(interventions)
        self.greedy: TreeRun | None = None  # the same fit without the user's choices, if she has made any
        self._latest: tuple[int, Tree] | None = None

    @classmethod
    def suggest(cls, experiment: Experiment, model: str) -> Settings:
        return against_fragments(experiment, experiment.train)

    @classmethod
    def formerly_suggested(cls, experiment: Experiment, version: int) -> Settings:
        return against_fragments(experiment, np.arange(len(experiment.table))) if version <= 1 else {}

    @classmethod
    def suggest_for_project(cls, settings: Settings) -> Settings:
        return for_project(settings)

    @classmethod
    def in_force(cls, settings: Settings) -> dict[str, str]:
        return {"pruning": automatic_pruning(settings)}

    @classmethod
    def adapt(cls, before: Resolved, after: Resolved) -> Settings:
        return adapted(before, after)

    @classmethod
    def outdated(cls, settings: Settings) -> Settings:
        """A node's number means another node in another tree."""
        focus = {"focus": ""} if settings["focus"].startswith("node:") else {}
        return focus | ({"folded": []} if settings["folded"] else {})

    @classmethod
    def uses_validation(cls, settings: Settings) -> bool:
        return settings["pruning"] in NEEDS_VALIDATION

    def fit(self, step: int | None, previous: Run | None, checkpoint: str | None) -> Iterator[float]:
        if self.uses_validation(self.estimator.get_params()) and not len(self.experiment.validation):
            raise MelonError("tree_no_validation", setting="pruning")
        earlier = (previous.greedy or previous) if isinstance(previous, TreeRun) else None
        if self.interventions and earlier and not earlier.interventions and earlier.last is not None:
            self.greedy = earlier  # so each move of a drag grows one tree, not two
        elif self.interventions:
            self.greedy = TreeRun(self.experiment, copy(self.estimator), [])
            yield from (done / 2 for done in self.greedy.fit(None, None, None))
        fitting = self.estimator.fit_steps(**self.experiment.fit_arguments, splits=self.splits)
        self.history = yield from scaled(fitting, 0.5 if self.greedy else 0, 1)

    def chosen_arguments(self) -> dict[str, Any]:
        return {"splits": self.splits} if self.splits else {}

    @property
    def splits(self) -> list[ChosenSplit]:
        """The choices that ``fit`` is given."""
        return [choice for choice in self.choices if not unsuited(choice, self.experiment.fit_arguments["X"])]

    @property
    def last(self) -> int | None:
        return len(self.history) - 1 if hasattr(self, "history") else None

    def go(self, step: int, seconds: float) -> int:
        """Step −1 is the root before it is split, where practice starts."""
        return -1 if step < 0 else super().go(step, seconds)

    @cached_property
    def class_numbers(self) -> Ints | None:
        classes = getattr(self.estimator, "class_order_", None)
        return None if classes is None else self.experiment.class_index(classes)

    @cached_property
    def steps(self) -> TreeSteps:
        experiment, numbers = self.experiment, self.class_numbers
        test_rows = self.sample_of(experiment.test).X if len(experiment.test) else None
        table_rows = experiment.train, experiment.validation
        return TreeSteps(self.estimator, self.history, table_rows, numbers, test_rows)

    @cached_property
    def chooser(self) -> Chooser:
        return Chooser(self.steps, self.choices, self.experiment.fit_arguments["X"])

    @property
    def has_sequence(self) -> bool:
        return self.history.pruning.method in ALONG_THE_SEQUENCE

    def sample_of(self, rows: Ints) -> Sample:
        return self.estimator.as_sample(self.experiment.inputs(rows), self.experiment.y(rows))

    def tree_at(self, step: int) -> Tree:
        if self._latest is None or self._latest[0] != step:
            self._latest = step, self.history.tree_after(step)
        return self._latest[1]

    def model_at(self, step: int) -> TreeEstimator:
        return self.estimator if step == self.last else self.estimator.with_tree(self.tree_at(step))

    def arrives_at(self, model: Estimator) -> bool:
        return isinstance(model, TreeEstimator) and self.estimator.tree_.asks_the_same_as(model.tree_)

    def timeline(self, step: int) -> Timeline:
        kind, node, stage, place = self.history.step(step)
        what: str = Action(stage.decisions.action[place]).name.lower() if stage else kind
        feature = self.history.unpruned.tests.feature[node]
        if kind == "grow":
            what = "start" if step < 0 else "leaf" if feature < 0 else "split"
        label = notice(f"tree.label.{what}", node=node + 1, feature=self.estimator.schema_.names[feature])
        return {"step": step, "last": self.last or 0, "label": label, "strides": [], "endless": False}

    def notices(self, step: int) -> list[Notice]:
        experiment, told = self.experiment, [each for each in self.chooser.missed if each]
        if self.history.validation and not experiment.settings["validation_rows"]:
            aside, left = len(experiment.validation), len(experiment.train)
            told.append(notice("tree.rows_set_aside", aside=aside, rows=aside + left, left=left))
        if step == self.last and self._full_tree:
            told.append(self._full_tree)
        return [*told, *self._wild_targets]

    @cached_property
    def _wild_targets(self) -> list[Notice]:
        return wild_notices(self.experiment, scaled_features=False)

    @cached_property
    def _full_tree(self) -> Notice | None:
        return beside_full_tree(self.experiment, self.estimator, self.history)

    def picture(self, moment: Moment) -> TreePicture:
        history, now, step = self.history, self.tree_at(moment.step), self.history.step(moment.step)
        frame, absent = now, Look.UNBORN
        if step.kind == "grow" and len(history.unpruned) <= STEADY_NODES:
            frame = history.unpruned
        elif step.stage and step.stage.decisions.action[step.place] == Action.CUT:
            frame, absent = history.tree_after(moment.step - 1), Look.CUT_OFF
        path = self._path(moment, now)
        folds = read_folds(moment.view, history.unpruned, self.estimator.schema_)
        opened = [node for node, folded in folds.items() if not folded]
        shown = visible_part(frame, [step.node, *path, *opened])
        at_hand = {0, self._chosen(moment, "node") or 0, step.node if step.kind == "grow" else 0}
        return {
            "family": "tree",
            "diagram": diagram(now, self.legend, frame, shown, absent),
            "regions": regions(now, self.estimator, moment.plane, self.legend) if moment.plane else None,
            "node": step.node if step.kind in ("grow", "prune") else None,
            "cuts": [cut for node in sorted(at_hand) if (cut := self.chooser.cut(now, node))],
            "path": path,
            "has_sequence": self.has_sequence,
            "folded": [node for node, folded in folds.items() if folded],
            "opened": opened,
        }

    def picture_asking(self, before: Moment, step: int) -> TreePicture:
        kind, node = self.history.step(step)[:2]
        if kind not in ("grow", "prune"):
            return self.picture(before) | {"node": None}
        # As if it were chosen, so that no fold hides it.
        return self.picture(replace(before, view=before.view | {"focus": f"node:{node}"})) | {"node": node}

    @cached_property
    def legend(self) -> Legend:
        history, numbers = self.history, self.class_numbers
        legend = Legend(self.estimator.schema_, numbers, thresholds=self.steps.context.thresholds)
        if numbers is None:
            return legend._replace(histograms=histograms(history.unpruned, history.sample))
        return legend._replace(classes=len(self.experiment.classes))

    def _chosen(self, moment: Moment, kind: str) -> int | None:
        """The chosen row or node, if there is such a one."""
        if not (numbers := numbers_of(moment.view["focus"], kind)):
            return None
        among = self.tree_at(moment.step).nodes if kind == "node" else range(len(self.experiment.table))
        return numbers[0] if numbers[0] in among else None

    def chosen_rows(self, moment: Moment) -> tuple[int, Ints, Floats] | None:
        if (node := self._chosen(moment, "node")) is None:
            return None
        sample = self.history.sample
        levels = flow(self.tree_at(moment.step), sample.X, Entries.at_root(sample.weight))
        here = Entries.join([level.take(level.node == node) for level in levels])
        return node, self.experiment.train[sample.number[here.row]], here.weight

    def _encoded(self, row: int) -> Floats:
        return self.estimator.encode(self.experiment.inputs(np.array([row])))

    def _path(self, moment: Moment, tree: Tree) -> list[int]:
        if (row := self._chosen(moment, "row")) is not None:
            return list(map(int, visits(tree, self._encoded(row)).node))
        node = self._chosen(moment, "node")
        return [] if node is None else tree.path_to(node)

    def gallery(self, moment: Moment, pixels: Pixels) -> Gallery:
        tree = self.tree_at(moment.step)
        return questions(self.steps, tree, pixels, self._path(moment, tree))

    def feature_in_view(self, moment: Moment) -> str | None:
        node = self._chosen(moment, "node")
        if node is None:
            node = self.history.step(moment.step).node if moment.step_shown else 0
        return next(iter(self._features_at(self.tree_at(moment.step), [node])), None)

    def features_asked(self, step: int, row: Any) -> list[str]:
        tree = self.tree_at(step)
        return self._features_at(tree, visits(tree, self.estimator.encode(row)).node.tolist())

    def _features_at(self, tree: Tree, nodes: list[int]) -> list[str]:
        names = self.estimator.schema_.names
        return [names[tree.tests.feature[node]] for node in nodes if not tree.is_leaf[node]]

    def outcome(self, step: int) -> Notice:
        return outcome(self.history.tree)

    def learnt(self, moment: Moment, writer: Writer) -> list[Block]:
        return learnt(self.steps, writer, pruning_told=self._full_tree is not None)

    def worked(self, moment: Moment, writer: Writer) -> Document:
        if moment.step < 0:
            return self._write(self.steps.growth(0, self.tree_at(-1)), writer)
        return self._write(self.steps.facts(moment.step), writer)

    def worked_focus(self, moment: Moment, writer: Writer) -> Document | None:
        tree, history = self.tree_at(moment.step), self.history
        if (row := self._chosen(moment, "row")) is not None:
            facts = self.steps.prediction(tree, self._encoded(row)[0])
            return write_prediction(facts, writer, writer.rich("tree.row_title", row=row + 1))
        node = self._chosen(moment, "node")
        if node is None or (moment.step_shown and history.step(moment.step)[:2] == ("grow", node)):
            return None
        as_grown = tree.summary is history.unpruned.summary and tree.stop[node] == history.unpruned.stop[node]
        document = self._write(self.steps.growth(node, None if as_grown else tree), writer)
        if not as_grown and self.chooser.choice_at(
            node
        ):  # so that she can change a split that pruning has undone
            document.blocks.extend(self.chooser.controls(self.steps.growth(node), writer))
        return document

    def worked_prediction(self, step: int, row: Any, writer: Writer) -> Document:
        facts = self.steps.prediction(self.tree_at(step), self.estimator.encode(row)[0])
        return write_prediction(facts, writer, writer.rich("tree.prediction_title"))

    def _write(self, facts: Any, writer: Writer) -> Document:
        """The curve moves up beside the chooser, where what a drag changes cannot shift it."""
        document = self.steps.write(facts, writer)
        if isinstance(facts, GrowthFacts) and facts.candidates:
            blocks = [block for block in document.blocks if block.get("name") != "tree.cuts"]
            after = blocks.index(find(blocks, "candidates", "table_note")[-1]) + 1
            document.blocks[:] = [*blocks[:after], *self.chooser.controls(facts, writer), *blocks[after:]]
        return document
