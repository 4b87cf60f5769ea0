"""What the Export dialog hands out is used here by the native library, and the other way round."""

import csv
import io
import json

import pytest
from playwright.sync_api import expect

import melonlab as ml
from browser.waiting import until
from melonlab.data.packing import pack_table
from melonlab.export.predictions import spreadsheet_csv
from nasty import NAMES, nasty_table


@pytest.fixture
def page(lab):
    yield lab.page
    lab.page.keyboard.press("Escape")


def open_dialog(lab, scene):
    lab.show(scene)
    lab.page.locator('[data-dialog="export"]').click()


def downloaded(page, choice=None):
    if choice:
        page.locator(f'[data-export="{choice}"]').click()
    with page.expect_download() as download:
        page.locator(".export-chosen .primary").click()
    return download.value.path().read_bytes().decode()


def give(page, field, content):
    file = {"name": f"{field}.txt", "mimeType": "text/plain", "buffer": content}
    page.locator(f'.export input[name="{field}"]').set_input_files(file)


def predicted_column(page, target):
    rows = csv.DictReader(io.StringIO(downloaded(page).removeprefix("\ufeff"), newline=""))
    return [row[f"predicted {target}"] for row in rows]


@pytest.mark.parametrize(("model", "tolerance"), [("cart", 0), ("mlp", 0.02), ("svm", 0.02)])
def test_the_model_file_and_the_script_give_the_pages_score(lab, page, model, tolerance, tmp_path):
    open_dialog(
        lab, {"data": "penguins", "model": model, "settings": {"max_iter": 10} if model == "mlp" else {}}
    )
    score = lab.summary()["scores"]["test"]
    assert "of the test rows" in downloaded(page)
    page.locator('[data-export="pictures"]').click()
    with page.expect_download() as download:
        page.locator('[data-picture="plot"]').get_by_role("button", name="PNG").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    (tmp_path / "model.json").write_text(downloaded(page, "model"), encoding="utf-8")
    namespace = {}
    exec(downloaded(page, "script"), namespace)
    assert namespace["scores"]["test"] == pytest.approx(score, abs=tolerance)
    assert ml.load(tmp_path / "model.json").score(*namespace["test"]) == score
    expect(page.locator('[data-export="dot"]')).to_have_count(int(model == "cart"))


def test_a_script_holds_the_other_columns_only_on_request(lab, page):
    table = pack_table(ml.load_dataset("weather"))
    open_dialog(lab, {"data": "table", "table": table, "settings": {"ignored": ["humidity"]}})
    assert "humidity" not in downloaded(page, "script")
    page.get_by_label("Include the other columns too: humidity").check()
    assert "humidity" in downloaded(page)


def test_a_model_saved_in_python_predicts_the_same_in_the_page(lab, page, tmp_path):
    X, y = ml.load_dataset("penguins").xy("body_mass_g")
    preparation = ml.Preparation().fit(X)
    model = ml.PreparedModel(preparation, ml.SVR(C=500).fit(preparation.transform(X), y), "mass")
    ml.save(model, tmp_path / "model.json")
    saved = (tmp_path / "model.json").read_bytes()
    open_dialog(lab, {"data": "moons"})
    page.locator('[data-export="open"]').click()

    give(page, "model", saved[:500])
    page.get_by_role("alert").get_by_text("damaged").wait_for()
    give(page, "model", saved)
    page.get_by_role("button", name="Predict the data on screen").click()
    page.get_by_role("alert").get_by_text("species").wait_for()
    give(page, "rows", spreadsheet_csv(X.select(X.names[::-1])).encode())
    assert list(map(float, predicted_column(page, "mass"))) == pytest.approx(model.predict(X), rel=1e-12)


def test_the_working_in_both_formats(lab, page):
    open_dialog(lab, {"data": "watermelon-2.0", "step": 0})
    step = downloaded(page, "step")
    assert "0.381" in step and step.count("\n## ") == 0
    assert downloaded(page, "solution").count("\n## ") > 3
    page.get_by_role("button", name="LaTeX").click()
    assert downloaded(page).endswith("\\end{document}\n")
    assert json.loads(downloaded(page, "notebook"))["nbformat"] == 4


@pytest.mark.parametrize("model", ["c45", "mlp", "svm"])
def test_nasty_names_stay_text_in_the_page(lab, page, model):
    settings = {"focus": "row:1"} | ({"max_iter": 2} if model == "mlp" else {})
    open_dialog(lab, {"table": pack_table(nasty_table()), "model": model, "settings": settings, "step": 0})
    saved = downloaded(page, "model")
    page.locator('[data-export="open"]').click()
    give(page, "model", saved.encode())
    page.get_by_role("button", name="Predict the data on screen").click()
    until(lambda: page.locator(".export .evaluate-preview th").all_text_contents()[-len(NAMES) :] == NAMES)
    page.locator(".katex").first.wait_for(state="attached")
    expect(page.locator('img[src="x"], .katex-error')).to_have_count(0)
