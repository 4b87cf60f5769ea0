"""Scales that the data suggests for the parameters. They come from the unedited training rows."""

import math

import numpy as np

from ....evaluate.experiment import Experiment
from ....svm.kernels import resolve_gamma


def steady_gamma(gamma: float | str, experiment: Experiment) -> float:
    """γ as a number that no edit changes. Otherwise dragging any point at all would move the boundary."""
    base = experiment.base
    if not len(base.train):  # every point was drawn
        return resolve_gamma(gamma, np.zeros((1, len(experiment.features))))
    return resolve_gamma(gamma, np.asarray(base.fit_arguments["X"], dtype=float))


def target_unit(experiment: Experiment) -> float:
    """The power of ten nearest to the spread of a regression's target."""
    y = experiment.base.outcomes[experiment.base.train]
    spread = float(np.clip(y, -1e100, 1e100).std()) if len(y) else 0.0
    return 10.0 ** min(9, max(-9, round(math.log10(spread)))) if spread else 1.0
