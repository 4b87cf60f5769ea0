"""Holding rows out: one split, or k folds. Both are seeded, and keep each class's share of the rows."""

import numpy as np

from ..arrays import Array, Ints
from ..errors import MelonError


def split_rows(strata: Array | None, rows: int, share: float, seed: int) -> tuple[Ints, Ints]:
    """The rows kept and the rows held out, each sorted. Every class keeps at least one row."""
    order, sizes = _shuffled_by_class(strata, rows, seed)
    wanted = max(1, int(share * rows + 0.5)) if share > 0 else 0
    quotas = _apportion(sizes, wanted)
    place_in_class = np.arange(rows) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    held = place_in_class < np.repeat(quotas, sizes)
    return np.sort(order[~held]), np.sort(order[held])


def folds(strata: Array | None, rows: int, k: int, seed: int) -> list[tuple[Ints, Ints]]:
    """k pairs of (kept, held), in which every row is held once. With fewer than k rows, one fold a row."""
    if rows < 2 or k < 2:
        raise MelonError("too_few_for_folds", rows=rows, folds=k)
    order, _ = _shuffled_by_class(strata, rows, seed)
    fold = np.empty(rows, dtype=np.intp)
    fold[order] = np.arange(rows) % k  # dealt like cards, so each class is spread evenly
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(min(k, rows))]


def _shuffled_by_class(strata: Array | None, rows: int, seed: int) -> tuple[Ints, Ints]:
    """The rows class by class, shuffled within each class, and the size of each class."""
    classes = np.zeros(rows, dtype=np.intp)
    if strata is not None:
        # Numbered by their first row, so that renaming the classes cannot change the split.
        _, first, inverse = np.unique(strata, return_index=True, return_inverse=True)
        classes = np.argsort(np.argsort(first))[inverse]
    return np.lexsort((np.random.default_rng(seed).random(rows), classes)), np.bincount(classes)


def _apportion(sizes: Ints, wanted: int) -> Ints:
    """Share ``wanted`` rows among the classes by largest remainder, leaving each class a row."""
    exact = sizes * (wanted / max(1, sizes.sum()))
    quotas: Ints = np.minimum(exact.astype(np.intp), sizes - 1)
    neediest = np.argsort(quotas - exact, kind="stable")
    with_room = neediest[(quotas < sizes - 1)[neediest]]
    quotas[with_room[: wanted - quotas.sum()]] += 1
    return quotas
