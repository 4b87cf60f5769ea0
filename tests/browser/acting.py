"""Things that a person does in the page, for the tests of her work."""

import json

from playwright.sync_api import expect

from browser.waiting import box_of, until


def button(within, name):
    return within.get_by_role("button", name=name, exact=True).first


def setting(lab, name):
    return lab.page.locator(f"[data-setting={name}]").first


def type_setting(lab, name, text):
    box = setting(lab, name).locator("input[type=text]")
    box.fill(text)
    box.press("Enter")


def tab(lab, name):
    lab.page.locator(f"[data-tab={name}]").first.click()


def on_plot(lab, across, down):
    box = box_of(lab.page.locator("[data-figure=plot]").first)
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def cell(lab, row, column, within=".data-pane"):
    return lab.page.locator(f'{within} tr[data-row="{row}"] [aria-colindex="{column + 2}"]')


def type_into(lab, place, typed):
    expect(place).not_to_be_empty()
    place.dblclick()
    place.locator("input").fill(typed)
    lab.page.keyboard.press("Enter")


def pick(lab, name, content, status="ready"):
    """With ``status=None``, do not wait for the lab."""
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    lab.element.locator("input[type=file]").first.set_input_files(file)
    return lab.wait(status) if status else lab


def share(lab, way):
    if not lab.page.locator("dialog").count():
        lab.element.locator("[data-dialog=share]").first.click()
    dialog = lab.page.locator("dialog").first
    button(dialog, way).click()
    return dialog


def close(lab):
    lab.page.keyboard.press("Escape")
    lab.page.locator("dialog").wait_for(state="detached")


def link_of(lab):
    link = until(share(lab, "Link").locator("[data-share=link]").input_value)
    close(lab)
    return link


def saved(lab, name):
    """The path of the file that this button of Share → Files saves."""
    with lab.page.expect_download() as saving:
        button(share(lab, "Files"), name).click()
    close(lab)
    return saving.value.path()


def saved_scene(lab):
    return json.loads(saved(lab, "Save scene file").read_bytes())


def reload(lab, status="ready"):
    lab.page.reload()
    return lab.wait(status) if status else lab
