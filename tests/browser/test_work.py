"""Nothing that a person made is lost: not by another change, a reload, a link or a file."""

import random
import re
import shutil
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from browser.acting import (
    button,
    cell,
    close,
    link_of,
    on_plot,
    pick,
    reload,
    saved,
    saved_scene,
    setting,
    share,
    tab,
    type_into,
    type_setting,
)
from browser.hosting import Host
from browser.timing import reload_upon
from browser.waiting import until
from melonlab.data.packing import unpack_table


def passengers(rows=80):
    draw = random.Random(3)
    lines = ["PassengerId,Survived,Name,Sex,Age,Fare"]
    for number in range(1, rows + 1):
        sex, age = draw.choice(["male", "female"]), draw.randrange(1, 70)
        survived = int((sex == "female") != (draw.random() < 0.15))
        lines.append(f'{number},{survived},"Traveller, No. {number}",{sex},{age},{draw.random() * 90:.2f}')
    return "\n".join([*lines, ""]).encode()


MELONS = "色泽,密度,好瓜\n" + "".join(
    f"{'青乌'[n % 2]}绿,{n * 7 % 23 / 4},{'是否'[n % 3 > 0]}\n" for n in range(60)
)


def test_cells_outlast_a_reload_during_which_the_address_is_rewritten(open_lab):
    with Host() as host:
        lab = open_lab("data_tab=table", url=host.url)
        type_into(lab, cell(lab, 0, 0), "0.5")
        lab.page.wait_for_function("location.hash.includes('edits=')")
        host.latency = 1  # the page goes on rewriting its address while it waits
        reload_upon(lab, "for (const row of [1, 2, 3, 4]) lab.edit({ row, cells: { x1: 0.5 } })")
        assert [edit["row"] for edit in lab.scene()["edits"]] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("family", "name", "text", "made"),
    [
        ("Tree", "max_depth", "3", {"path": [], "feature": "Age"}),
        ("Network", "max_iter", "7", {"step": 0, "weight": [1, 0, 1], "value": 0.5}),
        ("SVM", "C", "7", None),
    ],
)
def test_a_file_goes_through_edits_a_reload_and_a_link_with_nothing_lost(open_lab, family, name, text, made):
    lab = pick(open_lab(), "ship.csv", passengers())
    expect(lab.page.locator(".target-question select")).to_have_value("Survived")
    button(lab.page, "That's right").click()
    button(lab.page, family).click()
    tab(lab.wait(), "table")
    type_into(lab, cell(lab, 2, 4), "41")
    data = lab.wait().element.evaluate("({ lab: { data } }) => [[...data.roles], [...data.outcomes]]")
    rows = [
        list(zip(*data, strict=True)).index((1, outcome)) for outcome in (0, 1)
    ]  # one of each that trains
    made = made or {"step": 1, "rows": rows}
    lab.element.evaluate("(e, made) => e.lab.intervene([made], null)", made)
    lab.element.evaluate("(e, [name, text]) => e.lab.type(name, text)", [name, text])
    scene, summary = lab.wait().scene(), lab.summary()
    assert (scene["file"], scene["interventions"], scene["settings"][name]) == ("ship.csv", [made], int(text))

    assert (reload(lab).scene(), lab.summary()) == (scene, summary)
    expect(cell(lab, 2, 4)).to_have_text("41")
    expect(lab.page.get_by_label("Data set", exact=True).locator("option:checked")).to_have_text("ship.csv")
    expect(lab.page.locator(".target-question")).to_have_count(0)

    link = link_of(lab)
    table = unpack_table(dict(parse_qsl(urlsplit(link).fragment))["table"])
    assert table.names == ["Survived", "Sex", "Age", "Fare"]
    theirs = open_lab(url=link)
    assert theirs.summary() == summary
    narrowed = {"table": None, "settings": scene["settings"] | {"ignored": []}}
    # The first axes and "scale" went by the cell that she typed over, which stays at home.
    across, up = lab.element.evaluate("({ lab: { data: { plot } } }) => [plot.x.name, plot.y.name]")
    narrowed["settings"] |= {"x_axis": across, "y_axis": up}
    if family == "SVM":
        narrowed["settings"]["gamma"] = float(theirs.scene()["settings"]["gamma"])
    assert theirs.scene() | {"table": None} == scene | narrowed
    share(lab, "Files").get_by_label("Include the other columns too: PassengerId, Name").check()
    assert saved_scene(lab)["table"] == scene["table"]


