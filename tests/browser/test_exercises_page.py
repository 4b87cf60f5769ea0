"""Exercises in the Code pane and in a lesson, checked by the shipped Python."""

import runpy

from playwright.sync_api import expect

from browser.coding import press_run, text_of, write
from browser.waiting import until
from melonlab.words import say
from solutions import LN, PLAIN, WITH_NUMPY, edited

ENTROPY = PLAIN[: PLAIN.index("def gini")]
LISTEN = """(lab) => {
  const heard = (window.results = []);
  lab.addEventListener("melonlab-result", ({ detail }) => heard.push(detail));
}"""
ALL_OF_THEM = """async ({ lab: { client } }) => {
  const { exercises } = await client.call("exercises.statements", { lang: "en" });
  const sound = [];
  for (const { name } of exercises) {
    const { passed } = await client.call("exercises.verdict", { name });
    sound.push(passed && Boolean((await client.call("exercises.pictures", { name, lang: "en" })).hers));
  }
  return sound;
}"""


def test_an_exercise_is_failed_mended_and_passed(lab, tmp_path, capsys):
    lab.show({"model": "id3", "data": "weather", "settings": {"worked_tab": "code"}})
    lab.element.evaluate(LISTEN)
    choice, report = lab.element.locator(".code-sheet select"), lab.element.locator(".exercise-report")
    choice.select_option("exercise.entropy")
    lab.element.get_by_role("button", name=say("en", "exercises.hint", number=1, count=3)).click()
    expect(lab.element.locator(".exercise-hints li")).to_have_count(1)

    write(lab, edited(ENTROPY, LN))
    press_run(lab)
    expect(report.locator("[data-part=given] dd")).to_have_text("labels = ['yes', 'no']")
    expect(report).to_contain_text("natural logarithm")
    expect(report.locator(".exercise-working .katex").first).to_be_visible()
    expect(report.locator(".exercise-pictures canvas")).to_have_count(2)

    write(lab, ENTROPY)
    expect(report).to_have_count(0)  # it was about other code
    choice.select_option("exercise.gini")
    until(lambda: "def gini(labels):" in text_of(lab))
    choice.select_option("exercise.entropy")
    until(lambda: "log2" in text_of(lab))
    press_run(lab)
    expect(report).to_have_attribute("data-passed", "true")
    expect(choice.locator("option:checked")).to_have_text("Entropy ✓")
    results = until(lambda: lab.page.evaluate("results.length === 2 && results"))
    same = {"kind": "exercise", "topic": "entropy", "question": "entropy", "step": 0, "hinted": True}
    assert results == [
        same | {"correct": False, "attempts": 1, "slips": ["ln"]},
        same | {"correct": True, "attempts": 2, "slips": []},
    ]

    lab.element.get_by_role("button", name=say("en", "editor.more"), exact=True).click()
    with lab.page.expect_download() as download:
        lab.element.get_by_role("button", name=say("en", "editor.download")).click()
    download.value.save_as(tmp_path / "mine.py")
    runpy.run_path(str(tmp_path / "mine.py"), run_name="__main__")
    assert "entropy: passed" in capsys.readouterr().out

    write(lab, WITH_NUMPY)
    press_run(lab)
    assert lab.element.evaluate(ALL_OF_THEM) == [True] * 15


def test_a_lesson_ends_in_an_exercise(lab):
    lab.page.evaluate("location.hash = 'lesson=kernels&page=5&lang=zh'")
    lab.element.locator(".lesson .code-sheet").wait_for()
    lab.element.evaluate(LISTEN)
    write(lab, "import math\n" + PLAIN[PLAIN.index("def kernel_matrix") : PLAIN.index("def decision")])
    press_run(lab)
    expect(lab.element.locator(".lesson .exercise-finding")).to_contain_text(say("zh", "exercises.passed"))
    expect(lab.element.locator(".exercise-pictures canvas")).to_have_count(2)
    assert until(lambda: lab.page.evaluate("results"))[0]["topic"] == "kernel_matrix"
    lab.element.locator("[data-dialog=lessons]").click()
    expect(lab.element.locator("[data-lesson=kernels] .solved")).to_have_count(1)
