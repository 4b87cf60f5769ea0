"""A tree's steps: the facts files work them out, and growth.py, pruning.py and prediction.py write them."""

from typing import Any

from ....pausing import finish
from ....tree import TreeEstimator
from ....tree.structure import Tree
from ....worked.document import Document
from ....worked.explain import Replay, Write
from ....worked.writer import Writer
from .facts import Fit, PredictionFacts
from .growth import write_growth
from .growth_facts import GrowthFacts, growth_facts
from .prediction import write_prediction
from .pruning import write_choice, write_pruning, write_result
from .pruning_facts import ChoiceFacts, PruningFacts, ResultFacts, choice_facts, pruning_facts, result_facts

Facts = GrowthFacts | PruningFacts | ChoiceFacts | ResultFacts


class TreeSteps(Fit):
    def __len__(self) -> int:
        return len(self.history)

    def facts(self, index: int) -> Facts:
        step = self.history.step(index)
        if step.stage:
            return pruning_facts(self, step.stage, step.place)
        if step.kind == "grow":
            return self.growth(step.node)
        return choice_facts(self, self.history.cv_loss) if step.kind == "choose" else result_facts(self)

    def growth(self, node: int, tree: Tree | None = None) -> GrowthFacts:
        return growth_facts(self, node, tree)

    def write(self, facts: Facts, writer: Writer) -> Document:
        if isinstance(facts, GrowthFacts):
            return write_growth(facts, writer)
        if isinstance(facts, PruningFacts):
            return write_pruning(facts, writer)
        return write_choice(facts, writer) if isinstance(facts, ChoiceFacts) else write_result(facts, writer)

    def predicting(self, model: TreeEstimator, row: Any) -> tuple[PredictionFacts, Write]:
        def write(facts: PredictionFacts, writer: Writer) -> Document:
            return write_prediction(facts, writer, writer.rich("tree.prediction_title"))

        return self.prediction(self.history.tree, model.encode(row)[0]), write


def replay(twin: TreeEstimator, X: Any, y: Any, **fit_arguments: Any) -> Replay:
    history = finish(twin.fit_steps(X, y, **fit_arguments))
    return Replay(TreeSteps(twin, history), lambda model: twin.tree_.asks_the_same_as(model.tree_))
