"""All three families, and the sandbox, in Firefox and WebKit. Run by ``python build.py test --full``.

These are the system's own browsers, driven by the WebDriver protocol: see docs/building.md.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

import pytest

from browser.driving import PATIENCE_MS
from browser.hosting import Host
from browser.sandboxing import WAYS_OUT, through_js

pytestmark = pytest.mark.full("Firefox", "geckodriver", "WebKitWebDriver")
DRIVERS = {
    "firefox": ("geckodriver", {"moz:firefoxOptions": {"args": ["-headless"]}}),
    "webkit": ("WebKitWebDriver", {}),
}
SCENES = [{"model": model, "data": "iris"} for model in ("cart", "mlp", "svm")]
TRAIN = """
const [scenes, done] = arguments;
const lab = document.querySelector("melon-lab");
const until = async (condition) => {
  do {
    await new Promise((later) => setTimeout(later, 100));
    if (lab.getAttribute("status") === "error") {
      throw new Error(lab.shadowRoot?.querySelector("[role=alert]")?.textContent ?? lab.textContent);
    }
  } while (!condition());
};
(async () => {
  const summaries = [];
  await until(() => lab.getAttribute("status") === "ready");
  lab.scene = { step: 0 };
  await until(() => lab.shadowRoot?.querySelector(".katex"));
  for (const scene of scenes) {
    lab.scene = scene;
    await until(() => lab.getAttribute("status") === "ready");
    summaries.push(await lab.summary());
  }
  return JSON.stringify(summaries); // as text, since geckodriver rounds the last digit of numbers
})().then(done, (error) => done(JSON.stringify(String(error))));
"""
CACHED = """
const [done] = arguments;
setInterval(() => navigator.serviceWorker.controller?.state === "activated" && done(), 100);
"""
RUN_CODE = """
const [probing, control, done] = arguments;
const element = document.querySelector("melon-lab");
const until = async (condition) => {
  while (!condition()) await new Promise((later) => setTimeout(later, 100));
};
(async () => {
  await until(() => element.getAttribute("status") === "ready");
  const { code } = element.lab;
  if (!(await code.run(probing))) return code.error.value;
  await until(() => code.output.value);
  const ways = code.output.value;
  void code.run("print('looping')\\nwhile True: pass");
  await until(() => code.output.value === "looping\\n");
  code.stop();
  await element.summary();
  const unwalled = new Worker(`data:text/javascript,${encodeURIComponent(control)}`, { type: "module" });
  await new Promise((ended) => (unwalled.onmessage = ended));
  return ways;
})().then(done, (error) => done(String(error)));
"""


def send(url, body=None, method="POST"):
    request = Request(
        url, body and json.dumps(body).encode(), {"Content-Type": "application/json"}, method=method
    )
    try:
        with urlopen(request) as response:
            return json.load(response)["value"]
    except HTTPError as error:
        with error:
            pytest.fail(error.read().decode())


@contextmanager
def running(program):
    """The address of a WebDriver server, on a virtual screen if there is no real one."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    screen = (
        ["xvfb-run", "--auto-servernum"] if shutil.which("xvfb-run") and "DISPLAY" not in os.environ else []
    )
    with subprocess.Popen([*screen, program, f"--port={port}"], start_new_session=True) as driver:
        try:
            yield answering(f"http://127.0.0.1:{port}")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def answering(address):
    for _ in range(200):
        try:
            send(f"{address}/status", method="GET")
            return address
        except URLError:
            time.sleep(0.1)
    pytest.fail("the driver did not start")


@pytest.fixture(scope="module", params=DRIVERS)
def session(request):
    program, options = DRIVERS[request.param]
    wanted = options | {"timeouts": {"script": PATIENCE_MS}}
    with running(program) as driver:
        opened = send(f"{driver}/session", {"capabilities": {"alwaysMatch": wanted}})
        print(opened["capabilities"]["browserName"], opened["capabilities"]["browserVersion"])
        yield (address := f"{driver}/session/{opened['sessionId']}")
        send(address, method="DELETE")


@pytest.fixture(scope="module")
def in_chromium(shared_lab):
    return [shared_lab.show(scene).summary() for scene in SCENES]


@pytest.mark.parametrize("form", ["site", "single file"])
def test_every_family_scores_as_in_chromium(session, form, host, release, in_chromium):
    send(f"{session}/url", {"url": host.url if form == "site" else (release / "melonlab.html").as_uri()})
    answer = send(f"{session}/execute/async", {"script": TRAIN, "args": [SCENES]})
    assert json.loads(answer) == in_chromium


def test_a_later_visit_starts_from_the_offline_cache(session, host, in_chromium):
    send(f"{session}/url", {"url": host.url})
    send(f"{session}/execute/async", {"script": CACHED, "args": []})
    send(f"{session}/url", {"url": "about:blank"})
    send(f"{session}/url", {"url": host.url})
    answer = send(f"{session}/execute/async", {"script": TRAIN, "args": [SCENES]})
    assert json.loads(answer) == in_chromium


@pytest.mark.parametrize("form", ["site", "single file"])
def test_code_runs_and_stops_and_no_request_leaves_its_sandbox(session, form, host, release):
    send(f"{session}/url", {"url": host.url if form == "site" else (release / "melonlab.html").as_uri()})
    with Host() as walled, Host() as unwalled:
        control = f"({WAYS_OUT})('{unwalled.origin}').then((ways) => postMessage(ways))"
        scripts = [through_js(WAYS_OUT, walled.origin), control]
        ways = send(f"{session}/execute/async", {"script": RUN_CODE, "args": scripts})
    assert walled.requests == []
    # WebKit loads no font in such a worker, with or without a policy.
    assert {*unwalled.requests, "/font"} == {f"/{way}" for way in ways.split()}
