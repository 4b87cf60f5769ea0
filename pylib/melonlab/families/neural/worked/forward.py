"""The way forward, written out: z and a layer by layer, then the loss or the prediction."""

from dataclasses import dataclass

import numpy as np

from ....arrays import Floats
from ....neural import MLPClassifier
from ....neural.activations import SOFTMAX
from ....neural.base import MLP
from ....neural.network import Weight
from ....worked.document import Block, Document, Formula, Grid, GridRow, Rich, with_id
from ....worked.explain import Write
from ....worked.writer import Tex, Writer, formula, joined, math_span, row_span, tagged, text_span
from . import symbols as s
from .facts import BatchFacts, Layer, Setup, layers_of

MOST_LISTED = 12  # rows of a table of inputs or losses


def forward(facts: BatchFacts, writer: Writer) -> list[Block]:
    row = s.followed_row(facts)
    size = len(facts.row_losses)
    intro = writer.paragraph("neural.forward.one" if size == 1 else "neural.forward.many", row=row, size=size)
    output = s.vector(writer, facts.layers[-1].a, len(facts.layers), across=True)
    result = writer.result("neural.forward.result", output=output)
    return [intro, *through_layers(facts.setup, facts.layers, writer), result]


def through_layers(setup: Setup, layers: list[Layer], writer: Writer) -> list[Block]:
    x = layers[0].a_in
    listed = [_input(setup, writer, x, i) for i in range(min(len(x), s.MOST_TERMS))]
    if len(x) > s.MOST_TERMS:
        listed.append(text_span("…"))
    blocks: list[Block] = [writer.paragraph("neural.forward.inputs", inputs=joined(listed, ", "))]
    for layer in layers:
        blocks += _layer(layer, layer is layers[-1], writer)
    return blocks


def _input(setup: Setup, writer: Writer, x: Floats, i: int) -> Rich:
    name = s.input_name(setup, writer, i)
    value = math_span(f"{{{s.entry('a', 0, i)} = {writer.number(x[i])}}}")
    return value if name == f"x{i + 1}" else value + text_span(f" ({name})")


def _layer(layer: Layer, last: bool, writer: Writer) -> list[Block]:
    n = layer.number
    W, b = s.matrix(writer, layer.W, n), s.biases(writer, layer.b, n, len(layer.a_in))
    z, function = s.bold("z", n), layer.f.symbol
    sums = [f for unit in range(min(len(layer.z), s.MOST_ROWS)) for f in unit_sum(layer, unit, writer)]
    key = "neural.layer.output" if last else "neural.layer.hidden"
    return [
        writer.heading(key, number=n, formula=s.definition(layer.f, writer)),
        formula(
            z,
            f"{s.bold('W', n)} {s.bold('a', n - 1)} + {s.bold('b', n)}",
            f"{W} {s.vector(writer, layer.a_in, n - 1)} + {b}",
            s.vector(writer, layer.z, n),
        ),
        formula(
            r"\hat{\mathbf{y}}" if last else s.bold("a", n),
            f"{function}({z})" if function else z,
            s.vector(writer, layer.a, n),
        ),
        writer.details("neural.unit_by_unit", sums),
    ]


def unit_sum(layer: Layer, unit: int, writer: Writer) -> list[Block]:
    """One unit's z and a, term by term."""
    n, inputs = layer.number, len(layer.a_in)

    def term(source: int) -> str:
        tag = s.weight_tag(Weight(n, unit, source))
        return tagged(tag, s.product(writer, layer.W[unit, source], layer.a_in[source]))

    bias = tagged(s.weight_tag(Weight(n, unit, inputs)), writer.factor(layer.b[unit]))
    z, a = writer.number(layer.z[unit]), writer.number(layer.a[unit])
    applied = f"{layer.f.symbol}({z})" if layer.f.symbol else a
    if layer.f == SOFTMAX:
        powers = s.total(len(layer.z), lambda k: f"e^{{{writer.number(layer.z[k])}}}")
        applied = rf"\dfrac{{e^{{{z}}}}}{{{powers}}}"
    return [
        with_id("z", formula(s.entry("z", n, unit), f"{s.total(inputs, term)} + {bias}", z)),
        with_id("a", formula(s.entry("a", n, unit), applied, a)),
    ]


def loss(facts: BatchFacts, writer: Writer) -> list[Block]:
    setup, size = facts.setup, len(facts.row_losses)
    row = s.followed_row(facts)
    y = s.vector(writer, facts.y, len(facts.layers), across=True)
    if setup.classes:
        code = int(facts.y[0]) if len(facts.y) < len(setup.classes) else int(facts.y.argmax())
        blocks: list[Block] = [
            writer.paragraph("neural.loss.class", row=row, label=writer.name(setup.classes[code]), y=y)
        ]
    else:
        blocks = [writer.paragraph("neural.loss.value", row=row, y=y), *scaling_notes(setup, writer)]
    blocks.append(with_id("row_loss", _row_loss(facts, writer)))
    if size > 1 or facts.penalty:
        blocks += [writer.paragraph("neural.loss.batch", size=size), _batch_loss(facts, writer)]
    if size > 1:
        blocks.append(writer.details("neural.loss.each", [_loss_of_each_row(facts, writer)]))
    return [*blocks, writer.result("neural.loss.result", loss=facts.loss)]


