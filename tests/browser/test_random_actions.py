"""Whatever a person does, undo undoes it, and the screen is that of her saved work opened afresh."""

import os
import random
from contextlib import suppress

import pytest

from browser.acting import button, cell, link_of, on_plot, reload, type_into
from browser.waiting import until

SEEDS = range(int(os.environ.get("MELONLAB_SEEDS", 3)))
ROUNDS, ACTIONS = 2, 12
SETS = ["moons", "xor", "sine", "blank", "iris", "penguins", "watermelon-2.0", "lihang-7.1", "mazur"]

# What is written and what is drawn. The tool in hand, and messages about the last change, are not the work.
SCREEN = """({ shadowRoot }) => {
  const all = (selector) => [...shadowRoot.querySelectorAll(selector)];
  const blurred = (canvas) => {
    const context = new OffscreenCanvas(12, 12).getContext("2d");
    context.fillRect(0, 0, 12, 12);
    context.imageSmoothingQuality = "high";
    if (canvas.width && canvas.height) context.drawImage(canvas, 0, 0, 12, 12);
    return [...context.getImageData(0, 0, 12, 12).data];
  };
  const written = all(".pane-head, .caption, .sheet, .practice, .evaluate-answer, .data-notes");
  return {
    tabs: all("[role=tab][aria-selected=true]").map((tab) => tab.dataset.tab),
    text: written.map((part) => part.textContent),
    values: all(":is(.side, .timeline) :is(input, select)").map((one) => one.value + one.checked),
    figures: all("canvas").map((canvas) => [canvas.dataset.figure, canvas.ariaLabel]),
    colours: all("canvas").filter((canvas) => canvas.checkVisibility()).flatMap(blurred),
  };
}"""


def at_rest(lab):
    lab.paint()
    lab.page.locator("melon-lab[status=ready], melon-lab[status=error]").first.wait_for()
    return lab


def one_of(draw, locator):
    found = [one for one in locator.all() if one.is_visible() and one.is_enabled()]
    return draw.choice(found) if found else None


def act(lab, draw):
    """Does one thing, as far as the screen allows, and returns its name."""
    page, name = lab.page, draw.choice(list(DEEDS))
    if target := one_of(draw, page.locator(DEEDS[name][0])):
        DEEDS[name][1](lab, target, draw)
    return name


def click(lab, target, draw):
    target.click()


def choose(lab, target, draw):
    target.select_option(index=draw.randrange(target.locator("option").count()))


def add_point(lab, target, draw):
    target.click()
    lab.page.mouse.click(*on_plot(lab, draw.uniform(0.4, 0.6), draw.uniform(0.4, 0.6)))


def type_cell(lab, target, draw):
    if cell(lab, 0, 1).is_visible():
        type_into(lab, cell(lab, 0, 1), str(draw.randrange(4)))


DEEDS = {
    "family": (".header .segments button", click),
    "algorithm": (".settings .segments button", click),
    "data": (".data-line select", lambda lab, target, draw: target.select_option(draw.choice(SETS))),
    "choice": (".side .control select", choose),
    "slider": (".side input[type=range]", lambda lab, target, draw: target.press("ArrowLeft")),
    "point": (".brush button", add_point),
    "cell": ("[role=grid]", type_cell),
    "tab": ("[role=tab]:not([data-tab=folds], [data-tab=tuning])", click),
    "step": (".transport button:not(.primary)", click),
    "pace": (".pace > select", choose),
}


def made(scene):
    """Without where she is looking."""
    settings = {name: value for name, value in scene["settings"].items() if not name.endswith("_tab")}
    return scene | {"settings": settings | {"focus": ""}, "step": None, "notes": None}


def screen(lab):
    lab.page.mouse.move(0, 0)
    return lab.element.evaluate(SCREEN)


def assert_same_screen(lab, other, deeds):
    def expected():
        theirs = screen(other)
        return theirs | {"colours": pytest.approx(theirs["colours"], abs=3)}  # edges are smoothed in two ways

    with suppress(AssertionError):  # the assertion below says what differs
        until(lambda: screen(lab) == expected())
    assert screen(lab) == expected(), " ".join(deeds)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_actions(open_lab, seed):
    draw, lab, deeds = random.Random(seed), open_lab("size=60", reduced_motion="no-preference"), []
    other = open_lab(url="about:blank", status=None)
    for _ in range(ROUNDS):
        for _ in range(ACTIONS):
            before = lab.scene()
            lab.element.evaluate("e => { e.lab.history.latest.gesture = ''; }")  # as after a pause
            deeds.append(act(lab, draw))
            after = at_rest(lab).scene()
            if made(after) != made(before) and draw.random() < 0.4:
                button(lab.page.locator(".header"), "Undo").click()
                assert made(at_rest(lab).scene()) == made(before), deeds
                button(lab.page, "Redo").click()
                assert made(at_rest(lab).scene()) == made(after), deeds

        scene = lab.scene()
        other.page.goto("about:blank")
        at_rest(other.open(url=link_of(lab), status=None))
        assert other.scene() | {"checkpoint": None} == scene | {"checkpoint": None}, deeds
        lab.element.evaluate("e => { e.lab.lost.value = []; e.lab.report(null); }")
        assert_same_screen(lab, other, deeds)
        at_rest(reload(lab, None))
        assert lab.scene() | {"checkpoint": None} == scene | {"checkpoint": None}, deeds
        assert_same_screen(lab, other, deeds)
