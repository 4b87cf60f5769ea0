"""The solver's answers, against the KKT conditions worked out afresh and against scikit-learn."""

import numpy as np
import pytest
from sklearn import svm
from sklearn.metrics.pairwise import pairwise_kernels

import melonlab as ml

KERNELS = {
    "linear": {},
    "poly": {"gamma": 0.4, "degree": 3, "coef0": 1.0},
    "rbf": {"gamma": 0.6},
    "sigmoid": {"gamma": 0.8, "coef0": 0.5},
}
VALID = ["linear", "poly", "rbf"]


def problem(seed, rows=60, classes=2):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3))
    target = X[:, 0] + np.sin(2 * X[:, 1]) + 0.4 * rng.normal(size=rows)
    return X, target.argsort().argsort() * classes // rows, target, 10 ** rng.uniform(-1.5, 1)


def gram(kernel, A, B):
    return pairwise_kernels(A, B, metric=kernel, **KERNELS[kernel])


def their_dual(model, kernel, z, epsilon=0.0):
    beta, vectors = model.dual_coef_[0], model.support_vectors_
    linear = beta @ z[model.support_] - epsilon * np.abs(beta).sum()
    return linear - beta @ gram(kernel, vectors, vectors) @ beta / 2


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kernel", KERNELS)
def test_classification_meets_the_kkt_conditions(kernel, seed):
    X, codes, _, C = problem(seed)
    model = ml.SVC(kernel=kernel, C=C, **KERNELS[kernel]).fit(X, codes)
    y, alpha = 2 * codes - 1, model.alpha_
    sums = gram(kernel, X, X) @ (alpha * y)
    margin = y * (sums + model.intercept_)
    assert alpha @ y == pytest.approx(0, abs=1e-10)
    assert alpha.max() <= C
    assert (margin[alpha < C] >= 1 - 1e-3).all()
    assert (margin[alpha > 0] <= 1 + 1e-3).all()
    assert model.slack_ == pytest.approx(np.maximum(0, 1 - margin), abs=1e-9)
    assert model.primal_objective_ == pytest.approx(alpha * y @ sums / 2 + C * model.slack_.sum())


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.filterwarnings("ignore:.*too flat")  # one problem has a small C
def test_regression_meets_the_kkt_conditions(kernel, seed):
    X, _, y, C = problem(seed)
    model = ml.SVR(kernel=kernel, C=C, epsilon=0.2, **KERNELS[kernel]).fit(X, y)
    beta = np.bincount(model.support_, model.dual_coef_[0], len(X))
    above = y - gram(kernel, X, X) @ beta - model.intercept_
    assert beta.sum() == pytest.approx(0, abs=1e-10)
    assert (np.abs(above[np.abs(beta) < C]) <= 0.2 + 1e-3).all()
    assert (np.sign(beta) * above >= 0.2 - 1e-3)[beta != 0].all()
    assert model.slack_ == pytest.approx(np.maximum(0, np.abs(above) - 0.2), abs=1e-9)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kernel", VALID)
@pytest.mark.filterwarnings("ignore:.*too flat")  # one problem has a small C
def test_equals_scikit_learn(kernel, seed):
    X, codes, target, C = problem(seed)
    settings = {"kernel": kernel, "C": C, "tol": 1e-6, **KERNELS[kernel]}
    ours, theirs = ml.SVC(**settings).fit(X, codes), svm.SVC(**settings).fit(X, codes)
    assert ours.dual_objective_ == pytest.approx(their_dual(theirs, kernel, 2 * codes - 1), rel=1e-6)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=1e-3)
    ours, theirs = ml.SVR(**settings).fit(X, target), svm.SVR(**settings).fit(X, target)
    assert ours.dual_objective_ == pytest.approx(their_dual(theirs, kernel, target, 0.1), rel=1e-6)
    assert ours.predict(X) == pytest.approx(theirs.predict(X), abs=1e-3)


@pytest.mark.parametrize("shape", ["ovo", "ovr"])
@pytest.mark.parametrize("class_weight", [None, "balanced", {0: 3, 2: 0.5}])
def test_several_classes_and_weights_equal_scikit_learn(shape, class_weight):
    X, codes, *_ = problem(1, rows=90, classes=5)
    y, weights = np.minimum(codes, 3), np.random.default_rng(0).uniform(0.5, 2, 90)
    weights = None if class_weight == "balanced" else weights
    settings = {"tol": 1e-8, "class_weight": class_weight, "decision_function_shape": shape}
    ours, theirs = ml.SVC(**settings).fit(X, y, weights), svm.SVC(**settings).fit(X, y, weights)
    for name in ("support_", "n_support_", "dual_coef_", "intercept_", "class_weight_"):
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name), abs=1e-4), name
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=1e-4)
    assert (ours.predict(2 * X) == theirs.predict(2 * X)).all()


