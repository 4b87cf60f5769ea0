"""Between the sheets and the marking, students leave, join and mistype, and the lecturer mends her files."""

import pytest

from melonlab.lab.calls import homework, worksheet
from melonlab.lab.session import Session
from melonlab.teach.homework.handout import read_class
from unit.teach.answer_sheets import IDS, SEED, as_text, row, table

CLASS = [f"0{100 + k}" for k in range(12)]
WEAK = dict.fromkeys(IDS[:4], "0.777")


@pytest.fixture(scope="module")
def session():
    return Session().open({})


@pytest.fixture
def marked(session):
    def marked(rows, students=(), variants=12, corrections=()):
        listed = read_class("\n".join(students).encode()) if students else []
        marking = {"model": "id3", "seed": SEED, "variants": str(variants), "lang": "en", "notation": "zhou"}
        marking |= {"students": listed, "corrections": [*corrections]}
        *_, last = homework.mark(session, as_text(rows).encode(), marking)
        return last["marked"]

    return marked


def doubts(book):
    found = {s["student"]: [d["notice"]["key"].split(".")[-1] for d in s["doubts"]] for s in book["students"]}
    return {student: keys for student, keys in found.items() if keys}


def correction(book, place, about="", text=""):
    return {"row": book["students"][place]["row"], "about": about, "text": text}


@pytest.mark.parametrize("variants", [12, 5])
@pytest.mark.parametrize("says", [{}, {"variant": ""}])
@pytest.mark.parametrize("now", [CLASS[:2] + CLASS[3:], ["099", *CLASS]])
def test_everyone_keeps_her_variant_when_a_student_leaves_or_joins(marked, now, says, variants):
    dealt = {student: place % variants + 1 for place, student in enumerate(CLASS) if student in now}
    rows = [row(s, variant) | says | (WEAK if s == "0107" else {}) for s, variant in dealt.items()]
    book = marked(rows, now, min(variants, len(now)))
    assert {s["student"]: s["variant"] for s in book["students"] if s["line"]} == dealt
    assert [s["student"] for s in book["students"] if s["line"] and s["score"] < 100] == ["0107"]
    assert [warning["key"] for warning in book["warnings"]] == ["homework.list_changed"]
    assert book["warnings"][0]["values"]["student"] == ("0100" if "099" in now else "0103")
    assert doubts(book) == ({"099": ["absent"]} if "099" in now else {})


def test_a_changed_list_hides_neither_a_copy_nor_a_guess(marked):
    rows = [row(student, place + 1) for place, student in enumerate(CLASS)]
    rows[5], rows[8] = row("0105", 2), rows[8] | WEAK | {"variant": ""}
    found = doubts(marked(rows, CLASS[::-1]))
    assert found == {"0101": ["shared"], "0105": ["shared"], "0108": ["guessed"]}


def test_a_mistyped_variant_is_the_lists_until_the_lecturer_says_otherwise(marked):
    rows = [row(student, place + 1) for place, student in enumerate(CLASS[:4])]
    rows[1]["variant"] = "3"
    book = marked(rows, CLASS[:4])
    assert (doubts(book), book["students"][1]["score"]) == ({"0101": ["not_hers"]}, 100)
    book = marked(rows, CLASS[:4], corrections=[correction(book, 1, "variant", "4")])
    assert book["students"][1]["variant"] == 4
    assert "variant" not in [doubt["about"] for doubt in book["students"][1]["doubts"]]


@pytest.mark.parametrize("typed", ["0101", "0110x", ""])
def test_a_mistyped_student_is_offered_the_absent_one_who_had_that_variant(marked, typed):
    rows = [row(student, place + 1) for place, student in enumerate(CLASS[:4])]
    rows[3]["student"] = typed
    book = marked(rows, CLASS[:5])
    [likely] = [d["likely"] for d in book["students"][3]["doubts"] if d["about"] == "student" and d["likely"]]
    book = marked(rows, CLASS[:5], corrections=[correction(book, 3, "student", likely)])
    assert (likely, doubts(book), book["students"][3]["score"]) == ("0103", {"0104": ["absent"]}, 100)


def test_corrections_follow_their_rows_into_a_mended_file(marked):
    rows = [row("a", 1, gain1="15-Jul"), row("b", 2, gain1="?"), row("c", 3), row("c", 3)]
    book = marked(rows)
    made = [
        correction(book, 0, "gain1", row("", 1)["gain1"]),
        correction(book, 1, "gain1"),
        correction(book, 2),
    ]
    book = marked([row("b", 2), rows[3], rows[0]], corrections=made)
    assert [(s["student"], s["score"]) for s in book["students"]] == [("b", 100), ("c", 100), ("a", 100)]
    assert [each["row"] in book["rows"] for each in made] == [True, False, False]


def test_a_name_goes_with_the_number_everywhere(marked, session):
    students = ["ID number;Surname;First name", "01;Lee;Ann", "02;王;伟"]
    book = marked([row("1", 1), row("王伟", 2)], students)
    assert [(s["student"], s["name"]) for s in table(book["csv"])] == [("01", "Lee Ann"), ("02", "王伟")]
    assert marked([row("ann lee", 1)], students)["students"][0]["student"] == "01 Lee Ann"
    listed = read_class("\n".join(students).encode())
    *_, sheets = worksheet.text(session, "id3", SEED, "2", "sheet", "en", "latex", listed)
    heads = [line for line in sheets.splitlines() if "markright" in line]
    assert all(part in heads[1] for part in ("02 王伟", "variant 2", "batch"))
    named = marked([{"姓名": "王伟"} | row("02", 2)])
    assert named["students"][0]["student"] == "02 王伟"


def test_the_brief_key_has_a_row_for_each_variant_and_no_seed(session):
    *_, text = worksheet.text(session, "id3", SEED, "3", "answers", "en", "markdown")
    rows = [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("|")]
    assert [cells[-3:] for cells in rows[2:]] == [[*row("", k).values()][-3:] for k in (1, 2, 3)]
    assert SEED not in text


@pytest.mark.parametrize("variants", [13, 12, 5])
@pytest.mark.parametrize("source", [5, 7])
def test_a_late_joiner_hides_no_copier_when_the_variants_go_round(marked, variants, source):
    rows = [row(student, place % variants + 1) for place, student in enumerate(CLASS)]
    rows[6] = row("0106", source % variants + 1)
    found = doubts(marked(rows, ["099", *CLASS], variants))
    assert found["0106"] == ["shared"] and set(found) <= {"099", "0106", CLASS[source]}
