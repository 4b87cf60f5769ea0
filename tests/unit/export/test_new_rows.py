"""New rows are read as the training file was, by whichever way they come."""

import csv
import io
import json

import pandas as pd
import pytest

import melonlab as ml
from melonlab.data.packing import pack_table
from melonlab.data.read import read_file
from melonlab.export.model_file import dumps, loads
from melonlab.lab.calls import predict
from melonlab.lab.exports import exported
from melonlab.lab.session import Session


def fitted(text, model="cart", **options):
    """As the page does it, through a packed table."""
    table = read_file(text.encode(), **options).table
    return Session().open({"table": pack_table(table), "model": model}).finish()


def for_file(session, text, model_file=None, **options):
    model_file = model_file or exported(session, "model", "en")
    *_, state = predict.file(session, text.encode(), "en", options, model_file)
    if state["failure"]:
        raise ml.MelonError(state["failure"]["key"].removeprefix("error."), **state["failure"]["values"])
    return state["result"]


def downloaded(result):
    return list(csv.reader(io.StringIO(result["csv"].decode("utf-8-sig"))))


def predicted(session, text, **options):
    return [row[0] for row in for_file(session, text, **options)["preview"]]


def keys(result):
    return [note["key"] for note in result["notices"]]


# A column whose low values mean "low" and whose high values, the commoner, mean "high"; and cells for it.
KINDS = {
    "a mark": (["300", "800"], {"missing": ["-999"]}, {"-999": "high", "-999.0": "high", "310": "low"}),
    "percent": (["2%", "9%"], {}, {"5%": "low", "0.07": "high", "NA": "high"}),
    "money": (["$30,000", "$150,000"], {}, {"120,000": "high", "$45,000": "low", " $-   ": "low"}),
    "commas": (["1,5", "2.000,5"], {}, {"1.500": "high", "1,500": "low"}),
    "a unit": (["150 cm", "190 cm"], {"kinds": {"a": "number"}}, {"160cm": "low", "180": "high"}),
    "spellings": (["Adelie", "Gentoo"], {}, {"adelie": "low", " ADELIE. ": "low", "NA": "high"}),
    "NA kept": (["NA", "EU"], {"missing": []}, {"NA": "low", "EU": "high"}),
    "truths": (["TRUE", "FALSE"], {}, {"True": "low", "false": "high"}),
}


GERMAN = "a;b;y\n" + "1,5;u;low\n2.000,5;u;high\n" * 4
ENGLISH = "a,b,y\n" + "1.5,u,low\n2000.5,u,high\n" * 4


@pytest.mark.parametrize(
    ("training", "new", "answer", "doubted"),
    [
        (GERMAN, "a,b\n1.875,u\n", "low", False),
        (GERMAN, 'a,b\n"1,875",u\n', "low", True),
        (GERMAN, "a;b\n1.875;u\n", "high", False),
        (GERMAN, "a\tb\n1.875\tu\n", "high", True),
        (ENGLISH, "a;b\n1,875;u\n", "high", True),
        (ENGLISH, 'a,b\n"1,875",u\n', "high", False),
    ],
)
def test_a_new_file_that_proves_no_decimal_mark(training, new, answer, doubted):
    result = for_file(fitted(training), new)
    assert (result["preview"][0][0], "read.ambiguous" in keys(result)) == (answer, doubted)


def test_a_word_that_training_took_as_missing_is_missing_in_a_frame():
    text = "a,y\n" + "".join(f"{i}.5,{'low' if i < 4 else 'high'}\n" for i in range(14)) + "n.d.,high\n"
    model = loads(exported(fitted(text), "model", "en"))
    frame = pd.read_csv(io.StringIO(text))
    assert model.predict(frame).tolist() == frame["y"].tolist()
    with pytest.raises(ml.MelonError, match="oops"):
        model.predict(pd.DataFrame({"a": ["oops"]}))