def test_a_guessed_target_is_asked_about_and_can_be_changed(lab):
    pick(lab.show({}), "ship.csv", passengers())
    lab.page.locator(".target-question select").select_option("Sex")
    expect(lab.page.locator(".target-question")).to_have_count(0)
    assert lab.wait().summary()["target"] == "Sex"


def test_edits_outlast_the_preview_another_encoding_and_a_visit_to_other_data(lab):
    pick(lab.show({"settings": {"data_tab": "table"}}), "melons.csv", MELONS.encode("gbk"))
    type_into(lab, cell(lab, 0, 1), "9")
    cell(lab, 3, 0).click()
    button(lab.page, "Erase the chosen row").click()
    edits, summary = lab.wait().scene()["edits"], lab.summary()
    roles = lab.element.evaluate("e => [...e.lab.data.roles]")

    for encodings in ([], ["cp1252", "gb18030"]):
        button(lab.page, "Preview…").click()
        expect(cell(lab, 0, 1, "dialog")).to_have_text("9")
        expect(cell(lab, 3, 0, "dialog")).to_have_count(0)
        for encoding in encodings:
            lab.page.get_by_label("Encoding").select_option(encoding)
        button(lab.page, "Use this table").click()
        assert (lab.wait().scene()["edits"], lab.summary()) == (edits, summary)
        assert lab.element.evaluate("e => [...e.lab.data.roles]") == roles

    lab.page.get_by_label("Data set", exact=True).select_option("iris")
    assert reload(lab.wait()).scene()["data"] == "iris"
    lab.page.get_by_label("Data set", exact=True).select_option(label="melons.csv")
    expect(cell(lab, 0, 1)).to_have_text("9")
    assert (lab.wait().scene()["edits"], lab.summary()) == (edits, summary)


def test_a_refused_cell_stays_until_it_is_corrected(lab):
    lab.show({"settings": {"data_tab": "table"}})
    type_into(lab, cell(lab, 0, 0), "2;5")
    type_into(lab, cell(lab, 1, 0), "1.5")
    expect(cell(lab, 1, 0)).to_have_text("1.5")
    expect(cell(lab, 0, 0)).to_have_text("2;5")
    expect(lab.page.locator(".data-pane [role=alert]")).to_contain_text("“2;5” is not a number")
    type_into(lab, cell(lab, 0, 0), "2.5")
    expect(lab.page.get_by_role("alert")).to_have_count(0)
    assert [edit["cells"] for edit in lab.wait().scene()["edits"]] == [{"x1": "1.5"}, {"x1": "2.5"}]


def test_drawn_points_outlast_the_pencil_and_a_loss_is_named_beside_undo(lab):
    lab.show({"data": "blank"}, status="error")
    lab.page.mouse.click(*on_plot(lab, 0.5, 0.5))
    drawn = lab.wait().scene()["edits"]
    lab.page.locator("[data-set=blank]").click()
    assert lab.wait().scene()["edits"] == drawn != []

    moved = [{"row": 3, "cells": {"x1": 1}}]
    lab.show({"edits": moved})
    button(lab.page, "Draw other points").click()
    warning = lab.page.locator(".message.warning", has_text="moved or erased")
    button(warning, "Undo").click()
    expect(warning).to_have_count(0)
    assert lab.wait().scene()["edits"] == moved
    button(lab.page, "Take all back").click()
    assert lab.wait().scene()["edits"] == []


def test_changes_in_one_breath_all_count_and_glances_are_not_undone(lab):
    lab.show({})
    type_setting(lab, "max_depth", "3")
    lab.wait().element.evaluate("""({ shadowRoot }) => {
      const buttons = [...shadowRoot.querySelectorAll("button")];
      for (const name of ["Network", "Table"]) buttons.find((one) => one.textContent === name).click();
    }""")
    assert (lab.wait().scene()["model"], lab.scene()["settings"]["data_tab"]) == ("mlp", "table")
    button(lab.page, "Tree").click()
    expect(setting(lab, "max_depth").get_by_role("textbox")).to_have_value("3")
    button(lab.page, "Step back").click()
    tab(lab, "plot")
    button(lab.page, "Undo").click()
    assert (lab.wait().scene()["model"], lab.scene()["settings"]["data_tab"]) == ("mlp", "plot")


