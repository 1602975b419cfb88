"""A word is planted in each thing that a visitor brings, and then looked for in all of TATTR_HOME."""

from dataclasses import replace

import pytest

from tattr.analysis import accuracy, confounds, fingerprints
from tattr.analysis.passages import search
from tattr.datasets.protocol import Protocol
from tattr.features.markers import read_markers
from tattr.features.sets import MarkerRule
from tattr.languages import ENGLISH
from tattr.runtime import cache
from tests import made_up

PLANTED = "zyxquux"
PUBLIC = made_up.corpus({"Ash": "howbeit", "Birch": "whilst"}, works=2, words=1000)
SHORT = Protocol(words=100)


def with_markers(private):
    markers = read_markers("mine.txt", f"howbeit\nwhilst\n{PLANTED}".encode(), ENGLISH, private=private)
    return PUBLIC, replace(SHORT, marker_rule=MarkerRule(markers=markers, in_use=False))


def with_a_text(private, **changes):
    first, *rest = PUBLIC.texts
    return replace(PUBLIC, texts=(replace(first, private=private, **changes), *rest)), SHORT


def found_on_disk(home, corpus, protocol):
    cache.clear_memory()
    features = "cohesive" if protocol.marker_rule.markers else "word1"
    accuracy.evaluate(corpus, protocol, features)
    fingerprints.fingerprints(corpus, protocol, features)
    confounds.diagram(corpus, protocol)
    search.find_words(corpus, protocol, PLANTED)
    everything = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"whilst" in everything
    return any(PLANTED.encode(encoding) in everything for encoding in ("utf-8", "utf-32-le"))


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TATTR_HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    "bring",
    [
        with_markers,
        lambda private: with_a_text(private, content=f"{PUBLIC.texts[0].content}It was {PLANTED}."),
        lambda private: with_a_text(private, work=PLANTED),
    ],
)
def test_a_word_reaches_the_disk_only_from_what_is_public(home, bring):
    assert not found_on_disk(home, *bring(private=True))
    assert found_on_disk(home, *bring(private=False))


def test_a_search_and_a_struck_word_stay_off_the_disk(home):
    assert not found_on_disk(home, PUBLIC, replace(SHORT, struck=(("word1", PLANTED),)))
