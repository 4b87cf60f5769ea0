"""A lecture from a clicker: a line at a time, the answer last, and all of it large enough and in sight."""

import re

import pytest
from playwright.sync_api import expect

from browser.driving import Lab
from browser.hosting import SUB_PATH, Host
from browser.projecting import PROJECTOR, click, faults, present, settled
from browser.timing import held_back
from browser.waiting import box_of, until
from melonlab.words import say

MELONS = {"model": "id3", "data": "watermelon-2.0", "step": 0}


@pytest.fixture
def hall(lab):
    lab.page.set_viewport_size(PROJECTOR)
    yield lab
    lab.page.keyboard.press("Escape")
    expect(lab.page.locator(".lecture")).to_have_count(0)


def caption(lab):
    return lab.page.locator(".caption").inner_text()


def read_on(lab, key="PageDown"):
    """What is on show at each click until the step or the page changes, or the lecture ends."""
    place, seen = caption(lab), [settled(lab)]
    while True:
        assert faults(lab) == []
        said = click(lab, key)
        if caption(lab) != place or said == seen[-1] == "".join(seen[-2:-1]):
            return seen
        seen.append(said)


def test_the_answer_comes_last_in_words_table_and_picture(hall):
    present(hall.show(MELONS))
    # One node says nothing, so the data leads, in an order that does not give the winner away.
    expect(hall.page.locator("[data-figure=columns]")).to_have_accessible_name(re.compile("colour, root"))
    hall.page.get_by_label("Picture").select_option("tree")
    tree, winner = hall.page.locator("[data-figure=tree]"), hall.page.locator(".reveal .chosen")
    weight = "row => getComputedStyle(row).fontWeight"
    assert settled(hall).strip() == "Which question parts these 17 rows best?"
    while "highest gain" not in settled(hall):
        assert "with 1 nodes" in tree.get_attribute("aria-label")
        assert (winner.evaluate(weight), caption(hall)) == ("400", "Step 1 of 5")
        click(hall)
    assert "with 1 nodes" not in tree.get_attribute("aria-label") and winner.evaluate(weight) == "600"
    assert read_on(hall)[-1].strip().endswith("Split node 1 on texture.")
    assert settled(hall).strip() == "Which question parts these 9 rows best?"


def test_a_table_leads_with_the_columns_in_use_and_the_plot_is_of_one_moment(hall):
    rows = "".join(f"{'abcdefgh'[n]}nn,{n}.5,{'uv'[n % 2]},{'xy'[n % 3 > 0]},{n > 4}\n" for n in range(8))
    hall.open_file("passed.csv", f"id,Hours studied,Attends lectures,Sleep,Passed\n{rows}".encode())
    present(hall.show(hall.scene() | {"step": 0, "notes": {}}))
    heads = ["Hours studied", "Attends lectures", "Sleep", "Passed"]
    expect(hall.page.locator(".cells th[scope=col]")).to_have_text(heads)
    while "Threshold of Hours studied" not in click(hall):
        assert faults(hall) == [] and caption(hall).startswith("Step 1")
    hall.page.get_by_label("Picture").select_option("plot")
    plot = hall.page.locator("[data-figure=plot]")
    until(
        lambda: "mistakes: 3" in dict(plot.evaluate("canvas => canvas.painted ?? []"))
    )  # the split has none


def test_the_books_table_fits_and_the_clicker_leafs_through_a_report(hall):
    present(hall.show({"model": "cart", "data": "watermelon-2.0a"}))
    hall.page.get_by_label("Picture").select_option("table")
    expect(hall.page.get_by_role("gridcell", name="slightly hollow").first).to_be_visible()
    assert faults(hall) == []
    hall.page.get_by_label("Picture").select_option("rules")
    last = hall.page.locator(".projected tr").last
    expect(last).not_to_be_in_viewport()
    until(lambda: click(hall) and box_of(last)["y"] < 600)


def test_going_back_retraces_every_click_and_hurried_clicks_all_count(hall):
    present(hall.show(MELONS | {"step": 1}))
    forwards = read_on(hall)
    click(hall, "PageUp")
    assert read_on(hall, "ArrowLeft") == forwards[::-1]
    for _ in range(3):
        hall.page.keyboard.press("ArrowRight")
    until(lambda: settled(hall) == forwards[2])


@pytest.mark.parametrize(
    ("scene", "steps"),
    [
        ({"model": "c45", "data": "watermelon-2.0a", "step": 0}, 1),
        ({"model": "cart", "data": "sine", "step": 0}, 1),
        ({"model": "c45", "data": "penguins", "settings": {"pruning": "confidence"}, "step": 14}, 1),
        ({"model": "mlp", "data": "moons", "step": 1}, 5),
        ({"model": "svm", "data": "blobs", "step": 2}, 1),
        ({"model": "svm", "data": "iris"}, 1),
    ],
    ids=["gaps", "regression", "pruning", "network", "smo", "result"],
)
def test_all_is_large_and_nothing_scrolls(hall, scene, steps):
    present(hall.show(scene))
    for _ in range(steps):
        assert len(read_on(hall)) > 2


def test_a_lesson_is_read_and_its_pages_turned(open_lab):
    lab = open_lab("lesson=margin", viewport=PROJECTOR)
    present(lab)
    first = read_on(lab)
    assert len(first) > 2 and caption(lab).startswith("Page 2")
    assert "They are the support vectors" in first[-1] and "They are the support" not in first[-2]
    margins = {found[1] for said in first if (found := re.search(r"margin, here ([\d.]*\d)", said))}
    assert "0.765" in margins and len(margins) == 2  # a click has pressed Show me
    assert "Which points decide" in click(lab, "PageUp")


