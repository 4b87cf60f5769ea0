"""Walks every lesson in both languages, and opens lessons from links, attributes, files and the books."""

import re

import pytest
from playwright.sync_api import expect

from browser.driving import DESKTOP
from browser.test_everyone import AXE, VIOLATIONS
from browser.waiting import box_of, until
from melonlab.data.builtin import load_dataset
from melonlab.data.packing import pack_table
from melonlab.lab.calls import lessons
from melonlab.lab.links import read_fields
from melonlab.lab.session import Session
from melonlab.teach.lessons.library import FILES, find_lesson
from melonlab.words import say


def button(lab, key, lang="en"):
    return lab.page.get_by_role("button", name=say(lang, key), exact=True)


def open_dialog(lab):
    lab.page.locator("[data-dialog=lessons]").click()


def open_lesson(lab, text):
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
    lab.page.locator(".own-lesson [name=lesson]").set_input_files(file)


def right_answer(name, number):
    """As the native library works it out."""
    session = Session().open(read_fields({"typed": {"lesson": name, "page": number}})).finish()
    question = lessons.page(session, name, number, "en")["question"]
    return question["right"] if question["choices"] else question["answer"][0]["text"]


def answer(lab, given, outcome):
    if isinstance(given, int):
        lab.page.locator(".lesson-choices button").nth(given).dispatch_event("click")
    else:
        lab.page.locator(".lesson-question input").fill(given)
        lab.page.keyboard.press("Enter")
    lab.page.locator(f".lesson-feedback[data-outcome={outcome}]").wait_for()


# The lab's own messages are no flaw of the page: one lesson is about a warning.
FLAWS = """lesson => [...lesson.querySelectorAll(".katex-error, .message:not(.messages *), .formula")]
    .filter((part) => !part.closest(".pane"))
    .filter((part) => !part.matches(".formula") || part.scrollWidth > part.clientWidth + 1)
    .map((part) => part.textContent)"""

PHONE = {"width": 390, "height": 844}
READ = {"worked", "table"}  # a page that leads with one of these is not about a picture


def check_stage(lab, page):
    """The picture is large on a laptop, and on a phone stays in view while the text is read to its end."""
    picture = lab.page.locator(".lesson-picture > .pane")
    expect(lab.page.locator(".timeline")).to_have_count(int("timeline" in page.show))
    expect(lab.page.locator(".settings, .data-panel, .lesson-stage .empty")).to_have_count(0)
    if page.show[0] in READ:
        return
    expect(lab.page.locator(".lesson-text .lesson-others")).to_have_count(0)
    figures = picture.locator(".figure")
    figures.first.wait_for()
    area = sum(figures.evaluate_all("all => all.map((one) => one.clientWidth * one.clientHeight)"))
    assert area >= 0.35 * DESKTOP["width"] * DESKTOP["height"], page.show
    lab.page.set_viewport_size(PHONE)
    question = lab.page.locator(".lesson-question")
    expect(lab.page.locator(".lesson-stage > .lesson-others")).to_have_count(0)  # they move into the text
    question.evaluate("question => question.scrollIntoView({ block: 'end' })")
    above, below = box_of(figures.first), box_of(question)
    lab.page.set_viewport_size(DESKTOP)
    assert above["height"] >= 150, page.show
    assert 0 <= above["y"] <= below["y"] - above["height"] < PHONE["height"], page.show


