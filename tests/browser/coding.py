"""Works the Code pane as a student does."""

from textwrap import dedent

from browser.sandboxing import settled


def editor(lab):
    return lab.element.locator(".cm-content")


def text_of(lab):
    return "\n".join(line.rstrip("\n") for line in editor(lab).locator(".cm-line").all_inner_texts())


def write(lab, text):
    """In place of all that is there, at a stroke, as if pasted."""
    editor(lab).click()
    lab.page.keyboard.press("Control+a")
    lab.page.keyboard.insert_text(dedent(text).lstrip("\n"))


def press_run(lab):
    lab.element.locator(".code-sheet .primary").click()
    lab.paint()
    outcome = settled(lab)
    lab.paint()
    return outcome
