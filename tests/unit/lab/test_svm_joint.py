"""The joint step in the lab: its working, its place on the timeline, and maps that start from neighbours."""

import re
import warnings

import numpy as np
import pytest

import melonlab as ml
from melonlab.families.svm.run.tuning import mapping
from melonlab.families.svm.teach.practice import practice
from melonlab.lab.calls import sweeps
from melonlab.lab.session import Session


def opened(data="moons", step=None, **settings):
    return Session().open({"model": "svm", "data": data, "settings": settings, "step": step}).finish()


@pytest.mark.parametrize("kind", [ml.SVC, ml.SVR])
def test_the_written_system_is_the_one_that_was_solved(kind):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 2))
    y = X[:, 0] + rng.normal(size=60)
    y = y > 0 if kind is ml.SVC else y
    steps = ml.explain(kind(kernel="poly", gamma=1, degree=2, coef0=1, C=3).fit(X, y), X, y)
    joints = [step for step in steps if hasattr(step.facts, "stopped")]
    assert any(step.facts.stopped for step in joints)
    for step in joints:
        before, after = step.facts.before, step.facts.after
        d = np.array([old.sign * (new.alpha - old.alpha) for old, new in zip(before, after, strict=True)])
        rows, free = X[[v.row for v in before]], [0 < v.alpha < v.C for v in after]
        K = (rows @ rows.T + 1) ** 2
        written = len(before) if len(before) <= 4 else 3
        assert step.facts.gram == pytest.approx(K[:written, :written])
        assert d.sum() == pytest.approx(0, abs=1e-8)
        assert np.ptp((K @ d + [v.error for v in before])[free]) < 1e-4  # all that is left is Δb
        assert step.facts.stopped == free.count(False)
        for lang in ("en", "zh"):
            text = step.to_markdown(lang)
            assert not re.search(r"\{\{[a-z]+\}\}|\bnan\b|None", text)
            assert text.count(r"\Delta b") == 1 + written


def test_a_joint_step_is_on_the_timeline_and_practice_passes_over_it():
    step = min(opened(C=100).run.training.solvers[0].history.joint)
    session = opened(step=step, C=100)
    run = session.run
    assert run.timeline(step)["label"]["key"] == "svm.timeline.joint"
    free = run.experiment.train[run.training.state(0, step - 1).free]
    picture = run.picture(session.moment)
    assert picture["moved"] == free.tolist()
    assert {1, 2, 3, step} <= set(picture["curve"]["steps"])
    before = opened(step=step - 1, C=100)
    exercise = practice(before.run, before.moment, before.writer("en"), skip=False)
    assert exercise.target == step + 1
    assert exercise.questions[0].givens[0]["kind"] == "note"


@pytest.mark.parametrize("kind", [ml.SVC, ml.SVR])
@pytest.mark.parametrize(("kernel", "columns", "method"), [("linear", 2, "Newton"), ("rbf", 40, "Conjugate")])
def test_a_leap_is_worked_with_the_numbers_of_the_models_before_and_after(kind, kernel, columns, method):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, columns))
    y = X[:, 0] + rng.normal(size=200)
    y = y > 0 if kind is ml.SVC else y
    with warnings.catch_warnings(action="ignore"):
        before, after = (kind(kernel=kernel, C=10, max_iter=steps).fit(X, y) for steps in (30, 31))
        step = ml.explain(after, X, y)[31]
    assert step.facts.duals == pytest.approx((before.dual_objective_, after.dual_objective_))
    assert step.facts.violators[0] > 80 > step.facts.violators[1]
    assert [v.f for v in step.facts.after] == pytest.approx(
        after.decisions(X[[v.row for v in step.facts.after]])[:, 0]
    )
    assert method in step.to_markdown("en")
    assert not re.search(r"\{\{[a-z]+\}\}|\bnan\b|None", step.to_markdown("en") + step.to_markdown("zh"))


def test_a_leap_is_on_the_timeline_and_practice_passes_over_it():
    session = opened(step=30, kernel="linear", C=100, data="xor")
    assert session.run.timeline(31)["label"]["key"] == "svm.timeline.leap"
    assert practice(session.run, session.moment, session.writer("en"), skip=False).target > 31


@pytest.mark.parametrize("work", ["map", "sweep"])
def test_a_fit_starts_only_from_one_on_the_same_rows(monkeypatch, work):
    session, begin, start_near, starts = opened(kernel="linear"), ml.SVC.begin, ml.SVC.start_near, []

    def noting_rows(model, X, *rest):
        model.seen = np.array(X)
        assert not hasattr(model, "offered") or np.array_equal(model.offered, model.seen)
        return begin(model, X, *rest)

    def noting_start(model, neighbour):
        model.offered = neighbour.seen
        starts.append(model)
        start_near(model, neighbour)

    monkeypatch.setattr(ml.SVC, "begin", noting_rows)
    monkeypatch.setattr(ml.SVC, "start_near", noting_start)
    if work == "map":
        list(mapping(session.experiment, session.resolved.estimator()))
    else:
        list(sweeps.curve(session, "C", 5, "0.01 0.1 1 10 100 1000"))
    assert len(starts) == 5 * 5
