"""Fixtures for testing the built site. Build it first: ``python build.py site``."""

import pytest
from playwright.sync_api import expect, sync_playwright

from browser.driving import PATIENCE_MS, UNOPTIMISED, Lab, launch_chromium
from browser.hosting import Host
from web.tools.shell import SITE

expect.set_options(timeout=PATIENCE_MS)  # not 5 s, which a fit can exceed on a busy machine
STILL = {"reduced_motion": "reduce"}  # so that no test catches a picture halfway. Tests of motion ask for it


@pytest.fixture(scope="session")
def host():
    if not (SITE / "melonlab.js").exists():
        pytest.exit("There is no site to test. Run: python build.py site", returncode=1)
    with Host() as host:
        yield host


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright, UNOPTIMISED)
        yield browser
        browser.close()


@pytest.fixture
def open_lab(browser, host):
    """``open_lab("model=svm&lang=zh", color_scheme="dark")`` starts a fresh page. See ``Lab.open``."""
    labs = []

    def open_lab(fragment="", *, url=None, status="ready", **options):
        labs.append(Lab(browser, host.url, **STILL | options))
        return labs[-1].open(fragment, url=url, status=status)

    yield open_lab
    for lab in labs:
        lab.context.close()
    for lab in labs:
        lab.check()


@pytest.fixture(scope="module")
def shared_lab(browser, host):
    lab = Lab(browser, host.url, **STILL)
    yield lab.open()
    lab.context.close()


@pytest.fixture
def lab(shared_lab):
    """A started page that the tests of one file share. Begin with ``lab.show(scene)``."""
    yield shared_lab
    shared_lab.page.emulate_media(**STILL)
    shared_lab.check()
