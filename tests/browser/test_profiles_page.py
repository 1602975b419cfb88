import io
import re
from pathlib import Path

import openpyxl
from playwright.sync_api import expect

from tests.browser.driver import settle, visit


def lead(page):
    return page.locator(".tattr-lead:visible").last


def download(page, *buttons):
    with page.expect_download() as waiting:
        for name in buttons:
            page.get_by_role("button", name=name).locator("visible=true").first.click()
    page.keyboard.press("Escape")
    return waiting.value.suggested_filename, Path(waiting.value.path()).read_bytes()


def test_a_measure_opens_its_passages(app, page, corpora):
    visit(page, f"{app}/profiles?corpus=ghosts")
    expect(lead(page)).to_contain_text("over the same passages")
    page.locator('[aria-roledescription="point"][aria-label*="Sharp"]').nth(2).click()
    expect(page).to_have_url(re.compile(r"passages\?.*feature=contraction.*by=Sharp"))
    expect(page.locator("mark").first).to_be_visible()


def test_tabs_follow_the_url_and_a_word_and_a_leaf_open_their_passages(app, page, corpora):
    visit(page, f"{app}/profiles?corpus=ghosts&tab=words")
    page.get_by_test_id("stVegaLiteChart").get_by_text("because", exact=True).click()
    expect(page).to_have_url(re.compile(r"passages\?.*feature=because"))
    settle(page)
    page.get_by_role("link", name="Profiles").click()
    page.get_by_role("tab", name="Tree and map").click()
    expect(lead(page)).to_contain_text("With shared content taken out")
    page.get_by_text("Left in", exact=True).click()
    expect(lead(page)).to_contain_text("another’s version")
    settle(page)
    page.get_by_test_id("stVegaLiteChart").get_by_text(re.compile(r"^Archer, \w+ 3$")).click()
    expect(lead(page)).to_contain_text(re.compile(r"Archer, \w+ 3: shaded"))


def test_results_can_be_taken_away(app, page, corpora):
    visit(page, f"{app}/profiles?corpus=ghosts")
    name, data = download(page, "Download chart", "SVG")
    assert name == "tattr-wording.svg" and b"Sentence length" in data
    rows = list(
        openpyxl.load_workbook(io.BytesIO(download(page, "Download table", "Excel")[1])).active.values
    )
    assert rows[0][0] == "Measure" and len(rows) == 5
    assert page.get_by_role("button", name="Download as CSV").count() == 0  # Streamlit's doesn't escape
    assert b"Translations by Archer and Sharp" in download(page, "Download a report")[1]
