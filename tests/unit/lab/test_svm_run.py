"""The SVM in the lab: what the page is sent must be true of the model."""

import re

import numpy as np
import pytest
from sklearn import svm

import melonlab as ml
from melonlab.data.table import Column, Table
from melonlab.evaluate.crossval import dealt
from melonlab.families.svm import calls
from melonlab.lab.bridge import encode
from melonlab.lab.calls import scene
from melonlab.lab.session import Session
from melonlab.worked.markdown import to_markdown


def opened(data="moons", table=None, parts=(), **settings):
    return Session(table).open({"model": "svm", "data": data, "settings": settings, **dict(parts)}).finish()


def picture(session):
    return session.run.picture(session.moment)


def decisions_at(session, places):
    return session.model.decisions(session.plane.inputs(*np.reshape(places, (-1, 2)).T))[:, 0]


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
@pytest.mark.parametrize("data", ["moons", "penguins", "sine", "hills", "diabetes"])
def test_the_surface_is_the_models(data, kernel):
    session = opened(data, kernel=kernel, pair=0, max_iter=300)
    plane = picture(session)["plane"]
    drawn = plane["surface"]["values"] if plane["decision"] is None else plane["decision"]
    expected = session.model.decisions(session.plane.grid(plane["surface"]["width"]))[:, 0]
    assert drawn.ravel() == pytest.approx(expected, abs=1e-7)


def test_regions_of_several_classes_are_the_vote():
    session = opened("pinwheel")
    surface = picture(session)["plane"]["surface"]
    leaders = session.model.class_order_[surface["values"].argmax(axis=0)]
    assert (leaders == session.model.predict(session.plane.grid(surface["width"]))).all()


@pytest.mark.parametrize(("kernel", "error"), [("linear", 1e-9), ("rbf", 0.01)])
def test_slack_runs_from_each_row_to_its_margin(kernel, error):
    session = opened(kernel=kernel, scale="standard")
    segments = picture(session)["plane"]["slack"]
    short = session.model.slack_ > 1e-3
    signs = 2 * session.experiment.outcomes[session.experiment.train[short]] - 1
    assert decisions_at(session, segments[:, :2]) == pytest.approx(signs * (1 - session.model.slack_[short]))
    assert decisions_at(session, segments[:, 2:]) == pytest.approx(signs, abs=error)


def test_slack_runs_from_each_row_to_the_tube():
    session = opened("sine")
    segments = picture(session)["plane"]["slack"]
    assert len(segments) == (session.model.slack_ > 1e-3).sum()
    assert abs(segments[:, 3] - decisions_at(session, segments[:, 2:])) == pytest.approx(0.1)


def test_the_ruler_spans_the_margin():
    session = opened("lihang-ex7.2")
    ruler = picture(session)["plane"]["ruler"]
    assert decisions_at(session, [*ruler["width"], ruler["foot"]]) == pytest.approx([-1, 1, 0])
    assert np.linalg.norm(ruler["width"][1] - ruler["width"][0]) == pytest.approx(2 / 5**0.5)


def test_only_support_vectors_matter():
    before = opened(tol=1e-9)
    train, model = before.experiment.train, before.model
    safest = train[np.abs(model.decision_function(before.experiment.inputs(train))).argmax()]

    def nudged(row):
        edit = {"row": int(row), "cells": {"x1": float(before.experiment.table["x1"].values[row]) + 0.1}}
        return picture(opened(parts={"edits": [edit]}, tol=1e-9))["plane"]["decision"]

    f = picture(before)["plane"]["decision"]
    assert nudged(safest) == pytest.approx(f, abs=1e-6)
    assert nudged(train[model.support_[0]]) != pytest.approx(f, abs=1e-3)


def test_a_chosen_pair_is_taken_and_the_solver_goes_on():
    interventions = [{"step": 1, "machine": 0, "rows": [4, 1]}]
    session = opened("lihang-ex7.2", parts={"interventions": interventions, "step": 1})
    assert picture(session)["moved"] == [4, 1]
    assert session.run.model_at(session.run.last).alpha_ == pytest.approx([0.5, 0, 2, 0, 2.5], abs=0.02)


