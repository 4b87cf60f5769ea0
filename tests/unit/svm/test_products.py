"""The page multiplies matrices by another route, which must give the same SVM."""

import numpy as np
import pytest

import melonlab as ml
from melonlab import products


@pytest.mark.parametrize(("joint_steps", "blur"), [(False, 1e-9), (True, 1e-5)])
@pytest.mark.parametrize("kernel", ["rbf", "poly"])
def test_the_browsers_products_give_the_same_svm(kernel, joint_steps, blur, monkeypatch):
    """This fit leaps by conjugate gradients, whose products are in single precision."""
    X = np.random.default_rng(0).normal(size=(400, 40))
    y = X[:, 0] * X[:, 1] + X[:, 2] > 0
    native = ml.SVC(kernel=kernel, joint_steps=joint_steps).fit(X, y)
    expected = native.decision_function(X + 0.1)
    monkeypatch.setattr(products, "HAS_BLAS", False)
    in_page = ml.SVC(kernel=kernel, joint_steps=joint_steps).fit(X, y)
    assert in_page.n_iter_.tolist() == native.n_iter_.tolist()
    assert in_page.decision_function(X + 0.1) == pytest.approx(expected, abs=blur)
