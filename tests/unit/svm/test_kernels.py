"""A kernel's plain function decides: fast forms equal it, and never stand in for another."""

import pickle
from dataclasses import dataclass

import numpy as np
import pytest
from sklearn import svm
from sklearn.base import clone
from sklearn.metrics.pairwise import laplacian_kernel, pairwise_kernels

import melonlab as ml
from melonlab.export.model_file import dumps
from melonlab.svm.fast.kernels import FAST, fastest
from melonlab.svm.kernel import KERNELS
from melonlab.svm.kernels import RBF, Linear, Polynomial

rng = np.random.default_rng(0)
X, NEW = rng.normal(size=(40, 3)), rng.normal(size=(7, 3))
Y = X[:, 0] * X[:, 1] > 0
SETTINGS = {"gamma": 0.7, "degree": 3, "coef0": -0.5}


def laplacian(kernel, A, B):
    return laplacian_kernel(A, B, gamma=kernel.gamma)


@dataclass(frozen=True)
class Gaussian(ml.Kernel):
    sigma: float
    tex = r"k_{{{sigma}}}"

    def function(self, A, B):
        return pairwise_kernels(A, B, metric="rbf", gamma=0.5 / self.sigma**2)


def assert_all_follows_from(function, kernel, points=X):
    K, weights, rows = function(points, points), np.linspace(-1, 2, len(points)), np.array([1, 4, 9])
    across = np.outer([-1, 0, 2], [0, 0, 1.0])
    down = np.outer([0.5, 1], [1.0, 0, 0]) + np.array([0, 0.7, 0])
    grid = function((down[:, None] + across).reshape(-1, 3), points) @ weights
    assert kernel.against(points)(NEW) == pytest.approx(function(NEW, points))
    assert kernel.diagonal(points) == pytest.approx(K.diagonal())
    assert kernel.rows(points, rows)(1) == pytest.approx(K[4, rows])
    assert kernel.rows(points, rows, leeway=1e-5)(1) == pytest.approx(K[4, rows], abs=1e-5, rel=1e-12)
    assert kernel.expand(points, points, weights) == pytest.approx(K @ weights)
    assert kernel.expand_grid(across, down, points, weights).ravel() == pytest.approx(grid)


@pytest.mark.parametrize("name", ["linear", "poly", "rbf", "sigmoid"])
def test_the_plain_functions_are_the_books(name):
    expected = pairwise_kernels(NEW, X, metric=name, filter_params=True, **SETTINGS)
    assert KERNELS[name](**SETTINGS).function(NEW, X) == pytest.approx(expected)


@pytest.mark.parametrize("scale", [1, 1e4])
@pytest.mark.parametrize("name", KERNELS)
def test_fast_forms_equal_the_plain_function(name, scale):
    plain = KERNELS[name](**SETTINGS)
    assert_all_follows_from(plain.function, fastest(plain), X * scale)


def test_a_built_in_kernel_is_fast_by_name_or_as_a_value():
    given = ("linear", Polynomial(), RBF, "sigmoid")
    assert [type(ml.SVC(kernel=kernel).fit(X, Y).kernel_) for kernel in given] == list(FAST.values())


@pytest.mark.parametrize("mixed_in", [False, True])
@pytest.mark.parametrize("parent", [ml.Kernel, Linear, Polynomial, RBF, *FAST.values()])
def test_another_function_inherits_nothing_that_was_true_of_its_parents(parent, mixed_in):
    own = {"function": laplacian}
    kind = type("Own", (type("Mixin", (), own), parent), {}) if mixed_in else type("Own", (parent,), own)
    settings = {"gamma": 0.7, "degree": 2, "tol": 1e-7}
    model = ml.SVC(kernel=kind(), **settings).fit(X, Y)
    kernel = model.kernel_
    assert_all_follows_from(lambda A, B: laplacian_kernel(A, B, gamma=0.7), kernel)
    theirs = svm.SVC(kernel=kernel.function, **settings).fit(X, Y)
    assert model.decision_function(NEW) == pytest.approx(theirs.decision_function(NEW), abs=1e-4)
    assert not any([kernel.tex, kernel.mercer, kernel.quadratic, kernel.quick_grid, hasattr(model, "coef_")])


def test_replacing_a_plain_function_changes_the_fit(monkeypatch):
    expected = ml.SVC(kernel=lambda A, B: laplacian_kernel(A, B, gamma=0.7)).fit(X, Y).alpha_
    monkeypatch.setattr(RBF, "function", laplacian)
    assert ml.SVC(gamma=0.7).fit(X, Y).alpha_ == pytest.approx(expected)


def test_a_value_keeps_its_own_settings_and_takes_the_rest_from_the_estimator():
    kernel = Polynomial(degree=2)
    model = clone(ml.SVR(kernel=kernel, degree=5, coef0=1)).set_params(kernel=kernel).fit(X, X[:, 0])
    named = ml.SVR(kernel="poly", degree=2, coef0=1).fit(X, X[:, 0])
    assert (pickle.loads(pickle.dumps(model)).predict(NEW) == named.predict(NEW)).all()
    assert repr(kernel) == "Polynomial(degree=2)"


@pytest.mark.parametrize(
    ("kernel", "written"),
    [
        (Polynomial(gamma=1, degree=2, coef0=0), r"(\,\mathbf{x}\cdot\mathbf{z})^{2}"),
        (Polynomial(gamma=2, coef0=-1), r"(2\,\mathbf{x}\cdot\mathbf{z} - 1)^{3}"),
        (Gaussian(sigma=2), "k_{2}"),
        (ml.Kernel(laplacian_kernel, r"k({{x}}, {{z}})^{{2}}"), r"k(\mathbf{x}, \mathbf{z})^{{2}}"),
    ],
)
def test_worked_steps_write_the_kernels_own_tex(kernel, written):
    problem = ml.explain(ml.SVC(kernel=kernel).fit(X, Y), X, Y)[0].document()
    assert [r"K(\mathbf{x},\mathbf{z})", written] in [block.get("parts") for block in problem.blocks]


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (ml.Kernel, "svm_one_function"),
        (lambda: RBF(0.5), "svm_one_function"),
        (lambda: RBF(laplacian_kernel), "svm_one_function"),
        (lambda: RBF(sigma=1), "unknown_setting"),
        (lambda: RBF(gamma=-1), "param_float"),
        (lambda: ml.Kernel(lambda A, B: np.nan * A @ B.T), "svm_kernel_function"),
        (lambda: ml.Kernel(laplacian_kernel), "save_function"),
        (lambda: laplacian_kernel, "save_function"),
        (lambda: RBF(gamma=1), "save_function"),
    ],
)
def test_refusals(make, code):
    with pytest.raises(ml.MelonError) as caught:
        dumps(ml.SVC(kernel=make()).fit(X, Y))
    assert caught.value.code == code


def test_a_kernel_that_is_not_symmetric_is_warned_of():
    with pytest.warns(UserWarning, match="not symmetric"):
        ml.SVC(kernel=lambda x, z: x @ z + x[0] / 10).fit([[0, 0], [1, 0], [3, 1], [4, 1]], [0, 0, 1, 1])
