"""A network's run: its timeline, checkpoints, notices and pictures."""

import numpy as np
import pytest

import melonlab as ml
from melonlab.families.neural import calls
from melonlab.families.neural import run as module
from melonlab.families.neural.run.curves import MOST_POINTS
from melonlab.families.neural.run.race import UPDATES
from melonlab.worked.markdown import to_markdown
from unit.lab.networks import opened, picture, theta

RATE, EDIT = {"step": 52, "rate": 0.2}, {"step": 0, "weight": [1, 0, 1], "value": 2}
FIRST_RELEASE = (
    "AACga2U-50EAAAAAgIfDQJqZmZmZmck_3IaoB1Yc8T8CxI9U0QogwN1F__-gUe4_AAAAAAAAAABZOnZ51K3iPzMzMzMzM-s_AAAA"
    "AAAA-H8AAAAAAAD4f_xFMW2ELd8_AAAAAADAs0C8-R2VNFzAP2ZmZmZmZu4_AAAAAAAA-H8AAAAAAAD4f6Nb1y4g8VI_"
)
FIRST_THETA = [1.0694298, -8.0212344, 0.9474773]


@pytest.mark.parametrize("data", ["moons", "sine", "iris", "weather", "mazur"])
@pytest.mark.parametrize("early", [False, True])
def test_a_finished_run_equals_fit(data, early):
    if data == "mazur" and early:
        with pytest.raises(ml.MelonError, match="too few rows"):
            opened(data, early_stopping=True)
        return
    session = opened(data, max_iter=12, early_stopping=early, n_iter_no_change=2)
    fitted = session.resolved.estimator().fit(**session.experiment.fit_arguments)
    assert session.model.fitted_state() == fitted.fitted_state()
    assert session.run.timeline(session.step)["endless"] is not early


@pytest.mark.parametrize(
    ("data", "least"),
    [
        ("moons", 0.9),
        ("xor", 0.9),
        ("spirals", 0.9),
        ("rings", 0.9),
        ("sine", 0.9),
        ("hills", 0.85),
        ("wine", 0.93),
        ("diabetes", 0.3),
    ],
)
def test_the_suggested_network_learns(data, least):
    assert opened(data).scores()["test"] >= least


def test_the_suggested_network_learns_the_xor_gate():
    assert opened("xor-gate").scores()["train"] == 1


def test_playing_goes_on_past_the_planned_epochs():
    session = opened(max_iter=2)
    session.play(session.step, 10)
    assert theta(session) == theta(opened(max_iter=4))
    assert theta(opened(session=session, max_iter=2, step=5)) == theta(opened(max_iter=9, step=5))


def test_interventions_take_effect_at_their_step_whatever_came_before():
    session, plain = opened(max_iter=5), opened(max_iter=5, step=50)
    assert theta(opened(session=session, max_iter=5, step=50, interventions=[RATE])) == theta(plain)
    assert picture(session)["rate"] == 0.2
    late = theta(opened(session=session, max_iter=5, interventions=[RATE]))
    assert late == theta(opened(max_iter=5, interventions=[RATE])) != theta(opened(max_iter=5))
    assert opened(step=0, interventions=[EDIT]).model.coefs_[0][1, 0] == 2


@pytest.mark.parametrize(
    "bad",
    [
        {},
        {"step": -1, "rate": 1},
        {"step": 0, "rate": "x"},
        EDIT | {"value": float("nan")},
        EDIT | {"weight": [1, 0]},
        EDIT | {"weight": [9, 0, 0]},
    ],
)
def test_bad_interventions_are_refused(bad):
    with pytest.raises(ml.MelonError):
        opened(interventions=[bad])


def test_a_checkpoint_saves_the_training_and_changes_nothing(monkeypatch):
    monkeypatch.setattr(module, "WORTH_A_CHECKPOINT", 1)
    scene = {"step": 4003, "interventions": [RATE]}
    session = opened(**scene)
    packed = session.run.checkpoint(4003)
    resumed = opened(**scene, checkpoint=packed)
    assert theta(resumed) == theta(session)
    assert len(resumed.run.history._kept) < len(session.run.history._kept) / 2
    for other in (packed[:-16], packed[:40], "é!", packed):
        assert theta(opened(step=4003, checkpoint=other)) == theta(opened(step=4003))


def test_a_long_run_comes_back_from_its_checkpoint_with_the_same_curves(monkeypatch):
    monkeypatch.setattr(module, "WORTH_A_CHECKPOINT", 1)
    scene = {"step": 5 * 1020, "size": 20, "batch_size": 20, "validation_share": 0.25}
    session = opened(**scene)
    packed = session.run.checkpoint(session.step)
    assert len(packed) < 9000
    again = picture(opened(**scene, checkpoint=packed))["curves"]
    assert again["epochs"].tolist() == list(range(0, 1021, 4))
    for name, curve in picture(session)["curves"].items():
        np.testing.assert_allclose(again[name], curve, rtol=1e-4)


