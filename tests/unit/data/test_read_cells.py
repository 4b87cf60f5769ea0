"""What a file's cells stand for: numbers, categories or gaps."""

import pytest

from melonlab import read_table
from melonlab.data.cells import CellReader, Dialect
from melonlab.data.read import read_file
from melonlab.errors import MelonWarning
from unit.data.text_files import cells, column, lines, read, said


@pytest.mark.parametrize("gap", ["", "NA", "N/A", "n/a", "NaN", "null", "?", "-", "#N/A", "#DIV/0!"])
def test_gaps(gap):
    assert column(["1.5", gap, "2"]) == ([1.5, None, 2], ["read.missing"] * bool(gap))
    assert column(["u", gap, "u"]) == (["u", None, "u"], ["read.missing_words"] * bool(gap))


def test_cells_taken_as_missing_are_counted_and_can_be_kept():
    regions = "region,y\n" + "NA,a\n" * 3 + "EU,b\nAS,b\n,b\n"
    assert said(read(regions), "read.missing_words") == [{"column": "region", "count": "3", "marks": "NA"}]
    assert cells(read(regions, missing=[]))["region"] == ["NA", "NA", "NA", "EU", "AS", None]


@pytest.mark.parametrize(
    "error", ["#WERT!", "#NV", "#¡DIV/0!", "#N/D", "#Н/Д", "#ЗНАЧ!", "#SPILL!", "Err:502"]
)
def test_a_spreadsheets_errors_are_gaps_in_any_language(error):
    assert column(["1", error, "2", error])[0] == [1, None, 2, None]
    assert column(["#FF0000", error, "#tag"])[0] == ["#FF0000", None, "#tag"]


@pytest.mark.parametrize(
    ("amount", "zero"),
    [
        (" 1,250.00 ", " -   "),
        (" $1,250.00 ", " $-   "),
        (" $  1,250 ", " $ - "),
        (" 1,250 ", " - "),
        ("1.250,00 €", " -   € "),
    ],
)
def test_an_accountants_dash_is_zero(amount, zero):
    assert column([amount, zero, zero, "NA"])[0] == [1250, 0, 0, None]


def test_a_dash_in_a_drawn_table_is_a_gap():
    assert cells(read("a   | b\n1.5 | x\n-   | y\n2.5 | x\n"))["a"] == [1.5, None, 2.5]


def test_infinite_cells_are_named_however_many_they_are():
    assert column(["1.5", "inf", "-Inf", "2.5", "inf"]) == ([1.5, None, None, 2.5, None], ["read.strays"])


def test_a_wide_table_has_no_more_notes_than_anyone_would_read():
    table = read(lines(rows=[["1"] * 50, ["NA"] * 49 + ["2"], ["3"] * 50]))
    assert (len(table.notes), table.notes[0]["key"]) == (31, "read.target_guessed")
    assert said(table, "read.more") == [{"count": "21"}]


def test_words_that_only_look_like_gaps():
    assert column(["None", "Some", "无", "None"])[0] == ["None", "Some", "无", "None"]
    assert column(["1.5", "None", "无"])[0] == [1.5, None, None]
    assert column(["无", "1", "2"] * 4)[0] == ["无", "1", "2"] * 4
    assert column(["+", "-", "+"])[0] == ["+", "-", "+"]
    assert column(["EU", "NA", "EU", "-9"], missing=["-9"])[0] == ["EU", "NA", "EU", None]


def test_rare_spellings_are_merged_and_common_ones_are_not():
    assert column(["Yes", *["yes"] * 5, "no", "no", "ＮＯ."]) == (["yes"] * 6 + ["no"] * 3, ["read.merged"])
    mixed, genes = ["AA", "Aa", "aa"] * 9 + ["b"], ["AA"] * 40 + ["Aa"] * 9 + ["aa"]
    assert column(mixed) == (mixed, ["read.unmerged"])
    assert column(genes) == column(genes, merge_common=True) == (genes, [])
    majors = ["cs", "CS", "CS", "cs", "CS", "Art"]
    assert column(majors, merge_common=True) == (["CS"] * 5 + ["Art"], ["read.merged"])
    assert column(["Yes", "yes", "yes"], merge=False)[0] == ["Yes", "yes", "yes"]


@pytest.mark.parametrize("word", ["oops", "inf", "1e999", "1_0", "1.2.3"])
def test_a_stray_word_is_named(word):
    text = "a,b\n" + "".join(f"{word if row == 7 else row / 4},x\n" for row in range(20))
    with pytest.warns(MelonWarning, match=f"“a” holds numbers, but line 9 of the file has “{word}”"):
        assert cells(read_table(text.encode()))["a"][6:9] == [1.5, None, 2]


def test_kinds():
    doors = ["2", "3", "4", "5more"]
    assert column(doors)[0] == doors
    assert column(doors * 50)[0] == doors * 50
    assert column(doors, kinds={"a": "number", "other": "number"})[0][:3] == [2, 3, 4]
    assert column(["01", "1.0"], kinds={"a": "nominal"})[0] == ["01", "1.0"]
    assert column([f"{height} cm" for height in range(150, 190, 2)]) == ([*range(150, 190, 2)], ["read.unit"])


def test_numbers_that_could_be_read_two_ways_say_so():
    assert column(["1,500", "20"]) == ([1500, 20], ["read.ambiguous"])
    assert column(["1,500", "20"], decimal=",") == ([1.5, 20], [])
    assert column(["1,500", "2,5"]) == ([1.5, 2.5], [])
    assert column(["1.500", "20"]) == ([1.5, 20], [])
    assert column(["12%", "15"]) == ([0.12, 15], ["read.no_percent", "read.percent"])


def test_a_leading_zero_proves_the_decimal_mark():
    table = read_file(("x\ty\n" + "0,125\ta\n1,250\tb\n" * 330).encode()).table
    assert table["x"].values[:2].tolist() == [0.125, 1.25]


@pytest.mark.parametrize("mark", ".,")
def test_the_short_cut_for_bare_numbers_agrees_with_the_reader_of_cells(mark):
    texts = [text.replace(".", mark) for text in ["1.250", "-0.5", "007", "1e3", "2.5e-7", "0.1" + "23" * 9]]
    reader = CellReader(None, Dialect(decimal=mark))
    assert column(texts, decimal=mark)[0] == list(map(reader.value, texts))


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        ([" 1.200,00 € ", "-     3,50 € ", " -   € "], [1200, -3.5, 0]),
        (["€ 3,50-", "€ 2,25", "4,00   €"], [-3.5, 2.25, 4]),
        (["1,5", "Fehler:502", "Err :522", "#N/A N/A", "2"], [1.5, None, None, None, 2]),
    ],
)
def test_what_other_countries_spreadsheets_write_among_numbers(texts, numbers):
    assert column(texts)[0] == numbers
