"""Workbooks, ARFF and LIBSVM's format."""

import io
import zipfile

import numpy as np
import pytest

from melonlab import MelonError, read_table
from melonlab.data.read import read_file
from melonlab.errors import MelonWarning

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def cell_xml(place, value):
    if isinstance(value, bytes):  # a formula, and any saved result
        return f'<c r="{place}">{value.decode()}</c>'
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
    return (
        f'<c r="{place}" t="b"><v>{value:d}</v></c>'
        if value is True or value is False
        else f'<c r="{place}"><v>{value}</v></c>'
    )


def links(*targets):
    listed = (
        f'<Relationship Id="r{n}" Type="{OFFICE}/{kind}" Target="{to}"/>'
        for n, (kind, to) in enumerate(targets)
    )
    return f"<Relationships>{''.join(listed)}</Relationships>"


def workbook(sheets, letters="BCDE", padding=0, merged=(), calculation=""):
    """The least that makes an xlsx file."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        listed = "".join(
            f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets)
        )
        archive.writestr("[Content_Types].xml", "<Types/>" + " " * padding)
        archive.writestr("_rels/.rels", links(("officeDocument", "xl/workbook.xml")))
        archive.writestr(
            "xl/workbook.xml",
            f'<workbook {MAIN} xmlns:r="{OFFICE}"><sheets>{listed}</sheets>{calculation}</workbook>',
        )
        archive.writestr(
            "xl/_rels/workbook.xml.rels",
            links(*(("worksheet", f"worksheets/{n}.xml") for n in range(len(sheets)))),
        )
        for n, rows in enumerate(sheets.values()):
            body = "".join(
                f'<row r="{line}">{"".join(map(cell_xml, (f"{c}{line}" for c in letters), row))}</row>'
                for line, row in rows.items()
            )
            merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
            body = f"<sheetData>{body}</sheetData>" + f"<mergeCells>{merges}</mergeCells>" * bool(merged)
            archive.writestr(f"xl/worksheets/{n}.xml", f"<worksheet {MAIN}>{body}</worksheet>")
    return content.getvalue()


MELONS = {
    1: ["Melons"],
    3: ["密度", "ripe", "好瓜"],
    4: [0.697, True, "是"],
    5: ["0.5", False, "否"],
    7: [2, True, "是"],
}
SHEETS = {"Cover": {1: ["Read me"]}, "Melons": MELONS, "Other": {1: ["u", "v"], 2: [1, 2]}}


def test_a_workbook_opens_at_its_first_table():
    table = read_table(workbook(SHEETS))
    assert table.names == ["密度", "ripe", "好瓜"]
    assert np.asarray(table).tolist() == [[0.697, "TRUE", "是"], [0.5, "FALSE", "否"], [2, "TRUE", "是"]]
    assert read_table(workbook(SHEETS), sheet="Other").names == ["u", "v"]
    with pytest.raises(MelonError, match="The sheets are: Cover, Melons, Other"):
        read_table(workbook(SHEETS), sheet="nope")


def sheet(*rows, **options):
    return workbook({"Sheet": dict(enumerate(rows, 1))}, "ABCD", **options)


def test_a_workbooks_numbers_are_not_parsed():
    table = read_table(sheet(["a", "y"], [1.125, "p"], ["4,5", "q"], [2.375, "p"]))
    assert table["a"].values.tolist() == [1.125, 4.5, 2.375]
    assert table["a"].dialect.decimal is None


def test_a_merged_value_is_in_each_of_its_cells_but_a_title_stays_one():
    rows = [["Melons"], ["a", "b", "kind"], [1.5, 2, "p"], [3.5, 4], [7, "", "q"], [5.5, 6]]
    table = read_table(sheet(*rows, merged=["A1:C1", "C3:C4", "C5:C6", "A5:B5"]))
    assert np.asarray(table).tolist() == [[1.5, 2, "p"], [3.5, 4, "p"], [7, 7, "q"], [5.5, 6, "q"]]
    assert (table.names, table.target) == (["a", "b", "kind"], "kind")


def test_a_header_of_two_merged_rows():
    rows = [
        ["colour", "size", "", "kind"],
        ["", "long", "wide"],
        *[["red", 1.5, 2, "p"], ["red", 3, 4, "q"]] * 2,
    ]
    table = read_table(sheet(*rows, merged=["A1:A2", "B1:C1", "D1:D2"]))
    assert (table.names, len(table)) == (["colour", "long", "wide", "kind"], 4)


@pytest.mark.parametrize("saved", [b"", b"<v/>", b"<v></v>", b"<v>0</v>"])
def test_formulas_that_were_never_worked_out_are_named(saved):
    rows = [["a", "b", "y"], *([n / 2, n % 2, b"<f>A2*2</f>" + saved] for n in range(4))]
    content = sheet(*rows, calculation='<calcPr fullCalcOnLoad="1"/>')
    with pytest.raises(MelonError, match=r"4 formula.*cell C2, have no saved result"):
        read_table(content)
    with pytest.warns(MelonWarning, match="no saved result"):
        assert read_table(content, target="b").ignored == ("y",)


def test_formulas_with_results_are_numbers():
    table = read_table(sheet(["a", "y"], [1.5, b"<f>A2*0</f><v>0</v>"], [2.5, b"<f>A3*0</f><v>0</v>"]))
    assert table["y"].values.tolist() == [0, 0]


def test_a_workbook_may_unpack_to_more_than_a_file_may_hold():
    assert len(read_table(workbook(SHEETS, padding=51 * 2**20))) == 3


def ods_cell(text=None, **numbers):
    """Without a text, it is one that a merged cell covers."""
    more = "".join(f' table:number-{name.replace("_", "-")}="{count}"' for name, count in numbers.items())
    if text is None:
        return f"<table:covered-table-cell{more}/>"
    return f'<table:table-cell office:value-type="string"{more}><text:p>{text}</text:p></table:table-cell>'


def ods_row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def ods(**sheets):
    tables = (
        f'<table:table table:name="{name}">{"".join(rows)}</table:table>' for name, rows in sheets.items()
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{''.join(tables)}</office:spreadsheet>")
    return content.getvalue()


def test_merged_cells_in_ods_are_found_among_repeated_rows_and_cells_and_other_sheets():
    cover = [ods_row(ods_cell("Notes", rows_spanned=9, columns_spanned=2))]
    data = [
        ods_row(ods_cell("Melons", columns_spanned=3), ods_cell(columns_repeated=2)),
        ods_row(*map(ods_cell, ["a", "b", "kind"])),
        ods_row(ods_cell("7", columns_spanned=2), ods_cell(), ods_cell("q"), times=2),
        ods_row(ods_cell("1.5", columns_repeated=2), ods_cell("p", rows_spanned=2)),
        ods_row(ods_cell("2.5"), ods_cell("3"), ods_cell()),
    ]
    table = read_table(ods(Cover=cover, Data=data), sheet="Data")
    assert table.names == ["a", "b", "kind"]
    assert np.asarray(table).tolist() == [[7, 7, "q"], [7, 7, "q"], [1.5, 1.5, "p"], [2.5, 3, "p"]]


@pytest.mark.parametrize("span", ["0", "-1", "two", "9" * 30])
def test_a_span_that_is_no_count_is_a_damaged_workbook(span):
    rows = [ods_row(ods_cell("a"), ods_cell("y")), ods_row(ods_cell("1"), ods_cell("p", rows_spanned=span))]
    with pytest.raises(MelonError, match="damaged"):
        read_table(ods(S=rows))


def claiming(size, content):
    """With another unpacked size in the first entry of the archive's directory."""
    place = content.index(b"PK\x01\x02") + 24
    return content[:place] + size.to_bytes(4, "little") + content[place + 4 :]


