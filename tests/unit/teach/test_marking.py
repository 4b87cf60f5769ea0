import math

import pytest

from melonlab.errors import MelonError
from melonlab.teach.marking import Choice, Number, Selection, read_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *{
            "0.971": 0.971,
            " .5 ": 0.5,
            "0,971": 0.971,
            "1,234,567.5": 1234567.5,
            "−7/15": -7 / 15,
            "7 / -15": -7 / 15,
            "-(1/4)": -0.25,
            "71.4 %": 0.714,
            "－０．２５": -0.25,
            "３／７": 3 / 7,
            "0。5": 0.5,
            "4.4E-4": 0.00044,
            "4.4 × 10^-4": 0.00044,
            "2/√5": 2 / math.sqrt(5),
            "2*sqrt(2)": math.sqrt(8),
        }.items()
    ],
)
def test_reads(text, value):
    assert read_number(text).value == pytest.approx(value)


@pytest.mark.parametrize(
    "text", ["", "-", "abc", "1/0", "1/2/3", "1 3/2", "10²", "nan", "inf", "1e999", "1+1", "1..2", "9" * 99]
)
def test_refuses(text):
    with pytest.raises(MelonError, match="fraction"):
        read_number(text)


def test_what_is_written_around_one_number_is_passed_over():
    around = "≈0.97|0.97 bits|= 0.97|＝０．９７|~0,97|约0.97比特|Gain(D, a) ≈ 0.97|g1 = 1 - 0.03 = 0.97 bit"
    assert {read_number(text) for text in around.split("|")} == {(0.97, 0.01)}
    assert {read_number(text).value for text in ("4个", "4 leaves", "4个叶结点")} == {4}
    assert read_number("= 1,522 bits", near=1.5).value == 1.522
    mixed = [read_number(text).value for text in ("43 1/3", "-1 1/2", "2又1/4", "33 1/3%")]
    assert mixed == pytest.approx([130 / 3, -1.5, 2.25, 1 / 3])
    for text in ("<= 3", "!= 3", "a = 1, b = 2", "1 or x = 2", "0.2~0.3", "3 =", "4 nats", "1.5 1/2"):
        with pytest.raises(MelonError):
            read_number(text)


def test_the_books_rounding_is_accepted_but_a_guess_is_not():
    gain = Number(0.108125, {"ln": 0.074947, "unweighted": 0.117428}, scale=0.998)
    outcomes = {text: gain.mark(text).outcome for text in ("0.109", "0.11", "10.8%", "0.14", "0", "0.2")}
    assert list(outcomes.values()) == ["right"] * 3 + ["wrong"] * 3
    assert gain.mark("0.075").slip == "ln"
    assert gain.mark("0.117").slip == "unweighted"  # although it is within two places' rounding


def test_too_few_digits_to_show_the_change_are_not_marked():
    weight = Number(0.1497807, {"sign": 0.1502193}, scale=0.00022)
    verdicts = [weight.mark(text) for text in ("0.15", "0.14978", "0.15022")]
    assert verdicts == [("rough", None), ("right", None), ("slip", "sign")]


def test_a_slip_that_changes_nothing_is_no_slip():
    assert Number(0.0, {"sign": 0.0, "other": math.nan}).mark("0").outcome == "right"


def test_either_side_of_a_tie():
    choice = Choice(frozenset({0, 2}), {"worst": 1})
    assert [choice.mark([k]).outcome for k in range(4)] == ["right", "slip", "right", "wrong"]
    assert choice.mark([0, 2]).outcome == "wrong"
    rows = Selection(frozenset({0, 1}), frozenset({2}), {"inside": frozenset({0})})
    assert [rows.mark(c).outcome for c in ([1, 0], [0, 1, 2], [0, 2], [3])] == [
        "right",
        "right",
        "slip",
        "wrong",
    ]


def test_a_short_answer_is_right_only_if_it_just_leaves_out_a_zero():
    assert [Number(value).mark("8").outcome for value in (7.96, 7.933, 7.6, 7.4)] == [
        "right",
        "rough",
        "rough",
        "wrong",
    ]
