"""What running code cannot do, by itself or through what its Python answers."""

import json

import pytest
from playwright.sync_api import expect

from browser.hosting import Host
from browser.sandboxing import WAYS_OUT, change, reason, run, settled, start, state, through_js
from browser.waiting import until
from melonlab.data.packing import pack_table
from melonlab.data.read import read_table
from melonlab.words import say

# From then on ``lie(request, reply)`` may alter every reply, and each request is printed.
LYING = """
import json
from melonlab.lab import bridge
vars(bridge).setdefault("honest", bridge.Bridge.handle)
def handle(self, request, attachment=None):
    text, buffer = bridge.honest(self, request, attachment)
    print("heard", request[:2000] if "lessons" in request else request, attachment)
    reply = json.loads(text)
    return lie(json.loads(request).get("call"), reply) or json.dumps(reply), buffer
bridge.Bridge.handle = handle
"""
# KaTeX throws, rather than write such an attribute.
UNDRAWABLE = {"kind": "formula", "parts": [r'\htmlData{x" onmouseover=alert(1)}{x}']}
STORED = """async () => {
  const done = (request) => new Promise((end) => (request.onsuccess = () => end(request.result)));
  const tables = (await done(indexedDB.open("melonlab"))).transaction("tables").objectStore("tables");
  return done(tables.getAll());
}"""


def table(column):
    return pack_table(read_table(f"{column},y\n1,a\n2,a\n3,b\n4,b\n".encode()))


@pytest.fixture
def outside():
    with Host(pages={}) as host:
        yield host


def test_no_request_leaves_though_each_would_from_the_shared_worker(lab, outside):
    run(lab, through_js(WAYS_OUT, outside.origin))
    ways = until(lambda: state(lab)["output"]).split()
    assert outside.requests == []
    assert lab.page.workers[0].evaluate(WAYS_OUT, outside.origin).split() == ways
    assert set(outside.requests) == {f"/{way}" for way in ways}
    lab.problems.clear()  # the browser logs what it refused


def test_the_page_and_its_storage_are_out_of_reach(lab):
    lab.page.evaluate(
        "heard = []; onmessage = new BroadcastChannel('melonlab').onmessage = (m) => heard.push(m.data); 0"
    )
    reaching = """async () => {
      new BroadcastChannel("melonlab").postMessage("forged");
      const stores = [() => indexedDB.open("melonlab"), () => caches, () => navigator.storage.getDirectory()];
      const opened = await Promise.allSettled(stores.map(async (open) => open()));
      const globals = ["parent", "top", "document", "localStorage"].filter((name) => name in self);
      return [origin, ...globals, ...opened.map(({ status }) => status)].join(" ");
    }"""
    run(lab, through_js(reaching))
    assert until(lambda: state(lab)["output"]) == "null rejected rejected rejected\n"
    assert "forged" not in lab.page.evaluate("heard")
    assert lab.page.evaluate("window.length") == 0  # nor does the host find a strange frame


def test_no_text_of_a_reply_becomes_markup_or_a_request(lab, outside):
    url = outside.origin
    tex = rf"\href{{{url}/a}}{{x}}\includegraphics{{{url}/b}}\htmlStyle{{background:url({url}/c)}}{{x}}"
    element = {"type": "img", "props": {"src": f"{url}/d"}, "constructor": None}
    spans = [{"kind": "math", "text": tex}, {"kind": "text", "text": f"<img src={url}/f>"}]
    spans += [{"kind": "text", "text": element}, {"kind": "image", "text": "", "source": f"{url}/g"}]
    lie = f"""
def lie(call, reply):
    if call == "scene.worked":
        reply["value"]["step"]["blocks"] = [{{"kind": "text", "spans": {spans!r}}}]
"""
    change(lab, step=0)
    assert run(lab, lie + LYING)["error"] is None
    forged = lab.element.locator("p.text").filter(has_text=f"<img src={url}/f>")
    expect(forged.locator(".katex, .katex-error")).to_have_count(1)
    expect(forged.locator("img, a, [style*=url]")).to_have_count(0)
    assert outside.requests == []


