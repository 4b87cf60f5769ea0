"""Scales that the data suggests for the parameters. They come from the unedited training rows."""

import numpy as np

from ....evaluate.experiment import Experiment
from ....svm.kernels import resolve_gamma


def steady_gamma(gamma: float | str, experiment: Experiment) -> float:
    """γ as a number that no edit changes. Otherwise dragging any point at all would move the boundary."""
    base = experiment.base
    if not len(base.train):  # every point was drawn
        return resolve_gamma(gamma, np.zeros((1, len(experiment.features))))
    return resolve_gamma(gamma, np.asarray(base.fit_arguments["X"], dtype=float))
