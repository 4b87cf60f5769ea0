"""The jobs that are timed. This file runs unchanged natively and inside the page's Pyodide."""

from time import perf_counter

import numpy as np

import melonlab as ml

PREDICTED = 10_000
EPOCHS = 5
RATE = 0.01
OURS = {
    "tree": (ml.CARTRegressor, ml.CARTClassifier),
    "svm": (ml.SVR, ml.SVC),
    "network": (ml.MLPRegressor, ml.MLPClassifier),
}


def table(rows, columns, classes, seed=0):
    """Normal features, and a noisy, curved target that uses about half of them. No classes: regression."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    used = X[:, : max(2, columns // 2)]
    signal = used @ rng.normal(size=used.shape[1]) / np.sqrt(used.shape[1]) + np.sin(2 * X[:, 0]) * X[:, 1]
    y = signal + 0.3 * rng.normal(size=rows)
    return X, np.searchsorted(np.quantile(y, np.arange(1, classes) / classes), y) if classes else y


def real_table(name, classes):
    """Standardised, and followed by its own rows over again, to be predicted."""
    X, y = ml.load_dataset(name).xy()
    X = np.asarray(X, dtype=float)
    y = np.unique(y, return_inverse=True)[1] if classes else (y - y.mean()) / y.std()
    rows = np.arange(len(y) + PREDICTED) % len(y)
    return ((X - X.mean(axis=0)) / np.where(X.std(axis=0) > 0, X.std(axis=0), 1))[rows], y[rows]


def data(case):
    """The rows to fit and their targets, then the same for the rows to predict."""
    rows, classes = case["rows"], case["classes"]
    if case["real"]:
        X, y = real_table(case["real"], classes)
    else:
        X, y = table(rows + PREDICTED, case["columns"], classes, case["seed"])
    X = (
        (np.round(2 * X) / 2 if case["repeats"] else X).astype(np.float32).astype(float)
    )  # as a peer's trees do
    X[np.random.default_rng(case["seed"]).random(X.shape) < case.get("gaps", 0)] = np.nan
    return X[:rows], y[:rows], X[rows:], y[rows:]


def settings(case):
    match case["family"]:
        case "tree":
            return {"max_depth": case["max_depth"]} | (
                {"criterion": case["criterion"]} if case["classes"] else {}
            )
        case "svm":
            return {"kernel": case["kernel"], "C": case["C"], "gamma": 1 / case["columns"], "tol": 1e-3}
    layers = {"hidden_layer_sizes": tuple(case["hidden"]), "activation": case["activation"]}
    steps = {"batch_size": min(case["batch"], case["rows"]), "solver": case["solver"], "max_iter": EPOCHS}
    return layers | steps | {"learning_rate_init": RATE, "alpha": 0.0, "random_state": 0}


def score(case, predicted, y):
    """Accuracy, or R²."""
    if case["classes"]:
        return float(np.mean(predicted == y))
    return float(1 - np.mean((predicted - y) ** 2) / y.var())


def timed(job):
    started = perf_counter()
    result = job()
    return perf_counter() - started, result


def measure(case, kinds=OURS):
    """The seconds to fit and to predict, and the score, by which to see that a peer did the same work."""
    X, y, new, answers = data(case)
    model = kinds[case["family"]][case["classes"] > 0](**settings(case))
    fitting, _ = timed(lambda: model.fit(X, y))
    predicting, predicted = timed(lambda: model.predict(new))
    return fitting, predicting, score(case, predicted, answers)
