"""The values that a sweep tries."""

import pytest

import melonlab as ml
from melonlab.evaluate.sweeps import MOST_VALUES, can_sweep, typed_values, usual_values
from melonlab.lab.scenes import resolve

ESTIMATORS = [
    getattr(ml, name) for name in ml.__all__ if name.endswith(("Classifier", "Regressor", "SVC", "SVR"))
]
TREE, NETWORK, SVM = (kind.declared() for kind in (ml.CARTClassifier, ml.MLPClassifier, ml.SVC))


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_every_setting_gets_several_values_that_it_allows(estimator):
    for param in estimator.declared().values():
        if can_sweep(param) and param.place in ("main", "more"):
            values = usual_values(param, param.plain(param.default))
            assert 2 <= len(values) <= MOST_VALUES, param.name
            assert [param.plain(value) for value in values] == values


def test_the_current_value_takes_its_place_among_the_numbers():
    assert usual_values(TREE["max_depth"], None) == list(range(1, 13))
    assert usual_values(TREE["max_depth"], 40) == [*range(1, 13), 40]
    values = usual_values(SVM["C"], 3.7)
    assert 3.7 in values
    assert values == sorted(values)
    assert 0 not in usual_values(NETWORK["alpha"], 0.0)  # it has no place on a log scale


def test_typed_values():
    assert typed_values(SVM["C"], "10，0.1; 1 1") == [0.1, 1, 10]
    assert typed_values(SVM["C"], "1 ∞") == [1, "inf"]
    assert typed_values(TREE["max_depth"], "2 none") == [2, None]
    assert typed_values(NETWORK["hidden_layer_sizes"], "4 8,8") == [[4], [8, 8]]


@pytest.mark.parametrize("text", ["-1", "abc", ";", "1 " * (MOST_VALUES + 1)])
def test_bad_values_are_refused(text):
    with pytest.raises(ml.MelonError):
        typed_values(SVM["C"], text)


@pytest.mark.parametrize(
    ("model", "name", "power"), [("svm", "C", 1), ("svm", "epsilon", 1), ("cart", "ccp_alpha", 2)]
)
def test_ranges_follow_the_units_of_the_target(model, name, power):
    def values(unit):
        columns = (
            ml.Column.numeric("x", [1, 2, 3]),
            ml.Column.numeric("y", [0.5 * unit, 1.5 * unit, 2.5 * unit]),
        )
        draft = {"model": model, "settings": {"task": "regression"}}
        param = resolve(draft, ml.Table(columns)).sheet.params()[name]
        return usual_values(param, param.default)

    assert values(1e5) == pytest.approx([value * 1e5**power for value in values(1)])