@pytest.mark.parametrize("shape", ["ovo", "ovr"])
@pytest.mark.parametrize("order", [["1", "0"], ["2", "0", "3", "1"]])
def test_an_order_of_classes_leaves_all_that_scikit_learn_reads_as_it_was(order, shape):
    X, codes, *_ = problem(1, rows=90, classes=5)
    y = np.minimum(codes, len(order) - 1)
    settings = {"kernel": "linear", "tol": 1e-8, "class_weight": {0: 3}, "decision_function_shape": shape}
    ours, theirs = ml.SVC(class_order=order, **settings).fit(X, y), svm.SVC(**settings).fit(X, y)
    assert list(map(str, ours.class_order_)) == order
    for name in ("classes_", "support_", "n_support_", "dual_coef_", "coef_", "intercept_", "class_weight_"):
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name), abs=1e-3), name
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=1e-3)
    plain = ml.SVC(**settings).fit(X, y)
    for name in ("alpha_", "slack_", "margin_width_", "dual_objective_"):
        assert getattr(ours, name) == pytest.approx(getattr(plain, name), abs=1e-3), name


@pytest.mark.parametrize("weights", [{0: 1, 1: 5}, {1.0: 5}, {True: 5}, {"True": 5}])
def test_class_weights_find_boolean_labels(weights):
    X, codes, *_ = problem(1)
    assert ml.SVC(class_weight=weights).fit(X, codes == 1).class_weight_.tolist() == [1, 5]
    assert ml.SVC(class_weight={False: 2}).fit(X, codes).class_weight_.tolist() == [2, 1]


@pytest.mark.parametrize("C", [1, 30])
def test_large_fits_shrink_and_still_equal_scikit_learn(C):
    X, codes, target, _ = problem(0, rows=1500)
    settings = {"C": C, **KERNELS["rbf"]}
    model = ml.SVC(joint_steps=False, **settings)
    training = model.begin(X, codes)
    list(training.run())
    assert training.solvers[0].shrunk
    ours, theirs = model.after(training, 10**6), svm.SVC(**settings).fit(X, codes)
    assert ours.dual_objective_ == pytest.approx(their_dual(theirs, "rbf", 2 * codes - 1), rel=1e-5)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=0.01)
    ours, theirs = ml.SVR(gamma=0.6).fit(X[:700], target[:700]), svm.SVR(gamma=0.6).fit(X[:700], target[:700])
    assert ours.predict(X) == pytest.approx(theirs.predict(X), abs=0.01)


def test_b_is_right_with_no_free_support_vector():
    X, codes, *_ = problem(2)
    ours, theirs = (kind(kernel="linear", C=1e-3).fit(X + 5, codes) for kind in (ml.SVC, svm.SVC))
    assert set(ours.alpha_) == {1e-3}
    assert ours.intercept_ == pytest.approx(theirs.intercept_, abs=1e-6)


def test_a_callable_and_a_precomputed_kernel_give_the_named_one():
    X, codes, *_ = problem(3, classes=3)
    new = problem(4)[0]
    expected = ml.SVC(**KERNELS["rbf"]).fit(X, codes).decision_function(new)
    function = ml.SVC(kernel=lambda A, B: gram("rbf", A, B)).fit(X, codes)
    matrix = ml.SVC(kernel="precomputed").fit(gram("rbf", X, X), codes)
    assert function.decision_function(new) == pytest.approx(expected)
    assert matrix.decision_function(gram("rbf", new, X)) == pytest.approx(expected)


def test_the_cache_does_not_change_the_answer():
    X, codes, *_ = problem(0)
    assert (ml.SVC(cache_size=1e-6).fit(X, codes).alpha_ == ml.SVC().fit(X, codes).alpha_).all()


def test_any_step_can_be_returned_to():
    X, codes, *_ = problem(0)
    training = ml.SVC().begin(X, codes)
    list(training.run())
    for step in (20, 3, 21, 0):
        stopped = ml.SVC(max_iter=step).begin(X, codes)
        list(stopped.run())
        assert training.state(0, step).gradient == pytest.approx(stopped.solvers[0].state.gradient)
    rises = np.diff([training.state(0, step).dual_objective for step in range(training.solvers[0].steps)])
    assert (rises > 0).all()


def test_chosen_pairs_change_the_path_but_not_the_end():
    X, codes, target, _ = problem(0)
    other = int(np.flatnonzero(codes != codes[7])[-1])
    training = ml.SVC().begin(X, codes, chosen=[(1, 7, other)])
    list(training.run())
    assert set(np.flatnonzero(training.state(0, 1).beta)) == {7, other}
    for model, y in ((ml.SVC(tol=1e-8), codes), (ml.SVR(tol=1e-8), target)):
        plain = model.fit(X, y).dual_coef_
        assert model.fit(X, y, chosen=[(1, 7, other), (2, 0, 1)]).dual_coef_ == pytest.approx(plain, abs=1e-5)
