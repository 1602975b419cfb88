"""The corpora that this user may open and change.

The owner's are saved on the disk. A visitor's are held in memory, and the owner's are hidden from them.
A corrected catalog corpus is kept in the same way, under the catalog's name.
"""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import chain, count

import streamlit as st

from tattr.corpus import catalog, corrections, loading
from tattr.corpus.readers import archives
from tattr.corpus.storage import store
from tattr.corpus.storage.snapshot import Snapshot
from tattr.corpus.text import Corpus, Text
from tattr.errors import InputError
from tattr.runtime import cache
from tattr.ui.hosting.visitors import held, is_visitor


def titles() -> dict[str, str]:
    """A distinct title for each identifier: the catalog, whose first is the default, then the user's own."""
    kept = _kept()
    found = {
        name: f"{entry.title} (corrected)" if name in kept and _is_corrected(name) else entry.title
        for name, entry in catalog.entries().items()
    }
    for identifier, title in kept.items():
        if identifier not in found:  # an earlier release may have saved two under one name
            found[identifier] = _unused(title, found.values())
    return found


def is_kept(identifier: str) -> bool:
    """Whether the corpus is an upload, or a catalog corpus with corrections, word lists, queries or codes."""
    return identifier in _kept()


def open_corpus(identifier: str) -> Corpus:
    return open_snapshot(identifier).corpus


def open_snapshot(identifier: str) -> Snapshot:
    if is_kept(identifier):
        return (
            _held()[identifier]
            if is_visitor()
            else loading.with_catalog_sources(identifier, store.load(identifier))
        )
    if identifier in catalog.entries():
        return Snapshot(corpus=catalog.open_entry(identifier))
    raise InputError(
        "That corpus is not here: it was deleted, or was uploaded in another visit or on another computer. "
        "Choose a corpus in the sidebar, or upload its files or its study on the Corpus page."
    )


def address(identifier: str) -> str:
    """What to call the corpus on the command line. A visitor has to export the study first."""
    if not is_kept(identifier):
        return identifier
    return "study.zip" if is_visitor() else str(store.folder_of(identifier))


def add(snapshot: Snapshot) -> str:
    """Keep a new corpus, and give its identifier. If its name is taken, it is the newcomer that gets a number."""
    identifier = store.new_identifier()
    with _changing():
        name = _unused(snapshot.corpus.name, titles().values())
        _keep(identifier, replace(snapshot, corpus=replace(snapshot.corpus, name=name)))
    return identifier


def change(identifier: str, correct: Callable[[Snapshot], Snapshot]) -> None:
    """Correct the corpus as it now stands, so that two windows don't undo each other's work."""
    with _changing():
        changed = correct(open_snapshot(identifier))
        if (
            identifier in catalog.entries()
            and not _has_own_work(changed)
            and _is_as_in_catalog(identifier, changed)
        ):
            delete(identifier)
        else:
            _keep(identifier, changed)


def rename(identifier: str, name: str) -> None:
    def renamed(snapshot: Snapshot) -> Snapshot:
        changed = corrections.rename(snapshot, name)
        if changed.corpus.name in (title for other, title in titles().items() if other != identifier):
            raise InputError(
                f"There is already a corpus called “{changed.corpus.name}”. Choose another name."
            )
        return changed

    change(identifier, renamed)


def delete(identifier: str) -> None:
    """Delete an upload and what was computed from it, or a catalog corpus's corrections."""
    with _changing():
        if not is_visitor():
            store.delete(identifier)
            st.cache_resource.clear()  # charts of it
        elif snapshot := _held().get(identifier):
            held()["library"] = {other: kept for other, kept in _held().items() if other != identifier}
            cache.forget_private(snapshot.corpus.all_texts)


def _changing() -> AbstractContextManager[object]:
    return held().changing if is_visitor() else store.changing()


def _unused(title: str, taken: Collection[str]) -> str:
    numbered = (f"{title} ({number})" for number in count(2))
    return next(each for each in chain([title], numbered) if each not in taken)


def _is_corrected(name: str) -> bool:
    """Whether a kept catalog corpus is kept for more than the user's word lists, queries and codes."""
    try:
        snapshot = open_snapshot(name)
        return not (_has_own_work(snapshot) and _is_as_in_catalog(name, snapshot))
    except InputError:  # damaged; opening it says so
        return True


def _has_own_work(snapshot: Snapshot) -> bool:
    return bool(snapshot.word_lists or snapshot.queries or snapshot.coded_hits)


def _is_as_in_catalog(name: str, snapshot: Snapshot) -> bool:
    corpus, pristine = snapshot.corpus, catalog.open_entry(name)
    if corpus.row_edits or corpus.word_links or snapshot.answers or corpus.relations != pristine.relations:
        return False
    return tuple(replace(text, private=False) for text in corpus.all_texts) == pristine.all_texts


def _kept() -> dict[str, str]:
    if is_visitor():
        return {identifier: snapshot.corpus.name for identifier, snapshot in _held().items()}
    return store.titles()


def _held() -> dict[str, Snapshot]:
    snapshots: dict[str, Snapshot] = held().get("library", {})
    return snapshots


def _keep(identifier: str, snapshot: Snapshot) -> None:
    if not is_visitor():
        store.save(identifier, snapshot)
        return
    snapshots = _held() | {identifier: replace(snapshot, corpus=_private(identifier, snapshot.corpus))}
    corpora = [each.corpus for each in snapshots.values()]
    size = sum(len(text.content) for corpus in corpora for text in corpus.all_texts)
    archives.check_totals("This visit", sum(len(corpus.texts) for corpus in corpora), size)
    held()["library"] = snapshots


def _private(identifier: str, corpus: Corpus) -> Corpus:
    """Texts that are as the catalog has them stay public, so that a class shares their cached annotation."""
    pristine = (
        catalog.open_entry(identifier) if identifier in catalog.entries() else Corpus(name="", texts=())
    )
    edited = {checksum for edit in corpus.row_edits for checksum in edit.checksums}
    edited |= {extent.checksum for link in corpus.word_links for extent in link}
    related = {relation.later for relation in set(corpus.relations) - set(pristine.relations)}
    public = {text for text in pristine.all_texts if text.checksum not in edited and text.name not in related}

    def hidden(texts: tuple[Text, ...]) -> tuple[Text, ...]:
        return tuple(
            text if text.private or text in public else replace(text, private=True) for text in texts
        )

    return replace(corpus, texts=hidden(corpus.texts), sources=hidden(corpus.sources))