def test_the_later_choice_of_data_wins_and_reading_can_be_stopped(open_lab):
    lab = open_lab()
    held_up = []
    lab.context.route("**/workbooks*", lambda route: held_up.append(route))
    for give_up, data in (
        (lambda: button(lab.page, "Stop").click(), "moons"),
        (lambda: lab.page.get_by_label("Data set", exact=True).select_option("iris"), "iris"),
    ):
        pick(lab, "slow.xlsx", b"PK\x03\x04", status=None)
        expect(lab.page.locator(".progress")).to_contain_text("slow.xlsx")
        until(lambda: lab.paint() or held_up)
        give_up()
        expect(lab.page.locator(".progress")).to_have_count(0)
        assert lab.wait().scene()["data"] == data
    held_up[0].continue_()
    pick(lab, "ship.csv", passengers(), status=None)
    tab(lab, "table")
    expect(cell(lab, 0, 2)).to_have_text("Traveller, No. 1")


def test_what_the_panels_remember_travels_with_a_reload_a_link_and_a_file(open_lab, tmp_path):
    lab = open_lab("lesson=xor&page=2&hide=export&lock=seed&scores_tab=predict&max_iter=2")
    lab.page.get_by_label("Size of a step").select_option("batch")
    typed = lab.page.locator(".evaluate-fields input").first
    typed.fill("0.25")
    tab(lab, "scores")
    tab(lab, "predict")
    button(lab.page, "Dark theme").click()
    expect(share(lab, "Link").locator("melon-lab .lesson")).to_have_attribute("data-page", "2")
    link = link_of(lab)
    shutil.copy(saved(lab, "Save with this scene inside"), tmp_path / "handout.html")
    file = saved(lab, "Save scene file")

    def opened_from_file():
        other = open_lab(locale="zh-CN")
        return pick(other, "mine.melonlab.json", file.read_bytes())

    for reopen in (
        lambda: reload(lab),
        lambda: open_lab(url=link, locale="zh-CN"),
        lambda: open_lab(url=(tmp_path / "handout.html").as_uri(), locale="zh-CN"),
        opened_from_file,
    ):
        page = reopen().page
        expect(page.locator(".lesson")).to_have_attribute("data-page", "2")
        expect(page.get_by_label("Size of a step")).to_have_value("batch")
        expect(page.locator(".evaluate-fields input").first).to_have_value("0.25")
        expect(page.locator("[data-dialog=export]")).to_have_count(0)
        expect(page.locator("[data-setting=seed]")).to_have_attribute("disabled", "")


def test_my_work_reopens_and_deletes_from_the_bare_address(open_lab):
    lab = pick(open_lab(), "ship.csv", passengers())
    type_setting(lab, "max_depth", "2")
    scene = lab.wait().scene()
    button(lab.page, "Dark theme").click()
    lab.page.wait_for_function("location.hash.includes('max_depth=2') && location.hash.includes('dark')")
    lab.page.goto("about:blank")
    page = lab.open().page
    expect(button(page, "Dark theme")).to_have_attribute("aria-pressed", "true")
    button(page, "My work").click()
    expect(page.locator("[data-stored=scenes] li")).to_contain_text(["CART · ship.csv"])
    expect(page.locator("[data-stored=tables] li")).to_contain_text(["rows × "])
    page.locator("[data-stored=tables] button", has_text="ship.csv").click()
    page.wait_for_function("document.querySelector('melon-lab').scene.file")
    assert lab.wait().scene() == scene

    button(page, "Lessons").click()
    page.get_by_text("Entropy and conditional entropy").first.click()
    button(page, "Leave the lesson").click()
    button(page, "Back to my work").click()
    page.wait_for_function("document.querySelector('melon-lab').scene.file")
    assert lab.wait().scene()["settings"] == scene["settings"]

    button(page, "My work").click()
    button(page, "Delete ship.csv").click()
    button(page, "Delete for good").click()
    expect(page.locator("dialog")).to_contain_text("Tables stored: 0")
    expect(page.locator("melon-lab").get_by_text("ship.csv")).to_have_count(0)
    close(lab)
    expect(button(page, "Undo")).to_be_disabled()


