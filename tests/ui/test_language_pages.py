"""Pages in a language whose tagger has yet to be downloaded, and in one that has none."""

from dataclasses import replace

import pytest

from tattr.annotation import model
from tattr.corpus.storage import store
from tattr.corpus.storage.snapshot import Snapshot
from tattr.languages import Language
from tests import made_up
from tests.ui.screens import leads, run, screen


@pytest.fixture(scope="module", autouse=True)
def saved():
    corpus = made_up.corpus({"Ash": "verily", "Birch": "indeed"}, works=2)
    for code in ("es", "eu"):
        texts = tuple(replace(text, language=Language(code)) for text in corpus.texts)
        store.save(f"own-{code}", Snapshot(corpus=replace(corpus, texts=texts)))
    yield
    for code in ("es", "eu"):
        store.delete(f"own-{code}")


@pytest.fixture(autouse=True)
def fetched(tmp_path, monkeypatch):
    names = []
    monkeypatch.setattr(model.Package, "folder", tmp_path / "model")
    monkeypatch.setattr(model, "find_spec", lambda name: None)
    monkeypatch.setattr(model, "fetch", lambda package: names.append(package.name))
    monkeypatch.setattr("tattr.analysis.accuracy.grid.quick_rows", lambda *_: [])
    return names


def said(elements):
    return " ".join(each.value for each in elements).replace("\\", "")


@pytest.mark.parametrize(
    ("page", "parameters"),
    [
        ("accuracy", {}),
        ("accuracy", {"features": "pos2"}),
        ("passages", {}),
        ("profiles", {"tab": "linking"}),
    ],
)
def test_a_large_model_waits_to_be_asked_for_beside_its_licence(page, parameters, fetched):
    app = screen(page, corpus="own-es", **parameters)
    assert "GNU GPL 3.0" in said(app.caption)
    assert not app.error and not fetched
    next(each for each in app.button if each.label == "Download it").click()
    run(app)
    assert fetched == ["es_core_news_md"]


def test_what_a_language_lacks_is_not_offered_and_a_line_says_why():
    app = screen("accuracy", corpus="own-eu")
    (features,) = [each for each in app.sidebar.multiselect if each.label == "Features"]
    assert "Style" in features.options and "Word-class pairs" not in features.options
    assert "left out, since Tattr has no model of parts of speech" in said(app.sidebar.caption)
    assert leads(app) and not app.error

    app = screen("profiles", corpus="own-eu", tab="speech")
    assert "no list of reporting verbs for Basque" in said(app.caption) and not app.error
    assert "markers are not coloured" in said(screen("passages", corpus="own-eu").caption)
