"""The end of a fit, and the ways between it and the steps."""

from playwright.sync_api import expect

from browser.acting import button


def test_the_result_stands_just_after_the_last_step(lab):
    page = lab.show({"data": "watermelon-2.0"}).page
    caption, working = page.locator(".caption"), page.locator(".worked-pane")
    expect(caption).to_have_text("Result · A tree of 9 leaves, 4 deep")
    expect(working).to_contain_text("It first asks about texture")
    button(page, "Step back").click()
    expect(caption).to_contain_text("Step 5 of 5")
    expect(working).to_contain_text("Split node")
    button(page, "Step forward").click()
    button(page, "Step from the start").click()
    expect(working).to_contain_text("Split node 1 on texture")


def test_a_books_svm_keeps_its_solution_and_a_network_has_a_way_back(lab):
    page = lab.show({"data": "lihang-7.1"}).page
    expect(page.locator(".worked .sheet h3")).to_have_text(
        [
            "2 of 3 training rows are support vectors",
            "Where does the boundary end up, and which rows hold it there?",
        ]
    )
    lab.show({"model": "mlp", "data": "xor-gate", "settings": {"max_iter": 3}})
    button(page, "Last step").click()
    button(page, "See the result").click()
    expect(page.locator(".fit-result")).to_contain_text("after 3 epochs")


def test_the_full_trees_score_is_told_once_and_is_one_click_away(lab):
    page = lab.show({"data": "diabetes", "model": "cart"}).page
    expect(page.locator(".fit-result")).to_contain_text("the full tree's is")
    expect(page.locator(".messages")).not_to_contain_text("the full tree's is")
    button(page, "Show the full tree").click()
    expect(page.locator(".fit-result")).to_contain_text("So the model is no better than that")
