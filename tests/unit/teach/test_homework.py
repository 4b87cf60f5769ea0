"""From the blank sheet to a gradebook, with files as forms and spreadsheets save them."""

import io
import zipfile
from datetime import date
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from openpyxl import Workbook

from melonlab.cli import main
from melonlab.lab.calls import homework, worksheet
from melonlab.lab.session import Session
from melonlab.teach.homework.tables import slip_name
from melonlab.teach.worksheets import topics
from melonlab.teach.worksheets.answers import plain
from melonlab.words import LANGUAGES, say
from unit.teach.answer_sheets import IDS, SEED, as_text, batch_of, row, table


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "melonlab.cli.terminal.PATIENCE", float("inf")
    )  # or a slow machine adds progress bars


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main([*words, *([] if "--seed" in words else ["--seed", SEED])]) == status
        return capsys.readouterr()

    return run


@pytest.fixture
def mark(run):
    def mark(content, *words, status=0):
        content = as_text(content) if isinstance(content, list) else content
        Path("answers").write_bytes(content.encode() if isinstance(content, str) else content)
        said = run("mark", "answers", *words, status=status)
        return table(said.out), said.err

    return mark


def scores(book):
    return [(entry["student"], entry["score"]) for entry in book]


@pytest.mark.parametrize("model", topics().words)
def test_the_blank_sheet_filled_in_from_the_key_scores_100(run, mark, model):
    Path("class").write_text("学号,姓名\n007,张三\n0120,李四\n31,王五\n", "gb18030")
    words = ["--model", model, "--students", "class"]
    blank = run("worksheet", *words, "--format", "csv").out
    key = run("worksheet", *words, "--format", "csv", "--key", "--lang", "zh").out
    assert key.removeprefix("\ufeff").startswith("variant,question,answer")
    sheets, rows = run("worksheet", *words).out, table(blank)
    assert SEED not in blank + sheets
    assert {cell for each in rows for cell in [*each.values()][3:]} == {""}
    for answer in table(key):
        rows[int(answer["variant"]) - 1][answer["question"]] = answer["answer"]
        assert sheets.count(rf"\[{answer['question']}\]") == 3
    assert "Name: 0120 李四" in sheets.split("\n---\n")[1]
    book, said = mark(rows, "--model", model)
    assert scores(book) == [("007", "100"), ("0120", "100"), ("31", "100")]
    assert said.count("\n") == 1


def test_the_gradebook_names_slips_and_a_blank_is_nought(mark):
    nats = f"{float(row('', 1)['entropy']) * 0.693147:.3f}"
    book, said = mark(
        [row("a", 1, entropy=nats), row("b", 2, leaves=""), row("c", 3, **dict.fromkeys(IDS, ""))]
    )
    assert [*book[0]][:2] == ["student", "score"]
    assert scores(book) == [("a", "85.7"), ("b", "85.7"), ("c", "0")]
    assert (book[0]["entropy"], book[0]["gain1"], book[0]["slips"]) == ("0", "1", "ln for log2 (entropy)")
    assert [entry["check"] for entry in book] == ["", "", ""]
    assert "57.1" in said


def test_a_variant_beyond_the_rest_is_listed_when_nobody_says_how_many_were_set(mark):
    weak = dict.fromkeys(IDS[:4], "0.777")
    rows = [*(row(f"s{k}", k) for k in range(1, 5)), row("last", 5, **weak), row("typo", 2, **weak)]
    book, _ = mark([*rows[:-1], rows[-1] | {"variant": "22"}])
    assert [entry["student"] for entry in book if entry["check"]] == ["typo"]
    assert "stop at 5" in book[-1]["check"]


def test_what_cannot_be_marked_is_listed_on_the_terminal_and_in_the_gradebook(mark):
    rows = [row("ann", 1, gain1="about 0.3"), row("bo", 2, gain2="15-Jul"), row("cy", 3) | {"variant": "9"}]
    rows += [row("Di", 4), row("di ", 4, root=""), row("ed", 5) | {"variant": "6"}, row("", 5), row("fay", 6)]
    book, said = mark(as_text(rows) + "gus,1,0,97,0,1,0,2,0,3,A,4,yes\n", "--variants", "8")
    checks = [
        "unreadable",
        "date",
        "unknown variant 9",
        "lines 5, 6",
        "lines 5, 6",
        "fit variant 5",
        "no student",
    ]
    for entry, check in zip(book, [*checks, "", "more cells"], strict=True):
        assert check in entry["check"] and entry["check"] in said
    assert (book[0]["gain1"], book[1]["gain2"], book[2]["score"], book[8]["score"]) == ("", "", "", "")
    assert (book[7]["score"], book[7]["check"]) == ("100", "")


