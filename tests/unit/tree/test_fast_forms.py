"""Each fast way of scoring cuts, or of predicting, gives what the plain way gives."""

import weakref

import numpy as np
import pytest

import melonlab as ml
from melonlab.tree import criteria, growth, predicting
from melonlab.tree.fast import bins, level, merging
from melonlab.tree.fast.columns import Columns
from melonlab.tree.fast.numeric import midpoints
from melonlab.tree.routing import Entries, arrivals
from melonlab.tree.scores import Scores

KINDS_OF_ROWS = [(gaps, weighted) for gaps in (0, 0.15) for weighted in (False, True)]


def rows_of(classes, gaps, weighted, rows=150, values=7):
    """The last feature mirrors the first, so that ties abound. No classes: numbers."""
    rng = np.random.default_rng(classes)
    X = rng.integers(0, values, (rows, 4)) / 10
    y = X[:, 0] + X[:, 1] * X[:, 2] + rng.normal(size=rows) * values / 40
    X[rng.random(X.shape) < gaps] = np.nan
    X[:, -1] = -X[:, 0]
    y = y.argsort().argsort() * classes // rows if classes else y
    return X, y, rng.choice([0.5, 1, 3], rows) if weighted else None


def root(model, X, y, weights):
    settings, sample = model.prepare(X, y, weights)
    columns = Columns.sort(sample.X, settings)
    return Scores(level.Level.of_one_node(settings, sample, columns, Entries.at_root(sample.weight)))


@pytest.mark.parametrize(("gaps", "weighted"), KINDS_OF_ROWS)
@pytest.mark.parametrize("name", ["entropy", "gini"])
def test_ranks_score_many_classes_as_the_function_does(name, gaps, weighted, monkeypatch):
    monkeypatch.setattr(level, "BLOCK", 400)
    rows = rows_of(12, gaps, weighted, values=100)
    fast, plain = (ml.CARTClassifier(criterion=c) for c in (name, getattr(criteria, name)))
    by_ranks, by_function = root(fast, *rows).cuts, root(plain, *rows).cuts
    assert by_ranks._ranks and not by_function._ranks
    assert by_ranks.gains == pytest.approx(by_function.gains, abs=1e-13)
    assert str(fast.fit(*rows)) == str(plain.fit(*rows))


def test_a_row_of_next_to_no_weight_keeps_its_gain():
    X, y = np.arange(9.0)[:, None], np.arange(9)
    weights = [1e-9, *[1] * 8]
    fast, plain = (root(ml.CARTClassifier(criterion=c), X, y, weights) for c in ("gini", criteria.gini))
    assert fast.cuts.gains == pytest.approx(plain.cuts.gains, abs=1e-13)


@pytest.mark.parametrize(("gaps", "weighted"), KINDS_OF_ROWS)
@pytest.mark.parametrize(
    ("model", "classes"),
    [
        (ml.CARTClassifier(), 2),
        (ml.CARTClassifier(criterion="entropy", min_samples_leaf=3), 9),
        (ml.C45Classifier(growth="textbook", max_depth=5), 3),
        (ml.CARTRegressor(), 0),
    ],
    ids=repr,
)
def test_bins_grow_the_tree_that_sorted_entries_do(model, classes, gaps, weighted, monkeypatch):
    suits, trees, binned = level.Level._suits_bins, [], []
    monkeypatch.setattr(bins, "BINNED_BLOCK", 320)
    monkeypatch.setattr(level, "BINS_PER_ENTRY", np.inf)
    monkeypatch.setattr(growth, "_is_plain", lambda *_: False)
    for most_nodes in (0, 4, np.inf):  # never, at first, always

        def limited(self, most=most_nodes):
            binned.append(len(self.ids) <= most and suits(self))
            return binned[-1]

        monkeypatch.setattr(level.Level, "_suits_bins", limited)
        trees.append(str(model.fit(*rows_of(classes, gaps, weighted))))
    assert sum(binned) > 5 and trees[0] == trees[1] == trees[2]


@pytest.mark.parametrize("values", [4, 30, 10**6])
@pytest.mark.parametrize(
    ("model", "classes"),
    [
        (ml.CARTClassifier(), 2),
        (ml.CARTClassifier(max_depth=4, attribute_order=["x3", "x1"]), 4),
        (ml.CARTClassifier(), 12),
        (ml.ID3Classifier(), 3),
        (ml.CARTClassifier(criterion="entropy"), 9),
        (ml.CARTRegressor(), 0),
    ],
    ids=repr,
)
def test_plain_growth_makes_the_very_same_tree(model, classes, values, monkeypatch):
    X, y, _ = rows_of(classes, 0, False, values=values)
    X[:2] = X[2]  # three rows that no cut can part
    y = y if classes else y + 1e9  # so far from 0 that the rounding of means decides ties
    plainly, started = growth.grow_plainly, []
    monkeypatch.setattr(growth, "grow_plainly", lambda at: started.append(at.depth) or plainly(at))
    monkeypatch.setattr(level, "BLOCK", 300)
    trees = [model.fit(X, y).tree_]
    if classes and values == 4:  # it can also take over from bins
        monkeypatch.setattr(growth, "FEW_CELLS", 0)
        monkeypatch.setattr(level.Level, "_suits_bins", lambda self: len(self.ids) < 3)
        trees.append(model.fit(X, y).tree_)
    monkeypatch.setattr(growth, "_is_plain", lambda *_: False)
    expected = model.fit(X, y).tree_
    assert started[0] == 0 and len(started) == len(trees) and all(started[1:])
    for tree in trees:
        np.testing.assert_equal(*((*each.tests, *each.summary, each.stop) for each in (tree, expected)))


