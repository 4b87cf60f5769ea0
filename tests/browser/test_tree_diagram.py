"""The diagram's promise: every node drawn can be read, and whatever is folded can be reached."""

import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

import melonlab as ml
from browser.acting import button
from browser.driving import DESKTOP
from browser.waiting import box_of, until
from melonlab.data.packing import pack_table
from melonlab.lab.session import Session

PHONE = {"width": 390, "height": 844}
WALL = {"width": 2200, "height": 1300}

# Notes where the tree's canvas writes each text, in CSS pixels, afresh at each painting.
WATCH = """() => {
    const context = CanvasRenderingContext2D.prototype, { fillText, clearRect } = context;
    context.clearRect = function (...box) {
        if (this.canvas.dataset.figure === "tree") window.written = [];
        clearRect.apply(this, box);
    };
    context.fillText = function (text, ...rest) {
        if (this.canvas.dataset.figure === "tree") {
            const { e: x, f: y } = this.getTransform(), ink = this.measureText(text);
            const [left, right] = [x - ink.actualBoundingBoxLeft, x + ink.actualBoundingBoxRight];
            const [top, bottom] = [y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent];
            written.push({ text, x, y, left, right, top, bottom, size: +this.font.match(/([\\d.]+)px/)[1] });
        }
        fillText.call(this, text, ...rest);
    };
}"""


@pytest.fixture(scope="module", autouse=True)
def watching(shared_lab):
    shared_lab.page.evaluate(WATCH)


@pytest.fixture(autouse=True)
def usual_window(shared_lab):
    shared_lab.page.set_viewport_size(DESKTOP)


def canvas(lab):
    return lab.page.locator("[data-figure=tree]")


def written(lab):
    lab.wait().paint()
    return lab.page.evaluate("written")


def texts(lab):
    return [each["text"] for each in written(lab)]


def in_sight(lab, label):
    box = box_of(canvas(lab))
    across = label["left"] >= 0 and label["right"] <= box["width"]
    return across and label["top"] >= 0 and label["bottom"] <= box["height"]


def overlap(a, b):
    return (
        a["left"] < b["right"]
        and b["left"] < a["right"]
        and a["top"] < b["bottom"]
        and b["top"] < a["bottom"]
    )


def noisy(seed, rows, model="cart", task="classification", step=None, **settings):
    """A scene whose tree is deep and has long names."""
    rng = np.random.default_rng(seed)
    trades = [f"Trade-{letter}-and-allied" for letter in "abcdefghijkl"]
    y = rng.random(rows)
    columns = (
        ml.Column("mean_length_of_a_call_in_minutes", rng.random(rows).round(3)),
        ml.Column("客户最近十二个月的平均消费水平", (y + rng.random(rows)).round(3)),
        ml.Column.nominal("occupation", rng.choice(trades, rows).tolist()),
        ml.Column("y", y)
        if task == "regression"
        else ml.Column.nominal("y", np.where(y < 0.5, "stays", "goes").tolist()),
    )
    settings = {"pruning": "none", "ignored": []} | settings
    return {
        "data": "table",
        "table": pack_table(ml.Table(columns)),
        "model": model,
        "step": step,
        "settings": settings,
    }


def hints(lab):
    """What the keyboard's cursor reads out at each node that is drawn, by the node's number."""
    lab.page.mouse.move(0, 0)
    lab.page.keyboard.press("Shift")  # so that the focus counts as the keyboard's
    canvas(lab).focus()
    said = canvas(lab).evaluate("""async canvas => {
        const said = new Set();
        for (let count = -1; count < said.size; ) {
            count = said.size;
            canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
            await new Promise(done => setTimeout(done));
            said.add(canvas.parentElement.querySelector(".hint").textContent);
        }
        return [...said];
    }""")
    canvas(lab).blur()
    return {int(hint.split()[1]): hint for hint in said}


@pytest.mark.parametrize(
    "scene",
    [
        noisy(0, 400),
        noisy(1, 400, "id3"),
        noisy(2, 300, task="regression", tree_layout="down"),
        noisy(3, 400, "c45", tree_layout="across"),
        {"data": "digits", "model": "cart", "settings": {"pruning": "none"}},
    ],
    ids=["cart", "id3", "regression", "across", "digits"],
)
def test_at_any_size_every_node_has_its_labels_and_no_leaf_goes_uncounted(lab, scene):
    session = Session().open(scene).finish()
    tree, names = session.model.tree_, session.experiment.features
    lab.show(scene)
    for window in (PHONE, DESKTOP, WALL):
        lab.page.set_viewport_size(window)
        labels = written(lab)
        assert min(label["size"] for label in labels) >= 9
        assert not [(a["text"], b["text"]) for a, b in combinations(labels, 2) if overlap(a, b)]
        assert all(in_sight(lab, label) for label in labels)
        words, drawn = [label["text"] for label in labels], hints(lab)
        joined = "".join(words).replace(" ", "")
        for number in drawn:
            assert str(number) in words
            assert (
                number == 1 or names[tree.tests.feature[tree.parent[number - 1]]].replace(" ", "") in joined
            )
        hidden = sum(int(found[1]) for word in words if (found := re.fullmatch(r"\+(\d+) leaves", word)))
        assert hidden + sum(tree.is_leaf[number - 1] for number in drawn) == len(tree.leaves)
        box = box_of(canvas(lab))
        for tool in canvas(lab).locator("..").get_by_role("button").all():
            assert box_of(tool)["y"] >= box["y"] + box["height"] - 1


