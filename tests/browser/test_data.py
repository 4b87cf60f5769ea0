"""The Data panel: built-in sets, the user's own files, the preview and the table."""

import io

import openpyxl
from playwright.sync_api import Expect

import melonlab as ml
from browser.driving import PATIENCE_MS
from melonlab.lab.session import Session

# Cells arrive from Python, which may still be busy with other panels.
expect = Expect()
expect.set_options(timeout=PATIENCE_MS / 3)

ROWS = [[n, ("青绿", "乌黑")[n % 2], n * 7 % 23 / 4, "是" if n * 7 % 23 > 9 else "否"] for n in range(1, 61)]
MELONS = [["编号", "色泽", "密度", "好瓜"], *ROWS]


def text(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def pick(lab, name, content, status="ready"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    lab.element.locator("input[type=file]").first.set_input_files(file)
    lab.wait(status)


def cell(lab, row, column, within=".data-pane"):
    return lab.page.locator(f'{within} tr[data-row="{row}"] [aria-colindex="{column + 2}"]')


def type_into(lab, place, typed):
    expect(place).not_to_be_empty()
    place.dblclick()
    place.locator("input").fill(typed)
    lab.page.keyboard.press("Enter")


def test_choosing_built_in_sets(lab):
    lab.show({"model": "cart"})
    lab.page.locator('.thumbnails [data-set="xor"]').click()
    assert lab.wait().scene()["data"] == "xor"
    lab.page.get_by_role("button", name="All data sets").click()
    card = lab.page.locator('dialog [data-set="watermelon-2.0"]')
    expect(card).to_contain_text("table 4.1")
    card.click()
    assert (lab.wait().summary()["model"], lab.summary()["rows"]) == ("id3", 17)


def test_a_clean_file_trains_at_once_and_a_bad_one_changes_nothing(lab):
    lab.show({"model": "cart"})
    content = ("西瓜\n\n" + text(MELONS, ";").replace(".", ",")).encode("gbk")
    pick(lab, "melons.csv", content)
    native = Session(ml.read_table(content)).open({"model": "cart"}).finish().summary()
    assert lab.summary() == native and native["features"] == ["色泽", "密度"]
    expect(lab.page.locator("dialog")).to_have_count(0)
    expect(lab.page.locator(".data-notes")).to_contain_text("identifiers: 编号")

    pick(lab, "cut.csv", text(MELONS)[:-9].encode(), "error")
    expect(lab.page.get_by_role("alert")).to_contain_text("truncated")
    lab.page.get_by_role("alert").get_by_role("button").click()
    assert lab.wait().summary() == native


def test_the_preview_names_a_stray_cell_and_everything_can_be_changed(lab):
    lab.show({"model": "cart"})
    pick(lab, "melons.csv", text(MELONS).replace("\n2,青绿,3.5", "\n2,青绿,<b>x").encode())
    dialog = lab.page.locator("dialog")
    expect(dialog).to_contain_text("line 3 of the file has “<b>x”")
    type_into(lab, cell(lab, 1, 2, "dialog"), "3.25")
    expect(cell(lab, 1, 2, "dialog")).to_have_text("3.25")
    dialog.get_by_role("group", name="色泽").get_by_label("Target").click()
    expect(dialog.get_by_role("group", name="好瓜").get_by_label("Feature")).to_be_checked()
    dialog.get_by_role("button", name="Use this table").click()
    assert (lab.wait().summary()["target"], lab.summary()["features"]) == ("色泽", ["密度", "好瓜"])

    lab.page.get_by_role("button", name="Preview…").click()
    expect(cell(lab, 1, 2, "dialog")).to_have_text("3.25")
    dialog.get_by_label("Encoding").select_option("utf-16")
    expect(dialog.get_by_role("button", name="Use this table")).to_be_disabled()
    dialog.get_by_label("Encoding").select_option("utf-8")
    expect(dialog.get_by_role("button", name="Use this table")).to_be_enabled()
    lab.page.keyboard.press("Escape")


def test_a_workbook_with_a_choice_of_sheet(lab):
    lab.show({"model": "cart"})
    book, content = openpyxl.Workbook(), io.BytesIO()
    for sheet, rows in ((book.active, MELONS), (book.create_sheet("Few"), MELONS[:21])):
        for row in rows:
            sheet.append(row)
    book.save(content)
    pick(lab, "melons.xlsx", content.getvalue())
    assert lab.summary()["rows"] == 60
    lab.page.get_by_role("button", name="Preview…").click()
    lab.page.get_by_label("Sheet", exact=True).select_option("Few")
    lab.page.get_by_role("button", name="Use this table").click()
    assert lab.wait().summary()["rows"] == 20


def test_drop_and_paste(lab):
    lab.show({"model": "cart"})
    send = """(lab, [kind, text]) => {
        const data = new DataTransfer();
        const how = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        if (kind === "drop") data.items.add(new File([text], "t.arff"));
        else data.setData("text/plain", text);
        lab.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, how));
    }"""
    arff = "@relation r\n@attribute a real\n@attribute b {u,v}\n@data\n1,u\n5,v\n"
    lab.element.evaluate(send, ["drop", arff])
    assert lab.wait().summary()["features"] == ["a"]
    lab.element.evaluate(send, ["paste", text(MELONS[:13], "\t").rstrip()])
    assert lab.wait().summary()["rows"] == 12


def test_the_table_is_linked_and_editable(lab):
    lab.show({"data": "watermelon-3.0", "settings": {"data_tab": "table"}})
    expect(cell(lab, 0, 1)).to_have_text("green")
    type_into(lab, cell(lab, 0, 1), "pale")
    assert lab.wait().scene()["edits"] == [{"row": 0, "cells": {"色泽": "浅白"}}]
    assert lab.scene()["settings"]["focus"] == "row:0"
    lab.page.keyboard.press("Delete")
    expect(cell(lab, 1, 1)).to_have_text("?")
    lab.page.get_by_role("button", name="Erase the chosen row").click()
    assert lab.wait().summary()["rows"] == 16
    lab.page.get_by_role("button", name="Add a row").click()
    expect(cell(lab, 17, 1)).to_be_in_viewport()


def test_a_long_table_keeps_few_rows_in_the_document(lab):
    lab.show({"model": "cart", "settings": {"size": 100_000, "max_depth": 1, "data_tab": "table"}})
    lab.page.get_by_role("grid").press("ArrowDown")
    lab.page.keyboard.press("Control+End")
    last = ml.load_dataset("moons", size=100_000)["x1"].values[-1]
    expect(cell(lab, 99_999, 0)).to_have_text(str(last))
    expect(cell(lab, 99_999, 0)).to_be_in_viewport(ratio=0.9)
    assert lab.page.locator(".cells tr").count() < 50


def test_a_wide_table_keeps_few_columns_in_the_document(lab):
    lab.show({"data": "digits", "settings": {"max_depth": 1, "data_tab": "table"}})
    lab.page.get_by_role("grid").press("ArrowDown")
    lab.page.keyboard.press("Control+End")
    expect(cell(lab, 1796, 64)).to_have_text("8")
    assert lab.page.locator(".cells thead th").count() < 15
