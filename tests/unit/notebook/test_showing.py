"""``ml.show`` shows the model that it was given, and hands back what was changed. No browser is needed."""

import copy
import json

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import melonlab as ml
from melonlab.export.model_file import dumps
from melonlab.notebook.showing import Showing

pytestmark = pytest.mark.filterwarnings("ignore::melonlab.errors.MelonWarning")

ROWS = 70
random = np.random.default_rng(4)
NUMBERS = random.normal(size=(ROWS, 3)) * [1, 5, 0.3] + [0, 20, 0]
AMOUNT = NUMBERS @ [2, 0.5, -3] + random.normal(size=ROWS)
KIND = np.array(["low", "mid", "high"])[
    np.digitize(AMOUNT + random.normal(size=ROWS), np.quantile(AMOUNT, [0.3, 0.7]))
]
WEIGHTS = random.integers(0, 5, ROWS).astype(float)
FRAME = pd.DataFrame(NUMBERS, columns=["a", "b", "c"], index=random.permutation(ROWS))
TEXTS = FRAME.assign(
    soil=random.choice(["sand", "clay", "peat"], ROWS), a=FRAME["a"].where(NUMBERS[:, 0] < 1)
)
FORMS = {
    "array": NUMBERS,
    "lists": NUMBERS.tolist(),
    "frame": FRAME,
    "numbered columns": pd.DataFrame(NUMBERS),
    "table": ml.Table(tuple(map(ml.Column, "abc", NUMBERS.T))),
}
QUICK = {"hidden_layer_sizes": (4,), "max_iter": 4}
MODELS = {
    "id3": lambda: ml.ID3Classifier(max_depth=3),
    "c45": ml.C45Classifier,
    "cart": ml.CARTClassifier,
    "cart regression": lambda: ml.CARTRegressor(max_depth=4),
    "network": lambda: ml.MLPClassifier(**QUICK),
    "network regression": lambda: ml.MLPRegressor(**QUICK),
    "svm": ml.SVC,
    "svm regression": ml.SVR,
}


def target_of(name):
    return AMOUNT if "regression" in name else KIND


def answers(model, X):
    method = next(name for name in ("decision_function", "predict_proba", "predict") if hasattr(model, name))
    return getattr(model, method)(X)


class Display:
    """Makes the calls that a page would."""

    def __init__(self, model, X=None, y=None, **attributes):
        self.showing = Showing(model, X, y, attributes)
        self.setup = self.call("scene.open", draft=self.showing.join("first"))
        self.finish()

    def call(self, name, display="first", **args):
        request = {"lab": 1, "call": name, "args": args}
        while "job" in (reply := json.loads(self.showing.answer(display, json.dumps(request), None)[0])):
            request = {"lab": 1, "job": reply["job"]}
        assert "error" not in reply, reply
        return reply.get("value")

    def finish(self):
        while not (advance := self.call("scene.advance"))["done"]:
            pass
        assert advance["failure"] is None
        self.notices = [notice["key"] for notice in advance["frame"]["notices"]]

    def change(self, **change):
        self.call("scene.change", change=change)
        self.finish()
        return self.showing.model()

    def assert_shows(self, model, X):
        """What the pictures are drawn from, and not the copy of her model that ``.model`` gives back."""
        session = self.showing.session
        rows = np.arange(len(session.experiment.table))[: len(X)]
        shown = answers(session.model, session.experiment.inputs(rows))
        np.testing.assert_allclose(shown.squeeze(), answers(model, X).squeeze(), rtol=1e-7, atol=1e-9)
        assert len(session.experiment.test) == 0
        self.call("scene.worked", lang="zh")
        self.call("scene.result", lang="en")


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", MODELS)
def test_it_shows_the_model_that_was_given(name, form):
    X, y = FORMS[form], target_of(name)
    model = MODELS[name]().fit(X, y.tolist() if form == "lists" else y)
    before = joblib.hash((dumps(model), sorted(vars(model)), np.asarray(X), y))
    display = Display(model, X, y)
    display.assert_shows(model, X)
    assert len(display.showing.session.experiment.train) == ROWS
    changed = display.change(edits=[{"row": 0, "cells": {}, "erased": True}])
    assert type(changed) is type(model) and changed.predict(X).shape == (ROWS,)
    assert joblib.hash((dumps(model), sorted(vars(model)), np.asarray(X), y)) == before


@pytest.mark.parametrize("name", MODELS)
def test_text_and_gaps(name):
    estimator, y = MODELS[name](), target_of(name)
    preparation = ml.Preparation(not estimator.TAKES_TEXT_AND_GAPS, fill="mean", scale="minmax").fit(TEXTS)
    model = ml.PreparedModel(preparation, estimator.fit(preparation.transform(TEXTS), y))
    display = Display(model, TEXTS, y)
    display.assert_shows(model, TEXTS)
    assert display.setup["data"]["features"] == ["a", "b", "c", "soil"]
    assert display.change(settings={"seed": 3}).predict(TEXTS).shape == (ROWS,)


