"""What a real spreadsheet makes of the CSV of predictions, and what we make of its files."""

import csv
import io
import subprocess

import numpy as np
import openpyxl
import pytest

from melonlab import read_table
from melonlab.lab.calls import predict
from melonlab.lab.session import Session
from melonlab.words import LANGUAGES, say

pytestmark = pytest.mark.full("LibreOffice")
FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", '=CONCATENATE("a";"b")']
TEXTS = ["青绿的瓜", 'say "hi", twice', "two\nlines"]


def convert(folder, *arguments):
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", *arguments], cwd=folder, capture_output=True, check=True
    )


def in_calc(content, folder):
    """Its rows of cells. Only the delimiter and the quote are given: the encoding is for Calc to tell."""
    (folder / "rows.csv").write_bytes(content)
    convert(folder, "--infilter=CSV:44,34", "--convert-to", "xlsx", "rows.csv")
    return list(openpyxl.load_workbook(folder / "rows.xlsx").active.rows)


def test_calc_would_run_a_formula(tmp_path):
    assert in_calc(b"=1+1\n", tmp_path)[0][0].data_type == "f"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_text_stays_text_and_numbers_are_numbers(lang, tmp_path):
    session, notes = Session().open({"data": "iris", "settings": {"max_depth": 1}}).finish(), FORMULAS + TEXTS
    rows = io.StringIO()
    csv.writer(rows).writerows(
        [["=备注", *session.experiment.features], *([note, 5.1, 3.5, -1.4, -0.2] for note in notes)]
    )
    *_, last = predict.file(session, rows.getvalue().encode(), lang, {})
    header, *body = in_calc(last["result"]["csv"], tmp_path)
    assert [cell for row in (header, *body) for cell in row if cell.data_type == "f"] == []
    assert (header[0].value, header[5].value) == ("'=备注", say(lang, "export.predicted", target="species"))
    assert [row[0].value for row in body] == ["'" + formula for formula in FORMULAS] + TEXTS
    assert {tuple(cell.value for cell in row[1:]) for row in body} == {
        (5.1, 3.5, -1.4, -0.2, "setosa", 1, 0, 0)
    }


@pytest.mark.parametrize("kind", ["ods", "xls"])
def test_merged_cells_are_filled_in_each_format(kind, tmp_path):
    rows = [[1.5, 2.5, "p"], [3.5, 4.5, "p"], *[[7.5, 7.5, "q"]] * 3, [0.5, 0.5, "r"], [0.5, 0.5, "r"]]
    book = openpyxl.Workbook()
    for row in [["Melons"], [], ["a", "b", "kind"], *rows]:
        book.active.append(row)
    for cells in ("A1:C1", "C4:C5", "A6:B6", "A7:B7", "A8:B8", "A9:B10"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "melons.xlsx")
    convert(tmp_path, "--convert-to", kind, "melons.xlsx")
    assert np.asarray(read_table(tmp_path / f"melons.{kind}")).tolist() == rows