@pytest.mark.parametrize("window", [PHONE, DESKTOP], ids=["phone", "laptop"])
def test_a_books_tree_is_whole_and_stays_put_as_it_grows(lab, window):
    lab.page.set_viewport_size(window)
    places = set()
    for step in range(5):
        labels = written(lab.show({"data": "watermelon-2.0", "model": "id3", "step": step}))
        places |= {(label["x"], label["y"]) for label in labels if label["text"] == "slightly blurry"}
    assert len(places) == 1 and all(in_sight(lab, label) for label in labels)
    assert sorted(hints(lab)) == list(range(1, 15))


def test_a_fold_opens_by_click_and_by_keyboard_and_stays_open_in_the_scene(lab):
    scene = noisy(0, 400)
    tree = Session().open(scene).finish().model.tree_
    fold = next(label for label in written(lab.show(scene)) if label["text"].endswith(" leaves"))
    canvas(lab).click(position={"x": (fold["left"] + fold["right"]) / 2, "y": fold["y"]})
    node = int(until(lambda: lab.scene()["settings"]["focus"]).removeprefix("node:"))
    kept = lab.wait().scene()
    drawn = hints(lab.show(kept | {"settings": kept["settings"] | {"focus": ""}}))
    assert {child + 1 for child in tree.children_of(node)} <= set(drawn)

    place, number = next((at, number) for at, number in enumerate(drawn) if "Folded" in drawn[number])
    canvas(lab).focus()
    for key in ["ArrowRight"] * (place + 1) + ["Enter"]:
        lab.page.keyboard.press(key)
    until(lambda: lab.scene()["settings"]["focus"] == f"node:{number - 1}")
    assert {child + 1 for child in (*tree.children_of(number - 1), *tree.children_of(node))} <= set(
        hints(lab.wait())
    )
    button(lab.page, "Reset folds").click()
    until(lambda: lab.scene()["settings"]["folds"] == [])


def test_the_way_to_a_rows_leaf_or_the_steps_node_is_open_and_its_end_in_sight_even_through_a_fold(lab):
    session = Session().open(noisy(0, 400)).finish()
    tree, train = session.model.tree_, session.experiment.train
    leaves = session.model.apply(session.experiment.inputs(train))
    for scene, node in (
        (noisy(0, 400, folded=[0], focus=f"row:{train[leaves.argmax()]}"), leaves.max()),
        (noisy(0, 400, folded=[0], step=session.run.last), tree.inner[-1]),
    ):
        end = [label for label in written(lab.show(scene)) if label["text"] == str(node + 1)][-1]
        assert in_sight(lab, end)
        box = box_of(canvas(lab))
        lab.page.mouse.move(box["x"] + 5, box["y"] + 5)
        lab.page.mouse.wheel(0, -5000)
        until(lambda: in_sight(lab, next(label for label in written(lab) if label["text"] == "1")))
        assert {above + 1 for above in tree.path_to(node)} <= set(hints(lab))


def test_the_view_keeps_nothing_of_the_sizes_that_the_pane_has_had(lab):
    lab.show(noisy(4, 900, focus="row:5"))
    before = written(lab)
    for window in ({"width": 1010, "height": 480}, DESKTOP):
        lab.page.set_viewport_size(window)
        lab.wait()
    until(lambda: written(lab) == before)


def save(lab, kind):
    canvas(lab).hover()
    with lab.page.expect_download() as saving:
        button(canvas(lab).locator(".."), kind).click()
    return saving.value


def test_a_file_holds_the_whole_tree_with_edges_as_wide_as_their_rows(lab):
    lab.show({"data": "weather", "model": "id3", "settings": {"folded": [0]}})
    assert save(lab, "PNG").path().read_bytes().startswith(b"\x89PNG")
    svg = ElementTree.parse(save(lab, "SVG").path())
    widths = [float(path.get("stroke-width")) for path in svg.iterfind("{*}path[@fill='none']")]
    assert sorted(14 * width / sum(widths[:3]) for width in widths) == pytest.approx([2, 2, 3, 3, 4, 5, 5])

    scene = noisy(4, 900, task="regression")
    tree = Session().open(scene).finish().model.tree_
    saved = save(lab.show(scene), "PNG")
    expect(lab.page.get_by_text("Too large for a PNG")).to_be_visible()
    button(canvas(lab).locator(".."), "Close").click()
    expect(lab.page.get_by_text("Too large for a PNG")).to_have_count(0)
    words = [text.text for text in ElementTree.parse(saved.path()).iterfind("{*}text")]
    assert saved.suggested_filename == "tree.svg" and not any(
        "…" in word or "leaves" in word for word in words
    )
    assert {str(node + 1) for node in range(len(tree))} <= set(words)
    assert sum(word.startswith(("mean_length", "客户", "occupation")) for word in words) == len(tree) - 1


def test_labels_keep_the_figures_and_the_words_that_tell_tests_apart(lab):
    score = "customer_satisfaction_score_as_given_in_the_survey_of_{}_weighted_by_the_region"
    contract = "Month-to-month, paid by card and sold in a shop, with {} renewal at the usual price"
    columns = (
        ml.Column.numeric(score.format(2023), [1700003007, 1700003007, 1700003009, 1700003009] * 2),
        ml.Column.nominal(score.format(2024), [contract.format("manual"), contract.format("automatic")] * 4),
        ml.Column.nominal("y", list("abcc") * 2),
    )
    table = pack_table(ml.Table(columns))
    drawn = texts(lab.show({"data": "table", "table": table, "model": "id3", "settings": {"ignored": []}}))
    for word in ("≤ 1700003008", "2023", "2024", "manual", "autom"):
        assert any(word in text for text in drawn), drawn


def test_the_rules_turn_their_pages(lab):
    lab.show(noisy(4, 200, task="regression", model_tab="rules"))
    button(lab.page, "Next rules").click()
    expect(lab.page.get_by_text("Page 2 of 2")).to_be_visible()
    expect(button(lab.page, "Next rules")).to_be_disabled()
