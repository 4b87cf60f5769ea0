"""What is said of a model from scikit-learn, by ``explain`` and in the lab, and what is refused."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC, NuSVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import melonlab as ml
from fitted_elsewhere import FRESH, NUMBERS, TARGETS, WEIGHTS, X, with_gaps

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
THREE = TARGETS["three"]


def explained(theirs, rows, y, **arguments):
    theirs.fit(rows, y, **arguments)
    return ml.explain(ml.from_sklearn(theirs, rows, y, **arguments), rows, y)


def their_gains(tree):
    """The fall in impurity at each split, level by level."""
    mass, nodes = tree.weighted_n_node_samples * tree.impurity, [0]
    for node in nodes:
        if children := [c for c in (tree.children_left[node], tree.children_right[node]) if c >= 0]:
            nodes.extend(children)
            yield (mass[node] - mass[children].sum()) / tree.weighted_n_node_samples[node]


@pytest.mark.parametrize("rows", [X, with_gaps(X)], ids=["whole", "gaps"])
@pytest.mark.parametrize(
    ("theirs", "y", "weights"),
    [
        (DecisionTreeClassifier(), THREE, None),
        (
            DecisionTreeClassifier(criterion="entropy", class_weight="balanced", min_samples_leaf=3),
            THREE,
            WEIGHTS,
        ),
        (DecisionTreeClassifier(min_weight_fraction_leaf=0.105), THREE, WEIGHTS),
        (DecisionTreeRegressor(max_depth=4), NUMBERS, None),
    ],
)
def test_a_greedy_trees_splits_are_all_found_to_be_best(theirs, y, weights, rows):
    steps = explained(theirs.set_params(random_state=1), rows, y, sample_weight=weights)
    assert [step.facts.chosen.gain for step in steps] == pytest.approx(list(their_gains(theirs.tree_)))
    assert not any(step.facts.forced for step in steps)
    assert all("scikit-learn" in step.to_markdown(lang) for step in steps[:4] for lang in ("en", "zh"))


@pytest.mark.parametrize("setting", [{"max_features": 1}, {"splitter": "random"}])
@pytest.mark.parametrize("rows", [X, with_gaps(X)], ids=["whole", "gaps"])
def test_a_split_that_was_not_the_best_is_said_so(setting, rows):
    theirs = DecisionTreeClassifier(random_state=2, max_depth=3, **setting)
    steps = explained(theirs, rows, THREE)
    assert [step.facts.chosen.gain for step in steps] == pytest.approx(list(their_gains(theirs.tree_)))
    for step in steps:
        facts = step.facts
        stump = DecisionTreeClassifier(max_depth=1).fit(rows[facts.rows], THREE[facts.rows])
        best = next(their_gains(stump.tree_))
        assert facts.tied[0].gain == pytest.approx(best)
        assert ("not the best split" in step.to_markdown()) == (facts.chosen.gain < best - 1e-9)
    said = [step.to_markdown() for step in steps if step.facts.forced]
    assert said and all(next(iter(setting)) in text.replace("\\", "") for text in said)


def test_a_tie_goes_as_scikit_learn_broke_it():
    twins, winners = X[:, [0, 0]], set()
    for seed in range(4):
        theirs = DecisionTreeClassifier(max_depth=1, random_state=seed)
        text, winner = explained(theirs, twins, THREE)[0].to_markdown(), f"x{theirs.tree_.feature[0]}"
        assert "A tie" in text and f"and took {winner}" in text and f"Split node 1 on {winner}" in text
        winners.add(winner)
    assert winners == {"x0", "x1"}


def test_without_its_weights_a_tree_is_followed_but_not_scored():
    model = ml.from_sklearn(DecisionTreeClassifier().fit(X, THREE, sample_weight=WEIGHTS), X, THREE)
    root = ml.explain(model, X, THREE)[0]
    assert not root.facts.candidates and len(root.facts.children) == 2
    assert "no candidates can be scored" in root.to_markdown()
    assert ml.explain(model, X, THREE, sample_weight=WEIGHTS)[0].facts.candidates


def test_a_network_gives_its_last_weights_and_then_each_row():
    theirs = MLPClassifier((3,), max_iter=7, random_state=0)
    steps = explained(theirs, X, THREE)
    assert len(steps) == 1 + len(X) and "cannot be replayed" in steps[0].to_markdown()
    assert (steps[0].facts.iterations, steps[0].facts.loss) == (7, theirs.loss_)
    np.testing.assert_allclose(steps[5].facts.layers[-1].a, theirs.predict_proba(X)[4])
    assert "对样本 5 的预测" in steps[5].to_markdown("zh")


def test_an_svm_gives_its_own_solutions_and_then_each_row():
    theirs = SVC(kernel="linear", decision_function_shape="ovo")
    steps = explained(theirs, X, THREE)
    assert len(steps) == 3 + len(X) and "cannot be replayed" in steps[0].to_markdown()
    for step, w, b, updates in zip(steps, theirs.coef_, theirs.intercept_, theirs.n_iter_, strict=False):
        np.testing.assert_allclose(step.facts.w, w)
        assert (step.facts.offset.b, step.facts.steps) == (b, updates)
    np.testing.assert_allclose(steps[-1].facts.decisions, theirs.decision_function(X)[-1])
    assert "对样本 70 的预测" in steps[-1].to_markdown("zh")
    assert "has not converged" in explained(SVR(max_iter=3), X, NUMBERS)[0].to_markdown()


@pytest.mark.parametrize("theirs", [DecisionTreeClassifier(), MLPClassifier(3, max_iter=2), SVC()], ids=str)
def test_once_fitted_again_a_model_is_ours(theirs):
    model = ml.from_sklearn(theirs.fit(X, THREE), X, THREE)
    model.fit(X, THREE)
    assert model.origin_ is None and "scikit-learn" not in ml.explain(model, X, THREE)[0].to_markdown()


TWO_LABELS = np.column_stack([THREE == 0, X[:, 2] > 0])


@pytest.mark.parametrize(
    ("theirs", "y", "named"),
    [
        (RandomForestClassifier(2), THREE, "RandomForestClassifier"),
        (LinearSVC(), THREE, "LinearSVC"),
        (make_pipeline(StandardScaler(), NuSVC()), THREE, "NuSVC"),
        (MLPClassifier(2, max_iter=2), TWO_LABELS, "multi-label"),
        (DecisionTreeClassifier(), TWO_LABELS, "multi-label"),
        (DecisionTreeRegressor(criterion="absolute_error"), NUMBERS, "absolute_error"),
        (DecisionTreeRegressor(monotonic_cst=[1, 0, 0, 0]), NUMBERS, "monotonic_cst"),
        (MLPRegressor(loss="poisson", max_iter=2), THREE, "poisson"),
        (MLPRegressor(hidden_layer_sizes=2000, max_iter=1), NUMBERS, "hidden_layer_sizes"),
        (SVC(kernel=lambda A, B: A @ B.T), THREE, "kernel=<function"),
        (SVC(break_ties=True), THREE, "break_ties"),
        (GridSearchCV(SVC(), {"C": [1]}, cv=2, refit=False), THREE, "refit=False"),
    ],
)
def test_what_has_no_equivalent_is_refused_by_name(theirs, y, named):
    with pytest.raises(ml.MelonError, match=named):
        ml.from_sklearn(theirs.fit(X, y), X, y)


def test_a_precomputed_kernel_is_refused():
    with pytest.raises(ml.MelonError, match="precomputed"):
        ml.from_sklearn(SVC(kernel="precomputed").fit(X @ X.T, THREE), X, THREE)


@pytest.mark.parametrize("theirs", [SVC(), make_pipeline(StandardScaler(), SVR()), GridSearchCV(SVC(), {})])
def test_an_unfitted_model_is_refused(theirs):
    with pytest.raises(NotFittedError, match="not fitted yet"):
        ml.from_sklearn(theirs, X, THREE)


@pytest.mark.parametrize(
    ("theirs", "y"),
    [
        (DecisionTreeClassifier(max_depth=2), THREE),
        (DecisionTreeClassifier(class_weight="balanced"), THREE),
        (DecisionTreeRegressor(max_depth=2), NUMBERS),
        (MLPClassifier(8, learning_rate_init=0.1, max_iter=40, random_state=0), THREE),
        (MLPRegressor(hidden_layer_sizes=8, solver="lbfgs", max_iter=40, random_state=0), NUMBERS),
        (SVC(), THREE),
        (make_pipeline(StandardScaler(), SVR()), NUMBERS),
    ],
)
def test_other_rows_than_the_training_rows_are_refused(theirs, y):
    model = ml.from_sklearn(theirs.fit(X, y), X, y)
    others = [(FRESH, y[:50]), (X, y[::-1]), (X[:, ::-1], y), (X, y + 9), (X[:, :3], y), (X, y[:9])]
    for rows, targets in others:
        with pytest.raises(ml.MelonError):
            ml.from_sklearn(theirs, rows, targets)
    with pytest.raises(ml.MelonError, match="not what this"):
        ml.explain(model, X, y[::-1])


@pytest.mark.parametrize(("kind", "y"), [(MLPClassifier, THREE), (MLPRegressor, NUMBERS)])
def test_a_network_from_lbfgs_refuses_other_rows_that_fit_as_well(kind, y):
    theirs = kind(hidden_layer_sizes=3, solver="lbfgs", alpha=2, max_iter=40, random_state=0).fit(X, y)
    ml.from_sklearn(theirs, X, y)
    with pytest.raises(ml.MelonError, match="not what this"):
        ml.from_sklearn(theirs, X[::2], y[::2])


@pytest.mark.parametrize("solver", ["adam", "sgd"])
def test_rows_that_cannot_be_told_from_a_networks_own_are_said_to_be_taken_on_trust(solver):
    theirs = MLPClassifier(3, solver=solver, max_iter=3, random_state=0).fit(X, THREE)
    others = X + 0.01
    assert "on trust" in ml.explain(ml.from_sklearn(theirs, others, THREE), others, THREE)[0].to_markdown()


def test_a_network_fitted_again_by_lbfgs_has_nothing_of_its_earlier_fit():
    theirs = MLPClassifier(3, max_iter=3, random_state=0).fit(X, THREE)
    ours = ml.from_sklearn(theirs.set_params(solver="lbfgs").fit(X, THREE), X, THREE)
    assert ours.loss_curve_ == []
    assert "on trust" not in ml.explain(ours, X, THREE)[0].to_markdown()


@pytest.mark.parametrize("solver", ["lbfgs", "adam"])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_network_saturated_by_unscaled_rows_is_not_refused(solver, dtype):
    large = (X * 5000).astype(dtype)
    theirs = MLPClassifier(3, solver=solver, max_iter=1, random_state=0).fit(large, THREE)
    assert (ml.from_sklearn(theirs, large, THREE).predict(large) == theirs.predict(large)).all()


def test_the_library_does_not_import_scikit_learn():
    program = """
import sys, melonlab as ml
try:
    ml.from_sklearn("a model", [[0]], [0])
except ml.MelonError:
    sys.exit("sklearn" in sys.modules)
sys.exit(2)
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=Path(ml.__file__).parents[1])
