"""Scores, cross-validation, the comparison and predictions, in the page and against the native library."""

import csv
import io

import pytest
from playwright.sync_api import expect

from browser.waiting import box_of, until
from melonlab.lab.calls import evaluate, sweeps
from melonlab.lab.session import Session


def show(lab, model="cart", data="penguins", **settings):
    """Shows the scene, and returns the same scene fitted natively."""
    draft = {"model": model, "data": data, "settings": settings}
    lab.show(draft)
    return Session().open(draft).finish()


def shown(within, name):
    return within.locator(f'[data-result="{name}"]')


def last(stream):
    return list(stream)[-1]


def pick_by_keyboard(lab, figure, place):
    """Choose the figure's nth tagged mark, counting from 1."""
    lab.page.keyboard.press("Shift")  # so that the focus counts as the keyboard's
    lab.paint()
    lab.page.locator(f'canvas[data-figure="{figure}"]').focus()
    for _ in range(place):
        lab.page.keyboard.press("ArrowRight")
    lab.page.keyboard.press("Enter")


def let_the_worker_run(lab):
    for _ in range(3):
        lab.summary()  # it answers between the slices of any other work
    lab.paint()


@pytest.fixture(autouse=True)
def no_dialog_left_open(lab):
    yield
    lab.page.keyboard.press("Escape")


def test_scores_equal_the_librarys_for_each_set_of_rows(lab):
    session, page = show(lab, max_depth=2, scores_tab="scores"), lab.page
    for rows in ("train", "test"):
        page.get_by_label("Rows to score").select_option(rows)
        report = last(evaluate.scores(session, rows, with_roc=False))["report"]
        expect(shown(page, "accuracy")).to_contain_text(f"{report['accuracy']:.1%}")
        expect(shown(page, "baseline")).to_contain_text(f"{report['baseline']:.1%}")
    page.get_by_role("button", name="P, R, F1").click()
    expect(page.locator(".evaluate-table tfoot td")).to_have_text(
        [*(f"{v:.3f}" for v in report["macro"]), "86"]
    )
    page.get_by_role("button", name="ROC", exact=True).click()
    area = last(evaluate.scores(session, "test", with_roc=True))["curves"][1]["area"]
    expect(page.get_by_role("img", name=f"Chinstrap {area:.3f}")).to_be_visible()
    assert lab.wait().scene()["settings"]["scores_view"] == "roc"


def test_a_cell_of_the_matrix_lists_its_rows_and_lights_them(lab):
    session, page = show(lab, data="moons", max_depth=1, scores_tab="scores"), lab.page
    expect(shown(page, "accuracy")).to_contain_text(f"{session.scores()['test']:.1%}")
    plot = page.locator('canvas[data-figure="plot"]')
    before = plot.evaluate("canvas => canvas.toDataURL()")
    pick_by_keyboard(lab, "confusion", 2)
    test = session.experiment.test
    mistaken = test[(session.experiment.outcomes[test] == 0) & (session.predicted[test, 0] == 1)]
    assert len(mistaken)
    expect(page.locator(".evaluate-rows button")).to_have_text([str(row + 1) for row in mistaken])
    until(lambda: plot.evaluate("canvas => canvas.toDataURL()") != before)
    page.locator(".evaluate-rows button").first.click()
    assert lab.wait().scene()["settings"]["focus"] == f"row:{mistaken[0]}"


def test_regression_has_r2_rmse_and_residuals(lab):
    session = show(lab, data="diabetes", max_depth=2, scores_tab="scores", scores_view="errors")
    (report,) = last(evaluate.scores(session, "test", with_roc=False))["report"]["targets"]
    expect(shown(lab.page, "r2")).to_contain_text(f"{report['r2']:.3f}")
    expect(shown(lab.page, "rmse")).to_contain_text(f"{report['rmse']:.3g}")
    expect(lab.page.locator('canvas[data-figure="residuals"]')).to_be_visible()


def test_a_sweep_finds_the_librarys_best_value_and_a_point_applies_its_own(lab):
    session, page = show(lab, data="moons", scores_tab="folds"), lab.page
    result = last(sweeps.folds(session, 5))["result"]
    expect(shown(page, "folds")).to_contain_text(f"{result['mean']:.1%} ± {result['spread']:.1%}")
    page.get_by_label("Setting to vary").select_option("max_depth")
    sweep = last(sweeps.curve(session, "max_depth", 5))
    expect(page.get_by_text("Pick one to use it")).to_be_visible()
    expect(shown(page, "best")).to_contain_text(f"Best at {sweep['points'][sweep['best']]['value']}:")
    pick_by_keyboard(lab, "sweep", 3)
    assert lab.wait().scene()["settings"]["max_depth"] == 3
    page.get_by_label("Values to try").fill("1 deep")
    page.keyboard.press("Enter")
    expect(page.locator(".scores-pane").get_by_role("alert")).to_contain_text("deep")


