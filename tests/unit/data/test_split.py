import numpy as np
import pytest

from melonlab.data.split import folds, split_rows
from melonlab.errors import MelonError


@pytest.mark.parametrize("seed", range(30))
def test_a_split_is_a_stratified_partition(seed):
    rng = np.random.default_rng(seed)
    rows, share = int(rng.integers(1, 200)), rng.uniform(0.05, 0.95)
    strata = rng.geometric(0.4, rows)
    kept, held = split_rows(strata, rows, share, seed)
    assert sorted([*kept, *held]) == list(range(rows))
    assert (np.diff(kept) > 0).all() and (np.diff(held) > 0).all()
    assert set(strata[kept]) == set(strata)
    for label in set(strata):
        assert abs((strata[held] == label).sum() - share * (strata == label).sum()) < 1.5


def test_the_share_is_met_and_the_seed_decides():
    strata = np.repeat(["a", "b", "c"], 50)
    held = split_rows(strata, 150, 0.25, 0)[1]
    assert len(held) == 38
    assert held.tolist() == split_rows(np.repeat([9, 1, 5], 50), 150, 0.25, 0)[1].tolist()
    assert held.tolist() != split_rows(strata, 150, 0.25, 1)[1].tolist()


@pytest.mark.parametrize(
    ("rows", "share", "held"), [(0, 0.3, 0), (1, 0.9, 0), (10, 0, 0), (10, 0.01, 1), (10, 1, 9)]
)
def test_edges(rows, share, held):
    assert len(split_rows(None, rows, share, 0)[1]) == held


def test_folds_hold_each_row_once_and_spread_each_class():
    strata = np.repeat([0, 1, 2], [50, 13, 1])
    pairs = folds(strata, 64, 5, 3)
    assert sorted(np.concatenate([held for _, held in pairs])) == list(range(64))
    assert all(sorted([*kept, *held]) == list(range(64)) for kept, held in pairs)
    assert np.ptp([np.bincount(strata[held], minlength=3) for _, held in pairs], axis=0).max() == 1


def test_folds_on_few_rows():
    assert [len(held) for _, held in folds(None, 3, 10, 0)] == [1, 1, 1]
    with pytest.raises(MelonError, match="at least 2 rows"):
        folds(None, 1, 5, 0)
