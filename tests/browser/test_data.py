"""The Data panel: built-in sets, the user's own files, the preview and the table."""

import io

import openpyxl
from playwright.sync_api import expect

import melonlab as ml
from browser.acting import cell, pick, type_into
from browser.timing import crash, held_back
from melonlab.export.model_file import dumps
from melonlab.lab.session import Session

ROWS = [[n, ("青绿", "乌黑")[n % 2], n * 7 % 23 / 4, "是" if n * 7 % 23 > 9 else "否"] for n in range(1, 61)]
MELONS = [["编号", "色泽", "密度", "好瓜"], *ROWS]
SEND = """(lab, [kind, text, name, copies = 1]) => {
    const data = new DataTransfer();
    const how = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
    if (kind === "drop") data.items.add(new File([text.repeat(copies)], name));
    else data.setData("text/plain", text);
    const event = new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, how);
    lab.dispatchEvent(event);
    return event.defaultPrevented;
}"""


def text(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for sheet, rows in ((book.active, MELONS), (book.create_sheet("Few"), MELONS[:21])):
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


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
    pick(lab, "melons.xlsx", workbook())
    assert lab.summary()["rows"] == 60
    lab.page.get_by_role("button", name="Preview…").click()
    lab.page.get_by_label("Sheet", exact=True).select_option("Few")
    lab.page.get_by_role("button", name="Use this table").click()
    assert lab.wait().summary()["rows"] == 20


def test_drop_and_paste(lab):
    lab.show({"model": "cart"})
    arff = "@relation r\n@attribute a real\n@attribute b {u,v}\n@data\n1,u\n5,v\n"
    lab.element.evaluate(SEND, ["drop", arff, "t.arff"])
    assert lab.wait().summary()["features"] == ["a"]
    lab.element.evaluate(SEND, ["paste", text(MELONS[:13], "\t").rstrip()])
    assert lab.wait().summary()["rows"] == 12


def test_a_dropped_scene_opens_and_what_cannot_be_used_leaves_it(lab):
    lab.show({"model": "cart"})
    lab.element.evaluate(SEND, ["drop", '{"model": "cart", "data": "xor"}', "mine.melonlab.json"])
    scene = lab.wait().scene()
    assert scene["data"] == "xor"
    for file, cause in [
        ([dumps(ml.CARTClassifier().fit([[0], [1]], [0, 1])), "model.json"], "This is a model file"),
        (["1,2\n", "large.csv", 51 * 2**18], "51.0 MB"),
        (["1," * 999 + "1\n", "many.csv", 5100], "5,000,000 cells"),
    ]:
        lab.element.evaluate(SEND, ["drop", *file])
        expect(lab.page.get_by_role("alert")).to_contain_text(cause)
        assert lab.wait("error").scene() == scene
    assert lab.summary()["model"] == "cart"


def test_a_file_dropped_on_a_dialog_does_not_take_the_browser_away(lab):
    scene = lab.show({"model": "cart"}).scene()
    lab.page.locator('[data-dialog="export"]').click()
    assert lab.element.evaluate(SEND, ["drop", text(MELONS), "melons.csv"])
    lab.page.keyboard.press("Escape")
    assert lab.wait().scene() == scene


def test_a_workbook_as_the_second_file(lab):
    lab.show({"model": "cart"})
    pick(lab, "melons.csv", text(MELONS).encode())
    lab.page.get_by_role("tab", name="Predict").click()
    file = {"name": "more.xlsx", "mimeType": "application/octet-stream", "buffer": workbook()}
    lab.page.locator('input[name="predict"]').set_input_files(file)
    expect(lab.page.locator("dialog")).to_contain_text("Rows predicted: 60.")
    lab.page.get_by_text("How the file is read").click()
    lab.page.get_by_label("Sheet", exact=True).select_option("Few")
    expect(lab.page.locator("dialog")).to_contain_text("Rows predicted: 20.")
    lab.page.keyboard.press("Escape")


def test_ones_own_table_and_its_edits_outlive_a_crash(lab):
    lab.show({"model": "cart", "settings": {"data_tab": "table"}})
    pick(lab, "melons.csv", text(MELONS).encode())
    lab.page.get_by_role("tab", name="Table").click()
    type_into(lab, cell(lab, 0, 2), "99")
    before = lab.wait().scene(), lab.summary()
    crash(lab)
    assert (lab.wait().scene(), lab.summary()) == before
    expect(cell(lab, 0, 2)).to_have_text("99")
    lab.problems.clear()  # Pyodide logs its own death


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


def test_a_translated_value_is_stored_as_printed_however_soon_it_is_typed(lab):
    lab.show({"data": "iris", "settings": {"data_tab": "table"}})
    with held_back(lab, "data.columns"):
        lab.show({"data": "watermelon-3.0", "settings": {"data_tab": "table"}})
        expect(cell(lab, 0, 1)).to_have_text("green")
        type_into(lab, cell(lab, 0, 1), "pale")
    assert lab.wait().scene()["edits"] == [{"row": 0, "cells": {"色泽": "浅白"}}]


def test_no_key_is_lost_while_a_new_rows_cells_are_on_their_way(lab):
    lab.show({"data": "weather", "settings": {"data_tab": "table"}})
    expect(cell(lab, 0, 0)).to_have_text("sunny")
    with held_back(lab, "data.cells"):
        lab.page.get_by_role("button", name="Add a row").click()
        cell(lab.wait(), 14, 0).click()
        lab.page.keyboard.type("rainy")
    expect(cell(lab, 14, 0).locator("input")).to_have_value("rainy")
    lab.page.keyboard.press("Enter")
    assert lab.wait().scene()["edits"] == [{"row": 14, "cells": {"outlook": "rainy"}}]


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


def test_a_mistyped_attribute_is_named_and_the_pages_own_are_left_alone(lab):
    outcome = """async (_, attributes) => {
        const other = document.createElement("melon-lab");
        for (const name of attributes) other.setAttribute(name, "2");
        document.body.append(other);
        return other.summary().then(({ model }) => model, String).finally(() => other.remove());
    }"""
    assert lab.element.evaluate(outcome, ["max_depth", "class", "data-id", "title", "width"]) == "cart"
    for name in ("max-depth", "max_detph", "modell"):
        assert f"no setting {name} here" in lab.element.evaluate(outcome, [name])