def test_the_class_list_gives_variants_and_zeros_back_and_finds_who_is_missing(mark):
    Path("class").write_text("0011\n0012\n0013\n0014\n")
    rows = [row("11", 1) | {"variant": ""}, row("0012", 1), row("0014", 1), row("99", 2)]
    book, _ = mark(rows, "--students", "class", "--variants", "3")
    assert [(e["student"], e["variant"], e["score"] == "100", bool(e["check"])) for e in book] == [
        ("0011", "1", True, False),
        ("0012", "1", True, True),  # she handed in a friend's variant, which is listed
        ("0014", "1", True, False),
        ("99", "2", True, True),
        ("0013", "", False, True),
    ]


def in_a_workbook(rows):
    book, content = Workbook(), io.BytesIO()
    for cells in (["Homework 2"], [], [*rows[0]], *([*each.values()] for each in rows)):
        book.active.append(cells)
    book.save(content)
    return content.getvalue()


def renamed(name):
    return lambda rows: [
        {name(id) if id in IDS else id.title(): cell for id, cell in r.items()} for r in rows
    ]


def from_a_form(rows):
    prompts = {q.id: plain(q.prompt) for q in batch_of().questions(1)}
    front = {
        "Timestamp": "2027/01/02 9:41:07",
        "Email Address": "a@b.c",
        "Your student number": "",
        "Which variant?": "",
    }
    return [
        front
        | {"Your student number": each["student"], "Which variant?": f"Variant {each['variant']}"}
        | {name: cell for id in IDS for name, cell in ((prompts[id], each[id]), (f"{id} [Score]", "-- / 0"))}
        for each in rows
    ]


def one_answer_a_row(rows):
    return [
        {"student": each["student"], "variant": each["variant"], "question": id, "answer": each[id]}
        for id in IDS
        for each in rows
    ]


@pytest.mark.parametrize(
    "saved",
    [
        lambda rows: as_text(rows, delimiter=";").replace(".", ",").encode("cp1252"),
        lambda rows: as_text(rows, delimiter="\t").encode("utf-16"),
        lambda rows: "Entropy and gain: answers by student,,\n\n" + as_text(rows[:1]) + as_text(rows[1:]),
        lambda rows: "Student answers,week 3\n" + as_text([*rows, row("Total", 6)]),
        in_a_workbook,
        renamed(str.upper),
        renamed(lambda id: f"Q{IDS.index(id) + 1}. {id}: the entropy or gain at the root, for your variant"),
        renamed(lambda id: f"根结点的信息增益是多少？[{id}]"),
        from_a_form,
        one_answer_a_row,
    ],
)
def test_any_form_or_spreadsheet(mark, saved):
    book, _ = mark(saved([row("007", 2), row("NA", 1, leaves="9"), row("1e5", 3)]))
    assert scores(book) == [("007", "100"), ("NA", "85.7"), ("1e5", "100")]


def test_a_workbooks_numbers_and_dates(mark):
    cells = {"variant": 1, "gain1": float(row("", 1)["gain1"]), "gain2": date(2027, 7, 15)}
    [entry], _ = mark(in_a_workbook([row(20270000000000000.0, 1) | cells]))
    assert (entry["student"], entry["gain1"], entry["gain2"]) == ("20270000000000000", "1", "")
    assert "date" in entry["check"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "student,variant,gain1\n",
        "student,variant,x\na,1,2\n",
        "variant,gain1\n1,2\n",
        "student,gain1\na,2\n",
        "student,variant,gain1,Gain 1\na,1,2,3\n",
    ],
)
def test_a_file_that_is_not_answers_gets_one_line(mark, text):
    book, said = mark(text, status=1)
    assert (book, said.count("\n")) == ([], 1)


def test_questions_that_the_form_left_out_are_said_and_not_counted(mark):
    [entry], said = mark([{id: cell for id, cell in row("a", 1).items() if id != "root"}])
    assert entry["score"] == "100"
    assert "no column for root" in said


