"""Links, scene files, and the work that a reload must not lose."""

import json
import random
import re
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from browser.acting import close, reload, share
from browser.timing import reload_upon
from browser.waiting import until
from melonlab.data.packing import pack_table
from melonlab.data.read import read_file
from melonlab.lab.links import read_fields

SAMPLES = Path(__file__).parents[1] / "samples"


def own_data(rows, seed=0):
    draw = random.Random(seed)
    lines = [f"{draw.random()!r},{draw.random()!r},{draw.choice(['甜', 'a&b'])}" for _ in range(rows)]
    content = "\n".join(["密度,sugar #1,taste", *lines]).encode()
    return {"table": pack_table(read_file(content).table)}


def follow(lab, link, status="ready"):
    """Go to a link within the page, which is far quicker than loading it."""
    lab.page.evaluate(
        "hash => new Promise(done => { addEventListener('hashchange', done); location.hash = hash; })",
        urlsplit(link).fragment,
    )
    return lab.wait(status)


def address_has(lab, text):
    lab.page.wait_for_function("text => location.hash.includes(text)", arg=text)


def test_a_link_reopens_own_data_edits_settings_and_step_in_another_browser(lab, open_lab):
    edits = [{"row": 40, "cells": {"密度": 0.1 + 0.2, "sugar #1": 0.5, "taste": "甜"}}]
    settings = {"C": 7.5, "seed": 4, "focus": "row:3"}
    lab.show({"model": "svm", **own_data(40), "edits": edits, "settings": settings, "step": 5})
    dialog = share(lab, "Link")
    expect(dialog).to_contain_text("contains your whole table")
    link = until(dialog.locator("[data-share=link]").input_value)
    close(lab)
    assert dict(parse_qsl(urlsplit(link).fragment))["C"] == "7.5"
    other = open_lab(url=link, locale="zh-CN")
    assert (other.scene(), other.summary()) == (lab.scene(), lab.summary())
    expect(other.page.locator("html")).to_have_attribute("lang", "en")


def test_the_address_follows_the_lab_without_adding_to_history(lab):
    follow(lab, "#model=cart&data=moons&max_depth=3&step=2&lang=zh")
    assert (lab.scene()["step"], lab.scene()["settings"]["max_depth"]) == (2, 3)
    expect(lab.page).to_have_title(re.compile("西瓜实验室"))
    entries = lab.page.evaluate("history.length")
    lab.element.locator("[data-setting=max_depth] input[type=range]").press("ArrowRight")
    address_has(lab, "max_depth=4")
    lab.element.locator(".language").click()
    address_has(lab, "lang=en")
    assert lab.page.evaluate("history.length") == entries
    assert dict(parse_qsl(urlsplit(lab.page.url).fragment, True)).keys() > lab.scene()["settings"].keys()
    assert follow(lab, lab.page.url.replace("model=cart", "model=svm")).scene()["model"] == "svm"


@pytest.mark.parametrize(
    ("fragment", "said"),
    [
        ("model=svm&C=-3", "-3"),
        ("version=99&model=forest", "newer MelonLab"),
        ("data=table&table=eNqLjgUAARUA", "damaged"),
        ("data=table&kept=elsewhere", "not stored in this browser"),
    ],
)
def test_a_bad_link_gets_a_message_and_stays_in_the_address(lab, fragment, said):
    follow(lab, "#" + fragment, "error")
    lab.element.get_by_role("alert").filter(has_text=said).wait_for()
    # A timer of the page's own ends after any shorter one that would rewrite the address.
    lab.page.evaluate("new Promise(done => setTimeout(done, 500))")
    assert lab.page.url.endswith(fragment)


def test_the_dialog_previews_what_it_hides_and_its_snippet_is_the_same_scene(lab):
    follow(lab, "#model=svm&data=xor&C=inf&max_iter=500")
    dialog = share(lab, "Embed")
    preview = dialog.locator("melon-lab")
    preview.locator(".timeline").wait_for()
    dialog.locator("[data-part=timeline] input").uncheck()
    preview.locator(".timeline").wait_for(state="detached")
    expect(dialog.locator("[data-share=iframe]")).to_have_value(re.compile("hide=timeline"))
    dialog.get_by_role("button", name="Only a few parts").click()
    dialog.locator("[data-part=C] button").click()
    preview.locator(".shown-settings input[type=range]:disabled").wait_for()
    expect(dialog.locator("[data-share=script]")).to_have_value(re.compile('lock="C"'))
    snippet = dialog.locator("[data-share=script]").input_value()
    expect(share(lab, "QR code").get_by_role("img", name="QR code")).to_be_visible()
    close(lab)
    embedded = lab.page.evaluate(
        """async html => {
          document.body.insertAdjacentHTML("beforeend", html);
          const element = document.body.lastElementChild;
          await element.summary();
          element.remove();
          return element.scene;
        }""",
        snippet,
    )
    assert embedded == lab.scene()


def test_what_is_too_large_for_a_link_travels_as_a_scene_file(lab):
    scene = lab.show(own_data(3000)).scene()
    share(lab, "Link").get_by_text("too large for a link").wait_for()
    with lab.page.expect_download() as saving:
        share(lab, "Files").get_by_role("button", name="Save scene file").click()
    close(lab)
    lab.show({})
    share(lab, "Files").locator("input[type=file]").set_input_files(saving.value.path())
    lab.page.wait_for_function("document.querySelector('melon-lab').scene.data === 'table'")
    assert lab.wait().scene() == scene
    share(lab, "Files").locator("input[type=file]").set_input_files(SAMPLES / "make.py")
    lab.element.get_by_text("not a MelonLab scene").wait_for()
    assert lab.scene() == scene


