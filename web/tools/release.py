"""Makes all of dist/: the site, its zip, the single file and the wheel."""

import shutil
import zipfile

from . import site
from .shell import DIST, PYTHON, SITE, BuildError, node, run


def build() -> None:
    site.build()
    package()


def package() -> None:
    node("bundle.mjs", "single-file", SITE, DIST / "melonlab.html")
    shutil.make_archive(str(DIST / "melonlab-site"), "zip", SITE)
    for old in DIST.glob("melonlab-*.whl"):
        old.unlink()
    run(PYTHON, "-m", "hatchling", "build", "--target", "wheel", "--directory", DIST, capture=True)
    with zipfile.ZipFile(next(DIST.glob("melonlab-*.whl"))) as wheel:
        if (
            "melonlab/notebook/built/loader.js" not in wheel.namelist()
        ):  # which the wheel's hook only warns of
            raise BuildError("the notebook's page was not built; the reason is above.")
    print("Built dist/melonlab.html, dist/melonlab-site.zip and the wheel", flush=True)
