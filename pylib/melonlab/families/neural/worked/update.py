"""The optimiser's update, written out for one weight and tabulated for the others."""

from itertools import islice

from ....neural.network import Weight
from ....neural.optimisers import Optimiser
from ....worked.document import Block, Grid, GridRow, with_id
from ....worked.writer import Tex, Writer, formula, math_span
from . import symbols as s
from .facts import BatchFacts, WeightUpdate

MOST_UNFOLDED, MOST_LISTED = 16, 80  # rows of the table


def rule(optimiser: Optimiser, writer: Writer) -> Tex:
    return Tex(optimiser.tex or rf"\theta \leftarrow {s.called(optimiser.step, writer)}(\theta, g, \ldots)")


def update(facts: BatchFacts, writer: Writer) -> list[Block]:
    network, name = facts.setup.network, facts.setup.optimiser.name
    example = Weight(len(facts.layers), 0, 0)
    solver = writer.word(f"param.solver.is.{name}" if name else "neural.own_optimiser")
    values = {"solver": solver, "t": facts.state.updates + 1, "rate": facts.state.rate}
    blocks: list[Block] = [
        writer.paragraph("neural.update.intro", weight=s.weight_symbol(network, example), **values),
        *weight_update(facts, example, writer),
    ]
    result = writer.result("neural.update.result", before=facts.loss, after=facts.new_loss)
    table: list[Block] = [_table(facts, writer)]
    if network.n_parameters <= MOST_UNFOLDED:
        return [*blocks, *table, result]
    if network.n_parameters > MOST_LISTED:
        table.append(writer.note("neural.update.more", listed=MOST_LISTED, count=network.n_parameters))
    return [*blocks, writer.details("neural.update.each", table), result]


def weight_update(facts: BatchFacts, weight: Weight, writer: Writer) -> list[Block]:
    """Each entry of the state has the id "state:<name>", and the new weight "weight"."""
    change, optimiser = facts.update_of(weight), facts.setup.optimiser
    name, numbers = s.weight_symbol(facts.setup.network, weight), _numbers(facts, change, writer)
    working = {line.name: (line.tex, s.filled(line.numbers, numbers)) for line in optimiser.working}
    blocks: list[Block] = [formula("g", s.partial("L", name), writer.number(change.gradient))]
    if not working:  # then all that is known is what went into the step and what came out
        blocks.append(writer.paragraph("neural.update.unworked", rule=rule(optimiser, writer)))
        blocks += [formula(s.remembered(kept, "t-1"), numbers[f"old_{kept}"]) for kept in change.before]
    for kept in change.after:
        line = formula(s.remembered(kept, "t"), *working.get(kept, ()), numbers[kept])
        blocks.append(with_id(f"state:{kept}", line))
    old, new = _told_apart(writer, change.old, change.new)
    sides = [f"{old} - {writer.factor(change.old - change.new)}"]
    if "move" in working:
        sides = [f"{start} - {move}" for start, move in zip((name, old), working["move"], strict=True)]
    return [*blocks, with_id("weight", formula(f"{{{name}}}'", *sides, new))]


def _numbers(facts: BatchFacts, change: WeightUpdate, writer: Writer) -> dict[str, Tex]:
    """All that a line of an optimiser's working may name."""
    given = {name: facts.setup.settings[name] for name in facts.setup.optimiser.constants}
    given |= {"rate": facts.state.rate, "t": facts.state.updates + 1}
    found = {f"old_{name}": value for name, value in change.before.items()} | change.after
    numbers = {name: writer.number(value) for name, value in ({"g": change.gradient} | found).items()}
    return {name: _exact(writer, value) for name, value in given.items()} | numbers


def _table(facts: BatchFacts, writer: Writer) -> Grid:
    network, moments = facts.setup.network, facts.setup.optimiser.state
    rows: list[GridRow] = []
    for weight in islice(network.weights(), MOST_LISTED):
        change = facts.update_of(weight)
        old, new = _told_apart(writer, change.old, change.new)
        numbers = (old, change.gradient, *(change.after[name] for name in moments), new)
        cells = [math_span(s.weight_symbol(network, weight)), *map(writer.cell, numbers)]
        rows.append({"cells": cells, "tag": s.weight_tag(weight)})
    before, after = writer.rich("neural.before"), writer.rich("neural.after")
    header = [math_span(r"\theta"), before, *map(math_span, ["g", *map(s.remembered, moments)]), after]
    return {"kind": "grid", "header": header, "rows": rows}


def _told_apart(writer: Writer, old: float, new: float) -> tuple[Tex, Tex]:
    """An update is often too small to show in the usual digits, so up to three more are given."""
    extra = next((n for n in range(3) if abs(new - old) >= 10.0 ** (1 - writer.digits - n)), 3)
    return writer.number(old, writer.digits + extra), writer.number(new, writer.digits + extra)


def _exact(writer: Writer, setting: float) -> Tex:
    """A setting as it was given: β₂ = 0.999 must not be rounded to 1."""
    return Tex(writer.number(setting, 7).replace(".000000", ""))
