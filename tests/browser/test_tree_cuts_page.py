"""Moving a tree's cut by hand, the labels on its plot, and rows in motion."""

import numpy as np
import pytest
from playwright.sync_api import expect

import melonlab as ml
from browser.acting import button, link_of, reload
from browser.timing import count_pictures, stopped_clock
from browser.waiting import box_of, until
from melonlab.data.packing import pack_table

# Notes each canvas's texts, in the page's pixels, afresh at each painting.
WATCH = """(() => {
    const context = CanvasRenderingContext2D.prototype, { fillText, clearRect } = context;
    context.clearRect = function (...box) {
        this.canvas.written = [];
        clearRect.apply(this, box);
    };
    context.fillText = function (text, ...rest) {
        const { e: x, f: y } = this.getTransform(), box = this.canvas.getBoundingClientRect();
        this.canvas.written?.push([text, [box.x + x / devicePixelRatio, box.y + y / devicePixelRatio]]);
        fillText.call(this, text, ...rest);
    };
})()"""

# The best cut is at x = 45. At x = 25 the Gini index falls from 1/2 to 6/8 × 4/9, a gain of 1/6.
COLUMNS = {"x": range(10, 90, 10), "y": [0.1, 0.9, 0.3, 0.7, 0.2, 0.8, 0.4, 0.6]}
TABLE = ml.Table(
    [
        *(ml.Column.numeric(name, list(values)) for name, values in COLUMNS.items()),
        ml.Column.nominal("fruit", ["apple"] * 4 + ["melon"] * 4),
    ]
)
SCENE = {"model": "cart", "data": "table", "table": pack_table(TABLE), "step": 0}
SCENE["settings"] = {"ignored": [], "x_axis": "x", "y_axis": "y", "target": "fruit"}


@pytest.fixture(scope="module", autouse=True)
def watching(shared_lab):
    shared_lab.page.evaluate(WATCH)


def figure(lab, name="plot"):
    return lab.page.locator(f"[data-figure={name}]").first


def written(lab, name="plot"):
    lab.wait()
    return dict(figure(lab, name).evaluate("canvas => canvas.written ?? []"))


def across(lab, value, name="plot"):
    """Where x has this value, by the ticks."""
    ticks = until(lambda: "40" in (texts := written(lab, name)) and texts)
    return ticks["40"][0] + (value - 40) / 20 * (ticks["60"][0] - ticks["40"][0])


def handle(lab):
    return across(lab, 45), until(lambda: written(lab).get("drag me"))[1]


def thresholds(lab):
    return [choice["threshold"] for choice in lab.wait().scene()["interventions"]]


def test_classes_and_the_cut_are_named_where_they_lie(lab):
    texts = written(lab.show(SCENE))
    assert texts["apple"][0] < across(lab, 45) < texts["melon"][0]
    assert texts["x ≤ 45"][0] < across(lab, 45)
    assert max(texts["apple"][1], texts["melon"][1]) < texts["40"][1]  # on the plot, not under it
    save = figure(lab).locator("..").locator("button.save").first
    expect(save).to_be_hidden()
    figure(lab).focus()
    lab.page.keyboard.press("Tab")
    expect(save).to_be_focused()


def test_a_drag_has_live_numbers_and_is_one_undo_however_long_it_rests(lab):
    mouse, (x, y) = lab.page.mouse, handle(lab.show(SCENE))
    mouse.move(x, y)
    expect(figure(lab)).to_have_css("cursor", "ew-resize")
    mouse.down()
    mouse.move(across(lab, 35), y)
    until(lambda: {"rows: 3", "rows: 5", "0.3", "0.5"} <= set(written(lab)))
    with stopped_clock(lab) as move_on:
        move_on(9000)
    mouse.move(across(lab, 25), y)
    until(lambda: {"rows: 2", "rows: 6", "0.167"} <= set(written(lab)))
    mouse.up()
    assert thresholds(lab) == [pytest.approx(25, abs=0.5)]
    expect(lab.page.locator(".worked")).to_contain_text("You chose x ≤ 2")
    button(lab.page, "Undo").click()
    assert thresholds(lab) == []


def test_on_a_large_table_the_numbers_follow_and_the_tree_waits_for_the_release(lab):
    columns = [ml.Column(c.name, np.tile(c.values, 1500), c.categories) for c in TABLE.columns]
    settings = SCENE["settings"] | {"test_share": 0, "pruning": "none"}
    lab.show(SCENE | {"table": pack_table(ml.Table(columns)), "settings": settings})
    mouse, (x, y) = lab.page.mouse, handle(lab)
    mouse.move(x, y)
    mouse.down()
    mouse.move(across(lab, 25), y)
    until(lambda: {"rows: 3000", "rows: 9000", "0.167"} <= set(written(lab)))
    assert thresholds(lab) == []
    mouse.up()
    assert thresholds(lab) == [pytest.approx(25, abs=0.5)]


