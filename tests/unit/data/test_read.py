"""Text files as people save them. Each must give the table that the clean file gives."""

import gzip
import io

import numpy as np
import pytest

from melonlab import MelonError, read_table
from melonlab.data.read import read_file
from melonlab.errors import MelonWarning
from unit.data.text_files import CLEAN, HEADER, ROWS, cells, column, lines, read, said

EXPECTED = {
    name: [float(cell) if name.isascii() else cell for cell in cells]
    for name, cells in zip(HEADER, zip(*ROWS, strict=True), strict=True)
}


def respelt(spell, delimiter=";"):
    return lines(delimiter, [HEADER, *([a, spell(float(b)), spell(float(c)), d] for a, b, c, d in ROWS)])


SWAP = str.maketrans(",.", ".,")
SAME = {
    "semicolons": lines(";"),
    "tabs": lines("\t"),
    "full-width commas": lines("，"),
    "both commas": CLEAN.replace(",", "，", 7),
    "spaces": lines(" "),
    "aligned": "".join("".join(cell.rjust(12) for cell in row) + "\n" for row in [HEADER, *ROWS]),
    "windows": lines(end="\r\n"),
    "old mac": lines(end="\r"),
    "no last line end": CLEAN.rstrip(),
    "quoted": lines(", ", ([f'"{cell}"' for cell in row] for row in [HEADER, *ROWS])),
    "single quotes": lines(",", ([f"'{cell}'" for cell in row] for row in [HEADER, *ROWS])),
    "orange": lines("\t", [HEADER, ["青绿 乌黑 浅白", "c", "continuous", "d"], ["", "", "", "class"], *ROWS]),
    "stray spaces": lines(" ,\u3000"),
    "title": "Melons of 2024\n\n" + CLEAN,
    "padded title": ",,,\nMelons,,,\nExported by,Li,on,Monday\n,,,\n" + CLEAN,
    "group names": "look,measured,measured,answer\n" + CLEAN,
    "units": lines(rows=[HEADER, ["", "g/ml", "yuan", ""], *ROWS]),
    "dashes for units": lines(rows=[HEADER, ["", "-", "-", ""], *ROWS]),
    "sep hint": "sep=;\n" + lines(";"),
    "empty rows": CLEAN.replace("否\n", "否\n\n , ,,\n"),
    "empty columns": lines(rows=(["", *row[:2], "", *row[2:], ""] for row in [HEADER, *ROWS])),
    "joined files": lines(rows=[HEADER, *ROWS[:4], HEADER, *ROWS[4:]]),
    "total and source": CLEAN + "合计,4.586,1252148,\n\nSource: a market",
    "markdown": "```\n"
    + lines(" | ", [["", *HEADER, ""]])
    + "|---|--:|--:|---|\n"
    + lines(" | ", (["", *row, ""] for row in ROWS))
    + "```\n",
    "decimal commas": lines(";").replace(".", ","),
    "decimal commas in tabs": lines("\t").replace(".", ","),
    "thousands": respelt(lambda number: f'"{number:,}"', ","),
    "thousands, swapped": respelt(lambda number: f"{number:,}".translate(SWAP)),
    "thousands, spaced": respelt(lambda number: f"{number:,}".replace(",", "\u202f").replace(".", ",")),
    "dollars": respelt(lambda number: f"${number:,}" if number > 0 else f"(${-number:,})"),
    "euros": respelt(lambda number: f"{number} €".replace("-", "−").replace(".", ",")),
    "yuan": respelt(lambda number: f"￥{number}"),
    "percent": respelt(lambda number: f"{100 * number:.1f}%"),
}


