"""Installs what the build and the tests need, unless it is there already."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from .cache import digest
from .shell import PYTHON, TOOLS, VENV, WEB, BuildError, pip, run

REQUIREMENTS = TOOLS / "requirements"
# Chromium without its toolbars, which it would otherwise start afresh for each test's window.
HEADLESS_SHELL = "chromium-headless-shell"


def prepare(purpose: str) -> None:
    """``purpose`` names a file of requirements: "build", or "test", which includes it."""
    check_node()
    install_python_packages(REQUIREMENTS / f"{purpose}.txt")
    install_node_packages()


def check_node() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise BuildError("Node 20 or later, with npm, is needed and is not on PATH: https://nodejs.org")
    version = run("node", "--version", capture=True).strip()
    if int(version.lstrip("v").split(".")[0]) < 20:
        raise BuildError(f"Node 20 or later is needed, but PATH has {version}: https://nodejs.org")


def install_python_packages(requirements: Path) -> None:
    receipt = VENV / f"installed-{requirements.stem}"
    if PYTHON.exists() and receipt.exists() and receipt.read_text() == digest(requirements):
        return
    print(f"Installing the Python packages of {requirements.name} into .venv", flush=True)
    has_pip = PYTHON.exists() and any(PYTHON.parent.glob("pip*"))
    if not has_pip and subprocess.run([sys.executable, "-m", "venv", VENV]).returncode:
        raise BuildError(
            "Python cannot make a virtual environment. On Debian or Ubuntu, install python3-venv."
        )
    pip("install", "--requirement", requirements)
    receipt.write_text(digest(requirements))


def locked_node_packages() -> dict[str, dict[str, object]]:
    """The lock file's entries, by folder."""
    packages = json.loads((WEB / "package-lock.json").read_bytes())["packages"]
    return {folder: entry for folder, entry in packages.items() if folder}


def install_node_packages() -> None:
    def is_installed(folder: str, entry: dict[str, object]) -> bool:
        manifest = WEB / folder / "package.json"
        if not manifest.exists():
            return bool(entry.get("optional"))  # a binary for another kind of computer
        return bool(json.loads(manifest.read_bytes())["version"] == entry["version"])

    if not all(is_installed(*package) for package in locked_node_packages().items()):
        print("Installing the npm packages into web/node_modules", flush=True)
        run("npm", "install", "--no-save", "--no-audit", "--no-fund", "--loglevel=error", cwd=WEB)


def find_chromium() -> str | None:
    """The browser named by MELONLAB_CHROMIUM, or else one on PATH. None leaves Playwright to use its own."""
    if setting := os.environ.get("MELONLAB_CHROMIUM"):
        if not shutil.which(setting):
            raise BuildError(f"MELONLAB_CHROMIUM names {setting}, which is not a program.")
        return shutil.which(setting)
    names = (HEADLESS_SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    return next(filter(None, map(shutil.which, names)), None)


def ensure_chromium() -> None:
    if find_chromium():
        return
    print("No Chromium on PATH or in MELONLAB_CHROMIUM: installing one", flush=True)
    if is_root_on_debian():
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", HEADLESS_SHELL, "fonts-noto-cjk")
    else:
        run(PYTHON, "-m", "playwright", "install", "chromium")


def is_root_on_debian() -> bool:
    release = Path("/etc/os-release")  # not Ubuntu, whose chromium package only points to a snap
    return release.exists() and "ID=debian" in release.read_text().splitlines() and os.geteuid() == 0
