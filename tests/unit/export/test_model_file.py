"""A model file gives back the model that was saved, or says clearly why it cannot."""

import json
from pathlib import Path

import numpy as np
import pytest

import melonlab as ml
from melonlab.estimator import Classifier
from melonlab.export.model_file import dumps, loads

ESTIMATORS = [
    ml.ID3Classifier(max_depth=3),
    ml.C45Classifier(convention="j48"),
    ml.CARTClassifier(class_order=["Gentoo"]),
    ml.CARTRegressor(max_depth=3),
    ml.MLPClassifier((3,), "logistic", max_iter=3, random_state=np.random.default_rng(0)),
    ml.MLPRegressor(4, max_iter=3),
    ml.SVC(C=np.inf, class_weight={"Adelie": np.float32(2)}),
    ml.SVR(kernel="poly", C=np.int64(1000)),
]
SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(params=ESTIMATORS, ids=lambda estimator: type(estimator).__name__, scope="module")
def prepared(request):
    """A fitted model, and rows with text and gaps that it has not seen."""
    estimator = request.param
    target = "species" if isinstance(estimator, Classifier) else "body_mass_g"
    train, _, test = ml.split(ml.load_dataset("penguins"), target=target, test_share=0.8)
    preparation = ml.Preparation(numeric=not estimator.TAKES_TEXT_AND_GAPS).fit(train.X)
    return ml.PreparedModel(
        preparation, estimator.fit(preparation.transform(train.X), train.y), target
    ), test.X


def test_a_loaded_model_gives_the_same_numbers_bit_for_bit(prepared, tmp_path):
    model, X = prepared
    ml.save(model, tmp_path / "model.json")
    loaded = ml.load(tmp_path / "model.json")
    for method in ("predict", "predict_proba", "decision_function"):
        assert hasattr(loaded, method) == hasattr(model.estimator, method)
        if hasattr(loaded, method):
            shuffled = X.select(X.names[::-1])
            np.testing.assert_array_equal(
                getattr(loaded, method)(shuffled), getattr(model, method)(X), strict=True
            )
    assert dumps(loaded) == dumps(model)


def test_a_bare_estimator_comes_back_bare(prepared):
    model, X = prepared
    loaded = loads(dumps(model.estimator))
    assert type(loaded) is type(model.estimator)
    np.testing.assert_array_equal(loaded.predict(model.inputs(X)), model.predict(X))


@pytest.mark.parametrize("labels", [[1, 2], [-1.0, 1.0], [False, True], ["1", "是"]])
def test_labels_keep_their_type(labels):
    X = [[0], [1]]
    predicted = loads(dumps(ml.CARTClassifier().fit(X, labels))).predict(X).tolist()
    assert [(type(label), label) for label in predicted] == [(type(label), label) for label in labels]


def places(value):
    """Each container in the JSON with a key of it, taking only the ends of long lists."""
    keys = value if isinstance(value, dict) else {0, len(value) - 1} if value else ()
    for key in list(keys):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_whatever_is_damaged_the_file_is_refused_or_still_predicts(prepared):
    model, X = prepared
    stored, refused = json.loads(dumps(model)), 0
    for container, key in places(stored):
        original = container[key]
        for junk in (None, "x", -7, 10**30, float("nan"), [], [[1]], {}):
            container[key] = junk
            try:
                predicted = loads(json.dumps(stored)).predict(X)
            except ml.MelonError:
                refused += 1
            else:
                assert len(predicted) == len(X) and (predicted == predicted).all(), (key, junk)
        container[key] = original
    assert refused > 100


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "not_a_model"),
        (b"\x80\x04pickle", "not_a_model"),
        (b"a,b\n1,2\n", "not_a_model"),
        (b"[" * 100_000, "not_a_model"),
        (b'{"version": 1, "model": "cart"}', "not_a_model"),
        (b'{"format": "melonlab-model", "version": 1, "mod', "model_damaged"),
        (b'{"format": "melonlab-model", "version": 4}', "model_too_new"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_other_files_are_named_for_what_they_are(content, code):
    with pytest.raises(ml.MelonError) as caught:
        loads(content)
    assert caught.value.code == code


def test_a_save_that_fails_leaves_the_old_file(tmp_path):
    path = tmp_path / "model.json"
    path.write_text("old")
    with_function = ml.SVC(kernel=lambda A, B: A @ B.T).fit([[0], [1]], [0, 1])
    for model in (ml.SVC(), with_function, "tree"):
        with pytest.raises(ml.MelonError):
            ml.save(model, path)
    assert path.read_text() == "old"


@pytest.mark.parametrize("name", ["cart", "c45", "mlp", "svm"])
def test_files_of_version_1_still_predict_what_they_did(name):
    expected = json.loads((SAMPLES / "predictions.json").read_text())[name]
    model, X = ml.load(SAMPLES / f"{name}.json"), ml.load_dataset("penguins")[3::60]
    for method, outputs in expected.items():
        labels = isinstance(outputs[0], str)
        assert getattr(model, method)(X).ravel().tolist() == (outputs if labels else pytest.approx(outputs))
