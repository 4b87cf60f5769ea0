"""Our SMO beside one written straight from the book, in α, y, L and H, with nothing kept between steps."""

import numpy as np
import pytest
from sklearn.metrics.pairwise import pairwise_kernels

import melonlab as ml
from melonlab.svm.history import History
from melonlab.svm.smo import Smo


def by_the_book(K, y, C, tol=1e-3):
    alpha = np.zeros(len(y))
    while True:
        E = K @ (alpha * y) - y
        below_C, above_0 = alpha < C - 1e-12, alpha > 1e-12
        can_rise, can_fall = np.where(y > 0, below_C, above_0), np.where(y > 0, above_0, below_C)
        if E[can_fall].max() - E[can_rise].min() <= tol:
            return
        i = min(np.flatnonzero(can_rise), key=lambda t: round(E[t], 9))  # ties go to the earlier row
        eta = K[i, i] + K.diagonal() - 2 * K[i]
        j = max(np.flatnonzero(can_fall & (E[i] + 1e-9 < E)), key=lambda t: (E[t] - E[i]) ** 2 / eta[t])
        if y[i] == y[j]:
            L, H = max(0, alpha[j] + alpha[i] - C), min(C, alpha[j] + alpha[i])
        else:
            L, H = max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])
        new = np.clip(alpha[j] + y[j] * (E[i] - E[j]) / eta[j], L, H)
        alpha[i] += y[i] * y[j] * (alpha[j] - new)
        alpha[j] = new
        yield [i, j], alpha.copy()


def problem(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(30, 3))
    return X, np.sign(X[:, 0] + X[:, 1] ** 2 - 1 + rng.normal(size=30))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_every_pair_and_every_alpha_is_the_books(kernel, seed):
    X, y = problem(seed)
    K = pairwise_kernels(X, metric=kernel, filter_params=True, gamma=0.5, degree=2, coef0=1)
    training = ml.SVC(kernel=kernel, C=2, gamma=0.5, degree=2, coef0=1, joint_steps=False).begin(X, y)
    list(training.run())
    book, history = list(by_the_book(K, y, C=2)), training.solvers[0].history
    assert len(history) == len(book) > 10
    for step, (pair, alpha) in enumerate(book, 1):
        assert history.moved_at(step) == pair
        assert training.state(0, step).alpha == pytest.approx(alpha, abs=1e-8)


def test_the_rule_that_is_read_is_the_one_that_chooses(monkeypatch):
    """With Li Hang's own rule, the largest |E₁ − E₂|, the path differs and the end does not."""
    X, y = problem(0)
    usual, partners = ml.SVC(tol=1e-8).fit(X, y), Smo.partners
    monkeypatch.setattr(Smo, "partners", lambda smo, i: (partners(smo, i)[0],) * 2)
    other = ml.SVC(tol=1e-8).fit(X, y)
    assert other.n_iter_ != usual.n_iter_
    assert other.alpha_ == pytest.approx(usual.alpha_, abs=1e-5)


def test_a_history_gives_back_any_step():
    history = History()
    history.record([0, 1, 2, 1], [0.5, -0.5, 0.25, -0.75], each=2)
    history.record([], [], each=2)
    history.record([0, 1, 3], [1, -2, 0.75], each=3)
    assert [history.moved_at(step + 1) for step in range(len(history))] == [[0, 1], [2, 1], [0, 1, 3]]
    assert history.beta_after(2, 4).tolist() == [0.5, -0.75, 0.25, 0]
    assert history.beta_after(3, 4).tolist() == [1, -2, 0.25, 0.75]
