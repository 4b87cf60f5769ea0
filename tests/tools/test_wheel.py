"""The wheel, installed away from the checkout, with no Node on PATH."""

import json
import os
import shutil
import subprocess
import sysconfig
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest

from web.tools.runtime import wheels
from web.tools.shell import LIBRARY, ROOT, files_under

TABLE = "size,colour,ripe\n" + "".join(f"{n},{'red' if n % 2 else 'green'},{n > 5}\n" for n in range(12))
SHOW = """import melonlab as ml
try:
    print(ml.show(ml.SVC(), [[0], [1]], [0, 1]))
except ml.MelonError as error:
    print(error)"""


def test_it_is_pure_python_and_holds_the_whole_library(release):
    (wheel,) = release.glob("melonlab-*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    page = {f"notebook/built/{name}" for name in ("loader.js", "script.bin", "katex.bin", "licences.txt")}
    assert shipped == {f"melonlab/{name}" for name in (*files_under(LIBRARY), *page)}


def test_the_page_in_pyodide_does_not_carry_the_notebooks(release):
    names = []
    for pack in (release / "site" / "packs").iterdir():
        if not pack.name.startswith("pyodide-"):  # which is one wasm file
            with tarfile.open(pack) as archive:
                names += archive.getnames()
    assert any(name.startswith("melonlab/lab/") for name in names)
    assert not [name for name in names if name.startswith("melonlab/notebook/")]


@pytest.mark.parametrize("source", ["dist", "git", pytest.param("git with Node", marks=pytest.mark.full)])
def test_it_installs_and_fits(source, release, tmp_path):
    if source != "dist" and not (ROOT / ".git").exists():
        pytest.skip("this copy of the source is not a git repository")
    home = tmp_path / "environment"
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    # It borrows pip, numpy and the build back end from the tests' environment, so nothing is downloaded.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(program, *arguments, path=paths["scripts"]):
        command = [Path(paths["scripts"], program), *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=environment | {"PATH": path}, text=True)

    package = next(release.glob("*.whl")) if source == "dist" else f"git+{ROOT.as_uri()}"
    (only_git := tmp_path / "programs").mkdir()
    if source == "git":
        (only_git / "git").symlink_to(shutil.which("git"))
    path = os.environ["PATH"] if source == "git with Node" else str(only_git)
    run("python", "-m", "pip", "install", "--no-index", "--no-build-isolation", package, path=path)
    assert ("lacks the page's script" if source == "git" else "<MelonLab: SVC()>") in run(
        "python", "-c", SHOW
    )
    assert run("python", "-c", "import melonlab; print(melonlab.__file__)").startswith(str(home))
    (tmp_path / "melons.csv").write_text(TABLE)
    summary = json.loads(
        run("melonlab", "fit", "melons.csv", "--target", "ripe", "--model", "cart", "--json")
    )
    assert (summary["rows"], summary["scores"]["train"]) == (12, 1.0)


def test_micropip_installs_it_in_stock_pyodide(release):
    folders = [wheels("stock"), wheels("page"), release]
    script = Path(__file__).with_name("stock_pyodide.mjs").read_text()
    command = ["node", "--input-type=module", "--eval", script, *folders]
    output = subprocess.check_output(command, cwd=ROOT / "web", text=True)
    assert json.loads(output.splitlines()[-1]) == {"platform": "emscripten", "scores": [1.0, 1.0, 1.0]}