def test_a_checkpoint_of_the_first_release_still_saves_the_training():
    scene = {"step": 5 * 10**4, "size": 20, "batch_size": 20, "hidden_layer_sizes": []}
    session = opened(**scene, checkpoint=FIRST_RELEASE)
    assert len(session.run.recorder.points) < 30
    assert theta(session) == pytest.approx(FIRST_THETA)


def notices(session):
    return [(notice["key"], notice["values"]) for notice in session.run.notices(session.step)]


@pytest.mark.parametrize("data", ["spirals", "moons", "iris"])
def test_a_rate_of_ten_is_named_and_the_one_offered_does_better(data):
    spoilt = opened(data, learning_rate_init=10)
    [(key, values)] = notices(spoilt)
    assert (key, values["setting"]) == ("error.neural_overshoot", "learning_rate_init")
    mended = opened(data, learning_rate_init=float(values["suggested"]))
    assert not notices(mended)
    assert mended.scores()["train"] > max(0.9, spoilt.scores()["train"])


@pytest.mark.parametrize(
    ("start", "done", "key", "blamed"),
    [
        (0.01, [EDIT, {"step": 100, "rate": 50}], "neural.notice.changed_rate.diverged", "1"),
        (0.01, [{"step": 100, "rate": 2}, {"step": 150, "rate": 0.01}], "neural.notice.changed_rate", "0"),
        (3, [{"step": 25, "rate": 0.01}], "error.neural_", None),
        (0.01, [{"step": 100, "weight": [3, 0, 0], "value": 1e6}], "neural.notice.typed_weight", "0"),
    ],
)
def test_the_way_back_is_to_what_did_the_harm(start, done, key, blamed):
    settings = {"activation": "linear", "solver": "sgd", "max_iter": 12, "learning_rate_init": start}
    [(found, values)] = notices(opened("saddle", interventions=done, **settings))
    assert found.startswith(key)
    assert values.get("intervention") == blamed
    assert ("suggested" in values) is (blamed is None)


@pytest.mark.parametrize(
    ("made", "says"), [({"rate": -1}, "“η from here on” must"), (EDIT | {"value": 1e12}, "A weight must")]
)
def test_a_bad_number_in_a_box_is_not_blamed_on_a_setting(made, says):
    with pytest.raises(ml.MelonError, match=says) as caught:
        opened(interventions=[{"step": 5} | made])
    assert "setting" not in caught.value.notice["values"]


@pytest.mark.parametrize("worth", [1, 50])
@pytest.mark.parametrize(("played", "step"), [(0, 0), (0, 203), (900, 1), (900, 2100)])
def test_a_run_that_had_got_further_reopens_with_its_whole_curve(monkeypatch, worth, played, step):
    monkeypatch.setattr(module, "WORTH_A_CHECKPOINT", worth)
    scene = {"size": 40, "batch_size": 5, "max_iter": 60}
    session = opened(**scene)
    session.play(played, 10)
    opened(session=session, step=step, **scene)
    packed = session.run.checkpoint(step)
    again = opened(step=step, checkpoint=packed, **scene)
    assert (theta(again), again.run.timeline(step)) == (theta(session), session.run.timeline(step))
    for name, curve in picture(session)["curves"].items():
        np.testing.assert_allclose(picture(again)["curves"][name], curve, rtol=1e-4)
    assert len(packed) < 30 or worth == 1
    assert max(again.run.history._recent) < session.run.history.reached or worth == 50 or step > 2000
    other = opened(step=step, checkpoint=packed, seed=5, **scene)
    assert picture(other)["curves"]["epochs"][-1] <= picture(other)["epoch"] + 1


def test_a_run_that_diverged_later_reopens_with_its_notice():
    scene = {"activation": "linear", "solver": "sgd", "interventions": [{"step": 100, "rate": 50}]}
    session = opened("saddle", session=opened("saddle", **scene), step=10, **scene)
    again = opened("saddle", step=10, checkpoint=session.run.checkpoint(10), **scene)
    assert notices(again) == notices(session) != []
    assert again.run.timeline(10) == session.run.timeline(10)


