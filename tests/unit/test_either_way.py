"""A part may be written for one item, or for whole arrays: the model is the same."""

import math

import numpy as np
import pytest
from sklearn.metrics.pairwise import laplacian_kernel

import melonlab as ml
from melonlab.errors import MelonWarning
from melonlab.parts import EitherWay
from melonlab.tree.criteria import Criterion

RANDOM = np.random.default_rng(4)
X = RANDOM.normal(size=(40, 3))
Y = (X[:, 0] * X[:, 1] > 0).astype(int) + (X[:, 2] > 1)


def looped_entropy(p):
    total = 0
    for share in p:
        if share > 0:
            total -= share * math.log2(share)
    return total


@pytest.mark.parametrize(
    ("function", "name"),
    [
        (looped_entropy, "entropy"),
        (lambda p: -np.sum(p[p > 0] * np.log2(p[p > 0])), "entropy"),
        (lambda p: 1 - sum(share**2 for share in p), "gini"),
        (lambda p: 1 - p @ p, "gini"),
        (lambda p: 1 - np.einsum("nk,nk->n", p, p), "gini"),
    ],
)
def test_an_impurity(function, name):
    own, built_in = (ml.CARTClassifier(criterion=one).fit(X, Y) for one in (function, name))
    assert str(own) == str(built_in)
    new = RANDOM.normal(size=(200, 3))
    assert np.array_equal(own.predict_proba(new), built_in.predict_proba(new))


def test_a_function_of_one_item_that_accepts_an_array_is_not_believed():
    """Each gives an answer of the right shape for these arrays, and a wrong one."""
    p = np.array([[0.5, 0.5, 0], [0.2, 0.2, 0.6], [1, 0, 0]])
    assert Criterion(lambda p: 1 - sum(q**2 for q in p))(p) == pytest.approx([0.5, 0.56, 0])
    A, B = X[:3], X[3:6]
    assert ml.Kernel(lambda x, z: np.dot(x, z)).against(B)(A) == pytest.approx(A @ B.T)
    z = np.array([[-2.0, 1], [3, -1]])
    assert ml.Activation(lambda z: z * (np.max(z) > 0), None)(z).tolist() == [[0, 1], [3, 0]]


def test_it_is_still_watched_once_it_has_been_right_for_long():
    capped = EitherWay(lambda z: z * 0 + 9 if np.max(z) > 9 else z)
    for _ in range(10):
        capped(X[:, 0])
    assert not capped.loops
    assert capped(np.array([1.0, 20, 2, 3])).tolist() == [1, 9, 2, 3]


def test_a_function_for_arrays_is_not_called_for_each_item():
    calls = []
    sine = EitherWay(lambda z: calls.append(z) or np.sin(z))
    assert np.array_equal(sine(np.arange(5000.0)), np.sin(np.arange(5000.0)))
    assert len(calls) < 50


def by_pairs(x, z, gamma):
    x -= z  # on its own copy
    return math.exp(-gamma * sum(abs(gap) for gap in x))


def by_arrays(A, B, gamma):
    return np.exp(-gamma * np.abs(A[:, None] - B).sum(axis=2))


@pytest.mark.parametrize("function", [by_pairs, by_arrays])
def test_a_kernel_with_the_model_s_gamma(function):
    gram = laplacian_kernel(X, gamma=0.7)
    expected = ml.SVC(kernel="precomputed", tol=1e-8).fit(gram, Y).decision_function(gram)
    own = ml.SVC(kernel=function, gamma=0.7, tol=1e-8).fit(X, Y)
    assert own.decision_function(X) == pytest.approx(expected, abs=1e-6)


def losses(**params):
    return ml.MLPClassifier((3,), max_iter=3, tol=0, **params).fit(X, Y).loss_curve_


def test_an_activation_of_one_number():
    own = ml.Activation(lambda z: max(z, 0), lambda z: 1 if z > 0 else 0, init="he")
    assert losses(activation=own) == pytest.approx(losses(activation="relu"))


def test_a_step_for_one_weight():
    def rmsprop(w, g, state, rate, t):
        state["v"] = 0.9 * state["v"] + 0.1 * g * g
        return w - rate * g / (math.sqrt(state["v"]) + 1e-8)

    assert losses(solver=ml.Optimiser(rmsprop, ["v"])) == pytest.approx(losses(solver="rmsprop"))


def test_a_step_may_use_the_whole_gradient():
    normalised = ml.Optimiser(lambda theta, g, state, rate, t: theta - rate * g / np.linalg.norm(g))
    assert normalised.take(np.zeros(2), np.array([3.0, 4]), {}, 1, 1)[0] == pytest.approx([-0.6, -0.8])


def test_the_error_is_the_function_s_own_and_not_that_of_trying_the_wrong_way():
    def for_one(p):
        return -sum(share * math.log2(share) for share in p)

    def for_arrays(p):
        squares = (p**2).sum(axis=1)
        return 1 - squares.totl()

    with pytest.raises(ValueError, match=r"math domain error|positive input"):
        ml.CARTClassifier(criterion=for_one).fit(X, Y)
    with pytest.raises(AttributeError, match="totl"):
        ml.CARTClassifier(criterion=for_arrays).fit(X, Y)


def test_a_wrong_derivative_is_warned_of_and_a_corner_is_not():
    with pytest.warns(MelonWarning, match="finite differences"):
        losses(activation=ml.Activation(np.tanh, lambda a: 1 - a**2))
    assert ml.Activation(lambda z: np.clip(z, -1, 6), lambda z: (z > -1) & (z < 6)).doubt() is None
    slightly = ml.Activation(lambda z: np.maximum(z, 0.01 * z), lambda z: z > 0)
    assert slightly.doubt().notice["values"] | {"z": ""} == {"z": "", "given": "0", "estimate": "0.01"}
