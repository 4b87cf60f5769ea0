"""Li Hang's hard-margin examples, whose answers are exact fractions."""

import numpy as np
import pytest

import melonlab as ml

BOOK = {
    "lihang-7.1": ([0.5, 0.5], -2, [0.25, 0, 0.25], [1, 1.5, 1], 2.828427, 0.25),
    "lihang-ex7.2": ([-1, 2], -2, [0.5, 0, 2, 0, 2.5], [1, 2, 1, 2, 1], 0.894427, 2.5),
}


@pytest.mark.parametrize("name", BOOK)
def test_hard_margin(name):
    w, b, alpha, margins, width, objective = BOOK[name]
    X, y = ml.load_dataset(name).xy()
    model = ml.SVC(kernel="linear", C=np.inf).fit(X, y)
    assert model.coef_[0] == pytest.approx(w)
    assert model.intercept_[0] == pytest.approx(b)
    assert model.alpha_ == pytest.approx(alpha)
    assert y * model.decision_function(X) == pytest.approx(margins)
    assert model.margin_width_ == pytest.approx(width)
    assert (model.primal_objective_, model.dual_objective_) == pytest.approx((objective, objective))
    assert model.slack_ == pytest.approx(0)


@pytest.mark.parametrize("name", BOOK)
def test_the_largest_alpha_is_the_least_c_that_gives_the_hard_margin(name):
    w, _, alpha, *_ = BOOK[name]
    X, y = ml.load_dataset(name).xy()
    assert ml.SVC(kernel="linear", C=max(alpha), tol=1e-9).fit(X, y).coef_[0] == pytest.approx(w)
    assert ml.SVC(kernel="linear", C=0.9 * max(alpha)).fit(X, y).coef_[0] != pytest.approx(w, abs=0.01)
