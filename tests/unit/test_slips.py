"""The slips of a newcomer to the library. None may pass in silence, or end in an error that tells nothing."""

import json
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

import melonlab as ml
from melonlab.cli import main
from melonlab.errors import ConvergenceWarning, MelonWarning
from melonlab.lab.calls.columns import mistakes
from melonlab.lab.session import Session
from melonlab.lab.spread import spread_places
from melonlab.notebook.showing import Showing

RANDOM = np.random.default_rng(0)
X = pd.DataFrame({"area": RANDOM.normal(90, 25, 60).round(1), "district": list("ABC") * 20})
Y = np.where(X.area * X.district.map({"A": 9, "B": 7, "C": 4}) > 600, "dear", "cheap")
Z = np.asarray(ml.Preparation().fit_transform(X))
CSV = X.assign(id=[f"BJ{row}" for row in range(60)], label=Y).to_csv(index=False).encode()


def test_naming_a_column_to_ignore_brings_no_identifier_back():
    table = ml.read_table(CSV, ignored=["area"])
    assert table.xy()[0].names == ["district"]
    assert "as identifiers: id." in repr(table.notes) and table.notes[-1]["key"] == "read.ignored.identifier"
    with pytest.warns(MelonWarning, match="the like: id"):  # its list is a scene's, as in exported scripts
        assert ml.split(table, ignored=["area"])[0].X.names == ["district", "id"]
    assert ml.split(table, ignored=[])[0].X.names == ["area", "district", "id"]


@pytest.mark.parametrize(
    ("lists", "features"),
    [(["area"], "1: district"), ([""], "3: area, district, id"), (["", "area", "district"], "1: id")],
)
def test_each_ignored_option_adds_and_an_empty_one_clears(lists, features, tmp_path, capsys):
    (path := tmp_path / "flats.csv").write_bytes(CSV)
    assert main(["fit", str(path), "--pruning", "none", *(f"--ignored={names}" for names in lists)]) == 0
    assert f"Features  {features}\n" in capsys.readouterr().out


def test_the_command_names_the_model_of_an_option_and_writes_no_false_workbook(tmp_path, capsys):
    assert main(["fit", "iris", "--C", "3"]) == 1
    assert capsys.readouterr().err.endswith(": --model svm\n")
    ml.save(ml.CARTClassifier().fit(*ml.load_dataset("iris").xy()), model := tmp_path / "model.json")
    assert main(["predict", str(model), "iris", "-o", str(tmp_path / "out.xlsx")]) == 1
    assert ".csv" in capsys.readouterr().err and not (tmp_path / "out.xlsx").exists()


def test_numbers_taken_as_text_get_a_warning_unless_that_is_meant():
    spoilt = X.assign(area=["n.a", *X.area[1:]])
    for call in (ml.Preparation().fit, ml.split, lambda X: ml.CARTClassifier().fit(X.to_numpy(), Y)):
        with pytest.warns(MelonWarning, match="looks like numbers.*“n.a”"):
            call(spoilt)
    ml.Preparation().fit(X.assign(area=X.area.astype(str).astype("category"), zip=list(map(str, range(60)))))
    ml.split(spoilt.assign(label=Y), ignored=["area"])


def test_dates_matter_only_where_they_are_used():
    dated = X.assign(date=pd.date_range("2024-01-01", periods=60))
    with pytest.raises(ml.MelonError, match=r"“date”.*Leave the column out"):
        ml.CARTClassifier().fit(dated, Y)
    tree = ml.CARTClassifier().fit(X, Y)
    for model in (tree, ml.PreparedModel(ml.Preparation(numeric=False).fit(X), tree)):
        assert model.score(dated, Y) == 1
        assert model.predict(dated.iloc[5]) == model.predict(dict(X.iloc[5])) == Y[5]
    assert ml.split(dated.assign(label=Y), ignored=["date"])[0].X.names == ["area", "district"]
    assert Showing(tree, X, Y, {"X_test": dated, "y_test": Y}).session.experiment.features == list(X)


def test_a_column_of_only_unseen_values_gets_a_warning():
    for call in (ml.CARTClassifier().fit(X, Y).predict, ml.Preparation().fit(X).transform):
        with pytest.warns(MelonWarning, match="“district”, such as “0”.*A, B, C"):
            call(X.assign(district=[0, 1, 2] * 20))
        call(X.assign(district=list("AYZ") * 20))


@pytest.mark.parametrize("labels", [Y == "dear", pd.Categorical(3 + (Y == "dear"))])
def test_split_keeps_a_frames_labels(labels):
    frame = X.assign(label=labels)
    train = ml.split(frame, test_share=0)[0]
    assert list(map(repr, train.y.tolist())) == list(map(repr, frame.label.tolist()))
    assert ml.CARTClassifier().fit(*train).score(X, frame.label) == 1


def test_a_files_true_is_scored_against_a_boolean():
    table = ml.read_table(X.assign(label=Y == "dear").to_csv(index=False).encode())
    tree = ml.CARTClassifier().fit(*table.xy())
    assert (tree.score(X, Y == "dear"), tree.score(X, Y != "dear")) == (1, 0)
    assert pd.DataFrame(table.to_dict())[list(X)].equals(X)


