"""Awkward data ends with a right answer or a clear message."""

import json
import tracemalloc

import numpy as np
import pytest
from sklearn import svm

import melonlab as ml
from melonlab.errors import ConvergenceWarning

rng = np.random.default_rng(0)
X = rng.normal(size=(80, 2))
NOISY = (X[:, 0] + rng.normal(size=80) > 0).astype(int)
CLEAN = (X[:, 0] > 0.3 * X[:, 1]).astype(int)


def refusal(model, *arguments, **keywords):
    with pytest.raises(ml.MelonError) as caught:
        model.fit(*arguments, **keywords)
    assert str(caught.value)
    return caught.value.code


@pytest.mark.parametrize(
    ("points", "y", "kernel"),
    [
        (X, NOISY, "linear"),
        (X * 1e6, NOISY, "linear"),
        (X, NOISY, "sigmoid"),
        ([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1], "linear"),
        ([[0], [1], [2]], [0, 1, 0], "linear"),
        ([[0, 0], [0, 0], [1, 1]], [0, 1, 1], "rbf"),
        ([[0], [0]], [0, 1], "linear"),
    ],
)
def test_a_hard_margin_promptly_says_that_there_is_none(points, y, kernel):
    steps = ml.SVC(C=np.inf, kernel=kernel).fit_steps(points, y)
    with pytest.raises(ml.MelonError, match="not separable"):
        for _ in range(100):
            next(steps)


@pytest.mark.parametrize(("scale", "kernel"), [(1, "linear"), (1e6, "linear"), (1e-6, "linear"), (1, "rbf")])
def test_a_hard_margin_is_found_where_there_is_one(scale, kernel):
    model = ml.SVC(C=np.inf, kernel=kernel).fit(X * scale, CLEAN)
    assert ((2 * CLEAN - 1) * model.decision_function(X * scale)).min() == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize(
    ("points", "y", "C"),
    [
        (np.vstack([X, X[:9]]), np.r_[CLEAN, 1 - CLEAN[:9]], 1),
        (X, np.arange(80) == 5, 1),
        (X, NOISY, 1e-6),
        (X, CLEAN, 1e6),
    ],
    ids=["opposite duplicates", "a class of one row", "tiny C", "huge C"],
)
def test_equals_scikit_learn(points, y, C, kernel):
    ours, theirs = (kind(C=C, kernel=kernel, tol=1e-6).fit(points, y) for kind in (ml.SVC, svm.SVC))
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("gamma", ["scale", 1.0])
@pytest.mark.filterwarnings("ignore:.*Scale the columns first")
def test_rbf_is_exact_on_columns_in_the_millions(gamma):
    points = X * 1e6 + 1e9
    model = ml.SVC(gamma=gamma).fit(points, NOISY)
    K = np.exp(-model.gamma_ * ((points[:, None] - points) ** 2).sum(axis=2))
    expected = svm.SVC(kernel="precomputed").fit(K, NOISY).decision_function(K)
    assert model.decision_function(points) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(("scale", "C"), [(1e6, 1), (1, 1e6)])
@pytest.mark.filterwarnings("ignore:.*Scale the columns first")
def test_the_step_limit_is_reported(scale, C):
    with pytest.warns(ConvergenceWarning, match="limit of 500 steps"):
        model = ml.SVC(kernel="linear", C=C, max_iter=500, joint_steps=False).fit(X * scale, NOISY)
    assert not model.converged_
    assert model.n_iter_ == 500


def test_a_result_blurred_by_rounding_is_reported():
    with pytest.warns(ConvergenceWarning, match="Scale the columns"):
        ml.SVC(kernel="linear", max_iter=2000).fit(X + 1e7, CLEAN)


def test_refusals():
    assert refusal(ml.SVC(), X, np.zeros(80)) == "svm_one_class"
    assert refusal(ml.SVC(), X, np.arange(80)) == "svm_many_classes"
    assert refusal(ml.SVC(), X * 1e300, NOISY) == "svm_overflow"
    assert refusal(ml.SVC(kernel="poly", gamma=1, degree=30), X * 1e6, NOISY) == "svm_overflow"
    assert refusal(ml.SVR(), X, X[:, 0] * 1e300) == "svm_overflow"
    assert refusal(ml.SVC(kernel="precomputed"), X, NOISY) == "svm_not_square"
    assert refusal(ml.SVC(kernel=lambda A, B: A), X, NOISY) == "svm_kernel_function"
    assert refusal(ml.SVC(class_weight={"other": 2}), X, NOISY) == "svm_class_weight"
    assert refusal(ml.SVC(), X, NOISY, NOISY) == "svm_weightless_class"
    for choice in ((1, 3, 3), (0, 1, 2), (1, 2, 80), (1, 2, 3, 1), (1.5, 2, 3)):
        assert refusal(ml.SVC(), X, NOISY, chosen=[choice]) == "svm_bad_pair"


def test_a_failed_or_abandoned_fit_leaves_the_model_as_it_was():
    model = ml.SVC().fit(X, CLEAN)
    before = model.decision_function(X)
    next(model.fit_steps(X[:, :1], NOISY))
    refusal(model, X[:, :1], np.zeros(80))
    assert (model.decision_function(X) == before).all()


def test_a_tube_that_holds_every_row_needs_no_support_vector():
    model = ml.SVR(epsilon=10).fit(X[:3], [1, 2, 5])
    assert len(model.support_) == 0
    assert model.predict(X) == pytest.approx(3)


def test_memory_is_bounded_by_the_cache():
    points = np.random.default_rng(1).normal(size=(4000, 2))
    tracemalloc.start()
    ml.SVC(cache_size=1).fit(points, points[:, 0] > 0).predict(points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e6  # the Gram matrix would take 128 MB


def restored(model, state):
    twin = type(model)(**model.get_params())
    vars(twin).update(
        {name: vars(model)[name] for name in ("schema_", "class_order_") if name in vars(model)}
    )
    twin.restore_state(json.loads(json.dumps(state)))
    return twin


def test_the_fitted_state_is_enough_to_predict():
    K = X @ X.T
    for model, points, y in (
        (ml.SVC(), X, NOISY + CLEAN),
        (ml.SVC(kernel="precomputed"), K, NOISY),
        (ml.SVR(kernel="linear"), X, X[:, 0]),
        (ml.SVR(epsilon=10), X, X[:, 0]),
    ):
        twin = restored(model.fit(points, y), model.fitted_state())
        assert (twin.decisions(points) == model.decisions(points)).all()


@pytest.mark.parametrize(
    "damage",
    [
        {"machines": []},
        {"gamma": -1},
        {"vectors": [[1, 2]]},
        {"machines": [{"support": [999], "beta": [1], "b": 0}]},
        {"machines": [{"support": [0], "beta": [1], "b": None}]},
    ],
)
def test_a_damaged_state_is_refused(damage):
    model = ml.SVC().fit(X, NOISY)
    with pytest.raises(ml.MelonError):
        restored(model, model.fitted_state() | damage)
