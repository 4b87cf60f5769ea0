"""The single file, and the site's offline cache."""

import io
import json
import re
import shutil
import zipfile

import openpyxl
import pytest

from browser.hosting import Host
from browser.sandboxing import printed
from web.tools.shell import SITE, files_under
from web.tools.site import write_service_worker


def workbook():
    book = openpyxl.Workbook()
    for row in [["weight", "ripe"], *([n + 0.5, "yes" if n > 5 else "no"] for n in range(12))]:
        book.active.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def uses_every_part(lab):
    """Formulas, built-in data, workbooks and her own code each come from a pack of their own."""
    lab.show({"step": 0}).element.locator(".katex").first.wait_for()
    assert lab.show({"model": "svm", "data": "iris"}).summary()["rows"] == 150
    assert lab.open_file("melons.xlsx", workbook()).summary()["target"] == "ripe"
    assert printed(lab, "import numpy as np; np.random.seed(0); print(np.random.randint(100))") == "44\n"


def test_the_zip_is_the_site_with_its_licences(release):
    with zipfile.ZipFile(release / "melonlab-site.zip") as archive:
        assert {name for name in archive.namelist() if not name.endswith("/")} == set(files_under(SITE))
        licences = archive.read("licences.txt").decode()
    for name in ("pyodide", "python", "numpy", "python-calamine", "katex", "preact", "d3-zoom"):
        assert f"\n{name}\n=" in licences


def test_the_single_file_works_from_a_disk_with_no_network(open_lab, release, tmp_path):
    alone = shutil.copy(release / "melonlab.html", tmp_path / "西瓜 lab.html")
    assert alone.stat().st_size <= 16_000_000
    assert "PYTHON SOFTWARE FOUNDATION" in alone.read_text(encoding="utf-8")
    uses_every_part(open_lab(url=alone.as_uri(), offline=True))


def test_a_single_file_cut_short_says_so(open_lab, release, tmp_path):
    (tmp_path / "cut.html").write_bytes((release / "melonlab.html").read_bytes()[:3_000_000])
    lab = open_lab(url=(tmp_path / "cut.html").as_uri(), status="error", offline=True)
    lab.wait_for_message("runtime.incomplete_file")
    lab.problems.clear()


@pytest.fixture
def own_host(tmp_path):
    """A host with a copy of the site that the test may change."""
    with Host(shutil.copytree(SITE, tmp_path / "site")) as host:
        yield host


def visit(open_lab, host):
    lab = open_lab(url=host.url, service_workers="allow")
    lab.page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")
    return lab


def reload(lab):
    lab.page.reload()
    return lab.wait()


def packs_fetched(lab):
    """Their names, without the hashes."""
    asked = lab.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return {re.sub(r".*/|-\w+\.bin", "", address) for address in asked if "/packs/" in address}


def test_the_site_is_installable_and_works_offline_after_one_visit(open_lab, own_host):
    lab = visit(open_lab, own_host)
    manifest = lab.context.new_cdp_session(lab.page).send("Page.getAppManifest")
    assert not manifest["errors"]
    assert all((SITE / icon["src"]).exists() for icon in json.loads(manifest["data"])["icons"])
    own_host.down = True
    assert packs_fetched(reload(lab)) - {"katex"} == {
        "pyodide?prepared",
        "core?prepared",
        "melonlab?prepared",
    }
    uses_every_part(lab)


def publish_update(folder):
    """As a new build would: another script, a renamed pack, and the old pack gone."""
    old = next(folder.glob("packs/melonlab-*"))
    new = old.rename(old.with_name("melonlab-updated.bin"))
    script = folder / "melonlab.js"
    script.write_text(script.read_text().replace(old.name, new.name) + "window.updated = true;")
    write_service_worker(folder)
    return new


def update_ends(lab):
    """How the browser's attempt to install the present version ends."""
    return lab.page.evaluate(
        """async () => {
          const { installing, waiting, active } = await (await navigator.serviceWorker.ready).update();
          const worker = installing ?? waiting ?? active;
          while (!["activated", "redundant"].includes(worker.state)) {
            await new Promise((changed) => worker.addEventListener("statechange", changed));
          }
          return worker.state;
        }"""
    )


def test_an_update_is_whole_or_not_at_all_and_shows_on_the_next_visit(open_lab, own_host):
    lab = visit(open_lab, own_host)
    pack = publish_update(own_host.folder)
    whole = pack.read_bytes()

    pack.write_bytes(whole[:1000])  # caught half uploaded
    assert update_ends(lab) == "redundant"
    own_host.down = True
    assert not reload(lab).page.evaluate("window.updated")
    lab.problems.clear()  # the browser logs the broken pack

    own_host.down = False
    pack.write_bytes(whole)
    assert reload(lab).page.evaluate("window.updated")
    assert update_ends(lab) == "activated"
    own_host.down = True
    assert reload(lab).page.evaluate("window.updated")
    old = next(SITE.glob("packs/melonlab-*")).name
    assert not lab.page.evaluate("address => caches.match(address).then(Boolean)", f"packs/{old}?prepared")
