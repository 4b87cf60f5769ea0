"""Workbooks, ARFF and LIBSVM's format."""

import io
import zipfile

import numpy as np
import pytest

from melonlab import MelonError, read_table

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def cell_xml(place, value):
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


def workbook(sheets, letters="BCDE", padding=0):
    """The least that makes an xlsx file."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        listed = "".join(
            f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets)
        )
        archive.writestr("[Content_Types].xml", "<Types/>" + " " * padding)
        archive.writestr("_rels/.rels", links(("officeDocument", "xl/workbook.xml")))
        archive.writestr(
            "xl/workbook.xml", f'<workbook {MAIN} xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>'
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
            archive.writestr(
                f"xl/worksheets/{n}.xml", f"<worksheet {MAIN}><sheetData>{body}</sheetData></worksheet>"
            )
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


def test_workbooks_that_are_refused():
    for content, message in [
        (workbook(SHEETS)[:-99], "truncated"),
        (workbook({"Empty": {}}), "no rows"),
        (workbook(SHEETS, padding=51 * 2**20), "limit is 50 MB"),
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
