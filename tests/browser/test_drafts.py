"""What is typed into a dialog and not yet used outlasts a reload, and stays in its own lab."""

from playwright.sync_api import expect

from browser.acting import button, close, reload
from browser.test_embedding import page_with
from melonlab.words import say

TEXT = "secret y\n1 a\n2 b"


def table_box(element):
    button(element, say("en", "data.all")).click()
    button(element, "Type or paste a table…").click()
    return element.locator(".paste-box")


def weight_box(element):
    element.evaluate("""({ shadowRoot }) => {
      for (const folded of shadowRoot.querySelectorAll("details")) folded.open = true;
    }""")
    button(element, "Type the weights…").click()
    return element.locator(".network-start input").first


def stored(lab):
    """What a reload at this moment would find."""
    lab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    return lab.page.evaluate("JSON.stringify(sessionStorage)")


def test_a_table_and_weights_outlast_a_reload_in_their_own_lab_until_they_are_used(open_lab, host):
    labs = '<melon-lab model="mlp" data="xor-gate" max_iter="1" layout="all"></melon-lab>' * 2
    host.pages["/two.html"] = page_with(labs, host.url)
    lab = open_lab(url=host.origin + "/two.html")
    first, second = lab.page.locator("melon-lab").all()
    weight_box(first).fill("1/3")
    close(lab)
    table_box(first).fill(TEXT)
    assert "secret" not in str(lab.scene())

    reload(lab)
    second.scroll_into_view_if_needed()
    assert table_box(second).input_value() == ""
    close(lab)
    assert weight_box(second).input_value() != "1/3"
    close(lab)
    assert weight_box(first).input_value() == "1/3"
    button(first, "Start from these").click()
    expect(lab.page.locator("dialog")).to_have_count(0)
    assert table_box(first).input_value() == TEXT
    button(first, "Read").click()
    lab.page.wait_for_function("sessionStorage.length && !JSON.stringify(sessionStorage).includes('1 a')")
    assert "1/3" not in stored(lab)


def test_a_classs_answers_and_a_text_too_long_for_the_tab_are_not_kept(lab):
    lab.show({"data": "iris"})
    table_box(lab.element).fill("student,variant,margin\nZelda,1,2")
    assert "Zelda" in stored(lab)
    button(lab.element, "Read").click()
    expect(lab.page.locator(".paste-box")).to_have_count(0)
    assert "Zelda" not in stored(lab)
    close(lab)
    lab.element.evaluate("({ lab }) => lab.drafts.write('table', { text: 'x'.repeat(6e6) })")
    assert "penguins" in stored(lab.show({"data": "penguins"}))