def test_many_midpoints_at_once_are_those_found_one_by_one():
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=3000) * 10.0 ** rng.integers(-10, 17, 3000)
    edges = [0, 1, np.nextafter(1, 2), 1000, 1e-300, 1e308, 1.7e308, -1.7e308]
    values = np.unique([*numbers, *rng.normal(size=500).round(2), *edges])
    pairs = np.array([values[:-1], values[1:]])
    assert midpoints(pairs).tolist() == [midpoints(pair[:, None])[0] for pair in pairs.T]


@pytest.mark.parametrize("layout", ["C", "F", "strided"])
@pytest.mark.parametrize("gaps", [0, 0.2])
def test_the_quick_walk_mixes_the_leaves_that_routing_reaches(gaps, layout, monkeypatch):
    monkeypatch.setattr(predicting, "ROWS_AT_ONCE", 100)
    tree = ml.CARTClassifier().fit(*rows_of(3, 0, True)).tree_
    tree = tree.cut(tree.inner[-9::3])  # these leaves still have their thresholds
    X = rows_of(4, gaps, False, rows=500)[0]
    X[7::90] += np.nan if gaps else 0  # rows with no values at all
    X = X.repeat(2, axis=1)[:, ::2] if layout == "strided" else np.array(X, order=layout)
    expected = np.zeros((len(X), 3))
    for row, leaf, weight in arrivals(tree, X):
        np.add.at(expected, row, weight[:, None] * tree.summary.value[leaf])
    assert predicting.predict(tree, X) == pytest.approx(expected, abs=1e-14)
    assert predicting.predict_class(tree, X).tolist() == expected.round(9).argmax(axis=1).tolist()


@pytest.mark.parametrize("text", [False, True])
@pytest.mark.parametrize("classes", [0, 5])
def test_rows_with_one_value_or_none_get_the_mixture_of_their_leaves(classes, text, monkeypatch):
    X, y, _ = rows_of(classes, 0, False, rows=300, values=30)
    X = [[a, b, str(c // 0.5) if text else c] for a, b, c, _ in X.tolist()]
    model = (ml.ID3Classifier if classes else ml.CARTRegressor)().fit(X, y)
    tree = model.tree_.cut(model.tree_.inner[-20::3])
    X = model.encode(X) + (0 if text else 0.05)  # many are on a threshold
    X[np.arange(300)[:, None] % 4 != np.arange(3)] = np.nan
    expected = np.zeros((len(X), classes or 1))
    for row, leaf, weight in arrivals(tree, X):
        np.add.at(expected, row, weight[:, None] * tree.summary.value[leaf])
    at_once, features = predicting._step_function, []
    monkeypatch.setattr(predicting, "_step_function", lambda *a: features.append(a[1]) or at_once(*a))
    found = predicting.predict(tree, X)
    assert features == ([-1] if text else [-1, 0, 1, 2])
    assert found == pytest.approx(expected, abs=1e-14) and ((found == 0) == (expected == 0)).all()


def test_one_huge_target_does_not_blur_the_predictions_for_rows_with_one_value():
    X = np.array([np.arange(100.0), np.zeros(100)]).T
    y = np.append(np.arange(99) / 7, 1e20)
    assert ml.CARTRegressor().fit(X[::-1], y[::-1]).predict(X * [1, np.nan]) == pytest.approx(y, rel=1e-12)


@pytest.mark.parametrize("gaps", [0, 0.15])
@pytest.mark.parametrize("model", [ml.CARTClassifier(), ml.C45Classifier(pruning="pre")], ids=repr)
def test_merging_like_rows_changes_no_node(model, gaps, monkeypatch):
    X, y, _ = rows_of(3, gaps, False, rows=2000, values=3)
    X = [[a, b, None if c != c else str(c)] for a, b, c, _ in X.tolist()]
    settings, sample = model.prepare(X, y)
    assert len(merging.merge(settings, sample, Columns.sort(sample.X, settings)).sample.y) < 200
    merged = model.fit(X, y).tree_
    monkeypatch.setattr(merging, "FEWEST_ROWS", np.inf)
    plain = model.fit(X, y).tree_
    assert len(plain.inner) > 1 and merged.asks_the_same_as(plain)
    assert merged.summary.rows.tolist() == plain.summary.rows.tolist()
    assert merged.summary.weight == pytest.approx(plain.summary.weight)


@pytest.mark.parametrize(("gaps", "weighted"), KINDS_OF_ROWS)
@pytest.mark.parametrize(("name", "classes"), [("gini", 2), ("gini", 12), ("entropy", 3)])
def test_scores_are_freed_without_waiting_for_the_collector(name, classes, gaps, weighted):
    """Otherwise every level of a large table needs fresh memory, which can take longer than the scoring."""
    scores = root(ml.CARTClassifier(criterion=name), *rows_of(classes, gaps, weighted))
    gains = weakref.ref(scores.cuts.gains)
    del scores
    assert gains() is None
