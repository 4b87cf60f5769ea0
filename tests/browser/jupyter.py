"""Starts a JupyterLab on loopback, and drives one notebook in it."""

import json
import os
import re
import secrets
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect

SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}


@contextmanager
def jupyter_lab(home, packages):
    """Gives the address of ``home/work``. Its kernels import from ``packages``, and not from the checkout."""
    for plugin, settings in SETTINGS.items():
        file = home / "settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    token = secrets.token_hex()
    environment = {name: str(home / name) for name in (*folders, "JUPYTERLAB_WORKSPACES_DIR")} | {
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTER_TOKEN": token,
        "PYTHONPATH": str(packages),
    }
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        "--ServerApp.terminals_enabled=False",
        "--LanguageServerManager.autodetect=False",
        # These three would ask the internet.
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    log = home / "server.log"
    with (
        log.open("w") as written,
        subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=home / "work",
            env=os.environ | environment,
            stdout=written,
            stderr=written,
        ) as server,
    ):
        try:
            while not (address := re.search(r"http://127\.0\.0\.1:[1-9]\d*/", log.read_text())):
                with suppress(subprocess.TimeoutExpired):
                    pytest.fail(f"JupyterLab ended with {server.wait(0.1)}:\n{log.read_text()}")
            yield address[0], token
        finally:
            server.terminate()


class Notebook:
    """Its code cells are counted from 0."""

    PANEL = "jupyterapp.shell.currentWidget"

    def __init__(self, page, file):
        self.page, self.file = page, file
        self.cells = page.locator(".jp-Notebook .jp-CodeCell")

    def wait_for_kernel(self):
        self.page.wait_for_function(
            f"window.jupyterapp && {self.PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"
        )

    def command(self, name):
        self.page.evaluate("name => jupyterapp.commands.execute(name).then(() => {})", name)

    def start(self, code):
        """Add a cell at the end, and set it running."""
        count = self.cells.count()
        self.page.evaluate(
            f"""source => {{
              const {{ content }} = {self.PANEL};
              content.model.sharedModel.addCell({{ cell_type: "code", source }});
              content.activeCellIndex = content.widgets.length - 1;
              content.deselectAll();
              jupyterapp.commands.execute("notebook:run-cell");
            }}""",
            code,
        )
        return self.cells.nth(count)

    def run(self, code):
        cell = self.start(code)
        expect(cell.locator(".jp-InputPrompt")).to_have_text(re.compile(r"\[\d+\]"))
        return cell

    def printed(self, expression):
        output = self.run(f"print({expression})").locator(".jp-OutputArea-output")
        expect(output).to_have_text(re.compile(r"\S"))  # it may be drawn after the cell is numbered
        return output.text_content().strip()

    def lab(self, cell, status="ready"):
        """The lab in a cell, or in the cell of that number, once it is in view and has this status."""
        cell = self.cells.nth(cell) if isinstance(cell, int) else cell
        element = cell.locator("[status]")
        element.scroll_into_view_if_needed()
        expect(element).to_have_attribute("status", status)
        return element

    def saved(self):
        self.page.evaluate(f"{self.PANEL}.context.save()")
        return json.loads(self.file.read_bytes())
