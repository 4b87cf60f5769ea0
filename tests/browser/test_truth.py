"""Nothing on screen is false, and no error is a dead end."""

import pytest
from playwright.sync_api import expect

from browser.acting import button, close, link_of, setting, share, tab, type_setting
from browser.test_scenes import follow
from melonlab.words import say


@pytest.mark.parametrize(
    ("scene", "name", "text"),
    [
        ({"model": "svm", "settings": {"kernel": "linear"}}, "C", "inf"),
        ({"model": "mlp", "settings": {"max_iter": 1}}, "hidden_layer_sizes", ",".join(["2"] * 13)),
    ],
)
def test_no_picture_outlives_its_fit(lab, scene, name, text):
    lab.show(scene)
    type_setting(lab, name, text)
    lab.wait("error")
    lab.page.locator("h1").click()
    lab.page.keyboard.press("ArrowLeft")
    lab.element.evaluate("e => e.lab.goTo(0)")
    tab(lab, "table")
    lab.wait("error")
    expect(lab.page.locator(".model-pane canvas, .score-line")).to_have_count(0)
    expect(button(lab.page, "Play")).to_be_disabled()
    button(lab.page.get_by_role("alert"), "Undo the change").click()
    expect(lab.page.locator(".score-line")).to_be_visible()


def test_a_stopped_fit_waits_through_a_change_of_tab_and_then_goes_on_to_its_end(lab):
    # Pressed from within the page, since the fit might be over before a click from outside arrives.
    lab.show({}).element.evaluate(
        """async (element, scene) => {
          element.scene = scene;
          const stop = () => element.shadowRoot.querySelector(".progress button");
          while (!stop()) await new Promise(requestAnimationFrame);
          stop().click();
        }""",
        {"model": "mlp", "settings": {"size": 2000, "max_iter": 600}},
    )
    stopped_at = lab.wait().scene()["step"]
    tab(lab, "table")
    assert lab.wait().scene()["step"] == stopped_at
    button(lab.page, "Go on").click()
    lab.wait()
    tab(lab, "plot")
    assert lab.wait().scene()["step"] is None
    expect(lab.page.locator(".caption")).to_contain_text("600")


def test_a_long_tree_opened_by_link_can_be_stopped(open_lab):
    lab = open_lab("size=100000&noise=1&max_depth=none&pruning=cross_validation", status=None)
    button(lab.page.locator(".progress", has_text="Training"), "Stop").click()
    expect(lab.page.locator(".progress")).to_contain_text("Stopped")
    expect(lab.page.locator(".model-pane canvas")).to_have_count(0)


def test_a_box_shows_the_value_in_use_after_typing_that_came_to_nothing(lab):
    lab.show({"model": "svm"})
    box = setting(lab, "C").get_by_role("textbox")
    box.click()
    for key in ("End", "0", "Backspace", "Enter"):
        box.press(key)
    setting(lab, "C").get_by_role("slider").press("PageUp")
    expect(box).to_have_value(str(lab.wait().scene()["settings"]["C"]))


def test_an_error_names_its_control_in_the_controls_words(lab):
    lab.show({"model": "mlp", "settings": {"max_iter": 1}})
    type_setting(lab, "learning_rate_init", "-1")
    alert = setting(lab, "learning_rate_init").get_by_role("alert")
    expect(alert).to_contain_text(setting(lab, "learning_rate_init").locator("label").inner_text())
    expect(alert).not_to_contain_text("learning_rate_init")


def test_a_rate_that_spoils_training_is_a_warning_with_a_way_back(lab):
    lab.show({"model": "mlp", "settings": {"learning_rate_init": 10, "max_iter": 30}})
    lab.page.locator(".message.warning button").click()
    expect(lab.page.locator(".message.warning")).to_have_count(0)
    assert lab.wait().summary()["scores"]["train"] > 0.8


def test_the_preview_keeps_to_itself_and_the_snippets_say_what_they_need(lab):
    lab.show({})
    lab.page.evaluate("heard = 0; addEventListener('melonlab-change', () => heard++)")
    dialog = share(lab, "Embed")
    expect(dialog.locator("melon-lab")).to_have_attribute("status", "ready")
    expect(dialog).to_contain_text("Access-Control-Allow-Origin")
    assert 'allow="clipboard-write; fullscreen"' in dialog.locator("[data-share=iframe]").input_value()
    close(lab)
    assert lab.page.evaluate("heard") == 0


def test_every_pane_can_be_enlarged_with_no_error(lab):
    lab.show({"model": "mlp", "settings": {"max_iter": 1}})
    for pane in ("model", "data", "worked", "scores"):
        for pressed in ("true", "false"):
            lab.page.locator(f".{pane}-pane .enlarge").click()
            expect(lab.page.locator(f".{pane}-pane .enlarge")).to_have_attribute("aria-pressed", pressed)
            lab.page.mouse.move(400, 300)
            lab.element.evaluate("e => e.lab.choose('row:3')")
            lab.wait()


def test_another_model_can_be_typed_over_a_link_from_share(lab):
    link = link_of(lab.show({"data": "iris", "settings": {"seed": 3}}))
    follow(lab, link)
    scene = follow(lab, link.replace("model=cart", "model=svm")).scene()
    assert (scene["model"], scene["data"], scene["settings"]["seed"]) == ("svm", "iris", 3)


def test_a_part_that_does_not_exist_is_named_and_leaves_the_lab_in_view(lab):
    follow(lab, "#show=plto,max_depth")
    lab.page.get_by_text(say("en", "share.unknown_parts", names="plto")).wait_for()
    expect(lab.page.locator("[data-figure=plot]")).to_be_visible()
    follow(lab, "#show=plot,multipliers,C")
    expect(lab.page.locator(".message, .model-pane")).to_have_count(0)
