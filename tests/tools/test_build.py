"""The build's cache, its messages and its pins."""

import re
import subprocess
import sys
from urllib.request import urlopen

import pytest

from web.tools import cache, trimming
from web.tools.environment import REQUIREMENTS, locked_node_packages
from web.tools.shell import ROOT, BuildError


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path / "cache")
    return cache.CACHE


def test_a_step_runs_again_only_when_an_input_changes(empty_cache, tmp_path):
    source = tmp_path / "source"
    source.mkdir()
    runs = []
    for text in ("one", "one", "two", "one"):
        (source / "file").write_text(text)
        cache.cached("step", [source], lambda _, text=text: runs.append(text))
    assert runs == ["one", "two"]


def test_a_failed_step_leaves_nothing_behind(empty_cache):
    def fail(folder):
        (folder / "half").touch()
        raise BuildError

    with pytest.raises(BuildError):
        cache.cached("step", [], fail)
    assert not list(empty_cache.iterdir())


def test_overlapping_builds_share_the_first_result(empty_cache):
    def slow(folder):
        (folder / "slow").touch()
        cache.cached("step", [], lambda other: (other / "quick").touch())

    assert [path.name for path in cache.cached("step", [], slow).iterdir()] == ["quick"]


def test_an_edit_that_no_longer_fits_the_runtime_stops_the_build():
    with pytest.raises(BuildError, match=r"trimming\.py"):
        trimming.trimmed_glue("a later version")


def test_a_missing_node_is_named(tmp_path):
    result = subprocess.run(
        [sys.executable, ROOT / "build.py"], env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert result.stderr.startswith("build.py: Node 20 or later")


@pytest.mark.parametrize(
    "command", [["build.py", "test"], ["-m", "pytest", "-x", "tests/outside/test_xelatex.py"]], ids=str
)
def test_the_full_tests_fail_without_their_programs(command, tmp_path):
    result = subprocess.run(
        [sys.executable, *command, "--full"],
        cwd=ROOT,
        env={"PATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert re.search("--full cannot find .*XeLaTeX", result.stdout + result.stderr)


def test_the_server_prints_an_address_that_answers_any_origin(tmp_path):
    (tmp_path / "index.html").write_text("here")
    code = f"from web.tools.server import serve; serve({str(tmp_path)!r}, 0)"
    with subprocess.Popen(
        [sys.executable, "-c", code], cwd=ROOT, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            with urlopen(re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]) as response:
                assert response.read() == b"here"
                assert response.headers["Access-Control-Allow-Origin"] == "*"
        finally:
            server.terminate()


def test_everything_is_pinned_by_hash_and_by_no_address():
    for name, entry in locked_node_packages().items():
        assert "integrity" in entry and "resolved" not in entry, name
    for pins in REQUIREMENTS.glob("*.txt"):
        for line in pins.read_text().replace("\\\n", "").splitlines():
            assert line.startswith("#") or re.fullmatch(r"[\w.-]+==[^/]+--hash=sha256:\w{64}", line), line
