"""The library beside scikit-learn, both on one thread."""

import warnings
from functools import partial

import grid
import work
from report import tournament
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from threadpoolctl import threadpool_limits

CASES = 72  # with a third as many, a mean varies by half from seed to seed


def named_as_theirs(kind):
    """scikit-learn's "sgd" has momentum."""
    return lambda solver, **settings: kind(solver=solver.replace("momentum", "sgd"), **settings)


PEERS = {
    "tree": (DecisionTreeRegressor, DecisionTreeClassifier),
    "svm": (SVR, SVC),
    "network": (named_as_theirs(MLPRegressor), named_as_theirs(MLPClassifier)),
}


def most_rows(case):
    match case["family"]:
        case "tree":
            return 2_000_000 // case["columns"]
        case "svm":  # LIBSVM's steps grow with C, the more so with a kernel of low rank
            low_rank = case["kernel"] != "rbf"
            return {1000: 2000, 100: 4000, 10: 6000}.get(case["C"], 12_000) // (
                1 + low_rank * (case["C"] > 1) * 3
            )
    return min(2000 * case["batch"], 6_000_000 // sum(case["hidden"]))


def sides(case):
    return partial(work.measure, case), partial(work.measure, case, PEERS)


def main(seed):
    with threadpool_limits(1), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        cases = {family: grid.draw(family, CASES, seed, most_rows) for family in PEERS}
        tournament(f"Natively, beside scikit-learn, seed {seed}", cases, sides)
