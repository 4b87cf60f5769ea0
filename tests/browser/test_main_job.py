"""Open a table, and watch a tree, a network and a support vector machine learn it."""

import numpy as np
import pytest
from playwright.sync_api import expect

import melonlab as ml
from browser.waiting import until
from melonlab.lab.session import Session

COLOURS_ON_CANVAS = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}"""


def wait_for_pictures(lab):
    canvases = [lab.page.locator(f".{pane}-pane canvas").first for pane in ("model", "data")]
    until(lambda: all(canvas.evaluate(COLOURS_ON_CANVAS) > 50 for canvas in canvases))


@pytest.fixture(scope="module")
def fruit(tmp_path_factory):
    """Three classes, numeric and text columns, and gaps in both."""
    rng = np.random.default_rng(5)
    lines = ["weight,width,sugar,skin,fruit"]
    for kind in rng.integers(3, size=240):
        numbers = [f"{value:.2f}" for value in rng.normal([150 + 40 * kind, 7 - kind % 2, 10], [25, 0.6, 2])]
        skin = ["smooth", "rough", "striped"][kind if rng.random() < 0.6 else rng.integers(3)]
        cells = ["" if rng.random() < 0.04 else cell for cell in (*numbers, skin)]
        lines.append(",".join([*cells, ["apple", "pear", "melon"][kind]]))
    path = tmp_path_factory.mktemp("tables") / "fruit.csv"
    path.write_text("\n".join(lines))
    return path


def test_each_family_learns_an_opened_file_as_the_native_library_does(open_lab, fruit):
    lab = open_lab()
    lab.page.locator("input[type=file]").first.set_input_files(fruit)
    lab.wait()
    # Sums differ in their last bits between the two numpys, which may tip two of the 60 test rows.
    for button, model, tolerance in [("Tree", "cart", 0), ("Network", "mlp", 2 / 60), ("SVM", "svm", 2 / 60)]:
        lab.page.get_by_role("button", name=button, exact=True).click()
        summary = lab.wait().summary()
        native = Session(ml.read_table(fruit)).open({"model": model}).finish().summary()
        assert summary == native | {"scores": pytest.approx(native["scores"], abs=tolerance)}
        assert summary["features"] == ["weight", "width", "sugar", "skin"]
        assert summary["scores"]["test"] > 0.6
        wait_for_pictures(lab)
        expect(lab.page.locator(".slice-remark")).not_to_be_empty()
        lab.page.get_by_role("button", name="Step from the start").click()
        lab.page.locator(".worked-pane .katex").first.wait_for()
        lab.element.evaluate("({ lab }) => lab.goTo(null)")


def test_the_opening_example_is_drawn_before_python_arrives(open_lab):
    lab = open_lab(url="about:blank", status=None, newcomer=True)
    held_up = []
    lab.context.route("**/pyodide*", lambda route: held_up.append(route))
    lab.open(status="loading")
    expect(lab.page.get_by_role("progressbar")).to_be_visible()
    wait_for_pictures(lab)
    question = lab.page.locator(".sheet h3").inner_text()
    until(lambda: lab.paint() or held_up)  # routes are handled only while the page is being asked something
    for route in held_up:
        route.continue_()
    lab.context.unroute_all()
    expect(lab.wait().page.locator(".sheet h3")).to_have_text(question)
