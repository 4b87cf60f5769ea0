"""The plot of a table with more features than axes."""

import numpy as np
from playwright.sync_api import expect

from browser.acting import button, on_plot, reload
from browser.timing import held_back

PENGUINS = "data=penguins&model=cart&x_axis=flipper_length_mm&y_axis=body_mass_g"
RECORD = """remark => {
  window.said = [];
  new MutationObserver(() => said.push(remark.textContent))
    .observe(remark, { childList: true, characterData: true, subtree: true });
}"""


def parts(lab):
    return lab.page.get_by_label("Slice", exact=True), lab.page.locator(".slice-remark")


def test_a_misleading_slice_is_drawn_only_on_request_and_can_be_moved(open_lab):
    lab = open_lab(PENGUINS)
    tick, remark = parts(lab)
    expect(remark).to_contain_text("regions would mislead")
    expect(tick).not_to_be_checked()
    lab.page.locator("[data-figure=plot]").press("ArrowRight")
    lab.page.keyboard.press("Enter")
    expect(remark).to_contain_text("Through row 1.")
    button(lab.page, "See and move the held values").click()
    lab.page.get_by_label("Hold island at").select_option("Dream")
    expect(remark).to_contain_text("Other features held still")
    lab.page.get_by_label("Held values", exact=True).select_option("year")
    lab.page.get_by_label("Hold year at").press("ArrowRight")
    held = lab.wait().scene()["settings"]["held"]
    assert held == {
        "island": "Dream",
        "bill_length_mm": 39.1,
        "bill_depth_mm": 18.7,
        "sex": "male",
        "year": 2008,
    }
    assert reload(lab).scene()["settings"]["held"] == held
    expect(tick).to_be_checked()
    tick.uncheck()
    expect(remark).to_contain_text("regions would mislead")


def test_a_slice_is_told_and_moved_as_it_is_on_show_while_a_chosen_row_is_on_its_way(open_lab):
    lab = open_lab(PENGUINS + "&regions=on")
    _, remark = parts(lab)
    expect(remark).to_contain_text("Other features held still")
    button(lab.page, "See and move the held values").click()
    with held_back(lab, "scene.change"):
        lab.page.locator("[data-figure=plot]").press("ArrowRight")
        lab.page.keyboard.press("Enter")
        lab.paint()
        assert lab.scene()["settings"]["focus"] == "row:0"
        assert "Through row" not in remark.inner_text()
        lab.page.get_by_label("Hold island at").select_option("Dream")
    settings = lab.wait().scene()["settings"]
    assert (settings["held"], settings["focus"]) == ({"island": "Dream"}, "")


def test_regions_do_not_come_back_while_a_network_plays(open_lab):
    # Untrained, it heeds all twelve columns. It learns that the first two tell the class.
    X = np.random.default_rng(0).normal(size=(200, 12))
    X[:, :2] += 8 * np.sign(X[:, :1])
    rows = (",".join([*map(str, row.round(2)), "ny"[int(row[0] > 0)]]) for row in X)
    lab = open_lab("model=mlp").open_file(
        "two.csv", "\n".join([",".join("abcdefghijkl") + ",label", *rows]).encode()
    )
    lab.show(lab.scene() | {"step": 0})
    tick, remark = parts(lab)
    expect(remark).to_contain_text("regions would mislead")
    remark.evaluate(RECORD)
    button(lab.page, "Play").click()
    expect(tick).to_be_checked()  # once it has played to its end
    said = lab.page.evaluate("said")
    assert "The model's mistakes are marked." in said  # the slice was faithful by then, and yet held back
    drawn = ["Colours match" in text for text in said]
    assert drawn == sorted(drawn)


def test_a_point_that_is_put_on_stripes_takes_their_values(open_lab):
    levels = np.random.default_rng(0).integers(1, 4, 60)
    rows = (f"{level},{'pq'[row % 2]},{'ny'[int(level > 1)]}" for row, level in enumerate(levels))
    lab = open_lab().open_file("stripes.csv", "\n".join(["level,kind,label", *rows]).encode())
    button(lab.page, "Add points of class y").click()
    lab.page.mouse.click(*on_plot(lab, 0.42, 0.2))
    assert lab.wait().scene()["edits"][0]["cells"] == {"level": 2, "kind": "q", "label": "y"}
