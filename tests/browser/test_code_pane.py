"""The Code pane: typing, running a part of one's own, and code that comes from somebody else."""

import json
import runpy
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import expect

from browser.coding import editor, press_run, text_of, write
from browser.sandboxing import change, state
from browser.waiting import until
from melonlab.lab.own import LONGEST_CODE
from melonlab.lab.session import Session
from melonlab.words import say

TREE = {
    "model": "cart",
    "data": "iris",
    "settings": {"max_depth": 3, "pruning": "none", "worked_tab": "code"},
}
ERROR_RATE = "def error_rate(p):\n    return 1 - max(p)\nimpurity = error_rate\n"


def button(lab, key, **values):
    return lab.element.get_by_role("button", name=say("en", key, **values), exact=True)


def scores_with(criterion):
    return Session().open(TREE | {"settings": TREE["settings"] | {"criterion": criterion}}).finish().scores()


def test_the_editor_is_fetched_when_it_is_first_shown(lab):
    fetched = "performance.getEntriesByType('resource').some(({ name }) => name.includes('packs/editor'))"
    assert not lab.page.evaluate(fetched)
    editor(lab.show(TREE)).wait_for()
    assert lab.page.evaluate(fetched)


def test_a_part_is_written_run_mended_and_taken_away(lab, tmp_path):
    lab.show(TREE)
    choice = lab.element.locator("[data-setting=criterion] select")
    expect(choice.locator("[value=own]")).to_have_count(0)

    write(lab, ERROR_RATE.replace("max", "mx"))
    press_run(lab)
    expect(lab.element.locator(".cm-faulty")).to_have_text("    return 1 - mx(p)")
    expect(lab.element.locator(".code-results [role=alert]")).to_contain_text("NameError")

    write(lab, ERROR_RATE + "print('<b>瓜</b>')")
    expect(lab.element.locator(".cm-faulty")).to_have_count(0)
    lab.page.keyboard.press("Control+Enter")
    expect(choice.locator(":checked")).to_have_text("error_rate")
    expect(lab.element.locator(".code-output")).to_have_text("<b>瓜</b>")
    assert lab.wait().summary()["scores"] == scores_with("misclassification")

    write(lab, ERROR_RATE.replace("1 - max(p)", "sum(p**2)"))  # under the same name
    expect(lab.element.locator(".code-status")).to_contain_text(say("en", "editor.changed"))
    press_run(lab)
    assert lab.summary()["scores"] != scores_with("misclassification")
    expect(lab.element.locator(".code-results .warning")).to_contain_text("A pure node gives 1")

    change(lab, family="svm")
    entrants = lab.element.evaluate("({ lab }) => lab.client.call('compare.line_up', { noted: null })")
    assert entrants[1]["scene"]["settings"]["criterion"] == "own"
    change(lab, family="tree")

    lab.element.locator(".code-sheet select").select_option("scratch")
    write(lab, "print(X.shape, model.criterion.impurity.__name__)\n1 / 0")
    assert press_run(lab)["output"] == "(112, 4) error_rate\n"
    expect(lab.element.locator(".cm-faulty")).to_have_text("1 / 0")
    assert lab.summary()["model"] == "cart"  # her part is still in force

    lab.element.locator(".code-sheet select").select_option("exercise.gini")
    write(lab, "def gini(labels)")
    press_run(lab)
    expect(lab.element.locator(".code-results [role=alert]")).to_contain_text("SyntaxError")
    expect(lab.element.locator(".exercise-report")).to_have_count(0)
    assert lab.element.get_attribute("status") == "ready"  # and still is

    button(lab, "action.stop").click()
    lab.wait("error").wait_for_message("own.waiting")
    assert lab.scene()["settings"]["criterion"] == "own"
    button(lab, "editor.show").click()
    lab.element.locator("[data-menu=code] > button").click()
    with lab.page.expect_download() as download:
        button(lab, "editor.download").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert (file.name, runpy.run_path(file)["impurity"](np.array([0.5, 0.5]))) == ("my_impurity.py", 0.5)


def test_the_editor_keeps_its_keys_and_lets_the_focus_go(lab):
    lab.show(TREE | {"step": 1, "notes": {"code_page": "scratch", "code": {"scratch": ""}}})
    change(lab, settings={"digits": 4})
    before, keys = lab.scene(), lab.page.keyboard
    editor(lab).click()
    keys.type("if a:\nb c")
    assert text_of(lab) == "if a:\n    b c"
    for key in ("ArrowLeft", "Control+End", "ArrowRight", *["Control+z"] * 6):
        keys.press(key)
    assert lab.wait().scene() == before
    keys.press("Tab")
    assert text_of(lab) == "    "
    keys.insert_text("#" * LONGEST_CODE)
    expect(lab.element.get_by_role("alert")).to_contain_text("20,000 characters")
    assert text_of(lab) == "    "
    keys.press("Escape")
    keys.press("Tab")
    expect(editor(lab)).not_to_be_focused()


def test_the_line_after_a_return_begins_further_out(lab):
    lab.show(TREE | {"notes": {"code_page": "scratch", "code": {"scratch": ""}}})
    editor(lab).click()
    lab.page.keyboard.type("def f(p):\nif p:\nreturn 0\nreturn max(\n1)")
    assert text_of(lab).startswith("def f(p):\n    if p:\n        return 0\n    return max(\n        1)")


def test_code_outlasts_a_reload_and_a_link_and_never_runs_by_itself(lab):
    lab.open("layout=simple&model=cart")
    lab.element.locator("[data-menu=views] > button").click()
    lab.element.locator("[data-view=code]").click()
    write(lab, ERROR_RATE)
    lab.page.keyboard.type("# mine")
    lab.page.reload()
    sheet = lab.element.locator(".code-sheet")
    editor(lab).wait_for()
    assert (text_of(lab), sheet.get_attribute("data-origin")) == (ERROR_RATE + "# mine", "mine")

    theirs = "print('ran')\nimpurity = lambda p: 1 - sum(p**2)"
    fields = {"model": "cart", "criterion": "own", "notes": json.dumps({"code": {"impurity": theirs}})}
    lab.open(urlencode(fields), status="error").wait_for_message("editor.foreign")
    until(lambda: text_of(lab) == theirs)
    assert state(lab) == {"phase": "idle", "output": "", "error": None}
    expect(lab.element.locator("[data-score]")).to_have_count(0)

    lab.element.locator("[data-dialog=share]").click()
    link = lab.element.locator("dialog textarea").first
    until(lambda: "notes=" in link.input_value())
    lab.element.get_by_label(say("en", "share.with_code")).uncheck()
    until(lambda: "notes=" not in link.input_value())
    lab.page.keyboard.press("Escape")

    editor(lab).click()
    lab.page.keyboard.type(" ")
    expect(sheet).to_have_attribute("data-origin", "borrowed")
    button(lab, "editor.mine").click()
    expect(sheet).to_have_attribute("data-origin", "mine")
    assert text_of(lab) == ERROR_RATE + "# mine"
