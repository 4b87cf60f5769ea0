"""The network in the page: its pictures, its controls, and the same numbers as the native library."""

import re

import pytest
from playwright.sync_api import expect

from browser.test_main_job import COLOURS_ON_CANVAS
from browser.timing import count_pictures, stopped_clock
from browser.waiting import until
from melonlab.lab.session import Session

FIND_CURSOR = """(canvas, cursor) => {
  const { left, top, right, bottom } = canvas.getBoundingClientRect();
  for (let clientY = Math.ceil(top); clientY < bottom; clientY += 6)
    for (let clientX = Math.ceil(left); clientX < right; clientX += 6) {
      canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
      if (canvas.style.cursor === cursor) return [clientX, clientY];
    }
}"""


def show(lab, data="moons", step=None, **settings):
    scene = {"model": "mlp", "data": data, "step": step, "settings": settings}
    lab.show(scene)
    return scene


def figure(lab, name):
    return lab.page.locator(f'canvas[data-figure="{name}"]')


def image(lab, name):
    lab.paint()
    return figure(lab, name).evaluate("canvas => canvas.toDataURL()")


def wait_until_drawn(lab, name):
    until(lambda: figure(lab, name).evaluate(COLOURS_ON_CANVAS) > 30)


def press(lab, name):
    lab.page.get_by_role("button", name=name, exact=True).click()
    lab.wait()


def type_number(lab, name, text):
    box = lab.page.get_by_role("spinbutton", name=name)
    box.fill(text)
    box.press("Enter")
    box.blur()
    lab.wait()


@pytest.mark.parametrize(
    ("data", "settings"),
    [("moons", {"max_iter": 30}), ("digits", {"max_iter": 2}), ("sine", {"max_iter": 60})],
)
def test_it_draws_and_scores_as_the_native_library_does(lab, data, settings):
    scene = show(lab, data, data_tab="hidden", model_tab="network", **settings)
    for name in ("network", "curves", "hidden-layer"):
        wait_until_drawn(lab, name)
    assert lab.summary()["scores"] == pytest.approx(Session().open(scene).finish().scores(), abs=1e-6)


def test_every_phase_of_mazurs_example_is_typeset(lab):
    for step, number in enumerate(["0.55", "0.751", "0.298", "0.00877", "0.0822", "0.359"]):
        show(lab, "mazur", step)
        expect(lab.page.locator(".working .katex", has_text=number).first).to_be_attached()
        expect(lab.page.locator(".katex-error")).to_have_count(0)


def test_a_chosen_weight_is_checked_and_can_be_edited(lab):
    show(lab, "mazur", 0, focus="weight:1,0,0")
    expect(lab.page.locator(".chosen-sheet")).to_contain_text("The two differ by only")
    type_number(lab, "Type a value", "-2")
    assert lab.scene()["interventions"] == [{"step": 0, "weight": [1, 0, 0], "value": -2}]
    expect(lab.page.locator(".worked-pane")).to_contain_text("was set by hand")


def test_the_diagram_reshapes_the_network(lab):
    show(lab, max_iter=3)
    figure(lab, "network").focus()
    lab.page.keyboard.press("Shift+Tab")
    lab.page.keyboard.press("Tab")
    hint = lab.page.locator(".model-pane .hint")
    for _ in range(100):  # round the diagram's parts, from the last
        lab.page.keyboard.press("ArrowLeft")
        lab.paint()
        if hint.text_content() == "Add a unit":
            break
    expect(hint).to_have_text("Add a unit")
    lab.page.keyboard.press("Enter")
    lab.wait()
    press(lab, "Add a hidden layer")
    press(lab, "x²")
    expect(figure(lab, "network")).to_have_accessible_name(re.compile("4–6–7–7–1"))
    for _ in range(3):
        press(lab, "Remove the last hidden layer")
    assert lab.scene()["settings"]["hidden_layer_sizes"] == []


def test_the_timeline_returns_exactly_after_the_rate_changed_in_play(lab):
    show(lab, step=0)
    lab.page.get_by_role("button", name="Play", exact=True).click()
    expect(lab.page.locator(".caption")).to_contain_text(re.compile(r"Epoch \d\d"))
    box = lab.page.get_by_role("spinbutton", name="from here on")
    box.fill("0.001")
    box.press("Enter")
    box.blur()
    lab.page.wait_for_function(
        "lab => lab.scene.step > lab.scene.interventions[0]?.step + 200", arg=lab.element.element_handle()
    )
    press(lab, "Pause")
    scene, before = lab.scene(), image(lab, "network")
    assert [made["rate"] for made in scene["interventions"]] == [0.001]
    press(lab, "Go to the first step")
    until(lambda: image(lab, "network") != before)
    expect(box).to_have_value("0.02")
    lab.show(scene)
    until(lambda: image(lab, "network") == before)
    expect(box).to_have_value("0.001")


def test_the_other_views_are_drawn(lab):
    show(lab, max_iter=10)
    weights = image(lab, "network")
    lab.page.locator(".model-pane").get_by_role("button", name="Gradients").click()
    lab.wait()
    until(lambda: image(lab, "network") != weights)
    for tab in ("activations", "race"):
        lab.page.locator(f'[data-tab="{tab}"]').click()
        lab.wait()
        wait_until_drawn(lab, tab)
    expect(figure(lab, "race")).to_have_accessible_name(
        re.compile(r"SGD \d.*Momentum \d.*RMSProp \d.*Adam \d")
    )


