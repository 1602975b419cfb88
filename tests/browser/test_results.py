import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driver import STREAMLIT, new_page, running_app, settle, visit


def parameters(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def click_mark(page, kind, label):
    """Vega names each mark after its fields. Text lies over the bars, as it does for a visitor's pointer."""
    page.locator(f'[class*="{kind}"] svg [aria-label*="{label}"]').first.click(force=True)


def test_accuracy_opens_passages_and_chooses_models(corpora, app, page):
    visit(page, f"{app}/accuracy?corpus=six-plays&k=40&features=punct1&works=Rosmersholm,Little Eyolf")
    # The chosen row has too few features, and the rest go on without it.
    expect(page.get_by_test_id("stAlert").first).to_contain_text("k is 40")
    click_mark(page, "st-key-chart-models", "row: Word pairs")
    expect(page.locator(".tattr-lead").first).to_contain_text(re.compile(r"\d+%.*chance is 50%"))
    settle(page)
    assert parameters(page)["features"] == "word2"
    expect(page.get_by_text("after learning from the other texts")).to_be_visible()

    click_mark(page, "st-key-chart-confusion", "Really by: Archer")
    page.wait_for_url(re.compile("/passages.*spans="))
    settle(page)
    expect(page.get_by_text("Archer, rightly named")).to_be_visible()


def test_fingerprints_are_struck_out_restored_and_opened(corpora, app, page):
    visit(page, f"{app}/fingerprints?corpus=ghosts&features=word1")
    first = page.locator(".st-key-evidence-1 b")
    name = first.inner_text()
    page.get_by_role("button", name="Strike out", exact=True).first.press("Enter")
    expect(page.locator(".tattr-lead", has_text="Without what is struck out")).to_be_visible()
    page.get_by_text("Strike out period features").click()
    page.wait_for_url(re.compile("struck=all"))
    settle(page)
    expect(first).not_to_have_text(name)
    page.get_by_role("button", name="Restore").click()
    expect(first).to_have_text(name)
    settle(page)

    uses = page.locator(".st-key-evidence-1").get_by_role("link").inner_text().split()[0]
    click_mark(page, "st-key-chart-fingerprint-Archer", "rank: 1;")
    page.wait_for_url(re.compile("/passages.*feature="))
    settle(page)
    assert (parameters(page)["set"], parameters(page)["by"]) == ("word1", "Archer")
    expect(page.locator(".tattr-lead").first).to_contain_text(re.compile(rf"\b{uses}\b"))


def test_confounds_runs_its_slow_parts_on_request(corpora, app, page):
    visit(page, f"{app}/confounds?corpus=six-plays&features=frequent-words")
    expect(page.locator(".tattr-lead").first).to_contain_text("contemporaneous but not parallel")
    page.get_by_role("button", name="Shuffle the names").click()
    expect(page.get_by_text("too few works to rule out luck")).to_be_visible()
    visit(page, page.url)
    expect(page.get_by_text("too few works to rule out luck")).to_be_visible()
    expect(page.get_by_role("button", name="Try six sample lengths")).to_be_visible()
    page.get_by_role("link", name="See the accuracy without topic and edition features").click()
    expect(page.get_by_text("Without what is struck out")).to_be_visible()


def test_settings_from_another_page_are_in_sight(app, page):
    visit(page, f"{app}/attribute?corpus=gospels&words=500&struck=all:period")
    expect(page.get_by_role("spinbutton", name="Sample length in words")).to_be_visible()
    expect(page.get_by_text("Struck out of this model: all period features")).to_be_visible()


def test_one_chosen_translator_is_an_invitation_and_not_an_error(app, page):
    visit(page, f"{app}/fingerprints?corpus=gospels&translators=Darby")
    expect(page.locator(".tattr-lead")).to_contain_text("Only Darby is chosen")
    assert page.get_by_test_id("stAlert").count() == 0
    page.get_by_role("button", name="Compare them all").click()
    expect(page.locator(".tattr-lead")).to_contain_text("Weymouth by")


def test_back_returns_to_the_same_figure_in_one_step(corpora, app, page):
    visit(page, f"{app}/accuracy?corpus=ibsen&features=punct2&works=Ghosts")
    address, lead = page.url, page.locator(".tattr-lead").first.inner_text()
    entries = page.evaluate("history.length")
    click_mark(page, "st-key-chart-confusion", "Really by: Archer")
    expect(page.get_by_text("shaded, in")).to_be_visible()
    settle(page)
    page.get_by_role("link", name="Profiles").click()
    expect(page.get_by_text("How large are the gaps?")).to_be_visible()
    settle(page)
    assert page.evaluate("history.length") == entries + 2
    page.go_back()
    expect(page.get_by_text("shaded, in")).to_be_visible()
    page.go_back()
    expect(page.locator(".tattr-lead").first).to_have_text(lead)
    assert page.url == address


def test_the_features_box_can_be_emptied(app, page):
    visit(page, f"{app}/fingerprints?corpus=gospels")
    box = page.locator('[class*="st-key-widget-features"]')
    box.get_by_role("button", name="Clear").click()
    settle(page)
    box.get_by_role("combobox").fill("Word pairs")
    page.get_by_role("option", name="Word pairs", exact=True).click()
    page.wait_for_url(re.compile("features="))
    assert parameters(page)["features"] == "word2"


def test_a_setting_that_no_longer_fits_is_named_and_can_be_dropped(app, page):
    visit(page, f"{app}/fingerprints?corpus=gospels&translators=Darby,Nobody&words=500")
    expect(page.get_by_test_id("stAlert")).to_contain_text("no translator “Nobody”")
    page.get_by_role("button", name="Go on without that setting").click()
    expect(page.get_by_text("The evidence")).to_be_visible()
    assert parameters(page) == {"corpus": "gospels", "words": "500"}


def test_a_choice_in_a_closed_panel_does_not_come_back(app, page):
    visit(page, f"{app}/passages?corpus=gospels&marks=off")
    page.get_by_role("button", name="Show").click()
    page.get_by_text("Least sure first").click()
    page.wait_for_url(re.compile("order="))
    settle(page)
    page.keyboard.press("Escape")
    page.get_by_title("Read on from here").first.click()
    page.get_by_title(re.compile("Correct this row")).first.click()
    expect(page.get_by_role("button", name="Merge with the row below")).to_be_visible()
    assert "order" not in parameters(page)


@pytest.fixture
def hosted():
    with running_app(command=STREAMLIT) as address:
        yield address


def test_a_marker_list_outlasts_a_reload_and_stays_with_its_corpus(corpora, hosted, browser):
    page = new_page(browser, owner=False)
    visit(page, f"{hosted}/passages?corpus=gospels&words=500")
    upload = {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"marvel: lo, behold"}
    page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(upload)
    page.wait_for_url(re.compile("markers=own"))
    page.reload()
    expect(page.get_by_role("button", name="marvel").first).to_be_visible()
    settle(page)

    stranger = new_page(browser, owner=False)
    visit(stranger, page.url)
    expect(stranger.get_by_test_id("stAlert")).to_contain_text("list of cohesive markers")

    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="Ghosts").first.click()
    page.wait_for_url(re.compile("corpus=ghosts"))
    assert "markers" not in parameters(page)
    for each in (page, stranger):
        each.context.close()