@pytest.mark.parametrize("name", FILES)
def test_a_lesson_can_be_walked_in_both_languages(lab, name):
    """The language changes on each page, so that its scene is fitted only once."""
    lesson, pages = lab.page.locator(".lesson"), find_lesson(name).pages
    open_dialog(lab)
    lab.page.locator(f"[data-lesson={name}]").click()
    languages = ["en", "zh"] if lab.page.locator("main").get_attribute("lang") == "en" else ["zh", "en"]
    for number, page in enumerate(pages, 1):
        expect(
            lesson.get_by_role("heading", name=page.words(languages[0])["title"], exact=True)
        ).to_be_focused()
        if page.exercise:  # the last, which test_exercises_page.py works through
            break
        check_stage(lab.wait(), page)
        answer(lab, right_answer(name, number), "right")
        assert lesson.evaluate(FLAWS) == []
        lab.page.locator(".language").dispatch_event("click")
        languages.reverse()
        lesson.get_by_role("heading", name=page.words(languages[0])["title"], exact=True).wait_for()
        expect(lesson.locator(".lesson-feedback")).to_contain_text(say(languages[0], "practice.right"))
        assert lesson.evaluate(FLAWS) == []
        if number < len(pages):
            lesson.locator(".primary").dispatch_event("click")
    open_dialog(lab)
    expect(lab.page.locator(f"[data-lesson={name}] .solved")).to_have_count(
        sum(not p.exercise for p in pages)
    )
    lab.page.keyboard.press("Escape")


def test_a_lecturers_pages_choose_their_stage_and_carry_links_and_an_image(open_lab):
    lab = open_lab("hide=timeline&lock=C")
    page, lesson, panes = lab.page, lab.page.locator(".lesson"), lab.page.locator(".pane")
    open_dialog(lab)
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="9"><image href="plan.png"/></svg>'
    file = {"name": "plan.svg", "mimeType": "image/svg+xml", "buffer": svg}
    page.locator(".own-lesson [accept]").set_input_files(file)
    mine = f"""version = 3
        title = "Mine"
        scene = "model=svm&data=linear&show=plot,timeline,C"
        [[page]]
        title = "One"
        text = "- ![A plan](plan.svg) [soft](#C=0.01), [on](#page=2), [out](https://example.org/)"
        [[page]]
        show = ["gram"]
        title = "Two"
        text = "[Iris](#data=iris)"
        {page.locator("[data-share=lesson_image]").input_value()}"""
    open_lesson(lab, mine.replace("gram", "grams"))
    expect(page.get_by_role("alert")).to_contain_text(re.compile("“grams” in “show”.*page 2"))
    open_lesson(lab, mine)
    expect(lesson.get_by_role("heading", name="One")).to_be_focused()
    expect(panes).to_have_class([re.compile("data-pane")])
    expect(page.locator(".timeline")).to_have_count(0)
    expect(page.locator("[data-setting=C]")).to_have_attribute("disabled", "")
    expect(lesson.locator("li").get_by_alt_text("A plan")).to_have_js_property("naturalWidth", 40)
    expect(lesson.get_by_role("link", name="out")).to_have_attribute("target", "_blank")

    lesson.get_by_role("link", name="soft").click()
    until(lambda: lab.scene()["settings"]["C"] == 0.01)
    button(lab, "lessons.whole_lab").click()
    expect(panes).to_have_count(4)
    page.wait_for_url("**C=0.01*notes=*")
    page.reload()
    expect(button(lab, "lessons.whole_lab")).to_have_attribute("aria-pressed", "true")
    button(lab, "lessons.whole_lab").click()
    expect(panes).to_have_count(1)
    assert lab.wait().scene()["settings"]["C"] == 0.01

    lesson.get_by_role("link", name="on", exact=True).click()
    expect(panes).to_have_class([re.compile("model-pane")])
    button(lab, "family.tree").click()
    lab.wait_for_message("lessons.bare_stage")
    lesson.get_by_role("link", name="Iris").click()
    expect(lesson).to_have_count(0)
    until(lambda: lab.scene()["data"] == "iris")


