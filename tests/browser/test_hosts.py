"""The runtime starts on careless hosts, and says what is wrong on those where it cannot."""

from playwright.sync_api import expect

from browser.driving import INSECURE_HOST, PATIENCE_MS
from browser.hosting import Host
from browser.sandboxing import printed
from web.tools.shell import SITE

CORS = {"Access-Control-Allow-Origin": "*"}
LAB = '<!doctype html><melon-lab model="svm" data="moons" lang="en"></melon-lab>'
NOTE_REGISTRATIONS = (
    "registered = []; ServiceWorkerContainer.prototype.register = url => registered.push(url)"
)


def test_plain_http_with_wrong_content_types(open_lab):
    with Host(types={".js": "text/plain", ".bin": "text/html"}) as host:
        lab = open_lab("model=svm", url=host.url.replace("127.0.0.1", INSECURE_HOST), service_workers="allow")
        assert not lab.page.evaluate("isSecureContext")
        assert lab.summary()["scores"]["train"] > 0.8


def test_a_module_script_from_another_origin_installs_nothing(open_lab):
    with Host(headers=CORS) as site:
        page = f'{LAB}<script type="module" src="{site.url}melonlab.js?v=1"></script>'
        with Host(pages={"/": page}) as course:
            lab = open_lab(url="about:blank", status=None, service_workers="allow")
            lab.page.clock.install()
            lab.page.add_init_script(NOTE_REGISTRATIONS)
            lab.open(url=course.origin)
            assert lab.summary()["scores"]["train"] > 0.8
            lab.page.clock.run_for(1500)  # longer than the site waits before it does
            assert lab.page.evaluate("registered") == []
            assert printed(lab, "print(6 * 7)") == "42\n"


def test_a_sandboxed_iframe(open_lab):
    with Host(headers=CORS) as site:
        page = (
            f'<iframe sandbox="allow-scripts" width="1200" height="700" src="{site.url}#model=svm"></iframe>'
        )
        with Host(pages={"/": page}) as course:
            framed = (
                open_lab(url=course.origin, status=None).page.frame_locator("iframe").locator("melon-lab")
            )
            expect(framed).to_have_attribute("status", "ready", timeout=PATIENCE_MS)
            assert framed.evaluate("lab => lab.summary()")["model"] == "svm"
            assert framed.evaluate("({ lab }) => lab.code.run('print(6 * 7)')")


def failure_shown(lab, key):
    lab.wait_for_message(key)
    lab.page.close()
    lab.problems.clear()  # the browser logs what it refused


def test_another_origin_without_the_cors_header_is_told_of_it(open_lab, host):
    with Host(pages={"/": f'{LAB}<script src="{host.url}melonlab.js"></script>'}) as course:
        failure_shown(open_lab(url=course.origin, status="error"), "runtime.cross_origin")


def test_a_policy_that_forbids_the_worker_is_named(open_lab):
    with Host(headers={"Content-Security-Policy": "worker-src 'self'"}) as host:
        failure_shown(open_lab(url=host.url, status="error"), "runtime.blocked")


def test_the_site_opened_from_a_disk_points_to_the_single_file(open_lab):
    failure_shown(open_lab(url=(SITE / "index.html").as_uri(), status="error"), "runtime.needs_server")