@pytest.mark.parametrize("estimator", [ml.SVC(), ml.CARTClassifier()], ids=repr)
def test_a_preparation_that_the_lab_would_not_have_learnt(estimator):
    preparation = ml.Preparation().fit(TEXTS[:30])
    model = ml.PreparedModel(preparation, estimator.fit(preparation.transform(TEXTS), KIND))
    display = Display(model, TEXTS, KIND)
    display.assert_shows(model, TEXTS)
    changed = display.change(model="svm", settings={"C": 9, "scale": "none"})
    expected = ml.SVC(C=9).fit(preparation.transform(TEXTS), KIND)
    np.testing.assert_allclose(answers(changed, TEXTS), answers(expected, preparation.transform(TEXTS)))


def cubic(A, B):
    return (A @ B.T / 400 + 1) ** 3


VALIDATION = {"X_val": NUMBERS[:20] + 0.5, "y_val": KIND[:20]}
SPECIAL = {
    "no seed": (ml.MLPClassifier(**QUICK, random_state=None), {}),
    "a large seed": (ml.MLPClassifier(**QUICK, random_state=2**32 - 1), {}),
    "a generator": (ml.MLPClassifier(3, max_iter=3, random_state=np.random.RandomState(1)), {}),
    "early stopping": (ml.MLPClassifier(**QUICK, early_stopping=True, validation_fraction=0.3), {}),
    "early stopping on her rows": (ml.MLPClassifier(**QUICK, early_stopping=True), VALIDATION),
    "folds with no seed": (ml.CARTClassifier(pruning="cross_validation", random_state=None), {}),
    "rows held out": (ml.C45Classifier(pruning="reduced_error", random_state=None), {}),
    "her validation rows": (ml.C45Classifier(pruning="reduced_error"), VALIDATION),
    "her split": (ml.CARTClassifier(), {"splits": [{"path": [], "feature": "x2", "threshold": 0.1}]}),
    "weighted tree": (ml.CARTClassifier(max_depth=3), {"sample_weight": WEIGHTS}),
    "weighted svm": (ml.SVC(), {"sample_weight": WEIGHTS}),
    "class weights": (ml.SVC(class_weight={"low": 5.0}), {}),
    "class order": (ml.SVC(class_order=["mid", "low"]), {}),
    "criterion": (ml.CARTClassifier(criterion=lambda p: 1 - p.max(axis=-1)), {}),
    "kernel": (ml.SVC(kernel=cubic), {}),
    "activation": (ml.MLPClassifier((3, 3), [ml.Activation(np.sin, np.cos), "tanh"], max_iter=3), {}),
    "optimiser": (ml.MLPClassifier(**QUICK, solver=lambda w, g, state, rate, t: w - rate * np.sign(g)), {}),
}


@pytest.mark.parametrize("name", SPECIAL)
def test_what_a_scene_cannot_hold(name):
    model, arguments = SPECIAL[name]
    model.fit(NUMBERS, KIND, **arguments)
    display = Display(model, NUMBERS, KIND, **arguments)
    display.assert_shows(model, NUMBERS)
    json.dumps(display.showing.scene())
    family = display.setup["family"]
    display.change(
        family="neural" if family == "tree" else "tree", settings={"max_iter": 2} if family == "tree" else {}
    )
    display.change(family=family)
    display.assert_shows(model, NUMBERS)


def test_a_change_keeps_her_function_and_her_weights():
    model = ml.SVC(kernel=cubic).fit(NUMBERS, KIND, WEIGHTS)
    display = Display(model, NUMBERS, KIND, sample_weight=WEIGHTS)
    assert display.showing.scene()["settings"]["kernel"] == "cubic()"
    expected = ml.SVC(kernel=cubic, C=7).fit(NUMBERS, KIND, WEIGHTS)
    np.testing.assert_array_equal(
        answers(display.change(settings={"C": 7}), NUMBERS), answers(expected, NUMBERS)
    )
    assert "notebook.weighted" in display.notices and model.C == 1
    display.change(family="neural", settings={"max_iter": 1})
    assert "notebook.unweighted" in display.notices


@pytest.mark.parametrize("name", MODELS)
def test_a_model_from_a_file_and_an_unfitted_one(name, tmp_path):
    y, unfitted = target_of(name), MODELS[name]()
    ml.save(copy.deepcopy(unfitted).fit(FRAME, y), tmp_path / "model.json")
    model = ml.load(tmp_path / "model.json")
    Display(model, FRAME[["c", "a", "b"]].assign(extra=1), y).assert_shows(model, FRAME)
    display = Display(unfitted, FRAME, y)
    display.assert_shows(model, FRAME)
    np.testing.assert_allclose(answers(display.showing.model(), FRAME), answers(model, FRAME))
    assert not hasattr(unfitted, "schema_")


