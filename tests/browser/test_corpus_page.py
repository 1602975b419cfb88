from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tattr.corpus import corrections
from tattr.corpus.loading import open_snapshot, read_upload
from tattr.corpus.storage import store
from tests import made_up
from tests.browser import driver

ODD_NAME = "<b>$x$ **Birch**"


def story(seed, opening):
    return f"{opening}, and that is how it was with them.\n\n" + made_up.prose(600, seed=seed)


def upload(page, files):
    payloads = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    page.locator(".st-key-tattr-dropzone input[type=file]").set_input_files(payloads)


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def lead(page):
    return page.locator(".tattr-lead")


def choice_of(page):
    return parse_qs(urlsplit(page.url).query)["corpus"][0]


def edit_second_row(page, column, value):
    page.get_by_test_id("stDataFrame").click(position={"x": 30, "y": 88})  # the second row's file
    expect(page.get_by_test_id("glide-cell-0-1")).to_have_attribute("aria-selected", "true")
    for reached in range(1, column + 1):
        page.keyboard.press("ArrowRight")
        expect(page.get_by_test_id(f"glide-cell-{reached}-1")).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Enter")
    page.locator("#portal textarea").fill(value)
    page.keyboard.press("Enter")


def start_at_second_paragraph(page):
    driver.settle(page)
    page.locator("[class*=st-key-move-1-]").get_by_role("button").first.click()
    page.get_by_text("The translation starts here").click()


def test_an_upload_is_corrected_kept_exported_and_deleted(app, page, tmp_path):
    page.set_viewport_size({"width": 1280, "height": 1400})
    requests = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: requests.append(frame)))
    driver.visit(page, f"{app}/corpus?words=250")
    files = {
        "Alder_Mill.txt": story(1, "Zounds").encode(),
        "pg7.txt": story(2, "Well").encode(),
        "*blank*.txt": b" ",
    }
    upload(page, files)
    expect(page.get_by_text("*blank*.txt is empty")).to_be_visible()
    expect(page.get_by_text("pg7.txt has no translator")).to_be_visible()
    driver.settle(page)

    before = len(requests)
    edit_second_row(page, 1, ODD_NAME)
    expect(lead(page)).to_contain_text(f"translated by {ODD_NAME} and Alder")
    driver.settle(page)  # the notice goes when the run ends, and what is under it moves up
    assert len(requests) == before + 1, "a rerun that nobody asked for can undo the next click"

    page.get_by_text("Kept and set aside").click()
    start_at_second_paragraph(page)
    expect(page.locator(".tattr-paragraph.aside")).to_contain_text("Zounds")

    driver.settle(page)
    press(page, "Rename")
    page.get_by_label("The corpus’s name").fill("Two mills")
    press(page, "Save the name")
    expect(lead(page)).to_contain_text("“Two mills”")
    choice = choice_of(page)
    driver.visit(page, page.url)
    expect(page.locator(".tattr-paragraph.aside")).to_contain_text("Zounds")

    with page.expect_download() as download:
        press(page, "Export the study")
    download.value.save_as(tmp_path / "study.zip")
    exported = open_snapshot(str(tmp_path / "study.zip"))
    assert (exported.corpus, exported.settings) == (store.load(choice).corpus, {"words": "250"})

    press(page, "Delete")
    press(page, "Delete for good")
    expect(lead(page)).to_contain_text("Gospels")
    assert not store.folder_of(choice).exists()

    driver.visit(page, f"{app}/corpus?corpus=gospels&seed=1")
    upload(page, {"study.zip": (tmp_path / "study.zip").read_bytes()})
    expect(lead(page)).to_contain_text("“Two mills”")
    assert "words=250" in page.url and "seed" not in page.url
    store.delete(choice_of(page))


def test_a_correction_finds_its_text_after_another_tab_removes_one(app, page):
    names = ["Alder_Mill.txt", "Birch_Mill.txt", "Cedar_Mill.txt", "Damson_Mill.txt"]
    files = [(name, story(1, f"{name[0]}-side").encode()) for name in names]
    store.save("own-tabs", read_upload(files, name="Mills"))

    def remove_in_another_tab(name):
        store.save("own-tabs", corrections.remove(store.load("own-tabs"), [name]))

    driver.visit(page, f"{app}/corpus?corpus=own-tabs&show=cleaning&text=1")
    remove_in_another_tab("Alder_Mill.txt")
    start_at_second_paragraph(page)
    expect(page.locator(".tattr-paragraph.aside")).to_contain_text("B-side")
    assert list(store.load("own-tabs").proposed_spans) == ["Birch_Mill.txt"]

    driver.settle(page)
    remove_in_another_tab("Birch_Mill.txt")
    start_at_second_paragraph(page)
    expect(page.get_by_text("Nothing was changed: Birch_Mill.txt has been removed")).to_be_visible()
    assert not store.load("own-tabs").proposed_spans

    driver.visit(page, f"{app}/passages?corpus=own-tabs&marks=off")
    page.get_by_title("Correct this row").first.click()
    driver.settle(page)
    changed = read_upload([files[2], (names[3], b"Quite so. " + files[3][1])], name="Mills")
    store.save("own-tabs", changed)
    press(page, "Merge with the row below")
    expect(page.get_by_text("Nothing was changed: this row")).to_be_visible()
    assert not store.load("own-tabs").corpus.row_edits
    store.delete("own-tabs")


def test_visitors_see_only_their_own(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("TATTR_HOME", str(tmp_path))
    store.save(
        "own-1", read_upload([("Owner_Diary.txt", story(3, "Dear diary").encode())], name="The owner’s")
    )
    with driver.running_app("--classroom") as address:
        first, second = driver.new_page(browser), driver.new_page(browser)
        driver.visit(first, f"{address}/corpus")
        before = set(tmp_path.rglob("*"))
        upload(
            first,
            {"Alder_Mill.txt": story(1, "Zounds").encode(), "Birch_Mill.txt": story(2, "Zounds").encode()},
        )
        expect(lead(first)).to_contain_text("Alder and Birch")
        driver.settle(first)

        for link in (
            first.url,
            f"{address}/corpus?corpus=own-1",
            f"{address}/corpus?corpus={store.folder_of('own-1')}",
        ):
            driver.visit(second, link)
            expect(second.get_by_text("That corpus is not here")).to_be_visible()
        second.get_by_test_id("stSidebar").get_by_role("combobox").click()
        expect(second.get_by_role("option", name="Homer")).to_be_visible()
        assert not {"My corpus", "The owner’s"} & set(second.get_by_role("option").all_inner_texts())
        assert set(tmp_path.rglob("*")) == before
        first.context.close()
        second.context.close()


def test_a_column_of_the_users_own_is_shown_and_edited(app, page):
    files = [(name, story(1, name).encode()) for name in ("Alder_Mill.txt", "Birch_Mill.txt")]
    files.append(("about.csv", b"file,<b>Made by\nAlder_Mill,human\n"))
    store.save("own-columns", read_upload(files, name="Mills"))
    page.set_viewport_size({"width": 1280, "height": 1400})
    driver.visit(page, f"{app}/corpus?corpus=own-columns")
    edit_second_row(page, 7, "machine")
    expect(page.get_by_test_id("glide-cell-7-1")).to_have_text("machine")
    driver.settle(page)
    edited = store.load("own-columns").corpus
    store.delete("own-columns")
    assert [text.own_columns for text in edited.texts] == [{"<b>Made by": "human"}, {"<b>Made by": "machine"}]
