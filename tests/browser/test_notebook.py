"""The lab in a real JupyterLab, from the installed wheel. The tests share one notebook, and run in order."""

import json
import shutil

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from browser.driving import Lab
from browser.jupyter import Notebook, jupyter_lab
from melonlab.words import say
from web.tools.shell import ROOT, pip

TREE, STEP, SVM, THEIRS = 0, 2, 3, 4  # the example's cells


@pytest.fixture(scope="module")
def example(browser, release, tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    pip("install", "--no-index", "--no-deps", "--target", home / "packages", *release.glob("*.whl"))
    (home / "work").mkdir()
    file = home / "work" / "show.ipynb"
    shutil.copy(ROOT / "examples" / file.name, file)
    with jupyter_lab(home, home / "packages") as (address, token):
        watcher = Lab(browser, address, newcomer=True)
        watcher.page.goto(f"{address}doc/tree/{file.name}?token={token}")
        notebook = Notebook(watcher.page, file)
        notebook.wait_for_kernel()
        notebook.command("notebook:run-all-cells")
        assert notebook.printed("ml.__file__").startswith(str(home))
        yield notebook, watcher
        watcher.context.close()


@pytest.fixture
def notebook(example):
    notebook, watcher = example
    yield notebook
    watcher.check()  # no error, and no request to anywhere else


def set_depth(lab, depth):
    lab.locator("[data-knob=max_depth] input").fill(str(depth - 1))


def test_the_example_runs_and_its_labs_share_the_notebook(notebook):
    expect(notebook.lab(TREE)).to_contain_text("A tree of 5 leaves, 3 deep")
    expect(notebook.lab(STEP).locator(".katex").first).to_be_visible()
    notebook.page.wait_for_function(
        "[...document.fonts].some(font => font.family === 'KaTeX_Math' && font.status === 'loaded')"
    )
    assert notebook.lab(SVM).evaluate("lab => lab.summary()")["scores"]["test"] is None
    expect(notebook.lab(THEIRS).locator("canvas[data-figure=tree]")).to_be_visible()
    assert not notebook.page.workers
    expect(notebook.page.locator("[data-dialog=share], [data-tab=code], [data-view=code]")).to_have_count(0)
    expect(notebook.page.locator(".jp-OutputArea [data-mime-type*=stderr]")).to_have_count(0)


def test_a_saved_notebook_keeps_a_picture_of_each_and_no_script(notebook):
    for cell in (TREE, STEP, SVM, THEIRS):
        notebook.lab(cell)
        still = notebook.cells.nth(cell).locator(".jp-RenderedImage img")
        expect(still).to_be_attached()
        expect(still).to_be_hidden()
    colours = """image => {
      const context = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
      context.drawImage(image, 0, 0);
      return new Set(new Uint32Array(context.getImageData(0, 0, 9999, 999).data.buffer)).size;
    }"""
    assert still.evaluate(colours) > 100
    saved = nbformat.reads(json.dumps(notebook.saved()), 4)
    assert HTMLExporter(template_name="basic").from_notebook_node(saved)[0].count("data:image/png") == 4
    outputs = [output.get("data", {}) for cell in saved.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output for output in outputs) == 4
    # What a notebook stores of a widget, where it stores any.
    assert int(notebook.printed("len(str(lab.get_state()))")) < 5000


def test_a_change_comes_back_and_her_model_stays(notebook):
    lab = notebook.lab(TREE)
    set_depth(lab, 2)
    expect(lab).to_contain_text("A tree of 3 leaves, 2 deep")
    asked = "lab.model.get_depth(), lab.scene['settings']['max_depth'], tree.get_depth()"
    assert notebook.printed(asked) == "2 2 3"


def test_two_displays_of_one_widget_keep_in_step(notebook):
    second = notebook.lab(notebook.run("lab"))
    expect(second).to_contain_text("2 deep")
    set_depth(second, 1)
    expect(second).to_contain_text("A tree of 2 leaves")
    expect(notebook.lab(TREE)).to_contain_text("A tree of 2 leaves")
    assert notebook.printed("lab.model.get_depth()") == "1"
    set_depth(notebook.lab(TREE), 3)
    expect(notebook.lab(TREE)).to_contain_text("3 deep")
    expect(second).to_contain_text("3 deep")


def test_what_she_types_is_not_taken_for_jupyters_keys(notebook):
    lab, cells = notebook.lab(TREE), notebook.cells.count()
    lab.get_by_role("button", name="Settings").click()
    box = lab.locator("[data-setting=max_depth] input[type=text]")
    box.fill("")
    box.press_sequentially("abddm2")  # above, below, delete, Markdown, a heading
    expect(box).to_have_value("abddm2")
    box.fill("2")
    box.press("Enter")
    expect(lab).to_contain_text("2 deep")
    expect(box).to_be_focused()
    assert notebook.cells.count() == cells


def test_a_long_fit_can_be_stopped(notebook):
    code = "endless = ml.show(ml.MLPClassifier((4,), max_iter=1_000_000), X, y, lang='zh')\nendless"
    lab = notebook.lab(notebook.run(code), "training")
    lab.locator(".progress").get_by_role("button", name=say("zh", "action.stop")).click()
    expect(lab).to_have_attribute("status", "ready")
    assert notebook.printed("0 < endless.model.n_iter_ < 1_000_000") == "True"


def test_a_busy_kernel_is_waited_for(notebook):
    signal = notebook.file.with_name("go on")
    cell = notebook.start(
        "import os, time\nprint('begun')\nwhile not os.path.exists('go on'): time.sleep(0.05)"
    )
    expect(cell.locator(".jp-OutputArea")).to_contain_text("begun")
    lab = notebook.lab(STEP)
    lab.locator(".timeline input[type=range]").fill("0")
    expect(lab).to_contain_text(say("en", "runtime.kernel_busy"))
    signal.touch()
    expect(lab).to_contain_text("Step 1 of")
    expect(lab).not_to_contain_text(say("en", "runtime.kernel_busy"))


def test_a_restarted_kernel_is_named(notebook):
    notebook.page.evaluate(f"{notebook.PANEL}.sessionContext.restartKernel()")
    expect(notebook.lab(SVM, "error")).to_contain_text(say("en", "runtime.kernel_gone"))
    code = "import melonlab as ml\nml.show(ml.CARTClassifier(), [[0], [1]], ['a', 'b'])"
    expect(notebook.lab(notebook.run(code))).to_contain_text("A tree of 2 leaves")