def scaling_notes(setup: Setup, writer: Writer) -> list[Block]:
    return [
        writer.note("neural.scaled_target", k=k + 1, offset=writer.factor(offset), scale=scale)
        for k, (offset, scale) in enumerate(setup.scaling[: s.MOST_ROWS])
    ]


def _row_loss(facts: BatchFacts, writer: Writer) -> Formula:
    y, out, number = facts.y, facts.layers[-1].a, writer.number
    if facts.setup.network.loss == "squared_error":
        definition = r"\tfrac{1}{2} \sum_k (\hat{y}_k - y_k)^2"
        numbers = s.total(len(y), lambda k: rf"\tfrac{{1}}{{2}}({number(out[k])} - {writer.factor(y[k])})^2")
    elif facts.layers[-1].f == SOFTMAX:
        definition, numbers = r"-\sum_k y_k \ln \hat{y}_k", Tex(rf"-\ln {number(out[y.argmax()])}")
    else:
        definition = r"-\left[y \ln \hat{y} + (1 - y) \ln(1 - \hat{y})\right]"
        if len(y) > 1:
            definition = r"-\sum_k \left[y_k \ln \hat{y}_k + (1 - y_k) \ln(1 - \hat{y}_k)\right]"
        logs = s.total(len(y), lambda k: rf"\ln {number(out[k])}" if y[k] else rf"\ln(1 - {number(out[k])})")
        numbers = Tex(f"-{logs}" if len(y) == 1 else rf"-\left[{logs}\right]")
    shares = [s.total(len(y), lambda k: number(facts.terms[k]))] if np.count_nonzero(facts.terms) > 1 else []
    return formula(r"\ell", definition, numbers, *shares, number(facts.row_losses[facts.followed]))


def _batch_loss(facts: BatchFacts, writer: Writer) -> Formula:
    alpha, l1 = facts.setup.settings["alpha"], facts.setup.settings["l1"]
    weights = np.concatenate([layer.W.ravel() for layer in facts.layers])
    symbols, numbers = r"\sum \ell", str(writer.number(facts.row_losses.sum()))
    if alpha:
        symbols += r" + \tfrac{\alpha}{2} \sum w^2"
        numbers += (
            rf" + \tfrac{{{writer.number(alpha)}}}{{2}} \times {writer.number(np.square(weights).sum())}"
        )
    if l1:
        symbols += r" + \lambda \sum |w|"
        numbers += f" + {s.product(writer, l1, np.abs(weights).sum())}"
    size = len(facts.row_losses)
    return formula("L", s.mean("B", symbols), s.mean(size, numbers), writer.number(facts.loss))


def _loss_of_each_row(facts: BatchFacts, writer: Writer) -> Grid:
    rows: list[GridRow] = []
    for place in s.shown(len(facts.row_losses), MOST_LISTED):
        if place is None:
            rows.append({"cells": [math_span(r"\vdots")] * 2})
            continue
        number = facts.batch.numbers[place]
        cells = [row_span(number), writer.cell(float(facts.row_losses[place]))]
        rows.append({"cells": cells, "tag": f"row:{number}", "chosen": place == facts.followed})
    return {"kind": "grid", "header": [writer.rich("neural.row"), math_span(r"\ell")], "rows": rows}


@dataclass(frozen=True)
class PredictionFacts:
    x: Floats
    layers: list[Layer]


def prediction_facts(model: MLP, row: object) -> PredictionFacts:
    x = model.encode(row)
    return PredictionFacts(x[0], layers_of(model.network_.forward(model.state_.theta, model.inputs(x)), 0))


class Predicting:
    """For the steps of ``explain``."""

    setup: Setup

    def predicting(self, model: MLP, row: object) -> tuple[PredictionFacts, Write]:
        def write(facts: PredictionFacts, writer: Writer) -> Document:
            return prediction(self.setup, model, facts.x[np.newaxis], writer)

        return prediction_facts(model, row), write


def prediction(setup: Setup, model: MLP, row: object, writer: Writer) -> Document:
    """How the model arrives at its prediction for a single row."""
    layers = prediction_facts(model, row).layers
    blocks = through_layers(setup, layers, writer)
    if isinstance(model, MLPClassifier):
        chances = model.in_class_order(model.predict_proba(row))[0]
        if len(chances) > len(layers[-1].a):
            blocks.append(writer.paragraph("neural.predict.binary", label=writer.name(setup.classes[1])))
        label = writer.name(setup.classes[chances.argmax()])
        blocks.append(writer.result("neural.predict.class", label=label, chance=float(chances.max())))
    else:
        values: list[float] = model.predict(row).ravel().tolist()
        for k, (offset, scale) in enumerate(setup.scaling[: s.MOST_ROWS]):
            back = f"{s.product(writer, layers[-1].a[k], scale)} + {writer.factor(offset)}"
            blocks += [
                writer.paragraph("neural.predict.unscale", k=k + 1),
                formula(back, writer.number(values[k])),
            ]
        blocks.append(
            writer.result("neural.predict.value", value=Tex(r",\ ".join(map(writer.number, values))))
        )
    return Document(writer.rich("neural.predict.title"), blocks)
