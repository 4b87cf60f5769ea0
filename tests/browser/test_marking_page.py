"""A lecturer's homework in the page, from the class list to the gradebook."""

import csv
import io
import re
import zipfile

from playwright.sync_api import expect

from browser.test_everyone import AXE, VIOLATIONS
from browser.test_practice_page import button
from melonlab.cli import main
from melonlab.teach.homework.batch import Batch
from melonlab.teach.worksheets.answers import answer_text
from melonlab.words import say

SEED = "508311742"
DROP = """(target, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "answers.csv"));
  const how = { dataTransfer, bubbles: true, cancelable: true, composed: true };
  target.dispatchEvent(new DragEvent("drop", how));
}"""
ASKS_BEFORE_LEAVING = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"


def test_answers_dropped_on_the_page_become_a_gradebook(lab):
    page, dialog, names = lab.page, lab.page.get_by_role("dialog").first, ["007", "<i>Zelda</i>", "=Quincy"]

    def saved(key):
        with page.expect_download() as download:
            button(dialog, key).click()
        return download.value.path().read_bytes()

    def rows_of(key):
        return [*csv.DictReader(io.StringIO(saved(key).decode("utf-8-sig")))]

    page.evaluate("window.printed = 0; window.print = () => printed++; 0")
    page.locator("[data-dialog=worksheet]").click()
    dialog.get_by_role("combobox").select_option("svm")
    dialog.get_by_label("Seed").fill(SEED)
    listed = {"name": "class.txt", "mimeType": "text/plain", "buffer": "\n".join(names).encode()}
    dialog.locator("input[name=class]").set_input_files(listed)
    expect(dialog.get_by_label("Variants")).to_have_value("3")
    expect(dialog.locator(".paper")).to_contain_text("Name: 007")
    rows, batch = rows_of("homework.table.sheet"), Batch("svm", int(SEED))
    for row in rows:
        row |= {q.id: answer_text(q) for q in batch.questions(int(row["variant"]))}
    meant, rows[0]["margin"], rows[1]["eta"] = rows[0]["margin"], "5-Feb", "777"
    text = "".join(",".join(cells) + "\n" for cells in [rows[0], *(row.values() for row in rows)])
    page.keyboard.press("Escape")

    page.locator(".lab").evaluate(DROP, text)
    expect(dialog.locator(".doubts li")).to_contain_text(["date"])
    dialog.get_by_label(say("en", "homework.meant.answer")).fill(meant)
    page.keyboard.press("Enter")
    expect(dialog.locator(".doubts li")).to_have_count(0)
    assert page.evaluate(ASKS_BEFORE_LEAVING)
    dialog.evaluate(DROP, text.replace("777", "778"))  # a change to another row keeps her correction
    expect(dialog.locator(".marks[aria-busy=false]")).to_contain_text("Your corrections: 1")
    page.add_script_tag(path=AXE)
    assert page.evaluate(VIOLATIONS) == []

    page.keyboard.press("Escape")
    page.locator("[data-dialog=worksheet]").click()
    marks = [(row["student"], row["score"]) for row in rows_of("homework.gradebook")]
    assert marks == [("007", "100"), (names[1], "93.8"), ("'=Quincy", "100")]
    assert not page.evaluate(ASKS_BEFORE_LEAVING)
    assert len(zipfile.ZipFile(io.BytesIO(saved("homework.zip"))).namelist()) == 3
    dialog.get_by_role("button", name=names[1]).click()
    expect(page.locator(".feedback-paper")).to_contain_text(f"Feedback for {names[1]}")
    wide = page.viewport_size
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.locator(".feedback-paper").get_by_role("columnheader", name="Mark")).to_be_in_viewport()
    page.set_viewport_size(wide)
    page.keyboard.press("Escape")
    button(dialog, "homework.print").click()
    page.wait_for_function("printed === 1")
    expect(page.locator(".headed > header").first).to_contain_text(re.compile(r"007.*variant 1"))
    assert SEED not in page.locator(".printing").text_content()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 3
    assert lab.scene()["data"] != "table"
    assert "Zelda" not in page.evaluate("JSON.stringify([location.href, localStorage, sessionStorage])")

    dialog.evaluate(DROP, text.replace("5-Feb", "6-Feb"))
    expect(dialog.locator(".marks[aria-busy=false]")).to_contain_text("Corrections that do not apply")
    dialog.get_by_label("Seed").fill(SEED + "1")
    expect(dialog.locator(".marks[aria-busy=false]")).not_to_contain_text("Corrections that do not apply")

    dialog.evaluate(DROP, "student,variant,score\n" + "a,A,1\nb,B,2\n" * 4)  # somebody's experiment
    expect(dialog.locator(".marks h3")).to_have_count(0)
    button(dialog, "homework.as_table").click()
    expect(page.locator("option[value=table]").first).to_have_text("answers.csv")


def test_a_moodle_quiz_from_the_table_on_screen_is_the_commands(lab, capsys):
    page, dialog = lab.page, lab.page.get_by_role("dialog").first
    lab.show({"model": "cart", "data": "penguins"})
    page.locator("[data-dialog=worksheet]").click()
    button(dialog, "worksheet.part.sheet").click()
    dialog.get_by_role("combobox").select_option("c45")
    dialog.get_by_label("Seed").fill(SEED)
    dialog.get_by_label("Variants").fill("2")
    dialog.get_by_label(say("en", "worksheet.from_table")).check()
    expect(dialog.locator(".paper")).to_contain_text("species")
    with page.expect_download() as saved:
        dialog.get_by_role("button", name="Moodle XML").click()
    order = ["--model", "c45", "--seed", SEED, "--variants", "2", "--table", "penguins"]
    assert main(["worksheet", *order, "--format", "moodle"]) == 0
    assert saved.value.path().read_text("utf-8") == capsys.readouterr().out

    page.keyboard.press("Escape")
    lab.show({"model": "cart", "data": "iris"})
    page.locator("[data-dialog=worksheet]").click()
    expect(dialog).to_contain_text(say("en", "error.other_table", name="penguins", target="species"))
    dialog.get_by_role("combobox").select_option("pruning")
    expect(dialog.locator(".paper")).to_contain_text("kept for validation")
    expect(dialog.get_by_label("Seed")).not_to_have_value(SEED)  # which the other topic's key tells
    dialog.get_by_role("combobox").select_option("c45")
    expect(dialog.get_by_label("Seed")).to_have_value(SEED)
    expect(dialog.get_by_label(say("en", "worksheet.from_table"))).to_be_checked()
