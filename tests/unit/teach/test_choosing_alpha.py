"""Practice's two choices of an α, answered here from the printed givens alone."""

import pytest

from melonlab.lab.calls import practice
from melonlab.lab.session import Session


def asked(session, step):
    session.open(session.scene | {"step": step}).finish()
    question = practice.exercise(session, "en")["questions"][0]
    grid = next(block for block in question["givens"] if block["kind"] == "grid")
    cells = [[cell[0]["text"].replace(r"\times 10^{", "e") for cell in r["cells"][1:]] for r in grid["rows"]]
    marks = [practice.mark(session, "en", False, 0, "", [k]) for k in range(len(cells))]
    numbers = [[float(cell.rstrip("}")) for cell in row] for row in cells]
    return question, numbers, [mark["slip"] or mark["outcome"] for mark in marks]


def before_the_choice(data, **settings):
    session = Session().open({"model": "cart", "data": data, "settings": settings}).finish()
    return asked(session, len(session.run.steps) - 2)


@pytest.mark.parametrize("data", ["iris", "moons", "sine"])
def test_cross_validation_takes_the_smallest_of_the_best(data):
    question, rows, marks = before_the_choice(data, pruning="cross_validation", ccp_margin=0.0)
    errors = [row[-1] for row in rows]
    best = max(k for k, error in enumerate(errors) if error == min(errors))
    assert question["name"] == "alpha"
    assert [k for k, mark in enumerate(marks) if mark == "right"] == [best]


def test_a_margin_lets_a_smaller_subtree_win():
    question, rows, marks = before_the_choice("sine", pruning="cross_validation", ccp_margin=2.0)
    margin = next(float(s["text"]) for s in question["givens"][0]["spans"] if s["text"][0].isdigit())
    errors = [row[-1] for row in rows]
    assert marks.index("right") == max(k for k, e in enumerate(errors) if e <= min(errors) + margin)
    assert marks[errors.index(min(errors))] == "no_margin"


def test_a_given_alpha_falls_in_one_subtrees_range():
    _, rows, marks = before_the_choice("iris", pruning="cost_complexity", ccp_alpha=0.1)
    best = max(k for k, (alpha,) in enumerate(rows) if alpha <= 0.1)
    assert marks[best - 1 : best + 2] == ["wrong", "right", "next_alpha"]


def test_smos_partner_promises_the_largest_rise():
    session, named = Session().open({"model": "svm", "data": "moons", "settings": {"size": 30}}).finish(), []
    for step in range(1, 7):
        question, rows, marks = asked(session, step)
        rises = [lead**2 / (2 * eta) for lead, eta in rows]
        assert question["name"] == "second"
        assert marks[rises.index(max(rises))] == "right"
        assert all(mark != "right" for mark, r in zip(marks, rises, strict=True) if r < 0.99 * max(rises))
        named += marks
    assert "widest_gap" in named
