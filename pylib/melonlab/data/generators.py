"""Generated data, centred on 0 and within about ±3, so that it needs no scaling.

A shape maps uniform random numbers u, v in [0, 1) and a class index c of k to a point (x1, x2). Each row has
its own random numbers, so a larger size adds points and more noise moves the same ones.
"""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Ints
from .table import Column, Table

Point = tuple[Floats, Floats]
Shape = Callable[[Floats, Floats, Ints, int], Point]
CLASS_NAMES = "ABCDEFGH"
GLOSSARY = {"zh": {"class": "类别"}}


def blobs(u: Floats, v: Floats, c: Ints, k: int) -> Point:
    """Gaussian clouds around a circle: the noise is their spread."""
    return _polar(np.full(len(c), 1.5 if k == 2 else 1.9), 2 * np.pi * (c / k + 5 / 8))


def moons(u: Floats, v: Floats, c: Ints, k: int) -> Point:
    radius = np.where(c == 0, 1.7, -1.7)  # the second moon is the first, turned half round
    x1, x2 = _polar(radius, np.pi * u)
    return x1 - radius / 2, x2 - radius / 4


def circles(u: Floats, v: Floats, c: Ints, k: int) -> Point:
    return _polar(2.5 * (c + 0.6) / (k - 0.4), 2 * np.pi * u)


def xor(u: Floats, v: Floats, c: Ints, k: int) -> Point:
    side = np.where(u < 0.5, -1, 1)
    return side * (0.15 + 2.55 * (2 * u % 1)), side * (1 - 2 * c) * (0.15 + 2.55 * v)


def spirals(u: Floats, v: Floats, c: Ints, k: int) -> Point:
    along = np.sqrt(0.01 + 0.99 * u)  # the outer turns are longer, so they get more points
    return _polar(2.8 * along, 2 * np.pi * (along * 3 / k + c / k))


def linear(u: Floats, v: Floats, c: Ints, k: int) -> Point:
    """Two bands with a gap between them, on a slant."""
    along, across = 4.6 * (u - 0.5), (2 * c - 1) * (0.35 + 1.6 * v)
    return 0.8 * along + 0.6 * across, 0.8 * across - 0.6 * along


def checkerboard(u: Floats, v: Floats, c: Ints, k: int) -> Point:
    column = np.floor(4 * u)
    row = 2 * np.floor(2 * v) + (column + c) % 2
    return 1.4 * (4 * u - 2), 1.4 * (row + 2 * v % 1 - 2)


def _polar(radius: Floats, angle: Floats) -> Point:
    return radius * np.cos(angle), radius * np.sin(angle)


CURVES: dict[str, Callable[[Floats], Floats]] = {
    "line": lambda x: 0.7 * x + 0.3,
    "parabola": lambda x: 0.45 * x**2 - 1.5,
    "sine": lambda x: 1.5 * np.sin(1.5 * x),
    "steps": lambda x: np.select([x < -1.5, x < 0, x < 1.2], [-1.5, 0.8, -0.4], 1.6),
}
SURFACES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "plane": lambda x1, x2: 0.5 * x1 + 0.3 * x2,
    "saddle": lambda x1, x2: x1 * x2 / 3,
    "hills": lambda x1, x2: 2.5 * (_bump(x1 - 1.2, x2 - 1) - _bump(x1 + 1.2, x2 + 1)),
}


def _bump(x1: Floats, x2: Floats) -> Floats:
    return np.exp(-(x1**2 + x2**2) / 2)


def points(shape: Shape, size: int, noise: float, data_seed: int, classes: int = 2) -> Table:
    uniform, normal = _draws(size, data_seed)
    c = np.arange(size) % classes
    x1, x2 = np.array(shape(uniform[0], uniform[1], c, classes)) + noise * normal
    target = Column("class", c.astype(float), tuple(CLASS_NAMES[:classes]), declared=True)
    return Table((_rounded("x1", x1), _rounded("x2", x2), target), "class", glossary=GLOSSARY)


def values(
    function: Callable[..., Floats], names: list[str], size: int, noise: float, data_seed: int
) -> Table:
    """y = function(x) + noise, for x uniform on [−3, 3] in each named column."""
    uniform, normal = _draws(size, data_seed)
    inputs = [_rounded(name, 6 * u - 3) for name, u in zip(names, uniform, strict=False)]
    y = function(*(column.values for column in inputs)) + noise * normal[0]
    return Table((*inputs, _rounded("y", y)), "y")


def _draws(size: int, seed: int) -> tuple[Floats, Floats]:
    """Two uniform and two normal numbers for each row, each of shape (2, size)."""
    uniform = np.random.default_rng([seed, 0]).random((size, 2))
    return uniform.T, np.random.default_rng([seed, 1]).standard_normal((size, 2)).T


def _rounded(name: str, numbers: Floats) -> Column:
    """Three decimals can be copied into a hand calculation, and are the same on every machine."""
    return Column(name, np.round(numbers, 3) + 0.0)  # adding 0 turns −0 into 0