@pytest.mark.parametrize("kind", KINDS)
def test_every_way_in_reads_a_cell_alike(kind):
    (low, high), options, answers = KINDS[kind]
    session = fitted("a\tb\ty\n" + f"{low}\tu\tlow\n" * 3 + f"{high}\tu\thigh\n" * 5, **options)
    tree, script = {}, {}
    exec(exported(session, "python", "en"), tree)
    exec(exported(session, "script", "en"), script)
    for cell, answer in answers.items():
        frame = pd.DataFrame({"a": [cell], "b": ["u"]})
        edited = Session().open(session.scene | {"edits": [{"row": 0, "cells": {"a": cell}}]}).experiment
        found = {
            "file": predicted(session, f"a\tb\n{cell}\tu\n")[0],
            "typed": predict.row(session, 0, {"a": cell})["values"]["y"],
            "edited": session.model.predict(edited.raw([0]))[0],
            "frame": loads(exported(session, "model", "en")).predict(frame)[0],
            "script": script["model"].predict(frame)[0],
            "tree.py": tree["predict"]({"a": cell}),
        }
        assert found == dict.fromkeys(found, answer), cell


@pytest.mark.parametrize(
    ("kind", "cell", "answer"), [("truths", True, "low"), ("a mark", -999, "high"), ("commas", 1.125, "low")]
)
def test_a_cell_that_is_no_text_is_not_parsed(kind, cell, answer):
    (low, high), options, _ = KINDS[kind]
    session = fitted("a\ty\n" + f"{low}\tlow\n" * 3 + f"{high}\thigh\n" * 5, **options)
    tree = {}
    exec(exported(session, "python", "en"), tree)
    assert tree["predict"]({"\ufeffA": cell}) == answer
    assert session.model.predict(pd.DataFrame({"a": [cell]}))[0] == answer
    assert session.model.predict(pd.DataFrame({"a": [cell, "-"]}))[0] == answer


def test_the_form_shows_numbers_so_that_they_read_back():
    session = fitted("a;y\n1,125;low\n2000,5;high\n")
    (field,) = predict.form(session, 0)["fields"]
    assert predict.row(session, 0, {"a": field["text"]})["values"] == {"y": "low"}


def test_an_edit_of_an_old_scene_keeps_its_spelling():
    edits = [{"row": 0, "cells": {"species": "adelie"}, "verbatim": True}]
    assert "adelie" in Session().open({"data": "penguins", "edits": edits}).experiment.classes


SIZES = "size,colour,y\n1.5,red,low\n2.5,blue,low\n800.5,red,high\n900.5,blue,high\n950.5,red,high\n"


def test_a_new_file_may_prove_another_decimal_mark():
    assert predicted(fitted(SIZES), "size;colour\n1,500;red\n2,5;red\n") == ["low", "low"]
    assert predicted(fitted(SIZES), "size;colour\n1,500;red\n") == ["high"]
    assert predicted(fitted(SIZES), "size;colour\n1,500;red\n", decimal=",") == ["low"]


def test_her_own_cells_come_back_as_she_wrote_them():
    rows = [["id", "SIZE", "Colour ", "note"], ["007", "$45,000", "NA", "-"], ["008", "1.50", "RED", "N/A"]]
    csv.writer(text := io.StringIO()).writerows(rows)
    back = downloaded(for_file(fitted(SIZES), text.getvalue()))
    assert [row[:5] for row in back[1:]] == [[*rows[1], "high"], [*rows[2], "low"]]


def test_each_row_gets_a_row():
    rows = ["n.d.,n.d.", "1,red", ",", "2,red,oops", "900,blue", "1,red", "1,red", "Total,"]
    result = for_file(fitted(SIZES), "Export of Monday\nsize,colour\n" + "\n".join(rows) + "\n")
    assert [row[0] for row in result["preview"]] == ["high", "low", "high", "", "high", "low", "low", "high"]
    assert downloaded(result)[4][:2] == ["2", "red,oops"]
    assert {"read.strays", "read.title", "read.long_rows_unanswered"} <= set(keys(result))


def test_a_file_of_one_column_is_not_split():
    session = fitted("home city,y\nNew York,a\nNew Delhi,b\nNew Delhi,b\n")
    assert predicted(session, "home city\nNew York\nNew Delhi\n") == ["a", "b"]


NUMBERED = "1,0.2,0.9,0\n2,0.3,0.1,0\n3,0.8,0.8,1\n4,0.9,0.2,1\n"


