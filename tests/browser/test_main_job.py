"""From two uploaded files to every result, under names and with words that are all markup."""

import html
import re

import pytest
from playwright.sync_api import expect

from tattr.corpus.storage import store
from tests.browser.driver import running_app, settle, visit
from tests.browser.test_corpus_page import choice_of, lead, upload

PAGES = [
    "Corpus",
    "Accuracy",
    "Fingerprints",
    "Passages",
    "Attribute",
    "Profiles",
    "Confounds",
    "Translationese",
]
ARCHER, SHARP = "<img src=x> $a$ Archer", "**Sharp** [x](y) :smile:"
ASIDE = "Good heavens <img src=x> $b$ **c**"
MADE_BY_MARKUP = 'img[src="x"], .katex, a[href="y"], strong:text-is("Sharp"), strong:text-is("c")'


def turn_to(page, title):
    page.get_by_role("link", name=title, exact=True).click()
    expect(page).to_have_title(f"{title} · Tattr")
    expect(lead(page).first).to_be_visible()
    if title != "Accuracy":  # whose heat map goes on filling
        settle(page)
    assert page.locator(MADE_BY_MARKUP).count() == 0
    assert "😄" not in page.inner_text("body")


def test_two_uploads_give_an_accuracy_a_fingerprint_and_a_passage(app, page, corpora):
    plays = {
        name: (corpora / "ibsen" / name).read_bytes() for name in ("Archer_Ghosts.txt", "Sharp_Ghosts.txt")
    }
    plays = {name: data.replace(b"Good heavens", html.escape(ASIDE).encode()) for name, data in plays.items()}
    table = f"file,translator,work\nArcher_Ghosts.txt,{ARCHER},{ASIDE}\nSharp_Ghosts.txt,{SHARP},{ASIDE}\n"
    visit(page, f"{app}/corpus")
    upload(page, plays | {"metadata.csv": table.encode()})
    expect(lead(page)).to_contain_text(ARCHER)
    choice = choice_of(page)

    turn_to(page, "Accuracy")
    assert float(re.search(r"([\d.]+)%", lead(page).first.inner_text())[1]) > 90
    turn_to(page, "Fingerprints")
    expect(lead(page).first).to_contain_text(ARCHER)
    expect(page.locator(".tattr-evidence:not(.heading)")).to_have_count(10)
    turn_to(page, "Passages")
    expect(page.get_by_role("columnheader")).to_contain_text([ARCHER, SHARP])
    row = page.get_by_role("row").filter(has_text="Stop where you are")
    expect(row).to_contain_text("Stay where you are")
    visit(page, f"{app}/passages?corpus={choice}&q=heavens")
    expect(page.get_by_role("cell").filter(has_text=ASIDE).first).to_be_visible()
    for title in ("Profiles", "Confounds", "Attribute"):
        turn_to(page, title)
    page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(
        {"name": f"{ASIDE}.txt", "mimeType": "text/plain", "buffer": plays["Sharp_Ghosts.txt"]}
    )
    expect(lead(page)).to_contain_text(SHARP)
    settle(page)
    assert page.locator(MADE_BY_MARKUP).count() == 0
    store.delete(choice)


@pytest.mark.parametrize("title", PAGES)
def test_a_direct_link_works_on_a_fresh_server(title, page):
    with running_app() as address:
        page.goto(f"{address}/{title.lower()}")
        expect(page).to_have_title(f"{title} · Tattr")
        expect(page.locator("h1")).to_contain_text("?")
        expect(page.get_by_test_id("stHeader").get_by_role("link")).to_have_text(PAGES)
        assert page.get_by_test_id("stException").count() == 0
