"""What a network's worksheet asks for: practice's questions, each resting on her answers before it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ....neural.activations import Activation
from ....teach.questions import Follows, Question
from ....worked.writer import Writer
from ..worked import symbols as s
from ..worked.facts import BatchFacts
from .practice import NetworkQuestions

# With no givens, earlier rounding adds up: in a sum or an activation, and in a product of small numbers.
SUM_SCALE, PRODUCT_SCALE = 1.5, 0.7


def network_questions(facts: BatchFacts, writer: Writer) -> Iterator[Question]:
    """For a network with one hidden layer and one sigmoid output."""
    practice, (hidden, output), y = NetworkQuestions(facts, writer), facts.layers, float(facts.y[0])
    units = range(len(hidden.z))
    for unit in units:
        z, a = practice.forward(1, unit)
        yield z.on_sheet("a", f"z{unit + 1}")
        yield a.on_sheet("a", f"a{unit + 1}", _through(hidden.f, f"z{unit + 1}"))
    z, a = practice.forward(2, 0)
    follows = Follows([f"a{unit + 1}" for unit in units], lambda *a: float(output.W[0] @ a + output.b[0]))
    yield z.on_sheet("a", "z_out", follows, SUM_SCALE)
    yield replace(a, symbol=r"\hat y").on_sheet("a", "y_hat", _through(output.f, "z_out"), PRODUCT_SCALE)
    follows = Follows(["y_hat"], lambda a: (a - y) ** 2 / 2)
    yield practice.loss().on_sheet("b", "loss", follows, PRODUCT_SCALE)
    follows = Follows(["y_hat"], lambda a: (a - y) * a * (1 - a))
    yield practice.delta(2, 0).on_sheet("c", "delta_out", follows, PRODUCT_SCALE)
    for unit in units:
        yield practice.delta(1, unit).on_sheet(
            "c", f"delta{unit + 1}", _back(facts, unit), _delta_scale(facts, unit)
        )
    yield from _new_weights(practice)


def _delta_scale(facts: BatchFacts, unit: int) -> float:
    """A hidden δ has its own rounding, and its share of the output's."""
    passed_on = facts.back[0].delta[unit] / facts.back[1].delta[0]
    return PRODUCT_SCALE * (0.5 + abs(float(passed_on)))


def _through(f: Activation, z: str) -> Follows:
    return Follows([z], lambda z: float(f(np.array([[z]]))[0, 0]))


def _back(facts: BatchFacts, unit: int) -> Follows:
    hidden, output = facts.layers

    def delta(above: float, a: float) -> float:
        slope = 1 - a * a if hidden.activation == "tanh" else a * (1 - a)
        return float(output.W[0, unit]) * above * slope

    return Follows(["delta_out", f"a{unit + 1}"], delta)


def _new_weights(practice: NetworkQuestions) -> Iterator[Question]:
    """In each layer the one that moves furthest, so that rounding hides least of its change."""
    facts, writer, rate = practice.facts, practice.writer, practice.facts.state.rate
    top, low = practice.steepest(2), practice.steepest(1)
    old_top, old_low, x = facts.update_of(top).old, facts.update_of(low).old, facts.layers[0].a_in[low.source]
    steps = {
        "w_out": (top, Follows(["delta_out", f"a{top.source + 1}"], lambda d, a: old_top - rate * d * a)),
        "w_hidden": (low, Follows([f"delta{low.unit + 1}"], lambda d: old_low - rate * d * float(x))),
    }
    for id, (weight, follows) in steps.items():
        [update] = practice.update(weight)
        prompt = writer.rich("worksheet.network.ask.weight", weight=s.weight_symbol(practice.network, weight))
        update = replace(update, prompt=prompt, working=[*practice.gradient(weight).working, *update.working])
        carried = rate * abs(float(x)) * _delta_scale(facts, low.unit) if weight is low else 0
        yield update.on_sheet("d", id, follows, PRODUCT_SCALE + carried)
