"""k-fold cross-validation: deal the rows into k folds, and let each be predicted by a fit to the others.

The rows dealt are the training and validation rows. The test rows take no part. Each fold is an experiment
of its own, so its preparation is learnt afresh and any validation rows come from its own training part.
"""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Protocol, TypedDict, runtime_checkable

import numpy as np

from ..arrays import Array, Ints
from ..data.split import folds
from ..data.targets import class_label
from ..errors import MelonError, Notice
from ..estimator import Estimator
from ..pausing import Work, as_part, in_slices, reporting, watched
from .experiment import Experiment
from .scores import mean, score


@dataclass(frozen=True)
class Fold(Experiment):
    """An experiment with its rows given, not drawn. Its ``test`` rows are the fold being predicted."""

    given: tuple[Ints, Ints, Ints] = field(kw_only=True)

    @cached_property
    def _parts(self) -> tuple[Ints, Ints, Ints]:
        return self.given


@runtime_checkable
class StartsNear(Protocol):
    """A model that reaches the same fit sooner from that of a neighbour."""

    def start_near(self, neighbour: Any) -> None: ...


Neighbours = dict[bytes, Estimator]  # by their training rows, so that no fit starts from one that saw others


class FoldScores(TypedDict):
    scores: list[float]  # accuracy or R² of each fold
    training_scores: list[float]  # of each fit on its own rows; empty unless asked for
    mean: float
    spread: float  # the sample standard deviation of ``scores``
    training_mean: float
    doubts: list[Notice]  # such as an iteration limit, once each


def dealt(experiment: Experiment, k: int) -> list[tuple[Ints, Ints]]:
    """Each fold's (other rows, own rows). They do not depend on the model, so comparisons are paired."""
    rows = np.sort(np.concatenate([experiment.train, experiment.validation]))
    if experiment.task == "regression":  # R² of a single row means nothing
        if len(rows) < 4:
            raise MelonError("too_few_to_score", rows=len(rows))
        k = min(k, len(rows) // 2)
    pairs = folds(experiment.strata(rows), len(rows), k, experiment.settings["seed"])
    return [(rows[kept], rows[held]) for kept, held in pairs]


def fold_of(experiment: Experiment, others: Ints, own: Ints) -> Fold:
    validating = len(experiment.validation) if experiment.validating else 0
    train, validation = experiment._divide(others, validating / (len(others) + len(own)))
    same = {part.name: getattr(experiment, part.name) for part in fields(Experiment)}
    same.update(source=experiment.table, edits=[])  # so that the edits are not made again for each fold
    return Fold(**same, given=(train, validation, own))


def cross_validating(
    experiment: Experiment,
    estimator: Estimator,
    k: int = 5,
    *,
    training: bool = False,
    neighbours: Neighbours | None = None,
) -> Work[FoldScores]:
    """Yields the share done and returns the result. ``estimator`` itself is left as it is.

    Over a range of settings, pass the same ``neighbours`` each time, and each fit may start from the last.
    """
    scores, training_scores = [], []
    doubts: dict[str, Notice] = {}
    pairs = dealt(experiment, k)
    for place, (others, own) in enumerate(pairs):
        fold, model = fold_of(experiment, others, own), type(estimator)(**estimator.get_params())
        if neighbours is not None and isinstance(model, StartsNear) and fold.train.tobytes() in neighbours:
            model.start_near(neighbours[fold.train.tobytes()])
        effort = yield from as_part(watched(_fitting(model, fold)), place, len(pairs))
        if neighbours is not None:
            neighbours[fold.train.tobytes()] = model
        doubts |= {doubt["key"]: doubt for doubt in effort.doubts}
        done = (place + 1) / len(pairs)
        scores.append((yield from _holding(scoring(fold, model, own), done)))
        if training:
            training_scores.append((yield from _holding(scoring(fold, model, fold.train), done)))
        yield done
    with np.errstate(over="ignore", invalid="ignore"):
        spread = float(np.std(scores, ddof=1))
    return {
        "scores": scores,
        "training_scores": training_scores,
        "mean": mean(np.array(scores)),
        "spread": spread,
        "training_mean": mean(np.array(training_scores)),
        "doubts": list(doubts.values()),
    }


def _fitting(model: Estimator, fold: Fold) -> Work[None]:
    """A model that refuses a single class would say that of the data, when it is true only of this fold."""
    try:
        yield from model.fit_steps(**fold.fit_arguments)
    except MelonError as error:
        learnt = set(fold.y(fold.train).tolist()) if fold.task == "classification" else set()
        if len(learnt) == 1 and (lost := set(fold.y(fold.test).tolist()) - learnt):
            raise MelonError("fold_of_one_class", label=class_label(min(lost))) from error
        raise


def predicting(experiment: Experiment, model: Estimator, rows: Ints) -> Work[Array]:
    return in_slices(lambda some: model.predict(experiment.inputs(some)), rows)


def scoring(experiment: Experiment, model: Estimator, rows: Ints) -> Work[float]:
    predicted = yield from predicting(experiment, model, rows)
    return score(experiment.task, experiment.y(rows), predicted)


def _holding(work: Work[float], share: float) -> Work[float]:
    return reporting(work, lambda _: share)
