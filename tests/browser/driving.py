"""Drives a page that holds a lab, and watches it for errors and outside requests."""

from urllib.parse import urlsplit

from melonlab.words import say
from web.tools.environment import find_chromium

PATIENCE_MS = 90_000
DESKTOP = {"width": 1366, "height": 768}
INSECURE_HOST = "course.test"  # loopback under another name, which browsers do not trust as they do 127.0.0.1
LOOPBACK = ("127.0.0.1", INSECURE_HOST)

# As if she had once chosen All panes, but with nothing in her storage for a test to come across.
PREFERS_ALL_PANES = """{
  const { getItem } = Storage.prototype;
  Storage.prototype.getItem = function (key) {
    return getItem.call(this, key) ?? (key === "melonlab layout" ? '"all"' : null);
  };
}"""


# Optimising the WebAssembly of each short-lived page would take a third of the tests' time.
UNOPTIMISED = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"


def launch_chromium(playwright, *more_flags):
    flags = ["--disable-quic", f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1", *more_flags]
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


class Lab:
    """One page in a context of its own. ``options`` are those of Playwright's ``new_context``.

    A ``newcomer`` gets the Simple layout, and anyone else All panes.
    ``problems`` collects console errors and outside requests. A test that expects some clears it.
    """

    def __init__(self, browser, site_url, newcomer=False, **options):
        defaults = {"viewport": DESKTOP, "locale": "en-US", "service_workers": "block"}
        self.site_url = site_url
        self.problems = []
        self.context = browser.new_context(**defaults | options)
        if not newcomer:
            self.context.add_init_script(PREFERS_ALL_PANES)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("console", self.note_message)
        self.context.on("weberror", lambda event: self.problems.append(f"uncaught: {event.error.stack}"))
        self.context.on("request", self.note_request)
        self.page = self.context.new_page()
        self.element = self.page.locator("melon-lab").first

    def note_message(self, message):
        if message.type == "error":
            self.problems.append(f"console: {message.text}")

    def note_request(self, request):
        address = urlsplit(request.url[:200])
        if address.scheme not in ("data", "blob", "file") and address.hostname not in LOOPBACK:
            self.problems.append(f"outside request: {request.url}")

    def open(self, fragment="", *, url=None, status="ready"):
        """Load the site (or ``url``) at ``#fragment``. With ``status=None``, do not wait for the lab."""
        self.page.goto((url or self.site_url) + (f"#{fragment}" if fragment else ""))
        return self.wait(status) if status else self

    def wait(self, status="ready"):
        """Wait until the lab has this status and has been painted. An error ends the wait at once."""
        self.paint()
        self.page.locator(f'melon-lab[status="{status}"], melon-lab[status="error"]').first.wait_for()
        self.paint()
        if status != "error" and self.element.get_attribute("status") == "error":
            shown = self.page.get_by_role("alert").all_inner_texts()
            raise AssertionError(f"the lab shows an error: {shown} {self.problems}")
        return self

    def paint(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def show(self, scene, *, status="ready"):
        """Set the element's scene, which is far quicker than opening a page."""
        self.element.evaluate("(lab, scene) => { lab.scene = scene; }", scene)
        return self.wait(status)

    def scene(self):
        return self.element.evaluate("lab => lab.scene")

    def summary(self):
        return self.element.evaluate("lab => lab.summary()")

    def wait_for_message(self, key):
        self.page.get_by_text(say("en", key)).first.wait_for()

    def open_file(self, name, content):
        """Open a table through the first file input, and wait until it is fitted."""
        before = self.scene().get("table")
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.element.locator("input[type=file]").first.set_input_files(file)
        self.page.wait_for_function(
            "([lab, before]) => (lab.scene.table ?? null) !== before",
            arg=[self.element.element_handle(), before],
        )
        return self.wait()

    def check(self):
        problems, self.problems = self.problems, []
        assert not problems, "\n".join(problems)
