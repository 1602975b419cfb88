"""Who gets in, and what each browser keeps."""

import stat

from playwright.sync_api import expect

from tattr.corpus.loading import read_upload
from tattr.corpus.storage import store
from tests.browser import driver
from tests.browser.test_corpus_page import lead, story, upload


def save_a_diary(home, monkeypatch):
    monkeypatch.setenv("TATTR_HOME", str(home))
    diary = read_upload([("Owner_Diary.txt", story(3, "Dear diary").encode())], name="The owner’s")
    store.save("own-1", diary)


def test_the_link_that_tattr_opens_lets_a_browser_in_for_good(browser, tmp_path, monkeypatch):
    save_a_diary(tmp_path / "home", monkeypatch)
    asked, launcher = tmp_path / "asked", tmp_path / "browser"
    launcher.write_text(f'#!/bin/sh\nprintf %s "$*" > {asked}.part && mv {asked}.part {asked}\n')
    launcher.chmod(0o700)
    desktop = {"BROWSER": str(launcher), "STREAMLIT_SERVER_HEADLESS": "false", "HOME": str(tmp_path)}
    page = driver.new_page(browser, owner=False)
    with driver.running_app(command=driver.TATTR_ON_A_DESKTOP, TATTR_TOKEN="", **desktop) as address:
        driver.visit(page, f"{address}/corpus?corpus=own-1&token=wrong")
        expect(page.locator("h1")).to_have_text("Open Tattr by its own link")

        secret = (tmp_path / "home/token").read_text()
        assert secret not in asked.read_text()
        for private in ("token", asked.read_text().rpartition("/")[2]):
            assert stat.S_IMODE((tmp_path / "home" / private).stat().st_mode) == 0o600
        page.goto(asked.read_text())
        page.wait_for_url(f"{address}/accuracy*")
        driver.visit(page, f"{address}/corpus?token={secret}&corpus=own-1")
        assert page.url == f"{address}/corpus?corpus=own-1"
        assert "tattr" not in page.evaluate("document.cookie")
    with driver.running_app(TATTR_TOKEN="") as address:
        driver.visit(page, f"{address}/corpus?corpus=own-1")
        expect(lead(page)).to_contain_text("The owner’s")
    page.context.close()


def test_on_a_plain_streamlit_server_a_visitor_keeps_their_own_and_sees_no_other(
    browser, tmp_path, monkeypatch
):
    save_a_diary(tmp_path, monkeypatch)
    with driver.running_app(command=driver.STREAMLIT) as address:
        first, second = (driver.new_page(browser, owner=False) for _ in range(2))
        driver.visit(first, f"{address}/corpus?corpus=own-1")
        expect(first.get_by_text("That corpus is not here")).to_be_visible()
        expect(first.get_by_text("You are a visitor")).to_be_visible()
        before = set(tmp_path.rglob("*"))
        upload(first, {"Alder_Mill.txt": story(1, "Zounds").encode()})
        expect(lead(first)).to_contain_text("Alder")
        driver.visit(first, first.url)
        expect(lead(first)).to_contain_text("Alder")
        driver.visit(second, first.url)
        expect(second.get_by_text("That corpus is not here")).to_be_visible()
        assert set(tmp_path.rglob("*")) == before
        first.context.close()
        second.context.close()
