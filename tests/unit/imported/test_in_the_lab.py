"""The lab shows scikit-learn's own model, through the session that ``ml.show`` makes."""

from collections.abc import Iterator

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from fitted_elsewhere import FRESH, NUMBERS, TARGETS, WEIGHTS, X, with_gaps
from melonlab.families.neural import calls as neural
from melonlab.families.svm import calls as svm
from melonlab.families.tree import calls as tree
from melonlab.lab.calls import lecture, practice, predict, scene
from melonlab.notebook.showing import Showing
from melonlab.worked.markdown import to_markdown

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
THREE = TARGETS["three"]


def shown(theirs, rows, y, **attributes):
    return Showing(theirs, rows, y, attributes).session.finish()


def changed(session, **change):
    scene.change(session, change)
    return session.finish()


def working(session):
    return to_markdown([part for part in scene.worked(session, "en").values() if hasattr(part, "blocks")])


def notices(session):
    return [notice["key"] for notice in scene.frame_at(session, None)["notices"]]


TREE_CALLS = (tree.curves, tree.importances, tree.subtrees, lambda s: tree.rules(s, "en"))
NETWORK_CALLS = (neural.graph, neural.hidden)
SVM_CALLS = (svm.gram, svm.lift, lambda s: svm.problem(s, "en"), lambda s: svm.own_line(s, "en"))


@pytest.mark.parametrize(
    ("theirs", "rows", "target", "focus", "calls"),
    [
        (
            DecisionTreeClassifier(max_features=1, max_leaf_nodes=6),
            with_gaps(X),
            "flags",
            "node:2",
            TREE_CALLS,
        ),
        (DecisionTreeRegressor(ccp_alpha=0.2, splitter="random"), X, "number", "node:1", TREE_CALLS),
        (DecisionTreeClassifier(min_samples_split=99), X, "text", "node:0", TREE_CALLS),
        (MLPClassifier((3, 2), max_iter=5), X, "text", "weight:1,0,0", NETWORK_CALLS),
        (
            MLPRegressor(hidden_layer_sizes=3, solver="lbfgs", max_iter=5),
            X,
            "numbers",
            "unit:1,0",
            NETWORK_CALLS,
        ),
        (SVC(class_weight={"a": 2}), X, "text", "", SVM_CALLS),
        (make_pipeline(StandardScaler(), SVC(kernel="linear")), X[:, :2], "two", "", SVM_CALLS),
        (SVR(), X, "number", "", SVM_CALLS),
    ],
)
def test_every_pane_can_be_shown_of_her_model(theirs, rows, target, focus, calls):
    y = TARGETS[target]
    theirs.set_params(**{"random_state": 0} if "random_state" in theirs.get_params() else {})
    session = shown(theirs.fit(rows, y), rows, y)
    score = session.scores()["train"]
    assert score == pytest.approx(theirs.score(rows, y)) and list(scene.result(session, "zh"))[-1]
    assert {"imported.followed", "imported.not_replayed"} & set(notices(session))
    assert "scikit-learn" in working(changed(session, step=0))
    for tag in (focus, "row:4"):
        changed(session, settings={"focus": tag})
        assert working(session) and scene.frame_at(session, 0)["picture"]
    for call in (*calls, lambda s: lecture.slide(s, "zh", True), lambda s: predict.row(s, 4, {}, "zh")):
        answer = call(session)
        list(answer if isinstance(answer, Iterator) else ())


@pytest.mark.parametrize("theirs", [MLPClassifier(3, max_iter=6, random_state=0), SVC()], ids=str)
def test_where_training_cannot_be_replayed_there_is_one_step_and_no_playing_on(theirs):
    session = changed(shown(theirs.fit(X, THREE), X, THREE), step=0)
    frame = scene.play(session, 50, 1)
    assert (frame["timeline"]["last"], frame["timeline"]["endless"]) == (0, False)
    assert (session.model.predict(FRESH) == theirs.predict(FRESH)).all()
    assert "cannot be replayed" in working(session) and not practice.exercise(session, "en")["questions"]


def test_a_networks_loss_curve_is_scikit_learns():
    theirs = MLPRegressor(hidden_layer_sizes=3, max_iter=6, random_state=0).fit(X, NUMBERS)
    curves = scene.frame_at(shown(theirs, X, NUMBERS), None)["picture"]["curves"]
    assert (curves["epochs"].tolist(), curves["train_loss"].tolist()) == (
        [1, 2, 3, 4, 5, 6],
        theirs.loss_curve_,
    )


def test_a_tree_grows_by_her_splits_until_a_change_makes_it_ours():
    theirs = DecisionTreeClassifier(splitter="random", max_depth=3, random_state=0)
    session = shown(theirs.fit(X, THREE, sample_weight=WEIGHTS), X, THREE, sample_weight=WEIGHTS, step=0)
    root = session.model.tree_.tests
    assert session.model.get_n_leaves() == 2 and "not the best split" in working(session)
    assert (root.feature[0], root.threshold[0]) == pytest.approx(
        (theirs.tree_.feature[0], theirs.tree_.threshold[0])
    )
    assert "imported.refitted" in notices(changed(session, settings={"max_depth": 2}))
    assert session.model.origin_ is None and "scikit-learn" not in working(session)
    assert "imported.followed" in notices(changed(session, settings={"max_depth": 3}, step=None))
    np.testing.assert_allclose(session.model.predict_proba(FRESH), theirs.predict_proba(FRESH))