def test_links_live_numbers_the_books_and_a_lecturers_file(open_lab):
    lab = open_lab("lesson=margin&page=3")
    page, lesson = lab.page, lab.page.locator(".lesson")
    assert lab.scene()["data"] == "lihang-7.1"
    page.evaluate("results = []; addEventListener('melonlab-result', (e) => results.push(e.detail.attempts))")
    answer(lab, "0.25%", "percent")
    expect(lesson).to_contain_text(say("en", "practice.percent"))
    answer(lab, "1", "wrong")
    assert page.evaluate("results") == [1]  # being asked again is no attempt
    expect(lesson).to_contain_text("Then take half")
    button(lab, "lessons.show_me").click()
    expect(lesson).to_contain_text("w = (1, 1)")
    answer(lab, "1", "right")

    page.wait_for_url("**lesson=margin&page=3*edits=*")
    page.reload()
    expect(lesson).to_contain_text("w = (1, 1)")
    page.get_by_role("button", name=say("en", "family.tree"), exact=True).click()
    expect(lesson).to_contain_text("This scene has no primal")
    button(lab, "lessons.reset").click()
    expect(lesson).to_contain_text("w = (0.5, 0.5)")

    lab.show({"data": "iris"}).page.wait_for_url("**data=iris*")  # as in a copy with a scene inside
    page.evaluate("location.hash = 'lesson=entropy'")
    page.get_by_role("slider").fill("20")
    assert lab.wait().scene()["data"] == find_lesson("entropy").pages[0].scene["data"] != "iris"
    expect(page.locator(".lesson-widget canvas")).to_have_accessible_name(
        say("en", "lessons.mix.description", share="20%", entropy="0.722", gini="0.320")
    )

    page.add_script_tag(path=AXE)
    assert page.evaluate(VIOLATIONS) == []
    open_dialog(lab)
    page.locator("[data-lesson=smo]").wait_for()
    assert page.evaluate(VIOLATIONS) == []
    button(lab, "lessons.tab.books").click()
    page.get_by_role("button", name="Figure 4.4").click()
    expect(page.locator(".book-notes details[open]")).to_contain_text("0.108125")
    expect(lesson).to_have_count(0)

    mine = f"""title = "<b>Mine</b>"
        scene = "model=id3&data=table&table={pack_table(load_dataset("weather"))}"
        [[page]]
        title = "Rain"
        text = "<img src=x> {{{{chosen}}}}"
    """
    open_dialog(lab)
    open_lesson(lab, mine.replace("chosen", "chose"))
    expect(page.get_by_role("alert")).to_contain_text("no quantity called “chose”")
    open_lesson(lab, mine)
    expect(lesson).to_contain_text("<b>Mine</b>Rain<img src=x> outlook")
    assert lab.wait().scene()["table"]
    page.wait_for_url("**lesson=*data=table*")
    page.reload()
    expect(lesson).to_contain_text("<img src=x> outlook")


def test_an_embedded_lesson_reports_to_its_host_and_keeps_its_picture_in_view_on_a_phone(open_lab, host):
    html = f"""<!doctype html><meta name="viewport" content="width=device-width">
        <script src="{host.url}melonlab.js" defer></script>
        <melon-lab lesson="gain" page="2" lang="zh"></melon-lab>
        <script>results = []; addEventListener("melonlab-result", (e) => results.push(e.detail))</script>"""
    host.pages["/lesson.html"] = html
    lab = open_lab(url=host.origin + "/lesson.html", viewport={"width": 390, "height": 844})
    assert lab.scene()["step"] == 1
    answer(lab, 0, "wrong")
    answer(lab, 2, "right")
    lab.page.wait_for_function("results.length === 2")
    results = lab.page.evaluate("results.map((r) => [r.kind, r.topic, r.step, r.correct, r.attempts])")
    assert results == [["lesson", "gain", 2, False, 1], ["lesson", "gain", 2, True, 2]]
    lesson, picture = (box_of(lab.page.locator(part)) for part in (".lesson", ".lesson-picture"))
    expect(lab.page.locator(".lesson-picture")).to_be_in_viewport(ratio=0.95)
    assert picture["y"] + picture["height"] <= box_of(lab.page.locator(".lesson-feedback"))["y"]
    assert lesson["x"] + lesson["width"] <= 390

    lab.element.evaluate("lab => lab.setAttribute('page', '1')")
    expect(lab.page.locator(".lesson h3")).to_have_text("先问哪个问题？")
    assert lab.wait().scene()["step"] == 0
    answer(lab, "0.5", "rough")
    assert lab.page.evaluate("results.length") == 2  # being asked again is no attempt
