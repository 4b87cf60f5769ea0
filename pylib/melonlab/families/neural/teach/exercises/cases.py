"""What the networks' exercises are tried on. The numbers are short, so that a case can be worked by hand."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from .....arrays import Floats
from .....teach.exercises.data import Data
from .....teach.exercises.exercise import Case
from .book import Layers, passed

MOST_INPUTS = 8
HIDDEN = 4
OWN_ROWS = 3


def _tenths(random: Generator, *shape: int) -> Floats:
    """From −1.5 to 1.5, and never 0, which would hide a term."""
    tenths: Floats = random.integers(1, 16, shape) * random.choice([-1, 1], shape) / 10
    return tenths


def _layers(random: Generator, sizes: list[int]) -> tuple[Layers, Layers]:
    return [_tenths(random, units, inputs) for inputs, units in pairwise(sizes)], [
        _tenths(random, units) for units in sizes[1:]
    ]


def _network(random: Generator, sizes: list[int]) -> Case:
    return _tenths(random, sizes[0]), random.integers(0, 2, sizes[-1]).astype(float), *_layers(random, sizes)


def some_network(random: Generator) -> Case:
    return _network(random, random.integers(1, 5, random.integers(2, 5)).tolist())


def without_targets(case: Case) -> Case:
    return case[0], *case[2:]


# Square layers come first: there a missing transpose gives a wrong number, which says more than an error.
_SIZES = ([1, 1], [2, 2], [1, 1, 1], [2, 2, 2], [2, 1], [2, 3, 1], [3, 2, 3], [2, 2, 2, 2])
NETWORKS = [_network(np.random.default_rng(seed), sizes) for seed, sizes in enumerate(_SIZES)]


def start_for(data: Data) -> tuple[Floats, Floats, Layers, Layers]:
    """The inputs, the one-hot targets, and a small network for them."""
    X, Y = data.numbers[:, :MOST_INPUTS], np.eye(data.codes.max() + 1)[data.codes]
    return X, Y, *_layers(np.random.default_rng(0), [X.shape[1], HIDDEN, Y.shape[1]])


def networks_for(data: Data) -> list[Case]:
    X, Y, weights, biases = start_for(data)
    return [(x, y, weights, biases) for x, y in zip(X[:OWN_ROWS], Y, strict=False)]


# The right class is never very unlikely, so that a small number added inside the logarithm changes nothing.
SUMS: list[Case] = [
    (np.array(z, dtype=float), label)
    for z, label in (
        ([1, 2], 0),
        ([1, 2], 1),
        ([0, 0], 1),
        ([2, -1, 0.5], 2),
        ([1000, 1001], 0),
        ([-1000, -1001, -999], 0),
        ([800, 0, 799], 2),
    )
]


def some_sums(random: Generator) -> Case:
    classes = int(random.integers(2, 7))
    return _tenths(random, classes) + random.integers(-5, 6), int(random.integers(classes))


def sums_for(data: Data) -> list[Case]:
    X, _, weights, biases = start_for(data)
    sums = passed(X[:OWN_ROWS], weights, biases).output.z.T.round(3)
    return [(z, int(data.codes[row])) for row, z in enumerate(sums)] if data.codes.any() else []


def _one(*numbers: float) -> list[Floats]:
    return [np.array([float(number)]) for number in numbers]


MOMENTUM: list[Case] = [(*_one(1, 2, 0), 0.1, 0.9), (*_one(1, 2, 0.5), 0.1, 0.9), (*_one(1, 0, -1), 0.5, 0.8)]
ADAM: list[Case] = [
    (*_one(1, 2, 0, 0), 1, 0.1, 0.9, 0.999, 1e-8),
    (*_one(1, -2, 0.5, 0.25), 2, 0.1, 0.9, 0.999, 1e-8),
    (*_one(1, 0, 0, 0), 1, 0.1, 0.9, 0.999, 1e-8),  # only ε keeps this from 0/0
    (*_one(1, 0.5, 0.2, 0.1), 3, 0.5, 0.8, 0.9, 0.1),  # an ε large enough for its place to matter
]


def some_momentum(random: Generator) -> Case:
    return *_tenths(random, 3, int(random.integers(2, 5))), *(random.integers(1, 10, 2) / 10).tolist()


def some_adam(random: Generator) -> Case:
    theta, g, m, rate, beta_1 = some_momentum(random)
    v = np.abs(_tenths(random, len(g)))
    return theta, g, m, v, int(random.integers(1, 30)), rate, beta_1, float(random.choice([0.9, 0.99])), 1e-8
