"""A line of one's own against the SVM's: the numbers are right, and the contest is fair."""

import math

import numpy as np
import pytest

from melonlab.data.table import Column, Table
from melonlab.errors import MelonError
from melonlab.families.svm import calls
from melonlab.lab.changes import changed
from melonlab.lab.session import Session
from melonlab.worked.markdown import to_markdown

SOFT = [
    {"data": "moons", "C": 1.0},
    {"data": "moons", "C": 0.01},
    {"data": "moons", "C": 3.0, "scale": "standard"},
    {"data": "linear", "C": 1000.0},
    {"data": "watermelon-3.0a", "C": 50.0, "class_weight": "balanced"},
]
HARD = [{"data": "linear", "C": "inf"}, {"data": "lihang-ex7.2", "C": "inf", "scale": "standard"}]


def opened(data="linear", step=None, table=None, **settings):
    scene = {"model": "svm", "data": data, "step": step, "settings": {"kernel": "linear", **settings}}
    return Session(table).open(scene).finish()


def picture(session):
    return session.run.picture(session.moment)


def changing(session, **change):
    return session.turn_to(changed(session.resolved, change).resolved).finish()


def drawn(session, ends):
    return picture(changing(session, settings={"own_line": np.ravel(ends).tolist()}))["own"]


def working(session, lang):
    return to_markdown([calls.own_line(session, lang)])


def random_ends(session, rng):
    low, high = ([axis[end] for axis in (session.plane.x, session.plane.y)] for end in ("low", "high"))
    return rng.uniform(low, high, (2, 2))


def svms_ends(session):
    ruler = picture(session)["plane"]["ruler"]
    return np.array([ruler["width"].mean(axis=0), ruler["foot"]])


def training_rows(session):
    experiment = session.experiment
    X = np.asarray(experiment.inputs(experiment.train), dtype=float)
    return X, np.where(experiment.y(experiment.train) == session.model.class_order_[1], 1, -1)


def signed_distances(session, ends):
    (X, y), (p, q) = training_rows(session), np.asarray(session.plane.inputs(*ends.T), dtype=float)
    areas = (q[0] - p[0]) * (X[:, 1] - p[1]) - (q[1] - p[1]) * (X[:, 0] - p[0])
    return y * areas / math.dist(p, q)


@pytest.mark.parametrize("case", SOFT)
def test_a_soft_margin_has_the_least_cost_of_any_width_and_either_facing(case):
    session, rng = opened(**case), np.random.default_rng(1)
    y = training_rows(session)[1]
    C = case["C"] * np.array([len(y) / 2 / (y == one).sum() if "class_weight" in case else 1 for one in y])
    for ends in [svms_ends(session), *(random_ends(session, rng) for _ in range(6))]:
        d, low, high = signed_distances(session, ends), -200.0, 200.0
        for _ in range(6):  # P is convex in the signed length of w, so a grid can close in on its least
            lengths = np.linspace(low, high, 101)
            losses = np.maximum(0, 1 - np.outer(lengths, d))
            costs = lengths**2 / 2 + losses @ C
            best = costs.argmin()
            low, high = lengths[best - 1], lengths[best + 1]
        assert drawn(session, ends)["score"] == {
            "cost": pytest.approx(costs[best], rel=1e-5),
            "width": pytest.approx(2 / abs(lengths[best]), rel=1e-3),
            "loss": pytest.approx(losses[best].sum(), abs=1e-3),
            "wrong": (lengths[best] * d <= 0).sum(),
        }


def test_a_hard_margin_by_hand():
    """The book has (3, 3) and (4, 3) against (1, 1). The line x₁ = 2.5 is 0.5 from the first."""
    session = opened("lihang-7.1")
    own = drawn(session, [2.5, 0, 2.5, 4])
    assert own["score"] == {"width": 1, "wrong": 0, "loss": 0, "cost": 2}
    assert own["rival"] == pytest.approx({"width": 8**0.5, "wrong": 0, "loss": 0, "cost": 0.25})
    assert (own["touching"].tolist(), own["verdict"]) == ([0], "behind")
    assert own["edges"][:, 0] == pytest.approx([2, 2, 3, 3])
    assert drawn(session, [2.5, 4, 2.5, 0])["score"] == own["score"]
    assert r"2\times 0.5" in working(session, "en")
    assert drawn(session, [0, 4, 4, 0])["verdict"] == "level"


@pytest.mark.parametrize("ends", [[3.5, 0, 3.5, 4], [0.1, 5.9, 5.7, 0.3]])
def test_a_row_beyond_the_line_or_on_it_leaves_no_hard_margin(ends):
    own = drawn(opened("lihang-7.1"), ends)
    assert (own["verdict"], own["wrong"].tolist(), own["edges"]) == ("errors", [0], None)
    assert (own["score"]["width"], own["score"]["cost"]) == (0, math.inf)


@pytest.mark.parametrize("case", SOFT + HARD)
def test_no_line_beats_a_converged_svm(case):
    session, rng = opened(**case), np.random.default_rng(2)
    best, floor = svms_ends(session), session.model.dual_objective_
    assert drawn(session, best)["verdict"] == "level"
    near = [best + rng.normal(0, spread, (2, 2)) for spread in (1e-4, 1e-3, 1e-2, 0.1) for _ in range(8)]
    for ends in [*near, *(random_ends(session, rng) for _ in range(8))]:
        own = drawn(session, ends)
        assert own["verdict"] in ("level", "behind", "errors")
        assert own["score"]["cost"] >= floor * (1 - 1e-9)
        assert own["rival"]["cost"] == pytest.approx(floor, rel=2e-3)


