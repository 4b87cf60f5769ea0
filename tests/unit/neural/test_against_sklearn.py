"""scikit-learn as an independent implementation, and as the standard that the defaults must meet."""

import numpy as np
import pytest
from sklearn import datasets, neural_network
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

import melonlab as ml

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
X = np.random.default_rng(0).normal(size=(45, 3))
TARGETS = {
    "two": (X[:, 0] > 0) * 1,
    "three": X.argmax(axis=1),
    "values": np.column_stack([X[:, 0] * X[:, 1], X[:, 2]]),
}


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("activation", ["relu", "tanh", "logistic", "identity"])
@pytest.mark.parametrize("solver", ["sgd", "momentum", "adam"])
def test_training_follows_scikit_learn(target, activation, solver):
    y, name = TARGETS[target], "MLPRegressor" if target == "values" else "MLPClassifier"
    shared = {"hidden_layer_sizes": (5, 4), "activation": activation, "batch_size": 10, "shuffle": False}
    shared |= {"alpha": 0.05, "learning_rate_init": 0.01, "epsilon": 1e-30, "max_iter": 8, "random_state": 0}
    theirs = getattr(neural_network, name)(
        solver="adam" if solver == "adam" else "sgd",
        momentum=0.9 * (solver == "momentum"),
        nesterovs_momentum=False,
        **shared,
    )
    # Its starting weights are not kept, so they are read from a twin whose updates are too small to count.
    twin = getattr(neural_network, name)(
        **theirs.get_params() | {"learning_rate_init": 1e-300, "max_iter": 1}
    ).fit(X, y)
    start = [{"W": W.T, "b": b} for W, b in zip(twin.coefs_, twin.intercepts_, strict=True)]
    plain = {"standardize_targets": False} if target == "values" else {}
    ours = getattr(ml, name)(solver=solver, initial_weights=start, **shared, **plain).fit(X, y)
    theirs.fit(X, y)
    for mine, other in zip(ours.coefs_ + ours.intercepts_, theirs.coefs_ + theirs.intercepts_, strict=True):
        assert mine == pytest.approx(other, abs=1e-9)
    assert ours.predict(X) == pytest.approx(theirs.predict(X))
    if target != "values":
        assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
        assert ours.loss_curve_ == pytest.approx(
            theirs.loss_curve_, rel=0.01
        )  # penalties are taken once an epoch


@pytest.mark.parametrize(("name", "splits"), [("digits", 1), ("wine", 4), ("breast_cancer", 2)])
def test_the_default_network_is_within_two_points_of_theirs(name, splits):
    gaps = []
    for seed in range(splits):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=seed)
        scale = StandardScaler().fit(X_train).transform
        ours, theirs = (
            kind(random_state=seed).fit(scale(X_train), y_train).score(scale(X_test), y_test)
            for kind in (ml.MLPClassifier, neural_network.MLPClassifier)
        )
        gaps.append(theirs - ours)
    assert np.mean(gaps) <= 0.02
