"""Questions on each phase of a network's update. They follow one unit of the first layer and one output."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ....arrays import Floats, largest_first
from ....lab.run import Moment
from ....neural.activations import LINEAR, SOFTMAX
from ....neural.in_place import in_place
from ....neural.network import Weight
from ....neural.optimisers import CONSTANTS
from ....parts import name_of
from ....teach.marking import UNCHANGED, Number
from ....teach.questions import MOST_DIGITS, Asker, Practice, Question
from ....words import catalogue
from ....worked.document import Block, find, with_id
from ....worked.writer import Tex, Writer, formula
from ..run import NetworkRun
from ..worked import symbols as s
from ..worked.backward import unit_delta
from ..worked.facts import BatchFacts
from ..worked.forward import loss, unit_sum
from ..worked.update import rule, weight_update

MOST_TERMS = 4  # that she multiplies out; the rest of a long sum is given


def practice(run: NetworkRun, moment: Moment, writer: Writer, skip: bool) -> Practice:
    """The questions that lead to the next step."""
    step = moment.step + 1
    if run.timeline(step)["label"]["key"] == "neural.step.best":
        return Practice(step, [])
    # Choosing a row of the batch makes the working follow it, which would change the questions.
    following = replace(moment, step=step, view=moment.view | {"focus": ""})
    return Practice(step, [*NetworkQuestions(run.batch_facts(following), writer)])


class NetworkQuestions:
    def __init__(self, facts: BatchFacts, writer: Writer) -> None:
        self.facts, self.writer, self.ask = facts, writer, Asker(writer)
        self.network, self.top = facts.setup.network, len(facts.layers)
        self.row = s.followed_row(facts)

    def __iter__(self) -> Iterator[Question]:
        top = self.top
        optimiser = self.facts.setup.optimiser
        match self.facts.phase:
            case "forward":
                for n in sorted({1, top}):
                    yield from self.forward(n, self._unit(n))
            case "loss":
                yield self.loss()
            case "backward":
                yield from (self.delta(n, self._unit(n)) for n in (top, top - 1) if n)
            case "gradient":
                yield from (self.gradient(self.steepest(n)) for n in sorted({1, top}, reverse=True))
            case "update" if optimiser.tex or name_of(optimiser.step):  # she must know which rule it is
                yield from self.update(self.steepest(top))

    def _unit(self, n: int) -> int:
        """The one that this row teaches most, so never a ReLU that is off while another is on."""
        return int(largest_first(np.abs(self.facts.back[n - 1].delta))[0])

    def steepest(self, n: int) -> Weight:
        return Weight(n, self._unit(n), int(largest_first(np.abs(self.facts.layers[n - 1].a_in))[0]))

    def _sum(self, weights: Sequence[Weight], w: Floats, names: Sequence[str], values: Floats) -> list[Block]:
        """The factors of Σ w × value: those of the largest terms, and what the others come to."""
        by_size = largest_first(np.abs(w * values))
        largest, others = sorted(by_size[:MOST_TERMS].tolist()), by_size[MOST_TERMS:]
        blocks = [
            self.ask.known({names[k]: values[k] for k in largest}),
            self.ask.known({s.weight_symbol(self.network, weights[k]): w[k] for k in largest}),
        ]
        rest = self.writer.paragraph("practice.other_terms", sum=float(w[others] @ values[others]))
        return [*blocks, rest] if len(others) else blocks

    def forward(self, n: int, unit: int) -> Iterator[Question]:
        layer, ask = self.facts.layers[n - 1], self.ask
        sources, worked = range(len(layer.a_in)), unit_sum(layer, unit, self.writer)
        z, a, b = float(layer.z[unit]), float(layer.a[unit]), float(layer.b[unit])
        names = [s.entry("a", n - 1, source) for source in sources]
        givens = self._sum([Weight(n, unit, source) for source in sources], layer.W[unit], names, layer.a_in)
        givens.append(ask.known({s.weight_symbol(self.network, Weight(n, unit, len(sources))): b}))
        scale = max(abs(z), abs(b), float(np.abs(layer.W[unit] * layer.a_in).max()))
        answer = Number(z, {"no_bias": z - b, "sign": -z}, scale)
        yield ask.number("z", s.entry("z", n, unit), answer, givens, find(worked, "z"), row=self.row, layer=n)
        f = layer.f
        if f == LINEAR or not (f.tex or name_of(f.f)):  # nothing to work out, or nothing to work it out from
            return
        needed = range(len(layer.z)) if f == SOFTMAX else [unit]
        givens = [
            ask.known({s.entry("z", n, k): layer.z[k] for k in needed}),
            formula(s.definition(f, self.writer)),
        ]
        answer = Number(a, {"no_activation": z, "sign": float(f(-layer.z[:, None])[unit, 0])})
        name = f"a.{f.name}" if self._is_worded(f"a.{f.name}") else "a.own"
        yield ask.number(name, s.entry("a", n, unit), answer, givens, find(worked, "a"))

    def _is_worded(self, question: str) -> bool:
        return f"practice.ask.{question}" in catalogue(self.writer.lang)

    def loss(self) -> Question:
        facts = self.facts
        out, value = facts.layers[-1].a, float(facts.row_losses[facts.followed])
        name = "softmax" if facts.layers[-1].f == SOFTMAX else "binary"
        slips = {"natural": value / math.log(2), "natural10": value / math.log(10), "sign": -value}
        needed = [int(facts.y.argmax())] if name == "softmax" else [*range(len(out))]
        if self.network.loss == "squared_error":
            name, slips = "squared", {"no_half_square": 2 * value}
        miss = float(np.abs(out - facts.y)[needed].max())
        givens = [
            self.ask.known({rf"\hat{{y}}_{{{k + 1}}}": out[k] for k in needed}, miss),
            self.ask.known({f"y_{{{k + 1}}}": facts.y[k] for k in needed}, miss),
        ]
        worked = find(loss(facts, self.writer), "row_loss")
        return self.ask.number(f"loss.{name}", r"\ell", Number(value, slips), givens, worked, row=self.row)

    def delta(self, n: int, unit: int) -> Question:
        facts, ask = self.facts, self.ask
        layer, back = facts.layers[n - 1], facts.back[n - 1]
        delta, a = float(back.delta[unit]), float(layer.a[unit])
        f, slips, scale = layer.f, {"sign": -delta}, abs(delta)
        if n == self.top:
            name = "delta.output" if back.slope is not None else "delta.cancels"
            givens = [ask.known({rf"\hat{{y}}_{{{unit + 1}}}": a, f"y_{{{unit + 1}}}": facts.y[unit]}, delta)]
        else:
            name, W, above = "delta.hidden", facts.layers[n].W[:, unit], facts.back[n].delta
            weights = [Weight(n + 1, k, unit) for k in range(len(above))]
            givens = self._sum(weights, W, [s.entry("delta", n + 1, k) for k in range(len(above))], above)
            givens.append(
                ask.known({s.entry("z", n, unit): layer.z[unit], s.entry("a", n, unit): a}, 1 - abs(a))
            )
        if back.slope is None or back.error is None:
            slips["extra_slope"] = delta * a * (1 - a)
        else:
            if f.tex and f.derivative_tex:
                givens.append(formula(f.tex))
            else:
                givens.append(ask.known({"f'(z)": back.slope[unit]}))
            error, misread = float(back.error[unit]), np.empty_like(layer.z)
            in_place(f)[1](layer.z, layer.z, misread)  # z where the formula has a
            slips |= {"no_slope": error, "slope_of_z": error * float(misread[unit])}
            if n < self.top:
                scale = max(scale, float(np.abs(W * above * back.slope[unit]).max()))
        worked, slope = unit_delta(facts, n, unit, self.writer), s.slope_definition(f, self.writer)
        answer = Number(delta, slips, scale)
        return ask.number(name, s.entry("delta", n, unit), answer, givens, worked, row=self.row, slope=slope)

    def gradient(self, weight: Weight) -> Question:
        n, unit, source = weight
        layer, delta = self.facts.layers[n - 1], float(self.facts.back[n - 1].delta[unit])
        sent, own = float(layer.a_in[source]), float(layer.a[unit])
        names = s.entry("delta", n, unit), s.entry("a", n - 1, source), s.entry("a", n, unit)
        given = self.ask.known(dict(zip(names, (delta, sent, own), strict=True)))
        symbol, value = s.partial(r"\ell", s.weight_symbol(self.network, weight)), delta * sent
        line = formula(
            symbol, " ".join(names[:2]), s.product(self.writer, delta, sent), self.writer.number(value)
        )
        answer = Number(value, {"own_output": delta * own, "sign": -value})
        return self.ask.number("gradient", symbol, answer, [given], [with_id("gradient", line)], row=self.row)

    def update(self, weight: Weight) -> Iterator[Question]:
        facts, ask, optimiser = self.facts, self.ask, self.facts.setup.optimiser
        change, name = facts.update_of(weight), s.weight_symbol(self.network, weight)
        worked, move = weight_update(facts, weight, self.writer), change.new - change.old
        constants = {CONSTANTS[key]: _in_full(facts.setup.settings[key]) for key in optimiser.constants}
        known: dict[str, float | Tex] = {r"\eta": facts.state.rate, **constants, "g": change.gradient}
        solver = optimiser.name if self._is_worded(f"{optimiser.name}.weight") else "own"
        for kept, old in change.before.items():
            if self._is_worded(f"{solver}.{kept}"):
                new, given = change.after[kept], ask.known(known | {s.remembered(kept, "t-1"): old})
                answer = Number(new, {"sign": -new}, max(abs(old), abs(new)))
                symbol, line = s.remembered(kept, "t"), find(worked, f"state:{kept}")
                yield ask.number(f"{solver}.{kept}", symbol, answer, [given], line, weight=name)
        known |= {s.remembered(kept, "t"): change.after[kept] for kept in optimiser.state}
        if not optimiser.working or any("{$t}" in line.numbers for line in optimiser.working):
            known["t"] = facts.state.updates + 1
        slips = {"uphill": change.old - move, "only_change": move}
        slips |= {"no_rate": change.old + move / facts.state.rate, UNCHANGED: change.old}
        answer = Number(change.new, slips, abs(move) or None)
        places = min(MOST_DIGITS, max(2, round(-math.log10(answer.coarsest or 1))))  # to show the change
        givens = [ask.known({name: _in_full(round(change.old, places + 2))}), ask.known(known)]
        values = {"weight": name, "places": places, "rule": rule(optimiser, self.writer)}
        yield ask.number(f"{solver}.weight", f"{{{name}}}'", answer, givens, find(worked, "weight"), **values)


def _in_full(value: float) -> Tex:
    """Unrounded: β₂ = 0.99999 must not read as 1."""
    return Tex(re.sub(r"e([+-])0*(\d+)", r"\\times 10^{\1\2}", f"{value:.15g}"))
