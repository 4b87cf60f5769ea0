"""Puts the page's clock and Python's replies in a test's hands, so that it passes at any speed."""

from contextlib import contextmanager

STOP_CLOCK = """() => {
  const running = performance.now.bind(performance);
  window.clock = { running, at: running() };
  performance.now = () => clock.at;
}"""
START_CLOCK = """() => {
  const { running, at } = clock, ahead = at - running();
  performance.now = () => running() + Math.max(0, ahead);
}"""
HOLD_BACK = """({ lab: { client: { shared: line } } }, held) => {
  const { promise: released, resolve } = Promise.withResolvers(), begin = line.begin.bind(line);
  window.release = () => resolve(delete line.begin);
  line.begin = (name, args) => (name === held ? released.then(() => begin(name, args)) : begin(name, args));
}"""
CRASH_AT_SUMMARY = """() => {
  const { attempt, pyodide } = python, abort = pyodide.runPython("import os; os.abort");
  python.attempt = (request, file) => (request.includes("scene.summary") ? abort() : attempt(request, file));
}"""


@contextmanager
def stopped_clock(lab):
    """Gives a function that moves it on by so many milliseconds.

    It stands well after the last step, since steps that come close together do not move.
    """

    def move_on(milliseconds):
        lab.page.evaluate("by => clock.at += by", milliseconds)
        lab.paint()
        lab.paint()

    lab.page.evaluate(STOP_CLOCK)
    try:
        move_on(5000)
        yield move_on
    finally:
        lab.page.evaluate(START_CLOCK)


def count_pictures(canvas, move_on, gaps):
    """How many different ones it shows now, and after each of these gaps in turn."""
    pictures = set()
    for milliseconds in (0, *gaps):
        move_on(milliseconds)
        pictures.add(canvas.evaluate("canvas => canvas.toDataURL()"))
    return len(pictures)


@contextmanager
def held_back(lab, call):
    """Calls or streams of this name get no answer meanwhile, as when Python is busy."""
    lab.element.evaluate(HOLD_BACK, call)
    try:
        yield
    finally:
        lab.page.evaluate("release()")


def reload_upon(lab, change):
    """Runs this JavaScript on ``lab``, and reloads once it is fitted, before the address can know of it.

    The script returns first, since a reload may swallow its reply. A rewritten address counts as a
    navigation too, so it is the load that is awaited.
    """
    script = f"""element => {{
      const {{ lab }} = element;
      {change};
      element.summary().then(() => location.reload());
    }}"""
    with lab.page.expect_event("load"):
        lab.element.evaluate(script)
    return lab.wait()


def crash(lab):
    """Python dies in a call of the test's own, whatever the panels are asking. That call must not hang."""
    lab.page.workers[-1].evaluate(CRASH_AT_SUMMARY)
    assert "crashed" in lab.element.evaluate("lab => lab.summary().catch(String)")