def test_curves_measure_each_epoch_and_stay_short():
    session = opened(size=20, batch_size=20, max_iter=1024, validation_share=0.25)
    curves, arguments = picture(session)["curves"], session.experiment.fit_arguments
    assert len(curves["epochs"]) <= MOST_POINTS + 1
    assert curves["epochs"][-1] == 1024
    assert curves["validation_score"][-1] == session.scores()["validation"]
    chances = session.model.predict_proba(arguments["X"])
    right = chances[arguments["y"][:, None] == session.model.classes_]
    assert curves["train_loss"][-1] == pytest.approx(-np.log(right).mean())


def test_gradients_vanish_in_a_deep_sigmoid_network():
    sizes = picture(opened(hidden_layer_sizes=[4] * 8, activation="sigmoid", step=0))["curves"]["gradients"]
    assert sizes[0][0] < sizes[-1][0] / 1000


def test_dead_relus_are_found():
    silenced = {"step": 0, "weight": [1, 2, 2], "value": -100}
    assert picture(opened(activation="relu", step=0, interventions=[silenced]))["layers"][1]["dead"] == [2]


def test_the_picture_holds_the_models_own_numbers():
    session = opened("iris", hidden_layer_sizes=[20, 2], max_iter=3, unit_page=1, data_tab="hidden")
    shown, model = picture(session), session.model
    assert np.array_equal(shown["layers"][2]["weights"][:, :-1], model.coefs_[1][8:16].T)
    grid = session.plane.grid(shown["surface"]["width"])
    assert shown["surface"]["values"] == pytest.approx(model.in_class_order(model.predict_proba(grid)).T)
    rows = session.experiment.train
    a = np.asarray(session.experiment.inputs(rows), dtype=float)
    for W, b in zip(model.coefs_[:2], model.intercepts_[:2], strict=True):
        a = np.maximum(a @ W + b, 0)
    assert shown["hidden"]["ys"][rows] == pytest.approx(a[:, 1])
    assert set(shown["batch"]) <= set(rows)


@pytest.mark.parametrize("rate", [3, 1e6])
def test_divergence_ends_the_run_with_advice_and_finite_pictures(rate):
    session = opened(
        "saddle",
        activation="linear",
        solver="sgd",
        learning_rate_init=rate,
        data_tab="hidden",
        focus="weight:1,0,0",
    )
    run, shown = session.run, picture(session)
    assert [notice["key"] for notice in run.notices(session.step)] == ["error.neural_diverged"]
    assert not run.timeline(session.step)["endless"]
    assert run.go(10**6, 1) == run.last == session.step
    drawn = [layer[part] for layer in shown["layers"] for part in ("responses", "weights", "gradients")]
    assert all(
        np.isfinite(array).all() for array in [*drawn, shown["surface"]["values"], shown["hidden"]["bounds"]]
    )
    assert run.worked(session.moment, session.writer("en")) and run.worked_focus(
        session.moment, session.writer("en")
    )


@pytest.mark.parametrize("data", ["clusters", "sine", "weather"])
@pytest.mark.parametrize(
    ("focus", "title"),
    [
        ("row:3", "The prediction"),
        ("unit:1,2", "Unit 3 of layer 1"),
        ("weight:2,0,1", "The gradient"),
        ("weight:7,0,0", None),
        ("row:9999", None),
        ("unit:0,0", None),
    ],
)
def test_what_is_chosen_is_worked_out(data, focus, title):
    session = opened(data, step=7, focus=focus)
    document = session.run.worked_focus(session.moment, session.writer("en"))
    assert document is None if title is None else title in to_markdown([document])


def test_the_solution_is_the_start_and_the_first_update():
    session = opened("xor-gate")
    solution = list(session.run.solution(session.writer("zh")))
    assert len(solution) == 6
    assert "只演算第一次更新" in to_markdown(solution[:1])


def test_one_hot_inputs_are_named_in_the_readers_language():
    session = opened("penguins", max_iter=1, step=1)
    assert "岛屿 = 比斯科岛" in to_markdown([session.run.worked(session.moment, session.writer("zh"))])


@pytest.mark.parametrize("moves", ["two", "all"])
def test_the_race_starts_level_and_follows_training(moves):
    settings = {
        "batch_size": 4,
        "solver": "momentum",
        "learning_rate_init": 0.1,
        "max_iter": UPDATES,
    }
    session = opened("xor-gate", race_moves=moves, race_weights=["weight:1,0,1"], **settings)
    *_, race = calls.race(session, [])
    assert [lane["solver"] for lane in race["lanes"]] == ["sgd", "momentum", "rmsprop", "adam"]
    assert len({(lane["losses"][0], lane["xs"][0]) for lane in race["lanes"]}) == 1
    assert all(lane["losses"][-1] < lane["losses"][0] for lane in race["lanes"])
    assert bool(race["lanes"][1]["xs"][-1] == session.model.coefs_[0][1, 0]) is (moves == "all")
