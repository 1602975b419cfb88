import pytest

from tattr.corpus.loading import read_upload
from tattr.corpus.text import Text
from tattr.errors import InputError
from tattr.runtime import cache
from tattr.ui.hosting import holdings

CONTENT = "The wheel has stopped, and the man is asleep."


@pytest.fixture(autouse=True)
def no_holdings(monkeypatch):
    monkeypatch.setattr(holdings, "_holdings", {})


def result_of(text):
    return cache.entry(result_of, text)


def test_a_holding_lasts_from_its_last_use_and_takes_its_results_with_it():
    texts = {name: Text(name=name, content=f"{CONTENT} {name}", private=True) for name in ("gone", "back")}
    shared = Text(name="catalog", content=CONTENT)
    for name, text in texts.items():
        holdings.of(name)["texts"] = {"nested": [text, shared]}
        holdings.of(name).last_used -= holdings.HOURS_KEPT * 3600 + 1
    for text in (*texts.values(), shared):
        result_of(text).store("result")
    holdings.of("back")
    holdings.expire()
    assert not holdings.of("gone") and result_of(texts["gone"]).load() is cache.MISSING
    assert holdings.of("back") and result_of(texts["back"]).load() == result_of(shared).load() == "result"


def test_a_full_server_refuses_the_newcomer_and_drops_nothing(monkeypatch):
    monkeypatch.setattr(holdings, "MEMORY_LIMIT", 100)
    first, second = holdings.of("first"), holdings.of("second")
    first["text"] = "x" * 60
    first["text"] = "y" * 70
    with pytest.raises(InputError, match="no room"):
        second["file"] = b"z" * 31
    assert (dict(first), dict(second)) == ({"text": "y" * 70}, {})
    del first["text"]
    second["file"] = b"z" * 100


def test_an_upload_weighs_its_original_as_well_as_its_text():
    data = f"<html><!-- {'x' * 5000} --><p>{CONTENT}</p></html>".encode()
    holdings.of("first")["library"] = {"own-1": read_upload([("A_Mill.html", data)], name="", private=True)}
    assert holdings.of("first").size >= len(data) + len(CONTENT)
