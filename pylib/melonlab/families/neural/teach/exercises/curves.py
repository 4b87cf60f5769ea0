"""A small network trained on some rows, with a given function doing its part of the work."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from .....arrays import Floats
from .....neural.activations import SIGMOID
from .....neural.losses import loss_terms
from .....neural.network import Network
from .....neural.starting import read_weights
from .....teach.exercises.data import Data
from .....teach.exercises.exercise import Case, Function
from .....teach.exercises.pictures import EpochLosses
from .....worked.writer import Writer
from .book import Layers, as_stored, backprop, passed
from .cases import HIDDEN, OWN_ROWS, start_for

ROWS, EPOCHS, RATE = 24, 30, 3.0
MakeCase = Callable[[Floats, Floats, list[Floats], int], Case]  # from θ, g, the optimiser's memory and t


def momentum_case(theta: Floats, g: Floats, memory: list[Floats], t: int) -> Case:
    return theta, g, *(memory or [0 * g]), 1.0, 0.9


def adam_case(theta: Floats, g: Floats, memory: list[Floats], t: int) -> Case:
    return theta, g, *(memory or [0 * g, 0 * g]), t, 0.1, 0.9, 0.999, 1e-8


def measured_by(forward: Function, data: Data, _: Writer) -> EpochLosses:
    """The book's training, with the loss of this function's outputs."""
    X, Y, *layers = start_for(data.some(ROWS))
    outputs = (np.reshape([forward(x, *now) for x in X], Y.shape) for now in _descent(None, X, Y, *layers))
    return _curve(0.5 * np.square(output - Y).sum() / len(X) for output in outputs)


def with_gradients(gradients: Function, data: Data, _: Writer) -> EpochLosses:
    X, Y, *layers = start_for(data.some(ROWS))
    return _curve(_loss(passed(X, *now).output.z, Y) for now in _descent(gradients, X, Y, *layers))


def with_softmax(softmax_cross_entropy: Function, data: Data, _: Writer) -> EpochLosses:
    """A single layer, whose δ is p − y."""
    data = data.some(ROWS)
    X, Y, *_layers = start_for(data)

    def losses() -> Iterator[float]:
        inputs, W = np.column_stack([X, np.ones(len(X))]), np.zeros((X.shape[1] + 1, Y.shape[1]))
        while True:
            loss, p = zip(*map(softmax_cross_entropy, inputs @ W, data.codes.tolist()), strict=True)
            yield float(np.mean(loss))
            W -= inputs.T @ (np.reshape(p, Y.shape) - Y) / len(X)

    return _curve(losses())


def with_optimiser(make_case: MakeCase, step: Function, data: Data, _: Writer) -> EpochLosses:
    return _curve(loss for loss, _ in _updates(step, make_case, data))


def updates_for(step: Function, make_case: MakeCase, data: Data) -> list[Case]:
    return [case for _, case in islice(_updates(step, make_case, data), OWN_ROWS)]


def _updates(step: Function, make_case: MakeCase, data: Data) -> Iterator[tuple[float, Case]]:
    """The loss before each update, and what the optimiser is given for it."""
    X, Y, weights, biases = start_for(data)
    network = Network((X.shape[1], HIDDEN, Y.shape[1]), (SIGMOID, SIGMOID), "squared_error")
    theta, inputs = read_weights(network, as_stored(weights, biases)), np.column_stack([X, np.ones(len(X))])
    memory: list[Floats] = []
    for t in range(1, EPOCHS + 2):
        work = network.forward(theta, inputs)
        work.backward(Y.T)
        case = make_case(theta, work.gradient / len(X), memory, t)
        yield _loss(work.output.z, Y), case
        theta, *memory = (np.asarray(part, dtype=float).reshape(theta.shape) for part in step(*case))


def _descent(
    gradients: Function | None, X: Floats, Y: Floats, weights: Layers, biases: Layers
) -> Iterator[tuple[Layers, Layers]]:
    """The layers after each epoch. The book's own gradients take all the rows at once."""
    while True:
        yield weights, biases
        if gradients:
            found = [gradients(x, y, weights, biases) for x, y in zip(X, Y, strict=True)]
        else:
            found = [backprop(X, Y, weights, biases)]
        weights, biases = (
            [old - RATE / len(X) * _total(found, part, n).reshape(old.shape) for n, old in enumerate(layers)]
            for part, layers in enumerate((weights, biases))
        )


def _total(found: list[Any], part: int, layer: int) -> Floats:
    total: Floats = np.sum([of_row[part][layer] for of_row in found], axis=0)
    return total


def _loss(z: Floats, Y: Floats) -> float:
    return float(loss_terms("squared_error", SIGMOID, z, Y.T).sum() / len(Y))


def _curve(losses: Iterator[float]) -> EpochLosses:
    return {"kind": "curve", "losses": np.array(list(islice(losses, EPOCHS + 1)))}