def test_a_lead_over_an_unfinished_or_loosely_finished_svm_is_explained():
    best = svms_ends(opened("moons"))
    assert drawn(opened("moons", step=0), best)["verdict"] == "unstarted"
    assert drawn(opened("moons", step=1), best)["verdict"] == "ahead"
    loose = opened("moons", tol=1.0)
    own = drawn(loose, best)
    assert own["score"]["cost"] < own["rival"]["cost"]
    assert own["verdict"] == "level"
    assert "within its tolerance" in working(loose, "en")


@pytest.mark.parametrize(
    ("settings", "verdict"), [({"reveal": False}, "hidden"), ({"kernel": "rbf"}, "kernel")]
)
def test_the_svms_numbers_are_left_out_when_hidden_or_not_comparable(settings, verdict):
    session = opened("moons", own_line="on", **settings)
    own = picture(session)["own"]
    assert (own["verdict"], own["rival"]) == (verdict, None)
    assert "The SVM's $" not in working(session, "en")


def test_held_out_rows_do_not_count_and_slack_ends_on_the_edges():
    session = opened("moons", scale="standard", own_line="on")
    own = picture(session)["own"]
    assert len(own["fit"]) == len(session.experiment.train) < len(session.experiment.table)
    rows = np.flatnonzero(own["losses"])
    p, q = own["ends"].reshape(2, 2)
    heights = [(places - p) @ [p[1] - q[1], q[0] - p[0]] for places in (own["slack"][:, 2:], own["edges"])]
    assert heights[0] == pytest.approx(training_rows(session)[1][rows] * heights[1][2])


@pytest.mark.parametrize(
    ("data", "obstacle"),
    [
        ("sine", "regression"),
        ("pinwheel", "classes"),
        ("watermelon-3.0", "features"),
        ("lihang-5.1", "features"),
    ],
)
def test_where_a_line_does_not_apply(data, obstacle):
    session = opened(data, own_line="on", C=1.0)
    assert (picture(session)["own"], picture(session)["obstacle"]) == (None, obstacle)
    assert calls.own_line(session, "en") is None


def test_the_line_outlives_swapped_axes_and_a_visit_to_other_data():
    session = opened("moons")
    own = drawn(session, [-1, 0.5, 2, 0])
    swapped = picture(changing(session, settings={"x_axis": "x2", "y_axis": "x1"}))["own"]
    assert (swapped["ends"].tolist(), swapped["swapped"]) == ([0.5, -1, 0, 2], True)
    assert swapped["score"] == pytest.approx(own["score"])
    assert picture(changing(session, data="circles"))["own"] is None
    assert picture(changing(session, data="moons"))["own"]["score"] == pytest.approx(own["score"])


@pytest.mark.parametrize("text", ["1", "1,2,3", "1,2,1,2", "1,2,3,on", "1,2,3,nan", "[[1,2],[3,4]]", "off"])
def test_what_is_no_line_is_refused(text):
    with pytest.raises(MelonError) as refusal:
        Session().open({"model": "svm", "typed": {"own_line": text}})
    assert refusal.value.notice["values"]["setting"] == "own_line"


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_line_that_no_width_helps(lang):
    """On exclusive-or the best w is 0, for her line and for the SVM."""
    cells = {"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]}
    columns = [Column(name, np.array(values, dtype=float)) for name, values in cells.items()]
    table = Table((*columns, Column("y", np.array([0.0, 1, 1, 0]), ("no", "yes"))))
    session = opened("table", table=table)
    own = drawn(session, [0.5, 0, 0.5, 1])
    assert (own["score"]["width"], own["score"]["cost"], own["verdict"]) == (math.inf, 4, "level")
    assert r"\infty" in working(session, lang)


@pytest.mark.parametrize("step", [3, None])
@pytest.mark.parametrize("data", ["moons", "sine"])
def test_the_losses_on_the_graph_are_the_models(data, step):
    session = opened(data, step, kernel="rbf")
    rows, experiment = picture(session)["rows"], session.experiment
    f = session.model.decisions(experiment.inputs(rows["rows"]))[:, 0]
    y = experiment.outcomes[rows["rows"]]
    expected = np.maximum(0, 1 - (2 * y - 1) * f if data == "moons" else np.abs(y - f) - 0.1)
    assert rows["losses"] == pytest.approx(expected, abs=1e-9)
    assert rows["loss"] == pytest.approx(expected.sum())


def test_before_the_first_update_each_guess_parts_the_classes():
    session = opened(step=0, C="inf")
    for corners in picture(session)["plane"]["guesses"].reshape(3, 4, 2):
        nearest = np.abs(signed_distances(session, ends := (corners[:2] + corners[:1:-1]) / 2)).min()
        assert math.dist(corners[0], corners[3]) == pytest.approx(2 * nearest)
        assert drawn(session, ends)["score"]["wrong"] == 0
    assert picture(opened(step=1))["plane"]["guesses"] is None
