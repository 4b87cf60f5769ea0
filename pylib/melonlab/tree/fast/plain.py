"""The commonest growth, of whole rows of numbers with no gaps, in half the calls to numpy.

It makes the tree that growth.py would, but leaves thresholds, reasons and the nodes' numbers until the end.
``order`` is as in level.py, but holds the rows themselves, since no row is ever in two nodes.
"""

import numpy as np

from ...arrays import Array, Floats, Ints
from ...pausing import Work
from ..routing import Entries
from ..structure import TIE, Summary, Tests, gather
from .level import Level, blocks
from .numeric import EITHER_SIDE, bar, by_statistics, differ, midpoints
from .ranks import ranks_for
from .sums import in_ticks

BRANCHES = np.array([1, 2], np.uint8)  # where a row goes next, or else 0: it has reached its leaf


def grow_plainly(level: Level) -> Work[tuple[Tests, Summary, Ints]]:
    """The tests, summary and depth of this level's nodes and all below, which are numbered as they come."""
    settings, columns, y, rows = level.settings, level.columns, level.sample.y, level.entries.row
    target, at, going, sizes = settings.target, level.at, level.ids, level.sizes
    order, offsets = gather(rows, level.order)[settings.preference], columns.offsets[settings.preference]
    ranks, room, branch_of = ranks_for(target), np.empty(order.size), np.ones(len(y), np.uint8)
    ticks, child_of = (
        np.empty((1 if ranks else target.count - 1 or 1, len(y)), np.int64),
        np.empty(len(y), np.intp),
    )
    y = y.astype(np.min_scalar_type(target.count)) if ranks else y
    keys = columns.coded[0] if level.depth else columns.cells  # bins leave codes, which are smaller
    depths, splits, numbered = [at], [], 0

    while True:
        places, starts = np.arange(order.shape[1]), np.add.accumulate(sizes) - sizes  # 1. Score
        passed, parts = places - (starts - 1).repeat(sizes), blocks(*order.shape)
        P, gains = passed / sizes.repeat(sizes), room[: order.size].reshape(order.shape)
        if ranks:
            counts = (at.value.take(going, axis=0).T * sizes + 0.5).astype(np.intp, order="C")
            score = ranks(y, counts, sizes).when_even(P)
        else:
            statistics = target.gain.statistics(gather(y, order[0]), going.repeat(sizes), at)
            for by_row, statistic in zip(ticks, statistics * (1 / sizes).repeat(sizes), strict=True):
                by_row[order[0]] = in_ticks(statistic)
            score = by_statistics(target.gain, ticks, starts, sizes, P)
        for block in parts:
            score(order[block], gains[block])

        # 2. Choose. If few values repeat, the cuts between equal ones are not barred unless one has won.
        for careful in (False, True) if columns.seldom_repeat else (True,):
            for block in parts if careful else ():
                bar(gains[block], differ(gather(keys, order[block] + offsets[block])))
            cut = _first_best(gains, starts, sizes)
            column, place = np.divmod(cut, len(places))
            neighbours = gather(columns.cells, gather(order, cut + EITHER_SIDE) + gather(offsets, column))
            if np.count_nonzero(can_split := neighbours[0] < neighbours[1]) == len(sizes):
                break
        splits.append((going + numbered, column, neighbours))

        divided, halves = gather(order, (cut - place).repeat(sizes) + places), sizes.repeat(2)  # 3. Divide
        halves[::2] = passed[place]
        halves[1::2] -= halves[::2]
        child, numbered = np.arange(len(halves)).repeat(halves), numbered + len(at.rows)
        if y.dtype.kind == "f":  # sums of numbers must round as they do in growth.py: in the table's order
            child_of[divided], rows = child, rows.compress(gather(branch_of, rows) > 0)
            divided, child = rows, gather(child_of, rows)
        at = target.summarise(y, Entries(divided, child, level.sample.weight[: len(child)]), len(halves))
        depths.append(at)
        yield 1 - len(places) / len(y)

        branch = ((can_split.repeat(2) & ~target.settled(at)).reshape(-1, 2) * BRANCHES).ravel()  # 4. Stop
        going = np.concatenate([(branch == 1).nonzero()[0], (branch == 2).nonzero()[0]])
        if not len(going) or level.depth + len(splits) == settings.max_depth:
            break
        sizes, branch_of[divided] = halves[going], gather(branch, child)
        order = _deal(order, branch_of, int(np.add.reduce(sizes)), parts)

    ids, column, neighbours = (np.concatenate(part, axis=-1) for part in zip(*splits, strict=True))
    widths, made = [len(at.rows) for at in depths], (neighbours[0] < neighbours[1]).nonzero()[0]
    tests, inner = Tests.of_leaves(sum(widths)), ids[made]
    tests.feature[inner], tests.branches[inner] = settings.preference[column[made]], 2
    tests.threshold[inner], tests.first_child[inner] = midpoints(neighbours[:, made]), widths[0] + 2 * made
    summary = Summary._make(map(np.concatenate, zip(*depths, strict=True)))
    return tests, summary, level.depth + np.arange(len(widths)).repeat(widths)


def _first_best(gains: Floats, starts: Ints, sizes: Ints) -> Ints:
    """Where in ``gains.ravel()`` each node's best cut is; of tied ones, the first."""
    highest = np.maximum.reduce(gains.view(np.int64)).view(float)  # by their bits, as in ``Cuts``
    highest[starts - 1] = -np.inf  # nothing lies beyond a node's last row
    least = (np.maximum.reduceat(highest.view(np.int64), starts).view(float) - TIE).repeat(sizes)
    places = (highest >= least).nonzero()[0]
    column = (gains.take(places, axis=1) >= least[places]).argmax(axis=0)
    first: Ints = np.minimum.reduceat(column * len(highest) + places, places.searchsorted(starts))
    return first


def _deal(order: Ints, branch_of: Array, width: int, parts: list[slice]) -> Ints:
    """The next ``order``, written over this one."""
    dealt = order.ravel()[: len(order) * width].reshape(-1, width)
    for block in parts:
        branch, shape = gather(branch_of, order[block]).ravel(), (block.stop - block.start, -1)
        halves = [gather(order[block], (branch == which).nonzero()[0]).reshape(shape) for which in (1, 2)]
        np.concatenate(halves, axis=1, out=dealt[block])
    return dealt
