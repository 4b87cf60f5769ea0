"""What the page is told of an exercise: the statement, the report on the scene's data, and the pictures."""

import numpy as np
import pytest

import melonlab as ml
from melonlab.lab.bridge import encode
from melonlab.lab.calls import code, exercises
from melonlab.lab.session import Session
from solutions import PLAIN, UNWEIGHTED, WITH_NUMPY, edited

NAMES = [statement["name"] for statement in exercises.statements(Session(), "en")["exercises"]]


def after_running(text, data="watermelon-2.0", model="cart"):
    session = Session().open({"model": model, "data": data})
    assert code.run(session, text) is None
    return session


def numbers(picture):
    return picture["losses" if picture["kind"] == "curve" else "values"]


def outline(sketch):
    return sketch["text"], {child["edge"]: outline(child) for child in sketch["children"]}


@pytest.mark.parametrize("data", ["penguins", "sine"])
def test_a_right_answer_draws_what_the_book_draws(data):
    session = after_running(WITH_NUMPY, data)
    for name in NAMES:
        assert exercises.verdict(session, name) == {"passed": True, "slip": ""}
        shown = exercises.pictures(session, name, "zh")
        assert ("内置" in shown["caption"]) == (data == "sine")  # which has no classes
        if shown["ours"]["kind"] != "inset":
            assert numbers(shown["hers"]) == pytest.approx(numbers(shown["ours"]), abs=0.01), name
            assert np.ptp(numbers(shown["ours"])) > 0.05
        else:  # further down, a tie may go either way
            assert shown["hers"]["data"]["text"] == shown["ours"]["data"]["text"]
        assert encode(shown)


@pytest.mark.parametrize("name", ["entropy", "gain", "id3"])
def test_the_tree_is_that_of_zhous_figure_4_4(name):
    shown = exercises.pictures(after_running(PLAIN), name, "zh")
    feature, branches = outline(shown["hers"]["data"])
    assert (feature, {value: below[0] for value, below in branches.items()}) == (
        "纹理",
        {"清晰": "根蒂", "稍糊": "触感", "模糊": "否"},
    )
    assert outline(shown["ours"]["data"])[0] == "纹理"


def test_a_slip_shows_in_the_picture():
    shown = exercises.pictures(after_running(edited(PLAIN, UNWEIGHTED), "weather"), "gain", "en")
    assert (shown["hers"]["data"]["text"], shown["ours"]["data"]["text"]) == ("humidity", "outlook")
    slips = {"(a[-1] - y)": "(y - a[-1])", "np.mean((y - K": "1 + np.mean((y - K"}
    session = after_running(edited(WITH_NUMPY, slips), "moons")
    shown = exercises.pictures(session, "backprop", "en")
    assert shown["hers"]["losses"][-1] > shown["hers"]["losses"][0] > shown["ours"]["losses"][-1]
    shown = exercises.pictures(session, "bias", "en")
    assert shown["hers"]["values"] == pytest.approx(shown["ours"]["values"] + 1)


def test_a_function_that_breaks_the_algorithm_has_no_picture_of_its_own():
    session = after_running("def kernel_matrix(X, Z, gamma): return 'K'\ndef bias(*case): return 1 / 0")
    assert exercises.pictures(session, "kernel_matrix", "en")["hers"] is None
    assert exercises.pictures(session, "bias", "en") is None
    assert exercises.report(session, "bias", "en")["line"] == 2


def test_the_check_follows_the_data_and_sees_only_training_rows():
    spy = PLAIN + "\nseen, right = [], entropy\nentropy = lambda y: seen.append(len(y)) or right(y)"
    session = after_running(spy, "iris")
    exercises.verdict(session, "entropy")
    assert max(session.namespace["seen"]) == len(session.experiment.train) < 150
    session.open({"model": "cart", "data": "wine"})
    exercises.report(session, "entropy", "en")
    assert max(session.namespace["seen"]) == len(session.experiment.train)


def test_a_missing_function_is_asked_for_by_name():
    with pytest.raises(ml.MelonError, match=r"gain\(values, labels\)"):
        exercises.verdict(after_running("def Gain(values, labels): ..."), "gain")
