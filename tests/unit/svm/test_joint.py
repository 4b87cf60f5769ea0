"""Joint steps, leaps, working sets, lockstep and warm starts, against conditions worked out afresh."""

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.metrics.pairwise import pairwise_kernels

import melonlab as ml
from melonlab.errors import ConvergenceWarning
from melonlab.pausing import finish
from melonlab.svm.fast import cholesky, flags, interior, leap, lockstep, rounds
from melonlab.svm.fast.kernels import fastest
from melonlab.svm.kernels import RBF, Linear, Polynomial

pytestmark = pytest.mark.filterwarnings("ignore::melonlab.errors.ConvergenceWarning")


def table(seed, rows, columns, classes=2, noise=0.5):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    target = X[:, 0] + np.sin(2 * X[:, -1]) + noise * rng.normal(size=rows)
    return X, target.argsort().argsort() * classes // rows if classes else target


def trained(model, X, y, **arguments):
    training = model.begin(X, y, **arguments)
    finish(training.run())
    return training


def assert_optimal(model, X, y, weights=1.0):
    """The KKT conditions, and a duality gap no wider than they allow."""
    settings = {"gamma": model.gamma_, "degree": model.degree, "coef0": model.coef0}
    K = pairwise_kernels(X, model.support_vectors_, metric=model.kernel, filter_params=True, **settings)
    beta, C = np.bincount(model.support_, model.dual_coef_[0], len(X)), model.C * weights * np.ones(len(X))
    sums, alpha = K @ model.dual_coef_[0], np.abs(beta)
    f = sums + model.intercept_
    if isinstance(model, ml.SVC):
        shortfall, linear = 1 - (2 * y - 1) * f, beta @ (2 * y - 1)
    else:
        shortfall = np.where(beta == 0, np.abs(y - f), np.sign(beta) * (y - f)) - model.epsilon
        linear = beta @ y - model.epsilon * alpha.sum()
    assert model.converged_
    assert abs(beta.sum()) <= 1e-9 * alpha.sum()
    assert (alpha <= C * (1 + 1e-12)).all()
    assert shortfall[alpha < C * (1 - 1e-12)].max(initial=0) < 1.1e-3
    assert shortfall[alpha > 0].min(initial=0) > -1.1e-3
    gap = beta @ sums + C @ np.maximum(shortfall, 0) - linear
    assert -1e-6 * C.sum() < gap < 1.1e-3 * C[shortfall > -1.1e-3].sum()


@pytest.mark.parametrize("seed", range(60))
def test_every_mercer_kernel_converges_at_every_c(monkeypatch, seed):
    monkeypatch.setattr(cholesky, "HAS_BLAS", seed < 30)  # the others as in the page
    rng, classes = np.random.default_rng(seed), 2 * (seed % 5 < 3)
    X, y = table(seed, rng.choice([25, 120]), rng.choice([1, 2, 6]), classes)
    shapes = (X, X.round(), X[rng.integers(0, 12, len(X))], (X + 2) * 10 ** rng.uniform(-2, 2, X.shape[1]))
    X, weights = shapes[seed % 4], rng.uniform(0.2, 2, len(X)) if rng.random() < 0.3 else np.ones(len(X))
    settings = {"kernel": ("linear", "poly", "rbf")[seed % 3], "degree": int(rng.integers(2, 5))}
    settings |= {"C": rng.choice([0.01, 10, 1000, 1000]), "coef0": rng.choice([0.0, 1.0]), "max_iter": 5000}
    model = (ml.SVC if classes else ml.SVR)(**settings).fit(X, y, weights)
    assert_optimal(model, X, y, weights)


@pytest.mark.parametrize("blas", [False, True])
@pytest.mark.parametrize("stack", [(), (2,)])
def test_the_inverse_root_is_lapacks(monkeypatch, stack, blas):
    monkeypatch.setattr(cholesky, "HAS_BLAS", blas)
    A = np.random.default_rng(0).normal(size=(*stack, 170, 200))
    K = A @ A.mT
    assert np.allclose(finish(cholesky.inverse_root(K)), np.linalg.inv(np.linalg.cholesky(K)))
    with np.errstate(invalid="ignore"):
        assert finish(cholesky.inverse_root(K - 100 * np.eye(170))) is None