@pytest.mark.parametrize(
    "text",
    [
        "0.2,0.9\n0.9,0.2\n",
        "5,0.2,0.9\n6,0.9,0.2\n",
        "5,0.2,0.9,0\n6,0.9,0.2,1\n",
        "u,v\n0.2,0.9\n0.9,0.2\n",
        "x3,x2\n0.9,0.2\n0.2,0.9\n",
        "New melons,,,\n5,0.2,0.9,0\n6,0.9,0.2,1\n",
        "0.2,0.9,\n0.9,0.2,\n",
    ],
)
def test_invented_names_match_by_position(text):
    assert predicted(fitted(NUMBERED), text) == ["0", "1"]


@pytest.mark.parametrize("text", ["0.2,0.9,0\n0.9,0.2,1\n", "1,2,3,4,5\n"])
def test_columns_that_could_be_read_two_ways_or_none_are_counted(text):
    with pytest.raises(ml.MelonError, match=r"has [35] column.* 2 feature.* all 4 columns"):
        for_file(fitted(NUMBERED), text)


def test_a_target_that_came_first_may_be_left_out_even_by_a_model_of_version_1():
    session = fitted("A,1,10\nA,2,20\nB,8,11\nB,9,21\n", target="x1")
    assert predicted(session, "n.d.,n.d.\n1,10\n9,21\n") == ["A", "A", "B"]
    stored = json.loads(exported(session, "model", "en")) | {"version": 1}
    del stored["target_dialect"], stored["columns"]["dialects"], stored["preparation"]["dialects"]
    assert predicted(session, "1,10\n9,21\n", model_file=json.dumps(stored)) == ["A", "B"]


@pytest.mark.parametrize("text", ["+1 1:1.5 2:0.1\n-1 1:-1.5\n", "1:1.5 2:0.1\n1:-1.5 9:1\n"])
def test_a_sparse_file_need_not_mention_every_feature(text):
    session = fitted("+1 1:1 2:0.5 3:1\n-1 1:-1 2:0.2\n+1 1:2 3:0.5\n-1 1:-2 2:1\n")
    assert predicted(session, text) == ["1", "-1"]


@pytest.mark.parametrize("text", ["1,9\n9,1\n", "u,v\n1,9\n9,1\n"])
@pytest.mark.parametrize("names", [None, ["a", "a"]])
def test_a_model_that_learnt_no_names_goes_by_position(names, text):
    model = ml.CARTClassifier().fit(pd.DataFrame([[1, 5], [9, 5]], columns=names), ["low", "high"])
    assert predicted(fitted(SIZES), text, model_file=dumps(model)) == ["low", "high"]


def test_labels_to_score_are_read_as_the_targets_were():
    result = for_file(fitted(SIZES), "size,colour,y\n1,red,low.\n900,red,HIGH.\n1,red,high.\n1,red,tiny\n")
    assert result["score"] == 2 / 4
    assert {"key": "evaluate.predict.unknown_labels", "values": {"count": "1", "value": "tiny"}} in result[
        "notices"
    ]
    session = fitted("a,y\n1.5,0.5\n2.5,7.5\n", missing=["-9"])
    assert for_file(session, "a,y\n1,0.5\n3,7.5\n3,-9\n")["score"] == 1


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("1,red\n", "columns_missing"),
        ("1,red\n2,blue\n", "columns_missing"),
        ("size,colour\n", "file_no_rows"),
    ],
)
def test_a_file_without_its_header_is_told_from_one_without_rows(text, code):
    with pytest.raises(ml.MelonError) as refusal:
        for_file(fitted(SIZES), text)
    assert refusal.value.code == code


def test_a_row_that_gets_no_answer_raises_no_caution():
    def cautions(last_row):
        result = for_file(fitted(SIZES), f"size,colour\n1,red\n2,blue\n3,red\n{last_row}\n")
        return [key.rpartition(".")[2] for key in keys(result) if ".caution." in key]

    assert cautions("4,green") == ["unseen"]
    assert cautions("4,5,red") == []


def test_predictions_are_rounded_on_screen_and_whole_in_the_download():
    table = read_file(b"x,rent\n" + b"1,1906.5038282\n2,1234567.891\n" * 10).table
    draft = {"table": pack_table(table), "model": "cart", "settings": {"task": "regression"}}
    session = Session().open(draft).finish()
    result = for_file(session, "x\n1\n2\n")
    assert [row[0] for row in result["preview"]] == ["1906.5", "1234568"]
    assert float(downloaded(result)[1][-1]) == pytest.approx(1906.5038282, abs=1e-6)
