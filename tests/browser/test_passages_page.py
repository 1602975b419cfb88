import re

import pytest
from playwright.sync_api import expect

from tattr.analysis import counting
from tattr.analysis.passages import search
from tattr.corpus.loading import open_corpus
from tattr.datasets.protocol import CONTROLLED
from tests.browser.driver import settle, visit

pytestmark = pytest.mark.usefixtures("corpora")


def rows(page):
    return page.locator(".tattr-rows .row:not(.names)")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()
    settle(page)


def test_reading_paging_jumping_and_the_legend(app, page):
    visit(page, f"{app}/passages?corpus=ghosts")
    expect(page.get_by_role("columnheader")).to_have_text(
        list(map(re.compile, ["Source", "Archer", "Sharp"]))
    )
    press(page, "Next page")
    expect(page.locator(".tattr-bar").first).not_to_contain_text("Rows 1–")
    page.get_by_role("combobox", name="Go to").click()
    page.get_by_role("option").last.click()
    expect(rows(page).first.locator(".heading").last).to_have_text(re.compile("ACT III"))
    press(page, "adversative")
    markers = page.locator(".tattr-rows .marker")
    assert {each.get_attribute("title") for each in markers.all()} == {"adversative"}
    word = markers.first.inner_text().lower()
    markers.first.click()
    expect(page.locator(".tattr-lead")).to_contain_text(f"uses of “{word}”")


def test_a_linked_feature_shows_its_count_and_its_choices(app, page):
    corpus = open_corpus("ghosts")
    hits = counting.hits_of(corpus, CONTROLLED, "word1", "quite")
    visit(page, f"{app}/passages?corpus=ghosts&set=word1&feature=quite&by=Sharp")
    expect(page.locator(".tattr-lead")).to_contain_text(
        f"Sharp uses “quite” {sum(hits['translator'] == 'Sharp')} times"
    )
    assert "view=" not in page.url  # a longer address would be a step of history, and trap Back
    for row in rows(page).all():
        assert "quite" in row.get_by_role("cell").last.locator("mark").first.inner_text().lower()
    page.get_by_role("combobox", name="Look for").click()
    page.get_by_role("option", name="A word or phrase").click()
    page.get_by_role("textbox", name="Word or phrase").fill("Quite")
    page.keyboard.press("Enter")
    expect(page.locator(".tattr-lead")).to_contain_text("Sharp uses “Quite”")
    page.get_by_text("Choices", exact=True).click()
    same = page.locator(".tattr-bars button", has_text="quite").first
    count = int(same.locator("span").nth(1).inner_text())
    same.click()
    expect(page.locator(".tattr-bars .on")).to_be_visible()
    settle(page)
    assert set(map(str.lower, page.locator(".counterpart").all_inner_texts())) == {"quite"}
    assert rows(page).count() <= min(count, 15)
    press(page, "Download these quotations")
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").locator("visible=true").click()
    assert "Passage,Source,Archer,Sharp" in download.value.path().read_text(encoding="utf-8")


def test_linked_passages_are_shaded(app, page):
    start = int(search.find_words(open_corpus("ghosts"), CONTROLLED, "the sun").hits["start"].iloc[0])
    visit(page, f"{app}/passages?corpus=ghosts&spans=0.{start}.{start + 7}_9.1.2&about=<b>A *link*")
    expect(page.locator(".tattr-lead")).to_have_text("<b>A *link*: shaded, in 1 row.")
    expect(page.locator(".chosen")).to_have_text(re.compile(r"the\s+sun", re.IGNORECASE))


def test_a_correction_outlasts_a_reload_and_can_be_undone(app, page):
    visit(page, f"{app}/passages?corpus=ghosts&marks=off")
    second = rows(page).nth(1).get_by_role("cell").first.inner_text()
    rows(page).first.get_by_title("Correct this row").click()
    press(page, "Merge with the row below")
    page.reload()
    expect(rows(page).first).to_contain_text(second)
    rows(page).first.get_by_title("Correct this row").click()
    page.get_by_role("button", name="Cut here").nth(1).click()
    expect(page.locator(".cut.on")).to_be_visible()
    press(page, "Split the row")
    expect(rows(page).nth(1).locator(".gap")).to_have_text(["—", "—"])
    for _ in range(2):
        page.get_by_role("button", name="Undo the last").click()
        settle(page)
    expect(page.get_by_role("button", name="Undo the last")).to_have_count(0)
    expect(rows(page).nth(1).get_by_role("cell").first).to_have_text(second)


def test_a_word_lights_its_counterparts_under_the_mouse_and_the_keyboard(app, page):
    visit(page, f"{app}/passages?corpus=ghosts&q=orphanage")
    page.locator("mark [data-links]").first.hover()
    lit = [re.compile("asyl", re.IGNORECASE), *[re.compile("orphanage", re.IGNORECASE)] * 2]
    expect(page.locator(".lit")).to_have_text(lit)
    page.mouse.move(0, 0)
    expect(page.locator(".lit")).to_have_count(0)
    page.locator('[data-links][tabindex="0"]').press("ArrowDown")
    expect(rows(page).first.get_by_role("cell").nth(1).locator(".lit:focus")).to_be_visible()
    expect(rows(page).first.get_by_role("cell").first.locator(".lit").first).to_be_visible()


def test_guessing_reveals_the_answer_and_the_clues(app, page):
    visit(page, f"{app}/passages?corpus=ghosts&view=guess")
    expect(page.locator(".tattr-passage mark")).to_have_count(0)
    press(page, "Archer")
    expect(page.locator(".tattr-lead")).to_have_text(re.compile("Right: this is Archer|No: this is Sharp"))
    expect(page.locator(".tattr-passage mark").first).to_be_visible()
    press(page, "Another passage")
    expect(page.locator(".tattr-lead")).to_have_text("Who translated this?")


def test_the_keyboard_turns_pages_and_reaches_markers_and_corrections(app, page):
    focused = page.locator(":focus")
    visit(page, f"{app}/passages?corpus=ghosts")
    page.get_by_role("button", name="Next page").first.focus()
    for _ in range(2):
        position = page.locator(".tattr-bar").first.text_content()
        page.keyboard.press("Enter")
        expect(page.locator(".tattr-bar").first).not_to_have_text(position)
        settle(page)
    rows(page).nth(2).get_by_title("Correct this row").press("Enter")
    expect(focused).to_have_accessible_name("Cut here")
    page.get_by_role("button", name="Cancel").press("Enter")
    expect(rows(page).nth(2).get_by_title("Correct this row")).to_be_focused()
    settle(page)
    page.locator('.marker[tabindex="0"]').press("ArrowRight")
    expect(page.locator(".tattr-rows .marker").nth(1)).to_be_focused()
    word = focused.inner_text().lower()
    page.keyboard.press("Enter")
    expect(page.locator(".tattr-lead")).to_contain_text(f"of “{word}”")