@pytest.mark.parametrize("name", MODELS)
def test_other_rows_are_refused(name):
    y = target_of(name)
    model = MODELS[name]().fit(NUMBERS, y)
    for X, other in [(NUMBERS[:50], y[:50]), (NUMBERS, y[::-1]), (NUMBERS * 2, y)]:
        with pytest.raises(ml.MelonError, match=r"(?s)X_test=X_test.*does not arrive at this model"):
            Showing(model, X, other, {})


def test_a_weighted_tree_that_drew_its_validation_rows_is_told_what_to_do():
    model = ml.CARTClassifier(pruning="reduced_error").fit(NUMBERS, KIND, WEIGHTS)
    with pytest.raises(ml.MelonError, match=r"^A fit with sample_weight that draws.*X_val and y_val"):
        Showing(model, NUMBERS, KIND, {"sample_weight": WEIGHTS})
    advised = {"sample_weight": WEIGHTS, **VALIDATION}
    Display(model.fit(NUMBERS, KIND, **advised), NUMBERS, KIND, **advised).assert_shows(model, NUMBERS)


@pytest.mark.parametrize(
    ("arguments", "attributes", "advice"),
    [
        ((FRAME, KIND, ml.SVC()), {}, "The model comes first"),
        ((ml.SVC(), FRAME, FRAME), {"X_test": KIND, "y_test": KIND}, "train_test_split's order"),
        ((ml.SVC, FRAME, KIND), {}, r"SVC\(\)\.fit"),
        ((ml.SVC(), FRAME, "a"), {}, r"table\['a'\]"),
        ((ml.SVC(), FRAME, KIND), {"X_test": FRAME}, "X_test and y_test go together"),
        ((ml.SVC(), FRAME, KIND), {"x_test": FRAME}, "Did you mean X_test"),
        ((ml.CARTClassifier(), FRAME, KIND), {"maxdepth": 2}, "Did you mean max_depth"),
        ((ml.SVC(), FRAME, KIND), {"feature_names": ["a"]}, "take their names from X and y"),
        ((SVC().fit(FRAME[:50], KIND[:50]), FRAME, KIND), {}, "X_test=X_test"),
    ],
)
def test_a_slip_is_answered_with_what_to_write(arguments, attributes, advice):
    with pytest.raises(ml.MelonError, match=advice):
        Showing(*arguments, attributes)


@pytest.mark.parametrize(
    "model",
    [
        ml.ID3Classifier(max_depth=2),
        ml.C45Classifier(pruning="reduced_error"),
        make_pipeline(ml.Preparation(), ml.SVC()),
        make_pipeline(ml.Preparation(), ml.MLPClassifier(**QUICK)),
        make_pipeline(ml.Preparation(), DecisionTreeClassifier(max_depth=2)),
    ],
    ids=str,
)
def test_her_test_rows_are_scored_and_never_fitted_to(model):
    X, X_test, y, y_test = TEXTS[:50], TEXTS[50:].copy(), KIND[:50], KIND[50:].copy()
    X_test.iloc[0, 3], y_test[1] = "loam", "odd"  # which training never saw
    display = Display(model.fit(X, y), X, y, X_test=X_test, y_test=y_test)
    assert display.showing.session.scores()["test"] == pytest.approx(model.score(X_test, y_test))
    display.change(settings={"seed": 3})
    for session in (display.showing.session, Display(display.showing.scene()).showing.session):
        assert session.experiment.test.tolist() == list(range(50, ROWS))


def test_a_pipeline_of_our_own_parts_keeps_its_raw_columns_and_can_be_saved(tmp_path):
    pipeline = make_pipeline(ml.Preparation(), ml.SVC()).fit(TEXTS, KIND)
    display = Display(pipeline, TEXTS, KIND)
    assert display.setup["data"]["features"] == ["a", "b", "c", "soil"]
    ml.save(display.showing.model(), tmp_path / "model.json")
    np.testing.assert_allclose(answers(ml.load(tmp_path / "model.json"), TEXTS), answers(pipeline, TEXTS))


def test_several_targets():
    y = pd.DataFrame({"up": AMOUNT, "a": -AMOUNT})
    model = ml.MLPRegressor(**QUICK).fit(FRAME, y)
    display = Display(model, FRAME, y)
    display.assert_shows(model, FRAME)
    assert display.showing.session.experiment.targets == ["up", "a (2)"]


