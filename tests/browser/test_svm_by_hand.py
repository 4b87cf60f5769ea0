"""Moving one's own line on the SVM's plot, and what the plot says. Its SVG tells where things are drawn."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.acting import button, setting, tab, type_setting
from browser.timing import count_pictures, stopped_clock
from browser.waiting import box_of

BOOK = {"model": "svm", "data": "lihang-7.1"}
UPRIGHT = [2.5, 1, 2.5, 3]
SVG = "{http://www.w3.org/2000/svg}"


def plot(lab):
    return lab.page.locator('canvas[data-figure="plot"]')


def drawing(lab, name="plot"):
    lab.paint()
    figure = lab.page.locator(f'.figure:has(canvas[data-figure="{name}"])')
    figure.hover()
    with lab.page.expect_download() as saving:
        figure.locator("button", has_text="SVG").click()
    return ElementTree.parse(saving.value.path()).getroot()


def texts(svg):
    return [text.text for text in svg.iter(f"{SVG}text")]


def placing(lab):
    """From the plot's coordinates to the page's, by its ticks."""
    svg, box = drawing(lab), box_of(plot(lab))
    ticks = {"middle": [], "end": []}
    for text in svg.findall(f"{SVG}text"):
        if re.fullmatch(r"[\d.]+", text.text):
            place = re.findall(r"[\d.]+", text.get("transform"))
            ticks[text.get("text-anchor")].append((float(text.text), *map(float, place)))
    across, up, scale = (
        np.array(ticks["middle"]).T,
        np.array(ticks["end"]).T,
        box["width"] / float(svg.get("width")),
    )
    return lambda x, y: (
        box["x"] + scale * np.polyval(np.polyfit(across[0], across[1], 1), x),
        box["y"] + scale * np.polyval(np.polyfit(up[0], up[2], 1), y),
    )


def own_line(lab):
    return lab.wait().scene()["settings"]["own_line"]


def drag(lab, *places):
    lab.page.mouse.move(*places[0])
    lab.page.mouse.down()
    for place in places[1:]:
        lab.page.mouse.move(*place, steps=3)
        lab.wait()
    lab.page.mouse.up()


def test_each_drag_is_scored_and_is_one_undo(lab):
    lab.show(BOOK | {"settings": {"own_line": UPRIGHT}})
    at, mine = placing(lab), lab.page.locator(".svm-contest tbody tr").first.locator("td")
    expect(mine).to_have_text(["1", "0"])
    drag(lab, at(2.5, 2), at(3.5, 2), at(2, 2))
    moved = own_line(lab)
    assert moved == pytest.approx([2, 1, 2, 3], abs=0.03)
    drag(lab, at(2, 1), at(3, 1))
    assert own_line(lab) == pytest.approx([3, 1, 2, 3], abs=0.04)
    for before in (moved, UPRIGHT):
        lab.page.keyboard.press("Control+z")
        assert own_line(lab) == before


def test_the_game_by_keyboard(lab):
    lab.show(BOOK)
    button(lab.page, "Draw my own line").press("Enter")
    rival = lab.page.locator(".svm-contest tbody tr").last.locator("td")
    expect(rival).to_have_text(["?"] * 2)
    expect(lab.page.locator(".sheet h3")).to_have_text("How wide a margin does your line leave?")
    assert "SVM" not in texts(drawing(lab))
    lab.page.mouse.move(0, 0)
    plot(lab).press("Shift+ArrowUp")
    before = np.array(own_line(lab))
    for key in ["ArrowRight"] * 6 + ["Shift+ArrowRight"]:  # past three rows and two handles
        plot(lab).press(key)
    assert np.sign(own_line(lab) - before).tolist() == [0, 0, 1, 0]
    lab.page.get_by_label("Show the SVM").press("Space")
    expect(rival).to_have_text(["2.828", "0"])
    assert "SVM" in texts(drawing(lab))
    lab.page.locator(".data-pane .enlarge").click()
    assert "SVM: total 0" in texts(drawing(lab, "hinge"))


def test_a_finger_takes_a_handle_at_once(lab):
    lab.show(BOOK | {"settings": {"own_line": UPRIGHT}})
    at, touch = placing(lab), lab.context.new_cdp_session(lab.page)
    for kind, places in (("touchStart", [(2.5, 3)]), ("touchMove", [(1.5, 3)]), ("touchEnd", [])):
        fingers = [dict(zip("xy", at(*place), strict=True)) for place in places]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    lab.paint()
    assert own_line(lab) == pytest.approx([2.5, 1, 1.5, 3], abs=0.03)


def test_a_linear_margin_is_straight_to_the_edge_and_named_in_place(lab):
    settings = {"size": 40, "test_share": 0, "kernel": "linear", "C": "inf"}
    lab.show({"model": "svm", "data": "linear", "settings": settings, "notes": {"enlarged": "data"}})
    svg = drawing(lab)
    inner = svg.find(f"{SVG}svg")
    x, y, width, height = map(float, inner.get("viewBox").split())
    edges = [path for path in inner.findall(f"{SVG}path") if path.get("stroke-dasharray") == "5 4"]
    assert len(edges) == 2
    for edge in edges:
        points = np.array(re.findall(r"-?[\d.]+", edge.get("d")), dtype=float).reshape(-1, 2)
        reach = np.array([width, height]) / 2 + 6  # to the first point past the edge
        seen = points[(np.abs(points - [x + width / 2, y + height / 2]) < reach).all(axis=1)]
        assert np.abs(np.polyval(np.polyfit(*seen.T, 1), seen[:, 0]) - seen[:, 1]).max() < 0.2
    assert {"boundary", "support vector"} <= set(texts(svg))
    assert any(re.fullmatch(r"margin [\d.]+", text) for text in texts(svg))


def test_an_update_slides_and_the_lift_rises_unless_motion_is_reduced(open_lab):
    lab = open_lab("model=svm&data=lihang-ex7.2&step=1")
    for motion, pictures in (("no-preference", 3), ("reduce", 1)):
        lab.page.emulate_media(reduced_motion=motion)
        tab(lab, "gram")
        with stopped_clock(lab.wait()) as move_on:
            button(lab.page, "Step forward").click()
            assert count_pictures(plot(lab.wait()), move_on, (350, 5000)) == pictures
            tab(lab, "lift")
            expect(lab.page.locator(".svm-lift")).to_be_visible()
            assert count_pictures(lab.page.locator("[data-figure=lift]"), move_on, (1000, 5000)) == pictures


def test_a_word_for_gamma_is_shown_and_typed_in_chinese(open_lab):
    lab = open_lab("model=svm&data=moons&kernel=rbf&lang=zh")
    expect(setting(lab, "gamma").get_by_role("textbox")).to_have_value("按方差")
    type_setting(lab, "gamma", "按特征数")
    assert lab.wait().scene()["settings"]["gamma"] == "auto"
