"""The networks and SVMs that the lab starts from: on long tables, with a mistyped value, and unscaled."""

import numpy as np
import pandas as pd
import pytest

import melonlab as ml
from melonlab.data.builtin import DATASETS, load_dataset
from melonlab.data.frames import as_table
from melonlab.data.spreads import robust_spread, tamed
from melonlab.errors import ConvergenceWarning
from melonlab.lab.links import opened
from melonlab.lab.scenes import resolve
from melonlab.lab.session import Session


def houses(rows=600):
    rng = np.random.default_rng(7)
    area, rooms, year = rng.uniform(500, 4000, rows), rng.integers(1, 7, rows), rng.integers(1950, 2020, rows)
    price = 60 * area + 40_000 * rooms + 1500 * (year - 1950) + rng.normal(0, 20_000, rows)
    return pd.DataFrame({"area": area, "rooms": rooms, "year": year, "price": price})


def customers(rows):
    rng = np.random.default_rng(1)
    age, income = rng.integers(18, 70, rows), rng.uniform(20_000, 120_000, rows).round()
    return pd.DataFrame({"age": age, "income": income, "buys": np.where(age > 43, "yes", "no")})


def fitted(frame, model, **settings):
    return Session(as_table(frame.copy())).open({"model": model, "settings": settings}).finish()


def built_in(data, model="mlp", **settings):
    return Session().open({"model": model, "data": data, "settings": settings}).finish()


def notices(session):
    return {notice["key"]: notice["values"] for notice in session.run.notices(session.step)}


def test_spirals_are_no_worse_for_more_rows():
    session = built_in("spirals", size=20_000)
    assert session.scores()["test"] > 0.99
    assert not notices(session)


@pytest.mark.parametrize("columns", [2, 4])
def test_a_smooth_regression_on_many_rows_trains_until_it_stops_improving(columns):
    X = np.random.default_rng(7).uniform(-3, 3, (12_000, columns))
    frame = pd.DataFrame(X).add_prefix("x").assign(y=np.sin(2 * X[:, 0]) * np.cos(2 * X[:, 1]))
    session = fitted(frame, "mlp")
    assert session.scores()["test"] > 0.95
    assert session.run.history.end.stopped == "early"


def test_diabetes_comes_near_a_straight_fit():
    session = built_in("diabetes")
    experiment = session.experiment
    train, test = (np.c_[experiment.inputs(r), np.ones(len(r))] for r in (experiment.train, experiment.test))
    y = experiment.y(experiment.test)
    errors = y - test @ np.linalg.lstsq(train, experiment.y(experiment.train))[0]
    assert session.scores()["test"] > 1 - np.mean(errors**2) / y.var() - 0.05


def test_small_generated_sets_play_on_for_ever():
    session = Session().open({"model": "mlp", "settings": {"size": 2000}, "step": 0}).finish()
    assert session.run.timeline(0)["endless"]


def test_a_limit_that_comes_first_is_told_with_a_higher_one():
    told = notices(built_in("wine", max_iter=3))["neural.notice.limit"]
    assert (told["epochs"], told["setting"], told["suggested"]) == ("3", "max_iter", "15")
    assert not notices(built_in("wine", max_iter=3, early_stopping=False))


def test_progress_nears_its_end_when_training_stops_long_before_the_limit():
    session = Session().open({"model": "mlp", "data": "diabetes"})
    shares = list(session.run.fit(None, None, None))
    assert session.run.history.end.epoch < 500
    assert shares == sorted(shares) and 0.7 < shares[-1] <= 1


@pytest.mark.parametrize("model", ["svm", "mlp"])
@pytest.mark.parametrize("factor", [1000, -50])
def test_a_mistyped_price_spoils_nothing_and_is_named(model, factor):
    frame = houses()
    clean = fitted(frame, model)
    row = clean.experiment.train[5]
    frame.loc[row, "price"] *= factor
    session = fitted(frame, model)
    assert session.scores()["test"] > clean.scores()["test"] - 0.02 > 0.85
    assert session.resolved.sheet.groups["model"] == clean.resolved.sheet.groups["model"]  # sliders too
    assert notices(session)["notice.wild_target"]["row"] == str(row + 1)
    assert not notices(clean)


@pytest.mark.parametrize("model", ["svm", "mlp"])
def test_a_mistyped_feature_is_named(model):
    frame = houses()
    row = fitted(frame, model).experiment.train[5]
    frame.loc[row, "area"] *= 1000
    told = notices(fitted(frame, model))["notice.wild_feature"]
    assert (told["row"], told["column"]) == (str(row + 1), "area")


def test_a_mistyped_validation_row_does_not_decide_when_to_stop():
    frame = houses(100)
    clean = fitted(frame, "mlp")
    frame.loc[clean.experiment.validation[0], "price"] *= -1000
    assert fitted(frame, "mlp").scores()["test"] > clean.scores()["test"] - 0.1


