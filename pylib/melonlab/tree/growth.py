"""Growing a tree: stop, score, choose, divide (Zhou's figure 4.2).

The books recurse into one node after another. No node's split depends on its siblings', so here each of the
four is done for all the nodes of one depth at once, and the tree is the same.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Ints
from ..errors import MelonError
from ..pausing import Work
from .choice import Choice, choose
from .fast.level import Columns, Division, Level
from .fast.merging import Merged, merge
from .fast.plain import grow_plainly
from .forced import Forced, ForcedSplits
from .pre_pruning import PrePruning, Trial
from .routing import Entries, Sample, descend
from .scores import Scores
from .settings import GrowthSettings
from .structure import NO_MEMBERS, TIE, Stop, Summary, Tests, Tree, first_children
from .targets import Classes

MOST_CELLS = 20_000_000  # of nodes × classes, and of entries × features beyond the table's own
FEW_CELLS = 16_000  # below this, and in regression, plain growth is quicker than merging or bins


class Grown(NamedTuple):
    tree: Tree
    trials: dict[int, Trial]  # pre-pruning's, by node
    forced: dict[int, Forced]  # the user's splits that could be made, by node


def grow(
    settings: GrowthSettings,
    sample: Sample,
    columns: Columns | None = None,
    validation: Sample | None = None,
    splits: Sequence[Forced] = (),
) -> Work[Grown]:
    """``columns`` are the sample's, if they are already sorted: one sort serves any targets and weights.

    With ``validation``, a node splits only if that lowers the loss on those rows.
    """
    columns = columns or Columns.sort(sample.X, settings)
    if not sample.weight.all():
        weighed = sample.weight.nonzero()[0]
        sample, columns = sample.take(weighed), columns.take(weighed)
    plain = not (splits or validation or any(columns.gaps)) and _is_plain(settings, sample)
    plain_at_once = plain and (columns.cells.size < FEW_CELLS or not isinstance(settings.target, Classes))
    merged = Merged(sample, columns, False) if plain_at_once else merge(settings, sample, columns)
    sample, columns = merged.sample, merged.columns
    sample = sample if len(settings.nominal) else sample._replace(X=columns.cells.T)  # quicker to read from
    forced, pre_pruning = ForcedSplits(splits), validation and PrePruning(validation)
    entries = Entries.at_root(sample.weight)
    nodes = settings.target.summarise(sample.y, entries, 1)
    level, division = None, None
    depths: list[tuple[Tests, Array, Summary, Ints]] = []

    while True:
        stop = plain_leaves(settings, nodes, len(depths))  # 1. Stop
        if np.count_nonzero(stop) == len(stop):
            break
        if level and division:
            level = level.next(division, stop)
        else:
            level = Level(settings, sample, columns, columns.order if plain_at_once else None, entries, nodes)
        if plain and not (level.binned or merged.shrunk):
            tests, nodes, depth = yield from grow_plainly(level)
            stop = plain_leaves(settings, nodes, depth)
            stop[(stop == 0) & (tests.branches == 0)] = Stop.NO_FEATURE
            rest = Tree(tests, NO_MEMBERS, nodes, stop).compact(len(level.at.rows))
            depths.append((rest.tests, NO_MEMBERS, rest.summary, rest.stop))
            return Grown(_joined(depths, 0.0) if level.depth else rest, {}, {})
        scores = Scores(level)  # 2. Score
        choice = choose(scores)  # 3. Choose
        stop[level.ids] = not_worth_splitting(scores, choice)
        thresholds = forced.impose(scores, choice, stop)
        division = divide(scores, choice, stop, thresholds)  # 4. Divide
        if pre_pruning:
            stop[pre_pruning.rejected(level, division, spared=forced.made)] = Stop.VALIDATION
            division = divide(scores, choice, stop, thresholds)
            pre_pruning.follow(level, division)
        forced.follow(level, division)
        depths.append((division.tests, division.members, merged.in_rows(nodes, entries), stop))
        nodes, entries = division.children, division.descent.entries
        del scores  # the largest arrays of all, which the next depth's can then replace
        yield max(0, 1 - len(level.node) / len(sample.y))

    depths.append((Tests.of_leaves(len(stop)), NO_MEMBERS, merged.in_rows(nodes, entries), stop))
    tree = _joined(depths, settings.convention.sliver)
    return Grown(tree, pre_pruning.trials if pre_pruning else {}, forced.made)


def _is_plain(settings: GrowthSettings, sample: Sample) -> bool:
    """Whether only ``max_depth`` can keep whole rows from being parted by the cut that gains most."""
    limited = settings.min_samples_leaf > 1 or settings.min_samples_split > 2 or settings.least_weight
    unusual = settings.min_gain or settings.by_ratio or len(settings.nominal) or (sample.weight != 1).any()
    has_room = 2 * len(sample.y) * (settings.target.count + 8) <= MOST_CELLS
    return settings.can_pool and has_room and not (limited or unusual)


def plain_leaves(settings: GrowthSettings, nodes: Summary, depth: int | Ints) -> Ints:
    """Why each node is a leaf without a search, or 0. Where several reasons hold, the last here is given."""
    stop = np.zeros(len(nodes.rows), np.intp)
    if settings.max_depth is not None:
        stop[depth == settings.max_depth] = Stop.MAX_DEPTH
    if (least := settings.convention.least_minority) and isinstance(settings.target, Classes):
        stop[nodes.weight * (1 - nodes.value.max(axis=1)) < least - TIE] = Stop.NEARLY_PURE
    if least := settings.least_weight:
        stop[nodes.weight < least - settings.convention.tolerance] = Stop.MIN_WEIGHT
    if settings.min_samples_split > 2:  # one row is always settled
        stop[nodes.rows < settings.min_samples_split] = Stop.MIN_SAMPLES_SPLIT
    stop[settings.target.settled(nodes)] = int(settings.target.SETTLED)
    if len(settings.nominal):
        stop[nodes.rows == 0] = Stop.EMPTY
    return stop


def not_worth_splitting(scores: Scores, choice: Choice) -> Ints:
    """Why each open node is a leaf after all, or 0: its best split gains too little, or it has none."""
    level, settings, stop = scores.level, scores.settings, np.zeros(len(choice.best), np.intp)
    stop[settings.convention.doubtful(scores, choice.feature)] = Stop.CHANCE
    least = settings.min_gain / settings.target.unit(level.at)[level.ids] if settings.min_gain else 0.0
    poor = choice.best < least - TIE
    if np.count_nonzero(poor):
        stuck = (choice.best == -np.inf).nonzero()[0]
        stop[poor], stop[stuck] = Stop.MIN_GAIN, Stop.NO_FEATURE
        if len(stuck) and (settings.convention.least_branch or settings.min_samples_leaf > 1):
            stop[stuck[level.rows_differ(stuck)]] = settings.convention.barred
    return stop


def divide(scores: Scores, choice: Choice, stop: Ints, thresholds: dict[int, float]) -> Division:
    """Give each node that goes on its test, and send its rows down to its children."""
    level, sample = scores.level, scores.level.sample
    tests, members = scores.tests(choice.feature, (stop[level.ids] == 0).nonzero()[0])
    for node, threshold in thresholds.items():
        tests.threshold[node] = threshold
    count = int(tests.first_child[-1] + tests.branches[-1])
    if (level.first_id + count) * (level.at.value.shape[1] + 8) > MOST_CELLS:
        raise MelonError("tree_too_large", setting="max_depth", depth=level.depth)
    slivers = sample.slivers(level.settings.convention.sliver)
    descent = descend(tests, members, sample.X, level.entries, None, slivers)
    if (len(descent.branch) - len(sample.y)) * len(level.order) > MOST_CELLS:
        raise MelonError("tree_too_many_gaps", setting="max_depth", depth=level.depth)
    children = level.settings.target.summarise(sample.y, descent.entries, count)
    if np.count_nonzero(children.rows) < count:  # an empty branch predicts as its parent does
        empty = children.rows == 0
        children.value[empty] = level.at.value.repeat(tests.branches, axis=0)[empty]
    return Division(tests, members, descent, children)


def _joined(depths: list[tuple[Tests, Array, Summary, Ints]], sliver: float) -> Tree:
    by_depth, members, summaries, stops = zip(*depths, strict=True)
    tests, summary = (map(np.concatenate, zip(*parts, strict=True)) for parts in (by_depth, summaries))
    stop = np.concatenate(stops)
    tree = Tree(Tests._make(tests), np.concatenate(members), Summary._make(summary), stop, sliver)
    tree.tests.first_child[:] = first_children(tree.tests.branches)
    return tree
