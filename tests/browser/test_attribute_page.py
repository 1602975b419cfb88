from playwright.sync_api import expect

from tests.browser.driver import settle, visit


def test_an_example_is_judged_with_no_click_and_its_clues_open(app, page):
    visit(page, f"{app}/attribute?corpus=gospels")
    expect(page.locator(".tattr-lead")).to_contain_text("Weymouth: the style")
    expect(page.locator(".tattr-passage .clue0").first).to_be_visible()
    page.locator(".tattr-clues button").first.click()
    settle(page)
    page.locator(".tattr-quotations button").last.click()
    expect(page.get_by_text("About word")).not_to_contain_text("About word 1 of")
    settle(page)
    before = page.get_by_text("About word").inner_text()
    strip = page.get_by_test_id("stVegaLiteChart").last
    strip.click(position={"x": strip.bounding_box()["width"] / 3, "y": 20})
    expect(page.get_by_text("About word")).not_to_have_text(before)


def test_a_play_judged_against_the_gospels_leads_to_other_candidates(app, page, corpora):
    visit(page, f"{app}/attribute?corpus=gospels&from=upload")
    play = (corpora / "ibsen_more/Sharp_DollsHouse.txt").read_bytes()
    page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(
        {"name": "anonymous.txt", "mimeType": "text/plain", "buffer": play}
    )
    expect(page.get_by_text("Only Darby, Weymouth and Young")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Choose other candidates").click()
    page.get_by_role("button", name="Ibsen: all eight").click()
    expect(page.locator(".tattr-lead")).to_contain_text("Sharp: the style")
    settle(page)
    assert "from=upload" in page.url
    page.reload()
    expect(page.get_by_text("anonymous.txt", exact=True)).to_be_visible()
    expect(page.locator(".tattr-lead")).to_contain_text("Sharp: the style")


def test_a_change_of_hand_comes_before_the_figures_for_the_whole(app, page):
    visit(page, f"{app}/attribute?corpus=gospels&example=Two+hands")
    expect(page.locator("h2").first).to_have_text("Along the text")


def test_uploads_and_a_pasted_text_outlast_a_visit_to_another_page_and_a_reload(app, page, corpora):
    visit(page, f"{app}/attribute?corpus=ibsen&from=upload")
    files = {
        "<b>one</b>.txt": (corpora / "ibsen_more/Sharp_DollsHouse.txt").read_bytes(),
        "empty.txt": b"",
        "two.txt": (corpora / "other_editions/Archer_Ghosts_Heinemann.txt").read_bytes(),
    }
    page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    expect(page.locator(".tattr-lead")).to_contain_text(["named for 2 of the 2 texts", "Sharp: the style"])
    expect(page.get_by_test_id("stAlert")).to_contain_text("empty.txt")
    page.get_by_role("combobox", name="Look closer at").click()
    page.get_by_role("option", name="two.txt").click()
    expect(page.get_by_test_id("stAlert")).to_contain_text("the same translation as Archer’s Ghosts")
    expect(page.get_by_role("columnheader", name="Sharp 1911")).to_be_visible()

    page.get_by_text("Paste a text").click()
    page.get_by_role("textbox", name="A text", exact=True).fill("It was a dark night, and nobody came.")
    page.get_by_role("button", name="Judge it").click()
    expect(page.locator(".tattr-lead")).to_contain_text("Undecided: 8 words")
    for title in ("Corpus", "Attribute"):
        page.get_by_role("link", name=title, exact=True).click()
        settle(page)
    expect(page.locator(".tattr-lead")).to_contain_text("Undecided: 8 words")
    page.reload()
    expect(page.locator(".tattr-lead")).to_contain_text("Undecided: 8 words")