def test_long_tails_and_rare_values_are_not_wild():
    rng = np.random.default_rng(0)
    for values in (rng.lognormal(0, 1, 2000), np.r_[np.zeros(999), 5.0], np.r_[np.arange(9.0), 1e6]):
        assert (tamed(values) == values).all()
    assert robust_spread(np.r_[np.zeros(999), 5.0]) > 0
    assert robust_spread(np.r_[rng.normal(0, 1, 960), rng.uniform(0, 1e6, 40)]) == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize("model", ["svm", "mlp"])
def test_homework_that_wants_scaling_is_offered_it(model):
    offer = notices(fitted(customers(30), model))["notice.unscaled_uneven"]
    assert (offer["wide"], offer["narrow"]) == ("income", "age")
    scaled = fitted(customers(30), model, **{offer["setting"]: offer["suggested"]})
    assert scaled.scores()["train"] > 0.9
    assert not notices(scaled)


@pytest.mark.parametrize("model", ["svm", "mlp"])
def test_the_books_tables_raise_no_doubt_of_scale(model):
    # Tan's incomes stand beside columns of 0 and 1, and do want scaling.
    for name in (name for name, one in DATASETS.items() if one.group == "books" and name != "tan-loan"):
        if (name, model) != ("mazur", "svm"):
            assert not [key for key in notices(built_in(name, model)) if "unscaled" in key], name


@pytest.mark.parametrize(
    ("model", "frame"),
    [
        (ml.MLPRegressor(), houses()),
        (ml.MLPClassifier(), customers(200)),
        (ml.SVC(), customers(200)),
        (ml.SVC(gamma=1), customers(200)),
        (ml.SVR(C=1e5), houses()),
    ],
)
def test_the_library_warns_of_unscaled_columns_and_of_no_others(model, frame):
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    with pytest.warns(ConvergenceWarning) as caught:
        model.fit(X, y)
    assert caught[0].message.code == "unscaled_uneven"
    assert model.fit(scaled := ml.Preparation().fit_transform(X), y).score(scaled, y) > 0.9


def test_a_good_fit_on_unscaled_columns_and_a_poor_one_on_scaled_raise_no_doubt():
    frame = customers(200)
    ml.SVC().fit(frame[["age", "income"]], frame["income"] > 70_000)
    noisy = np.c_[
        np.random.default_rng(0).normal(size=2000), np.arange(2000) == 0, np.arange(2000) % 3 * 1e-17
    ]
    ml.SVC().fit(noisy, np.arange(2000) % 2)
    digits = load_dataset("digits")
    ml.MLPClassifier(max_iter=10).fit(digits.select(digits.names[:-1]), digits[digits.names[-1]].cells())


def test_a_cost_far_below_the_targets_spread_is_warned_of():
    frame = houses()
    X = ml.Preparation().fit_transform(frame.iloc[:, :-1])
    with pytest.warns(ConvergenceWarning, match="too flat") as caught:
        ml.SVR().fit(X, frame["price"])
    cost = float(caught[0].message.notice["values"]["suggested"])
    assert ml.SVR(C=cost).fit(X, frame["price"]).score(X, frame["price"]) > 0.9


@pytest.mark.parametrize(
    ("fields", "test_score"),  # as 0.1.0 gives them
    [
        ({"data": "diabetes"}, 0.3364052),
        ({"data": "wine"}, 0.9777778),
        ({"data": "sine"}, 0.9801823),
        ({"data": "spirals", "size": "5000"}, 0.9960000),
    ],
)
def test_a_short_link_of_version_1_keeps_its_network(fields, test_score):
    session = opened({"version": "1", "model": "mlp"} | fields).finish()
    assert session.scores()["test"] == pytest.approx(test_score, abs=1e-6)


def test_version_1_keeps_what_it_made_of_a_mistyped_price():
    frame = houses()
    frame.loc[fitted(frame, "svm").experiment.train[0], "price"] = 3e8
    svm, mlp = (
        resolve({"version": 1, "model": m}, as_table(frame)).scene["settings"] for m in ("svm", "mlp")
    )
    assert (svm["C"], svm["epsilon"], mlp["clip_targets"]) == (1e7, 1e6, False)


def test_a_mistyped_price_does_not_prune_a_tree_to_its_root():
    frame = houses()
    clean = fitted(frame, "cart")
    frame.loc[clean.experiment.train[5], "price"] *= 1000
    session = fitted(frame, "cart")
    assert session.scores()["test"] > clean.scores()["test"] - 0.1
    assert notices(session)["notice.wild_target"]["row"] == str(clean.experiment.train[5] + 1)
    stored = Session(as_table(frame)).open({"version": 1, "model": "cart"}).finish()
    assert stored.scores()["train"] == pytest.approx(1)


def test_a_handful_of_validation_rows_does_not_end_training():
    frame, worst = houses(), 1.0
    for start in range(0, 310, 31):
        session = fitted(frame[start : start + 31], "mlp", task="regression")
        worst = min(worst, session.model.score(session.experiment.inputs(as_table(frame)), frame["price"]))
    assert worst > 0.8
    stored = resolve({"version": 1, "model": "mlp"}, as_table(frame[:31]))
    assert stored.scene["settings"]["early_stopping"]