@pytest.mark.parametrize("model", ["id3", "cart", "mlp", "svm"])
def test_the_wrong_seed_is_suggested_but_not_to_a_weak_class(mark, model):
    rows = [row(f"s{k}", k, model) for k in range(1, 13)]
    assert "wrong seed" in mark(rows, "--model", model, "--seed", "1")[1]
    weak = [each | dict.fromkeys([*each][2 + k % 2 :: 2], "7.7") for k, each in enumerate(rows)]
    assert "seed" not in mark(weak, "--model", model)[1]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_feedback_is_her_own_and_her_text_stays_text(run, mark, lang):
    nasty = ["=HYPERLINK(1)", "../<b>$x$</b>", "..", "a/b", "a:b"]
    rows = [row(name, k, gain2="9", gain3="@<img src=x>") for k, name in enumerate(nasty, 1)]
    book, _ = mark(rows, "--feedback", "out", "--chart", "chart.svg", "--lang", lang)
    assert [entry["student"] for entry in book] == ["'=HYPERLINK(1)", *nasty[1:]]
    sheets = {path.name: path.read_text("utf-8") for path in Path("out").iterdir()}
    assert len(sheets) == len(nasty)
    for text in sheets.values():
        assert SEED not in text
        assert not any(tag in MarkdownIt().render(text) for tag in ("<b>", "<img"))
    first = sheets["HYPERLINK_1.md"]
    assert [id for id in IDS if rf"### \[{id}\]" in first] == ["gain2", "gain3"]
    key = run("worksheet", "--key", "--lang", lang).out
    assert all(formula in key for formula in first.split("$$")[1::2]) and "$$" in first
    labels = [each.text for each in ElementTree.parse("chart.svg").iter("{http://www.w3.org/2000/svg}text")]
    assert dict(zip(labels[1::2], labels[2::2], strict=False)) == dict.fromkeys(IDS, "0") | {"gain2": "5"}


def test_a_quiz_too_large_to_upload_says_how_many_variants_fit(run, monkeypatch):
    monkeypatch.setattr("melonlab.teach.worksheets.moodle.USUAL_UPLOAD", 50_000)
    words = ["worksheet", "--format", "moodle", "--variants"]
    large = run(*words, "8")
    fewer = run(*words, count := large.err.partition("--variants ")[2].partition(":")[0])
    assert 25_000 < len(fewer.out.encode()) <= 50_000
    assert "--variants" not in fewer.err
    assert worksheet.upload_warning(Session(), len(large.out.encode()), "8")["values"] == {"variants": count}
    assert worksheet.upload_warning(Session(), len(fewer.out.encode()), count) is None


def test_the_answers_are_never_written_over(mark):
    mark([row("a", 1)], "-o", "answers", status=1)
    assert table(Path("answers").read_text("utf-8")) == [row("a", 1)]


@pytest.mark.parametrize("model", topics().words)
def test_every_slip_has_a_name(model):
    for question in batch_of(model).questions(1):
        for slip in getattr(question.answer, "slips", ()):
            assert all(slip_name(slip, lang) and say(lang, f"practice.slip.{slip}") for lang in LANGUAGES)


def test_the_page_marks_as_the_command_does_and_takes_corrections(run):
    content = as_text(
        [row("a", 1, gain1="15-Jul"), row("b", 2), row("b", 2), row("c", 3) | {"variant": "x"}]
    ).encode()
    Path("answers").write_bytes(content)
    session, order = Session().open({}), {"model": "id3", "seed": SEED, "variants": "3", "lang": "en"}
    marking = order | {"students": [], "corrections": [], "notation": "zhou"}
    *progress, last = homework.mark(session, content, marking)
    assert len(progress) > 4
    assert last["marked"]["csv"] == run("mark", "answers", "--variants", "3", "--feedback", "out").out
    *_, packed = homework.archive(session, content, marking)
    with zipfile.ZipFile(io.BytesIO(packed["archive"])) as folder:
        assert {name: folder.read(name) for name in folder.namelist()} == {
            p.name: p.read_bytes() for p in Path("out").iterdir()
        }
    mended = [(2, "gain1", row("", 1)["gain1"]), (3, "", ""), (5, "variant", "3")]
    corrections = [
        {"row": last["marked"]["rows"][line - 2], "about": about, "text": text}
        for line, about, text in mended
    ]
    *_, last = homework.mark(session, content, marking | {"corrections": corrections})
    assert [(s["student"], s["score"], s["doubts"]) for s in last["marked"]["students"]] == [
        (s, 100, []) for s in "abc"
    ]
    *_, key = worksheet.text(session, **order, part="key", paper="csv")
    assert key == run("worksheet", "--variants", "3", "--format", "csv", "--key").out


def test_feedback_left_from_an_earlier_marking_is_named_and_kept(mark):
    _, said = mark([row("ann", 1), row("bob", 2)], "--feedback", "out")
    assert ".md" not in said
    _, said = mark([row("ann", 1), row("rob", 2)], "--feedback", "out")
    assert [name for name in ("ann.md", "bob.md", "rob.md") if name in said] == ["bob.md"]
    assert Path("out/bob.md").exists()
