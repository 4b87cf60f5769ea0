"""Times and scores MelonLab beside its peers, as Markdown tables. Run it as ``python build.py bench``."""

import argparse
import secrets
import sys
from pathlib import Path

sys.path += [str(folder) for folder in Path(__file__).parents[1:3]]  # for the browser's harness and the build

import features
import in_page
import native
import responsiveness
import scores
import start_up
import teaching
from playwright.sync_api import sync_playwright

from browser.driving import launch_chromium
from browser.hosting import Host

PARTS = {
    "native": lambda browser, site, seed: native.main(seed),
    "page": in_page.main,
    "start-up": lambda browser, site, seed: start_up.main(browser),
    "responsiveness": lambda browser, site, seed: responsiveness.main(browser, site),
    "features": lambda browser, site, seed: features.main(browser, site),
    "teaching": lambda browser, site, seed: teaching.main(),
    "scores": lambda browser, site, seed: scores.main(),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10_000), help="by default a fresh one")
    options = parser.parse_args()
    with Host() as site, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for part in options.only:
            PARTS[part](browser, site, options.seed)
