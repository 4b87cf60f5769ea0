"""What a projector and a phone need: room for the working, a plot that stays put, settings in sight."""

from playwright.sync_api import expect

from browser.acting import cell
from browser.driving import Lab
from browser.hosting import SUB_PATH, Host
from browser.test_everyone import PHONE
from browser.waiting import box_of, until


def button(lab, name):
    return lab.page.get_by_role("button", name=name, exact=True)


def test_an_enlarged_pane_has_the_whole_height_beside_the_working(lab):
    lab.show({"data": "watermelon-2.0", "step": 0})
    button(lab, "Enlarge: Worked step").click()
    expect(lab.page.locator(".model-pane")).to_be_hidden()
    button(lab, "Enlarge: Worked step").click()
    button(lab, "Enlarge: Tree").click()
    expect(lab.page.locator(".data-pane")).to_be_hidden()
    tree, step = (box_of(lab.page.locator(f".{pane}-pane")) for pane in ("model", "worked"))
    assert tree["x"] + tree["width"] < step["x"]
    assert tree["height"] == step["height"] > 600
    button(lab, "Enlarge: Tree").click()


def test_the_plot_stays_put_while_its_legend_grows(lab):
    lab.show({"model": "svm", "data": "blank"}, status="error")
    box = box_of(lab.page.locator("[data-figure=plot]"))
    first = (box["x"] + 0.45 * box["width"], box["y"] + 0.2 * box["height"])
    for name, place, status in (("A", first, "error"), ("B", (first[0] + 60, first[1]), "ready")):
        button(lab, f"Add points of class {name}").click()
        lab.page.mouse.click(*place)
        lab.wait(status)
    lab.page.mouse.click(*first)
    before, _, after = ([edit["cells"]["x1"], edit["cells"]["x2"]] for edit in lab.wait().scene()["edits"])
    assert before == after


def test_a_phone_pinches_the_tree_and_changes_c_in_sight_of_the_plot(open_lab):
    lab = open_lab(**PHONE)
    tree = lab.page.locator("[data-figure=tree]")
    before = tree.evaluate("canvas => canvas.toDataURL()")
    browser = lab.context.new_cdp_session(lab.page)
    for kind, apart in (("touchStart", 20), ("touchMove", 40), ("touchMove", 70), ("touchEnd", 0)):
        fingers = [{"x": 195 + side * apart, "y": 215, "id": side + 1} for side in (-1, 1) if apart]
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert lab.wait().scene()["settings"]["focus"] == ""
    until(lambda: tree.evaluate("canvas => canvas.toDataURL()") != before)
    assert lab.page.evaluate("visualViewport.scale") == 1

    lab.show({"model": "svm"})
    plot = lab.page.locator("[data-figure=plot]")
    plot.evaluate("canvas => canvas.scrollIntoView()")
    button(lab, "Show the side bar").tap()
    expect(lab.page.locator("[data-setting=C]")).to_be_in_viewport(ratio=1)
    seen = box_of(plot)
    assert -1 < seen["y"] < box_of(lab.page.locator(".side"))["y"] - seen["height"]

    lab.element.evaluate("lab => lab.setAttribute('layout', 'simple')")
    sunny = cell(lab.show({"data": "weather", "settings": {"data_tab": "table"}}), 0, 0)
    expect(sunny).to_have_text("sunny")
    assert box_of(sunny)["height"] >= 35
    sunny.tap()
    lab.page.keyboard.type("rainy\n")
    expect(sunny).to_have_text("rainy")


def test_formulas_are_typeset_in_a_course_page_that_has_no_doctype(browser):
    page = f'<script src="{SUB_PATH}melonlab.js"></script><melon-lab data="weather" step="0"></melon-lab>'
    with Host(pages={"/old.html": page}) as host:
        lab = Lab(browser, host.origin + "/old.html").open()
        assert lab.page.evaluate("document.compatMode") == "BackCompat"
        expect(lab.page.locator(".working .katex").first).to_be_visible()
        lab.check()
        lab.context.close()