@pytest.mark.parametrize("rows", [[0, 0], [0, 9], [0], ["0", 1], None, [[0], 1]])
def test_a_bad_pair_is_refused(rows):
    with pytest.raises(ml.MelonError, match="chosen pair"):
        opened("lihang-7.1", parts={"interventions": [{"step": 1, "rows": rows}]})


def test_the_objectives_close_in():
    curve = picture(opened())["curve"]
    assert (np.diff(curve["dual"]) > 0).all()
    assert (curve["primal"] >= curve["dual"]).all()
    assert curve["primal"][-1] == pytest.approx(curve["dual"][-1], rel=1e-3)


def test_notices():
    def keys(session):
        return [notice["key"] for notice in session.run.notices(session.step)]

    assert keys(opened()) == []
    assert keys(opened(max_iter=3)) == ["error.svm_limit"]
    assert keys(opened(kernel="sigmoid")) == ["svm.notice.local"]


def test_past_the_row_limit_a_sample_is_offered():
    x = np.linspace(-1, 1, 41_000)
    table = Table((Column("x", x), Column("y", (abs(x) > 0.5) * 1.0)))
    with pytest.raises(ml.MelonError) as refusal:
        opened("table", table)
    assert refusal.value.notice["values"]["sample"] == "10000"
    assert opened("table", table, sample=400).scores()["test"] > 0.95


def test_the_gram_matrix_and_its_least_eigenvalue():
    gram = calls.gram(opened("lihang-7.1"))
    assert (gram["values"].tolist(), gram["least"]) == ([[18, 21, 6], [21, 25, 7], [6, 7, 2]], 0)
    assert calls.gram(opened(kernel="sigmoid"))["least"] < -0.1


@pytest.mark.parametrize(("lift", "coef0"), [("squares", 0), ("height", 1.5)])
def test_the_lifted_plane_is_the_degree_two_boundary(lift, coef0):
    session = opened("circles", kernel="poly", degree=2, coef0=coef0, lift=lift)
    *_, lifted = calls.lift(session)
    assert lifted["own"]
    f = session.model.decision_function(session.experiment.inputs(lifted["rows"]))
    for corner in lifted["plane"]:
        assert (lifted["points"] - corner) @ lifted["normal"] == pytest.approx(f, abs=1e-8)
    *_, other = calls.lift(opened("circles", lift=lift))
    assert (other["own"], other["accuracy"] > 0.95) == (False, True)


def test_the_map_equals_scikit_learn_on_the_same_folds():
    session = opened("watermelon-3.0a", tol=1e-6)
    *_, found = calls.tune(session)
    experiment = session.experiment
    X, y = np.asarray(experiment.fit_arguments["X"]), experiment.fit_arguments["y"]
    for row, column in ((3, 2), (2, 4), (5, 3)):
        model = svm.SVC(C=found["C"][column], gamma=found["gamma"][row], tol=1e-6)
        scores = [model.fit(X[fit], y[fit]).score(X[own], y[own]) for fit, own in dealt(experiment, 5)]
        assert found["scores"][row, column] == pytest.approx(np.mean(scores))
    assert found["scores"].flat[found["best"]] == pytest.approx(found["scores"].max())


def test_a_row_is_expanded_term_by_term():
    session = opened("lihang-7.1", focus="row:1")
    text = to_markdown([scene.worked(session, "en")["focus"]])
    for part in ("5.25 - 1.75 - 2", r"\frac{1.5}{0.707}", "2.121", r"\max(0,\ 1 - 1\times1.5)"):
        assert part in text


@pytest.mark.parametrize("data", ["iris", "weather", "lihang-5.2", "xor-gate"])
def test_every_kind_of_step_can_be_sent(data):
    session = opened(data, focus="row:2")
    for step in (0, 1, session.run.last - 1, session.run.last):
        session.open(session.scene | {"step": step})
        frame = scene.advance(session)["frame"]
        assert frame["timeline"]["step"] == step
        assert encode([frame, scene.worked(session, "zh"), calls.problem(session, "zh")])
    row = session.experiment.inputs(np.array([0]))
    assert session.run.worked_prediction(step, row, session.writer("en")).blocks


