"""What a student is told must be about her own question, and true of what she did."""

import re

import pytest

from melonlab.teach.marking import Number
from melonlab.teach.worksheets import topics
from melonlab.teach.worksheets.cloze import cloze
from unit.teach.test_fair_marking import batch_of, key_of, results


def numbers_in(text):
    text = re.sub(r"\\times 10\^\{(-?\d+)\}", r"e\1", text.replace("−", "-"))
    return [float(each) for each in re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", text)]


@pytest.mark.parametrize("model", topics().words)
def test_each_working_arrives_at_its_own_answer(model):
    for variant in range(1, 6):
        for question in batch_of(model).questions(variant):
            if isinstance(answer := question.answer, Number):
                ends = [block["parts"][-1] for block in question.working if block["kind"] == "formula"]
                said = [span["text"] for block in question.working for span in block.get("spans", [])]
                found = numbers_in(" ".join([*ends, *said]))
                values = [answer.value, 100 * answer.value] if answer.share else [answer.value]
                near = 0.051 if answer.share else 0.00051
                assert any(abs(each - value) < near for each in found for value in values), question.id


def test_each_cut_shows_its_own_branches():
    asked = {question.id: question for question in batch_of("regression").questions(1)}
    for id, cut in (("split1", 3), ("split2", 5), ("split3", 7)):
        for row in asked[id].working[0]["rows"]:
            assert numbers_in("".join(span["text"] for span in row["cells"][1])) == [cut]


def test_dividing_each_squared_error_by_its_rows_is_named_and_her_root_follows():
    followed = 0
    for variant in range(1, 21):
        problem = batch_of("regression").problem(variant)
        hers = [problem.y[left[:-1]].var() + problem.y[~left[:-1]].var() for left in problem.goes_left]
        answers = {f"split{k}": f"{value:.3f}" for k, value in enumerate(hers, 1)}
        found = results("regression", variant, answers | {"root": "ABCD"[hers.index(min(hers))]})
        root = found.pop("root")
        assert root in ("right", "followed") and set(found.values()) == {"each_averaged"}
        followed += root == "followed"
    assert followed


def test_a_bound_that_two_slips_give_is_named_by_the_other_bound():
    # A variant in which both slips give L = 0, and they differ in H.
    variant, low, high = next(
        (variant, asked["low"], asked["high"])
        for variant in range(1, 51)
        for asked in [{question.id: question.answer for question in batch_of("svm").questions(variant)}]
        if asked["low"].value > 0 == asked["low"].slips["other_case"]
        and asked["high"].slips["other_case"] < asked["high"].value
    )

    def named(H):
        return results("svm", variant, key_of("svm", variant) | {"low": 0, "high": H, "new2": ""})["low"]

    assert named(f"{high.slips['other_case']:.3f}") == "other_case"
    assert named(f"{high.value:.3f}") == "box_only"
    assert named("") == named("7") == "wrong"
    assert low.mark("0").slip is None
    question = next(each for each in batch_of("svm").questions(variant) if each.id == "low")
    assert "#" not in cloze(question, batch_of("svm").writer)
