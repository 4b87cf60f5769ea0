"""Predictions for a typed-in row and for a second file."""

import csv
import io

import numpy as np
import pytest

import melonlab as ml
from melonlab.lab.calls import predict
from melonlab.lab.session import Session

TABLE = "size,colour,kind\n" + "".join(
    f"{size},{colour},{'big' if size > 5 else '=small'}\n"
    for size in range(1, 11)
    for colour in ("red", "07")
)


def fitted(model="cart", table=None, **draft):
    settings = {"max_iter": 5} if model == "mlp" else {}
    return (
        Session(table and ml.read_table(table.encode()))
        .open({"model": model, "settings": settings, **draft})
        .finish()
    )


def for_file(session, text):
    *_, state = predict.file(session, text.encode(), "en", {})
    return state


def downloaded(state):
    return list(csv.reader(io.StringIO(state["result"]["csv"].decode("utf-8-sig"))))


@pytest.mark.parametrize("model", ["cart", "mlp", "svm"])
@pytest.mark.parametrize("data", ["penguins", "diabetes"])
def test_typing_a_rows_values_gives_that_rows_prediction_and_its_working(model, data):
    session = fitted(model, data=data)
    experiment = session.experiment
    row = int(experiment.test[-1])
    cells = {field["name"]: field["text"] for field in predict.form(session, row)["fields"]}
    answer = predict.row(session, predict.form(session)["start"], cells, "zh")
    expected = session.predicted[row, 0]
    expected = experiment.classes[int(expected)] if experiment.classes else pytest.approx(expected)
    assert answer["values"] == {experiment.target: expected}
    assert answer["working"].blocks
    assert bool(answer["probabilities"]) == (data == "penguins" and model != "svm")


def test_a_percentage_is_shown_with_its_sign_and_doubted_without_it():
    session = fitted(table="share,kind\n57%,a\n40%,a\n99.5%,b\n80%,b\n")
    assert predict.form(session, 0)["fields"][0]["text"] == "57%"
    for text in ("45%", "0.45"):
        assert predict.row(session, 0, {"share": text})["cautions"] == []
    unsigned, beyond = (found["values"] for found in predict.row(session, 0, {"share": "45"})["cautions"])
    assert (unsigned["read"], beyond["columns"]) == ("4500%", "share (40% – 99.5%)")
    assert len(predict.row(session, 0, {"share": "145%"})["cautions"]) == 1


def test_a_typed_row_is_checked_and_doubted():
    session = fitted(table=TABLE)
    assert predict.row(session, 0, {"size": "9"})["cautions"] == []
    (beyond,) = predict.row(session, 0, {"size": "99"})["cautions"]
    assert (beyond["key"], beyond["values"]["columns"]) == ("evaluate.caution.beyond", "size (1 – 10)")
    for cells, caution in [
        ({"size": " "}, "gaps"),
        ({"size": "nan"}, "gaps"),
        ({"colour": "blue"}, "unseen"),
    ]:
        (found,) = predict.row(session, 0, cells)["cautions"]
        assert (found["key"], found["values"]["columns"]) == (f"evaluate.caution.{caution}", *cells)
    for text in ("large", "inf", "1e999"):
        with pytest.raises(ml.MelonError, match="“size” needs a number"):
            predict.row(session, 0, {"size": text})


@pytest.mark.parametrize("model", ["cart", "svm"])
def test_a_file_is_matched_by_name_and_its_other_columns_are_kept(model):
    state = for_file(fitted(model, TABLE), "id,colour,note,size\n007,07,=1+1,9\n008,07,fine,1\n")
    assert [row[:5] for row in downloaded(state)] == [
        ["id", "colour", "note", "size", "predicted kind"],
        ["007", "07", "'=1+1", "9", "big"],
        ["008", "07", "fine", "1", "'=small"],
    ]
    assert (state["result"]["notices"], state["result"]["score"]) == ([], None)


def test_a_file_with_the_answers_is_scored():
    text = "size,colour,kind\n9,red,big\n1,red,big\n2,red,=small\n8,red,big\n3,red,\n"
    assert for_file(fitted(table=TABLE), text)["result"]["score"] == 3 / 4


def test_a_missing_column_is_named():
    failure = for_file(fitted(table=TABLE), "sise,colour\n1,red\n")["failure"]
    assert failure["values"] == {"missing": "size", "found": "sise, colour"}


def test_a_long_file_is_predicted_in_slices_without_mixing_up_classes():
    sizes = np.repeat([9, 1, 9], 1024)
    rows = downloaded(
        for_file(fitted(table=TABLE), "size,colour\n" + "".join(f"{size},red\n" for size in sizes))
    )
    assert [row[2] == "big" for row in rows[1:]] == (sizes > 5).tolist()


def test_a_books_table_may_be_given_in_translation():
    session = fitted("id3", data="watermelon-2.0")
    table = session.experiment.table
    english = table.glossary["en"]
    rows = [table.names, *np.asarray(table).tolist()]
    text = "".join(",".join(english.get(cell, str(cell)) for cell in row) + "\n" for row in rows)
    assert text.isascii()
    assert for_file(session, text)["result"]["score"] == 1