def test_divergence_says_what_to_change(lab):
    show(lab, "saddle", activation="linear", solver="sgd", learning_rate_init=3)
    expect(lab.page.get_by_text("Train again from the start with 0.1")).to_be_visible()
    wait_until_drawn(lab, "network")


def test_a_spoilt_run_offers_a_rate_that_works(lab):
    show(lab, "spirals", learning_rate_init=10)
    expect(lab.page.locator(".messages")).to_contain_text("Learning rate η is probably too high at 10")
    lab.page.locator(".messages").get_by_role("button", name=re.compile("0.02")).click()
    expect(lab.page.get_by_text("probably too high")).to_have_count(0)
    assert lab.wait().summary()["scores"]["train"] > 0.9


def test_another_shape_can_be_typed_over_the_books_weights(lab):
    show(lab, "mazur")
    box = lab.page.get_by_role("textbox", name="Units in each hidden layer")
    box.fill("3")
    box.press("Enter")
    expect(lab.page.locator(".messages")).to_contain_text("Typed-in starting weights")
    settings = lab.wait().scene()["settings"]
    assert (settings["hidden_layer_sizes"], settings["initial_weights"]) == ([3], None)


def find(lab, name, cursor):
    """A place on a figure at which the pointer takes this form."""
    wait_until_drawn(lab, name)
    return until(lambda: figure(lab, name).evaluate(FIND_CURSOR, cursor))


def drag(lab, start, *moves):
    lab.page.mouse.move(*start)
    lab.page.mouse.down()
    for across, down in moves:
        lab.page.mouse.move(start[0] + across, start[1] + down)
        lab.wait()
    lab.page.mouse.up()
    lab.wait()


def undo(lab):
    lab.page.keyboard.press("Control+z")
    return lab.wait().scene()


def test_a_weight_is_dragged_on_the_diagram_and_on_its_curve(lab):
    weights = [{"W": [[1, 1]], "b": [1]}]
    show(lab, step=0, hidden_layer_sizes=[], initial_weights=weights)
    before = image(lab, "plot")
    drag(lab, find(lab, "network", "ns-resize"), (0, 20), (0, 60), (0, 100))
    (made,) = lab.scene()["interventions"]
    assert made["value"] == -1
    expect(figure(lab, "weight-loss")).to_have_accessible_name(re.compile("which is now −1\\."))
    until(lambda: image(lab, "plot") != before)

    drag(lab, find(lab, "weight-loss", "ew-resize"), (20, 0), (900, 0))
    assert lab.scene()["interventions"] == [made | {"value": 4}]
    figure(lab, "weight-loss").press("ArrowLeft")
    figure(lab, "weight-loss").press("Shift+ArrowLeft")
    assert lab.wait().scene()["interventions"] == [made | {"value": 3.8}]
    until(lambda: undo(lab)["interventions"] == [made | {"value": 4}])  # the keys are one change or two
    assert undo(lab)["interventions"] == [made]
    assert undo(lab)["interventions"] == []


def test_the_start_of_the_race_is_dragged_and_kept(lab):
    show(lab, max_iter=5, model_tab="race")
    drag(lab, find(lab, "race", "grab"), (10, 10), (25, -20))
    scene = lab.scene()
    x = f"{scene['settings']['race_start'][0]:.3g}".replace("-", "−")
    expect(figure(lab, "race")).to_have_accessible_name(re.compile(f"from \\S+ = {x},"))
    assert undo(lab)["settings"]["race_start"] == []
    expect(figure(lab, "race")).not_to_have_accessible_name(re.compile(f"from \\S+ = {x},"))
    lab.show(scene)
    expect(figure(lab, "race")).to_have_accessible_name(re.compile(f"from \\S+ = {x},"))


def test_the_graph_writes_out_the_chain_rule(lab):
    show(lab, "mazur", 3, model_tab="graph")
    equation = lab.page.locator(".network-equation")
    expect(equation).to_contain_text("0.05 × 0.241 × [0.4 × 0.138 + 0.5 × (−0.0381)] = 0.000439")
    wait_until_drawn(lab, "graph")
    lab.page.get_by_role("combobox", name="Weight to follow").select_option("weight:2,0,0")
    expect(equation).to_contain_text("0.593 × 0.187 × 0.741 = 0.0822")


def test_the_hidden_layer_is_drawn_when_it_is_all_that_is_shown(open_lab):
    wait_until_drawn(open_lab("model=mlp&max_iter=2&show=hidden"), "hidden-layer")


@pytest.mark.parametrize(("motion", "start"), [("no-preference", 0), ("no-preference", 2), ("reduce", 0)])
def test_signals_cross_the_diagram_unless_motion_is_reduced(lab, motion, start):
    lab.page.emulate_media(reduced_motion=motion)
    show(lab, "mazur", start)
    wait_until_drawn(lab, "network")
    with stopped_clock(lab) as move_on:
        press(lab, "Step forward")
        assert count_pictures(figure(lab, "network"), move_on, (200, 5000)) == (
            1 if motion == "reduce" else 3
        )
