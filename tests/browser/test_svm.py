"""The SVM's page, driven as a user would."""

import re

import pytest
from playwright.sync_api import expect

from browser.hosting import Host
from browser.waiting import box_of, until


def show(lab, data, step=None, status="ready", **settings):
    lab.show({"model": "svm", "data": data, "settings": settings, "step": step}, status=status)
    return lab.page


def figure(page, name):
    return page.locator(f'canvas[data-figure="{name}"]')


def pixels(page, name):
    return figure(page, name).evaluate("canvas => canvas.toDataURL()")


def test_the_books_exercise_with_a_pair_of_ones_own(lab):
    page = show(lab, "lihang-ex7.2")
    expect(page.locator(".svm-facts")).to_contain_text("w = (−1, 2)")
    page.get_by_role("button", name="Choose the pairs myself").click()
    page.locator('.sheet [data-tag="row:4"]').first.click()
    expect(page.get_by_label("Row of variable 1")).to_have_value("5")
    page.get_by_label("Row of variable 2").fill("2")
    page.get_by_role("button", name="Optimise").click()
    expect(page.locator(".sheet")).to_contain_text("You chose this pair: row 5 is variable 1")
    expect(figure(page, "box")).to_have_attribute("aria-label", re.compile("from 0 to 1"))
    assert lab.scene()["interventions"] == [{"step": 1, "machine": 0, "rows": [4, 1]}]
    page.get_by_role("button", name="Go to the last step").click()
    expect(page.locator(".svm-facts")).to_contain_text("margin width 0.89")


def test_a_hard_margin_that_does_not_exist(lab):
    page = show(lab, "moons", status="error", kernel="linear", C="inf")
    expect(page.get_by_role("alert")).to_contain_text("not separable")


def test_too_many_rows_get_the_offer_of_a_sample(lab):
    page = show(lab, "linear", status="error", size=41_000, kernel="linear")
    page.get_by_role("button", name="Use a sample of 10000 rows").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert lab.wait().summary()["rows"] == 10_000


def test_a_kernel_that_fails_mercers_condition(lab):
    page = show(lab, "moons", kernel="sigmoid", model_tab="gram")
    expect(page.locator(".messages")).to_contain_text("local optimum")
    expect(page.locator(".model-pane")).to_contain_text("It is negative")


def test_a_pair_of_classes_can_be_chosen(lab):
    page = show(lab, "iris")
    all_classes = pixels(page, "plot")
    page.get_by_label("Pair of classes").select_option(index=1)
    page.get_by_role("button", name="Last step", exact=True).click()
    expect(page.locator(".sheet h3")).to_contain_text("setosa vs versicolor")
    until(lambda: pixels(page, "plot") != all_classes)


def test_the_lift_turns(lab):
    page = show(lab, "circles", model_tab="lift")
    box = box_of(figure(page, "lift"))
    lab.paint()
    before = pixels(page, "lift")
    page.mouse.move(box["x"] + 40, box["y"] + 40)
    page.mouse.down()
    page.mouse.move(box["x"] + 140, box["y"] + 40, steps=3)
    page.mouse.up()
    page.wait_for_function("document.querySelector('melon-lab').scene.settings.turn !== null")
    until(lambda: pixels(page, "lift") != before)


def test_a_cell_of_the_map_is_applied(lab):
    page = show(lab, "watermelon-3.0a", model_tab="tuning")
    expect(page.locator(".svm-map")).to_contain_text("Best:")
    box = box_of(figure(page, "tuning"))
    page.mouse.click(box["x"] + box["width"] - 40, box["y"] + 20)
    lab.wait()
    settings = lab.scene()["settings"]
    assert (settings["C"], settings["gamma"]) == (1000, 1000)


@pytest.mark.parametrize("data", ["lihang-7.1", "lihang-5.2"])
@pytest.mark.parametrize("step", [0, 1, None])
def test_formulas_are_typeset(lab, data, step):
    page = show(lab, data, step, focus="row:1")
    expect(page.locator(".chosen-sheet .katex").first).to_be_visible()
    expect(page.locator(".katex-error")).to_have_count(0)


def test_a_pair_can_be_chosen_in_a_sandboxed_iframe(open_lab):
    with Host(headers={"Access-Control-Allow-Origin": "*"}) as site:
        link = f"{site.url}#data=lihang-ex7.2&layout=all"
        frame = f'<iframe sandbox="allow-scripts" width="1300" height="700" src="{link}">'
        with Host(pages={"/": frame}) as course:
            page = open_lab(url=course.origin, status=None).page.frame_locator("iframe")
            page.get_by_role("button", name="Choose the pairs myself").click()
            page.get_by_label("Row of variable 1").fill("5")
            page.get_by_label("Row of variable 2").fill("2")
            page.get_by_label("Row of variable 2").press("Enter")
            expect(page.locator(".sheet")).to_contain_text("You chose this pair: row 5 is variable 1")


def test_formulas_that_failed_to_load_can_be_tried_again(open_lab):
    lab = open_lab(url="about:blank", status=None)
    lab.page.route("**/packs/katex*", lambda route: route.abort())
    page = lab.open("data=lihang-7.1").page
    alert = page.locator(".worked-pane").get_by_role("alert")  # the book's notes have one too
    expect(alert).to_contain_text("formulas could not be loaded")
    expect(page.locator(".worked")).not_to_contain_text("\\")
    page.unroute("**/packs/katex*")
    alert.get_by_role("button", name="Try again").click()
    expect(page.locator(".sheet .katex").first).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    lab.problems = [problem for problem in lab.problems if "ERR_FAILED" not in problem]
