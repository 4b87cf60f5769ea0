"""A weight's graph, its loss curve and the race, against independent numbers."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from melonlab.families.neural import calls
from melonlab.families.neural.worked.weight import weight_facts
from melonlab.lab.changes import changed
from melonlab.lab.session import Session
from melonlab.neural.network import Weight

NUDGE = 1e-6


def opened(data="moons", step=None, interventions=(), **settings):
    scene = {"model": "mlp", "data": data, "step": step, "interventions": [*interventions]}
    return Session().open(scene | {"settings": settings}).finish()


def tag(weight):
    return "weight:{},{},{}".format(*weight)


def picture(session):
    return session.run.picture(session.moment)


def race(session, start=()):
    *_, last = calls.race(session, [*start])
    return last


def test_mazurs_graph_has_his_numbers_and_adds_two_paths():
    graph = calls.graph(opened("mazur", 3))
    assert graph["weight"] == "weight:1,0,0"
    assert ["".join(node["kind"][0] for node in column) for column in graph["columns"]] == (
        ["w", "z", "a", "zz", "aa", "l"]
    )
    (w,), (z,), (a,), *_, (loss,) = graph["columns"]
    assert [node["value"] for node in (w, z, a, loss)] == pytest.approx(
        [0.15, 0.3775, 0.59326999, 0.29837111]
    )
    assert [edge["term"] for edge in a["edges"]] == pytest.approx([0.055399425, -0.019049119])
    assert (a["gradient"], w["gradient"]) == pytest.approx((0.036350306, 0.000438568), rel=1e-5)


@pytest.mark.parametrize(
    ("data", "weight", "settings"),
    [
        ("moons", (1, 1, 0), {"hidden_layer_sizes": [3, 3, 2]}),
        ("moons", (1, 4, 2), {"hidden_layer_sizes": [6, 6, 5], "alpha": 0.1}),  # a bias, and wide layers
        ("moons", (1, 0, 1), {"hidden_layer_sizes": []}),
        ("moons", (1, 0, 0), {"hidden_layer_sizes": [2], "loss": "squared_error"}),
        ("iris", (1, 2, 3), {"hidden_layer_sizes": [3, 8], "activation": "leaky_relu"}),
        ("iris", (2, 1, 0), {"hidden_layer_sizes": [3], "activation": "sigmoid"}),
        ("moons", (1, 0, 0), {"output_activation": "softmax"}),
        ("sine", (2, 3, 1), {}),
    ],
)
def test_a_graph_agrees_with_finite_differences_and_the_worked_step(data, weight, settings):
    session = opened(data, 13, focus=tag(weight), followed=2, max_iter=2, **settings)
    columns, trainer = calls.graph(session)["columns"], session.run.history.trainer
    facts = session.run.batch_facts(session.moment)
    gradient, row = columns[0][0]["gradient"], facts.batch.take(np.array([2]))
    nudge = NUDGE * (np.arange(len(facts.gradient)) == trainer.network.index(Weight(*weight)))
    above, below = (trainer.loss(facts.state.theta + sign * nudge, row) for sign in (1, -1))
    assert gradient != 0
    assert gradient == pytest.approx((above - below) / (2 * NUDGE), rel=1e-4)
    assert gradient == pytest.approx(weight_facts(facts, Weight(*weight), trainer).row_gradients[2])
    assert columns[-1][0]["value"] == pytest.approx(trainer.loss(facts.state.theta, row))
    for column, following in pairwise(columns):
        assert all(edge["to"] < len(following) for node in column for edge in node["edges"])
        for node in (node for node in column if node["kind"] != "rest"):
            terms = [
                edge["term"] if edge["local"] is None else edge["local"] * following[edge["to"]]["gradient"]
                for edge in node["edges"]
            ]
            assert node["gradient"] == pytest.approx(sum(terms))


def test_a_saturated_sigmoid_goes_straight_to_its_loss():
    weights = [{"W": [[0, 0]], "b": [80]}]
    session = opened("xor-gate", 1, hidden_layer_sizes=[], initial_weights=weights)
    _, (z,), (loss,) = calls.graph(session)["columns"]
    assert (z["edges"][0]["local"], loss["value"]) == pytest.approx((1, 80))


def test_with_no_weight_chosen_the_graph_avoids_one_that_carries_nothing():
    assert calls.graph(opened("digits", 0, hidden_layer_sizes=[8], max_iter=1))["columns"][0][0]["gradient"]


@pytest.mark.parametrize(("step", "of"), [(0, "rows"), (8, "batch"), (40, "rows")])
def test_a_dragged_weight_stays_on_its_curve_whose_slope_is_the_gradient(step, of):
    def curve_at(value):
        made = [{"step": step, "weight": [1, 0, 1], "value": value}]
        session = opened(step=step, interventions=made, focus="weight:1,0,1", alpha=0.5)
        return session, picture(session)["loss_curve"]

    session, curve = curve_at(0.5)
    assert (curve["of"], curve["value"]) == (of, 0.5)
    above, below = (curve_at(0.5 + sign * NUDGE)[1]["loss"] for sign in (1, -1))
    assert curve["slope"] == pytest.approx((above - below) / (2 * NUDGE), rel=1e-4)
    assert curve_at(curve["values"][7])[1]["loss"] == pytest.approx(curve["losses"][7])
    if of == "batch":
        assert curve["loss"] == pytest.approx(session.run.batch_facts(session.moment).loss)
    else:
        assert curve["loss"] == pytest.approx(picture(session)["curves"]["train_loss"][step // 40])


def test_a_weight_changed_after_early_stopping_changes_the_network_on_show():
    settings = {"early_stopping": True, "n_iter_no_change": 2, "tol": 0.05, "focus": "weight:1,0,0"}
    before = opened(**settings)
    step = picture(before)["weights_step"]
    after = opened(step=step, interventions=[{"step": step, "weight": [1, 0, 0], "value": 3}], **settings)
    assert step < before.step
    assert picture(after)["loss_curve"]["value"] == 3
    assert after.model.state_.theta[1:].tolist() == before.model.state_.theta[1:].tolist()


@pytest.mark.parametrize(
    ("data", "step"), [("moons", None), ("moons", 0), ("sine", None), ("xor-gate", None)]
)
def test_every_runner_has_a_way_to_go_and_goes_its_own(data, step):
    lanes = race(opened(data, step, max_iter=60))["lanes"]
    paths = np.array([[lane["xs"], lane["ys"]] for lane in lanes])
    assert (np.hypot(*(paths[:, :, -1] - paths[:, :, 0]).T) > 1).all()
    falls = np.array([lane["losses"][0] - lane["losses"][-1] for lane in lanes])
    assert falls.min() > max(0.2, falls.max() / 3)  # the held weights set a floor, which need not be near 0
    assert min(np.hypot(*(one - other)).max() for one, other in combinations(paths, 2)) > 0.5


def test_the_start_moves_over_a_map_that_keeps_still():
    session = opened(max_iter=5)
    usual = race(session)
    start = [usual["map"]["bounds"][0] + 1, usual["map"]["bounds"][2] + 2]
    settings = {"race_start": start, "race_weights": usual["weights"]}
    session.turn_to(changed(session.resolved, {"settings": settings}).resolved).finish()
    moved = race(session, start)
    assert all([lane["xs"][0], lane["ys"][0]] == start for lane in moved["lanes"])
    assert (moved["own_start"], usual["own_start"]) == (True, False)
    assert moved["map"]["bounds"] == usual["map"]["bounds"]
    assert race(session, [500, 0])["map"]["bounds"][1] > 500  # as a link may have it


def test_a_start_is_passed_over_once_its_weights_are_gone():
    session = opened(max_iter=1, hidden_layer_sizes=[2], race_weights=["weight:1,5,0", "weight:1,5,1"])
    assert not race(session, [1, 1])["own_start"]
