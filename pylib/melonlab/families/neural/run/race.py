"""The optimisers' race, over a map of the loss against two weights."""

from collections.abc import Generator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, TypedDict, TypeVar

import numpy as np

from ....arrays import Floats, Ints
from ....neural.in_place import updater
from ....neural.network import Network, Weight, finite
from ....neural.optimisers import OPTIMISERS, Optimiser
from ....neural.starting import LARGEST
from ....neural.training import Rows, Trainer
from ....parts import OWN

UPDATES = 100
CELLS = 32  # along each side of the map
LEVELS = 14
UNITS_TRIED = 4
DISTANCES = (2.5, 4)  # from the low ground, at which starts are tried
SCOUT_RATE = 0.1
LOW_ENOUGH = 0.01  # above the lowest loss that the scout finds
HIGH_ENOUGH, STEEP_ENOUGH = 0.6, 0.3
BEST_DIRECTNESS = 0.7  # a cosine

T = TypeVar("T")
Work = Generator[None, None, T]  # each yield is a chance to stop
Bounds = tuple[float, float, float, float]


class RaceLane(TypedDict):
    solver: str
    losses: Floats  # at the start and after each update; shorter if it diverged
    xs: Floats
    ys: Floats


class RaceMap(TypedDict):
    bounds: Bounds
    width: int
    heights: Floats  # bottom row first: ln L, brought to between 0 and 1
    levels: Floats


class Survey(NamedTuple):
    merit: float  # how well a race from there will tell the runners apart
    start: Floats
    goal: Floats


@dataclass(frozen=True)
class Course:
    """The map is a slice through ``now``. The runners start from ``first``, and move what is ``free``."""

    trainer: Trainer
    rows: Rows
    now: Floats
    first: Floats
    pair: Ints  # the places in θ of the map's two weights
    free: Ints

    def placed(self, theta: Floats, point: Floats) -> Floats:
        moved = theta.copy()
        moved[self.pair] = point
        return moved

    def measure(self, theta: Floats) -> tuple[float, Floats]:
        """L and ∇L."""
        trainer, rows = self.trainer, self.rows
        work = trainer.examine(theta, rows)
        mean = trainer.mean_loss(finite(work.output.z), rows.targets.T)
        return mean + trainer.penalty(theta) / len(rows.inputs), work.gradient

    def track(self, optimiser: Optimiser, start: Floats, rate: float) -> Work[Floats]:
        """L and the two weights, at the start and after each update. Divergence ends it."""
        update = updater(optimiser, self.trainer.settings).update
        theta = self.placed(self.first, start)
        moving, track = theta[self.free], []
        memory = [np.zeros_like(moving) for _ in optimiser.state]
        for t in range(1, UPDATES + 2):
            loss, gradient = self.measure(theta)
            track.append((loss, *theta[self.pair]))
            with np.errstate(all="ignore"):
                update(moving, gradient[self.free], memory, rate, t)
            if not np.abs(moving).max() < LARGEST:
                break
            theta[self.free] = moving
            yield None
        return finite(np.array(track))

    def lanes(self, start: Floats, rate: float) -> Work[list[RaceLane]]:
        lanes: list[RaceLane] = []
        own = self.trainer.state.optimiser
        for solver, optimiser in (OPTIMISERS | {own.name or OWN: own}).items():
            losses, xs, ys = (yield from self.track(optimiser, start, rate)).T
            lanes.append({"solver": solver, "losses": losses, "xs": xs, "ys": ys})
        return lanes

    def survey(self) -> Work[Survey]:
        """Sends a scout to the low ground, and looks around that for a start."""
        here = self.first[self.pair]
        track = yield from self.track(OPTIMISERS["adam"], here, SCOUT_RATE)
        lowest = track[:, 0].min()
        goal = track[np.argmax(track[:, 0] <= lowest + LOW_ENOUGH), 1:]
        if len(self.free) > len(self.pair):
            return Survey(float(np.hypot(*(goal - here))), here, goal)
        surveys = []
        for distance, angle in product(DISTANCES, np.linspace(0, 2 * np.pi, 16, endpoint=False)):
            outward = np.array([np.cos(angle), np.sin(angle)])
            start = (goal + distance * outward).round(1)
            loss, gradient = self.measure(self.placed(self.now, start))
            merit = _merit(loss - lowest, finite(gradient[self.pair]), outward) * distance
            surveys.append(Survey(merit, start, goal))
            yield None
        return max(surveys, key=lambda survey: survey.merit)

    def map(self, bounds: Bounds) -> Work[RaceMap]:
        left, right, bottom, top = bounds
        centres, grid = (np.arange(CELLS) + 0.5) / CELLS, []
        for y, x in product(bottom + (top - bottom) * centres, left + (right - left) * centres):
            grid.append(self.trainer.objective(self.placed(self.now, np.array([x, y])), self.rows))
            yield None
        losses = finite(np.array(grid))
        heights = np.log(losses + 0.01 * np.median(losses) + 1e-12)  # so that no contour is spent on 10⁻⁹
        heights = (heights - heights.min()) / (np.ptp(heights) or 1)
        levels = (np.arange(LEVELS) + 0.5) / LEVELS
        return {"bounds": bounds, "width": CELLS, "heights": heights, "levels": levels}


def _merit(height: float, uphill: Floats, outward: Floats) -> float:
    """A good start is high, and steep enough for plain SGD to move."""
    steepness = float(np.hypot(*uphill)) or 1e-300
    # If downhill is not quite the way to the goal, each runner has to turn, and does so in its own way.
    turning = max(0.05, 1 - abs(float(uphill @ outward) / steepness - BEST_DIRECTNESS))
    # RMSProp and Adam set off diagonally whatever the slope, so the others should not.
    lopsided = 0.5 + min(0.5, np.ptp(np.abs(uphill)) / steepness)
    return float(min(height, HIGH_ENOUGH) * min(steepness, STEEP_ENOUGH) * turning**2 * lopsided)


def square_around(*points: Floats) -> Bounds:
    """With room for a runner to overshoot."""
    low, high = np.min(points, axis=0), np.max(points, axis=0)
    (x, y), half = ((low + high) / 2).tolist(), float((high - low).max()) * 0.6 + 2.2
    return x - half, x + half, y - half, y + half


def likely_pairs(network: Network, theta: Floats) -> list[list[int]]:
    """Places in θ: the two largest weights into the first output, and into the weightiest first-layer units.

    Two weights into one unit can partly stand in for each other, so the loss against them has valleys.
    """
    blocks = network.blocks(np.abs(theta))
    units = [(len(blocks), 0)]
    if len(blocks) > 1:
        reach = blocks[1][:-1].sum(axis=1)
        count = UNITS_TRIED if len(theta) < 1000 else 1  # each takes a scout's run to try
        units += [(1, int(unit)) for unit in np.argsort(-reach, kind="stable")[:count]]
    pairs = []
    for layer, unit in units:
        sizes = np.append(blocks[layer - 1][:-1, unit], -1)  # the bias only makes up the number
        sources = sorted(np.argsort(-sizes, kind="stable")[:2].tolist())
        pairs.append([network.index(Weight(layer, unit, source)) for source in sources])
    return pairs
