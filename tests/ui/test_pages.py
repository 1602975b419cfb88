"""Each page, and its main controls, without a browser."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from tattr.corpus.storage import store
from tattr.corpus.storage.snapshot import Snapshot
from tattr.corpus.text import Text
from tattr.languages import Language
from tattr.ui.passages import rows
from tests import made_up
from tests.ui.screens import leads, run, screen

CORPUS = "own-pages"


@pytest.fixture(scope="module", autouse=True)
def saved():
    corpus = made_up.corpus({"Ash": "verily", "Birch": "indeed", "Cole": None}, works=3)
    store.save(CORPUS, Snapshot(corpus=corpus))
    store.save("own-alone", Snapshot(corpus=replace(corpus, name="alone", texts=corpus.texts[:1])))
    with patch("tattr.ui.accuracy.comparison"):  # the heat map tags every text
        yield
    store.delete(CORPUS)
    store.delete("own-alone")


def labelled(widgets, label):
    return next(each for each in widgets if each.label == label)


@pytest.mark.parametrize(
    ("page", "parameters", "expected"),
    [
        ("corpus", {}, "Ash, Birch and Cole"),
        ("accuracy", {}, "chance is 33%"),
        ("fingerprints", {}, "“verily”"),
        ("passages", {"marks": "off"}, "as Ash, Birch and Cole put it"),
        ("passages", {"q": "verily"}, "Ash"),
        ("attribute", {}, "Ash"),
        ("profiles", {"tab": "words"}, "“indeed”"),
        ("profiles", {"tab": "groups"}, "translator"),
        ("confounds", {}, "parallel"),
    ],
)
def test_a_page_leads_with_its_result(page, parameters, expected):
    app = screen(page, corpus=CORPUS, **parameters)
    assert not app.error
    assert expected in leads(app)[0]


@pytest.mark.parametrize("page", ["accuracy", "fingerprints", "attribute", "profiles"])
def test_a_page_says_what_the_corpus_lacks(page):
    assert "a comparison needs two" in screen(page, corpus="own-alone").error[0].value
    assert "not here" in screen(page, corpus="own-gone").error[0].value


def test_the_sidebar_changes_the_result_its_link_and_its_command():
    app = screen("accuracy", corpus=CORPUS)
    labelled(app.multiselect, "Translators").set_value(["Ash", "Cole"])
    labelled(app.number_input, "Sample length in words").set_value(500)
    run(app)
    assert "chance is 50%" in leads(app)[0]
    assert app.query_params == {"corpus": CORPUS, "translators": "Ash,Cole", "words": "500"}
    assert "--words 500 --translators Ash,Cole" in app.code[0].value


def test_another_corpus_leaves_behind_what_belonged_to_the_last():
    app = screen("fingerprints", corpus=CORPUS, words="500", translators="Ash,Cole", works="Tale 1")
    labelled(app.selectbox, "Corpus").set_value("own-alone")
    assert run(app).query_params == {"corpus": "own-alone", "words": "500"}


def test_a_feature_is_struck_out_and_restored():
    app = screen("fingerprints", corpus=CORPUS, features="word1")
    first = leads(app)[0]
    labelled(app.button, "Strike out").click()
    assert "Ash is given away" in first and "Ash is given away" not in leads(run(app))[0]
    next(each for each in app.button if each.label.startswith("Restore")).click()
    assert leads(run(app))[0] == first


def test_a_long_source_is_aligned_after_the_rows_are_drawn():
    corpus = made_up.corpus({"Ash": None, "Birch": None}, words=1000)
    source = Text(name="Source", content=made_up.prose(1000, seed=9), language=Language("eu"), work="Tale 0")
    store.save("own-sourced", Snapshot(corpus=replace(corpus, sources=(source,))))
    try:
        with patch.object(rows, "QUICK_SOURCE_CHARACTERS", 0), patch.object(rows.st, "rerun") as rerun:
            app = screen("passages", corpus="own-sourced", marks="off")
            assert "row by row" in leads(app)[0] and "being aligned" in app.main.caption[0].value
            assert rerun.called and "being aligned" not in run(app).main.caption[0].value
    finally:
        store.delete("own-sourced")
