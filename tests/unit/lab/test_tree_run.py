"""A tree in the lab: what the page is given to draw agrees with what the model predicts."""

import numpy as np
import pytest

import melonlab as ml
from melonlab.lab.bridge import encode
from melonlab.lab.calls import scene, tree
from melonlab.lab.runs.tree.diagram import MOST_NODES, Look
from melonlab.lab.session import Session


def opened(data, model="cart", step=None, interventions=(), **settings):
    draft = {
        "data": data,
        "model": model,
        "step": step,
        "settings": settings,
        "interventions": list(interventions),
    }
    return Session().open(draft).finish()


def picture(session):
    return session.run.picture(session.moment)


@pytest.mark.parametrize("data", ["moons", "penguins", "diabetes", "lihang-5.2"])
@pytest.mark.parametrize("step", [1, None])
def test_the_regions_tile_the_plane_with_the_models_predictions(data, step):
    session = opened(data, step=step, max_depth=5)
    regions, plane = picture(session)["regions"], session.plane
    left, bottom, right, top = regions["box"][regions["is_leaf"]].T
    area = (plane.x["high"] - plane.x["low"]) * (plane.y["high"] - plane.y["low"])
    assert ((right - left) * (top - bottom)).sum() == pytest.approx(area)
    predicted = session.model.predict(plane.inputs((left + right) / 2, (bottom + top) / 2))
    if session.experiment.task == "classification":
        predicted = session.experiment.class_index(predicted)
    assert predicted == pytest.approx(regions["prediction"][regions["is_leaf"]])


@pytest.mark.parametrize(
    ("data", "model", "settings"),
    [
        ("watermelon-2.0-split", "id3", {}),
        ("watermelon-3.0a", "c45", {"convention": "j48"}),
        ("watermelon-2.0a", "cart", {"pruning": "cross_validation"}),
        ("lihang-5.2", "cart", {"pruning": "loss"}),
    ],
)
def test_every_step_can_be_shown_with_anything_chosen(data, model, settings):
    session = opened(data, model, **settings)
    for step in range(session.run.last, -1, -1):
        for focus in ("row:7", "node:1", "node:4", "node:999", "row:999", "node:x"):
            draft = session.scene | {"step": step, "settings": session.scene["settings"] | {"focus": focus}}
            frame, worked = scene.open(session, draft)["first"]["frame"], scene.worked(session, "en")
            assert encode([frame, worked]) and frame["timeline"]["step"] == step
            assert focus != "row:7" or (worked["focus"] and frame["picture"]["path"][0] == 0)
        looks = frame["picture"]["diagram"]["look"]
        assert np.isin(looks, [Look.LEAF, Look.WAITING]).sum() == session.model.get_n_leaves()
        assert len(tree.rules(session, "zh").blocks[0]["rows"]) == session.model.get_n_leaves()


def test_rows_are_numbered_as_in_the_table():
    session = opened("watermelon-2.0-split", "id3", step=1)
    assert (session.run.steps.facts(1).rows + 1).tolist() == [1, 2, 3, 14]
    assert sorted(tree.rows(session, 1) + 1) == [1, 2, 3, 4, 5, 13, 14]


def test_a_chosen_split_is_compared_with_the_greedy_tree():
    session = opened("weather", "id3", interventions=[{"path": [], "feature": "temperature"}])
    comparison = tree.greedy(session)
    assert session.model.to_text().startswith("temperature")
    assert comparison["greedy"] == {"leaves": 5, "depth": 2, "train": 1, "held_out": None}
    assert comparison["yours"]["leaves"] == session.model.get_n_leaves() > 5
    assert opened("weather", interventions=[{"path": [9], "feature": "windy"}]).run.notices(0)
    with pytest.raises(ml.MelonError):
        opened("weather", interventions=[{"path": "0", "feature": "windy"}])


def test_each_stop_of_the_alpha_slider_gives_its_subtree():
    subtrees = list(tree.subtrees(opened("moons", pruning="cross_validation")))[-1]
    assert subtrees["cross_validated"][subtrees["chosen"]] == subtrees["cross_validated"].min()
    for alpha, leaves, error in zip(subtrees["typical"], subtrees["leaves"], subtrees["train"], strict=True):
        session = opened("moons", pruning="cost_complexity", ccp_alpha=float(alpha))
        assert (session.model.get_n_leaves(), 1 - session.scores()["train"]) == (leaves, pytest.approx(error))


def test_folding_and_the_cap_on_a_large_tree():
    assert picture(opened("weather", "id3", folded=[0, 10**6]))["diagram"]["look"].tolist() == [Look.FOLDED]
    rng = np.random.default_rng(0)
    table = ml.Table(tuple(ml.data.table.Column(name, rng.random(6000)) for name in "xy"))
    session = Session(table).open({"data": "table", "model": "cart"}).finish()
    shown = picture(session)
    assert len(shown["diagram"]["id"]) < MOST_NODES + 100 < len(session.model.tree_)
    assert shown["node"] in shown["diagram"]["id"] and Look.FOLDED in shown["diagram"]["look"]