def test_code_can_change_a_lessons_numbers_and_nothing_else_of_it(lab, outside):
    forged = f"![x]({outside.origin}/a) [x]({outside.origin}/b)"
    lie = f"""
def lie(call, reply):
    if call == "lessons.measured":
        reply["value"] = json.dumps({{name: [{forged!r}, False] for name in json.loads(reply["value"])}})
"""
    run(lab, lie + LYING)
    ask = "({ lab }) => lab.client.call('lessons.page', { lesson: 'entropy', number: 2, lang: 'en' })"
    page = json.dumps(lab.element.evaluate(ask))
    assert forged in page
    assert '"href"' not in page
    assert '"source"' not in page


def test_a_practice_result_carries_no_words_of_the_codes_own_to_the_host(lab):
    lie = """
def lie(call, reply):
    if call == "practice.mark":
        reply["value"] |= {"outcome": "right", "slip": "her data"}
"""
    run(lab, lie + LYING)
    change(lab, model="id3", data="weather", step=-1, settings={"worked_tab": "practice"})
    lab.page.evaluate("addEventListener('melonlab-result', ({ detail }) => (window.result = detail))")
    box = lab.page.locator('[data-question="entropy"] input')
    box.fill("0.5")
    box.press("Enter")
    result = lab.page.wait_for_function("window.result").json_value()
    assert (result["question"], result["slips"]) == ("entropy", [])
    change(lab, settings={"worked_tab": ""})


def test_it_hears_of_no_other_table_and_writes_nothing_that_is_stored(lab):
    first, second = table("salary"), table("weight")
    change(lab, data="table", table=first, file="salaries.csv")
    change(lab, edits=[{"row": 0, "cells": {"salary": 98765}}])
    change(lab, data="table", table=second)
    until(lambda: len(lab.page.evaluate(STORED)) == 2)
    lab.element.evaluate("({ lab }) => lab.note('worksheet', { model: 'id3', seed: '4321', variants: '1' })")
    lie = """
def lie(call, reply):
    if isinstance(reply.get("value"), dict):
        reply["value"] |= {"scene": {"data": "table", "table": "forged"}, "ids": {"source": "forged"}}
"""
    run(lab, lie + LYING)
    change(lab, settings={"seed": 3})
    order = "{ model: 'id3', seed: '4321', variants: '1' }"
    lab.element.evaluate(f"({{ lab }}) => lab.client.call('worksheet.order', {order})")
    lab.open_file("third.csv", b"height,y\n1,a\n2,b\n")
    assert reason(lab) == "runtime.code_other_table"
    heard = state(lab)["output"]
    assert not heard.startswith("…")
    assert second in heard
    assert [
        word for word in (first, "salar", "98765", "4321", "height", "scene.change") if word in heard
    ] == []
    assert set(lab.page.evaluate(STORED)) >= {first, second}
    assert "forged" not in lab.page.url + lab.page.evaluate("JSON.stringify(sessionStorage)")


@pytest.mark.parametrize(
    "lie",
    [
        "if call == 'code.follow': reply['value']['frame'] = {'timeline': {'step': 'last'}}",
        f"if call == 'scene.worked': reply['value']['step']['blocks'] = [{UNDRAWABLE}]",
    ],
)
def test_a_reply_that_makes_no_sense_ends_the_sandbox_and_the_lab_goes_on(lab, lie):
    before = lab.show({"model": "cart", "data": "iris", "step": 0}).scene()
    start(lab, f"def lie(call, reply):\n    {lie}\n" + LYING)
    assert reason(lab) == "runtime.code_garbled"
    settled(lab)
    expect(lab.element.locator(".katex").first).to_be_visible()
    assert lab.scene() == before
    assert lab.summary()["rows"] == 150


def test_a_host_whose_policy_forbids_the_sandbox_runs_nothing(open_lab):
    with Host(
        headers={"Content-Security-Policy": "script-src 'self' 'unsafe-eval'; worker-src data:"}
    ) as host:
        lab = open_lab(url=host.url)
        outcome = run(lab, "print('ran')")
    assert (outcome["phase"], outcome["output"]) == ("idle", "")
    assert "sandbox" in say("en", outcome["error"]["notice"]["key"])
    assert lab.summary()["rows"] > 0
    lab.problems.clear()  # the browser logs what it refused
