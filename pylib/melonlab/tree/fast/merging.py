"""Rows that agree in every feature and in their class can never be parted, so they travel as one."""

from typing import NamedTuple

import numpy as np

from ..routing import Entries, Sample
from ..settings import GrowthSettings
from ..structure import Summary
from ..targets import Classes
from .columns import Columns

FEWEST_ROWS = 1000  # with fewer, the time goes on the levels and not on the rows
SHRINKAGE = 3  # a smaller one would not make up for the uneven weights


class Merged(NamedTuple):
    sample: Sample
    columns: Columns
    shrunk: bool  # if so, a row's weight is the number of rows that it stands for

    def in_rows(self, nodes: Summary, entries: Entries) -> Summary:
        """The summary of these entries, counting the rows as they were given."""
        if not self.shrunk:
            return nodes
        rows = np.bincount(entries.node, self.sample.weight[entries.row], len(nodes.rows))
        return nodes._replace(rows=rows.astype(np.intp))


def merge(settings: GrowthSettings, sample: Sample, columns: Columns) -> Merged:
    target, rows, unmerged = settings.target, len(sample.y), Merged(sample, columns, False)
    counts_rows = settings.min_samples_leaf > 1 or settings.min_samples_split > 2
    if not isinstance(target, Classes) or rows < FEWEST_ROWS or counts_rows:
        return unmerged
    if not settings.can_pool or not all(columns.repeats) or (sample.weight != 1).any():
        return unmerged
    base = columns.most_values + 1
    if target.count * base ** len(columns.cells) > 10 * rows:  # so many kinds of row that few will be alike
        return unmerged
    kind = sample.y.astype(np.intp)
    for codes in columns.coded[0]:
        kind = kind * base + codes
    copies = np.bincount(kind)
    present, example = copies.nonzero()[0], np.empty_like(copies)
    if len(present) * SHRINKAGE > rows:
        return unmerged
    example[kind] = np.arange(rows)
    fewer = sample.take(example[present])._replace(weight=copies[present].astype(float))
    return Merged(fewer, columns.take(example[present]), True)