def bell(A, B, gamma=0.5):
    return np.exp(-gamma * np.square(A[:, None] - B).sum(axis=-1))


@pytest.mark.parametrize(
    ("given", "gamma"),
    [
        ({"kernel": bell}, 0.5),
        ({"kernel": bell, "gamma": 2}, 2),
        ({"kernel": ml.Kernel(bell, gamma=2)}, 2),
        ({"kernel": partial(bell, gamma=1), "gamma": 2}, 1),
    ],
)
def test_a_kernels_default_gamma_gives_way_to_a_chosen_one(given, gamma):
    own, built_in = (ml.SVC(tol=1e-6, **each).fit(Z, Y) for each in (given, {"gamma": gamma}))
    np.testing.assert_allclose(own.decision_function(Z), built_in.decision_function(Z), atol=1e-4)


def test_slips_in_ones_own_parts_are_named():
    with pytest.raises(ml.MelonError, match="takes two rows"):
        ml.SVC(kernel=lambda x, z, sigma: x @ z / sigma).fit(Z, Y)
    with pytest.raises(ml.MelonError, match="a function of p"):
        ml.CARTClassifier(criterion=lambda left, right: 0).fit(X, Y)
    with pytest.warns(MelonWarning, match=r"1 for a pure node and 0\.5"):
        ml.CARTClassifier(criterion=lambda p: (p**2).sum()).fit(X, Y)
    with pytest.warns(ConvergenceWarning, match="as a distance does"):
        ml.SVC(kernel=lambda x, z: np.linalg.norm(x - z)).fit(Z[:12], Y[:12])
    with pytest.warns(ConvergenceWarning, match="own default for degree"):
        ml.SVC(kernel=lambda A, B, degree=2: (A @ B.T) ** degree, degree=4).fit(Z, Y)


def test_svr_blames_a_small_cost_and_not_noise():
    x, noise = np.random.default_rng(1).normal(size=(2, 400, 1))
    with pytest.warns(ConvergenceWarning, match="too flat"):
        ml.SVR().fit(x, 600 + 200 * x[:, 0])
    ml.SVR(C=20).fit(x, 600 + 100 * x[:, 0] + 200 * noise[:, 0])


@pytest.mark.filterwarnings("ignore::melonlab.errors.ConvergenceWarning")
@pytest.mark.parametrize(
    "last", [ml.CARTClassifier(), ml.SVC(), ml.MLPClassifier(max_iter=3), DecisionTreeClassifier()], ids=repr
)
def test_one_prediction_is_explained_by_position_or_for_a_new_row(last):
    model = ml.from_sklearn(make_pipeline(ml.Preparation(), last).fit(X, Y), X, Y)
    steps = ml.explain(model, X, Y)
    for row in (0, 2):
        text = steps.prediction(row).to_markdown()
        for same in (X.iloc[row], X.iloc[[row]], dict(X.iloc[row]), X.iloc[row].tolist()):
            assert steps.prediction(same).to_markdown() == text
        assert model.predict(X)[row] in text
    assert json.loads(steps.prediction(-1).to_json())["kind"] == "PredictionFacts"


def test_slips_with_explain_and_show_say_what_to_do():
    tree = ml.CARTClassifier(max_depth=1).fit(X, Y)
    steps = ml.explain(tree, X, Y)
    for call, advice in [
        (lambda: ml.explain(tree, X, Y, row=3), r"\.prediction\(row\)"),
        (lambda: steps[99], "no step 99"),
        (lambda: steps.prediction(60), "0 to 59"),
        (lambda: steps.prediction(X), "one row at a time"),
        (lambda: Showing(tree, X, Y, {"focus": "row:60"}), "row:59"),
        (lambda: Showing(make_pipeline(ml.Preparation(), ml.SVC()), X, Y, {}), r"model\.fit\(X, y\)"),
    ]:
        with pytest.raises(ml.MelonError, match=advice):
            call()
    assert len(list(steps)) == len(steps)


def test_rows_are_spread_across_a_stripe_in_no_pattern():
    rows = np.arange(400.0)
    table = ml.Table((ml.Column("flag", rows // 200), ml.Column("area", rows), ml.Column("y", rows % 2)))
    plane = Session(table).open({"settings": {"x_axis": "flag", "y_axis": "area", "ignored": []}}).plane
    across = spread_places(plane)[0][:200]
    assert (across == spread_places(plane)[0][:200]).all()
    assert max(abs(np.corrcoef(across[lag:], across[:-lag])[0, 1]) for lag in range(1, 30)) < 0.3


def test_a_mistakes_numbers_have_no_rounding_error():
    table = ml.Table((ml.Column("x", np.full(4, 0.1 + 0.2)), ml.Column.nominal("y", "aaab")))
    *_, found = mistakes(Session(table).open({}).finish(), "train")
    assert found["worst"][0]["cells"] == [("x", "0.3")]
