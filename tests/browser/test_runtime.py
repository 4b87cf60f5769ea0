"""Starting the runtime: what it downloads, and what happens when that or the worker fails."""

import gzip
import re

from playwright.sync_api import expect

from browser.hosting import SUB_PATH, Host
from browser.timing import crash
from melonlab.words import say
from web.tools.shell import SITE

TABLE = "大小,颜色,好瓜\n" + "".join(
    f"{n},{'青绿' if n % 2 else '乌黑'},{'是' if n > 5 else '否'}\n" for n in range(12)
)


def packs_asked_of(host):
    return {found[1] for path in host.requests if (found := re.search(r"packs/(\w+)-", path))}


def test_all_families_start_on_at_most_7_mb_and_readers_come_when_needed(open_lab):
    with Host() as host:
        lab = open_lab(url=host.url)
        for model in ("c45", "mlp", "svm"):
            assert lab.show({"model": model}).summary()["model"] == model
        assert packs_asked_of(host) <= {"pyodide", "core", "melonlab", "katex"}
        files = [SITE / (path.removeprefix(SUB_PATH) or "index.html") for path in set(host.requests)]
        assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) <= 7_000_000

        assert lab.open_file("melons.csv", TABLE.encode("gbk")).summary()["target"] == "好瓜"
        assert packs_asked_of(host) - {"pyodide", "core", "melonlab", "katex"} == {"text", "logging"}


def test_an_interrupted_download_says_so_and_a_retry_fetches_only_what_is_missing(open_lab):
    with Host(pages={"/": ""}) as host:
        lab = open_lab(url=host.origin, status=None)
        half = next(SITE.glob("packs/core-*")).read_bytes()[:500_000]
        lab.page.route("**/packs/core-*", lambda route: route.fulfill(body=half), times=1)
        lab.open("model=svm", url=host.url, status="error")
        lab.wait_for_message("runtime.interrupted")
        lab.page.get_by_role("button", name=say("en", "action.retry")).click()
        assert lab.wait().summary()["model"] == "svm"
        assert sum("packs/pyodide" in path for path in host.requests) == 1


def test_progress_counts_the_bytes_received_and_a_stalled_download_is_given_up(open_lab, host):
    lab = open_lab(url="about:blank", status=None)
    lab.page.clock.install()
    lab.page.route("**/packs/core-*", lambda route: None)  # never answered
    lab.open(url=host.url, status=None)
    size = {
        name: next(SITE.glob(f"packs/{name}-*")).stat().st_size for name in ("pyodide", "core", "melonlab")
    }
    share = 0.9 * (1 - size["core"] / sum(size.values()))
    bar = lab.element.locator("progress").first.element_handle()
    lab.page.wait_for_function("([bar, share]) => Math.abs(bar.value - share) < 1e-6", arg=[bar, share])
    lab.page.clock.fast_forward(30_000)
    lab.wait_for_message("runtime.interrupted")
    lab.page.unroute_all(behavior="ignoreErrors")


def test_a_crashed_worker_is_replaced_but_not_for_ever(open_lab):
    lab = open_lab("model=cart&max_depth=2")
    before = lab.summary()

    for _ in range(2):
        crash(lab)
        assert lab.wait().summary() == before
    crash(lab)
    lab.wait_for_message("runtime.crashed")
    lab.page.get_by_role("button", name=say("en", "action.retry")).click()
    assert lab.wait().summary() == before
    lab.problems.clear()  # Pyodide logs its own death


def test_an_old_browser_is_told_which_versions_work(open_lab, host):
    lab = open_lab(url="about:blank", status=None, locale="zh-CN")
    lab.page.add_init_script("delete window.DecompressionStream")
    lab.open(url=host.url, status="error")
    expect(lab.element).to_have_text(say("zh", "runtime.old_browser"))


def test_a_stream_that_breaks_off_for_a_late_module_is_begun_again(lab):
    values, asked = lab.element.evaluate("""async ({ lab: { client } }) => {
      const replies = [{ value: 1, job: 1 }, { again: true }, { value: 2, job: 2 }, { value: 3 }];
      const [values, asked] = [[], []];
      const exchange = async (request) => {
        asked.push(JSON.parse(request).job ?? "begin");
        return { text: JSON.stringify(replies.shift()) };
      };
      for await (const value of new client.shared.constructor({ exchange }).stream("scene.scores", {}))
        values.push(value);
      return [values, asked];
    }""")
    assert (values, asked) == ([1, 2, 3], ["begin", 1, "begin", 2])
