"""The way back, written out: each δ by the chain rule, then each gradient."""

import numpy as np

from ....arrays import Floats, largest_first
from ....neural.network import Weight
from ....worked.document import Block, Formula, with_id
from ....worked.writer import Writer, formula, tagged
from . import symbols as s
from .facts import BatchFacts

OUTPUT_ERROR = r"\hat{\mathbf{y}} - \mathbf{y}"


def deltas(facts: BatchFacts, writer: Writer) -> list[Block]:
    row = s.followed_row(facts)
    blocks: list[Block] = [writer.paragraph("neural.backward.intro", row=row)]
    for n in range(len(facts.layers), 0, -1):
        blocks += _layer_delta(facts, n, writer)
    n, unit = _largest([back.delta for back in facts.back])
    if not (delta := float(facts.back[n - 1].delta[unit])):
        return [*blocks, writer.result("neural.backward.none")]
    return [*blocks, writer.result("neural.backward.result", name=s.entry("delta", n, unit), delta=delta)]


def _largest(by_layer: list[Floats]) -> tuple[int, ...]:
    """The layer, counted from 1, and the place in it of the number that is furthest from 0."""
    layer = int(largest_first(np.array([np.abs(values).max() for values in by_layer]))[0])
    sizes = np.abs(by_layer[layer])
    return layer + 1, *map(int, np.unravel_index(largest_first(sizes.ravel())[0], sizes.shape))


def _layer_delta(facts: BatchFacts, n: int, writer: Writer) -> list[Block]:
    layer, back = facts.layers[n - 1], facts.back[n - 1]
    name, result, last = s.bold("delta", n), s.vector(writer, back.delta, n), n == len(facts.layers)
    if last:
        symbols, numbers = OUTPUT_ERROR, f"{s.vector(writer, layer.a, n)} - {s.vector(writer, facts.y, n)}"
    else:
        symbols = rf"{{{s.bold('W', n + 1)}}}^{{\top}} {s.bold('delta', n + 1)}"
        above = s.vector(writer, facts.back[n].delta, n + 1)
        numbers = rf"{s.matrix(writer, facts.layers[n].W, n + 1)}^{{\top}} {above}"
    if back.slope is None or back.error is None:
        heading = writer.heading("neural.layer.output", number=n, formula=s.definition(layer.f, writer))
        return [heading, formula(name, symbols, numbers, result), writer.note("neural.backward.cancels")]
    error = s.partial(r"\ell", s.bold("a", n))
    factors = rf"{s.vector(writer, back.error, n)} \odot {s.vector(writer, back.slope, n)}"
    units = [f for unit in range(min(len(layer.z), s.MOST_ROWS)) for f in unit_delta(facts, n, unit, writer)]
    key = "neural.layer.output" if last else "neural.layer.hidden"
    blocks: list[Block] = [
        writer.heading(key, number=n, formula=s.slope_definition(layer.f, writer)),
        formula(error, symbols, numbers, s.vector(writer, back.error, n)),
        formula(name, rf"{error} \odot f'({s.bold('z', n)})", factors, result),
        writer.details("neural.unit_by_unit", units),
    ]
    if off := np.count_nonzero(back.slope == 0):
        blocks.append(writer.note("neural.backward.off", count=int(off)))
    return blocks


def unit_delta(facts: BatchFacts, n: int, unit: int, writer: Writer) -> list[Block]:
    """One unit's δ, term by term."""
    layer, back, number = facts.layers[n - 1], facts.back[n - 1], writer.number
    name, a = s.entry("delta", n, unit), layer.a[unit]
    if n == len(facts.layers):
        symbols = rf"\hat{{y}}_{{{unit + 1}}} - y_{{{unit + 1}}}"
        numbers = f"{number(a)} - {writer.factor(facts.y[unit])}"
    else:
        W, above = facts.layers[n].W, facts.back[n].delta
        symbols = rf"\sum_k w^{{({n + 1})}}_{{k,{unit + 1}}} \delta^{{({n + 1})}}_k"
        numbers = s.total(
            len(above),
            lambda k: tagged(s.weight_tag(Weight(n + 1, k, unit)), s.product(writer, W[k, unit], above[k])),
        )
    sides = [symbols, numbers]
    if back.slope is not None and back.error is not None:
        slope = writer.factor(back.slope[unit])
        if template := layer.f.derivative_numbers:
            slope = s.filled(template, {"z": number(layer.z[unit]), "a": number(a)})
        sides = [
            rf"\left({symbols}\right) f'({s.entry('z', n, unit)})",
            rf"\left({numbers}\right) \times {slope}",
            s.product(writer, back.error[unit], back.slope[unit]),
        ]
    return [with_id("delta", formula(name, *sides, number(back.delta[unit])))]


def gradients(facts: BatchFacts, writer: Writer) -> list[Block]:
    size, row = len(facts.row_losses), s.followed_row(facts)
    blocks: list[Block] = [writer.paragraph("neural.gradient.intro", row=row)]
    if size > 1:
        blocks.append(writer.paragraph("neural.gradient.batch", size=size))
    for n in range(len(facts.layers), 0, -1):
        blocks += [writer.heading("neural.layer.number", number=n), *_layer_gradient(facts, n, writer)]
    return [*blocks, _steepest(facts, writer)]


def _steepest(facts: BatchFacts, writer: Writer) -> Block:
    weight = Weight(*_largest([np.column_stack([back.gradient_W, back.gradient_b]) for back in facts.back]))
    gradient, name = facts.update_of(weight).gradient, s.weight_symbol(facts.setup.network, weight)
    way = "none" if not gradient else "down" if gradient > 0 else "up"
    return writer.result(f"neural.gradient.{way}", weight=name, gradient=gradient)


def _layer_gradient(facts: BatchFacts, n: int, writer: Writer) -> list[Formula]:
    layer, back, settings = facts.layers[n - 1], facts.back[n - 1], facts.setup.settings
    W, b, delta = s.bold("W", n), s.bold("b", n), s.bold("delta", n)
    outer = rf"{delta} {{{s.bold('a', n - 1)}}}^{{\top}}"
    factors = f"{s.vector(writer, back.delta, n)} {s.vector(writer, layer.a_in, n - 1, across=True)}"
    of_row = s.matrix(writer, np.outer(back.delta, layer.a_in), n)
    of_biases = s.biases(writer, back.gradient_b, n, len(layer.a_in))
    terms = {"alpha": rf" + \alpha {W}", "l1": rf" + \lambda \operatorname{{sign}} {W}"}
    penalties = "".join(term for setting, term in terms.items() if settings[setting])
    formulas = [formula(s.partial(r"\ell", W), outer, factors, of_row)]
    if len(facts.row_losses) == 1 and not penalties:
        return [*formulas, formula(s.partial(r"\ell", b), delta, of_biases)]
    return [
        *formulas,
        formula(
            s.partial("L", W), s.mean("B", rf"\sum {outer}{penalties}"), s.matrix(writer, back.gradient_W, n)
        ),
        formula(s.partial("L", b), rf"\dfrac{{1}}{{B}} \sum {delta}", of_biases),
    ]