def test_a_fit_that_rounding_has_swamped_stops_and_says_so():
    X, y = table(0, 100, 1, classes=0)
    with pytest.warns(ConvergenceWarning, match="rounding blurs"):
        model = ml.SVR(kernel="poly", degree=8, gamma=100, coef0=1, C=1000).fit(X, y)
    assert not model.converged_
    assert model.n_iter_ < 20_000


def test_class_weights_and_unscaled_columns():
    X, y = ml.load_dataset("breast-cancer").xy()
    X, y = np.asarray(X, dtype=float), np.unique(y, return_inverse=True)[1]
    model = ml.SVC(kernel="linear", class_weight={0: 3}, max_iter=3000).fit(X, y)
    assert_optimal(model, X, y, np.where(y == 0, 3, 1))


@pytest.mark.usefixtures("no_leap")
@pytest.mark.parametrize("classes", [0, 2])
def test_hundreds_of_free_variables_are_moved_together(classes):
    X, y = table(0, 500, 12, classes)
    model = (ml.SVC if classes else ml.SVR)(C=30)
    training = trained(model, X, y)
    assert training.solvers[0].joint.rough.products > 0
    assert_optimal(model.after(training, 10**6), X, y)


@pytest.fixture
def no_leap(monkeypatch):
    monkeypatch.setattr(leap, "FEWEST_ROWS", np.inf)


@pytest.fixture
def small_sets(monkeypatch, no_leap):
    for name, value in {"WHOLE": 50, "WHOLE_LINEAR": 50, "FEWEST_NEW": 10, "MOST_NEW": 10}.items():
        monkeypatch.setattr(rounds, name, value)


@pytest.mark.usefixtures("small_sets")
@pytest.mark.parametrize("most_free", [8, 2500])
@pytest.mark.parametrize("classes", [0, 2])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_working_sets_reach_the_top_of_the_whole(monkeypatch, kernel, classes, most_free):
    monkeypatch.setattr(rounds, "MOST_FREE", most_free)
    X, y = table(1, 200, 2, classes)
    model = (ml.SVC if classes else ml.SVR)(kernel=kernel, coef0=1, degree=2, C=0.5)
    training = trained(model, X, y)
    assert len(training.solvers[0].shrunk) > 3
    assert_optimal(model.after(training, 10**6), X, y)


def test_a_large_fit_in_single_precision():
    X, y = table(2, 6500, 3, noise=0.1)
    model = ml.SVC()
    training = model.begin(X, y)
    shares = list(training.run())
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert any(0.2 < share < 0.8 for share in shares)
    assert training.solvers[0].shrunk
    assert_optimal(model.after(training, 10**6), X, y)


def steps_of(training):
    return [[s.history.moved_at(step + 1) for step in range(s.steps)] for s in training.solvers]


@pytest.mark.parametrize("sets", [False, True])
def test_a_chosen_pair_takes_the_place_of_a_joint_step(request, sets):
    if sets:
        request.getfixturevalue("small_sets")
    X, y = table(3, 150, 2)
    plain = trained(ml.SVC(C=100), X, y)
    step = min(plain.solvers[0].history.joint)
    steered = trained(ml.SVC(C=100), X, y, chosen=[(step, 148, 149)])
    assert steps_of(steered)[0][: step - 1] == steps_of(plain)[0][: step - 1]
    assert sorted(steps_of(steered)[0][step - 1]) == [148, 149]
    assert steered.solvers[0].state.dual_objective == pytest.approx(plain.solvers[0].state.dual_objective)


