"""Choosing γ and C: the γ that the data suggests, and a cross-validated map. No test row is used."""

import math
from collections.abc import Iterator
from enum import IntEnum
from itertools import product
from typing import Annotated, TypedDict

import numpy as np

from ....arrays import Array
from ....data.split import split_rows
from ....errors import MelonError, Notice, notice
from ....estimator import Estimator
from ....evaluate.crossval import Neighbours, cross_validating, fold_of
from ....evaluate.experiment import Experiment
from ....evaluate.units import target_unit
from ....pausing import reporting
from ....svm import SVC, SVR
from ....svm.parameters import KernelsUsing, resolve_gamma

FOLDS = 5
MOST_ROWS = 1000
MOST_STEPS = 10_000  # for each fit, or one corner of the map would take most of the time
GAMMA_FACTORS = (0.01, 0.1, 0.3, 1, 3, 10, 100)


class MapState(IntEnum):
    WAITING = 0
    DONE = 1
    UNCONVERGED = 2  # some fit reached its step limit
    IMPOSSIBLE = 3


class SvmMap(TypedDict):
    C: list[float]
    gamma: list[float]  # empty for a kernel without γ, which has a single row of cells
    scores: Array  # γ × C; NaN where there is none
    spreads: Array
    states: Annotated[Array, MapState]
    best: int | None  # the cell with the highest score; of equals, the smoothest model
    folds: int
    rows: int
    of: int


def steady_gamma(gamma: float | str, experiment: Experiment) -> float:
    """γ as a number that no edit changes. Otherwise dragging any point at all would move the boundary."""
    base = experiment.base
    if not len(base.train):  # every point was drawn
        return resolve_gamma(gamma, np.zeros((1, len(experiment.features))))
    return resolve_gamma(gamma, np.asarray(base.fit_arguments["X"], dtype=float))


def gamma_notices(model: SVC | SVR, experiment: Experiment) -> list[Notice]:
    """On a blank plane "scale" has no rows to go by. Offer what it would be for the points drawn so far."""
    if model.gamma != "scale" or model.kernel not in KernelsUsing("gamma") or len(experiment.base.train):
        return []
    now = resolve_gamma("scale", np.asarray(experiment.fit_arguments["X"], dtype=float))
    return [notice("svm.gamma.drawn", setting="gamma", suggested=f"{now:.3g}")]


def mapping(experiment: Experiment, estimator: Estimator) -> Iterator[SvmMap]:
    settings, sample = estimator.get_params(), _sample(experiment)
    settings["max_iter"] = MOST_STEPS if settings["max_iter"] == -1 else min(settings["max_iter"], MOST_STEPS)
    costs, gammas = _axes(experiment, settings["kernel"])
    scores, spreads = np.full((2, len(gammas) or 1, len(costs)), np.nan)
    states = np.zeros(scores.shape, dtype=np.intp)
    found: SvmMap = {
        "C": costs,
        "gamma": gammas,
        "scores": scores,
        "spreads": spreads,
        "states": states,
        "best": None,
        "folds": FOLDS,
        "rows": len(sample.train),
        "of": len(experiment.train),
    }
    neighbours: list[Neighbours] = [{} for _ in scores]  # each fit starts from the one with the last C
    for column, row in product(range(len(costs)), range(len(scores))):  # a small C is quickest
        model = type(estimator)(**settings | {"C": costs[column], "gamma": gammas[row] if gammas else 1.0})
        work = cross_validating(sample, model, FOLDS, neighbours=neighbours[row])
        try:
            result = yield from reporting(work, lambda _: found)
        except MelonError as error:
            if error.code not in ("svm_overflow", "svm_kernel_function"):
                raise
            states[row, column] = MapState.IMPOSSIBLE
            continue
        scores[row, column], spreads[row, column] = result["mean"], result["spread"]
        states[row, column] = MapState.UNCONVERGED if result["doubts"] else MapState.DONE
        found["folds"] = len(result["scores"])
        if found["best"] is None or result["mean"] > scores.flat[found["best"]] + 1e-12:
            found["best"] = row * len(costs) + column
    yield found


def _axes(experiment: Experiment, kernel: str) -> tuple[list[float], list[float]]:
    unit = target_unit(experiment) if experiment.task == "regression" else 1.0
    middle = 10.0 ** round(math.log10(steady_gamma("scale", experiment)))
    factors = GAMMA_FACTORS if kernel in KernelsUsing("gamma") else ()
    gammas = [float(f"{middle * factor:.0e}") for factor in factors]
    return [float(f"{unit * 10.0**power:.0e}") for power in range(-2, 4)], gammas


def _sample(experiment: Experiment) -> Experiment:
    train = experiment.train
    if len(train) <= MOST_ROWS:
        return experiment
    share, seed = 1 - MOST_ROWS / len(train), experiment.settings["seed"]
    return fold_of(
        experiment, train[split_rows(experiment.strata(train), len(train), share, seed)[0]], train[:0]
    )
