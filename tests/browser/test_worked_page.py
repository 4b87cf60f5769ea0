"""The working as it is drawn: its colours, its width on a phone, its clicks and its pseudocode."""

import re

from playwright.sync_api import expect

from browser.driving import DESKTOP
from browser.waiting import until

MELONS = {"model": "id3", "data": "watermelon-2.0", "step": 0}
GAPS = {"model": "c45", "data": "watermelon-2.0a", "step": 0}

# The tags of the numbers in a formula on which a click would not land.
SWALLOWED = """(formula) => {
  formula.scrollIntoView({ block: "center" });
  return [...formula.querySelectorAll("[data-tag]")].filter((term) => {
    const { x, y, width, height } = term.getBoundingClientRect();
    const hit = formula.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
    return hit.closest("[data-tag]") !== term;
  }).map((term) => term.dataset.tag);
}"""


def color_of(term):
    return [int(part) for part in re.findall(r"\d+", term.evaluate("term => getComputedStyle(term).color"))]


def contrast_with_white(color):
    linear = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in color]
    return 1.05 / (0.05 + sum(w * part for w, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True)))


def test_terms_wear_their_marks_colours_without_a_hover(lab):
    lab.show(MELONS)
    blue, orange = (color_of(lab.page.locator(f'.formula [data-tag="class:{k}"]').first) for k in (0, 1))
    assert blue[2] > blue[1] > blue[0] and orange[0] > orange[1] > orange[2]
    assert min(map(contrast_with_white, (blue, orange))) > 4.5

    lab.show({"model": "svm", "data": "blobs", "step": 1})
    error = lab.page.locator('.formula [data-tag^="row:"]').first
    expect(error).to_have_css("color", "rgb(10, 115, 80)")  # as the ring around its point


def test_every_number_of_a_matrix_takes_its_own_click(lab):
    lab.show({"model": "mlp", "data": "moons", "settings": {"hidden_layer_sizes": [4]}, "step": 1})
    formula = lab.page.locator(".formula:has([data-tag^='weight:1'])").first
    until(lambda: formula.evaluate(SWALLOWED) == [])


def test_pseudocode_comes_on_request_and_stays(lab):
    lab.show(MELONS)
    lab.page.get_by_text("Pseudocode").wait_for()
    expect(lab.page.locator(".pseudocode")).to_have_count(0)
    lab.page.get_by_text("Pseudocode").click()
    kept = lab.scene()
    lab.show(GAPS)
    expect(lab.page.locator(".pseudocode")).to_have_count(0)
    lab.show(kept)
    expect(lab.page.locator(".pseudocode")).to_be_visible()


def test_a_phone_shows_every_column_of_a_wide_table(lab):
    lab.page.set_viewport_size({"width": 320, "height": 700})
    lab.show(GAPS)
    table = lab.page.locator(".scrolls:has(.bar)")
    expect(table.locator(".chosen .bar")).to_have_text("0.281")  # the gain ratio that decides
    expect(table.locator("table")).to_have_count(2)
    until(lambda: table.evaluate("box => box.scrollWidth <= box.clientWidth"))
    lab.page.set_viewport_size(DESKTOP)
    expect(table.locator("table")).to_have_count(1)