@pytest.mark.parametrize("kernel", ["linear", "rbf", "sigmoid"])
def test_every_step_climbs_and_can_be_returned_to(kernel):
    X, y = table(4, 80, 4)
    training = trained(ml.SVC(kernel=kernel, C=100, gamma=0.05), X, y)
    solver = training.solvers[0]
    assert solver.converged
    assert solver.history.joint
    assert (np.diff([training.state(0, step).dual_objective for step in range(solver.steps + 1)]) > 0).all()
    for step in solver.history.joint:
        assert solver.history.moved_at(step) == np.flatnonzero(training.state(0, step - 1).free).tolist()
        stopped = trained(ml.SVC(kernel=kernel, C=100, gamma=0.05, max_iter=step), X, y).solvers[0]
        assert stopped.state.gradient == pytest.approx(training.state(0, step).gradient, abs=1e-8)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_last_bit_does_not_change_the_steps(kernel):
    X, y = table(5, 100, 2)
    X[50:60] = X[:10]
    one, other = (trained(ml.SVC(kernel=kernel, C=100), rows, y) for rows in (X, np.nextafter(X, 9)))
    assert steps_of(one) == steps_of(other)


@pytest.mark.parametrize("name", ["lihang-7.1", "lihang-ex7.2", "watermelon-3.0a"])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_books_examples_are_pairs_alone(name, kernel):
    X, y = ml.load_dataset(name).xy()
    C = np.inf if name.startswith("lihang") else 1
    both, pairs = (trained(ml.SVC(kernel=kernel, C=C, joint_steps=on), X, y) for on in (True, False))
    assert steps_of(both) == steps_of(pairs)


@pytest.mark.parametrize("max_iter", [7, 10_000])
@pytest.mark.parametrize(("kernel", "C"), [("linear", 100), ("poly", 10), ("rbf", 1), ("sigmoid", 1)])
def test_lockstep_takes_the_steps_that_each_svm_would_take_alone(monkeypatch, kernel, C, max_iter):
    X, y = table(6, 140, 3, classes=7)
    y, weights = np.minimum(y, 4), np.random.default_rng(0).integers(0, 4, len(X))
    model = ml.SVC(kernel=kernel, C=C, max_iter=max_iter)
    together = trained(model, X, y, sample_weight=weights)
    assert together.together
    monkeypatch.setattr(lockstep.Lockstep, "climb", lambda *_: iter(()))
    alone = trained(model, X, y, sample_weight=weights)
    assert steps_of(together) == steps_of(alone)
    for ours, theirs in zip(together.solvers, alone.solvers, strict=True):
        assert (ours.converged, ours.history.joint) == (theirs.converged, theirs.history.joint)
        assert ours.state.beta == pytest.approx(theirs.state.beta, abs=1e-5 * C)
        assert ours.state.gradient == pytest.approx(theirs.state.gradient, abs=1e-6)


LEAPS = [("linear", 6, 7), ("poly", 2, 5), ("rbf", 40, 1), ("poly", 40, 1)]


@pytest.mark.parametrize(
    ("kernel", "columns", "unknowns", "classes"),
    [(*case, classes) for case in LEAPS for classes in (0, 2)] + [("rbf", 1, None, 0)],
)
def test_a_leap_lands_near_the_optimum(monkeypatch, kernel, columns, unknowns, classes):
    monkeypatch.setattr(cholesky, "HAS_BLAS", bool(classes))
    monkeypatch.setattr(interior, "HAS_BLAS", bool(classes))
    (X, y), weights = table(8, 300, columns, classes), np.random.default_rng(0).uniform(0.2, 2, 300)
    model = (ml.SVC if classes else ml.SVR)(kernel=kernel, C=50)
    training = trained(model, X, y, sample_weight=weights)
    solver = training.solvers[0]
    ((step, dimensions),) = solver.history.leaps.items()
    assert unknowns in (None, dimensions + 1)
    assert training.state(0, step).dual_objective == pytest.approx(solver.state.dual_objective, rel=1e-4)
    assert training.state(0, step - 1).dual_objective < 0.7 * solver.state.dual_objective
    assert_optimal(model.after(training, 10**6), X, y, weights)


