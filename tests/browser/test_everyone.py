"""Screen readers, keyboards and phones."""

import re

import pytest
from playwright.sync_api import expect

from browser.waiting import box_of
from web.tools.shell import ROOT

AXE = ROOT / "web/node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
  ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
OVERFLOWING = """lab => [...lab.shadowRoot.querySelectorAll(".lab, .header, .pane, .timeline, .side, dialog")]
  .filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.className)"""


def each_tab(lab):
    """Shows every tab, the panes moving on together. Code takes the scores' room, so it comes last."""
    expect(lab.page.get_by_role("tab").first).to_be_visible()
    lists = [row.locator("[role=tab]:not([data-tab=code])") for row in lab.page.get_by_role("tablist").all()]
    for index in range(max(tabs.count() for tabs in lists)):
        for tabs in reversed(lists):  # the scores first, since Practice takes one of their tabs away
            if index < tabs.count():
                tabs.nth(index).click()
        lab.wait()
        yield
    lab.page.locator("[data-tab=code]").click()
    expect(lab.page.locator(".cm-editor")).to_be_visible()
    yield


@pytest.mark.parametrize(("locale", "scheme"), [("en-GB", "dark"), ("zh-CN", "light")])
def test_axe_finds_nothing(open_lab, locale, scheme):
    lab = open_lab(locale=locale, color_scheme=scheme)
    expect(lab.page.locator(".lab")).to_have_attribute("lang", re.compile(f"^{locale[:2]}"))
    lab.page.add_script_tag(path=AXE)
    found = []
    for model in ("cart", "mlp", "svm"):
        lab.show({"model": model, "settings": {"size": 40, "focus": "row:1"}})
        lab.page.locator(".side details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
        for _ in each_tab(lab):
            found += lab.page.evaluate(VIOLATIONS)
    for opener in lab.page.locator("[data-dialog]").all():
        opener.click()
        lab.wait()
        found += lab.page.evaluate(VIOLATIONS)
        lab.page.keyboard.press("Escape")
    assert sorted(set(found)) == []


def test_the_keyboard_chooses_moves_and_erases_a_point(lab):
    lab.show({})
    lab.page.locator(".data-pane").get_by_role("tabpanel").focus()
    for key in ("Tab", "ArrowRight", "ArrowRight", "Enter"):
        lab.page.keyboard.press(key)
    assert lab.wait().scene()["settings"]["focus"] == "row:1"
    lab.page.keyboard.press("Shift+ArrowUp")
    assert [edit["row"] for edit in lab.wait().scene()["edits"]] == [1]
    lab.page.keyboard.press("Delete")
    assert lab.wait().summary()["rows"] == 199


def test_a_phone_shows_everything_within_its_width_and_takes_taps(open_lab):
    lab = open_lab(**PHONE)
    for model in ("svm", "mlp", "cart"):
        lab.show({"model": model, "settings": {"size": 40}})
        for _ in each_tab(lab):
            assert lab.element.evaluate(OVERFLOWING) == []
    lab.show({})
    timeline = box_of(lab.page.locator(".timeline"))
    assert timeline["y"] + timeline["height"] <= 844
    lab.page.get_by_role("button", name="Add points of class B").tap()
    lab.page.locator("[data-figure=plot]").tap()
    assert lab.wait().summary()["rows"] == 201
