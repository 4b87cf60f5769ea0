"""A lecturer's own table, made coarse enough for problems to be drawn from it and done by hand."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ...arrays import Ints
from ...data.table import Column, listed, number_text
from ...evaluate.experiment import Experiment
from ...worked.document import Block
from ...worked.writer import Writer
from .problem import Dice

MOST_VALUES = 4  # of a column. Rows with a rarer one are passed over, as are those with a gap
MOST_LISTED = 20  # columns
UNUSED = -1
BANDS = {1: ("low", "high"), 2: ("low", "middle", "high")}  # by the number of cuts


@dataclass(frozen=True, eq=False)
class Coarse:
    """A column of a few values. Numbers that have more are put into bands of about equally many rows."""

    name: str
    codes: Ints
    values: tuple[str, ...]
    cuts: tuple[float, ...] = ()  # the top of each band but the last

    @classmethod
    def of(cls, column: Column) -> Self:
        known = np.isfinite(column.values)
        numbers = np.sort(column.values[known])
        if column.categories is None and len(np.unique(numbers)) > MOST_VALUES:
            below_top = numbers[numbers < numbers[-1]]
            places = (min(len(numbers) * third // 3, len(below_top)) - 1 for third in (1, 2))
            cuts = tuple(sorted({float(below_top[place]) for place in places}))
            codes = np.where(known, np.searchsorted(cuts, column.values), UNUSED)
            return cls(column.name, codes, BANDS[len(cuts)], cuts)
        distinct, counts = np.unique(numbers, return_counts=True)
        kept = np.sort(distinct[np.argsort(-counts, kind="stable")[:MOST_VALUES]]).tolist()
        codes = np.full(len(known), UNUSED)
        for code, value in enumerate(kept):
            codes[column.values == value] = code
        names = (column.categories[int(v)] if column.categories else number_text(v) for v in kept)
        return cls(column.name, codes, tuple(names))

    def value_names(self, writer: Writer) -> list[str]:
        return [writer.word(f"worksheet.band.{v}") if self.cuts else writer.name(v) for v in self.values]

    def notes(self, writer: Writer) -> list[Block]:
        """What its bands mean, if it has any."""
        if not self.cuts:
            return []
        ends = {"column": writer.name(self.name), "first": self.cuts[0], "last": self.cuts[-1]}
        return [writer.note(f"worksheet.bands.{len(self.values)}", **ends)]


@dataclass(frozen=True, eq=False)
class OwnTable:
    features: list[Coarse]
    target: Coarse
    glossary: Mapping[str, Mapping[str, str]]

    @classmethod
    def of(cls, experiment: Experiment) -> Self:
        """Without the columns that cannot part rows into groups, such as a constant or a name."""
        table = experiment.table
        coarse = (Coarse.of(table[name]) for name in experiment.features)
        useful = [c for c in coarse if np.count_nonzero(np.bincount(c.codes[c.codes != UNUSED]) > 1) > 1]
        return cls(useful, Coarse.of(table[experiment.targets[0]]), table.glossary)

    @cached_property
    def digest(self) -> int:
        """Of all that problems are drawn from, and the same in the page as anywhere else."""
        columns = [*self.features, self.target]
        names = ascii([(column.name, column.values, column.cuts) for column in columns]).encode()
        return zlib.crc32(names + np.array([column.codes for column in columns], np.int8).tobytes())

    def described(self) -> dict[str, str]:
        """By which the lecturer can find it again."""
        features = listed([column.name for column in self.features], MOST_LISTED)
        return {"rows": str(len(self.target.codes)), "target": self.target.name, "features": features}

    def some_rows(self, columns: Sequence[Coarse], label: int, most: int, dice: Dice) -> Iterator[list[int]]:
        """The codes of different rows of one class that are complete in these columns, in a random order."""
        codes = np.column_stack([column.codes for column in columns])
        left = np.flatnonzero((codes != UNUSED).all(axis=1) & (self.target.codes == label))
        for count in range(len(left), max(len(left) - most, 0), -1):
            place = dice.pick(range(count))
            yield codes[left[place]].tolist()
            left[place] = left[count - 1]
