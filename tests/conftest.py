"""Settings for all the tests."""

import os

import pytest

# Small matrices gain nothing from threads, and results then do not depend on the number of cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption("--browsers", action="store_true", help="also train in Firefox and WebKit")


def pytest_ignore_collect(collection_path, config):
    return (collection_path.name == "test_other_browsers.py" and not config.getoption("browsers")) or None


@pytest.fixture(scope="session")
def release():
    """The folder dist/, with the wheel and the single file made from the present site."""
    from web.tools.release import package
    from web.tools.shell import DIST, SITE

    single_file = DIST / "melonlab.html"
    if not single_file.exists() or single_file.stat().st_mtime < (SITE / "melonlab.js").stat().st_mtime:
        package()
    return DIST