@pytest.mark.parametrize("shape", ["repeated rows", "no useful line"])
def test_a_leap_among_many_optima_keeps_the_support_vectors_few(shape):
    X, y = table(9, 400, 2)
    X, y = (X.round(), y) if shape == "repeated rows" else (X, ((X**2).sum(axis=1) < 0.7).astype(int))
    model = ml.SVC(kernel="linear", C=100)
    training = trained(model, X, y)
    assert training.solvers[0].history.leaps
    assert np.count_nonzero(training.solvers[0].state.free) <= 3
    assert_optimal(model.after(training, 10**6), X, y)


def test_a_leap_is_one_step_that_a_limit_or_a_chosen_pair_can_prevent():
    X, y = table(9, 300, 2)
    plain = trained(ml.SVC(kernel="linear", C=100), X, y)
    (step,) = plain.solvers[0].history.leaps
    for limit in (step - 1, step):
        stopped = trained(ml.SVC(kernel="linear", C=100, max_iter=limit), X, y)
        assert steps_of(stopped)[0] == steps_of(plain)[0][:limit]
    steered = trained(ml.SVC(kernel="linear", C=100), X, y, chosen=[(step, 3, 4)])
    assert steps_of(steered)[0][: step - 1] == steps_of(plain)[0][: step - 1]
    assert sorted(steps_of(steered)[0][step - 1]) == [3, 4]
    assert steered.solvers[0].converged


@pytest.mark.parametrize("max_iter", [30, 31, 10_000])
@pytest.mark.parametrize(("kernel", "columns"), [("linear", 3), ("rbf", 40)])
def test_svms_in_lockstep_leap_as_they_would_alone(monkeypatch, kernel, columns, max_iter):
    X, y = table(10, 400, columns, classes=4, noise=2)
    model = ml.SVC(kernel=kernel, C=10, max_iter=max_iter)
    together = trained(model, X, y)
    assert together.together
    assert any(solver.history.leaps for solver in together.solvers) == (max_iter > 30)
    monkeypatch.setattr(lockstep.Lockstep, "climb", lambda *_: iter(()))
    assert steps_of(together) == steps_of(trained(model, X, y))


@pytest.mark.parametrize(("kernel", "columns"), [("linear", 3), ("poly", 2)])
def test_svms_of_unequal_sizes_leap_together_to_their_own_optima(kernel, columns):
    X, y = table(11, 360, columns, classes=8, noise=2)
    X, y = X.round(1 if kernel == "poly" else 0), np.minimum(y, 3) + (y > 5)
    model = ml.SVC(kernel=kernel, C=10)
    training = trained(model, X, y)
    assert sum(len(solver.history.leaps) for solver in training.solvers) >= 8
    for svm, solver in enumerate(training.solvers):
        rows, signs = solver.dual.rows, solver.dual.signs
        alone = ml.SVC(kernel=kernel, C=10, gamma=model.gamma_).fit(X[rows], signs)
        for step in solver.history.leaps:
            assert training.state(svm, step).dual_objective == pytest.approx(alone.dual_objective_, rel=1e-4)
        afresh = solver.dual.start().moved_to(solver.state.beta)
        assert solver.state.gradient == pytest.approx(afresh.gradient, abs=1e-6)


@pytest.mark.parametrize(("kernel", "columns", "rows"), [("linear", 5, 4000), ("rbf", 40, 1000)])
def test_the_share_done_rises_during_a_leap(kernel, columns, rows):
    training = ml.SVC(kernel=kernel, C=10).begin(*table(12, rows, columns))
    shares = [(training.solvers[0].steps, share) for share in training.run()]
    assert training.solvers[0].history.leaps
    assert shares == sorted(shares)
    assert len({round(share, 1) for steps, share in shares if steps == leap.FIRST_PAIRS}) >= 5


def is_separable(X, y):
    constraints = -(2 * y - 1)[:, None] * np.column_stack([X, np.ones(len(X))])
    return linprog(np.zeros(X.shape[1] + 1), constraints, -np.ones(len(X)), bounds=(None, None)).status == 0