def drawn(*points, **settings):
    edits = [{"row": row, "cells": {"x1": x, "x2": y, "class": c}} for row, (x, y, c) in enumerate(points)]
    return opened("blank", parts={"edits": edits}, **settings)


CORNERS = (-2, -2, "A"), (2, 2, "A"), (-2, 2, "B"), (2, -2, "B")


def test_a_margin_that_shrinks_round_its_rows_is_still_drawn():
    assert picture(drawn(*CORNERS, C=10))["plane"]["pinched"] == [0, 1, 2, 3]
    assert picture(drawn(*CORNERS, C=100, kernel="poly", degree=2))["plane"]["pinched"] == []


def test_scale_on_a_blank_plane_says_what_it_does_and_offers_its_formula():
    plain, scale = drawn(*CORNERS), drawn(*CORNERS, gamma="scale")
    assert plain.scene["settings"]["gamma"] == plain.model.gamma_ == scale.model.gamma_ == 1
    assert plain.run.notices(plain.step) == []
    [said] = scale.run.notices(scale.step)
    assert said["values"] == {"setting": "gamma", "suggested": "0.125"}  # 1 / (2 × 4)


def test_a_map_of_too_few_rows_does_not_say_that_they_hold_one_class():
    with pytest.raises(ml.MelonError, match=r"Class “[-−]1” has too few rows for cross-validation"):
        list(calls.tune(opened("lihang-7.1")))


@pytest.mark.parametrize("unfit", [{"step": 9999}, {"machine": 7}, {"machine": 2}])
def test_a_pair_that_cannot_be_taken_is_passed_over_and_named(unfit):
    pair = {"step": 1, "machine": 0, "rows": [0, 60]}
    session = opened("iris", parts={"interventions": [pair, pair | unfit], "step": 1}, test_share=0, pair=0)
    assert picture(session)["moved"] == [0, 60]
    assert [said["values"]["intervention"] for said in session.run.notices(1)] == ["1"]


@pytest.mark.parametrize("scale", ["standard", "minmax"])
def test_a_scaled_svm_is_told_in_the_tables_units_too(scale):
    # The border is kg = 50 whatever the scaling: f = (kg − 50) / 10, and the margin is 20 kg wide.
    kg, cm = Column.numeric("kg", [40, 40, 60, 60]), Column.numeric("cm", [150, 190, 150, 190])
    table = Table((kg, cm, Column.nominal("kind", "aabb")))
    session = opened("table", table, kernel="linear", C="inf", tol=1e-9, scale=scale, focus="row:2")
    shown, writer = picture(session), session.writer("en")
    assert shown["scaled"]
    assert [*shown["unscaled"]["w"], shown["unscaled"]["width"]] == pytest.approx([0.1, 0, 20])
    problem, *_, solution = (to_markdown([document]) for document in session.run.solution(writer))
    assert "in the scaled units" in problem and "in the scaled units" in solution
    assert re.search(r"= 0\.1\S* ?\\text\{kg\} - 5\n", solution) and "= 20\n" in solution
    row = to_markdown([session.run.worked_focus(session.moment, writer)])
    assert re.search(r"\(60,.*150\) \+ \(-5\) = 1\n", row) and "= 10\n" in row


def test_only_a_scaled_table_is_said_to_be_scaled():
    for session, scaled in ((opened("moons"), False), (opened("penguins"), True)):
        text = to_markdown([session.run.worked(session.moment, session.writer("en"))])
        assert ("In the table's units" in text) is picture(session)["scaled"] is scaled
        assert picture(session)["unscaled"] is None


def test_bounds_on_b_that_cross_are_not_given_as_if_both_held():
    session = opened("blobs", size=30, kernel="linear", C=0.05)
    texts = [to_markdown([document]) for document in session.run.solution(session.writer("en"))]
    held = re.findall(r"b \\ge (\S+)\$ and \$b \\le (\S+)\$", "".join(texts))
    assert all(float(floor) <= float(ceiling) for floor, ceiling in held)
    assert "they do not agree yet" in texts[1]
    assert re.search(r"Row \d+ starts to pull, and so does row \d+", texts[1])
