"""The tree in the page: its timeline, figure, chosen splits and α slider, and a large fit."""

import re

import pytest
from playwright.sync_api import expect

from browser.waiting import until
from melonlab.lab.session import Session


def figure(lab, name="tree"):
    return lab.page.locator(f'[data-figure="{name}"]')


def pixels(lab, name="tree"):
    lab.paint()
    return figure(lab, name).evaluate("canvas => canvas.toDataURL()")


def worked(lab):
    return lab.page.locator(".worked-pane")


@pytest.mark.parametrize(
    "scene",
    [
        {"data": "digits", "model": "cart"},
        {"data": "diabetes", "model": "cart", "settings": {"pruning": "cross_validation"}},
        {"data": "penguins", "model": "c45", "settings": {"convention": "j48"}},
        {"data": "penguins", "model": "id3", "settings": {"pruning": "pre"}},
    ],
    ids=str,
)
def test_the_page_grows_the_same_tree_as_the_library(lab, scene):
    native, summary = Session().open(scene).finish(), lab.show(scene).summary()
    assert summary["scores"] == pytest.approx(native.summary()["scores"], abs=1e-12)
    nodes = len(native.model.tree_)
    expect(figure(lab)).to_have_attribute("aria-label", re.compile(f"with {nodes} nodes"))


def test_the_timeline_grows_and_prunes_forwards_and_backwards(lab):
    scene = {"data": "watermelon-2.0-split", "model": "id3"}
    seen = {}
    for step, text in [(0, "Split node 1 on navel"), (5, "57.1%"), (10, "Leaves: 11 → 7"), (0, "A tie")]:
        lab.show(scene | {"step": step})
        expect(worked(lab)).to_contain_text(text)
        assert seen.setdefault(step, pixels(lab)) == pixels(lab)
    assert len(set(seen.values())) == 3


def test_a_candidate_opens_into_its_sum_and_a_row_reads_as_a_rule(lab):
    lab.show({"data": "watermelon-3.0", "model": "id3", "step": 0})
    plain = pixels(lab)
    worked(lab).locator('tr[data-tag="feature:6"]').get_by_role("button").click()
    expect(worked(lab)).to_contain_text("16 in all")
    expect(figure(lab, "thresholds")).to_be_visible()
    worked(lab).locator('[data-tag="row:10"]').first.click()
    expect(worked(lab)).to_contain_text("If texture = blurry, then “no”.")
    until(lambda: pixels(lab) != plain)


def test_the_keyboard_chooses_a_node_which_then_folds(lab):
    lab.show({"data": "weather", "model": "id3"})
    lab.page.keyboard.press("Shift")  # so that the focus counts as the keyboard's
    figure(lab).focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        lab.page.keyboard.press(key)
    expect(worked(lab)).to_contain_text("Split node 2 on humidity")
    lab.page.get_by_role("button", name="Fold", exact=True).click()
    expect(figure(lab)).to_have_attribute("aria-label", re.compile("on show: 6"))
    folded = lab.wait().scene()
    lab.show(folded | {"settings": folded["settings"] | {"max_depth": 5}})  # the same tree
    expect(figure(lab)).to_have_attribute("aria-label", re.compile("on show: 6"))
    lab.show(folded | {"interventions": [{"path": [], "feature": "temperature"}]})
    expect(lab.page.get_by_role("button", name="Fold", exact=True)).to_be_visible()


def test_the_student_chooses_a_split_and_compares(lab):
    lab.show({"data": "weather", "model": "id3", "step": 0})
    expect(worked(lab)).to_contain_text("Split node 1 on outlook")
    lab.page.get_by_label("Choose this split yourself").select_option("temperature")
    expect(worked(lab)).to_contain_text("Split node 1 on temperature")
    expect(worked(lab).locator(".tree-standings tr").last).to_have_text("Greedy tree52100.0%")
    lab.page.get_by_role("tab", name="Greedy tree").click()
    expect(figure(lab, "greedy-tree")).to_have_attribute("aria-label", re.compile("with 8 nodes"))
    lab.page.get_by_role("button", name="Drop my choices").click()
    assert lab.wait().scene()["interventions"] == []


def test_a_split_chosen_on_a_finished_tree_shows_it_regrown_and_keeps_a_refused_threshold(lab):
    lab.show({"data": "watermelon-3.0", "model": "id3", "settings": {"focus": "node:0"}})
    root = worked(lab).locator(".chosen-sheet")
    root.get_by_label("Choose this split yourself").select_option("密度")
    expect(root).to_contain_text("Split node 1 on density")
    assert lab.wait().scene()["step"] is None and lab.summary()["scores"]["train"] == 1
    for typed, said in (("5", "at least 0.243 and below 0.774"), ("0.5", "You chose density ≤ 0.5")):
        root.get_by_label("Threshold of density", exact=True).fill(typed)
        lab.page.keyboard.press("Enter")
        expect(root).to_contain_text(said)
        expect(root.get_by_label("Threshold of density", exact=True)).to_have_value(typed)


def test_the_alpha_slider_moves_along_the_sequence(lab):
    lab.show({"data": "moons", "model": "cart", "settings": {"pruning": "cross_validation"}})
    slider = lab.page.get_by_label("α along the pruning sequence")
    for key, leaves in (("End", 1), ("ArrowLeft", 2)):
        slider.press(key)
        expect(slider).to_have_attribute("aria-valuetext", re.compile(f"Leaves: {leaves} "))
        expect(figure(lab)).to_have_attribute("aria-label", re.compile(f"with {2 * leaves - 1} nodes"))
