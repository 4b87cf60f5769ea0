import re
from itertools import islice

from playwright.sync_api import expect

from browser.hosting import Host
from browser.test_everyone import AXE, VIOLATIONS
from browser.waiting import until
from melonlab.lab.exports import on_pages
from melonlab.teach.worksheets import problems, topics, written
from melonlab.words import say


def button(within, key):
    return within.get_by_role("button", name=say("en", key), exact=True)


def answer(within, question, text):
    box = within.locator(f'[data-question="{question}"] input')
    box.fill(text)
    box.press("Enter")


def practise(lab, model, data, step=None):
    lab.show({"model": model, "data": data, "step": step, "settings": {"worked_tab": "practice"}})
    return lab.page.locator(".practice")


def test_the_root_of_the_books_tree_is_worked_out_and_then_split_another_way(lab):
    page, pane = lab.page, practise(lab, "id3", "watermelon-2.0")
    page.evaluate("window.results = []; addEventListener('melonlab-result', (e) => results.push(e.detail))")
    expect(page.locator(".book-notes")).to_be_visible()
    button(pane, "practice.begin").click()
    answer(pane, "entropy", "one")
    expect(pane).to_contain_text(say("en", "error.answer_unreadable"))
    expect(page.locator(".timeline .caption")).to_contain_text(say("en", "tree.label.start"))
    expect(page.locator(".scores-pane")).to_be_hidden()
    expect(page.locator(".book-notes")).to_be_hidden()
    answer(pane, "entropy", "0.691")
    expect(pane).to_contain_text(say("en", "practice.slip.ln"))
    answer(pane, "entropy", "0.5")
    expect(pane.locator(".note")).to_contain_text("each class's share")
    page.add_script_tag(path=AXE)
    assert page.evaluate(VIOLATIONS) == []
    answer(pane, "entropy", "０．９９８")
    for question, text in (("entropy_after", "8/9"), ("gain", "0.109")):
        button(pane, "practice.next_question").click()
        answer(pane, question, text)
    button(pane, "practice.next_question").click()
    pane.get_by_role("radio").nth(3).check()
    button(pane, "practice.check").click()
    button(pane, "practice.reveal").click()
    expect(page.locator(".timeline .caption")).to_contain_text("Split node 1")
    results = page.evaluate("results")
    assert [(r["correct"], r["attempts"], r["slips"]) for r in results] == [(True, 3, ["ln"])] + [
        (True, 1, [])
    ] * 3
    assert page.evaluate("JSON.parse(localStorage['melonlab practice id3'])") == {"asked": 4, "right": 3}

    button(pane, "practice.go_on").click()
    button(pane, "practice.own_split").click()
    expect(pane.locator(".tree-choose select")).to_be_focused()
    pane.locator(".tree-choose select").select_option(index=1)
    expect(pane.locator(".tree-standings")).to_contain_text(say("en", "tree.yours"))


def test_a_network_and_a_machine(lab):
    pane = practise(lab, "mlp", "mazur", 4)
    for _ in range(2):
        pane.locator(".answer .quiet").click()  # the hint, then the working
    expect(pane.locator(".formula")).to_contain_text("0.4087")
    pane = practise(lab, "svm", "lihang-ex7.2", 0)
    button(pane, "practice.skip").click()
    for row in (0, 2, 4):
        pane.get_by_role("checkbox").nth(row).check()
    button(pane, "practice.check").click()
    button(pane, "practice.next_question").click()
    answer(pane, "margin", "2/√5")
    expect(pane).to_contain_text(say("en", "practice.right"))
    button(pane, "practice.reveal").click()
    expect(pane).to_contain_text(say("en", "svm.ask.solution.svc"))


def test_the_pages_worksheets_are_the_commands_and_print_alone(lab):
    page = lab.page
    page.evaluate("window.printed = 0; window.print = () => printed++; 0")
    page.evaluate("drawn = 0; crypto.getRandomValues = (into) => into.map(() => ++drawn * 7919); 0")  # seeded
    page.locator("[data-dialog=worksheet]").click()
    dialog = page.get_by_role("dialog")
    assert len(until(dialog.get_by_label("Seed").input_value)) == 12
    seeds = set()
    dialog.get_by_label("Variants").fill("3")
    for part, models in (("key", topics().words), ("sheet", ["svm"])):
        button(dialog, f"worksheet.part.{part}").click()
        for model in models:
            dialog.get_by_role("combobox").select_option(model)
            with page.expect_download() as saved:
                dialog.get_by_role("button", name="Markdown").click()
            seeds.add(seed := dialog.get_by_label("Seed", exact=True).input_value())
            drawn = enumerate(islice(problems(model, int(seed)), 3), 1)
            native = (written(problem, part, model, k, int(seed), "en", "zhou") for k, problem in drawn)
            assert saved.value.path().read_text("utf-8") == on_pages(native, "markdown", "en"), seed
            assert seed not in saved.value.suggested_filename
    assert len(seeds) == len(topics().words)
    page.add_script_tag(path=AXE)
    assert page.evaluate(VIOLATIONS) == []
    button(dialog, "worksheet.print").click()
    page.wait_for_function("printed === 1")
    assert seed not in page.url + page.title() + page.locator(".printing").text_content()
    pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 3  # a page for each student, and none of the lab
    expect(page.locator("melonlab-printout")).to_have_count(0)
    page.keyboard.press("Escape")


def test_a_frame_reports_to_its_host(open_lab, host):
    frame = f"{host.url}#model=id3&data=weather&step=-1&worked_tab=practice"
    course = f"""<!doctype html><link rel=icon href=data:,>
        <iframe src="{frame}" width=1200 height=700></iframe>
        <script>onmessage = (event) => (window.result = event.data)</script>"""
    with Host(pages={"/course.html": course}) as other:
        page = open_lab(url=other.origin + "/course.html", status=None).page
        answer(page.frame_locator("iframe"), "entropy", "0.94")
        result = page.wait_for_function("window.result").json_value()
    assert (result["type"], result["detail"]["correct"]) == ("melonlab-result", True)
