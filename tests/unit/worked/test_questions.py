"""A step asks its question first, and gives its answer last."""

import numpy as np
import pytest

import melonlab as ml
from melonlab.lab.calls import scene
from melonlab.lab.session import Session
from melonlab.worked.markdown import inline

SCENES = [
    {"model": "id3", "data": "watermelon-2.0"},
    {"model": "c45", "data": "watermelon-2.0a"},
    {"model": "cart", "data": "sine", "settings": {"max_depth": 2, "pruning": "cross_validation"}},
    {"model": "cart", "data": "moons", "settings": {"max_depth": 2, "pruning": "reduced_error"}},
    {"model": "mlp", "data": "xor", "settings": {"max_iter": 1}},
    {"model": "svm", "data": "blobs"},
    {"model": "svm", "data": "sine"},
]


def opened(draft):
    session = Session()
    advance = scene.open(session, draft)["first"]
    while not advance["done"]:
        advance = scene.advance(session)
    return session


@pytest.mark.parametrize("draft", SCENES, ids=lambda draft: f"{draft['model']} {draft['data']}")
def test_every_step_opens_with_a_question_and_closes_with_a_result(draft):
    session = opened(draft)
    for step in {*range(min(7, session.run.last)), session.run.last}:
        scene.change(session, {"step": step})
        for lang, mark in (("en", "?"), ("zh", "？")):
            document = scene.worked(session, lang)["step"]
            assert mark in inline(document.question)
            assert [block["kind"] for block in document.blocks if block["kind"] != "pseudocode"][
                -1
            ] == "result"


def test_no_sentence_names_the_winner_before_the_answer():
    document = scene.worked(opened(SCENES[0] | {"step": 0}), "en")["step"]
    answer = [block.get("answers", False) for block in document.blocks].index(True)
    before = [inline(block.get("spans", [])) for block in document.blocks[:answer]]
    assert inline(document.question) == "Which question parts these 17 rows best?"
    assert "texture" not in "".join(before)
    assert "texture" in inline(document.blocks[answer]["spans"])


def test_under_pre_pruning_the_answer_waits_for_the_validation_rows():
    draft = {"model": "cart", "data": "moons", "settings": {"pruning": "pre"}, "step": 0}
    blocks = scene.worked(opened(draft), "en")["step"].blocks
    marks = [block.get("answers") or block.get("id") for block in blocks]
    assert marks.index("validated") < marks.index(True)


def test_the_steepest_weight_is_the_one_that_plain_descent_moves_most():
    X, y, start = [[3.0, -9.0]], [1.0], [{"W": [[0.5, 0.5]], "b": [0.0]}]
    net = ml.MLPRegressor((), solver="sgd", max_iter=1, alpha=0, initial_weights=start).fit(X, y)
    assert np.abs(net.coefs_[0].ravel() - 0.5).argmax() == 1 and net.coefs_[0].ravel()[1] < 0.5
    answer = inline(ml.explain(net, X, y)[4].document().blocks[-2]["spans"])
    assert "w^{(1)}_ {12}" in answer and answer.endswith("so it should fall.")
