from playwright.sync_api import expect

from tests.browser.driver import settle, visit


def test_a_source_words_rendering_is_opened_corrected_and_put_back(corpora, app, page):
    visit(page, f"{app}/passages?corpus=ghosts&view=choices")
    page.locator(".tattr-divergences button", has_text="sofaen").click()
    expect(page.locator(".tattr-lead")).to_contain_text("Where the source has “sofaen”")
    bar = page.locator(".tattr-bars button", has_text="couch").first.locator("span").nth(1)
    count = int(bar.inner_text())
    bar.click()
    expect(page.locator(".tattr-bars .on")).to_be_visible()
    settle(page)
    expect(page.locator(".tattr-rows mark").first).to_have_text("sofaen")
    page.get_by_role("button", name="Correct one").click()
    page.get_by_role("dialog").get_by_text("couch", exact=True).click()
    page.get_by_role("button", name="Save: Sharp has nothing").click()
    expect(bar).to_have_text(str(count - 1))
    page.reload()
    expect(bar).to_have_text(str(count - 1))
    page.get_by_role("button", name="Undo the last").click()
    expect(bar).to_have_text(str(count))
