"""The views made for tables, as someone uses them."""

import re

from playwright.sync_api import expect


def tabs(lab, pane):
    return lab.page.locator(f".{pane}-pane [role=tab]").evaluate_all("all => all.map(tab => tab.dataset.tab)")


def figure(lab, name):
    return lab.page.locator(f'[data-figure="{name}"]')


def test_the_views_appear_only_where_they_have_something_to_say(lab):
    for data in ("moons", "watermelon-2.0"):
        lab.show({"model": "cart", "data": data})
        assert not {"columns", "mistakes", "reliance"} & {*tabs(lab, "data"), *tabs(lab, "model")}

    numbers = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g", "year"]
    lab.show({"model": "cart", "data": "penguins", "settings": {"ignored": numbers}})
    expect(figure(lab, "columns")).to_have_attribute("aria-label", re.compile("first: island, sex"))


def test_columns_narrow_to_a_node_and_turn_pages(lab):
    settings = {"data_tab": "columns", "max_depth": 2, "focus": "node:1"}
    lab.show({"model": "cart", "data": "wine", "settings": settings})
    expect(lab.page.locator(".data-pane")).to_contain_text("Node 2:")
    lab.page.get_by_role("button", name="All rows").click()
    expect(lab.page.locator(".data-pane")).to_contain_text("133 training rows")
    lab.page.get_by_role("button", name="Less telling columns").click()
    expect(lab.page.get_by_role("button", name="More telling columns")).to_be_enabled()
    assert lab.wait().scene()["settings"]["first_column"] > 1


def test_a_bar_chooses_the_column_to_vary_and_a_mistake_is_explained(lab):
    settings = {"model_tab": "reliance", "data_tab": "mistakes", "max_depth": 1}
    lab.show({"model": "cart", "data": "iris", "settings": settings})
    expect(figure(lab, "effect")).to_have_attribute("aria-label", re.compile("with petal length"))
    figure(lab, "reliance").click(position={"x": 20, "y": 80})  # the second bar
    expect(figure(lab, "effect")).to_have_attribute("aria-label", re.compile("with petal width"))

    first = lab.page.locator(".columns-mistakes li").first
    predicted = first.locator("b").nth(1).inner_text()
    first.get_by_role("button", name="Why?").click()
    expect(lab.page.locator('dialog [data-result="prediction"]')).to_have_text(predicted)
    expect(lab.page.locator("dialog .evaluate-working")).to_contain_text("petal")
    lab.page.keyboard.press("Escape")
    expect(lab.page.locator("dialog")).to_have_count(0)


def test_show_brings_a_view_to_two_drawn_columns(open_lab):
    lab = open_lab("data=moons&show=columns")
    expect(figure(lab, "columns")).to_be_visible()


def test_a_slice_keeps_its_judgement_when_the_stream_that_brought_it_ends_late(lab):
    lab.element.evaluate("""({ lab: { client } }) => {
      client.stream = async function* (name, args) {
        yield* Object.getPrototypeOf(client).stream.call(client, name, args);
        if (name !== "plot.fidelity") return;
        await new Promise((resolve) => setTimeout(resolve, 1000));  // as behind another panel's long question
        delete client.stream;
      };
    }""")
    lab.show({"model": "cart", "data": "iris", "settings": {"data_tab": "plot", "regions": "on"}})
    lab.page.wait_for_function("!Object.hasOwn(document.querySelector('melon-lab').lab.client, 'stream')")
    expect(lab.wait().page.locator(".data-pane")).to_contain_text("Other features held still.")