@pytest.mark.parametrize("name", SAME)
def test_the_same_table(name):
    table = read_table(SAME[name].encode())
    assert (cells(table), table.target, table.ignored) == (EXPECTED, "好瓜", ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"])
def test_encodings(encoding):
    table = read_table(CLEAN.encode(encoding))
    assert cells(table) == EXPECTED
    assert len(said(table, "read.encoding")) == (encoding == "gbk")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
@pytest.mark.parametrize("label", ["Boë Löbö-Maçnôrô", "plain"])
def test_latin_text_is_not_taken_for_chinese(encoding, label):
    assert cells(read_table(("a,b\n" + f"1,{label}\n" * 9).encode(encoding)))["b"][0] == label


@pytest.mark.parametrize(("label", "encoding"), [("备注", "gbk"), ("大的花", "gbk"), ("Müller", "cp1252")])
def test_one_foreign_word_among_english_ones(label, encoding):
    text = f"{label},petal width (cm),petal length (cm),sepal width (cm)\nx,0.2,1.4,3.5\ncafe,2.2,6.2,3\n"
    assert read_table(text.encode(encoding)).names[0] == label


def test_a_named_encoding_and_each_kind_of_source(tmp_path):
    (path := tmp_path / "t.csv").write_bytes("顏色,好瓜\n青綠,是\n".encode("big5"))
    for source in (path, str(path), path.read_bytes(), io.BytesIO(path.read_bytes())):
        assert read_table(source, encoding="big5").names == ["顏色", "好瓜"]
    assert cells(read_table(io.StringIO(CLEAN))) == EXPECTED


def test_headers():
    assert list(cells(read(lines(rows=ROWS))).values()) == list(EXPECTED.values())
    assert read("a,b,yes\na,c,no\nd,b,yes\n").names == ["x1", "x2", "x3"]
    assert read("1,2,3\n4,5,6\n").shape == (2, 3)
    assert read("a,a,a (2),,y\n1,2,3,4,5\n").names == ["a", "a (3)", "a (2)", "x4", "y"]
    assert read("city,2021,2022,2023\nA,5,6,1\nB,7,8,2\n").names == ["city", "2021", "2022", "2023"]
    assert read('"a" "b"\n"1" 5 6\n"2" 7 8\n').names == ["x1", "a", "b"]
    assert read("sepal length   kind\n5.1   iris setosa\n4.9   iris setosa\n").names == [
        "sepal length",
        "kind",
    ]
    assert read(CLEAN, header=False).shape == (9, 4)
    assert read(CLEAN, skip=2, header=True).names == ROWS[1]


def test_rows_of_the_wrong_length_are_named():
    reading = read_file(lines(rows=[HEADER, *ROWS[:4], [*ROWS[4], "!"], ROWS[5][:3], *ROWS[6:]]).encode())
    assert [(d["key"], d["values"]["line"]) for d in reading.doubts] == [
        ("read.long_rows", "6"),
        ("read.short_rows", "7"),
    ]
    assert reading.lines.tolist() == [2, 3, 4, 5, 7, 8, 9]


def test_apostrophes_are_no_quotes():
    assert column(["'90s", "it's", "'tis", "5'"])[0] == ["'90s", "it's", "'tis", "5'"]
    assert column(["'007", "'008"], kinds={"a": "nominal"})[0] == ["'007", "'008"]
    assert column(["'O\\'Brien'", "'a\tb'", "'?'"])[0] == ["O'Brien", "a\tb", None]


def test_orange_declares_kinds_and_roles():
    table = read("y\tdoors\tname\tsize\nd\td\ts\tc\nclass\t\tmeta\n" + "a\t2\tu\t1\nb\t4\tu\t5\n" * 2)
    assert (table.target, table.ignored, table["doors"].categories) == ("y", ("name",), ("2", "4"))
    assert len(table) == 4 and not said(table, "read.target_guessed")


@pytest.mark.parametrize(
    "second",
    [
        "u,v\n" + "1,2\n" * 20,
        "Table 2\nlook,mass,cost,kind\nred,1,2,p\nred,3,4,q\n",
        lines(rows=[HEADER[::-1], *(row[::-1] for row in ROWS)]),
        "1,2\n3,4\n",
    ],
)
def test_of_two_tables_the_first_is_read(second):
    with pytest.warns(MelonWarning, match="Another table seems to start in line 11"):
        assert cells(read_table(f"{CLEAN}\n{second}".encode())) == EXPECTED


def test_groups_of_rows_are_one_table():
    assert len(read("sky,go\nsun,yes\nfog,yes\n\nrain,no\nhail,no\n\nsnow,no\nsun,no\n")) == 6


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("joined files", "header_again"),
        ("units", "units_row"),
        ("title", "title"),
        ("total and source", "footer"),
    ],
)
def test_a_row_that_is_left_out_is_said(name, key):
    assert said(read(SAME[name]), f"read.{key}")


@pytest.mark.parametrize("blemish", [None, "", "NA", "inf", '"1,5"', "\n"])
@pytest.mark.parametrize("delimiter", [",", ";", " "])
def test_a_blemish_far_down_a_long_file(blemish, delimiter):
    numbers = np.random.default_rng(0).normal(size=600).tolist()
    rows = [[repr(number), f'"k {row % 3}"'] for row, number in enumerate(numbers)]
    if blemish == "\n":
        rows.insert(500, [])
    elif blemish is not None:
        rows[500][0], numbers[500] = blemish or '""', 1.5 if "," in blemish else None
    reading = read_file(lines(delimiter, [["a", "b"], *rows]).encode())
    assert cells(reading.table) == {"a": numbers, "b": ["k 0", "k 1", "k 2"] * 200}
    assert reading.lines[-1] == len(rows) + 1


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("\tpay\tshare\t\tcost\ty", "\t5\xa0{0}14,5\t{0}\t\t36,9\tyes"),
        ("pay，share，cost，y", "5.{0}14,5，{0}，36,9，yes"),
    ],
)
def test_marks_inside_numbers_are_not_taken_for_the_delimiter(header, row):
    lines = ["My survey", "", header, *(row.format(i % 9) for i in range(330))]
    table = read_file("\n".join(lines).encode()).table
    assert table.names == ["pay", "share", "cost", "y"]
    assert table["pay"].values[:2].tolist() == [5014.5, 5114.5]


