"""One answer, as a student writes it or a spreadsheet spoils it."""

import pytest

from melonlab.teach.homework.answers import mark_answers
from melonlab.teach.worksheets.answers import plain
from unit.teach.answer_sheets import batch_of, row


def spelt(model, id, text):
    return mark_answers(batch_of(model), 1, {id: text})[id].result


def test_answers_are_read_as_practice_reads_them():
    right = row("", 1, "c45")
    x, root, support = float(right["iv1"]), right["root"], row("", 1, "svm")["support"]
    assert x > 1  # so that with a decimal comma it looks like thousands
    for text in (f"{x:.3f}".replace(".", ","), f"{x:.1%}", f"{round(x * 300)}/300", f"{x:.2e}", f"{x:.2f}"):
        assert spelt("c45", "iv1", text) == "right", text
    letter = "ABC"[min(batch_of("c45").questions(1)[-3].answer.right)]
    for text in (
        root.upper(),
        letter.lower(),
        f"{letter}. {root}",
        f"{root} ≤ 3",
        row("", 1, "c45", "zh")["root"],
    ):
        assert spelt("c45", "root", text) == "right", text
    assert [spelt("c45", "root", text) for text in ("A or B", f"not {root}", "D")] == ["unreadable"] * 3
    negative = next(id for id, text in row("", 1, "svm").items() if text.startswith("-"))
    assert spelt("svm", negative, "(2)") == "unreadable"
    for gap in (",", "", "、", "; ", " and "):
        assert spelt("svm", "support", gap.join(support.split()[::-1])) == "right", gap
    assert [spelt("svm", "support", text) for text in ("1 2 3 4 5 6", "7", "2005-01-03")] == [
        "wrong",
        "unreadable",
        "date",
    ]


def test_answers_as_students_shorten_them():
    right = row("", 1, "pruning")
    node, percent = right["weakest"][-1], f"{100 * float(right['accuracy']):.0f}"
    assert {spelt("pruning", "weakest", text) for text in (node, f"node{node}", f"结点{node}")} == {"right"}
    for texts in (("keep", "prune"), ("保留", "剪枝")):
        assert {spelt("pruning", "prune2", text) for text in texts} == {"right", "wrong"}
    assert [spelt("pruning", "weakest", text) for text in ("node", "no", "4")] == ["unreadable"] * 3
    assert spelt("pruning", "accuracy", percent) == "right"
    assert spelt("pruning", "accuracy", right["accuracy"] + "%") == "unreadable"
    assert [spelt("pruning", "g1", text) for text in ("(空)", "（跳过）")] == ["blank"] * 2
    cut = plain(batch_of("regression").questions(1)[6].options[0]).replace(" ≤ ", "<=")
    assert spelt("regression", "root", cut) == spelt("regression", "root", "A")
    assert spelt("regression", "root", "3") == "unreadable"  # the cut at 3, or the third option?
    assert (
        spelt("svm", "support", ", ".join(f"x{k}" for k in row("", 1, "svm")["support"].split())) == "right"
    )


DATES = "15-Jul|Jul-15|Jul 15|15. Jul|15. Okt|2026-07-15|2026/7/15|7/15/2026|15.07.2026|15.07.|7月15日"


@pytest.mark.parametrize(
    "text", [*DATES.split("|"), "46218", "46218.0", "2026-07-15 00:00:00", "15/07", "7-15", "16619", "Jul-45"]
)
def test_a_fraction_that_became_a_date_is_not_marked(text):
    assert spelt("id3", "gain1", text) == "date"
