"""A network that was trained elsewhere, worked out: its weights, and then each row's way through them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ....arrays import Floats
from ....imported.given import dense, origin_of, with_weights
from ....neural.base import MLP
from ....neural.starting import write_weights
from ....worked.document import Block, Document
from ....worked.writer import Writer
from ..worked import symbols as s
from ..worked.facts import Layer, Setup, setup_of
from ..worked.forward import Predicting, prediction, prediction_facts
from ..worked.writing import weight_formulas
from .converting import require_own_rows


@dataclass(frozen=True)
class FinalFacts:
    setup: Setup
    theta: Floats
    solver: str
    iterations: int
    loss: float  # as scikit-learn recorded it
    early_stopping: bool


@dataclass(frozen=True)
class RowFacts:
    row: int
    x: Floats
    layers: list[Layer]


def steps(model: MLP, X: Any, y: Any, sample_weight: Any = None) -> "FinalSteps":
    require_own_rows(with_weights(model, sample_weight), X, y)
    twin, matrix = at_its_weights(model), model.encode(dense(X))
    trainer = twin.start(matrix, y)
    return FinalSteps(model, setup_of(model, trainer), matrix)


def at_its_weights(model: MLP) -> MLP:
    """An unfitted network that starts where this one ended. It serves to measure, and is never trained."""
    weights = write_weights(model.network_, model.state_.theta)
    return type(model)(**model.get_params()).set_params(initial_weights=weights)


class FinalSteps(Predicting):
    def __init__(self, model: MLP, setup: Setup, X: Floats) -> None:
        self.model, self.setup, self.X = model, setup, X

    def __len__(self) -> int:
        return 1 + len(self.X)

    def facts(self, index: int) -> FinalFacts | RowFacts:
        if index == 0:
            return final_facts(self.model, self.setup)
        facts = prediction_facts(self.model, self.X[index - 1 : index])
        return RowFacts(index - 1, facts.x, facts.layers)

    def write(self, facts: FinalFacts | RowFacts, writer: Writer) -> Document:
        if isinstance(facts, FinalFacts):
            return write_final(facts, writer)
        blocks = prediction(self.setup, self.model, facts.x[np.newaxis], writer).blocks
        return Document(writer.rich("imported.row", row=facts.row + 1), blocks)


def final_facts(model: MLP, setup: Setup) -> FinalFacts:
    record = origin_of(model).record
    theta, iterations = model.state_.theta, model.n_iter_
    return FinalFacts(setup, theta, record["solver"], iterations, record["loss"], record["early_stopping"])


def training_blocks(facts: FinalFacts, writer: Writer) -> list[Block]:
    key = "imported.neural.iterations" if facts.solver == "lbfgs" else "imported.neural.epochs"
    told: list[Block] = [writer.paragraph(key, solver=facts.solver, count=facts.iterations, loss=facts.loss)]
    if facts.early_stopping:
        told.append(writer.paragraph("imported.neural.best"))
    return told if facts.solver == "lbfgs" else [*told, writer.note("imported.neural.on_trust")]


def write_final(facts: FinalFacts, writer: Writer) -> Document:
    writer, network = s.unrounded(writer), facts.setup.network
    shape = "–".join(map(str, network.sizes))
    blocks: list[Block] = [
        writer.note("imported.neural.no_replay"),
        *training_blocks(facts, writer),
        writer.paragraph("neural.start.reading"),
        *weight_formulas(network, facts.theta, writer),
        writer.result("imported.neural.result", shape=shape, count=network.n_parameters),
    ]
    return Document(writer.rich("imported.final"), blocks, writer.rich("imported.neural.ask"))
