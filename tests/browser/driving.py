"""Drives a page that holds a lab, and watches it for errors and outside requests."""

from urllib.parse import urlsplit

from web.tools.environment import find_chromium

PATIENCE_MS = 90_000
DESKTOP = {"width": 1366, "height": 768}


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-quic"])


class Lab:
    """One page in a context of its own. ``options`` are those of Playwright's ``new_context``.

    ``problems`` collects console errors and outside requests. A test that expects some clears it.
    """

    def __init__(self, browser, site_url, **options):
        defaults = {"viewport": DESKTOP, "locale": "en-US", "service_workers": "block"}
        self.site_url = site_url
        self.problems = []
        self.context = browser.new_context(**defaults | options)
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
        if address.scheme not in ("data", "blob", "file") and address.hostname != "127.0.0.1":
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

    def check(self):
        problems, self.problems = self.problems, []
        assert not problems, "\n".join(problems)
