"""Rows that are not in the experiment's table: one that is typed in, or those of a second file."""

from dataclasses import replace

import numpy as np

from ..data.read import Reading
from ..data.reading.columns import clean
from ..data.reading.sheet import ReadOptions
from ..data.schema import UNSEEN
from ..data.second_file import read_second_file
from ..data.table import Column, Table
from ..errors import MelonError, Notice, notice
from .edits import apply_edits
from .experiment import Experiment

MOST_NAMED = 8


def typed_row(experiment: Experiment, start: int, cells: dict[str, str]) -> Table:
    """The features of row ``start``, with some cells typed over. An empty cell is a missing value."""
    if not 0 <= start < len(experiment.table):
        raise MelonError("no_such_rows", rows=len(experiment.table))
    typed: dict[str, float | str | None] = {name: clean(text) or None for name, text in cells.items()}
    try:
        return apply_edits(experiment.raw(np.array([start])), [{"row": 0, "cells": typed}])
    except MelonError as error:
        if error.code != "cell_not_number":
            raise
        raise MelonError("typed_not_number", **error.notice["values"]) from None


def read_matching(experiment: Experiment, content: bytes, options: ReadOptions) -> Reading:
    """A second file. Columns that the experiment knows are read as it has them, and the rest stay text."""
    if not any(note["key"] == "read.no_header" for note in experiment.source.notes):
        options = {"header": True, **options}  # one or two rows give too little to guess from

    def numeric_among(names: list[str]) -> list[str]:
        return [name for name, column in _known_as(experiment, names).items() if column.categories is None]

    return read_second_file(content, numeric_among, **options)


def matched(experiment: Experiment, table: Table) -> Table:
    """The features, and any target, under the names and with the categories that the model learnt."""
    glossary, known = experiment.table.glossary, _known_as(experiment, table.names)
    columns = [_translated(table[name], original, glossary) for name, original in known.items()]
    if missing := [name for name in experiment.features if name not in {c.name for c in columns}]:
        raise MelonError("columns_missing", missing=_listed(missing), found=_listed(table.names))
    return Table(tuple(columns), glossary=glossary)


def cautions(experiment: Experiment, rows: Table) -> list[Notice]:
    """Where the rows hold what training never showed the model, so that its answers are less sure."""
    schema = experiment.preparation.schema_
    new, old = schema.encode(rows), schema.encode(experiment.raw(experiment.train))
    nominal = np.array([categories is not None for categories in schema.categories])
    beyond = (new < np.fmin.reduce(old)) | (new > np.fmax.reduce(old))
    kinds = {"unseen": (new == UNSEEN) & nominal, "beyond": beyond & ~nominal, "gaps": np.isnan(new)}
    return [
        notice(
            f"judge.caution.{kind}",
            count=cells.any(axis=1).sum(),
            columns=_listed([schema.names[index] for index in np.flatnonzero(cells.any(axis=0))]),
        )
        for kind, cells in kinds.items()
        if cells.any()
    ]


def _known_as(experiment: Experiment, names: list[str]) -> dict[str, Column]:
    """Which of the experiment's columns each name means. A built-in table's translated names count too."""
    found, glossaries, present = {}, experiment.table.glossary.values(), set(names)
    for column in experiment.table.select([*experiment.features, *experiment.targets]).columns:
        spellings = (column.name, *(words.get(column.name) for words in glossaries))
        if name := next((spelling for spelling in spellings if spelling in present), None):
            found[name] = column
    return found


def _translated(column: Column, original: Column, glossary: dict[str, dict[str, str]]) -> Column:
    own = original.categories or ()
    meant = {words[value]: value for words in glossary.values() for value in own if value in words}
    if column.categories is None or meant.keys().isdisjoint(column.categories):
        return replace(column, name=original.name)
    return Column.nominal(original.name, (meant.get(cell, cell) for cell in column.cells().tolist()))


def _listed(names: list[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + (", …" if len(names) > MOST_NAMED else "")
