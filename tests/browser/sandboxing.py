"""Runs code in a lab's sandbox through ``lab.code``, as the Code pane does."""

from textwrap import dedent

from browser.waiting import until

STATE = """({ lab: { code } }) => ({
  phase: code.phase.value, output: code.output.value, error: code.error.value,
})"""

# Puts her ``impurity`` into every fit of a tree, whatever the scene chooses.
IN_EVERY_FIT = """
from melonlab.lab import scenes
vars(scenes).setdefault("usual_estimator", scenes.Resolved.estimator)
def estimator(resolved):
    globals()["seed"] = resolved.sheet.values["seed"]
    model = scenes.usual_estimator(resolved)
    return model.set_params(criterion=impurity) if impurity else model
scenes.Resolved.estimator = estimator
"""


def state(lab):
    return lab.element.evaluate(STATE)


def start(lab, text):
    lab.element.evaluate("({ lab }, text) => void lab.code.run(text)", dedent(text).lstrip("\n"))


def run(lab, text):
    """Wait for the code's end, and for the fit after it."""
    lab.element.evaluate("({ lab }, text) => lab.code.run(text)", dedent(text).lstrip("\n"))
    return settled(lab)


def settled(lab):
    until(lambda: lab.element.get_attribute("status") in ("ready", "error"))
    return state(lab)


def printed(lab, text):
    outcome = run(lab, text)
    assert outcome["error"] is None, outcome
    return outcome["output"]


def change(lab, **change):
    """Unlike ``lab.show``, which opens other work, this keeps the sandbox."""
    assert lab.element.evaluate("({ lab }, change) => lab.change(change)", change) is None
    return settled(lab)


def reason(lab):
    """Why the code is not in force, once there is a reason."""
    return until(lambda: state(lab)["error"])["notice"]["key"]
