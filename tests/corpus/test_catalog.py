import hashlib
import re
from dataclasses import replace
from itertools import pairwise

from tattr.analysis.accuracy import evaluate
from tattr.corpus import catalog, downloads
from tattr.corpus.loading import open_corpus
from tattr.corpus.storage import store
from tattr.corpus.storage.snapshot import Snapshot


def test_every_file_has_a_pinned_address():
    for entry in catalog.entries().values():
        assert all(downloads.matching([pattern]) for pattern in entry.files + entry.examples + entry.sources)
        assert not set(downloads.matching(entry.files)) & set(downloads.matching(entry.examples))
    for path in downloads.checksums():
        assert re.fullmatch(r"https://[^/]+/[^/]+/[^/]+/[0-9a-f]{40}/\S+\.\w+", downloads.address_of(path))


def test_the_mirror_has_every_file(corpora):
    for path, checksum in downloads.checksums().items():
        assert hashlib.sha256((corpora / path).read_bytes()).hexdigest() == checksum
    assert b'"accordingly"' in catalog.paper_markers()


def test_quixote(corpora):
    texts = open_corpus("quixote").texts
    assert len(texts) == 378
    assert [text.part for text in texts[8:11]] == ["p1_ch9", "p1_ch10", "p1_ch11"]
    years = {("Jarvis", 1742), ("Ormsby", 1885), ("Shelton", 1612), ("Shelton", 1620)}
    assert {(text.translator, text.year) for text in texts} == years
    assert "Charles Jarvis" in texts[0].credit


def test_gospels():
    corpus = open_corpus("gospels")
    assert (corpus.translators, len(corpus.texts)) == (("Darby", "Weymouth", "Young"), 15)
    for text in corpus.texts:
        assert not re.search(r"[*\[\]»«`/]|--|Chapter", text.kept())
        assert set(",.;:?’") <= set(text.kept().replace("'", "’"))
        assert text.keys[0] == (0, f"{text.work} 1:1")
        if text.work == "John":
            place = [key.label for key in text.keys].index("John 11:35")
            assert re.fullmatch(
                r"Jesus (wept|burst into tears)\.\s",
                text.content[text.keys[place].start : text.keys[place + 1].start],
            )


def test_the_gospels_number_their_verses_alike():
    for text in open_corpus("gospels").texts:
        if text.work == "Luke":
            verses = {key.label: text.content[key.start : after.start] for key, after in pairwise(text.keys)}
            assert "sacrifice" in verses["Luke 2:24"]
            assert "wisdom" in verses["Luke 2:52"].lower()
            assert "Luke 2:53" not in verses


def test_the_gospels_have_their_greek():
    corpus = open_corpus("gospels")
    assert [source.work for source in corpus.sources] == ["Matthew", "Mark", "Luke", "John", "Acts"]
    for text in corpus.texts:
        source = corpus.source_of(text)
        assert len(text.segments.keys() ^ source.segments.keys()) < 15
        assert (source.language.code, source.translator) == ("grc", "")
        assert not re.search(r"[⸀-⸅a-z\d\[\]]", source.kept())
    assert corpus.sources[3].segments["John 11:35"] == "ἐδάκρυσεν ὁ Ἰησοῦς."


def test_a_source_changes_no_fold_or_verdict(corpora):
    corpus = open_corpus("ghosts")
    assert corpus.source_of(corpus.texts[0]).language.code == "da"
    with_source, without = (evaluate(each).verdicts for each in (corpus, replace(corpus, sources=())))
    assert "fold" in with_source and with_source.equals(without)


def test_a_copy_saved_without_sources_gets_them(corpora, tmp_path, monkeypatch):
    monkeypatch.setenv("TATTR_HOME", str(tmp_path))
    ghosts = open_corpus("ghosts")
    texts = tuple(replace(text, year=1900) for text in ghosts.texts)
    store.save("ghosts", Snapshot(corpus=replace(ghosts, texts=texts, sources=())))
    assert (open_corpus("ghosts").texts, open_corpus("ghosts").sources) == (texts, ghosts.sources)