def test_keys_move_the_cut_as_far_as_the_rows_go_and_back_to_the_algorithms(lab):
    lab.show(SCENE).page.mouse.move(0, 0)
    for key, presses, expected in (("Right", 5, [75]), ("Left", 3, []), ("Left", 1, [35])):
        for _ in range(presses):
            figure(lab).press(f"Shift+Arrow{key}")
        assert thresholds(lab) == expected
    button(lab.page, "Put back").click()
    assert thresholds(lab) == []


def test_a_threshold_is_picked_and_dragged_on_its_curve(lab):
    curve, mouse = figure(lab.show(SCENE), "thresholds"), lab.page.mouse
    curve.scroll_into_view_if_needed()
    y = box_of(curve)["y"] + 60
    mouse.click(across(lab, 27, "thresholds"), y)
    assert thresholds(lab) == [25]
    mouse.down()
    for value in (55, 65):
        mouse.move(across(lab, value, "thresholds"), y)
        assert thresholds(lab) == [value]
    mouse.up()


def test_a_refused_threshold_is_told_once(lab):
    lab.show(SCENE | {"interventions": [{"path": [], "feature": "x", "threshold": 500}]})
    expect(lab.page.locator(".tree-choose")).to_contain_text("is not in force")
    expect(lab.page.get_by_text("is not in force")).to_have_count(1)


@pytest.mark.parametrize("option", ["lock", "hide"])
def test_the_cut_stays_where_choosing_is_not_allowed(lab, option):
    mouse, (x, y) = lab.page.mouse, handle(lab.show(SCENE))
    lab.element.evaluate("(lab, option) => lab.setAttribute(option, 'choose-split')", option)
    assert "drag me" not in written(lab)
    mouse.move(x, y)
    mouse.down()
    mouse.move(x - 60, y)
    mouse.up()
    figure(lab).press("Shift+ArrowRight")
    assert thresholds(lab) == []
    lab.element.evaluate("(lab, option) => lab.removeAttribute(option)", option)
    until(lambda: "drag me" in written(lab))


@pytest.mark.parametrize(("motion", "pictures"), [("no-preference", 3), ("reduce", 1)])
def test_rows_fall_down_the_branches_unless_motion_is_reduced(lab, motion, pictures):
    lab.page.emulate_media(reduced_motion=motion)
    tree = figure(lab.show(SCENE | {"step": -1}), "tree")
    with stopped_clock(lab) as move_on:
        button(lab.page, "Step forward").click()
        lab.wait()
        assert count_pictures(tree, move_on, (250, 200, 5000)) == pictures
    assert "melon" in written(lab, "tree")


def test_a_saved_figure_is_at_rest_and_has_no_handle(lab):
    lab.page.emulate_media(reduced_motion="no-preference")
    plot = figure(lab.show(SCENE | {"step": -1})).locator("..")
    with stopped_clock(lab):
        button(lab.page, "Step forward").click()
        assert "x ≤ 45" not in written(lab)  # the cut is still drawing itself
        plot.hover()
        with lab.page.expect_download() as saving:
            button(plot, "SVG").click()
    svg = saving.value.path().read_text(encoding="utf-8")
    assert "x ≤ 45" in svg and "drag me" not in svg


def test_a_chosen_row_runs_down_to_its_leaf(lab):
    lab.page.emulate_media(reduced_motion="no-preference")
    tree = figure(lab.show(SCENE), "tree")
    with stopped_clock(lab) as move_on:
        lab.show(SCENE | {"settings": SCENE["settings"] | {"focus": "row:2"}})
        assert count_pictures(tree, move_on, (200, 5000)) == 3


def test_a_finger_drags_the_handle_and_the_cut_survives_a_reload_and_a_link(open_lab):
    lab = open_lab(has_touch=True)
    lab.page.evaluate(WATCH)
    (x, y), touch = handle(lab.show(SCENE)), lab.context.new_cdp_session(lab.page)
    for kind, places in (("Start", [x]), ("Move", [x + 20]), ("Move", [across(lab, 65)]), ("End", [])):
        points = [{"x": place, "y": y} for place in places]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    until(lambda: thresholds(lab) == [pytest.approx(65, abs=0.5)])
    made, link = thresholds(lab), link_of(lab)
    assert thresholds(reload(lab)) == made
    button(lab.page, "Put back").click()
    assert thresholds(lab) == []
    lab.open(url=link)
    until(lambda: thresholds(lab) == made)