def test_an_offline_copy_opens_on_the_scene_saved_inside_it(lab, open_lab, tmp_path):
    lab.show({"model": "svm", **own_data(20), "step": 3})
    with lab.page.expect_download() as saving:
        share(lab, "Files").get_by_role("button", name="Save with this scene inside").click()
    close(lab)
    saving.value.save_as(tmp_path / "handout.html")
    assert open_lab(url=(tmp_path / "handout.html").as_uri(), offline=True).scene() == lab.scene()


@pytest.mark.parametrize("family", ["tree", "neural", "svm"])
def test_the_stored_samples_open_in_the_page(lab, family):
    stem = SAMPLES / "format-1" / family
    expected = json.loads(stem.with_suffix(".expected.json").read_bytes())["summary"]
    assert follow(lab, stem.with_suffix(".link").read_text().strip()).summary() == expected
    assert lab.show(json.loads(stem.with_suffix(".melonlab.json").read_bytes())).summary() == expected


def test_two_tabs_keep_their_own_work_through_a_reload_until_it_is_cleared(open_lab):
    lab = open_lab()
    first = lab.show(own_data(3000, seed=1)).scene()
    address_has(lab, "kept=")
    assert len(lab.page.url) < 2000
    first_page, lab.page = lab.page, lab.context.new_page()
    lab.element = lab.page.locator("melon-lab").first
    assert lab.open(url=first_page.url).scene() == first
    assert lab.show(own_data(50, seed=2)).summary()["rows"] == 50

    second_page, lab.page = lab.page, first_page
    lab.element = lab.page.locator("melon-lab").first
    reload_upon(lab, "lab.set('max_depth', 2)")
    assert lab.scene() == first | {"settings": first["settings"] | {"max_depth": 2}}
    assert second_page.evaluate("document.querySelector('melon-lab').summary()")["rows"] == 50

    dialog = share(lab, "Files")
    dialog.get_by_text("Tables stored: 2").wait_for()
    dialog.get_by_role("button", name="Clear stored work").click()
    dialog.get_by_role("button", name="start afresh").click()
    dialog.get_by_text("Tables stored: 1").wait_for()  # the one that the other tab has open
    assert lab.wait().scene()["data"] == "moons"
    expect(lab.page).not_to_have_url(re.compile("#"))
    assert lab.page.evaluate("sessionStorage.length") == 0
    close(lab)
    expect(lab.element.locator("option[value=table], .data-line option:not(optgroup *)")).to_have_count(0)
    expect(lab.element.get_by_role("button", name="Undo")).to_be_disabled()
    second_page.reload()
    assert second_page.evaluate("document.querySelector('melon-lab').summary()")["rows"] == 50


def test_a_table_that_version_1_stored_opens_from_its_address_and_is_in_my_work(open_lab):
    stem = SAMPLES / "format-1" / "tree"
    fields = dict(parse_qsl(urlsplit(stem.with_suffix(".link").read_text().strip()).fragment, True))
    lab = open_lab()
    lab.page.evaluate(
        """table => new Promise((stored) => {
          const opening = indexedDB.open("melonlab");
          opening.onupgradeneeded = () => opening.result.createObjectStore("tables");
          opening.onsuccess = () => {
            const writing = opening.result.transaction("tables", "readwrite");
            writing.objectStore("tables").put(table, "k3x9q1");
            writing.oncomplete = stored;
          };
        })""",
        fields.pop("table"),
    )
    lab.element.locator("[data-dialog=work]").click()
    lab.page.locator("[data-stored=tables] button").first.click()
    expect(lab.page.locator("option[value=table]")).to_have_count(1)
    lab.page.goto("about:blank")
    expected = json.loads(stem.with_suffix(".expected.json").read_bytes())["summary"]
    assert lab.open(urlencode(fields | {"kept": "k3x9q1"})).summary() == expected


def test_the_address_tells_nothing_of_a_file_put_aside_but_returns_to_it(lab):
    edits = [{"row": 1, "cells": {"sugar #1": 0.5}}]
    notes = {"row": {"start": 0, "cells": {"sugar #1": "3"}}}
    lab.show({**own_data(40), "file": "private.csv", "edits": edits, "notes": notes})
    lab.page.get_by_label("Data set", exact=True).select_option("iris")
    address_has(lab, "data=iris")
    scene, address = lab.wait().scene(), lab.page.url
    fields = dict(parse_qsl(urlsplit(address).fragment, True))
    assert not re.search("private|sugar", str(read_fields({"typed": fields})))

    assert follow(lab, "#data=xor").scene()["data"] == "xor"
    lab.page.go_back()
    lab.page.wait_for_function("document.querySelector('melon-lab').scene.data === 'iris'")
    assert lab.wait().scene() == scene
    assert reload(lab).scene() == scene

    earlier = fields | {part: json.dumps(scene[part]) for part in ("aside", "notes")}
    follow(lab, "#data=xor")
    assert follow(lab, "#" + urlencode(earlier)).scene() == scene
