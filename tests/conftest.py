"""Settings for all the tests."""

import os

# Small matrices gain nothing from threads, and results then do not depend on the number of cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption("--browsers", action="store_true", help="also train in Firefox and WebKit")
