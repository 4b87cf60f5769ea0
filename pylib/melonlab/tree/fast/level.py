"""The open nodes of one depth, laid end to end so that one array operation serves them all.

There are m entries (see routing.py), grouped by node. ``order`` is features × m: along each of its rows the
entries are still grouped by node, and within a node sorted by that feature, missing values last. The columns
are sorted once, at the root. Splitting keeps them sorted, because it only deals entries out in order.
While the nodes are large and the features have few values, a level is *binned* and needs no order.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Bools, Floats, Ints
from ..routing import Descent, Entries, Sample
from ..settings import GrowthSettings
from ..structure import TIE, Summary, Tests, gather, ranges
from ..targets import Numbers
from .columns import Columns as Columns

BLOCK = 32_000  # cells worked on at once: few enough to stay in the processor's cache
BINNED_BLOCK = 2 * BLOCK  # bins take fewer arrays and more calls
BINS_PER_ENTRY = 1  # with more bins than this, scoring the entries in order is quicker
CELLS_PER_CALL = 200  # what a call to numpy costs, as a number of cells
LIGHTEST_SIDE = 1e-7  # of a node's weight
UNSORTED = np.zeros((0, 0), np.intp)


class Division(NamedTuple):
    """One depth's tests and what they lead to. Nodes and children are each numbered from 0."""

    tests: Tests
    members: Array
    descent: Descent
    children: Summary


class Level:
    depth = first_id = 0  # ``first_id`` is the number, in the whole tree, of this depth's first node

    def __init__(
        self,
        settings: GrowthSettings,
        sample: Sample,
        columns: Columns,
        order: Ints | None,
        entries: Entries,
        at: Summary,
    ) -> None:
        """``at`` describes every node of this depth, and the entries are those of the open ones.

        Given no ``order``, the level is binned if that is quicker.
        """
        self.settings, self.sample, self.columns = settings, sample, columns
        self.entries, self.at = entries, at
        self.starts = np.concatenate([[True], entries.node[1:] != entries.node[:-1]]).nonzero()[0]
        self.ids = entries.node[self.starts]  # the open nodes, in the entries' order
        self.sizes, self.weight = at.rows[self.ids], at.weight[self.ids]
        self.nodes, self.places = np.arange(len(self.ids)), np.arange(len(entries.row))
        self.node = self.nodes.repeat(self.sizes)  # each entry's place in ``ids``
        self.is_even = not np.count_nonzero(entries.weight != entries.weight[0])
        self.binned = order is None and self._suits_bins()
        self.order = UNSORTED if self.binned else self._sorted() if order is None else order

    def _suits_bins(self) -> bool:
        settings, entries = self.settings, len(self.node)
        if not settings.can_pool or len(settings.nominal) or not all(self.columns.repeats):
            return False
        features_at_once = blocks(len(self.columns.repeats), entries, BINNED_BLOCK)[0].stop
        per_value = (self.at.value.shape[1] + 1) * len(self.ids) + CELLS_PER_CALL / features_at_once
        # Gaps slow the sorted entries and not the bins, and squares cost a bin less than logarithms do.
        per_value /= (3 if any(self.columns.gaps) else 1) * (2 if settings.target.gain.CENTRED else 1)
        if not 1 < self.columns.most_values < BINS_PER_ENTRY * entries / per_value or self.is_lopsided:
            return False
        return not (isinstance(settings.target, Numbers) and self._is_off_centre())

    def _is_off_centre(self) -> bool:
        """Whether the rounding of the nodes' means is enough to decide a tie between sorted cuts.

        Bins would decide it otherwise, and the tree must not depend on the way that was taken.
        """
        drift = np.abs(np.add.reduceat(self.statistics[0], self.starts)).sum()
        return bool(drift > TIE / 10 * np.sqrt(self.share.min()))

    @property
    def is_lopsided(self) -> bool:
        """Whether a cut may part off so little weight that the shortest ways of scoring would lose it."""
        lightest = self.settings.convention.least_branch or self.entries.weight.min()
        return bool(lightest < LIGHTEST_SIDE * self.weight.max())

    def _sorted(self) -> Ints:
        at_root = len(self.at.rows) == 1
        return self.columns.order if at_root else self.columns.order_by_code(self.entries.row, self.node)

    @classmethod
    def of_one_node(
        cls, settings: GrowthSettings, sample: Sample, columns: Columns, entries: Entries
    ) -> "Level":
        """For scoring a node again, by itself."""
        entries = entries._replace(node=np.zeros(len(entries.row), np.intp))
        whole = len(entries.row) == len(sample.y)
        order = columns.order if whole else columns.cells[:, entries.row].argsort(axis=1)
        return cls(settings, sample, columns, order, entries, settings.target.summarise(sample.y, entries, 1))

    @cached_property
    def share(self) -> Floats:
        """Each entry's part of its node's weight."""
        return self.entries.weight / self.spread(self.weight)

    @cached_property
    def statistics(self) -> Floats:
        """Statistics × entries, each times its share."""
        (row, node, _), gain = self.entries, self.settings.target.gain
        return gain.statistics(self.sample.y[row], node, self.at) * self.share

    @property
    def least_share(self) -> Floats:
        """Of each node's weight, that both sides of a split in two must have."""
        return self.settings.convention.least_branch / self.weight - self.settings.convention.tolerance

    def values(self, columns: slice) -> Floats:
        """These features' values, in ``order``."""
        rows = gather(self.entries.row, self.order[columns])
        return gather(self.columns.cells, np.add(rows, self.columns.offsets[columns], out=rows))

    def spread(self, by_node: Array) -> Array:
        """From one value a node to one an entry."""
        return by_node.repeat(self.sizes, -1)

    def rows_differ(self, nodes: Ints) -> Bools:
        """For each of these open nodes, whether some feature tells its rows apart."""
        sizes = self.sizes[nodes]
        cells = self.columns.cells.take(self.entries.row[ranges(self.starts[nodes], sizes)], axis=1)
        low, high = (end.reduceat(cells, sizes.cumsum() - sizes, axis=1) for end in (np.fmin, np.fmax))
        return np.asarray((low < high).any(axis=0))

    def next(self, division: Division, stop: Ints) -> "Level":
        """The level below, of the children that ``stop`` leaves open.

        Dealing the entries out by branch leaves each child's together: all first children, then all second.
        """
        descent = division.descent
        staying = (stop == 0)[descent.entries.node]
        if in_two := division.tests.branches.max() == 2:
            second = staying & (descent.branch == 1)
            left = (staying ^ second).nonzero()[0]
            kept = np.concatenate([left, second.nonzero()[0]])
        else:
            kept = staying.nonzero()[0]  # and small integers sort in linear time
            kept = kept[descent.branch[kept].astype(self.settings.branch_type).argsort(kind="stable")]
        entries, source = descent.entries.take(kept), kept if descent.source is None else descent.source[kept]
        if self.binned:
            order = None
        elif in_two:
            order = _deal_in_two(self.order, source, len(left), descent.copied)
        else:
            order = _deal(self.order, source, descent.branch[kept].astype(self.settings.branch_type))
        below = Level(self.settings, self.sample, self.columns, order, entries, division.children)
        below.depth, below.first_id = self.depth + 1, self.first_id + len(self.at.rows)
        return below