@pytest.mark.parametrize("y", [AMOUNT > 10, np.sign(AMOUNT - 10), np.where(AMOUNT > 10, "10", "9")], ids=repr)
def test_a_changed_model_has_her_labels(y):
    changed = Display(ml.CARTClassifier().fit(NUMBERS, y), NUMBERS, y).change(settings={"max_depth": 1})
    expected = ml.CARTClassifier(max_depth=1).fit(NUMBERS, y).predict(NUMBERS)
    np.testing.assert_array_equal(changed.predict(NUMBERS), expected, strict=True)


def test_arguments_are_the_elements_attributes():
    model = ml.CARTClassifier().fit(FRAME, KIND)
    showing = Showing(
        model, FRAME, KIND, {"show": ["tree", "worked"], "step": 1, "max_depth": "2", "x_axis": "c"}
    )
    scene = showing.scene()
    assert (showing.options["show"], scene["step"], scene["settings"]["max_depth"]) == ("tree worked", 1, 2)
    assert showing.model().get_n_leaves() == 3
    assert Display(scene).showing.model().estimator.to_text() == showing.model().to_text()
    for wrong in ({"max_dept": 2}, {"lang": "xx"}, {"max_depth": -1}, {"data": "iris"}):
        with pytest.raises(ml.MelonError, match=next(iter(wrong))):
            Showing(model, FRAME, KIND, wrong)


def test_each_display_has_a_session_and_the_last_change_comes_back():
    display = Display(ml.CARTClassifier().fit(NUMBERS, KIND), NUMBERS, KIND)
    display.change(settings={"max_depth": 2})
    display.call("scene.open", "second", draft=display.showing.join("second"))
    assert display.showing.model().get_depth() == 2
    display.call("scene.change", "second", change={"settings": {"max_depth": 1}})
    assert display.showing.model().get_depth() == 1
    assert display.change(step=None).get_depth() == 2


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_weight_of_scikit_learns_network_is_changed_and_the_others_stay():
    theirs = MLPClassifier(**QUICK, random_state=0).fit(NUMBERS, KIND)
    display = Display(theirs, NUMBERS, KIND)
    by_hand = copy.deepcopy(theirs)
    by_hand.coefs_[0][1, 2] = 0.5
    changed = display.change(interventions=[{"step": 0, "weight": [1, 2, 1], "value": 0.5}], step=0)
    np.testing.assert_allclose(changed.predict_proba(NUMBERS), by_hand.predict_proba(NUMBERS))
    assert display.notices == ["imported.by_hand"] and changed.origin_ is None
    display.assert_shows(by_hand, NUMBERS)
    display.change(interventions=[])
    display.assert_shows(theirs, NUMBERS)


def test_a_stopped_fit_comes_back_as_far_as_it_got():
    display = Display(ml.MLPClassifier(**QUICK), NUMBERS, KIND)
    display.call("scene.change", change={"settings": {"max_iter": 1_000_000}})
    assert 0 < display.showing.model().n_iter_ < 1_000_000
    assert display.showing.scene()["step"] > 0


def test_it_says_what_is_missing(monkeypatch):
    monkeypatch.setattr("melonlab.notebook.page.FOLDERS", ())
    with pytest.raises(ml.MelonError, match="lacks the page's script"):
        ml.show(ml.SVC(), NUMBERS, KIND)
    monkeypatch.setattr("melonlab.notebook.find_spec", lambda name: None)
    with pytest.raises(ml.MelonError, match=r"melonlab\[notebook\]"):
        ml.show(ml.SVC(), NUMBERS, KIND)


THEIRS = {
    "tree": lambda: DecisionTreeClassifier(max_depth=3, random_state=0),
    "tree regression": lambda: DecisionTreeRegressor(max_depth=3, random_state=0),
    "network": lambda: MLPClassifier(**QUICK, random_state=0),
    "network regression": lambda: MLPRegressor(**QUICK, random_state=0),
    "svm": lambda: make_pipeline(StandardScaler(), SVC()),
    "svm regression": SVR,
}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("name", THEIRS)
def test_scikit_learns_model_is_shown_until_she_changes_it(name):
    y = target_of(name)
    model = THEIRS[name]().fit(FRAME, y)
    display = Display(model, FRAME, y)

    def assert_hers():
        session = display.showing.session
        shown = session.model.predict(session.experiment.inputs(session.experiment.train))
        for predicted in (shown, display.showing.model().predict(FRAME)):
            assert predicted.tolist() == pytest.approx(model.predict(FRAME).tolist())
        assert "imported.refitted" not in display.notices

    assert_hers()
    assert display.change(settings={"seed": 5}).predict(FRAME).shape == (ROWS,)
    assert "imported.refitted" in display.notices
    display.call("scene.open", draft=display.setup["scene"])  # as Undo does
    display.finish()
    assert_hers()