def test_a_long_sweep_stops_and_goes_on(lab):
    show(lab, "mlp", "moons", max_iter=1, scores_tab="folds", sweep="max_iter", sweep_values="1 1000000")
    pane = lab.page.locator(".scores-pane")
    expect(shown(pane, "best")).to_contain_text("Best at 1:")
    pane.get_by_role("button", name="Stop").click()
    let_the_worker_run(lab)  # the slice that was under way has ended
    stopped_at = pane.locator("progress").get_attribute("value")
    let_the_worker_run(lab)
    assert pane.locator("progress").get_attribute("value") == stopped_at
    pane.get_by_role("button", name="Go on").click()
    expect(pane.locator("progress")).not_to_have_attribute("value", stopped_at)
    show(lab)


def test_compare_opens_with_three_families_and_one_can_be_edited_and_opened(lab):
    show(lab, data="iris")
    page = lab.page
    page.locator('[data-dialog="compare"]').click()
    cards = page.locator("[data-entrant]")
    expect(shown(cards, "folds")).to_contain_text(["±"] * 3)
    assert [card.locator("select").first.input_value() for card in cards.all()] == ["cart", "mlp", "svm"]
    assert box_of(page.locator('canvas[data-figure="comparison"]'))["height"] > 100
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert shown(cards.first, "test").inner_text() in download.value.path().read_text(encoding="utf-8")
    expect(shown(page, "verdict")).to_contain_text("cross-validat")
    page.get_by_role("button", name="Add a model").click()
    expect(page.get_by_role("button", name="Add a model")).to_be_disabled()
    expect(cards).to_have_count(4)

    cards.last.locator("summary").first.click()
    depth = cards.last.locator('[data-setting="max_depth"] input[type="text"]')
    depth.fill("1")
    depth.press("Enter")
    stump = Session().open({"model": "cart", "data": "iris", "settings": {"max_depth": 1}}).finish()
    expect(shown(cards.last, "test")).to_have_text(f"{stump.scores()['test']:.1%}")
    expect(shown(cards.last, "folds")).to_contain_text(
        f"{last(sweeps.folds(stump, 5))['result']['mean']:.1%}"
    )
    cards.last.get_by_role("button", name="Open in the lab").click()
    assert lab.wait().summary()["scores"] == stump.scores()
    page.locator('[data-dialog="compare"]').click()
    expect(cards).to_have_count(4)


def test_a_typed_row_is_predicted_and_explained(lab):
    show(lab, data="iris", scores_tab="predict")
    pane = lab.page.locator(".scores-pane")
    expect(shown(pane, "prediction")).to_have_text("setosa")
    fields = pane.locator(".evaluate-fields input")
    for field, text in zip(fields.all(), ["7.2", "3", "6.2", "2.2"], strict=True):
        field.fill(text)
    expect(shown(pane, "prediction")).to_have_text("virginica")
    fields.first.fill("long")
    expect(pane.get_by_role("alert")).to_contain_text("needs a number")
    fields.first.fill("")
    pane.get_by_role("button", name="Why?").click()
    expect(lab.page.locator("dialog .sheet")).to_contain_text("virginica")


def test_a_second_file_is_matched_by_name_and_downloaded(lab):
    session, page = show(lab, data="iris", scores_tab="predict"), lab.page

    def choose(text):
        file = {"name": "new.csv", "mimeType": "text/csv", "buffer": text.encode("gbk")}
        page.locator('input[name="predict"]').set_input_files(file)

    choose("a,b\n1,2\n")
    expect(page.locator("dialog").get_by_role("alert")).to_contain_text(session.experiment.features[0])
    page.keyboard.press("Escape")
    choose(
        f"备注,{','.join(session.experiment.features[::-1])}\n=1+1,0.2,1.4,3.5,5.1\n<b>大的花,2.2,6.2,3,7.2\n"
    )
    expect(page.locator(".evaluate-preview")).to_be_visible()
    page.get_by_text("How the file is read").click()
    page.get_by_label("Encoding").select_option("gb18030")  # five characters are too few to tell it by
    expect(page.locator(".evaluate-preview")).to_contain_text("<b>大的花")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    content = download.value.path().read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert [(row[0], row[5]) for row in rows[1:]] == [("'=1+1", "setosa"), ("<b>大的花", "virginica")]
