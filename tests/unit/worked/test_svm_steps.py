"""The SVM's worked steps: the books' formulas, applied to the facts, must give what the solver did."""

import re

import numpy as np
import pytest

import melonlab as ml
from melonlab.svm.dual import Standing
from melonlab.worked.markdown import inline

rng = np.random.default_rng(3)
X = rng.normal(size=(14, 2)).round(1)
X[13] = X[0]
CLASSES = np.array([0, 1] * 7)
TARGET = X[:, 0] ** 2 + rng.normal(size=14) / 3
FITS = {
    "linear": (ml.SVC(kernel="linear"), CLASSES),
    "weighted": (ml.SVC(kernel="poly", coef0=1, class_weight={1: 3}), CLASSES),
    "sigmoid": (ml.SVC(kernel="sigmoid", gamma=2, coef0=1), CLASSES),
    "three classes": (ml.SVC(), np.arange(14) % 3),
    "regression": (ml.SVR(), TARGET),
}


def explained(name, **arguments):
    model, y = FITS[name]
    return ml.explain(model.fit(X, y, **arguments), X, y, **arguments)


def updates(steps):
    return [step.facts for step in steps if hasattr(step.facts, "eta")]


@pytest.mark.parametrize("chosen", [[], [(1, 1, 0), (2, 3, 4), (3, 13, 0), (4, 1, 0)]])
@pytest.mark.parametrize("name", FITS)
def test_each_update_follows_the_books(name, chosen):
    steps = updates(explained(name, chosen=chosen))
    assert len(steps) > 4
    for facts in steps:
        first, second, (K11, _, K12) = facts.first, facts.second, facts.kernels
        if facts.unclipped is None:
            assert min(abs(facts.new_second - end) for end in (facts.low, facts.high, second.alpha)) < 1e-9
        else:
            assert facts.new_second == pytest.approx(
                np.clip(facts.unclipped, facts.low, facts.high), abs=1e-9
            )
        move = second.sign * (facts.new_second - second.alpha)
        assert facts.new_first == pytest.approx(first.alpha - first.sign * move, abs=1e-9)
        assert facts.named_b[0] == pytest.approx(facts.old_b - first.error + move * (K11 - K12), abs=1e-9)
        rise = move * (first.error - second.error) - facts.eta * move**2 / 2
        assert facts.new_dual - facts.old_dual == pytest.approx(rise, abs=1e-9)
        assert rise >= 0
        if not facts.by_user:
            can_rise = [v for v in facts.listed if (v.alpha < v.C if v.sign > 0 else v.alpha > 0)]
            assert first.error == pytest.approx(min(v.error for v in can_rise), abs=1e-8)
            assert facts.partners[0].variable.row == second.row


def test_a_chosen_pair_keeps_its_order():
    for pair in ((0, 1), (1, 0)):
        facts = explained("linear", chosen=[(1, *pair)])[1].facts
        assert (facts.by_user, facts.first.row, facts.second.row) == (True, *pair)


def test_li_hang_example_by_hand():
    X, y = ml.load_dataset("lihang-7.1").xy()
    problem, update, solution = ml.explain(ml.SVC(kernel="linear", C=np.inf).fit(X, y), X, y)
    dual = re.sub(r"[{} ]|\\alpha_", "", problem.to_markdown())
    assert "(181^2+252^2+23^2+4212-1213-1423)" in dual  # 18α₁² + 25α₂² + 2α₃² + 42α₁α₂ − 12α₁α₃ − 14α₂α₃
    facts = update.facts
    assert (facts.first.error, facts.second.error, facts.eta, facts.unclipped) == (-1, 1, 8, 0.25)
    assert (facts.low, facts.high, facts.offset.b) == (0, np.inf, -2)
    assert solution.facts.support_rows == [0, 2]
    assert [v.standing for v in solution.facts.listed] == [Standing.ON] * 2
    assert "0.5x^{(1)} + 0.5x^{(2)} - 2" in solution.to_markdown()


@pytest.mark.parametrize("name", ["linear", "weighted", "regression"])
def test_the_solution_is_the_fitted_model(name):
    facts, model = explained(name)[-1].facts, FITS[name][0]
    assert facts.support_rows == sorted(model.support_)
    assert (facts.offset.b, facts.dual) == pytest.approx((model.intercept_[0], model.dual_objective_))
    assert facts.w_squared / 2 + facts.penalty == pytest.approx(model.primal_objective_)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("name", FITS)
def test_every_step_can_be_written(name, lang):
    for step in explained(name):
        text = step.to_markdown(lang, notation="li").replace(inline(step.document(lang).question), "", 1)
        assert not re.search(r"\{\{\w+\}\}(?!\})|\bnan\b|None|\?", re.sub(r"\{\{-?\d+\}", "", text))


def test_custom_kernels_can_be_explained():
    for model, inputs in ((ml.SVC(kernel="precomputed"), X @ X.T), (ml.SVC(kernel=lambda A, B: A @ B.T), X)):
        steps = ml.explain(model.fit(inputs, CLASSES), inputs, CLASSES)
        assert steps[1].facts.eta == pytest.approx(explained("linear")[1].facts.eta)
        assert all(step.to_markdown() for step in (steps[0], steps[1], steps[-1]))


@pytest.mark.parametrize(
    ("model", "y", "other"),
    [
        (ml.SVC(), CLASSES, {"X": X[::-1], "y": CLASSES}),
        (ml.SVC(), CLASSES, {"X": X + 1, "y": CLASSES}),
        (ml.SVC(), CLASSES, {"X": X[:, :1], "y": CLASSES}),
        (ml.SVC(), CLASSES, {"X": X, "y": CLASSES + 1}),
        (ml.SVC(), CLASSES, {"X": X, "y": CLASSES, "sample_weight": np.arange(1, 15)}),
        (ml.SVR(), TARGET, {"X": X, "y": TARGET + 1}),
    ],
)
def test_another_fit_is_not_explained_in_the_models_name(model, y, other):
    assert len(ml.explain(model.fit(X, y), X, y)) > 2
    with pytest.raises(ml.MelonError, match="does not arrive at this model"):
        ml.explain(model, **other)


def test_a_row_on_the_margin_shows_no_slack_and_the_lagrangian_has_a_line_for_each_row():
    points = np.array([[1, 2], [2, 1], [2, 3], [3, 1.5], [4, 5], [5, 3.5], [6, 5], [5, 6]])
    labels = np.repeat([0, 1], 4)
    model = ml.SVC(kernel="linear").fit(points, labels)
    problem, *_, solution = ml.explain(model, points, labels)
    assert 0 < model.slack_.max() < model.tol and model.alpha_.max() < model.C
    lines = solution.to_markdown().splitlines()
    assert [line.split(" | ")[-2] for line in lines if line.endswith("on the margin |")] == ["0"] * 3
    assert any("remainders" in line for line in lines)
    assert sum(line.startswith(r"\quad {} - ") for line in problem.to_markdown().splitlines()) == 8
