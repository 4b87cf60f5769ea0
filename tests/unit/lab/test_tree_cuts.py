"""The numbers that follow a dragged cut, against the same sums done row by row."""

import numpy as np
import pytest

from melonlab.families.tree import calls
from melonlab.lab.calls import scene
from melonlab.lab.session import Session

UNPRUNED = {"pruning": "none"}


def opened(data, interventions=(), model="cart", step=None, **settings):
    draft = {"data": data, "model": model, "settings": UNPRUNED | settings, "step": step}
    return Session().open(draft | {"interventions": list(interventions)}).finish()


def cuts_of(session):
    return {cut["node"]: cut for cut in session.run.picture(session.moment)["cuts"]}


def gini(y):
    return 1 - ((np.unique(y, return_counts=True)[1] / len(y)) ** 2).sum()


def gain_by_hand(x, y, threshold, regression):
    sides = y[x <= threshold], y[x > threshold]
    if regression:
        return len(y) * y.var() - sum(len(side) * side.var() for side in sides)
    return gini(y) - sum(len(side) * gini(side) for side in sides) / len(y)


@pytest.mark.parametrize(("data", "feature"), [("moons", "x1"), ("diabetes", "bp")])
@pytest.mark.parametrize("node", [0, 2])
def test_every_cut_has_its_counts_and_gain(data, feature, node):
    session = opened(data, max_depth=3)
    experiment, regression = session.experiment, data == "diabetes"
    rows = np.intersect1d(calls.rows(session, node), experiment.train)
    y, options = experiment.outcomes[rows], calls.cut_options(session, node, feature)
    columns = {name: experiment.table[name].values[rows] for name in experiment.features}
    x = columns[feature]
    assert options["lows"].tolist() == np.unique(x)[:-1].tolist()
    for at, threshold in enumerate(options["thresholds"]):
        assert (options["below"][at], options["above"][at]) == ((x <= threshold).sum(), (x > threshold).sum())
        assert options["gains"][at] == pytest.approx(gain_by_hand(x, y, threshold, regression), abs=1e-6)
    gains = [gain_by_hand(x, y, cut, regression) for x in columns.values() for cut in np.unique(x)[:-1]]
    assert options["best"] == pytest.approx(max(gains))


def test_rows_with_a_gap_count_on_neither_side():
    session = opened("penguins", max_depth=1, test_share=0)
    known = np.isfinite(session.experiment.table["body_mass_g"].values[session.experiment.train])
    options = calls.cut_options(session, 0, "body_mass_g")
    assert not known.all()
    assert set(options["below"] + options["above"]) == {known.sum()}


def test_only_a_number_at_a_node_that_was_searched_has_cuts():
    session = opened("watermelon-3.0", model="id3")
    assert calls.cut_options(session, 0, "密度")["greedy"] is None  # the algorithm asks about texture
    leaf = int(session.model.tree_.leaves[-1])
    for node, feature in [(0, "纹理"), (0, "no such"), (leaf, "密度"), (-1, "密度"), (999, "密度")]:
        assert calls.cut_options(session, node, feature) is None


def test_her_cut_keeps_its_curve_and_knows_the_way_back():
    usual = cuts_of(opened("moons", step=0))[0]
    session = opened("moons", [{"path": [], "feature": usual["feature"], "threshold": 0.9}], step=0)
    hers = cuts_of(session)[0]
    assert usual["options"] is None and hers["threshold"] == 0.9 and not hers["pruned"]
    assert hers["options"]["thresholds"][hers["options"]["greedy"]] == usual["threshold"]
    insets = [block for block in scene.worked(session, "en")["step"].blocks if block["kind"] == "inset"]
    assert [inset["name"] for inset in insets] == ["tree.cuts", "tree.choose"]
    assert insets[0]["data"]["best"][0] == usual["threshold"]


def test_her_cut_is_still_drawn_once_pruning_has_removed_it():
    choice = {"path": [], "feature": "x1", "threshold": 0.5}
    cut = cuts_of(opened("moons", [choice], pruning="cost_complexity", ccp_alpha=1.0))[0]
    assert (cut["threshold"], cut["pruned"]) == (0.5, True)


def test_a_drag_grows_the_greedy_tree_once():
    session = opened("moons")
    first = session.run
    for threshold in (0.4, 0.5):
        choice = {"path": [], "feature": "x1", "threshold": threshold}
        scene.change(session, {"interventions": [choice]}, halted=False)
        assert session.finish().run.greedy is first
