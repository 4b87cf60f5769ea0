"""Wrong answers that students often give. Each key names a message, which says how to mend it."""

from dataclasses import replace
from math import log
from typing import Any

import numpy as np

from .....arrays import Floats
from .....neural.activations import LINEAR, SIGMOID, sigmoid, sigmoid_derivative
from .....teach.exercises.exercise import Function, Slips
from .book import Layers, adam, backprop, forward, gradients, momentum, passed, softmax_cross_entropy


def _transposed(matrices: Layers) -> Layers:
    return [matrix.T for matrix in matrices]


def _swapped(book: Function) -> Function:
    return lambda *case: book(*case)[::-1]


def _bias_outside(x: Floats, weights: Layers, biases: Layers) -> Floats:
    for W, b in zip(weights, biases, strict=True):
        x = sigmoid(W @ x) + b
    return x


def _rows_for_inputs(x: Floats, weights: Layers, biases: Layers) -> Floats:
    for W, b in zip(weights, biases, strict=True):
        x = sigmoid(x @ W + b)
    return x


FORWARD: Slips = {
    "no_bias": lambda x, weights, biases: forward(x, weights, [0 * b for b in biases]),
    "minus_bias": lambda x, weights, biases: forward(x, weights, [-b for b in biases]),
    "bias_outside": _bias_outside,
    "x_times_W": _rows_for_inputs,
    "no_last_sigmoid": lambda x, W, b: passed(x, W, b, output=LINEAR).output.a[:, 0],
    "no_hidden_sigmoid": lambda x, W, b: passed(x, W, b, hidden=LINEAR).output.a[:, 0],
    "sigmoid_sign": lambda x, weights, biases: forward(x, [-W for W in weights], [-b for b in biases]),
}


def _loss_times(factor: Function) -> Function:
    def slipped(z: Floats, label: int) -> tuple[float, Floats]:
        loss, p = softmax_cross_entropy(z, label)
        return loss * factor(z), p

    return slipped


def _unshifted(z: Floats, label: int) -> tuple[float, Floats]:
    p = np.exp(z) / np.exp(z).sum()
    return -np.log(p[label]), p


def _one_hot(z: Floats, label: int) -> tuple[float, Floats]:
    p = softmax_cross_entropy(z, label)[1]
    return -(np.eye(len(z))[label] * np.log(p)).sum(), p


SOFTMAX: Slips = {
    "overflow": _unshifted,
    "zero_times_log": _one_hot,
    "wrong_order": _swapped(softmax_cross_entropy),
    "log2": _loss_times(lambda z: 1 / log(2)),
    "no_minus": _loss_times(lambda z: -1),
    "mean_of_classes": _loss_times(lambda z: 1 / len(z)),
    "likeliest": lambda z, label: softmax_cross_entropy(z, int(z.argmax())),
    "label_from_one": lambda z, label: softmax_cross_entropy(z, label - 1),
}

_NO_SLOPE = replace(SIGMOID, derivative=np.ones_like)
_SLOPE_OF_A = replace(SIGMOID, derivative=lambda z: sigmoid_derivative(sigmoid(z)))


def _passed_with(**changes: Any) -> Function:
    return lambda x, y, weights, biases: gradients(passed(x, weights, biases, **changes), y)


def _gradients_times(factor: float) -> Function:
    return lambda *case: tuple([factor * layer for layer in part] for part in backprop(*case))


def _no_transpose(x: Floats, y: Floats, weights: Layers, biases: Layers) -> tuple[Layers, Layers]:
    work = passed(x, weights, biases)
    deltas = gradients(work, y)[1][-1:]
    for layer, above in zip(work.layers[-2::-1], weights[::-1], strict=False):
        deltas.insert(0, above @ deltas[0] * layer.slope[:, 0])
    inputs = [layer.a_in[:-1, 0] for layer in work.layers]
    return list(map(np.outer, deltas, inputs)), deltas


BACKPROP: Slips = {
    "no_transpose": _no_transpose,
    "outer_swapped": lambda *case: (_transposed(backprop(*case)[0]), backprop(*case)[1]),
    "y_minus_output": _gradients_times(-1),
    "no_half": _gradients_times(2),
    "no_output_slope": _passed_with(loss="cross_entropy"),
    "no_hidden_slope": _passed_with(hidden=_NO_SLOPE),
    "slope_of_a": _passed_with(hidden=_SLOPE_OF_A, output=_SLOPE_OF_A),
    "wrong_order": _swapped(backprop),
    "last_layer_first": lambda *case: tuple(part[::-1] for part in backprop(*case)),
}


def _uphill(step: Function) -> Function:
    return lambda theta, *others: (2 * theta - step(theta, *others)[0], *step(theta, *others)[1:])


def _rate_outside(theta: Floats, g: Floats, v: Floats, rate: float, beta: float) -> tuple[Floats, Floats]:
    v = momentum(theta, g, v, 1, beta)[1]
    return theta - rate * v, v


def _running_mean(theta: Floats, g: Floats, v: Floats, rate: float, beta: float) -> tuple[Floats, Floats]:
    return _rate_outside(theta, (1 - beta) * g, v, rate, beta)


MOMENTUM: Slips = {
    "uphill": _uphill(momentum),
    "old_velocity": lambda theta, g, v, *constants: (theta - v, momentum(theta, g, v, *constants)[1]),
    "no_memory": lambda theta, g, v, rate, beta: momentum(theta, g, v, rate, 0),
    "rate_outside": _rate_outside,
    "running_mean": _running_mean,
    "wrong_order": _swapped(momentum),
    "velocity_sign": lambda theta, g, v, rate, beta: (theta + beta * v - rate * g, beta * v - rate * g),
}


def _adam_moving(move: Function, corrected: bool = False) -> Function:
    """``move`` gets m̂, v̂, ε and what v was divided by."""

    def slipped(theta: Floats, *others: Any) -> tuple[Floats, Floats, Floats]:
        t, rate, beta_1, beta_2, epsilon = others[3:]
        _, m, v = adam(theta, *others)
        m_hat, v_hat = m / (1 - beta_1**t), v / (1 - beta_2**t)
        moved = theta - rate * move(m_hat, v_hat, epsilon, 1 - beta_2**t)
        return (moved, m_hat, v_hat) if corrected else (moved, m, v)

    return slipped


def _adam_at(time: Function) -> Function:
    return lambda theta, g, m, v, t, *constants: adam(theta, g, m, v, time(t), *constants)


ADAM: Slips = {
    "no_bias_correction": _adam_at(lambda t: np.inf),
    "no_power": _adam_at(lambda t: 1),
    "t_again": _adam_at(lambda t: t + 1),
    "uphill": _uphill(adam),
    "no_root": _adam_moving(lambda m, v, epsilon, _: m / (v + epsilon)),
    "epsilon_inside": _adam_moving(lambda m, v, epsilon, _: m / np.sqrt(v + epsilon)),
    "epsilon_early": _adam_moving(lambda m, v, epsilon, part: m / (np.sqrt(v) + epsilon / part**0.5)),
    "corrected_kept": _adam_moving(lambda m, v, epsilon, _: m / (np.sqrt(v) + epsilon), corrected=True),
}
