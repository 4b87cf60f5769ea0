"""A network problem: one step of backpropagation through a 2–2–1 network whose weights are tenths."""

from dataclasses import dataclass, replace
from typing import TypedDict

import numpy as np

from ....arrays import Floats
from ....data.table import Column, Table
from ....neural import MLPRegressor
from ....neural.history import History
from ....teach.questions import Question
from ....teach.worksheets.problem import Dice, lettered
from ....worked.document import Block, Document, Rich
from ....worked.writer import Tex, Writer, formula, joined, math_span
from ..worked import symbols as s
from ..worked.facts import PHASES, BatchFacts, batch_facts, setup_of
from ..worked.writing import write
from .sheet_questions import network_questions

WEIGHTS = [tenths / 10 for tenths in range(-9, 10) if abs(tenths) > 1]
BIASES = [tenths / 10 for tenths in range(-5, 6) if tenths]
INPUTS = [-1.0, 0.5, 1.0, 2.0]
PLACES = 4  # that the sheet asks for
LEAST_DELTA = 0.01  # so that they show every change


class NetworkSketch(TypedDict):
    """The inset "worksheet.network"."""

    inputs: list[float]
    weights: list[list[list[float]]]  # by layer, receiving unit and source
    biases: list[list[float]]


def draw_network(dice: Dice) -> "NetworkProblem | None":
    w = dice.shuffled(WEIGHTS)  # all different, so that no mix-up goes unnoticed
    b = dice.shuffled(BIASES)
    model = MLPRegressor(
        hidden_layer_sizes=[2],
        activation=dice.pick(["sigmoid", "sigmoid", "tanh"]),
        output_activation="sigmoid",
        standardize_targets=False,
        solver="sgd",
        learning_rate_init=dice.pick([0.5, 0.8]),
        alpha=0.0,
        max_iter=1,
        initial_weights=[{"W": [w[0:2], w[2:4]], "b": b[0:2]}, {"W": [w[4:6]], "b": b[2:3]}],
    )
    X = Table(tuple(Column.numeric(f"x{k}", [x]) for k, x in enumerate(dice.shuffled(INPUTS)[:2], 1)))
    trainer = model.start(X, np.array([dice.pick([0.0, 1.0])]))
    setup, history = setup_of(model, trainer), History(trainer)
    facts = batch_facts(setup, history, 0, "update", 0)
    z = np.abs(np.concatenate([layer.z for layer in facts.layers]))
    if np.abs(facts.back[0].delta).min() < LEAST_DELTA or z.min() < 0.07 or z.max() > 2.02:
        return None
    return NetworkProblem(facts)


@dataclass(frozen=True)
class NetworkProblem:
    facts: BatchFacts

    @property
    def identity(self) -> object:
        return tuple(self.facts.layers[0].z.round(6).tolist()), tuple(self.facts.layers[1].W[0].tolist())

    def _parameters(self, theta: Floats, writer: Writer) -> list[Block]:
        lines: list[Block] = []
        for n, block in enumerate(self.facts.setup.network.blocks(theta), 1):
            W, b = s.matrix(writer, block[:-1].T, n), s.biases(writer, block[-1], n, len(block) - 1)
            lines.append(formula(rf"{s.bold('W', n)} = {W},\qquad {s.bold('b', n)} = {b}"))
        return lines

    def statement(self, writer: Writer) -> list[Block]:
        facts, (hidden, output) = self.facts, self.facts.layers
        sketch: NetworkSketch = {
            "inputs": hidden.a_in.tolist(),
            "weights": [layer.W.tolist() for layer in facts.layers],
            "biases": [layer.b.tolist() for layer in facts.layers],
        }
        functions = {"hidden": Tex(hidden.f.tex), "output": Tex(output.f.tex)}
        example = {"x1": hidden.a_in[0], "x2": hidden.a_in[1], "y": facts.y[0], "rate": facts.state.rate}
        tasks = ("forward", "loss", "backward", "update")
        return [
            writer.paragraph(f"worksheet.network.intro.{hidden.activation}", **functions),
            *self._parameters(facts.state.theta, writer),
            {"kind": "inset", "name": "worksheet.network", "data": sketch},
            writer.paragraph("worksheet.network.example", **example),
            *lettered([writer.rich(f"worksheet.network.{task}", **example) for task in tasks]),
        ]

    def questions(self, writer: Writer) -> list[Question]:
        return [question.to_places(PLACES) for question in network_questions(self.facts, writer)]

    def answers(self, writer: Writer) -> list[Block]:
        facts = self.facts

        def listed(letter: str, n: int, values: Floats) -> list[str]:
            return [
                f"{s.entry(letter, n, unit)} = {writer.number(value)}" for unit, value in enumerate(values)
            ]

        def line(parts: list[str]) -> Rich:
            return joined(list(map(math_span, parts)), writer.word("list.comma"))

        hidden, output = facts.layers
        forward = [*listed("z", 1, hidden.z), *listed("a", 1, hidden.a), *listed("z", 2, output.z)]
        answers = [
            line([*forward, rf"\hat y = {writer.number(output.a[0])}"]),
            line([rf"\ell = {writer.number(facts.loss)}"]),
            line([*listed("delta", 2, facts.back[1].delta), *listed("delta", 1, facts.back[0].delta)]),
            writer.rich("worksheet.network.updated"),
        ]
        return [*lettered(answers), *self._parameters(facts.new_theta, writer)]

    def working(self, writer: Writer) -> list[Document]:
        return [
            Document(
                writer.rich(f"worksheet.phase.{phase}"),
                write(replace(self.facts, phase=phase), writer).blocks,
            )
            for phase in PHASES
        ]
