"""Runs code in a lab's sandbox through ``lab.code``, as the Code pane does."""

import json
from textwrap import dedent

from browser.waiting import until

STATE = """({ lab: { code } }) => ({
  phase: code.phase.value, output: code.output.value, error: code.error.value,
})"""

# Puts her ``impurity`` into every fit of a tree, whatever the scene chooses.
IN_EVERY_FIT = """
from melonlab.lab import scenes
vars(scenes).setdefault("usual_estimator", scenes.Resolved.outline)
def estimator(resolved):
    globals()["seed"] = resolved.sheet.values["seed"]
    model = scenes.usual_estimator(resolved)
    return model.set_params(criterion=impurity) if impurity else model
scenes.Resolved.outline = estimator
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


# Every way to make a request that a worker has. Each asks for a path of its own name.
WAYS_OUT = """async (origin) => {
  delete self.fetch; // Pyodide's start leaves a stand-in over the real one
  const ended = (it) => new Promise((end) => (it.onerror = it.onmessage = it.onloadend = end));
  const nested = (type, script) => {
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(script)}`, { type });
    worker.addEventListener("error", (event) => event.preventDefault());
    return ended(worker);
  };
  const ways = {
    fetch: (url) => fetch(url, { mode: "no-cors" }),
    keepalive: (url) => fetch(url, { mode: "no-cors", keepalive: true }),
    xhr: (url) => {
      const request = new XMLHttpRequest();
      request.open("GET", url);
      request.send();
      return ended(request);
    },
    websocket: (url) => ended(new WebSocket(url.replace("http", "ws"))),
    events: async (url) => {
      const source = new EventSource(url);
      await ended(source);
      source.close();
    },
    import: (url) => import(url),
    font: (url) => new FontFace("f", `url(${url})`).load(),
    "worker-fetch": (url) => nested("classic", `fetch("${url}").catch(String).then(() => postMessage(0))`),
    "worker-scripts": (url) => nested("classic", `importScripts("${url}"); postMessage(0)`),
    "worker-import": (url) => nested("module", `import "${url}"; postMessage(0)`),
  };
  await Promise.allSettled(Object.entries(ways).map(async ([name, way]) => way(`${origin}/${name}`)));
  return Object.keys(ways).join(" ");
}"""


def through_js(function, argument=None):
    """Python that calls an asynchronous JavaScript function, and prints what it returns."""
    script = f"({function})({json.dumps(argument)}).catch(String).then((text) => say(text))"
    return (
        "import js\nfrom pyodide.ffi import create_proxy\n"
        f"js.Function('say', {script!r})(create_proxy(print))"
    )
