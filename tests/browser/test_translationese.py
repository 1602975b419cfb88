import re

from playwright.sync_api import expect

from tests.browser.driver import settle, visit
from tests.made_up import prose


def test_it_opens_on_fiction_and_a_bar_opens_onto_the_texts(app, page, corpora):
    visit(page, f"{app}/translationese")
    expect(page.get_by_text("so this page uses the catalog’s English fiction")).to_be_visible()
    expect(page.get_by_text("the model tells a translation from an original")).to_be_visible()
    page.get_by_test_id("stVegaLiteChart").first.click(position={"x": 60, "y": 42})
    expect(page.get_by_role("dialog").locator("mark")).to_have_count(12)


def test_an_uploaded_layout_gives_a_verdict_on_a_pasted_text(app, page, corpora):
    visit(page, f"{app}/translationese?show=verdict&chunk=400&sets=function-words")
    page.get_by_text("Use the UN corpus’s layout").click()
    english = "".join(prose(800, habit=("indeed", "lastly")[topic % 2], topic=topic) for topic in range(20))
    files = {"en.txt": english, "fr-en.txt": ("en\n" * 80 + "fr\n" * 80) * 10}
    page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    )
    expect(page.get_by_text("holding out runs of lines")).to_be_visible()
    page.get_by_role("link", name="Corpus").first.click()
    expect(page).not_to_have_url(re.compile("translationese"))
    visit(page, f"{app}/translationese?show=verdict&chunk=400&sets=function-words")
    expect(page.get_by_text("holding out runs of lines")).to_be_visible()
    page.get_by_text("Paste a text").click()
    page.get_by_role("textbox", name="A text", exact=True).fill(prose(1200, habit="lastly", topic=99))
    page.get_by_role("button", name="Judge it").click()
    expect(page.get_by_text("This reads as a translation")).to_be_visible()
    page.get_by_role("button", name="Remove the layout").click()
    expect(page.get_by_text("so this page uses the catalog’s English fiction")).to_be_visible()
    settle(page)
