"""The frame that the families share: controls, points, the timeline, figures and undo."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from browser.acting import button, on_plot
from browser.waiting import until


def test_a_setting_refits_and_a_wrong_one_is_explained_beside_its_control(lab):
    lab.show({})
    depth = lab.page.locator("[data-setting=max_depth]")
    depth.get_by_role("textbox").fill("1")
    depth.get_by_role("textbox").press("Enter")
    stump = lab.wait().summary()
    assert stump["scores"]["train"] < 0.9
    depth.get_by_role("textbox").fill("-4")
    depth.get_by_role("textbox").press("Enter")
    lab.wait("error")
    expect(depth.get_by_role("alert")).to_contain_text("whole number")
    assert (lab.scene()["settings"]["max_depth"], lab.summary()) == (1, stump)
    depth.get_by_role("slider").press("End")
    assert lab.wait().summary()["scores"]["train"] == 1


def test_points_are_added_dragged_and_erased_and_each_can_be_undone(lab):
    lab.show({"model": "svm", "data": "blank"}, status="error")
    for name, across in (("A", 0.35), ("B", 0.45), ("B", 0.55)):
        button(lab.page, f"Add points of class {name}").click()
        lab.page.mouse.click(*on_plot(lab, across, 0.5))
        lab.wait("error" if name == "A" else "ready")  # one class is not enough for a machine
    assert lab.summary()["scores"]["train"] == 1
    drawn = lab.scene()["edits"]

    lab.page.get_by_role("button", name="Choose or drag").click()
    lab.paint()
    lab.page.locator("[data-figure=plot]").focus()
    lab.page.mouse.move(*on_plot(lab, 0.55, 0.5))
    lab.page.mouse.down()
    lab.page.mouse.move(*on_plot(lab, 0.55, 0.3), steps=5)
    lab.page.mouse.up()
    moved = lab.wait().scene()["edits"]
    assert moved[:2] == drawn[:2]
    assert moved[2]["cells"]["x2"] > drawn[2]["cells"]["x2"] + 0.5

    button(lab.page, "Erase points").click()
    lab.page.mouse.click(*on_plot(lab, 0.55, 0.3))
    assert lab.wait().summary()["rows"] == 2
    button(lab.page, "Undo").click()
    assert lab.wait().scene()["edits"] == moved
    button(lab.page, "Redo").click()
    assert lab.wait().scene()["edits"][2]["erased"]


def test_the_timeline_steps_plays_and_obeys_the_arrows(lab):
    lab.show({"data": "watermelon-2.0"})
    button(lab.page, "Go to the first step").click()
    expect(lab.page.locator(".caption")).to_contain_text("Step 1 of")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        lab.page.keyboard.press(key)
    assert lab.wait().scene()["step"] == 2
    lab.page.get_by_label("Speed").select_option(label="Flat out")
    button(lab.page, "Play").click()
    last = int(lab.page.get_by_role("slider", name="Step").get_attribute("max"))
    assert last > 2
    until(lambda: lab.scene()["step"] == last)
    lab.wait()


def test_a_long_fit_can_be_stopped_resumed_and_overtaken(lab):
    long = {"model": "mlp", "settings": {"size": 2000, "max_iter": 100_000}}
    lab.show(long, status="training")
    button(lab.page, "Stop").click()
    stopped_at = lab.wait().scene()["step"]
    assert stopped_at > 0
    button(lab.page, "Go on").click()
    lab.wait("training")
    assert lab.show({"data": "weather"}).summary()["rows"] == 14


def test_the_language_changes_and_nothing_else(lab):
    scene = lab.show({"data": "watermelon-2.0", "step": 0}).scene()
    expect(lab.page.locator(".caption")).to_contain_text("texture")
    button(lab.page, "中文").click()
    expect(lab.page.locator(".sheet").first).to_contain_text("信息增益")
    expect(lab.page.locator(".caption")).to_contain_text("纹理")
    assert lab.scene() == scene
    button(lab.page, "English").click()


@pytest.mark.parametrize("pane", ["model", "data"])
def test_a_figure_saves_as_png_and_svg(lab, pane):
    lab.show({"data": "iris"})
    figure = lab.page.locator(f".{pane}-pane .figure").first
    files = {}
    for kind in ("PNG", "SVG"):
        figure.hover()
        with lab.page.expect_download() as download:
            figure.get_by_role("button", name=kind).click()
        files[kind] = download.value.path().read_bytes()
    assert files["PNG"].startswith(b"\x89PNG")
    assert "petal" in "".join(ElementTree.fromstring(files["SVG"]).itertext())
