"""A case worked out, as the first update of a network that is set up to meet just that case."""

from dataclasses import replace
from typing import Any

import numpy as np

from .....arrays import Floats
from .....neural import MLPClassifier, MLPRegressor
from .....neural.base import MLP
from .....neural.history import History
from .....neural.network import Weight
from .....teach.exercises.differences import Difference
from .....worked.document import Block, find
from .....worked.writer import Writer
from ...worked.backward import deltas, gradients
from ...worked.facts import BatchFacts, batch_facts, setup_of
from ...worked.forward import loss, through_layers, unit_sum
from ...worked.symbols import unrounded
from ...worked.update import weight_update
from .book import Layers, as_stored


def forward(writer: Writer, _: Difference, x: Floats, weights: Layers, biases: Layers) -> list[Block]:
    facts = _of_sigmoids(x, np.zeros(len(biases[-1])), weights, biases)
    return through_layers(facts.setup, facts.layers, writer)


def softmax_cross_entropy(writer: Writer, _: Difference, z: Floats, label: int) -> list[Block]:
    layers = as_stored([np.zeros((len(z), 1))], [z])
    model = MLPClassifier((), output_activation="softmax", initial_weights=layers, alpha=0)
    facts = _first_update(model, [[0.0]], [label], classes=np.arange(len(z)))
    units = [block for unit in range(len(z)) for block in unit_sum(facts.layers[0], unit, writer)]
    return find([*units, *loss(facts, writer)], "a", "row_loss")


def backprop(
    writer: Writer, found: Difference, x: Floats, y: Floats, weights: Layers, biases: Layers
) -> list[Block]:
    """Each bias's gradient is a δ. They are compared first, so a weight differs only if every δ is right."""
    facts, writer = _of_sigmoids(x, y, weights, biases), unrounded(writer)
    steps = deltas(facts, writer)[1:-1]
    if not found.values.get("name", "").startswith("grad_biases"):
        steps += gradients(facts, writer)[1:-1]
    return [
        writer.details("exercise.forward_pass", through_layers(facts.setup, facts.layers, writer)),
        *steps,
    ]


def momentum(
    writer: Writer, found: Difference, theta: Floats, g: Floats, v: Floats, rate: float, beta: float
) -> list[Block]:
    return _update(writer, found, theta, g, {"v": v}, 1, rate, solver="momentum", momentum=beta)


def adam(writer: Writer, found: Difference, *case: Any) -> list[Block]:
    theta, g, m, v, t, rate, *constants = case
    settings = dict(zip(("beta_1", "beta_2", "epsilon"), constants, strict=True))
    return _update(writer, found, theta, g, {"m": m, "v": v}, t, rate, solver="adam", **settings)


def _update(
    writer: Writer,
    found: Difference,
    theta: Floats,
    g: Floats,
    memory: dict[str, Floats],
    t: int,
    rate: float,
    **settings: Any,
) -> list[Block]:
    """Of the entry that differs, as if it were the one weight of a network."""
    at = list(found.at or [0])
    facts = _first_update(MLPRegressor((), **settings), [[0.0]], [0.0])
    optimiser, before = facts.setup.optimiser, {name: values[at] for name, values in memory.items()}
    after, constants = dict(before), {name: settings[name] for name in optimiser.constants}
    facts = replace(
        facts,
        state=replace(facts.state, theta=theta[at], rate=rate, updates=t - 1),
        gradient=g[at],
        new_theta=optimiser.step(theta[at], g[at], after, rate, t, **constants),
        moments_before=before,
        moments_after=after,
    )
    intro = writer.paragraph("exercise.one_entry", at=at[0])
    return [intro, *weight_update(facts, Weight(1, 0, 0), unrounded(writer))]


def _of_sigmoids(x: Floats, y: Floats, weights: Layers, biases: Layers) -> BatchFacts:
    model = MLPRegressor(
        [len(b) for b in biases[:-1]],
        "sigmoid",
        output_activation="sigmoid",
        initial_weights=as_stored(weights, biases),
        alpha=0,
        standardize_targets=False,
        clip_targets=False,
    )
    return _first_update(model, {f"x{k}": [value] for k, value in enumerate(x.tolist(), 1)}, y[None])


def _first_update(model: MLP, X: Any, y: Any, **changes: Any) -> BatchFacts:
    trainer = model.start(X, y, **changes)
    return batch_facts(setup_of(model, trainer), History(trainer), 0, "forward", 0)