def test_storage_that_is_full_is_said_at_once_with_the_file_on_offer(open_lab):
    lab = open_lab()
    lab.page.evaluate("""() => {
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    pick(lab, "ship.csv", passengers())
    with lab.page.expect_download() as saving:
        button(lab.page.locator(".message.warning", has_text="storage is full"), "Save scene file").click()
    assert lab.scene()["table"] in saving.value.path().read_text("utf-8")


def test_worksheets_keep_their_seed_and_never_share_it_unasked(open_lab):
    lab = open_lab()
    button(lab.page, "Worksheets").click()
    seed = until(lab.page.get_by_label("Seed", exact=True).last.input_value)
    with lab.page.expect_download():
        button(lab.page, "Markdown").click()
    batch = lab.page.locator(".past-orders button")
    mark = until(batch.locator("b").inner_text)
    expect(lab.page.locator(".worksheet-preview")).to_contain_text(mark)
    button(lab.page, "New problems").click()
    expect(batch).to_have_attribute("aria-pressed", "false")
    batch.click()
    close(lab)
    assert seed not in str([saved_scene(lab), lab.scene()])
    assert "notes=" not in link_of(lab) + lab.page.url
    share(lab, "Files").get_by_label("Include the worksheets' seed").check()
    assert saved_scene(lab)["notes"]["worksheet"]["seed"] == seed
    button(reload(lab).page, "Worksheets").click()
    expect(lab.page.locator("dialog").get_by_label("Seed")).to_have_value(seed)


def test_practice_keeps_its_place_and_counts_an_answer_once(open_lab):
    lab = open_lab("data=watermelon-2.0&step=-1&worked_tab=practice")
    pane = lab.page.locator(".practice")

    def answer(text):
        pane.locator("input").fill(text)
        pane.locator("input").press("Enter")
        expect(button(pane, "Next question")).to_be_visible()

    answer("0.998")
    button(pane, "Next question").click()
    answer("8/9")
    reload(lab)
    expect(pane.locator("h3")).to_contain_text("question 2")
    answer("8/9")
    assert lab.page.evaluate("JSON.parse(localStorage['melonlab practice id3'])") == {"asked": 2, "right": 2}
    button(pane, "Next question").click()
    pane.locator(".answer .quiet").click()  # the hint, which a reload does not make her forget
    reload(lab)
    pane.locator("input").fill("0.1")
    button(lab.page, "Worksheets").click()
    button(lab.page, "This scene, solved").click()
    expect(lab.page.locator(".paper-figure [data-figure=tree]")).to_have_attribute(
        "aria-label", re.compile(r"\d\d? nodes")
    )
    close(lab)
    expect(pane.locator("h3")).to_contain_text("question 3")
    expect(pane.locator("input")).to_have_value("0.1")
    answer("0.109")
    assert lab.page.evaluate("JSON.parse(localStorage['melonlab practice id3'])") == {"asked": 3, "right": 2}


def test_a_swipe_over_the_plot_scrolls_and_a_held_finger_drags(open_lab):
    lab = open_lab(
        "size=2000&noise=1", viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True
    )
    touch = lab.context.new_cdp_session(lab.page)
    plot = lab.page.locator("[data-figure=plot]")

    def stroke(hold):
        plot.scroll_into_view_if_needed()
        x, y = on_plot(lab, 0.55, 0.5)
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        if hold:
            lab.page.wait_for_function("document.querySelector('melon-lab').lab.hover.value")
        for up in range(20, 101, 20):
            touch.send(
                "Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [{"x": x, "y": y - up}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return y

    stroke(hold=True)
    dragged = lab.wait().scene()["edits"]
    assert len(dragged) == 1
    before = stroke(hold=False)
    until(lambda: on_plot(lab, 0.55, 0.5)[1] < before - 40)
    assert lab.wait().scene()["edits"] == dragged
    expect(lab.element).to_have_attribute("data-prevent-swipe", "")
