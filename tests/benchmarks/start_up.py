"""From opening the page to its first live fit, beside stock Pyodide loading numpy through micropip."""

import gzip
import shutil
import tempfile
from pathlib import Path

from report import header, race, row

from browser.driving import Lab
from browser.hosting import SUB_PATH, Host
from web.tools.runtime import PYODIDE, wheels
from web.tools.shell import SITE

STOCK_PAGE = """<!doctype html><script type="module">
  import { loadPyodide } from "./pyodide.mjs";
  const pyodide = await loadPyodide();
  await pyodide.loadPackage(new URL("MICROPIP", location).href);
  await pyodide.pyimport("micropip").install(new URL("NUMPY", location).href);
  pyodide.runPython("import numpy");
  window.readyAt = performance.now();
</script>"""
NOTE_READY = """new MutationObserver(() => {
  if (document.querySelector('melon-lab[status="ready"]')) window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["status"] })"""


def stock_site(folder):
    shutil.copytree(PYODIDE, folder, dirs_exist_ok=True)
    [micropip], [numpy] = wheels("stock").glob("micropip*"), wheels("page").glob("numpy*")
    for wheel in (micropip, numpy):
        shutil.copy(wheel, folder)
    (folder / "index.html").write_text(
        STOCK_PAGE.replace("MICROPIP", micropip.name).replace("NUMPY", numpy.name)
    )
    return folder


def visit(browser, folder):
    """Seconds and gzipped megabytes of a first visit, with nothing cached."""
    with Host(folder) as host:
        lab = Lab(browser, host.url)
        lab.page.add_init_script(NOTE_READY)
        lab.page.wait_for_timeout(700)  # for the last visit's process to end, and this one's to start
        lab.page.goto(host.url)
        seconds = lab.page.wait_for_function("window.readyAt", polling=100).json_value() / 1000
        names = {path.removeprefix(SUB_PATH) or "index.html" for path in host.requests if SUB_PATH in path}
        lab.context.close()
    contents = [(folder / name).read_bytes() for name in names]
    return seconds, sum(min(len(content), len(gzip.compress(content, 6))) for content in contents) / 1e6


def main(browser):
    header("Start-up", "work", "MelonLab", "stock Pyodide", "ratio", "gzipped: ours / theirs")
    with tempfile.TemporaryDirectory() as scratch:
        stock = stock_site(Path(scratch))
        race("opening the page", lambda: visit(browser, SITE), lambda: visit(browser, stock), "MB")
    row("the single file", f"{(SITE.parent / 'melonlab.html').stat().st_size / 1e6:.1f} MB", "", "", "")