REFUSED = {
    "is empty": b" \r\n",
    "no rows": b"a,b\n",
    "binary": bytes(range(256)) * 20,
    "archive": gzip.compress(CLEAN.encode()),
    "These formats work: CSV": b'[{"a": 1}]',
    "truncated: it ends in line 9": CLEAN[:-6].encode(),
    "opens in line 3 never closes": b'a,b\n1,x\n2,"y\n3,z\n',
    "limit is 5,000,000 cells": b"1,2,3,4,5\n" * 1_000_001,
    "limit is 20,000": (b"1," * 20_000 + b"1\n") * 2,
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_name_the_cause(message):
    with pytest.raises(MelonError, match=message):
        read_table(REFUSED[message])


def test_too_many_bytes():
    with pytest.raises(MelonError, match="limit is 50 MB"):
        read_table(bytes(50 * 2**20 + 1))


@pytest.mark.parametrize(
    "options",
    [{"encoding": "nope"}, {"encoding": "ascii"}, {"delimiter": "ab"}, {"skip": -1}, {"skip": 99}]
    + [{"target": "z"}, {"ignored": ["z"]}, {"kinds": {"a": "date"}}, {"kinds": 3}, {"sep": ","}]
    + [{"format": kind} for kind in ("workbook", "arff", "libsvm")],
    ids=str,
)
def test_bad_options(options):
    with pytest.raises(MelonError):
        read(CLEAN, **options)


@pytest.mark.parametrize("seed", range(10))
def test_any_text_gives_a_table_or_a_clear_error(seed):
    rng = np.random.default_rng(seed)
    pieces = [*',,,,;\t  \n\n\n"1205.-%e:a好', "NA", "total", "\r", "\0", "$", "(", ")", "1,5", "²", "\u3000"]
    for _ in range(60):
        try:
            table = read("".join(pieces[i] for i in rng.integers(len(pieces), size=rng.integers(1, 60))))
        except MelonError:
            continue
        assert len(table) > 0 and len(set(table.names)) == len(table.names) and table.target in table.names
        assert all(len(c.values) == len(table) and not np.isinf(c.values).any() for c in table.columns)


@pytest.mark.parametrize("rows", [[[1, 2], [3, 4]], np.ones((2, 2)), {"a": [1]}, 5, None])
def test_what_is_no_file_is_refused_by_name(rows):
    with pytest.raises(MelonError, match=f"an open file, not {type(rows).__name__}"):
        read_table(rows)


@pytest.mark.parametrize(
    "header",
    [
        "C#a\tcD#k\ti#z\n",
        "Source\tmarket\n\nC#a\tcD#k\ti#z\n",
        "# melons\na\tk\tz\nc\td\tc\n\tclass\tignore\n",
        "a\tk\tz\nc\t0 1\tc\nunit=cm\tclass color=red\tweight\n",
    ],
)
def test_oranges_other_headers(header):
    table = read(header + "1.5\t1\t3\n2\t0\t4\n3\t1\t9\n")
    assert cells(table) == {"a": [1.5, 2, 3], "k": ["1", "0", "1"], "z": [3, 4, 9]}
    assert (table.target, table.ignored) == ("k", ("z",))


def test_a_name_with_a_hash_is_not_oranges():
    assert read("C#,C#dev,Item#,y\n4,a,2,p\n2,b,2,q\n").names == ["C#", "C#dev", "Item#", "y"]


def test_two_years_can_be_names():
    assert read("town,2010,2020,y\nA,5,7,p\nB,3,2,q\nC,4,4,p\n").names == ["town", "2010", "2020", "y"]
    assert len(read("A,2010,2020,p\nB,1998,2003,q\nC,2001,2002,p\n")) == 3


def test_a_summary_beside_the_table_is_left_out_but_a_spaced_column_is_not():
    table = read("a,y,,stat,value\n5,p,,mean,4\n3,q,,sd,1\n4,p,,,\n2,q,,,\n")
    assert (table.names, said(table, "read.side_table")) == (["a", "y"], [{"column": "4"}])
    assert read("a,b,,y\n5,1,,p\n3,1,,q\n4,2,,p\n2,2,,\n").names == ["a", "b", "y"]
