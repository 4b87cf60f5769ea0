"""What a Python user tries, out of habits from pandas and scikit-learn."""

import numpy as np
import pandas as pd
import pytest

import melonlab as ml

X = [[0], [1], [2], [3]]


def test_columns_are_picked_by_name_and_one_can_be_the_target():
    iris = ml.load_dataset("iris")
    features = iris[iris.names[2:4]]
    assert features.names == iris.names[2:4]
    tree = ml.CARTClassifier(max_depth=2).fit(features, iris["species"])
    assert tree.score(features, iris["species"]) == 144 / 150


def test_a_data_frame_can_be_split():
    train, _, test = ml.split(pd.DataFrame({"y": ["a", "b"] * 20, "x": np.sin(range(40))}), target="y")
    assert (train.X.shape, sorted(test.y)) == ((30, 1), ["a"] * 5 + ["b"] * 5)


@pytest.mark.parametrize(
    ("estimator", "y"),
    [
        (ml.CARTClassifier, ["0", "0", "1", "1"]),
        (ml.CARTRegressor, [0, 0, 1, np.nan]),
        (ml.CARTRegressor, [0, 0, 1]),
    ],
)
def test_answers_that_cannot_be_compared_get_an_error_and_not_a_score_of_zero(estimator, y):
    with pytest.raises(ml.MelonError):
        estimator().fit(X, [0, 0, 1, 1]).score(X, y)


def test_explain_takes_a_prepared_model_with_its_raw_rows():
    y, preparation = [0, 0, 1, 1], ml.Preparation().fit(X)
    model = ml.PreparedModel(preparation, ml.CARTClassifier().fit(preparation.transform(X), y))
    assert ml.explain(model, X, y)[0].facts.chosen.threshold == pytest.approx(0)
    with pytest.raises(ml.MelonError, match="from_sklearn"):
        ml.explain(preparation, X, y)