def test_code_is_typed_without_turning_the_page(open_lab):
    lab = open_lab("lesson=entropy&page=4", viewport=PROJECTOR)
    present(lab)
    editor = lab.page.locator(".cm-content")
    editor.wait_for(state="attached")
    while not editor.is_visible():
        click(lab)
    editor.click()
    for key in ("Control+End", "a", "b", "ArrowLeft", "Space", "c"):
        lab.page.keyboard.press(key)
    expect(editor).to_contain_text("a cb")


def test_the_winner_is_named_before_its_curve_is_drawn(hall):
    present(hall.show({"model": "id3", "data": "watermelon-3.0a", "step": 0}))
    while "highest gain" not in settled(hall):
        expect(hall.page.locator(".untold")).to_have_count(1)
        click(hall)


def test_the_clicker_works_after_the_table_a_typed_value_and_a_tick(hall):
    present(hall.show({"model": "svm", "data": "blobs", "step": 0}))
    page = hall.page
    page.get_by_label("Picture").select_option("table")
    page.get_by_role("button", name="Show the side bar").click()
    page.get_by_text("More about the model").click()

    def typed():
        page.locator("[data-setting=C] input:not([type=range])").fill("2")
        page.keyboard.press("Enter")
        until(lambda: hall.scene()["settings"]["C"] == 2)
        expect(page.locator(".lecture")).to_be_focused()

    for key in ("PageDown", "ArrowRight"):
        for act in (
            page.get_by_role("columnheader").last.click,
            typed,
            page.get_by_role("checkbox").first.click,
        ):
            act()
            before = settled(hall.wait())
            assert click(hall, key) != before
            assert click(hall, "PageUp") == before


def test_a_click_counts_while_the_result_is_being_written(hall):
    first = present(hall.show(MELONS | {"step": None}))
    second = click(hall)
    assert second != first
    hall.page.keyboard.press("Escape")
    expect(hall.page.locator(".lecture")).to_have_count(0)
    with held_back(hall, "scene.result"):
        hall.page.get_by_role("button", name="Present", exact=True).click()
        expect(hall.page.locator(".reveal")).to_contain_text(say("en", "evaluate.working"))
        hall.page.keyboard.press("PageDown")
    until(lambda: settled(hall) == second)


def test_playing_holds_nothing_back_and_a_click_stops_it(hall):
    present(hall.show({"model": "mlp", "data": "moons", "step": 0}))
    hall.page.keyboard.press("Space")
    until(lambda: hall.scene()["step"] > 100)
    click(hall)
    expect(hall.page.get_by_role("button", name="Play")).to_be_visible()
    expect(hall.page.locator(".reveal .result")).to_be_visible()


def test_a_chosen_row_is_worked_out_and_then_the_step_goes_on_however_hurried_the_clicks(hall):
    def choose_row():
        hall.page.locator('.reveal [data-tag="row:2"]').click()
        assert settled(hall).startswith("Row 3")

    present(hall.show(MELONS))
    click(hall)
    before, after = click(hall), click(hall)
    click(hall, "PageUp")
    choose_row()
    lines = 1
    while (said := click(hall)).startswith("Row 3"):
        lines += 1
    assert said == before
    choose_row()
    forward = hall.page.get_by_role("button", name=say("en", "lecture.forward"), exact=True)
    forward.evaluate("(button, clicks) => { while (clicks--) button.click(); }", lines + 1)
    until(lambda: settled(hall) == after)


def test_present_escapes_a_transform_and_a_frame_and_gives_the_focus_back(browser):
    lab_tag = '<melon-lab data="weather" step="0" layout="simple"></melon-lab>'
    frame = f'<iframe src="{SUB_PATH}#data=weather&step=0&layout=all" width="1000" height="500" %s></iframe>'
    pages = {
        "/deck.html": f'<!doctype html><script src="{SUB_PATH}melonlab.js"></script>'
        f'<div style="transform: scale(0.6); overflow: hidden; height: 400px">{lab_tag}</div>',
        "/allowed.html": "<!doctype html>" + frame % 'allow="fullscreen"',
        "/refused.html": "<!doctype html>" + frame % "allow=\"fullscreen 'none'\"",
    }
    with Host(pages=pages) as host:
        lab = Lab(browser, host.origin, viewport=PROJECTOR)
        for path, width in zip(pages, (1280, 1280, 1000), strict=True):
            lab.page.goto(host.origin + path)
            within = lab.page if path == "/deck.html" else lab.page.frame_locator("iframe")
            opener, stage = (
                within.get_by_role("button", name="Present", exact=True),
                within.locator(".lecture"),
            )
            if path == "/deck.html":
                within.get_by_role("button", name="More").click()
            opener.click()
            until(lambda stage=stage, width=width: box_of(stage)["width"] == width)
            lab.page.keyboard.press("PageDown")
            expect(stage.get_by_text("The root holds")).to_be_visible()
            lab.page.keyboard.press("Escape")
            expect(
                within.get_by_role("button", name="More") if path == "/deck.html" else opener
            ).to_be_focused()
            until(lambda: lab.page.evaluate("document.fullscreenElement === null"))
        lab.check()
        lab.context.close()
