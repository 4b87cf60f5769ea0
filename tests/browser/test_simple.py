"""The Simple layout: a newcomer's first minute, and the ways out of it."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from browser.acting import button, cell, close, link_of, pick, reload, type_into
from browser.driving import DESKTOP, Lab
from browser.test_everyone import AXE, OVERFLOWING, PHONE, VIOLATIONS
from browser.waiting import box_of, until
from melonlab.words import say

# Whatever can be seen and takes the focus or a click, even a term of a formula, or one scrolled out of view.
CONTROLS = """lab => [...lab.shadowRoot.querySelectorAll("*")].filter(part => {
  const clicks = getComputedStyle(part).cursor === "pointer"
    && getComputedStyle(part.parentElement ?? lab).cursor !== "pointer" && !part.querySelector("button");
  const seen = part.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return seen && (part.tabIndex >= 0 || part.matches("button") || clicks);
}).map(part => part.ariaLabel ?? part.textContent.slice(0, 30))"""
FOCUSED = "lab => { const at = lab.shadowRoot.activeElement; return at?.ariaLabel ?? at?.textContent; }"


@pytest.fixture(scope="module")
def shared_lab(browser, host):
    lab = Lab(browser, host.url, newcomer=True)
    yield lab.open()
    lab.context.close()


@pytest.fixture
def first(lab):
    """The lab as it opens."""
    lab.page.set_viewport_size(DESKTOP)
    lab.element.evaluate("lab => { lab.scene = {}; lab.reset(); }")
    return lab.wait()


def press(lab, name):
    button(lab.page, name).click()
    return lab.wait()


@pytest.mark.parametrize(("family", "model"), [("Tree", "cart"), ("Network", "mlp"), ("SVM", "svm")])
def test_each_family_opens_on_a_question_with_few_controls(first, family, model):
    scene = press(first, family).scene()
    assert (scene["model"], scene["step"]) == (model, 0)
    expect(first.page.locator(".sheet h3")).to_contain_text("?")
    expect(first.page.locator(".introduction")).to_be_visible()
    controls = first.element.evaluate(CONTROLS)
    assert {"Play", "Start learning", "Check my homework", "Use my table"} <= set(controls)
    assert len(controls) <= 30, controls
    first.page.add_script_tag(path=AXE)
    assert first.page.evaluate(VIOLATIONS) == []


def test_her_own_work_goes_with_her_to_another_family(first):
    first.page.get_by_role("slider", name="Greatest depth").press("Home")
    before = first.wait().scene()
    assert press(first, "SVM").scene()["settings"]["size"] == before["settings"]["size"]
    assert press(first, "Tree").scene()["settings"]["max_depth"] == 1


def test_start_learning_opens_the_familys_first_lesson(first):
    press(press(first, "SVM"), "Start learning")
    expect(first.page.locator(".lesson")).to_contain_text("margin")
    expect(first.page).to_have_url(re.compile("lesson=margin&page=1"))


def test_homework_is_typed_over_or_pasted_and_worked_from_its_first_step(first):
    working = first.page.locator(".worked-pane")
    press(first, "Check my homework")
    expect(working).to_contain_text("no: 5; yes: 9")
    type_into(first, cell(first, 0, 4), "yes")
    expect(working).to_contain_text("yes: 10")
    assert first.wait().scene()["step"] == 0
    press(first, "Start learning").page.locator(".lesson h3").wait_for()
    assert first.scene()["edits"] == []
    press(press(first, say("en", "lessons.close")), "Check my homework")
    expect(working).to_contain_text("yes: 10")

    press(first, "paste your own table").page.keyboard.insert_text(
        "a,b,label\nu,u,p\nu,v,p\nv,u,q\nv,v,q\nv,u,q"
    )
    press(first, "Close")
    assert first.element.evaluate(FOCUSED) == "paste your own table"
    press(press(first, "paste your own table"), "Read")  # the draft is still there
    expect(working).to_contain_text("p: 2; q: 3")
    until(lambda: first.scene()["step"] == 0)

    press(press(first, "Network"), "paste your own table").page.keyboard.insert_text("x1 x2 y\n1 0.5 1")
    assert press(first, "Read").scene()["file"] == "Pasted 2 (1 × 3)"
    box = press(first, "Type the weights…").page.locator("dialog input").first
    box.fill("0,1")
    expect(press(first, "Start from these").page.locator("dialog")).to_contain_text("needs one number")
    box.fill("0.1 0.2 0.3 0.4 1/2 0.6")
    box.press("Enter")
    expect(working).to_contain_text("weights were given")
    expect(press(first, "Step forward").page.locator(".worked-pane")).to_contain_text("0.657")


def test_homeworks_columns_are_renamed_added_and_removed(first):
    page = press(first, "Check my homework").page
    type_into(first, cell(first, 0, 4), "yes")
    press(press(press(first, "Edit columns"), "Add a column of words"), "Remove windy")
    page.get_by_label("Name of column 1").fill("play")
    expect(press(first, "Apply").page.locator("dialog")).to_contain_text("Give each column a name")
    page.get_by_label("Name of column 1").fill("sky")
    press(first, "Apply")
    expect(page.locator(".cells th[scope=col]")).to_have_text(
        ["sky", "temperature", "humidity", "x5", "play"]
    )
    type_into(first, cell(first, 2, 3), "b")
    for said in ("yes: 10", "sky", "x5"):
        expect(page.locator(".worked-pane")).to_contain_text(said)


def test_the_svms_opening_tells_each_step_plainly_and_keeps_its_secret(first):
    page = press(first, "SVM").page
    score, working = page.locator(".score-line"), page.locator(".worked-pane")
    expect(score).to_have_count(0)
    press(first, "Step forward")
    expect(score).to_contain_text("100.0%")
    expect(working).to_contain_text("starts to pull")
    expect(working).not_to_contain_text("KKT")
    press(first, "Show all the working")
    expect(working).to_contain_text("KKT")
    press(first, "Draw my own line")
    expect(page.locator(".caption")).to_have_text("The SVM's answer is hidden")
    expect(score).to_have_count(0)


def test_the_networks_loss_is_drawn_once_it_has_begun(first):
    curve = press(first, "Network").page.locator("[data-figure=curves]")
    expect(curve).to_have_count(0)
    press(first, "Step forward")
    expect(curve).to_be_in_viewport()
    first.element.evaluate("({ lab }) => lab.goTo(3)")  # within the first epoch, the curve is one point
    expect(curve).to_have_count(0)


def test_her_table_opens_on_its_result_with_the_guesses_in_sight(first):
    rows = "".join(f"{n},{n % 7},{n % 5},{n % 3},{'yes' if n % 7 > 3 else 'no'}\n" for n in range(1, 901))
    with first.page.expect_file_chooser() as choosing:
        button(press(first, "Check my homework").page, "Use my table").click()
    choosing.value.set_files(
        {"name": "mine.csv", "mimeType": "text/csv", "buffer": f"id,a,b,c,won\n{rows}".encode()}
    )
    expect(first.page.get_by_role("tabpanel", name="Result")).to_contain_text("test rows")
    expect(first.page.get_by_role("tab", name="Plot")).to_have_attribute("aria-selected", "true")
    for part in (".target-question", ".data-notes", "[data-knob=target]", "[data-tab=mistakes]"):
        expect(first.page.locator(part)).to_be_in_viewport()
    expect(button(first.page, "Preview…")).to_be_in_viewport()
    assert first.wait().scene()["model"] == "cart"
    pick(first, "empty.csv", b"", status="error")
    expect(first.page.get_by_role("alert")).to_be_in_viewport()


def test_other_views_come_on_request_or_by_link_and_can_be_closed(first):
    first.show({"model": "svm", "settings": {"size": 20, "model_tab": "gram", "scores_tab": "folds"}})
    shown = first.page.locator(".pane-head [data-tab]")

    def names():
        return shown.evaluate_all("tabs => tabs.map(tab => tab.dataset.tab)")

    assert names() == ["plot", "gram", "worked", "folds"]
    assert press(first, "Close “k-fold”").element.evaluate(FOCUSED) == "Views"
    press(first, "Views").page.locator("[data-view=multipliers]").click()
    until(lambda: names() == ["plot", "multipliers", "worked"])


def test_a_plot_of_one_point_is_shown_only_if_asked_for(first):
    plot = first.page.locator("[data-figure=plot]")
    first.show({"data": "mazur"})
    expect(first.page.get_by_role("grid")).to_be_visible()
    expect(plot).to_have_count(0)
    first.show({"data": "mazur", "settings": {"data_tab": "plot"}})
    expect(plot).to_be_visible()


def test_all_panes_is_remembered_and_shared_and_play_is_near_in_both(open_lab):
    lab = open_lab(newcomer=True)
    stops = []
    for _ in range(10):
        lab.page.keyboard.press("Tab")
        stops.append(lab.element.evaluate(FOCUSED))
    assert "Play" in stops
    scene = lab.scene()
    assert press(lab, "All panes").scene() == scene
    assert lab.element.evaluate(FOCUSED) == "Simple view"
    assert "layout=all" in link_of(lab)
    expect(reload(lab).page.locator(".pane")).to_have_count(4)
    assert lab.scene() == scene

    lab.open(url="about:blank", status=None).open("model=cart")
    expect(lab.page.locator(".pane")).to_have_count(4)
    assert (lab.scene()["data"], lab.scene()["settings"]["size"], lab.scene()["step"]) == ("moons", 200, None)
    for key in ("Tab", "Enter"):
        lab.page.keyboard.press(key)
    assert lab.element.evaluate(FOCUSED) == "Play"
    button(lab.page, "All data sets").press("Enter")
    lab.page.locator("dialog [data-set=iris]").press("Enter")
    assert lab.wait().element.evaluate(FOCUSED) == "All data sets"


def test_a_menu_gives_the_focus_back_after_its_dialog(first):
    press(press(first, "More"), "Export")
    close(first)
    assert first.element.evaluate(FOCUSED) == "More"


@pytest.mark.parametrize("framing", ["hide", "lock", "show"])
def test_a_lab_whose_parts_were_chosen_shows_them_as_before(first, framing):
    first.element.evaluate("(lab, name) => lab.setAttribute(name, 'settings')", framing)
    expect(first.page.locator(".simple")).to_have_count(0)
    first.element.evaluate("(lab, name) => lab.removeAttribute(name)", framing)
    expect(first.page.locator(".simple")).to_have_count(1)


def test_a_phone_has_the_picture_then_play_then_the_working(first):
    first.page.set_viewport_size(PHONE["viewport"])
    first.wait()
    parts = (".data-pane", ".timeline", ".worked-pane", ".model-pane")
    tops = [box_of(first.page.locator(part))["y"] for part in parts]
    assert tops == sorted(tops)
    expect(first.page.locator(".sheet h3")).to_be_in_viewport()
    assert first.element.evaluate(OVERFLOWING) == []

    expect(button(first.page, "Practice")).to_be_in_viewport()
    expect(press(first, "Practice").page.locator(".practice")).to_be_in_viewport()
    press(press(first, "Network"), "Check my homework")
    expect(first.page.locator(".worked-pane .sheet h3")).to_be_visible()
    expect(first.page.locator(".practice")).to_have_count(0)
    parts = (".knobs", ".cells", ".table-tools", ".timeline", ".the-rest", ".worked-pane")
    for upper, lower in pairwise(box_of(first.page.locator(part)) for part in parts):
        assert upper["y"] + upper["height"] <= lower["y"] + 1


def test_beside_the_code_a_books_tree_has_the_whole_width(first):
    for data_tab in ("", "table"):
        first.show({"data": "watermelon-2.0", "settings": {"worked_tab": "code", "data_tab": data_tab}})
        assert box_of(first.page.locator("[data-figure=tree]"))["width"] > 700
        expect(first.page.get_by_role("grid")).to_have_count(1 if data_tab else 0)


@pytest.mark.parametrize("layout", ["simple", "all"])
def test_a_phones_timeline_keeps_off_a_practice_question(first, layout):
    first.page.set_viewport_size(PHONE["viewport"])
    first.element.evaluate("(lab, layout) => lab.setAttribute('layout', layout)", layout)
    first.show({"data": "weather", "step": 0, "settings": {"worked_tab": "practice"}})
    first.page.locator(".practice").evaluate("practice => practice.scrollIntoView()")
    timeline, practice = (box_of(first.page.locator(part)) for part in (".timeline", ".practice"))
    first.element.evaluate("lab => lab.removeAttribute('layout')")
    assert timeline["y"] + timeline["height"] <= practice["y"]
