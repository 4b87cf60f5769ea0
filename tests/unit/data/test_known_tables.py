"""The books' tables are typed in rightly if the books' own figures follow from them."""

import numpy as np
import pytest

from melonlab import load_dataset


def entropy(labels):
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return -(shares * np.log2(shares)).sum()


def gain(values, labels):
    known = ~np.isnan(values)
    values, labels = values[known], labels[known]
    after = sum((values == value).mean() * entropy(labels[values == value]) for value in set(values))
    return known.mean() * (entropy(labels) - after)


def best_gain(column, labels):
    if column.categories is not None:
        return gain(column.values, labels)
    return max(gain(1.0 * (column.values <= cut), labels) for cut in column.values)


NOMINAL = [0.108125, 0.142675, 0.140781, 0.380592, 0.289159, 0.006046]
GAINS = {
    "watermelon-2.0": NOMINAL,
    "watermelon-2.0a": [0.251966, 0.171178, 0.144803, 0.423560, 0.288825, 0.005713],
    "watermelon-3.0": [*NOMINAL, 0.262439, 0.349294],
    "watermelon-3.0a": [0.262439, 0.349294],
    "lihang-5.1": [0.083007, 0.323650, 0.419973, 0.362990],
    "tan-loan": [0.191631, 0.281291, 0.281291],
    "weather": [0.246750, 0.029223, 0.151836, 0.048127],
}


@pytest.mark.parametrize("name", GAINS)
def test_gains_at_the_root(name):
    X, y = load_dataset(name).xy()
    assert [best_gain(column, y) for column in X.columns] == pytest.approx(GAINS[name], abs=1e-6)


def test_li_hang_table_5_2():
    _, y = load_dataset("lihang-5.2").xy()
    assert (y.mean(), 10 * y.var()) == pytest.approx((6.618, 27.63236))


@pytest.mark.parametrize(
    ("name", "w", "margins"),
    [("lihang-7.1", [0.5, 0.5], [1, 1.5, 1]), ("lihang-ex7.2", [-1, 2], [1, 2, 1, 2, 1])],
)
def test_li_hang_margins(name, w, margins):
    X, y = load_dataset(name).xy()
    assert (y * (np.asarray(X) @ w - 2)).tolist() == margins
