"""Going back on a choice, or looking elsewhere for a moment, loses nothing and leaves nothing false."""

from playwright.sync_api import expect

from browser.acting import button, cell, setting, tab, type_into, type_setting
from browser.test_scenes import follow
from browser.timing import stopped_clock
from melonlab.words import say


def test_two_quick_choices_from_a_list_are_two_changes(lab):
    lab.show({"model": "c45", "data": "iris"})
    target, warning = setting(lab, "target").locator("select"), lab.page.locator(".lost")
    classes = target.input_value()
    with stopped_clock(lab):  # however slow the machine
        target.select_option(index=0)
        expect(warning).to_contain_text("CART")
        target.select_option(classes)
        assert lab.wait().summary()["target"] == classes
    assert warning.count() == 0
    button(lab.page, "Undo").click()
    assert lab.wait().summary()["task"] == "regression"


def test_a_refused_cell_outlasts_a_look_at_the_plot_but_not_other_data(lab):
    lab.show({"settings": {"data_tab": "table"}})
    type_into(lab, cell(lab, 0, 0), "2;5")
    alert = lab.page.locator(".data-pane [role=alert]")
    expect(alert).to_be_visible()
    tab(lab, "plot")
    expect(alert).to_have_count(0)
    tab(lab, "table")
    expect(cell(lab, 0, 0)).to_have_text("2;5")
    lab.page.get_by_label("Data set", exact=True).select_option("iris")
    expect(cell(lab, 0, 0)).to_have_text("5.1")


def test_an_answer_that_is_asked_for_again_is_no_attempt(lab):
    lab.show({"data": "watermelon-2.0", "step": -1, "settings": {"worked_tab": "practice"}})
    lab.page.evaluate("tries = []; addEventListener('melonlab-result', (e) => tries.push(e.detail.attempts))")
    pane = lab.page.locator(".practice")
    for text, said in (("0.998%", "practice.percent"), ("0.998", "practice.right")):
        pane.locator("input").fill(text)
        pane.locator("input").press("Enter")
        expect(pane).to_contain_text(say("en", said))
    assert lab.page.evaluate("tries") == [1]


def test_a_model_opened_from_compare_leaves_a_locked_setting_alone(lab):
    follow(lab, "#model=svm&kernel=rbf&C=5&lock=C")
    button(lab.page, "Compare").click()
    card = lab.page.locator("[data-entrant]", has=lab.page.locator("[data-setting=C]"))
    card.locator("summary").first.click()
    for name, text in (("C", "70"), ("gamma", "0.25")):
        box = card.locator(f"[data-setting={name}] input[type=text]")
        box.fill(text)
        box.press("Enter")
        expect(card.locator("summary").first).to_contain_text(text)
    button(card, "Open in the lab").click()
    settings = lab.wait().scene()["settings"]
    assert (settings["C"], settings["gamma"]) == (5, 0.25)


def test_settings_on_a_built_in_set_wait_behind_a_lesson(lab):
    follow(lab, "#model=cart&data=iris")
    type_setting(lab, "max_depth", "2")
    before = lab.wait().scene()
    button(lab.page, "Lessons").click()
    lab.page.get_by_text("Entropy and conditional entropy").first.click()
    button(lab.page, "Leave the lesson").click()
    button(lab.page, "Back to my work").click()
    after = lab.wait().scene()
    assert (after["model"], after["data"], after["settings"]) == ("cart", "iris", before["settings"])
