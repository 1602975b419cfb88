"""The corpora that this user may open and change.

The owner's are saved on the disk. A visitor's are held in memory, and the owner's are hidden from them.
A corrected catalog corpus is kept in the same way, under the catalog's name.
"""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import chain, count

import streamlit as st

from tattr.corpus import catalog, corrections
from tattr.corpus.readers import archives
from tattr.corpus.storage import store
from tattr.corpus.storage.snapshot import Snapshot
from tattr.corpus.text import Corpus
from tattr.errors import InputError
from tattr.runtime import cache
from tattr.ui.hosting.visitors import held, is_visitor


def choices() -> dict[str, str]:
    """A distinct title for each identifier: the catalog, whose first is the default, then the user's own."""
    kept = _kept()
    titles = {
        name: f"{entry.title} (corrected)" if name in kept and _is_corrected(name) else entry.title
        for name, entry in catalog.entries().items()
    }
    for choice, title in kept.items():
        if choice not in titles:  # an earlier release may have saved two under one name
            titles[choice] = _unused(title, titles.values())
    return titles


def is_kept(choice: str) -> bool:
    """Whether the corpus is an upload, or a catalog corpus with corrections or a marker list."""
    return choice in _kept()


def open_choice(choice: str) -> Corpus:
    return open_snapshot(choice).corpus


def open_snapshot(choice: str) -> Snapshot:
    if is_kept(choice):
        return _held()[choice] if is_visitor() else store.load(choice)
    if choice in catalog.entries():
        return Snapshot(corpus=catalog.open_entry(choice))
    raise InputError(
        "That corpus is not here: it was deleted, or was uploaded in another visit or on another computer. "
        "Choose a corpus in the sidebar, or upload its files or its study on the Corpus page."
    )


def address(choice: str) -> str:
    """What to call the corpus on the command line. A visitor has to export the study first."""
    if not is_kept(choice):
        return choice
    return "study.zip" if is_visitor() else str(store.folder_of(choice))


def add(snapshot: Snapshot) -> str:
    """Keep a new corpus, and give its identifier. If its name is taken, it is the newcomer that gets a number."""
    choice = store.new_identifier()
    with _changing():
        name = _unused(snapshot.corpus.name, choices().values())
        _keep(choice, replace(snapshot, corpus=replace(snapshot.corpus, name=name)))
    return choice


def change(choice: str, correct: Callable[[Snapshot], Snapshot]) -> None:
    """Correct the corpus as it now stands, so that two windows don't undo each other's work."""
    with _changing():
        changed = correct(open_snapshot(choice))
        if choice in catalog.entries() and not changed.markers and _is_as_in_catalog(choice, changed.corpus):
            delete(choice)
        else:
            _keep(choice, changed)


def rename(choice: str, name: str) -> None:
    def renamed(snapshot: Snapshot) -> Snapshot:
        changed = corrections.rename(snapshot, name)
        if changed.corpus.name in (title for other, title in choices().items() if other != choice):
            raise InputError(
                f"There is already a corpus called “{changed.corpus.name}”. Choose another name."
            )
        return changed

    change(choice, renamed)


def delete(choice: str) -> None:
    """Delete an upload and what was computed from it, or a catalog corpus's corrections."""
    with _changing():
        if not is_visitor():
            store.delete(choice)
            st.cache_resource.clear()  # charts of it
        elif snapshot := _held().get(choice):
            held()["library"] = {other: kept for other, kept in _held().items() if other != choice}
            cache.forget_private(snapshot.corpus.texts)


def _changing() -> AbstractContextManager[object]:
    return held().changing if is_visitor() else store.changing()


def _unused(title: str, taken: Collection[str]) -> str:
    numbered = (f"{title} ({number})" for number in count(2))
    return next(each for each in chain([title], numbered) if each not in taken)


def _is_corrected(name: str) -> bool:
    """Whether a kept catalog corpus is kept for more than its marker list."""
    try:
        snapshot = open_snapshot(name)
        return not (snapshot.markers and _is_as_in_catalog(name, snapshot.corpus))
    except InputError:  # damaged; opening it says so
        return True


def _is_as_in_catalog(name: str, corpus: Corpus) -> bool:
    texts = tuple(replace(text, private=False) for text in corpus.texts)
    return not corpus.row_edits and texts == catalog.open_entry(name).texts


def _kept() -> dict[str, str]:
    if is_visitor():
        return {choice: snapshot.corpus.name for choice, snapshot in _held().items()}
    return store.titles()


def _held() -> dict[str, Snapshot]:
    snapshots: dict[str, Snapshot] = held().get("library", {})
    return snapshots


def _keep(choice: str, snapshot: Snapshot) -> None:
    if not is_visitor():
        store.save(choice, snapshot)
        return
    # Texts that are as the catalog has them stay public, so that a class shares their cached annotation.
    public = set(catalog.open_entry(choice).texts if choice in catalog.entries() else ())
    edited = {checksum for edit in snapshot.corpus.row_edits for checksum in edit.checksums}
    texts = tuple(
        text
        if text.private or (text in public and text.checksum not in edited)
        else replace(text, private=True)
        for text in snapshot.corpus.texts
    )
    snapshots = _held() | {choice: replace(snapshot, corpus=replace(snapshot.corpus, texts=texts))}
    sizes = [len(text.content) for each in snapshots.values() for text in each.corpus.texts]
    archives.check_totals("This visit", len(sizes), sum(sizes))
    held()["library"] = snapshots
