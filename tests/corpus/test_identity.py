import pytest

from tattr.corpus.readers.documents import read_document
from tattr.languages import ENGLISH, identity

STORY = "The miller was late that morning, and his wife had gone down to the weir to look for him. " * 9


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("sources/Homer_Ilias.txt", "Ancient Greek"),
        ("sources/Tolstoy_Detstvo.txt", "Russian"),
        ("gospels_world/de.tsv", "German"),
        ("gospels_world/ja.tsv", "Japanese"),
        ("gospels_world/zh.tsv", "Chinese"),
    ],
)
def test_real_texts_are_identified(corpora, path, name):
    language = identity.identify((corpora / path).read_text(encoding="utf-8"))
    assert identity.language_name(language.code) == name


def test_english_is_read_without_the_slow_model(monkeypatch):
    monkeypatch.delattr(identity, "_scores")
    assert read_document("a.txt", STORY.encode()).language == ENGLISH


def test_an_english_licence_does_not_hide_the_language():
    french = "Le meunier est en retard ce matin, et sa femme le cherche. " * 9
    data = f"{french}\n\nEnd of Project Gutenberg's Le Meunier\n\n{STORY * 9}".encode()
    assert read_document("a.txt", data).language.code == "fr"
