"""The views made for tables: the columns one by one, what the model relies on, and its worst mistakes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, TypedDict

import numpy as np

from ...arrays import Array, Floats
from ...data.table import Column
from ...estimator import Classifier
from ...evaluate.distributions import Distribution, distribution, value_text
from ...evaluate.first_look import growing_samples, shuffled_once
from ...evaluate.mistakes import worst_first
from ...evaluate.reliance import grid_for, partial_dependence, sample_of, score_on, shuffle, shuffled_score
from ...evaluate.reports import RowSet, class_confidences, nearest_rows
from ...evaluate.telling import most_telling
from ...pausing import Work, quietly
from ..memo import Memo
from ..session import Session

MOST_DISTRIBUTIONS = 60  # more than any window has room for
SHUFFLES = 5
MOST_SHUFFLED_ROWS = 1000
MOST_SHUFFLED_COLUMNS = 100  # of a wider table, the most telling
MOST_AVERAGED_ROWS = 200
MOST_MISTAKES = 50
CELLS_OF_A_MISTAKE = 4


class Distributions(TypedDict):
    node: int | None  # whose rows these are; None for all the training rows
    rows: float  # a row with a gap may be only partly in a node
    first: int  # the rank of the first of ``columns``, from 0
    columns: list[Distribution]


class Fall(TypedDict):
    """Of the score, when this column is shuffled."""

    name: str
    mean: float
    spread: float  # the standard deviation over the shuffles


class Reliance(TypedDict):
    kind: RowSet
    rows: int
    out_of: int
    score: float  # on those rows as they are
    shuffles: int  # of each column, so far
    progress: float
    falls: list[Fall]  # largest first


class Effect(TypedDict):
    name: str
    rows: int
    measure: Literal["probability", "share", "value"]
    xs: Array
    names: list[str] | None  # of ``xs``, if they are categories
    means: Array  # xs × classes; for regression, one for each of ``xs``


class Mistake(TypedDict):
    row: int
    actual: float  # a class's index, or a value
    predicted: float
    probability: float | None  # that the model gave to its own answer
    cells: list[tuple[str, str | None]]  # the most telling columns' names and values


class Mistakes(TypedDict):
    kind: RowSet
    rows: int
    wrong: int
    worst: list[Mistake]


@dataclass
class _Shuffling:
    """Kept, so that work that was stopped goes on from where it was."""

    score: float
    scores: list[float] = field(default_factory=list)  # every column once, then every column again, …


_rankings = Memo[list[str]]()
_shufflings = Memo[_Shuffling]()
_mistakes = Memo[Mistakes]()


def _ranked(session: Session) -> Work[list[str]]:
    experiment, data = session.experiment, session.resolved.ids["data"]
    if kept := _rankings.get(session, data):
        return kept
    names = yield from most_telling(experiment, experiment.train, np.ones(len(experiment.train)))
    return _rankings.keep(session, names, data)


def distributions(session: Session, first: int, ranked: bool = True) -> Iterator[Distributions | None]:
    """Of the training rows, or of those in the chosen node. If ``ranked``, the most telling comes first."""
    experiment = session.experiment
    experiment.require_training_rows()
    node: int | None
    if chosen := session.step is not None and session.run.chosen_rows(session.moment):
        node, rows, weights = chosen
        ranking = most_telling(experiment, rows, weights)
    else:
        node, rows, weights = None, experiment.train, np.ones(len(experiment.train))
        ranking = _ranked(session)
    names = (yield from quietly(ranking)) if ranked else experiment.features
    first, columns = first if first < len(names) else 0, []
    for name in names[first : first + MOST_DISTRIBUTIONS]:
        columns.append(distribution(experiment, name, rows, weights))
        yield None
    yield {"node": node, "rows": float(weights.sum()), "first": first, "columns": columns}


def reliance(session: Session) -> Iterator[Reliance | None]:
    """Permutation importance. It is reported afresh each time that every column has had one more shuffle."""
    experiment, model, seed = session.experiment, session.model, session.experiment.settings["seed"]
    question = session.resolved.ids["fit"], session.moment.step
    kind, held_out = nearest_rows(experiment, "test", least=2)
    rows = sample_of(held_out, MOST_SHUFFLED_ROWS, seed)
    names = experiment.features  # the first bars wait for the ranking only if some must be left out
    if len(names) > MOST_SHUFFLED_COLUMNS:
        names = (yield from quietly(_ranked(session)))[:MOST_SHUFFLED_COLUMNS]
    work = _shufflings.get(session, question)
    rough: Reliance | None = None  # stands in until all the rows have had a shuffle
    for few in growing_samples(rows, seed) if work is None or len(work.scores) < len(names) else ():
        score, falls = yield from quietly(shuffled_once(experiment, model, few, names))
        rough = {
            "kind": kind,
            "rows": len(few),
            "out_of": len(held_out),
            "score": score,
            "shuffles": 1,
            "progress": 0.0,
            "falls": _largest_first(names, falls[None]),
        }
        yield rough
    names = (yield from quietly(_ranked(session)))[:MOST_SHUFFLED_COLUMNS]
    if work is None:
        score = yield from quietly(score_on(experiment, model, experiment.raw(rows), experiment.y(rows)))
        work = _shufflings.keep(session, _Shuffling(score), question)
    scores = list(work.scores)
    while True:
        shuffles, place = divmod(len(scores), len(names))
        falls = work.score - np.reshape(scores[: shuffles * len(names)], (shuffles, len(names)))
        found: Reliance = {
            "kind": kind,
            "rows": len(rows),
            "out_of": len(held_out),
            "score": work.score,
            "shuffles": shuffles,
            "progress": len(scores) / (SHUFFLES * len(names)),
            "falls": _largest_first(names, falls) if shuffles else [],
        }
        yield {**rough, "progress": found["progress"]} if rough and not shuffles else found
        if shuffles == SHUFFLES:
            return
        order = shuffle(len(rows), seed, shuffles)
        scores.append((yield from quietly(shuffled_score(experiment, model, rows, names[place], order))))
        work.scores = scores


def _largest_first(names: list[str], falls: Floats) -> list[Fall]:
    each = zip(names, falls.mean(axis=0).tolist(), falls.std(axis=0).tolist(), strict=True)
    listed: list[Fall] = [{"name": name, "mean": mean, "spread": spread} for name, mean, spread in each]
    return sorted(listed, key=lambda fall: -round(fall["mean"], 9))


def effect(session: Session, name: str) -> Iterator[Effect | None]:
    """Partial dependence, over a sample of the training rows."""
    experiment, model = session.experiment, session.model
    column = experiment.raw(experiment.train)[name]
    rows = sample_of(experiment.train, MOST_AVERAGED_ROWS, experiment.settings["seed"])
    grid = grid_for(column)
    means = yield from quietly(partial_dependence(experiment, model, rows, name, grid))
    of_classes: Literal["probability", "share"] = (
        "probability" if hasattr(model, "predict_proba") else "share"
    )
    yield {
        "name": name,
        "rows": len(rows),
        "measure": of_classes if isinstance(model, Classifier) else "value",
        "xs": grid,
        "names": None if column.categories is None else [value_text(column, value) for value in grid],
        "means": means,
    }


def mistakes(session: Session, rows: RowSet) -> Iterator[Mistakes | None]:
    question = session.resolved.ids["fit"], session.moment.step, rows
    found = _mistakes.get(session, question) or (yield from quietly(_find_mistakes(session, rows)))
    yield _mistakes.keep(session, found, question)


def _tidied(column: Column) -> Column:
    """Without the rounding error of a computed number, such as 0.1 + 0.2."""
    return replace(column, values=np.array([float(f"{value:.13g}") for value in column.values.tolist()]))


def _find_mistakes(session: Session, rows: RowSet) -> Work[Mistakes]:
    experiment, model = session.experiment, session.model
    kind, judged = nearest_rows(experiment, rows)
    names = (yield from _ranked(session))[:CELLS_OF_A_MISTAKE]
    wrong, answers = yield from worst_first(experiment, model, judged)
    worst = wrong[:MOST_MISTAKES]
    probabilities = [None] * len(worst)
    if isinstance(model, Classifier) and hasattr(model, "predict_proba") and len(worst):
        probabilities = class_confidences(experiment, model, experiment.inputs(worst)).max(axis=1).tolist()
    texts = [_tidied(column).texts() for column in experiment.raw(worst).select(names).columns]
    listed: list[Mistake] = [
        {
            "row": row,
            "actual": float(experiment.outcomes[row]),
            "predicted": float(answers[place]),
            "probability": probability,
            "cells": list(zip(names, cells, strict=True)),
        }
        for place, (row, probability, *cells) in enumerate(
            zip(worst.tolist(), probabilities, *texts, strict=True)
        )
    ]
    return {"kind": kind, "rows": len(judged), "wrong": len(wrong), "worst": listed}