@pytest.mark.parametrize("seed", range(24))
def test_a_hard_margin_is_found_exactly_where_a_linear_program_finds_one(seed):
    rng = np.random.default_rng(seed)
    X, y = table(seed, 40, rng.choice([3, 12, 16]))
    unscaled, model = (X + 3) * 10 ** rng.uniform(-2, 2, X.shape[1]), ml.SVC(kernel="linear", C=np.inf)
    if is_separable(X, y):
        margins = (2 * y - 1) * model.fit(unscaled, y).decision_function(unscaled)
        assert margins.min() == pytest.approx(1, abs=2e-3)
    else:
        with pytest.raises(ml.MelonError, match="are not separable"):
            list(zip(range(30), model.fit_steps(unscaled, y), strict=False))


@pytest.mark.parametrize(("name", "blur"), [("wine", 1e-3), ("breast-cancer", 0.1)])
def test_unscaled_real_tables_have_a_hard_margin(name, blur):
    """Breast cancer's α reach 1e8 and its K 1e7, so the last bit of one α shows in f(x)."""
    X, y = ml.load_dataset(name).xy()
    model = ml.SVC(kernel="linear", C=np.inf, max_iter=5000).fit(X, y)
    assert model.converged_
    assert model.score(X, y) == 1
    f, first_two = model.decisions(X)[:, 0], np.isin(y, model.classes_[:2])
    assert np.abs(f[first_two]).min() == pytest.approx(1, abs=blur)


@pytest.mark.usefixtures("no_leap")
@pytest.mark.parametrize("change", [{"C": 30}, {"C": 3}, {"gamma": 0.6}])
@pytest.mark.parametrize("classes", [0, 2, 5])
def test_a_fit_from_its_neighbour_is_the_same_fit_sooner(classes, change):
    X, y = table(7, 150, 2, classes)
    kind, settings = ml.SVC if classes else ml.SVR, {"C": 10, "gamma": 0.5, "tol": 1e-6}
    cold, warm = kind(**settings | change).fit(X, y), kind(**settings | change)
    warm.start_near(kind(**settings).fit(X, y))
    assert warm.fit(X, y).decisions(X) == pytest.approx(cold.decisions(X), abs=1e-4)
    assert warm.n_iter_.sum() < cold.n_iter_.sum()
    assert (warm.fit(X, y).n_iter_ == cold.n_iter_).all()


@pytest.mark.parametrize(
    ("both", "change"),
    [({}, {"max_iter": 5}), ({"kernel": "sigmoid"}, {"C": 2}), ({"joint_steps": False}, {"C": 2})],
)
def test_a_neighbour_is_ignored_where_it_could_change_the_result(both, change):
    X, y = table(7, 60, 2)
    model = ml.SVC(**both | change)
    model.start_near(ml.SVC(**both).fit(X, y))
    assert (model.fit(X, y).alpha_ == ml.SVC(**both | change).fit(X, y).alpha_).all()


@pytest.mark.parametrize("kind", [Linear, Polynomial, RBF])
def test_one_hot_columns_are_counted_without_blas(monkeypatch, kind):
    rng, calls, einsum = np.random.default_rng(0), [], np.einsum
    X = np.column_stack([rng.normal(size=523), *(np.eye(9)[rng.integers(0, 9, 523)] for _ in range(3))])
    plain = kind(gamma=0.1, degree=2, coef0=1)
    monkeypatch.setattr(flags, "HAS_BLAS", False)
    monkeypatch.setattr(np, "einsum", lambda *a, **k: calls.append(a[0]) or einsum(*a, **k))
    fast, K, rows = fastest(plain), plain.function(X[:5], X), np.arange(len(X))
    assert fast.against(X)(X[:5]) == pytest.approx(K)
    assert fast.row_blocks(X, rows)(rows[:5]) == pytest.approx(K)
    assert calls.count("j,jk->k") == 10
    odd = X[:5] * rng.choice([-1, 1, 2], X[:5].shape)  # new rows need not be one-hot
    assert fast.against(X)(odd) == pytest.approx(plain.function(odd, X))
    assert fast.against(X)(X[:5] * 0) == pytest.approx(plain.function(X[:5] * 0, X))