def blocks(columns: int, width: int, cells: int = 0) -> list[slice]:
    step = max(1, (cells or BLOCK) // width)
    return [slice(start, min(start + step, columns)) for start in range(0, columns, step)]


def _deal(order: Ints, source: Ints, branch: Array) -> Ints:
    """The new ``order``, where new entry i is a copy of old entry source[i], down the given branch."""
    copies = np.bincount(source, minlength=order.shape[1])
    by_source, first_copy = source.argsort(kind="stable"), copies.cumsum() - copies
    dealt = np.empty((len(order), len(source)), np.intp)
    for block in blocks(*order.shape):
        old = order[block].ravel()
        names = by_source[ranges(first_copy[old], copies[old])].reshape(-1, len(source))
        dealt[block] = np.take_along_axis(names, branch[names].argsort(axis=1, kind="stable"), axis=1)
    return dealt


def _deal_in_two(order: Ints, source: Ints, middle: int, copied: bool) -> Ints:
    """The same for two branches, which needs no sorting. The second's entries start at ``middle``."""
    dealt = np.empty((len(order), len(source)), np.intp)
    in_left = np.zeros(order.shape[1], np.intp) - 1  # unsigned, −1 is very large
    in_right = in_left.copy() if copied else in_left  # a copied entry has a new name in each branch
    in_left[source[:middle]], in_right[source[middle:]] = np.arange(middle), np.arange(middle, len(source))
    for block in blocks(*order.shape):
        left, rows = gather(in_left, order[block].ravel()), block.stop - block.start
        right = gather(in_right, order[block].ravel()) if copied else left
        dealt[block, :middle] = gather(left, (left.view(np.uintp) < middle).nonzero()[0]).reshape(rows, -1)
        dealt[block, middle:] = gather(right, (right >= middle).nonzero()[0]).reshape(rows, -1)
    return dealt