def test_workbooks_that_are_refused():
    for content, message in [
        (workbook(SHEETS)[:-99], "truncated"),
        (workbook({"Empty": {}}), "no rows"),
        (claiming(301 * 2**20, workbook(SHEETS)), "limit is 300 MB"),
        (b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"), "has a password"),
        (workbook({"Far": {1: [1, 2], 1_000_000: [3, 4]}}, letters=["A", "XFD"]), "5,000,000 cells"),
    ]:
        with pytest.raises(MelonError, match=message):
            read_table(content)


ARFF = """% a comment
@RELATION demo

@attribute 'the sky' {sunny, 'light rain', never} % the last is not used
@attribute\ttemperature\tREAL [0, 100]
@attribute count integer
@attribute day date "yyyy-MM-dd"
@attribute play{1,0}

@data
'light rain',70.5,1.5,2024-01-02,0
% another
?,?,2,2024-01-03,1
{1 60, 3 2024-01-04}
"""


def test_arff_keeps_what_it_declares():
    table = read_table(ARFF.replace("\n", "\r\n").encode())
    assert table["the sky"].categories == ("sunny", "light rain", "never") and table["the sky"].declared
    assert table["the sky"].cells().tolist() == ["light rain", None, "sunny"]
    np.testing.assert_array_equal(table["temperature"].values, [70.5, np.nan, 60])
    assert table["count"].values.tolist() == [1.5, 2, 0]
    assert table["play"].cells().tolist() == ["0", "1", "1"]
    assert (table.target, table.ignored) == ("play", ("day",))
    assert read_table(ARFF.encode(), kinds={"play": "number"})["play"].values.tolist() == [0, 1, 1]


@pytest.mark.parametrize("last", ["hail,1,1,2024-01-05,1", "sunny,1", "sunny,warm,1,2024-01-05,1"])
def test_arff_names_the_bad_line(last):
    with pytest.raises(MelonError, match="Line 15 "):
        read_table((ARFF + last).encode())


def test_arff_as_weka_takes_it():
    table = read_table(
        rb"""@relation 'a b'
        @attribute 'mother\'s age' numeric {2}
        @attribute bag relational
          @attribute inner numeric
        @end bag
        @attribute "c" {x 'y, %z' "?"}
        @data 1,"1\n2",x % a comment
        2.5f "3" 'y, %z',{5}
        {0 NaN, 2 '?'}, {0.5}
        """
    )
    assert (table.names, table.ignored) == (["mother's age", "bag", "c"], ("bag",))
    np.testing.assert_array_equal(table["mother's age"].values, [1, 2.5, np.nan])
    assert table["c"].cells().tolist() == ["x", "y, %z", "?"]
    assert {"key": "read.weights", "values": {"count": "2"}} in table.notes


def test_arff_cells_beyond_the_attributes_are_said():
    with pytest.warns(MelonWarning, match="Line 15 has more cells"):
        assert len(read_table((ARFF + "sunny,1,1,2024-01-05,1,9").encode())) == 4


def test_svmlight_and_labels_that_are_words():
    table = read_table(b"3 qid:1 1:1 2:0.5\n2 qid:1 2:1\n1 qid:2 1:2\n")
    assert np.asarray(table.xy()[0]).tolist() == [[1, 0.5], [0, 1], [2, 0]] and table.ignored == ("qid",)
    assert np.asarray(read_table(b"cat 1:1 2:3\ndog 2:1\n")).tolist() == [["cat", 1, 3], ["dog", 0, 1]]
    assert read_file(b"Mon 10:30\nTue 1:05\nMon 9:30\n").understood["format"] == "text"
    with pytest.raises(MelonError, match="Line 2 of this LIBSVM file has several labels"):
        read_table(b"1 1:1\n1,2 1:0.5 2:1\n")


def test_libsvm():
    content = b"# a comment\n+1 1:0.5 3:-1e-1 \n-1\n\n-1 2:2 # another\n"
    table = read_table(content)
    assert (table.names, table.target) == (["label", "x1", "x2", "x3"], "label")
    assert np.asarray(table).tolist() == [[1, 0.5, 0, -0.1], [-1, 0, 0, 0], [-1, 0, 2, 0]]
    assert read_table(content, kinds={"x5": "number"})["x5"].values.tolist() == [0, 0, 0]
    assert read_table(b"1 0:7 1:8\n").names == ["label", "x0", "x1"]


@pytest.mark.parametrize(
    ("last", "message"), [("1 2:", "Line 2 is truncated"), ("1 2:1e999", "Line 2"), ("1 99999999:1", "limit")]
)
def test_libsvm_refusals(last, message):
    with pytest.raises(MelonError, match=message):
        read_table(f"1 1:2\n{last}".encode())
