"""A converted model answers as scikit-learn's does, which is the independent answer throughout."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreeClassifier

import melonlab as ml
from fitted_elsewhere import FRESH, NUMBERS, TARGETS, WEIGHTS, X, with_gaps
from melonlab.export.model_file import dumps, loads
from melonlab.export.tree import to_python

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def assert_same(ours, theirs, rows):
    predicted = theirs.predict(rows)
    if predicted.dtype.kind == "f":
        np.testing.assert_allclose(ours.predict(rows), predicted, rtol=0, atol=1e-9)
    else:
        assert ours.predict(rows).tolist() == predicted.tolist()
    for method in ("predict_proba", "decision_function"):
        if hasattr(theirs, method):
            np.testing.assert_allclose(getattr(ours, method)(rows), getattr(theirs, method)(rows), 0, 1e-9)


def at_thresholds(fitted, rows):
    """For each split, a row that reaches it, moved onto and around its cut and the float32s beside it."""
    tree, paths, moved = fitted.tree_, fitted.decision_path(rows).toarray(), [rows[0]]
    for node in np.flatnonzero((tree.feature >= 0) & np.isfinite(tree.threshold)):
        single = np.float32(tree.threshold[node])
        halfways = [(float(single) + float(np.nextafter(single, np.float32(to)))) / 2 for to in (-9, 9)]
        for value in (tree.threshold[node], float(single), round(float(single), 2), *halfways):
            for x in (np.nextafter(value, -9), value, np.nextafter(value, 9)):
                moved.append(rows[paths[:, node].argmax()].copy())
                moved[-1][tree.feature[node]] = x
    return np.array(moved)


TREES = [
    (DecisionTreeClassifier(), "three"),
    (DecisionTreeClassifier(criterion="entropy", max_features=1), "two"),
    (DecisionTreeClassifier(criterion="log_loss", max_leaf_nodes=5), "text"),
    (DecisionTreeClassifier(splitter="random", min_samples_leaf=0.05), "three"),
    (DecisionTreeClassifier(ccp_alpha=0.02, class_weight="balanced"), "text"),
    (DecisionTreeClassifier(class_weight={0: 0.1, 2: 3}, min_weight_fraction_leaf=0.1), "three"),
    (DecisionTreeClassifier(min_samples_split=1000), "two"),
    (ExtraTreeClassifier(), "flags"),
    (DecisionTreeRegressor(), "number"),
    (DecisionTreeRegressor(max_depth=3, ccp_alpha=0.05, splitter="random"), "number"),
]


@pytest.mark.parametrize(("theirs", "target"), TREES, ids=str)
@pytest.mark.parametrize("rows", [X, with_gaps(X)], ids=["whole", "gaps"])
@pytest.mark.parametrize("weights", ["none", "told", "untold"])
def test_a_tree_predicts_the_same_even_at_its_thresholds(theirs, target, rows, weights):
    y = TARGETS[target]
    theirs.set_params(random_state=0).fit(rows, y, sample_weight=None if weights == "none" else WEIGHTS)
    ours = ml.from_sklearn(theirs, rows, y, WEIGHTS if weights == "told" else None)
    tried = np.vstack([rows, FRESH, with_gaps(FRESH), at_thresholds(theirs, rows)])
    assert_same(ours, theirs, tried)
    assert_same(loads(dumps(ours)), theirs, tried)
    assert (ours.get_n_leaves(), ours.get_depth()) == (theirs.get_n_leaves(), theirs.get_depth())
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-9)


def test_a_leaf_that_is_tied_but_for_rounding_has_scikit_learns_winner():
    rows, y, weights = np.zeros((3, 1)), [0, 1, 1], [0.3, 0.1, 0.2]
    theirs = DecisionTreeClassifier().fit(rows, y, sample_weight=weights)
    assert theirs.predict(rows[:1]) == ml.from_sklearn(theirs, rows, y, weights).predict(rows[:1]) == [1]


def test_an_exported_tree_sends_gaps_the_same_way():
    rows, y = with_gaps(X), TARGETS["three"]
    theirs, program = DecisionTreeClassifier(random_state=0).fit(rows, y), {}
    exec(to_python(ml.from_sklearn(theirs, rows, y)), program)
    fresh = with_gaps(FRESH)
    predicted = [program["predict"]({f"x{k}": x for k, x in enumerate(row)}) for row in fresh.tolist()]
    assert predicted == theirs.predict(fresh).tolist()


def test_a_tree_of_a_forest_gets_its_bootstrap_and_its_labels_back():
    y = TARGETS["text"]
    forest = RandomForestClassifier(2, random_state=0).fit(X, y)
    theirs = forest.estimators_[1]
    ours = ml.from_sklearn(theirs, X, y)
    assert ours.predict(FRESH).tolist() == forest.classes_[theirs.predict(FRESH).astype(int)].tolist()
    assert ml.explain(ours, X, y)[0].facts.rows.tolist() == sorted(set(forest.estimators_samples_[1]))


OTHERS = [
    (MLPClassifier((5,), max_iter=20), "two"),
    (MLPClassifier((4, 3), "tanh", solver="sgd", max_iter=20), "text"),
    (MLPClassifier(4, "logistic", solver="lbfgs", max_iter=30), "three"),
    (MLPClassifier((), early_stopping=True, max_iter=30), "flags"),
    (MLPRegressor(hidden_layer_sizes=(5,), activation="identity", max_iter=20), "number"),
    (MLPRegressor(hidden_layer_sizes=(5,), solver="lbfgs", max_iter=30), "numbers"),
    *((SVC(kernel=kernel), y) for kernel in ("linear", "poly", "rbf", "sigmoid") for y in ("two", "text")),
    (SVC(gamma="auto", class_weight="balanced", decision_function_shape="ovo"), "three"),
    (SVC(kernel="poly", degree=2, coef0=1, gamma=0.3, class_weight={"b": 4}, C=30), "text"),
    (SVC(max_iter=5), "flags"),
    *((SVR(kernel=kernel, epsilon=0.3), "number") for kernel in ("linear", "poly", "rbf", "sigmoid")),
    (SVR(epsilon=100), "number"),
]


@pytest.mark.parametrize(("theirs", "target"), OTHERS, ids=str)
def test_networks_and_svms_predict_the_same_and_are_left_as_they_were(theirs, target):
    y = TARGETS[target]
    if "random_state" in theirs.get_params():
        theirs.set_params(random_state=0)
    before = pickle.dumps(theirs.fit(X, y))
    ours = ml.from_sklearn(theirs, X, y)
    loaded = loads(dumps(ours))
    for model in (ours, loaded):
        assert_same(model, theirs, np.vstack([X, FRESH]))
    assert ml.explain(loaded, X, y)[0].to_markdown() == ml.explain(ours, X, y)[0].to_markdown()
    assert pickle.dumps(theirs) == before


@pytest.mark.parametrize("weights", [WEIGHTS, WEIGHTS + 0.5], ids=["some zero", "positive"])
@pytest.mark.parametrize(("theirs", "target"), [(SVC(), "three"), (SVR(), "number")], ids=str)
def test_an_svm_with_sample_weights_is_at_its_optimum(theirs, target, weights):
    theirs.set_params(tol=1e-6).fit(X, TARGETS[target], sample_weight=weights)
    ours = ml.from_sklearn(theirs, X, TARGETS[target], None if weights.all() else weights)
    assert_same(ours, theirs, FRESH)
    np.testing.assert_allclose(ours.primal_objective_, ours.dual_objective_, rtol=1e-4)


@pytest.mark.parametrize("y", [[0, 1], [0, 1, 2]])
def test_a_row_on_an_svms_boundary_goes_to_the_same_class(y):
    rows = [[-1.0], [1.0], [5.0]][: len(y)]
    theirs = SVC(kernel="linear").fit(rows, y)
    assert theirs.predict([[0.0]]) == [1]
    assert_same(ml.from_sklearn(theirs, rows, y), theirs, [[0.0]])


def test_a_sparse_fit_converts():
    rows = sparse.csr_matrix(X)
    theirs = SVC().fit(rows, TARGETS["three"])
    assert_same(ml.from_sklearn(theirs, rows, TARGETS["three"]), theirs, FRESH)


def frame_of(rows):
    colours = np.where(rows[:, 2] > 0, "red", "blue")
    return pd.DataFrame({"size": with_gaps(rows)[:, 0], "weight": rows[:, 1], "colour": colours})


@pytest.mark.parametrize(
    "last", [DecisionTreeClassifier(), MLPClassifier(4, max_iter=9), SVC(), ml.SVC()], ids=str
)
def test_a_pipeline_predicts_from_raw_rows_and_names_the_transformed_features(last):
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    columns = ColumnTransformer([("n", numbers, ["size", "weight"]), ("c", OneHotEncoder(), ["colour"])])
    frame, y = frame_of(X), TARGETS["text"]
    theirs = make_pipeline(columns, "passthrough", last).fit(frame, y)
    ours = ml.from_sklearn(theirs, frame, y)
    assert_same(ours, theirs, frame_of(FRESH))
    assert ours.inputs(frame).names == ["size", "weight", "colour_blue", "colour_red"]
    assert ml.explain(ours, frame, y)[0].to_markdown()
    predicted = ours.predict(frame)
    theirs.fit(frame_of(3 * FRESH), y[::-1][: len(FRESH)])
    assert (ours.predict(frame) == predicted).all()
    with pytest.raises(ml.MelonError, match="steps of a scikit-learn pipeline"):
        dumps(ours)


def test_the_best_pipeline_of_a_search_converts():
    pipeline = make_pipeline(FunctionTransformer(np.tanh), PCA(2), SVR())
    theirs = GridSearchCV(pipeline, {"svr__C": [0.01, 3]}, cv=2).fit(X, NUMBERS)
    ours = ml.from_sklearn(theirs, X, NUMBERS)
    assert_same(ours, theirs, FRESH)
    assert ours.estimator.C == 3 and ours.estimator.feature_names_in_.tolist() == ["pca0", "pca1"]


def test_named_columns_are_matched_by_name():
    frame = pd.DataFrame(X, columns=list("abcd"))
    theirs = DecisionTreeRegressor(max_depth=3).fit(frame, NUMBERS)
    ours = ml.from_sklearn(theirs, frame[list("dcba")], NUMBERS)
    assert_same(ours, theirs, frame)
    assert ours.feature_names_in_.tolist() == list("abcd")


@pytest.mark.parametrize("last", [DecisionTreeClassifier(), SVC()], ids=str)
def test_a_randomized_pca_is_followed_roughly_and_that_is_said(last):
    wide = np.random.default_rng(0).normal(size=(len(X), 30)) + X.repeat([8, 8, 7, 7], axis=1)
    pca, y = (
        PCA(3, svd_solver="randomized", iterated_power=1, n_oversamples=1, random_state=0),
        TARGETS["two"],
    )
    theirs = make_pipeline(pca, last).fit(wide, y)
    ours = ml.from_sklearn(theirs, wide, y)
    assert_same(ours, theirs, wide)
    assert "randomized PCA" in ml.explain(ours, wide, y)[0].to_markdown()
    with pytest.raises(ml.MelonError, match="not what its"):
        ml.from_sklearn(theirs, wide, y[::-1])
