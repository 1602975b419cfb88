from dataclasses import replace
from functools import partial

import pytest

from tattr.corpus import corrections
from tattr.corpus.loading import read_upload
from tattr.corpus.storage import store, study_zip
from tattr.corpus.text import CodedHit, DoubtAnswer, Extent, Relation, RowEdit, WordLink
from tattr.errors import InputError
from tattr.runtime import cache
from tattr.ui import library, results
from tattr.ui.hosting import holdings

FILES = [("Alder_Mill.txt", b"The wheel has stopped, and the man is asleep.")]


@pytest.fixture(params=["owner", "visitor"])
def visitor(request, monkeypatch):
    holding = holdings.Holding()
    monkeypatch.setattr(library, "held", lambda: holding)
    monkeypatch.setattr(results, "held", lambda: holding)
    monkeypatch.setattr(library, "is_visitor", lambda: request.param == "visitor")
    return request.param == "visitor"


def test_corrections_to_a_catalog_corpus_are_kept_and_undone(visitor):
    pristine = library.open_corpus("gospels")
    edit = RowEdit((pristine.texts[0].checksum, pristine.texts[5].checksum), ((0, 0), (40, 50)))
    library.change("gospels", partial(corrections.set_row_edits, edits=[edit]))
    corrected = library.open_corpus("gospels")
    assert corrected.row_edits == (edit,)
    assert library.titles()["gospels"].endswith("(corrected)")
    assert (corrected.private, store.folder_of("gospels").exists()) == (visitor, not visitor)
    library.change("gospels", partial(corrections.set_row_edits, edits=[]))
    assert library.open_corpus("gospels") == pristine
    assert library.address("gospels") == "gospels"


def test_a_marker_list_stays_with_a_catalog_corpus_and_is_no_correction(visitor):
    title, markers = library.titles()["gospels"], (("however", "adversative"),)
    library.change("gospels", lambda snapshot: replace(snapshot, word_lists={"markers": markers}))
    assert library.open_snapshot("gospels").markers == markers
    assert library.titles()["gospels"] == title
    library.change("gospels", lambda snapshot: replace(snapshot, word_lists={}))
    assert not library.is_kept("gospels")


@pytest.mark.parametrize("kind", ["relations", "word_links", "answers", "coded_hits", "queries"])
def test_all_kinds_of_work_on_a_catalog_corpus_are_kept(visitor, kind):
    pristine = library.open_snapshot("gospels")
    first, second = pristine.corpus.texts[0], pristine.corpus.texts[5]
    here, there = Extent(first.checksum, 11, 15), Extent(second.checksum, 11, 14)
    work = {
        "relations": (Relation("revision", second.name, first.name),),
        "word_links": (WordLink(here, there),),
        "answers": (DoubtAnswer(here, is_translation=True),),
        "coded_hits": (CodedHit("books", here, "literal"),),
        "queries": {"books": {"q": "book"}},
    }[kind]
    changes_results = hasattr(pristine.corpus, kind)
    if changes_results:
        library.change("gospels", lambda old: replace(old, corpus=replace(old.corpus, **{kind: work})))
    else:
        library.change("gospels", lambda old: replace(old, **{kind: work}))
    kept = library.open_snapshot("gospels")
    library.delete("gospels")
    assert getattr(kept.corpus if changes_results else kept, kind) == work
    assert (kept.corpus.cache_key != pristine.corpus.cache_key) == changes_results
    assert kept.corpus.private == (visitor and changes_results)


def test_uploads_of_one_name_stay_apart(visitor, monkeypatch):
    monkeypatch.setattr(store, "new_identifier", iter(["own-sorts-last", "own-first"]).__next__)
    first, second = (library.add(read_upload(FILES, name="Mill")) for _ in range(2))
    assert (library.titles()[first], library.titles()[second]) == ("Mill", "Mill (2)")
    with pytest.raises(InputError, match="already a corpus called"):
        library.rename(second, " Mill ")
    assert library.open_corpus(first).private == visitor
    with pytest.raises(InputError, match="at least one text"):
        library.change(first, lambda snapshot: corrections.remove(snapshot, ["Alder_Mill.txt"]))
    library.delete(second)
    assert library.open_corpus(first).translators == ("Alder",)
    library.delete(first)
    with pytest.raises(InputError, match="not here"):
        library.open_corpus(first)


@pytest.mark.parametrize("visitor", ["visitor"], indirect=True)
@pytest.mark.parametrize("expires", [False, True])
@pytest.mark.parametrize("imported", [False, True])
def test_a_visitors_copy_of_the_catalog_takes_only_its_own_results_with_it(
    visitor, monkeypatch, imported, expires
):
    drawn = []
    monkeypatch.setattr(results, "_drawn", lambda draw: drawn.append(draw()) or ({}, {}))
    theirs, mine = (partial(str, f"{whose} {imported} {expires}") for whose in ("the class's", "mine"))
    public = library.open_snapshot("gospels")
    cache.entry(study_zip.export, public.corpus).store("the class's")
    results._remembered(theirs)
    if imported:
        choice = library.add(read_upload([("study.zip", study_zip.export(public))], name="", private=True))
    else:
        library.change(
            choice := "gospels",
            partial(corrections.describe, values={public.corpus.texts[0].name: {"year": "1900"}}),
        )
    own = cache.entry(study_zip.export, library.open_corpus(choice))
    own.store("mine")
    results._remembered(mine), results._remembered(mine)
    chart = next(reversed(cache._memory))
    if expires:
        monkeypatch.setattr(holdings, "_holdings", {"gone": library.held()})
        library.held().last_used = 0
        holdings.expire()
        library.held().clear()
    else:
        library.delete(choice)
    assert own.load() is cache.MISSING and chart not in cache._memory
    assert cache.entry(study_zip.export, public.corpus).path.exists()
    results._remembered(theirs)
    assert drawn == [theirs(), mine()]


def test_a_corrected_copy_keeps_a_translator_that_the_catalog_has_dropped(monkeypatch):
    monkeypatch.setattr(library, "is_visitor", lambda: False)
    today = library.open_snapshot("gospels")
    dropped = replace(
        today.corpus.texts[-1],
        name="Montgomery_Acts",
        translator="Montgomery",
        content="Amen.",
        spans=(),
        keys=(),
    )
    saved = replace(today.corpus, texts=(*today.corpus.texts[:2], dropped))
    store.save("gospels", replace(today, corpus=saved))
    assert library.open_corpus("gospels") == saved
    library.delete("gospels")
    assert library.open_corpus("gospels") == today.corpus
