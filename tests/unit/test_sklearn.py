"""All eight estimators among scikit-learn's tools, pandas and pickle."""

import os
import pickle
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import melonlab as ml
from melonlab.svm.kernels import RBF

GRIDS = {
    "ID3Classifier": {"max_depth": [1, 4]},
    "C45Classifier": {"max_depth": [1, 4]},
    "CARTClassifier": {"max_depth": [1, 4]},
    "CARTRegressor": {"max_depth": [1, 4]},
    "MLPClassifier": {"max_iter": [1, 20]},
    "MLPRegressor": {"max_iter": [1, 20]},
    "SVC": {"C": [0.001, 1]},
    "SVR": {"C": [0.001, 1000]},
}
SMO_TOLERANCE = {
    "check_sample_weight_equivalence_on_dense_data": (
        "It wants weights to equal repeated rows to 1e-7. SMO stops at tol=1e-3, and gamma='scale' ignores "
        "weights, as in scikit-learn's own SVC and SVR."
    )
}
BACKWARDS = ["2", "1", "two", "three"]  # the checks' own labels, out of their sorted order

each_estimator = pytest.mark.parametrize("name", GRIDS)


def expected_failures(name, settings):
    """Each is one that scikit-learn's own estimator fails too."""
    if name not in ("SVC", "SVR") or settings.get("kernel") == "precomputed":  # which has no such check
        return {}
    if settings.get("decision_function_shape") == "ovo":
        return SMO_TOLERANCE | {"check_classifiers_train": "It takes each column to be one class's score."}
    if (name, settings.get("kernel")) == ("SVR", "sigmoid"):
        return SMO_TOLERANCE | {"check_regressors_train": "This kernel scores too low on its data."}
    return SMO_TOLERANCE


def problem(estimator):
    """Penguins have text columns and gaps."""
    return ml.load_dataset("penguins").xy("species" if is_classifier(estimator) else "body_mass_g")


def frame_of(table):
    return pd.DataFrame({column.name: column.cells() for column in table.columns})


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        *((name, {}) for name in GRIDS),
        ("SVC", {"class_order": BACKWARDS}),
        ("SVC", {"class_order": BACKWARDS, "kernel": "linear", "class_weight": "balanced"}),
        ("SVC", {"kernel": "precomputed"}),
        ("SVC", {"kernel": "poly"}),
        ("SVC", {"kernel": "sigmoid", "gamma": "auto"}),
        ("SVC", {"kernel": RBF()}),
        ("SVC", {"kernel": rbf_kernel}),
        ("SVC", {"decision_function_shape": "ovo"}),
        ("SVR", {"kernel": "precomputed"}),
        ("SVR", {"kernel": "linear"}),
        ("SVR", {"kernel": "poly"}),
        ("SVR", {"kernel": "sigmoid"}),
        ("MLPClassifier", {"class_order": BACKWARDS}),
        ("MLPClassifier", {"loss": "squared_error", "early_stopping": True}),
    ],
)
@pytest.mark.filterwarnings("ignore:.*too flat")  # one check has targets of about ±40, and leaves C at 1
def test_check_estimator(name, settings):
    expected = expected_failures(name, settings)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*does not inherit from")  # numpy is all that MelonLab needs
        if settings.get("kernel") == "poly":  # some checks' columns are near 100, which makes K about 1e12
            warnings.filterwarnings("ignore", ".*rounding blurs the result")
        results = check_estimator(
            getattr(ml, name)(**settings), expected_failed_checks=expected, on_skip=None, on_fail=None
        )
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] in ("failed", "xfail")}
    assert failed.keys() == expected.keys(), failed
    assert sum(result["status"] == "passed" for result in results) > 45


@each_estimator
@pytest.mark.filterwarnings("ignore:.*too flat")  # the grid has a C that is far too small
def test_a_search_in_two_processes_finds_what_one_does(name):
    estimator = getattr(ml, name)()
    X, y = problem(estimator)
    grid = {f"{name.lower()}__{setting}": values for setting, values in GRIDS[name].items()}
    pipeline = make_pipeline(ml.Preparation(), estimator)
    folds = [(np.arange(k, len(y), 2), np.arange(1 - k, len(y), 2)) for k in (0, 1)]
    one, two = (
        GridSearchCV(pipeline, grid, cv=folds, n_jobs=jobs, error_score="raise").fit(frame_of(X), y)
        for jobs in (1, 2)
    )
    np.testing.assert_allclose(two.cv_results_["mean_test_score"], one.cv_results_["mean_test_score"])
    assert two.best_index_ == 1
    assert two.best_score_ > 0.6


@each_estimator
def test_after_scikit_learns_own_scaler_and_through_pickle(name):
    estimator = getattr(ml, name)()
    X, y = ml.load_dataset("iris" if is_classifier(estimator) else "plane").xy()
    X = np.asarray(X)
    pipeline = make_pipeline(StandardScaler(), estimator).fit(X, y)
    assert pipeline.score(X, y) > 0.9
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(pipeline)).predict(X), pipeline.predict(X))
    with pytest.raises(NotFittedError):
        clone(estimator).predict(X)


@each_estimator
def test_a_data_frame_is_matched_by_name_whatever_its_types(name):
    estimator = getattr(ml, name)(**{setting: values[1] for setting, values in GRIDS[name].items()})
    X, y = problem(estimator)
    preparation = ml.Preparation(numeric=not estimator.TAKES_TEXT_AND_GAPS)
    expected = make_pipeline(preparation, estimator).fit(X, y).predict(X)
    frame = frame_of(X).convert_dtypes().set_axis(np.arange(len(y))[::-1])
    pipeline = clone(make_pipeline(preparation, estimator)).fit(frame, pd.Series(y).convert_dtypes())
    reordered = frame[frame.columns[::-1]].astype({"island": "category"})
    np.testing.assert_array_equal(pipeline.predict(reordered), expected)


def test_the_estimators_need_numpy_alone():
    program = f"""
import sys, melonlab as ml
for name in {list(GRIDS)}:
    getattr(ml, name)().fit([[0], [1], [2], [3]], [0, 0, 1, 1]).predict([[1]])
others = {{"sklearn", "scipy", "pandas", "charset_normalizer", "arff", "python_calamine"}}
print(*others & set(sys.modules))
"""
    environment = os.environ | {"PYTHONPATH": str(Path(ml.__file__).parents[1])}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment).strip() == b""
