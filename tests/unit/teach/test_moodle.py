"""The Moodle file is read back as Moodle would read it, and then answered."""

from functools import cache
from itertools import islice

import numpy as np
import pytest

from melonlab.cli import main
from melonlab.data.table import Column, Table
from melonlab.lab.calls import worksheet
from melonlab.lab.session import Session
from melonlab.teach.marking import Choice, Count, Number, Selection, read_number
from melonlab.teach.worksheets import batch_mark, problems, topics, writer_for
from melonlab.teach.worksheets.moodle import quiz
from melonlab.teach.worksheets.own_table import OwnTable
from melonlab.words import say
from unit.teach.moodle_reader import Shown, read_quiz

SEED = 508311742
TAGS = {"p", "div", "small", "strong", "span", "h4", "h5", "table", "thead", "tbody", "tr", "th", "td"}
NASTY = ["1:MC:=a~b", "{1:NM:=3} {#1} {", 'a}#~/"\\', r"\(x\) $$y$$ \[z\]"]
CLASSES = ["=<b>&amp;]]>&#35;", "%100%@@PLUGINFILE@@\\"]


@cache
def exported(model, lang, count=6, table=None):
    """The file's text and path, and each of its questions beside those that it was made from."""
    drawn, writer = list(islice(problems(model, SEED, table), count)), writer_for(model, lang, "zhou")
    xml = "".join(quiz(drawn, say(lang, f"worksheet.topic.{model}"), batch_mark(model, SEED, table), writer))
    path, questions = read_quiz(xml)
    return xml, path, [(q, problem.questions(writer)) for q, problem in zip(questions, drawn, strict=True)]


def fields(model, kind, lang="en"):
    for question, asked in exported(model, lang)[2]:
        pairs = zip(question.fields, asked, strict=True)
        yield from ((field, each.answer) for field, each in pairs if isinstance(each.answer, kind))


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("model", topics().words)
def test_a_category_holds_the_variants_and_none_tells_the_seed(model, lang):
    xml, path, questions = exported(model, lang, 6 if lang == "en" else 2)
    assert path[0] == "MelonLab"
    assert batch_mark(model, SEED) in path[1]
    assert len({question.name for question, _ in questions}) == len(questions)
    assert str(SEED) not in xml
    for question, asked in questions:
        statement, solution = Shown(question.text), Shown(question.solution)
        assert len(question.fields) == len(asked)
        assert statement.tags | solution.tags <= TAGS
        assert statement.formulas
        assert len(solution.formulas) > 10
        assert not {"\\", "$"} & set(statement.words + solution.words)
        assert all(tex.count("{") == tex.count("}") and "tagged" not in tex for tex in solution.formulas)


@pytest.mark.parametrize("model", topics().words)
def test_numbers_are_marked_as_the_command_marks_them(model):
    named = 0
    for field, answer in fields(model, Number):
        assert field.kind == "NUMERICAL"
        for value in (answer.value, round(answer.value, 3), round(answer.value, 2)):
            is_copied = abs(value - answer.slips.get("unchanged", np.inf)) < 1e-9
            assert field.typed(value).fraction == (not is_copied)
        for value in answer.value + answer.tolerance * np.array([-1.01, 1.01]):
            assert field.typed(value).fraction == 0
        for places in range(2, answer.places + 1):
            for value in np.round(answer.value + 10.0**-places * np.arange(-4, 5), places).tolist():
                if abs(abs(value - answer.value) - answer.tolerance) > 1e-6:
                    verdict = answer.settle(read_number(str(value)))
                    assert field.typed(value).fraction == (verdict.outcome == "right"), (answer, value)
        for name, slip in answer.telling_slips.items():
            typed = round(slip, answer.places)
            verdict = answer.settle(read_number(str(typed)))
            assert field.typed(typed).fraction == (verdict.outcome == "right")
            alone = sum(abs(slip - other) < 0.003 for other in answer.slips.values()) == 1
            if alone and verdict.slip == name:
                assert Shown(field.typed(typed).feedback).words == say("en", f"practice.slip.{name}")
                named += 1
    assert named > 10


@pytest.mark.parametrize("model", topics().words)
def test_counts_and_choices(model):
    for field, answer in fields(model, Count):
        assert [field.typed(answer.value + k).fraction for k in (-1, 0, 1)] == [0, 1, 0]
    for field, answer in fields(model, Choice):
        assert {k for k, each in enumerate(field.alternatives) if each.fraction} == answer.right
        explained = {k for k, each in enumerate(field.alternatives) if each.feedback}
        assert explained == set(answer.slips.values()) - answer.right
    for field, answer in fields(model, Selection):
        assert field.kind.startswith("MULTIRESPONSE")
        assert field.ticked(answer.right) == pytest.approx(1)
        assert field.ticked(range(len(field.alternatives))) == 0


@pytest.mark.parametrize("model", ["id3", "c45", "cart"])
def test_names_stay_text(model):
    random = np.random.default_rng(0)
    columns = [Column.nominal(name, random.choice(NASTY[:3], 80).tolist()) for name in NASTY]
    table = Table((*columns, Column.nominal("<script>", random.choice(CLASSES, 80).tolist())))
    for question, asked in exported(model, "en", 4, OwnTable.of(Session(table).open({}).experiment))[2]:
        *_, root, _, prediction = question.fields
        assert len(question.fields) == len(asked)
        offered = [Shown(each.answer) for each in (*root.alternatives, *prediction.alternatives)]
        *features, first, second = (shown.words for shown in offered)
        assert len(set(features) & set(NASTY)) == 3
        assert {first, second} == set(CLASSES)
        assert sorted(each.fraction for each in prediction.alternatives) == [0, 1]
        for shown in (Shown(question.text), Shown(question.solution), *offered):
            assert shown.tags <= TAGS
            assert not {"x", "y", "z"} & set(shown.formulas)
        assert all(name in Shown(question.text).words for name in (*features, *CLASSES, "<script>"))
        assert "@@" not in question.text + question.solution


def test_the_command_and_the_page_write_the_same_file(capsys, tmp_path):
    words = ["worksheet", "--model", "c45", "--seed", str(SEED), "--variants", "2", "--lang", "zh"]
    assert main([*words, "--format", "moodle", "--key", str(tmp_path / "key.md")]) == 0
    *_, in_page = worksheet.text(Session().open({}), "c45", str(SEED), "2", "sheet", "zh", "moodle")
    assert capsys.readouterr().out == in_page == exported("c45", "zh", 2)[0]
    assert str(SEED) in (tmp_path / "key.md").read_text("utf-8")
