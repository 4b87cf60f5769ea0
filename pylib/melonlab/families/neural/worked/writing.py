"""A step as a whole: its title, the part that its phase writes, and the line of the pseudocode."""

from collections.abc import Iterator

import numpy as np

from ....arrays import Floats
from ....errors import Notice, notice
from ....neural.history import Change
from ....neural.network import Network
from ....neural.starting import scheme_for, variance
from ....worked.document import Block, Document
from ....worked.writer import Tex, Writer, formula, table
from . import symbols as s
from .backward import deltas, gradients
from .facts import PHASES, STEPS, BatchFacts, BestFacts, Facts, Setup, StartFacts
from .forward import forward, loss, scaling_notes
from .update import rule, update

PARTS = {"forward": forward, "loss": loss, "backward": deltas, "gradient": gradients, "update": update}
FIRST_PHASE_LINE = 4
SPREADS = {"xavier": r"2 / (n_{\text{in}} + n_{\text{out}})", "he": r"2 / n_{\text{in}}", "zero": "0"}


def label(setup: Setup, step: int) -> Notice:
    if step == 0:
        return notice("neural.step.start")
    updates, phase = divmod(step - 1, STEPS)
    epoch, batch = divmod(updates, setup.batches)
    return notice(f"neural.step.{PHASES[phase]}", epoch=epoch + 1, batch=batch + 1, batches=setup.batches)


@np.errstate(all="ignore")  # near divergence, a number on show may overflow
def write(facts: Facts, writer: Writer) -> Document:
    writer = s.unrounded(writer)
    match facts:
        case StartFacts():
            title, line, topic = label(facts.setup, 0), 1, "start"
            blocks = [*_start(facts, writer), *_changes(facts.setup, facts.changes, writer)]
            blocks.append(writer.result("neural.start.result"))
        case BatchFacts():
            phase = PHASES.index(facts.phase)
            title = label(facts.setup, STEPS * facts.state.updates + phase + 1)
            line, topic = FIRST_PHASE_LINE + phase, facts.phase
            changes = facts.changes if facts.phase == "update" else []
            blocks = [*_changes(facts.setup, changes, writer), *PARTS[facts.phase](facts, writer)]
        case BestFacts():
            title, line, topic = notice("neural.step.best"), FIRST_PHASE_LINE + STEPS, "best"
            blocks = _best(facts, writer)
    code = writer.pseudocode("neural.code", [line], rule=rule(facts.setup.optimiser, writer))
    if not facts.setup.settings["early_stopping"]:
        code["lines"].pop()
    row = s.followed_row(facts) if isinstance(facts, BatchFacts) else []
    question = writer.rich(f"neural.ask.{topic}", row=row)
    return Document(writer.rich(title["key"], **title["values"]), [*blocks, code], question)


def _start(facts: StartFacts, writer: Writer) -> list[Block]:
    setup, network = facts.setup, facts.setup.network
    shape = "–".join(map(str, network.sizes))
    sizes = {"rows": setup.rows, "batches": setup.batches, "size": setup.batch_size}
    blocks: list[Block] = [
        writer.paragraph("neural.start.shape", shape=shape, count=network.n_parameters, **sizes),
        writer.paragraph("neural.start.reading"),
        *scaling_notes(setup, writer),
    ]
    if setup.settings["initial_weights"] is not None:
        blocks.append(writer.paragraph("neural.start.given"))
    elif setup.settings["init"] == "zero":
        blocks.append(writer.note("neural.start.zero"))
    else:
        blocks += _spreads(setup, writer)
    return blocks + weight_formulas(network, facts.theta, writer)


def weight_formulas(network: Network, theta: Floats, writer: Writer) -> list[Block]:
    blocks: list[Block] = []
    for n, block in enumerate(network.blocks(theta), 1):
        blocks.append(formula(s.bold("W", n), s.matrix(writer, block[:-1].T, n)))
        blocks.append(formula(s.bold("b", n), s.biases(writer, block[-1], n, len(block) - 1)))
    return blocks


def _spreads(setup: Setup, writer: Writer) -> list[Block]:
    rows = []
    for n, activation in enumerate(setup.network.activations, 1):
        scheme = scheme_for(setup.settings["init"], activation)
        spread = writer.number(variance(scheme, *setup.network.sizes[n - 1 : n + 1]))
        rows.append([n, writer.rich(f"param.init.is.{scheme}"), Tex(f"{SPREADS[scheme]} = {spread}")])
    header = [writer.rich(f"neural.start.{word}") for word in ("layer", "scheme", "variance")]
    return [writer.paragraph("neural.start.random"), table(writer, header, rows)]


def _changes(setup: Setup, changes: list[Change], writer: Writer) -> Iterator[Block]:
    for _, place, value in changes[-s.MOST_ROWS :]:
        if place is None:
            yield writer.note("neural.changed.rate", value=value)
        else:
            weight = s.weight_symbol(setup.network, setup.network.weight(place))
            yield writer.note("neural.changed.weight", weight=weight, value=value)


def _best(facts: BestFacts, writer: Writer) -> list[Block]:
    state, settings = facts.state, facts.setup.settings
    reason = f"neural.best.{state.stopped or 'finished'}"
    return [
        writer.paragraph(
            reason, epoch=state.epoch, patience=settings["n_iter_no_change"], tol=settings["tol"]
        ),
        writer.result("neural.best.result", epoch=state.best_epoch, loss=state.best_loss),
    ]
