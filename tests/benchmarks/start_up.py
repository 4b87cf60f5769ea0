"""From opening the page to its first live fit, beside stock Pyodide loading numpy through ``loadPackage``."""

import gzip
import shutil
import tempfile
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from report import header, race, row

from browser.hosting import SUB_PATH, Host
from web.tools.environment import find_chromium
from web.tools.runtime import PYODIDE, wheels
from web.tools.shell import SITE

SETTLING_MS = 2500  # a visitor stays long enough for caches to fill
STOCK_PAGE = """<!doctype html><script type="module">
  import { loadPyodide } from "./pyodide.mjs";
  const pyodide = await loadPyodide();
  await pyodide.loadPackage(new URL("NUMPY", location).href);
  pyodide.runPython("import numpy");
  window.readyAt = performance.now();
</script>"""
NOTE_READY = """new MutationObserver(() => {
  if (document.querySelector('melon-lab[status="ready"]')) window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["status"] })"""


def stock_site(folder):
    shutil.copytree(PYODIDE, folder, dirs_exist_ok=True)
    [numpy] = wheels("page").glob("numpy*")
    shutil.copy(numpy, folder)
    (folder / "index.html").write_text(STOCK_PAGE.replace("NUMPY", numpy.name))
    return folder


def visit(context, host):
    """Seconds, and the gzipped megabytes of the files that were asked for meanwhile."""
    page = context.new_page()
    page.add_init_script(NOTE_READY)
    page.wait_for_timeout(700)  # for the last visit's process to end, and this one's to start
    host.requests.clear()
    page.goto(host.url)
    seconds = page.wait_for_function("window.readyAt", polling=100).json_value() / 1000
    names = {path.removeprefix(SUB_PATH) or "index.html" for path in host.requests if SUB_PATH in path}
    contents = [(host.folder / name).read_bytes() for name in names]
    return page, seconds, sum(min(len(content), len(gzip.compress(content, 6))) for content in contents) / 1e6


def first_visit(browser, host):
    with closing(browser.new_context()) as context:
        return visit(context, host)[1:]


def later_visit(context, host):
    page, seconds, _ = visit(context, host)
    page.wait_for_timeout(SETTLING_MS)
    page.close()
    return seconds, 0


def main(browser):
    header("Start-up", "work", "MelonLab", "stock Pyodide", "ratio", "gzipped: ours / theirs")
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        hosts = [stack.enter_context(Host(folder)) for folder in (SITE, stock_site(scratch / "stock"))]
        race("a first visit", *(partial(first_visit, browser, host) for host in hosts), "MB")
        # With a profile on disk, as a real visitor has, the browser keeps files and compiled code.
        profile = browser.browser_type.launch_persistent_context(
            scratch / "profile", executable_path=find_chromium()
        )
        stack.callback(profile.close)
        race("a later visit", *(partial(later_visit, profile, host) for host in hosts), "MB")
    row("the single file", f"{(SITE.parent / 'melonlab.html').stat().st_size / 1e6:.1f} MB", "", "", "")
