"""The library's known-answer and reader tests, run by pytest inside the very worker that the site ships.

Its Python is trimmed, has 32-bit integers and a newer numpy, so passing natively proves too little.
"""

import base64
import io
import re
import zipfile
from importlib.metadata import files

from web.tools.runtime import LATER_PARTS, LATER_TIERS
from web.tools.shell import ROOT

PYTEST_AND_ITS_NEEDS = ["pytest", "pluggy", "iniconfig", "packaging", "pygments"]
CHOSEN = ["unit/**/test_known_*.py", "unit/data/test_read*.py"]

RUN = """
import base64, contextlib, io, os, sys, zipfile
zipfile.ZipFile(io.BytesIO(base64.b64decode(bundle))).extractall("/project")
os.chdir("/project")
sys.path.append("/project/packages")
import pytest
plugins_off = ["-p", "no:faulthandler", "-p", "no:debugging"]
with contextlib.redirect_stdout(io.StringIO()) as report, contextlib.redirect_stderr(report):
    status = pytest.main(["-q", "--noconftest", "--capture=sys", *plugins_off, *chosen])
f"{int(status)}\\n{report.getvalue()}"
"""


def bundle():
    """The tests, their settings and pytest itself, as a zip in base64."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path in [ROOT / "pyproject.toml", *ROOT.glob("tests/*.py"), *ROOT.glob("tests/unit/**/*")]:
            if "__pycache__" not in path.parts:
                archive.write(path, path.relative_to(ROOT))
        for file in (file for package in PYTEST_AND_ITS_NEEDS for file in files(package)):
            if file.suffix == ".py":
                archive.write(file.locate(), f"packages/{file}")
    return base64.b64encode(buffer.getvalue()).decode()


def test_known_answers_and_readers(open_lab):
    chosen = [
        path.relative_to(ROOT).as_posix() for pattern in CHOSEN for path in ROOT.glob(f"tests/{pattern}")
    ]
    assert {path.split("/")[2] for path in chosen} >= {"tree", "neural", "svm", "data"}
    lab = open_lab()
    output = lab.page.workers[0].evaluate(
        """async ([code, tiers, given]) => {
          for (const tier of tiers) await python.install(tier);
          return python.pyodide.runPython(code, { globals: python.pyodide.toPy(given) });
        }""",
        [
            RUN,
            [*LATER_TIERS, *LATER_PARTS, "extras", "rest"],
            {"bundle": bundle(), "chosen": sorted(set(chosen))},
        ],
    )
    status, report = output.split("\n", 1)
    assert status == "0", report
    assert re.search(r"^\d+ passed in", report, re.MULTILINE), report  # and none skipped
    print(report)
