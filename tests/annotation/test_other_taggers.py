"""German's is the only model, besides English's, that the tests fetch."""

import json
import threading

import pytest

from tattr.annotation import model
from tattr.annotation.accelerator import network_of
from tattr.annotation.annotate import annotate
from tattr.annotation.neutral import neutral_tokens
from tattr.annotation.stock import forms_for_model, tag_with_spacy
from tattr.annotation.tokens import Depth, Reading
from tattr.corpus.text import Text
from tattr.features.sets import FEATURE_SETS, MarkerRule
from tattr.languages import ENGLISH, Language

GERMAN = Language("de")
STORY = (
    "Als der König kam, aßen sie Brot und Butter. Was ist denn das? Er blieb, denn das Essen war gut, "
    "und wir gingen nach Hause. Sie ist größer als er."
)


def text_in(language, content=STORY):
    return Text(name="", content=content, language=language, private=True)


@pytest.fixture(autouse=True)
def as_on_the_command_line(monkeypatch):
    monkeypatch.setattr(model, "_asks_first", threading.Event())
    monkeypatch.delenv("TATTR_MODEL", raising=False)


@pytest.mark.parametrize(("code", "tag_of_kam"), [("de", "VVFIN"), ("eu", "VERB-Past")])
def test_the_matrix_products_give_spacys_own_answers(code, tag_of_kam, monkeypatch):
    """Under a language without tags.toml, the tags come from the morphologizer."""
    with model.pipeline(GERMAN) as nlp:
        monkeypatch.setattr(model, "_load", lambda *_: nlp)
    tokens = neutral_tokens(text_in(Language(code)))
    fast, obvious = network_of(nlp, tokens.language).tag(tokens, True), tag_with_spacy(tokens, True)
    assert fast.tag.strings() == obvious.tag.strings()
    assert fast.pos.strings() == obvious.pos.strings()
    assert fast.head.tolist() == obvious.head.tolist()
    assert fast.tag.strings()[3] == tag_of_kam
    assert nlp.meta["license"] == model.package_of(GERMAN).licence


def test_german_markers_count_only_where_they_link():
    tokens = annotate([text_in(GERMAN)], Reading(), Depth.TAGS)
    found = FEATURE_SETS["cohesive"].occurrences(tokens, MarkerRule())
    starts = tokens.start[found.positions[:, 0]].tolist()
    assert starts == [STORY.index(words) for words in ("Als der", "denn das Essen", "und wir")]


def test_a_model_is_shown_the_forms_that_it_learnt_from():
    def shown(code, content):
        return forms_for_model(neutral_tokens(text_in(Language(code), content))).strings()

    assert shown("de", "Wir essen das Essen") == ["Wir", "essen", "das", "Essen"]
    assert "".join(shown("zh", "他們說：對。")) == "他们说：对。"


def test_a_chosen_model_serves_only_its_own_language(tmp_path, monkeypatch):
    (tmp_path / "meta.json").write_text(json.dumps({"lang": "en"}))
    monkeypatch.setenv("TATTR_MODEL", str(tmp_path))
    assert model.locate(ENGLISH) == str(tmp_path)
    assert model.chosen_for(GERMAN) is None


def test_the_licence_comes_before_the_download(tmp_path, monkeypatch, caplog):
    said_before = []
    monkeypatch.setattr(model.Package, "folder", tmp_path / "model")
    monkeypatch.setattr(model, "find_spec", lambda name: None)
    monkeypatch.setattr(model, "fetch", lambda package: said_before.append(caplog.text))
    model.locate(Language("it"))
    assert "CC BY-NC-SA 3.0" in said_before.pop()

    model.ask_before_downloading()
    with pytest.raises(model.NotDownloadedError, match=r"GNU GPL 3\.0"):
        model.locate(Language("es"))
    assert not said_before
