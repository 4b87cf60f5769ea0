"""Long files take quicker ways through the reader, which must change nothing."""

import numpy as np
import pytest

from melonlab.data.read import read_file
from melonlab.data.reading import columns, text
from melonlab.data.reading.numbers import parse_short

ROWS = 330
ODD_CELLS = ["", " ", "?", "NA", "nan", "none", "缺失", "inf", "1e999", "1e3", "+5", "--5", "5-", "-", ".5"]
ODD_CELLS += ["1.2.3", "1 2", " 7 ", "12%", "£3", "oops", "007", "1_0", "0.12345678901234567", "9" * 40]


def untidy_file(rng):
    delimiter, mark = [(",", "."), (";", ","), ("\t", "."), (", ", "."), (" ", ".")][rng.integers(5)]
    numbers = rng.normal(size=(3, ROWS)) * 100
    words = rng.choice(["red", "Green", "青绿"], ROWS)
    cells = [numbers[0].round(2), numbers[1].astype(int), numbers[2], words]
    rows = [[str(cell) for cell in row] for row in zip(*cells, strict=True)]
    for _ in range(rng.integers(3)):
        rows[rng.choice([3, 250, 310, -1])][rng.integers(4)] = str(rng.choice(ODD_CELLS))
    header = ["a", "b", "c", "d"]
    if rng.random() < 0.4:
        extra = [header, [""] * 4, [], ["Source: a survey", "", "", ""], ["Total", "1", "2", "3"], ["1", "2"]]
        rows.insert(rng.choice([305, ROWS]), extra[rng.integers(len(extra))])
    return "".join(delimiter.join(row).replace(".", mark) + "\n" for row in [header, *rows]).encode()


def summary(reading):
    cells = [(c.name, c.categories, list(map(repr, c.values.tolist()))) for c in reading.table.columns]
    return cells, reading.table.notes, reading.understood, reading.lines.tolist()


@pytest.mark.parametrize("seed", range(40))
def test_the_quick_ways_agree_with_the_careful_one(seed, monkeypatch):
    content = untidy_file(np.random.default_rng(seed))
    quick = summary(read_file(content))
    monkeypatch.setattr(text, "read_regular", lambda *_: None)
    monkeypatch.setattr(columns.ColumnReader, "_plain_numbers", lambda *_: None)
    assert quick == summary(read_file(content))


def test_short_numbers_are_rounded_exactly_as_python_rounds_them():
    rng = np.random.default_rng(0)
    texts = [f"{x:.{places}f}" for places in range(12) for x in rng.uniform(-9999, 9999, 500)]
    assert parse_short(np.array(texts, dtype="S"), ".").tolist() == list(map(float, texts))


def test_anything_else_is_left_unread():
    others = ["", "-", ".", "1.2.3", "1-2", "--1", "-1-", "1 2", "1e3", "1,5", "1234567890123456"]
    assert np.isnan(parse_short(np.array(others, dtype="S"), ".")).all()


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("\tpay\tshare\t\tcost\ty", "\t5\xa0{0}14,5\t{0}\t\t36,9\tyes"),
        ("pay，share，cost，y", "5.{0}14,5，{0}，36,9，yes"),
    ],
)
def test_marks_inside_numbers_are_not_taken_for_the_delimiter(header, row):
    lines = ["My survey", "", header, *(row.format(i % 9) for i in range(ROWS))]
    table = read_file("\n".join(lines).encode()).table
    assert table.names == ["pay", "share", "cost", "y"]
    assert table["pay"].values[:2].tolist() == [5014.5, 5114.5]


def test_a_leading_zero_proves_the_decimal_mark():
    table = read_file(("x\ty\n" + "0,125\ta\n1,250\tb\n" * ROWS).encode()).table
    assert table["x"].values[:2].tolist() == [0.125, 1.25]
